/* A node's material, textures, blend and fades. */
#include "import/effekseer/input.h"

#include <limits.h>

static int slots_of(const ct_efk_input *in) {
    if (in->version >= 1600) return CT_EFK_TEXTURES;
    return in->version >= 15 ? 2 : 1;
}

static void read_uv(ct_efk_input *in, ct_efk_uv *uv, bool is_main) {
    uv->kind = (ct_efk_uv_kind)ct_efk_choice(in, "type of texture rectangle", CT_EFK_UV_CURVE);
    if (uv->kind == CT_EFK_UV_FIXED || uv->kind == CT_EFK_UV_SHEET)
        ct_efk_floats(in, uv->rectangle, 4);
    if (uv->kind == CT_EFK_UV_SHEET) {
        uv->sheet.frames_per_cell = ct_efk_divisions(in);
        uv->sheet.columns = ct_efk_divisions(in);
        uv->sheet.rows = ct_efk_divisions(in);
        uv->sheet.loop = (ct_efk_loop)ct_efk_choice(in, "loop", CT_EFK_LOOP_BACK_AND_FORTH);
        ct_efk_read_int_range(in, &uv->sheet.first_cell);
        uv->sheet.blends = is_main && in->version >= 1600 && ct_efk_flag(in);
    } else if (uv->kind == CT_EFK_UV_SCROLL) {
        ct_efk_range *ranges[] = {&uv->position, &uv->size, &uv->speed};
        for (int i = 0; i < 3; i++) {
            ct_efk_floats(in, ranges[i]->max, 2);
            for (int k = 0; k < 2; k++)
                ranges[i]->min[k] = in->version >= 8 ? ct_efk_float(in) : ranges[i]->max[k];
        }
    } else if (uv->kind == CT_EFK_UV_CURVE) {
        ct_efk_read_curve(in, &uv->position_curve, 2);
        ct_efk_read_curve(in, &uv->size_curve, 2);
    }
}

static void read_extra_uvs(ct_efk_input *in, ct_efk_look *look) {
    enum { OFF = -1, MULTIPLY = 3 };
    read_uv(in, &look->textures[CT_EFK_TEXTURE_ALPHA].uv, false);
    read_uv(in, &look->textures[CT_EFK_TEXTURE_WARP].uv, false);
    look->warp_strength = ct_efk_float(in);
    read_uv(in, &look->textures[CT_EFK_TEXTURE_LAYER].uv, false);
    int mode = ct_efk_int(in);
    if (mode < OFF || mode > MULTIPLY) ct_efk_unknown(in, "layer mode", mode, 4);
    look->has_layer = ct_efk_ok(in) && mode != OFF;
    if (look->has_layer) look->layer_blend = (ct_efk_blend)(CT_EFK_BLEND_ALPHA + mode);
    read_uv(in, &look->textures[CT_EFK_TEXTURE_LAYER_ALPHA].uv, false);
    read_uv(in, &look->textures[CT_EFK_TEXTURE_LAYER_WARP].uv, false);
    look->layer_warp_strength = ct_efk_float(in);
}

static void read_material_file(ct_efk_input *in, ct_efk_node *node) {
    const ct_efk_effect *effect = in->effect;
    if (node->is_drawn) node->omits |= CT_EFK_OMITS_MATERIAL_FILE;
    node->look.material_file =
        ct_efk_path_at(in, ct_efk_read_claim(in), &effect->materials, "material", node->is_drawn);
    int textures = ct_binary_count(&in->bytes, "textures", 8, INT_MAX);
    for (int i = 0; i < textures; i++) {
        bool is_normal = ct_efk_choice(in, "list of textures", 1) == 1;
        const ct_efk_paths *paths = is_normal ? &effect->normal_textures : &effect->color_textures;
        const char *path =
            ct_efk_path_at(in, ct_efk_read_claim(in), paths, "texture", node->is_drawn);
        if (i == 0) node->look.textures[CT_EFK_TEXTURE_MAIN].path = path;
    }
    ct_efk_skip(in, 16 * (size_t)ct_binary_count(&in->bytes, "constants", 16, INT_MAX));
    int gradients = in->version >= 1703 ? ct_binary_count(&in->bytes, "gradients", 8, INT_MAX) : 0;
    for (int i = 0; i < gradients; i++) ct_efk_read_gradient(in, &(ct_efk_gradient){0});
}

/* It only feeds a material file. */
static void skip_custom_data(ct_efk_input *in) {
    enum {
        NONE,
        FIXED_2 = 20,
        RANDOM_2,
        EASING_2,
        CURVE_2,
        FIXED_4 = 40,
        CURVE_4 = 53,
        INPUTS = 60
    };
    int type = ct_efk_int(in);
    switch (type) {
    case NONE:
    case INPUTS:
        break;
    case FIXED_2:
        ct_efk_skip(in, 8);
        break;
    case RANDOM_2:
    case FIXED_4:
        ct_efk_skip(in, 16);
        break;
    case EASING_2:
        ct_efk_skip(in, 44);
        break;
    case CURVE_2:
        ct_efk_read_curve(in, &(ct_efk_curve){0}, 2);
        break;
    case CURVE_4:
        ct_efk_read_curve(in, &(ct_efk_curve){0}, 4);
        break;
    default:
        ct_efk_unknown(in, "type of custom data", type, 4);
    }
}

static void read_fade(ct_efk_input *in, ct_efk_fade *fade, ct_efk_fade_kind kind) {
    fade->kind = kind;
    if (kind == CT_EFK_FADE_NONE) return;
    fade->frames = ct_efk_float(in);
    ct_efk_floats(in, fade->cubic, 3);
}

static void read_cutoff(ct_efk_input *in, ct_efk_cutoff *cutoff) {
    enum { FIXED, FOUR_POINTS, EASING, CURVE };
    int type = ct_efk_choice(in, "type of alpha cutoff", CURVE);
    ct_efk_claim size = ct_efk_open(in);
    switch (type) {
    case FIXED:
        ct_efk_read_fixed(in, &cutoff->value, 1, true);
        break;
    case EASING:
        ct_efk_read_easing(in, &cutoff->value, 1, true, true);
        break;
    case CURVE:
        ct_efk_read_curve_value(in, &cutoff->value, 1);
        break;
    default:
        cutoff->has_four_points = true;
        ct_efk_read_range(in, &cutoff->points[0], 1);
        ct_efk_read_int_range(in, &cutoff->rise_frames);
        ct_efk_read_range(in, &cutoff->points[1], 1);
        ct_efk_read_range(in, &cutoff->points[2], 1);
        ct_efk_read_int_range(in, &cutoff->fall_frames);
        ct_efk_read_range(in, &cutoff->points[3], 1);
    }
    ct_efk_close(in, size);
    cutoff->edge_width = ct_efk_float(in);
    cutoff->edge_color = ct_efk_rgba(&in->bytes);
    cutoff->edge_brightness = in->version >= 1606 ? ct_efk_float(in) : (float)ct_efk_int(in);
}

void ct_efk_read_rim(ct_efk_input *in, ct_efk_rim *rim) {
    rim->is_on = ct_efk_flag(in);
    if (!rim->is_on) return;
    rim->blend = (ct_efk_blend)(CT_EFK_BLEND_ADD + ct_efk_choice(in, "mode of rim colour", 2));
    rim->facing = ct_efk_rgba(&in->bytes);
    rim->edge = ct_efk_rgba(&in->bytes);
    rim->exponent = ct_efk_float(in);
}

static void read_material(ct_efk_input *in, ct_efk_look *look) {
    int material = ct_efk_int(in);
    if (material == CT_EFK_MATERIAL_PLAIN || material == CT_EFK_MATERIAL_LIT) {
        if (in->version >= 1600) look->brightness = ct_efk_float(in);
    } else if (material != CT_EFK_MATERIAL_DISTORTION && material != CT_EFK_MATERIAL_FILE) {
        ct_efk_unknown(in, "material", material, 4);
        return;
    }
    look->material = (ct_efk_material)material;
}

/* Comes last, since old files say only later which list the main texture is in. */
static void find_textures(ct_efk_input *in, ct_efk_node *node, const ct_efk_claim *indices) {
    const ct_efk_effect *effect = in->effect;
    ct_efk_look *look = &node->look;
    bool distorts = look->material == CT_EFK_MATERIAL_DISTORTION;
    for (int slot = 0; slot < slots_of(in); slot++) {
        const ct_efk_paths *paths =
            distorts ? &effect->distortion_textures : &effect->color_textures;
        bool is_used = slot < CT_EFK_TEXTURE_LAYER || look->has_layer;
        if (slot == CT_EFK_TEXTURE_NORMAL) {
            paths = &effect->normal_textures;
            is_used = look->material == CT_EFK_MATERIAL_LIT;
        }
        if (is_used)
            look->textures[slot].path =
                ct_efk_path_at(in, indices[slot], paths, "texture", node->is_drawn);
    }
}

void ct_efk_read_look(ct_efk_input *in, ct_efk_node *node) {
    ct_efk_look *look = &node->look;
    look->brightness = look->distortion_strength = 1;
    look->tests_depth = true;
    for (int slot = 0; slot < CT_EFK_TEXTURES; slot++)
        look->textures[slot].uv.rectangle[2] = look->textures[slot].uv.rectangle[3] = 1;
    if (in->version < 3) return;

    ct_efk_claim indices[CT_EFK_TEXTURES] = {0};
    if (in->version >= 15) read_material(in, look);
    bool has_file = look->material == CT_EFK_MATERIAL_FILE;
    if (has_file) read_material_file(in, node);
    for (int slot = 0; !has_file && slot < slots_of(in); slot++)
        indices[slot] = ct_efk_read_claim(in);
    look->blend = (ct_efk_blend)ct_efk_choice(in, "blend", CT_EFK_BLEND_MULTIPLY);
    for (int slot = 0; slot < slots_of(in); slot++) {
        look->textures[slot].is_linear = ct_efk_choice(in, "filter", 1) == 1;
        look->textures[slot].wrap = (ct_efk_wrap)ct_efk_choice(in, "wrap", CT_EFK_WRAP_MIRROR);
    }
    if (in->version >= 5) {
        look->tests_depth = ct_efk_flag(in);
        look->writes_depth = ct_efk_flag(in);
    }
    read_fade(in, &look->fade_in, ct_efk_flag(in) ? CT_EFK_FADE_IN_LIFE : CT_EFK_FADE_NONE);
    read_fade(in, &look->fade_out,
              (ct_efk_fade_kind)ct_efk_choice(in, "fade", CT_EFK_FADE_AFTER_DEATH));
    read_uv(in, &look->textures[CT_EFK_TEXTURE_MAIN].uv, true);
    if (in->version >= 1600) read_extra_uvs(in, look);
    if (in->version >= 1801) look->flip_percent = ct_efk_int(in);
    if (in->version >= 10)
        look->color_binding =
            (ct_efk_binding)ct_efk_choice(in, "colour binding", CT_EFK_BIND_EFFECT);
    if (in->version >= 9 && in->version < 15 && ct_efk_flag(in))
        look->material = CT_EFK_MATERIAL_DISTORTION;
    if (in->version >= 9) look->distortion_strength = ct_efk_float(in);
    for (int i = 0; in->version >= 15 && i < 2; i++) skip_custom_data(in);
    if (in->version >= 1605 ? ct_efk_flag(in) : in->version >= 1600) read_cutoff(in, &look->cutoff);
    if (in->version >= 1602) ct_efk_read_rim(in, &look->rim);
    if (in->version >= 1603) look->soft_distance = ct_efk_float(in);
    if (in->version >= 1604) {
        look->near_fade_length = ct_efk_float(in);
        look->near_fade_start = ct_efk_float(in);
    }
    if (!has_file) find_textures(in, node, indices);
}
