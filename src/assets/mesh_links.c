/* Any model as a static mesh: all of its meshes in one frame, at rest. */
#include "assets/effect_links.h"
#include "effect/color.h"
#include "fields/tables.h"
#include "rig/still.h"

static void add_mesh(const ct_pose *pose, const ct_mesh_def *mesh, ct_static_vertex *vertices,
                     uint32_t *indices, uint32_t first) {
    const ct_transform model = ct_transform_identity();
    const ct_color own = mesh->color, tint = own.r | own.g | own.b | own.a ? own : CT_WHITE;
    ct_transform bones[CT_MAX_MESH_BONES];
    ct_pose_bones(pose, mesh, &model, bones);
    for (int i = 0; i < mesh->vertex_count; i++) {
        const ct_mesh_vertex at = ct_skin_vertex(&mesh->vertices[i], bones);
        vertices[first + (uint32_t)i] = (ct_static_vertex){
            at.position, at.normal, .u = at.u, .v = at.v, .color = ct_color_tint(at.color, tint)};
    }
    for (int i = 0; i < mesh->index_count; i++) indices[i] = first + mesh->indices[i];
}

static ct_vec3 across(ct_vec3 way, ct_vec3 normal) {
    way = ct_vec3_add_scaled(way, normal, -ct_vec3_dot(way, normal));
    const float length = ct_vec3_length(way);
    return length > 1e-18f && isfinite(length) ? ct_vec3_scale(way, 1 / length)
                                               : ct_vec3_of(0, 0, 0);
}

/* The ways in which u rises and v falls. */
static void find_tangents(ct_static_vertex *vertices, const ct_static_frame *frame) {
    for (const uint32_t *at = frame->indices; at < frame->indices + frame->index_count; at += 3) {
        const ct_static_vertex a = vertices[at[0]], b = vertices[at[1]], c = vertices[at[2]];
        const ct_vec3 to_b = ct_vec3_sub(b.position, a.position),
                      to_c = ct_vec3_sub(c.position, a.position);
        const float side = (b.u - a.u) * (c.v - a.v) < (c.u - a.u) * (b.v - a.v) ? -1 : 1;
        const ct_vec3 right = ct_vec3_add_scaled(ct_vec3_scale(to_b, c.v - a.v), to_c, a.v - b.v);
        const ct_vec3 up = ct_vec3_add_scaled(ct_vec3_scale(to_b, c.u - a.u), to_c, a.u - b.u);
        for (int i = 0; i < 3; i++) {
            ct_static_vertex *corner = &vertices[at[i]];
            corner->tangent = ct_vec3_add_scaled(corner->tangent, right, side);
            corner->binormal = ct_vec3_add_scaled(corner->binormal, up, side);
        }
    }
    for (ct_static_vertex *at = vertices; at < vertices + frame->vertex_count; at++)
        at->tangent = across(at->tangent, at->normal),
        at->binormal = across(at->binormal, at->normal);
}

static const ct_static_mesh *mesh_of(ct_load *load, const ct_rig *rig, const char *path) {
    const ct_rig_def *def = ct_rig_get_def(rig);
    size_t vertex_count = 0, index_count = 0;
    for (const ct_mesh_def *mesh = def->meshes; mesh < def->meshes + def->mesh_count; mesh++)
        vertex_count += (size_t)mesh->vertex_count, index_count += (size_t)mesh->index_count;
    if (index_count == 0 || index_count > MOST_MESH_CORNERS || vertex_count > MOST_MESH_CORNERS) {
        ct_load_warn(load, path, "model \"%s\" is left out: it needs from 1 to %d triangles", path,
                     MOST_MESH_CORNERS / 3);
        return NULL;
    }
    ct_static_vertex *vertices = ct_load_allocate(load, vertex_count, sizeof *vertices);
    uint32_t *indices = ct_load_allocate(load, index_count, sizeof *indices);
    void *room = ct_load_allocate(load, ct_still_size(rig) / sizeof(double) + 1, sizeof(double));
    if (!vertices || !indices || !room) return NULL;
    const ct_pose pose = ct_still_pose_in(rig, -1, 0, room);
    ct_static_frame frame = {vertices, .indices = indices};
    for (const ct_mesh_def *mesh = def->meshes; mesh < def->meshes + def->mesh_count; mesh++) {
        add_mesh(&pose, mesh, vertices, indices + frame.index_count, (uint32_t)frame.vertex_count);
        frame.vertex_count += mesh->vertex_count, frame.index_count += mesh->index_count;
    }
    find_tangents(vertices, &frame);
    const ct_static_mesh mesh = {ct_load_copy(load, &frame, 1, sizeof frame), 1};
    return mesh.frames ? ct_load_copy(load, &mesh, 1, sizeof mesh) : NULL;
}

/* A rig keeps only the first, and no tangents. */
static const ct_static_mesh *frames_of(ct_load *load, const char *folder, const char *path) {
    const ct_source *source = ct_load_probe(load, load->source, folder, path);
    ct_file file;
    if (!source || ct_load_read(load, source, &file, NULL) != CT_OK) return NULL;
    const ct_static_mesh *mesh = ct_load_frames(load, &file, NULL);
    ct_assets_close_file(load->assets, &file);
    return mesh;
}

void ct_link_static_mesh(ct_load *load, const char *part, const char *folder, ct_mesh_ref *ref) {
    if (ref->mesh) return;
    const ct_rig *rig =
        ct_load_definition(load, &(ct_link){CT_ASSET_MODEL, folder, ref->path, .part = part});
    if (!rig) return;
    ref->mesh = ct_model_has_frames(ref->path) ? frames_of(load, folder, ref->path)
                                               : mesh_of(load, rig, ref->path);
}
