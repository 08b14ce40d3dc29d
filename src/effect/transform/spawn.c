/* Spawning by `count`: one particle at a time, with a gap after each. A group's clock counts ticks,
 * or ms in an effect that has none. */
#include "base/inline.h"
#include "effect/sim/birth.h"
#include "effect/sim/frame.h"
#include "effect/transform/job.h"

/* A clock that passes twice this goes back by it. */
#define LONGEST_CLOCK 8192.0f
#define NEARLY_ONE 0.999f

/* One group in one step. */
typedef struct counting {
    ct_particles *pool;
    int index;
    const ct_parent *parent;
    const ct_run *run;
    float step_s, step; /* the second by the clock, and only while the parent lived */
    float unlived;      /* the rest, if that has just died */
    float gap;          /* by the clock, or below 0 if it varies */
    ct_inputs inputs;
} counting;

/* What a step changes of a group. It is put back only once there is room for its births. */
typedef struct ledger {
    ct_series series;
    int32_t spent;
    bool is_running, is_over;
} ledger;

static float number_of(const counting *c, const ct_number *number) {
    return ct_number_is_constant(number) ? number->min : ct_number_for(number, &c->inputs);
}

static bool holds(const counting *c, const ct_number *condition) {
    return !ct_number_is_zero(condition) && number_of(c, condition) > 0;
}

static float on_clock(const counting *c, float ms) {
    const float rate = c->pool->element->transform->tick_rate;
    if (rate == 0) return ms;
    /* However short a wait is, it still leads into the next tick. */
    const float ticks = ct_ticks_in(ms, rate);
    return ticks != 0 ? ticks : ms * (rate / 1000);
}

static float gap_after(counting *c, int serial) {
    if (c->gap >= 0) return c->gap;
    c->inputs.seed = c->inputs.group_seed + (uint32_t)serial * CT_SEED_STRIDE;
    c->inputs.serial = (float)serial;
    return ct_max(on_clock(c, number_of(c, &c->pool->element->counted->interval)), 0);
}

static void take_inputs(counting *c, float clock) {
    const ct_element *element = c->pool->element;
    const ct_run_view *view = &ct_run_motion_at(c->pool->system, c->parent->run)->view;
    const ct_handed *handed =
        element->parent ? ct_node_part((const ct_node *)c->parent, element->parent->handed_offset)
                        : &view->handed;
    const uint32_t seed = ct_group_seed(c->pool, c->index);
    const float rate = element->transform->tick_rate;
    c->inputs = (ct_inputs){clock / (rate > 0 ? rate : 1000),
                            clock,
                            CT_FOR_EVER,
                            seed,
                            seed,
                            0,
                            view->time_s,
                            view->distance,
                            handed->is_gone,
                            ct_run_parameters(c->pool->system, c->parent->run)};
}

static ledger open_ledger(counting *c) {
    const ct_counted_plan *plan = c->pool->element->counted;
    const ct_group *group = ct_group_at(c->pool, c->index);
    ledger book = {group->series, group->spent, group->started && group->placed, false};
    if (!group->started) book.series = (ct_series){0};
    book.series.clock += c->step;
    take_inputs(c, book.series.clock + book.series.laps * LONGEST_CLOCK);
    if (!group->started) {
        const float count = number_of(c, &plan->count);
        book.series.total = plan->is_endless ? CT_FOR_EVER : truncf(count);
    }
    if (!book.is_running && (ct_number_is_zero(&plan->start_when) || holds(c, &plan->start_when))) {
        const float start = ct_number_is_zero(&plan->start_when) ? 0 : book.series.clock;
        book.series.due = start + on_clock(c, number_of(c, &plan->wait));
        book.is_running = true;
    }
    book.is_over = holds(c, &plan->stop_when);
    return book;
}

/* How many fall due; past `most`, the rest are passed over. */
static int take_due(counting *c, ledger *book, int most) {
    const ct_element *element = c->pool->element;
    ct_series *series = &book->series;
    const float left = ct_min(series->total - (float)book->spent, CT_MOST_IN_GROUP);
    if (!book->is_running || book->is_over || series->clock < series->due || !(left >= 1)) return 0;
    if (!ct_number_is_zero(&element->counted->burst_when)) {
        const bool fires = holds(c, &element->counted->burst_when);
        return fires ? (int)ct_clamp(number_of(c, &element->burst), 0, left) : 0;
    }
    if (ct_number_is_zero(&element->counted->interval)) return (int)left;
    int due = 0;
    for (; series->due <= series->clock && due < (int)left && due <= most; due++)
        series->due += gap_after(c, book->spent + due);
    series->due = ct_max(series->due, due > most ? series->clock : series->due);
    return due;
}

static bool is_emitting(const counting *c) {
    const ct_element *element = c->pool->element;
    return !c->run->settings.emission_stopped && !holds(c, &element->counted->skip_when) &&
           !ct_run_is_far(c->run, element, ct_system_camera(c->pool->system));
}

/* Bears `count` of the `due`, evenly among them. */
static void bear(counting *c, ct_birth_batch *batch, const ledger *before, int due, int count) {
    const ct_element *element = c->pool->element;
    const bool is_timed = ct_number_is_zero(&element->counted->burst_when);
    const bool is_spread =
        element->transform->tick_rate == 0 && !element->def->spawn.births_at_step_end;
    float time = is_timed ? before->series.due : before->series.clock;
    ct_bearing bearing = {c->index, c->inputs.group_seed, .step_s = c->step_s};
    for (int i = 0, born = 0; born < count; i++) {
        const float late = ct_min(before->series.clock - time, c->step);
        if (is_timed && i + 1 < due) time += gap_after(c, before->spent + i);
        if ((int64_t)born * due > (int64_t)i * count) continue;
        bearing.serial = (uint32_t)(before->spent + i);
        bearing.along = c->step > 0 ? 1 - late / c->step : 1;
        bearing.delay_s = is_spread ? ct_max(c->step_s - (late + c->unlived) / 1000, 0) : c->step_s;
        bearing.parent_age_s = c->inputs.age_s - (is_spread ? late / 1000 : 0);
        ct_transform_bear(batch, &bearing);
        born++;
    }
}

/* Thinning keeps a group's first particle, unless whole groups must go. The last generation has the
 * most groups, which would pass the budget if each rounded up. */
static float first_kept(const counting *c, float room) {
    return (room < NEARLY_ONE || !c->pool->element->multiplies) && c->pool->element->parent
               ? (float)(c->inputs.group_seed >> 8) / (1 << 24)
               : NEARLY_ONE;
}

/* False if it needs memory on a task. */
CT_NEVER_INLINE bool spawn(counting *c, ct_birth_batch *batch) {
    ct_particles *pool = c->pool;
    const ct_element *element = pool->element;
    ct_group *group = ct_group_at(pool, c->index);
    ledger book = open_ledger(c);
    book.is_over |= c->run->settings.fading && element->def->on_fade == CT_FADE_STOP;
    const ledger before = book;
    const float share = ct_element_own_share(element, c->run->share);
    const int most = ct_element_most_alive(element, c->inputs.parameters);
    const int due = take_due(c, &book, most), wanted = due > 0 && is_emitting(c) ? due : 0;
    float kept =
        (group->started ? group->kept : first_kept(c, (float)most * share)) + (float)wanted * share;
    int count = share < 1 && kept < (float)wanted ? (int)kept : wanted;
    kept = share < 1 ? ct_min(kept - (float)count, NEARLY_ONE) : NEARLY_ONE;
    const int room = (share < 1 ? (int)ceilf((float)most * share) : most) - group->count;
    if (count > room) count = room > 0 ? room : 0;
    count = ct_pool_admits(pool, batch->count, count, c->run->share);
    if (count > 0 && !ct_particles_have_room(pool, batch->count + count)) {
        if (pool->system->top->on_task) return false;
        if (!ct_particles_reserve(pool, batch->count + count)) count = 0;
    }
    if (share < 1 || element->def->spawn.max_particles == 0)
        pool->system->top->shed_particles += wanted - count;
    bear(c, batch, &before, due, count);

    if (book.series.clock > 2 * LONGEST_CLOCK) {
        book.series.clock -= LONGEST_CLOCK, book.series.due -= LONGEST_CLOCK;
        book.series.laps++;
    }
    group->series = book.series, group->kept = kept;
    group->spent = (book.spent + due) % (1 << 30);
    group->started = true, group->placed = book.is_running;
    const bool may_restart = element->parent && element->parent->loops;
    if (c->parent->life == CT_DEAD ||
        (!may_restart && (book.is_over || !((float)group->spent < book.series.total))))
        ct_group_spend(pool, c->index);
    return true;
}

/* The parent's part of the step, by the clock. */
static float step_of(const counting *c, const ct_group *group) {
    if (c->pool->element->transform->tick_rate > 0)
        return group->started && c->step_s > 0 ? 1.0f : 0.0f;
    return c->parent->step_ms >= 0 ? (float)c->parent->step_ms : 0;
}

bool ct_particles_spawn_counted(ct_particles *pool) {
    ct_system *system = pool->system;
    const ct_element *element = pool->element;
    const ct_array parents = *ct_particles_parents(pool);
    const bool may_wait = !element->counted->has_conditions && !system->has_events;
    ct_birth_batch batch;
    ct_birth_batch_open(&batch, pool);
    counting c = {.pool = pool, .index = system->cursor};
    const ct_number *interval = &element->counted->interval;
    c.gap = ct_number_is_constant(interval) ? ct_max(on_clock(&c, interval->min), 0) : -1;
    for (; c.index < pool->groups.count && pool->counts.spawning_groups > 0; c.index++) {
        ct_group *group = ct_group_at(pool, c.index);
        if (group->phase != CT_SPAWNING) continue;
        c.parent = ct_array_at(&parents, c.index);
        c.step_s = element->goes_by_run ? ct_run_motion_at(system, c.parent->run)->view.step_s
                                        : group->pace.step_s;
        if (c.step_s == INFINITY) ct_group_spend(pool, c.index);
        if (c.step_s < 0 || c.step_s == INFINITY) continue;
        c.step = step_of(&c, group);
        if (may_wait && group->started && c.parent->life == CT_ALIVE &&
            group->series.clock + c.step < group->series.due) {
            group->series.clock += c.step;
            continue;
        }
        c.run = ct_run_at(system, c.parent->run);
        c.unlived = c.parent->life == CT_DEAD ? 1000 * c.step_s - c.step : 0;
        if (spawn(&c, &batch)) continue;
        ct_birth_batch_flush(&batch);
        system->cursor = c.index;
        return false;
    }
    ct_birth_batch_flush(&batch);
    return true;
}
