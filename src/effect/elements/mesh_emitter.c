/* Particles from the surface of a mesh. */
#include "effect/particles/emitter.h"

typedef struct triangle {
    ct_vec3 corner, first_edge, second_edge;
    float area_so_far; /* of this one and all before it, doubled */
} triangle;

static const triangle *pick_by_area(const triangle *triangles, int count, ct_random *random) {
    float area = ct_random_unit(random) * triangles[count - 1].area_so_far;
    int low = 0;
    for (int high = count - 1; low < high;) {
        int middle = (low + high) / 2;
        if (triangles[middle].area_so_far > area) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return &triangles[low];
}

static void follow_normal(const ct_source *source, const triangle *on, ct_birth *birth) {
    ct_vec3 normal = ct_vec3_unit(ct_vec3_cross(on->first_edge, on->second_edge));
    normal = ct_quat_rotate(source->rotation, normal);
    if (source->def->mesh.lie_flat) {
        ct_vec3 y = ct_vec3_perpendicular(normal);
        ct_transform frame = {.x = ct_vec3_cross(y, normal), .y = y, .z = normal};
        birth->rotation = ct_transform_rotation(&frame);
    } else {
        birth->heading = ct_random_in_cone(source->random, normal, source->def->angle);
    }
}

static bool place(const ct_source *source, ct_birth *birth) {
    int count = source->def->mesh.corner_count / 3;
    if (count == 0) return false;
    const triangle *on = pick_by_area(source->plan->shape_plan, count, source->random);
    float a = ct_random_unit(source->random);
    float b = ct_random_unit(source->random);
    if (a + b > 1) a = 1 - a, b = 1 - b;
    ct_vec3 point =
        ct_vec3_add_scaled(ct_vec3_add_scaled(on->corner, on->first_edge, a), on->second_edge, b);
    birth->rotation = ct_quat_mul(source->rotation, source->plan->orientation);
    /* Angelica takes the point as it stands, and loses `use_normal` when it copies an effect. */
    birth->position = point;
    if (source->plan->as_angelica) return true;
    birth->position =
        ct_vec3_add_scaled(source->origin, ct_quat_rotate(source->rotation, point), source->scale);
    if (source->def->mesh.use_normal) follow_normal(source, on, birth);
    return true;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_emitter_mesh *mesh = &element->def->emitter.mesh;
    int count = mesh->corner_count / 3;
    triangle *triangles = ct_arena_allocate(preparation->arena, (size_t)count, sizeof *triangles);
    float area = 0;
    for (int i = 0; triangles && i < count; i++) {
        const ct_vec3 *corners = mesh->triangles + 3 * i;
        ct_vec3 first = ct_vec3_sub(corners[1], corners[0]),
                second = ct_vec3_sub(corners[2], corners[0]);
        area += ct_vec3_length(ct_vec3_cross(first, second));
        triangles[i] = (triangle){corners[0], first, second, area};
    }
    return triangles && ct_emitter_prepare(element, preparation, place, triangles);
}

const ct_element_kind ct_mesh_emitter_kind = CT_EMITTER_KIND(prepare);
