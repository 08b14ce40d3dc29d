/* What particles with a transform read of their parents and of their runs. The kernels read these
 * four numbers at a time. */
#ifndef CT_EFFECT_TRANSFORM_STATE_H
#define CT_EFFECT_TRANSFORM_STATE_H

#include "cantrip/math.h"

/* What a parent hands down. */
typedef struct ct_handed {
    ct_transform matrix; /* to the world, with the effect's scale */
    ct_color color;
    float is_gone; /* 1 once it is dead or lingers; for a run, once it fades out. -1 until it is set
                    */
} ct_handed;

/* In a node, two numbers come before it: see ct_node_waits and ct_node_serial. */
enum { CT_BEFORE_HANDED = 2 * sizeof(int32_t) };

/* A run, at the moment of a step or of a picture. */
typedef struct ct_run_view {
    ct_handed handed;
    float time_s, distance;
    float step_s;     /* or CT_HELD; INFINITY while its particles are to go */
    float lead_ticks; /* from its last tick to the picture */
    float scale;
    float has_stepped;
    float tint[4]; /* factors; red is below 0 if it is not shown */
    ct_vec3 target;
    float has_target;
} ct_run_view;

/* State of each run of an effect that ticks, or that has transforms. */
typedef struct ct_run_motion {
    ct_run_view view;    /* at its last tick */
    ct_transform before; /* its matrix at the tick before that */
    double owed_ms;      /* since its last tick; within a step, what it has yet to play */
    double step_ms;      /* of the world's step under way, at its own speed */
    /* Where the game had put it at the start and at the end of that step. */
    ct_vec3 from, to;
    ct_quat from_rotation, to_rotation;
} ct_run_motion;

/* A table whose rows begin with a ct_handed. */
typedef struct ct_handed_rows {
    unsigned char *first;
    size_t stride;
} ct_handed_rows;

static inline ct_handed *ct_handed_at(ct_handed_rows rows, int index) {
    return (ct_handed *)(rows.first + (size_t)index * rows.stride);
}

/* One birth. */
typedef struct ct_arrival {
    float age_s, group, run, node;
    uint32_t seed, group_seed;
    float serial, born_at_s;
    ct_handed parent;
    float unused[2];
} ct_arrival;

#endif
