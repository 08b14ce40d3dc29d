#include "effect/sim/birth.h"

#include "base/hash.h"
#include "effect/sim/frame.h"

/* All that a group's births in one step share. */
static void describe(const ct_particles *pool, int index, ct_birth *birth) {
    const ct_element *element = pool->element;
    const ct_inherit_def *inherit = &element->inherit;
    const ct_group *group = ct_group_at(pool, index);
    *birth = (ct_birth){.rotation = element->rotation,
                        .scale = 1,
                        .travel = group->pace.travel,
                        .size = 1,
                        .center = group->origin,
                        .group = (float)index,
                        .color = {1, 1, 1, 1}};
    /* What a local particle takes always is applied when it is drawn. */
    bool turns = inherit->rotation == CT_INHERIT_AT_BIRTH ||
                 (inherit->rotation == CT_INHERIT_ALWAYS && !element->is_local);
    bool scales = inherit->scale == CT_INHERIT_AT_BIRTH ||
                  (inherit->scale == CT_INHERIT_ALWAYS && !element->is_local);
    if (turns || scales) {
        ct_space parent = ct_parent_frame(pool, index, element->ground_rule);
        if (turns) birth->rotation = ct_quat_mul(parent.rotation, element->rotation);
        if (scales) birth->scale = parent.scale;
    }
    if (!element->is_local) {
        const ct_run *run = ct_run_at(pool->system, ct_group_parent(pool, index)->run);
        birth->scale *= ct_run_scale(pool->system, run);
    }
    bool takes_alpha = inherit->alpha == CT_INHERIT_AT_BIRTH || inherit->alpha == CT_INHERIT_TWICE;
    if (inherit->size != CT_INHERIT_AT_BIRTH && inherit->color != CT_INHERIT_AT_BIRTH &&
        !takes_alpha)
        return;
    ct_inherited inherited = ct_parent_inherited(pool, index);
    if (inherit->size == CT_INHERIT_AT_BIRTH) birth->size = inherited.size;
    for (int i = 0; inherit->color == CT_INHERIT_AT_BIRTH && i < 3; i++)
        birth->color[i] = inherited.color[i];
    if (takes_alpha) birth->color[3] = inherited.color[3];
}

/* Takes a regular shape one step round its circle; true if it has come back to the start. */
static bool step_around(const ct_shape_def *shape, ct_group *group) {
    float step = 2 * CT_PI / ct_max((float)shape->steps_around, 1);
    group->around += step;
    if (group->around <= 2 * CT_PI - (shape->extra_step ? 0 : step / 2)) return false;
    group->around = 0;
    return true;
}

static float unit_of(uint32_t seed) {
    return (float)(ct_hash_number(seed, 0) >> 40) / (1 << 24);
}

/* A sphere goes from its top pole, circle by circle; a cylinder from its front. */
static void step_regularly(const ct_shape_def *shape, ct_group *group, uint32_t seed) {
    float steps = ct_max((float)shape->steps_along, 1);
    if (shape->type == CT_SHAPE_PATH) {
        float next =
            shape->in_order ? group->along + 1 / steps : truncf(unit_of(seed) * steps) / steps;
        group->along = next > 1 + (shape->extra_step ? 0 : 0.5f / steps) ? 0 : ct_min(next, 1);
    } else if (shape->type == CT_SHAPE_CYLINDER) {
        if (step_around(shape, group)) group->along = group->along < steps ? group->along + 1 : 0;
    } else if (group->along == 0 || step_around(shape, group)) {
        group->along += CT_PI / steps;
    } else if (group->along + CT_PI / steps / 2 > CT_PI) {
        group->around = group->along = 0;
    }
}

typedef struct skeleton {
    const ct_vec3 *ends;
    int count;
    float length;
} skeleton;

static skeleton skeleton_of(const ct_particles *pool, int group) {
    skeleton bones = {0};
    const ct_run *run = ct_run_at(pool->system, ct_group_parent(pool, group)->run);
    bones.count = ct_run_bones(pool->system, run, &bones.ends);
    for (int i = 0; i < bones.count; i++)
        bones.length += ct_vec3_distance(bones.ends[2 * i], bones.ends[2 * i + 1]);
    return bones;
}

static ct_vec3 point_on_bones(const skeleton *bones, float fraction) {
    float along = fraction * bones->length;
    const ct_vec3 *ends = bones->ends;
    for (; ends + 2 < bones->ends + 2 * bones->count; ends += 2) {
        float length = ct_vec3_distance(ends[0], ends[1]);
        if (along < length) break;
        along -= length;
    }
    float length = ct_vec3_distance(ends[0], ends[1]);
    return ct_vec3_mix(ends[0], ends[1], length > 0 ? ct_min(along / length, 1) : 0);
}

static void give_node(ct_particles *pool, int index, ct_birth *birth) {
    const ct_parent *parent = ct_group_parent(pool, index);
    const ct_run *run = ct_run_at(pool->system, parent->run);
    double step_ms = ct_children_step_ms(parent, run);
    int added = ct_node_add(pool, index, birth->seed);
    ct_node *node = ct_node_at(pool, added);
    node->newborn = node->head.life != CT_UNBORN;
    node->head.life = CT_ALIVE;
    node->head.step_ms = fmax(step_ms - 1000.0 * birth->delay_s, 0);
    pool->counts.used_nodes++;
    ct_family_open(pool->system, pool->element, &node->head, added);
    ct_group_at(pool, index)->newest = added;
    birth->node = (float)added;
}

void ct_birth_take_regular_place(ct_particles *pool, int group, ct_birth *birth) {
    if (!pool->element->shape.is_regular) return;
    ct_group *its = ct_group_at(pool, group);
    birth->around = its->around, birth->along = its->along;
    step_regularly(&pool->element->def->shape, its, birth->seed);
}

CT_NEVER_INLINE void add_extras(ct_particles *pool, int index, const skeleton *bones,
                                ct_birth *birth) {
    const ct_element *element = pool->element;
    ct_group *group = ct_group_at(pool, index);
    ct_birth_take_regular_place(pool, index, birth);
    if (bones->count > 0)
        birth->origin = ct_vec3_sub(point_on_bones(bones, unit_of(birth->seed)), group->anchor);
    if (element->has_nodes) give_node(pool, index, birth);
}

CT_NEVER_INLINE void add_transformed(ct_birth_batch *batch, int index, ct_birth_series series,
                                     int room) {
    const ct_particles *pool = batch->pool;
    const ct_spawn_def *def = &pool->element->def->spawn;
    const ct_group *group = ct_group_at(pool, index);
    ct_bearing bearing = {index, ct_group_seed(pool, index), .step_s = group->pace.step_s};
    const float end_s = (float)(ct_group_parent(pool, index)->elapsed_ms / 1000);
    for (int i = series.count > room ? series.count - room : 0; i < series.count; i++) {
        const float due_s = ct_clamp(series.first_s + (float)i * series.apart_s, 0, bearing.step_s);
        bearing.serial = group->made;
        bearing.delay_s = def->births_at_step_end     ? bearing.step_s
                          : def->births_at_step_start ? 0
                                                      : due_s;
        bearing.along = series.way_s > 0 ? due_s / series.way_s : 1;
        bearing.parent_age_s = ct_max(end_s - bearing.step_s + bearing.delay_s, 0);
        ct_transform_bear(batch, &bearing);
    }
}

void ct_birth_batch_add(ct_birth_batch *batch, int index, ct_vec3 from, ct_birth_series series,
                        int room) {
    ct_particles *pool = batch->pool;
    const ct_element *element = pool->element;
    if (element->transform) {
        add_transformed(batch, index, series, room);
        return;
    }
    ct_group *group = ct_group_at(pool, index);
    skeleton bones = {0};
    if (element->def->shape.type == CT_SHAPE_SKELETON &&
        !((bones = skeleton_of(pool, index)).length > 0))
        return;
    ct_birth shared;
    describe(pool, index, &shared);
    const float step_s = group->pace.step_s;
    const bool at_start = element->def->spawn.births_at_step_start;
    const bool may_be_missed = !at_start && !element->is_single && element->def->child_count == 0 &&
                               !ct_layout_has(&element->layout, CT_LIFE);
    const ct_vec3 way = ct_vec3_sub(group->origin, from);
    const float per_way_s = series.way_s > 0 ? 1 / series.way_s : 0, life_s = element->life_s;
    const bool has_extras = element->shape.is_regular || bones.count > 0 || element->has_nodes;
    uint32_t seed = ct_group_seed(pool, index) + group->made * CT_SEED_STRIDE;
    int born = 0, in_batch = batch->count;
    for (int number = series.count > room ? series.count - room : 0; number < series.count;
         number++) {
        float delay_s =
            at_start ? 0 : ct_clamp(series.first_s + (float)number * series.apart_s, 0, step_s);
        if (may_be_missed && step_s - delay_s >= life_s) continue;
        float along = at_start           ? (float)(number + 1) / (float)series.count
                      : series.way_s > 0 ? ct_min(delay_s * per_way_s, 1)
                                         : 1;
        if (in_batch == CT_BIRTHS_AT_ONCE) {
            batch->count = in_batch, in_batch = 0;
            ct_birth_batch_flush(batch);
        }
        ct_birth *birth = &batch->births[in_batch++];
        *birth = shared;
        birth->origin = ct_vec3_add_scaled(from, way, along);
        birth->delay_s = delay_s;
        birth->seed = seed;
        seed += CT_SEED_STRIDE;
        born++;
        if (has_extras) add_extras(pool, index, &bones, birth);
    }
    batch->count = in_batch;
    group->made += (uint32_t)born;
    group->count += born;
}

static void drop_to_ground(ct_particles *pool, ct_slot slot) {
    ct_vec3 anchor = ct_group_at(pool, ct_slot_index(slot, CT_GROUP))->anchor;
    ct_vec3 position = ct_vec3_add(anchor, ct_slot_vec3(slot, CT_POSITION));
    ct_slot_floats(slot, CT_POSITION)[CT_BLOCK] =
        ct_stage_ground(pool->system->scope->stage, position, NULL) - anchor.y;
}

void ct_birth_batch_flush(ct_birth_batch *batch) {
    ct_particles *pool = batch->pool;
    if (batch->count == 0) return;
    const ct_step_job job = ct_step_job_of(pool, false);
    const int first = ct_particles_add(pool, batch->count), end = first + batch->count;
    for (int place = first, count; place < end; place += count) {
        int block = place / CT_BLOCK, lane = place % CT_BLOCK;
        count = ct_particles_stretch(pool, block, ct_particles_block_count(pool)) * CT_BLOCK - lane;
        if (count > end - place) count = end - place;
        if (!pool->element->transform || pool->element->has_motion)
            pool->system->scope->kernels->spawn(&job, ct_particles_block(pool, block), lane,
                                                batch->births + (place - first), count);
        if (pool->element->transform)
            ct_transforms_start(pool, place, batch->arrivals + (place - first), count);
    }
    if (pool->element->def->shape.on_ground && !pool->element->is_local) {
        for (int place = first; place < end; place++)
            drop_to_ground(pool, ct_particles_slot(pool, place));
    }
    pool->counts.alive += batch->count;
    batch->count = 0;
}
