/* A material as shaders/cantrip.glsl takes it. */
#include "render/features.h"

#include <string.h>

/* As that reads them, after the constants and the usual shading. Each is 0 or 1. */
typedef struct blend_uniforms {
    float ignores_alpha, glows, darkens, opaque;
    float fades_color, fades_to, premultiplies, covers_by_light;
} blend_uniforms;

_Static_assert(CT_SHADER_CONSTANTS * sizeof(float) + sizeof(ct_shading) + sizeof(blend_uniforms) ==
                   CT_SHADER_UNIFORMS * sizeof(float),
               "count them again");

#define BIT(slot) (1u << CT_MAP_##slot)

static const ct_blend OVER = {CT_BLEND_ONE, CT_BLEND_INVERSE_SOURCE_ALPHA};
static const ct_blend UNTOUCHED = {CT_BLEND_ZERO, CT_BLEND_ONE};

/* White would shift or lean all the way, and dissolve all at once. */
static uint32_t slots_left_out(const ct_material_features *features, uint32_t missing) {
    const uint32_t not_as_white = BIT(WARP) | BIT(SECOND_WARP) | BIT(NORMAL) | BIT(DISSOLVE);
    uint32_t slots = features->no_stand_in ? missing & not_as_white : missing;
    for (int slot = 0; slot < CT_MAP_SLOTS; slot++) {
        if (!features->maps[slot].texture_id) slots |= (1u << slot) & not_as_white;
    }
    return slots & ((1u << CT_MAP_SLOTS) - 1) & ~BIT(MAIN);
}

static bool reads_alpha(ct_blend_factor factor) {
    return factor == CT_BLEND_SOURCE_ALPHA || factor == CT_BLEND_INVERSE_SOURCE_ALPHA ||
           factor == CT_BLEND_SOURCE_ALPHA_SATURATED;
}

static bool reads_color(ct_blend_factor factor) {
    return factor == CT_BLEND_SOURCE_COLOR || factor == CT_BLEND_INVERSE_SOURCE_COLOR;
}

/* The shader multiplies by alpha itself where it can, since an 8-bit target would first hold an
 * intense colour to 1. */
static blend_uniforms choose_blend(ct_shader_setup *setup, ct_blend blend) {
    const ct_blend_factor from = blend.source, onto = blend.destination;
    const bool multiplies =
        onto != CT_BLEND_ONE && (from == CT_BLEND_DESTINATION_COLOR ||
                                 (from == CT_BLEND_ZERO && onto == CT_BLEND_SOURCE_COLOR));
    const bool darkens = multiplies || from == CT_BLEND_ZERO || setup->subtract;
    const bool glows = !darkens && (onto == CT_BLEND_ONE || onto == CT_BLEND_INVERSE_SOURCE_COLOR);
    const bool opaque = !darkens && onto == CT_BLEND_ZERO;
    const bool premultiplies = from == CT_BLEND_SOURCE_ALPHA && !reads_color(onto);
    const bool ignores_alpha = !reads_alpha(from) && !reads_alpha(onto);
    const bool drops = setup->features & CT_FEATURE_CUTOFF && ignores_alpha;
    setup->blend = (ct_blend){premultiplies ? CT_BLEND_ONE : from, onto};
    setup->alpha_blend = darkens && onto != CT_BLEND_INVERSE_SOURCE_ALPHA ? UNTOUCHED : OVER;
    if (glows && onto == CT_BLEND_ONE) setup->alpha_blend.destination = CT_BLEND_ONE;
    if (setup->features & CT_FEATURE_STAND_IN && !(setup->features & CT_FEATURE_REFRACT)) {
        setup->blend = setup->alpha_blend = OVER;
        setup->subtract = false;
    }
    if (setup->features & CT_FEATURE_DISTORT) setup->blend = OVER, setup->subtract = false;
    if (setup->features & (CT_FEATURE_DISTORT | CT_FEATURE_REFRACT)) setup->alpha_blend = UNTOUCHED;
    const bool is_alpha_free = !reads_alpha(setup->blend.source);
    return (blend_uniforms){.ignores_alpha = ignores_alpha,
                            .glows = glows,
                            .darkens = darkens,
                            .opaque = (float)(opaque && is_alpha_free),
                            .fades_color = (float)(!reads_alpha(from) && !drops),
                            .fades_to = multiplies,
                            .premultiplies = premultiplies,
                            .covers_by_light = (float)(glows && is_alpha_free)};
}

void ct_material_setup(const ct_material *material, uint32_t missing, ct_shader_setup *setup) {
    ct_material_features plain;
    if (!material->features) plain = ct_features_of_plain(material);
    const ct_material_features *features = material->features ? material->features : &plain;
    const bool in_world = material->pass == CT_PASS_WORLD,
               distorts = material->pass == CT_PASS_DISTORTION;
    *setup = (ct_shader_setup){.features = features->bits & ~slots_left_out(features, missing),
                               .subtract = features->subtract,
                               .depth_test = (in_world || distorts) && material->depth_test,
                               .depth_write = in_world && features->depth_write,
                               .cull = features->cull};
    memcpy(setup->maps, features->maps, sizeof setup->maps);
    if (missing & BIT(MAIN) && !features->no_stand_in) setup->features |= CT_FEATURE_STAND_IN;
    if (in_world && material->soft_edge) setup->features |= CT_FEATURE_SOFT;
    if (!in_world) setup->features &= ~(uint32_t)CT_FEATURE_NEAR_FADE;
    if (distorts) setup->features |= CT_FEATURE_DISTORT;
    const blend_uniforms blend = choose_blend(setup, ct_blend_spelled_out(material->blend));
    char *uniforms = (char *)setup->uniforms;
    memcpy(uniforms, features->constants, sizeof features->constants);
    memcpy(uniforms + sizeof features->constants, &features->shading, sizeof features->shading);
    memcpy(uniforms + sizeof setup->uniforms - sizeof blend, &blend, sizeof blend);
}
