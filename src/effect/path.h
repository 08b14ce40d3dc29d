/* A path in space: Bezier pieces through some points, flattened to a polyline. */
#ifndef CT_EFFECT_PATH_H
#define CT_EFFECT_PATH_H

#include "cantrip/math.h"

#include "base/arena.h"

typedef struct ct_path_vertex {
    ct_vec3 position;
    float distance;   /* along the polyline */
    ct_quat rotation; /* faces the next vertex */
} ct_path_vertex;

typedef struct ct_path {
    const ct_path_vertex *vertices;
    const float *bends; /* the angle from each rotation to the next; 0 if they mix linearly */
    int vertex_count;
    float length;
} ct_path;

enum { CT_PATH_FEWEST_POINTS = 3 };

static inline bool ct_path_lacks_points(int count) {
    return count > 0 && count < CT_PATH_FEWEST_POINTS;
}

/* With no points it is an arch along +Z. NULL if memory runs out. */
const ct_path *ct_path_create(const ct_vec3 *points, int count, ct_arena *arena);
/* The point at a fraction of the length, which is clamped to [0, 1]. */
ct_vec3 ct_path_at(const ct_path *path, float fraction);

#endif
