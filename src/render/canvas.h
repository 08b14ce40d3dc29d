/* The arrays that renderers draw into. The draw list's own are one canvas; with threads, each task
 * draws on a canvas of its own, and these are then joined. */
#ifndef CT_RENDER_CANVAS_H
#define CT_RENDER_CANVAS_H

#include "cantrip/element_class.h"

#include "base/array.h"
#include "base/gate.h"
#include "base/stage.h"
#include "render/surface.h"

/* Kernels write whole vectors of up to this many pairs of vertices. */
enum { CT_MOST_LANES = 8 };
enum { CT_MOST_ITEM_VERTICES = 1 << 23 };

/* A place in each of a canvas's arrays. */
typedef struct ct_canvas_place {
    int quad, vertex, index, instance, shading, detail;
} ct_canvas_place;

/* It must not move once it is set up. */
struct ct_canvas {
    ct_array batches, quads, vertices, indices;
    ct_array instances, shadings, details;
    bool is_full;         /* it is for the full list */
    ct_material material; /* of what is being drawn */
    uint32_t streams;     /* CT_FEATURE_VARIES and CT_FEATURE_DETAILS, if that has them */
    int vertices_left;    /* to its instance */
    int shed_count;

    ct_canvas_place begun;  /* what is being drawn starts here */
    ct_canvas_place shaded; /* all before this has its shading and details */
    ct_canvas_place joins;  /* where it goes in the canvas that it joins */
    ct_gate gate;
};

void ct_canvas_init(ct_canvas *canvas, const ct_allocator *allocator);
void ct_canvas_free(ct_canvas *canvas);
void ct_canvas_clear(ct_canvas *canvas, bool is_full);

static inline ct_canvas_place ct_canvas_end_place(const ct_canvas *canvas) {
    return (ct_canvas_place){canvas->quads.count,    canvas->vertices.count,
                             canvas->indices.count,  canvas->instances.count,
                             canvas->shadings.count, canvas->details.count};
}

/* Starts what one item draws, and gives it CT_MOST_ITEM_VERTICES; false if this list leaves it out.
 */
static inline bool ct_canvas_begin(ct_canvas *canvas, const ct_surface *surface, ct_pass pass) {
    const ct_material *material = canvas->is_full ? &surface->full : &surface->material;
    if (surface->is_full_only && !canvas->is_full) return false;
    if (canvas->material.id != material->id || canvas->material.pass != pass) {
        const uint32_t bits = material->features ? material->features->bits : 0;
        canvas->material = ct_material_in_pass(material, pass);
        canvas->streams = bits & (CT_FEATURE_VARIES | CT_FEATURE_DETAILS);
    }
    canvas->begun = canvas->shaded = ct_canvas_end_place(canvas);
    canvas->vertices_left = CT_MOST_ITEM_VERTICES;
    return true;
}

/* Adds instances of a frame that has been through ct_static_mesh_prepare; in the plain list, as
 * triangles. False if they are left out. */
bool ct_canvas_meshes(ct_canvas *canvas, const ct_static_frame *frame,
                      const ct_mesh_instance *instances, int count);
/* Adds triangles for the caller to fill in; their indices count from `*first`. NULL if left out. */
ct_vertex *ct_canvas_triangles(ct_canvas *canvas, int64_t vertex_count, int64_t index_count,
                               uint32_t **indices, uint32_t *first);
/* Fills each frame's `id` and `is_white`. The mesh must be the effect's own copy. */
void ct_static_mesh_prepare(const ct_static_mesh *mesh);

/* Whether anything reads a shading of what is being drawn. If not, the next two do nothing. */
static inline bool ct_canvas_is_shaded(const ct_canvas *canvas) {
    return canvas->streams != 0;
}

/* Gives one shading to all that has been added, and filled in, since the last of these two calls.
 * Triangles get their normals and tangents from their positions, and their (s, t) from where their
 * texture coordinates lie in its main rectangle. */
void ct_canvas_shade(ct_canvas *canvas, const ct_shading *shading);
/* In place of that: a shading for each of the last `count` quads or mesh instances, for the caller
 * to fill in. NULL if they need none. ct_canvas_drop_quads takes these back too. */
ct_shading *ct_canvas_shadings(ct_canvas *canvas, int count);

/* Gives the material's usual shading to whatever still has none. */
static inline void ct_canvas_end(ct_canvas *canvas) {
    if (canvas->streams) ct_canvas_shade(canvas, &canvas->material.features->shading);
}

/* As a grid of two columns, with room after it for a kernel to write a whole vector of pairs. */
ct_vertex *ct_canvas_strip(ct_canvas *canvas, int pairs);

/* For `draw`: takes back the last `count` of the quads just added. */
static inline void ct_canvas_drop_quads(ct_canvas *canvas, int count) {
    ((ct_batch *)canvas->batches.items)[canvas->batches.count - 1].count -= count;
    canvas->quads.count -= count;
    if (!(canvas->streams & CT_FEATURE_VARIES)) return;
    canvas->shadings.count -= count;
    if (canvas->shaded.shading > canvas->shadings.count)
        canvas->shaded.shading = canvas->shadings.count;
}

/* Takes what has been added since ct_canvas_begin to a right-handed host's space. */
void ct_canvas_mirror(ct_canvas *canvas);
/* Without a last one that is empty. */
int ct_canvas_batch_count(const ct_canvas *canvas);

/* What falls to a part varies from frame to frame, so it keeps room for more. */
void ct_canvas_keep_room(ct_canvas *part);
/* Serially and in order: adds the part's batches and sets room aside; false if memory runs out. */
bool ct_canvas_join(ct_canvas *whole, ct_canvas *part);
/* On any thread, once all parts have joined: fills that room. */
void ct_canvas_copy(const ct_canvas *whole, const ct_canvas *part);

#endif
