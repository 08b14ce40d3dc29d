/* Plays Angelica's records on the stage of effect_stage.h. */
#ifndef CT_TESTS_GFX_STAGE_H
#define CT_TESTS_GFX_STAGE_H

#include "cantrip/angelica.h"

#include "support/effect_stage.h"

/* A default element with one endless default key point. */
static inline ct_gfx_element gfx_element_of(ct_gfx_element_type type) {
    static ct_gfx_key_point key;
    key = ct_gfx_key_point_default();
    ct_gfx_element element = ct_gfx_element_default(type);
    element.key_points = &key;
    element.key_point_count = 1;
    return element;
}

/* A default effect of these elements; with a version, it also has Angelica's quirks. */
static inline ct_gfx_effect gfx_of(const ct_gfx_element *elements, int count, int version) {
    ct_gfx_effect gfx = ct_gfx_effect_default();
    gfx.elements = elements;
    gfx.element_count = count;
    gfx.angelica_version = version;
    if (version) gfx.quirks = (ct_gfx_quirks){true, true, true, true, false};
    return gfx;
}

/* Fails the test if the records are refused. */
static inline const ct_effect *create_gfx(const ct_gfx_effect *gfx) {
    ct_error error = {0};
    const ct_effect *effect = ct_gfx_effect_create(gfx, NULL, &error);
    if (!effect) fail_msg("%s", error.message);
    return effect;
}

static inline effect_stage stage_gfx(const ct_gfx_effect *gfx, const ct_world_def *world) {
    return stage_created(create_gfx(gfx), world);
}

static inline effect_stage stage_gfx_element(const ct_gfx_element *element, int version) {
    ct_gfx_effect gfx = gfx_of(element, 1, version);
    return stage_gfx(&gfx, NULL);
}

#endif
