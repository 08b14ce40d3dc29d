/* The simulation is left-handed, so in a right-handed world it runs a game's own rig as a mirror
 * image, which the world mirrors back. The image shares with its rig all that has no handedness. */
#include "base/mirror.h"
#include "rig/builder.h"

#include <string.h>

static void *copy_of(ct_builder *builder, const void *items, int count, size_t size) {
    void *copy = count > 0 ? ct_builder_allocate(builder, count, size) : NULL;
    return copy ? memcpy(copy, items, (size_t)count * size) : NULL;
}

/* Replaces a list with a copy, and runs the statement that follows with `item` at each of its
 * items. After an error the list is NULL, and nothing runs. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` make a declaration
#define FOR_COPIES(type, item, list, count)                                                        \
    for (type *item = copy_of(builder, list, count, sizeof(type)),                                 \
              *item##_end = ((list) = item) ? item + (count) : NULL;                               \
         item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

static void mirror_place(ct_vec3 *position, ct_quat *rotation) {
    *position = ct_flip(*position);
    *rotation = ct_flip_rotation(*rotation);
}

static void mirror_skeleton(ct_builder *builder, ct_rig *rig) {
    ct_rig_def *def = &rig->def;
    FOR_COPIES(ct_joint_def, joint, def->joints, def->joint_count) {
        joint->rest = ct_flip_transform(&joint->rest);
    }
    FOR_COPIES(ct_parts, rest, rig->rest, def->joint_count) {
        mirror_place(&rest->position, &rest->rotation);
    }
    FOR_COPIES(ct_transform, rest, rig->rest_in_model, def->joint_count) {
        *rest = ct_flip_transform(rest);
    }
    FOR_COPIES(ct_fixture, fixture, rig->fixtures, def->hook_count + def->socket_count) {
        fixture->frame = ct_flip_transform(&fixture->frame);
    }
    FOR_COPIES(ct_child_def, child, def->children, def->child_count) {
        mirror_place(&child->position, &child->rotation);
    }
    FOR_COPIES(ct_joint_scale, scale, def->scales, def->scales ? def->joint_count : 0) {
        scale->shape = ct_flip_transform(&scale->shape);
    }
    def->bounds = ct_flip_box(def->bounds);
}

/* Negates the components from `first` to `last` of every key. */
static void mirror_keys(ct_builder *builder, ct_clip_keys *keys, int width, int first, int last) {
    FOR_COPIES(float, value, keys->values, keys->count *width) {
        int component = (int)(value - keys->values) % width;
        if (component >= first && component <= last) *value = 0 - *value;
    }
}

static void mirror_clips(ct_builder *builder, ct_rig_def *def) {
    const ct_channel_def *shared = NULL;
    FOR_COPIES(ct_clip_def, clip, def->clips, def->clip_count) {
        if (shared && clip->channels == shared) {
            clip->channels = clip[-1].channels;
            continue;
        }
        shared = clip->channels;
        FOR_COPIES(ct_channel_def, channel, clip->channels, clip->channel_count) {
            mirror_keys(builder, &channel->position, 3, 0, 0);
            mirror_keys(builder, &channel->rotation, 4, 1, 2);
        }
    }
}

static void mirror_modifiers(ct_builder *builder, ct_rig_def *def) {
    FOR_COPIES(ct_driver_def, driver, def->drivers, def->driver_count) {
        mirror_place(&driver->position, &driver->rotation);
    }
    FOR_COPIES(ct_snap_def, snap, def->snaps, def->snap_count) {
        snap->offset = ct_flip(snap->offset);
    }
    FOR_COPIES(ct_hitbox_def, hitbox, def->hitboxes, def->hitbox_count) {
        hitbox->shape.offset = ct_flip(hitbox->shape.offset);
        hitbox->shape.end_offset = ct_flip(hitbox->shape.end_offset);
    }
    FOR_COPIES(ct_chain_def, chain, def->chains, def->chain_count) {
        chain->gravity = ct_flip(chain->gravity);
        FOR_COPIES(ct_collider_def, collider, chain->colliders, chain->collider_count) {
            collider->offset = ct_flip(collider->offset);
            collider->end_offset = ct_flip(collider->end_offset);
        }
    }
}

/* The vertices stay the game's own: the mirror is in the way from them to each joint. */
static void mirror_meshes(ct_builder *builder, ct_rig_def *def) {
    FOR_COPIES(ct_mesh_def, mesh, def->meshes, def->mesh_count) {
        FOR_COPIES(ct_bone_def, bone, mesh->bones, mesh->bone_count) {
            bone->bind = ct_flip_transform(&bone->bind);
            bone->bind.x = ct_vec3_scale(bone->bind.x, -1);
        }
    }
}

static void mirror_cues(ct_builder *builder, const ct_cue_def **cues, int count) {
    FOR_COPIES(ct_cue_def, cue, *cues, count) {
        mirror_place(&cue->offset, &cue->rotation);
        FOR_COPIES(ct_swing_sample, sample, cue->swing, cue->swing_count) {
            mirror_place(&sample->position, &sample->rotation);
        }
    }
}

void ct_build_mirrored(ct_builder *builder) {
    if (builder->rig->def.left_handed) return;
    ct_rig *image = copy_of(builder, builder->rig, 1, sizeof *image);
    if (!image) return;
    ct_rig_def *def = &image->def;
    mirror_skeleton(builder, image);
    mirror_clips(builder, def);
    mirror_modifiers(builder, def);
    mirror_meshes(builder, def);
    FOR_COPIES(ct_action_def, action, def->actions, def->action_count) {
        mirror_cues(builder, &action->cues, action->cue_count);
    }
    mirror_cues(builder, &def->idle_effects, def->idle_effect_count);
    builder->rig->mirrored = image;
}
