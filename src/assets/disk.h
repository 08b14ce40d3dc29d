/* What mounts need from the operating system. Paths are the system's own bytes, with `/`. */
#ifndef CT_ASSETS_DISK_H
#define CT_ASSETS_DISK_H

#include "cantrip/base.h"

enum { CT_PATH_SIZE = 4096 };

typedef enum ct_disk_kind {
    CT_DISK_ABSENT,
    CT_DISK_FILE,
    CT_DISK_FOLDER,
    CT_DISK_SPECIAL /* a pipe, a device or a socket */
} ct_disk_kind;

/* What `path` leads to and, for a file or a folder, its one true spelling: absolute, no links. */
ct_disk_kind ct_disk_resolve(const char *path, char real[CT_PATH_SIZE]);

/* Calls `visit` with each name in the folder until it returns false. */
ct_result ct_disk_list(const char *folder, bool (*visit)(void *user, const char *name), void *user,
                       ct_error *error);

/* Reads a regular file of at most `limit` bytes into a new block, with a zero byte after it. */
ct_result ct_disk_read(const char *path, size_t limit, const ct_allocator *allocator, void **bytes,
                       size_t *size, ct_error *error);

#endif
