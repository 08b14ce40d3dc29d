#include "gl/preview/backdrop.h"

#include "base/memory.h"
#include "gl/preview/lighting.h"

static const char FRAGMENT[] =
    "uniform vec3 eye, right, up, forward, center;\n"
    "uniform vec3 ground; // radius, grid spacing, whether it shows\n"
    "uniform vec2 planes;\n"
    "in vec2 clip;\n"
    "out vec4 result;\n"
    "uniform vec3 zenith, haze, stone;\n"
    "// Lines a pixel wide, which fade out before they crowd.\n"
    "float grid(vec2 at, vec2 pixel) {\n"
    "    vec2 line = max(1.0 - abs(fract(at + 0.5) - 0.5) / pixel, 0.0);\n"
    "    line *= clamp(1.2 - 5.0 * pixel, 0.0, 1.0);\n"
    "    return max(line.x, line.y);\n"
    "}\n"
    "void main() {\n"
    "    vec3 ray = forward + clip.x * right + clip.y * up;\n"
    "    float depth = min((eye.y - center.y) / max(-ray.y, 1e-5), planes.y);\n"
    "    float shows = ground.z * step(0.0, depth) * step(ray.y, -1e-5);\n"
    "    vec3 point = eye + ray * depth;\n"
    "    vec2 at = point.xz / ground.y, pixel = fwidth(at) + 1e-6;\n"
    "    vec2 out_from = (point.xz - center.xz) / ground.x;\n"
    "    float pool = shows / (1.0 + 0.6 * dot(out_from, out_from));\n"
    "    float lines = 0.3 * grid(at, pixel) + 0.4 * grid(at * 0.2, pixel * 0.24);\n"
    "    vec3 color = mix(haze, zenith, clamp(ray.y * 3.0, 0.0, 1.0));\n"
    "    color = mix(color, stone + vec3(0.135, 0.15, 0.2) * lines, pool);\n"
    "    color += effect_light(point, vec3(0.0, 1.0, 0.0)) * (shows * 0.45 * (1.0 + lines));\n"
    "    result = vec4(color * (1.0 - 0.14 * dot(clip, clip)), 1.0);\n"
    "    // Pushed back a little, so that what lies on the ground is not lost in it.\n"
    "    float z = planes.y * (1.0 - planes.x / (depth * 1.002)) / (planes.y - planes.x);\n"
    "    gl_FragDepth = shows > 0.0 ? clamp(z, 0.0, 1.0) : 1.0;\n"
    "}\n";

static const struct {
    const char *name;
    ct_vec3 night, day;
} COLORS[] = {{"zenith", {0.02f, 0.024f, 0.042f}, {0.25f, 0.29f, 0.37f}},
              {"haze", {0.062f, 0.072f, 0.112f}, {0.36f, 0.39f, 0.46f}},
              {"stone", {0.135f, 0.15f, 0.2f}, {0.42f, 0.44f, 0.48f}}};

GLuint ct_backdrop_link(ct_error *error) {
    return ct_gl_link(CT_FULL_SCREEN_VERTEX, ct_lighting_source, FRAGMENT, error);
}

void ct_backdrop_draw(GLuint program, const ct_preview_scene *scene, const ct_gl_camera *camera) {
    float radius = scene->ground_radius > 0 ? scene->ground_radius : 10;
    float spacing = powf(10, floorf(log10f(radius / 2.5f)));
    glUseProgram(program);
    for (int i = 0; i < CT_COUNT_OF(COLORS); i++) {
        ct_vec3 color =
            ct_vec3_mix(COLORS[i].night, COLORS[i].day, ct_clamp(scene->daylight, 0, 1));
        ct_set_vec3(program, COLORS[i].name, color);
    }
    ct_set_vec3(program, "eye", camera->position);
    ct_set_vec3(program, "right", ct_vec3_scale(camera->right, camera->tan_x));
    ct_set_vec3(program, "up", ct_vec3_scale(camera->up, camera->tan_y));
    ct_set_vec3(program, "forward", camera->forward);
    ct_set_vec3(program, "center", scene->ground_center);
    ct_set_vec3(program, "ground", ct_vec3_of(radius, spacing, scene->no_ground ? 0 : 1));
    glUniform2f(glGetUniformLocation(program, "planes"), camera->near_plane, camera->far_plane);
    ct_lighting_apply(program, scene);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glDepthFunc(GL_ALWAYS);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthFunc(GL_LEQUAL);
}
