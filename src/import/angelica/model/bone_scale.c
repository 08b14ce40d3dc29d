/* Angelica's two methods of bone scaling, turned into what a rig needs for each joint. */
#include "base/name.h"
#include "import/angelica/model/model_files.h"
#include "rig/pose.h"

enum { SCALE_WHOLE = 1, SCALE_LOCAL, SCALE_LOCAL_ALONE };

typedef struct scaling {
    const ct_model_file *model;
    const ct_skeleton_file *skeleton;
    const ct_joint_def *joints;
    int16_t records[CT_MAX_JOINTS]; /* each bone's last, counted from 1 */
} scaling;

static const ct_vec3 ONES = {1, 1, 1};

static ct_vec3 times(ct_vec3 a, ct_vec3 b) {
    return ct_vec3_of(a.x * b.x, a.y * b.y, a.z * b.z);
}

static ct_transform diagonal(ct_vec3 v) {
    return (ct_transform){.x.x = v.x, .y.y = v.y, .z.z = v.z};
}

/* A bone's record, with the new method's defaults filled in. */
static ct_bone_scale_entry entry_of(const scaling *s, int bone) {
    ct_bone_scale_entry entry = {bone, 0, ONES};
    if (s->records[bone]) entry = s->model->scales[s->records[bone] - 1];
    if (!s->model->new_scale) return entry;
    bool is_root = s->joints[bone].parent < 0;
    if (entry.scale.x == 0 || is_root) entry.scale.x = 1;
    if (entry.scale.y == 0 || is_root) entry.scale.y = 1;
    return entry;
}

/* What a bone passes on to all below it. */
static ct_vec3 whole_of(const scaling *s, int bone) {
    ct_bone_scale_entry entry = entry_of(s, bone);
    if (s->model->new_scale) return ct_vec3_scale(ONES, entry.scale.z);
    return entry.type == SCALE_WHOLE ? entry.scale : ONES;
}

static ct_transform stretch_of(const scaling *s, int bone) {
    ct_bone_scale_entry own = entry_of(s, bone);
    if (!s->model->new_scale) {
        return diagonal(own.type == SCALE_LOCAL || own.type == SCALE_LOCAL_ALONE ? own.scale
                                                                                 : ONES);
    }
    const ct_bone_entry *entry = &s->skeleton->bones[bone];
    const ct_transform *rest = &s->joints[bone].rest;
    if (entry->child_count == 0) {
        ct_vec3 along = {ct_vec3_dot(rest->origin, rest->x), ct_vec3_dot(rest->origin, rest->y),
                         ct_vec3_dot(rest->origin, rest->z)};
        return ct_limb_stretch(along, 1, own.scale.y);
    }
    ct_transform product = ct_transform_identity();
    for (int i = 0; i < entry->child_count; i++) {
        int child = entry->children[i];
        if (child < 0) continue;
        ct_vec3 scale = entry_of(s, child).scale;
        ct_transform limb = ct_limb_stretch(s->joints[child].rest.origin, scale.x, scale.y);
        product = ct_transform_mul(&limb, &product);
    }
    return product;
}

static ct_vec3 reach_of(const scaling *s, int bone, ct_vec3 inherited) {
    int parent = s->joints[bone].parent;
    if (parent < 0) return ONES;
    if (s->model->new_scale) return ct_vec3_scale(inherited, entry_of(s, bone).scale.x);
    ct_bone_scale_entry above = entry_of(s, parent);
    return above.type == SCALE_LOCAL ? times(inherited, above.scale) : inherited;
}

/* Bone to model at rest, with flipped bones turned back; `scales` may be NULL. */
static ct_transform at_rest(const scaling *s, int bone, const ct_joint_scale *scales) {
    ct_transform result = ct_transform_identity();
    for (; bone >= 0; bone = s->joints[bone].parent) {
        ct_transform local = s->joints[bone].rest;
        if (s->joints[bone].flipped) local.x = ct_vec3_scale(local.x, -1);
        if (scales) local.origin = times(local.origin, scales[bone].reach);
        result = ct_transform_mul(&local, &result);
    }
    return result;
}

static int foot_of(const scaling *s) {
    int lowest = 0;
    float lowest_y = INFINITY;
    for (int i = 0; i < s->skeleton->rig.joint_count; i++) {
        if (*s->model->base_bone && ct_names_equal(s->joints[i].name, s->model->base_bone))
            return i;
        float y = at_rest(s, i, NULL).origin.y;
        if (y < lowest_y) lowest = i;
        lowest_y = ct_min(y, lowest_y);
    }
    return lowest;
}

static float sink_of(const scaling *s, const ct_joint_scale *scales) {
    int foot = foot_of(s);
    ct_transform plain = at_rest(s, foot, NULL), scaled = at_rest(s, foot, scales), to_foot;
    if (!ct_transform_invert(&plain, &to_foot)) return 0;
    ct_vec3 sole = ct_transform_point(&to_foot, ct_vec3_flat(plain.origin));
    return ct_transform_point(&scaled, ct_transform_vector(&scales[foot].shape, sole)).y;
}

float ct_bone_scales(const ct_model_file *model, const ct_skeleton_file *skeleton,
                     ct_joint_scale *scales, ct_vec3 *proportions) {
    scaling s = {model, skeleton, skeleton->rig.joints, {0}};
    int count = skeleton->rig.joint_count;
    for (int i = 0; i < model->scale_count; i++) {
        int bone = model->scales[i].bone;
        if (bone >= 0 && bone < count) s.records[bone] = (int16_t)(i + 1);
    }
    for (int i = 0; proportions && i < count; i++) proportions[i] = entry_of(&s, i).scale;
    for (int i = 0; i < count; i++) scales[i].size = whole_of(&s, i);
    /* Parents may come after their children, so `size` is each bone's own until the last loop. */
    for (int i = 0; i < count; i++) {
        ct_vec3 inherited = ONES;
        for (int at = s.joints[i].parent; at >= 0; at = s.joints[at].parent) {
            inherited = times(inherited, scales[at].size);
        }
        scales[i].reach = reach_of(&s, i, inherited);
        scales[i].shape = diagonal(times(inherited, scales[i].size));
    }
    for (int i = 0; i < count; i++) {
        ct_transform whole = scales[i].shape, limb = stretch_of(&s, i);
        scales[i].size = ct_vec3_of(whole.x.x, whole.y.y, whole.z.z);
        scales[i].shape = ct_transform_mul(&whole, &limb);
    }
    return model->new_scale && count > 0 ? sink_of(&s, scales) : 0;
}
