#include "rig/parts.h"

#define NEARLY_OPPOSITE (-0.99999f)

ct_parts ct_parts_of(const ct_transform *transform) {
    ct_transform upright = *transform;
    ct_vec3 scale = {ct_vec3_length(upright.x), ct_vec3_length(upright.y),
                     ct_vec3_length(upright.z)};
    if (ct_vec3_dot(upright.x, ct_vec3_cross(upright.y, upright.z)) < 0) {
        upright.x = ct_vec3_scale(upright.x, -1);
        scale.x = -scale.x;
    }
    return (ct_parts){upright.origin, ct_transform_rotation(&upright), scale};
}

ct_transform ct_parts_transform(const ct_parts *parts) {
    ct_transform transform = ct_transform_of(parts->position, parts->rotation, 1);
    transform.x = ct_vec3_scale(transform.x, parts->scale.x);
    transform.y = ct_vec3_scale(transform.y, parts->scale.y);
    transform.z = ct_vec3_scale(transform.z, parts->scale.z);
    return transform;
}

ct_parts ct_parts_mix(const ct_parts *a, const ct_parts *b, float f) {
    ct_parts mixed = {ct_vec3_mix(a->position, b->position, f),
                      ct_quat_unit(ct_quat_slerp(a->rotation, b->rotation, f)),
                      ct_vec3_mix(a->scale, b->scale, f)};
    /* Mixing a mirror with its opposite would flatten the joint half way. */
    if (a->scale.x * b->scale.x < 0) mixed.scale.x = b->scale.x;
    return mixed;
}

ct_quat ct_turn_between(ct_vec3 from, ct_vec3 to) {
    from = ct_vec3_unit(from);
    to = ct_vec3_unit(to);
    float cosine = ct_vec3_dot(from, to);
    if (cosine < NEARLY_OPPOSITE) return ct_quat_from_axis(ct_vec3_perpendicular(from), CT_PI);
    ct_vec3 axis = ct_vec3_cross(from, to);
    return ct_quat_unit((ct_quat){axis.x, axis.y, axis.z, 1 + cosine});
}
