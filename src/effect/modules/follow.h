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
    element->lingers = op->def->lingers;
    for (const ct_element *ahead = plan.leader; ahead; ahead = ahead->leader)
        element->is_placed_late |= ahead->index > element->index;
    if (op->def->lingers || op->def->keeps_offset) op->state_size = sizeof(ct_following);
    if (op->def->keeps_offset) element->following = op;
    op->plan = ct_arena_copy(compilation->arena, &plan, 1, sizeof plan);
    return op->plan != NULL;
}

static const ct_node *newest_of(const ct_particles *pool, const ct_element *sibling, int group) {
    const ct_particles *its_pool = &pool->system->pools[sibling->index];
    int newest = ct_group_at(its_pool, group)->newest;
    return newest == CT_NO_INDEX ? NULL : ct_node_at(its_pool, newest);
}

static bool is_active(const ct_element *sibling, const ct_particles *pool, const ct_node *node) {
    const ct_node *newest = newest_of(pool, sibling, node->group);
    return newest && newest->keyframe != CT_NO_INDEX;
}

static void start_following(const ct_operation *op, const ct_element *element, ct_node *node) {
    (void)element;
    if (op->state_size == 0) return;
    ct_following *state = ct_node_part(node, op->state_offset);
    state->leader_rotation = state->own_rotation = ct_quat_identity();
}

static void wait_for_leader(const ct_operation *op, ct_tick *tick) {
    const follow_plan *plan = op->plan;
    if (plan) tick->awake &= is_active(plan->leader, tick->pool, tick->node);
}

static void follow_leader(const ct_operation *op, ct_particles *pool, ct_node *node, ct_slot slot) {
    const follow_plan *plan = op->plan;
    if (!plan) return;
    for (const ct_element *ahead = plan->leader; ahead && !op->def->lingers; ahead = ahead->leader)
        node->shown &= is_active(ahead, pool, node);
    const ct_node *first = newest_of(pool, plan->first, node->group);
    ct_particle_pose *pose = &node->pose, own = *pose;
    if (op->state_size > 0) {
        ct_following *state = ct_node_part(node, op->state_offset);
        if (first && is_active(plan->leader, pool, node))
            state->leader_position = first->pose.position,
            state->leader_rotation = first->pose.rotation;
        state->own_position = own.position, state->own_rotation = own.rotation;
        pose->position = state->leader_position, pose->rotation = state->leader_rotation;
    } else if (first) {
        pose->position = first->pose.position, pose->rotation = first->pose.rotation;
    }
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
    FIELD(BOOL, lingers, "It still shows, asleep, while it has no leader; a trail runs out"),
};

static const ct_module_kind FOLLOW_MODULE = {prepare_follow, start_following, wait_for_leader,
                                             .place = follow_leader, .is_timeless = true};

#endif
