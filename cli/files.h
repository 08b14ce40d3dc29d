/* What writing files needs from the operating system. Commands use output.h, not this.
 * A call that fails sets errno and prints nothing. */
#ifndef CT_CLI_FILES_H
#define CT_CLI_FILES_H

#include "cli/cli.h"

typedef struct cli_file_facts {
    bool exists;    /* a link that leads nowhere does not */
    bool is_stream; /* a device, a pipe, or the file that stdout or stderr goes to */
    bool is_folder;
    uint64_t volume, number; /* the same for every name of one file */
    uint64_t size;
} cli_file_facts;

cli_file_facts cli_examine(const char *path);
/* The absolute path with forward slashes and no links. Only the file's folder has to exist. */
bool cli_resolve_path(const char *path, char real[CLI_PATH_SIZE]);
bool cli_make_folder(const char *path);
bool cli_remove_file(const char *path);
/* Calls `visit` with the name of everything in a folder, if there is one. */
void cli_list_folder(const char *folder, void (*visit)(void *user, const char *name), void *user);

FILE *cli_open_stream(const char *path);
bool cli_sync_file(FILE *stream);
/* Makes the renames and removals so far in a folder outlast a power cut. */
void cli_sync_folder(const char *folder);

/* Creates a file that is to replace `target`. It fills in the XXXXXX that ends `name` but for
 * `extension_length` bytes. `name` must stay where it is until one of the next two calls. */
FILE *cli_temporary_create(char *name, int extension_length, const char *target);
/* Both close the stream, and neither leaves the temporary file. */
bool cli_temporary_rename(FILE *stream, const char *name, const char *target);
void cli_temporary_discard(FILE *stream, const char *name);
/* Removes a temporary file unless the command that created it is still running. */
void cli_temporary_remove_stale(const char *name);

/* Creates a temporary file that one command at a time can hold. If another does, it waits, or
 * fails with EWOULDBLOCK. Let go of it with cli_temporary_discard. */
FILE *cli_temporary_claim(const char *name, bool wait);

#endif
