/* What mounts need from the operating system. Paths are the system's own bytes, with `/`; on
 * Windows they are UTF-8. */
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

/* File times move in ticks, so a second change this soon after the first may leave them alone. */
enum { CT_DISK_SETTLING_MS = 50 };

/* A number that changes when a file is saved, or a folder gains or loses a name, and goes on
 * changing until that has settled. Never 0. */
uint64_t ct_disk_stamp(const char *path);
/* Stamps are odd, so this differs from every one. */
enum { CT_STAMP_OUTDATED = 2 };

/* Calls `visit` with each name in the folder until it returns false. */
ct_result ct_disk_list(const char *folder, bool (*visit)(void *user, const char *name), void *user,
                       ct_error *error);

/* An open regular file. Others may still replace or remove it. */
typedef struct ct_disk_file {
    intptr_t handle;
    uint64_t size;
} ct_disk_file;

ct_result ct_disk_open(const char *path, ct_disk_file *file, ct_error *error);
/* Reads exactly `size` bytes, on any thread. */
ct_result ct_disk_read_at(const ct_disk_file *file, uint64_t offset, void *bytes, size_t size,
                          ct_error *error);
void ct_disk_close(const ct_disk_file *file);

/* Reads a regular file of at most `limit` bytes into a new block, with a zero byte after it. */
ct_result ct_disk_read(const char *path, size_t limit, const ct_allocator *allocator, void **bytes,
                       size_t *size, ct_error *error);
/* The block for a file of `size` bytes and the zero after them, unless that is above `limit`. */
ct_result ct_disk_make_room(uint64_t size, size_t limit, const ct_allocator *allocator,
                            void **bytes, ct_error *error);

#endif
