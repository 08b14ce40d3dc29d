/* Replaces particles' colour. */
#ifdef CT_MODULE_KERNELS

SMALL void recolor(const turn *t) {
    const ct_shade *shade = t->op->plan;
    dice d = shade->is_random ? own_dice(t->s, shade->salt) : (dice){splat(0)};
    lanes levels[4], factors[4];
    throw_color(&d, shade, levels);
    ramp_color(&shade->gradient, t->m->now, life_now(t), factors);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        levels[i] = t->def->alpha_only && i < 3 ? get_level(t->s, i) : mul(levels[i], factors[i]);
    put_where(t->acts, t->s, CT_COLOR, pack_levels(levels));
}

MODULE_KERNEL(set_color, recolor)

#else

static bool prepare_set_color(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    ct_shade *shade = ct_arena_allocate(compilation->arena, 1, sizeof *shade);
    op->plan = shade;
    if (!shade || !ct_shade_compile(shade, &op->def->color, op->amount.salt, compilation->arena))
        return false;
    if (shade->is_random) ct_element_need(element, CT_SEED);
    op->amount.curve = shade->gradient; /* so that its last key is known */
    return true;
}

static const ct_field SET_COLOR_ROWS[] = {
    FIELD(COLOR_VALUE, color, "The new colour"),
    FIELD(BOOL, alpha_only, "Red, green and blue stay as they are"),
    WINDOW_ROWS,
};

static const ct_module_kind SET_COLOR_MODULE = {prepare_set_color, .needs = CT_NEEDS(CT_COLOR),
                                                .fits_keyframes = true};

#endif
