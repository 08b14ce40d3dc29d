#include "world/world.h"

ct_events ct_world_events(const ct_world *world) {
    return (ct_events){world->events.items, world->events.count};
}
