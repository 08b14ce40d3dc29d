/* Instances as plain vertices, for renderers without instancing. */
#include "base/memory.h"
#include "render/static_mesh.h"

static const struct {
    float s, t;
} CORNERS[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, -1}, {1, 1}, {-1, 1}};

void ct_quads_expand(const ct_quad *quads, int count, ct_vertex *vertices) {
    for (int i = 0; i < count; i++) {
        const ct_quad *quad = &quads[i];
        for (int corner = 0; corner < CT_COUNT_OF(CORNERS); corner++) {
            float s = CORNERS[corner].s, t = CORNERS[corner].t;
            ct_vec3 side = ct_vec3_add_scaled(quad->center, quad->right, s);
            *vertices++ =
                (ct_vertex){ct_vec3_add_scaled(side, quad->down, t), s < 0 ? quad->u0 : quad->u1,
                            t < 0 ? quad->v0 : quad->v1, quad->color};
        }
    }
}

static void detail_quad(const ct_quad *quad, float shading, ct_vertex_detail *details) {
    const ct_vec3 tangent = ct_vec3_unit(quad->right),
                  binormal = ct_vec3_scale(ct_vec3_unit(quad->down), -1);
    const ct_vec3 normal = ct_vec3_unit(ct_vec3_cross(tangent, binormal));
    for (int i = 0; i < CT_COUNT_OF(CORNERS); i++)
        details[i] = (ct_vertex_detail){
            normal, shading, tangent, (CORNERS[i].s + 1) / 2, binormal, (CORNERS[i].t + 1) / 2};
}

static ct_vec3 along(const ct_transform *axes, ct_vec3 v) {
    return ct_vec3_unit(ct_transform_vector(axes, v));
}

static void detail_mesh(const ct_static_frame *mesh, const ct_transform *t, float shading,
                        ct_vertex_detail *details) {
    const float size = ct_vec3_length(t->x) + ct_vec3_length(t->y) + ct_vec3_length(t->z);
    const float shrink = size > 0 ? 1 / size : 0;
    const ct_transform turn = {ct_vec3_scale(t->x, shrink), ct_vec3_scale(t->y, shrink),
                               .z = ct_vec3_scale(t->z, shrink)};
    const ct_transform across = {ct_vec3_cross(turn.y, turn.z), ct_vec3_cross(turn.z, turn.x),
                                 .z = ct_vec3_cross(turn.x, turn.y)};
    const float side = ct_vec3_dot(across.x, turn.x) < 0 ? -1 : 1;
    for (int i = 0; i < mesh->vertex_count; i++) {
        const ct_static_vertex *own = &mesh->vertices[i];
        details[i] = (ct_vertex_detail){ct_vec3_scale(along(&across, own->normal), side),
                                        shading,
                                        along(&turn, own->tangent),
                                        own->u,
                                        along(&turn, own->binormal),
                                        own->v};
    }
}

void ct_batch_expand(const ct_draw_list *list, const ct_batch *batch, ct_vertex *vertices,
                     ct_vertex_detail *details) {
    if (batch->geometry == CT_GEOMETRY_TRIANGLES) return;
    const bool quads = batch->geometry == CT_GEOMETRY_QUADS;
    const size_t each = quads ? CT_COUNT_OF(CORNERS) : (size_t)batch->mesh->vertex_count;
    for (int i = 0; i < batch->count; i++) {
        const float shading = (float)(batch->first_shading + i);
        const size_t first = (size_t)i * each;
        if (quads) {
            ct_quads_expand(&list->quads[batch->first + i], 1, vertices + first);
            if (details) detail_quad(&list->quads[batch->first + i], shading, details + first);
        } else {
            const ct_mesh_instance *instance = &list->mesh_instances[batch->first + i];
            ct_mesh_instance_expand(batch->mesh, instance, vertices + first);
            if (details) detail_mesh(batch->mesh, &instance->transform, shading, details + first);
        }
    }
}
