#include "gl/preview/solids.h"

#include "base/name.h"
#include "gl/materials.h"
#include "gl/preview/lighting.h"
#include "gl/preview/limb.h"

static const char VERTEX[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 coordinate;\n"
    "uniform mat4 matrix;\n"
    "uniform vec3 sun, style; // is a shadow, is unlit, least alpha\n"
    "uniform float ground;\n"
    "out vec3 point, facing;\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    point = position;\n"
    "    facing = normal;\n"
    "    uv = coordinate;\n"
    "    vec3 shadow = position - sun * ((position.y - ground) / sun.y);\n"
    "    gl_Position = matrix * vec4(style.x > 0.0 ? shadow : position, 1.0);\n"
    "}\n";

static const char FRAGMENT[] =
    "uniform sampler2D first;\n"
    "uniform vec4 color;\n"
    "uniform vec3 eye, sun, style;\n"
    "uniform float ground;\n"
    "in vec3 point, facing;\n"
    "in vec2 uv;\n"
    "out vec4 result;\n"
    "const vec3 SUN = vec3(0.62, 0.58, 0.54), RIM = vec3(0.16, 0.22, 0.34);\n"
    "const vec3 BELOW = vec3(0.2, 0.2, 0.25), ABOVE = vec3(0.38, 0.42, 0.54);\n"
    "void main() {\n"
    "    vec4 surface = texture(first, uv);\n"
    "    if (surface.a < style.z) discard;\n"
    "    surface *= color;\n"
    "    vec3 to_eye = normalize(eye - point), n = facing / (length(facing) + 1e-6);\n"
    "    if (dot(n, to_eye) < -0.3) n = -n;\n"
    "    float edge = 1.0 - abs(dot(n, to_eye));\n"
    "    vec3 light = mix(BELOW, ABOVE, n.y * 0.5 + 0.5) + SUN * max(dot(n, sun), 0.0);\n"
    "    vec3 glow = effect_light(point, n);\n"
    "    vec3 lit = surface.rgb * (light + glow) + 0.12 * glow + RIM * edge * edge * edge;\n"
    "    result = vec4(mix(lit, surface.rgb, style.y), surface.a);\n"
    "    float height = point.y - ground;\n"
    "    if (style.x > 0.0) result = vec4(0.0, 0.0, 0.01, step(-0.05, height) / (2.0 + height * "
    "0.7));\n"
    "}\n";

typedef enum layer { SHADOWS, OPAQUE_PARTS, BLENDED_PARTS } layer;

bool ct_solids_init(ct_solids *solids, ct_error *error) {
    solids->program = ct_gl_link(VERTEX, ct_lighting_source, FRAGMENT, error);
    glGenVertexArrays(1, &solids->array);
    glGenBuffers(4, solids->buffers);
    return solids->program;
}

void ct_solids_free(ct_solids *solids) {
    glDeleteProgram(solids->program);
    glDeleteVertexArrays(1, &solids->array);
    glDeleteBuffers(4, solids->buffers);
}

static void feed(const ct_solids *solids, GLuint input, const void *items, int count, int floats) {
    if (!items) {
        glDisableVertexAttribArray(input);
        glVertexAttrib3f(input, 0, 1, 0);
        return;
    }
    glBindBuffer(GL_ARRAY_BUFFER, solids->buffers[input]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sizeof(float) * floats * count), items,
                 GL_STREAM_DRAW);
    glEnableVertexAttribArray(input);
    glVertexAttribPointer(input, floats, GL_FLOAT, GL_FALSE, 0, NULL);
}

static void draw_mesh(const ct_solids *solids, const ct_preview_mesh *mesh, layer now,
                      ct_gl_textures *textures) {
    bool blended = mesh->blend.source;
    if (blended != (now == BLENDED_PARTS) || !mesh->index_count) return;
    GLuint texture = ct_gl_textures_find(textures, mesh->texture, ct_name_of(mesh->texture),
                                         mesh->image_bytes, mesh->image_size);
    glBindTexture(GL_TEXTURE_2D, texture ? texture : ct_gl_textures_white(textures));
    /* Without its texture a mesh is clay. */
    ct_vec3 tone = texture ? ct_vec3_of(1, 1, 1) : ct_vec3_of(0.62f, 0.6f, 0.58f);
    tone = ct_vec3_scale(tone, 1.0f / 255);
    ct_color c = mesh->color;
    glUniform4f(glGetUniformLocation(solids->program, "color"), (float)c.r * tone.x,
                (float)c.g * tone.y, (float)c.b * tone.z, (float)c.a / 255);
    ct_set_vec3(solids->program, "style",
                ct_vec3_of(now == SHADOWS, mesh->unlit, blended ? 0.02f : 0));
    if (blended) {
        ct_gl_blend(mesh->blend);
        glDepthMask(mesh->blend.destination == CT_BLEND_INVERSE_SOURCE_ALPHA && c.a == 255);
    }

    feed(solids, 0, mesh->positions, mesh->vertex_count, 3);
    feed(solids, 1, mesh->normals, mesh->vertex_count, 3);
    feed(solids, 2, mesh->uvs, mesh->vertex_count, 2);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, solids->buffers[3]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(sizeof(uint32_t) * mesh->index_count),
                 mesh->indices, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, NULL);
}

static void draw_layer(const ct_solids *solids, const ct_preview_scene *scene, layer now,
                       ct_gl_textures *textures) {
    ct_gl_switch(GL_BLEND, now != OPAQUE_PARTS);
    ct_gl_switch(GL_DEPTH_TEST, now != SHADOWS);
    ct_gl_switch(GL_STENCIL_TEST, now == SHADOWS);
    glDepthMask(GL_TRUE);
    for (int i = 0; i < scene->mesh_count; i++) draw_mesh(solids, &scene->meshes[i], now, textures);
    for (int i = 0; now != BLENDED_PARTS && i < scene->limb_count; i++) {
        ct_limb_shape shape;
        ct_preview_mesh mesh = ct_limb_mesh(&scene->limbs[i], &shape);
        draw_mesh(solids, &mesh, now, textures);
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
    /* Over the camera's shoulder, so that what it sees is lit. */
    ct_vec3 sun = ct_vec3_flat(ct_vec3_add_scaled(camera->right, camera->forward, -1.2f));
    ct_set_vec3(program, "sun", ct_vec3_unit(ct_vec3_of(sun.x, 1.7f, sun.z)));
    ct_lighting_apply(program, scene);

    if (!scene->no_ground && camera->position.y > scene->ground_center.y) {
        /* The stencil darkens each pixel once, however many triangles cover it. */
        glStencilFunc(GL_EQUAL, 0, 0xFF);
        glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
        ct_gl_blend((ct_blend){CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA});
        draw_layer(solids, scene, SHADOWS, textures);
    }
    draw_layer(solids, scene, OPAQUE_PARTS, textures);
    draw_layer(solids, scene, BLENDED_PARTS, textures);
}
