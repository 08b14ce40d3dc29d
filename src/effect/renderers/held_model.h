/* How a model that lingers without its leader stood when it last had one. */
#ifndef CT_EFFECT_RENDERERS_HELD_MODEL_H
#define CT_EFFECT_RENDERERS_HELD_MODEL_H

#include "effect/draw_queue.h"

/* It comes last in the renderer's state, and only where the element lingers. */
typedef struct ct_held_model {
    ct_transform placed;
    ct_color color;
    uint32_t taken;
} ct_held_model;

static inline void ct_held_model_prepare(ct_element *element) {
    if (element->lingers) element->state_size += sizeof(ct_held_model);
}

static inline ct_held_model *ct_held_model_of(const ct_particle *particle) {
    return (ct_held_model *)((char *)particle->state + particle->element->state_size) - 1;
}

static inline void ct_held_model_shift(const ct_particle *particle, ct_vec3 by) {
    if (!particle->element->lingers) return;
    ct_transform *placed = &ct_held_model_of(particle)->placed;
    placed->origin = ct_vec3_add(placed->origin, by);
}

/* Hands the model over as it is given, or as it was held. */
static inline void ct_held_model_hand_over(const ct_particle *particle, ct_draw_queue *queue,
                                           ct_transform placed, ct_color color) {
    if (particle->element->lingers && !particle->node->head.awake) {
        const ct_held_model *held = ct_held_model_of(particle);
        if (!held->taken) return;
        placed = held->placed, color = held->color;
    }
    ct_draw_queue_hand_over(queue, particle, &placed, color);
}

#endif
