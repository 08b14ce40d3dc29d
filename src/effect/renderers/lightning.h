/* What the files of the lightning renderer share. */
#ifndef CT_EFFECT_RENDERERS_LIGHTNING_H
#define CT_EFFECT_RENDERERS_LIGHTNING_H

#include "effect/renderers/strand.h"

/* One of the evenly spaced points of a curve, and the direction to the next. */
typedef struct ct_path_point {
    ct_vec3 position, direction;
} ct_path_point;

typedef struct ct_lightning_plan {
    const ct_noise *noise;
    int segments, strands; /* both 0 if it draws nothing */
    ct_number amplitude;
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

/* Of lightning that grows. */
typedef struct ct_growth_state {
    ct_lightning_state lightning;
    float timer_ms;
    uint16_t first, end; /* the path's points that show */
    float ages_ms[];     /* a ring */
} ct_growth_state;

enum { CT_MOST_POINTS = 256 }; /* that growing lightning shows at once */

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

static inline bool ct_lightning_grows(const ct_element *element) {
    return ((const ct_lightning_plan *)element->plan)->path &&
           element->def->renderer.lightning.grows;
}

/* lightning_growth.c, for lightning that grows. */
size_t ct_growth_size(const ct_element *element);
void ct_growth_update(const ct_particle *particle, float step_ms);
void ct_growth_restart(const ct_particle *particle);
bool ct_growth_audit(const ct_particle *particle);

/* lightning_strip.c */
void ct_lightning_draw_straight(const ct_particle *particle, ct_canvas *canvas);
void ct_lightning_draw_curved(const ct_particle *particle, ct_canvas *canvas,
                              const ct_lightning_span *span);

#endif
