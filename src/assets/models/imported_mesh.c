/* An imported model's meshes. Their vertices are kept as they lie in the model at rest, as mesh
 * emitters expect. Bone 0 of each is its own node, which holds whatever no other bone does. */
#include "assets/models/imported.h"

#include <string.h>

/* One mesh of one node, on its way into the rig. */
typedef struct placing {
    ct_fitting *fitting;
    const ct_imported_mesh *from;
    const ct_imported_geometry *geometry;
    ct_transform rest, to_mesh;
    bool is_mirrored, is_stretched;
    ct_mesh_def mesh; /* what all its pieces share */
    ct_bone_def own_bone;
    int *slots; /* each bone's number in the piece being made, or 0 */
    ct_array *out;
} placing;

static void fit_texture(placing *p) {
    const ct_imported_material *material = &p->from->material;
    ct_draft *draft = p->fitting->draft;
    if (material->image) {
        p->mesh.image = material->image;
        p->mesh.image_size = material->image_size;
        p->mesh.texture =
            ct_draft_text(draft, "%s#%d", p->fitting->source->asset.name, material->image_number);
    } else if (material->texture) {
        const char *path = material->texture, *bare = path;
        for (const char *c = path; *c; c++) bare = *c == '/' || *c == '\\' ? c + 1 : bare;
        const char *paths[] = {material->path_is_reliable ? path : bare, path, bare,
                               ct_draft_text(draft, "textures/%s", bare), NULL};
        ct_draft_texture(draft, p->fitting->source, paths, &p->mesh);
    }
}

static bool is_held_by(const placing *p, const ct_imported_vertex *vertex, int i) {
    return vertex->weights[i] > 0 && vertex->bones[i] < p->from->bone_count &&
           p->from->bones[vertex->bones[i]].node >= 0;
}

static ct_vec3 place_normal(const placing *p, ct_vec3 normal) {
    const ct_transform *t = &p->rest;
    /* Under an uneven scale, a normal turns by the inverse's transpose. */
    ct_transform cofactors = {ct_vec3_cross(t->y, t->z), ct_vec3_cross(t->z, t->x),
                              ct_vec3_cross(t->x, t->y), t->origin};
    if (p->is_stretched && p->is_mirrored) normal = ct_vec3_scale(normal, -1);
    normal = ct_vec3_unit(ct_transform_vector(p->is_stretched ? &cofactors : t, normal));
    return ct_vec3_is_finite(normal) ? normal : ct_vec3_of(0, 1, 0);
}

static ct_mesh_vertex place_vertex(const placing *p, const ct_imported_vertex *from) {
    ct_mesh_vertex vertex = {ct_transform_point(&p->rest, from->position),
                             place_normal(p, from->normal), from->u, from->v, .color = from->color};
    float *weights = vertex.weights;
    for (int i = 0; i < 4; i++) {
        if (!is_held_by(p, from, i)) continue;
        vertex.bones[i] = (uint8_t)p->slots[from->bones[i]];
        weights[i] = from->weights[i];
    }
    float sum = weights[0] + weights[1] + weights[2] + weights[3];
    if (sum == 0) weights[0] = sum = 1;
    for (int i = 0; i < 4; i++) weights[i] /= sum;
    return vertex;
}

/* Marks a vertex's bones in `slots`, and counts those that were not marked. */
static int mark_bones(const placing *p, uint32_t index) {
    const ct_imported_vertex *vertex = &p->geometry->vertices[index];
    int added = 0;
    for (int i = 0; i < 4; i++) {
        if (!is_held_by(p, vertex, i) || p->slots[vertex->bones[i]]) continue;
        p->slots[vertex->bones[i]] = 1;
        added++;
    }
    return added;
}

/* Makes a mesh of the marked bones and some triangles. With `used`, it has only those vertices. */
static void add_piece(placing *p, const uint32_t *indices, int index_count, const uint32_t *used,
                      int vertex_count) {
    ct_draft *draft = p->fitting->draft;
    int most_bones =
        p->from->bone_count < CT_MAX_MESH_BONES ? p->from->bone_count : CT_MAX_MESH_BONES;
    ct_bone_def *bones = ct_draft_allocate(draft, most_bones + 1, sizeof *bones);
    ct_mesh_vertex *vertices = ct_draft_allocate(draft, vertex_count, sizeof *vertices);
    uint32_t *wound = ct_draft_grow(draft, indices, index_count, 0, sizeof *wound);
    ct_mesh_def *mesh = bones && vertices && wound ? ct_array_add(p->out, 1) : NULL;
    draft->load->out_of_memory |= !mesh;
    if (!mesh) return;
    *mesh = p->mesh;
    mesh->bones = bones;
    bones[mesh->bone_count++] = p->own_bone;
    for (int b = 0; b < p->from->bone_count; b++) {
        if (!p->slots[b]) continue;
        const ct_imported_bone *bone = &p->from->bones[b];
        p->slots[b] = mesh->bone_count;
        bones[mesh->bone_count++] = (ct_bone_def){p->fitting->nodes[bone->node].joint,
                                                  ct_transform_mul(&bone->bind, &p->to_mesh)};
    }
    for (int i = 0; i < vertex_count; i++)
        vertices[i] = place_vertex(p, &p->geometry->vertices[used ? used[i] : (uint32_t)i]);
    for (int i = 0; !p->is_mirrored && i < index_count; i += 3) {
        wound[i + 1] = indices[i + 2];
        wound[i + 2] = indices[i + 1];
    }
    mesh->vertices = vertices;
    mesh->vertex_count = vertex_count;
    mesh->indices = wound;
    mesh->index_count = index_count;
}

/* A piece ends once the next triangle's twelve bones might not fit. */
static void add_pieces(placing *p) {
    enum { MOST_BONES = CT_MAX_MESH_BONES - 1 - 12 };
    ct_draft *draft = p->fitting->draft;
    const ct_imported_geometry *geometry = p->geometry;
    uint32_t *used = ct_draft_allocate(draft, geometry->vertex_count, sizeof *used);
    uint32_t *numbers = ct_draft_allocate(draft, geometry->vertex_count, sizeof *numbers);
    uint32_t *indices = ct_draft_allocate(draft, geometry->index_count, sizeof *indices);
    for (int at = 0;
         used && numbers && indices && at < geometry->index_count && ct_draft_ok(draft);) {
        memset(p->slots, 0, (size_t)p->from->bone_count * sizeof *p->slots);
        uint32_t vertex_count = 0;
        int index_count = 0;
        for (int bones = 0; at < geometry->index_count && (at % 3 != 0 || bones <= MOST_BONES);
             at++) {
            uint32_t index = geometry->indices[at];
            if (numbers[index] >= vertex_count || used[numbers[index]] != index) {
                used[numbers[index] = vertex_count++] = index;
                bones += mark_bones(p, index);
            }
            indices[index_count++] = numbers[index];
        }
        add_piece(p, indices, index_count, used, (int)vertex_count);
    }
}

static bool is_stretched(const ct_transform *t) {
    float x = ct_vec3_dot(t->x, t->x), y = ct_vec3_dot(t->y, t->y), z = ct_vec3_dot(t->z, t->z);
    float shear = fabsf(ct_vec3_dot(t->x, t->y)) + fabsf(ct_vec3_dot(t->y, t->z)) +
                  fabsf(ct_vec3_dot(t->z, t->x));
    return fabsf(x - y) + fabsf(x - z) + shear > 1e-3f * x;
}

/* ct_transform_invert gives up on a small volume, which two scales of 0.001 already make. */
static bool invert(const ct_transform *t, ct_transform *inverse) {
    if (ct_transform_invert(t, inverse)) return true;
    const ct_transform growth = ct_transform_of(ct_vec3_of(0, 0, 0), ct_quat_identity(), 1e6f);
    ct_transform grown = ct_transform_mul(t, &growth);
    if (!ct_transform_invert(&grown, &grown)) return false;
    *inverse = ct_transform_mul(&growth, &grown);
    return true;
}

static void fit_mesh(ct_fitting *fitting, int node, const ct_imported_mesh *from, ct_array *out) {
    const ct_fitted_node *holder = &fitting->nodes[node];
    const ct_imported_material *material = &from->material;
    placing p = {fitting, from, from->geometry, holder->rest, .out = out};
    p.slots = ct_draft_allocate(fitting->draft, from->bone_count, sizeof *p.slots);
    if (!p.slots || p.geometry->index_count == 0) return;
    int bones = 0;
    for (int i = 0; i < p.geometry->vertex_count; i++) bones += mark_bones(&p, (uint32_t)i);
    if (!ct_transform_invert(&p.rest, &p.to_mesh)) { /* release 0.1 left such a mesh out */
        fitting->draft->load->differs |= 1 << CT_MISREAD_MODELS;
        if (fitting->draft->load->follows) return;
        /* A skin takes nothing from the node that shows it. */
        if (bones > 0) p.rest = p.to_mesh = ct_transform_identity();
    }
    if (bones == 0 && holder->is_gone) return;
    p.is_mirrored = ct_vec3_dot(p.rest.x, ct_vec3_cross(p.rest.y, p.rest.z)) < 0;
    p.is_stretched = is_stretched(&p.rest);
    p.own_bone.joint = holder->joint;
    if (holder->joint >= 0) invert(&fitting->joint_rests[holder->joint], &p.own_bone.bind);
    p.mesh = (ct_mesh_def){fitting->model->nodes[node].name, .color = material->color,
                           .emissive = material->emissive, .two_sided = material->two_sided};
    if (material->blended)
        p.mesh.blend = (ct_blend){CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};
    fit_texture(&p);
    if (bones < CT_MAX_MESH_BONES) {
        add_piece(&p, p.geometry->indices, p.geometry->index_count, NULL, p.geometry->vertex_count);
    } else {
        add_pieces(&p);
    }
}

void ct_fit_meshes(ct_fitting *fitting) {
    ct_draft *draft = fitting->draft;
    ct_array meshes = CT_ARRAY_OF(ct_mesh_def, &draft->load->assets->def.allocator);
    for (int i = 0; i < fitting->model->node_count; i++) {
        const ct_imported_node *node = &fitting->model->nodes[i];
        for (int m = 0; m < node->mesh_count && ct_draft_ok(draft); m++)
            fit_mesh(fitting, i, &node->meshes[m], &meshes);
    }
    draft->def.meshes = ct_draft_grow(draft, meshes.items, meshes.count, 0, sizeof(ct_mesh_def));
    draft->def.mesh_count = draft->def.meshes ? meshes.count : 0;
    ct_array_free(&meshes);
}
