/* Transforms: particles that are placed by formulas, and have a whole matrix.
 *
 * A particle's matrix is its parent's, as far as `inherit` takes it, times its birthplace, its
 * position, its rotation and its scale. Each of those is a value, so it may be random, follow a
 * curve or be an expression:
 *
 *     ct_transform_def swing = ct_transform_default();
 *     swing.rotation.y = ct_expression("mix(-60deg, 60deg, out_cubic(life))");
 *     swing.scale.x = ct_between(1, 2);
 *     slash.transform = &swing;
 *
 * They are worked out from the particle's age whenever it is drawn, so they are smooth at any step
 * rate. Lengths are in the parent's space. docs/transforms.md lists the other fields that give an
 * element a transform.
 */
#ifndef CANTRIP_TRANSFORM_H
#define CANTRIP_TRANSFORM_H

#include "cantrip/static_mesh.h"
#include "cantrip/value.h"

CT_BEGIN_DECLS

#define CT_MOST_FORCES 8

/* A mesh that an effect draws or spawns on. */
typedef struct ct_mesh_ref {
    const char *path;           /* under gfx/models/ */
    const ct_static_mesh *mesh; /* a loader fills it from `path`; NULL for none */
    float scale;
} ct_mesh_ref;

typedef enum ct_mesh_place {
    CT_ON_SURFACE, /* anywhere on a random triangle */
    CT_ON_EACH_VERTEX,
    CT_ON_RANDOM_VERTEX,
    CT_ON_EACH_TRIANGLE, /* its centre; the last is left out */
    CT_ON_RANDOM_TRIANGLE
} ct_mesh_place;

/* Where a particle is born. Its values are taken once, at birth. */
typedef struct ct_birthplace_def {
    ct_vector_value position;
    ct_vector_value rotation; /* as a transform's */
    ct_vector_value x_axis;   /* a direction, in place of `rotation` */
    ct_vector_value offset;   /* from `position`, along the axes of that rotation */
    /* In place of all those: a point of a mesh, with z along its normal and y along its tangent.
     * The mesh's frame is the parent's age in ticks. */
    ct_mesh_ref mesh;
    ct_mesh_place on_mesh;
    bool turns; /* its rotation also turns the particle and its motion */
} ct_birthplace_def;

typedef enum ct_force_type {
    CT_FORCE_ACCELERATE, /* by `strength` m/s^2 along `direction` */
    CT_FORCE_PUSH,       /* by `strength` m/s^2 away from the centre */
    CT_FORCE_DRAG,       /* against all the particle's motion, by `strength` a second */
    CT_FORCE_VORTEX,     /* circles +Y at `strength` m/s */
    CT_FORCE_NOISE,      /* drifts through curl noise, at about `strength` m/s */
    CT_FORCE_ATTRACT     /* by `strength` m/s^2 towards CT_PARAMETER_TARGET */
} ct_force_type;

typedef enum ct_falloff_shape {
    CT_FALLOFF_NONE,
    CT_FALLOFF_SPHERE,
    CT_FALLOFF_TUBE, /* about Y */
    CT_FALLOFF_CONE
} ct_falloff_shape;

/* A force is 0 outside both ranges. Within them it is divided by (1 + the distance) ^ `power`; a
 * sphere counts that from `min_distance`. A tube and a cone do the same again, sideways. */
typedef struct ct_falloff_def {
    ct_falloff_shape shape;
    float min_distance, max_distance, power;
    float min_side, max_side, side_power; /* a tube's radius, or a cone's angle from +Y */
} ct_falloff_def;

/* Each keeps a velocity of its own for each particle. Forces need the effect's `tick_rate`. */
typedef struct ct_force_def {
    ct_force_type type;
    float strength;
    /* It acts along the world's axes, from the effect's position; otherwise in the parent. */
    bool in_world;
    float scale;      /* of all its lengths and speeds */
    ct_quat rotation; /* of all its points and directions */
    ct_vec3 center;
    ct_falloff_def falloff;

    ct_vec3 direction;
    bool weakens; /* PUSH: it is divided by the distance */
    bool rigid;   /* VORTEX: its speed is multiplied by the radius */
    int seed, octaves;
    float cell_size;
    bool coarse;                 /* NOISE: a blocky field that repeats in each cell */
    float steering;              /* ATTRACT: 0 to 1, how far it turns to the target in a tick */
    float near_range, far_range; /* and it falls to 0 between these, unless both are 0 */
} ct_force_def;

/* The particle chases its parent, and `position` gives only its start. It needs `tick_rate`. */
typedef struct ct_steering_def {
    ct_value speed; /* the most, in m/s; 0 for no steering */
    ct_value turn;  /* 0 to 1: how much of the way to its goal its velocity goes in a tick */
    ct_vector_value velocity; /* that it starts with; it moves by the change from that */
    float scale;              /* of that move */
} ct_steering_def;

typedef enum ct_aim {
    CT_AIM_NONE,
    CT_AIM_AT_CAMERA,   /* its z axis points there from its parent, with y up */
    CT_AIM_ALONG_MOTION /* its z axis points the way that it moves */
} ct_aim;

typedef struct ct_transform_def {
    ct_birthplace_def birthplace;
    ct_vector_value position;
    ct_vector_value rotation; /* radians: about z, then x, then y */
    ct_vector_value axis;     /* after that, it turns by `angle` about this; or about y */
    ct_value angle;
    ct_aim aim;            /* replaces the rotation that it inherits */
    ct_vector_value scale; /* times the element's `size` */
    /* It is drawn in the camera's space, with z ahead, and ignores its parent's position. */
    bool before_camera;

    const ct_force_def *forces;
    int force_count;
    ct_steering_def steering;
} ct_transform_def;

/* The defaults that a JSON file starts from. */
CT_API ct_transform_def ct_transform_default(void);
CT_API ct_force_def ct_force_default(ct_force_type type);

CT_END_DECLS

#endif
