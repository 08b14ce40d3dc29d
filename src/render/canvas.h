/* The arrays that renderers draw into. The draw list's own are one canvas; with threads, each task
 * draws on a canvas of its own, and these are then joined. */
#ifndef CT_RENDER_CANVAS_H
#define CT_RENDER_CANVAS_H

#include "cantrip/element_class.h"

#include "base/gate.h"
#include "base/stage.h"
#include "render/surface.h"

/* Kernels write whole vectors of up to this many pairs of vertices. */
enum { CT_MOST_LANES = 8 };

/* It must not move once it is set up. */
struct ct_canvas {
    ct_array batches, quads, vertices, indices;
    ct_material material; /* of what is being drawn */
    int vertices_left;    /* to its instance */
    int shed_count;

    int first_quad, first_vertex, first_index; /* where it goes in the canvas that it joins */
    ct_gate gate;
};

void ct_canvas_init(ct_canvas *canvas, const ct_allocator *allocator);
void ct_canvas_free(ct_canvas *canvas);
void ct_canvas_clear(ct_canvas *canvas);
/* As a grid of two columns, with room after it for a kernel to write a whole vector of pairs. */
ct_vertex *ct_canvas_strip(ct_canvas *canvas, int pairs);

/* For `draw`: takes back the last `count` of the quads just added. */
static inline void ct_canvas_drop_quads(ct_canvas *canvas, int count) {
    ((ct_batch *)canvas->batches.items)[canvas->batches.count - 1].count -= count;
    canvas->quads.count -= count;
}

/* Takes what has been added since from the simulation's space to the host's. */
void ct_canvas_mirror(ct_canvas *canvas, const ct_stage *stage, int first_quad, int first_vertex);
/* Without a last one that is empty. */
int ct_canvas_batch_count(const ct_canvas *canvas);

/* What falls to a part varies from frame to frame, so it keeps room for more. */
void ct_canvas_keep_room(ct_canvas *part);
/* Serially and in order: adds the part's batches and sets room aside; false if memory runs out. */
bool ct_canvas_join(ct_canvas *whole, ct_canvas *part);
/* On any thread, once all parts have joined: fills that room. */
void ct_canvas_copy(const ct_canvas *whole, const ct_canvas *part);

#endif
