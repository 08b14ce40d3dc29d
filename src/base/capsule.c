#include "base/capsule.h"

typedef struct vector {
    double x, y, z;
} vector;

static vector between(ct_vec3 from, ct_vec3 to) {
    return (vector){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static vector add_scaled(vector a, vector b, double s) {
    return (vector){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double clamp_share(double part, double whole) {
    return part <= 0 || whole <= 0 ? 0 : part >= whole ? 1 : part / whole;
}

ct_vec3 ct_capsule_nearest(const ct_capsule *capsule, ct_vec3 point) {
    const vector axis = between(capsule->start, capsule->end);
    double along = clamp_share(dot(between(capsule->start, point), axis), dot(axis, axis));
    return ct_vec3_add_scaled(capsule->start, ct_vec3_sub(capsule->end, capsule->start),
                              (float)along);
}

/* When a point outside first comes within `reach` of the origin; above 1 if it does not. */
static double entry(vector at, vector way, double reach) {
    const double speed = dot(way, way), approach = -dot(at, way);
    if (approach <= 0 || speed <= 0) return 2;
    const vector nearest = add_scaled(at, way, approach / speed);
    const double room = reach * reach - dot(nearest, nearest);
    return room < 0 ? 2 : fmax(approach / speed - sqrt(room / speed), 0);
}

double ct_capsule_sweep(const ct_capsule *capsule, ct_vec3 shift_from, ct_vec3 shift_to,
                        ct_vec3 from, ct_vec3 to, float radius) {
    const vector axis = between(capsule->start, capsule->end);
    const vector at =
        add_scaled(between(capsule->start, from), between((ct_vec3){0}, shift_from), -1);
    const vector way = add_scaled(between(from, to), between(shift_from, shift_to), -1);
    const double reach = (double)capsule->radius + radius, length = dot(axis, axis);
    const vector out = add_scaled(at, axis, -clamp_share(dot(at, axis), length));
    if (dot(out, out) <= reach * reach) return 0;

    double first = fmin(entry(at, way, reach), entry(add_scaled(at, axis, -1), way, reach));
    if (length > 0) {
        const double height = dot(at, axis) / length, climb = dot(way, axis) / length;
        const double side =
            entry(add_scaled(at, axis, -height), add_scaled(way, axis, -climb), reach);
        const double there = height + climb * side;
        if (side < first && there >= 0 && there <= 1) first = side;
    }
    return first <= 1 ? first : -1;
}

float ct_capsule_gap(const ct_capsule *a, const ct_capsule *b) {
    const vector u = between(a->start, a->end), v = between(b->start, b->end);
    const vector w = between(b->start, a->start);
    const double uu = dot(u, u), uv = dot(u, v), vv = dot(v, v), uw = dot(u, w), vw = dot(v, w);
    double s = clamp_share(uv * vw - vv * uw, uu * vv - uv * uv);
    const double t = clamp_share(uv * s + vw, vv);
    s = clamp_share(uv * t - uw, uu);
    const vector gap = add_scaled(add_scaled(w, u, s), v, -t);
    return (float)(sqrt(dot(gap, gap)) - a->radius - b->radius);
}
