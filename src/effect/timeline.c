#include "effect/timeline.h"

#include "effect/color.h"

#define NOISE_PHASES 65536

/* A timeline with what it needs to advance. */
typedef struct walk {
    ct_timeline *timeline;
    const ct_element_def *def;
    const ct_key *keys;
    ct_random *random;
    bool as_angelica;
} walk;

ct_quat ct_pose_rotation(const ct_element_pose *pose) {
    if (pose->roll == 0) return pose->rotation;
    return ct_quat_mul(pose->rotation, ct_quat_from_axis(ct_vec3_of(0, 0, 1), pose->roll));
}

ct_transform ct_pose_transform(const ct_element_pose *pose) {
    return ct_transform_of(pose->position, ct_pose_rotation(pose), 1);
}

/* Negative for an endless key point. */
static double span_ms(const walk *w, int key) {
    bool replaced = key == 0 && w->timeline->first_span_ms > 0;
    return replaced ? w->timeline->first_span_ms : (double)w->keys[key].def->span_ms;
}

void ct_timeline_start(ct_timeline *timeline, const ct_element_def *def, const ct_key *keys,
                       ct_random *random) {
    const ct_element_pose at_rest = {.rotation = {0, 0, 0, 1}, .scale = 1, .color = CT_WHITE};
    timeline->key = CT_NO_KEY;
    timeline->pose = def->key_point_count > 0 ? keys[0].pose : at_rest;
    timeline->axis_offset = ct_vec3_of(0, 0, 0);
    timeline->scale_noise = timeline->key_time_s = timeline->waited_ms = 0;
    timeline->noise_phase = ct_random_unit(random) * NOISE_PHASES;
}

/* Runs a key point's controllers for a step that ends `elapsed_ms` into it. */
static void control(const walk *w, int key, double elapsed_ms, double step_ms) {
    ct_timeline *timeline = w->timeline;
    float before_s = key == timeline->key ? timeline->key_time_s : 0;
    timeline->key = (int16_t)key;
    timeline->key_time_s = (float)(elapsed_ms / 1000);
    if (w->keys[key].controller_count == 0) return;
    ct_control_timeline(&w->keys[key], timeline, before_s, (float)(step_ms / 1000));
}

static void enter_controlled(const walk *w, int key, double elapsed_ms) {
    int left = w->timeline->key;
    if (left != CT_NO_KEY && left < key) {
        control(w, left, span_ms(w, left), span_ms(w, left) - 1000.0 * w->timeline->key_time_s);
    }
    for (int skipped = left + 1; skipped < key; skipped++) {
        control(w, skipped, span_ms(w, skipped), span_ms(w, skipped));
    }
    control(w, key, elapsed_ms, elapsed_ms);
}

static void blend(const walk *w, int key, double elapsed_ms) {
    ct_element_pose *pose = &w->timeline->pose;
    const ct_element_pose *from = &w->keys[key].pose;
    w->timeline->key = (int16_t)key;
    w->timeline->key_time_s = (float)(elapsed_ms / 1000);
    if (key + 1 == w->def->key_point_count) {
        *pose = *from;
        return;
    }
    const ct_element_pose *to = &w->keys[key + 1].pose;
    float f = span_ms(w, key) > 0 ? (float)(elapsed_ms / span_ms(w, key)) : 0;
    pose->position = ct_vec3_mix(from->position, to->position, f);
    pose->color = ct_color_mix(from->color, to->color, f);
    pose->scale = ct_mix(from->scale, to->scale, f);
    pose->roll = ct_mix(from->roll, to->roll, f);
    if (w->keys[key].def->mode == CT_KEY_BLEND) {
        pose->rotation = ct_quat_slerp(from->rotation, to->rotation, f);
    }
}

static void end_pass(const walk *w) {
    ct_timeline *timeline = w->timeline;
    ct_timeline_start(timeline, w->def, w->keys, w->random);
    timeline->waiting = true;
    timeline->passes += w->def->repeats >= 0;
    timeline->clock_ms = w->def->start_ms;
    if (w->def->reset_each_pass) {
        timeline->age_ms = 0;
        timeline->cell = 0;
        timeline->cell_clock_ms = 0;
        /* Angelica shows the last pass's cell until the next change. */
        if (!w->as_angelica) timeline->u = timeline->v = 0;
    }
}

/* If the tick runs past the last key point, the time left over within a pass; otherwise -1. */
static double tick(const walk *w, double step_ms) {
    ct_timeline *timeline = w->timeline;
    if (ct_timeline_finished(timeline, w->def)) return -1;
    if (timeline->waiting) {
        double left_ms = (double)w->def->repeat_delay_ms - timeline->waited_ms;
        timeline->waited_ms += (float)step_ms;
        if (timeline->waited_ms < (float)w->def->repeat_delay_ms) return -1;
        if (!w->as_angelica && left_ms > 0) step_ms = fmax(step_ms - left_ms, 0);
        timeline->waiting = false;
    }
    timeline->clock_ms += step_ms;
    double elapsed_ms = ct_timeline_pass_ms(timeline, w->def);
    if (elapsed_ms < 0) return -1;

    double pass_ms = 0;
    for (int key = 0; key < w->def->key_point_count; key++) {
        double span = span_ms(w, key);
        if (span >= 0 && span <= elapsed_ms) {
            elapsed_ms -= span;
            pass_ms += span;
            continue;
        }
        if (w->keys[key].def->mode != CT_KEY_CONTROLLED) {
            blend(w, key, elapsed_ms);
        } else if (key == timeline->key) {
            control(w, key, elapsed_ms, step_ms);
        } else {
            enter_controlled(w, key, elapsed_ms);
        }
        return -1;
    }
    if (!w->as_angelica && w->def->repeat_delay_ms > 0) pass_ms += w->def->repeat_delay_ms;
    return pass_ms > 0 ? fmod(elapsed_ms, pass_ms) : INFINITY;
}

bool ct_timeline_advance(ct_timeline *timeline, const ct_element_def *def, const ct_key *keys,
                         ct_random *random, bool as_angelica, double step_ms) {
    const walk w = {timeline, def, keys, random, as_angelica};
    double surplus_ms = tick(&w, step_ms);
    if (surplus_ms < 0) return false;
    end_pass(&w);
    if (isfinite(surplus_ms)) tick(&w, surplus_ms);
    return true;
}

double ct_timeline_duration_ms(const ct_element_def *def) {
    if (def->repeats == 0) return 0;
    double pass_ms = 0;
    for (int i = 0; i < def->key_point_count; i++) {
        if (def->key_points[i].span_ms < 0) return CT_ENDLESS;
        pass_ms += def->key_points[i].span_ms;
    }
    if (def->repeats < 0) return CT_ENDLESS;
    double delays_ms = (def->repeats - 1) * fmax(def->repeat_delay_ms, 0);
    return fmax(def->start_ms + def->repeats * pass_ms + delays_ms, 0);
}
