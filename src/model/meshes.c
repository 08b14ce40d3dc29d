/* Posing meshes for a renderer: those of actors, and those that effects hand over. */
#include "base/mirror.h"
#include "cantrip/effect.h"
#include "effect/frozen_pose.h"
#include "model/performer.h"
#include "rig/moment.h"
#include "rig/still.h"

static const ct_blend TRANSLUCENT = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};

/* Adds every mesh of a pose, or of the `frozen` frames that stand in for it. Bones move as their
 * array grows, so draws get theirs at the end. */
static void add_meshes(ct_models *models, const ct_pose *pose, const ct_transform *model,
                       const ct_transform *frozen, ct_mesh_draw style) {
    const ct_rig_def *rig = &pose->rig->def;
    for (int i = 0; i < rig->mesh_count; i++) {
        ct_mesh_draw draw = style;
        draw.mesh = &rig->meshes[i];
        if (!draw.blend.source) draw.blend = draw.mesh->blend;
        if (!draw.blend.source && !draw.instance.id && draw.tint.a < 255) draw.blend = TRANSLUCENT;
        /* Only a character's skin reflects; the model of an effect blends as any other. */
        draw.ignore_texture_alpha = draw.mesh->alpha_is_mask && draw.actor.id;
        int count = draw.mesh->bone_count;
        if (!ct_array_reserve(&models->draws, 1)) return;
        ct_transform *bones = ct_array_add(&models->bones, (size_t)count);
        if (!bones) return;
        ct_array_append(&models->draws, &draw, 1);
        if (!frozen) ct_pose_bones(pose, draw.mesh, model, bones);
        for (int b = 0; frozen && b < count; b++) {
            const ct_bone_def *bone = &draw.mesh->bones[b];
            bones[b] = ct_transform_mul(&frozen[1 + bone->joint], &bone->bind);
        }
        for (int b = 0; models->stage->def.right_handed && b < count; b++) {
            bones[b] = ct_mirror_transform(models->stage, &bones[b]);
            bones[b].x = ct_vec3_scale(bones[b].x, -1); /* the mesh itself is not mirrored */
        }
    }
}

static const ct_transform *frames_of(const ct_frozen_pose *frozen, ct_actor actor,
                                     const ct_rig *rig) {
    for (int i = 0; frozen && i < frozen->body_count; i++) {
        const ct_frozen_body *kept = &frozen->bodies[i];
        if (kept->actor.id == actor.id && kept->rig_hash == ct_definition_hash(rig) &&
            kept->count > rig->def.joint_count)
            return frozen->frames + kept->first;
    }
    return NULL;
}

static void add_body(ct_models *models, ct_body *body, const ct_frozen_pose *frozen,
                     ct_mesh_draw style) {
    const ct_rig *rig = ct_body_rig(models->actors, body);
    if (!rig || rig->def.mesh_count == 0) return;
    ct_pose pose = ct_body_pose(models->actors, body);
    style.actor = (ct_actor){body->id};
    add_meshes(models, &pose, ct_body_frame(models->actors, body, CT_FRAME_ORIGIN),
               frames_of(frozen, style.actor, rig), style);
}

static ct_transform place_of(const ct_pose *pose, const char *name, const ct_transform *model) {
    int place = ct_rig_lookup_any(pose->rig, ct_name_of(name), false);
    if (place < 0) return *model;
    ct_transform frame = ct_pose_place(pose, place, model, false);
    ct_pose_unscale(pose, place, &frame);
    return frame;
}

/* A rig with no actor. `hung` is NULL, or says how it hangs from the hook at `at`. */
static void add_still(ct_models *models, const ct_rig *rig, int clip, float time_ms,
                      ct_transform at, const ct_child_def *hung, ct_mesh_draw style) {
    ct_pose pose;
    if (!ct_still_pose(rig, clip, time_ms, &models->still, &pose)) return;
    if (hung) {
        ct_transform to_grip = ct_transform_identity();
        ct_transform grip = place_of(&pose, hung->grip, &to_grip);
        ct_transform own = ct_transform_of(hung->position, ct_quat_unit(hung->rotation),
                                           hung->scale == 0 ? 1 : hung->scale);
        ct_transform_invert(&grip, &to_grip);
        own = ct_transform_mul(&own, &to_grip);
        at = ct_transform_mul(&at, &own);
    }
    add_meshes(models, &pose, &at, NULL, style);
    for (int i = 0; i < rig->def.child_count; i++) {
        const ct_child_def *child = &rig->def.children[i];
        /* Each child takes the scratch memory over, so the pose is laid out afresh. */
        if (!child->rig || !ct_still_pose(rig, clip, time_ms, &models->still, &pose)) continue;
        add_still(models, child->rig, -1, 0, place_of(&pose, child->hook, &at), child, style);
    }
}

static ct_mesh_draw style_of(const ct_handover *handover) {
    ct_blend blend = handover->element->material.blend;
    if (blend.source == CT_BLEND_BOTH_SOURCE_ALPHA) blend = TRANSLUCENT;
    if (blend.source == CT_BLEND_BOTH_INVERSE_SOURCE_ALPHA) {
        blend = (ct_blend){TRANSLUCENT.destination, TRANSLUCENT.source};
    }
    return (ct_mesh_draw){
        .instance = handover->instance, .tint = handover->color, .blend = blend, .lit = true};
}

static void add_model_element(ct_models *models, const ct_handover *handover) {
    const ct_model_def *element = &handover->element->renderer.model;
    bool is_character = handover->element->renderer.type == CT_RENDERER_CHARACTER;
    if (!element->rig || (is_character && element->source != CT_MODEL_FROM_FILE)) return;
    ct_mesh_draw style = style_of(handover);
    style.write_depth = is_character || element->write_depth;
    style.alpha_test = element->alpha_test;
    ct_routine routine = ct_routine_of(element->rig, element->action, element->loops);
    ct_routine_moment moment = ct_routine_at(&routine, handover->age_ms);
    add_still(models, element->rig, moment.clip, moment.clip_ms,
              ct_mirror_transform(models->stage, &handover->transform), NULL, style);
}

static void add_proxy(ct_models *models, const ct_handover *handover) {
    ct_body *owner = ct_body_find(models->actors, handover->owner);
    bool with_children = handover->element->renderer.owner.with_children;
    /* The pose goes with its effect, which may have been stopped since the list was made. */
    bool is_kept = ct_instances_exists(models->instances, handover->instance);
    for (ct_body *at = owner; at;
         at = with_children ? ct_body_next(models->actors, owner, at) : NULL) {
        add_body(models, at, is_kept ? handover->frozen : NULL, style_of(handover));
    }
}

/* Sets `hidden` on the bodies that a model proxy stands in for. */
static void mark_hidden(ct_models *models, const ct_handover *handover, bool hidden) {
    if (handover->element->renderer.type != CT_RENDERER_OWNER) return;
    const ct_owner_def *proxy = &handover->element->renderer.owner;
    ct_body *owner = proxy->hide_owner ? ct_body_find(models->actors, handover->owner) : NULL;
    for (ct_body *at = owner; at;
         at = proxy->with_children ? ct_body_next(models->actors, owner, at) : NULL) {
        at->hidden = hidden;
    }
}

static void add_actors(ct_models *models, const ct_handover *handovers, int count) {
    for (int i = 0; i < count; i++) mark_hidden(models, &handovers[i], true);
    for (int i = 0; i < ct_pool_end(&models->actors->bodies); i++) {
        ct_body *body = ct_pool_at(&models->actors->bodies, i);
        if (!body || body->hidden) continue;
        ct_mesh_draw style = {.tint = ct_body_tint(models, body), .lit = true, .write_depth = true};
        if (style.tint.a > 0) add_body(models, body, NULL, style);
    }
    for (int i = 0; i < count; i++) mark_hidden(models, &handovers[i], false);
}

/* Gives each draw its bones, and lists the solid ones first in the second half of the array. */
static ct_meshes finish(ct_models *models) {
    int count = models->draws.count;
    ct_mesh_draw *sorted = ct_array_add(&models->draws, (size_t)count);
    if (!sorted) return (ct_meshes){0};
    ct_mesh_draw *draws = models->draws.items;
    const ct_transform *bones = models->bones.items;
    int solid = 0, blended = 0;
    for (int i = 0; i < count; i++) blended += !draws[i].blend.source;
    for (int i = 0; i < count; i++) {
        draws[i].bones = bones;
        bones += draws[i].mesh->bone_count;
        sorted[draws[i].blend.source ? blended++ : solid++] = draws[i];
    }
    return (ct_meshes){sorted, count};
}

ct_meshes ct_models_meshes(ct_models *models, const ct_draw_list *effects, bool with_actors) {
    const ct_handover *handovers = effects ? effects->handovers : NULL;
    int count = effects ? effects->handover_count : 0;
    models->draws.count = models->bones.count = 0;
    if (with_actors) add_actors(models, handovers, count);
    for (int i = 0; i < count; i++) {
        ct_renderer_type type = handovers[i].element->renderer.type;
        if (type == CT_RENDERER_OWNER) add_proxy(models, &handovers[i]);
        if (type == CT_RENDERER_MODEL || type == CT_RENDERER_CHARACTER) {
            add_model_element(models, &handovers[i]);
        }
    }
    return finish(models);
}
