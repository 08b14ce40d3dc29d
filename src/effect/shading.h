/* What a particle drives in its material: texture rectangles, intensity, cutoff and so on. */
#ifndef CT_EFFECT_SHADING_H
#define CT_EFFECT_SHADING_H

#include "effect/element.h"

/* An endless age goes back to this on reaching twice as much. Nothing jumps then if it scrolls at a
 * speed of up to three decimals. */
#define CT_SHADING_WRAP_S 2000.0f

typedef struct ct_uv_plan {
    const ct_uv_def *def; /* NULL for the whole texture */
    ct_number x, y, width, height, scroll_x, scroll_y, first;
    uint32_t flip_salt; /* the same in all of a material's, so that they flip together */
    bool varies;
} ct_uv_plan;

/* Only an element with one of these values has one. */
typedef struct ct_shading_plan {
    ct_uv_plan uvs[CT_MAP_RECTS];
    ct_number intensity, cutoff, dissolve, warp, second_warp;
    bool needs_seed, needs_age;
} ct_shading_plan;

/* Sets the element's `shading` and `surface`. */
bool ct_shading_compile(ct_element *element, ct_compilation *compilation, ct_surface_use use);

/* What a particle's values depend on. */
typedef struct ct_shading_subject {
    const float *parameters;
    uint32_t seed;
    float age_s, per_life;
} ct_shading_subject;

/* With a NULL plan, that of a material with no values. */
ct_shading ct_shading_of(const ct_shading_plan *plan, const ct_shading_subject *subject);
/* Its main rectangle alone. */
ct_uv_rect ct_shading_main_rect(const ct_shading_plan *plan, const ct_shading_subject *subject);

#endif
