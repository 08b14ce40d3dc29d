/* A whole renderer of the full draw list, built on shaders/cantrip.glsl. It is kept short rather
 * than fast: it draws without instancing, and compiles and loads anew for each batch, where a game
 * would keep programs by `setup.features` and textures by `texture_id`. */
#ifndef EXAMPLE_RENDERER_H
#define EXAMPLE_RENDERER_H

#include "cantrip/cantrip.h"

typedef struct renderer {
    const char *shader; /* the text of cantrip.glsl */
    ct_assets *assets;
    float matrix[16]; /* world to clip space, by columns */
    ct_vec3 eye;
    int width, height;
} renderer;

/* The passes in the world; a game would also draw those on the screen, with another matrix. */
void renderer_draw(const renderer *r, const ct_draw_list *list);

#endif
