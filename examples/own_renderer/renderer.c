#include "renderer.h"

#include "cantrip/image.h"

#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHADINGS = CT_MAP_SLOTS, PICTURE, UNITS };

static const char *const VERTEX[] = {
    "#define CT_VERTEX\n",
    "layout(location = 0) in vec3 position; layout(location = 1) in vec2 uv;\n"
    "layout(location = 2) in vec4 color; layout(location = 3) in mat3x4 detail;\n"
    "uniform bool own_normals;\n"
    "void main() {\n"
    "    CtPoint p = ct_detailed_point(position, uv, color, detail[0], detail[1], detail[2]);\n"
    "    if (own_normals) p.shading.y = 0.0;\n"
    "    ct_send(p);\n"
    "    gl_Position = matrix * vec4(position, 1);\n"
    "}\n"};

static const char *const FRAGMENT[] = {
    "#define CT_FRAGMENT\n#define CT_HAS_PICTURE\n"
    "uniform sampler2D picture;\n"
    "vec2 ct_project(vec3 at) { vec4 clip = matrix * vec4(at, 1); return clip.xy / clip.w; }\n"
    "vec3 ct_read_picture(vec2 shift) {\n"
    "    return texture(picture, gl_FragCoord.xy / vec2(textureSize(picture, 0)) + shift).rgb;\n"
    "}\n",
    "uniform vec3 eye;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "    CtPoint p = ct_receive();\n"
    "    float depth = 1.0 / gl_FragCoord.w, gap = 1e9; // there is no solid scene\n"
    "    vec3 forward = vec3(matrix[0].w, matrix[1].w, matrix[2].w);\n"
    "    result = ct_shade(p, CtScene(normalize(eye - p.position), forward, depth, gap,\n"
    "        normalize(vec3(1, 1, -1)), vec3(0.9, 0.9, 0.8), vec3(0.1, 0.1, 0.2)));\n"
    "}\n"};

static GLuint link_program(const renderer *r, uint32_t features) {
    char head[160];
    snprintf(head, sizeof head,
             "#version 300 es\nprecision highp float; precision highp int;\n"
             "#define CT_FEATURES %d\nuniform mat4 matrix;\n",
             (int)features);
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const char *const *own = i ? FRAGMENT : VERTEX;
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 4, (const char *[]){head, own[0], r->shader, own[1]}, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
        glDeleteShader(shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    const char *const names[UNITS] = {"ct_map0", "ct_map1", "ct_map2", "ct_map3",     "ct_map4",
                                      "ct_map5", "ct_map6", "ct_map7", "ct_shadings", "picture"};
    for (int unit = 0; unit < UNITS; unit++)
        glUniform1i(glGetUniformLocation(program, names[unit]), unit);
    glUniformMatrix4fv(glGetUniformLocation(program, "matrix"), 1, GL_FALSE, r->matrix);
    glUniform3f(glGetUniformLocation(program, "eye"), r->eye.x, r->eye.y, r->eye.z);
    return program;
}

/* Of the active unit's texture. */
static void set_sampling(ct_filter filter, ct_wrap wrap, bool mipmaps) {
    const GLint shrinking[] = {GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR,
                               GL_NEAREST_MIPMAP_NEAREST};
    const GLint wraps[] = {0, GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const GLint growing = filter == CT_FILTER_NEAREST ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, mipmaps ? shrinking[filter] : growing);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, growing);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LOD, filter == CT_FILTER_LINEAR ? 3 : 1000);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[wrap]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[wrap]);
}

/* Into the active unit's texture. False, with white in its place, if it is missing. */
static bool load_map(const renderer *r, const ct_sampled_map *map) {
    ct_file file = {0};
    ct_image image = {0}, white = {1, 1, &(ct_color){255, 255, 255, 255}};
    if (map->texture_id && ct_assets_open_file(r->assets, map->texture, &file, NULL) == CT_OK) {
        ct_image_decode(file.bytes, file.size, map->texture, &image, NULL);
        ct_assets_close_file(r->assets, &file);
    }
    const ct_image *shown = image.pixels ? &image : &white;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, shown->width, shown->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, shown->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    set_sampling(map->filter, map->wrap, !map->no_mipmaps);
    ct_image_free(&image);
    return shown == &image || !map->texture_id;
}

static void load_shadings(const ct_draw_list *list) {
    const size_t size = (size_t)list->shading_count * sizeof(ct_shading),
                 row = CT_TABLE_WIDTH * sizeof(float[4]);
    void *rows = calloc(size / row + 1, row);
    if (rows && size > 0) memcpy(rows, list->shadings, size);
    glActiveTexture(GL_TEXTURE0 + SHADINGS);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, CT_TABLE_WIDTH, (GLsizei)(size / row + 1), 0,
                 GL_RGBA, GL_FLOAT, rows);
    set_sampling(CT_FILTER_NEAREST, CT_WRAP_CLAMP, false);
    free(rows);
}

static void set_state(const ct_shader_setup *setup) {
    const GLenum factors[] = {0,
                              GL_ZERO,
                              GL_ONE,
                              GL_SRC_COLOR,
                              GL_ONE_MINUS_SRC_COLOR,
                              GL_SRC_ALPHA,
                              GL_ONE_MINUS_SRC_ALPHA,
                              GL_DST_ALPHA,
                              GL_ONE_MINUS_DST_ALPHA,
                              GL_DST_COLOR,
                              GL_ONE_MINUS_DST_COLOR,
                              GL_SRC_ALPHA_SATURATE};
    glEnable(GL_BLEND);
    glBlendFuncSeparate(factors[setup->blend.source], factors[setup->blend.destination], GL_ZERO,
                        GL_ONE);
    glBlendEquationSeparate(setup->subtract ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD, GL_FUNC_ADD);
    (setup->depth_test ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDepthMask(setup->depth_write);
    (setup->cull != CT_CULL_NONE ? glEnable : glDisable)(GL_CULL_FACE);
    glFrontFace(GL_CW);
    glCullFace(setup->cull == CT_CULL_FRONT ? GL_FRONT : GL_BACK);
}

/* `details` may be NULL. */
static void point_at(const ct_vertex *vertices, const ct_vertex_detail *details) {
    for (GLuint i = 0; i < 6; i++)
        (i < 3 || details ? glEnableVertexAttribArray : glDisableVertexAttribArray)(i);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof *vertices, &vertices->position);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof *vertices, &vertices->u);
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof *vertices, &vertices->color);
    for (GLuint i = 0; details && i < 3; i++)
        glVertexAttribPointer(3 + i, 4, GL_FLOAT, GL_FALSE, sizeof *details,
                              (const float *)details + 4 * i);
}

/* Its triangles are laid out one corner at a time, so that vertices and details go in step. */
static void draw_geometry(const ct_draw_list *list, const ct_batch *batch, bool has_details) {
    const ct_static_frame *mesh = batch->mesh;
    const bool is_indexed = batch->geometry == CT_GEOMETRY_TRIANGLES;
    const int each = is_indexed ? 1 : mesh ? mesh->vertex_count : 6, count = each * batch->count;
    ct_vertex *vertices = malloc((size_t)count * (sizeof(ct_vertex) + sizeof(ct_vertex_detail)));
    if (!vertices) return;
    ct_vertex_detail *details = (ct_vertex_detail *)(vertices + count);
    ct_batch_expand(list, batch, vertices, details);
    for (int i = 0; is_indexed && i < count; i++) {
        const int vertex = (int)list->indices[batch->first + i];
        vertices[i] = list->vertices[vertex];
        if (has_details)
            details[i] = list->details[batch->first_detail + vertex - batch->first_vertex];
    }
    for (int first = 0; mesh && first < count; first += each) {
        point_at(vertices + first, details + first);
        glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_INT, mesh->indices);
    }
    point_at(vertices, has_details ? details : NULL);
    if (!mesh) glDrawArrays(GL_TRIANGLES, 0, count);
    free(vertices);
}

static void draw_batch(const renderer *r, const ct_draw_list *list, const ct_batch *batch) {
    ct_shader_setup setup;
    uint32_t missing = 0;
    ct_material_setup(&batch->material, 0, &setup);
    for (GLuint slot = 0; slot < CT_MAP_SLOTS; slot++) {
        glActiveTexture(GL_TEXTURE0 + slot);
        if (!load_map(r, &setup.maps[slot])) missing |= 1u << slot;
    }
    ct_material_setup(&batch->material, missing, &setup);
    if (setup.features & (CT_FEATURE_REFRACT | CT_FEATURE_DISTORT)) {
        glActiveTexture(GL_TEXTURE0 + PICTURE);
        glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 0, 0, r->width, r->height, 0);
        set_sampling(CT_FILTER_LINEAR, CT_WRAP_CLAMP, false);
    }
    const GLuint program = link_program(r, setup.features);
    glUniform4fv(glGetUniformLocation(program, "ct_material"), CT_SHADER_UNIFORMS / 4,
                 setup.uniforms);
    glUniform1i(glGetUniformLocation(program, "own_normals"), batch->mesh != NULL);
    set_state(&setup);
    draw_geometry(list, batch, setup.features & CT_FEATURE_DETAILS);
    glDeleteProgram(program);
}

void renderer_draw(const renderer *r, const ct_draw_list *list) {
    GLuint textures[UNITS];
    glGenTextures(UNITS, textures);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, textures[unit]);
    }
    load_shadings(list);
    for (const ct_batch *batch = list->batches; batch < list->batches + list->batch_count;
         batch++) {
        const ct_pass pass = batch->material.pass;
        if (pass == CT_PASS_WORLD || pass == CT_PASS_DISTORTION) draw_batch(r, list, batch);
    }
    glDeleteTextures(UNITS, textures);
}
