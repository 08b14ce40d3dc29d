/* Playing one copy of an effect, in a block of the effect's `run_size`. */
#ifndef CT_EFFECT_RUN_H
#define CT_EFFECT_RUN_H

#include "effect/effect.h"

enum { CT_SMALL_RUN = 2048 };

static inline void *ct_run_part(const ct_run *run, size_t offset) {
    return (unsigned char *)run + offset;
}

static inline ct_timeline *ct_run_timeline(const ct_run *run, const ct_element *element) {
    return ct_run_part(run, element->offset);
}

/* The camera that a top-level effect is drawn with. */
ct_camera ct_camera_for(const ct_stage *stage, bool on_screen);

/* Clears the block. Its elements start on the first tick, once it has been placed. */
void ct_run_start(const ct_effect *effect, ct_run *run, ct_random random);
void ct_run_place(const ct_effect *effect, ct_run *run, ct_vec3 origin, ct_quat rotation);
/* Starts its elements if that has not yet been done. */
void ct_run_begin(const ct_effect *effect, ct_run *run, ct_scope *scope);
/* Asks for the memory that a tick starts with. A run of up to CT_SMALL_RUN bytes is better asked
 * for whole. */
void ct_run_fetch(const ct_effect *effect, const ct_run *run);
void ct_run_tick(const ct_effect *effect, ct_run *run, ct_scope *scope, double step_ms);
/* False if giving out would do nothing. Tasks ask, so that the serial phase need not look. */
bool ct_run_has_news(const ct_effect *effect, const ct_run *run);
void ct_run_give_out(const ct_effect *effect, ct_run *run, ct_scope *scope,
                     struct ct_voices *voices);
void ct_run_gather(const ct_effect *effect, ct_run *run, ct_scope *scope, ct_draw_queue *queue);
/* Feeds the element of that name, or with NULL all; returns how many took it. */
int ct_run_set_parameter(const ct_effect *effect, ct_run *run, ct_scope *scope, const char *element,
                         ct_parameter parameter, const ct_parameter_value *value);

/* Whether a run from stored bytes is safe to go on with; and the same of one started element. */
bool ct_run_audit(const ct_effect *effect, ct_run *run);
bool ct_element_audit(const ct_element *element, const ct_timeline *timeline, void *state);

#endif
