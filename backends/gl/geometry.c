#include "gl/geometry.h"

#include "gl/programs.h"
#include "gl/state.h"

enum { TEXEL_BYTES = 4 * sizeof(float) };

/* The items of the bound buffer. */
typedef struct stream {
    size_t stride, start;
    bool is_instanced;
} stream;

/* With a count of 0, it is a colour. */
static void point(stream of, GLuint input, int floats, size_t offset) {
    glEnableVertexAttribArray(input);
    glVertexAttribDivisor(input, of.is_instanced);
    glVertexAttribPointer(input, floats ? floats : 4, floats ? GL_FLOAT : GL_UNSIGNED_BYTE, !floats,
                          (GLsizei)of.stride, ct_gl_offset(of.start + offset));
}

void ct_gl_geometry_init(ct_gl_geometry *geometry) {
    *geometry = (ct_gl_geometry){.mesh_buffers = CT_ARRAY_OF(GLuint, NULL)};
    glGenBuffers(1, &geometry->quads);
    glGenBuffers(1, &geometry->vertices);
    glGenBuffers(1, &geometry->indices);
    glGenBuffers(1, &geometry->instances);
    glGenVertexArrays(1, &geometry->quad_array);
    glGenVertexArrays(1, &geometry->triangle_array);
    glGenVertexArrays(1, &geometry->mesh_array);

    const stream vertices = {.stride = sizeof(ct_vertex)};
    glBindVertexArray(geometry->triangle_array);
    glBindBuffer(GL_ARRAY_BUFFER, geometry->vertices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry->indices);
    point(vertices, CT_GL_POSITION, 3, offsetof(ct_vertex, position));
    point(vertices, CT_GL_UV, 2, offsetof(ct_vertex, u));
    point(vertices, CT_GL_COLOR, 0, offsetof(ct_vertex, color));
}

void ct_gl_geometry_forget_meshes(ct_gl_geometry *geometry) {
    glDeleteBuffers(geometry->mesh_buffers.count, geometry->mesh_buffers.items);
    geometry->mesh_buffers.count = 0;
    ct_map_clear(&geometry->meshes);
}

void ct_gl_geometry_free(ct_gl_geometry *geometry) {
    ct_gl_geometry_forget_meshes(geometry);
    ct_array_free(&geometry->mesh_buffers);
    ct_map_free(&geometry->meshes);
    glDeleteVertexArrays(
        3, (GLuint[]){geometry->quad_array, geometry->triangle_array, geometry->mesh_array});
    glDeleteBuffers(
        4, (GLuint[]){geometry->quads, geometry->vertices, geometry->indices, geometry->instances});
    glDeleteTextures(2, (GLuint[]){geometry->shadings.texture, geometry->details.texture});
}

static void fill(GLenum binding, GLuint buffer, const void *items, int count, size_t size,
                 GLenum usage) {
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)((size_t)count * size), items, usage);
}

static void fill_table(ct_gl_table *table, int unit, GLuint sampler, const void *items,
                       size_t bytes) {
    if (bytes == 0) return;
    const int most = ct_gl_integer(GL_MAX_TEXTURE_SIZE);
    const size_t texels = bytes / TEXEL_BYTES, filled = texels / CT_TABLE_WIDTH;
    const int whole = filled < (size_t)most ? (int)filled : most - 1,
              rest = (int)(texels % CT_TABLE_WIDTH);
    if (!table->texture) glGenTextures(1, &table->texture);
    ct_gl_bind(unit, table->texture, sampler);
    if (whole >= table->rows) {
        table->rows = whole < most / 2 ? 2 * whole + 1 : most;
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, CT_TABLE_WIDTH, table->rows, 0, GL_RGBA,
                     GL_FLOAT, NULL);
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, CT_TABLE_WIDTH, whole, GL_RGBA, GL_FLOAT, items);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, whole, rest, 1, GL_RGBA, GL_FLOAT,
                    (const char *)items + (size_t)whole * CT_TABLE_WIDTH * TEXEL_BYTES);
}

void ct_gl_geometry_upload(ct_gl_geometry *geometry, const ct_draw_list *list, GLuint sampler) {
    const GLenum usage = GL_STREAM_DRAW;
    glBindVertexArray(geometry->triangle_array);
    fill(GL_ARRAY_BUFFER, geometry->quads, list->quads, list->quad_count, sizeof(ct_quad), usage);
    fill(GL_ARRAY_BUFFER, geometry->vertices, list->vertices, list->vertex_count, sizeof(ct_vertex),
         usage);
    fill(GL_ELEMENT_ARRAY_BUFFER, geometry->indices, list->indices, list->index_count,
         sizeof(uint32_t), usage);
    fill(GL_ARRAY_BUFFER, geometry->instances, list->mesh_instances, list->mesh_instance_count,
         sizeof(ct_mesh_instance), usage);
    fill_table(&geometry->shadings, CT_GL_SHADINGS_UNIT, sampler, list->shadings,
               (size_t)list->shading_count * sizeof(ct_shading));
    fill_table(&geometry->details, CT_GL_DETAILS_UNIT, sampler, list->details,
               (size_t)list->detail_count * sizeof(ct_vertex_detail));
}

/* OpenGL ES 3.0 has no base instance, so each batch moves the pointers. */
static void draw_quads(const ct_gl_geometry *geometry, const ct_batch *batch) {
    const stream quads = {sizeof(ct_quad), sizeof(ct_quad) * (size_t)batch->first, true};
    glBindVertexArray(geometry->quad_array);
    glBindBuffer(GL_ARRAY_BUFFER, geometry->quads);
    point(quads, CT_GL_POSITION, 3, offsetof(ct_quad, center));
    point(quads, CT_GL_AXES, 3, offsetof(ct_quad, right));
    point(quads, CT_GL_AXES + 1, 3, offsetof(ct_quad, down));
    point(quads, CT_GL_RECT, 4, offsetof(ct_quad, u0));
    point(quads, CT_GL_COLOR, 0, offsetof(ct_quad, color));
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, batch->count);
}

/* Binds its vertices and indices; false if memory runs out. */
static bool bind_mesh(ct_gl_geometry *geometry, const ct_static_frame *mesh) {
    const int known = ct_map_get(&geometry->meshes, mesh->id), next = geometry->mesh_buffers.count;
    if (known >= 0) {
        const GLuint *buffers = ct_array_at(&geometry->mesh_buffers, known);
        glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
        return true;
    }
    if (!ct_array_reserve(&geometry->mesh_buffers, 2) ||
        !ct_map_set(&geometry->meshes, mesh->id, next))
        return false;
    GLuint *buffers = ct_array_add(&geometry->mesh_buffers, 2);
    glGenBuffers(2, buffers);
    fill(GL_ARRAY_BUFFER, buffers[0], mesh->vertices, mesh->vertex_count, sizeof *mesh->vertices,
         GL_STATIC_DRAW);
    fill(GL_ELEMENT_ARRAY_BUFFER, buffers[1], mesh->indices, mesh->index_count,
         sizeof *mesh->indices, GL_STATIC_DRAW);
    return true;
}

static void draw_meshes(ct_gl_geometry *geometry, const ct_batch *batch) {
    const size_t size = sizeof(ct_mesh_instance);
    const stream vertices = {.stride = sizeof(ct_static_vertex)},
                 instances = {size, size * (size_t)batch->first, true};
    glBindVertexArray(geometry->mesh_array);
    if (!bind_mesh(geometry, batch->mesh)) return;
    point(vertices, CT_GL_POSITION, 3, offsetof(ct_static_vertex, position));
    point(vertices, CT_GL_NORMAL, 3, offsetof(ct_static_vertex, normal));
    point(vertices, CT_GL_NORMAL + 1, 3, offsetof(ct_static_vertex, tangent));
    point(vertices, CT_GL_NORMAL + 2, 3, offsetof(ct_static_vertex, binormal));
    point(vertices, CT_GL_UV, 2, offsetof(ct_static_vertex, u));
    point(vertices, CT_GL_COLOR, 0, offsetof(ct_static_vertex, color));
    glBindBuffer(GL_ARRAY_BUFFER, geometry->instances);
    for (GLuint i = 0; i < 4; i++)
        point(instances, CT_GL_AXES + i, 3,
              offsetof(ct_mesh_instance, transform) + i * sizeof(ct_vec3));
    point(instances, CT_GL_RECT, 4, offsetof(ct_mesh_instance, u0));
    point(instances, CT_GL_TINT, 0, offsetof(ct_mesh_instance, color));
    glDrawElementsInstanced(GL_TRIANGLES, batch->mesh->index_count, GL_UNSIGNED_INT, NULL,
                            batch->count);
}

void ct_gl_geometry_draw(ct_gl_geometry *geometry, const ct_batch *batch) {
    if (batch->geometry == CT_GEOMETRY_QUADS) {
        draw_quads(geometry, batch);
    } else if (batch->geometry == CT_GEOMETRY_MESHES) {
        draw_meshes(geometry, batch);
    } else {
        glBindVertexArray(geometry->triangle_array);
        glDrawElements(GL_TRIANGLES, batch->count, GL_UNSIGNED_INT,
                       ct_gl_offset(sizeof(uint32_t) * (size_t)batch->first));
    }
}
