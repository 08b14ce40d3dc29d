/* .ski: a skin's meshes, materials and texture names. */
#include "import/angelica/model/model_files.h"

#include <string.h>

static const char MAGIC[] = "IKSA";

enum { WEIGHTED_VERTEX_SIZE = 48, RIGID_VERTEX_SIZE = 32, MESH_SIZE = 20, MATERIAL_SIZE = 70 };
enum { FIRST_WITH_NAMES = 9, FIRST_WITH_TANGENTS = 100, NEWEST = 101, TANGENT_SIZE = 16 };

typedef struct material {
    ct_color diffuse, emissive;
    bool two_sided;
} material;

typedef struct skin_reader {
    ct_binary in;
    ct_skin_file *file;
    const char *const *textures;
    const material *materials;
    int texture_count, material_count;
} skin_reader;

static ct_color read_color(ct_binary *in) {
    uint8_t channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = (uint8_t)(ct_clamp(ct_binary_float(in), 0, 1) * 255 + 0.5f);
    return (ct_color){channels[0], channels[1], channels[2], channels[3]};
}

static material read_material(ct_binary *in) {
    while (ct_binary_unsigned(in, 1) != 0) {}
    material read;
    read_color(in);
    read.diffuse = read_color(in);
    read.emissive = read_color(in);
    read.emissive.a = 0;
    ct_binary_take(in, 5 * sizeof(float));
    read.two_sided = ct_binary_unsigned(in, 1) != 0;
    return read;
}

/* The index of a slot among the mesh's bones, which gain it if need be. */
static uint8_t bone_of_slot(ct_mesh_def *mesh, ct_bone_def *bones, int slot) {
    int index = 0;
    while (index < mesh->bone_count && bones[index].joint != slot) index++;
    if (index == mesh->bone_count) bones[mesh->bone_count++].joint = slot;
    return (uint8_t)index;
}

static void read_weights(skin_reader *reader, ct_mesh_def *mesh, ct_bone_def *bones,
                         ct_mesh_vertex *vertex) {
    float weights[4] = {0, 0, 0, 1};
    for (int i = 0; i < 3; i++) {
        weights[i] = ct_binary_float(&reader->in);
        weights[3] -= weights[i];
    }
    const unsigned char *slots = ct_binary_take(&reader->in, 4);
    for (int i = 0; slots && i < 4 && (i < 3 ? weights[i] != 0 : weights[i] > 0); i++) {
        /* Rounding often leaves a trace of a fourth weight, whose slot holds anything. */
        if (slots[i] > reader->file->slot_count && weights[i] < 1e-4f) continue;
        if (slots[i] > reader->file->slot_count) {
            ct_binary_fail(&reader->in, CT_ERROR_INVALID, "mesh \"%s\" uses bone %d of %d",
                           mesh->name, slots[i], reader->file->slot_count);
        }
        vertex->bones[i] = bone_of_slot(mesh, bones, slots[i]);
        vertex->weights[i] = weights[i];
    }
}

static void read_look(skin_reader *reader, ct_mesh_def *mesh) {
    int texture = ct_binary_int(&reader->in);
    int index = ct_binary_int(&reader->in);
    mesh->texture =
        texture >= 0 && texture < reader->texture_count ? reader->textures[texture] : "";
    mesh->color = (ct_color){255, 255, 255, 255};
    if (index < 0 || index >= reader->material_count) return;
    mesh->color = reader->materials[index].diffuse;
    mesh->emissive = reader->materials[index].emissive;
    mesh->two_sided = reader->materials[index].two_sided;
}

static void read_mesh(skin_reader *reader, ct_mesh_def *mesh, bool weighted) {
    ct_binary *in = &reader->in;
    ct_bone_def bones[CT_MAX_MESH_BONES] = {{0}};
    mesh->name = ct_binary_string(in);
    if (!weighted) bone_of_slot(mesh, bones, ct_binary_int(in));
    read_look(reader, mesh);
    mesh->vertex_count = ct_binary_count(
        in, "vertices", weighted ? WEIGHTED_VERTEX_SIZE : RIGID_VERTEX_SIZE, UINT16_MAX + 1);
    mesh->index_count = ct_binary_count(in, "indices", sizeof(uint16_t), INT32_MAX);
    ct_mesh_vertex *vertices =
        ct_reading_allocate(in->reading, (size_t)mesh->vertex_count + 1, sizeof *vertices);
    uint32_t *indices =
        ct_reading_allocate(in->reading, (size_t)mesh->index_count + 1, sizeof *indices);
    if (!vertices || !indices) return;
    for (int i = 0; i < mesh->vertex_count; i++) {
        ct_mesh_vertex *vertex = &vertices[i];
        vertex->position = ct_binary_vec3(in);
        vertex->weights[0] = weighted ? 0 : 1;
        if (weighted) read_weights(reader, mesh, bones, vertex);
        vertex->normal = ct_binary_vec3(in);
        vertex->u = ct_binary_float(in);
        vertex->v = ct_binary_float(in);
        vertex->color = (ct_color){255, 255, 255, 255};
    }
    for (int i = 0; i < mesh->index_count; i++) {
        indices[i] = ct_binary_unsigned(in, sizeof(uint16_t));
        if (indices[i] < (uint32_t)mesh->vertex_count) continue;
        ct_binary_fail(in, CT_ERROR_INVALID, "mesh \"%s\" uses vertex %u of %d", mesh->name,
                       (unsigned)indices[i], mesh->vertex_count);
    }
    if (reader->file->version >= FIRST_WITH_TANGENTS) {
        ct_binary_take(in, (size_t)mesh->vertex_count * TANGENT_SIZE);
    }
    if (mesh->bone_count == 0) bone_of_slot(mesh, bones, reader->file->slot_count);
    ct_bone_def *kept = ct_reading_allocate(in->reading, (size_t)mesh->bone_count, sizeof *kept);
    if (kept) memcpy(kept, bones, (size_t)mesh->bone_count * sizeof *kept);
    mesh->index_count -= mesh->index_count % 3;
    mesh->vertices = vertices;
    mesh->indices = indices;
    mesh->bones = kept;
}

static void read_header(skin_reader *reader) {
    ct_binary *in = &reader->in;
    ct_skin_file *file = reader->file;
    file->version = ct_binary_version(in, NEWEST);
    if (file->version > FIRST_WITH_NAMES && file->version < FIRST_WITH_TANGENTS) {
        ct_binary_fail(in, CT_ERROR_UNSUPPORTED, "version %d is not known", file->version);
    }
    file->weighted_count = ct_binary_count(in, "weighted meshes", MESH_SIZE, CT_MAX_JOINTS);
    file->mesh_count =
        file->weighted_count + ct_binary_count(in, "rigid meshes", MESH_SIZE, CT_MAX_JOINTS);
    for (int i = 0; i < 2; i++)
        file->unread_count += ct_binary_count(in, "morph meshes", 1, CT_MAX_JOINTS);
    reader->texture_count = ct_binary_count(in, "textures", 4, CT_MAX_JOINTS);
    reader->material_count = ct_binary_count(in, "materials", MATERIAL_SIZE, CT_MAX_JOINTS);
    bool named = file->version >= FIRST_WITH_NAMES;
    int names = named ? ct_binary_count(in, "bone names", 4, CT_MAX_JOINTS) : ct_binary_int(in);
    ct_binary_take(in, sizeof(float));
    int bones = ct_binary_count(in, "bones", 0, CT_MAX_JOINTS);
    file->slot_count = named ? names : bones;
    for (int i = 0; i < 2; i++)
        file->unread_count += ct_binary_count(in, "cloth meshes", 1, CT_MAX_JOINTS);
    ct_binary_take(in, 52);
    in->part = "the names";
    if (named) file->slot_names = ct_binary_strings(in, names);
    reader->textures = ct_binary_strings(in, reader->texture_count);
}

static const void *read_ski(ct_reading *reading) {
    ct_skin_file *file = ct_reading_allocate(reading, 1, sizeof *file);
    if (!file) return NULL;
    skin_reader reader = {.in = ct_binary_of(reading, MAGIC), .file = file};
    read_header(&reader);
    material *materials =
        ct_reading_allocate(reading, (size_t)reader.material_count + 1, sizeof *materials);
    ct_mesh_def *meshes =
        ct_reading_allocate(reading, (size_t)file->mesh_count + 1, sizeof *meshes);
    if (!materials || !meshes) return NULL;
    reader.materials = materials;
    file->meshes = meshes;
    reader.in.part = "the materials";
    for (int i = 0; i < reader.material_count; i++) materials[i] = read_material(&reader.in);
    reader.in.part = "the meshes";
    for (int i = 0; i < file->mesh_count && ct_reading_ok(reading); i++) {
        read_mesh(&reader, &meshes[i], i < file->weighted_count);
    }
    return file;
}

static bool recognize(const ct_reading *reading) {
    return ct_binary_has_magic(reading, MAGIC);
}

static void describe(ct_json_writer *json, const void *content) {
    const ct_skin_file *file = content;
    ct_json_put_int(json, "version", file->version);
    ct_json_put_int(json, "bone_count", file->slot_count);
    ct_describe_meshes(json, file->meshes, file->mesh_count);
    ct_json_put_int(json, "unread_meshes", file->unread_count);
}

const ct_format ct_ski_format = {".ski",           CT_DOCUMENT_SKIN,
                                 "skin",           .recognize = recognize,
                                 .read = read_ski, .describe = describe};
