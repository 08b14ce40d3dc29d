/* The scene behind `cantrip bench collisions` and its rival in Bullet: piercing shots that fly
 * level through a crowd, each of whom walks round a circle in a square of their own. */
#ifndef CT_BENCH_CROSSFIRE_H
#define CT_BENCH_CROSSFIRE_H

#include "cantrip/actor.h"

CT_BEGIN_DECLS

enum { CROSSFIRE_STEPS = 60 };
#define CROSSFIRE_STEP_MS 16.0
#define CROSSFIRE_SHOT_RADIUS_M 0.1f
#define CROSSFIRE_ACTOR_RADIUS_M 0.4f
#define CROSSFIRE_ACTOR_HEIGHT_M 1.8f

typedef struct crossfire {
    int shots, actors;
} crossfire;

/* Each is the shot's index times 2^32, plus the actor's. Start from zero, and free the items. */
typedef struct crossfire_hits {
    uint64_t *items;
    size_t count, capacity;
} crossfire_hits;

typedef struct crossfire_cost {
    double seconds;   /* of all the steps but the first, with the actors' moves */
    long allocations; /* in casting and stepping */
} crossfire_cost;

/* Where each is after so many steps. */
ct_vec3 crossfire_feet(crossfire scene, int actor, int step);
ct_vec3 crossfire_shot(crossfire scene, int shot, int step);

void crossfire_add_hit(crossfire_hits *hits, int shot, int actor);
/* Sorts them, and leaves each once. */
void crossfire_settle(crossfire_hits *hits);
/* How many of the first are not among the second; both are settled. */
size_t crossfire_count_lacking(const crossfire_hits *these, const crossfire_hits *among);

/* Both settle their hits, and end the program if memory runs out. The first measures the second of
 * two volleys in one world. The second, with `culls`, sweeps only pairs that are near each other.
 */
crossfire_cost crossfire_play(crossfire scene, float shot_radius, crossfire_hits *hits);
crossfire_cost crossfire_test_every_pair(crossfire scene, bool culls, int steps,
                                         crossfire_hits *hits);

CT_END_DECLS

#endif
