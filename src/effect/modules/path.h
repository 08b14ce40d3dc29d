/* Takes particles along a path, at an even speed. */
#ifdef CT_MODULE_KERNELS

SMALL void go_along(const turn *t) {
    const ct_path *path = t->op->plan;
    double duration_ms = t->def->duration_ms;
    lanes fraction =
        duration_ms > 0 ? times(t->m->now, (float)fmin(1000 / duration_ms, 1e9)) : life_now(t);
    const path_place on = place_on_path(path, fraction);
    lanes3 place = scale3(mix3(on.from, on.to, on.f), t->m->travel);
    if (!t->def->absolute && has(t->s, CT_BIRTH_ORIGIN))
        place = add3(place, get3(t->s, CT_BIRTH_ORIGIN));
    carry(t, sub3(place, get3(t->s, CT_POSITION)));
    if (t->def->turns && has(t->s, CT_ROTATION))
        put_rotation_where(t->acts, t->s, path_rotation(path, &on));
}

MODULE_KERNEL(path, go_along)

#else

static bool prepare_path(ct_operation *op, ct_element *element, ct_compilation *compilation) {
    if (ct_path_lacks_points(op->def->point_count))
        return ct_element_refuse(element, compilation, "a path needs at least three points");
    if (!element->is_local && !op->def->absolute) ct_element_need(element, CT_BIRTH_ORIGIN);
    op->plan = ct_path_create(op->def->points, op->def->point_count, compilation->arena);
    return op->plan != NULL;
}

static const ct_field PATH_ROWS[] = {
    FIELD(LIST, points, "At least three; with none, an arch",
          ITEMS(ct_point_record, point_count, MOST_POINTS)),
    FIELD(LONG_MS, duration_ms, "How long it takes; 0 for the whole life or keyframe",
          NOT_NEGATIVE),
    FIELD(BOOL, turns, "They face along it"),
    FIELD(BOOL, absolute, "Particles left in the world ignore where they were born"),
    WINDOW_ROWS,
};

static const ct_module_kind PATH_MODULE = {prepare_path, .fits_keyframes = true};

#endif
