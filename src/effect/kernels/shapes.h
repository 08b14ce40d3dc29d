/* Where each shape puts its newborn particles. */
#ifndef CT_EFFECT_KERNELS_SHAPES_H
#define CT_EFFECT_KERNELS_SHAPES_H

#include "effect/kernels/dice.h"
#include "effect/kernels/lookup.h"

#define HEAD_START_M 0.001f
#define THINNEST_TUBE_M 0.001f

/* A shape is given the usual heading and orientation, and may replace them. */
typedef struct newborn {
    dice dice;
    lanes3 origin; /* this and the next two: the shape's, at the moment of birth */
    lanes4 turn;
    lanes scale, travel;
    lanes3 position, heading;
    lanes4 rotation;
    lanes around, along; /* on a regular shape */
} newborn;

/* Takes a point from -1 to 1 on each axis to a shape of the element's size. */
SMALL void place_in_size(const ct_element *element, newborn *n, lanes3 unit) {
    ct_vec3 size = element->def->shape.size;
    lanes3 point = {times(unit.x, size.x), times(unit.y, size.y), times(unit.z, size.z)};
    n->position = add_scaled3(n->origin, rotate3(n->turn, point), times(n->scale, 0.5f));
}

/* A point of the surface as it is, or moved a random part of the way to the centre. */
SMALL lanes3 moved_inwards(const ct_element *element, newborn *n, lanes3 point) {
    return element->def->shape.surface ? point : scale3(point, throw_unit(&n->dice));
}

/* Tilts a unit heading by up to the shape's angle. */
LOOP void scatter_heading(const ct_element *element, newborn *n) {
    if (element->def->shape.angle == 0) return;
    axes frame = facing_along(n->heading);
    lanes3 v = throw_about_z(&n->dice, element);
    n->heading = add_scaled3(add_scaled3(scale3(frame.x, v.x), frame.y, v.y), frame.z, v.z);
}

LOOP void from_cone(const ct_element *element, newborn *n) {
    if (element->def->shape.surface) { /* along the rim of the cone */
        lanes4 around = splat4(ct_quat_identity());
        half_angle(throw_between(&n->dice, 0, 2 * CT_PI), &around.v.z, &around.w);
        n->rotation = combine(n->rotation, combine(around, splat4(element->shape.rim_tilt)));
        n->heading = rotate3(n->rotation, splat3(ct_vec3_of(0, 1, 0)));
    }
    n->position =
        add_scaled3(n->origin, n->heading, times(n->travel, element->is_single ? 0 : HEAD_START_M));
}

SMALL lanes on_face_where(mask m, lanes x) {
    return choose(m, choose(below(x, splat(0)), splat(-1), splat(1)), x);
}

LOOP void from_box(const ct_element *element, newborn *n) {
    lanes3 point;
    point.x = throw_between(&n->dice, -1, 1);
    point.y = throw_between(&n->dice, -1, 1);
    point.z = throw_between(&n->dice, -1, 1);
    if (element->def->shape.surface) {
        ct_vec3 size = element->def->shape.size;
        float z_area = size.x * size.y, x_area = size.y * size.z, y_area = size.z * size.x;
        lanes pick = throw_between(&n->dice, 0, z_area + x_area + y_area), z_end = splat(z_area);
        lanes x_end = most(splat(element->def->shape.uneven ? x_area : z_area + x_area), z_end);
        point.z = on_face_where(below(pick, z_end), point.z);
        point.x = on_face_where(both(at_most(z_end, pick), below(pick, x_end)), point.x);
        point.y = on_face_where(at_most(x_end, pick), point.y);
    }
    place_in_size(element, n, point);
}

SMALL lanes3 on_sphere_at(lanes from_pole, lanes around) {
    lanes radius, height, sine, cosine;
    sine_cosine(from_pole, &radius, &height);
    sine_cosine(around, &sine, &cosine);
    return (lanes3){mul(radius, sine), height, mul(radius, cosine)};
}

LOOP void from_sphere(const ct_element *element, newborn *n) {
    const ct_shape_def *def = &element->def->shape;
    lanes3 point;
    if (def->regular) {
        point = moved_inwards(element, n, on_sphere_at(n->along, n->around));
    } else if (def->surface && def->uneven) {
        /* It is denser at the poles, and the heading is not turned. */
        lanes around = throw_between(&n->dice, 0, 2 * CT_PI);
        point = on_sphere_at(throw_between(&n->dice, 0, 2 * CT_PI), around);
        n->heading = scale3(point, splat(-1));
    } else {
        point = throw_on_sphere(&n->dice);
        if (def->surface) {
            n->heading = rotate3(n->turn, scale3(point, splat(-1)));
        } else { /* the largest of three throws is spread as the radii in a ball are */
            lanes radius = throw_unit(&n->dice);
            for (int i = 1; i < 3; i++) radius = most(radius, throw_unit(&n->dice));
            point = scale3(point, radius);
        }
    }
    place_in_size(element, n, point);
}

LOOP void from_cylinder(const ct_element *element, newborn *n) {
    const ct_shape_def *def = &element->def->shape;
    lanes3 point;
    if (def->regular) {
        sine_cosine(times(n->around, -1), &point.x, &point.y);
        point.z = sub(splat(1), divide(n->along, splat(ct_max((float)def->steps_along, 1) / 2)));
        point = moved_inwards(element, n, point);
    } else {
        point = throw_on_circle(&n->dice);
        if (!def->surface) point = scale3(point, root(throw_unit(&n->dice)));
        point.z = throw_between(&n->dice, -1, 1);
    }
    place_in_size(element, n, point);
}

LOOP void from_path(const ct_element *element, newborn *n) {
    const ct_shape_def *def = &element->def->shape;
    const path_place on =
        place_on_path(element->shape.path, def->regular ? n->along : throw_unit(&n->dice));
    lanes3 point = mix3(on.from, on.to, on.f);
    if (def->radius > THINNEST_TUBE_M) {
        lanes3 along = unit3(sub3(on.to, on.from)), side = perpendicular_to(along);
        lanes3 around = throw_on_circle(&n->dice);
        lanes3 out = add_scaled3(scale3(side, around.x), cross3(along, side), around.y);
        point = add_scaled3(point, moved_inwards(element, n, out), splat(def->radius));
    }
    if (!def->unturned) point = rotate3(n->turn, point);
    n->position = add_scaled3(n->origin, point, n->scale);
}

/* As ct_transform_rotation, for axes of length 1. */
SMALL lanes4 rotation_of_axes(axes a) {
    lanes3 sums = {add(a.y.z, a.z.y), add(a.z.x, a.x.z), add(a.x.y, a.y.x)};
    lanes3 gaps = {sub(a.y.z, a.z.y), sub(a.z.x, a.x.z), sub(a.x.y, a.y.x)};
    lanes trace = add(add(a.x.x, a.y.y), a.z.z), rest = sub(splat(1), trace);
    lanes4 by_x = {{add(rest, times(a.x.x, 2)), sums.z, sums.y}, gaps.x};
    lanes4 by_y = {{sums.z, add(rest, times(a.y.y, 2)), sums.x}, gaps.y};
    lanes4 by_z = {{sums.y, sums.x, add(rest, times(a.z.z, 2))}, gaps.z};
    lanes4 q = choose4(at_most(most(a.y.y, a.z.z), a.x.x), by_x,
                       choose4(at_most(a.z.z, a.y.y), by_y, by_z));
    return unit4(choose4(below(splat(0), trace), (lanes4){gaps, plus(trace, 1)}, q));
}

LOOP void from_mesh(const ct_element *element, newborn *n) {
    const ct_shape_mesh *mesh = &element->def->shape.mesh;
    const float *areas = element->shape.areas_before;
    int count = mesh->corner_count / 3;
    const unsigned char *rows[LANES];
    find_rows(mesh->triangles, 3 * sizeof(ct_vec3),
              last_reached(areas, count, 1, throw_between(&n->dice, 0, areas[count])), rows);
    lanes3 corner = load_rows4(rows, 0).v;
    lanes3 first = sub3(load_rows4(rows, sizeof(ct_vec3)).v, corner);
    lanes4 last = load_rows4(rows, 2 * sizeof(ct_vec3) - sizeof(float)); /* not past its end */
    lanes3 second = sub3((lanes3){last.v.y, last.v.z, last.w}, corner);

    lanes a = throw_unit(&n->dice);
    lanes b = throw_unit(&n->dice);
    mask outside = below(splat(1), add(a, b));
    a = choose(outside, sub(splat(1), a), a), b = choose(outside, sub(splat(1), b), b);
    n->position = add_scaled3(add_scaled3(corner, first, a), second, b);
    if (!element->def->shape.unplaced)
        n->position = add_scaled3(n->origin, rotate3(n->turn, n->position), n->scale);
    if (!mesh->use_normal) return;
    lanes3 normal = rotate3(n->turn, unit3(cross3(first, second)));
    if (mesh->lie_flat) {
        lanes3 y = perpendicular_to(normal);
        n->rotation = rotation_of_axes((axes){cross3(y, normal), y, normal});
    } else {
        n->heading = normal;
        scatter_heading(element, n);
    }
}

/* The origin has been put on a bone already. */
LOOP void from_skeleton(const ct_element *element, newborn *n) {
    (void)element;
    n->position = n->origin;
}

/* In the order of ct_shape_type. */
static void (*const SHAPES[])(const ct_element *element, newborn *n) = {
    from_cone, from_box, from_sphere, from_cylinder, from_path, from_mesh, from_skeleton};

#endif
