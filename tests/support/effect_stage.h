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

/* One endless particle with that renderer's defaults. */
ct_element_def element_of(ct_renderer_type type);
ct_effect_def effect_of(const ct_element_def *elements, int count);
/* Fails the test if the definition is refused. */
const ct_effect *create_effect(const ct_effect_def *def);

/* Starts the effect at the origin and takes the first step, of 0 ms. `world` may be NULL. */
effect_stage stage_effect(const ct_effect_def *def, const ct_world_def *world);
effect_stage stage_element(const ct_element_def *element);
/* The same, taking over the reference to an effect. */
effect_stage stage_created(const ct_effect *effect, const ct_world_def *world);
/* Takes the steps, and returns what is drawn after them. */
const ct_draw_list *stage_run(effect_stage *stage, int steps, double step_ms);
void stage_close(effect_stage *stage);

/* Where on a quad a texture coordinate lies. */
ct_vec3 quad_point(const ct_quad *quad, float u, float v);

#endif
