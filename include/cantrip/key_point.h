/* Key points and controllers: how an element, and each of its particles, changes over time. */
#ifndef CANTRIP_KEY_POINT_H
#define CANTRIP_KEY_POINT_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

/* As a span, a count of repeats or an end time: for ever. */
#define CT_ENDLESS (-1)

/* Smooth noise between 0 and the amplitude. */
typedef struct ct_noise_def {
    int table_size;
    float amplitude;
    int wavelength;    /* of the first octave, in units of the input: ms for a controller */
    float persistence; /* each octave's weight against the one before */
    int octaves;
} ct_noise_def;

typedef struct ct_color_step {
    ct_color color;
    float span_ms; /* time taken to reach it from the step before */
} ct_color_step;

typedef struct ct_scale_step {
    float scale;
    float span_ms;
} ct_scale_step;

typedef enum ct_controller_type {
    CT_CONTROLLER_MOVE = 100,  /* along `direction` */
    CT_CONTROLLER_ROLL,        /* about the element's own z axis, or on the screen */
    CT_CONTROLLER_SPIN,        /* an orbit that also turns the orientation */
    CT_CONTROLLER_ORBIT,       /* about `axis` through `center` */
    CT_CONTROLLER_RADIAL,      /* away from `center`; towards it at a negative speed */
    CT_CONTROLLER_COLOR_RATE,  /* by `color_rate` */
    CT_CONTROLLER_SCALE_RATE,  /* by `scale_rate`, within `scale_min` and `scale_max` */
    CT_CONTROLLER_COLOR_NOISE, /* `color`, with `noise` added to its alpha */
    CT_CONTROLLER_COLOR_RAMP,  /* from `color` through `color_steps` */
    CT_CONTROLLER_SCALE_NOISE, /* `noise` added to the scale */
    CT_CONTROLLER_CURVE,       /* through `points`, over the key point's span */
    CT_CONTROLLER_SCALE_RAMP,  /* from `scale` through `scale_steps` */
    CT_CONTROLLER_NOISE        /* changes nothing; camera shake reads its `noise` */
} ct_controller_type;

/* Drives a key point or, as an affector, each particle. A type reads only the fields it names. */
typedef struct ct_controller_def {
    ct_controller_type type;
    double start_ms, end_ms; /* when it acts, by the key point's or particle's age */
    ct_vec3 direction, center, axis;
    float speed, acceleration; /* metres or radians, a second and a second squared */
    int color_rate[4];         /* red, green, blue and alpha levels a second */
    float scale_rate, scale_min, scale_max;
    ct_color color;
    const ct_color_step *color_steps;
    int color_step_count;
    bool alpha_only; /* the colour ramp leaves red, green and blue alone */
    float scale;
    const ct_scale_step *scale_steps;
    int scale_step_count;
    ct_noise_def noise;
    const ct_vec3 *points; /* at least 3 */
    int point_count;
    bool face_along; /* the curve also sets the orientation */
} ct_controller_def;

typedef enum ct_key_mode {
    CT_KEY_CONTROLLED,       /* carries on from the running pose, driven by its controllers */
    CT_KEY_BLEND,            /* blends from its own pose to the next key point's */
    CT_KEY_BLEND_NO_ROTATION /* the same, keeping the running orientation */
} ct_key_mode;

/* One stretch of an element's timeline. The first key point always gives the starting pose. */
typedef struct ct_key_point_def {
    ct_key_mode mode;
    int span_ms; /* or CT_ENDLESS */
    ct_vec3 position;
    ct_color color;
    float scale;
    ct_quat rotation;
    float roll;
    const ct_controller_def *controllers;
    int controller_count;
} ct_key_point_def;

/* The defaults that a JSON file starts from: an endless, white key point of scale 1, and a
 * controller that acts all the time. */
CT_API ct_key_point_def ct_key_point_default(void);
CT_API ct_controller_def ct_controller_default(ct_controller_type type);

CT_END_DECLS

#endif
