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

/* ct_quat_slerp takes the chord between rotations whose cosine is over 0.75, and so runs ahead or
 * behind by up to 0.7 degrees. At this fraction the chord meets the arc. */
static float evened(ct_quat a, ct_quat b, float f) {
    float gap = 1 - fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    if (!(gap > 0.005f && gap < 0.25f)) return f;
    return f + f * (f - 0.5f) * (f - 1) * gap * (2 / 3.0f + 0.15f * gap);
}

static ct_quat sample_rotation(const ct_clip_keys *keys, float time_ms, ct_quat rest, bool evenly) {
    if (keys->count == 0) return rest;
    key_pair pair = keys_around(keys, 4, time_ms);
    const float *a = pair.before, *b = pair.after;
    ct_quat first = {a[0], a[1], a[2], a[3]}, second = {b[0], b[1], b[2], b[3]};
    if (a == b) return ct_quat_unit(first);
    float fraction = evenly ? evened(first, second, pair.fraction) : pair.fraction;
    return ct_quat_unit(ct_quat_slerp(first, second, fraction));
}

ct_parts ct_channel_sample(const ct_channel_def *channel, float time_ms, const ct_parts *rest,
                           bool evenly) {
    return (ct_parts){sample_vector(&channel->position, time_ms, rest->position),
                      sample_rotation(&channel->rotation, time_ms, rest->rotation, evenly),
                      sample_vector(&channel->scale, time_ms, rest->scale)};
}

bool ct_clip_sample(const ct_rig *rig, int clip, int joint, float time_ms, ct_parts *parts) {
    if (clip < 0 || rig->channels[clip][joint] < 0) return false;
    const ct_clip_def *def = &rig->def.clips[clip];
    const ct_channel_def *channel = &def->channels[rig->channels[clip][joint]];
    float at = ct_clamp(def->start_ms + time_ms, def->start_ms, def->end_ms);
    *parts = ct_channel_sample(channel, at, &rig->rest[joint], !rig->def.frozen_fades);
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
