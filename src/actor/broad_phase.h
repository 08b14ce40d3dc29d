/* Every actor's colliders as they move through one step, in a hashed grid. It is built afresh for
 * each step and is no part of the state; what a query finds does not depend on the grid.
 *
 * A moment of the step is a fraction, from 0 at its start to 1 at its end. A collider has its last
 * pose throughout, and is carried in a straight line from where its actor last stood. */
#ifndef CT_ACTOR_BROAD_PHASE_H
#define CT_ACTOR_BROAD_PHASE_H

#include "actor/colliders.h"

typedef struct ct_moving_capsule {
    ct_capsule last; /* at the end of the step */
    ct_vec3 move;
} ct_moving_capsule;

/* The colliders of one actor. */
typedef struct ct_victim {
    ct_actor actor;
    int team;
    int first, count; /* of the capsules; none if it cannot be hit */
    uint32_t query;   /* the last that found it */
    ct_box box;       /* round all of its move */
    bool has_parts;
} ct_victim;

typedef struct ct_touch {
    ct_actor actor;
    int victim, part;
    double along; /* the sweep, 0 to 1 */
    float gap;    /* from the sphere's centre to the collider */
    ct_vec3 point, normal;
    ct_vec3 core; /* the nearest point of the collider's axis */
    float radius; /* of the collider */
} ct_touch;

typedef struct ct_broad_phase {
    ct_array victims; /* by the index of the body */
    ct_array capsules;
    ct_array buckets, entries;
    ct_array giants; /* of int: victims that cover too many cells to be entered in them */
    ct_array found;  /* of int: victims, in no order */
    /* Of uint64_t: a fine map of the victims from above, which wraps round. Most steps of most
     * shots fall on a clear bit, and need no search. */
    ct_array shadow;
    uint32_t shadow_side; /* in bits; a power of two */
    float cells_per_m;
    uint32_t queries;
} ct_broad_phase;

ct_broad_phase ct_broad_phase_of(const ct_allocator *allocator);
void ct_broad_phase_free(ct_broad_phase *phase);
/* With `still`, every actor stays where it is. If memory runs out there are no victims. */
void ct_broad_phase_build(ct_broad_phase *phase, ct_actors *actors, bool still);

/* Lists in `found` each victim that the sweep might touch at any moment. */
void ct_broad_phase_find(ct_broad_phase *phase, const ct_sphere_sweep *sweep);
/* Lists, in order, the indices of the sweeps for which that might find any, and returns how many.
 * It rules out many at once much faster than that does one by one. */
int ct_broad_phase_sift(const ct_broad_phase *phase, const ct_sphere_sweep *sweeps, int count,
                        int *kept);
/* The index of an actor's victim, or -1 if it has no colliders. */
int ct_broad_phase_index(const ct_broad_phase *phase, const ct_actors *actors, ct_actor actor);
/* Where a sweep that lasts from one moment to another first touches a victim. */
bool ct_broad_phase_touch(const ct_broad_phase *phase, int victim, const ct_sphere_sweep *sweep,
                          double from, double to, ct_touch *touch);
/* The middle of a victim's first collider, at a moment. */
ct_vec3 ct_broad_phase_center(const ct_broad_phase *phase, int victim, double moment);

static inline const ct_victim *ct_victim_at(const ct_broad_phase *phase, int index) {
    return (const ct_victim *)phase->victims.items + index;
}

/* Of a victim's first collider. */
static inline float ct_victim_radius(const ct_broad_phase *phase, int index) {
    const ct_moving_capsule *capsules = phase->capsules.items;
    return capsules[ct_victim_at(phase, index)->first].last.radius;
}

#endif
