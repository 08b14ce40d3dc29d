/* The sky and the gridded ground. */
#ifndef CT_GL_PREVIEW_BACKDROP_H
#define CT_GL_PREVIEW_BACKDROP_H

#include "cantrip/preview.h"
#include "gl/camera.h"
#include "gl/objects.h"

GLuint ct_backdrop_link(ct_error *error);
/* Writes the colour and depth of every pixel. */
void ct_backdrop_draw(GLuint program, const ct_preview_scene *scene, const ct_gl_camera *camera);

#endif
