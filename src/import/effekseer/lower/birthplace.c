/* Where a node's particles are born. */
#include "import/effekseer/lower/lowering.h"

/* Which division of a circle or a line a particle takes. */
static ct_efk_term division_of(ct_efk_lowering *l, const ct_efk_birthplace *given) {
    ct_efk_terms *terms = &l->terms;
    const ct_efk_life *life = &l->node->life;
    if (given->divisions == 1) return ct_efk_number(0);
    if (given->order == CT_EFK_ORDER_RANDOM) {
        const ct_efk_range all = {.max = {(float)given->divisions}};
        const int draw = given->kind == CT_EFK_BIRTH_LINE ? ct_efk_new_draws(l, 1) : 0;
        return ct_efk_whole(terms, ct_efk_draw(l, &all, 0, 1, draw));
    }
    const ct_efk_term turn =
        life->count <= given->divisions && !life->count_equation
            ? ct_efk_text("serial")
            : CT_EFK_FILL(terms, "serial % $", ct_efk_number(given->divisions));
    return given->order == CT_EFK_ORDER_FORWARDS
               ? turn
               : ct_efk_difference(terms, ct_efk_number(given->divisions - 1), turn);
}

/* The point that is `division` steps from `first`, where `steps` lead to `last`. */
static ct_efk_term stepped(ct_efk_terms *terms, ct_efk_term first, ct_efk_term last,
                           ct_efk_term division, int steps) {
    if (steps == 0) return first;
    if (!ct_efk_is_number(first) || !ct_efk_is_number(last))
        return ct_efk_mix(terms, first, last, ct_efk_scaled(terms, division, 1.0 / steps));
    return ct_efk_sum(terms, first,
                      ct_efk_scaled(terms, division, ((double)last.low - first.low) / steps));
}

static void lower_circle(ct_efk_lowering *l, const ct_efk_birthplace *given,
                         ct_birthplace_def *place) {
    ct_value *const angles[] = {&place->rotation.x, &place->rotation.y, &place->rotation.z};
    ct_value *const radii[] = {&place->offset.z, &place->offset.x, &place->offset.y};
    const double sign = given->axis == 0 ? 1 : -1;
    const ct_efk_term first = ct_efk_draw(l, &given->first_angle, 0, sign, 0);
    const ct_efk_term last = ct_efk_draw(l, &given->last_angle, 0, sign, 0);
    const ct_efk_term jitter = ct_efk_draw(l, &given->jitter, 0, sign, 0);
    const ct_efk_term angle =
        stepped(&l->terms, first, last, division_of(l, given), given->divisions);
    *angles[given->axis] = ct_efk_lowered(l, ct_efk_sum(&l->terms, angle, jitter));
    *radii[given->axis] =
        ct_efk_drawn(l, &given->radius, given->axis == 1 ? -l->length : l->length);
}

/* Its x axis is the mirror image of the line's direction, reversed to keep the axes a rotation. */
static void lower_line(ct_efk_lowering *l, const ct_efk_birthplace *given,
                       ct_birthplace_def *place) {
    const ct_efk_term division = division_of(l, given);
    ct_efk_term points[3], axis[3];
    for (int i = 0; i < 3; i++) {
        const double factor = i == 0 ? -l->length : l->length;
        const ct_efk_term start = ct_efk_draw(l, &given->start, i, factor, ct_efk_new_draws(l, 1));
        const ct_efk_term end = ct_efk_draw(l, &given->end, i, factor, ct_efk_new_draws(l, 1));
        points[i] = stepped(&l->terms, start, end, division, given->divisions - 1);
        axis[i] = ct_efk_difference(&l->terms, start, end);
    }
    if (ct_efk_is(axis[0], 0) && ct_efk_is(axis[1], 0) && ct_efk_is(axis[2], 0)) return;
    place->position = ct_efk_vector(l, points);
    place->offset.x = ct_efk_drawn(l, &given->jitter, -l->length);
    if (given->turns || given->jitter.min[0] != 0 || given->jitter.max[0] != 0)
        place->x_axis = ct_efk_vector(l, axis);
}

void ct_efk_lower_birthplace(ct_efk_lowering *l, ct_birthplace_def *place) {
    static const ct_mesh_place METHODS[] = {CT_ON_SURFACE, CT_ON_EACH_VERTEX, CT_ON_RANDOM_VERTEX,
                                            CT_ON_EACH_TRIANGLE, CT_ON_RANDOM_TRIANGLE};
    const ct_efk_birthplace *given = &l->node->birthplace;
    ct_efk_term corner[3];
    l->drawer = CT_EFK_ONCE;
    switch (given->kind) {
    case CT_EFK_BIRTH_BOX:
        for (int i = 0; i < 3; i++)
            corner[i] = ct_efk_draw(l, &given->box, i, i == 0 ? -l->length : l->length, 0);
        place->position = ct_efk_vector(l, corner);
        break;
    case CT_EFK_BIRTH_SPHERE:
        place->rotation.x = ct_efk_drawn(l, &given->about_x, 1);
        place->rotation.y = ct_efk_drawn(l, &given->about_y, -1);
        place->offset.y = ct_efk_drawn(l, &given->radius, l->length);
        break;
    case CT_EFK_BIRTH_MODEL:
        if (!given->mesh.path) break;
        place->mesh = (ct_mesh_ref){given->mesh.path, .scale = l->effect->magnification};
        place->on_mesh = METHODS[given->method];
        break;
    case CT_EFK_BIRTH_CIRCLE:
        lower_circle(l, given, place);
        break;
    case CT_EFK_BIRTH_LINE:
        lower_line(l, given, place);
        break;
    }
    place->turns = given->turns && given->kind != CT_EFK_BIRTH_BOX;
    if (!place->turns && given->radius.min[0] == 0 && given->radius.max[0] == 0)
        place->rotation = ct_transform_default().birthplace.rotation;
    l->drawer = CT_EFK_BY_PARTICLE;
}
