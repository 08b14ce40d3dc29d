/* An instance taking up an effect that has finished loading, or has been saved again. */
#include "effect/instance_pool.h"

/* Only the last seconds still show, so all before them is passed in a few long ticks. */
#define FINE_SPAN_MS 4000.0
#define FINE_TICK_MS 20.0
enum { COARSE_TICKS = 32 };

void ct_instance_get_settings(const ct_instance_slot *slot, ct_instance_settings *settings) {
    settings->run = *ct_instance_run(slot);
    for (int i = 0; i < slot->system->effect->def.parameter_count; i++)
        settings->parameters[i] = ct_run_parameters(slot->system, slot->run)[i];
}

void ct_instance_set_settings(ct_instance_slot *slot, const ct_instance_settings *settings) {
    const ct_effect *effect = slot->system->effect;
    const ct_run_settings *from = &settings->run;
    ct_run_settings *run = ct_instance_run(slot);
    ct_run_place(effect, run, from->origin, from->rotation);
    run->scale = from->scale;
    run->speed = from->speed;
    run->alpha = from->alpha;
    run->tint = from->tint;
    run->fading = from->fading;
    run->jumped = run->jumped || from->jumped;
    run->emission_stopped = from->emission_stopped;
    for (int i = 0; i < effect->def.parameter_count; i++)
        ct_run_parameters(slot->system, slot->run)[i] = settings->parameters[i];
}

void ct_instance_rejoin(ct_instances *instances, ct_instance_slot *slot,
                        const ct_instance_settings *old) {
    ct_instance_set_settings(slot, old);
    if (old->run.ticked) slot->ahead = 0;
    slot->joining = slot->joining || old->run.ticked;
    instances->may_be_joining = true;
}

/* As pairs among its parameters, which snapshots already hold. A float has room for 24 bits. */
float *ct_instance_held_number(const ct_instance_slot *slot, uint64_t key, bool add) {
    const float short_key = (float)(key >> 40) + 1;
    float *pairs = ct_run_parameters(slot->system, slot->run);
    for (float *pair = pairs; pair < pairs + CT_MOST_PARAMETERS; pair += 2) {
        if (add && pair[0] == 0) pair[0] = short_key;
        if (pair[0] == short_key) return &pair[1];
    }
    return NULL;
}

static const float *number_set_in(const ct_instance_slot *slot, const char *name) {
    const ct_effect *effect = slot->system->effect;
    if (effect->is_loading) return ct_instance_held_number(slot, ct_parameter_key(name), false);
    int index = ct_effect_find_parameter(effect, name);
    if (index == CT_NO_PARAMETER) return NULL;
    const float *number = &ct_run_parameters(slot->system, slot->run)[index];
    return *number != effect->parameters[index] ? number : NULL;
}

/* A parameter that the game has changed keeps its value, by name. */
static void settings_for(const ct_effect *effect, const ct_instance_slot *slot,
                         ct_instance_settings *settings) {
    settings->run = *ct_instance_run(slot);
    for (int i = 0; i < effect->def.parameter_count; i++) {
        const float *set = number_set_in(slot, effect->def.parameters[i].name);
        settings->parameters[i] = set ? *set : effect->parameters[i];
    }
}

/* If memory runs out, it plays on as it was and tries again on the next step. */
static void take_up(ct_instances *instances, ct_instance_slot *slot, int index,
                    const ct_effect *effect) {
    ct_instance_slot next = *slot;
    next.effect = ct_catalog_add(&instances->stage->catalog, effect);
    if (!next.effect || !ct_instances_have_room(instances, effect) ||
        !ct_instance_open_run(instances, &next, index))
        return;
    ct_instance_settings settings;
    settings_for(effect, slot, &settings);
    ct_instance_count_in(instances, slot, -1);
    ct_systems_stop(&instances->systems, slot->system, slot->run);
    slot->system = next.system;
    slot->run = next.run;
    slot->effect = next.effect;
    slot->bone_count = 0;
    ct_instance_rejoin(instances, slot, &settings);
    ct_instance_count_in(instances, slot, 1);
}

/* Many instances of few effects are spared a visit each. */
static bool may_be_superseded(const ct_instances *instances) {
    const ct_catalog *catalog = &instances->stage->catalog;
    if (instances->stage->newest || catalog->definitions.count > instances->pool.live) return true;
    for (int number = 1; number <= catalog->definitions.count; number++) {
        const void *definition = ct_catalog_get(catalog, (uint32_t)number);
        if (ct_definition_newest(definition) != definition) return true;
    }
    return false;
}

void ct_instances_take_in(ct_instances *instances) {
    if (!may_be_superseded(instances)) return;
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (!slot) continue;
        const ct_effect *effect = ct_instance_effect(instances, slot);
        const ct_effect *newest = ct_stage_newest(instances->stage, effect);
        if (newest != effect) take_up(instances, slot, i, newest);
    }
}

void ct_instances_mark(const ct_instances *instances) {
    ct_catalog_mark_pool(&instances->stage->catalog, &instances->pool,
                         offsetof(ct_instance_slot, effect));
}

void ct_instances_drop_unmarked(ct_instances *instances) {
    ct_systems_drop_idle(&instances->systems);
}

/* A run on its way to its instance's age. It is carried from its birthplace to where it is, so that
 * a shot arrives with its trail. */
typedef struct joiner {
    ct_instance_slot *slot;
    ct_vec3 here;
    float speed;
    double left_ms;
    double faded_ms; /* the last part of that, in which it was fading */
    bool fading;
} joiner;

static bool is_due_to_join(const ct_instances *instances, ct_instance_slot *slot, int index) {
    slot->ahead = slot->ahead > instances->step ? slot->ahead - instances->step : 0;
    double next_age_ms = slot->age_ms + instances->step_ms * ct_instance_run(slot)->speed;
    return slot->ahead == 0 &&
           (slot->state.paused || !ct_instance_ended_by(instances, slot, index, next_age_ms));
}

/* By its own clock. How long a delay before the fade was is no longer known. */
static double time_faded_ms(const ct_instance_slot *slot, const ct_run_settings *run) {
    if (!run->fading) return -INFINITY;
    return (slot->state.fade_ms - slot->state.fade_left_ms) * (slot->state.group ? 1 : run->speed);
}

/* False once it has arrived. */
static bool give_next_step(joiner *one) {
    ct_run *run = ct_run_at(one->slot->system, one->slot->run);
    if (!(one->left_ms > 0) || run->settings.over) return false;
    double age_ms = one->slot->age_ms;
    double coarse_ms = fmax((age_ms - FINE_SPAN_MS) / COARSE_TICKS, FINE_TICK_MS);
    run->due_ms = one->left_ms > FINE_SPAN_MS ? coarse_ms : fmin(one->left_ms, FINE_TICK_MS);
    run->settings.fading = one->left_ms - run->due_ms / 2 < one->faded_ms;
    one->left_ms -= run->due_ms;
    run->settings.origin =
        ct_vec3_mix(one->here, one->slot->birthplace, (float)(one->left_ms / age_ms));
    return true;
}

static void catch_up(ct_instances *instances, ct_system *system) {
    joiner joiners[CT_MOST_RUNS_IN_SYSTEM];
    int count = 0;
    for (int i = 0; i < system->runs.count; i++) {
        ct_run *run = ct_run_at(system, i);
        ct_instance_slot *slot =
            run->head.life == CT_ALIVE ? ct_pool_at(&instances->pool, run->instance) : NULL;
        if (!slot || !slot->joining) continue;
        if (!is_due_to_join(instances, slot, run->instance)) {
            instances->may_be_joining = true;
            continue;
        }
        joiners[count++] = (joiner){slot,
                                    run->settings.origin,
                                    run->settings.speed,
                                    slot->age_ms,
                                    time_faded_ms(slot, &run->settings),
                                    run->settings.fading};
        run->settings.fading = slot->age_ms <= joiners[count - 1].faded_ms;
        run->settings.origin = slot->birthplace;
        run->settings.speed = 1;
        run->settings.thins_by_distance = slot->state.thins_by_distance;
        run->share = instances->shares[slot->state.level];
        run->due_ms = 0;
    }
    system->on_task = system->may_share = false;
    for (bool goes_on = count > 0; goes_on;) {
        ct_system_step(system);
        goes_on = false;
        for (int i = 0; i < count; i++) goes_on |= give_next_step(&joiners[i]);
    }
    for (const joiner *one = joiners; one < joiners + count; one++) {
        ct_instance_run(one->slot)->origin = one->here;
        ct_instance_run(one->slot)->speed = one->speed;
        ct_instance_run(one->slot)->fading = one->fading;
        one->slot->joining = false;
        one->slot->moved_m = 0;
    }
}

void ct_instances_catch_up(ct_instances *instances) {
    if (!instances->may_be_joining) return;
    instances->may_be_joining = false;
    for (int i = 0; i < instances->systems.active.count; i++) {
        ct_system *system = ct_systems_at(&instances->systems, i);
        if (system) catch_up(instances, system);
    }
}
