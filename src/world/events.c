#include "base/mirror.h"
#include "world/world.h"

/* The two arrays change places, so that calls made while the game reads one add to the other. */
void ct_world_publish_events(ct_world *world) {
    ct_stage *stage = &world->stage;
    ct_array published = stage->events;
    stage->events = world->events;
    stage->events.count = 0;
    ct_array_reserve(&stage->events, (size_t)published.capacity);
    world->events = published;
    for (int i = 0; stage->def.right_handed && i < published.count; i++) {
        ct_event *event = ct_array_at(&published, i);
        event->position = ct_mirror(stage, event->position);
        event->direction = ct_mirror(stage, event->direction);
        event->normal = ct_mirror(stage, event->normal);
        event->shake.offset = ct_mirror(stage, event->shake.offset);
    }
}

ct_events ct_world_events(const ct_world *world) {
    return (ct_events){world->events.items, world->events.count};
}
