/* Asks the host to draw the owner's model again. */
#include "effect/draw_queue.h"
#include "effect/placement.h"

#include <string.h>

#define SPEED_TRACK "A3DGFXModelProxy_ModelTickSpeed"

static bool prepare(ct_element *element, ct_preparation *preparation) {
    (void)preparation;
    for (int i = 0; i < element->def->track_count && !element->plan; i++) {
        const ct_track_def *track = &element->def->tracks[i];
        if (track->channel_count > 0 && strcmp(track->name, SPEED_TRACK) == 0) {
            element->plan = track->channels;
        }
    }
    return true;
}

static void gather(const ct_live *live, ct_draw_queue *queue) {
    const ct_track_channel *speed = live->element->plan;
    ct_draw_queue_hand_over(queue, live, &live->to_world, ct_live_color(live),
                        speed ? ct_track_sample(speed, live->timeline->age_ms) : 1);
}

const ct_element_kind ct_model_proxy_kind = {.prepare = prepare, .gather = gather};
