/* Replaces particles' size. */
#ifdef CT_MODULE_KERNELS

SMALL void resize(const turn *t) {
    put_where(t->acts, t->s, CT_SIZE, amount_of(t));
}

MODULE_KERNEL(set_size, resize)

#else

static const ct_field SET_SIZE_ROWS[] = {
    FIELD_AS("size", VALUE, amount, "The new size", STARTS_AS(1)),
    WINDOW_ROWS,
};

static const ct_module_kind SET_SIZE_MODULE = {
    .needs = CT_NEEDS(CT_SIZE), .fits_keyframes = true, .has_amount = true};

#endif
