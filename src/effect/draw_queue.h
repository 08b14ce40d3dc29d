/* What systems offer to a draw list: things that are to draw, lights and handovers. With threads,
 * each task fills a queue of its own. */
#ifndef CT_EFFECT_DRAW_QUEUE_H
#define CT_EFFECT_DRAW_QUEUE_H

#include "base/gate.h"
#include "effect/sim/particle.h"

/* One particle with a node, or some of a pool. */
typedef struct ct_draw_item {
    ct_particles *pool;
    ct_node *node;    /* or NULL */
    int first, count; /* this and `looks` and `form` are for the renderer's `draw_pool` */
    int looks;
    int weight; /* about how many quads; at least 1 */
    uint8_t form;
    uint8_t pass;
    uint32_t effect;     /* the catalog number of its instance's */
    int quads, vertices; /* what it drew */
    float draw_ms;
    float per_life; /* of its node, if its material has values */
} ct_draw_item;

/* It must not move once it is set up. */
struct ct_draw_queue {
    const ct_stage *stage;
    const ct_camera *cameras; /* the scene's and the screen's */
    int number;               /* among the queues of its draw list */
    ct_array items, turns;
    ct_array lights, handovers;
    ct_array scratch, order, keys; /* for transforms: 16 bytes, int32_t and ct_draw_turn each */
    ct_array looks, quads,
        indices;      /* of ct_look, ct_quad and int32_t: room for renderers to work */
    ct_array sources; /* beside `quads`, if their material has values: each one's particle */
    uint32_t effect;  /* this and the next: of the system being gathered */
    ct_pass pass;
    float per_life; /* of the node being gathered, if its material has values */
    ct_gate gate;
};

void ct_draw_queue_init(ct_draw_queue *queue, int number, const ct_stage *stage,
                        const ct_camera cameras[2]);
void ct_draw_queue_free(ct_draw_queue *queue);
void ct_draw_queue_clear(ct_draw_queue *queue);

static inline ct_visibility *ct_run_visibility(const ct_system *system, int run) {
    return (ct_visibility *)system->visibility.items + run;
}

/* The picture's height in metres, for each metre of depth. */
float ct_view_height_per_depth(const ct_view *view);

/* Whether the particles of a group are offered. It may still be hidden; see ct_visibility. */
CT_ALWAYS_INLINE bool ct_group_shows(const ct_particles *pool, int group,
                                     const ct_draw_queue *queue) {
    const ct_element *element = pool->element;
    const int index = element->parent ? ct_group_parent(pool, group)->run : group;
    const ct_run *run = ct_run_at(pool->system, index);
    if (!ct_run_visibility(pool->system, index)->shown ||
        (element->vanishes && run->settings.fading) ||
        ct_run_is_far(run, element, &queue->cameras[pool->system->on_screen])) {
        return false;
    }
    for (const ct_element *above = element->parent; above && above->may_hide;
         above = above->parent) {
        const ct_node *node = ct_node_at(&pool->system->pools[above->index], group);
        if (node->head.life == CT_ALIVE && !node->shown) return false;
        group = node->group;
    }
    return true;
}

/* Queues something of a pool, in the place in the order that a run has; with CT_NO_INDEX, by its
 * material alone. Returns it to be completed, or NULL. */
ct_draw_item *ct_draw_queue_item(ct_draw_queue *queue, ct_particles *pool, int run);
void ct_draw_queue_add(ct_draw_queue *queue, const ct_particle *particle);

void ct_draw_queue_light(ct_draw_queue *queue, const ct_light *light);
/* Returns what it added, for the renderer to complete; or NULL. */
ct_handover *ct_draw_queue_hand_over(ct_draw_queue *queue, const ct_particle *particle,
                                     const ct_transform *transform, ct_color color);

#endif
