#include "render/surface.h"

#include "base/hash.h"
#include "base/name.h"
#include "render/features.h"
#include "render/order.h"

static uint64_t id_of(const ct_material *material) {
    const int fields[] = {material->texture_use,  material->sheet_columns,     material->sheet_rows,
                          material->blend.source, material->blend.destination, material->pass,
                          material->wrap,         material->depth_test,        material->soft_edge};
    uint64_t id = ct_hash_bytes(material->texture_id, fields, sizeof fields);
    return (material->features ? ct_features_hash(id, material->features) : id) | 1;
}

/* The plain list can neither subtract nor drop pixels. */
static ct_blend nearest_blend(ct_blend blend, const ct_material_features *features) {
    const ct_blend_factor alpha = CT_BLEND_SOURCE_ALPHA, inverse = CT_BLEND_INVERSE_SOURCE_ALPHA;
    if (features->subtract)
        return (ct_blend){CT_BLEND_ZERO,
                          blend.source == alpha ? inverse : CT_BLEND_INVERSE_SOURCE_COLOR};
    bool is_opaque = blend.source == CT_BLEND_ONE && blend.destination == CT_BLEND_ZERO;
    return is_opaque && features->bits & CT_FEATURE_CUTOFF ? (ct_blend){alpha, inverse} : blend;
}

/* False if memory runs out. */
static bool add_features(ct_surface *surface, const ct_material_def *def, const ct_shading *usual,
                         bool varies, ct_arena *arena) {
    ct_material *plain = &surface->material;
    ct_material_features features;
    surface->full = *plain;
    if (plain->pass == CT_PASS_DISTORTION) return true;
    if (!ct_features_prepare(&features, def, usual, varies, arena)) return false;
    plain->wrap = features.maps[CT_MAP_MAIN].wrap != CT_WRAP_CLAMP;
    surface->full = *plain;
    if (ct_features_are_plain(&features, def)) return true;
    surface->full.features = ct_arena_copy(arena, &features, 1, sizeof features);
    surface->is_full_only = def->refract;
    plain->blend = nearest_blend(plain->blend, &features);
    return surface->full.features != NULL;
}

bool ct_surface_prepare(ct_surface *surface, const ct_material_def *def, ct_surface_use use,
                        const ct_shading *usual, bool varies, ct_arena *arena) {
    const char *texture = ct_texture_path(def->folder, def->texture, arena);
    if (!texture) return false;
    bool has_frames = !def->tiled && !use.whole_texture;
    surface->material = (ct_material){
        .texture = texture,
        .texture_id = ct_name_of(texture),
        .texture_use = use.texture_use,
        .sheet_columns =
            (has_frames ? def->flipbook.columns : 1) * (def->uv ? def->uv->sheet.columns : 1),
        .sheet_rows = (has_frames ? def->flipbook.rows : 1) * (def->uv ? def->uv->sheet.rows : 1),
        .blend = ct_blend_spelled_out(def->blend),
        .pass = def->distort && use.can_distort ? CT_PASS_DISTORTION : CT_PASS_WORLD,
        .wrap = def->tiled,
        .depth_test = def->depth_test,
        .soft_edge = def->soft_edge,
    };
    if (!add_features(surface, def, usual, varies, arena)) return false;
    surface->material.id = id_of(&surface->material);
    surface->full.id = id_of(&surface->full);
    surface->order = ct_order_in_pass(&surface->full, use.geometry, def->layer);
    return true;
}

ct_material ct_material_in_pass(const ct_material *material, ct_pass pass) {
    ct_material moved = *material;
    if (pass == moved.pass) return moved;
    moved.pass = pass;
    moved.depth_test = false;
    moved.id = id_of(&moved);
    return moved;
}
