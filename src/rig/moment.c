#include "rig/moment.h"

/* One part, on the action's clock. */
typedef struct stretch {
    int clip;
    double start_ms, length_ms;
    double repeats_ms; /* what its loops after the first add; may be infinite */
} stretch;

static int part_count(const ct_routine *routine) {
    return routine->action ? routine->action->part_count : 1;
}

static stretch stretch_of(const ct_routine *routine, int part) {
    const ct_rig *rig = routine->rig;
    const ct_action_def *action = routine->action;
    stretch s = {.clip = routine->clip};
    int loops = routine->loops;
    if (action) {
        s.clip = rig->actions[action - rig->def.actions].clips[part];
        s.start_ms = action->parts[part].start_ms;
        if (loops >= 0 || action->part_count > 1) loops = action->parts[part].loops;
    }
    if (s.clip >= 0) s.length_ms = rig->def.clips[s.clip].length_ms;
    if (s.length_ms > 0 && loops != 0)
        s.repeats_ms = loops < 0 ? INFINITY : (loops - 1) * s.length_ms;
    return s;
}

ct_routine ct_routine_of(const ct_rig *rig, const char *name, int loops) {
    int index = ct_rig_find_action(rig, name);
    ct_routine routine = {.rig = rig, .clip = ct_rig_find_clip(rig, name), .loops = loops};
    if (index >= 0) routine.action = &rig->def.actions[index];
    if (index >= 0 && loops >= 0) routine.loops = routine.action->loops;
    double end_ms = 0;
    for (int i = 0; i < part_count(&routine); i++) {
        stretch s = stretch_of(&routine, i);
        end_ms = fmax(end_ms, s.start_ms + s.length_ms);
        routine.pass_ms += s.repeats_ms;
    }
    routine.pass_ms += end_ms;
    return routine;
}

ct_routine_moment ct_routine_at(const ct_routine *routine, double age_ms) {
    ct_routine_moment moment = {.clip = -1};
    if (routine->action) age_ms *= routine->action->speed;
    if (routine->action && routine->pass_ms > 0 && age_ms >= routine->pass_ms) {
        double pass = floor(age_ms / routine->pass_ms);
        if (routine->loops >= 0) pass = fmin(pass, routine->loops - 1);
        moment.pass_start_ms = pass * routine->pass_ms;
    }
    moment.clock_ms = moment.in_pass_ms = age_ms - moment.pass_start_ms;
    for (int i = 0; i < part_count(routine); i++) {
        stretch s = stretch_of(routine, i);
        double into_ms = moment.clock_ms - s.start_ms;
        if (into_ms < 0) break;
        bool inside = s.length_ms > 0 && into_ms < s.length_ms + s.repeats_ms;
        into_ms = inside ? fmod(into_ms, s.length_ms) : into_ms - s.repeats_ms;
        moment.clock_ms = s.start_ms + into_ms;
        if (s.clip >= 0) moment.clip = s.clip;
        if (s.clip >= 0) moment.clip_ms = (float)into_ms;
        if (inside) break;
    }
    return moment;
}

static double fired_in_pass(const ct_routine *routine, const ct_cue_def *cue, double now_ms) {
    double start_ms = fmax(cue->start_ms, 0), first_ms = start_ms;
    for (int i = 0; i < part_count(routine); i++) {
        stretch s = stretch_of(routine, i);
        if (start_ms > s.start_ms + s.length_ms) {
            first_ms += s.repeats_ms;
            continue;
        }
        if (now_ms < first_ms || cue->once || start_ms < s.start_ms || s.repeats_ms == 0) break;
        return first_ms +
               fmin(floor((now_ms - first_ms) / s.length_ms) * s.length_ms, s.repeats_ms);
    }
    return now_ms < first_ms ? -1 : first_ms;
}

double ct_routine_fired_ms(const ct_routine *routine, const ct_routine_moment *moment,
                           const ct_cue_def *cue) {
    double fired_ms = fired_in_pass(routine, cue, moment->in_pass_ms);
    if (fired_ms >= 0) return moment->pass_start_ms + fired_ms;
    fired_ms = moment->pass_start_ms > 0 ? fired_in_pass(routine, cue, routine->pass_ms) : -1;
    return fired_ms < 0 ? -1 : moment->pass_start_ms - routine->pass_ms + fired_ms;
}
