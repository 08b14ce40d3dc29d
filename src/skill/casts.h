/* The attacks and shots of one world. All is in the simulation's own space, and a null or stale
 * id is ignored. cantrip/cast.h says what each call means. */
#ifndef CT_SKILL_CASTS_H
#define CT_SKILL_CASTS_H

#include "cantrip/cast.h"

#include "base/archive.h"
#include "base/stage.h"

typedef struct ct_casts ct_casts;
struct ct_actors;
struct ct_instances;

/* NULL if memory runs out. With no `instances` nothing is shown, and gameplay is the same. */
ct_casts *ct_casts_create(ct_stage *stage, struct ct_actors *actors,
                          struct ct_instances *instances);
void ct_casts_destroy(ct_casts *casts);
void ct_casts_step(ct_casts *casts, ct_time step);
/* Moves all that they hold of the world, once there is room to; false if memory runs out. */
bool ct_casts_reserve_shift(ct_casts *casts);
void ct_casts_shift(ct_casts *casts, ct_vec3 by);
void ct_casts_archive(ct_casts *casts, ct_archive *archive);
/* After gameplay alone is restored from bytes: see ct_instances_backdate. */
void ct_casts_restart_effects(ct_casts *casts, ct_time lost);
/* Call it just before an actor is removed: damage that is still due to it is reported there. */
void ct_casts_note_last_position(ct_casts *casts, ct_actor actor);
uint64_t ct_casts_hash(const ct_casts *casts, uint64_t hash);
int ct_casts_attack_count(const ct_casts *casts);
int ct_casts_shot_count(const ct_casts *casts);

/* The places in `def` are in the host's space, which spares the caller a copy of the targets. */
ct_result ct_casts_cast(ct_casts *casts, const ct_cast_def *def, ct_attack *attack,
                        ct_error *error);

/* What a prediction is to fill in; either list may be NULL. */
typedef struct ct_forecast {
    ct_prediction *predictions;
    ct_vec3 *points;
    int capacity;
    int shot_count, point_count;
} ct_forecast;

bool ct_casts_predict(const ct_casts *casts, const ct_cast_def *def, double step_ms,
                      ct_forecast *forecast, ct_error *error);

bool ct_casts_attack_exists(const ct_casts *casts, ct_attack id);
void ct_casts_signal(ct_casts *casts, ct_attack id);
void ct_casts_signal_caster(ct_casts *casts, ct_actor caster);
ct_result ct_casts_add_target(ct_casts *casts, ct_attack attack, const ct_target *target,
                              ct_error *error);
/* What was to signal it never will. */
void ct_casts_cut_short(ct_casts *casts, ct_attack id);
void ct_casts_set_aim(ct_casts *casts, ct_attack id, ct_vec3 aim);
void ct_casts_release(ct_casts *casts, ct_attack id);
void ct_casts_interrupt(ct_casts *casts, ct_attack id);
void ct_casts_cancel(ct_casts *casts, ct_attack id);
void ct_casts_set_paused(ct_casts *casts, ct_attack id, bool paused);
void ct_casts_set_time_scale(ct_casts *casts, ct_attack id, float time_scale);
bool ct_casts_set_number(ct_casts *casts, ct_attack id, const char *name, float number);
ct_result ct_casts_set_modifier_effect(ct_casts *casts, uint32_t modifier, const ct_effect *effect,
                                       ct_error *error);

bool ct_casts_get_shot(const ct_casts *casts, ct_shot id, ct_shot_info *info);
int ct_casts_list_shots(const ct_casts *casts, ct_shot *shots, int capacity);
void ct_casts_end_shot(ct_casts *casts, ct_shot id, ct_vec3 point);

#endif
