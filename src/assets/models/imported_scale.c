/* Exporters often scale an armature by 100 or by 0.01. Taking each joint's scale at rest out of it,
 * and into what hangs from it, moves nothing, and makes offsets from joints metres. */
#include "assets/models/imported.h"

static float scale_of(const ct_fitting *fitting, int joint) {
    float scale = joint < 0 ? 1 : ct_vec3_length(fitting->joint_rests[joint].y);
    return scale > 0 && fabsf(scale - 1) > 1e-3f ? scale : 1;
}

static void scale_transform(ct_transform *t, float of_axes, float of_origin) {
    *t = (ct_transform){ct_vec3_scale(t->x, of_axes), ct_vec3_scale(t->y, of_axes),
                        ct_vec3_scale(t->z, of_axes), ct_vec3_scale(t->origin, of_origin)};
}

static void scale_keys(const ct_clip_keys *keys, float factor) {
    float *values = (float *)keys->values;
    for (int i = 0; i < 3 * keys->count; i++) values[i] *= factor;
}

void ct_fit_scales(const ct_fitting *fitting) {
    const ct_rig_def *rig = &fitting->draft->def;
    ct_joint_def *joints = (ct_joint_def *)rig->joints;
    for (int i = 0; i < rig->joint_count; i++) {
        float above = scale_of(fitting, joints[i].parent);
        scale_transform(&joints[i].rest, above / scale_of(fitting, i), above);
    }
    for (const ct_clip_def *clip = rig->clips; clip < rig->clips + rig->clip_count; clip++) {
        for (int i = 0; i < clip->channel_count; i++) {
            const ct_channel_def *channel = &clip->channels[i];
            float above = scale_of(fitting, joints[channel->joint].parent);
            scale_keys(&channel->position, above);
            scale_keys(&channel->scale, above / scale_of(fitting, channel->joint));
        }
    }
    for (const ct_mesh_def *mesh = rig->meshes; mesh < rig->meshes + rig->mesh_count; mesh++) {
        ct_bone_def *bones = (ct_bone_def *)mesh->bones;
        for (int i = 0; i < mesh->bone_count; i++) {
            if (ct_vec3_length(bones[i].bind.x) == 0) bones[i].bind = ct_transform_identity();
            float scale = scale_of(fitting, bones[i].joint);
            scale_transform(&bones[i].bind, scale, scale);
        }
    }
}
