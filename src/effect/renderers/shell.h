/* A strip that never changes its shape: what a ring or a bowl works out when it
 * is created. */
#ifndef CT_EFFECT_RENDERERS_SHELL_H
#define CT_EFFECT_RENDERERS_SHELL_H

#include "effect/renderers/renderer.h"

typedef struct ct_shell_point {
    ct_vec3 position;
    float s, t;
} ct_shell_point;

typedef struct ct_shell {
    int pairs;
    ct_shell_point points[];
} ct_shell;

/* Makes it the element's plan, and returns its points to be filled. NULL if memory runs out. */
ct_shell_point *ct_shell_plan(ct_element *element, ct_compilation *compilation, int pairs);
void ct_shell_draw(const ct_particle *particle, ct_canvas *canvas, const ct_transform *space,
                   ct_color color);

#endif
