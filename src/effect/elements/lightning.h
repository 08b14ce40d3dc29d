/* What lightning and extended lightning share. */
#ifndef CT_EFFECT_ELEMENTS_LIGHTNING_H
#define CT_EFFECT_ELEMENTS_LIGHTNING_H

#include "effect/elements/strand.h"

/* One of the evenly spaced points of a curve, and the direction to the next. */
typedef struct ct_path_point {
    ct_vec3 position, direction;
} ct_path_point;

typedef struct ct_lightning_plan {
    const ct_noise *noise;
    int segments, strands; /* both 0 if it draws nothing */
    ct_envelope envelope;
    const ct_path_point *path; /* segments + 1 of them; NULL if it is straight */
    float path_length;
} ct_lightning_plan;

/* The shape is worked out from these few numbers whenever it is drawn. */
typedef struct ct_lightning_state {
    ct_vec3 start, end;
    float timer_ms;
    float amplitude; /* of a wave, with its present swing */
    uint16_t phase;  /* where the noise is read from */
    uint16_t moved;  /* an end has changed since the last rebuild */
} ct_lightning_state;

enum { CT_MOST_POINTS = 256 }; /* that extended lightning shows at once */

/* The part of a curve that is drawn. */
typedef struct ct_lightning_span {
    int first, count;
    int lead; /* how many points ahead of its index an inner centre lies */
    ct_side side;
    const float *ages_ms; /* of points that fade over `life_ms`, in a ring; or NULL */
    float life_ms;
} ct_lightning_span;

/* That part as the kernel draws it. */
typedef struct ct_curved_strand {
    const ct_path_point *path;
    const ct_lightning_span *span;
    const ct_jagging *jagging;
    ct_transform space;
    const ct_vec3 *normal; /* NULL to face the camera */
} ct_curved_strand;

bool ct_lightning_prepare(ct_element *element, ct_preparation *preparation);
void ct_lightning_start(const ct_live *live);
void ct_lightning_update(const ct_live *live, float step_ms);
bool ct_lightning_set_parameter(const ct_live *live, ct_parameter parameter,
                                const ct_parameter_value *value);

void ct_lightning_draw_straight(const ct_live *live, ct_canvas *canvas);
void ct_lightning_draw_curved(const ct_live *live, ct_canvas *canvas,
                              const ct_lightning_span *span);

#endif
