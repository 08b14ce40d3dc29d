/* What all emitters share. Each differs only in its shape, which says where a particle is born.
 *
 * Particles die in the order they were born, so they are kept in a ring, oldest first.
 */
#ifndef CT_EFFECT_PARTICLES_EMITTER_H
#define CT_EFFECT_PARTICLES_EMITTER_H

#include "effect/kernels/kernels.h"
#include "effect/placement.h"

enum { CT_PARTICLE_ALIGNMENT = 32 };

typedef struct ct_emitter_plan ct_emitter_plan;

/* How far a regular shape has got. Zero at the start of each pass. */
typedef struct ct_shape_cursor {
    float around, along;
} ct_shape_cursor;

/* The emitter, in the space that its particles are kept in. */
typedef struct ct_source {
    const ct_emitter_def *def;
    const ct_emitter_plan *plan;
    const ct_scope *scope;
    ct_random *random;
    ct_shape_cursor *cursor;
    ct_vec3 origin;
    ct_quat rotation;
    ct_quat orientation; /* that particles start with */
    float scale;
} ct_source;

/* A shape is given the usual heading and rotation, and may replace them. */
typedef struct ct_birth {
    ct_vec3 position, heading;
    ct_quat rotation;
} ct_birth;

/* False if it has nowhere to put a particle. */
typedef bool ct_shape(const ct_source *source, ct_birth *birth);

struct ct_emitter_plan {
    ct_shape *shape;
    const void *shape_plan;
    bool local;
    bool as_angelica;    /* the shape keeps that engine's oddities */
    int capacity, slots; /* the ring's length is a whole number of blocks */
    float life_s;
    ct_layout layout;
    ct_quat orientation;
    ct_vec3 orbit_center;
    ct_controllers affectors;
    ct_step_job step;   /* all that is the same on every step */
    ct_paint_job paint; /* likewise */
    size_t copy_size;   /* of a dummy's copy; 0 if particles carry none */
};

typedef struct ct_emitter_state {
    int32_t oldest, count;
    int32_t spent;   /* of this pass's quota */
    float due, kept; /* fractions of a birth: owed by the rate, and left by thinning */
    ct_vec3 origin;  /* at the last update */
    ct_shape_cursor cursor;
    bool placed, burst_done;
    bool ignores_fade; /* Angelica switches emission back on when a pass ends */
} ct_emitter_state;

/* A point from -1 to 1 on each axis, taken to a shape of the emitter's size. */
static inline ct_vec3 ct_source_point(const ct_source *source, ct_vec3 unit) {
    ct_vec3 size = source->def->size;
    ct_vec3 point = {unit.x * size.x, unit.y * size.y, unit.z * size.z};
    return ct_vec3_add_scaled(source->origin, ct_quat_rotate(source->rotation, point),
                              source->scale / 2);
}

/* A point of the surface as it is, or moved a random part of the way to the centre. */
static inline ct_vec3 ct_source_inwards(const ct_source *source, ct_vec3 point) {
    return source->def->surface ? point : ct_vec3_scale(point, ct_random_unit(source->random));
}

/* Takes the cursor one step round its circle; true if it has come back to the start. In Angelica,
 * rounding decides whether a circle takes one step more. */
static inline bool ct_source_step_around(const ct_source *source) {
    float step = 2 * CT_PI / ct_max((float)source->def->steps_around, 1);
    source->cursor->around += step;
    if (source->cursor->around <= 2 * CT_PI - (source->plan->as_angelica ? 0 : step / 2))
        return false;
    source->cursor->around = 0;
    return true;
}

/* The block that holds a slot. Every run starts at the same alignment, so this survives a copy. */
static inline unsigned char *ct_emitter_block(const ct_live *live, int slot) {
    const ct_emitter_plan *plan = live->element->plan;
    unsigned char *end = (unsigned char *)live->state + sizeof(ct_emitter_state);
    unsigned char *blocks = end + (0 - (uintptr_t)end) % CT_PARTICLE_ALIGNMENT;
    return blocks + (size_t)slot / CT_BLOCK * (size_t)plan->layout.block_size;
}

/* One particle. Its attributes' components are CT_BLOCK floats apart. */
typedef struct ct_particle {
    unsigned char *at;
    const ct_layout *layout;
} ct_particle;

static inline ct_particle ct_particle_at(const ct_live *live, int slot) {
    const ct_emitter_plan *plan = live->element->plan;
    return (ct_particle){ct_emitter_block(live, slot) + (size_t)slot % CT_BLOCK * sizeof(float),
                         &plan->layout};
}

/* NULL if the emitter does not keep that attribute. */
static inline float *ct_particle_floats(ct_particle particle, ct_attribute attribute) {
    int at = particle.layout->at[attribute];
    return at == CT_ABSENT ? NULL : (float *)(particle.at + at);
}

/* The slot of the particle that is `rank`-th from the oldest. */
static inline int ct_emitter_slot(const ct_live *live, int rank) {
    const ct_emitter_plan *plan = live->element->plan;
    int slot = ((const ct_emitter_state *)live->state)->oldest + rank;
    return slot < plan->slots ? slot : slot - plan->slots;
}

/* For a shape's own `prepare`. False if memory runs out. */
bool ct_emitter_prepare(ct_element *element, ct_preparation *preparation, ct_shape *shape,
                        const void *shape_plan);
void ct_emitter_end_pass(const ct_live *live);
void ct_emitter_update(const ct_live *live, float step_ms);
void ct_emitter_give_out(const ct_live *live, struct ct_voices *voices);
void ct_emitter_gather(const ct_live *live, ct_draw_queue *queue);
void ct_emitter_draw(const ct_live *live, ct_canvas *canvas);
bool ct_emitter_audit(const ct_live *live);

#define CT_EMITTER_KIND(shape_prepare)                                                             \
    {                                                                                              \
        .prepare = (shape_prepare), .end_pass = ct_emitter_end_pass, .update = ct_emitter_update,  \
        .give_out = ct_emitter_give_out, .gather = ct_emitter_gather, .draw = ct_emitter_draw,     \
        .audit = ct_emitter_audit, .can_distort = true, .updates_when_far = true                                              \
    }

/* Adds a particle, which must have room, `delay_s` into the coming step. */
void ct_emitter_bear(const ct_live *live, const ct_source *source, ct_vec3 final_origin,
                     float delay_s);

/* Fill in the plan's jobs, once its layout is known. */
void ct_emitter_plan_step(ct_emitter_plan *plan, const ct_element_def *element);
void ct_emitter_plan_paint(ct_emitter_plan *plan, const ct_element_def *element);
/* How its particles look. `to_world` is filled in, and must outlast the job. */
void ct_emitter_paint_job(const ct_live *live, ct_color tint, ct_transform *to_world,
                          ct_paint_job *job);

size_t ct_copy_size(const ct_element *dummy);
void ct_copies_restart(const ct_live *live, int slot);
bool ct_copies_audit(const ct_live *live);
void ct_copies_update(const ct_live *live, float step_ms);

#endif
