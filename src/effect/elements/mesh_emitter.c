/* Particles from the surface of a mesh. */
#include "effect/particles/emitter.h"

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_emitter_mesh *mesh = &element->def->emitter.mesh;
    int count = mesh->corner_count / 3;
    float *areas = ct_arena_allocate(preparation->arena, (size_t)count + 1, sizeof *areas);
    if (!areas) return false;
    for (int i = 0; i < count; i++) {
        const ct_vec3 *corners = mesh->triangles + 3 * i;
        ct_vec3 first = ct_vec3_sub(corners[1], corners[0]),
                second = ct_vec3_sub(corners[2], corners[0]);
        areas[i + 1] = areas[i] + ct_vec3_length(ct_vec3_cross(first, second)) / 2;
    }
    return ct_emitter_prepare(
        element, preparation,
        (ct_shape_plan){CT_SHAPE_MESH, .empty = count == 0, .areas_before = areas});
}

const ct_element_kind ct_mesh_emitter_kind = CT_EMITTER_KIND(prepare);
