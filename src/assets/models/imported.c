/* Importing a glTF or FBX file, and its nodes and animations as joints and clips. */
#include "assets/models/imported.h"
#include "assets/path.h"

#include <stdlib.h>
#include <string.h>

static void *allocate(void *user, size_t count, size_t size) {
    return ct_load_allocate(((ct_fitting *)user)->draft->load, count, size);
}

/* What a model names is looked for in the mounts alone. */
static const void *read_part(void *user, const char *path, size_t *size) {
    const ct_fitting *fitting = user;
    ct_load *load = fitting->draft->load;
    const ct_source *part = ct_draft_probe(fitting->draft, fitting->source, CT_FOLDER_BESIDE, path);
    ct_file file = {0};
    if (!part || ct_load_read(load, part, &file, NULL) != CT_OK) return NULL;
    ct_load_part(load, &(ct_link){CT_ASSET_DATA, CT_FOLDER_BESIDE, path, .from = fitting->source});
    void *copy = ct_load_allocate(load, file.size + 1, 1);
    if (copy && file.size > 0) memcpy(copy, file.bytes, file.size);
    *size = file.size;
    ct_assets_close_file(load->assets, &file);
    return copy;
}

static void run_importer(ct_model_import *import, const ct_file *file) {
    const char *bytes = file->bytes;
    if (file->size < CT_SHORTEST_MODEL) {
        CT_IMPORT_FAIL(import, "the file %s", file->size ? "ends early" : "is empty");
    } else if (strncmp(bytes, "Kaydara", 7) == 0 || bytes[0] == ';' ||
               (ct_path_ends_with(file->name, ".fbx") && strncmp(bytes, "glTF", 4) != 0)) {
        ct_import_assimp(import, true);
    } else {
        ct_import_gltf(import);
    }
}

static bool moves_nothing(const ct_transform *t) {
    ct_transform same = ct_transform_identity();
    return ct_vec3_distance(t->x, same.x) + ct_vec3_distance(t->y, same.y) +
               ct_vec3_distance(t->z, same.z) + ct_vec3_length(t->origin) <
           1e-6f;
}

/* Joints are the nodes that skin, move or mark a place, and those above them that shift them. A
 * node that holds nothing marks a place, as an artist's empties and end bones do. */
static void choose_joints(const ct_imported_model *model, ct_fitted_node *nodes) {
    for (int i = 0; i < model->node_count; i++) {
        const ct_imported_node *node = &model->nodes[i];
        bool is_leaf = i + 1 == model->node_count || node[1].parent != i;
        nodes[i].is_joint |= i > 0 && is_leaf && node->mesh_count == 0;
        for (int m = 0; m < node->mesh_count; m++) {
            const ct_imported_mesh *mesh = &node->meshes[m];
            for (int b = 0; b < mesh->bone_count; b++) {
                if (mesh->bones[b].node >= 0) nodes[mesh->bones[b].node].is_joint = true;
            }
        }
    }
    for (int i = 0; i < model->clip_count; i++) {
        const ct_clip_def *clip = &model->clips[i];
        for (int c = 0; c < clip->channel_count; c++)
            nodes[clip->channels[c].joint].is_joint = true;
    }
    for (int i = model->node_count - 1; i >= 0; i--) {
        int parent = model->nodes[i].parent;
        nodes[i].is_joint |= nodes[i].has_joints_below && !moves_nothing(&model->nodes[i].rest);
        if (parent >= 0)
            nodes[parent].has_joints_below |= nodes[i].is_joint || nodes[i].has_joints_below;
    }
}

static void fit_joints(ct_fitting *fitting) {
    ct_draft *draft = fitting->draft;
    const ct_imported_model *model = fitting->model;
    ct_fitted_node *nodes = fitting->nodes =
        ct_draft_allocate(draft, model->node_count, sizeof *nodes);
    ct_joint_def *joints = ct_draft_allocate(draft, model->node_count, sizeof *joints);
    fitting->joint_rests = ct_draft_allocate(draft, model->node_count, sizeof(ct_transform));
    if (!nodes || !joints || !fitting->joint_rests) return;
    choose_joints(model, nodes);
    draft->def.joints = joints;
    for (int i = 0; i < model->node_count; i++) {
        const ct_imported_node *from = &model->nodes[i];
        const ct_fitted_node *parent = from->parent < 0 ? NULL : &nodes[from->parent];
        const ct_transform *local =
            nodes[i].is_joint && from->zero_scales ? &from->unflattened : &from->rest;
        int above = parent ? parent->joint : -1;
        nodes[i].rest = parent ? ct_transform_mul(&parent->rest, local) : *local;
        nodes[i].joint = nodes[i].is_joint ? draft->def.joint_count++ : above;
        nodes[i].is_gone =
            !nodes[i].is_joint && (from->zero_scales > 1 || (parent && parent->is_gone));
        if (!nodes[i].is_joint) continue;
        joints[nodes[i].joint] = (ct_joint_def){from->name, above, .rest = from->rest};
        fitting->joint_rests[nodes[i].joint] = nodes[i].rest;
        if (ct_vec3_length(from->rest.x) > 0) continue;
        ct_draft_fail(draft, fitting->source, CT_ERROR_INVALID,
                      "the matrix of joint \"%s\" is singular or NaN", from->name);
    }
}

static int by_joint(const void *a, const void *b) {
    return ((const ct_channel_def *)a)->joint - ((const ct_channel_def *)b)->joint;
}

static void fit_clip(const ct_fitting *fitting, int number, ct_clip_def *clip) {
    const char *name = clip->name,
               *bar = strrchr(name, '|'); /* FBX puts the armature's name first */
    clip->name = !*name          ? ct_draft_text(fitting->draft, "clip%d", number)
                 : bar && bar[1] ? bar + 1
                                 : name;
    ct_channel_def *channels = (ct_channel_def *)clip->channels;
    for (int i = 0; i < clip->channel_count; i++)
        channels[i].joint = fitting->nodes[channels[i].joint].joint;
    /* An importer's own order would get into the rig's hash. */
    qsort(channels, (size_t)clip->channel_count, sizeof *channels, by_joint);
    int kept = 0; /* only a misreading drives a joint twice */
    for (int i = 0; i < clip->channel_count; i++) {
        kept -= kept > 0 && channels[i].joint == channels[kept - 1].joint;
        channels[kept++] = channels[i];
    }
    clip->channel_count = kept;
}

void ct_draft_import(ct_draft *draft, const ct_source *source, const ct_file *file) {
    ct_load *load = draft->load;
    ct_model_import import = {{file->bytes, file->size, source->asset.name, &load->scratch,
                               &load->reporter, load->error, .follows = load->follows},
                              .allocate = allocate,
                              .read = read_part};
    ct_fitting fitting = {draft, source, .model = &import.model};
    import.user = &fitting;
    run_importer(&import, file);
    load->differs |= import.reading.differs;
    draft->result = load->out_of_memory ? ct_fail_memory(load->error) : import.reading.result;
    if (ct_draft_ok(draft)) fit_joints(&fitting);
    if (!ct_draft_ok(draft)) return;
    draft->def.clips = import.model.clips;
    draft->def.clip_count = import.model.clip_count;
    for (int i = 0; i < import.model.clip_count; i++) fit_clip(&fitting, i, &import.model.clips[i]);
    ct_fit_meshes(&fitting);
    if (ct_draft_ok(draft)) ct_fit_scales(&fitting);
    if (draft->def.joint_count + draft->def.mesh_count == 0)
        ct_draft_fail(draft, source, CT_ERROR_INVALID, "holds neither joints nor triangles");
}
