/* Reading a file through Assimp, and its nodes and animations as joints and clips. */
#include "assets/models/assimp.h"
#include "assets/path.h"
#include "base/hash.h"
#include "base/memory.h"
#include "formats/gbk.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 1 << 16, USUAL_TICKS_PER_SECOND = 25 };

/* Assimp opens files through these, so that what a model names is looked for in the
 * mounts alone. */
typedef struct file_system {
    ct_draft *draft;
    const ct_source *source;
    const ct_file *main_file;
    const char *main_name;
} file_system;

typedef struct open_file {
    struct aiFile calls;
    ct_file file;
    size_t at;
    bool borrowed;
} open_file;

static size_t read_bytes(struct aiFile *handle, char *out, size_t size, size_t count) {
    open_file *open = (open_file *)handle;
    size_t available = size ? (open->file.size - open->at) / size : 0;
    if (count > available) count = available;
    if (count > 0) memcpy(out, (const char *)open->file.bytes + open->at, size * count);
    open->at += size * count;
    return count;
}

static size_t tell(struct aiFile *handle) {
    return ((open_file *)handle)->at;
}

static size_t size_of(struct aiFile *handle) {
    return ((open_file *)handle)->file.size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *open = (open_file *)handle;
    size_t at = origin == aiOrigin_SET   ? offset
                : origin == aiOrigin_CUR ? open->at + offset
                                         : open->file.size - offset;
    if (at > open->file.size) return aiReturn_FAILURE;
    open->at = at;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_path(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    file_system *files = (file_system *)io->UserData;
    ct_load *load = files->draft->load;
    open_file *open = ct_draft_allocate(files->draft, 1, sizeof *open);
    if (!open) return NULL;
    *open = (open_file){
        {.ReadProc = read_bytes, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        *files->main_file,
        .borrowed = strcmp(ct_path_name(path), files->main_name) == 0};
    if (open->borrowed) return &open->calls;
    const ct_source *part = ct_draft_probe(files->draft, files->source, CT_FOLDER_BESIDE, path);
    if (!part || ct_load_read(load, part, &open->file, NULL) != CT_OK) return NULL;
    ct_load_part(load, &(ct_link){CT_ASSET_DATA, CT_FOLDER_BESIDE, path, .from = files->source});
    return &open->calls;
}

static void close_file(struct aiFileIO *io, struct aiFile *handle) {
    open_file *open = (open_file *)handle;
    if (!open->borrowed)
        ct_assets_close_file(((file_system *)io->UserData)->draft->load->assets, &open->file);
}

/* Assimp chooses its reader by the extension, and we by the content. */
static const char *name_for(const ct_file *file) {
    const char *bytes = file->bytes;
    if (strncmp(bytes, "glTF", 4) == 0) return "model.glb";
    if (strncmp(bytes, "Kaydara", 7) == 0 || bytes[0] == ';') return "model.fbx";
    return ct_path_ends_with(file->name, ".fbx") ? "model.fbx" : "model.gltf";
}

/* Assimp takes some cut files for empty scenes, and says little of others. */
static void check_whole(ct_draft *draft, const ct_source *source, const ct_file *file) {
    enum { GLB_HEADER = 12 };
    const unsigned char *bytes = file->bytes;
    if (file->size < GLB_HEADER) {
        ct_draft_fail(draft, source, CT_ERROR_INVALID, "the file %s",
                      file->size ? "ends early" : "is empty");
    } else if (memcmp(bytes, "glTF", 4) == 0) {
        size_t declared = bytes[8] | bytes[9] << 8 | bytes[10] << 16 | (size_t)bytes[11] << 24;
        if (declared <= file->size) return;
        ct_draft_fail(draft, source, CT_ERROR_INVALID, "the file ends early, at byte %zu of %zu",
                      file->size, declared);
    }
}

static const struct aiScene *read_scene(ct_draft *draft, const ct_source *source,
                                        const ct_file *file) {
    check_whole(draft, source, file);
    if (!ct_draft_ok(draft)) return NULL;
    file_system files = {draft, source, file, name_for(file)};
    struct aiFileIO io = {open_path, close_file, (aiUserData)&files};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    /* One bone of each mesh is kept for its own node. */
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_SBBC_MAX_BONES, CT_MAX_MESH_BONES - 1);
    unsigned steps = aiProcess_Triangulate | aiProcess_GenSmoothNormals | aiProcess_GlobalScale |
                     aiProcess_SplitByBoneCount;
    const struct aiScene *scene =
        aiImportFileExWithProperties(files.main_name, steps, &io, settings);
    aiReleasePropertyStore(settings);
    if (scene && scene->mRootNode) return scene;
    char cause[300];
    ct_name_to_utf8(aiGetErrorString(), cause, sizeof cause);
    for (char *c = cause; *c; c++) *c = (char)((unsigned char)*c < ' ' ? ' ' : *c);
    ct_draft_fail(draft, source, CT_ERROR_INVALID, "is not a usable glTF or FBX model: %s",
                  strstr(cause, "No suitable reader")
                      ? "it is damaged, or of another format or version"
                      : cause);
    aiReleaseImport(scene);
    return NULL;
}

static uint64_t key_of(const struct aiString *name) {
    return ct_hash_text(0, name->data) | 1;
}

ct_import_node *ct_import_find(const ct_import *import, const struct aiString *name) {
    int index = ct_map_get(&import->by_name, key_of(name));
    return index < 0 ? NULL : ct_array_at(&import->nodes, index);
}

ct_transform ct_import_matrix(const struct aiMatrix4x4 *m) {
    return (ct_transform){{m->a1, 0 - m->b1, 0 - m->c1},
                          {0 - m->a2, m->b2, m->c2},
                          {0 - m->a3, m->b3, m->c3},
                          {0 - m->a4, m->b4, m->c4}};
}

const char *ct_import_text(ct_import *import, const struct aiString *text) {
    char utf8[sizeof text->data];
    ct_name_to_utf8(text->data, utf8, sizeof utf8);
    return ct_draft_text(import->draft, "%s", utf8);
}

static void list_nodes(ct_import *import, const struct aiNode *node, int parent, int depth) {
    ct_draft *draft = import->draft;
    int index = import->nodes.count;
    if (depth > CT_MAX_JOINT_DEPTH || index >= MOST_NODES) {
        ct_draft_fail(draft, import->source, CT_ERROR_LIMIT,
                      "has more than %d nodes, or nests them more than %d deep", MOST_NODES,
                      CT_MAX_JOINT_DEPTH);
    }
    if (!ct_draft_ok(draft)) return;
    ct_import_node added = {node, parent, .rest = ct_import_matrix(&node->mTransformation)};
    if (parent >= 0) {
        added.rest =
            ct_transform_mul(&((ct_import_node *)import->nodes.items)[parent].rest, &added.rest);
    }
    /* A node that holds nothing marks a place, as an artist's empties and end bones do. */
    added.is_joint = parent >= 0 && node->mNumMeshes + node->mNumChildren == 0;
    bool is_first = !ct_import_find(import, &node->mName);
    if (!ct_array_append(&import->nodes, &added, 1) ||
        (is_first && !ct_map_set(&import->by_name, key_of(&node->mName), index))) {
        draft->load->out_of_memory = true;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        list_nodes(import, node->mChildren[i], index, depth + 1);
}

static void mark_joint(const ct_import *import, const struct aiString *name) {
    ct_import_node *node = ct_import_find(import, name);
    if (node) node->is_joint = true;
}

static bool moves_nothing(const struct aiMatrix4x4 *matrix) {
    ct_transform t = ct_import_matrix(matrix), same = ct_transform_identity();
    return ct_vec3_distance(t.x, same.x) + ct_vec3_distance(t.y, same.y) +
               ct_vec3_distance(t.z, same.z) + ct_vec3_length(t.origin) <
           1e-6f;
}

/* Joints are the nodes that skin, move or mark a place, and those above them that shift them. */
static void choose_joints(const ct_import *import) {
    const struct aiScene *scene = import->scene;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[i];
        for (unsigned b = 0; b < mesh->mNumBones; b++) mark_joint(import, &mesh->mBones[b]->mName);
    }
    for (unsigned i = 0; i < scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = scene->mAnimations[i];
        for (unsigned c = 0; c < animation->mNumChannels; c++)
            mark_joint(import, &animation->mChannels[c]->mNodeName);
    }
    ct_import_node *nodes = import->nodes.items;
    for (int i = import->nodes.count - 1; i >= 0; i--) {
        nodes[i].is_joint |=
            nodes[i].has_joints_below && !moves_nothing(&nodes[i].node->mTransformation);
        if (nodes[i].parent < 0) continue;
        nodes[nodes[i].parent].has_joints_below |= nodes[i].is_joint || nodes[i].has_joints_below;
    }
}

static void import_joints(ct_import *import) {
    ct_rig_def *rig = &import->draft->def;
    ct_import_node *nodes = import->nodes.items;
    ct_joint_def *joints = ct_draft_allocate(import->draft, import->nodes.count, sizeof *joints);
    import->joint_rests =
        ct_draft_allocate(import->draft, import->nodes.count, sizeof(ct_transform));
    if (!joints || !import->joint_rests) return;
    choose_joints(import);
    rig->joints = joints;
    for (int i = 0; i < import->nodes.count; i++) {
        const struct aiNode *node = nodes[i].node;
        int above = nodes[i].parent < 0 ? -1 : nodes[nodes[i].parent].joint;
        nodes[i].joint = nodes[i].is_joint ? rig->joint_count++ : above;
        if (!nodes[i].is_joint) continue;
        ct_joint_def *joint = &joints[nodes[i].joint];
        *joint = (ct_joint_def){ct_import_text(import, &node->mName), above,
                                .rest = ct_import_matrix(&node->mTransformation)};
        import->joint_rests[nodes[i].joint] = nodes[i].rest;
        if (ct_vec3_length(joint->rest.x) > 0) continue;
        ct_draft_fail(import->draft, import->source, CT_ERROR_INVALID,
                      "the matrix of joint \"%s\" is singular or NaN", joint->name);
    }
}

static ct_clip_keys vector_keys(ct_draft *draft, const struct aiVectorKey *keys, unsigned count,
                                double tick_ms, float x_sign) {
    float *times = ct_draft_allocate(draft, (int)count, sizeof(float));
    ct_vec3 *values = ct_draft_allocate(draft, (int)count, sizeof *values);
    if (!times || !values) return (ct_clip_keys){0};
    for (unsigned i = 0; i < count; i++) {
        times[i] = (float)(keys[i].mTime * tick_ms);
        values[i] = ct_vec3_of(keys[i].mValue.x * x_sign, keys[i].mValue.y, keys[i].mValue.z);
    }
    return (ct_clip_keys){times, (const float *)values, (int)count};
}

static ct_clip_keys rotation_keys(ct_draft *draft, const struct aiQuatKey *keys, unsigned count,
                                  double tick_ms) {
    float *times = ct_draft_allocate(draft, (int)count, sizeof(float));
    ct_quat *values = ct_draft_allocate(draft, (int)count, sizeof *values);
    if (!times || !values) return (ct_clip_keys){0};
    for (unsigned i = 0; i < count; i++) {
        struct aiQuaternion q = keys[i].mValue;
        times[i] = (float)(keys[i].mTime * tick_ms);
        values[i] = (ct_quat){q.x, -q.y, -q.z, q.w};
    }
    return (ct_clip_keys){times, (const float *)values, (int)count};
}

static int by_joint(const void *a, const void *b) {
    return ((const ct_channel_def *)a)->joint - ((const ct_channel_def *)b)->joint;
}

static void import_clip(ct_import *import, const struct aiAnimation *animation, int number,
                        ct_clip_def *clip) {
    ct_draft *draft = import->draft;
    double tick_ms = 1000 / (animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond
                                                            : USUAL_TICKS_PER_SECOND);
    const char *name = ct_import_text(import, &animation->mName);
    const char *bar = strrchr(name, '|'); /* FBX puts the armature's name first */
    clip->name = !*name ? ct_draft_text(draft, "clip%d", number) : bar && bar[1] ? bar + 1 : name;
    clip->end_ms = (float)fmax(animation->mDuration * tick_ms, 0);
    ct_channel_def *channels =
        ct_draft_allocate(draft, (int)animation->mNumChannels, sizeof *channels);
    bool *driven = ct_draft_allocate(draft, draft->def.joint_count, sizeof *driven);
    clip->channels = channels;
    for (unsigned i = 0; channels && driven && i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *keys = animation->mChannels[i];
        const ct_import_node *node = ct_import_find(import, &keys->mNodeName);
        if (!node || driven[node->joint]) continue;
        driven[node->joint] = true;
        ct_channel_def *channel = &channels[clip->channel_count++];
        channel->joint = node->joint;
        channel->position =
            vector_keys(draft, keys->mPositionKeys, keys->mNumPositionKeys, tick_ms, -1);
        channel->rotation =
            rotation_keys(draft, keys->mRotationKeys, keys->mNumRotationKeys, tick_ms);
        channel->scale = vector_keys(draft, keys->mScalingKeys, keys->mNumScalingKeys, tick_ms, 1);
    }
    /* Assimp lists them in the order of a hash table, which would get into the rig's hash. */
    if (channels) qsort(channels, (size_t)clip->channel_count, sizeof *channels, by_joint);
}

void ct_draft_import(ct_draft *draft, const ct_source *source, const ct_file *file) {
    const struct aiScene *scene = read_scene(draft, source, file);
    if (!scene) return;
    const ct_allocator *allocator = &draft->load->assets->def.allocator;
    ct_import import = {draft, source, scene, CT_ARRAY_OF(ct_import_node, allocator),
                        .by_name.allocator = allocator};
    list_nodes(&import, scene->mRootNode, -1, 0);
    import_joints(&import);
    ct_clip_def *clips = ct_draft_allocate(draft, (int)scene->mNumAnimations, sizeof *clips);
    draft->def.clips = clips;
    for (int i = 0; clips && i < (int)scene->mNumAnimations; i++) {
        import_clip(&import, scene->mAnimations[i], i, &clips[draft->def.clip_count++]);
    }
    if (ct_draft_ok(draft)) ct_import_meshes(&import);
    if (ct_draft_ok(draft)) ct_import_rescale(&import);
    if (draft->def.joint_count + draft->def.mesh_count == 0) {
        ct_draft_fail(draft, source, CT_ERROR_INVALID, "holds neither joints nor triangles");
    }
    ct_map_free(&import.by_name);
    ct_array_free(&import.nodes);
    aiReleaseImport(scene);
}
