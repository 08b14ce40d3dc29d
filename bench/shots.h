/* The scene that the shots benchmark and its baseline both play. */
#ifndef CT_BENCH_SHOTS_H
#define CT_BENCH_SHOTS_H

#include "cantrip/rig.h"
#include "cantrip/skill.h"

enum { SHOTS_ACTORS = 1000, SHOTS_TARGETS_A_CAST = 10 };
#define SHOTS_STEP_MS (1000.0 / 60)

/* Where an actor stands on a given step, as it walks round its own small circle. */
void shots_place_actor(int actor, int step, ct_vec3 *position, ct_quat *rotation);
/* Who takes part in the shot with this number. */
int shots_caster_of(int shot);
int shots_target_of(int shot);

/* The baseline: shots as Angelica keeps and ticks them. */
typedef struct plain_shots plain_shots;

/* NULL if memory runs out. */
plain_shots *plain_shots_create(const ct_rig_def *rig, const ct_skill_def *skill, int count);
void plain_shots_destroy(plain_shots *plain);
void plain_shots_step(plain_shots *plain);
ct_vec3 plain_shots_first_position(const plain_shots *plain);

#endif
