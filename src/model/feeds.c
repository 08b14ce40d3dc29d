/* What a cue gives its effect's lightning and trails: live hooks, or a recorded swing. */
#include "actor/search.h"
#include "model/performer.h"

#include <string.h>

/* More than a trail can hold: older samples that fall due in the same step are passed over. */
enum { MOST_SAMPLES_IN_A_STEP = 256 };

static bool give(ct_models *models, const ct_running_cue *running, const ct_feed_def *feed,
                 ct_parameter parameter, ct_parameter_value value) {
    return ct_instances_set_parameter(models->instances, running->instance, feed->element,
                                      parameter, &value) > 0;
}

/* The child-action cue that started the action of a running cue; NULL if there was none. */
static const ct_cue_def *directing_cue(const ct_models *models, const ct_running_cue *running) {
    const ct_performer *performer = ct_performer_at(models, running->performer);
    const ct_body *body = ct_body_find(models->actors, running->actor);
    if (!body || running->action < 0 || performer->director < 0) return NULL;
    const ct_rig *rig = ct_body_rig(models->actors, ct_body_at(models->actors, body->parent));
    return &rig->def.actions[performer->director_number].cues[performer->director_cue];
}

static ct_parameter_value hook_of(ct_models *models, const ct_running_cue *running,
                                  const ct_feed_def *feed) {
    ct_anchor anchor = {.hook = ct_name_of(feed->hook)};
    ct_body *body = ct_body_find(models->actors, running->actor);
    int place = body ? ct_anchor_search(models->actors, body, &anchor).place : -1;
    if (place < 0)
        return (ct_parameter_value){running->state.frame.origin, ct_transform_identity(), 0};
    const ct_transform *frame = ct_body_frame(models->actors, body, CT_FRAME_FIRST_PLACE + place);
    return (ct_parameter_value){frame->origin, *frame, 0};
}

/* Has a trail drawn in the parent's space, as a swing is. False if it takes no samples. */
static bool draw_with_parent(ct_models *models, const ct_running_cue *running,
                             const ct_feed_def *feed) {
    const ct_body *body = ct_body_find(models->actors, running->actor);
    ct_body *parent = ct_body_at(models->actors, body->parent);
    ct_parameter_value space = {.transform =
                                    *ct_body_frame(models->actors, parent, CT_FRAME_ORIGIN)};
    return give(models, running, feed, CT_PARAMETER_DRAW_SPACE, space);
}

static bool is_swung(ct_models *models, const ct_running_cue *running, const ct_cue_def *cue,
                     const char *element) {
    for (int f = 0; f < cue->feed_count; f++) {
        const ct_feed_def *feed = &cue->feeds[f];
        if (feed->parameter == CT_PARAMETER_OWN_SAMPLES && strcmp(feed->element, element) == 0) {
            return draw_with_parent(models, running, feed);
        }
    }
    return false;
}

/* A point of the world, from the hook that a child hangs on. */
static ct_vec3 from_hanger(ct_models *models, ct_actor child, ct_vec3 point) {
    const ct_body *body = ct_body_find(models->actors, child);
    ct_body *parent = ct_body_at(models->actors, body->parent);
    ct_pose pose = ct_body_pose(models->actors, parent);
    const ct_transform *model = ct_body_frame(models->actors, parent, CT_FRAME_ORIGIN);
    ct_transform hook = ct_pose_place(&pose, body->hook, model, false), to_hook;
    ct_pose_unscale(&pose, body->hook, &hook);
    return ct_transform_invert(&hook, &to_hook) ? ct_transform_point(&to_hook, point) : point;
}

void ct_feed_hooks(ct_models *models, const ct_running_cue *running, const ct_cue_def *cue) {
    const ct_cue_def *directing = directing_cue(models, running);
    bool recorded = directing && directing->swing_count > 0;
    for (int f = 0; f < cue->feed_count; f++) {
        const ct_feed_def *feed = &cue->feeds[f];
        if (feed->parameter == CT_PARAMETER_OWN_SAMPLES && (!directing || recorded)) continue;
        ct_parameter_value value = hook_of(models, running, feed);
        if (recorded && is_swung(models, running, cue, feed->element)) {
            value.point = from_hanger(models, running->actor, value.point);
        }
        give(models, running, feed, feed->parameter, value);
    }
}

void ct_feed_swing(ct_models *models, ct_running_cue *running, const ct_cue_def *cue) {
    const ct_cue_def *directing = directing_cue(models, running);
    if (!directing || directing->swing_count == 0) return;
    const ct_performer *performer = ct_performer_at(models, running->performer);
    const ct_performer *director = ct_performer_at(models, performer->director);
    bool goes_on = director->number == performer->director_number && director->speed > 0;
    double elapsed_ms = goes_on ? director->clock_ms - fmax(directing->start_ms, 0) : -1;
    int due =
        (int)fmin(fmax(floor(elapsed_ms / CT_SWING_INTERVAL_MS) + 1, 0), directing->swing_count);
    if (running->swung < due - MOST_SAMPLES_IN_A_STEP)
        running->swung = due - MOST_SAMPLES_IN_A_STEP;

    for (int f = 0; f < cue->feed_count; f++) {
        const ct_feed_def *feed = &cue->feeds[f];
        if (feed->parameter != CT_PARAMETER_OWN_SAMPLES || !draw_with_parent(models, running, feed))
            continue;
        for (int i = running->swung; i < due; i++) {
            double real_age_ms = (elapsed_ms - i * CT_SWING_INTERVAL_MS) / director->speed;
            const ct_swing_sample *sample = &directing->swing[i];
            ct_parameter_value value = {
                .transform = ct_transform_of(sample->position, sample->rotation, 1),
                .number = (float)real_age_ms * performer->speed * cue->speed};
            give(models, running, feed, CT_PARAMETER_SAMPLE_AGE, value);
            give(models, running, feed, CT_PARAMETER_SAMPLE, value);
        }
    }
    if (running->swung < due) running->swung = due;
}
