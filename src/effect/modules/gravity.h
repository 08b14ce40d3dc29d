/* A steady pull in one direction. */
#ifdef CT_MODULE_KERNELS

SMALL void pull(const turn *t) {
    push(t, splat3(t->def->direction));
}

MODULE_KERNEL(gravity, pull)

#else

static bool prepare_gravity(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    op->is_idle = is_always(op) && ct_number_is_constant(&op->amount);
    if (!op->is_idle) return prepare_force(op, element, compilation);
    element->flight.gravity =
        ct_vec3_add_scaled(element->flight.gravity, op->def->direction, op->amount.min);
    return true;
}

static const ct_field GRAVITY_ROWS[] = {
    FIELD_AS("strength", VALUE, amount, "How hard it pulls", .unit = "m/s^2", STARTS_AS(9.8f)),
    FIELD(VEC3, direction, "Which way", .initial = {0, -1}),
    WINDOW_ROWS,
};

static const ct_module_kind GRAVITY_MODULE = {prepare_gravity, .needs = CT_NEEDS(CT_VELOCITY),
                                              .has_amount = true};

#endif
