/* The game's framebuffer, whatever its format: copying it, and making it hold the sRGB-encoded
 * numbers in which effects blend. */
#ifndef CT_GL_FRAMEBUFFER_H
#define CT_GL_FRAMEBUFFER_H

#include "gl/objects.h"

typedef struct ct_gl_framebuffer {
    bool is_desktop, controls_srgb, controls_clip; /* of the context */
    ct_gl_target copy;
    GLuint converter, no_inputs;

    /* Between ct_gl_framebuffer_begin and ct_gl_framebuffer_end. */
    GLint viewport[4];
    GLenum format;
    bool converted;    /* its pixels have been encoded in place */
    bool paused_srgb;  /* its own encoding has been switched off */
    bool copy_decodes; /* reading the copy gives linear numbers */
} ct_gl_framebuffer;

void ct_gl_framebuffer_init(ct_gl_framebuffer *framebuffer);
void ct_gl_framebuffer_free(ct_gl_framebuffer *framebuffer);

/* These three change the state that ct_gl_state holds. `viewport` must be set. */
void ct_gl_framebuffer_begin(ct_gl_framebuffer *framebuffer, bool is_linear);
void ct_gl_framebuffer_end(ct_gl_framebuffer *framebuffer);
/* Binds a copy of what has been drawn to CT_GL_PICTURE_UNIT. */
void ct_gl_framebuffer_copy(ct_gl_framebuffer *framebuffer);

/* Whether clip space's z goes from 0, and not from -1. */
bool ct_gl_framebuffer_clips_at_zero(const ct_gl_framebuffer *framebuffer);

#endif
