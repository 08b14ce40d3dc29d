#include "cantrip/assets.h"

#include <string.h>

/* Taken apart again, a reference is also looked for beside the file that made it. */
static const char *take_folder(const char **path) {
    static const char *const FOLDERS[] = {CT_FOLDER_TEXTURES, CT_FOLDER_SOUNDS};
    for (size_t i = 0; i < sizeof FOLDERS / sizeof *FOLDERS; i++) {
        size_t length = strlen(FOLDERS[i]);
        if (strncmp(*path, FOLDERS[i], length) != 0 || (*path)[length] != '/') continue;
        *path += length + 1;
        return FOLDERS[i];
    }
    return NULL;
}

static const void *read_file(void *assets, const char *path, size_t *size, ct_error *error) {
    const char *folder = take_folder(&path);
    ct_file file;
    if (ct_assets_open_reference(assets, folder, path, &file, error) != CT_OK) return NULL;
    *size = file.size;
    return file.bytes;
}

static void release_file(void *assets, const void *bytes) {
    ct_assets_close_file(assets, &(ct_file){.bytes = bytes});
}

ct_files ct_assets_files(ct_assets *assets) {
    return (ct_files){.read = read_file, .release = release_file, .user = assets};
}
