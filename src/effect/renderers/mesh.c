/* An instance of a static mesh for each particle. */
#include "effect/fields.h"
#include "effect/placed.h"
#include "effect/renderers/renderer.h"
#include "render/primitive.h"

enum { MOST_SEGMENTS = 256, AT_ONCE = 64 };

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_mesh_renderer_def *def = &element->def->renderer.mesh;
    const ct_static_mesh *mesh = def->mesh.mesh;
    element->facing = def->facing;
    if (def->primitive != CT_PRIMITIVE_NONE) {
        mesh = ct_primitive_mesh(def->primitive, def->segments, compilation->arena);
        if (!mesh) return false;
    }
    if (!mesh || mesh->frame_count == 0) return true;
    ct_static_mesh_prepare(mesh);
    element->plan = mesh;
    for (const ct_static_frame *frame = mesh->frames; frame < mesh->frames + mesh->frame_count;
         frame++) {
        const size_t bytes = (size_t)frame->vertex_count * sizeof(ct_vertex) +
                             (size_t)frame->index_count * sizeof(uint32_t);
        if (element->drawn_bytes < bytes) element->drawn_bytes = bytes;
    }
    return true;
}

static const ct_static_frame *frame_of(const ct_placed_list *list, int index) {
    const ct_static_mesh *mesh = list->element->plan;
    if (mesh->frame_count == 1) return mesh->frames;
    return mesh->frames + ct_mesh_frame_at(mesh, ct_placed_at(list, index)->age_s,
                                           list->element->transform->tick_rate);
}

static ct_mesh_instance instance_of(const ct_placed *one, float scale) {
    const ct_transform *t = &one->transform;
    return (ct_mesh_instance){{ct_vec3_scale(t->x, scale), ct_vec3_scale(t->y, scale),
                               ct_vec3_scale(t->z, scale), t->origin},
                              one->u,
                              one->v,
                              one->u + one->width,
                              one->v + one->height,
                              one->color};
}

static void draw(const ct_placed_list *list, ct_canvas *canvas) {
    const float scale = list->element->def->renderer.mesh.mesh.scale;
    ct_mesh_instance instances[AT_ONCE];
    for (int first = 0, count; list->element->plan && first < list->count; first += count) {
        const ct_static_frame *frame = frame_of(list, first);
        const int most = list->count - first < AT_ONCE ? list->count - first : AT_ONCE;
        for (count = 0; count < most && frame_of(list, first + count) == frame; count++)
            instances[count] = instance_of(ct_placed_at(list, first + count), scale);
        if (!ct_canvas_meshes(canvas, frame, instances, count)) continue;
        ct_shading *shadings = ct_canvas_shadings(canvas, count);
        for (int i = 0; shadings && i < count; i++)
            shadings[i] = ct_placed_shading(list, ct_placed_at(list, first + i));
    }
}

const ct_renderer_kind ct_mesh_renderer = {
    .prepare = prepare,
    .draw_placed = draw,
    .use = {CT_TEXTURE_BAND, .geometry = CT_GEOMETRY_MESHES}};

static const ct_choice PRIMITIVES[] = {{"none", CT_PRIMITIVE_NONE},
                                       {"sphere", CT_PRIMITIVE_SPHERE},
                                       {"dome", CT_PRIMITIVE_DOME},
                                       {"cylinder", CT_PRIMITIVE_CYLINDER},
                                       {"cone", CT_PRIMITIVE_CONE},
                                       {"box", CT_PRIMITIVE_BOX},
                                       {0}};

#define OWNER ct_mesh_renderer_def
UNUSED(not_round, SELF->primitive == CT_PRIMITIVE_NONE || SELF->primitive == CT_PRIMITIVE_BOX,
       "without a round \"primitive\"");

static const ct_field MESH_ROWS[] = {
    FLAT(facing, &ct_facing_record),
    FLAT(mesh, &ct_mesh_ref_record),
    FIELD(ENUM, primitive, "A shape 1 m across, in place of a model", .choices = PRIMITIVES),
    FIELD(INT, segments, "Flat pieces round it", .initial = {24}, LIMITS(3, MOST_SEGMENTS),
          RULES(&not_round)),
};
const ct_record ct_mesh_renderer_record = {RECORD("mesh_renderer", MESH_ROWS)};
