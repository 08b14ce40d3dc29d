/* Plays a world's sound commands through OpenAL Soft, live or into samples. Link cantrip-openal.
 *
 *     ct_openal_def def = {.files = ct_assets_files(assets)};
 *     ct_openal *audio = ct_openal_create(&def, &error);
 *     ...
 *     ct_world_step(world, frame_ms);
 *     ct_openal_play(audio, ct_world_sounds(world));
 *
 * It reads WAV, Ogg, FLAC and MP3. It has an OpenAL context of its own and leaves the game's alone.
 * Use it from one thread at a time, for one world.
 */
#ifndef CANTRIP_OPENAL_H
#define CANTRIP_OPENAL_H

#include "cantrip/sound.h"

CT_BEGIN_DECLS

typedef struct ct_openal ct_openal;

typedef struct ct_openal_def {
    ct_files files;
    const ct_bank_def *bank; /* plays audio events; it must outlive the player */
    bool offline;            /* open no device: ct_openal_render takes the samples */
    int sample_rate;         /* when offline; default 48,000 */
    ct_reporter reporter;    /* hears once of each missing or broken file and unknown event */
    ct_allocator allocator;  /* OpenAL and libsndfile allocate for themselves */
} ct_openal_def;

/* Fails with CT_ERROR_IO if it is not offline and there is no sound device. */
CT_API ct_openal *ct_openal_create(const ct_openal_def *def, ct_error *error);
CT_API void ct_openal_destroy(ct_openal *audio);

/* Call it after every step. A file is read and decoded when it is first played, and then kept. */
CT_API void ct_openal_play(ct_openal *audio, ct_sounds sounds);
/* Offline only: mixes the next `frame_count` frames, each a left and a right sample. */
CT_API void ct_openal_render(ct_openal *audio, int16_t *samples, int frame_count);
/* How many sounds are still playing, released ones and those fading after a stop included. */
CT_API int ct_openal_playing_count(ct_openal *audio);

/* Reads a file now, so that its first start does not wait for it. A file that was read before is
 * read again; if that fails, the earlier sound is kept. */
CT_API ct_result ct_openal_load_sound(ct_openal *audio, const char *path, ct_error *error);

typedef struct ct_sound_info {
    int channels, sample_rate;
    double length_ms;
} ct_sound_info;

/* Decodes a whole file to see whether it would play, without a device. `name` is for the message,
 * and `info` may be NULL. */
CT_API ct_result ct_sound_check(const void *bytes, size_t size, const char *name,
                                ct_sound_info *info, ct_error *error);

CT_END_DECLS

#endif
