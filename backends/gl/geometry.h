/* A draw list's arrays in buffers and textures, and the calls that draw a batch of them. */
#ifndef CT_GL_GEOMETRY_H
#define CT_GL_GEOMETRY_H

#include "base/array.h"
#include "base/map.h"
#include "cantrip/draw.h"
#include "gl/objects.h"

/* A texture of four floats a texel, which only grows. */
typedef struct ct_gl_table {
    GLuint texture;
    int rows;
} ct_gl_table;

typedef struct ct_gl_geometry {
    GLuint quad_array, triangle_array, mesh_array;
    GLuint quads, vertices, indices, instances;
    ct_gl_table shadings, details;
    ct_map meshes;         /* by id, to the first of its two buffers */
    ct_array mesh_buffers; /* of GLuint */
} ct_gl_geometry;

/* Each of these changes the state that ct_gl_state holds. */
void ct_gl_geometry_init(ct_gl_geometry *geometry);
void ct_gl_geometry_free(ct_gl_geometry *geometry);
/* Each is uploaded again when next drawn. */
void ct_gl_geometry_forget_meshes(ct_gl_geometry *geometry);
/* It binds the tables too, with that sampler. */
void ct_gl_geometry_upload(ct_gl_geometry *geometry, const ct_draw_list *list, GLuint sampler);
void ct_gl_geometry_draw(ct_gl_geometry *geometry, const ct_batch *batch);

#endif
