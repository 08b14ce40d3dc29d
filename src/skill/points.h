/* The hook points of attacks and shots. Each runs the handlers round `own`, the code it covers. */
#ifndef CT_SKILL_POINTS_H
#define CT_SKILL_POINTS_H

#include "hooks/stage_points.h"
#include "skill/records.h"

void ct_hook_attack_fire(ct_casts *casts, int index, void (*own)(ct_casts *, int));
void ct_hook_attack_damage(ct_casts *casts, int index, ct_target_record target,
                           void (*own)(ct_casts *, int, ct_target_record));
/* `own` takes the place to leave from. */
void ct_hook_shot_launch(ct_casts *casts, int index, void (*own)(ct_casts *, int, ct_vec3));
void ct_hook_shot_hit(ct_casts *casts, int index, ct_vec3 point, ct_cause cause,
                      void (*own)(ct_casts *, int, ct_vec3, ct_cause));

/* These call `own` directly when the point has no subscriber. */

static inline void ct_at_attack_fire(ct_casts *casts, int index, void (*own)(ct_casts *, int)) {
    ct_stage_wants(casts->stage, CT_AT_ATTACK_FIRE) ? ct_hook_attack_fire(casts, index, own)
                                                    : own(casts, index);
}

static inline void ct_at_attack_damage(ct_casts *casts, int index, ct_target_record target,
                                       void (*own)(ct_casts *, int, ct_target_record)) {
    ct_stage_wants(casts->stage, CT_AT_ATTACK_DAMAGE)
        ? ct_hook_attack_damage(casts, index, target, own)
        : own(casts, index, target);
}

static inline void ct_at_shot_launch(ct_casts *casts, int index,
                                     void (*own)(ct_casts *, int, ct_vec3)) {
    ct_stage_wants(casts->stage, CT_AT_SHOT_LAUNCH)
        ? ct_hook_shot_launch(casts, index, own)
        : own(casts, index, ct_mark_at(&casts->marks, ct_shot_at(casts, index)->source)->position);
}

static inline void ct_at_shot_hit(ct_casts *casts, int index, ct_vec3 point, ct_cause cause,
                                  void (*own)(ct_casts *, int, ct_vec3, ct_cause)) {
    ct_stage_wants(casts->stage, CT_AT_SHOT_HIT) ? ct_hook_shot_hit(casts, index, point, cause, own)
                                                 : own(casts, index, point, cause);
}

#endif
