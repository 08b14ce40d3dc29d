/* Motions: the paths that shots fly. Ten are built in, and a game adds its own as a
 * ct_motion_class; examples/custom_motion.c is a whole one. */
#ifndef CANTRIP_MOTION_H
#define CANTRIP_MOTION_H

#include "cantrip/renderer.h"

CT_BEGIN_DECLS

/* Content hashes take these numbers, so none may change. */
typedef enum ct_motion_type {
    CT_MOTION_LINEAR,      /* straight at the destination */
    CT_MOTION_PARABOLIC,   /* lobbed under gravity */
    CT_MOTION_MISSILE,     /* leaves sideways, turns, then speeds in */
    CT_MOTION_METEORIC,    /* falls from above the destination */
    CT_MOTION_HELIX,       /* winds round the straight line */
    CT_MOTION_CURVED,      /* bows out to one side */
    CT_MOTION_ACCELERATED, /* straight, from rest */
    CT_MOTION_ON_TARGET,   /* sits on the destination until the timeout */
    CT_MOTION_LINK,        /* stretches a lightning between the two ends until the timeout */
    CT_MOTION_RANDOM,      /* wanders round the destination until the timeout */
    CT_MOTION_CUSTOM = 14
} ct_motion_type;

/* Whether a flight follows a destination that moves. */
typedef enum ct_tracking {
    CT_TRACKING_USUAL, /* all do but parabolic, meteoric, helix and curved */
    CT_TRACKING_ALWAYS,
    CT_TRACKING_NEVER /* it flies to, and hits at, where the destination was at launch */
} ct_tracking;

/* As seen from the source. */
typedef enum ct_curve_side { CT_CURVE_RANDOM, CT_CURVE_LEFT, CT_CURVE_RIGHT } ct_curve_side;

/* Speeds are in metres a second, and accelerations in metres a second squared. */

typedef struct ct_parabolic_def {
    float gravity; /* default 9.8 */
} ct_parabolic_def;

typedef struct ct_missile_def {
    float start_speed;  /* default 5 */
    float acceleration; /* default 20 */
    float turn_rate;    /* radians a second; default 1.5 pi */
    float lock_angle;   /* this near its mark it flies straight and speeds up; default pi / 12 */
    float launch_angle_min, launch_angle_max; /* off the line, either way; default pi / 2 and pi */
    bool accelerate_from_start;               /* also while it turns */
} ct_missile_def;

typedef struct ct_meteoric_def {
    float height; /* default 10 */
    float speed;  /* default 8 */
    float radius; /* the members of a cluster scatter this far */
} ct_meteoric_def;

typedef struct ct_helix_def {
    float radius;
    float turn_rate;  /* radians a second; default 4 pi */
    bool keep_radius; /* otherwise it shrinks to 0 on the way */
} ct_helix_def;

typedef struct ct_curved_def {
    ct_curve_side side;
    float lateral_speed; /* at launch; 0 for 10 m/s for each second of the flight */
} ct_curved_def;

typedef struct ct_accelerated_def {
    float acceleration; /* 0 means 20, unless the skill has `stepwise_motion` */
} ct_accelerated_def;

typedef struct ct_on_target_def {
    float radius; /* the members of a cluster scatter this far */
} ct_on_target_def;

typedef struct ct_random_walk_def {
    float speed;
    float step; /* between waypoints; 0 for half the largest of the area's half extents */
} ct_random_walk_def;

typedef struct ct_custom_motion_def {
    const char *class_name;
    const struct ct_motion_class *motion_class; /* a loader fills it from `class_name` */
    const ct_named_number *settings;
    int setting_count;
} ct_custom_motion_def;

typedef struct ct_motion_def {
    ct_motion_type type;
    ct_tracking tracking;
    float speed; /* of linear, parabolic, helix and curved, or more to be in time; default 20 */
    bool scatter_single; /* meteoric and on-target scatter even without a cluster */

    /* Only the member that suits `type` is read. */
    ct_parabolic_def parabolic;
    ct_missile_def missile;
    ct_meteoric_def meteoric;
    ct_helix_def helix;
    ct_curved_def curved;
    ct_accelerated_def accelerated;
    ct_on_target_def on_target;
    ct_random_walk_def random;
    ct_custom_motion_def custom;

    bool exact_speed; /* `speed` is never raised, and the flight may take up to a minute */
} ct_motion_def;

#define CT_MOTION_STATE_SIZE 56

/* What a motion sees of one shot, valid during the call. Points are in the simulation's own
 * left-handed space, so one motion gives the same picture in every host. They count from `origin`,
 * so those that a motion keeps in its state stay true when the world's origin is shifted. */
typedef struct ct_flight {
    ct_vec3 position;  /* the motion's to change; at launch, the source plus `area_offset` */
    ct_vec3 direction; /* likewise, of length 1; at launch, from `position` to the destination */
    void *state;       /* CT_MOTION_STATE_SIZE bytes, aligned to 8 and zero at launch. They are
                          hashed and saved, so keep no pointers there */
    ct_random *random; /* the shot's own stream */

    ct_vec3 source, destination; /* as they are now */
    ct_vec3 aim;                 /* the destination as it was at launch */
    ct_vec3 area_offset;         /* at launch, a point of the emission area; otherwise zero */
    float step_ms;               /* 0 at launch, and may be 0 later */
    float flown_ms;              /* since launch, this step included */
    float limit_ms;              /* the skill's flight time, at least 1 */
    int member;                  /* its place in the cluster, from 0 */
    const struct ct_skill_def *skill;

    ct_vec3 origin;     /* add it to a point to get the world's. A game's motion sees zero, until
                           ct_world_shift_origin is called during the flight */
    ct_vec3 *remainder; /* what ct_flight_move has lost to rounding; NULL near the origin */
    double clock_ms;    /* as ct_shot_info has it, this step included */
} ct_flight;

/* A kind of motion. It must outlive the skills that use it, and its callbacks, which run on the
 * thread that steps, must not call the world. A position that is not finite ends the flight. */
typedef struct ct_motion_class {
    const char *name;
    void (*launch)(ct_flight *flight); /* may be NULL */
    bool (*step)(ct_flight *flight);   /* true on arrival */
    bool stretches; /* the fly effect's lightning is fed the source and the destination */
    void *user;
} ct_motion_class;

/* The class behind a built-in type, for a game's motion to build on; NULL for any other value. */
CT_API const ct_motion_class *ct_motion_builtin(ct_motion_type type);

/* The motion's `speed`, or unless that is exact more if `distance` needs it within the limit; in
 * metres a ms. */
CT_API float ct_flight_cruise_speed(const ct_flight *flight, float distance);

/* Adds `length` times `direction` to the position. Unlike a plain sum it loses nothing far from the
 * origin, where a float may be coarser than a slow shot's step. */
static inline void ct_flight_move(ct_flight *flight, ct_vec3 direction, float length) {
    const ct_vec3 from = flight->position;
    if (flight->remainder) {
        ct_vec3 due = ct_vec3_add_scaled(*flight->remainder, direction, length);
        flight->position = ct_vec3_add(from, due);
        *flight->remainder = ct_vec3_sub(due, ct_vec3_sub(flight->position, from));
    } else {
        flight->position = ct_vec3_add_scaled(from, direction, length);
    }
}

/* Goes `length` towards the destination and faces it. True, without moving, if that reaches it. */
static inline bool ct_flight_approach(ct_flight *flight, float length) {
    ct_vec3 gap = ct_vec3_sub(flight->destination, flight->position);
    if (flight->remainder) gap = ct_vec3_sub(gap, *flight->remainder);
    float distance = ct_vec3_length(gap);
    if (distance <= ct_max(length, 1e-6f)) return true;
    flight->direction = ct_vec3_scale(gap, 1 / distance);
    ct_flight_move(flight, flight->direction, length);
    return false;
}

/* A custom motion's setting, or `fallback`. It compares strings, so call it at launch. */
CT_API float ct_flight_setting(const ct_flight *flight, const char *name, float fallback);

CT_END_DECLS

#endif
