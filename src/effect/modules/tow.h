/* Draws sprites that are left in the world pulled after their emitter, the more the younger they
 * are. The painting kernel does it. */
#ifdef CT_MODULE_KERNELS

NO_KERNEL(tow)

#else

static bool prepare_tow(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    op->is_idle = true;
    if (element->is_local || element->def->renderer.type != CT_RENDERER_SPRITE)
        return ct_element_warn(element, compilation, "only sprites left in the world are towed");
    element->tow_power = op->def->power;
    ct_element_need(element, CT_BIRTH_ORIGIN);
    return true;
}

static const ct_field TOW_ROWS[] = {
    FIELD(FLOAT, power, "A particle is left behind by its share of life to this power",
          .initial = {1}),
};

static const ct_module_kind TOW_MODULE = {prepare_tow, .is_timeless = true};

#endif
