/* The step: plan, then carry out the agenda. See records.h. */
#include "skill/free/records.h"

/* Few enough to stay in the cache, and many enough to make a call of the level worth while. */
enum { PROBES_IN_BATCH = 1024 };
/* A longer step is planned in pieces, as what a shot meets early may make the rest void. */
#define LONGEST_PLAN (0.25 * CT_TIME_PER_S)

double ct_free_now_ms(const ct_free_casts *casts) {
    return casts->is_stepping ? casts->now_ms : ct_time_ms(casts->stage->now);
}

void ct_free_plan_from(ct_free_casts *casts, int index, double time) {
    const ct_unplanned added = {index, ct_free_shot_at(casts, index)->serial, time};
    ct_array_append(&casts->unplanned, &added, 1);
}

ct_probe *ct_free_add_probe(ct_free_casts *casts, int index, ct_sphere_sweep sweep) {
    ct_sphere_sweep *added = ct_array_add(&casts->sweeps, 1);
    ct_probe *probe = added ? ct_array_add(&casts->probes, 1) : NULL;
    casts->sweeps.count = casts->probes.count;
    if (!probe) return NULL;
    *added = sweep;
    probe->shot = index;
    return probe;
}

static void resolve_probes(ct_free_casts *casts) {
    ct_free_sweep_coasters(casts);
    const ct_sweep_hit *hits = ct_level_ask(casts);
    const ct_probe *probes = casts->probes.items;
    const ct_sphere_sweep *sweeps = casts->sweeps.items;
    for (int first = 0, end = 0; first < casts->probes.count; first = end) {
        const int index = probes[first].shot;
        while (end < casts->probes.count && probes[end].shot == index) end++;
        ct_class_of(ct_free_def(casts, ct_free_shot_at(casts, index)))
            ->resolve(casts, index,
                      (ct_answers){probes + first, sweeps + first, hits ? hits + first : NULL,
                                   end - first});
    }
    casts->probes.count = casts->sweeps.count = 0;
}

static void plan(ct_free_casts *casts, int index, double from) {
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    const double end = ct_step_end(ct_free_attack_at(casts, shot->attack));
    if (!(shot->flags & CT_FREE_LAUNCHED)) {
        const double time = fmax(shot->born, from);
        if (time <= end)
            ct_agenda_add(casts,
                          (ct_happening){.time = time, .kind = CT_HAPPENS_LAUNCH, .index = index});
        return;
    }
    const double to = end - from > LONGEST_PLAN ? from + LONGEST_PLAN : end;
    ct_class_of(ct_free_def(casts, shot))->plan(casts, index, from, to);
    shot->flags &= (uint8_t)~CT_FREE_FRESH;
    if (casts->probes.count >= PROBES_IN_BATCH) resolve_probes(casts);
}

static bool is_alive(const ct_free_casts *casts, int index, uint64_t serial) {
    const ct_free_shot *shot = ct_pool_at(&casts->shots, index);
    return shot && shot->serial == serial;
}

static void plan_unplanned(ct_free_casts *casts) {
    const ct_unplanned *all = casts->unplanned.items;
    for (int i = 0; i < casts->unplanned.count; i++) {
        if (is_alive(casts, all[i].index, all[i].serial)) plan(casts, all[i].index, all[i].from);
    }
    casts->unplanned.count = 0;
    resolve_probes(casts);
}

static void carry_out(ct_free_casts *casts, const ct_happening *happening) {
    const int index = happening->index;
    if (happening->kind == CT_HAPPENS_PHASE) {
        ct_free_attack_advance(casts, index, happening->time);
    } else if (!is_alive(casts, index, happening->serial)) {
        return;
    } else if (happening->kind == CT_HAPPENS_LAUNCH) {
        ct_free_launch(casts, index, happening->time);
    } else if (happening->kind == CT_HAPPENS_PLAN) {
        ct_free_plan_from(casts, index, happening->time);
    } else {
        ct_class_of(ct_free_def(casts, ct_free_shot_at(casts, index)))->happen(casts, happening);
    }
}

/* All that happens at one moment is carried out before any shot is planned again, so that a volley
 * asks the level once. */
static void run_agenda(ct_free_casts *casts, ct_time step) {
    const double start_ms = ct_time_ms(casts->stage->now - step);
    while (casts->to_come > 0) {
        const ct_happening happening = ct_agenda_take(casts);
        casts->now_ms = start_ms + happening.moment * ct_time_ms(step);
        carry_out(casts, &happening);
        const ct_appointment *next = casts->agenda.items;
        if (casts->to_come == 0 || next->moment > happening.moment) plan_unplanned(casts);
    }
}

/* An attack and its shots are visited together, so that each is fetched from memory once. */
static void begin_attack(ct_free_casts *casts, int index, ct_time step) {
    ct_free_attack_begin_step(casts, index, step);
    const ct_free_attack *attack = ct_free_attack_at(casts, index);
    if (!ct_pool_has(&casts->attacks, index) || !attack->is_running) return;
    for (int at = attack->first_shot; at != CT_NONE; at = ct_free_shot_at(casts, at)->next)
        plan(casts, at, (double)attack->clock);
}

static void settle_attack(ct_free_casts *casts, int index) {
    ct_free_attack *attack = ct_free_attack_at(casts, index);
    for (int at = attack->first_shot; attack->is_running && at != CT_NONE;) {
        ct_free_shot *shot = ct_free_shot_at(casts, at);
        at = shot->next;
        if (!(shot->flags & CT_FREE_LAUNCHED)) continue;
        const ct_shot_class *kind = ct_class_of(ct_free_def(casts, shot));
        if (kind->place) kind->place(casts, shot, ct_step_end(attack));
        if (shot->instance.id) ct_free_place_fly_effect(casts, shot);
    }
    attack->clock += attack->step;
    attack->step = 0;
    attack->is_running = false;
    attack->last_hand = attack->hand;
    if (attack->phase != CT_FREE_SPENT) ct_free_update_hold_effect(casts, index);
}

static void report_moves(ct_free_casts *casts) {
    for (int i = 0; i < ct_pool_end(&casts->shots); i++) {
        const ct_free_shot *shot = ct_pool_at(&casts->shots, i);
        if (shot && shot->flags & CT_FREE_LAUNCHED &&
            !ct_free_attack_at(casts, shot->attack)->paused) {
            ct_free_report(casts, i, CT_EVENT_MOVE, CT_CAUSE_NONE, NULL);
        }
    }
}

void ct_free_step(ct_free_casts *casts, ct_time step) {
    if (casts->attacks.live == 0) return;
    if (!casts->is_rehearsal) ct_broad_phase_build(&casts->victims, casts->actors, false);
    casts->is_stepping = true;
    casts->now_ms = ct_time_ms(casts->stage->now - step);
    for (int i = 0; i < ct_pool_end(&casts->attacks); i++) {
        if (ct_pool_has(&casts->attacks, i)) begin_attack(casts, i, step);
    }
    resolve_probes(casts);
    run_agenda(casts, step);
    casts->is_stepping = false;
    /* Backwards, so that each pass starts with what the last one left in the cache. */
    for (int i = ct_pool_end(&casts->attacks) - 1; i >= 0; i--) {
        if (ct_pool_has(&casts->attacks, i)) settle_attack(casts, i);
    }
    if (casts->stage->def.report_moves) report_moves(casts);
}
