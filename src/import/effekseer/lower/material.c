/* A node's look. */
#include "import/effekseer/lower/lowering.h"

#include <string.h>

/* A sheet that is slower than this stays on its first cell. */
enum { MOST_FRAMES_PER_CELL = 2147483 };

static const ct_efk_strip *strip_of(const ct_efk_node *node) {
    if (node->type == CT_EFK_NODE_RIBBON) return &node->ribbon.strip;
    return node->type == CT_EFK_NODE_TRACK ? &node->track.strip : NULL;
}

static bool has_group_clock(const ct_efk_node *node) {
    return strip_of(node) && strip_of(node)->uses_group_clock;
}

static void lower_sheet(ct_efk_lowering *l, const ct_efk_uv *given, bool is_main,
                        ct_sheet_def *sheet) {
    static const ct_sheet_loop LOOPS[] = {CT_SHEET_ONCE, CT_SHEET_REPEAT, CT_SHEET_BACK_AND_FORTH};
    if (given->sheet.columns == 1 && given->sheet.rows == 1) return;
    const int frames = given->sheet.frames_per_cell;
    const bool moves = frames <= MOST_FRAMES_PER_CELL, goes_by_group = has_group_clock(l->node);
    ct_efk_term first = ct_efk_draw(l, &given->sheet.first_cell, 0, 1, 0);
    if (moves && goes_by_group) {
        const ct_efk_term passed =
            CT_EFK_FILL(&l->terms, "($ + 0.001) / $", l->clock.frames, ct_efk_number(frames));
        first = ct_efk_sum(&l->terms, ct_efk_whole(&l->terms, first), passed);
    }
    *sheet = (ct_sheet_def){given->sheet.columns,
                            given->sheet.rows,
                            moves && !goes_by_group ? ct_efk_tidy(frames * CT_EFK_FRAME_MS) : 0,
                            ct_efk_lowered(l, first),
                            LOOPS[given->sheet.loop],
                            is_main && given->sheet.blends};
}

/* The material's own scrolling drops whole textures, which shows where they do not repeat. */
static void lower_scroll(ct_efk_lowering *l, const ct_efk_texture *texture, ct_uv_def *uv) {
    ct_value *const corner[] = {&uv->x, &uv->y}, *const size[] = {&uv->width, &uv->height};
    ct_value *const scroll[] = {&uv->scroll_x, &uv->scroll_y};
    for (int i = 0; i < 2; i++) {
        ct_efk_term start = ct_efk_draw(l, &texture->uv.position, i, 1, 0);
        const ct_efk_term speed = ct_efk_draw(l, &texture->uv.speed, i, CT_EFK_RATE, 0);
        if (has_group_clock(l->node) || texture->wrap == CT_EFK_WRAP_CLAMP) {
            start =
                ct_efk_sum(&l->terms, start, ct_efk_product(&l->terms, speed, l->clock.seconds));
        } else {
            *scroll[i] = ct_efk_lowered(l, speed);
        }
        *corner[i] = ct_efk_lowered(l, start);
        *size[i] = ct_efk_lowered(l, ct_efk_draw(l, &texture->uv.size, i, 1, 0));
    }
}

/* NULL for the whole texture. */
static const ct_uv_def *uv_of(ct_efk_lowering *l, ct_efk_slot slot) {
    const ct_efk_look *look = &l->node->look;
    const ct_efk_uv *given = &look->textures[slot].uv;
    const bool is_main = slot == CT_EFK_TEXTURE_MAIN, flips = is_main && look->flip_percent > 0;
    if (slot == CT_EFK_TEXTURE_NORMAL || (given->kind == CT_EFK_UV_WHOLE && !flips)) return NULL;
    ct_uv_def uv = ct_uv_default();
    ct_value *const sides[] = {&uv.x, &uv.y, &uv.width, &uv.height};
    const ct_efk_clock own = l->clock;
    if (strip_of(l->node))
        l->clock = has_group_clock(l->node) ? ct_efk_group_clock(l) : ct_efk_strip_clock(l);
    for (int i = 0; i < 4; i++) {
        const ct_efk_curve *curve = i < 2 ? &given->position_curve : &given->size_curve;
        *sides[i] = given->kind == CT_EFK_UV_CURVE
                        ? ct_efk_lowered(l, ct_efk_channel_term(l, curve, i % 2, 1, 0))
                        : ct_constant(given->rectangle[i]);
    }
    if (given->kind == CT_EFK_UV_SHEET) lower_sheet(l, given, is_main, &uv.sheet);
    if (given->kind == CT_EFK_UV_SCROLL) lower_scroll(l, &look->textures[slot], &uv);
    if (flips) uv.flip_chance = ct_min((float)look->flip_percent / 100, 1);
    l->clock = own;
    return ct_efk_keep(&l->terms, &uv, 1, sizeof uv);
}

static ct_map_def map_of(ct_efk_lowering *l, ct_efk_slot slot) {
    static const ct_wrap WRAPS[] = {CT_WRAP_REPEAT, CT_WRAP_CLAMP, CT_WRAP_MIRROR};
    const ct_efk_texture *texture = &l->node->look.textures[slot];
    ct_map_def map = {texture->path, .uv = uv_of(l, slot)};
    if (!texture->path) return map;
    /* Only the linear filter reads mipmaps. */
    map.sampling = (ct_sampling_def){
        texture->is_linear ? CT_FILTER_TRILINEAR : CT_FILTER_NEAREST, WRAPS[texture->wrap],
        .no_mipmaps = !texture->is_linear || strstr(texture->path, "_NoMip") != NULL};
    return map;
}

static const ct_map_def *extra_map(ct_efk_lowering *l, ct_efk_slot slot) {
    if (!l->node->look.textures[slot].path) return NULL;
    const ct_map_def map = map_of(l, slot);
    return ct_efk_keep(&l->terms, &map, 1, sizeof map);
}

static const ct_warp_def *warp_of(ct_efk_lowering *l, ct_efk_slot slot, float strength) {
    if (!l->node->look.textures[slot].path || strength == 0) return NULL;
    const ct_warp_def warp = {map_of(l, slot), ct_constant(strength)};
    return ct_efk_keep(&l->terms, &warp, 1, sizeof warp);
}

static ct_combine combine_of(ct_efk_blend blend) {
    static const ct_combine COMBINES[] = {CT_COMBINE_MIX, CT_COMBINE_MIX, CT_COMBINE_ADD,
                                          CT_COMBINE_SUBTRACT, CT_COMBINE_MULTIPLY};
    return COMBINES[blend];
}

static const ct_second_def *second_of(ct_efk_lowering *l, const ct_efk_look *look) {
    if (!look->has_layer) return NULL;
    ct_second_def second = {map_of(l, CT_EFK_TEXTURE_LAYER),
                            .combine = combine_of(look->layer_blend)};
    second.mask = extra_map(l, CT_EFK_TEXTURE_LAYER_ALPHA);
    second.warp = warp_of(l, CT_EFK_TEXTURE_LAYER_WARP, look->layer_warp_strength);
    return ct_efk_keep(&l->terms, &second, 1, sizeof second);
}

static ct_efk_term four_points(ct_efk_lowering *l, const ct_efk_cutoff *cutoff) {
    static const char *const NAMES[] = {"first", "second", "third", "last"};
    ct_efk_terms *terms = &l->terms;
    ct_efk_term points[4];
    for (int i = 0; i < 4; i++)
        points[i] = ct_efk_named(terms, NAMES[i], ct_efk_draw(l, &cutoff->points[i], 0, 1, 0));
    const ct_efk_term risen = ct_efk_named(
        terms, "risen", ct_efk_whole(terms, ct_efk_draw(l, &cutoff->rise_frames, 0, 1, 0)));
    const ct_efk_term fall = ct_efk_named(
        terms, "fall", ct_efk_whole(terms, ct_efk_draw(l, &cutoff->fall_frames, 0, 1, 0)));
    const ct_efk_term falls =
        ct_efk_named(terms, "falls", ct_efk_difference(terms, ct_efk_text("60 * lifetime"), fall));
    const ct_efk_term shares[] = {
        CT_EFK_FILL(terms, "tick / max($, 1)", risen),
        CT_EFK_FILL(terms, "(tick - $) / max($ - $, 0.001)", risen, falls, risen),
        CT_EFK_FILL(terms, "min((tick - $) / max($, 1), 1)", falls, fall)};
    ct_efk_term spans[3];
    for (int i = 0; i < 3; i++) spans[i] = ct_efk_mix(terms, points[i], points[i + 1], shares[i]);
    return CT_EFK_FILL(terms, "max(tick, 0.01) <= $ ? $ : max(tick, 0.01) <= $ + 0.001 ? $ : $",
                       risen, spans[0], falls, spans[1], spans[2]);
}

static void lower_cutoff(ct_efk_lowering *l, const ct_efk_cutoff *given,
                         ct_material_def *material) {
    ct_efk_term threshold[3] = {{0}};
    const double factor = given->value.kind == CT_EFK_VALUE_CURVE ? 0.01 : 1;
    if (given->has_four_points) {
        threshold[0] = four_points(l, given);
    } else {
        ct_efk_terms_of(l, &given->value, &factor, 0, threshold);
    }
    const bool has_edge =
        given->edge_width > 0 && l->node->look.material != CT_EFK_MATERIAL_DISTORTION;
    if (ct_efk_is(threshold[0], 0) && !has_edge) return;
    ct_cutoff_def cutoff = ct_cutoff_default();
    cutoff.threshold = ct_efk_lowered(l, threshold[0]);
    if (has_edge)
        cutoff.edge = (ct_edge_def){given->edge_width, given->edge_color, given->edge_brightness};
    material->clamp_intensity |= cutoff.edge.intensity != 1;
    material->cutoff = ct_efk_keep(&l->terms, &cutoff, 1, sizeof cutoff);
}

static void lower_blend(const ct_efk_look *look, ct_material_def *material) {
    static const ct_blend BLENDS[] = {
        [CT_EFK_BLEND_OPAQUE] = {CT_BLEND_ONE, CT_BLEND_ZERO},
        [CT_EFK_BLEND_ALPHA] = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA},
        [CT_EFK_BLEND_ADD] = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_ONE},
        [CT_EFK_BLEND_SUBTRACT] = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_ONE},
        [CT_EFK_BLEND_MULTIPLY] = {CT_BLEND_DESTINATION_COLOR, CT_BLEND_ZERO}};
    material->blend = BLENDS[look->blend];
    material->subtract = look->blend == CT_EFK_BLEND_SUBTRACT;
    material->alpha_test = material->blend.source != CT_BLEND_SOURCE_ALPHA;
    material->depth_test = look->tests_depth;
    material->depth_write = look->writes_depth;
    material->soft_edge = look->soft_distance > 0;
    if (material->soft_edge) material->soft_distance = look->soft_distance;
    material->near_fade_length = look->near_fade_length;
    if (look->near_fade_length != 0) material->near_fade_start = look->near_fade_start;
}

static void lower_light(ct_efk_lowering *l, const ct_efk_look *look, ct_material_def *material) {
    material->lit = look->material == CT_EFK_MATERIAL_LIT;
    if (material->lit) material->normal = extra_map(l, CT_EFK_TEXTURE_NORMAL);
    const ct_rim_def rim = {look->rim.edge, look->rim.facing, ct_max(look->rim.exponent, 0),
                            combine_of(look->rim.blend), .by_camera_axis = true};
    if (look->rim.is_on) material->rim = ct_efk_keep(&l->terms, &rim, 1, sizeof rim);
    material->intensity = ct_constant(look->brightness);
    material->clamp_intensity |=
        look->brightness != 1 || material->lit || material->rim || material->second;
}

void ct_efk_lower_material(ct_efk_lowering *l, ct_material_def *material) {
    static const ct_cull CULLS[] = {CT_CULL_BACK, CT_CULL_FRONT, CT_CULL_NONE};
    const ct_efk_look *look = &l->node->look;
    const ct_map_def map = map_of(l, CT_EFK_TEXTURE_MAIN);
    material->texture = map.texture, material->sampling = map.sampling, material->uv = map.uv;
    material->no_stand_in = map.texture != NULL;
    material->mask = extra_map(l, CT_EFK_TEXTURE_ALPHA);
    material->warp = warp_of(l, CT_EFK_TEXTURE_WARP, look->warp_strength);
    material->second = second_of(l, look);
    lower_blend(look, material);
    lower_cutoff(l, &look->cutoff, material);
    material->refract = look->material == CT_EFK_MATERIAL_DISTORTION;
    if (material->refract) {
        material->refraction = ct_efk_length(l, look->distortion_strength);
    } else {
        lower_light(l, look, material);
    }
    if (l->node->type == CT_EFK_NODE_MODEL) material->cull = CULLS[l->node->model.culling];
}
