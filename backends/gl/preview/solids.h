/* Actors: lit meshes and limbs, and their shadows on the ground. */
#ifndef CT_GL_PREVIEW_SOLIDS_H
#define CT_GL_PREVIEW_SOLIDS_H

#include "cantrip/preview.h"
#include "gl/camera.h"
#include "gl/textures.h"

typedef struct ct_solids {
    GLuint program, array;
    GLuint buffers[4]; /* positions, normals, texture coordinates, indices */
} ct_solids;

/* Start from zero, and free them even if this fails. */
bool ct_solids_init(ct_solids *solids, ct_error *error);
void ct_solids_free(ct_solids *solids);
/* Needs a stencil buffer. */
void ct_solids_draw(const ct_solids *solids, const ct_preview_scene *scene,
                    const ct_gl_camera *camera, ct_gl_textures *textures);

#endif
