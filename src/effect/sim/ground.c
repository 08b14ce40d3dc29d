#include "effect/sim/ground.h"

#define RESAMPLE_BEYOND_M 0.001f
#define LEVEL_UNDER_RAD (5 * CT_PI / 180)

void ct_ground_resample(ct_ground_sample *sample, const ct_stage *stage, ct_vec3 origin) {
    float moved = ct_vec3_length(ct_vec3_flat(ct_vec3_sub(origin, sample->point)));
    if (sample->taken && moved <= RESAMPLE_BEYOND_M) return;
    ct_vec3 normal;
    sample->point = ct_vec3_of(origin.x, ct_stage_ground(stage, origin, &normal), origin.z);
    float slope = ct_acos(normal.y);
    ct_vec3 axis = ct_vec3_unit(ct_vec3_cross(ct_vec3_of(0, 1, 0), normal));
    sample->tilt = ct_quat_unit(ct_quat_from_axis(axis, slope < LEVEL_UNDER_RAD ? 0 : slope));
    sample->taken = true;
}
