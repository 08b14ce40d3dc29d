/* How a stored sound becomes one playing of it, and how loud that is at a distance. */
#include "sound/voices.h"

/* The share of a sound's range over which it fades to nothing. */
#define FADING_SHARE 0.25f
#define MOST_SEMITONES 48.0f

float ct_sound_gain(float distance, float min_distance, float max_distance) {
    if (!(distance < max_distance)) return 0;
    float full = ct_max(min_distance, 1);
    if (distance <= full) return 1;
    float fade = (max_distance - distance) / ((max_distance - full) * FADING_SHARE);
    return full / distance * ct_min(fade, 1);
}

bool ct_sound_in_range(const ct_stage *stage, const ct_sound_def *sound, ct_vec3 origin) {
    return stage->def.sound_mode == CT_SOUND_EVENTS || sound->flat ||
           ct_vec3_distance(origin, stage->view.position) < sound->max_distance;
}

static float draw_volume(const ct_sound_def *sound, ct_random *random) {
    float a = ct_clamp((float)sound->volume_min, 0, 100);
    float b = ct_clamp((float)sound->volume_max, 0, 100);
    uint32_t above_least = ct_random_below(random, (uint32_t)fabsf(a - b) + 1);
    return (ct_min(a, b) + (float)above_least) / 100;
}

ct_voice_def ct_voice_def_of(const ct_stage *stage, const ct_sound_def *sound, int path,
                             ct_random *random) {
    ct_voice_def def = {.volume = 1, .pitch = 1, .priority = sound->priority};
    def.serial = (uint64_t)ct_random_bits(random) << 32;
    def.serial |= ct_random_bits(random);
    if (stage->def.sound_mode == CT_SOUND_EVENTS) {
        def.event = sound->event;
        def.min_distance = sound->event_distances ? sound->event_min_distance : 0;
        def.max_distance = sound->event_distances ? sound->event_max_distance : 0;
        return def;
    }
    def.path = path >= 0 && path < sound->path_count ? sound->paths[path] : NULL;
    def.loop = sound->loop;
    def.flat = sound->flat;
    def.min_distance = sound->min_distance;
    def.max_distance = sound->max_distance;
    def.volume = draw_volume(sound, random);
    float semitones = ct_mix(sound->pitch_min, sound->pitch_max, ct_random_unit(random));
    def.pitch = ct_pow(2, ct_clamp(semitones, -MOST_SEMITONES, MOST_SEMITONES) / 12);
    return def;
}
