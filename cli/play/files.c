#include "cli/play/files.h"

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

const void *play_files_read(void *user, const char *path, size_t *size, ct_error *error) {
    play_files *files = user;
    play_files_close(files);
    const char *folder = take_folder(&path);
    if (ct_assets_read(files->assets, folder, path, &files->last, error) != CT_OK) return NULL;
    *size = files->last.size;
    return files->last.bytes;
}

void play_files_close(play_files *files) {
    if (files->last.bytes) ct_assets_close(files->assets, &files->last);
}
