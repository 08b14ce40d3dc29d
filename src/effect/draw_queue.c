#include "effect/draw_queue.h"

#include "base/memory.h"
#include "base/mirror.h"
#include "effect/kernels/kernels.h"
#include "render/order.h"

#define USUAL_FOV_Y 0.9f

#define ARRAYS_OF(queue)                                                                           \
    {                                                                                              \
        &(queue)->looks, &(queue)->quads, &(queue)->indices, &(queue)->items, &(queue)->turns,     \
            &(queue)->lights, &(queue)->handovers, &(queue)->sources, &(queue)->scratch,           \
            &(queue)->order, &(queue)->keys                                                        \
    }

void ct_draw_queue_init(ct_draw_queue *queue, int number, const ct_stage *stage,
                        const ct_camera cameras[2]) {
    const ct_allocator *gated = &queue->gate.allocator;
    *queue = (ct_draw_queue){.stage = stage,
                             .cameras = cameras,
                             .number = number,
                             .looks = CT_ARRAY_OF(ct_look, gated),
                             .quads = CT_ARRAY_OF(ct_quad, gated),
                             .sources = CT_ARRAY_OF(unsigned char *, gated),
                             .indices = CT_ARRAY_OF(int32_t, gated),
                             .scratch = CT_ARRAY_OF(float[4], gated),
                             .order = CT_ARRAY_OF(int32_t, gated),
                             .keys = CT_ARRAY_OF(ct_draw_turn, gated),
                             .items = CT_ARRAY_OF(ct_draw_item, gated),
                             .turns = CT_ARRAY_OF(ct_draw_turn, gated),
                             .lights = CT_ARRAY_OF(ct_light, gated),
                             .handovers = CT_ARRAY_OF(ct_handover, gated)};
    ct_gate_init(&queue->gate, &stage->def.allocator);
}

void ct_draw_queue_free(ct_draw_queue *queue) {
    ct_array *arrays[] = ARRAYS_OF(queue);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) ct_array_free(arrays[i]);
}

void ct_draw_queue_clear(ct_draw_queue *queue) {
    ct_array *arrays[] = ARRAYS_OF(queue);
    for (int i = 0; i < CT_COUNT_OF(arrays); i++) arrays[i]->count = 0;
    queue->gate.overflowed = false;
}

float ct_view_height_per_depth(const ct_view *view) {
    float half_angle = (view->fov_y > 0 ? view->fov_y : USUAL_FOV_Y) / 2;
    return 2 * ct_sin(half_angle) / ct_cos(half_angle);
}

ct_draw_item *ct_draw_queue_item(ct_draw_queue *queue, ct_particles *pool, int run) {
    const ct_surface *surface = &pool->element->surface;
    if (queue->pass != CT_PASS_WORLD && surface->material.pass == CT_PASS_DISTORTION) return NULL;
    ct_pass pass = queue->pass == CT_PASS_WORLD ? surface->material.pass : queue->pass;
    int item = queue->items.count;
    ct_draw_item *added = ct_array_add(&queue->items, 1);
    ct_draw_turn *turn = added ? ct_array_add(&queue->turns, 1) : NULL;
    if (!turn) {
        queue->items.count = queue->turns.count;
        return NULL;
    }
    float depth = run == CT_NO_INDEX ? -1 : ct_run_visibility(pool->system, run)->depth;
    int instance = depth < 0 ? 0 : ct_run_at(pool->system, run)->instance;
    *turn = (ct_draw_turn){ct_order_of(surface->order, pass, depth, instance), queue->number, item};
    *added = (ct_draw_item){pool, .pass = (uint8_t)pass, .effect = queue->effect};
    return added;
}

void ct_draw_queue_add(ct_draw_queue *queue, const ct_particle *particle) {
    ct_draw_item *added = ct_draw_queue_item(queue, particle->pool, particle->node->head.run);
    if (added) added->node = particle->node, added->per_life = queue->per_life;
}

void ct_draw_queue_light(ct_draw_queue *queue, const ct_light *light) {
    ct_light *added = ct_array_add(&queue->lights, 1);
    if (!added) return;
    *added = *light;
    added->position = ct_mirror(queue->stage, light->position);
    added->direction = ct_mirror(queue->stage, light->direction);
}

ct_handover *ct_draw_queue_hand_over(ct_draw_queue *queue, const ct_particle *particle,
                                     const ct_transform *transform, ct_color color) {
    ct_handover *added = ct_array_add(&queue->handovers, 1);
    if (!added) return NULL;
    const ct_client client = ct_particle_client(particle);
    *added = (ct_handover){.element = particle->element->def,
                           .material = particle->element->surface.material,
                           .instance = client.instance,
                           .owner = client.owner,
                           .transform = ct_mirror_transform(queue->stage, transform),
                           .color = color,
                           .age_ms = particle->node->age_ms,
                           .owner_speed = 1};
    return added;
}
