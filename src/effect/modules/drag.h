/* Slows particles in proportion to their speed. */
#ifdef CT_MODULE_KERNELS

SMALL void slow(const turn *t) {
    lanes *sum = &t->chunk->forces[t->member].drag;
    *sum = choose(t->acts, add(*sum, amount_of(t)), *sum);
}

MODULE_KERNEL(drag, slow)

#else

#define REST_AFTER_DRAG 40 /* e-foldings of speed */

static bool prepare_drag(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    op->is_idle = is_always(op) && ct_number_is_constant(&op->amount);
    if (op->is_idle) element->flight.drag += op->amount.min;
    element->flight.comes_to_rest |= !op->is_idle || op->is_endless ||
                                     element->flight.drag / element->per_life > REST_AFTER_DRAG;
    return op->is_idle || prepare_force(op, element, compilation);
}

static const ct_field DRAG_ROWS[] = {
    FIELD_AS("strength", VALUE, amount, "Speed falls by a factor of e in 1 / this", .unit = "1/s",
             STARTS_AS(1)),
    WINDOW_ROWS,
};

static const ct_module_kind DRAG_MODULE = {prepare_drag, .needs = CT_NEEDS(CT_VELOCITY),
                                           .has_amount = true};

#endif
