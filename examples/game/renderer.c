#include "renderer.h"

#include <GLES3/gl3.h>
#include <stdlib.h>

enum { FLOOR_TILES_A_SIDE = 16 };

static const char VERTEX_SHADER[] =
    "#version 300 es\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec4 color;\n"
    "uniform mat4x3 to_eye;\n"
    "uniform vec4 lens, tint;\n"
    "out vec3 shade;\n"
    "void main() {\n"
    "    vec3 p = to_eye * vec4(position, 1);\n"
    "    gl_Position = vec4(p.xy * lens.xy, p.z * lens.z + lens.w, p.z);\n"
    "    shade = color.rgb * tint.rgb * (0.7 + 0.3 * dot(normal, vec3(-0.3, 0.7, -0.6)));\n"
    "}\n";
static const char FRAGMENT_SHADER[] = "#version 300 es\n"
                                      "in mediump vec3 shade;\n"
                                      "out mediump vec4 color;\n"
                                      "void main() { color = vec4(shade, 1); }\n";

static GLuint program;

static void attach_shader(GLenum type, const char *source) {
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

bool renderer_start(void) {
    program = glCreateProgram();
    attach_shader(GL_VERTEX_SHADER, VERTEX_SHADER);
    attach_shader(GL_FRAGMENT_SHADER, FRAGMENT_SHADER);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked;
}

static void look_through(const ct_view *view) {
    ct_transform eye = ct_transform_facing(ct_vec3_unit(view->forward), view->position), to_eye;
    ct_transform_invert(&eye, &to_eye);
    glUniformMatrix4x3fv(glGetUniformLocation(program, "to_eye"), 1, GL_FALSE, &to_eye.x.x);
    float zoom = 1 / tanf(view->fov_y / 2), n = view->near_plane, f = view->far_plane;
    glUniform4f(glGetUniformLocation(program, "lens"), zoom / view->aspect, zoom, (f + n) / (f - n),
                -2 * f * n / (f - n));
}

static void draw_triangles(const ct_mesh_vertex *vertices, const uint32_t *indices, int count,
                           ct_color tint) {
    glUniform4f(glGetUniformLocation(program, "tint"), (float)tint.r / 255, (float)tint.g / 255,
                (float)tint.b / 255, 1);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof *vertices, &vertices->position);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, sizeof *vertices, &vertices->normal);
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof *vertices, &vertices->color);
    for (GLuint i = 0; i < 3; i++) glEnableVertexAttribArray(i);
    glDrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT, indices);
}

static void draw_tile(int column, int row) {
    ct_mesh_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        int x = column + i % 2, z = row + i / 2;
        corners[i] = (ct_mesh_vertex){
            .position = {(float)x, 0, (float)z}, .normal.y = 1, .color = {255, 255, 255, 255}};
    }
    ct_color color = (column + row) % 2 ? (ct_color){44, 50, 62, 255} : (ct_color){52, 60, 74, 255};
    draw_triangles(corners, (const uint32_t[]){0, 1, 2, 2, 1, 3}, 6, color);
}

static void draw_mesh(const ct_mesh_draw *draw) {
    const ct_mesh_def *mesh = draw->mesh;
    ct_mesh_vertex *posed = malloc((size_t)mesh->vertex_count * sizeof *posed);
    if (!posed) return;
    ct_mesh_skin(draw, posed);
    draw_triangles(posed, mesh->indices, mesh->index_count, mesh->color);
    free(posed);
}

void renderer_draw(const ct_view *view, ct_meshes meshes) {
    glClearColor(0.05f, 0.06f, 0.09f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glUseProgram(program);
    look_through(view);
    int half = FLOOR_TILES_A_SIDE / 2;
    for (int row = -half; row < half; row++) {
        for (int column = -half; column < half; column++) draw_tile(column, row);
    }
    /* Blended meshes, such as afterimages, come last and are left out. */
    for (int i = 0; i < meshes.count && !meshes.items[i].blend.source; i++) {
        draw_mesh(&meshes.items[i]);
    }
}
