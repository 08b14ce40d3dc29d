/* One step of a system: every run at once, an element at a time, parents first.
 *
 * A run that is being prewarmed takes many steps within one. Those are extra *rounds*, in which the
 * other runs are held. So are the ticks of an effect that has a rate of its own. */
#include "effect/renderers/renderer.h"
#include "effect/sim/ticks.h"
#include "effect/transform/job.h"

#define PREWARM_STEP_MS 50.0f
#define SHORTEST_WHOLE_STEP_MS 2
enum { MOST_PREWARM_STEPS = 200 };

void ct_run_take_bearings(ct_system *system, ct_run *run) {
    ct_run_settings *settings = &run->settings;
    if (system->effect->def.face_camera) {
        ct_vec3 to_eye = ct_vec3_unit(ct_vec3_sub(ct_system_camera(system)->eye, settings->origin));
        ct_transform facing = ct_transform_facing(to_eye, settings->origin);
        settings->rotation = ct_transform_rotation(&facing);
    }
    if (system->effect->reads_ground) {
        ct_ground_resample(ct_array_at(&system->ground, run->head.run), system->scope->stage,
                           settings->origin);
    }
}

static inline double scale_step(ct_system *system, ct_run *run, double step_ms) {
    const ct_effect *effect = system->effect;
    if (effect->def.face_camera || effect->reads_ground) ct_run_take_bearings(system, run);
    double speed = (double)effect->def.speed * run->settings.speed;
    double scaled_ms = speed > 0 ? step_ms * speed : 0;
    if (scaled_ms > CT_LONGEST_RUN_STEP_MS) scaled_ms = CT_LONGEST_RUN_STEP_MS;
    if (effect->def.whole_milliseconds && step_ms > 0)
        scaled_ms = fmax(floor(scaled_ms), SHORTEST_WHOLE_STEP_MS);
    return scaled_ms;
}

double ct_run_scale_step(ct_system *system, ct_run *run, double step_ms) {
    return scale_step(system, run, step_ms);
}

static inline void give_step(ct_system *system, ct_run *run, double step_ms) {
    const double scaled_ms = scale_step(system, run, step_ms);
    run->given_us = (uint16_t)ct_min((float)step_ms * 1000, UINT16_MAX);
    run->head.step_ms = scaled_ms;
    run->head.elapsed_ms += scaled_ms;
}

/* False if no run is left to be prewarmed. Prewarming within prewarming would multiply, so the
 * inner is left out. */
static bool begin_prewarm_round(ct_system *system) {
    const float whole_ms = (float)system->effect->def.prewarm_ms;
    const float step_ms = ct_max(PREWARM_STEP_MS, ceilf(whole_ms / MOST_PREWARM_STEPS));
    bool any = false;
    for (int i = 0; i < system->runs.count; i++) {
        ct_run *run = ct_run_at(system, i);
        run->head.step_ms = CT_HELD;
        if (!ct_run_is_due(run)) continue;
        if (!run->settings.ticked && !run->warming) run->prewarm_ms = whole_ms;
        run->settings.ticked = true;
        if (!(run->prewarm_ms > 0)) continue;
        give_step(system, run, ct_min(run->prewarm_ms, step_ms));
        run->prewarm_ms -= step_ms;
        run->warming = run->warms_itself = any = true;
    }
    return any;
}

static void begin_last_round(ct_system *system) {
    for (int i = 0; i < system->runs.count; i++) {
        ct_run *run = ct_run_at(system, i);
        run->head.step_ms = CT_HELD;
        if (run->warms_itself) run->warming = run->warms_itself = false;
        if (ct_run_is_due(run)) {
            run->settings.ticked = true;
            give_step(system, run, run->due_ms);
        }
        run->due_ms = CT_HELD;
    }
}

static bool has_events(const ct_system *system) {
    for (int i = 0; i < system->runs.count; i++) {
        const ct_run *run = ct_run_at(system, i);
        if (run->head.life != CT_UNUSED &&
            (run->head.purged || run->settings.fading || run->settings.jumped))
            return true;
    }
    return false;
}

static void reset_triggers(ct_system *system) {
    const uint32_t triggers = system->effect->triggers;
    for (int i = 0; triggers && i < system->runs.count; i++) {
        for (int j = 0; ct_run_at(system, i)->head.step_ms >= 0 && triggers >> j; j++) {
            if (triggers >> j & 1) ct_run_parameters(system, i)[j] = 0;
        }
    }
}

static void end_round(ct_system *system) {
    reset_triggers(system);
    for (int i = 0; system->effect->has_late_followers && i < system->effect->element_count; i++) {
        if (system->pools[i].element->is_placed_late) ct_particles_place_late(&system->pools[i]);
    }
    for (int i = system->runs.count - 1; i >= 0; i--) {
        ct_run *run = ct_run_at(system, i);
        if (run->head.step_ms >= 0) run->settings.jumped = false;
        if (run->head.life == CT_ALIVE && run->awaited == 0 && run->settings.ticked &&
            !run->settings.over) {
            run->settings.over = run->head.purged = system->has_endings = true;
        } else if (run->head.life == CT_DEAD && run->head.busy == 0) {
            run->head.life = CT_UNUSED;
            run->head.run = system->counts.first_unused;
            system->counts.first_unused = i;
            system->counts.used--;
        }
    }
}

/* False if that takes memory, and this is a task. Without memory, nested effects do not start. */
static bool make_room_for_nested(ct_particles *pool) {
    const ct_element *element = pool->element;
    if (pool->counts.alive == 0 || (pool->system->in_character && element->renderer->bones))
        return true;
    for (int i = 0; i < element->nested_count; i++) {
        ct_system *nested = pool->nested ? pool->nested[i] : NULL;
        /* Each particle may start one, but unless it restarts them, only if it has none. */
        int wanted =
            pool->counts.alive - (nested && !element->restarts_nested ? nested->counts.living : 0);
        if (nested && nested->counts.used + wanted <= nested->room) continue;
        if (pool->system->top->on_task) return false;
        nested = ct_particles_nested(pool, i);
        if (nested) ct_system_reserve(nested, wanted);
    }
    return true;
}

static bool step_nested(ct_system *system, ct_particles *pool) {
    for (; pool->nested && system->cursor < pool->element->nested_count; system->cursor++) {
        ct_system *nested = pool->nested[system->cursor];
        if (!nested || nested->counts.used == 0) continue;
        if (!ct_system_step(nested)) return false;
        system->has_news |= nested->has_news;
    }
    return true;
}

static bool step_pool(ct_system *system, ct_particles *pool) {
    const ct_element *element = pool->element;
    if (system->phase == CT_DEATHS) {
        pool->has_news = false;
        if (pool->counts.open_groups == 0 && !pool->nested) return true;
        if (pool->counts.open_groups > 0 && !element->goes_by_run) ct_particles_begin_step(pool);
        system->phase = CT_BIRTHS, system->cursor = 0;
    }
    if (system->phase == CT_BIRTHS) {
        if (pool->counts.spawning_groups > 0 &&
            !(element->is_counted ? ct_particles_spawn_counted : ct_particles_spawn)(pool))
            return false;
        system->phase = CT_UPDATE;
    }
    if (system->phase == CT_UPDATE) {
        if (element->nested_count > 0 && !make_room_for_nested(pool)) return false;
        ct_particles_update(pool);
        if (element->hands_matrix && !element->transform) ct_plain_nodes_hand_down(pool);
        system->has_news |= pool->has_news;
        system->phase = CT_NESTED, system->cursor = 0;
    }
    if (!step_nested(system, pool)) return false;
    system->phase = CT_DEATHS;
    return true;
}

static void begin_round(ct_system *system) {
    if (system->effect->def.tick_rate > 0) {
        system->is_last_round = ct_system_begin_tick(system);
    } else {
        system->is_last_round = system->effect->def.prewarm_ms <= 0 || !begin_prewarm_round(system);
        if (system->is_last_round) begin_last_round(system);
    }
    if (system->effect->has_transforms) ct_system_view_runs(system);
    system->in_round = true;
    system->has_events = has_events(system);
    system->has_news = false;
    system->element = 0;
}

bool ct_system_step(ct_system *system) {
    const bool ticks = system->effect->def.tick_rate > 0;
    if (system->host && !system->in_round) system->has_endings = false;
    if (ticks && !system->in_round && !ct_system_owe_ticks(system) && !has_events(system) &&
        !system->effect->gives_out) {
        ct_system_end_ticks(system);
        return true;
    }
    do {
        if (!system->in_round) begin_round(system);
        for (; system->element < system->effect->element_count; system->element++) {
            if (!step_pool(system, &system->pools[system->element])) return false;
        }
        end_round(system);
        system->in_round = false;
    } while (!system->is_last_round);
    if (ticks) ct_system_end_ticks(system);
    if (system->counts.used == 0 && system->host) ct_system_clear(system);
    return true;
}

void ct_system_count(const ct_system *system, ct_particle_count *count) {
    for (int i = 0; system->counts.used > 0 && i < system->effect->element_count; i++) {
        const ct_particles *pool = &system->pools[i];
        for (int j = 0; pool->nested && j < pool->element->nested_count; j++) {
            if (pool->nested[j]) ct_system_count(pool->nested[j], count);
        }
        if (pool->element->is_single || pool->counts.alive == 0) continue;
        const bool is_even =
            pool->element->goes_by_run || (pool->is_even && pool->pace.step_s >= 0);
        const bool has_stepped = system->effect->def.tick_rate == 0 || system->rounds > 0;
        if (is_even && !system->has_endings) {
            count->alive += pool->counts.alive;
            count->stepped += has_stepped ? pool->counts.alive : 0;
            continue;
        }
        for (int j = 0; j < pool->groups.count; j++) {
            const ct_group *group = ct_group_at(pool, j);
            if (group->count == 0 ||
                ct_run_at(system, ct_group_parent(pool, j)->run)->settings.over)
                continue;
            count->alive += group->count;
            if (has_stepped && (pool->element->goes_by_run || group->pace.step_s >= 0))
                count->stepped += group->count;
        }
    }
}
