/* Adds noise to the size that particles show. */
#ifdef CT_MODULE_KERNELS

SMALL void shake_size(const turn *t) {
    put_where(t->acts, t->s, CT_SIZE_NOISE, noise_now(t));
}

MODULE_KERNEL(size_noise, shake_size)

#else

static const ct_field SIZE_NOISE_ROWS[] = {
    FIELD(GROUP, noise, "What is added", .record = &ct_noise_record),
    WINDOW_ROWS,
};

static const ct_module_kind SIZE_NOISE_MODULE = {prepare_noise, .needs = CT_NEEDS(CT_SIZE_NOISE),
                                                 .fits_keyframes = true, .uses_phases = true};

#endif
