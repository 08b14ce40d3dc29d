/* Moves a planned camera, and relates its picture to the world. */
#include "cli/play/plan.h"

#define STEEPEST_SIGHT 0.98f

void play_orbit(play_plan *plan, float turn, float tilt, float zoom) {
    ct_view *view = &plan->view;
    ct_vec3 up = {0, 1, 0}, forward = ct_vec3_rotate(view->forward, up, turn);
    ct_vec3 tilted = ct_vec3_rotate(forward, ct_vec3_unit(ct_vec3_cross(up, forward)), tilt);
    float distance = ct_vec3_distance(view->position, plan->focus) * zoom;
    distance = ct_clamp(distance, 2 * view->near_plane, view->far_plane / 4);
    view->forward = ct_vec3_unit(fabsf(tilted.y) < STEEPEST_SIGHT ? tilted : forward);
    view->up = up;
    view->position = ct_vec3_add_scaled(plan->focus, view->forward, -distance);
}

void play_reshape(play_plan *plan, float aspect) {
    ct_gl_screen *screen = &plan->screen;
    plan->view.aspect = aspect;
    screen->left += (screen->width - screen->height * aspect) / 2;
    screen->width = screen->height * aspect;
}

/* The axes of the view, with x and y as long as the picture is at a distance of 1. */
static ct_transform picture_of(const ct_view *view) {
    ct_transform axes = ct_transform_facing(view->forward, view->position);
    float height = 2 * tanf(view->fov_y / 2);
    axes.x = ct_vec3_scale(axes.x, height * view->aspect);
    axes.y = ct_vec3_scale(axes.y, -height);
    return axes;
}

bool play_project(const ct_view *view, ct_vec3 point, float *x, float *y) {
    ct_transform axes = picture_of(view);
    ct_vec3 ray = ct_vec3_sub(point, view->position);
    float depth = ct_vec3_dot(ray, axes.z);
    if (depth <= 0) return false;
    *x = 0.5f + ct_vec3_dot(ray, axes.x) / ct_vec3_dot(axes.x, axes.x) / depth;
    *y = 0.5f + ct_vec3_dot(ray, axes.y) / ct_vec3_dot(axes.y, axes.y) / depth;
    return true;
}

ct_vec3 play_ray(const ct_view *view, float x, float y) {
    ct_transform axes = picture_of(view);
    return ct_vec3_add_scaled(ct_vec3_add_scaled(axes.z, axes.x, x - 0.5f), axes.y, y - 0.5f);
}
