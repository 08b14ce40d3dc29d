/* What effects offer to a draw list: elements that are to draw, lights and handovers. With threads,
 * each task fills a queue of its own. */
#ifndef CT_EFFECT_DRAW_QUEUE_H
#define CT_EFFECT_DRAW_QUEUE_H

#include "base/gate.h"
#include "effect/element.h"

/* A top-level effect. */
typedef struct ct_draw_entry {
    ct_scope scope;
    uint32_t effect; /* its catalog number */
    ct_pass pass;
    float depth; /* negative if it is not to be sorted */
    atomic_int vertex_count;
} ct_draw_entry;

/* Enough to find a queued element again. */
typedef struct ct_draw_item {
    const ct_effect *effect;
    const ct_element *element;
    ct_run *run;
    ct_timeline *timeline;
    const ct_carrier *carrier;
    int entry, piece;
    int quads, vertices; /* what it drew */
    float draw_ms;
} ct_draw_item;

/* It must not move once it is set up. */
struct ct_draw_queue {
    const ct_stage *stage;
    const ct_camera *cameras; /* the scene's and the screen's */
    int number;               /* among the queues of its draw list */
    ct_array entries, items, turns;
    ct_array lights, handovers;
    bool hidden; /* effects are being walked only for their lights */
    ct_gate gate;
};

void ct_draw_queue_init(ct_draw_queue *queue, int number, const ct_stage *stage,
                        const ct_camera cameras[2]);
void ct_draw_queue_free(ct_draw_queue *queue);
void ct_draw_queue_clear(ct_draw_queue *queue);

/* What follows belongs to this top-level effect. Returns its scope, to be filled in; or NULL if
 * memory runs out. */
static inline ct_scope *ct_draw_queue_enter(ct_draw_queue *queue, const ct_effect_def *effect,
                                            uint32_t number, ct_vec3 origin) {
    ct_draw_entry *added = ct_array_add(&queue->entries, 1);
    if (!added) return NULL;
    const ct_camera *camera = &queue->cameras[0];
    added->effect = number;
    added->pass = CT_PASS_WORLD;
    added->depth = ct_max(ct_vec3_dot(ct_vec3_sub(origin, camera->eye), camera->forward), 0);
    atomic_init(&added->vertex_count, 0);
    if (effect->screen_space) {
        added->pass = effect->screen_back ? CT_PASS_SCREEN_BACK : CT_PASS_SCREEN_FRONT;
        added->depth = 0;
    }
    if (effect->quirks.unsorted) added->depth = -1;
    return &added->scope;
}

/* For `gather`. An element that is queued in pieces, numbered from 1, is asked to draw each in
 * turn, perhaps on different tasks. */
void ct_draw_queue_add_piece(ct_draw_queue *queue, const ct_live *live, int piece);

static inline void ct_draw_queue_add(ct_draw_queue *queue, const ct_live *live) {
    ct_draw_queue_add_piece(queue, live, 0);
}

void ct_draw_queue_light(ct_draw_queue *queue, const ct_light *light);
/* Returns what it added, for the element to complete; or NULL. */
ct_handover *ct_draw_queue_hand_over(ct_draw_queue *queue, const ct_live *live,
                                     const ct_transform *transform, ct_color color,
                                     float owner_speed);

static inline ct_pass ct_draw_pass_of(const ct_draw_entry *owner, const ct_element *element) {
    return owner->pass == CT_PASS_WORLD ? element->material.pass : owner->pass;
}

#endif
