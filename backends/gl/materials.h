/* Turns a ct_material into a program, a texture and blending. */
#ifndef CT_GL_MATERIALS_H
#define CT_GL_MATERIALS_H

#include "gl/textures.h"

/* The vertex shader's inputs. A plain vertex is a quad whose sides have no length. */
enum { CT_GL_CENTER, CT_GL_RIGHT, CT_GL_DOWN, CT_GL_UV0, CT_GL_UV1, CT_GL_COLOR };

typedef struct ct_gl_program {
    GLuint id;
    GLint matrix, stand_in, faded, planes, viewport;
} ct_gl_program;

typedef struct ct_gl_materials {
    ct_gl_textures textures;
    ct_gl_program plain, soft, distorting;
    GLuint samplers[2]; /* clamping, wrapping */
} ct_gl_materials;

/* What the batches of one pass share. */
typedef struct ct_gl_pass {
    const float *matrix;
    GLint viewport[4];
    float near_plane, far_plane;
    GLuint scene; /* the depth for soft edges, or the picture to distort; 0 for none */
} ct_gl_pass;

/* Free them even if this fails. */
bool ct_gl_materials_init(ct_gl_materials *materials, const ct_gl_def *def, ct_error *error);
void ct_gl_materials_free(ct_gl_materials *materials);
void ct_gl_materials_use(ct_gl_materials *materials, const ct_material *material,
                         const ct_gl_pass *pass);

/* Sets the blend factors, leaving the framebuffer's alpha alone. */
void ct_gl_blend(ct_blend blend);

#endif
