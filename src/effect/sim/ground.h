/* Elements that drop to the ground or tilt with it. */
#ifndef CT_EFFECT_SIM_GROUND_H
#define CT_EFFECT_SIM_GROUND_H

#include "base/stage.h"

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
/* Alters the origin and rotation as the rule asks; true if it lies on the ground. */
bool ct_ground_match(const ct_ground_sample *sample, int rule, ct_vec3 *origin, ct_quat *rotation);

#endif
