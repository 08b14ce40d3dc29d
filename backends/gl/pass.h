/* What a frame's projection and light come to, for the shader. */
#ifndef CT_GL_PASS_H
#define CT_GL_PASS_H

#include "gl/framebuffer.h"
#include "gl/materials.h"

ct_gl_pass ct_gl_world_pass(const ct_gl_frame *frame, const ct_gl_framebuffer *framebuffer,
                            bool right_handed);
ct_gl_pass ct_gl_screen_pass(const ct_gl_frame *frame, const ct_gl_framebuffer *framebuffer,
                             bool right_handed);

#endif
