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
    while (casts->agenda.count > 0) {
        const ct_happening happening = ct_agenda_take(casts);
        casts->now_ms = start_ms + happening.moment * ct_time_ms(step);
        carry_out(casts, &happening);
        const ct_happening *next = casts->agenda.items;
        if (casts->agenda.count == 0 || next->moment > happening.moment) plan_unplanned(casts);
    }
}

static void settle_shot(ct_free_casts *casts, int index) {
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    if (!attack->is_running || !(shot->flags & CT_FREE_LAUNCHED)) return;
    const ct_shot_class *kind = ct_class_of(ct_free_def(casts, shot));
    if (kind->place) kind->place(casts, shot, ct_step_end(attack));
    if (shot->instance.id) ct_free_place_fly_effect(casts, shot);
    if (casts->stage->def.report_moves)
        ct_free_report(casts, index, CT_EVENT_MOVE, CT_CAUSE_NONE, NULL);
}

static void settle(ct_free_casts *casts) {
    for (int i = 0; i < ct_pool_end(&casts->shots); i++) {
        if (ct_pool_has(&casts->shots, i)) settle_shot(casts, i);
    }
    for (int i = 0; i < ct_pool_end(&casts->attacks); i++) {
        ct_free_attack *attack = ct_pool_at(&casts->attacks, i);
        if (!attack) continue;
        attack->clock += attack->step;
        attack->step = 0;
        attack->is_running = false;
        attack->last_hand = attack->hand;
        if (attack->phase != CT_FREE_SPENT) ct_free_update_hold_effect(casts, i);
    }
}

void ct_free_step(ct_free_casts *casts, ct_time step) {
    if (casts->attacks.live == 0) return;
    if (!casts->is_rehearsal) ct_broad_phase_build(&casts->victims, casts->actors, false);
    casts->is_stepping = true;
    casts->now_ms = ct_time_ms(casts->stage->now - step);
    for (int i = 0; i < ct_pool_end(&casts->attacks); i++) {
        if (ct_pool_has(&casts->attacks, i)) ct_free_attack_begin_step(casts, i, step);
    }
    for (int i = 0; i < ct_pool_end(&casts->shots); i++) {
        const ct_free_shot *shot = ct_pool_at(&casts->shots, i);
        const ct_free_attack *attack = shot ? ct_free_attack_at(casts, shot->attack) : NULL;
        if (attack && attack->is_running) plan(casts, i, (double)attack->clock);
    }
    resolve_probes(casts);
    run_agenda(casts, step);
    casts->is_stepping = false;
    settle(casts);
}
