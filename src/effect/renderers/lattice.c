#include "effect/renderers/lattice.h"

#include "effect/kernels/kernels.h"

ct_lattice *ct_lattice_plan(ct_element *element, ct_compilation *compilation, int columns, int rows,
                            int shapes) {
    const int blocks = (columns * rows + CT_BLOCK - 1) / CT_BLOCK;
    size_t size = sizeof(ct_lattice) + (size_t)shapes * (size_t)blocks * sizeof(ct_lattice_block);
    ct_lattice *lattice = ct_arena_allocate(compilation->arena, 1, size);
    if (lattice)
        lattice->columns = columns, lattice->rows = rows, lattice->blocks_in_shape = blocks;
    element->plan = lattice;
    return lattice;
}

void ct_lattice_set(ct_lattice *lattice, int shape, int index, ct_vertex vertex) {
    ct_lattice_block *block = &lattice->blocks[shape * lattice->blocks_in_shape + index / CT_BLOCK];
    const int i = index % CT_BLOCK;
    block->x[i] = vertex.position.x, block->y[i] = vertex.position.y,
    block->z[i] = vertex.position.z;
    block->s[i] = vertex.u, block->t[i] = vertex.v;
    block->color[i] = vertex.color;
}

ct_vertex *ct_lattice_draw(const ct_particle *particle, ct_canvas *canvas, ct_lattice_blend blend,
                           const ct_transform *space, ct_color color) {
    const ct_lattice_job job = {particle->element->plan, blend, space, ct_particle_cell(particle),
                                color};
    ct_vertex *vertices = ct_canvas_grid(canvas, job.lattice->columns, job.lattice->rows);
    if (vertices) particle->scope->kernels->lattice(&job, vertices);
    return vertices;
}
