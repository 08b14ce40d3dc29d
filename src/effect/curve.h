/* The path of a curve controller: Bezier pieces through its points, flattened to a polyline. */
#ifndef CT_EFFECT_CURVE_H
#define CT_EFFECT_CURVE_H

#include "cantrip/key_point.h"

#include "base/arena.h"

typedef struct ct_curve_vertex {
    ct_vec3 position;
    float distance;   /* along the polyline */
    ct_quat rotation; /* faces the next vertex */
} ct_curve_vertex;

typedef struct ct_curve {
    const ct_curve_vertex *vertices;
    const float *bends; /* the angle from each rotation to the next; 0 if they mix linearly */
    int vertex_count;
    float length;
} ct_curve;

enum { CT_CURVE_FEWEST_POINTS = 3 };

/* NULL if memory runs out. */
const ct_curve *ct_curve_create(const ct_vec3 *points, int count, ct_arena *arena);
/* The point at a fraction of the length, which is clamped to [0, 1]. */
ct_vec3 ct_curve_at(const ct_curve *curve, float fraction);

/* The key point's first curve controller if it has enough points; otherwise NULL. */
const ct_controller_def *ct_curve_controller_of(const ct_key_point_def *key);

#endif
