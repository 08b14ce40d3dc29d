/* Shifting the origin. Each layer moves what it holds of the world. */
#include "actor/actors.h"
#include "base/error.h"
#include "base/mirror.h"
#include "effect/instances.h"
#include "model/models.h"
#include "skill/casts.h"
#include "sound/voices.h"
#include "world/call.h"
#include "world/world.h"

static bool has_position(ct_event_type type) {
    return type != CT_EVENT_CAST && type != CT_EVENT_SIGNAL && type != CT_EVENT_FIRE &&
           type != CT_EVENT_ATTACK_END && type != CT_EVENT_SHED;
}

static void shift_queued_events(ct_stage *stage, ct_vec3 by) {
    for (int i = 0; i < stage->events.count; i++) {
        ct_event *event = ct_array_at(&stage->events, i);
        if (has_position(event->type)) event->position = ct_vec3_add(event->position, by);
    }
}

static void shift_presentation(ct_world *world, ct_vec3 by) {
    world->stage.view.position = ct_vec3_add(world->stage.view.position, by);
    ct_instances_shift(world->instances, by);
    ct_voices_shift(world->voices, by);
}

ct_result ct_do_world_shift_origin(ct_world *world, ct_vec3 origin, ct_error *error) {
    if (!ct_vec3_is_finite(origin))
        return ct_fail(error, CT_ERROR_INVALID, "the new origin must be finite");
    if (!ct_casts_reserve_shift(world->casts) || !ct_models_reserve_shift(world->models))
        return ct_fail_memory(error);
    const ct_vec3 by = ct_vec3_sub(ct_vec3_of(0, 0, 0), ct_mirror(&world->stage, origin));
    world->shifted =
        (ct_total_shift){world->shifted.x + by.x, world->shifted.y + by.y, world->shifted.z + by.z};
    shift_queued_events(&world->stage, by);
    ct_actors_shift(world->actors, by);
    ct_models_shift(world->models, by);
    ct_casts_shift(world->casts, by);
    shift_presentation(world, by);
    return CT_OK;
}

void ct_world_follow_restored_origin(ct_world *world, ct_total_shift before) {
    const ct_total_shift now = world->shifted;
    if (now.x == before.x && now.y == before.y && now.z == before.z) return;
    shift_presentation(world, ct_vec3_of((float)(now.x - before.x), (float)(now.y - before.y),
                                         (float)(now.z - before.z)));
}
