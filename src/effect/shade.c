#include "effect/shade.h"

#include "effect/renderers/renderer.h"

#include <string.h>

static void map_quad(ct_quad *quad, ct_uv_rect rect) {
    quad->u0 = rect.x + quad->u0 * rect.width, quad->u1 = rect.x + quad->u1 * rect.width;
    quad->v0 = rect.y + quad->v0 * rect.height, quad->v1 = rect.y + quad->v1 * rect.height;
}

float ct_shade_per_life(const ct_element *element, ct_slot slot) {
    return ct_layout_has(slot.layout, CT_LIFE) ? 1 / ct_max(*ct_slot_floats(slot, CT_LIFE), FLT_MIN)
                                               : element->per_life;
}

void ct_shade_node(const ct_particle *particle, float per_life, ct_canvas *canvas) {
    const ct_parent *head = &particle->node->head;
    double age_s = head->elapsed_ms / 1000;
    if (per_life == 0 && age_s >= 2 * CT_SHADING_WRAP_S)
        age_s = CT_SHADING_WRAP_S + fmod(age_s, CT_SHADING_WRAP_S);
    const ct_shading_subject subject = {ct_run_parameters(particle->pool->system, head->run),
                                        head->seed, (float)age_s, per_life};
    ct_shading shading = ct_shading_of(particle->element->shading, &subject);
    const ct_uv_rect rect = shading.rects[CT_MAP_MAIN];
    for (int i = canvas->begun.quad; i < canvas->quads.count; i++)
        map_quad(ct_array_at(&canvas->quads, i), rect);
    ct_vertex *vertices = canvas->vertices.items;
    for (int i = canvas->begun.vertex; i < canvas->vertices.count; i++) {
        vertices[i].u = rect.x + vertices[i].u * rect.width;
        vertices[i].v = rect.y + vertices[i].v * rect.height;
    }
    const ct_cell cell = ct_particle_cell(particle);
    if (!particle->element->renderer->use.whole_texture)
        shading.rects[CT_MAP_MAIN] = ct_cell_within(&cell, rect);
    ct_canvas_shade(canvas, &shading);
}

void ct_shade_quad(const ct_particles *pool, ct_slot slot, ct_quad *quad, ct_shading *shading) {
    const ct_shading_plan *plan = pool->element->shading;
    const int run = ct_group_parent(pool, ct_slot_index(slot, CT_GROUP))->run;
    ct_shading_subject subject = {ct_run_parameters(pool->system, run), 0,
                                  *ct_slot_floats(slot, CT_AGE),
                                  ct_shade_per_life(pool->element, slot)};
    if (plan->needs_seed) memcpy(&subject.seed, ct_slot_floats(slot, CT_SEED), sizeof subject.seed);
    if (!shading) {
        map_quad(quad, ct_shading_main_rect(plan, &subject));
        return;
    }
    *shading = ct_shading_of(plan, &subject);
    map_quad(quad, shading->rects[CT_MAP_MAIN]);
    shading->rects[CT_MAP_MAIN] =
        (ct_uv_rect){quad->u0, quad->v0, quad->u1 - quad->u0, quad->v1 - quad->v0};
}
