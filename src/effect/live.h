/* Filling in a ct_live. Open it once on a run, and then turn it to each element. This is inline
 * because it happens for every element on every step and draw. */
#ifndef CT_EFFECT_LIVE_H
#define CT_EFFECT_LIVE_H

#include "effect/ground.h"
#include "effect/run.h"
#include "effect/sheet.h"

static inline float ct_run_distance(const ct_run *run, const ct_scope *scope) {
    return scope->camera->on_screen ? 0 : ct_vec3_distance(scope->camera->eye, run->origin);
}

/* The instance's alpha times the file's, or as the distance has it. */
static inline float ct_run_alpha(const ct_effect *effect, const ct_run *run,
                                 const ct_scope *scope) {
    const ct_effect_def *def = &effect->def;
    if (!def->fade_by_distance) return def->alpha * run->alpha;
    float before_end = def->fade_end - ct_run_distance(run, scope);
    float range = def->fade_end - def->fade_start;
    float nearness = range != 0 ? ct_clamp(before_end / range, 0, 1) : (float)(before_end > 0);
    /* In Angelica this replaces the instance's alpha, and so defeats a fade. */
    return def->alpha * nearness * (def->angelica_version ? 1 : run->alpha);
}

/* All but the transform, which few elements need in order to be gathered. */
static inline void ct_live_open_unplaced(ct_live *live, const ct_effect *effect, ct_run *run,
                                         ct_scope *scope) {
    live->effect = effect;
    live->run = run;
    live->scope = scope;
    live->scale = effect->def.scale * run->scale;
    live->alpha = ct_run_alpha(effect, run, scope);
    live->grounded = false;
    live->ground_rule = 0;
}

static inline void ct_live_place(ct_live *live) {
    ct_quat turn = live->world_rotation = live->run->rotation;
    float k = live->scale;
    if (turn.w == 1 && fabsf(turn.x) + fabsf(turn.y) + fabsf(turn.z) == 0) {
        live->to_world = (ct_transform){{k, 0, 0}, {0, k, 0}, {0, 0, k}, live->run->origin};
    } else {
        live->to_world = ct_transform_of(live->run->origin, turn, k);
    }
}

static inline void ct_live_open(ct_live *live, const ct_effect *effect, ct_run *run,
                                ct_scope *scope) {
    ct_live_open_unplaced(live, effect, run, scope);
    ct_live_place(live);
}

/* For the element that it has been turned to. */
void ct_live_match_ground(ct_live *live);

/* All but the pose. */
static inline void ct_live_take_element(ct_live *live, const ct_element *element) {
    const ct_element_def *def = element->def;
    live->element = element;
    live->def = def;
    live->timeline = ct_run_timeline(live->run, element);
    live->state = ct_run_part(live->run, element->state_offset);
    live->carrier = NULL;
    live->far = live->run->far;
    if (element->is_simple && !live->ground_rule) return;
    if (def->max_distance > 0 && ct_run_distance(live->run, live->scope) > def->max_distance)
        live->far = true;
    if (live->ground_rule != ct_ground_rule(def)) ct_live_match_ground(live);
}

/* False while the element that it follows is inactive. */
static inline bool ct_live_is_led(const ct_live *live) {
    const ct_element *leader = live->element->followed;
    return !leader || ct_timeline_active(ct_run_timeline(live->run, leader));
}

static inline void ct_live_take_pose(ct_live *live) {
    live->pose = live->timeline->pose;
    live->pose.scale = live->timeline->pose.scale + live->timeline->scale_noise;
    const ct_element *leader = live->element->followed;
    if (!leader) return;
    while (leader->followed) leader = leader->followed;
    live->pose.position = ct_run_timeline(live->run, leader)->pose.position;
    live->pose.rotation = ct_run_timeline(live->run, leader)->pose.rotation;
}

static inline void ct_live_turn_to(ct_live *live, const ct_element *element) {
    ct_live_take_element(live, element);
    ct_live_take_pose(live);
}

/* For a dummy that has been taken: each copy has a timeline of its own, and its state follows. */
static inline void ct_live_take_copy(ct_live *live, ct_timeline *timeline,
                                     const ct_carrier *carrier) {
    live->timeline = timeline;
    live->state = timeline + 1;
    live->carrier = carrier;
    live->pose = timeline->pose;
    live->pose.scale = carrier->scale;
    live->pose.color = carrier->color;
}

/* Ages it by one step and updates it. */
static inline void ct_live_update(const ct_live *live, double step_ms) {
    const ct_element_kind *kind = live->element->kind;
    live->timeline->age_ms += step_ms;
    if (live->element->has_sheet) ct_sheet_advance(live, (float)step_ms);
    if (kind->update && (!live->far || kind->updates_when_far)) kind->update(live, (float)step_ms);
}

/* Offers it to the queue. */
void ct_live_gather(const ct_live *live, ct_draw_queue *queue);

#endif
