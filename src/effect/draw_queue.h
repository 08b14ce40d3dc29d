/* Builds the draw list: elements are queued, sorted into few batches, and then asked to draw
 * on a canvas. */
#ifndef CT_EFFECT_DRAW_QUEUE_H
#define CT_EFFECT_DRAW_QUEUE_H

#include "cantrip/profile.h"

#include "effect/element.h"

ct_draw_queue *ct_draw_queue_create(const ct_stage *stage);
void ct_draw_queue_destroy(ct_draw_queue *queue);

void ct_draw_queue_begin(ct_draw_queue *queue);
/* What follows belongs to this top-level effect. The scope is copied; use the copy returned, which
 * is NULL if memory runs out. */
ct_scope *ct_draw_queue_enter(ct_draw_queue *queue, const ct_scope *scope, uint32_t effect_number,
                              ct_vec3 origin);
/* Draws all that was queued. The list is in the host's space. */
const ct_draw_list *ct_draw_queue_finish(ct_draw_queue *queue);

/* Adds what the last list holds to the rows of its effects' catalog numbers. */
void ct_draw_queue_add_costs(const ct_draw_queue *queue, ct_effect_cost *costs);

/* While hidden, effects are walked only for their lights. Returns what it was before. */
bool ct_draw_queue_hide(ct_draw_queue *queue, bool hidden);

/* For `gather`. */
void ct_draw_queue_add(ct_draw_queue *queue, const ct_live *live);
void ct_draw_queue_light(ct_draw_queue *queue, const ct_light *light);
/* Returns what it added, for the element to complete; or NULL. */
ct_handover *ct_draw_queue_hand_over(ct_draw_queue *queue, const ct_live *live,
                                     const ct_transform *transform, ct_color color,
                                     float owner_speed);

#endif
