/* Playing one copy of an effect, in a block of the effect's `run_size`. */
#ifndef CT_EFFECT_RUN_H
#define CT_EFFECT_RUN_H

#include "effect/effect.h"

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
void ct_run_tick(const ct_effect *effect, ct_run *run, ct_scope *scope, double step_ms);
void ct_run_give_out(const ct_effect *effect, ct_run *run, ct_scope *scope,
                     struct ct_voices *voices);
void ct_run_gather(const ct_effect *effect, ct_run *run, ct_scope *scope, ct_canvas *canvas);

/* The instance's alpha times the file's, or as the distance has it. */
float ct_run_alpha(const ct_effect *effect, const ct_run *run, const ct_scope *scope);

/* An element as it stands. A dummy's copy has its own timeline and carrier; others pass NULL. */
ct_live ct_live_of(const ct_effect *effect, ct_run *run, ct_scope *scope, const ct_element *element,
                   ct_timeline *timeline, const ct_carrier *carrier);
/* Ages it by one step and updates it. */
void ct_live_update(const ct_live *live, double step_ms);
/* Offers it to the canvas. */
void ct_live_gather(const ct_live *live, ct_canvas *canvas);

#endif
