/* A prediction is a rehearsal: the same code runs the cast on a stage of its own, among the world's
 * actors, so it cannot disagree with the real thing. */
#include "skill/records.h"

#include "base/error.h"

typedef struct forecast {
    ct_prediction *items;
    int capacity;
    uint32_t first_serial;
    int made, settled; /* shots, and those of them that have hit or finished */
    double damage_ms;
} forecast;

static void note(forecast *f, const ct_event *event, double time_ms) {
    if (event->type == CT_EVENT_DAMAGE) f->damage_ms = time_ms;
    if (!event->shot.id) return;
    bool missed = event->type == CT_EVENT_FINISHED && event->cause != CT_CAUSE_NONE &&
                  event->cause != CT_CAUSE_TIMEOUT;
    f->made += event->type == CT_EVENT_WAIT;
    f->settled += event->type == CT_EVENT_HIT || missed;

    uint32_t index = event->serial - f->first_serial;
    if (index >= (uint32_t)f->capacity) return;
    ct_prediction *item = &f->items[index];
    if (event->type == CT_EVENT_WAIT) {
        *item = (ct_prediction){.target = event->target, .launch_ms = -1, .hit_ms = -1};
    } else if (event->type == CT_EVENT_FLYING) {
        item->launch_ms = time_ms;
    } else if (event->type == CT_EVENT_HIT) {
        item->hit_ms = time_ms;
        item->position = event->position;
    }
    if (event->type == CT_EVENT_HIT || missed) item->cause = event->cause;
}

static double damage_ms_of(const forecast *f, const ct_skill_def *def, int shot) {
    if (!def->damage_on_hit) return f->damage_ms;
    return (shot + 1) % def->cluster.count == 0 ? f->items[shot].hit_ms : -1;
}

static int rehearse(ct_casts *casts, const ct_cast_def *def, double step_ms, forecast *f,
                    ct_error *error) {
    ct_attack attack;
    if (ct_casts_cast(casts, def, &attack, error) != CT_OK || !def) return -1;
    ct_casts_signal(casts, attack);
    const ct_attack_record *record = ct_attack_at(casts, ct_pool_index(attack.id));
    int due = casts->promised;
    const ct_skill *skill = ct_skill_at(casts, record->skill);
    int harmed = due;
    if (due && ct_attack_unlisted_primary(casts, record) != CT_NONE) {
        harmed -= skill->played.cluster.count;
    }

    ct_array *events = &casts->stage->events;
    for (int steps = 1; steps <= CT_MOST_PREDICTED_STEPS; steps++) {
        events->count = 0;
        /* Room for every shot to be made, launched and ended at once: a lost event
         * would mislead. */
        if (!ct_array_reserve(events, 4 * (size_t)due + (size_t)def->target_count + 3)) break;
        ct_time before = casts->stage->now;
        casts->stage->now = (ct_time)llround(step_ms * steps * CT_TIME_PER_MS);
        ct_casts_step(casts, casts->stage->now - before);
        for (int i = 0; i < events->count; i++) {
            note(f, ct_array_at(events, i), ct_time_ms(casts->stage->now));
        }
        record = ct_pool_find(&casts->attacks, attack.id);
        const bool is_spent = !record || record->phase == CT_ATTACK_SPENT;
        if (is_spent && f->made < due) break;
        if (is_spent && f->settled >= due) {
            for (int i = 0; i < due && i < f->capacity; i++) {
                f->items[i].damage_ms = i < harmed ? damage_ms_of(f, &skill->played, i) : -1;
            }
            return due;
        }
        if (steps == CT_MOST_PREDICTED_STEPS) {
            ct_fail(error, CT_ERROR_LIMIT, "the cast would take over %d steps",
                    CT_MOST_PREDICTED_STEPS);
            return -1;
        }
    }
    ct_fail_memory(error);
    return -1;
}

bool ct_casts_predict(const ct_casts *casts, const ct_cast_def *def, double step_ms,
                      ct_forecast *out, ct_error *error) {
    ct_stage stage;
    ct_stage_init(&stage, &casts->stage->def);
    stage.def.report_moves = false;
    ct_casts *rehearsal = ct_casts_create(&stage, casts->actors, NULL);
    if (out->capacity < 0) out->capacity = 0;
    if (rehearsal) rehearsal->shots_fired = casts->shots_fired;
    bool done = false;
    if (!rehearsal) {
        ct_fail_memory(error);
    } else if (def && ct_skill_is_free(ct_definition_newest(def->skill))) {
        done = ct_free_rehearse(rehearsal->free, casts->free, def, step_ms, out, error) == CT_OK;
    } else {
        forecast f = {.items = out->predictions,
                      .capacity = out->predictions ? out->capacity : 0,
                      .first_serial = (uint32_t)casts->shots_fired + 1};
        out->shot_count = rehearse(rehearsal, def, step_ms, &f, error);
        done = out->shot_count >= 0;
    }
    ct_casts_destroy(rehearsal);
    ct_stage_free(&stage);
    return done;
}
