/* Turns particles about their z axis, or on the screen. */
#ifdef CT_MODULE_KERNELS

SMALL void roll_on(const turn *t) {
    put_where(t->acts, t->s, CT_ROLL, wrapped(add(get(t->s, CT_ROLL), progress(t))));
}

MODULE_KERNEL(roll, roll_on)

#else

static const ct_field ROLL_ROWS[] = {
    SPEED_ROWS(.angle = true, .unit = "radians/s", STARTS_AS(CT_PI)),
    WINDOW_ROWS,
};

static const ct_module_kind ROLL_MODULE = {
    .needs = CT_NEEDS(CT_ROLL), .fits_keyframes = true, .has_amount = true};

#endif
