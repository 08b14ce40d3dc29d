/* Plays one effect in a world of its own, seen from (0, 0, -10) looking along +Z. */
#ifndef CT_TESTS_EFFECT_STAGE_H
#define CT_TESTS_EFFECT_STAGE_H

#include "cantrip/effect.h"
#include "cantrip/instance.h"
#include "cantrip/world.h"

#include "support/check.h"

typedef struct effect_stage {
    ct_world *world;
    const ct_effect *effect;
    ct_instance instance;
} effect_stage;

/* A default element with one endless default key point. */
ct_element_def element_of(ct_element_type type);
/* A default effect of these elements; with a version, it also has Angelica's quirks. */
ct_effect_def effect_of(const ct_element_def *elements, int count, int angelica_version);
/* Fails the test if the definition is refused. */
const ct_effect *create_effect(const ct_effect_def *def);

/* Starts the effect at the origin and takes the first step, of 0 ms. `world` may be NULL. */
effect_stage stage_effect(const ct_effect_def *def, const ct_world_def *world);
effect_stage stage_element(const ct_element_def *element, int angelica_version);
/* Takes the steps, and returns what is drawn after them. */
const ct_draw_list *stage_run(effect_stage *stage, int steps, double step_ms);
void stage_close(effect_stage *stage);

/* Where on a quad a texture coordinate lies. */
ct_vec3 quad_point(const ct_quad *quad, float u, float v);

#endif
