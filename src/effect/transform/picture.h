/* Gathering and drawing particles with a transform. */
#ifndef CT_EFFECT_TRANSFORM_PICTURE_H
#define CT_EFFECT_TRANSFORM_PICTURE_H

#include "effect/draw_queue.h"
#include "render/canvas.h"

/* Takes a system's runs and parents to the moment of the picture; false if memory runs out. */
bool ct_transforms_see(ct_system *system, ct_draw_queue *queue);
/* After that, for a pool whose renderer has `draw_placed`. */
void ct_transforms_gather(ct_particles *pool, ct_draw_queue *queue);
void ct_transforms_draw(const ct_draw_item *item, const ct_draw_queue *queue, ct_canvas *canvas);

/* arrange.c: queues particles that have been placed in the order of their births. `groups` has
 * each one's, and a point begins at `points` and every `size` bytes after it. */
typedef struct ct_arrangement {
    ct_draw_item item; /* `first` and `count` are filled in, and select from the queue's `order` */
    int count, weight;
    const float *groups;
    const unsigned char *points;
    size_t size;
} ct_arrangement;

void ct_queue_arranged(ct_draw_queue *queue, const ct_arrangement *all);

/* Whether each instance has its own place in the order of drawing. */
bool ct_pool_is_sorted(const ct_particles *pool);

#endif
