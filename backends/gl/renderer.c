#include "gl/renderer.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/name.h"
#include "gl/camera.h"
#include "gl/projection.h"
#include "gl/state.h"

static void point_floats(GLuint input, int count, size_t stride, size_t offset) {
    glEnableVertexAttribArray(input);
    glVertexAttribPointer(input, count, GL_FLOAT, GL_FALSE, (GLsizei)stride, ct_gl_offset(offset));
}

static void point_color(size_t stride, size_t offset) {
    glEnableVertexAttribArray(CT_GL_COLOR);
    glVertexAttribPointer(CT_GL_COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, (GLsizei)stride,
                          ct_gl_offset(offset));
}

static void make_arrays(ct_gl *gl) {
    glGenBuffers(1, &gl->quads);
    glGenBuffers(1, &gl->vertices);
    glGenBuffers(1, &gl->indices);

    glGenVertexArrays(1, &gl->quad_array);
    glBindVertexArray(gl->quad_array);
    for (GLuint input = CT_GL_CENTER; input <= CT_GL_COLOR; input++)
        glVertexAttribDivisor(input, 1);

    glGenVertexArrays(1, &gl->triangle_array);
    glBindVertexArray(gl->triangle_array);
    glBindBuffer(GL_ARRAY_BUFFER, gl->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->indices);
    point_floats(CT_GL_CENTER, 3, sizeof(ct_vertex), offsetof(ct_vertex, position));
    point_floats(CT_GL_UV0, 2, sizeof(ct_vertex), offsetof(ct_vertex, u));
    point_floats(CT_GL_UV1, 2, sizeof(ct_vertex), offsetof(ct_vertex, u));
    point_color(sizeof(ct_vertex), offsetof(ct_vertex, color));
}

ct_gl *ct_gl_create(const ct_gl_def *def, ct_error *error) {
    if (!glGetString(GL_VERSION)) {
        ct_fail(error, CT_ERROR_INVALID, "no OpenGL ES context is current on this thread");
        return NULL;
    }
    ct_gl *gl = ct_allocate(NULL, 1, sizeof *gl);
    if (!gl) {
        ct_fail_memory(error);
        return NULL;
    }
    if (def) gl->def = *def;
    if (!ct_gl_materials_init(&gl->materials, &gl->def, error)) {
        ct_gl_destroy(gl);
        return NULL;
    }
    ct_gl_state state = ct_gl_state_borrow();
    make_arrays(gl);
    ct_gl_state_give_back(&state);
    return gl;
}

void ct_gl_destroy(ct_gl *gl) {
    if (!gl) return;
    ct_gl_materials_free(&gl->materials);
    ct_gl_target_free(&gl->picture);
    glDeleteVertexArrays(2, (GLuint[]){gl->quad_array, gl->triangle_array});
    glDeleteBuffers(3, (GLuint[]){gl->quads, gl->vertices, gl->indices});
    ct_release(NULL, gl);
}

void ct_gl_load_texture(ct_gl *gl, const char *path) {
    ct_gl_state state = ct_gl_state_borrow();
    ct_gl_textures_find(&gl->materials.textures, path, ct_name_of(path), NULL, 0);
    ct_gl_state_give_back(&state);
}

void ct_gl_forget_textures(ct_gl *gl) {
    ct_gl_textures_clear(&gl->materials.textures);
}

static void fill(GLenum binding, GLuint buffer, const void *items, int count, size_t size) {
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)(count * size), items, GL_STREAM_DRAW);
}

static void upload(ct_gl *gl, const ct_draw_list *list) {
    glBindVertexArray(gl->triangle_array);
    fill(GL_ARRAY_BUFFER, gl->quads, list->quads, list->quad_count, sizeof(ct_quad));
    fill(GL_ARRAY_BUFFER, gl->vertices, list->vertices, list->vertex_count, sizeof(ct_vertex));
    fill(GL_ELEMENT_ARRAY_BUFFER, gl->indices, list->indices, list->index_count, sizeof(uint32_t));
}

/* OpenGL ES 3.0 has no base instance, so each batch moves the pointers. */
static void draw_quads(const ct_gl *gl, const ct_batch *batch) {
    size_t stride = sizeof(ct_quad), first = stride * batch->first;
    glBindVertexArray(gl->quad_array);
    glBindBuffer(GL_ARRAY_BUFFER, gl->quads);
    point_floats(CT_GL_CENTER, 3, stride, first + offsetof(ct_quad, center));
    point_floats(CT_GL_RIGHT, 3, stride, first + offsetof(ct_quad, right));
    point_floats(CT_GL_DOWN, 3, stride, first + offsetof(ct_quad, down));
    point_floats(CT_GL_UV0, 2, stride, first + offsetof(ct_quad, u0));
    point_floats(CT_GL_UV1, 2, stride, first + offsetof(ct_quad, u1));
    point_color(stride, first + offsetof(ct_quad, color));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batch->count);
}

static void draw_triangles(const ct_gl *gl, const ct_batch *batch) {
    glBindVertexArray(gl->triangle_array);
    glVertexAttrib3f(CT_GL_RIGHT, 0, 0, 0);
    glVertexAttrib3f(CT_GL_DOWN, 0, 0, 0);
    glDrawElements(GL_TRIANGLES, batch->count, GL_UNSIGNED_INT,
                   ct_gl_offset(sizeof(uint32_t) * batch->first));
}

static GLuint copy_picture(ct_gl *gl, const GLint viewport[4]) {
    GLuint drawn = (GLuint)ct_gl_integer(GL_DRAW_FRAMEBUFFER_BINDING);
    GLuint read = (GLuint)ct_gl_integer(GL_READ_FRAMEBUFFER_BINDING);
    int right = viewport[0] + viewport[2], top = viewport[1] + viewport[3];
    ct_gl_target_bind(&gl->picture, GL_RGBA8, right, top);
    ct_gl_copy(drawn, gl->picture.framebuffer, (ct_gl_area){0, 0, right, top}, GL_COLOR_BUFFER_BIT);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, drawn);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, read);
    return gl->picture.texture;
}

static void draw_passes(ct_gl *gl, const ct_draw_list *list, const ct_gl_frame *frame,
                        ct_pass first, ct_pass last) {
    ct_gl_pass pass = {0};
    glGetIntegerv(GL_VIEWPORT, pass.viewport);
    int width = pass.viewport[2], height = pass.viewport[3];
    if (width <= 0 || height <= 0) return;
    ct_gl_camera camera = ct_gl_camera_of(&frame->view, gl->def.right_handed, width, height);
    const float *world = frame->view_projection ? frame->view_projection : camera.matrix;
    ct_gl_screen whole = {0, 0, (float)width, (float)height};
    float screen[16];
    ct_gl_screen_matrix(frame->screen.width > 0 ? frame->screen : whole, screen);
    pass.near_plane = camera.near_plane;
    pass.far_plane = camera.far_plane;

    bool uploaded = false;
    GLuint picture = 0;
    for (int i = 0; i < list->batch_count; i++) {
        const ct_batch *batch = &list->batches[i];
        ct_pass kind = batch->material.pass;
        if (kind < first || kind > last || batch->count <= 0) continue;
        if (!uploaded) upload(gl, list);
        uploaded = true;
        if (kind == CT_PASS_DISTORTION && !picture) picture = copy_picture(gl, pass.viewport);
        pass.matrix = kind == CT_PASS_WORLD || kind == CT_PASS_DISTORTION ? world : screen;
        pass.scene = kind == CT_PASS_DISTORTION ? picture : frame->depth_texture;
        ct_gl_materials_use(&gl->materials, &batch->material, &pass);
        (batch->geometry == CT_GEOMETRY_QUADS ? draw_quads : draw_triangles)(gl, batch);
    }
}

static ct_gl_state begin(void) {
    ct_gl_state state = ct_gl_state_borrow();
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    return state;
}

void ct_gl_draw_back(ct_gl *gl, const ct_draw_list *list, const ct_gl_frame *frame) {
    if (!list) return;
    ct_gl_state state = begin();
    draw_passes(gl, list, frame, CT_PASS_SCREEN_BACK, CT_PASS_SCREEN_BACK);
    ct_gl_state_give_back(&state);
}

void ct_gl_draw(ct_gl *gl, const ct_draw_list *list, const ct_gl_frame *frame) {
    if (!list) return;
    ct_gl_state state = begin();
    for (int i = 0; !gl->def.no_projected && i < list->handover_count; i++) {
        ct_gl_projection projection;
        if (ct_gl_project(&list->handovers[i], &gl->def.ground, &projection)) {
            draw_passes(gl, &projection.list, frame, CT_PASS_WORLD, CT_PASS_WORLD);
        }
    }
    draw_passes(gl, list, frame, CT_PASS_WORLD, CT_PASS_SCREEN_FRONT);
    ct_gl_state_give_back(&state);
}
