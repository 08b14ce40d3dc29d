/* Fitting a .ski to a skeleton, and finding its textures. */
#include "assets/models/draft.h"
#include "assets/path.h"
#include "base/name.h"

#include <string.h>

/* The joint of each slot, with the model itself last. */
static const int *bind_slots(ct_draft *draft, const ct_source *source, const ct_skin_file *skin) {
    const ct_rig_def *rig = &draft->def;
    if (skin->slot_count > rig->joint_count) {
        ct_draft_fail(draft, source, CT_ERROR_INVALID,
                      "is for another skeleton: it needs %d bones, and this one has %d",
                      skin->slot_count, rig->joint_count);
    }
    int *joints = ct_draft_allocate(draft, skin->slot_count + 1, sizeof *joints);
    if (!joints) return NULL;
    for (int slot = 0; slot < skin->slot_count; slot++) {
        int joint = skin->slot_names ? 0 : slot;
        while (skin->slot_names && joint < rig->joint_count &&
               !ct_names_equal(rig->joints[joint].name, skin->slot_names[slot])) {
            joint++;
        }
        joints[slot] = joint;
        if (joint < rig->joint_count || !skin->slot_names) continue;
        ct_draft_fail(draft, source, CT_ERROR_INVALID,
                      "is for another skeleton: this one has no bone \"%s\"",
                      skin->slot_names[slot]);
    }
    joints[skin->slot_count] = -1;
    return ct_draft_ok(draft) ? joints : NULL;
}

/* Whether Angelica blends a mesh with this texture: a TGA, or a DDS with more than a bit
 * of alpha. */
static bool is_blended(ct_draft *draft, const ct_source *texture) {
    enum {
        DDS_HEADER = 128,
        FLAGS = 80,
        FOUR_CC = 84,
        BITS = 88,
        ALPHA_MASK = 104,
        HAS_FOUR_CC = 4
    };
    if (ct_path_ends_with(texture->asset.name, ".tga")) return true;
    ct_file file = {0};
    if (ct_load_read(draft->load, texture, &file, NULL) != CT_OK) return false;
    const unsigned char *dds = file.bytes;
    bool blended = false;
    if (file.size >= DDS_HEADER && memcmp(dds, "DDS ", 4) == 0) {
        blended = dds[FLAGS] & HAS_FOUR_CC ? memcmp(dds + FOUR_CC, "DXT3", 4) == 0 ||
                                                 memcmp(dds + FOUR_CC, "DXT5", 4) == 0
                                           : (dds[BITS] == 32 && dds[ALPHA_MASK + 3] == 0xFF) ||
                                                 (dds[BITS] == 16 && dds[ALPHA_MASK + 1] == 0xF0);
    }
    ct_assets_close_file(draft->load->assets, &file);
    return blended;
}

/* Angelica gives a character's texture named r_* a shader that reflects where its alpha is high. */
static bool is_reflective(const ct_source *texture) {
    const char *name = ct_path_name(texture->asset.path);
    return ct_fold_case(name[0]) == 'r' && name[1] == '_';
}

static void find_texture(ct_draft *draft, const ct_source *source, ct_mesh_def *mesh) {
    if (!*mesh->texture) return;
    const char *paths[] = {
        ct_draft_text(draft, "textures/%s", mesh->texture),
        ct_draft_text(draft, "tex_%s/%s", ct_draft_stem(draft, source), mesh->texture), NULL};
    const ct_source *texture = ct_draft_texture(draft, source, paths, mesh);
    if (!texture) return;
    mesh->alpha_is_mask = is_reflective(texture);
    if ((mesh->alpha_is_mask && mesh->color.a == 255) || !is_blended(draft, texture)) return;
    mesh->blend = (ct_blend){CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};
}

void ct_draft_skin(ct_draft *draft, const ct_source *source, const ct_skeleton_file *skeleton,
                   int number) {
    const ct_skin_file *skin = ct_draft_content(draft, source, CT_DOCUMENT_SKIN);
    const int *joints = skin ? bind_slots(draft, source, skin) : NULL;
    ct_rig_def *rig = &draft->def;
    ct_mesh_def *meshes = joints ? ct_draft_grow(draft, rig->meshes, rig->mesh_count,
                                                 skin->mesh_count, sizeof *meshes)
                                 : NULL;
    if (!meshes) return;
    rig->meshes = meshes;
    for (int i = 0; i < skin->mesh_count; i++) {
        ct_mesh_def mesh = skin->meshes[i];
        ct_bone_def *bones = ct_draft_grow(draft, mesh.bones, mesh.bone_count, 0, sizeof *bones);
        for (int b = 0; bones && b < mesh.bone_count; b++) {
            int joint = i < skin->weighted_count ? joints[bones[b].joint] : bones[b].joint;
            bones[b].joint = joint < 0 ? -1 : joint;
            if (joint >= 0 && joint < rig->joint_count) bones[b].bind = skeleton->bones[joint].bind;
        }
        mesh.bones = bones;
        mesh.skin = number;
        find_texture(draft, source, &mesh);
        meshes[rig->mesh_count++] = mesh;
    }
    if (skin->unread_count == 0) return;
    ct_load_warn(draft->load, NULL, "%s: %d morph, cloth or muscle meshes are left out",
                 source->asset.path, skin->unread_count);
}
