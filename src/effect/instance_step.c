/* The presentation phase, and what follows it serially. */
#include "base/jump.h"
#include "effect/draw_queue.h"
#include "effect/instance_pool.h"

#include <limits.h>

/* A move faster than sound is a jump if it is also this many times as fast as the last. */
#define SUDDENNESS 4
/* A system that holds over one in this many of all particles shares out its own work. */
enum { LARGE_SHARE = 4 };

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
    if (ct_actors_jump(instances->actors, slot->state.actor) == CT_MARKED_JUMP)
        ct_instance_run(slot)->jumped = true;
    if (!ct_instance_effect(instances, slot)->reads_bones) return;
    slot->first_bone = instances->bones.count;
    slot->bone_count =
        (uint16_t)ct_actors_segments(instances->actors, slot->state.owner, &instances->bones);
}

static void read_all_actors(ct_instances *instances) {
    instances->bones.count = 0;
    if (instances->none_owned) return;
    instances->none_owned = true;
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (slot && slot->state.owner.id) read_actors(instances, slot, i);
    }
}

/* False when a fade is over. */
static bool advance_alpha(ct_instance_state *state, ct_run_settings *run, float step_ms) {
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

static void look_for_jump(ct_instance_slot *slot, ct_run *run, float step_ms) {
    const float moved_m = slot->moved_m;
    const bool was_marked = run->settings.jumped;
    if (moved_m > ct_longest_travel_m(step_ms) && !slot->system->on_screen &&
        moved_m > SUDDENNESS * run->last_speed * step_ms) {
        run->settings.jumped = true;
    }
    slot->jumps += run->settings.jumped;
    if (step_ms > 0 && !was_marked) run->last_speed = moved_m / step_ms;
    slot->moved_m = 0;
}

/* Gives its run the step that it is to take, if any. */
static inline void tick(const ct_instances *instances, ct_run *run) {
    ct_instance_slot *slot = ct_array_at(&instances->pool.items, run->instance);
    ct_run_settings *settings = &run->settings;
    const bool begun = ct_instance_has_begun(slot, settings);
    if (slot->state.paused && begun) return;
    if (!begun) {
        slot->birthplace = settings->origin;
        slot->moved_m = 0;
        run->last_speed = CT_SOUND_M_PER_MS; /* it may be a bullet */
    }
    slot->state.first_tick_due = false;
    double step_ms = begun ? instances->step_ms : 0;
    look_for_jump(slot, run, (float)step_ms);
    if (settings->speed > 0) slot->age_ms += step_ms * settings->speed;
    if (!advance_alpha(&slot->state, settings,
                       (float)step_ms * (slot->state.group ? settings->speed : 1))) {
        settings->over = true;
    } else if (slot->joining) {
        settings->over = ct_instance_ended_by(instances, slot, run->instance, slot->age_ms);
    } else if (!slot->ahead || ct_instance_spend_lead(slot, &step_ms)) {
        run->due_ms = step_ms;
        run->share = instances->shares[slot->state.level];
        double room = run->share < 1 ? ct_instance_room(slot->system->effect, slot) : 0;
        if (room > CT_MOST_TALLIED_ROOM) run->share *= (float)(CT_MOST_TALLIED_ROOM / room);
        settings->thins_by_distance = slot->state.thins_by_distance;
    }
}

/* Begins its step, or goes on with it. */
static void step_system(const ct_instances *instances, ct_system *system) {
    ct_system_listing *listing = &system->listing;
    double began_ms = ct_profiler_ms(instances->stage);
    if (!system->in_round) {
        listing->step_ms = 0;
        system->has_endings = false;
        for (int i = 0; i < system->runs.count; i++) {
            ct_run *run = ct_run_at(system, i);
            if (run->head.life != CT_ALIVE) continue;
            tick(instances, run);
            system->has_endings |= run->settings.over;
        }
    }
    listing->has_stepped = ct_system_step(system);
    listing->count = (ct_particle_count){0};
    if (listing->has_stepped) ct_system_count(system, &listing->count);
    listing->step_ms += (float)(ct_profiler_ms(instances->stage) - began_ms);
}

static void step_share(void *data, ct_share share) {
    const ct_instances *instances = data;
    for (int i = share.first; i < share.end; i++) {
        ct_system *system = ct_systems_at(&instances->systems, i);
        if (!system->listing.is_large) step_system(instances, system);
    }
}

/* Large systems, and those that turn out to need memory, are left for after the tasks. */
static void step_systems(ct_instances *instances) {
    const bool has_tasks = instances->stage->def.tasks.run != NULL;
    const int count = instances->systems.active.count;
    for (int i = 0; i < count; i++) {
        ct_system *system = ct_systems_at(&instances->systems, i);
        int64_t alive = system->listing.count.alive;
        system->listing.is_large =
            alive >= CT_FEWEST_TO_SHARE && alive > instances->tally.particles / LARGE_SHARE;
        system->listing.has_stepped = system->may_share = false;
        system->on_task = true;
    }
    if (has_tasks)
        ct_share_out(instances->stage, count, count < CT_MOST_TASKS ? count : CT_MOST_TASKS,
                     step_share, instances);
    for (int i = 0; i < count; i++) {
        ct_system *system = ct_systems_at(&instances->systems, i);
        system->on_task = false;
        system->may_share = has_tasks;
        if (!system->listing.has_stepped) step_system(instances, system);
    }
}

void ct_instances_step(ct_instances *instances, ct_time step) {
    instances->step = step;
    instances->step_ms = ct_time_ms(step);
    instances->scope.cameras[0] = ct_camera_for(instances->stage, false);
    share_out_budget(instances);
    read_all_actors(instances);
    ct_instances_catch_up(instances);
    ct_systems_settle(&instances->systems);
    step_systems(instances);
    ct_systems_settle(&instances->systems);
}

void ct_instances_add_costs(const ct_instances *instances, ct_effect_cost *costs) {
    for (int i = 0; i < instances->systems.active.count; i++) {
        const ct_system *system = ct_systems_at(&instances->systems, i);
        if (!system) continue;
        ct_effect_cost *cost = &costs[system->listing.effect];
        cost->instances += system->counts.living;
        ct_particle_count count = {0};
        ct_system_count(system, &count);
        cost->particles += (int)count.alive;
        cost->step_ms += system->listing.step_ms;
    }
}

static void remove_ended(ct_instances *instances, int index) {
    const ct_instance_slot *slot = ct_pool_at(&instances->pool, index);
    if (ct_run_at(slot->system, slot->run)->head.purged)
        ct_instance_note_ending(instances, slot, index);
    ct_instance_remove(instances, index);
}

/* Without memory for the mark it goes at once, and the system with its last run. */
static void mark_ended(ct_instances *instances, const ct_system *system) {
    for (int i = 0; i < system->runs.count; i++) {
        const ct_run *run = ct_run_at(system, i);
        if (run->head.life != CT_ALIVE || !run->settings.over) continue;
        int word = run->instance / 64;
        if (ct_array_extend(&instances->ended, (size_t)word + 1)) {
            *(uint64_t *)ct_array_at(&instances->ended, word) |= UINT64_C(1) << run->instance % 64;
        } else {
            remove_ended(instances, run->instance);
        }
    }
}

/* In the order of their slots. That decides the ids of later instances, and recordings of version 1
 * name instances by id. */
static void remove_marked(ct_instances *instances) {
    uint64_t *words = instances->ended.items;
    for (int word = 0; word < instances->ended.count; word++) {
        for (int index = 64 * word; words[word] != 0; index++, words[word] >>= 1) {
            if (words[word] & 1) remove_ended(instances, index);
        }
    }
}

void ct_instances_give_out(ct_instances *instances, struct ct_voices *voices) {
    int64_t particles = 0;
    for (int i = 0; i < instances->systems.active.count; i++) {
        ct_system *system = ct_systems_at(&instances->systems, i);
        if (!system) continue;
        particles += system->listing.count.alive;
        instances->tally.particle_steps += (uint64_t)system->listing.count.stepped;
        instances->tally.shed_particles += (uint64_t)system->shed_particles;
        system->shed_particles = 0;
        ct_system_give_out(system, voices);
        if (system->has_endings) mark_ended(instances, system);
    }
    remove_marked(instances);
    instances->tally.particles = particles < INT_MAX ? (int)particles : INT_MAX;
}

int ct_instances_system_count(const ct_instances *instances) {
    return instances->systems.active.count;
}

void ct_instances_gather(const ct_instances *instances, int first, int end, ct_draw_queue *queue) {
    for (int i = first; i < end; i++) {
        ct_system *system = ct_systems_at(&instances->systems, i);
        if (!system) continue;
        const ct_effect_def *def = &system->effect->def;
        queue->effect = system->listing.effect;
        queue->pass = !def->screen_space ? CT_PASS_WORLD
                      : def->screen_back ? CT_PASS_SCREEN_BACK
                                         : CT_PASS_SCREEN_FRONT;
        ct_system_gather(system, queue);
    }
}
