/* Spheres against capsules. The sums are in doubles and count from the capsule, so that a sweep a
 * kilometre long still finds a wrist. */
#ifndef CT_BASE_CAPSULE_H
#define CT_BASE_CAPSULE_H

#include "cantrip/actor.h"

/* The point of the capsule's axis that is nearest to `point`. */
ct_vec3 ct_capsule_nearest(const ct_capsule *capsule, ct_vec3 point);
/* How far along its way, 0 to 1, a sphere first touches the capsule; -1 if it never does. The
 * capsule is displaced by `shift_from` at the start, and by `shift_to` at the end. */
double ct_capsule_sweep(const ct_capsule *capsule, ct_vec3 shift_from, ct_vec3 shift_to,
                        ct_vec3 from, ct_vec3 to, float radius);
/* Between their surfaces; below 0 if they overlap. */
float ct_capsule_gap(const ct_capsule *a, const ct_capsule *b);

#endif
