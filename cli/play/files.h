/* Hands the back ends their textures and sounds, from the mounts. */
#ifndef CT_CLI_PLAY_FILES_H
#define CT_CLI_PLAY_FILES_H

#include "cli/cli.h"

/* Holds the file that was read last. Start from `{assets}`. */
typedef struct play_files {
    ct_assets *assets;
    ct_file last;
} play_files;

/* A back end's `read` callback, with a play_files as `user`. */
const void *play_files_read(void *user, const char *path, size_t *size, ct_error *error);
void play_files_close(play_files *files);

#endif
