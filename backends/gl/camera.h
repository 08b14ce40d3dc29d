/* A view, with its defaults filled in, as axes and a matrix. */
#ifndef CT_GL_CAMERA_H
#define CT_GL_CAMERA_H

#include "cantrip/gl.h"

typedef struct ct_gl_camera {
    ct_vec3 position, right, up, forward;
    float tan_x, tan_y; /* of the half angles */
    float near_plane, far_plane;
    float matrix[16]; /* world to clip space, by columns */
} ct_gl_camera;

ct_gl_camera ct_gl_camera_of(const ct_view *view, bool right_handed, int width, int height);

/* The matrix that takes a rectangle of pixels, with y down, to clip space. */
void ct_gl_screen_matrix(ct_gl_screen screen, float matrix[16]);

#endif
