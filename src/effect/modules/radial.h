/* Moves particles away from a point, or towards it until they reach it. */
#ifdef CT_MODULE_KERNELS

SMALL void move_radially(const turn *t) {
    lanes3 center = center_of(t), position = get3(t->s, CT_POSITION);
    lanes3 outward = sub3(position, center);
    lanes distance = length3(outward), step = mul(progress(t), t->m->travel);
    lanes3 moved = add_scaled3(position, outward, mul(step, per_length(distance)));
    put3_where(t->acts, t->s, CT_POSITION,
               choose3(below(add(distance, step), splat(0)), center, moved));
}

MODULE_KERNEL(radial, move_radially)

#else

static const ct_field RADIAL_ROWS[] = {
    FIELD(POINT, center, "What they move from"),
    SPEED_ROWS(.unit = "m/s", STARTS_AS(1)),
    WINDOW_ROWS,
};

static const ct_module_kind RADIAL_MODULE = {prepare_center, .needs = CT_NEEDS(CT_CENTER),
                                             .fits_keyframes = true, .has_amount = true};

#endif
