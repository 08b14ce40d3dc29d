/* The renderer's insides, which the preview shares. */
#ifndef CT_GL_RENDERER_H
#define CT_GL_RENDERER_H

#include "gl/materials.h"

struct ct_gl {
    ct_gl_def def;
    ct_gl_materials materials;
    GLuint quad_array, triangle_array;
    GLuint quads, vertices, indices;
    ct_gl_target picture; /* a copy of the framebuffer, for distortion to read */
};

#endif
