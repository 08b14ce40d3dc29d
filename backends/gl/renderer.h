/* The renderer's insides, which the preview shares. */
#ifndef CT_GL_RENDERER_H
#define CT_GL_RENDERER_H

#include "gl/framebuffer.h"
#include "gl/geometry.h"
#include "gl/materials.h"

struct ct_gl {
    ct_gl_def def;
    ct_gl_materials materials;
    ct_gl_geometry geometry;
    ct_gl_framebuffer framebuffer;
};

#endif
