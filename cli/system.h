/* What the command needs from the operating system. */
#ifndef CT_CLI_SYSTEM_H
#define CT_CLI_SYSTEM_H

#include "cli/cli.h"

/* The folder that holds the running program. False if the system will not say. */
bool cli_program_folder(char *folder, size_t size);

bool cli_is_terminal(FILE *stream);
int cli_processor_count(void);

/* A link that leads nowhere exists too. */
bool cli_path_exists(const char *path);
bool cli_remove_file(const char *path);

/* A file that takes the place of `path` only once it is whole. */
typedef struct cli_output {
    FILE *stream;                  /* to write to; a library may open `temporary` instead */
    const char *path;              /* as given */
    char target[CLI_PATH_SIZE];    /* `path`, with symbolic links followed */
    char temporary[CLI_PATH_SIZE]; /* beside `target`, with its extension; for a device or a pipe,
                                      which is written in place, the same as `target` */
} cli_output;

/* Each of these prints its own message when it returns false, and leaves `path` as it was. */
bool cli_output_open(cli_output *output, const char *path);
bool cli_output_commit(cli_output *output);
bool cli_write_file(const char *path, const void *bytes, size_t size);
/* Makes the folders that lead to the file `path`. */
bool cli_make_parent_folders(const char *path);

/* Drops what was written. Does nothing to an output that is zeroed or committed. */
void cli_output_abandon(cli_output *output);

#endif
