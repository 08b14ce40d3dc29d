/* Asks the host to draw the owner's model again. */
#include "actor/body.h"
#include "base/audit.h"
#include "effect/draw_queue.h"
#include "effect/frozen_pose.h"
#include "effect/placement.h"

#include <string.h>

#define SPEED_TRACK "A3DGFXModelProxy_ModelTickSpeed"

static bool prepare(ct_element *element, ct_preparation *preparation) {
    (void)preparation;
    element->gives_out = element->def->model_proxy.frozen;
    if (element->gives_out) element->state_size = sizeof(ct_frozen_pose);
    for (int i = 0; i < element->def->track_count && !element->plan; i++) {
        const ct_track_def *track = &element->def->tracks[i];
        if (track->channel_count > 0 && strcmp(track->name, SPEED_TRACK) == 0) {
            element->plan = track->channels;
        }
    }
    return true;
}

static void freeze_body(ct_frozen_pose *frozen, const ct_actors *actors, ct_body *body) {
    const ct_rig *rig = ct_body_rig(actors, body);
    if (!rig || rig->def.mesh_count == 0 || frozen->body_count == CT_MOST_FROZEN_BODIES) return;
    int first = 0, count = 1 + rig->def.joint_count;
    for (int i = 0; i < frozen->body_count; i++) first += frozen->bodies[i].count;
    if (first + count > CT_MOST_FROZEN_FRAMES) return;
    frozen->bodies[frozen->body_count++] =
        (ct_frozen_body){{body->id}, ct_definition_hash(rig), first, count};
    ct_transform *frames = frozen->frames + first;
    frames[0] = *ct_body_frame(actors, body, CT_FRAME_ORIGIN);
    frames[0].origin.y -= rig->def.sink;
    for (int i = 1; i < count; i++)
        frames[i] = *ct_body_frame(actors, body, CT_FRAME_FIRST_PLACE + i - 1);
}

/* Posing is not for tasks, so the pose is taken here. */
static void give_out(const ct_live *live, struct ct_voices *voices) {
    (void)voices;
    ct_frozen_pose *frozen = live->state;
    if (frozen->taken || !ct_timeline_active(live->timeline)) return;
    frozen->taken = true;
    const ct_actors *actors = live->scope->actors;
    ct_body *owner = ct_body_find(actors, live->scope->owner);
    for (ct_body *at = owner; at;
         at = live->def->model_proxy.with_children ? ct_body_next(actors, owner, at) : NULL) {
        freeze_body(frozen, actors, at);
    }
}

static void gather(const ct_live *live, ct_draw_queue *queue) {
    const ct_track_channel *speed = live->element->plan;
    ct_handover *added =
        ct_draw_queue_hand_over(queue, live, &live->to_world, ct_live_color(live), 1);
    if (added && speed) added->owner_speed = ct_track_sample(speed, live->timeline->age_ms);
    if (added && live->def->model_proxy.frozen) added->frozen = live->state;
}

static bool audit(const ct_live *live) {
    if (!live->def->model_proxy.frozen) return true;
    const ct_frozen_pose *frozen = live->state;
    if (!ct_is_between(frozen->body_count, 0, frozen->taken ? CT_MOST_FROZEN_BODIES : 0))
        return false;
    for (int i = 0; i < frozen->body_count; i++) {
        const ct_frozen_body *body = &frozen->bodies[i];
        if (body->first < 0 || !ct_is_between(body->count, 1, CT_MOST_FROZEN_FRAMES - body->first))
            return false;
    }
    return true;
}

const ct_element_kind ct_model_proxy_kind = {.prepare = prepare,
                                             .audit = audit,
                                             .give_out = give_out,
                                             .gather = gather,
                                             .shows_unled = true};
