/* The cues that tint and resize an actor. Each follows from its action's clock, so all that is kept
 * is what it has left behind. */
#include "model/performer.h"

/* The stretch of the clock in which a cue acts. */
typedef struct stretch {
    double start_ms, end_ms;
} stretch;

static stretch stretch_of(const ct_cue_def *cue) {
    double start_ms = cue->start_ms > 0 ? cue->start_ms : 0;
    double span_ms = cue->span_ms > 0 ? (double)cue->span_ms : (double)INFINITY;
    if (cue->type == CT_CUE_TINT) span_ms = fmin(span_ms, cue->tints[cue->tint_count - 1].at_ms);
    return (stretch){start_ms, start_ms + span_ms};
}

static bool can_act(const ct_performer *performer, const ct_cue_def *cue) {
    int keys = cue->type == CT_CUE_TINT     ? cue->tint_count
               : cue->type == CT_CUE_RESIZE ? cue->size_count
                                            : 0;
    return keys > 0 && !(cue->muted_layers >> performer->layer & 1);
}

static float fraction(float from_ms, float to_ms, float time_ms) {
    return time_ms >= to_ms ? 1 : time_ms <= from_ms ? 0 : (time_ms - from_ms) / (to_ms - from_ms);
}

static ct_color tint_at(const ct_cue_def *cue, float time_ms) {
    const ct_tint_key *to = cue->tints, *from = to;
    for (; to < cue->tints + cue->tint_count - 1 && to->at_ms <= time_ms; to++) from = to;
    float f = fraction(from->at_ms, to->at_ms, time_ms);
    ct_vec3 rgb = ct_vec3_mix(from->color, to->color, f);
    const float levels[] = {rgb.x, rgb.y, rgb.z, from->alpha + (to->alpha - from->alpha) * f};
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++)
        bytes[i] = levels[i] > 0 ? (uint8_t)roundf(ct_min(levels[i], 1) * 255) : 0;
    return (ct_color){bytes[0], bytes[1], bytes[2], bytes[3]};
}

static float size_at(const ct_cue_def *cue, float time_ms) {
    const ct_size_key *to = cue->sizes, *from = to;
    for (; to < cue->sizes + cue->size_count - 1 && to->at_ms <= time_ms; to++) from = to;
    float f = fraction(from->at_ms, to->at_ms, time_ms);
    if (f > 0 && f < 1) f = ct_pow(f, to->power);
    return from->size + (to->size - from->size) * f;
}

static ct_color inverted(ct_color c) {
    return (ct_color){(uint8_t)~c.r, (uint8_t)~c.g, (uint8_t)~c.b, (uint8_t)~c.a};
}

ct_color ct_body_tint(const ct_models *models, const ct_body *body) {
    int index = ct_body_index(models->actors, body);
    const ct_performer *first =
        index < models->performers.count ? ct_performer_at(models, index) : NULL;
    bool is_its = first && first->generation == ct_pool_generation(&models->actors->bodies, index);
    return inverted(is_its ? first->dimming : (ct_color){0});
}

static void set_tint(ct_models *models, int body, ct_color tint, bool with_children) {
    ct_performer_at(models, body)->dimming = inverted(tint);
    for (int at = with_children ? ct_body_at(models->actors, body)->first_child : -1; at >= 0;
         at = ct_body_at(models->actors, at)->next_sibling) {
        if (at < models->performers.count)
            ct_performer_of(models, ct_body_at(models->actors, at))->dimming = inverted(tint);
    }
}

void ct_changes_reset_tint(ct_models *models, int body) {
    const ct_rig *rig = ct_body_rig(models->actors, ct_body_at(models->actors, body));
    set_tint(models, body, (ct_color){255, 255, 255, 255}, rig && rig->tints_children);
}

static void resize(const ct_pose *pose, const ct_cue_def *cue, float time_ms) {
    int joint = ct_rig_lookup_bone(pose->rig, ct_name_of(cue->joint), false);
    if (joint < 0) return;
    float size = size_at(cue, time_ms);
    ct_vec3 *own = &pose->proportions[joint];
    *own = cue->limb_only ? ct_vec3_of(size, size, own->z) : ct_vec3_of(own->x, own->y, size);
}

void ct_changes_advance(ct_models *models, int index, const ct_action_def *action, double from_ms) {
    const ct_performer *performer = ct_performer_at(models, index);
    ct_body *body = ct_body_at(models->actors, performer->body);
    const ct_pose pose = ct_body_pose(models->actors, body);
    const ct_cue_def *tint = NULL;
    bool resized = false;
    for (const ct_cue_def *cue = action->cues; cue < action->cues + action->cue_count; cue++) {
        if (!can_act(performer, cue) || (cue->once && performer->part_looped)) continue;
        stretch acts = stretch_of(cue);
        if (performer->clock_ms < acts.start_ms || from_ms > acts.end_ms) continue;
        if (cue->type == CT_CUE_TINT) {
            if (!tint || cue->start_ms >= tint->start_ms) tint = cue;
        } else if (pose.proportions) {
            resize(&pose, cue, (float)(fmin(performer->clock_ms, acts.end_ms) - acts.start_ms));
            if (performer->clock_ms > acts.end_ms) ct_pose_restore_proportions(&pose, cue->stays);
            resized = true;
        }
    }
    if (resized) {
        ct_pose_resize(&pose);
        ct_body_posed(models->actors, body);
    }
    if (!tint) return;
    stretch acts = stretch_of(tint);
    float time_ms = (float)(fmin(performer->clock_ms, acts.end_ms) - acts.start_ms);
    set_tint(models, performer->body, tint_at(tint, time_ms), tint->with_children);
}

void ct_changes_end(ct_models *models, int index, const ct_action_def *action) {
    const ct_performer *performer = ct_performer_at(models, index);
    ct_body *body = ct_body_at(models->actors, performer->body);
    const ct_pose pose = ct_body_pose(models->actors, body);
    for (int i = 0; pose.proportions && i < action->cue_count; i++) {
        const ct_cue_def *cue = &action->cues[i];
        if (cue->type != CT_CUE_RESIZE || !can_act(performer, cue)) continue;
        stretch acts = stretch_of(cue);
        if (performer->clock_ms < acts.start_ms || performer->clock_ms > acts.end_ms) continue;
        ct_pose_restore_proportions(&pose, cue->stays);
        ct_body_posed(models->actors, body);
    }
}
