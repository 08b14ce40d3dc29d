/* Physics particles and points: a timeline, handed to a host that has a fluid solver. */
#include "effect/draw_queue.h"
#include "effect/placement.h"

static bool prepare(ct_element *element, ct_preparation *preparation) {
    for (const ct_element_def *def = element->effect->elements; def < element->def; def++) {
        if (def->type == element->def->type) return true; /* one warning for each type */
    }
    bool points = element->def->type == CT_ELEMENT_PHYSICS_POINTS;
    return ct_element_warn(element, preparation, "%s are not played, only handed over to the host",
                           points ? "physics_points" : "physics_particles");
}

static void gather(const ct_live *live, ct_draw_queue *queue) {
    ct_transform placed = ct_live_scaled_transform(live);
    ct_draw_queue_hand_over(queue, live, &placed, ct_live_color(live), 1);
}

const ct_element_kind ct_physics_kind = {.prepare = prepare, .gather = gather};
