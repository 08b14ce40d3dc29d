#include "samples.h"

#include "base/error.h"
#include "base/name.h"
#include "decode.h"

ct_samples ct_samples_of(const ct_openal_def *def) {
    return (ct_samples){.def = def,
                        .items = CT_ARRAY_OF(ct_sample, &def->allocator),
                        .indices = {.allocator = &def->allocator},
                        .replaced = CT_ARRAY_OF(ALuint, &def->allocator)};
}

/* OpenAL refuses to delete a buffer that is in use, and takes 0 as nothing. */
static void delete_replaced(ct_samples *samples) {
    ALuint *buffers = samples->replaced.items;
    for (int i = samples->replaced.count - 1; i >= 0; i--) {
        alGetError();
        alDeleteBuffers(1, &buffers[i]);
        if (alGetError() == AL_NO_ERROR) buffers[i] = buffers[--samples->replaced.count];
    }
}

void ct_samples_free(ct_samples *samples) {
    for (int i = 0; i < samples->items.count; i++) {
        const ct_sample *sample = ct_array_at(&samples->items, i);
        alDeleteBuffers(2, (ALuint[]){sample->mono, sample->stereo});
    }
    delete_replaced(samples);
    ct_array_free(&samples->items);
    ct_array_free(&samples->replaced);
    ct_map_free(&samples->indices);
}

static ALuint make_buffer(const int16_t *samples, int frames, int channels, int sample_rate) {
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16, samples,
                 frames * channels * (int)sizeof *samples, sample_rate);
    return buffer;
}

/* Only a mono buffer can be placed, so a stereo file gets one of each. Spoils `decoded`. */
static bool upload(ct_decoded *decoded, ct_sample *sample) {
    int16_t *levels = decoded->samples.items;
    *sample = (ct_sample){.frames = decoded->samples.count / decoded->channels,
                          .sample_rate = decoded->sample_rate};
    alGetError();
    if (decoded->channels == 2) {
        sample->stereo = make_buffer(levels, sample->frames, 2, sample->sample_rate);
        for (int i = 0; i < sample->frames; i++) {
            levels[i] = (int16_t)((levels[2 * i] + levels[2 * i + 1]) / 2);
        }
    }
    sample->mono = make_buffer(levels, sample->frames, 1, sample->sample_rate);
    if (alGetError() == AL_NO_ERROR) return true;
    alDeleteBuffers(2, (ALuint[]){sample->mono, sample->stereo});
    *sample = (ct_sample){0};
    return false;
}

/* A file that is cut short gives both a sample and an error. */
static ct_result read_sample(const ct_openal_def *def, const char *path, ct_sample *sample,
                             ct_error *error) {
    ct_fail_at(error, CT_ERROR_NOT_FOUND, path, 0, "no such sound file");
    size_t size = 0;
    const void *bytes =
        def->files.read ? def->files.read(def->files.user, path, &size, error) : NULL;
    if (!bytes) {
        ct_error_locate(error, path, 0);
        return error->code == CT_OK ? CT_ERROR_NOT_FOUND : error->code;
    }
    ct_decoded decoded;
    ct_result result = ct_sound_decode(path, bytes, size, &def->allocator, &decoded, error);
    if (def->files.release) def->files.release(def->files.user, bytes);
    if (result != CT_OK) return result;

    bool uploaded = upload(&decoded, sample);
    ct_array_free(&decoded.samples);
    if (!uploaded) return ct_fail_at(error, CT_ERROR_MEMORY, path, 0, "OpenAL has no room for it");
    return decoded.cut_short ? ct_sound_fail_cut_short(path, error) : CT_OK;
}

/* The path's place in the table, made if it has none. NULL if memory runs out. */
static ct_sample *slot_for(ct_samples *samples, const char *path, bool *is_new) {
    uint64_t key = ct_name_of(path) | 1;
    int index = ct_map_get(&samples->indices, key);
    *is_new = index < 0;
    if (*is_new) {
        index = samples->items.count;
        if (!ct_array_append(&samples->items, &(ct_sample){0}, 1)) return NULL;
        if (!ct_map_set(&samples->indices, key, index)) return NULL;
    }
    return ct_array_at(&samples->items, index);
}

ct_sample ct_samples_get(ct_samples *samples, const char *path) {
    bool is_new;
    ct_sample *sample = slot_for(samples, path, &is_new);
    if (!sample) return (ct_sample){0};
    if (is_new) {
        ct_error problem = {0};
        const ct_reporter *reporter = &samples->def->reporter;
        if (read_sample(samples->def, path, sample, &problem) != CT_OK && reporter->warn) {
            reporter->warn(reporter->user, &problem);
        }
    }
    return *sample;
}

ct_result ct_samples_load(ct_samples *samples, const char *path, ct_error *error) {
    bool is_new;
    ct_sample *sample = slot_for(samples, path, &is_new);
    if (!sample || !ct_array_reserve(&samples->replaced, 2)) return ct_fail_memory(error);

    ct_sample fresh = {0};
    ct_error problem = {0};
    ct_result result = read_sample(samples->def, path, &fresh, &problem);
    ct_sample unwanted = fresh;
    if (result == CT_OK || !sample->mono) {
        unwanted = *sample;
        *sample = fresh;
    }
    ct_array_append(&samples->replaced, (ALuint[]){unwanted.mono, unwanted.stereo}, 2);
    delete_replaced(samples);
    if (result != CT_OK && error) *error = problem;
    return result;
}
