/* Predicting a free cast, from the events of a rehearsal; see ../predict.c. */
#include "skill/free/records.h"

#include "base/error.h"

static void note_point(ct_forecast *f, ct_vec3 point) {
    if (f->points && f->point_count < f->capacity) f->points[f->point_count] = point;
    f->point_count++;
}

static void note_prediction(ct_prediction *item, const ct_event *event) {
    if (event->type == CT_EVENT_WAIT) {
        *item = (ct_prediction){.launch_ms = -1, .hit_ms = -1, .damage_ms = -1};
    } else if (event->type == CT_EVENT_FLYING) {
        item->launch_ms = event->time_ms;
    } else if (event->type == CT_EVENT_HIT && item->hit_ms < 0) {
        item->hit_ms = event->time_ms;
        item->target = event->target;
    } else if (event->type == CT_EVENT_DAMAGE && item->damage_ms < 0) {
        item->damage_ms = event->time_ms;
    } else if (event->type == CT_EVENT_FINISHED) {
        item->position = event->position;
        item->cause = event->cause;
    }
}

static void note(ct_forecast *f, const ct_event *event, uint32_t first_serial) {
    const uint32_t index = event->serial - first_serial;
    if (!event->shot.id) return;
    f->shot_count += event->type == CT_EVENT_WAIT;
    if (f->predictions && index < (uint32_t)f->capacity)
        note_prediction(&f->predictions[index], event);
    if (index == 0 && (event->type == CT_EVENT_FLYING || event->type == CT_EVENT_MOVE ||
                       event->type == CT_EVENT_BOUNCE || event->type == CT_EVENT_FINISHED)) {
        note_point(f, event->position);
    }
}

ct_result ct_free_rehearse(ct_free_casts *rehearsal, const ct_free_casts *real,
                           const ct_cast_def *def, double step_ms, ct_forecast *forecast,
                           ct_error *error) {
    ct_stage *stage = rehearsal->stage;
    const uint32_t first_serial = (uint32_t)rehearsal->owner->shots_fired + 1;
    rehearsal->is_rehearsal = stage->def.report_moves = true;
    rehearsal->attacks_made = real->attacks_made;
    ct_attack attack;
    const ct_result result = ct_casts_cast(rehearsal->owner, def, &attack, error);
    if (result != CT_OK) return result;
    ct_free_release(rehearsal, attack);
    ct_broad_phase_build(&rehearsal->victims, rehearsal->actors, true);
    for (int steps = 1; stage->meter.refused == 0; steps++) {
        if (!ct_free_attack_exists(rehearsal, attack)) return CT_OK;
        if (steps > CT_MOST_PREDICTED_STEPS) {
            return ct_fail(error, CT_ERROR_LIMIT, "the cast would take over %d steps",
                           CT_MOST_PREDICTED_STEPS);
        }
        const ct_time before = stage->now;
        stage->now = (ct_time)llround(step_ms * steps * CT_TIME_PER_MS);
        stage->events.count = 0;
        ct_free_step(rehearsal, stage->now - before);
        for (int i = 0; i < stage->events.count; i++)
            note(forecast, ct_array_at(&stage->events, i), first_serial);
    }
    return ct_fail_memory(error);
}
