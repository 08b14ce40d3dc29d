#include "render/features.h"

#include "base/hash.h"
#include "base/name.h"

#include <string.h>

#define USUAL_FOLDER "gfx/textures"
#define SLASHES "\\/"
#define USUAL_SOFT_DISTANCE_M 0.5f

/* As shaders/cantrip.glsl reads them. */
typedef struct shader_constants {
    float cutoff_edge[4], dissolve_edge[4]; /* a colour and a width */
    float rim_edge[4], rim_facing[4];
    float rim_exponent, rim_combine, second_combine, refraction;
    float soft_distance, near_start, near_length, softness;
    float gradient_count, rim_by_axis, unused[2];
    float gradient[CT_MOST_GRADIENT_COLORS][4];
} shader_constants;

_Static_assert(sizeof(shader_constants) == CT_SHADER_CONSTANTS * sizeof(float), "count them again");

const char *ct_texture_path(const char *folder, const char *stored, ct_arena *arena) {
    stored += strspn(stored, SLASHES);
    if (!*stored) return "";
    folder = folder && *folder ? folder + strspn(folder, SLASHES) : USUAL_FOLDER;
    size_t start = strlen(folder), length = strlen(stored);
    char *path = ct_arena_allocate(arena, start + length + 2, 1);
    if (!path) return NULL;
    memcpy(path, folder, start + 1);
    if (start > 0 && !strchr(SLASHES, folder[start - 1])) path[start++] = '/';
    memcpy(path + start, stored, length + 1);
    for (char *slash = path; (slash = strchr(slash, '\\'));) *slash = '/';
    return path;
}

void ct_material_maps(const ct_material_def *def, ct_map_def maps[CT_MAP_SLOTS]) {
    const ct_second_def *second = def->second;
    const ct_map_def *const given[CT_MAP_SLOTS] = {
        [CT_MAP_MAIN] = &(ct_map_def){def->texture, def->sampling, def->uv},
        [CT_MAP_MASK] = def->mask,
        [CT_MAP_WARP] = def->warp ? &def->warp->map : NULL,
        [CT_MAP_SECOND] = second ? &second->map : NULL,
        [CT_MAP_SECOND_MASK] = second ? second->mask : NULL,
        [CT_MAP_SECOND_WARP] = second && second->warp ? &second->warp->map : NULL,
        [CT_MAP_DISSOLVE] = def->dissolve ? &def->dissolve->map : NULL,
        [CT_MAP_NORMAL] = def->lit && !def->refract ? def->normal : NULL};
    for (int i = 0; i < CT_MAP_SLOTS; i++) maps[i] = given[i] ? *given[i] : (ct_map_def){0};
    maps[CT_MAP_NORMAL].uv = NULL;
    maps[CT_MAP_NORMAL].sampling.polar = false;
}

/* False if memory runs out. */
static bool add_maps(ct_material_features *features, const ct_material_def *def, ct_arena *arena) {
    ct_map_def maps[CT_MAP_SLOTS];
    ct_material_maps(def, maps);
    for (int slot = 0; slot < CT_MAP_SLOTS; slot++) {
        const ct_map_def *map = &maps[slot];
        const bool is_main = slot == CT_MAP_MAIN || slot == CT_MAP_NORMAL;
        const ct_map_def *placed = is_main ? &maps[CT_MAP_MAIN] : map;
        const bool repeats = placed->uv || placed->sampling.polar || (is_main && def->tiled);
        const ct_wrap usual = repeats ? CT_WRAP_REPEAT : CT_WRAP_CLAMP;
        const char *path = map->texture ? ct_texture_path(def->folder, map->texture, arena) : "";
        if (!path) return false;
        features->maps[slot] = (ct_sampled_map){path, ct_name_of(path), map->sampling.filter,
                                                map->sampling.wrap ? map->sampling.wrap : usual,
                                                map->sampling.no_mipmaps};
        if (map->texture && slot != CT_MAP_MAIN) features->bits |= 1u << slot;
        if (map->sampling.polar) features->bits |= 1u << (CT_POLAR_BITS_AT + slot);
    }
    return true;
}

static void put_color(float to[4], ct_color color, float intensity) {
    const float level = intensity / 255;
    to[0] = (float)color.r * level, to[1] = (float)color.g * level, to[2] = (float)color.b * level;
    to[3] = (float)color.a / 255;
}

static void put_edge(float to[4], const ct_edge_def *edge) {
    if (edge->width == 0) return;
    put_color(to, edge->color, edge->intensity);
    to[3] = edge->width;
}

static shader_constants constants_of(const ct_material_def *def, uint32_t bits) {
    shader_constants all = {.soft_distance = USUAL_SOFT_DISTANCE_M};
    if (def->soft_edge && def->soft_distance > 0) all.soft_distance = def->soft_distance;
    if (def->cutoff) put_edge(all.cutoff_edge, &def->cutoff->edge);
    if (def->dissolve) put_edge(all.dissolve_edge, &def->dissolve->edge);
    if (def->dissolve) all.softness = def->dissolve->softness;
    if (def->second) all.second_combine = (float)def->second->combine;
    if (def->refract) all.refraction = def->refraction;
    if (bits & CT_FEATURE_NEAR_FADE)
        all.near_start = def->near_fade_start, all.near_length = def->near_fade_length;
    if (bits & CT_FEATURE_RIM) {
        put_color(all.rim_edge, def->rim->edge, 1), put_color(all.rim_facing, def->rim->facing, 1);
        all.rim_exponent = def->rim->exponent, all.rim_combine = (float)def->rim->combine;
        all.rim_by_axis = def->rim->by_camera_axis;
    }
    for (int i = 0; bits & CT_FEATURE_GRADIENT_MAP && i < def->gradient_map_count; i++) {
        put_color(all.gradient[i], def->gradient_map[i], 1);
        all.gradient_count++;
    }
    return all;
}

static uint32_t bits_of(const ct_material_def *def) {
    const ct_sheet_def *sheet = def->uv ? &def->uv->sheet : NULL;
    uint32_t bits = 0;
    if (sheet && sheet->blend && sheet->columns * sheet->rows > 1) bits |= CT_FEATURE_FRAME_BLEND;
    if (def->clamp_intensity) bits |= CT_FEATURE_CLAMP;
    if (def->near_fade_length != 0) bits |= CT_FEATURE_NEAR_FADE;
    if (def->cutoff || def->alpha_test || def->depth_write) bits |= CT_FEATURE_CUTOFF;
    if (def->refract) return bits | CT_FEATURE_REFRACT;
    if (def->gradient_map_count > 1) bits |= CT_FEATURE_GRADIENT_MAP;
    if (def->lit) bits |= CT_FEATURE_LIT;
    if (def->rim) bits |= CT_FEATURE_RIM;
    return bits;
}

bool ct_features_prepare(ct_material_features *features, const ct_material_def *def,
                         const ct_shading *usual, bool varies, ct_arena *arena) {
    const uint32_t without_details = CT_FEATURE_FRAME_BLEND | CT_FEATURE_GRADIENT_MAP |
                                     CT_FEATURE_CLAMP | CT_FEATURE_NEAR_FADE | CT_FEATURE_CUTOFF;
    *features = (ct_material_features){.bits = bits_of(def) | (varies ? CT_FEATURE_VARIES : 0),
                                       .no_stand_in = def->no_stand_in,
                                       .subtract = def->subtract,
                                       .depth_write = def->depth_write,
                                       .cull = def->cull,
                                       .shading = *usual};
    if (!add_maps(features, def, arena)) return false;
    if (features->bits & ~without_details) features->bits |= CT_FEATURE_DETAILS;
    const shader_constants constants = constants_of(def, features->bits);
    memcpy(features->constants, &constants, sizeof constants);
    return true;
}

bool ct_features_are_plain(const ct_material_features *features, const ct_material_def *def) {
    const ct_sampled_map *map = &features->maps[CT_MAP_MAIN];
    return features->bits == 0 && map->filter == CT_FILTER_LINEAR && map->wrap != CT_WRAP_MIRROR &&
           !map->no_mipmaps && !features->no_stand_in && !features->subtract &&
           features->cull == CT_CULL_NONE && features->shading.intensity == 1 &&
           !(def->soft_edge && def->soft_distance > 0);
}

uint64_t ct_features_hash(uint64_t hash, const ct_material_features *features) {
    const uint32_t state[] = {features->bits, features->no_stand_in, features->subtract,
                              features->depth_write, features->cull};
    hash = ct_hash_bytes(hash, state, sizeof state);
    for (const ct_sampled_map *map = features->maps; map < features->maps + CT_MAP_SLOTS; map++) {
        const uint64_t read[] = {map->texture_id, map->filter, map->wrap, map->no_mipmaps};
        hash = ct_hash_bytes(hash, read, sizeof read);
    }
    hash = ct_hash_bytes(hash, &features->shading, sizeof features->shading);
    return ct_hash_bytes(hash, features->constants, sizeof features->constants);
}

ct_material_features ct_features_of_plain(const ct_material *material) {
    ct_material_features features = {.shading.intensity = 1};
    const shader_constants constants = {.soft_distance = USUAL_SOFT_DISTANCE_M};
    memcpy(features.constants, &constants, sizeof constants);
    for (int slot = 0; slot < CT_MAP_SLOTS; slot++)
        features.maps[slot] = (ct_sampled_map){"", .wrap = CT_WRAP_CLAMP};
    features.maps[CT_MAP_MAIN] =
        (ct_sampled_map){material->texture, material->texture_id,
                         .wrap = material->wrap ? CT_WRAP_REPEAT : CT_WRAP_CLAMP};
    return features;
}

static ct_blend_factor known_factor(ct_blend_factor factor, ct_blend_factor fallback) {
    return factor >= CT_BLEND_ZERO && factor <= CT_BLEND_SOURCE_ALPHA_SATURATED ? factor : fallback;
}

ct_blend ct_blend_spelled_out(ct_blend blend) {
    const ct_blend_factor alpha = CT_BLEND_SOURCE_ALPHA, inverse = CT_BLEND_INVERSE_SOURCE_ALPHA;
    if (blend.source == CT_BLEND_BOTH_SOURCE_ALPHA) return (ct_blend){alpha, inverse};
    if (blend.source == CT_BLEND_BOTH_INVERSE_SOURCE_ALPHA) return (ct_blend){inverse, alpha};
    return (ct_blend){known_factor(blend.source, alpha), known_factor(blend.destination, inverse)};
}
