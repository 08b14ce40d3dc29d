/* Each link is a point that follows its leader at a fixed distance. The points only aim the joints,
 * so the skeleton keeps its lengths whatever they do. */
#include "rig/chain.h"

#include "rig/parts.h"

#define SUBSTEP_S (1.0f / 120)
#define TELEPORT_M_PER_S 60.0f
#define FASTEST_M_PER_S 100.0f

enum { MOST_SUBSTEPS = 16, COLLISION_PASSES = 8 };

typedef struct capsule {
    ct_vec3 start, end;
    float radius;
} capsule;

typedef struct swing {
    const ct_chain_def *def;
    ct_chain_link *links;
    int count;
    ct_vec3 animated[CT_MAX_JOINT_DEPTH + 1]; /* where the pose has each joint */
    capsule capsules[CT_MAX_COLLIDERS];
} swing;

void ct_chain_straighten(const ct_pose *pose, int chain) {
    const ct_bound_chain *bound = &pose->rig->chains[chain];
    for (int i = 0; i < bound->link_count; i++) {
        pose->links[bound->first_link + i].bend = ct_quat_identity();
    }
}

static ct_vec3 point_on(const ct_pose *pose, int joint, const ct_transform *model, ct_vec3 offset) {
    ct_vec3 point =
        ct_transform_point(model, ct_transform_point(ct_pose_joint(pose, joint), offset));
    point.y -= pose->rig->def.sink;
    return point;
}

static void place_capsules(swing *s, const ct_pose *pose, const ct_bound_chain *bound,
                           const ct_transform *model) {
    for (int i = 0; i < s->def->collider_count; i++) {
        const ct_collider_def *def = &s->def->colliders[i];
        int end_joint = bound->colliders[i].end_joint;
        ct_vec3 start = point_on(pose, bound->colliders[i].joint, model, def->offset);
        s->capsules[i] = (capsule){
            start, end_joint < 0 ? start : point_on(pose, end_joint, model, def->end_offset),
            (def->radius + s->def->radius) * ct_vec3_length(model->y)};
    }
}

static bool push_out(const capsule *shape, ct_vec3 *point) {
    ct_vec3 axis = ct_vec3_sub(shape->end, shape->start);
    float along = ct_vec3_dot(ct_vec3_sub(*point, shape->start), axis) / ct_vec3_dot(axis, axis);
    ct_vec3 nearest = ct_vec3_add_scaled(shape->start, axis, ct_clamp(along, 0, 1));
    ct_vec3 away = ct_vec3_sub(*point, nearest);
    if (ct_vec3_dot(away, away) >= shape->radius * shape->radius) return false;
    away = ct_vec3_unit(away);
    if (ct_vec3_dot(away, away) == 0) away = ct_vec3_of(0, 0, -1);
    *point = ct_vec3_add_scaled(nearest, away, shape->radius);
    return true;
}

static ct_vec3 at_length(ct_vec3 leader, ct_vec3 point, ct_vec3 limb) {
    ct_vec3 direction = ct_vec3_unit(ct_vec3_sub(point, leader));
    if (ct_vec3_dot(direction, direction) == 0) return ct_vec3_add(leader, limb);
    return ct_vec3_add_scaled(leader, direction, ct_vec3_length(limb));
}

static ct_vec3 constrain(const swing *s, ct_vec3 leader, ct_vec3 point, ct_vec3 limb) {
    point = at_length(leader, point, limb);
    for (int pass = 0; pass < COLLISION_PASSES; pass++) {
        bool touched = false;
        for (int i = 0; i < s->def->collider_count; i++)
            touched |= push_out(&s->capsules[i], &point);
        if (!touched) break;
        point = at_length(leader, point, limb);
    }
    return point;
}

static void substep(const swing *s, float seconds) {
    /* The spring is implicit, so no stiffness can make it blow up. */
    float kept = ct_exp(-s->def->damping * seconds) / (1 + s->def->stiffness * seconds * seconds);
    for (int i = 1; i < s->count; i++) {
        ct_chain_link *link = &s->links[i];
        ct_vec3 leader = s->links[i - 1].position;
        ct_vec3 limb = ct_vec3_sub(s->animated[i], s->animated[i - 1]);
        ct_vec3 strain = ct_vec3_sub(ct_vec3_add(leader, limb), link->position);
        ct_vec3 pull = ct_vec3_add_scaled(s->def->gravity, strain, s->def->stiffness);
        ct_vec3 velocity = ct_vec3_scale(ct_vec3_add_scaled(link->velocity, pull, seconds), kept);
        ct_vec3 next =
            constrain(s, leader, ct_vec3_add_scaled(link->position, velocity, seconds), limb);
        if (seconds > 0) velocity = ct_vec3_scale(ct_vec3_sub(next, link->position), 1 / seconds);
        float speed = ct_vec3_length(velocity);
        link->velocity = ct_vec3_scale(velocity, ct_min(1, FASTEST_M_PER_S / ct_max(speed, 1)));
        link->position = next;
    }
}

static void start_over(const swing *s) {
    for (int i = 0; i < s->count; i++) {
        s->links[i] = (ct_chain_link){.position = s->animated[i], .bend = ct_quat_identity()};
    }
}

static void simulate(const swing *s, float seconds, bool jumped) {
    ct_vec3 from = s->links[0].position, to = s->animated[0];
    float simulated = ct_min(seconds, MOST_SUBSTEPS * SUBSTEP_S);
    jumped = jumped || ct_vec3_distance(from, to) > TELEPORT_M_PER_S * seconds;
    if (seconds > simulated || jumped) {
        /* A teleport, or time that is skipped, carries the chain along without pulling on it. */
        float carried = jumped ? 1 : 1 - simulated / seconds;
        ct_vec3 shift = ct_vec3_scale(ct_vec3_sub(to, from), carried);
        for (int i = 0; i < s->count; i++) {
            s->links[i].position = ct_vec3_add(s->links[i].position, shift);
        }
        from = s->links[0].position;
    }
    int substeps = 1 + (int)(simulated / SUBSTEP_S * 0.999f);
    for (int i = 1; i <= substeps; i++) {
        s->links[0].position = ct_vec3_mix(from, to, (float)i / (float)substeps);
        substep(s, simulated / (float)substeps);
    }
    if (!ct_vec3_is_finite(s->links[s->count - 1].position)) start_over(s);
}

static void aim_joints(const swing *s, const ct_pose *pose, const int *joints,
                       const ct_transform *model) {
    int above = pose->rig->joints[joints[0]].parent;
    ct_transform parent = above < 0 ? *model : ct_transform_mul(model, ct_pose_joint(pose, above));
    ct_transform local = ct_pose_local(pose, joints[0]);
    for (int i = 0; i + 1 < s->count; i++) {
        ct_transform child = ct_pose_local(pose, joints[i + 1]);
        ct_transform to_parent;
        if (!ct_transform_invert(&parent, &to_parent)) return;
        ct_vec3 wanted = ct_vec3_sub(s->links[i + 1].position, s->links[i].position);
        s->links[i].bend = ct_turn_between(ct_transform_vector(&local, child.origin),
                                           ct_transform_vector(&to_parent, wanted));
        ct_transform bend = ct_transform_of(ct_vec3_of(0, 0, 0), s->links[i].bend, 1);
        local = ct_transform_mul(&bend, &local);
        parent = ct_transform_mul(&parent, &local);
        local = child;
    }
}

void ct_chain_swing(const ct_pose *pose, int chain, const ct_transform *model, float step_ms,
                    ct_chain_start start) {
    const ct_bound_chain *bound = &pose->rig->chains[chain];
    swing s;
    s.def = &pose->rig->def.chains[chain];
    s.links = &pose->links[bound->first_link];
    s.count = bound->link_count;
    s.animated[0] = point_on(pose, bound->joints[0], model, ct_vec3_of(0, 0, 0));
    for (int i = 1; i < s.count; i++) {
        s.animated[i] = point_on(pose, bound->joints[i], model, ct_vec3_of(0, 0, 0));
    }
    place_capsules(&s, pose, bound, model);
    if (start == CT_CHAIN_AT_REST) start_over(&s);
    simulate(&s, step_ms / 1000, start == CT_CHAIN_CARRIED);
    aim_joints(&s, pose, bound->joints, model);
}

void ct_chains_shift(const ct_pose *pose, ct_vec3 by) {
    for (int i = 0; i < pose->rig->link_count; i++)
        pose->links[i].position = ct_vec3_add(pose->links[i].position, by);
}
