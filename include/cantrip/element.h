/* Elements: the parts of an effect. Everything that an element makes is a particle, and a child
 * element spawns from each particle of its parent. The parent of a top-level element is the effect.
 *
 * An element with no burst, rate or count makes a single particle, such as a decal or a sound.
 * Singles are never thinned, and are not counted as particles in the world's statistics.
 */
#ifndef CANTRIP_ELEMENT_H
#define CANTRIP_ELEMENT_H

#include "cantrip/material.h"
#include "cantrip/module.h"
#include "cantrip/renderer.h"
#include "cantrip/transform.h"

CT_BEGIN_DECLS

typedef enum ct_spawn_moment {
    CT_SPAWN_ON_BIRTH, /* from the parent's birth, while it lives */
    CT_SPAWN_ON_DEATH  /* a burst or a single, where the parent dies */
} ct_spawn_moment;

/* When particles are born, and how many, for each particle of the parent. */
typedef struct ct_spawn_def {
    ct_spawn_moment on;
    ct_value burst;    /* particles at the start */
    ct_value rate;     /* a second, the first after 1 / rate; its curve runs over `duration_ms` */
    float delay_ms;    /* before the start */
    float duration_ms; /* of the rate, or CT_ENDLESS */
    int total;         /* most particles in all, or CT_ENDLESS */
    /* Most alive at once; births past it are left out. 0 for as many as it needs, up to 1,048,576,
     * or for 1,024 if neither the rate nor the lives have an end. */
    int max_particles;
    bool births_at_step_start; /* otherwise they are spread over the step */
    bool may_miss_last;        /* rounding may lose a birth that is due just as the rate ends */
    bool starts_in_place;      /* after a delay, its first births are not spread along its way */
    bool resumes_on_loop;      /* a loop of the parent's keyframes undoes CT_FADE_STOP */

    /* In place of all the above: `count` particles, or CT_ENDLESS, one at a time. The first comes
     * after `wait_ms`, which may be negative, and each gap is drawn from `interval_ms`. */
    ct_value count, wait_ms, interval_ms;
    bool births_at_step_end; /* they are not spread along the parent's way */
    /* With `count`. Each holds in the steps in which it is above 0; a constant 0 is left out. */
    ct_value start_when; /* the wait begins only then */
    ct_value stop_when;  /* for good */
    ct_value skip_when;  /* births that fall due are left out */
    ct_value burst_when; /* `burst` are born, after the wait; time then makes no births */
} ct_spawn_def;

typedef enum ct_shape_type {
    CT_SHAPE_CONE, /* one point */
    CT_SHAPE_BOX,
    CT_SHAPE_SPHERE,
    CT_SHAPE_CYLINDER, /* along Z */
    CT_SHAPE_PATH,
    CT_SHAPE_MESH,
    CT_SHAPE_SKELETON /* the bones of the instance's owner */
} ct_shape_type;

typedef struct ct_shape_mesh {
    const char *path; /* under gfx/models/ */
    int skin, mesh;
    bool use_normal, lie_flat; /* head along the normal, or lie across it */
    const ct_vec3 *triangles;  /* three corners each; a loader fills them from `path` */
    int corner_count;
} ct_shape_mesh;

/* Where particles are born. They head along +Z, within `angle` of it. */
typedef struct ct_shape_def {
    ct_shape_type type;
    float angle;
    bool bunched;   /* spread evenly by angle, and so denser near +Z */
    bool outward;   /* they head away from the shape's centre */
    bool surface;   /* born on its surface; a cone's head along its rim, and a sphere's inwards */
    bool on_ground; /* those left in the world drop to the ground */
    ct_vec3 size;   /* full size of a box, sphere or cylinder */
    bool uneven;    /* a box's surface favours the z and y faces, and a sphere's the poles */

    bool regular; /* born at even steps over a sphere, cylinder or path */
    int steps_around, steps_along;
    bool extra_step; /* rounding may give a circle one step more, or a path one fewer */
    bool in_order;   /* a path's steps are taken in order */

    const ct_vec3 *points; /* of a path: at least 3; with none, an arch */
    int point_count;
    float radius;  /* of the tube around it */
    bool unturned; /* a path ignores the rotation */
    ct_shape_mesh mesh;
    bool unplaced; /* a mesh ignores the position, rotation and scale */
} ct_shape_def;

typedef enum ct_inheritance {
    CT_INHERIT_AUTO, /* see ct_inherit_def */
    CT_INHERIT_NEVER,
    CT_INHERIT_AT_BIRTH,
    CT_INHERIT_ALWAYS,
    CT_INHERIT_TWICE,      /* alpha only: at birth, and always */
    CT_INHERIT_FROM_EFFECT /* position, rotation and scale only: the effect's, always */
} ct_inheritance;

/* What particles take from their parent. The effect's own scale, tint and alpha reach them all. */
typedef struct ct_inherit_def {
    /* ALWAYS: they move with it. AT_BIRTH: they are left in the world. By default a single, or a
     * particle with keyframes, moves with it, unless it is born on death. NEVER: they count
     * from the world's origin. */
    ct_inheritance position;
    /* By default as `position`. One that is left in the world follows only with its orientation. */
    ct_inheritance rotation;
    /* The rest default to NEVER. The parent's size scales their shape and places, or their size. */
    ct_inheritance scale, size;
    ct_inheritance color, alpha;
    bool absolute_size; /* the effect's scale does not change their size */
    bool color_lags;    /* the colour that they hand down has their parent's of the step before */
} ct_inherit_def;

/* What an element does once its instance begins to fade out. */
typedef enum ct_on_fade {
    CT_FADE_STOP,     /* its particles live on, but it spawns no more than singles */
    CT_FADE_CONTINUE, /* it plays on */
    CT_FADE_VANISH    /* it goes at once, with its children */
} ct_on_fade;

typedef struct ct_element_def {
    const char *name;
    ct_spawn_def spawn;
    ct_shape_def shape;
    ct_vec3 position; /* this and the next: of the shape, in the parent */
    ct_quat rotation;
    ct_inherit_def inherit;

    /* What each particle starts with. The size and the colour may also follow a curve. */
    ct_value life_ms; /* or CT_ENDLESS */
    ct_value speed, size, roll, roll_speed;
    ct_color_value color;
    ct_quat orientation; /* within `rotation` */
    ct_value alpha;      /* 0 to 1: multiplies that of `color`, and of the renderer's own colours */
    const ct_transform_def *transform; /* or NULL */

    const ct_module_def *modules;
    int module_count;
    ct_renderer_def renderer;
    ct_material_def material;
    const struct ct_element_def *children;
    int child_count;

    bool ends_with_parent; /* otherwise they outlive their parent, and keep its last frame */
    bool background;       /* neither the effect nor `ends_with_children` waits for it */
    bool size_moves;       /* for its children, a particle's size also scales its position */
    ct_on_fade on_fade;
    bool tilt_to_ground, drop_to_ground; /* at the top: they move the effect for this element */
    int min_quality;                     /* 0 to 4: the lowest quality at which it is drawn */
    float max_distance; /* from the camera, past which it neither spawns nor shows; 0 for none */

    bool ageless;            /* `life_ms` only sets the pace of its curves */
    bool ends_with_children; /* once they are all born and gone */
    ct_value end_when;       /* it ends in a step in which this is above 0 */
    float linger_ms;         /* it lives on this long after its end; expressions read `dying` */
    ct_value hide_when;      /* it is not drawn while this is above 0 */
    int draw_order;          /* in an `ordered` effect: the higher is drawn later */
} ct_element_def;

/* The defaults that a JSON file starts from: one white sprite, a metre across, for a second. */
CT_API ct_element_def ct_element_default(void);

CT_END_DECLS

#endif
