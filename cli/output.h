/* Writing files. Every output of every command goes through here, under one rule: it is written
 * under a hidden temporary name, synced, and renamed once it is whole, and it replaces only what
 * its cli_overwrite allows. A call that returns false has printed its message. */
#ifndef CT_CLI_OUTPUT_H
#define CT_CLI_OUTPUT_H

#include "cli/cli.h"

/* What an output may replace; see inputs.h for what counts as an input. */
typedef enum cli_overwrite {
    CLI_OVERWRITE_NOTHING, /* the message points to --force */
    CLI_OVERWRITE_OUTPUTS, /* any file but an input */
    CLI_OVERWRITE_FORCED,  /* any file, but an input that would change is backed up first */
    CLI_OVERWRITE_EDITED   /* any file: the new one is the old one as the user has edited it */
} cli_overwrite;

static inline cli_overwrite cli_overwrite_if(bool force) {
    return force ? CLI_OVERWRITE_FORCED : CLI_OVERWRITE_NOTHING;
}

/* It must not move while it is open. */
typedef struct cli_output {
    FILE *stream;     /* to write to; a library may open `temporary` instead */
    const char *path; /* as given */
    cli_overwrite overwrite;
    bool in_place; /* a device or a pipe; `target` and `temporary` are then `path` */
    bool synced, ready;
    int failure;                   /* the errno of a failed write or sync */
    char target[CLI_PATH_SIZE];    /* `path`, absolute and with symbolic links followed */
    char temporary[CLI_PATH_SIZE]; /* beside `target`, with its extension */
} cli_output;

bool cli_output_open(cli_output *output, const char *path, cli_overwrite overwrite);
/* The first two steps of finishing, to take early. They print nothing and may run on any thread. */
void cli_output_flush(cli_output *output);
void cli_output_sync(cli_output *output);
/* Does all that can fail but the rename, for outputs that must take their places together. */
bool cli_output_finish(cli_output *output);
/* Finishes it if need be, and puts it in its place. Either way it is closed. */
bool cli_output_commit(cli_output *output);
/* Drops what was written. Does nothing to an output that is zeroed or committed. */
void cli_output_abandon(cli_output *output);
/* Keeps a power cut from undoing what was done in the output's folder while keeping what comes
 * next. */
void cli_output_sync_folder(const cli_output *output);

/* A turn at a file that is read and then replaced. It must not move while it is held. */
typedef struct cli_lock {
    FILE *stream;
    char name[CLI_PATH_SIZE];
} cli_lock;

/* Waits until no other command holds the lock of `path`. Where no lock can be made it holds none
 * and prints nothing: if the folder is at fault, writing the file will say so. */
void cli_lock_take(cli_lock *lock, const char *path);
void cli_lock_release(cli_lock *lock);

/* Makes the folders that lead to the file `path`. */
bool cli_make_parent_folders(const char *path);
/* Joins `folder`, which may be NULL, and `path`, and makes the folders that lead to that file. */
bool cli_prepare_path(char whole[CLI_PATH_SIZE], const char *folder, const char *path);
/* Does that, and writes the file. */
bool cli_save(const char *folder, const char *path, const void *bytes, size_t size,
              cli_overwrite overwrite);
/* Copies a file to the first free name of NAME.bak, NAME.bak2 and so on, and warns with `why`. */
bool cli_back_up(const char *path, const char *why);

#endif
