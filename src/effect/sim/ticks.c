#include "effect/sim/ticks.h"

#include "effect/sim/particles.h"

/* Steps are rounded to microseconds, so a tick that is due within this share of itself is due. */
#define NEARLY 1e-3
/* In one step, with those of the effects inside it. Time past that is passed over. */
enum { MOST_TICKS = 1024 };

static double tick_ms_of(const ct_system *system) {
    return 1000.0 / system->effect->def.tick_rate;
}

static int most_ticks(const ct_system *system) {
    int most = MOST_TICKS;
    for (const ct_particles *host = system->host; host; host = host->system->host)
        most /= host->system->rounds > 0 ? host->system->rounds : 1;
    return most > 0 ? most : 1;
}

static bool is_owed(const ct_run *run, const ct_run_motion *motion, double tick_ms) {
    return run->due_ms >= 0 && (!run->settings.ticked || motion->owed_ms > (1 - NEARLY) * tick_ms);
}

bool ct_system_owe_ticks(ct_system *system) {
    const ct_effect_def *def = &system->effect->def;
    const double tick_ms = tick_ms_of(system), longest_ms = (most_ticks(system) + 0.5) * tick_ms;
    system->rounds = 0;
    for (int i = 0; i < system->runs.count; i++) {
        ct_run *run = ct_run_at(system, i);
        ct_run_motion *motion = ct_run_motion_at(system, i);
        run->head.step_ms = CT_HELD;
        if (ct_run_is_due(run)) {
            motion->step_ms = ct_run_scale_step(system, run, run->due_ms);
            if (!run->settings.ticked && !run->warming) motion->owed_ms = fmax(def->prewarm_ms, 0);
            motion->owed_ms += motion->step_ms;
            if (motion->owed_ms > longest_ms) motion->owed_ms = longest_ms;
            const int ticks =
                (int)(motion->owed_ms * (def->tick_rate / 1000.0) + NEARLY) + !run->settings.ticked;
            if (ticks > system->rounds) system->rounds = ticks;
        } else {
            run->due_ms = CT_HELD;
        }
        const bool follows_on = run->settings.ticked && !run->settings.jumped;
        motion->from = follows_on ? motion->to : run->settings.origin;
        motion->from_rotation = follows_on ? motion->to_rotation : run->settings.rotation;
        motion->to = run->settings.origin;
        motion->to_rotation = run->settings.rotation;
    }
    return system->rounds > 0;
}

bool ct_system_begin_tick(ct_system *system) {
    const double tick_ms = tick_ms_of(system);
    bool is_last = true;
    for (int i = 0; i < system->runs.count; i++) {
        ct_run *run = ct_run_at(system, i);
        ct_run_motion *motion = ct_run_motion_at(system, i);
        run->head.step_ms = CT_HELD;
        if (run->settings.over || !is_owed(run, motion, tick_ms)) continue;
        run->head.step_ms = run->settings.ticked ? tick_ms : 0;
        run->head.elapsed_ms += run->head.step_ms;
        run->given_us = (uint16_t)ct_min(1000 * (float)run->head.step_ms, UINT16_MAX);
        run->settings.ticked = true;
        motion->owed_ms -= run->head.step_ms;
        if (motion->owed_ms < NEARLY * tick_ms) motion->owed_ms = 0;
        is_last &= !is_owed(run, motion, tick_ms);

        run->settings.origin = motion->to, run->settings.rotation = motion->to_rotation;
        if (motion->owed_ms == 0 || !(motion->step_ms > 0)) continue;
        const float early = (float)fmin(motion->owed_ms / motion->step_ms, 1);
        run->settings.origin = ct_vec3_mix(motion->to, motion->from, early);
        run->settings.rotation = ct_quat_slerp(motion->to_rotation, motion->from_rotation, early);
    }
    return is_last;
}

void ct_system_end_ticks(ct_system *system) {
    for (int i = 0; i < system->runs.count; i++) {
        ct_run *run = ct_run_at(system, i);
        run->settings.origin = ct_run_motion_at(system, i)->to;
        run->settings.rotation = ct_run_motion_at(system, i)->to_rotation;
        run->due_ms = CT_HELD;
    }
}

float ct_run_lead_ticks(const ct_system *system, int run) {
    const double ticks =
        ct_run_motion_at(system, run)->owed_ms * system->effect->def.tick_rate / 1000;
    return ticks < NEARLY ? 0 : (float)ticks;
}
