/* Hands each particle to the game, which alone can show it. */
#include "effect/draw_queue.h"
#include "effect/fields.h"
#include "effect/renderers/renderer.h"

static void gather(const ct_particle *particle, ct_draw_queue *queue) {
    ct_transform placed = ct_particle_sized_transform(particle);
    ct_draw_queue_hand_over(queue, particle, &placed, ct_particle_color(particle));
}

const ct_renderer_kind ct_host_renderer = {.gather = gather};

#define OWNER ct_host_def
static const ct_field HOST_ROWS[] = {
    FIELD(TEXT, kind, "What the game is to make of it"),
    FIELD(TEXT, description, "Anything more that the game needs"),
};
const ct_record ct_host_renderer_record = {RECORD("host", HOST_ROWS)};
