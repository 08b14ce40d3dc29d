/* Takes values between the host's space and the simulation's, in either direction. They differ
 * only in a right-handed world, by a mirror in X. */
#ifndef CT_BASE_MIRROR_H
#define CT_BASE_MIRROR_H

#include "base/stage.h"

static inline ct_vec3 ct_flip(ct_vec3 v) {
    return (ct_vec3){0 - v.x, v.y, v.z}; /* not -v.x, which would turn 0 into -0 */
}

static inline ct_quat ct_flip_rotation(ct_quat q) {
    return (ct_quat){q.x, 0 - q.y, 0 - q.z, q.w};
}

/* Mirrors both the space it takes points from and the space it takes them to. */
static inline ct_transform ct_flip_transform(const ct_transform *t) {
    return (ct_transform){
        {t->x.x, 0 - t->x.y, 0 - t->x.z}, ct_flip(t->y), ct_flip(t->z), ct_flip(t->origin)};
}

static inline ct_box ct_flip_box(ct_box box) {
    return (ct_box){{0 - box.max.x, box.min.y, box.min.z}, {0 - box.min.x, box.max.y, box.max.z}};
}

static inline ct_vec3 ct_mirror(const ct_stage *stage, ct_vec3 v) {
    return stage->def.right_handed ? ct_flip(v) : v;
}

static inline ct_quat ct_mirror_rotation(const ct_stage *stage, ct_quat q) {
    return stage->def.right_handed ? ct_flip_rotation(q) : q;
}

static inline ct_transform ct_mirror_transform(const ct_stage *stage, const ct_transform *t) {
    return stage->def.right_handed ? ct_flip_transform(t) : *t;
}

static inline ct_box ct_mirror_box(const ct_stage *stage, ct_box box) {
    return stage->def.right_handed ? ct_flip_box(box) : box;
}

#endif
