/* Usage: poses FILE TIME_MS...
 * Prints JSON: a model's joints and the corners of its triangles, in the file's right-handed space,
 * at rest and then at each time of its first clip. */
#include "cantrip/cantrip.h"

#include <stdio.h>
#include <stdlib.h>

static ct_transform joints[CT_MAX_JOINTS];

static void print_vector(ct_vec3 v, bool is_first) {
    printf("%s[%.9g,%.9g,%.9g]", is_first ? "" : ",", -v.x, v.y, v.z);
}

/* The corners are in the file's order, which a mirror reverses. */
static void print_mesh(const ct_mesh_def *mesh, bool is_first) {
    ct_transform bones[CT_MAX_MESH_BONES];
    for (int i = 0; i < mesh->bone_count; i++) {
        const ct_bone_def *bone = &mesh->bones[i];
        bones[i] =
            bone->joint < 0 ? bone->bind : ct_transform_mul(&joints[bone->joint], &bone->bind);
    }
    ct_mesh_vertex *vertices = calloc((size_t)mesh->vertex_count, sizeof *vertices);
    if (!vertices) abort();
    ct_mesh_skin(&(ct_mesh_draw){mesh, .bones = bones}, vertices);
    for (int i = 0; i < mesh->index_count; i++) {
        const ct_mesh_vertex *v = &vertices[mesh->indices[i - i % 3 + (3 - i % 3) % 3]];
        printf("%s[", is_first && i == 0 ? "" : ",");
        print_vector(v->position, true);
        print_vector(v->normal, false);
        printf(",[%.9g,%.9g,%.9g]]", v->u, v->v, v->color.g / 255.0);
    }
    free(vertices);
}

static void print_pose(const ct_rig *rig, int clip, double time_ms) {
    const ct_rig_def *def = ct_rig_get_def(rig);
    ct_rig_sample(rig, clip, time_ms, joints);
    printf("{\"joints\":[");
    for (int i = 0; i < def->joint_count; i++) {
        int parent = def->joints[i].parent;
        if (parent >= 0) joints[i] = ct_transform_mul(&joints[parent], &joints[i]);
        print_vector(joints[i].origin, i == 0);
    }
    printf("],\"corners\":[");
    for (int i = 0; i < def->mesh_count; i++) print_mesh(&def->meshes[i], i == 0);
    printf("]}");
}

int main(int count, char **arguments) {
    ct_error error = {0};
    ct_assets *assets = ct_assets_create(NULL, NULL);
    const ct_rig *rig = ct_assets_rig(assets, arguments[1], &error);
    for (int i = 1; rig && i < count; i++) {
        putchar(i == 1 ? '[' : ',');
        print_pose(rig, i == 1 ? -1 : 0, strtod(arguments[i], NULL));
    }
    puts(rig ? "]" : error.message);
    ct_assets_destroy(assets);
    return rig ? 0 : 1;
}
