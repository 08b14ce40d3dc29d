#define AL_ALEXT_PROTOTYPES

#include "bank.h"
#include "base/error.h"
#include "base/memory.h"
#include "channels.h"
#include "clock.h"
#include "decode.h"

#include <AL/alc.h>
#include <AL/alext.h>

/* The mixer spreads a change of gain over one block. Offline it is always given whole blocks, so
 * that fades, and so all samples, do not depend on how many frames the caller takes at a time. */
enum { BLOCK_FRAMES = 256 };
enum { DEFAULT_SAMPLE_RATE = 48000, LEAST_SAMPLE_RATE = 8000, MOST_SAMPLE_RATE = 192000 };
/* Longer than a device's block. */
#define LIVE_FADE_MS 100.0

struct ct_openal {
    ct_openal_def def;
    ALCdevice *device;
    ALCcontext *context;
    ct_samples samples;
    ct_channels channels;
    ct_bank bank;
    bool warned_of_crowd;

    int64_t mixed_frames;
    int unread_frames; /* at the end of `block` */
    float block[2 * BLOCK_FRAMES];
};

/* Makes the player's context current on this thread alone; returns the one to put back. */
static ALCcontext *enter(const ct_openal *audio) {
    ALCcontext *before = alcGetThreadContext();
    alcSetThreadContext(audio->context);
    return before;
}

static double now_ms(const ct_openal *audio) {
    if (audio->def.offline) return 1000.0 * (double)audio->mixed_frames / audio->def.sample_rate;
    return ct_openal_clock_ms();
}

static ct_result open_device(ct_openal *audio, ct_error *error) {
    /* clang-format off */
    const ALCint live[] = {ALC_MONO_SOURCES, CT_MOST_CHANNELS, 0};
    /* Floats, because OpenAL dithers integers, and silence should be exact. */
    const ALCint offline[] = {ALC_MONO_SOURCES, CT_MOST_CHANNELS,
                              ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                              ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
                              ALC_FREQUENCY, audio->def.sample_rate,
                              ALC_HRTF_SOFT, ALC_FALSE,
                              ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0};
    /* clang-format on */
    audio->device = audio->def.offline ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    if (!audio->device) return ct_fail(error, CT_ERROR_IO, "no sound device could be opened");
    audio->context = alcCreateContext(audio->device, audio->def.offline ? offline : live);
    if (!audio->context) return ct_fail(error, CT_ERROR_IO, "the sound device could not be set up");
    return CT_OK;
}

ct_openal *ct_openal_create(const ct_openal_def *def, ct_error *error) {
    ct_openal_def settings = def ? *def : (ct_openal_def){0};
    if (settings.sample_rate == 0) settings.sample_rate = DEFAULT_SAMPLE_RATE;
    if (settings.sample_rate < LEAST_SAMPLE_RATE || settings.sample_rate > MOST_SAMPLE_RATE) {
        ct_fail(error, CT_ERROR_INVALID, "the sample rate is %d Hz; it must be from %d to %d",
                settings.sample_rate, LEAST_SAMPLE_RATE, MOST_SAMPLE_RATE);
        return NULL;
    }
    ct_openal *audio = ct_allocate(&settings.allocator, 1, sizeof *audio);
    if (!audio) {
        ct_fail_memory(error);
        return NULL;
    }
    audio->def = settings;
    audio->samples = ct_samples_of(&audio->def);
    audio->channels = ct_channels_of(&audio->def.allocator);
    ct_result result =
        ct_bank_init(&audio->bank, &audio->def) ? open_device(audio, error) : ct_fail_memory(error);
    if (result == CT_OK) return audio;
    ct_openal_destroy(audio);
    return NULL;
}

void ct_openal_destroy(ct_openal *audio) {
    if (!audio) return;
    if (audio->context) {
        ALCcontext *before = enter(audio);
        ct_channels_free(&audio->channels);
        ct_samples_free(&audio->samples);
        alcSetThreadContext(before);
        alcDestroyContext(audio->context);
    }
    if (audio->device) alcCloseDevice(audio->device);
    ct_bank_free(&audio->bank);
    ct_allocator allocator = audio->def.allocator;
    ct_release(&allocator, audio);
}

static void start(ct_openal *audio, const ct_sound_command *command) {
    ct_sound_command file = *command;
    file.volume = 1;
    if (file.event && *file.event && !ct_bank_resolve(&audio->bank, &file)) return;
    float level = file.volume;
    file.volume = command->volume;

    ct_sample sample = ct_samples_get(&audio->samples, file.path ? file.path : "");
    if (!sample.mono || ct_channels_start(&audio->channels, &file, level, sample)) return;
    if (!audio->warned_of_crowd) {
        ct_warn(&audio->def.reporter, CT_ERROR_FULL, file.path, 0,
                "not played, with %d sounds playing already; lower the world's voice capacity",
                audio->channels.used);
    }
    audio->warned_of_crowd = true;
}

void ct_openal_play(ct_openal *audio, ct_sounds sounds) {
    ALCcontext *before = enter(audio);
    double now = now_ms(audio);
    /* Offline, the next block is the fade. */
    double fade_ms = audio->def.offline ? 1000.0 / audio->def.sample_rate : LIVE_FADE_MS;
    ct_channels_sweep(&audio->channels, now);
    for (int i = 0; i < sounds.count; i++) {
        const ct_sound_command *command = &sounds.items[i];
        if (command->action == CT_VOICE_START) {
            start(audio, command);
        } else {
            ct_channels_change(&audio->channels, command, now + fade_ms);
        }
    }
    ct_channels_place(&audio->channels, &sounds.listener);
    alcSetThreadContext(before);
}

void ct_openal_render(ct_openal *audio, int16_t *samples, int frame_count) {
    for (int i = 0; audio->def.offline && i < frame_count; i++) {
        if (audio->unread_frames == 0) {
            alcRenderSamplesSOFT(audio->device, audio->block, BLOCK_FRAMES);
            audio->mixed_frames += BLOCK_FRAMES;
            audio->unread_frames = BLOCK_FRAMES;
        }
        const float *frame = &audio->block[2 * (BLOCK_FRAMES - audio->unread_frames--)];
        *samples++ = ct_sample_of(frame[0]);
        *samples++ = ct_sample_of(frame[1]);
    }
}

int ct_openal_playing_count(ct_openal *audio) {
    ALCcontext *before = enter(audio);
    ct_channels_sweep(&audio->channels, now_ms(audio));
    alcSetThreadContext(before);
    return audio->channels.used;
}

ct_result ct_openal_load_sound(ct_openal *audio, const char *path, ct_error *error) {
    ALCcontext *before = enter(audio);
    ct_result result = ct_samples_load(&audio->samples, path ? path : "", error);
    alcSetThreadContext(before);
    return result;
}
