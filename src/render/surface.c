#include "render/surface.h"

#include "base/hash.h"
#include "base/name.h"
#include "render/order.h"

#include <string.h>

#define TEXTURE_FOLDER "gfx/textures/"

static const char *texture_path(const char *stored, ct_arena *arena) {
    stored += strspn(stored, "\\/");
    if (!*stored) return "";
    size_t folder_length = strlen(TEXTURE_FOLDER), length = strlen(stored);
    char *path = ct_arena_allocate(arena, folder_length + length + 1, 1);
    if (!path) return NULL;
    memcpy(path, TEXTURE_FOLDER, folder_length + 1);
    memcpy(path + folder_length, stored, length + 1);
    for (char *slash = path; (slash = strchr(slash, '\\'));) *slash = '/';
    return path;
}

static ct_blend_factor known_factor(ct_blend_factor factor, ct_blend_factor fallback) {
    return factor >= CT_BLEND_ZERO && factor <= CT_BLEND_SOURCE_ALPHA_SATURATED ? factor : fallback;
}

static ct_blend spelled_out(ct_blend blend) {
    const ct_blend_factor alpha = CT_BLEND_SOURCE_ALPHA, inverse = CT_BLEND_INVERSE_SOURCE_ALPHA;
    if (blend.source == CT_BLEND_BOTH_SOURCE_ALPHA) return (ct_blend){alpha, inverse};
    if (blend.source == CT_BLEND_BOTH_INVERSE_SOURCE_ALPHA) return (ct_blend){inverse, alpha};
    return (ct_blend){known_factor(blend.source, alpha), known_factor(blend.destination, inverse)};
}

static uint64_t id_of(const ct_material *material) {
    const int fields[] = {material->texture_use,  material->sheet_columns,     material->sheet_rows,
                          material->blend.source, material->blend.destination, material->pass,
                          material->wrap,         material->depth_test,        material->soft_edge};
    return ct_hash_bytes(material->texture_id, fields, sizeof fields) | 1;
}

bool ct_surface_prepare(ct_surface *surface, const ct_material_def *def, ct_surface_use use,
                        ct_arena *arena) {
    const char *texture = texture_path(def->texture, arena);
    bool has_frames = !def->tiled && !use.whole_texture;
    surface->material = (ct_material){
        .texture = texture,
        .texture_id = ct_name_of(texture),
        .texture_use = use.texture_use,
        .sheet_columns = has_frames ? def->flipbook.columns : 1,
        .sheet_rows = has_frames ? def->flipbook.rows : 1,
        .blend = spelled_out(def->blend),
        .pass = def->distort && use.can_distort ? CT_PASS_DISTORTION : CT_PASS_WORLD,
        .wrap = def->tiled,
        .depth_test = def->depth_test,
        .soft_edge = def->soft_edge,
    };
    surface->material.id = id_of(&surface->material);
    surface->order = ct_order_in_pass(&surface->material, use.geometry, def->layer);
    return texture != NULL;
}

ct_material ct_surface_in_pass(const ct_surface *surface, ct_pass pass) {
    ct_material material = surface->material;
    if (pass == material.pass) return material;
    material.pass = pass;
    material.depth_test = false;
    material.id = id_of(&material);
    return material;
}
