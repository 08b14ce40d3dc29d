#include "gl/camera.h"

#include <string.h>

static void set_row(ct_gl_camera *camera, int row, ct_vec3 axis, float scale, float offset) {
    ct_vec3 v = ct_vec3_scale(axis, scale);
    camera->matrix[row] = v.x;
    camera->matrix[row + 4] = v.y;
    camera->matrix[row + 8] = v.z;
    camera->matrix[row + 12] = offset - ct_vec3_dot(v, camera->position);
}

static ct_vec3 unit_or(ct_vec3 v, ct_vec3 otherwise) {
    return ct_vec3_length(v) > 1e-6f ? ct_vec3_unit(v) : otherwise;
}

ct_gl_camera ct_gl_camera_of(const ct_view *view, bool right_handed, int width, int height) {
    ct_gl_camera camera = {.position = view->position};
    camera.forward = unit_or(view->forward, ct_vec3_of(0, 0, 1));
    ct_vec3 up = unit_or(view->up, ct_vec3_of(0, 1, 0));
    camera.right =
        unit_or(ct_vec3_cross(up, camera.forward), ct_vec3_perpendicular(camera.forward));
    camera.up = ct_vec3_cross(camera.forward, camera.right);
    if (right_handed) camera.right = ct_vec3_scale(camera.right, -1);

    camera.tan_y = tanf((view->fov_y > 0 ? view->fov_y : CT_PI / 4) / 2);
    camera.tan_x = camera.tan_y * (view->aspect > 0 ? view->aspect : (float)width / (float)height);
    float n = camera.near_plane = view->near_plane > 0 ? view->near_plane : 0.1f;
    float f = camera.far_plane = view->far_plane > 0 ? view->far_plane : 2000;

    set_row(&camera, 0, camera.right, 1 / camera.tan_x, 0);
    set_row(&camera, 1, camera.up, 1 / camera.tan_y, 0);
    set_row(&camera, 2, camera.forward, (f + n) / (f - n), -2 * f * n / (f - n));
    set_row(&camera, 3, camera.forward, 1, 0);
    return camera;
}

void ct_gl_screen_matrix(ct_gl_screen screen, float matrix[16]) {
    memset(matrix, 0, 16 * sizeof *matrix);
    matrix[0] = 2 / screen.width;
    matrix[5] = -2 / screen.height;
    matrix[12] = -1 - screen.left * matrix[0];
    matrix[13] = 1 - screen.top * matrix[5];
    matrix[15] = 1;
}
