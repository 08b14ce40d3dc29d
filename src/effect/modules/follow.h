/* Puts particles where the newest particle of a sibling is, and lets them sleep while it does. */
#ifdef CT_MODULE_KERNELS

NO_KERNEL(follow)

#else

typedef struct follow_plan {
    const ct_element *leader;
    const ct_element *first; /* of a chain of leaders */
} follow_plan;

/* Whom each element follows has been worked out for all siblings together. */
static bool prepare_follow(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    op->is_idle = true;
    if (!element->leader) return true;
    follow_plan plan = {element->leader, element->leader};
    while (plan.first->leader) plan.first = plan.first->leader;
    if (!element->is_local || !plan.first->is_local) {
        return ct_element_refuse(element, compilation,
                                 "it and its leader need inherit.position \"always\"");
    }
    element->sleeps = element->keeps_pose = true;
    element->is_placed_late =
        plan.leader->index > element->index || plan.first->index > element->index;
    op->plan = ct_arena_copy(compilation->arena, &plan, 1, sizeof plan);
    return op->plan != NULL;
}

static const ct_node *newest_of(const ct_particles *pool, const ct_element *sibling, int group) {
    const ct_particles *its_pool = &pool->system->pools[sibling->index];
    int newest = ct_group_at(its_pool, group)->newest;
    return newest == CT_NO_INDEX ? NULL : ct_node_at(its_pool, newest);
}

static bool is_led(const follow_plan *plan, const ct_particles *pool, const ct_node *node) {
    const ct_node *leader = newest_of(pool, plan->leader, node->group);
    return leader && leader->keyframe != CT_NO_INDEX;
}

static void wait_for_leader(const ct_operation *op, ct_tick *tick) {
    if (op->plan) tick->awake &= is_led(op->plan, tick->pool, tick->node);
}

static void follow_leader(const ct_operation *op, ct_particles *pool, ct_node *node, ct_slot slot) {
    const follow_plan *plan = op->plan;
    if (!plan) return;
    node->shown &= is_led(plan, pool, node);
    const ct_node *first = newest_of(pool, plan->first, node->group);
    if (!first) return;
    ct_particle_pose *pose = &node->pose, own = *pose;
    pose->position = first->pose.position;
    pose->rotation = first->pose.rotation;
    if (op->def->keeps_offset) {
        ct_quat base = ct_quat_unit(ct_pose_rotation(pose));
        pose->position = ct_vec3_add(pose->position, ct_quat_rotate(base, own.position));
        pose->rotation = ct_quat_mul(base, own.rotation);
    } else {
        ct_slot_set_vec3(slot, CT_POSITION, pose->position);
        ct_slot_set_rotation(slot, pose->rotation);
    }
}

static const ct_field FOLLOW_ROWS[] = {
    FIELD(TEXT, leader, "The name of a sibling; list this element after it"),
    FIELD(BOOL, keeps_offset, "Its own pose counts from the leader's; not for sprites"),
};

static const ct_module_kind FOLLOW_MODULE = {prepare_follow, .advance = wait_for_leader,
                                             .place = follow_leader, .is_timeless = true};

#endif
