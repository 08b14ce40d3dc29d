/* Instances coming and going, and their hash. */
#include "effect/instance_pool.h"

#include "base/hash.h"
#include "base/memory.h"
#include "effect/kernels/kernels.h"
#include "effect/points.h"

_Static_assert(sizeof(ct_instance_state) == 96 && sizeof(ct_run) == 120 && sizeof(ct_node) == 120 &&
                   sizeof(ct_group) == 80,
               "state that is hashed as bytes must have no padding");

static ct_client client_of(const ct_scope *scope, int index) {
    const ct_instances *instances = (const ct_instances *)scope;
    const ct_instance_slot *slot = ct_pool_at(&instances->pool, index);
    return (ct_client){{ct_pool_id(&instances->pool, index)},
                       slot->state.owner,
                       slot->state.tag,
                       slot->state.shakes,
                       slot->bone_count > 0 ? ct_array_at(&instances->bones, slot->first_bone)
                                            : NULL,
                       slot->bone_count};
}

ct_instances *ct_instances_create(ct_stage *stage, ct_actors *actors) {
    const ct_allocator *allocator = &stage->def.allocator;
    ct_instances *instances = ct_allocate(allocator, 1, sizeof *instances);
    if (!instances) return NULL;
    instances->stage = stage;
    instances->actors = actors;
    instances->scope = (ct_scope){stage,
                                  actors,
                                  ct_kernels_for(stage->def.simd),
                                  {ct_camera_for(stage, false), ct_camera_for(stage, true)},
                                  client_of};
    instances->systems = ct_systems_of(&instances->scope);
    instances->pool =
        ct_pool_of(sizeof(ct_instance_slot), stage->def.capacity.instances, allocator);
    instances->eviction.levels = CT_ARRAY_OF(uint8_t, allocator);
    instances->endings = CT_ARRAY_OF(ct_ending, allocator);
    instances->grouped = ct_index_of(allocator);
    instances->ended = CT_ARRAY_OF(uint64_t, allocator);
    instances->bones = CT_ARRAY_OF(ct_vec3, allocator);
    return instances;
}

void ct_instances_destroy(ct_instances *instances) {
    if (!instances) return;
    ct_systems_free(&instances->systems);
    ct_pool_free(&instances->pool);
    ct_array_free(&instances->eviction.levels);
    ct_array_free(&instances->endings);
    ct_index_free(&instances->grouped);
    ct_array_free(&instances->ended);
    ct_array_free(&instances->bones);
    ct_release(&instances->stage->def.allocator, instances);
}

void ct_instance_count_in(ct_instances *instances, const ct_instance_slot *slot, int sign) {
    instances->tally.counts[slot->state.level] += sign;
    const ct_effect *effect = ct_instance_effect(instances, slot);
    double room = fmin(ct_instance_room(effect, slot), CT_MOST_TALLIED_ROOM);
    instances->tally.room[slot->state.level] += sign * (int64_t)room;
    instances->bytes += (uint64_t)(sign * (int64_t)effect->bytes);
}

bool ct_instance_open_run(ct_instances *instances, ct_instance_slot *slot, int index) {
    ct_system *system = ct_systems_with_room(&instances->systems, slot->effect);
    if (!system) return false;
    ct_random random = ct_stage_random(instances->stage, CT_STREAM_INSTANCE, slot->serial);
    slot->system = system;
    slot->run = ct_system_start(system, ct_random_bits(&random), index);
    return true;
}

void ct_instance_remove(ct_instances *instances, int index) {
    const ct_instance_slot *slot = ct_pool_at(&instances->pool, index);
    if (slot->state.reports_end) {
        ct_stage_report(instances->stage,
                        &(ct_event){.type = CT_EVENT_EFFECT_END,
                                    .tag = slot->state.tag,
                                    .instance = {ct_pool_id(&instances->pool, index)},
                                    .position = ct_instance_run(slot)->origin});
    }
    ct_instance_count_in(instances, slot, -1);
    ct_systems_stop(&instances->systems, slot->system, slot->run);
    ct_eviction_set(&instances->eviction, index, CT_NO_LEVEL);
    if (slot->state.group) ct_index_remove(&instances->grouped, index);
    ct_pool_remove(&instances->pool, index);
}

static bool rank_for_eviction(ct_instances *instances) {
    const ct_pool *pool = &instances->pool;
    if (ct_eviction_is_built(&instances->eviction)) return true;
    if (!ct_eviction_build(&instances->eviction, ct_pool_end(pool))) return false;
    for (int i = 0; i < ct_pool_end(pool); i++) {
        const ct_instance_slot *slot = ct_pool_at(pool, i);
        if (slot) ct_eviction_set(&instances->eviction, i, slot->state.level);
    }
    return true;
}

/* Ends one of the least important instances, if that is less important than `level`. */
static ct_result make_way(ct_instances *instances, int level, ct_error *error) {
    if (!rank_for_eviction(instances)) return ct_fail_memory(error);
    instances->tally.shed_instances++;
    int index = ct_eviction_choose(&instances->eviction, level);
    if (index < 0) {
        return ct_fail(
            error, CT_ERROR_FULL,
            "%d effects that are no less important are playing; raise capacity.instances",
            instances->pool.limit);
    }
    ct_instance_remove(instances, index);
    return CT_OK;
}

static int level_of(int importance) {
    const int middle = CT_IMPORTANCE_LEVELS / 2;
    return importance < -middle ? 0 : importance > middle ? 2 * middle : importance + middle;
}

static void set_up(ct_instances *instances, ct_instance_slot *slot, const ct_instance_def *def) {
    slot->state.tag = def->tag;
    slot->state.actor = def->actor;
    slot->state.owner = def->owner.id ? def->owner : def->actor;
    if (slot->state.owner.id) instances->none_owned = false;
    if (def->actor.id) slot->state.anchor = ct_anchor_of(&def->anchor);
    slot->state.level = (uint8_t)level_of(def->importance);
    slot->state.thins_by_distance = def->thin_by_distance;
    slot->state.shakes = !def->no_shake;

    ct_run_settings *run = ct_instance_run(slot);
    ct_run_place(def->effect, run, def->position, ct_quat_unit(def->rotation));
    if (def->scale != 0) run->scale = def->scale;
    slot->base_scale = slot->state.reports_end ? 1 : run->scale;
    if (def->speed != 0) run->speed = def->speed;
    if (def->tint.r || def->tint.g || def->tint.b || def->tint.a) run->tint = def->tint;
    ct_instance_count_in(instances, slot, 1);
}

bool ct_instances_have_room(const ct_instances *instances, const ct_effect *effect) {
    enum { LEAST_PARTICLES = 1 << 20 };
    int particles = instances->stage->def.capacity.particles;
    uint64_t limit =
        (uint64_t)CT_BYTES_A_PARTICLE * (particles > LEAST_PARTICLES ? particles : LEAST_PARTICLES);
    return instances->bytes + effect->bytes <= limit;
}

static ct_result admit(ct_instances *instances, const ct_instance_def *def, ct_error *error) {
    if (!def->effect) return ct_fail(error, CT_ERROR_INVALID, "no effect was given to start");
    if (!ct_vec3_is_finite(def->position) || !isfinite(def->scale) || !isfinite(def->speed)) {
        return ct_fail(error, CT_ERROR_INVALID,
                       "an effect's position, scale and speed must be finite");
    }
    if (def->actor.id && !ct_actors_exists(instances->actors, def->actor)) {
        return ct_fail(error, CT_ERROR_NOT_FOUND, "the actor to attach the effect to is gone");
    }
    ct_pool *pool = &instances->pool;
    if (pool->live == pool->limit) return make_way(instances, level_of(def->importance), error);
    bool reserved = ct_pool_reserve(pool, 1) == CT_OK &&
                    ct_array_extend(&instances->endings, (size_t)pool->slots.capacity) &&
                    ct_array_extend(&instances->ended, (size_t)pool->slots.capacity / 64 + 1) &&
                    ct_index_reserve(&instances->grouped, pool->slots.capacity);
    return reserved ? CT_OK : ct_fail_memory(error);
}

static ct_instance start(ct_instances *instances, const ct_instance_def *def, bool report_end,
                         ct_error *error) {
    if (admit(instances, def, error) != CT_OK) return (ct_instance){0};
    ct_instance_def newest = *def;
    newest.effect = ct_stage_newest(instances->stage, def->effect);
    def = &newest;
    if (!ct_instances_have_room(instances, def->effect)) {
        instances->tally.shed_instances++;
        ct_fail(error, CT_ERROR_FULL,
                "the effects that are playing fill their memory; raise capacity.particles");
        return (ct_instance){0};
    }
    uint32_t effect = ct_catalog_add(&instances->stage->catalog, def->effect);
    ct_instance_slot opened = {.serial = instances->tally.started, .effect = effect};
    if (!effect || !ct_instance_open_run(instances, &opened, 0)) {
        ct_fail_memory(error);
        return (ct_instance){0};
    }
    int index = ct_pool_add(&instances->pool);
    ct_instance_slot *slot = ct_pool_at(&instances->pool, index);
    slot->system = opened.system;
    slot->run = opened.run;
    slot->serial = instances->tally.started++;
    slot->effect = effect;
    ct_run_at(slot->system, slot->run)->instance = index;
    slot->state.reports_end = report_end;
    set_up(instances, slot, def);
    ct_eviction_set(&instances->eviction, index, slot->state.level);
    ct_instance_follow(instances, index);
    return (ct_instance){ct_pool_id(&instances->pool, index)};
}

ct_instance ct_instances_start(ct_instances *instances, const ct_instance_def *def, bool report_end,
                               ct_error *error) {
    return ct_stage_wants(instances->stage, CT_AT_EFFECT_START)
               ? ct_hook_effect_start(instances, def, report_end, error, start)
               : start(instances, def, report_end, error);
}

uint64_t ct_instances_hash(const ct_instances *instances, uint64_t hash) {
    hash = ct_hash_number(hash, instances->tally.started);
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        const ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (!slot) continue;
        const ct_effect *effect = ct_instance_effect(instances, slot);
        hash = ct_hash_number(hash, ct_pool_id(&instances->pool, i));
        hash = ct_hash_number(hash, ct_definition_hash(effect));
        hash = ct_hash_bytes(hash, &slot->state, sizeof slot->state);
    }
    for (int i = 0; i < instances->systems.active.count; i++) {
        const ct_system *system = ct_systems_at(&instances->systems, i);
        if (system) hash = ct_system_hash(system, hash);
    }
    return hash;
}

void ct_instances_count(const ct_instances *instances, ct_world_stats *stats) {
    stats->instances = instances->pool.live;
    stats->particles = instances->tally.particles;
    stats->particle_steps = instances->tally.particle_steps;
    stats->shed_particles = instances->tally.shed_particles;
    stats->shed_instances = instances->tally.shed_instances;
}
