/* The container, the JSON in it, and whether we can read what it requires. */
#include "base/json_scanner.h"
#include "base/memory.h"
#include "formats/json.h"
#include "import/gltf/gltf.h"

#include <string.h>

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

typedef struct chunks {
    const char *json, *binary;
    size_t json_size, binary_size;
} chunks;

static size_t number_at(const char *at) {
    const unsigned char *bytes = (const unsigned char *)at;
    return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (size_t)bytes[3] << 24;
}

static chunks chunks_of_glb(ct_model_import *import) {
    const char *bytes = import->reading.bytes;
    size_t size = import->reading.size, declared = number_at(bytes + 8);
    chunks found = {0};
    if (declared > size) {
        CT_IMPORT_FAIL(import, "the file ends early, at byte %zu of %zu", size, declared);
    } else if (number_at(bytes + 4) != 2) {
        CT_IMPORT_FAIL(import, "is glTF of version %zu, where 2 is read", number_at(bytes + 4));
    }
    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= size && !found.binary;) {
        size_t length = number_at(bytes + at);
        const char *kind = bytes + at + 4, *content = bytes + at + CHUNK_HEADER;
        if (length > size - at - CHUNK_HEADER) {
            if (at >= declared) break;
            CT_IMPORT_FAIL(import, "the chunk at byte %zu runs past the end of the file", at);
            break;
        }
        if (!found.json && memcmp(kind, "JSON", 4) == 0) {
            found.json = content;
            found.json_size = length;
        } else if (memcmp(kind, "BIN", 4) == 0) {
            found.binary = content;
            found.binary_size = length;
        }
        at += CHUNK_HEADER + length;
        /* Some writers leave the padding out of the length, and some out of the file. */
        if (size - at < CHUNK_HEADER || memcmp(bytes + at + 4, "BIN", 4) != 0)
            at = (at + 3) / 4 * 4;
    }
    if (!found.json) CT_IMPORT_FAIL(import, "has no JSON chunk");
    return found;
}

/* The value of "version" in "asset" begins with 1. */
static bool is_version_1(const char *json, size_t size) {
    ct_json_scanner in = {json, json + size, 1};
    int depth = 0;
    bool in_asset = false, is_next = false;
    for (ct_json_token token; (token = ct_json_next_token(&in)).length > 0;) {
        if (ct_json_token_is(token, ":")) continue;
        if (is_next) return token.start[token.length > 1 && *token.start == '"'] == '1';
        depth += ct_json_token_is(token, "{[") - ct_json_token_is(token, "}]");
        if (depth == 1) in_asset = token.length == 7 && memcmp(token.start, "\"asset\"", 7) == 0;
        is_next = in_asset && depth == 2 && token.length == 9 &&
                  memcmp(token.start, "\"version\"", 9) == 0;
    }
    return false;
}

/* cgltf 1.12 refuses every node with this extension, though a reader may ignore it. */
static void hide_instancing(char *json, size_t size) {
    static const char KEY[] = "\"EXT_mesh_gpu_instancing\"";
    ct_json_scanner in = {json, json + size, 1};
    for (ct_json_token last = {0}, token; (token = ct_json_next_token(&in)).length > 0;
         last = token) {
        if (ct_json_token_is(token, ":") && last.length == strlen(KEY) &&
            memcmp(last.start, KEY, last.length) == 0) {
            json[last.start - json + 1] = '_';
        }
    }
}

/* cgltf does not say where or why it stopped. */
static void explain(ct_model_import *import, const chunks *file, cgltf_result result) {
    ct_reading json = import->reading;
    json.bytes = file->json;
    json.size = file->json_size;
    if (!ct_json_recognize(&json)) {
        CT_IMPORT_FAIL(import,
                       "is not a glTF model: it is damaged, or of another format or version");
    } else if (result != cgltf_result_invalid_json && result != cgltf_result_data_too_short) {
        CT_IMPORT_FAIL(import, "is not valid glTF: a value has the wrong type, an index is out of "
                               "range, or a node has two parents");
    } else if (!ct_json_parse(&json)) {
        import->reading.result = json.result;
    }
    CT_IMPORT_FAIL(import, "is not valid glTF: its JSON is not well formed");
}

static void *allocate(void *import, cgltf_size size) {
    return ct_import_allocate(import, size, 1);
}

static void release(void *import, void *block) {
    (void)import, (void)block;
}

cgltf_memory_options ct_gltf_memory(ct_model_import *import) {
    return (cgltf_memory_options){allocate, release, import};
}

static cgltf_data *parse(ct_model_import *import, const chunks *file) {
    char *json = ct_import_copy(import, file->json, file->json_size);
    if (!json) return NULL;
    hide_instancing(json, file->json_size);
    cgltf_options options = {cgltf_file_type_gltf, .memory = ct_gltf_memory(import)};
    cgltf_data *data = NULL;
    cgltf_result result = cgltf_parse(&options, json, file->json_size, &data);
    if (!ct_import_ok(import)) return NULL;
    if (result != cgltf_result_success) {
        explain(import, file, result);
        return NULL;
    }
    data->bin = file->binary;
    data->bin_size = file->binary_size;
    return data;
}

/* Those for techniques, materials and lights only refine shading, which is the host's. */
static bool is_supported(const char *extension) {
    static const char *const PREFIXES[] = {"KHR_technique", "KHR_mesh_quantization",
                                           "KHR_texture_transform", "KHR_lights_punctual",
                                           "KHR_materials_"};
    for (int i = 0; i < CT_COUNT_OF(PREFIXES); i++) {
        if (strncmp(extension, PREFIXES[i], strlen(PREFIXES[i])) == 0) return true;
    }
    return false;
}

/* Only Assimp unpacks Draco. It lists the nodes and their primitives in our order, and the rest of
 * what it reads is not used. It crashes on a skin without inverse bind matrices. */
static bool unpack_draco(ct_gltf *gltf) {
    for (size_t i = 0; i < gltf->data->skins_count; i++) {
        if (!gltf->data->skins[i].inverse_bind_matrices) return false;
    }
    ct_model_import other = *gltf->import;
    ct_import_assimp(&other, false);
    gltf->unpacked = other.model;
    return ct_import_ok(&other);
}

static void check_needs(ct_gltf *gltf) {
    const cgltf_data *data = gltf->data;
    const char *version = data->asset.min_version ? data->asset.min_version : data->asset.version;
    if (version && version[0] != '2') {
        CT_IMPORT_FAIL(gltf->import, "is not a glTF model: it is of another format or version");
    }
    for (size_t i = 0; i < data->extensions_required_count && ct_import_ok(gltf->import); i++) {
        if (is_supported(data->extensions_required[i])) continue;
        if (strcmp(data->extensions_required[i], "KHR_draco_mesh_compression") == 0 &&
            (gltf->unpacked.nodes || unpack_draco(gltf)))
            continue;
        const char *name = ct_gltf_text(gltf, data->extensions_required[i]);
        ct_reading_fail(&gltf->import->reading, CT_ERROR_UNSUPPORTED, 0,
                        "requires the glTF extension %.80s, which is not read; export it without",
                        name);
    }
}

void ct_import_gltf(ct_model_import *import) {
    const char *bytes = import->reading.bytes;
    size_t size = import->reading.size, mark = memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    bool is_glb = memcmp(bytes, "glTF", 4) == 0;
    if (is_glb ? number_at(bytes + 4) == 1 : is_version_1(bytes + mark, size - mark)) {
        ct_import_assimp(import, false);
        return;
    }
    chunks file = is_glb ? chunks_of_glb(import) : (chunks){bytes + mark, .json_size = size - mark};
    ct_gltf gltf = {import, .data = ct_import_ok(import) ? parse(import, &file) : NULL};
    if (!gltf.data) return;
    check_needs(&gltf);
    ct_gltf_read_nodes(&gltf);
    if (ct_import_ok(import)) ct_gltf_read_meshes(&gltf);
    if (ct_import_ok(import)) ct_gltf_read_clips(&gltf);
}
