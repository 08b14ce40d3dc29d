#include "effect/run.h"

#include "effect/ground.h"
#include "effect/shake.h"
#include "effect/sheet.h"

#include <string.h>

#define SKIP_TICK_MS 50.0
#define SHORTEST_WHOLE_TICK_MS 2
#define LONGEST_TICK_MS 1e9
enum { MOST_SKIP_TICKS = 200, MOST_SPLIT_TICKS = 256 };

ct_camera ct_camera_for(const ct_stage *stage, bool on_screen) {
    /* So far off that every line of sight is parallel. */
    const ct_camera screen = {{0, 0, 1e6f}, {1, 0, 0}, {0, -1, 0}, {0, 0, -1}, .on_screen = true};
    const ct_view *view = &stage->view;
    if (on_screen) return screen;
    return (ct_camera){view->position,   stage->view_right, view->up, view->forward,
                       view->near_plane, view->far_plane,   false};
}

static float camera_distance(const ct_run *run, const ct_scope *scope) {
    return scope->camera->on_screen ? 0 : ct_vec3_distance(scope->camera->eye, run->origin);
}

float ct_run_alpha(const ct_effect *effect, const ct_run *run, const ct_scope *scope) {
    const ct_effect_def *def = &effect->def;
    if (!def->fade_by_distance) return def->alpha * run->alpha;
    float before_end = def->fade_end - camera_distance(run, scope);
    float range = def->fade_end - def->fade_start;
    float nearness = range != 0 ? ct_clamp(before_end / range, 0, 1) : (float)(before_end > 0);
    /* In Angelica this replaces the instance's alpha, and so defeats a fade. */
    return def->alpha * nearness * (def->angelica_version ? 1 : run->alpha);
}

static void take_pose(ct_live *live) {
    live->pose = live->timeline->pose;
    live->pose.scale += live->timeline->scale_noise;
    const ct_element *leader = live->element->followed;
    if (live->carrier) {
        live->pose.scale = live->carrier->scale;
        live->pose.color = live->carrier->color;
    } else if (leader) {
        while (leader->followed) leader = leader->followed;
        live->pose.position = ct_run_timeline(live->run, leader)->pose.position;
        live->pose.rotation = ct_run_timeline(live->run, leader)->pose.rotation;
    }
}

ct_live ct_live_of(const ct_effect *effect, ct_run *run, ct_scope *scope, const ct_element *element,
                   ct_timeline *timeline, const ct_carrier *carrier) {
    const ct_element_def *def = element->def;
    ct_live live; /* not initialised as a whole: this runs for every element on every step */
    live.element = element;
    live.def = def;
    live.effect = effect;
    live.timeline = timeline ? timeline : ct_run_timeline(run, element);
    live.state = live.timeline + 1;
    live.run = run;
    live.scope = scope;
    live.carrier = carrier;
    live.scale = effect->def.scale * run->scale;
    live.alpha = ct_run_alpha(effect, run, scope);
    live.far =
        run->far || (def->max_distance > 0 && camera_distance(run, scope) > def->max_distance);
    live.world_rotation = run->rotation;
    ct_vec3 origin = run->origin;
    live.grounded =
        effect->ground_offset && ct_ground_match(ct_run_part(run, effect->ground_offset), def,
                                                 &origin, &live.world_rotation);
    live.to_world = ct_transform_of(origin, live.world_rotation, live.scale);
    take_pose(&live);
    return live;
}

void ct_live_update(const ct_live *live, double step_ms) {
    const ct_element_kind *kind = live->element->kind;
    live->timeline->age_ms += step_ms;
    ct_sheet_advance(live->timeline, live->def, (float)step_ms);
    if (kind->update && (!live->far || kind->updates_when_far)) kind->update(live, (float)step_ms);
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

static void take_bearings(const ct_effect *effect, ct_run *run, const ct_scope *scope) {
    if (effect->def.face_camera) {
        ct_vec3 to_eye = ct_vec3_unit(ct_vec3_sub(scope->camera->eye, run->origin));
        ct_transform facing = ct_transform_facing(to_eye, run->origin);
        run->rotation = ct_transform_rotation(&facing);
    }
    if (effect->ground_offset) {
        ct_ground_resample(ct_run_part(run, effect->ground_offset), scope->stage, run->origin);
    }
}

static void tick_element(ct_live *live, double step_ms) {
    const ct_element *element = live->element;
    if (element->kind->age) element->kind->age(live, (float)step_ms);
    bool pass_ended =
        ct_timeline_advance(live->timeline, live->def, element->keys, &live->run->random, step_ms);
    take_pose(live);
    if (pass_ended && element->kind->end_pass) element->kind->end_pass(live);
    bool led =
        !element->followed || ct_timeline_active(ct_run_timeline(live->run, element->followed));
    if (led && ct_timeline_active(live->timeline)) ct_live_update(live, step_ms);
}

static void tick_in_parts(ct_live *live, double step_ms) {
    double longest_ms = live->element->longest_tick_ms;
    for (int i = 0; longest_ms > 0 && step_ms > longest_ms && i < MOST_SPLIT_TICKS; i++) {
        tick_element(live, longest_ms);
        step_ms -= longest_ms;
    }
    tick_element(live, step_ms);
}

static bool takes_part(const ct_run *run, const ct_element *element) {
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
    bool goes_on = false;
    for (int i = 0; i < effect->def.element_count; i++) {
        const ct_element *element = &effect->elements[i];
        if (!takes_part(run, element)) continue;
        ct_live live = ct_live_of(effect, run, scope, element, NULL, NULL);
        tick_in_parts(&live, scaled_ms);
        goes_on |= !ct_timeline_finished(live.timeline, live.def);
    }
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
    for (const ct_element *element = effect->elements; element < end; element++) {
        if (!element->kind->start || element->def->is_dummy) continue;
        ct_live live = ct_live_of(effect, run, scope, element, NULL, NULL);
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

void ct_run_tick(const ct_effect *effect, ct_run *run, ct_scope *scope, double step_ms) {
    if (!run->ticked) {
        run->ticked = true;
        ct_run_begin(effect, run, scope);
        /* Skips within skips would multiply, so the inner ones are left out. */
        if (effect->def.skip_ms > 0 && !scope->skipping) {
            scope->skipping = true;
            skip_ahead(effect, run, scope);
            scope->skipping = false;
        }
    }
    if (!run->over) tick(effect, run, scope, step_ms);
}

void ct_run_give_out(const ct_effect *effect, ct_run *run, ct_scope *scope,
                     struct ct_voices *voices) {
    if (!effect->gives_out || !run->ticked || run->over) return;
    if (effect->shake_offset) {
        ct_shake_report(ct_run_part(run, effect->shake_offset), effect, run, scope);
    }
    for (int i = 0; i < effect->def.element_count; i++) {
        const ct_element *element = &effect->elements[i];
        if (!element->gives_out || !takes_part(run, element)) continue;
        ct_live live = ct_live_of(effect, run, scope, element, NULL, NULL);
        if (!live.far) element->kind->give_out(&live, voices);
    }
}
