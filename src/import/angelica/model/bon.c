/* .bon: a skeleton, with its hooks and, before version 6, its tracks. */
#include "import/angelica/model/model_files.h"

static const char MAGIC[] = "EKSA";

enum {
    BONE_SIZE = 148,
    JOINT_SIZE = 20,
    HOOK_SIZE = 76,
    FLAG_FLIPPED = 2,
    FIRST_WITHOUT_TRACKS = 6
};

/* A rig would take all-zero axes for the usual ones. */
static ct_transform read_frame(ct_binary *in, const char *owner, const char *name) {
    ct_transform frame = ct_binary_matrix(in), inverse;
    if (!ct_transform_invert(&frame, &inverse)) {
        ct_binary_fail(in, CT_ERROR_INVALID, "the matrix of %s \"%s\" is singular", owner, name);
    }
    return frame;
}

/* An index below `count`, or -1 for any that is negative. */
static int read_index(ct_binary *in, int count, const char *name, const char *role) {
    int index = ct_binary_int(in);
    if (index >= count) {
        ct_binary_fail(in, CT_ERROR_INVALID, "\"%s\" has %s %d, but there are only %d", name, role,
                       index, count);
    }
    return index < 0 || index >= count ? -1 : index;
}

static void read_bone(ct_binary *in, const ct_skeleton_file *file, ct_joint_def *joint,
                      ct_bone_entry *bone) {
    int bone_count = file->rig.joint_count;
    joint->name = ct_binary_string(in);
    joint->flipped = ct_binary_unsigned(in, 4) & FLAG_FLIPPED;
    joint->parent = read_index(in, bone_count, joint->name, "the parent bone");
    bone->track = read_index(in, file->track_count, joint->name, "the joint");
    bone->child_count = ct_binary_count(in, "children", sizeof(int32_t), bone_count);
    joint->rest = read_frame(in, "bone", joint->name);
    bone->bind = ct_binary_matrix(in);
    int *children = ct_reading_allocate(in->reading, (size_t)bone->child_count + 1, sizeof(int));
    bone->children = children;
    for (int i = 0; children && i < bone->child_count; i++) {
        children[i] = read_index(in, bone_count, joint->name, "the child bone");
    }
}

static void read_joints(ct_binary *in, ct_skeleton_file *file) {
    in->part = "the joints";
    for (int i = 0; i < file->track_count; i++) {
        int kind = ct_binary_int(in);
        if (kind == 12 || (kind >= 15 && kind <= 17)) continue;
        ct_binary_fail(in, CT_ERROR_INVALID, "joint %d is of the unknown kind %d", i, kind);
    }
    ct_channel_def *channels =
        ct_reading_allocate(in->reading, (size_t)file->track_count + 1, sizeof *channels);
    bool embedded = file->version < FIRST_WITHOUT_TRACKS;
    for (int i = 0; channels && i < file->track_count && ct_reading_ok(in->reading); i++) {
        ct_binary_string(in);
        ct_binary_take(in, 3 * sizeof(int32_t));
        channels[i].joint = i;
        if (embedded) ct_read_tracks(in, 1, &channels[i]);
    }
    file->embedded = (ct_tracks_file){1, channels, embedded ? file->track_count : 0};
}

/* Whatever else is wrong with a skeleton, such as a cycle of parents, making a rig finds. */
static void check_as_rig(ct_reading *reading, const ct_rig_def *def) {
    if (!ct_reading_ok(reading)) return;
    ct_error problem = {0};
    const ct_rig *rig = ct_rig_create(def, &reading->arena->allocator, &problem);
    if (!rig) ct_reading_fail(reading, problem.code, 0, "%s", problem.cause);
    ct_rig_release(rig);
}

static const void *read_bon(ct_reading *reading) {
    ct_binary in = ct_binary_of(reading, MAGIC);
    ct_skeleton_file *file = ct_reading_allocate(reading, 1, sizeof *file);
    if (!file) return NULL;
    ct_rig_def *rig = &file->rig;
    rig->hooks_only = rig->frozen_fades = true;
    file->version = ct_binary_version(&in, FIRST_WITHOUT_TRACKS);
    rig->joint_count = ct_binary_count(&in, "bones", BONE_SIZE, CT_MAX_JOINTS);
    file->track_count = ct_binary_count(&in, "joints", JOINT_SIZE, CT_MAX_JOINTS);
    rig->hook_count = ct_binary_count(&in, "hooks", HOOK_SIZE, CT_MAX_JOINTS);
    ct_binary_take(&in, 2 * sizeof(int32_t));
    file->frame_rate = ct_binary_int(&in);
    ct_binary_take(&in, 64);

    ct_joint_def *joints =
        ct_reading_allocate(reading, (size_t)rig->joint_count + 1, sizeof *joints);
    ct_bone_entry *bones =
        ct_reading_allocate(reading, (size_t)rig->joint_count + 1, sizeof *bones);
    ct_rig_hook_def *hooks =
        ct_reading_allocate(reading, (size_t)rig->hook_count + 1, sizeof *hooks);
    if (!joints || !bones || !hooks) return NULL;
    rig->joints = joints;
    rig->hooks = hooks;
    file->bones = bones;
    in.part = "the bones";
    for (int i = 0; i < rig->joint_count; i++) read_bone(&in, file, &joints[i], &bones[i]);
    read_joints(&in, file);
    in.part = "the hooks";
    for (int i = 0; i < rig->hook_count; i++) {
        hooks[i].name = ct_binary_string(&in);
        ct_binary_int(&in);
        hooks[i].joint = read_index(&in, rig->joint_count, hooks[i].name, "the bone");
        hooks[i].frame = read_frame(&in, "hook", hooks[i].name);
    }
    ct_binary_end(&in);
    check_as_rig(reading, rig);
    return file;
}

static bool recognize(const ct_reading *reading) {
    return ct_binary_has_magic(reading, MAGIC);
}

static void describe(ct_json_writer *json, const void *content) {
    const ct_skeleton_file *file = content;
    ct_json_put_int(json, "version", file->version);
    ct_json_put_int(json, "frame_rate", file->frame_rate);
    ct_describe_rig(json, &file->rig);
}

const ct_format ct_bon_format = {
    ".bon",           CT_DOCUMENT_SKELETON, "rig", .recognize = recognize,
    .read = read_bon, .describe = describe};
