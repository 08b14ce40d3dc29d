#include "effect/effect.h"

#include "base/hash.h"
#include "base/name.h"
#include "effect/sheet.h"

#include <string.h>

#define TEXTURE_FOLDER "gfx/textures/"
enum { FIRST_VERSION_WITHOUT_DEPTH_TEST = 76 };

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

bool ct_material_prepare(ct_element *element, ct_arena *arena) {
    const ct_element_def *def = element->def;
    int version = element->effect->angelica_version;
    const char *texture = texture_path(def->texture, arena);
    element->material = (ct_material){
        .texture = texture,
        .texture_id = ct_name_of(texture),
        .texture_use = element->kind->texture_use,
        .sheet_columns = def->tiled ? 1 : ct_sheet_columns(def),
        .sheet_rows = def->tiled ? 1 : ct_sheet_rows(def),
        .blend = spelled_out(def->blend),
        .pass = def->distort && element->kind->can_distort ? CT_PASS_DISTORTION : CT_PASS_WORLD,
        .wrap = def->tiled,
        .depth_test =
            def->depth_test || (version > 0 && version < FIRST_VERSION_WITHOUT_DEPTH_TEST),
        .soft_edge = def->soft_edge,
    };
    if (version && element->material.pass == CT_PASS_DISTORTION)
        element->material.depth_test = true;
    return texture != NULL;
}

uint64_t ct_material_key(const ct_material *material) {
    const int fields[] = {material->texture_use,  material->sheet_columns,     material->sheet_rows,
                          material->blend.source, material->blend.destination, material->pass,
                          material->wrap,         material->depth_test,        material->soft_edge};
    return ct_hash_bytes(material->texture_id, fields, sizeof fields);
}
