/* Changes particles' size at a rate, within limits. */
#ifdef CT_MODULE_KERNELS

SMALL void grow_on(const turn *t) {
    lanes size = add(get(t->s, CT_SIZE), mul(t->m->step, amount_of(t))), low = splat(t->def->min);
    put_where(t->acts, t->s, CT_SIZE,
              choose(below(size, low), low, least(size, splat(t->def->max))));
}

MODULE_KERNEL(grow, grow_on)

#else

static const ct_field GROW_ROWS[] = {
    FIELD_AS("rate", VALUE, amount, "Size gained a second", STARTS_AS(1)),
    FIELD(FLOAT, min, "The least size"),
    FIELD(FLOAT, max, "The greatest size", .initial = {1000}),
    WINDOW_ROWS,
};

static const ct_module_kind GROW_MODULE = {
    .needs = CT_NEEDS(CT_SIZE), .fits_keyframes = true, .has_amount = true};

#endif
