/* Gives particles a colour whose alpha is noisy. */
#ifdef CT_MODULE_KERNELS

SMALL void flicker_alpha(const turn *t) {
    ct_color base = t->def->color.min;
    const lanes levels[4] = {splat(base.r), splat(base.g), splat(base.b),
                             plus(noise_now(t), base.a)};
    put_where(t->acts, t->s, CT_COLOR, pack_levels(levels));
}

MODULE_KERNEL(flicker, flicker_alpha)

#else

static const ct_field FLICKER_ROWS[] = {
    FIELD_AS("color", COLOR, color.min, "The colour without noise",
             .initial = {255, 255, 255, 128}),
    FIELD(GROUP, noise, "In levels of alpha", .record = &ct_noise_record,
          .start = &(const ct_noise_def){256, 255, 100, 0.5f, .octaves = 2}),
    WINDOW_ROWS,
};

static const ct_module_kind FLICKER_MODULE = {prepare_noise, .needs = CT_NEEDS(CT_COLOR),
                                              .fits_keyframes = true, .uses_phases = true};

#endif
