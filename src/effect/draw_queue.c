#include "effect/draw_queue.h"

#include "base/memory.h"
#include "base/mirror.h"
#include "effect/draw_order.h"
#include "effect/effect.h"

#define ARRAYS_OF(queue)                                                                           \
    { &(queue)->entries, &(queue)->items, &(queue)->turns, &(queue)->lights, &(queue)->handovers }

void ct_draw_queue_init(ct_draw_queue *queue, int number, const ct_stage *stage,
                        const ct_camera cameras[2]) {
    const ct_allocator *gated = &queue->gate.allocator;
    *queue = (ct_draw_queue){.stage = stage,
                             .cameras = cameras,
                             .number = number,
                             .entries = CT_ARRAY_OF(ct_draw_entry, gated),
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

void ct_draw_queue_add_piece(ct_draw_queue *queue, const ct_live *live, int piece) {
    const ct_element *element = live->element;
    int entry = queue->entries.count - 1, item = queue->items.count;
    const ct_draw_entry *owner = (const ct_draw_entry *)queue->entries.items + entry;
    bool distorts_screen =
        owner->pass != CT_PASS_WORLD && element->material.pass == CT_PASS_DISTORTION;
    if (queue->hidden || distorts_screen) return;
    ct_draw_item *added = ct_array_add(&queue->items, 1);
    ct_draw_turn *turn = added ? ct_array_add(&queue->turns, 1) : NULL;
    if (!turn) {
        queue->items.count = queue->turns.count;
        return;
    }
    *turn = (ct_draw_turn){ct_draw_order_of(element, ct_draw_pass_of(owner, element), owner->depth),
                           queue->number, item};
    *added = (ct_draw_item){live->effect,  element,        live->run,     live->timeline,
                            live->carrier, .entry = entry, .piece = piece};
}

void ct_draw_queue_light(ct_draw_queue *queue, const ct_light *light) {
    ct_light *added = ct_array_add(&queue->lights, 1);
    if (!added) return;
    *added = *light;
    added->position = ct_mirror(queue->stage, light->position);
    added->direction = ct_mirror(queue->stage, light->direction);
}

ct_handover *ct_draw_queue_hand_over(ct_draw_queue *queue, const ct_live *live,
                                     const ct_transform *transform, ct_color color,
                                     float owner_speed) {
    ct_handover *added = queue->hidden ? NULL : ct_array_add(&queue->handovers, 1);
    if (!added) return NULL;
    *added = (ct_handover){.element = live->def,
                           .material = live->element->material,
                           .instance = live->scope->instance,
                           .owner = live->scope->owner,
                           .transform = ct_mirror_transform(queue->stage, transform),
                           .color = color,
                           .age_ms = live->timeline->age_ms,
                           .owner_speed = owner_speed};
    return added;
}
