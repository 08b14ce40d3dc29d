/* Points particles' z axis the way that they move, with their y axis as near upright as it can be.
 */
#ifdef CT_MODULE_KERNELS

NO_KERNEL(face_motion)

#else

static bool prepare_face_motion(ct_operation *op, ct_element *element,
                                ct_compilation *compilation) {
    (void)compilation;
    op->is_idle = element->keeps_pose = true;
    return true;
}

static void face_motion(const ct_operation *op, ct_particles *pool, ct_node *node, ct_slot slot) {
    if (!op->def->turns) return;
    const ct_element *element = pool->element;
    ct_vec3 move = ct_slot_vec3(slot, CT_LAST_MOVE);
    ct_vec3 along =
        ct_vec3_unit(ct_vec3_dot(move, move) > 0 ? move : ct_slot_vec3(slot, CT_HEADING));
    ct_quat space = ct_group_space(pool, node->group, element->ground_rule).rotation;
    ct_transform facing =
        ct_transform_facing(element->is_local ? ct_quat_rotate(space, along) : along, move);
    ct_quat back = {-space.x, -space.y, -space.z, space.w};
    node->pose.rotation = ct_quat_mul(back, ct_transform_rotation(&facing));
    node->pose.roll = 0;
    ct_slot_set_rotation(slot, node->pose.rotation);
}

static const ct_field FACE_MOTION_ROWS[] = {
    FIELD(BOOL, turns, "Whether it does so", .initial = {1}),
};

static const ct_module_kind FACE_MOTION_MODULE = {
    prepare_face_motion, .place = face_motion,
    .needs = CT_NEEDS(CT_LAST_MOVE) | CT_NEEDS(CT_HEADING), .is_timeless = true};

#endif
