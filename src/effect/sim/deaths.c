/* The start of a pool's step: each group takes its pace from its parent, and particles that would
 * not live through the step are removed. */
#include "effect/sim/particles.h"

#include "effect/kernels/kernels.h"
#include "effect/sim/frame.h"

#define SWIRL_RAD_PER_MS 0.002
enum { BLOCKS_AT_ONCE = 256 };

/* Its particles go, and no more are born. */
static bool is_cut_off(const ct_element *element, const ct_parent *parent, const ct_run *run) {
    return parent->purged || run->head.purged || (element->vanishes && run->settings.fading);
}

static bool is_purged(const ct_element *element, const ct_parent *parent, const ct_run *run) {
    return parent->restarted || is_cut_off(element, parent, run);
}

static float step_s_of(const ct_parent *parent, const ct_run *run) {
    double step_ms = ct_children_step_ms(parent, run);
    return step_ms >= 0 && parent->awake ? (float)step_ms / 1000 : CT_HELD;
}

static void restart(ct_particles *pool, int index, const ct_run *run) {
    const ct_element_def *def = pool->element->def;
    ct_group *group = ct_group_at(pool, index);
    group->spent = 0;
    group->owed = group->kept = group->around = group->along = 0;
    group->placed = group->started = false;
    group->ignores_fade = run->settings.fading && def->spawn.resumes_on_loop;
    if (pool->flipbooks.item_size > 0)
        ct_flipbook_loop(ct_array_at(&pool->flipbooks, index), &def->material);
}

/* Deals with all that is out of the ordinary, and says whether the group's particles must die. */
static bool handle_events(ct_particles *pool, int index, const ct_parent *parent,
                          const ct_run *run) {
    const ct_element *element = pool->element;
    ct_group *group = ct_group_at(pool, index);
    bool is_dead = parent->life == CT_DEAD, purged = is_purged(element, parent, run);
    bool ends = is_dead && element->def->ends_with_parent && !element->transform;
    bool has_time_left =
        parent->step_ms >= 0 && (element->is_counted || !element->def->spawn.births_at_step_start);
    bool has_last_word = (element->def->spawn.on == CT_SPAWN_ON_DEATH || has_time_left) && !ends;
    /* Towed particles would be dragged all the way across a jump. */
    bool is_torn_off = run->settings.jumped && element->tow_power != 0;
    bool doomed = group->count > 0 && (purged || ends || is_torn_off);
    if (parent->restarted) restart(pool, index, run);
    bool stops = (is_dead && !has_last_word) || is_cut_off(element, parent, run);
    if (stops && group->phase == CT_SPAWNING) ct_group_spend(pool, index);
    return doomed;
}

static void set_phases(ct_pace *pace, const ct_particles *pool, int index) {
    double clock_ms = ct_group_parent(pool, index)->elapsed_ms - pool->element->def->spawn.delay_ms;
    pace->noise_phase = (float)(ct_group_seed(pool, index) >> 16);
    pace->swirl_phase = (float)fmod(clock_ms * SWIRL_RAD_PER_MS, 2 * CT_PI);
}

static inline bool is_eventful(const ct_parent *parent, const ct_run *run) {
    return parent->life != CT_ALIVE || parent->restarted || run->head.purged ||
           run->settings.fading || run->settings.jumped;
}

/* For singles that keep their own time and live for ever, groups matter only at the start and the
 * end. They are left out of the cache for the rest. */
static void set_few_paces(ct_particles *pool) {
    const bool is_spawning = pool->counts.spawning_groups > 0;
    pool->pace = (ct_pace){.travel = 1};
    pool->is_even = true;
    pool->has_doomed = false;
    for (int i = 0; (is_spawning || pool->system->has_events) && i < pool->groups.count; i++) {
        const ct_run *run = ct_run_at(pool->system, i);
        const bool has_events = is_eventful(&run->head, run);
        ct_group *group = ct_group_at(pool, i);
        if (!(has_events || is_spawning) || group->phase == CT_FINISHED) continue;
        group->pace.step_s = step_s_of(&run->head, run), group->pace.travel = 1;
        if (has_events && handle_events(pool, i, &run->head, run))
            group->pace.step_s = INFINITY, pool->has_doomed = true;
    }
}

static void set_paces(ct_particles *pool) {
    const ct_element *element = pool->element;
    const ct_system *system = pool->system;
    const ct_array parents = *ct_particles_parents(pool);
    const bool travels = element->travels;
    const bool has_extras = element->uses_phases || pool->flipbooks.item_size > 0;
    const bool may_have_events = element->parent || system->has_events;
    bool is_first = true, is_even = !element->uses_phases, has_doomed = false;
    ct_pace first = {0};
    ct_group *group = pool->groups.items;
    for (int i = 0, count = pool->groups.count; i < count; i++, group++) {
        if (group->phase == CT_FINISHED) continue;
        const ct_parent *parent = ct_array_at(&parents, i);
        const ct_run *run = ct_run_at(system, parent->run);
        float step_s = step_s_of(parent, run), travel = travels ? ct_run_scale(system, run) : 1;
        group->pace.step_s = step_s, group->pace.travel = travel;
        /* One that is empty and held will not reach the kernels. */
        if (step_s >= 0 || group->count > 0) {
            if (is_first) first.step_s = step_s, first.travel = travel, is_first = false;
            is_even &= step_s == first.step_s && travel == first.travel;
        }
        if (may_have_events && is_eventful(parent, run) && handle_events(pool, i, parent, run))
            group->pace.step_s = INFINITY, has_doomed = true;
        if (!has_extras) continue;
        if (element->uses_phases) set_phases(&group->pace, pool, i);
        if (pool->flipbooks.item_size > 0 && step_s >= 0) {
            ct_flipbook_advance(ct_array_at(&pool->flipbooks, i), &element->def->material,
                                (float)ct_children_step_ms(parent, run));
        }
    }
    pool->pace = first;
    pool->is_even = is_even;
    pool->has_doomed = has_doomed;
}

static inline void kill(ct_particles *pool, ct_slot slot) {
    int index = ct_slot_index(slot, CT_GROUP);
    ct_group *group = ct_group_at(pool, index);
    if (group->count > 1 && !pool->element->has_nodes) {
        ct_particle_vacate(pool, group, slot);
        return;
    }
    bool purge = false;
    if (pool->has_doomed && group->pace.step_s == INFINITY) {
        const ct_parent *parent = ct_group_parent(pool, index);
        const ct_run *run = ct_run_at(pool->system, parent->run);
        purge = is_purged(pool->element, parent, run);
        if (group->count == 1) group->pace.step_s = step_s_of(parent, run);
    }
    if (pool->element->def->child_count > 0 && !purge) {
        ct_particle_live_out(pool, slot);
    } else {
        ct_particle_kill(pool, slot, purge);
    }
}

static void remove_dead(ct_particles *pool) {
    const size_t size = (size_t)pool->element->layout.block_size;
    const ct_step_job job = ct_step_job_of(pool, pool->is_even && !pool->has_doomed);
    /* Those of one group and one length of life die in the order of their births. */
    const bool is_in_order =
        pool->groups.count == 1 && !ct_layout_has(&pool->element->layout, CT_LIFE);
    ct_death deaths[BLOCKS_AT_ONCE];
    for (int block = 0, end = ct_particles_block_count(pool), count; block < end; block += count) {
        count = ct_particles_stretch(pool, block,
                                     end - block > BLOCKS_AT_ONCE ? block + BLOCKS_AT_ONCE : end);
        unsigned char *blocks = ct_particles_block(pool, block);
        int found = pool->system->scope->kernels->find_deaths(&job, blocks, count, deaths);
        for (const ct_death *death = deaths; death < deaths + found; death++) {
            for (int lane = 0, left = death->lanes; left != 0; lane++, left >>= 1) {
                if (left & 1) kill(pool, ct_block_slot(pool, blocks + death->block * size, lane));
            }
        }
        if (is_in_order &&
            ct_slot_is_taken(ct_block_slot(pool, blocks + (size_t)(count - 1) * size, 0)))
            return;
    }
}

/* Those with a transform die of age after their step, so only the doomed go before it. */
static void remove_doomed(ct_particles *pool) {
    for (int place = 0; place < pool->counts.used; place++) {
        const ct_slot slot = ct_particles_slot(pool, place);
        if (ct_slot_is_taken(slot) &&
            ct_group_at(pool, ct_slot_index(slot, CT_GROUP))->pace.step_s == INFINITY)
            kill(pool, slot);
    }
}

void ct_particles_begin_step(ct_particles *pool) {
    const ct_element *element = pool->element;
    bool is_mortal = !element->transform &&
                     (element->life_s < CT_FOR_EVER || ct_layout_has(&element->layout, CT_LIFE));
    if (element->is_one_per_run && element->has_nodes && element->is_local && !is_mortal &&
        !element->uses_phases) {
        set_few_paces(pool);
    } else {
        set_paces(pool);
    }
    if (pool->counts.alive > 0 && (is_mortal || pool->has_doomed))
        (element->transform ? remove_doomed : remove_dead)(pool);
    if (pool->counts.alive < pool->counts.used) ct_particles_tidy(pool);
}
