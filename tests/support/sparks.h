/* Short ways to write native elements, and to compare what they draw. */
#ifndef CT_TESTS_SPARKS_H
#define CT_TESTS_SPARKS_H

#include "support/effect_stage.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define EACH_STEP_RATE(hz) for (int(hz) = 15; (hz) <= 240; (hz) *= 2)
/* A cone's particles are born a millimetre along their way, unless they are singles. */
#define NUDGE_M 1.1e-3

/* White sprites, a metre across, that stand still. */
ct_element_def burst_of(int count, float life_ms);
ct_element_def stream_of(float rate, float life_ms);
/* A single that shows nothing, for carrying a child. */
ct_element_def carrier_of(const ct_element_def *child, float life_ms);
ct_module_def module_of(ct_module_type type, float amount);
ct_color_value plain_color(uint8_t r, uint8_t g, uint8_t b, uint8_t a);
/* Takes +Z to +X at a quarter turn. */
ct_quat turn_about_y(float angle);

/* Starts one more instance of the stage's effect. */
ct_instance stage_add(effect_stage *stage, ct_instance_def def);
void stage_move(effect_stage *stage, float x, float y, float z);
int stage_particles(const effect_stage *stage);
/* The one quad that an element shows after those steps. */
ct_quad quad_after(const ct_element_def *element, int steps, double step_ms);
/* Of a quad, as a multiple of the default sprite's. */
float quad_size(const ct_quad *quad);
float quad_roll(const ct_quad *quad);

void assert_same_bits(const effect_stage *a, const effect_stage *b);

#endif
