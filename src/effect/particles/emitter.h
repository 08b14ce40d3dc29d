/* What all emitters share. Each differs only in its shape, which says where a particle is born.
 *
 * Particles die in the order they were born, so they are kept in a ring, oldest first.
 */
#ifndef CT_EFFECT_PARTICLES_EMITTER_H
#define CT_EFFECT_PARTICLES_EMITTER_H

#include "effect/kernels/kernels.h"
#include "effect/placement.h"

enum { CT_PARTICLE_ALIGNMENT = 32 };
enum { CT_FEWEST_IN_PIECES = 1 << 13 }; /* particles, for one emitter to be drawn on tasks */

/* How far a regular shape has got. Zero at the start of each pass. */
typedef struct ct_shape_cursor {
    float around, along;
} ct_shape_cursor;

/* What an emitter's own file says of its shape. kernels/shapes.h places the particles. */
typedef struct ct_shape_plan {
    ct_shape shape;
    bool empty; /* it has nowhere to put a particle */
    /* Moves a regular shape on by one particle. */
    void (*advance)(const ct_live *live, ct_shape_cursor *cursor);
    const ct_curve *curve;
    const float *areas_before;
} ct_shape_plan;

typedef struct ct_emitter_plan {
    ct_shape_plan shape;
    bool local, as_angelica;
    int capacity, slots; /* the ring's length is a whole number of blocks */
    float life_s;
    ct_layout layout;
    ct_controllers affectors;
    ct_birth_plan birth;
    ct_step_plan step;
    ct_paint_plan paint;
    ct_levels base_levels; /* the colour of particles that keep none; otherwise 1 */
    size_t copy_size;      /* of a dummy's copy; 0 if particles carry none */
} ct_emitter_plan;

typedef struct ct_emitter_state {
    int32_t oldest, count;
    int32_t spent;   /* of this pass's quota */
    float due, kept; /* fractions of a birth: owed by the rate, and left by thinning */
    ct_vec3 origin;  /* at the last update */
    ct_shape_cursor cursor;
    bool placed, burst_done;
    bool ignores_fade; /* Angelica switches emission back on when a pass ends */
} ct_emitter_state;

/* Takes the cursor one step round its circle; true if it has come back to the start. In Angelica,
 * rounding decides whether a circle takes one step more. */
static inline bool ct_cursor_step_around(const ct_live *live, ct_shape_cursor *cursor) {
    float step = 2 * CT_PI / ct_max((float)live->def->emitter.steps_around, 1);
    cursor->around += step;
    if (cursor->around <= 2 * CT_PI - (live->element->effect->angelica_version ? 0 : step / 2))
        return false;
    cursor->around = 0;
    return true;
}

/* The block that holds a slot. Every run starts at the same alignment, so this survives a copy. */
static inline unsigned char *ct_emitter_block(const ct_live *live, int slot) {
    const ct_emitter_plan *plan = live->element->plan;
    unsigned char *end = (unsigned char *)live->state + sizeof(ct_emitter_state);
    unsigned char *blocks = end + (0 - (uintptr_t)end) % CT_PARTICLE_ALIGNMENT;
    return blocks + (size_t)slot / CT_BLOCK * (size_t)plan->layout.block_size;
}

/* One particle's attribute, whose components are CT_BLOCK floats apart. */
static inline float *ct_particle_floats(const ct_live *live, int slot, ct_attribute attribute) {
    const ct_emitter_plan *plan = live->element->plan;
    return (float *)(ct_emitter_block(live, slot) + plan->layout.at[attribute]) +
           (size_t)slot % CT_BLOCK;
}

static inline ct_ring ct_emitter_ring(const ct_live *live) {
    const ct_emitter_plan *plan = live->element->plan;
    const ct_emitter_state *state = live->state;
    return (ct_ring){ct_emitter_block(live, 0), plan->slots, state->oldest, state->count};
}

/* The slot of the particle that is `rank`-th from the oldest. */
static inline int ct_emitter_slot(const ct_live *live, int rank) {
    const ct_emitter_plan *plan = live->element->plan;
    int slot = ((const ct_emitter_state *)live->state)->oldest + rank;
    return slot < plan->slots ? slot : slot - plan->slots;
}

/* For a shape's own `prepare`. False if memory runs out. */
bool ct_emitter_prepare(ct_element *element, ct_preparation *preparation, ct_shape_plan shape);
void ct_emitter_fetch(const ct_element *element, const void *start);
void ct_emitter_end_pass(const ct_live *live);
void ct_emitter_update(const ct_live *live, float step_ms);
void ct_emitter_update_unled(const ct_live *live, float step_ms);
void ct_emitter_give_out(const ct_live *live, struct ct_voices *voices);
void ct_emitter_gather(const ct_live *live, ct_draw_queue *queue);
void ct_emitter_draw(const ct_live *live, ct_canvas *canvas);
bool ct_emitter_audit(const ct_live *live);

#define CT_EMITTER_KIND(shape_prepare)                                                             \
    {                                                                                              \
        .prepare = (shape_prepare), .end_pass = ct_emitter_end_pass, .update = ct_emitter_update,  \
        .give_out = ct_emitter_give_out, .gather = ct_emitter_gather, .draw = ct_emitter_draw,     \
        .audit = ct_emitter_audit, .fetch = ct_emitter_fetch, .can_distort = true,                 \
        .update_unled = ct_emitter_update_unled, .updates_when_far = true                          \
    }

/* Particles due in one step: the first `first_s` into it, and the rest `apart_s` apart. */
typedef struct ct_births {
    int count;
    float step_s, first_s, apart_s;
    ct_vec3 from; /* where the emitter was as the step began */
} ct_births;

/* Bears each where the emitter then was. If not all fit, those that would have died first are left
 * out. */
void ct_emitter_bear(const ct_live *live, const ct_births *births);

/* Fill in the plan's jobs, once its layout is known. */
void ct_emitter_plan_births(ct_emitter_plan *plan, const ct_element_def *element);
void ct_emitter_plan_step(ct_emitter_plan *plan, const ct_element_def *element);
/* False if memory runs out. */
bool ct_emitter_plan_paint(ct_emitter_plan *plan, const ct_element_def *element, ct_arena *arena);
/* How its particles look. `to_world` is filled in, and must outlast the job. */
void ct_emitter_paint_job(const ct_live *live, ct_color tint, ct_transform *to_world,
                          ct_paint_job *job);

size_t ct_copy_size(const ct_element *dummy);
bool ct_copies_audit(const ct_live *live);
void ct_copies_restart(const ct_live *live, int slot, int count);
void ct_copies_gather(const ct_live *live, ct_draw_queue *queue);
void ct_copies_fetch(const ct_live *live);
void ct_copies_update(const ct_live *live, float step_ms);

#endif
