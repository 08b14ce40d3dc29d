#include "rig/pose.h"

#include "rig/parts.h"

/* How far the modifiers have got. */
typedef struct pose_stage {
    uint64_t stamp;
    bool chains;
} pose_stage;

static const ct_joint_scale *scales_of(const ct_pose *pose) {
    return pose->resized ? pose->resized : pose->rig->def.scales;
}

static ct_transform held_local(const ct_pose *pose, int joint) {
    const ct_rig *rig = pose->rig;
    int parent = rig->joints[joint].parent;
    if (pose->playback->held == CT_HELD_NONE) return rig->def.joints[joint].rest;
    if (pose->playback->held == CT_HELD_LOCAL || parent < 0) return pose->held[joint];
    ct_transform to_parent;
    if (!ct_transform_invert(&pose->held[parent], &to_parent)) return rig->def.joints[joint].rest;
    return ct_transform_mul(&to_parent, &pose->held[joint]);
}

static ct_transform faded_local(const ct_pose *pose, int joint, const ct_parts *to) {
    const ct_playback *playback = pose->playback;
    const ct_rig *rig = pose->rig;
    ct_parts from = rig->rest[joint];
    if (playback->fading_clip >= 0) {
        ct_clip_sample(rig, playback->fading_clip, joint, playback->fading_time_ms, &from);
    } else if (playback->held != CT_HELD_NONE) {
        ct_transform held = held_local(pose, joint);
        from = ct_parts_of(&held);
    }
    float f = playback->faded_ms / playback->fade_ms;
    float eased = rig->def.frozen_fades ? f * sqrtf(f) : f * f * (3 - 2 * f);
    ct_parts mixed = ct_parts_mix(&from, to, eased);
    return ct_parts_transform(&mixed);
}

static ct_transform played_local(const ct_pose *pose, int joint) {
    const ct_playback *playback = pose->playback;
    const ct_rig *rig = pose->rig;
    if (playback->clip < 0) return held_local(pose, joint);
    ct_parts parts;
    if (!ct_clip_sample(rig, playback->clip, joint, playback->time_ms, &parts)) {
        if (rig->def.frozen_fades) return held_local(pose, joint);
        if (playback->fade_ms == 0) return rig->def.joints[joint].rest;
        parts = rig->rest[joint];
    }
    return playback->fade_ms > 0 ? faded_local(pose, joint, &parts) : ct_parts_transform(&parts);
}

static ct_transform animated_local(const ct_pose *pose, int joint) {
    unsigned slots = pose->rig->joints[joint].layers;
    if (!slots || !pose->layers) return played_local(pose, joint);
    for (int slot = pose->rig->layer_slot_count - 1; slot >= 0; slot--) {
        ct_layer_pose *layer = ct_pose_layer(pose, slot);
        if (!(slots >> slot & 1) || layer->playback.clip < 0) continue;
        ct_pose layered = {.rig = pose->rig, .playback = &layer->playback, .held = layer->held};
        return played_local(&layered, joint);
    }
    return played_local(pose, joint);
}

static ct_quat turn_from_rest(const ct_pose *pose, int joint) {
    ct_transform local = animated_local(pose, joint);
    ct_quat rest = pose->rig->rest[joint].rotation;
    return ct_quat_mul((ct_quat){-rest.x, -rest.y, -rest.z, rest.w}, ct_parts_of(&local).rotation);
}

static void apply_drivers(const ct_pose *pose, int joint, ct_transform *local) {
    const ct_rig *rig = pose->rig;
    for (int i = 0; i < rig->def.driver_count; i++) {
        if (rig->drivers[i].joint != joint) continue;
        const ct_drive *drive = &pose->drives[i];
        int source = rig->drivers[i].source;
        ct_quat turn = drive->rotation;
        if (source >= 0) turn = ct_quat_mul(turn, turn_from_rest(pose, source));
        turn = ct_quat_unit(ct_quat_slerp(ct_quat_identity(), turn, drive->weight));
        ct_transform added =
            ct_transform_of(ct_vec3_scale(drive->position, drive->weight), turn, 1);
        *local = ct_transform_mul(local, &added);
    }
}

static ct_frame *snap_result(const ct_pose *pose, int snap) {
    return &pose->frames[pose->rig->def.joint_count + snap];
}

static ct_transform local_at(const ct_pose *pose, int joint, pose_stage stage) {
    const ct_rig *rig = pose->rig;
    const ct_joint_info *info = &rig->joints[joint];
    ct_transform local = animated_local(pose, joint);
    if (scales_of(pose) && info->parent >= 0) {
        ct_vec3 at = local.origin, reach = scales_of(pose)[joint].reach;
        local.origin = ct_vec3_of(at.x * reach.x, at.y * reach.y, at.z * reach.z);
    }
    if (info->driven) apply_drivers(pose, joint, &local);
    for (int i = 0; info->snapped && i < rig->def.snap_count; i++) {
        const ct_frame *result = snap_result(pose, i);
        if (rig->snaps[i].joint == joint && result->stamp == pose->stamp) local = result->transform;
    }
    if (info->link >= 0 && stage.chains) {
        ct_quat bend = pose->links[info->link].bend;
        local.x = ct_quat_rotate(bend, local.x);
        local.y = ct_quat_rotate(bend, local.y);
        local.z = ct_quat_rotate(bend, local.z);
    }
    return local;
}

static const ct_transform *joint_at(const ct_pose *pose, int joint, pose_stage stage) {
    int16_t unposed[CT_MAX_JOINT_DEPTH + 1];
    int count = 0, at = joint;
    for (; at >= 0 && pose->frames[at].stamp != stage.stamp; at = pose->rig->joints[at].parent) {
        unposed[count++] = (int16_t)at;
    }
    while (count > 0) {
        int child = unposed[--count];
        ct_transform local = local_at(pose, child, stage);
        pose->frames[child].transform =
            at < 0 ? local : ct_transform_mul(&pose->frames[at].transform, &local);
        pose->frames[child].stamp = stage.stamp;
        at = child;
    }
    return &pose->frames[joint].transform;
}

static bool snap_is_on(const ct_pose *pose, int index) {
    const ct_bound_snap *snap = &pose->rig->snaps[index];
    const ct_snap_def *def = &pose->rig->def.snaps[index];
    if (snap->target < 0) return false;
    if (snap->target >= pose->rig->def.joint_count && !pose->sockets) return false;
    float time_ms = pose->playback->time_ms;
    return snap->clip < 0 || (snap->clip == pose->playback->clip && time_ms >= def->start_ms &&
                              (def->end_ms == 0 || time_ms < def->end_ms));
}

static ct_transform snap_target(const ct_pose *pose, int place, pose_stage stage) {
    int joint_count = pose->rig->def.joint_count;
    if (place < joint_count) return *joint_at(pose, place, stage);
    ct_fixture socket = pose->rig->fixtures[place - joint_count];
    if (socket.joint < 0) return socket.frame;
    return ct_transform_mul(joint_at(pose, socket.joint, stage), &socket.frame);
}

static void apply_snap(const ct_pose *pose, int index) {
    const ct_bound_snap *snap = &pose->rig->snaps[index];
    const ct_snap_def *def = &pose->rig->def.snaps[index];
    pose_stage stage = {pose->stamp - 1 - (uint64_t)index, false};
    ct_transform target = snap_target(pose, snap->target, stage);
    ct_transform snapped = def->keep_rotation ? *joint_at(pose, snap->joint, stage) : target;
    snapped.origin = ct_transform_point(&target, def->offset);

    int parent = pose->rig->joints[snap->joint].parent;
    ct_transform to_parent = ct_transform_identity();
    if (parent >= 0 && !ct_transform_invert(joint_at(pose, parent, stage), &to_parent)) return;
    *snap_result(pose, index) = (ct_frame){ct_transform_mul(&to_parent, &snapped), pose->stamp};
}

static pose_stage final_stage(const ct_pose *pose) {
    int count = pose->rig->def.snap_count;
    if (count > 0 && snap_result(pose, count)->stamp != pose->stamp) {
        snap_result(pose, count)->stamp = pose->stamp;
        for (int i = 0; i < count; i++) {
            if (snap_is_on(pose, i)) apply_snap(pose, i);
        }
    }
    return (pose_stage){pose->stamp, true};
}

const ct_transform *ct_pose_joint(const ct_pose *pose, int joint) {
    const ct_rig_def *def = &pose->rig->def;
    if (pose->playback->held == CT_HELD_MODEL && !scales_of(pose) &&
        def->driver_count + def->snap_count + def->chain_count + def->layer_count == 0) {
        return &pose->held[joint];
    }
    return joint_at(pose, joint, final_stage(pose));
}

ct_transform ct_pose_local(const ct_pose *pose, int joint) {
    return local_at(pose, joint, final_stage(pose));
}

static ct_transform joint_in_world(const ct_pose *pose, int joint, const ct_transform *model) {
    ct_transform world = ct_transform_mul(model, ct_pose_joint(pose, joint));
    world.origin.y -= pose->rig->def.sink;
    return world;
}

static void scale_fixture(const ct_joint_scale *scale, bool with_axes, ct_transform *frame) {
    frame->origin = ct_transform_vector(&scale->shape, frame->origin);
    if (!with_axes) return;
    frame->x = ct_vec3_scale(frame->x, scale->size.x);
    frame->y = ct_vec3_scale(frame->y, scale->size.y);
    frame->z = ct_vec3_scale(frame->z, scale->size.z);
}

ct_transform ct_pose_place(const ct_pose *pose, int place, const ct_transform *model, bool scaled) {
    const ct_rig *rig = pose->rig;
    if (place < 0) return *model;
    if (place < rig->def.joint_count) {
        ct_transform world = joint_in_world(pose, place, model);
        bool shaped = scaled && scales_of(pose);
        return shaped ? ct_transform_mul(&world, &scales_of(pose)[place].shape) : world;
    }
    ct_fixture fixture = rig->fixtures[place - rig->def.joint_count];
    if (fixture.joint < 0) return ct_transform_mul(model, &fixture.frame);
    if (scales_of(pose)) scale_fixture(&scales_of(pose)[fixture.joint], scaled, &fixture.frame);
    ct_transform world = joint_in_world(pose, fixture.joint, model);
    return ct_transform_mul(&world, &fixture.frame);
}

static ct_vec3 unscaled(ct_vec3 axis, ct_vec3 in_model) {
    return ct_is_about(in_model, 1) ? axis : ct_vec3_scale(axis, 1 / ct_vec3_length(in_model));
}

void ct_pose_unscale(const ct_pose *pose, int place, ct_transform *frame) {
    const ct_rig *rig = pose->rig;
    const int fixture = place - rig->def.joint_count;
    int joint = fixture >= 0 ? rig->fixtures[fixture].joint : place;
    bool is_given = pose->playback->clip < 0 && pose->playback->held != CT_HELD_NONE;
    if (joint < 0 || rig->def.frozen_fades || (!is_given && !rig->joints[joint].is_scaled)) return;
    ct_transform measure = is_given ? *ct_pose_joint(pose, joint) : rig->rest_in_model[joint];
    if (ct_has_scale(&measure, 1)) return;
    if (fixture >= 0) measure = ct_transform_mul(&measure, &rig->fixtures[fixture].frame);
    frame->x = unscaled(frame->x, measure.x);
    frame->y = unscaled(frame->y, measure.y);
    frame->z = unscaled(frame->z, measure.z);
}

void ct_pose_freeze(const ct_pose *pose) {
    ct_playback *playback = pose->playback;
    if (playback->clip < 0 && playback->held != CT_HELD_MODEL && !pose->layers) return;
    /* A joint held in model space needs its parent's, so none is replaced until all are known. */
    int count = pose->rig->def.joint_count;
    for (int i = 0; i < count; i++) pose->frames[i] = (ct_frame){animated_local(pose, i), 0};
    for (int i = 0; i < count; i++) pose->held[i] = pose->frames[i].transform;
    *playback = ct_playback_at_rest();
    playback->held = CT_HELD_LOCAL;
}

void ct_pose_start_clip(const ct_pose *pose, int clip, float fade_ms) {
    ct_playback *playback = pose->playback;
    if (pose->rig->def.frozen_fades || playback->fade_ms > 0 || playback->held == CT_HELD_MODEL) {
        ct_pose_freeze(pose);
    }
    *playback = (ct_playback){.held = playback->held,
                              .clip = clip,
                              .fade_ms = fade_ms,
                              .fading_clip = playback->clip,
                              .fading_time_ms = playback->time_ms,
                              .fading_speed = playback->speed,
                              .fading_loops = playback->loops};
}

void ct_pose_start_layer(const ct_pose *pose, int slot, int clip, float fade_ms) {
    ct_layer_pose *layer = ct_pose_layer(pose, slot);
    for (int i = 0; i < pose->rig->def.joint_count; i++) {
        if (pose->rig->joints[i].layers >> slot & 1) layer->held[i] = animated_local(pose, i);
    }
    layer->playback =
        (ct_playback){.held = CT_HELD_LOCAL, .clip = clip, .fade_ms = fade_ms, .fading_clip = -1};
}

void ct_pose_advance_fade(const ct_pose *pose, float step_ms) {
    ct_playback *playback = pose->playback;
    playback->faded_ms += step_ms;
    if (playback->faded_ms >= playback->fade_ms) playback->fade_ms = 0;
    if (playback->fading_clip < 0) return;
    float length_ms = pose->rig->def.clips[playback->fading_clip].length_ms;
    playback->fading_time_ms += step_ms * playback->fading_speed;
    if (playback->fading_loops && length_ms > 0) {
        playback->fading_time_ms = fmodf(playback->fading_time_ms, length_ms);
    }
}
