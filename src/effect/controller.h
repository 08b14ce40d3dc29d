/* Controllers made ready for the kernels, which run them on key points and particles alike. */
#ifndef CT_EFFECT_CONTROLLER_H
#define CT_EFFECT_CONTROLLER_H

#include "effect/curve.h"
#include "effect/element.h"
#include "effect/gradient.h"
#include "effect/noise.h"

typedef struct ct_controller {
    const ct_controller_def *def;
    ct_controller_type type;
    float start_s, end_s;
    ct_vec3 axis;
    ct_vec3 spin_axis; /* for the orientation: Angelica takes it as stored */
    float per_span_s;  /* the fraction of the curve covered in a second */
    ct_gradient ramp;  /* over ms */
    const ct_noise *noise;
    const ct_curve *curve;
} ct_controller;

typedef struct ct_controllers {
    const ct_controller *items;
    int count;
} ct_controllers;

/* Leaves out those that can do nothing. A curve takes `span_ms` to follow: with CT_ENDLESS it stays
 * at its start, and with 0 it jumps to its end. False if memory runs out. */
bool ct_controllers_prepare(ct_controllers *controllers, const ct_controller_def *defs, int count,
                            double span_ms, const ct_element *element, ct_preparation *preparation);

/* Whether it turns about, or moves from, a centre that the axis offset carries along. */
static inline bool ct_controller_has_center(ct_controller_type type) {
    return type == CT_CONTROLLER_SPIN || type == CT_CONTROLLER_ORBIT ||
           type == CT_CONTROLLER_RADIAL;
}

#endif
