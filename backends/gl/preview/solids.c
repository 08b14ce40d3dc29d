#include "gl/preview/solids.h"

#include "gl/materials.h"
#include "gl/preview/lighting.h"
#include "gl/preview/limb.h"

static const char VERTEX[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 coordinate;\n"
    "layout(location = 3) in vec4 paint;\n"
    "uniform mat4 matrix;\n"
    "uniform vec4 color;\n"
    "uniform vec3 sun, style; // is a shadow, is lit, least alpha\n"
    "uniform float ground;\n"
    "out vec3 point, facing;\n"
    "out vec2 uv;\n"
    "out vec4 tint;\n"
    "void main() {\n"
    "    point = position;\n"
    "    facing = normal;\n"
    "    uv = coordinate;\n"
    "    tint = paint * color;\n"
    "    vec3 shadow = position - sun * ((position.y - ground) / sun.y);\n"
    "    gl_Position = matrix * vec4(style.x > 0.0 ? shadow : position, 1.0);\n"
    "}\n";

static const char FRAGMENT[] =
    "uniform sampler2D first;\n"
    "uniform vec3 eye, sun, style, emissive;\n"
    "uniform float ground, ignores_alpha;\n"
    "in vec3 point, facing;\n"
    "in vec2 uv;\n"
    "in vec4 tint;\n"
    "out vec4 result;\n"
    "const vec3 SUN = vec3(0.62, 0.58, 0.54), RIM = vec3(0.16, 0.22, 0.34);\n"
    "const vec3 BELOW = vec3(0.2, 0.2, 0.25), ABOVE = vec3(0.38, 0.42, 0.54);\n"
    "void main() {\n"
    "    vec4 surface = texture(first, uv);\n"
    "    surface.a = max(surface.a, ignores_alpha);\n"
    "    if (surface.a < style.z) discard;\n"
    "    surface *= tint;\n"
    "    vec3 to_eye = normalize(eye - point), n = facing / (length(facing) + 1e-6);\n"
    "    if (dot(n, to_eye) < -0.3) n = -n;\n"
    "    float edge = 1.0 - abs(dot(n, to_eye));\n"
    "    vec3 light = mix(BELOW, ABOVE, n.y * 0.5 + 0.5) + SUN * max(dot(n, sun), 0.0);\n"
    "    vec3 glow = effect_light(point, n);\n"
    "    vec3 lit = surface.rgb * (min(light + emissive, 1.1) + glow);\n"
    "    lit += 0.12 * glow + RIM * edge * edge * edge;\n"
    "    result = vec4(mix(surface.rgb, lit, style.y), surface.a);\n"
    "    float height = point.y - ground, shade = step(-0.05, height) / (2.0 + 0.7 * "
    "abs(height));\n"
    "    if (style.x > 0.0) result = vec4(0.0, 0.0, 0.01, shade);\n"
    "}\n";

static const ct_color WHITE = {255, 255, 255, 255}, CLAY = {168, 162, 156, 255};
static const ct_blend NORMAL = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};

typedef enum layer { SHADOWS, OPAQUE_PARTS, BLENDED_PARTS } layer;

static void point_at(GLuint input, int count, GLenum type, size_t offset) {
    glEnableVertexAttribArray(input);
    glVertexAttribPointer(input, count, type, type != GL_FLOAT, sizeof(ct_mesh_vertex),
                          ct_gl_offset(offset));
}

bool ct_solids_init(ct_solids *solids, ct_error *error) {
    *solids = (ct_solids){.program = ct_gl_link(VERTEX, ct_lighting_source, FRAGMENT, error),
                          .vertices = CT_ARRAY_OF(ct_mesh_vertex, NULL),
                          .indices = CT_ARRAY_OF(uint32_t, NULL)};
    glGenVertexArrays(1, &solids->array);
    glGenBuffers(1, &solids->vertex_buffer);
    glGenBuffers(1, &solids->index_buffer);
    glBindVertexArray(solids->array);
    glBindBuffer(GL_ARRAY_BUFFER, solids->vertex_buffer);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, solids->index_buffer);
    point_at(0, 3, GL_FLOAT, offsetof(ct_mesh_vertex, position));
    point_at(1, 3, GL_FLOAT, offsetof(ct_mesh_vertex, normal));
    point_at(2, 2, GL_FLOAT, offsetof(ct_mesh_vertex, u));
    point_at(3, 4, GL_UNSIGNED_BYTE, offsetof(ct_mesh_vertex, color));
    return solids->program;
}

void ct_solids_free(ct_solids *solids) {
    glDeleteProgram(solids->program);
    glDeleteVertexArrays(1, &solids->array);
    glDeleteBuffers(2, (GLuint[]){solids->vertex_buffer, solids->index_buffer});
    ct_array_free(&solids->vertices);
    ct_array_free(&solids->indices);
}

static void send(GLenum binding, GLuint buffer, const ct_array *array) {
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)(array->item_size * array->count), array->items,
                 GL_STREAM_DRAW);
}

bool ct_solids_upload(ct_solids *solids, const ct_preview_scene *scene) {
    solids->vertices.count = solids->indices.count = 0;
    for (int i = 0; i < scene->meshes.count + scene->limb_count; i++) {
        const ct_mesh_def *mesh = i < scene->meshes.count ? scene->meshes.items[i].mesh : NULL;
        uint32_t first = (uint32_t)solids->vertices.count;
        ct_mesh_vertex *vertices =
            ct_array_add(&solids->vertices, mesh ? mesh->vertex_count : CT_LIMB_VERTICES);
        uint32_t *indices =
            ct_array_add(&solids->indices, mesh ? mesh->index_count : CT_LIMB_INDICES);
        if (!vertices || !indices) return false;
        if (mesh) {
            ct_mesh_skin(&scene->meshes.items[i], vertices);
            for (int k = 0; k < mesh->index_count; k++) indices[k] = first + mesh->indices[k];
        } else {
            ct_limb_build(&scene->limbs[i - scene->meshes.count], first, vertices, indices);
        }
    }
    glBindVertexArray(solids->array);
    send(GL_ARRAY_BUFFER, solids->vertex_buffer, &solids->vertices);
    send(GL_ELEMENT_ARRAY_BUFFER, solids->index_buffer, &solids->indices);
    return true;
}

/* Over the camera's shoulder, so that what it sees is lit. */
static ct_vec3 towards_sun(const ct_gl_camera *camera) {
    ct_vec3 level = ct_vec3_add_scaled(camera->right, camera->forward, -1.2f);
    return ct_vec3_unit(ct_vec3_of(level.x, 1.7f, level.z));
}

ct_gl_area ct_solids_area(const ct_solids *solids, const ct_preview_scene *scene,
                          const ct_gl_camera *camera, int width, int height) {
    const ct_mesh_vertex *vertices = solids->vertices.items;
    ct_vec3 sun = towards_sun(camera);
    float left = 1, right = -1, bottom = 1, top = -1;
    for (int i = 0; i < 2 * solids->vertices.count; i++) {
        ct_vec3 point = vertices[i / 2].position;
        if (i % 2)
            point = ct_vec3_add_scaled(point, sun, (scene->ground_center.y - point.y) / sun.y);
        ct_vec3 seen = ct_gl_camera_project(camera, point);
        if (!(seen.z > camera->near_plane)) return (ct_gl_area){0, 0, width, height};
        left = ct_min(seen.x, left);
        right = ct_max(seen.x, right);
        bottom = ct_min(seen.y, bottom);
        top = ct_max(seen.y, top);
    }
    float across = (float)width, up = (float)height;
    return (ct_gl_area){(int)ct_clamp((left + 1) / 2 * across - 1, 0, across),
                        (int)ct_clamp((bottom + 1) / 2 * up - 1, 0, up),
                        (int)ct_clamp((right + 1) / 2 * across + 2, 0, across),
                        (int)ct_clamp((top + 1) / 2 * up + 2, 0, up)};
}

static float product(uint8_t a, uint8_t b, uint8_t c) {
    return (float)(a * b * c) / (255.0f * 255 * 255);
}

static ct_color or_white(ct_color c) {
    return c.r || c.g || c.b || c.a ? c : WHITE;
}

static void dress(GLuint program, const ct_mesh_draw *draw, layer now, ct_gl_textures *textures) {
    const ct_mesh_def *mesh = draw->mesh;
    const char *name =
        mesh->image && !(mesh->texture && *mesh->texture) ? "a model's own texture" : mesh->texture;
    GLuint texture =
        ct_gl_textures_find(textures, name, mesh->texture_id, mesh->image, mesh->image_size);
    glBindTexture(GL_TEXTURE_2D, texture ? texture : ct_gl_textures_white(textures));

    ct_color a = or_white(mesh->color), b = draw->tint, c = texture ? WHITE : CLAY;
    glUniform4f(glGetUniformLocation(program, "color"), product(a.r, b.r, c.r),
                product(a.g, b.g, c.g), product(a.b, b.b, c.b), product(a.a, b.a, c.a));
    ct_vec3 emissive = {mesh->emissive.r, mesh->emissive.g, mesh->emissive.b};
    ct_set_vec3(program, "emissive", ct_vec3_scale(emissive, 1.0f / 255));
    glUniform1f(glGetUniformLocation(program, "ignores_alpha"), draw->ignore_texture_alpha);
    float least_alpha = draw->alpha_test ? 0.33f : now == BLENDED_PARTS ? 0.02f : 0;
    ct_set_vec3(program, "style", ct_vec3_of((float)(now == SHADOWS), draw->lit, least_alpha));
    ct_gl_blend(now == BLENDED_PARTS ? draw->blend : NORMAL);
    glDepthMask(now == OPAQUE_PARTS || draw->write_depth);
}

static void draw_layer(const ct_solids *solids, const ct_preview_scene *scene, layer now,
                       ct_gl_textures *textures) {
    ct_gl_switch(GL_BLEND, now != OPAQUE_PARTS);
    ct_gl_switch(GL_DEPTH_TEST, now != SHADOWS);
    ct_gl_switch(GL_STENCIL_TEST, now == SHADOWS);
    ct_mesh_def limb_mesh = {.index_count = scene->limb_count * CT_LIMB_INDICES};
    ct_mesh_draw limbs = {.mesh = &limb_mesh, .tint = WHITE, .lit = true};
    size_t first = 0;
    for (int i = 0; i <= scene->meshes.count; i++) {
        const ct_mesh_draw *draw = i < scene->meshes.count ? &scene->meshes.items[i] : &limbs;
        if ((draw->blend.source != 0) == (now == BLENDED_PARTS)) {
            dress(solids->program, draw, now, textures);
            glDrawElements(GL_TRIANGLES, draw->mesh->index_count, GL_UNSIGNED_INT,
                           ct_gl_offset(first * sizeof(uint32_t)));
        }
        first += draw->mesh->index_count;
    }
}

void ct_solids_draw(const ct_solids *solids, const ct_preview_scene *scene,
                    const ct_gl_camera *camera, ct_gl_textures *textures) {
    GLuint program = solids->program;
    glUseProgram(program);
    glBindVertexArray(solids->array);
    glUniformMatrix4fv(glGetUniformLocation(program, "matrix"), 1, GL_FALSE, camera->matrix);
    glUniform1f(glGetUniformLocation(program, "ground"), scene->ground_center.y);
    ct_set_vec3(program, "eye", camera->position);
    ct_set_vec3(program, "sun", towards_sun(camera));
    ct_lighting_apply(program, scene);

    if (!scene->no_ground && camera->position.y > scene->ground_center.y) {
        /* The stencil darkens each pixel once, however many triangles cover it. */
        glStencilFunc(GL_EQUAL, 0, 0xFF);
        glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
        draw_layer(solids, scene, SHADOWS, textures);
    }
    draw_layer(solids, scene, OPAQUE_PARTS, textures);
    draw_layer(solids, scene, BLENDED_PARTS, textures);
}
