/* The presentation phase, and what follows it serially. */
#include "base/memory.h"
#include "effect/draw_queue.h"
#include "effect/instance_pool.h"

#include <limits.h>

/* Each level of importance gets what those above it leave. Going by the room that effects need,
 * rather than by their live particles, keeps the shares from swinging as particles die. */
static void share_out_budget(ct_instances *instances) {
    int64_t left = instances->stage->def.capacity.particles;
    for (int level = CT_IMPORTANCE_LEVELS - 1; level >= 0; level--) {
        int64_t wanted = instances->tally.room[level];
        int64_t given = wanted < left ? wanted : left;
        instances->shares[level] = given == wanted ? 1 : (float)given / (float)wanted;
        left -= given;
    }
}

/* Posing is lazy and so not for tasks: all that they need of actors is read here. */
static void read_actors(ct_instances *instances, ct_instance_slot *slot, int index) {
    instances->none_owned = false;
    ct_instance_follow(instances, index);
    if (!ct_instance_effect(instances, slot)->reads_bones) return;
    slot->first_bone = instances->bones.count;
    slot->bone_count = ct_actors_segments(instances->actors, slot->state.owner, &instances->bones);
}

static int fewest_in_giant(const ct_instances *instances) {
    int share = instances->tally.particles / (CT_MOST_GIANTS + 1) + 1;
    if (!instances->stage->def.tasks.run) return INT_MAX;
    return share > CT_FEWEST_TO_SHARE ? share : CT_FEWEST_TO_SHARE;
}

static void prepare_ticks(ct_instances *instances) {
    const int fewest = fewest_in_giant(instances);
    instances->bones.count = instances->giant_count = 0;
    if (instances->none_owned && fewest == INT_MAX) return;
    instances->none_owned = true;
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (!slot) continue;
        if (slot->state.owner.id) read_actors(instances, slot, i);
        if (slot->particles >= fewest && instances->giant_count < CT_MOST_GIANTS)
            instances->giants[instances->giant_count++] = i;
    }
}

static bool is_giant(const ct_instances *instances, int index) {
    for (int i = 0; i < instances->giant_count; i++) {
        if (instances->giants[i] == index) return true;
    }
    return false;
}

/* False when a fade is over. */
static bool advance_alpha(ct_instance_state *state, ct_run *run, float step_ms) {
    if (state->alpha_left_ms > 0) {
        float f = ct_min(step_ms / state->alpha_left_ms, 1);
        run->alpha = ct_mix(run->alpha, state->alpha_goal, f);
        state->alpha_left_ms = ct_max(state->alpha_left_ms - step_ms, 0);
    }
    if (!state->ending) return true;
    if (state->fade_delay_ms > 0) {
        state->fade_delay_ms -= step_ms;
        return true;
    }
    if (state->fade_left_ms <= step_ms) return false;
    state->fade_left_ms -= step_ms;
    run->alpha = state->fade_from * state->fade_left_ms / state->fade_ms;
    return true;
}

static void join_if_due(const ct_instances *instances, ct_instance_slot *slot, int index) {
    slot->ahead = slot->ahead > instances->step ? slot->ahead - instances->step : 0;
    double next_age_ms = slot->age_ms + instances->step_ms * slot->run->speed;
    if (slot->ahead == 0 &&
        (slot->state.paused || !ct_instance_ended_by(instances, slot, index, next_age_ms))) {
        ct_instance_catch_up(instances, slot, index);
    }
}

static inline void tick_run(const ct_instances *instances, ct_instance_slot *slot, int index,
                            bool may_share, double step_ms) {
    ct_scope scope;
    ct_instance_scope(instances, slot, index, &scope);
    scope.may_share = may_share;
    if (slot->bone_count > 0) {
        scope.bones = ct_array_at(&instances->bones, slot->first_bone);
        scope.bone_count = slot->bone_count;
    }
    ct_run_tick(ct_instance_effect(instances, slot), slot->run, &scope, step_ms);
    slot->particles = scope.particles;
    slot->shed_particles = scope.shed_particles;
    if (slot->run->over) ct_instance_note_ending(instances, slot, index);
}

static inline void tick(const ct_instances *instances, ct_instance_slot *slot, int index,
                        bool may_share) {
    ct_run *run = slot->run;
    if (slot->joining) join_if_due(instances, slot, index);
    const bool begun = ct_instance_has_begun(slot, run);
    if (slot->state.paused && begun) return;
    if (!begun) slot->birthplace = run->origin;
    slot->state.first_tick_due = false;
    double step_ms = begun ? instances->step_ms : 0;
    if (run->speed > 0) slot->age_ms += step_ms * run->speed;
    if (!advance_alpha(&slot->state, run, (float)step_ms * (slot->state.group ? run->speed : 1))) {
        run->over = true;
    } else if (slot->joining) {
        run->over = ct_instance_ended_by(instances, slot, index, slot->age_ms);
    } else if (!slot->ahead || ct_instance_spend_lead(slot, &step_ms)) {
        tick_run(instances, slot, index, may_share, step_ms);
    }
}

typedef enum fetched { HEAD, WHOLE } fetched;

/* Runs lie scattered in memory, so each loop over them asks ahead: further if it is quick. */
static inline void fetch_ahead(const ct_instances *instances, int index, fetched part) {
    index += part == WHOLE ? 2 : 6;
    const ct_instance_slot *slot =
        index < ct_pool_end(&instances->pool) ? ct_pool_at(&instances->pool, index) : NULL;
    if (!slot) return;
    const ct_effect *effect = ct_instance_effect(instances, slot);
    if (part == WHOLE && effect->run_size > CT_SMALL_RUN) {
        ct_run_fetch(effect, slot->run);
    } else {
        ct_prefetch(slot->run, part == WHOLE ? effect->run_size : effect->head_size);
    }
}

static inline void add_up(ct_tick_sum *sum, const ct_effect *effect, ct_instance_slot *slot) {
    bool over = slot->run->over;
    slot->has_news = over || (effect->gives_out && ct_run_has_news(effect, slot->run));
    sum->has_news |= slot->has_news;
    if (over) return;
    sum->particles += slot->particles;
    if (!slot->state.paused) sum->particle_steps += slot->particles;
    sum->shed_particles += slot->shed_particles;
    slot->shed_particles = 0;
}

/* Ticks either the giants among the slots, or the rest. */
static void tick_slots(const ct_instances *instances, ct_tick_sum *total, bool giants) {
    float *costs_ms = instances->costs_ms.count > 0 ? instances->costs_ms.items : NULL;
    ct_tick_sum sum = *total; /* its neighbours in memory belong to other tasks */
    for (int i = sum.first; i < sum.end; i++) {
        ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        fetch_ahead(instances, i, WHOLE);
        if (!slot) continue;
        if (is_giant(instances, i) != giants) {
            sum.has_giants = true;
            continue;
        }
        double began_ms = costs_ms ? ct_profiler_ms(instances->stage) : 0;
        tick(instances, slot, i, giants);
        add_up(&sum, ct_instance_effect(instances, slot), slot);
        if (costs_ms) costs_ms[i] = (float)(ct_profiler_ms(instances->stage) - began_ms);
    }
    *total = sum;
}

static void tick_share(void *data, ct_share share) {
    ct_instances *instances = data;
    instances->sums[share.index] = (ct_tick_sum){share.first, .end = share.end};
    tick_slots(instances, &instances->sums[share.index], false);
}

void ct_instances_step(ct_instances *instances, ct_time step) {
    instances->step = step;
    instances->step_ms = ct_time_ms(step);
    instances->cameras[0] = ct_camera_for(instances->stage, false);
    share_out_budget(instances);
    prepare_ticks(instances);
    int end = ct_pool_end(&instances->pool);
    instances->costs_ms.count = 0;
    if (instances->stage->profiler.clock_ms) ct_array_extend(&instances->costs_ms, (size_t)end);
    instances->sum_count = end < CT_MOST_TASKS ? end : CT_MOST_TASKS;
    ct_share_out(instances->stage, end, instances->sum_count, tick_share, instances);
    for (int i = 0; i < instances->sum_count; i++) {
        if (instances->sums[i].has_giants) tick_slots(instances, &instances->sums[i], true);
    }
}

void ct_instances_add_costs(const ct_instances *instances, ct_effect_cost *costs) {
    const float *costs_ms = instances->costs_ms.items;
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        const ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (!slot) continue;
        costs[slot->effect].instances++;
        costs[slot->effect].particles += slot->particles;
        if (slot->run->ticked && i < instances->costs_ms.count)
            costs[slot->effect].step_ms += costs_ms[i];
    }
}

static void give_out_slot(ct_instances *instances, int index, struct ct_voices *voices) {
    ct_instance_slot *slot = ct_pool_at(&instances->pool, index);
    if (!slot || !slot->has_news) return;
    if (slot->run->over) {
        ct_instance_remove(instances, index);
        return;
    }
    ct_scope scope;
    ct_instance_scope(instances, slot, index, &scope);
    scope.shakes &= !slot->state.paused;
    ct_run_give_out(ct_instance_effect(instances, slot), slot->run, &scope, voices);
}

void ct_instances_give_out(ct_instances *instances, struct ct_voices *voices) {
    int64_t particles = 0;
    for (const ct_tick_sum *sum = instances->sums; sum < instances->sums + instances->sum_count;
         sum++) {
        particles += sum->particles;
        instances->tally.particle_steps += (uint64_t)sum->particle_steps;
        instances->tally.shed_particles += (uint64_t)sum->shed_particles;
        for (int i = sum->first; sum->has_news && i < sum->end; i++)
            give_out_slot(instances, i, voices);
    }
    instances->tally.particles = particles < INT_MAX ? (int)particles : INT_MAX;
}

int ct_instances_slot_count(const ct_instances *instances) {
    return ct_pool_end(&instances->pool);
}

void ct_instances_gather(const ct_instances *instances, int first, int end, ct_draw_queue *queue) {
    for (int i = first; i < end; i++) {
        const ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        fetch_ahead(instances, i, HEAD);
        if (!slot) continue;
        const ct_effect *effect = ct_instance_effect(instances, slot);
        ct_scope *scope = ct_draw_queue_enter(queue, &effect->def, slot->effect, slot->run->origin);
        if (!scope) continue;
        ct_instance_scope(instances, slot, i, scope);
        scope->camera = &queue->cameras[effect->def.screen_space];
        ct_run_gather(effect, slot->run, scope, queue);
    }
}
