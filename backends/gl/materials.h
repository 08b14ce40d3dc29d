/* Turns a batch's material into a program, textures and state. */
#ifndef CT_GL_MATERIALS_H
#define CT_GL_MATERIALS_H

#include "gl/programs.h"
#include "gl/textures.h"

enum { CT_GL_FILTERS = CT_FILTER_NEAREST + 1, CT_GL_WRAPS = CT_WRAP_MIRROR + 1 };

typedef struct ct_gl_materials {
    ct_gl_textures textures;
    ct_gl_programs programs;
    GLuint samplers[CT_GL_FILTERS][CT_GL_WRAPS][2]; /* with mipmaps and without */
} ct_gl_materials;

/* What the batches of one pass share. */
typedef struct ct_gl_pass {
    float matrix[16];
    ct_gl_frame_uniforms uniforms;
    bool has_depth;
    bool is_mirrored; /* its matrix turns clockwise into anticlockwise */
} ct_gl_pass;

/* Free them even if this fails. It changes the current program. */
bool ct_gl_materials_init(ct_gl_materials *materials, const ct_gl_def *def, ct_error *error);
void ct_gl_materials_free(ct_gl_materials *materials);
/* False, with one warning, if the driver refuses its shader. */
bool ct_gl_materials_use(ct_gl_materials *materials, const ct_batch *batch, const ct_gl_pass *pass);
/* One that reads single texels of any texture, whatever that says of itself. */
GLuint ct_gl_materials_exact_sampler(const ct_gl_materials *materials);

/* Sets the blend factors, leaving the framebuffer's alpha alone. */
void ct_gl_blend(ct_blend blend);

#endif
