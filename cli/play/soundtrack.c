#include "cli/play/soundtrack.h"

#include "cli/play/system.h"

#include <stdlib.h>

enum { SAMPLES_A_MS = 48, CHANNELS = 2, FRAME_BYTES = 4, RING_OUT_STEP_MS = 20 };

bool play_soundtrack_open(play_soundtrack *track, const play_subject *subject, bool offline,
                          ct_error *error) {
    *track = (play_soundtrack){0};
    if (offline) play_forgo_speakers();
    ct_openal_def def = {.files = ct_assets_files(subject->assets),
                         .bank = subject->bank ? ct_document_bank(subject->bank) : NULL,
                         .offline = offline,
                         .sample_rate = SAMPLES_A_MS * 1000,
                         .reporter = subject->reporter};
    track->audio = ct_openal_create(&def, error);
    return track->audio;
}

void play_soundtrack_close(play_soundtrack *track) {
    if (track->audio) ct_openal_destroy(track->audio);
    free(track->samples);
    *track = (play_soundtrack){0};
}

static bool mix_until(play_soundtrack *track, int length) {
    if (length > track->capacity) {
        int16_t *samples = realloc(track->samples, (size_t)length * 2 * FRAME_BYTES);
        if (!samples) {
            cli_fail_with("out of memory");
            return false;
        }
        track->samples = samples;
        track->capacity = 2 * length;
    }
    ct_openal_render(track->audio, track->samples + (size_t)track->length * CHANNELS,
                     length - track->length);
    track->length = length;
    return true;
}

/* A step's commands take effect at its end. */
bool play_soundtrack_add_step(play_soundtrack *track, const play_run *run) {
    if (!mix_until(track, (int)lround(run->time_ms * SAMPLES_A_MS))) return false;
    ct_openal_play(track->audio, ct_world_sounds(run->world));
    return true;
}

bool play_soundtrack_ring_out(play_soundtrack *track, double longest_ms) {
    int longest = (int)(longest_ms * SAMPLES_A_MS);
    while (track->length < longest && ct_openal_playing_count(track->audio) > 0) {
        int length = track->length + RING_OUT_STEP_MS * SAMPLES_A_MS;
        if (!mix_until(track, length < longest ? length : longest)) return false;
    }
    return true;
}

static void put_number(FILE *stream, uint32_t number, int size) {
    for (int i = 0; i < size; i++) putc((int)(number >> (8 * i)) & 0xFF, stream);
}

void play_soundtrack_write_wav(const play_soundtrack *track, FILE *stream) {
    enum { HEADER_REST = 36, FORMAT_SIZE = 16, PCM = 1, BITS = 16 };
    uint32_t size = (uint32_t)track->length * FRAME_BYTES;
    fputs("RIFF", stream);
    put_number(stream, HEADER_REST + size, 4);
    fputs("WAVEfmt ", stream);
    put_number(stream, FORMAT_SIZE, 4);
    put_number(stream, PCM, 2);
    put_number(stream, CHANNELS, 2);
    put_number(stream, SAMPLES_A_MS * 1000, 4);
    put_number(stream, SAMPLES_A_MS * 1000 * FRAME_BYTES, 4);
    put_number(stream, FRAME_BYTES, 2);
    put_number(stream, BITS, 2);
    fputs("data", stream);
    put_number(stream, size, 4);
    for (int i = 0; i < track->length * CHANNELS; i++)
        put_number(stream, (uint16_t)track->samples[i], 2);
}
