/* Speeds particles up along the direction that each was born with. */
#ifdef CT_MODULE_KERNELS

SMALL void drive(const turn *t) {
    push(t, get3(t->s, CT_HEADING));
}

MODULE_KERNEL(thrust, drive)

#else

static const ct_field THRUST_ROWS[] = {
    FIELD_AS("strength", VALUE, amount, "How hard it pushes", .unit = "m/s^2", STARTS_AS(5)),
    WINDOW_ROWS,
};

static const ct_module_kind THRUST_MODULE = {
    prepare_force, .needs = CT_NEEDS(CT_VELOCITY) | CT_NEEDS(CT_HEADING), .has_amount = true};

#endif
