/* Moves particles in one direction, whatever their own velocity. */
#ifdef CT_MODULE_KERNELS

SMALL void move_along(const turn *t) {
    carry(t, scale3(splat3(t->def->direction), mul(progress(t), t->m->travel)));
}

MODULE_KERNEL(move, move_along)

#else

static const ct_field MOVE_ROWS[] = {
    FIELD(VEC3, direction, "Which way", .initial = {0, 1}),
    SPEED_ROWS(.unit = "m/s", STARTS_AS(1)),
    WINDOW_ROWS,
};

static const ct_module_kind MOVE_MODULE = {.fits_keyframes = true, .has_amount = true};

#endif
