/* A force that swirls through space and time. */
#ifdef CT_MODULE_KERNELS

#define TURBULENCE_RAD_PER_M 2.3f

/* Each axis is pushed according to the other two, so the flow swirls and never bunches up. */
SMALL void swirl(const turn *t) {
    lanes phase = pace_of(t->chunk->job, t->s).w;
    lanes per_metre = times(per_length(magnitude(t->m->travel)), TURBULENCE_RAD_PER_M);
    lanes3 p = add_scaled3((lanes3){phase, splat(2), splat(4)}, get3(t->s, CT_POSITION), per_metre);
    push(t, (lanes3){sine_of(add(add(p.y, times(p.z, 0.6f)), phase)),
                     sine_of(add(p.z, times(p.x, 0.6f))), sine_of(add(p.x, times(p.y, 0.6f)))});
}

MODULE_KERNEL(turbulence, swirl)

#else

static bool prepare_turbulence(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    element->uses_phases = true;
    return prepare_force(op, element, compilation);
}

static const ct_field TURBULENCE_ROWS[] = {
    FIELD_AS("strength", VALUE, amount, "How hard it pushes", .unit = "m/s^2", STARTS_AS(5)),
    WINDOW_ROWS,
};

static const ct_module_kind TURBULENCE_MODULE = {prepare_turbulence, .needs = CT_NEEDS(CT_VELOCITY),
                                                 .has_amount = true};

#endif
