/* The births of particles with a transform. */
#include "effect/sim/birth.h"
#include "base/hash.h"
#include "effect/sim/frame.h"
#include "effect/transform/job.h"

#include <string.h>

enum { MESH_SALT = 0x3E5 };

ct_quat ct_matrix_rotation(const ct_transform *matrix) {
    const ct_vec3 z = ct_vec3_unit(matrix->z), x = ct_vec3_unit(ct_vec3_cross(matrix->y, z));
    if (ct_vec3_dot(x, x) == 0) return ct_quat_identity();
    return ct_transform_rotation(&(ct_transform){x, ct_vec3_cross(z, x), z, matrix->origin});
}

/* The length of each axis; that of x is negative in a mirror image. */
static ct_vec3 scale_of(const ct_transform *matrix) {
    const bool mirrors = ct_vec3_dot(matrix->x, ct_vec3_cross(matrix->y, matrix->z)) < 0;
    return ct_vec3_of(ct_vec3_length(matrix->x) * (mirrors ? -1.0f : 1.0f),
                      ct_vec3_length(matrix->y), ct_vec3_length(matrix->z));
}

static void blend_from(const ct_transform *before, float along, ct_transform *now) {
    now->origin = ct_vec3_mix(before->origin, now->origin, along);
    if (memcmp(before, now, offsetof(ct_transform, origin)) == 0) return;
    const ct_vec3 scale = ct_vec3_mix(scale_of(before), scale_of(now), along);
    const ct_quat turn = ct_quat_slerp(ct_matrix_rotation(before), ct_matrix_rotation(now), along);
    *now = ct_transform_of(now->origin, turn, 1);
    now->x = ct_vec3_scale(now->x, scale.x), now->y = ct_vec3_scale(now->y, scale.y);
    now->z = ct_vec3_scale(now->z, scale.z);
}

/* For the plain kernels. Unless it moves in its parent, they work along the world's axes. */
static ct_birth motion_of(const ct_particles *pool, const ct_arrival *arrival, float delay_s) {
    const ct_element *element = pool->element;
    const ct_transform *parent = &arrival->parent.matrix;
    ct_birth birth = {.delay_s = delay_s,
                      .rotation = element->rotation,
                      .scale = 1,
                      .travel = ct_group_at(pool, (int)arrival->group)->pace.travel,
                      .size = 1,
                      .seed = arrival->seed,
                      .group = arrival->group,
                      .node = arrival->node};
    ct_quat turn = ct_quat_identity();
    if (!element->moves_in_parent) {
        const ct_run *run = ct_run_at(pool->system, (int)arrival->run);
        if (element->bindings.rotation != CT_INHERIT_NEVER) turn = ct_matrix_rotation(parent);
        birth.scale = element->bindings.scale != CT_INHERIT_NEVER ? ct_vec3_length(parent->x)
                                                                  : ct_run_scale(pool->system, run);
    }
    birth.rotation = ct_quat_mul(turn, element->rotation);
    birth.origin = birth.center =
        ct_vec3_scale(ct_quat_rotate(turn, element->def->position), birth.scale);
    return birth;
}

static int add_node(ct_particles *pool, const ct_arrival *arrival, float lived_s) {
    const ct_element *element = pool->element;
    const int index = ct_node_add(pool, (int)arrival->group, arrival->seed);
    ct_node *node = ct_node_at(pool, index);
    node->head.life = CT_ALIVE;
    node->head.awake = node->shown = true;
    node->head.step_ms = element->transform->tick_rate > 0 ? 0 : 1000.0 * lived_s;
    node->newborn = element->wakes_nodes;
    pool->counts.used_nodes++;
    ct_family_open(pool->system, element, &node->head, index);
    ct_group_at(pool, (int)arrival->group)->newest = index;
    return index;
}

void ct_transform_bear(ct_birth_batch *batch, const ct_bearing *bearing) {
    ct_particles *pool = batch->pool;
    const ct_element *element = pool->element;
    ct_system *system = pool->system;
    if (batch->count == CT_BIRTHS_AT_ONCE) ct_birth_batch_flush(batch);
    ct_group *group = ct_group_at(pool, bearing->group);
    const ct_parent *parent = ct_group_parent(pool, bearing->group);
    const ct_run_motion *motion = ct_run_motion_at(system, parent->run);
    const ct_handed *handed =
        element->parent ? ct_node_part((const ct_node *)parent, element->parent->handed_offset)
                        : &motion->view.handed;
    ct_arrival *arrival = &batch->arrivals[batch->count];
    *arrival = (ct_arrival){-bearing->delay_s,
                            (float)bearing->group,
                            (float)parent->run,
                            0,
                            bearing->group_seed + group->made * CT_SEED_STRIDE,
                            bearing->group_seed,
                            (float)(bearing->serial % CT_MOST_IN_POOL),
                            bearing->parent_age_s,
                            .parent = *handed};
    if (element->spreads && bearing->along < 1 &&
        !ct_run_at(system, parent->run)->settings.jumped) {
        blend_from(element->parent ? (const ct_transform *)(handed + 1) : &motion->before,
                   ct_max(bearing->along, 0), &arrival->parent.matrix);
    }
    if (element->has_nodes)
        arrival->node = (float)add_node(pool, arrival, bearing->step_s - bearing->delay_s);
    if (element->has_motion) {
        batch->births[batch->count] = motion_of(pool, arrival, bearing->delay_s);
        ct_birth_take_regular_place(pool, bearing->group, &batch->births[batch->count]);
    }
    batch->count++;
    group->made++, group->count++;
}

static float unit_of(uint32_t seed, int draw) {
    return (float)(ct_hash_number(ct_hash_number(seed, MESH_SALT), (uint64_t)draw) >> 40) /
           (1 << 24);
}

static int pick(int count, bool in_turn, ct_slot slot, uint32_t seed) {
    const int chosen =
        in_turn ? ct_slot_index(slot, CT_SERIAL) : (int)(unit_of(seed, 0) * (float)count);
    return count > 0 ? chosen % count : 0;
}

/* A point of the mesh, with its frame as the axes; false if it has none. */
static bool find_on_mesh(const ct_static_frame *mesh, ct_mesh_place how, ct_slot slot,
                         ct_transform *found) {
    uint32_t seed;
    memcpy(&seed, ct_slot_floats(slot, CT_SEED), sizeof seed);
    const bool is_vertex = how == CT_ON_EACH_VERTEX || how == CT_ON_RANDOM_VERTEX;
    if ((is_vertex ? mesh->vertex_count : mesh->index_count) == 0) return false;
    const uint32_t vertex =
        (uint32_t)pick(mesh->vertex_count, how == CT_ON_EACH_VERTEX, slot, seed);
    const bool in_turn = how == CT_ON_EACH_TRIANGLE;
    const int triangle = pick(mesh->index_count / 3 - in_turn, in_turn, slot, seed);
    float weights[3] = {1.0f / 3, 1.0f / 3, 1.0f / 3};
    if (how == CT_ON_SURFACE) {
        const float a = unit_of(seed, 1), b = unit_of(seed, 2);
        weights[0] = ct_min(a, b), weights[1] = fabsf(a - b), weights[2] = 1 - ct_max(a, b);
    }
    *found = (ct_transform){0};
    for (int i = 0; i < 3; i++) {
        const ct_static_vertex *corner =
            &mesh->vertices[is_vertex ? vertex : mesh->indices[3 * triangle + i]];
        found->x = ct_vec3_add_scaled(found->x, corner->binormal, -weights[i]);
        found->y = ct_vec3_add_scaled(found->y, corner->tangent, weights[i]);
        found->z = ct_vec3_add_scaled(found->z, corner->normal, weights[i]);
        found->origin = ct_vec3_add_scaled(found->origin, corner->position, weights[i]);
    }
    return true;
}

static void put_on_mesh(const ct_transform_plan *plan, ct_slot slot) {
    const ct_birthplace_def *def = &plan->def->birthplace;
    const ct_static_mesh *mesh = def->mesh.mesh;
    ct_transform found;
    const int frame = ct_mesh_frame_at(mesh, *ct_slot_floats(slot, CT_BORN_AT), plan->tick_rate);
    if (!find_on_mesh(&mesh->frames[frame], def->on_mesh, slot, &found)) return;
    ct_slot_set_vec3(slot, CT_PLACE, ct_vec3_scale(found.origin, def->mesh.scale));
    if (!ct_layout_has(slot.layout, CT_BASIS)) return;
    float axes[9];
    memcpy(axes, &found, sizeof axes);
    for (int i = 0; i < 9; i++) ct_slot_floats(slot, CT_BASIS)[i * CT_BLOCK] = axes[i];
}

void ct_transforms_start(ct_particles *pool, int place, const ct_arrival *arrivals, int count) {
    const ct_pose_job job = ct_pose_job_of(pool);
    const ct_transform_plan *plan = pool->element->transform;
    pool->system->scope->kernels->start(&job, ct_particles_block(pool, place / CT_BLOCK),
                                        place % CT_BLOCK, arrivals, count);
    const ct_static_mesh *mesh = plan->def->birthplace.mesh.mesh;
    for (int i = 0; mesh && mesh->frame_count > 0 && i < count; i++)
        put_on_mesh(plan, ct_particles_slot(pool, place + i));
}
