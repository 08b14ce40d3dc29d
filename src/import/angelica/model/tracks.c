/* Angelica's tracks, and the .stck files that hold them. Both versions become plain timed keys. */
#include "import/angelica/model/model_files.h"

#include <string.h>

static const char MAGIC[] = "KCTS";

enum { MOST_KEYS = 1 << 20, FASTEST_RATE = 100000, SEGMENT_SIZE = 16, ENTRY_SIZE = 52 };

typedef struct timed_key {
    float time_ms;
    ct_quat value; /* a position leaves w at 0 */
} timed_key;

typedef struct track {
    ct_binary *in;
    int width, count;
    double key_ms;
    ct_array stored; /* of ct_quat */
    ct_array keys;   /* of timed_key */
    int most_keys;
} track;

static bool is_ok(const track *t) {
    return ct_reading_ok(t->in->reading);
}

static ct_quat stored_key(const track *t, double index) {
    return *(ct_quat *)ct_array_at(&t->stored, (int)fmax(0, fmin(index, t->count - 1)));
}

static ct_quat mix_keys(const track *t, ct_quat a, ct_quat b, float f) {
    if (t->width == 4) return f == 0 ? a : ct_quat_unit(ct_quat_slerp(a, b, f));
    return (ct_quat){ct_mix(a.x, b.x, f), ct_mix(a.y, b.y, f), ct_mix(a.z, b.z, f), 0};
}

static void emit(track *t, double time_ms, ct_quat value) {
    if (t->keys.count >= t->most_keys) {
        ct_binary_fail(t->in, CT_ERROR_LIMIT, "a track's segments use its keys too many times");
    }
    timed_key *key = is_ok(t) ? ct_array_add(&t->keys, 1) : NULL;
    if (!key) {
        ct_binary_fail(t->in, CT_ERROR_MEMORY, "out of memory");
        return;
    }
    *key = (timed_key){(float)time_ms, value};
    if (t->keys.count > 1) key->time_ms = ct_max(key->time_ms, key[-1].time_ms);
}

static void read_stored_keys(track *t, bool packed) {
    ct_quat *keys = is_ok(t) ? ct_array_add(&t->stored, (size_t)t->count) : NULL;
    if (!keys) ct_binary_fail(t->in, CT_ERROR_MEMORY, "out of memory");
    for (int i = 0; keys && i < t->count; i++) {
        ct_vec3 v = ct_binary_vec3(t->in);
        keys[i] = (ct_quat){v.x, v.y, v.z, 0};
        if (t->width == 3) continue;
        keys[i].w = packed ? sqrtf(ct_max(0, 1 - ct_vec3_dot(v, v))) : ct_binary_float(t->in);
    }
}

static ct_quat key_between(const track *t, double index) {
    double whole = floor(index);
    return mix_keys(t, stored_key(t, whole), stored_key(t, whole + 1), (float)(index - whole));
}

/* The keys from `from_ms` to `end_ms` of a segment whose key `first` is at `start_ms`. */
static void emit_segment(track *t, double from_ms, double start_ms, double end_ms, int first) {
    /* Before its start the engine counts keys backwards, and does not mix them. */
    for (int back = (int)fmin(fmax(start_ms - from_ms, 0) / t->key_ms, first);
         from_ms < start_ms && back >= 0 && is_ok(t); back--) {
        emit(t, from_ms, stored_key(t, first - back));
        from_ms = fmin(start_ms - back * t->key_ms, end_ms);
        emit(t, from_ms, stored_key(t, first - back));
        if (from_ms == end_ms) return;
    }
    double index = first + (from_ms - start_ms) / t->key_ms;
    double last = first + (end_ms - start_ms) / t->key_ms;
    emit(t, from_ms, key_between(t, index));
    for (int key = (int)fmin(index, t->count) + 1; key < last && key < t->count && is_ok(t);
         key++) {
        emit(t, start_ms + (key - first) * t->key_ms, stored_key(t, key));
    }
    emit(t, end_ms, key_between(t, last));
}

static void read_segments(track *t, int count) {
    double reached_ms = 0;
    for (int i = 0; i < count && is_ok(t); i++) {
        int start_ms = ct_binary_int(t->in);
        int end_ms = ct_binary_int(t->in);
        int first = ct_binary_int(t->in);
        int last = ct_binary_int(t->in);
        if (first < 0 || first >= t->count) {
            ct_binary_fail(t->in, CT_ERROR_INVALID, "a segment starts at key %d of %d", first,
                           t->count);
        }
        if (!is_ok(t)) return;
        if (i == 0) emit(t, reached_ms = start_ms, stored_key(t, 0));
        if (end_ms <= reached_ms) continue;
        if (first == last) {
            emit(t, reached_ms, stored_key(t, first));
            emit(t, end_ms, stored_key(t, first));
        } else {
            emit_segment(t, reached_ms, start_ms, end_ms, first);
        }
        reached_ms = end_ms;
    }
    if (is_ok(t)) emit(t, reached_ms, stored_key(t, t->count - 1));
}

/* Cuts the keys off at the track's length, from where the last one holds. */
static void end_at(track *t, double length_ms) {
    const timed_key *keys = t->keys.items;
    int kept = 1;
    while (kept < t->keys.count && keys[kept].time_ms <= length_ms) kept++;
    if (kept == t->keys.count) return;
    timed_key before = keys[kept - 1], after = keys[kept];
    float f = ((float)length_ms - before.time_ms) / (after.time_ms - before.time_ms);
    t->keys.count = kept;
    emit(t, length_ms, mix_keys(t, before.value, after.value, ct_clamp(f, 0, 1)));
    emit(t, length_ms, stored_key(t, t->count - 1));
}

static void read_frames(track *t) {
    enum { NOT_THINNED, REPEATS_DROPPED, LINES_DROPPED };
    int length_ms = ct_binary_int(t->in);
    int thinning = ct_binary_int(t->in);
    if (thinning < NOT_THINNED || thinning > LINES_DROPPED) {
        ct_binary_fail(t->in, CT_ERROR_INVALID, "thinning %d is not 0, 1 or 2", thinning);
    }
    for (int i = 0, before = -1; i < t->count && is_ok(t); i++) {
        int frame = thinning == NOT_THINNED ? i : (int)ct_binary_unsigned(t->in, 2);
        if (frame < before)
            ct_binary_fail(t->in, CT_ERROR_INVALID, "a track's frames go backwards");
        if (thinning == REPEATS_DROPPED && i > 0 && frame > before + 1) {
            emit(t, (frame - 1) * t->key_ms, stored_key(t, i - 1));
        }
        emit(t, frame * t->key_ms, stored_key(t, i));
        before = frame;
    }
    if (is_ok(t)) end_at(t, length_ms ? length_ms : floor((t->count - 1) * t->key_ms + 1e-6));
}

static ct_clip_keys finish_keys(const track *t) {
    size_t count = (size_t)t->keys.count;
    float *times = ct_reading_allocate(t->in->reading, count, sizeof(float));
    float *values = ct_reading_allocate(t->in->reading, count, sizeof(float) * (size_t)t->width);
    if (!times || !values) return (ct_clip_keys){0};
    for (int i = 0; i < t->keys.count; i++) {
        const timed_key *key = ct_array_at(&t->keys, i);
        times[i] = key->time_ms;
        memcpy(values + i * t->width, &key->value, sizeof(float) * (size_t)t->width);
    }
    return (ct_clip_keys){times, values, t->keys.count};
}

static ct_clip_keys read_track(ct_binary *in, int version, int width) {
    const ct_allocator *allocator = &in->reading->arena->allocator;
    track t = {.in = in,
               .width = width,
               .stored = CT_ARRAY_OF(ct_quat, allocator),
               .keys = CT_ARRAY_OF(timed_key, allocator)};
    t.count = ct_binary_count(in, "keys", 3 * sizeof(float), MOST_KEYS);
    int segments = version == 1 ? ct_binary_count(in, "segments", SEGMENT_SIZE, MOST_KEYS) : 0;
    if (version == 2) ct_binary_int(in);
    int rate = ct_binary_int(in);
    if (t.count < 1 || rate < 1 || rate > FASTEST_RATE) {
        ct_binary_fail(in, CT_ERROR_INVALID, "a track has %d keys at %d a second", t.count, rate);
    }
    int packing = version == 2 && width == 4 ? ct_binary_int(in) : 0;
    if (packing != 0 && packing != 1) {
        ct_binary_fail(in, CT_ERROR_INVALID, "packing %d is not 0 or 1", packing);
    }
    t.key_ms = 1000.0 / (rate > 0 ? rate : 1);
    t.most_keys = 16 * (t.count + segments) + 1024;
    read_stored_keys(&t, packing == 1);
    if (version == 1) read_segments(&t, segments);
    if (version == 2) read_frames(&t);
    ct_clip_keys keys = finish_keys(&t);
    ct_array_free(&t.stored);
    ct_array_free(&t.keys);
    return keys;
}

void ct_read_tracks(ct_binary *in, int version, ct_channel_def *channel) {
    channel->position = read_track(in, version, 3);
    channel->rotation = read_track(in, version, 4);
}

static bool recognize(const ct_reading *reading) {
    return ct_binary_has_magic(reading, MAGIC);
}

static const void *read_stck(ct_reading *reading) {
    ct_binary in = ct_binary_of(reading, MAGIC);
    int version = ct_binary_version(&in, 2);
    if (version == 0) ct_binary_fail(&in, CT_ERROR_UNSUPPORTED, "version 0 is not known");
    int count = ct_binary_count(&in, "tracks", ENTRY_SIZE, CT_MAX_JOINTS);
    ct_binary_take(&in, 3 * sizeof(int32_t));
    ct_tracks_file *file = ct_reading_allocate(reading, 1, sizeof *file);
    ct_channel_def *channels = ct_reading_allocate(reading, (size_t)count + 1, sizeof *channels);
    if (!file || !channels) return NULL;
    in.part = "the tracks";
    bool seen[CT_MAX_JOINTS] = {0};
    for (int i = 0; i < count && ct_reading_ok(reading); i++) {
        int joint = channels[i].joint = ct_binary_int(&in);
        if (joint < 0 || joint >= CT_MAX_JOINTS || seen[joint]) {
            ct_binary_fail(&in, CT_ERROR_INVALID, "joint %d is out of range or comes twice", joint);
            break;
        }
        seen[joint] = true;
        ct_read_tracks(&in, version, &channels[i]);
    }
    *file = (ct_tracks_file){version, channels, count};
    return file;
}

static void describe(ct_json_writer *json, const void *content) {
    const ct_tracks_file *file = content;
    ct_json_put_int(json, "version", file->version);
    ct_json_begin_array(json, "tracks");
    for (int i = 0; i < file->channel_count; i++) {
        const ct_channel_def *channel = &file->channels[i];
        ct_json_begin_object(json, NULL);
        ct_json_keep_on_line(json);
        ct_json_put_int(json, "joint", channel->joint);
        ct_json_put_float(json, "end_ms", ct_channel_end_ms(channel));
        ct_json_end(json);
    }
    ct_json_end(json);
}

float ct_channel_end_ms(const ct_channel_def *channel) {
    return ct_max(channel->position.times_ms[channel->position.count - 1],
                  channel->rotation.times_ms[channel->rotation.count - 1]);
}

const ct_format ct_stck_format = {".stck",           CT_DOCUMENT_TRACKS,
                                  "tracks",          .recognize = recognize,
                                  .read = read_stck, .describe = describe};
