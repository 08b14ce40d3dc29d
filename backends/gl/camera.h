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

/* Where a point is seen: x and y from -1 to 1, and its depth as z. */
static inline ct_vec3 ct_gl_camera_project(const ct_gl_camera *camera, ct_vec3 point) {
    ct_vec3 ray = ct_vec3_sub(point, camera->position);
    float depth = ct_vec3_dot(ray, camera->forward);
    return ct_vec3_of(ct_vec3_dot(ray, camera->right) / (depth * camera->tan_x),
                      ct_vec3_dot(ray, camera->up) / (depth * camera->tan_y), depth);
}

/* The matrix that takes a rectangle of pixels, with y down, to clip space. */
void ct_gl_screen_matrix(ct_gl_screen screen, float matrix[16]);

#endif
