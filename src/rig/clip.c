#include "rig/builder.h"
#include "rig/parts.h"

enum { MOST_KEYS = 1 << 22 };

/* The two keys around a time, and how far it is from the first to the second. */
typedef struct key_pair {
    const float *before, *after;
    float fraction;
} key_pair;

static key_pair keys_around(const ct_clip_keys *keys, int width, float time_ms) {
    const float *times = keys->times_ms;
    int key = 0;
    for (int count = keys->count; count > 1;) {
        int half = count / 2;
        key += times[key + half] <= time_ms ? half : 0;
        count -= half;
    }
    const float *before = keys->values + key * width;
    if (key == keys->count - 1 || !(time_ms > times[key])) return (key_pair){before, before, 0};
    return (key_pair){before, before + width,
                      (time_ms - times[key]) / (times[key + 1] - times[key])};
}

static ct_vec3 sample_vector(const ct_clip_keys *keys, float time_ms, ct_vec3 rest) {
    if (keys->count == 0) return rest;
    key_pair pair = keys_around(keys, 3, time_ms);
    const float *a = pair.before, *b = pair.after;
    return ct_vec3_mix(ct_vec3_of(a[0], a[1], a[2]), ct_vec3_of(b[0], b[1], b[2]), pair.fraction);
}

static ct_quat sample_rotation(const ct_clip_keys *keys, float time_ms, ct_quat rest) {
    if (keys->count == 0) return rest;
    key_pair pair = keys_around(keys, 4, time_ms);
    const float *a = pair.before, *b = pair.after;
    ct_quat first = {a[0], a[1], a[2], a[3]}, second = {b[0], b[1], b[2], b[3]};
    return ct_quat_unit(a == b ? first : ct_quat_slerp(first, second, pair.fraction));
}

bool ct_clip_sample(const ct_rig *rig, int clip, int joint, float time_ms, ct_parts *parts) {
    if (clip < 0 || rig->channels[clip][joint] < 0) return false;
    const ct_clip_def *def = &rig->def.clips[clip];
    const ct_channel_def *channel = &def->channels[rig->channels[clip][joint]];
    const ct_parts *rest = &rig->rest[joint];
    float at = ct_clamp(def->start_ms + time_ms, def->start_ms, def->end_ms);
    parts->position = sample_vector(&channel->position, at, rest->position);
    parts->rotation = sample_rotation(&channel->rotation, at, rest->rotation);
    parts->scale = sample_vector(&channel->scale, at, rest->scale);
    if (rig->def.joints[joint].flipped) parts->scale.x = -fabsf(parts->scale.x);
    return true;
}

void ct_rig_sample(const ct_rig *rig, int clip, double time_ms, ct_transform *joints) {
    if (clip >= rig->def.clip_count) clip = -1;
    for (int i = 0; i < rig->def.joint_count; i++) {
        ct_parts parts;
        joints[i] = ct_clip_sample(rig, clip, i, (float)time_ms, &parts)
                        ? ct_parts_transform(&parts)
                        : rig->def.joints[i].rest;
    }
}

static void build_keys(ct_builder *builder, ct_clip_keys *keys, int width, const ct_clip_def *clip,
                       int joint) {
    size_t value_size = sizeof(float) * (size_t)width;
    keys->times_ms =
        ct_builder_list(builder, "keys", keys->times_ms, keys->count, sizeof(float), MOST_KEYS);
    keys->values =
        ct_builder_list(builder, "keys", keys->values, keys->count, value_size, MOST_KEYS);
    if (builder->result != CT_OK) return;
    bool finite = true, ascending = true;
    for (int i = 0; i < keys->count * width; i++) finite &= isfinite(keys->values[i]) != 0;
    for (int i = 0; i < keys->count; i++) {
        finite &= isfinite(keys->times_ms[i]) != 0;
        ascending &= i == 0 || keys->times_ms[i] >= keys->times_ms[i - 1];
    }
    if (!finite || !ascending) {
        ct_builder_fail(builder, CT_ERROR_INVALID, "clip \"%s\": the keys of joint \"%s\" %s",
                        clip->name, builder->rig->def.joints[joint].name,
                        finite ? "go back in time" : "hold a number that is not finite");
    }
    ct_builder_hash(builder, keys->times_ms, (size_t)keys->count * sizeof(float));
    ct_builder_hash(builder, keys->values, (size_t)keys->count * value_size);
}

static const int16_t *build_channels(ct_builder *builder, ct_clip_def *clip) {
    int joint_count = builder->rig->def.joint_count;
    ct_channel_def *channels = ct_builder_list(
        builder, "channels", clip->channels, clip->channel_count, sizeof *channels, CT_MAX_JOINTS);
    int16_t *by_joint = ct_builder_allocate(builder, joint_count, sizeof *by_joint);
    if (!by_joint) return NULL;
    clip->channels = channels;
    for (int i = 0; i < joint_count; i++) by_joint[i] = -1;
    for (int i = 0; i < clip->channel_count && builder->result == CT_OK; i++) {
        int joint = channels[i].joint;
        if (joint < 0 || joint >= joint_count) {
            ct_builder_fail(builder, CT_ERROR_INVALID,
                            "clip \"%s\" is for another skeleton: it drives joint %d, and this "
                            "one has %d joints",
                            clip->name, joint, joint_count);
        } else if (by_joint[joint] >= 0) {
            ct_builder_fail(builder, CT_ERROR_INVALID, "clip \"%s\" drives joint \"%s\" twice",
                            clip->name, builder->rig->def.joints[joint].name);
        } else {
            by_joint[joint] = (int16_t)i;
            CT_BUILDER_HASH(builder, joint);
            build_keys(builder, &channels[i].position, 3, clip, joint);
            build_keys(builder, &channels[i].rotation, 4, clip, joint);
            build_keys(builder, &channels[i].scale, 3, clip, joint);
        }
    }
    return by_joint;
}

static void check_times(ct_builder *builder, ct_clip_def *clip) {
    if (clip->length_ms == 0) clip->length_ms = clip->end_ms - clip->start_ms;
    const float times[] = {clip->start_ms, clip->end_ms, clip->length_ms};
    if (!isfinite(times[0] + times[1] + times[2]) || times[1] < times[0] || times[2] < 0) {
        ct_builder_fail(builder, CT_ERROR_INVALID,
                        "clip \"%s\" must have finite times, and not end before it starts",
                        clip->name);
    }
    CT_BUILDER_HASH(builder, times);
}

void ct_build_clips(ct_builder *builder) {
    ct_rig *rig = builder->rig;
    const ct_clip_def *given = rig->def.clips;
    int count = rig->def.clip_count;
    ct_clip_def *clips =
        ct_builder_list(builder, "clips", given, count, sizeof *clips, CT_MAX_JOINTS);
    rig->channels = ct_builder_allocate(builder, count, sizeof *rig->channels);
    rig->def.clips = clips;
    for (int i = 0; i < count && builder->result == CT_OK; i++) {
        clips[i].name = ct_builder_text(builder, clips[i].name);
        check_times(builder, &clips[i]);
        if (i > 0 && given[i].channels == given[i - 1].channels &&
            given[i].channel_count == given[i - 1].channel_count) {
            clips[i].channels = clips[i - 1].channels;
            rig->channels[i] = rig->channels[i - 1];
        } else {
            rig->channels[i] = build_channels(builder, &clips[i]);
        }
    }
}
