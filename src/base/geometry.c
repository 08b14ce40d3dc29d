#include "cantrip/math.h"

#include "base/direction.h"
#include "base/quaternion.h"

#define NEARLY_VERTICAL 0.999f
#define SLERP_LINEAR_ABOVE 0.75f

bool ct_vec3_is_finite(ct_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

ct_vec3 ct_direction_or(ct_vec3 v, ct_vec3 fallback) {
    ct_vec3 unit = ct_vec3_unit(v);
    return ct_vec3_dot(unit, unit) > 0.5f ? unit : fallback;
}

ct_vec3 ct_vec3_rotate(ct_vec3 v, ct_vec3 axis, float angle) {
    if (ct_vec3_dot(axis, axis) == 0) return v;
    float cosine = ct_cos(angle);
    ct_vec3 turned =
        ct_vec3_add_scaled(ct_vec3_scale(v, cosine), ct_vec3_cross(axis, v), ct_sin(angle));
    return ct_vec3_add_scaled(turned, axis, ct_vec3_dot(axis, v) * (1 - cosine));
}

ct_vec3 ct_vec3_perpendicular(ct_vec3 direction) {
    return ct_vec3_unit(fabsf(direction.y) > NEARLY_VERTICAL
                            ? ct_vec3_cross(direction, ct_vec3_of(1, 0, 0))
                            : ct_vec3_cross(ct_vec3_of(0, 1, 0), direction));
}

ct_quat ct_quat_from_axis(ct_vec3 axis, float angle) {
    ct_vec3 v = ct_vec3_scale(axis, ct_sin(angle / 2));
    return (ct_quat){v.x, v.y, v.z, ct_cos(angle / 2)};
}

ct_quat ct_quat_mul(ct_quat a, ct_quat b) {
    return ct_quat_product(a, b);
}

static float quat_dot(ct_quat a, ct_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

ct_quat ct_quat_unit(ct_quat q) {
    float length = sqrtf(quat_dot(q, q));
    if (!(length > 1e-6f) || isinf(length)) return ct_quat_identity();
    return (ct_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

ct_quat ct_quat_slerp(ct_quat a, ct_quat b, float f) {
    float cosine = quat_dot(a, b);
    float of_a = 1 - f;
    float of_b = f;
    if (fabsf(cosine) <= SLERP_LINEAR_ABOVE) {
        float angle = ct_acos(fabsf(cosine));
        float sine = ct_sin(angle);
        of_a = ct_sin(of_a * angle) / sine;
        of_b = ct_sin(of_b * angle) / sine;
    }
    if (cosine < 0) of_b = -of_b;
    return (ct_quat){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                     a.w * of_a + b.w * of_b};
}

ct_transform ct_transform_facing(ct_vec3 direction, ct_vec3 origin) {
    if (ct_vec3_dot(direction, direction) == 0) direction = ct_vec3_of(0, 0, 1);
    ct_vec3 side = ct_vec3_perpendicular(direction);
    if (fabsf(direction.y) > NEARLY_VERTICAL) {
        return (ct_transform){ct_vec3_cross(side, direction), side, direction, origin};
    }
    return (ct_transform){side, ct_vec3_cross(direction, side), direction, origin};
}

ct_transform ct_transform_mul(const ct_transform *outer, const ct_transform *inner) {
    return (ct_transform){
        ct_transform_vector(outer, inner->x), ct_transform_vector(outer, inner->y),
        ct_transform_vector(outer, inner->z), ct_transform_point(outer, inner->origin)};
}

bool ct_transform_invert(const ct_transform *t, ct_transform *inverse) {
    ct_vec3 a = ct_vec3_cross(t->y, t->z);
    ct_vec3 b = ct_vec3_cross(t->z, t->x);
    ct_vec3 c = ct_vec3_cross(t->x, t->y);
    float volume = ct_vec3_dot(t->x, a);
    if (!(fabsf(volume) > 1e-18f)) return false;
    ct_transform result = {.x = ct_vec3_scale(ct_vec3_of(a.x, b.x, c.x), 1 / volume),
                           .y = ct_vec3_scale(ct_vec3_of(a.y, b.y, c.y), 1 / volume),
                           .z = ct_vec3_scale(ct_vec3_of(a.z, b.z, c.z), 1 / volume)};
    result.origin = ct_vec3_scale(ct_transform_vector(&result, t->origin), -1);
    if (!ct_transform_is_finite(&result)) return false;
    *inverse = result;
    return true;
}

ct_quat ct_transform_rotation(const ct_transform *t) {
    ct_vec3 x = ct_vec3_unit(t->x), y = ct_vec3_unit(t->y), z = ct_vec3_unit(t->z);
    /* Four multiples of the same quaternion; the one with the largest lead is the most exact. */
    if (x.x + y.y + z.z > 0) {
        return ct_quat_unit((ct_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    }
    if (x.x >= y.y && x.x >= z.z) {
        return ct_quat_unit((ct_quat){1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y});
    }
    if (y.y >= z.z) {
        return ct_quat_unit((ct_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    }
    return ct_quat_unit((ct_quat){x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

bool ct_transform_is_finite(const ct_transform *t) {
    return ct_vec3_is_finite(t->x) && ct_vec3_is_finite(t->y) && ct_vec3_is_finite(t->z) &&
           ct_vec3_is_finite(t->origin);
}
