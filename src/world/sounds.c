#include "sound/voices.h"
#include "world/world.h"

ct_sounds ct_world_sounds(const ct_world *world) {
    return ct_voices_sounds(world->voices);
}

void ct_world_set_sound_callback(ct_world *world, ct_sound_callback *play, void *user) {
    ct_voices_set_callback(world->voices, play, user);
}
