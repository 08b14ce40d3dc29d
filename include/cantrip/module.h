/* Modules: what changes an element's particles while they live. They run in the order listed.
 *
 * Directions and points are in the particles' space: the parent's if they move with it, and the
 * world's axes if they are left behind. Lengths and speeds grow with the effect's scale. A `center`
 * counts from the element's position, turns with its shape, and travels along with whatever other
 * motion the particle has.
 */
#ifndef CANTRIP_MODULE_H
#define CANTRIP_MODULE_H

#include "cantrip/value.h"

CT_BEGIN_DECLS

/* Each reads the fields that it names, and those from GRAVITY to SIZE_NOISE also the time window.
 */
typedef enum ct_module_type {
    CT_MODULE_GRAVITY,     /* accelerates by `amount` along `direction` */
    CT_MODULE_DRAG,        /* speed falls by a factor of e in 1 / `amount` seconds */
    CT_MODULE_THRUST,      /* accelerates by `amount` along the direction it was born with */
    CT_MODULE_TURBULENCE,  /* a swirling force, which accelerates by up to `amount` */
    CT_MODULE_MOVE,        /* moves along `direction` at the speed `amount` */
    CT_MODULE_ORBIT,       /* circles `axis` through `center`; with `turns` it also turns */
    CT_MODULE_RADIAL,      /* moves away from `center`; towards it at a negative speed */
    CT_MODULE_PATH,        /* goes through `points`; with `turns` it faces along them */
    CT_MODULE_ROLL,        /* turns about its z axis, or on the screen */
    CT_MODULE_SET_COLOR,   /* replaces its colour by `color` */
    CT_MODULE_SHIFT_COLOR, /* changes its colour by `color_rate` */
    CT_MODULE_FLICKER,     /* replaces its colour by `color.min`, with `noise` added to the alpha */
    CT_MODULE_SET_SIZE,    /* replaces its size by `amount` */
    CT_MODULE_GROW,        /* changes its size by `amount` a second, within `min` and `max` */
    CT_MODULE_SIZE_NOISE,  /* adds `noise` to its size */
    CT_MODULE_TOW,         /* draws it pulled after its emitter, by 1 - life ^ `power` of the way */
    CT_MODULE_FACE_MOTION, /* points its z axis the way that it moves */
    CT_MODULE_KEYFRAMES,   /* takes it through `keyframes` */
    CT_MODULE_FOLLOW       /* puts it where the newest particle of the sibling `leader` is */
} ct_module_type;

typedef enum ct_keyframe_mode {
    CT_KEYFRAME_BLEND,             /* blends from its pose to the next keyframe's */
    CT_KEYFRAME_BLEND_NO_ROTATION, /* the same, but the rotation stays as it is */
    CT_KEYFRAME_CONTINUE /* carries on from the particle's present pose, driven by `modules` */
} ct_keyframe_mode;

/* The first keyframe always gives the starting pose, in place of the element's own position, shape,
 * size and colour. To move a spread of particles, make them the children of one with keyframes. */
typedef struct ct_keyframe {
    ct_keyframe_mode mode;
    int duration_ms; /* or CT_ENDLESS */
    ct_vec3 position;
    ct_quat rotation;
    float size, roll;
    ct_color color;
    const struct ct_module_def *modules; /* from MOVE to SIZE_NOISE */
    int module_count;
} ct_keyframe;

/* A particle sleeps, unseen, before the first loop and between loops, and dies after the last. Its
 * children sleep with it, and start afresh with each loop. Its `life_ms` runs on all the while, so
 * make that endless to leave the end to the keyframes. */
typedef struct ct_keyframes_def {
    const ct_keyframe *keys;
    int key_count;
    int delay_ms;
    int loops; /* or CT_ENDLESS */
    int loop_delay_ms;
    bool resets_age;  /* the age that animates its model starts again with each loop */
    bool whole_steps; /* the step in which a loop's delay ends is played in full */
    /* For a single at the top: after the last loop it sleeps until the effect ends, which does not
     * wait for it. Sounds that it has started play on. */
    bool sleeps_at_end;
} ct_keyframes_def;

typedef struct ct_module_def {
    ct_module_type type;
    double start_ms, end_ms; /* it acts on steps that end at an age between these, or CT_ENDLESS */
    ct_value amount;         /* a strength, speed, rate or size; metres or radians */
    float acceleration;      /* of a speed, each second */
    bool leads;              /* that acceleration is applied one step early */
    ct_vec3 direction, center, axis;
    bool turns;
    bool turns_by_length; /* ORBIT: an `axis` shorter than 1 turns it more slowly */
    float min, max, power;
    ct_color_value color;
    bool alpha_only;     /* SET_COLOR leaves red, green and blue alone */
    float color_rate[4]; /* red, green, blue and alpha levels a second */
    ct_noise_def noise;

    const ct_vec3 *points; /* at least 3; with none, an arch */
    int point_count;
    double duration_ms; /* of the path; 0 for the particle's life, or the keyframe's duration */
    bool absolute;      /* a particle left in the world ignores where it was born */

    ct_keyframes_def keyframes;
    const char *leader;
    bool keeps_offset; /* its own pose counts from the leader's; otherwise it is ignored */
    bool lingers;      /* it still shows, asleep, while it has no leader; a trail runs out */
} ct_module_def;

/* The defaults that a JSON file starts from. */
CT_API ct_module_def ct_module_default(ct_module_type type);
CT_API ct_keyframe ct_keyframe_default(void);

CT_END_DECLS

#endif
