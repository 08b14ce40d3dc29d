#include "effect/placement.h"

#define USUAL_FOV_Y 0.9f

ct_vec3 ct_live_direction(const ct_live *live) {
    ct_vec3 forward = ct_quat_rotate(live->pose.rotation, ct_vec3_of(0, 0, 1));
    return ct_quat_rotate(live->world_rotation, forward);
}

ct_transform ct_live_transform(const ct_live *live) {
    ct_transform local = ct_pose_transform(&live->pose);
    return ct_transform_mul(&live->to_world, &local);
}

ct_transform ct_live_scaled_transform(const ct_live *live) {
    if (live->carrier) {
        const ct_element_pose *first = &live->timeline->pose;
        ct_transform local = ct_transform_of(first->position, first->rotation, 1);
        return ct_transform_mul(&live->carrier->transform, &local);
    }
    ct_transform local =
        ct_transform_of(live->pose.position, ct_pose_rotation(&live->pose), live->pose.scale);
    return ct_transform_mul(&live->to_world, &local);
}

bool ct_live_sprite(const ct_live *live, float roll, float depth_offset, ct_sprite *sprite) {
    const ct_camera *camera = live->scope->camera;
    ct_vec3 center = ct_live_position(live);
    float size = 1;
    if (!camera->on_screen) {
        ct_vec3 from_eye = ct_vec3_sub(center, camera->eye);
        float depth = ct_vec3_dot(from_eye, camera->forward);
        if (!(depth >= camera->near_plane && depth <= camera->far_plane)) return false;
        if (depth_offset != 0) {
            float nearest = camera->near_plane * CT_NEAREST_SPRITE;
            size = ct_clamp(depth - depth_offset * live->scale, nearest, camera->far_plane) / depth;
            center = ct_vec3_add_scaled(camera->eye, from_eye, size);
        }
    }
    float cosine = ct_cos(roll) * size;
    float sine = ct_sin(roll) * size;
    *sprite = (ct_sprite){
        center, ct_vec3_add_scaled(ct_vec3_scale(camera->right, cosine), camera->up, sine),
        ct_vec3_add_scaled(ct_vec3_scale(camera->up, cosine), camera->right, -sine)};
    return true;
}

float ct_view_height_at(const ct_view *view, ct_vec3 point) {
    float half_angle = (view->fov_y > 0 ? view->fov_y : USUAL_FOV_Y) / 2;
    float depth = ct_vec3_dot(ct_vec3_sub(point, view->position), view->forward);
    return 2 * depth * ct_sin(half_angle) / ct_cos(half_angle);
}
