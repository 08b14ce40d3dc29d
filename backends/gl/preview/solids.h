/* Actors and effects' models: lit meshes and limbs, and their shadows on the ground. */
#ifndef CT_GL_PREVIEW_SOLIDS_H
#define CT_GL_PREVIEW_SOLIDS_H

#include "cantrip/preview.h"
#include "gl/camera.h"
#include "gl/textures.h"

typedef struct ct_solids {
    GLuint program, array, vertex_buffer, index_buffer;
    ct_array vertices, indices; /* of the whole scene: each mesh in turn, then the limbs */
} ct_solids;

/* Free them even if this fails. */
bool ct_solids_init(ct_solids *solids, ct_error *error);
void ct_solids_free(ct_solids *solids);
/* Skins the scene's meshes and sends them over. False if memory runs out. */
bool ct_solids_upload(ct_solids *solids, const ct_preview_scene *scene);
/* The pixels that they and their shadows may touch; none if right is not past left. */
ct_gl_area ct_solids_area(const ct_solids *solids, const ct_preview_scene *scene,
                          const ct_gl_camera *camera, int width, int height);
/* Draws what was uploaded. Needs a stencil buffer. */
void ct_solids_draw(const ct_solids *solids, const ct_preview_scene *scene,
                    const ct_gl_camera *camera, ct_gl_textures *textures);

#endif
