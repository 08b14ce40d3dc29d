/* Elements that drop to the ground or tilt with it. */
#ifndef CT_EFFECT_SIM_GROUND_H
#define CT_EFFECT_SIM_GROUND_H

#include "base/quaternion.h"
#include "base/stage.h"

#define CT_ON_GROUND_WITHIN_M 0.2f

/* The ground under a run's origin. */
typedef struct ct_ground_sample {
    ct_vec3 point;
    ct_quat tilt;
    uint32_t taken;
} ct_ground_sample;

/* How an element is matched to the ground; a set of these. */
enum { CT_TILT_TO_GROUND = 1, CT_DROP_TO_GROUND = 2 };

/* Asks the host again only if the origin has moved sideways. */
void ct_ground_resample(ct_ground_sample *sample, const ct_stage *stage, ct_vec3 origin);

/* Whether it tilts to the ground, and lies on it. */
static inline bool ct_ground_holds(const ct_ground_sample *sample, int rule, ct_vec3 origin) {
    return sample->taken && rule & CT_TILT_TO_GROUND &&
           fabsf(origin.y - sample->point.y) < CT_ON_GROUND_WITHIN_M;
}

/* Alters the origin and rotation as the rule asks. */
CT_ALWAYS_INLINE void ct_ground_match(const ct_ground_sample *sample, int rule, ct_vec3 *origin,
                                      ct_quat *rotation) {
    if (!(sample->taken && rule & CT_DROP_TO_GROUND) && !ct_ground_holds(sample, rule, *origin))
        return;
    origin->y = sample->point.y;
    if (rule & CT_TILT_TO_GROUND) *rotation = ct_quat_product(sample->tilt, *rotation);
}

#endif
