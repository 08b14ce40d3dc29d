/* Takes particles round an axis. */
#ifdef CT_MODULE_KERNELS

SMALL void circle(const turn *t) {
    lanes sine;
    lanes4 rotation;
    half_angle(progress(t), &sine, &rotation.w);
    rotation.v = scale3(splat3(*(const ct_vec3 *)t->op->plan), sine);
    lanes3 center = center_of(t), arm = sub3(get3(t->s, CT_POSITION), center);
    lanes3 turned = rotate3(rotation, arm);
    /* Over days, rounding would wind it in or out. */
    if (t->op->is_endless) turned = scale3(unit3(turned), length3(arm));
    put3_where(t->acts, t->s, CT_POSITION, add3(center, turned));
    if (!t->def->turns || !has(t->s, CT_ROTATION)) return;
    if (t->def->turns_by_length) rotation.v = scale3(splat3(t->def->axis), sine);
    put_rotation_where(t->acts, t->s, unit4(combine(rotation, get_rotation(t->s))));
}

MODULE_KERNEL(orbit, circle)

#else

static bool prepare_orbit(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    const ct_vec3 axis = ct_vec3_unit(op->def->axis);
    op->plan = ct_arena_copy(compilation->arena, &axis, 1, sizeof axis);
    return op->plan && prepare_center(op, element, compilation);
}

UNUSED(never_turns, !SELF->turns, "without \"turns\"");

static const ct_field ORBIT_ROWS[] = {
    FIELD(VEC3, axis, "What they go round", .initial = {0, 1}),
    FIELD(POINT, center, "A point on that axis"),
    SPEED_ROWS(.angle = true, .unit = "radians/s", STARTS_AS(CT_PI)),
    FIELD(BOOL, turns, "Their orientation turns too"),
    FIELD(BOOL, turns_by_length, "An axis shorter than 1 turns that more slowly",
          RULES(&never_turns)),
    WINDOW_ROWS,
};

static const ct_module_kind ORBIT_MODULE = {prepare_orbit, .needs = CT_NEEDS(CT_CENTER),
                                            .fits_keyframes = true, .has_amount = true};

#endif
