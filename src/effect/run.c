#include "effect/run.h"

#include "base/inline.h"
#include "base/memory.h"
#include "effect/live.h"
#include "effect/shake.h"

#include <string.h>

#define SKIP_TICK_MS 50.0
#define SHORTEST_WHOLE_TICK_MS 2
#define LONGEST_TICK_MS 1e9
enum { MOST_SKIP_TICKS = 200, MOST_SPLIT_TICKS = 256, FETCH_ELEMENTS_AHEAD = 5 };

ct_camera ct_camera_for(const ct_stage *stage, bool on_screen) {
    /* So far off that every line of sight is parallel. */
    const ct_camera screen = {{0, 0, 1e6f}, {1, 0, 0}, {0, -1, 0}, {0, 0, -1}, .on_screen = true};
    const ct_view *view = &stage->view;
    if (on_screen) return screen;
    return (ct_camera){view->position,   stage->view_right, view->up, view->forward,
                       view->near_plane, view->far_plane,   false};
}

void ct_live_match_ground(ct_live *live) {
    if (!live->effect->ground_offset) return;
    ct_vec3 origin = live->run->origin;
    live->world_rotation = live->run->rotation;
    live->grounded = ct_ground_match(ct_run_part(live->run, live->effect->ground_offset), live->def,
                                     &origin, &live->world_rotation);
    live->to_world = ct_transform_of(origin, live->world_rotation, live->scale);
    live->ground_rule = ct_ground_rule(live->def);
}

void ct_run_start(const ct_effect *effect, ct_run *run, ct_random random) {
    memset(run, 0, effect->run_size);
    *run = (ct_run){.random = random,
                    .rotation = ct_quat_identity(),
                    .scale = 1,
                    .speed = 1,
                    .alpha = 1,
                    .tint = CT_WHITE};
}

void ct_run_place(const ct_effect *effect, ct_run *run, ct_vec3 origin, ct_quat rotation) {
    if (ct_vec3_is_finite(origin)) run->origin = origin;
    if (!effect->def.world_axes) run->rotation = rotation;
}

static inline void take_bearings(const ct_effect *effect, ct_run *run, const ct_scope *scope) {
    if (effect->def.face_camera) {
        ct_vec3 to_eye = ct_vec3_unit(ct_vec3_sub(scope->camera->eye, run->origin));
        ct_transform facing = ct_transform_facing(to_eye, run->origin);
        run->rotation = ct_transform_rotation(&facing);
    }
    if (effect->ground_offset) {
        ct_ground_resample(ct_run_part(run, effect->ground_offset), scope->stage, run->origin);
    }
}

static inline void update(const ct_live *live, double step_ms) {
    if (ct_live_is_led(live)) {
        ct_live_update(live, step_ms);
        if (!live->element->held_offset) return;
        *(ct_held_pose *)ct_run_part(live->run, live->element->held_offset) =
            (ct_held_pose){live->pose, live->to_world, live->alpha, true};
    } else if (live->element->kind->update_unled) {
        live->element->kind->update_unled(live, (float)step_ms);
    }
}

static void advance_and_update(ct_live *live, double step_ms) {
    const ct_element *element = live->element;
    bool pass_ended =
        ct_timeline_advance(live->timeline, live->def, element->keys, &live->run->random,
                            element->effect->angelica_version != 0, step_ms);
    ct_live_take_pose(live);
    if (pass_ended && element->kind->end_pass) element->kind->end_pass(live);
    if (ct_timeline_active(live->timeline)) update(live, step_ms);
}

/* Whether it goes on. */
CT_ALWAYS_INLINE bool tick_element(ct_live *live, double step_ms) {
    const ct_element *element = live->element;
    if (element->kind->age) {
        ct_live_take_pose(live);
        element->kind->age(live, (float)step_ms);
    }
    if (!ct_timeline_coast(live->timeline, live->def, element->keys, step_ms)) {
        advance_and_update(live, step_ms);
        return !ct_timeline_finished(live->timeline, live->def);
    }
    if (element->kind->update) ct_live_take_pose(live);
    update(live, step_ms);
    return true;
}

/* Plays all but the last part of a tick that is too long for it, and returns that part. */
static double tick_in_parts(ct_live *live, double step_ms) {
    double longest_ms = live->element->longest_tick_ms;
    for (int i = 0; step_ms > longest_ms && i < MOST_SPLIT_TICKS; i++) {
        tick_element(live, longest_ms);
        step_ms -= longest_ms;
    }
    return step_ms;
}

/* A crowd of effects outgrows the caches, so each element's memory is asked for in two stages:
 * its start well ahead, and then what that start points to. */
static inline void fetch_start(const ct_run *run, const ct_element *element) {
    ct_prefetch(ct_run_timeline(run, element), sizeof(ct_timeline));
    ct_prefetch(ct_run_part(run, element->state_offset), element->start_size);
}

static inline void fetch_rest(const ct_run *run, const ct_element *element) {
    if (element->kind->fetch && !element->def->is_dummy &&
        ct_timeline_active(ct_run_timeline(run, element)))
        element->kind->fetch(element, ct_run_part(run, element->state_offset));
}

void ct_run_fetch(const ct_effect *effect, const ct_run *run) {
    ct_prefetch(run, sizeof *run);
    for (int i = 0; i < effect->def.element_count && i < FETCH_ELEMENTS_AHEAD; i++)
        fetch_start(run, &effect->elements[i]);
}

static inline bool takes_part(const ct_run *run, const ct_element *element) {
    return !element->def->is_dummy && (!run->fading || element->def->lasts_in_fade) &&
           !ct_timeline_finished(ct_run_timeline(run, element), element->def);
}

static void tick(const ct_effect *effect, ct_run *run, ct_scope *scope, double step_ms) {
    take_bearings(effect, run, scope);
    double speed = (double)effect->def.speed * run->speed;
    double scaled_ms = speed > 0 ? step_ms * speed : 0;
    if (scaled_ms > LONGEST_TICK_MS) scaled_ms = LONGEST_TICK_MS;
    if (effect->def.quirks.whole_milliseconds && step_ms > 0) {
        scaled_ms = fmax(floor(scaled_ms), SHORTEST_WHOLE_TICK_MS);
    }
    if (effect->shake_offset) {
        ct_shake_tick(ct_run_part(run, effect->shake_offset), effect, run, &scope->stage->view,
                      scaled_ms);
    }
    float outer_frame_ms = scope->frame_ms;
    scope->frame_ms = ct_max(outer_frame_ms, (float)step_ms);
    bool goes_on = false;
    ct_live live;
    ct_live_open(&live, effect, run, scope);
    const ct_element *end = effect->elements + effect->def.element_count;
    for (const ct_element *element = effect->elements; element < end; element++) {
        if (effect->run_size > CT_SMALL_RUN) {
            if (end - element > FETCH_ELEMENTS_AHEAD)
                fetch_start(run, element + FETCH_ELEMENTS_AHEAD);
            if (element == effect->elements) fetch_rest(run, element);
            if (end - element > 1) fetch_rest(run, element + 1);
        }
        if (!takes_part(run, element)) continue;
        ct_live_take_element(&live, element);
        double own_ms = element->longest_tick_ms > 0 ? tick_in_parts(&live, scaled_ms) : scaled_ms;
        goes_on |= tick_element(&live, own_ms);
    }
    scope->frame_ms = outer_frame_ms;
    run->over = !goes_on;
}

void ct_run_begin(const ct_effect *effect, ct_run *run, ct_scope *scope) {
    if (run->begun) return;
    run->begun = true;
    const ct_element *end = effect->elements + effect->def.element_count;
    for (const ct_element *element = effect->elements; element < end; element++) {
        ct_timeline_start(ct_run_timeline(run, element), element->def, element->keys, &run->random);
    }
    take_bearings(effect, run, scope);
    ct_live live;
    ct_live_open(&live, effect, run, scope);
    for (const ct_element *element = effect->elements; element < end; element++) {
        if (!element->kind->start || element->def->is_dummy) continue;
        ct_live_turn_to(&live, element);
        element->kind->start(&live);
    }
}

static void skip_ahead(const ct_effect *effect, ct_run *run, ct_scope *scope) {
    int particles = scope->particles;
    double left_ms = effect->def.skip_ms;
    double tick_ms = fmax(SKIP_TICK_MS, ceil(left_ms / MOST_SKIP_TICKS));
    while (left_ms > 0 && !run->over) {
        tick(effect, run, scope, fmin(left_ms, tick_ms));
        left_ms -= tick_ms;
    }
    scope->particles = particles;
}

CT_NEVER_INLINE void first_tick(const ct_effect *effect, ct_run *run, ct_scope *scope,
                                double step_ms) {
    run->ticked = true;
    ct_run_begin(effect, run, scope);
    /* Skips within skips would multiply, so the inner ones are left out. */
    if (effect->def.skip_ms > 0 && !scope->skipping) {
        scope->skipping = true;
        skip_ahead(effect, run, scope);
        scope->skipping = false;
    }
    if (!run->over) tick(effect, run, scope, step_ms);
}

void ct_run_tick(const ct_effect *effect, ct_run *run, ct_scope *scope, double step_ms) {
    if (!run->ticked) {
        first_tick(effect, run, scope, step_ms);
    } else if (!run->over) {
        tick(effect, run, scope, step_ms);
    }
}

/* Angelica never stops a finished container's effect, so its voices play on. */
static inline bool is_heard(const ct_run *run, const ct_element *element) {
    if (takes_part(run, element)) return true;
    return element->def->type == CT_ELEMENT_CONTAINER && element->effect->angelica_version &&
           !element->def->is_dummy &&
           ct_timeline_finished(ct_run_timeline(run, element), element->def);
}

bool ct_run_has_news(const ct_effect *effect, const ct_run *run) {
    if (!effect->gives_out || !run->ticked || run->over) return false;
    for (int i = 0; i < effect->def.element_count; i++) {
        const ct_element *element = &effect->elements[i];
        if (!element->gives_out || !is_heard(run, element)) continue;
        const void *state = ct_run_part(run, element->state_offset);
        if (!element->kind->has_news || element->kind->has_news(element, state)) return true;
    }
    return effect->shake_offset && ct_shake_has_news(ct_run_part(run, effect->shake_offset));
}

void ct_run_give_out(const ct_effect *effect, ct_run *run, ct_scope *scope,
                     struct ct_voices *voices) {
    if (!effect->gives_out || !run->ticked || run->over) return;
    if (effect->shake_offset) {
        ct_shake_report(ct_run_part(run, effect->shake_offset), effect, run, scope);
    }
    ct_live live;
    ct_live_open(&live, effect, run, scope);
    for (int i = 0; i < effect->def.element_count; i++) {
        const ct_element *element = &effect->elements[i];
        if (!element->gives_out || !is_heard(run, element)) continue;
        ct_live_turn_to(&live, element);
        if (!live.far) element->kind->give_out(&live, voices);
    }
}

static bool feed(const ct_live *live, bool named, ct_parameter parameter,
                 const ct_parameter_value *value) {
    const ct_element_kind *kind = live->element->kind;
    if (parameter != CT_PARAMETER_FIRST_SPAN) {
        return kind->set_parameter && kind->set_parameter(live, parameter, value);
    }
    if (named) live->timeline->first_span_ms = value->number;
    return named;
}

int ct_run_set_parameter(const ct_effect *effect, ct_run *run, ct_scope *scope, const char *element,
                         ct_parameter parameter, const ct_parameter_value *value) {
    ct_run_begin(effect, run, scope);
    int taken = 0;
    for (int i = 0; i < effect->def.element_count; i++) {
        const ct_element *fed = &effect->elements[i];
        if (fed->def->is_dummy || (element && strcmp(element, fed->def->name) != 0)) continue;
        if (!element && !fed->kind->set_parameter) continue;
        ct_live live;
        ct_live_open(&live, effect, run, scope);
        ct_live_turn_to(&live, fed);
        taken += feed(&live, element != NULL, parameter, value);
        if (element) break;
    }
    return taken;
}
