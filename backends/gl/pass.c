#include "gl/pass.h"

#include "gl/camera.h"

#include <string.h>

#define USUAL_LIGHT (215.0f / 255)
#define USUAL_AMBIENT (40.0f / 255)

static ct_gl_pass pass_of(const ct_gl_frame *frame, const ct_gl_framebuffer *framebuffer,
                          bool right_handed) {
    const ct_vec3 white = {1, 1, 1};
    const ct_gl_light usual = {{right_handed ? 1.0f : -1.0f, 1, 1},
                               ct_vec3_scale(white, USUAL_LIGHT),
                               ct_vec3_scale(white, USUAL_AMBIENT)};
    const ct_gl_light *light = ct_vec3_length(frame->light.direction) > 0 ? &frame->light : &usual;
    ct_gl_pass pass = {.uniforms = {.encodes_picture = framebuffer->copy_decodes,
                                    .to_light = ct_vec3_unit(light->direction),
                                    .light = light->color,
                                    .ambient = light->ambient}};
    for (int i = 0; i < 4; i++) pass.uniforms.viewport[i] = (float)framebuffer->viewport[i];
    return pass;
}

static ct_vec3 row_of(const float matrix[16], int row) {
    return ct_vec3_of(matrix[row], matrix[row + 4], matrix[row + 8]);
}

/* A row may be too short for ct_vec3_unit. */
static ct_vec3 direction_of(ct_vec3 v) {
    const float length = ct_vec3_length(v);
    return length > 0 ? ct_vec3_scale(v, 1 / length) : v;
}

/* The point whose x, y and w are all 0. */
static ct_vec3 eye_of(const float matrix[16]) {
    const ct_vec3 x = row_of(matrix, 0), y = row_of(matrix, 1), w = row_of(matrix, 3);
    ct_vec3 sum = ct_vec3_scale(ct_vec3_cross(y, w), matrix[12]);
    sum = ct_vec3_add_scaled(sum, ct_vec3_cross(w, x), matrix[13]);
    sum = ct_vec3_add_scaled(sum, ct_vec3_cross(x, y), matrix[15]);
    return ct_vec3_scale(sum, -1 / ct_vec3_dot(x, ct_vec3_cross(y, w)));
}

/* An orthographic matrix alone does not say which way it looks; the depth test does. */
static void describe_depth(ct_gl_frame_uniforms *to, const float matrix[16], bool clips_at_zero) {
    GLfloat range[2];
    glGetFloatv(GL_DEPTH_RANGE, range);
    const float lowest = clips_at_zero ? 0 : -1;
    to->depth_scale = range[1] != range[0] ? (1 - lowest) / (range[1] - range[0]) : 0;
    to->depth_offset = lowest - range[0] * to->depth_scale;
    const GLint test = ct_gl_integer(GL_DEPTH_FUNC);
    const bool is_reversed = (test == GL_GREATER || test == GL_GEQUAL) != (to->depth_scale < 0);
    const ct_vec3 z = row_of(matrix, 2), w = row_of(matrix, 3);
    to->perspective = ct_vec3_length(w) > 0 ? 1.0f : 0.0f;
    to->forward = direction_of(to->perspective > 0 ? w : ct_vec3_scale(z, is_reversed ? -1 : 1));
    to->z_rate = ct_vec3_dot(z, to->forward);
    to->w_rate = ct_vec3_dot(w, to->forward);
    to->farther = to->z_rate * matrix[15] < matrix[14] * to->w_rate ? -1 : 1;
}

ct_gl_pass ct_gl_world_pass(const ct_gl_frame *frame, const ct_gl_framebuffer *framebuffer,
                            bool right_handed) {
    ct_gl_pass pass = pass_of(frame, framebuffer, right_handed);
    const ct_gl_camera camera = ct_gl_camera_of(&frame->view, right_handed,
                                                framebuffer->viewport[2], framebuffer->viewport[3]);
    const float *matrix = frame->view_projection ? frame->view_projection : camera.matrix;
    memcpy(pass.matrix, matrix, sizeof pass.matrix);
    describe_depth(&pass.uniforms, matrix, ct_gl_framebuffer_clips_at_zero(framebuffer));
    pass.uniforms.eye =
        frame->view_projection && pass.uniforms.perspective > 0 ? eye_of(matrix) : camera.position;
    pass.has_depth = frame->depth_texture != 0;
    const ct_vec3 ahead = ct_vec3_cross(row_of(matrix, 0), row_of(matrix, 1));
    pass.is_mirrored = (ct_vec3_dot(ahead, pass.uniforms.forward) < 0) != right_handed;
    return pass;
}

ct_gl_pass ct_gl_screen_pass(const ct_gl_frame *frame, const ct_gl_framebuffer *framebuffer,
                             bool right_handed) {
    ct_gl_pass pass = pass_of(frame, framebuffer, right_handed);
    const ct_gl_screen whole = {0, 0, pass.uniforms.viewport[2], pass.uniforms.viewport[3]};
    ct_gl_screen_matrix(frame->screen.width > 0 ? frame->screen : whole, pass.matrix);
    pass.uniforms.forward = ct_vec3_of(0, 0, 1);
    return pass;
}
