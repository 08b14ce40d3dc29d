/* The attacks and shots of skills that can miss. ct_casts owns them, and passes on each call; an id
 * that is not theirs is ignored. All is in the simulation's own space. */
#ifndef CT_SKILL_FREE_FREE_CASTS_H
#define CT_SKILL_FREE_FREE_CASTS_H

#include "skill/casts.h"

typedef struct ct_free_casts ct_free_casts;

/* NULL if memory runs out. */
ct_free_casts *ct_free_create(ct_casts *owner);
void ct_free_destroy(ct_free_casts *casts);
void ct_free_step(ct_free_casts *casts, ct_time step);
void ct_free_shift(ct_free_casts *casts, ct_vec3 by);
void ct_free_archive(ct_free_casts *casts, ct_archive *archive);
void ct_free_restart_effects(ct_free_casts *casts, ct_time lost);
/* Marks their skills in the catalog. */
void ct_free_mark(const ct_free_casts *casts);
uint64_t ct_free_hash(const ct_free_casts *casts, uint64_t hash);
int ct_free_attack_count(const ct_free_casts *casts);

/* `def` has been checked, and its places are in the host's space. */
ct_result ct_free_cast(ct_free_casts *casts, const ct_cast_def *def, ct_attack *attack,
                       ct_error *error);

/* Plays a cast to its end in `rehearsal`, as it would go in `real` if everyone stood still. */
ct_result ct_free_rehearse(ct_free_casts *rehearsal, const ct_free_casts *real,
                           const ct_cast_def *def, double step_ms, ct_forecast *forecast,
                           ct_error *error);

bool ct_free_attack_exists(const ct_free_casts *casts, ct_attack id);
void ct_free_signal(ct_free_casts *casts, ct_attack id);
void ct_free_signal_caster(ct_free_casts *casts, ct_actor caster);
/* Interrupts an attack that is still waiting for its signal. */
void ct_free_withhold_signal(ct_free_casts *casts, ct_attack id);
void ct_free_set_aim(ct_free_casts *casts, ct_attack id, ct_vec3 aim);
void ct_free_release(ct_free_casts *casts, ct_attack id);
void ct_free_interrupt(ct_free_casts *casts, ct_attack id);
void ct_free_cancel(ct_free_casts *casts, ct_attack id);
void ct_free_set_paused(ct_free_casts *casts, ct_attack id, bool paused);
void ct_free_set_time_scale(ct_free_casts *casts, ct_attack id, float time_scale);
bool ct_free_set_number(ct_free_casts *casts, ct_attack id, const char *name, float number);

bool ct_free_get_shot(const ct_free_casts *casts, ct_shot id, ct_shot_info *info);
int ct_free_list_shots(const ct_free_casts *casts, ct_shot *shots, int capacity);
void ct_free_end_shot(ct_free_casts *casts, ct_shot id, ct_vec3 point);

#endif
