#include "cli/play/files.h"

const void *play_files_read(void *user, const char *path, size_t *size, ct_error *error) {
    play_files *files = user;
    play_files_close(files);
    if (ct_assets_read(files->assets, NULL, path, &files->last, error) != CT_OK) return NULL;
    *size = files->last.size;
    return files->last.bytes;
}

void play_files_close(play_files *files) {
    if (files->last.bytes) ct_assets_close(files->assets, &files->last);
}
