#include "effect/renderers/shell.h"

#include "effect/renderers/renderer.h"

ct_shell_point *ct_shell_plan(ct_element *element, ct_compilation *compilation, int pairs) {
    size_t size = sizeof(ct_shell) + 2 * (size_t)pairs * sizeof(ct_shell_point);
    ct_shell *shell = ct_arena_allocate(compilation->arena, 1, size);
    if (!shell) return NULL;
    shell->pairs = pairs;
    element->plan = shell;
    return shell->points;
}

void ct_shell_draw(const ct_particle *particle, ct_canvas *canvas, const ct_transform *space,
                   ct_color color) {
    const ct_shell *shell = particle->element->plan;
    ct_vertex *vertices = ct_canvas_grid(canvas, 2, shell->pairs);
    if (!vertices) return;
    ct_cell cell = ct_particle_cell(particle);
    for (int i = 0; i < 2 * shell->pairs; i++) {
        const ct_shell_point *point = &shell->points[i];
        ct_vec3 position = ct_transform_point(space, point->position);
        vertices[i] = ct_cell_vertex(&cell, position, point->s, point->t, color);
    }
}
