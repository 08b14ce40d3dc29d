/* Instances under a restore of gameplay alone.
 *
 * Such a snapshot holds each slot and the settings of its run, so ids, settings, fades and feeds go
 * back exactly. The rest of a run cannot go back: it stays `ahead` of its instance, and waits. A
 * run that is gone is made again, but is played up to its age only once the lost time has been
 * stepped again, since those steps usually end it as they did before. */
#include "effect/instance_pool.h"

/* Further back than this, the game is not about to make up the time within one frame. */
#define LONGEST_ROLLBACK (1000 * CT_TIME_PER_MS)
#define AGE_TOLERANCE_MS 1e-6

typedef struct saved_slot {
    ct_pool_slot place;
    ct_instance_slot slot; /* its `system` is NULL if the slot is free, and is never followed */
    ct_instance_settings settings;
    int first_fed; /* among the saved feeds, if it was fed */
} saved_slot;

bool ct_instances_save_slots(const ct_instances *instances, ct_saved_instances *saved) {
    const ct_pool *pool = &instances->pool;
    saved->slots.item_size = sizeof(saved_slot);
    saved->feeds.item_size = sizeof(ct_fed);
    saved->slots.count = saved->feeds.count = 0;
    saved_slot *all = ct_array_add(&saved->slots, (size_t)ct_pool_end(pool));
    if (!all) return false;
    for (int i = 0; i < ct_pool_end(pool); i++) {
        const ct_instance_slot *slot = ct_pool_at(pool, i);
        all[i].place = *(const ct_pool_slot *)ct_array_at(&pool->slots, i);
        all[i].slot = slot ? *slot : (ct_instance_slot){0};
        if (slot) ct_instance_get_settings(slot, &all[i].settings);
        all[i].first_fed = saved->feeds.count;
        if (slot && slot->state.was_fed &&
            !ct_system_save_feeds(slot->system, slot->run, &saved->feeds))
            return false;
    }
    saved->first_free = pool->first_free;
    saved->live = pool->live;
    saved->started = instances->tally.started;
    saved->shed = instances->tally.shed_instances;
    return true;
}

static bool can_keep_run(const ct_instance_slot *slot, const ct_saved_instances *saved, int index) {
    const saved_slot *then = index < saved->slots.count ? ct_array_at(&saved->slots, index) : NULL;
    if (!then || !then->slot.system || then->slot.serial != slot->serial ||
        then->slot.effect != slot->effect) {
        return false;
    }
    return ct_instance_run(slot)->ticked ||
           !(slot->joining || ct_instance_has_begun(&then->slot, &then->settings.run));
}

/* Leaves a `system` only in the slots that are to keep theirs. */
static void release_runs(ct_instances *instances, const ct_saved_instances *saved) {
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        ct_instance_slot *slot = ct_array_at(&instances->pool.items, i);
        if (ct_pool_has(&instances->pool, i)) {
            ct_instance_count_in(instances, slot, -1);
            if (can_keep_run(slot, saved, i)) continue;
            ct_systems_stop(&instances->systems, slot->system, slot->run);
        }
        slot->system = NULL;
    }
}

static void keep_run(ct_instance_slot *slot, const saved_slot *then) {
    const ct_instance_slot now = *slot;
    *slot = then->slot;
    slot->run = now.run;
    slot->system = now.system;
    slot->ahead = now.ahead + (ct_time)llround((now.age_ms - slot->age_ms) * CT_TIME_PER_MS);
    slot->state.first_tick_due = !ct_instance_has_begun(&then->slot, &then->settings.run);
    slot->joining = false;
    ct_instance_set_settings(slot, &then->settings);
    /* The way back from a jump is one too. */
    if (now.jumps != slot->jumps) ct_instance_run(slot)->jumped = true;
}

static ct_time wait_for(ct_time lost) {
    return lost > 0 && lost <= LONGEST_ROLLBACK ? lost : 0;
}

static bool remake_run(ct_instances *instances, ct_instance_slot *slot, int index,
                       const saved_slot *then, ct_time lost) {
    *slot = then->slot;
    if (!ct_instance_open_run(instances, slot, index)) return false;
    ct_instance_rejoin(instances, slot, &then->settings);
    slot->joining = ct_instance_has_begun(&then->slot, &then->settings.run);
    slot->state.first_tick_due = false;
    slot->ahead = slot->joining ? wait_for(lost) : 0;
    return true;
}

static const ct_fed *feeds_of(const ct_saved_instances *saved, const saved_slot *then) {
    bool has_any = then->slot.state.was_fed && then->first_fed < saved->feeds.count;
    return has_any ? ct_array_at(&saved->feeds, then->first_fed) : NULL;
}

/* The pool has held as many slots before, and never gives memory back. */
void ct_instances_rewind(ct_instances *instances, const ct_saved_instances *saved, ct_time lost) {
    ct_pool *pool = &instances->pool;
    const int end = ct_pool_end(pool);
    ct_eviction_forget(&instances->eviction);
    release_runs(instances, saved);
    pool->slots.count = pool->items.count = saved->slots.count;
    pool->first_free = saved->first_free;
    pool->live = saved->live;
    for (int i = 0; i < saved->slots.count; i++) {
        const saved_slot *then = ct_array_at(&saved->slots, i);
        ct_instance_slot *slot = ct_array_at(&pool->items, i);
        *(ct_pool_slot *)ct_array_at(&pool->slots, i) = then->place;
        if (!then->slot.system) {
            *slot = then->slot;
            continue;
        }
        const bool keeps_run = i < end && slot->system, is_fed = keeps_run && slot->state.was_fed;
        if (keeps_run) {
            keep_run(slot, then);
        } else if (!remake_run(instances, slot, i, then, lost)) {
            ct_pool_remove(pool, i);
            continue;
        }
        if (is_fed || slot->state.was_fed)
            ct_system_restore_feeds(slot->system, slot->run, feeds_of(saved, then));
        ct_instance_count_in(instances, slot, 1);
    }
    instances->tally.started = saved->started;
    instances->tally.shed_instances = saved->shed;
    instances->none_owned = instances->grouped.current = false;
}

void ct_instances_clear(ct_instances *instances) {
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        if (ct_pool_has(&instances->pool, i)) ct_instance_remove(instances, i);
    }
}

void ct_instances_backdate(ct_instances *instances, ct_instance instance, double age_ms,
                           ct_vec3 birthplace, ct_time lost) {
    ct_instance_slot *slot = ct_pool_find(&instances->pool, instance.id);
    if (!slot || !(age_ms > 0 && isfinite(age_ms))) return;
    slot->age_ms = age_ms;
    slot->birthplace = birthplace;
    slot->joining = instances->may_be_joining = true;
    slot->ahead = wait_for(lost);
}

void ct_instance_note_ending(const ct_instances *instances, const ct_instance_slot *slot,
                             int index) {
    if (index >= instances->endings.count) return;
    *(ct_ending *)ct_array_at(&instances->endings, index) =
        (ct_ending){slot->serial, slot->age_ms, slot->effect, ct_instance_run(slot)->fading,
                    ct_instance_run(slot)->emission_stopped};
}

bool ct_instance_ended_by(const ct_instances *instances, const ct_instance_slot *slot, int index,
                          double age_ms) {
    if (index >= instances->endings.count) return false;
    const ct_ending *ending = ct_array_at(&instances->endings, index);
    return ending->serial == slot->serial && ending->effect == slot->effect &&
           ending->fading == ct_instance_run(slot)->fading &&
           ending->emission_stopped == ct_instance_run(slot)->emission_stopped &&
           age_ms + AGE_TOLERANCE_MS >= ending->age_ms;
}

bool ct_instance_spend_lead(ct_instance_slot *slot, double *step_ms) {
    /* At a speed other than 1 the two clocks are rounded apart, by far less than this. */
    const double slack = 1.0 / 16;
    const double per_ms = (double)ct_instance_run(slot)->speed * CT_TIME_PER_MS,
                 step = *step_ms * per_ms;
    if (!(step > 0)) return slot->ahead < 0;
    double left = (double)slot->ahead - step;
    slot->ahead = left > slack * step ? (ct_time)llround(left) : 0;
    *step_ms = -left / per_ms;
    return -left > slack * step;
}
