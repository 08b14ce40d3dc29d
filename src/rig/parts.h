/* Sampling clips, and the arithmetic of one joint's transform. */
#ifndef CT_RIG_PARTS_H
#define CT_RIG_PARTS_H

#include "rig/rig.h"

ct_parts ct_parts_of(const ct_transform *transform);
ct_transform ct_parts_transform(const ct_parts *parts);
ct_parts ct_parts_mix(const ct_parts *a, const ct_parts *b, float f);
/* The shortest turn that takes one direction to another; none if either is zero. */
ct_quat ct_turn_between(ct_vec3 from, ct_vec3 to);

/* False, with `parts` untouched, if the clip does not drive the joint. Clip -1 drives none. */
bool ct_clip_sample(const ct_rig *rig, int clip, int joint, float time_ms, ct_parts *parts);

/* A part without keys is as in `rest`. With `evenly`, a turn between two keys has one speed. */
ct_parts ct_channel_sample(const ct_channel_def *channel, float time_ms, const ct_parts *rest,
                           bool evenly);

#endif
