/* Assimp opens files through these, so that what a model names is looked for in the mounts alone.
 */
#include "import/assimp/assimp.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <string.h>

typedef struct file_system {
    ct_model_import *import;
    const char *main_name;
} file_system;

typedef struct open_file {
    struct aiFile calls;
    const char *bytes;
    size_t size, at;
} open_file;

static size_t read_bytes(struct aiFile *handle, char *out, size_t size, size_t count) {
    open_file *open = (open_file *)handle;
    size_t available = size ? (open->size - open->at) / size : 0;
    if (count > available) count = available;
    if (count > 0) memcpy(out, open->bytes + open->at, size * count);
    open->at += size * count;
    return count;
}

static size_t tell(struct aiFile *handle) {
    return ((open_file *)handle)->at;
}

static size_t size_of(struct aiFile *handle) {
    return ((open_file *)handle)->size;
}

static enum aiReturn seek(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    open_file *open = (open_file *)handle;
    size_t at = origin == aiOrigin_SET   ? offset
                : origin == aiOrigin_CUR ? open->at + offset
                                         : open->size - offset;
    if (at > open->size) return aiReturn_FAILURE;
    open->at = at;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_path(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    const file_system *files = (file_system *)io->UserData;
    ct_model_import *import = files->import;
    open_file *open = ct_import_allocate(import, 1, sizeof *open);
    if (!open) return NULL;
    *open = (open_file){
        {.ReadProc = read_bytes, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek},
        .bytes = import->reading.bytes,
        .size = import->reading.size};
    if (strcmp(ct_assimp_file_name(path), files->main_name) != 0)
        open->bytes = import->read(import->user, path, &open->size);
    return open->bytes ? &open->calls : NULL;
}

static void close_file(struct aiFileIO *io, struct aiFile *handle) {
    (void)io, (void)handle;
}

const char *ct_assimp_file_name(const char *path) {
    for (const char *c = path; *c; c++) {
        if (*c == '/' || *c == '\\') path = c + 1;
    }
    return path;
}

const struct aiScene *ct_assimp_open(ct_model_import *import, bool is_fbx, bool pivots) {
    /* Assimp chooses its reader by the extension, and we by the content. */
    bool is_glb = memcmp(import->reading.bytes, "glTF", 4) == 0;
    file_system files = {import, is_fbx ? "model.fbx" : is_glb ? "model.glb" : "model.gltf"};
    struct aiFileIO io = {open_path, close_file, (aiUserData)&files};
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, pivots);
    unsigned steps = aiProcess_Triangulate | aiProcess_GenSmoothNormals | aiProcess_GlobalScale;
    const struct aiScene *scene =
        aiImportFileExWithProperties(files.main_name, steps, &io, settings);
    aiReleasePropertyStore(settings);
    if (scene && scene->mRootNode) return scene;
    const char *said = aiGetErrorString();
    char *cause = ct_import_copy(import, said, strlen(said));
    for (char *c = cause; c && *c; c++) *c = (char)((unsigned char)*c < ' ' ? ' ' : *c);
    const char *text = !cause || strstr(cause, "No suitable reader")
                           ? "it is damaged, or of another format or version"
                           : ct_import_text(import, cause);
    CT_IMPORT_FAIL(import, "is not a usable %s model: %s", is_fbx ? "FBX" : "glTF 1", text);
    aiReleaseImport(scene);
    return NULL;
}
