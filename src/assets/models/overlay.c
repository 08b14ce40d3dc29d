/* What a .rig.json adds to a model. */
#include "assets/models/draft.h"
#include "base/memory.h"
#include "base/name.h"
#include "rig/rig.h"

enum { MOST_LAYERS = 8 };

static int find_joint(const ct_rig_def *rig, const char *name) {
    for (int i = 0; i < rig->joint_count; i++) {
        if (ct_names_equal(rig->joints[i].name, name)) return i;
    }
    return -1;
}

/* The joint for one of another model's. Joints that share a name pair off in order. */
static int find_twin(const ct_rig_def *rig, const ct_rig_def *other, int joint) {
    const char *name = other->joints[joint].name;
    int earlier = 0;
    for (int i = 0; i < joint; i++) earlier += ct_names_equal(other->joints[i].name, name);
    for (int i = 0; i < rig->joint_count; i++) {
        if (ct_names_equal(rig->joints[i].name, name) && earlier-- == 0) return i;
    }
    return -1;
}

static int parent_of(ct_draft *draft, const ct_source *source, const ct_frame_entry *entry) {
    int joint = *entry->parent ? find_joint(&draft->def, entry->parent) : -1;
    if (joint >= 0 || !*entry->parent || !ct_draft_ok(draft)) return joint;
    ct_suggestion suggestion = {.wanted = entry->parent};
    for (int i = 0; i < draft->def.joint_count; i++) {
        ct_suggestion_offer(&suggestion, draft->def.joints[i].name);
    }
    draft->result =
        ct_fail_at(draft->load->error, CT_ERROR_NOT_FOUND, source->asset.name,
                   ct_draft_line(draft, entry->parent),
                   "\"%s\" is on joint \"%s\", which does not exist; nearest is \"%s\"",
                   entry->name, entry->parent, suggestion.nearest ? suggestion.nearest : "");
    return -1;
}

static ct_transform frame_of(const ct_frame_entry *entry) {
    return ct_transform_of(entry->position, ct_quat_unit(entry->rotation), 1);
}

static void add_joints(ct_draft *draft, const ct_source *source, const ct_rig_file *file) {
    ct_rig_def *rig = &draft->def;
    int first = rig->joint_count;
    ct_joint_def *joints =
        ct_draft_grow(draft, rig->joints, first, file->joint_count, sizeof *joints);
    ct_joint_scale *scales =
        rig->scales ? ct_draft_grow(draft, rig->scales, first, file->joint_count, sizeof *scales)
                    : NULL;
    ct_vec3 *proportions = rig->proportions ? ct_draft_grow(draft, rig->proportions, first,
                                                            file->joint_count, sizeof *proportions)
                                            : NULL;
    if (!joints) return;
    rig->proportions = proportions;
    rig->joints = joints;
    rig->scales = scales;
    rig->joint_count += file->joint_count;
    for (int i = 0; i < file->joint_count; i++) {
        joints[first + i] =
            (ct_joint_def){file->joints[i].name, .rest = frame_of(&file->joints[i])};
        if (proportions) proportions[first + i] = ct_vec3_of(1, 1, 1);
        if (scales)
            scales[first + i] = (ct_joint_scale){{1, 1, 1}, ct_transform_identity(), {1, 1, 1}};
    }
    for (int i = 0; i < file->joint_count; i++) {
        joints[first + i].parent = parent_of(draft, source, &file->joints[i]);
    }
}

static void hide_meshes(ct_draft *draft, const ct_rig_file *file) {
    ct_rig_def *rig = &draft->def;
    ct_mesh_def *meshes = (ct_mesh_def *)rig->meshes;
    for (int i = 0; i < file->hidden_mesh_count && ct_draft_ok(draft); i++) {
        int kept = 0;
        for (int m = 0; m < rig->mesh_count; m++) {
            if (!ct_names_equal(meshes[m].name, file->hidden_meshes[i])) meshes[kept++] = meshes[m];
        }
        if (kept == rig->mesh_count) {
            ct_load_warn(draft->load, file->hidden_meshes[i], "there is no mesh \"%s\" to hide",
                         file->hidden_meshes[i]);
        }
        rig->mesh_count = kept;
    }
}

/* Fits a clip of another model to this one's joints, by their names. */
static void retarget(ct_draft *draft, const ct_source *source, const ct_rig_def *other,
                     const int *joints, ct_clip_def *clip) {
    ct_channel_def *channels = ct_draft_allocate(draft, clip->channel_count, sizeof *channels);
    int kept = 0;
    const char *lacking = "";
    for (int i = 0; channels && i < clip->channel_count; i++) {
        channels[kept] = clip->channels[i];
        channels[kept].joint = joints[clip->channels[i].joint];
        if (channels[kept].joint < 0) lacking = other->joints[clip->channels[i].joint].name;
        kept += channels[kept].joint >= 0;
    }
    if (2 * kept < clip->channel_count) {
        ct_draft_fail(
            draft, source, CT_ERROR_INVALID,
            "clip \"%s\" is for another skeleton: %d of the %d joints that it moves, such "
            "as \"%s\", do not exist",
            clip->name, clip->channel_count - kept, clip->channel_count, lacking);
    }
    clip->channels = channels;
    clip->channel_count = kept;
}

static void add_clips(ct_draft *draft, const ct_source *from, const char *path) {
    const ct_source *source = ct_load_part(
        draft->load, &(ct_link){CT_ASSET_MODEL, CT_FOLDER_BESIDE, path, "clips", .from = from});
    if (!source) return;
    ct_draft other = {.load = draft->load, .documents = draft->documents, .depth = draft->depth};
    ct_draft_any(&other, source);
    if (other.def.joint_count > CT_MAX_JOINTS) {
        ct_draft_fail(&other, source, CT_ERROR_LIMIT, "%d joints; the limit is %d",
                      other.def.joint_count, CT_MAX_JOINTS);
    }
    draft->result = other.result;
    ct_rig_def *rig = &draft->def;
    int *joints = ct_draft_allocate(draft, other.def.joint_count, sizeof *joints);
    ct_clip_def *clips =
        ct_draft_grow(draft, rig->clips, rig->clip_count, other.def.clip_count, sizeof *clips);
    if (!joints || !clips) return;
    for (int i = 0; i < other.def.joint_count; i++) joints[i] = find_twin(rig, &other.def, i);
    rig->clips = clips;
    for (int i = 0; i < other.def.clip_count; i++) {
        ct_clip_def *clip = &clips[rig->clip_count++];
        *clip = other.def.clips[i];
        /* Exporters give a file's only clip a name such as "Take 001", the same in every file. */
        if (other.def.clip_count == 1) clip->name = ct_draft_stem(draft, source);
        retarget(draft, source, &other.def, joints, clip);
    }
}

void ct_draft_overlay(ct_draft *draft, const ct_source *source, const ct_rig_file *file) {
    ct_rig_def *rig = &draft->def;
    add_joints(draft, source, file);
    hide_meshes(draft, file);
    for (int i = 0; i < file->clip_file_count && ct_draft_ok(draft); i++) {
        add_clips(draft, source, file->clip_files[i]);
    }
    ct_rig_def more = file->rig;
    ct_rig_hook_def *hooks = ct_draft_allocate(draft, file->hook_count, sizeof *hooks);
    if (!hooks) return;
    for (int i = 0; i < file->hook_count; i++) {
        const ct_frame_entry *hook = &file->hooks[i];
        hooks[i] = (ct_rig_hook_def){hook->name, parent_of(draft, source, hook), frame_of(hook)};
    }
    more.hooks = hooks;
    more.hook_count = file->hook_count;
    ct_draft_add(draft, source, &more);
    if (!ct_box_is_zero(&more.bounds)) rig->bounds = more.bounds;
    rig->hooks_only = more.hooks_only || (rig->hooks_only && more.socket_count == 0);
    rig->frozen_fades |= more.frozen_fades;
}

static const char *namesake_of(ct_draft *draft, const ct_source *source) {
    static const char *const extensions[] = {"glb", "gltf", "fbx", "ecm", "smd", "bon"};
    for (int i = 0; i < CT_COUNT_OF(extensions); i++) {
        const char *path =
            ct_draft_text(draft, "%s.%s", ct_draft_stem(draft, source), extensions[i]);
        const ct_source *found = ct_draft_probe(draft, source, CT_FOLDER_BESIDE, path);
        if (found && found != source) return path;
    }
    return "";
}

void ct_draft_rig_file(ct_draft *draft, const ct_source *source, const ct_rig_file *file) {
    if (++draft->depth > MOST_LAYERS) {
        ct_draft_fail(draft, source, CT_ERROR_INVALID,
                      "it leads through more than %d rig files; " CT_INCLUDE_EACH_OTHER,
                      MOST_LAYERS);
        return;
    }
    const char *path = *file->model ? file->model : namesake_of(draft, source);
    const char *folder =
        ct_draft_probe(draft, source, CT_FOLDER_BESIDE, path) ? CT_FOLDER_BESIDE : NULL;
    if (*path && !ct_draft_probe(draft, source, folder, path) && ct_draft_ok(draft)) {
        draft->result = ct_fail_at(draft->load->error, CT_ERROR_NOT_FOUND, source->asset.name,
                                   ct_draft_line(draft, path), "its model \"%s\" is missing", path);
    }
    if (!ct_draft_ok(draft)) return;
    const ct_source *model = ct_load_part(
        draft->load, &(ct_link){CT_ASSET_MODEL, folder, path, "model", .from = source});
    if (model) ct_draft_any(draft, model);
    ct_draft_overlay(draft, source, file);
}
