/* Changes particles' colour at a steady rate. */
#ifdef CT_MODULE_KERNELS

/* The differences between whole levels gained since time 0 add up to the exact rate, with no carry
 * to keep. */
SMALL lanes shifted_level(const turn *t, int channel) {
    float rate = t->def->color_rate[channel];
    if (rate == 0) return get_level(t->s, channel);
    lanes change = sub(whole(times(t->m->now, rate)), whole(times(t->m->before, rate)));
    return limit(add(get_level(t->s, channel), change), 0, 255);
}

SMALL void shift_levels(const turn *t) {
    const lanes levels[4] = {shifted_level(t, 0), shifted_level(t, 1), shifted_level(t, 2),
                             shifted_level(t, 3)};
    put_where(t->acts, t->s, CT_COLOR, pack_color(levels));
}

MODULE_KERNEL(shift_color, shift_levels)

#else

static const ct_field SHIFT_COLOR_ROWS[] = {
    FIELD_AS("rate", VEC4, color_rate, "Red, green, blue and alpha levels a second",
             .initial = {0, 0, 0, -255}),
    WINDOW_ROWS,
};

static const ct_module_kind SHIFT_COLOR_MODULE = {.needs = CT_NEEDS(CT_COLOR),
                                                  .fits_keyframes = true};

#endif
