#include "decode.h"

#include "cantrip/openal.h"

#include "base/error.h"

#include <sndfile.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_CHANNELS = 8,
    MOST_FRAMES = 1 << 24, /* nearly six minutes at 48 kHz */
    MOST_SAMPLE_RATE = 384000,
    CHUNK_FRAMES = 512
};

typedef struct cursor {
    const unsigned char *bytes;
    sf_count_t size, at;
    /* From its end, libsndfile would guess an MP3's length by the first frame, and stop there. */
    bool hides_end;
} cursor;

static sf_count_t cursor_size(void *user) {
    return ((cursor *)user)->size;
}

static sf_count_t cursor_tell(void *user) {
    return ((cursor *)user)->at;
}

static sf_count_t cursor_seek(sf_count_t offset, int whence, void *user) {
    cursor *file = user;
    if (whence == SEEK_END && file->hides_end) return -1;
    sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file->at : file->size;
    if (offset < -from || offset > SF_COUNT_MAX - from) return -1;
    return file->at = from + offset;
}

static sf_count_t cursor_read(void *into, sf_count_t count, void *user) {
    cursor *file = user;
    if (count > file->size - file->at) count = file->size - file->at;
    if (count <= 0) return 0;
    memcpy(into, file->bytes + file->at, (size_t)count);
    file->at += count;
    return count;
}

static bool begins_with(const void *bytes, size_t size, const char *magic) {
    return size >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

static bool is_mp3(const unsigned char *bytes, size_t size) {
    return begins_with(bytes, size, "ID3") || (size >= 2 && bytes[0] == 0xFF && bytes[1] >= 0xE0);
}

/* libsndfile quietly shortens such a file. Programs that stream write a huge size, and some count
 * the size's own header. */
static bool is_short_wav(const unsigned char *bytes, size_t size) {
    if (size < 8 || !begins_with(bytes, size, "RIFF")) return false;
    uint32_t stated = bytes[4] | bytes[5] << 8 | bytes[6] << 16 | (uint32_t)bytes[7] << 24;
    return stated > size && stated < 0x7FFF0000;
}

/* libsndfile leaks when an Ogg file ends within its headers, so it is not given one. */
static bool ends_within_ogg_headers(const unsigned char *bytes, size_t size) {
    enum { POSITION_AT = 6, SEGMENT_COUNT_AT = 26, HEADER_SIZE = 27 };
    if (!begins_with(bytes, size, "OggS")) return false;
    for (size_t at = 0; at + HEADER_SIZE <= size;) {
        const unsigned char *page = bytes + at;
        size_t segments = page[SEGMENT_COUNT_AT];
        at += HEADER_SIZE + segments;
        if (at > size) break;
        for (size_t i = 0; i < segments; i++) at += page[HEADER_SIZE + i];
        uint64_t position; /* all zeros or all ones until a page holds sound */
        memcpy(&position, page + POSITION_AT, sizeof position);
        if (at <= size && position != 0 && position != UINT64_MAX) return false;
    }
    return true;
}

int16_t ct_sample_of(float level) {
    if (isnan(level)) return 0;
    return (int16_t)lrintf(ct_clamp(level * 32768, INT16_MIN, INT16_MAX));
}

static ct_result fail_too_long(const char *path, ct_error *error) {
    return ct_fail_at(error, CT_ERROR_LIMIT, path, 0,
                      "the sound has more than %d frames; shorten it", MOST_FRAMES);
}

static ct_result read_samples(SNDFILE *file, const char *path, ct_decoded *decoded,
                              ct_error *error) {
    float chunk[CHUNK_FRAMES * MOST_CHANNELS];
    int mixed = decoded->stored_channels / decoded->channels;
    for (sf_count_t frames; (frames = sf_readf_float(file, chunk, CHUNK_FRAMES)) > 0;) {
        if (decoded->samples.count / decoded->channels + frames > MOST_FRAMES) {
            return fail_too_long(path, error);
        }
        int count = (int)frames * decoded->channels;
        int16_t *samples = ct_array_add(&decoded->samples, (size_t)count);
        if (!samples) return ct_fail_at(error, CT_ERROR_MEMORY, path, 0, "out of memory");
        for (int i = 0; i < count; i++) {
            float sum = 0;
            for (int j = 0; j < mixed; j++) {
                sum += chunk[i * mixed + j];
            }
            samples[i] = ct_sample_of(sum / (float)mixed);
        }
    }
    if (decoded->samples.count > 0) return CT_OK;
    return ct_fail_at(error, CT_ERROR_INVALID, path, 0, "the sound file holds no samples");
}

static ct_result read_file(SNDFILE *file, const SF_INFO *info, const char *path,
                           ct_decoded *decoded, ct_error *error) {
    if (info->channels > MOST_CHANNELS || info->samplerate > MOST_SAMPLE_RATE) {
        return ct_fail_at(error, CT_ERROR_LIMIT, path, 0,
                          "the sound has %d channels at %d Hz; the most is %d at %d Hz",
                          info->channels, info->samplerate, MOST_CHANNELS, MOST_SAMPLE_RATE);
    }
    bool length_known = info->frames != SF_COUNT_MAX;
    if (length_known && info->frames > MOST_FRAMES) return fail_too_long(path, error);

    decoded->stored_channels = info->channels;
    decoded->channels = info->channels == 2 ? 2 : 1;
    decoded->sample_rate = info->samplerate;
    ct_result result = read_samples(file, path, decoded, error);
    /* An Ogg file's length is in its last page. */
    decoded->cut_short = length_known ? decoded->samples.count / decoded->channels < info->frames
                                      : (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    return result;
}

ct_result ct_sound_decode(const char *path, const void *bytes, size_t size,
                          const ct_allocator *allocator, ct_decoded *decoded, ct_error *error) {
    *decoded = (ct_decoded){.samples = CT_ARRAY_OF(int16_t, allocator)};
    if (size == 0) return ct_fail_at(error, CT_ERROR_INVALID, path, 0, "the sound file is empty");
    if (!begins_with(bytes, size, "RIFF") && !begins_with(bytes, size, "OggS") &&
        !begins_with(bytes, size, "fLaC") && !is_mp3(bytes, size)) {
        return ct_fail_at(error, CT_ERROR_INVALID, path, 0, "not a WAV, Ogg, FLAC or MP3 file");
    }

    if (ends_within_ogg_headers(bytes, size)) {
        return ct_fail_at(error, CT_ERROR_INVALID, path, 0,
                          "the sound file ends before its first samples");
    }

    cursor source = {bytes, (sf_count_t)size,
                     .hides_end = is_mp3(bytes, size) || begins_with(bytes, size, "RIFF")};
    SF_VIRTUAL_IO io = {
        .get_filelen = cursor_size, .seek = cursor_seek, .read = cursor_read, .tell = cursor_tell};
    SF_INFO info = {0};
    SNDFILE *file = sf_open_virtual(&io, SFM_READ, &info, &source);
    if (!file) {
        return ct_fail_at(error, CT_ERROR_INVALID, path, 0, "the sound file is damaged: %s",
                          sf_strerror(NULL));
    }
    ct_result result = read_file(file, &info, path, decoded, error);
    sf_close(file);
    if (is_short_wav(bytes, size)) decoded->cut_short = true;
    if (result != CT_OK) ct_array_free(&decoded->samples);
    return result;
}

ct_result ct_sound_fail_cut_short(const char *path, ct_error *error) {
    return ct_fail_at(error, CT_ERROR_INVALID, path, 0,
                      "the sound file is cut short; only its beginning can play");
}

ct_result ct_sound_check(const void *bytes, size_t size, const char *name, ct_sound_info *info,
                         ct_error *error) {
    ct_decoded decoded;
    ct_result result = ct_sound_decode(name, bytes, size, NULL, &decoded, error);
    if (result != CT_OK) return result;
    if (info) {
        double frames = (double)decoded.samples.count / decoded.channels;
        *info = (ct_sound_info){decoded.stored_channels, decoded.sample_rate,
                                1000 * frames / decoded.sample_rate};
    }
    ct_array_free(&decoded.samples);
    return decoded.cut_short ? ct_sound_fail_cut_short(name, error) : CT_OK;
}
