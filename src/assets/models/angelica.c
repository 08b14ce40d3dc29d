/* Joining an Angelica model's files: .ecm, .smd, .bon and .stck. */
#include "assets/models/draft.h"
#include "assets/path.h"

#include <string.h>

enum { FIRST_WITH_TRACK_FILES = 7, USUAL_FRAME_RATE = 15 };

/* Points a clip at the tracks of each bone's joint. */
static void bind_tracks(ct_draft *draft, const ct_skeleton_file *skeleton,
                        const ct_tracks_file *tracks, ct_clip_def *clip) {
    ct_channel_def *channels =
        ct_draft_allocate(draft, skeleton->rig.joint_count, sizeof *channels);
    int16_t by_track[CT_MAX_JOINTS] = {0};
    for (int i = 0; i < tracks->channel_count; i++)
        by_track[tracks->channels[i].joint] = (int16_t)(i + 1);
    clip->channels = channels;
    for (int bone = 0; channels && bone < skeleton->rig.joint_count; bone++) {
        int track = skeleton->bones[bone].track;
        if (track < 0 || !by_track[track]) continue;
        channels[clip->channel_count] = tracks->channels[by_track[track] - 1];
        channels[clip->channel_count++].joint = bone;
    }
}

void ct_draft_skeleton(ct_draft *draft, const ct_skeleton_file *file) {
    draft->def = file->rig;
    ct_clip_def *clip = ct_draft_allocate(draft, 1, sizeof *clip);
    if (!clip || file->embedded.channel_count == 0) return;
    clip->name = "all";
    bind_tracks(draft, file, &file->embedded, clip);
    for (int i = 0; i < clip->channel_count; i++) {
        clip->end_ms = ct_max(clip->end_ms, ct_channel_end_ms(&clip->channels[i]));
    }
    draft->def.clips = clip;
    draft->def.clip_count = 1;
}

/* False if the action's track file is missing. */
static bool read_track_file(ct_draft *draft, const ct_source *source,
                            const ct_skin_model_file *file, const ct_base_action *action,
                            const ct_skeleton_file *skeleton, ct_clip_def *clip) {
    const char *folder = file->version == FIRST_WITH_TRACK_FILES
                             ? ct_draft_text(draft, "tcks_%s", ct_draft_stem(draft, source))
                             : file->track_folder;
    const char *path =
        ct_draft_text(draft, "%s%s%s", folder, *folder ? "/" : "", action->track_file);
    if (!*action->track_file) return false;
    const ct_source *found =
        ct_load_part(draft->load, &(ct_link){CT_ASSET_DATA, CT_FOLDER_BESIDE, path, action->name,
                                             .from = source});
    const ct_tracks_file *tracks =
        found ? ct_draft_content(draft, found, CT_DOCUMENT_TRACKS) : NULL;
    if (!tracks) return false;
    for (int i = 0; i < tracks->channel_count; i++) {
        if (tracks->channels[i].joint < skeleton->track_count) continue;
        ct_draft_fail(draft, found, CT_ERROR_INVALID,
                      "is for another skeleton: it moves joint %d, and %s has %d joints",
                      tracks->channels[i].joint, file->skeleton, skeleton->track_count);
    }
    bind_tracks(draft, skeleton, tracks, clip);
    return true;
}

static void add_clips(ct_draft *draft, const ct_source *source, const ct_skin_model_file *file,
                      const ct_skeleton_file *skeleton) {
    ct_clip_def embedded = {0};
    bind_tracks(draft, skeleton, &skeleton->embedded, &embedded);
    ct_clip_def *clips = ct_draft_allocate(draft, file->action_count, sizeof *clips);
    draft->def.clips = clips;
    for (int i = 0; clips && i < file->action_count && ct_draft_ok(draft); i++) {
        const ct_base_action *action = &file->actions[i];
        ct_clip_def clip = file->version < FIRST_WITH_TRACK_FILES ? embedded : (ct_clip_def){0};
        if (file->version < FIRST_WITH_TRACK_FILES
                ? skeleton->embedded.channel_count == 0
                : !read_track_file(draft, source, file, action, skeleton, &clip)) {
            continue;
        }
        int rate = action->frame_rate ? action->frame_rate : skeleton->frame_rate;
        if (rate <= 0) rate = USUAL_FRAME_RATE;
        clip.name = action->name;
        clip.start_ms = (float)floor(action->first_frame * 1000.0 / rate);
        clip.end_ms = ct_max(clip.start_ms, (float)floor(action->last_frame * 1000.0 / rate));
        clip.length_ms = clip.end_ms - clip.start_ms + 1;
        clips[draft->def.clip_count++] = clip;
    }
}

static bool wear(ct_draft *draft, const ct_source *from, const char *folder, const char *path,
                 const ct_skeleton_file *skeleton, int number) {
    if (!ct_draft_probe(draft, from, folder, path)) return false;
    const ct_source *skin =
        ct_load_part(draft->load, &(ct_link){CT_ASSET_DATA, folder, path, "skin", .from = from});
    if (skin) ct_draft_skin(draft, skin, skeleton, number);
    return true;
}

static const char *bare_name(const char *path) {
    const char *backslash = strrchr(path, '\\');
    return ct_path_name(backslash ? backslash + 1 : path);
}

static bool wear_namesake(ct_draft *draft, const ct_source *source,
                          const ct_skeleton_file *skeleton) {
    const char *path = ct_draft_text(draft, "%s.ski", ct_draft_stem(draft, source));
    return wear(draft, source, CT_FOLDER_BESIDE, path, skeleton, 0);
}

/* The first that yields a file: the .ecm's namesake, its additional skins, the .smd's list. */
static void add_skins(ct_draft *draft, const ct_source *source, const ct_skin_model_file *file,
                      const ct_source *model_source, const ct_model_file *model,
                      const ct_skeleton_file *skeleton) {
    if (model && (model->hides_skins || wear_namesake(draft, model_source, skeleton))) return;
    bool worn = false;
    for (int i = 0; model && i < model->skin_count; i++) {
        worn |=
            wear(draft, model_source, CT_FOLDER_MODELS, model->skins[i], skeleton, i) ||
            wear(draft, model_source, CT_FOLDER_BESIDE, bare_name(model->skins[i]), skeleton, i);
    }
    if (worn) return;
    for (int i = 0; i < file->skin_count; i++) {
        const ct_source *skin =
            ct_load_part(draft->load, &(ct_link){CT_ASSET_DATA, CT_FOLDER_BESIDE, file->skins[i],
                                                 "skin", .from = source});
        if (skin) ct_draft_skin(draft, skin, skeleton, i);
        worn |= skin != NULL;
    }
    if (!worn) wear_namesake(draft, source, skeleton);
}

static const ct_source *require(ct_draft *draft, const ct_source *from, const char *folder,
                                const char *path, const char *what) {
    if (ct_draft_probe(draft, from, folder, path)) {
        return ct_load_part(draft->load,
                            &(ct_link){CT_ASSET_DATA, folder, path, what, .from = from});
    }
    ct_draft_fail(draft, from, CT_ERROR_NOT_FOUND, "its %s \"%s\" is missing", what, path);
    return NULL;
}

void ct_draft_skin_model(ct_draft *draft, const ct_source *source, const ct_skin_model_file *file,
                         const ct_source *model_source, const ct_model_file *model) {
    const ct_source *found = require(draft, source, CT_FOLDER_BESIDE, file->skeleton, "skeleton");
    const ct_skeleton_file *skeleton =
        found ? ct_draft_content(draft, found, CT_DOCUMENT_SKELETON) : NULL;
    if (!skeleton) return;
    draft->def = skeleton->rig;
    add_clips(draft, source, file, skeleton);
    add_skins(draft, source, file, model_source, model, skeleton);
    ct_draft_add(draft, source,
                 &(ct_rig_def){.children = file->children, .child_count = file->child_count});
    if (!model || model->scale_count == 0) return;
    ct_joint_scale *scales = ct_draft_allocate(draft, draft->def.joint_count, sizeof *scales);
    ct_vec3 *proportions =
        model->resizes && model->new_scale
            ? ct_draft_allocate(draft, draft->def.joint_count, sizeof *proportions)
            : NULL;
    if (scales) draft->def.sink = ct_bone_scales(model, skeleton, scales, proportions);
    draft->def.proportions = proportions;
    draft->def.scales = scales;
}

static uint8_t times(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

static uint8_t plus(uint8_t a, uint8_t b) {
    return (uint8_t)(a + b > 255 ? 255 : a + b);
}

static void tint_meshes(ct_draft *draft, const ct_model_file *file) {
    bool blended = file->color.a < 255 || file->blend.source != CT_BLEND_SOURCE_ALPHA ||
                   file->blend.destination != CT_BLEND_INVERSE_SOURCE_ALPHA;
    for (int i = 0; ct_draft_ok(draft) && i < draft->def.mesh_count; i++) {
        ct_mesh_def *mesh = (ct_mesh_def *)&draft->def.meshes[i];
        ct_color own = mesh->color, tint = file->color, glow = mesh->emissive,
                 more = file->emissive;
        mesh->color = (ct_color){times(own.r, tint.r), times(own.g, tint.g), times(own.b, tint.b),
                                 times(own.a, tint.a)};
        mesh->emissive =
            (ct_color){plus(glow.r, more.r), plus(glow.g, more.g), plus(glow.b, more.b), 0};
        if (blended) mesh->blend = file->blend;
    }
}

static void restrict_particles(ct_draft *draft, const ct_model_file *file) {
    if (file->particle_bone_count == 0) return;
    int count = draft->def.joint_count;
    ct_joint_def *joints = ct_draft_grow(draft, draft->def.joints, count, 0, sizeof *joints);
    if (!joints) return;
    draft->def.joints = joints;
    for (int i = 0; i < count; i++) joints[i].no_particles = true;
    for (int i = 0; i < file->particle_bone_count; i++) {
        int bone = file->particle_bones[i];
        if (bone >= 0 && bone < count) joints[bone].no_particles = false;
    }
}

void ct_draft_model(ct_draft *draft, const ct_source *source, const ct_model_file *file) {
    draft->def.hooks_only = draft->def.frozen_fades = true;
    if (*file->skin_model) {
        /* A model that was copied out of its game still finds the .smd that came with it. */
        const char *bare = bare_name(file->skin_model);
        bool beside =
            (bare == file->skin_model || !ct_draft_probe(draft, source, NULL, file->skin_model)) &&
            ct_draft_probe(draft, source, CT_FOLDER_BESIDE, bare);
        const ct_source *found = require(draft, source, beside ? CT_FOLDER_BESIDE : NULL,
                                         beside ? bare : file->skin_model, "skin model");
        const ct_skin_model_file *inner =
            found ? ct_draft_content(draft, found, CT_DOCUMENT_SKIN_MODEL) : NULL;
        if (inner) ct_draft_skin_model(draft, found, inner, source, file);
    }
    tint_meshes(draft, file);
    restrict_particles(draft, file);
    ct_draft_add(draft, source, &file->rig);
}
