#include "channels.h"

#include <AL/alext.h>

/* Nearer than this a sound moves to the middle, so that it does not flip sides as it passes. */
#define HEAD_RADIUS_M 0.5f

typedef struct channel {
    ALuint source;
    uint64_t voice; /* 0 once it is stopped or released */
    ct_vec3 position;
    float volume, level, min_distance, max_distance;
    bool loop, flat, is_new, fading;
    double faded_ms;
} channel;

ct_channels ct_channels_of(const ct_allocator *allocator) {
    return (ct_channels){.items = CT_ARRAY_OF(channel, allocator)};
}

void ct_channels_free(ct_channels *channels) {
    for (int i = 0; i < channels->items.count; i++) {
        const channel *sound = ct_array_at(&channels->items, i);
        alDeleteSources(1, &sound->source);
    }
    ct_array_free(&channels->items);
}

static channel *take_channel(ct_channels *channels) {
    if (channels->used == channels->items.count) {
        if (channels->used == CT_MOST_CHANNELS || !ct_array_reserve(&channels->items, 1)) {
            return NULL;
        }
        channel made = {0};
        alGetError();
        alGenSources(1, &made.source);
        if (alGetError() != AL_NO_ERROR) return NULL;
        /* Places are given from the listener, which serves for either handedness. */
        alSourcei(made.source, AL_SOURCE_RELATIVE, AL_TRUE);
        alSourcef(made.source, AL_ROLLOFF_FACTOR, 0);
        alSourcef(made.source, AL_SOURCE_RADIUS, HEAD_RADIUS_M);
        ct_array_append(&channels->items, &made, 1);
    }
    return ct_array_at(&channels->items, channels->used++);
}

bool ct_channels_start(ct_channels *channels, const ct_sound_command *start, float level,
                       ct_sample sample) {
    float pitch = ct_clamp(start->pitch, 1.0f / 16, 16);
    double offset =
        (double)ct_clamp(start->elapsed_ms, 0, 1e12f) / 1000 * pitch * sample.sample_rate;
    if (!start->loop && offset >= sample.frames) return true;

    channel *sound = take_channel(channels);
    if (!sound) return false;
    *sound = (channel){.source = sound->source,
                       .voice = start->voice.id,
                       .position = start->position,
                       .volume = start->volume,
                       .level = level,
                       .min_distance = start->min_distance,
                       .max_distance = start->max_distance,
                       .loop = start->loop,
                       .flat = start->flat,
                       .is_new = true};
    bool stereo = start->flat && sample.stereo;
    alSourcei(sound->source, AL_BUFFER, (ALint)(stereo ? sample.stereo : sample.mono));
    alSourcei(sound->source, AL_DIRECT_CHANNELS_SOFT, stereo);
    alSourcei(sound->source, AL_LOOPING, start->loop);
    alSourcef(sound->source, AL_PITCH, pitch);
    alSourcei(sound->source, AL_SAMPLE_OFFSET, (ALint)fmod(offset, sample.frames));
    return true;
}

void ct_channels_change(ct_channels *channels, const ct_sound_command *command, double faded_ms) {
    for (int i = 0; i < channels->used; i++) {
        channel *sound = ct_array_at(&channels->items, i);
        if (sound->voice != command->voice.id) continue;
        if (command->action == CT_VOICE_UPDATE) {
            sound->position = command->position;
            sound->volume = command->volume;
            return;
        }
        /* Stopping a source in mid-wave clicks, while the mixer makes a change of gain smooth. */
        sound->voice = 0;
        sound->fading = command->action == CT_VOICE_STOP || sound->loop;
        sound->faded_ms = faded_ms;
        return;
    }
}

static void place(const channel *sound, const ct_listener *listener) {
    ct_vec3 offset = ct_vec3_sub(sound->position, listener->position);
    float gain = sound->fading ? 0 : sound->volume * sound->level;
    if (!sound->flat) {
        gain *= ct_sound_gain(ct_vec3_length(offset), sound->min_distance, sound->max_distance);
    }
    if (sound->flat || !ct_vec3_is_finite(offset)) offset = ct_vec3_of(0, 0, 0);
    alSourcef(sound->source, AL_GAIN, ct_clamp(gain, 0, 1));
    alSource3f(sound->source, AL_POSITION, ct_vec3_dot(offset, listener->right),
               ct_vec3_dot(offset, listener->up), -ct_vec3_dot(offset, listener->forward));
}

void ct_channels_place(ct_channels *channels, const ct_listener *listener) {
    for (int i = 0; i < channels->used; i++) {
        channel *sound = ct_array_at(&channels->items, i);
        place(sound, listener);
        if (sound->is_new) alSourcePlay(sound->source);
        sound->is_new = false;
    }
}

void ct_channels_sweep(ct_channels *channels, double now_ms) {
    channel *all = channels->items.items;
    int kept = 0;
    for (int i = 0; i < channels->used; i++) {
        channel sound = all[i];
        ALint state = AL_STOPPED;
        alGetSourcei(sound.source, AL_SOURCE_STATE, &state);
        if (state != AL_PLAYING || (sound.fading && now_ms >= sound.faded_ms)) {
            alSourceStop(sound.source);
            alSourcei(sound.source, AL_BUFFER, 0);
        } else {
            all[i] = all[kept];
            all[kept++] = sound;
        }
    }
    channels->used = kept;
}
