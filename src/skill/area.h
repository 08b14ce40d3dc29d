/* Emission areas. */
#ifndef CT_SKILL_AREA_H
#define CT_SKILL_AREA_H

#include "cantrip/skill.h"

/* Takes the unit shape to the area round `source`, for a shot at `destination`. */
ct_transform ct_area_frame(const ct_area_def *area, ct_vec3 source, ct_vec3 destination);
/* A uniformly random point of the area, as an offset from its centre. */
ct_vec3 ct_area_offset(const ct_area_def *area, ct_vec3 source, ct_vec3 destination,
                       ct_random *random);

#endif
