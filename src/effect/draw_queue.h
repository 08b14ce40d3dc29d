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
    int entry;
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
    bool hidden;
    ct_gate gate;
};

void ct_draw_queue_init(ct_draw_queue *queue, int number, const ct_stage *stage,
                        const ct_camera cameras[2]);
void ct_draw_queue_free(ct_draw_queue *queue);
void ct_draw_queue_clear(ct_draw_queue *queue);

/* What follows belongs to this top-level effect. The scope is copied; use the copy returned, which
 * is NULL if memory runs out. */
ct_scope *ct_draw_queue_enter(ct_draw_queue *queue, const ct_scope *scope, uint32_t effect_number,
                              ct_vec3 origin);
/* While hidden, effects are walked only for their lights. Returns what it was before. */
bool ct_draw_queue_hide(ct_draw_queue *queue, bool hidden);

/* For `gather`. */
void ct_draw_queue_add(ct_draw_queue *queue, const ct_live *live);
void ct_draw_queue_light(ct_draw_queue *queue, const ct_light *light);
/* Returns what it added, for the element to complete; or NULL. */
ct_handover *ct_draw_queue_hand_over(ct_draw_queue *queue, const ct_live *live,
                                     const ct_transform *transform, ct_color color,
                                     float owner_speed);

static inline ct_pass ct_draw_pass_of(const ct_draw_entry *owner, const ct_element *element) {
    return owner->pass == CT_PASS_WORLD ? element->material.pass : owner->pass;
}

#endif
