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

ct_scope *ct_draw_queue_enter(ct_draw_queue *queue, const ct_scope *scope, uint32_t effect_number,
                              ct_vec3 origin) {
    const ct_effect_def *effect =
        &((const ct_effect *)ct_catalog_get(&queue->stage->catalog, effect_number))->def;
    ct_draw_entry *added = ct_array_add(&queue->entries, 1);
    if (!added) return NULL;
    const ct_view *view = &queue->stage->view;
    float depth = ct_max(ct_vec3_dot(ct_vec3_sub(origin, view->position), view->forward), 0);
    *added = (ct_draw_entry){*scope, effect_number, CT_PASS_WORLD, effect->quirks.unsorted ? -1 : depth, 0};
    added->scope.camera = &queue->cameras[0];
    if (effect->screen_space) {
        added->scope.camera = &queue->cameras[1];
        added->pass = effect->screen_back ? CT_PASS_SCREEN_BACK : CT_PASS_SCREEN_FRONT;
        added->depth = effect->quirks.unsorted ? -1 : 0;
    }
    return &added->scope;
}

bool ct_draw_queue_hide(ct_draw_queue *queue, bool hidden) {
    bool was = queue->hidden;
    queue->hidden = hidden;
    return was;
}

void ct_draw_queue_add(ct_draw_queue *queue, const ct_live *live) {
    int entry_index = queue->entries.count - 1;
    const ct_draw_entry *owner = ct_array_at(&queue->entries, entry_index);
    bool distorts_screen =
        owner->pass != CT_PASS_WORLD && live->element->material.pass == CT_PASS_DISTORTION;
    if (queue->hidden || distorts_screen) return;
    ct_draw_item *added = ct_array_add(&queue->items, 1);
    ct_draw_turn *turn = added ? ct_array_add(&queue->turns, 1) : NULL;
    if (!turn) {
        queue->items.count = queue->turns.count;
        return;
    }
    *turn =
        (ct_draw_turn){ct_draw_order_of(live->element, ct_draw_pass_of(owner, live->element), owner->depth),
                       queue->number, queue->items.count - 1};
    *added = (ct_draw_item){live->effect,   live->element, live->run,
                    live->timeline, live->carrier, .entry = entry_index};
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
