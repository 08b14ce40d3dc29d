/* Elements that drop to the ground or tilt with it. */
#ifndef CT_EFFECT_GROUND_H
#define CT_EFFECT_GROUND_H

#include "effect/element.h"

/* The ground under a run's origin. */
typedef struct ct_ground_sample {
    ct_vec3 point;
    ct_quat tilt;
    uint32_t taken;
} ct_ground_sample;

/* The same for elements that are matched to the ground alike; 0 for one that is not. */
static inline uint8_t ct_ground_rule(const ct_element_def *def) {
    return (uint8_t)(def->tilt_to_ground | def->drop_to_ground << 1);
}

/* Asks the host again only if the origin has moved sideways. */
void ct_ground_resample(ct_ground_sample *sample, const ct_stage *stage, ct_vec3 origin);
/* Alters the origin and rotation as the element asks; true if it lies on the ground. */
bool ct_ground_match(const ct_ground_sample *sample, const ct_element_def *def, ct_vec3 *origin,
                     ct_quat *rotation);

#endif
