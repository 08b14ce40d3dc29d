/* Lines, labels and the caption, as a draw list in pixels. */
#ifndef CT_GL_PREVIEW_OVERLAY_H
#define CT_GL_PREVIEW_OVERLAY_H

#include "base/array.h"
#include "cantrip/preview.h"
#include "gl/camera.h"

/* Start from ct_overlay_empty. */
typedef struct ct_overlay {
    ct_array vertices, indices;
    ct_array taken; /* rectangles that labels cover */
    ct_batch batch;
    float width, height, text_scale;
} ct_overlay;

ct_overlay ct_overlay_empty(void);
void ct_overlay_free(ct_overlay *overlay);
/* The list lasts until the next call. What memory does not hold is left out. */
ct_draw_list ct_overlay_build(ct_overlay *overlay, const ct_preview_scene *scene,
                              const ct_gl_camera *camera, int width, int height);

#endif
