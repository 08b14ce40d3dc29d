/* The container, behind those of Assimp's calls that open and close a scene. */
#include "glb.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <json_tokener.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION_AT = 4, JSON_SIZE_AT = 12, JSON_AT = 20, CHUNK_HEADER = 8 };

static const char *last_fault = "";

static size_t word_at(const unsigned char *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static void split(ct_glb *glb, const unsigned char *bytes, size_t size) {
    if (size < JSON_AT || memcmp(bytes, "glTF", 4) != 0 || word_at(bytes + VERSION_AT) != 2) {
        ct_glb_fail(glb, "the web build reads only binary glTF 2; export it as a .glb");
        return;
    }
    size_t json_size = word_at(bytes + JSON_SIZE_AT);
    json_tokener *tokener = json_size <= size - JSON_AT ? json_tokener_new() : NULL;
    if (tokener) {
        glb->root = json_tokener_parse_ex(tokener, (const char *)bytes + JSON_AT, (int)json_size);
        json_tokener_free(tokener);
    }
    if (!glb->root) {
        ct_glb_fail(glb, "its JSON is damaged");
    } else if (size - JSON_AT - json_size >= CHUNK_HEADER) {
        glb->binary = bytes + JSON_AT + json_size + CHUNK_HEADER;
        glb->binary_size = (size_t)(bytes + size - glb->binary);
    }
}

static void read_file(ct_glb *glb, const char *name, struct aiFileIO *io) {
    struct aiFile *file = io->OpenProc(io, name, "rb");
    if (!file) {
        ct_glb_fail(glb, "out of memory");
        return;
    }
    size_t size = file->FileSizeProc(file);
    char *bytes = ct_glb_allocate(glb, size, 1);
    if (bytes) split(glb, (const unsigned char *)bytes, file->ReadProc(file, bytes, 1, size));
    io->CloseProc(io, file);
}

const struct aiScene *aiImportFileExWithProperties(const char *pFile, unsigned pFlags,
                                                   struct aiFileIO *pFS,
                                                   const struct aiPropertyStore *pProps) {
    (void)pFlags, (void)pProps;
    last_fault = "out of memory";
    ct_glb *glb = calloc(1, sizeof *glb);
    if (!glb) return NULL;
    glb->arena = ct_arena_of(NULL);
    read_file(glb, pFile, pFS);
    ct_glb_read_materials(glb);
    ct_glb_read_nodes(glb);
    ct_glb_read_clips(glb);
    json_object_put(glb->root);
    if (!glb->fault) return &glb->scene;
    last_fault = glb->fault;
    aiReleaseImport(&glb->scene);
    return NULL;
}

void aiReleaseImport(const struct aiScene *pScene) {
    ct_glb *glb = (ct_glb *)pScene;
    if (glb) ct_arena_free(&glb->arena);
    free(glb);
}

const char *aiGetErrorString(void) {
    return last_fault;
}

/* The settings concern FBX, and splitting meshes of more bones than this reader takes. */
struct aiPropertyStore *aiCreatePropertyStore(void) {
    return NULL;
}

void aiSetImportPropertyInteger(struct aiPropertyStore *store, const char *szName, int value) {
    (void)store, (void)szName, (void)value;
}

void aiReleasePropertyStore(struct aiPropertyStore *p) {
    (void)p;
}
