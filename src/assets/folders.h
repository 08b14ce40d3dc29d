/* An index of folders on disk, for finding a path in any letter case and in either encoding. Each
 * folder is listed once, when it is first needed. */
#ifndef CT_ASSETS_FOLDERS_H
#define CT_ASSETS_FOLDERS_H

#include "assets/disk.h"
#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"

typedef struct ct_folders {
    ct_arena arena;
    ct_array entries, spellings, listings;
    ct_map spelling_by_name, listing_by_path;
    bool out_of_memory; /* in the last call */
} ct_folders;

typedef struct ct_folder_match {
    const char *real;        /* lives until ct_folders_free */
    char path[CT_PATH_SIZE]; /* from the root, as the disk spells it, in UTF-8 */
    const char *raw;         /* in a walk: the same in the disk's own bytes */
} ct_folder_match;

/* The allocator must outlive the index. */
ct_folders ct_folders_of(const ct_allocator *allocator);
void ct_folders_free(ct_folders *folders);

/* Forgets each listing whose folder has changed since, and says whether there were any. */
bool ct_folders_refresh(ct_folders *folders);

/* Looks for the file or folder at a clean `path` under the folder whose true spelling is `root`. */
bool ct_folders_find(ct_folders *folders, const char *root, const char *path, ct_disk_kind kind,
                     ct_folder_match *match);

typedef struct ct_folder_visitor {
    void (*file)(void *user, const ct_folder_match *match);
    /* A folder that cannot be listed. */
    void (*fault)(void *user, const char *path, const ct_error *error);
    void *user;
} ct_folder_visitor;

/* Visits the regular files under `root` in the order of their names. A folder that several links
 * lead to is visited once, and hidden folders such as .git are left out. */
void ct_folders_walk(ct_folders *folders, const char *root, const ct_folder_visitor *visitor);

/* A name from the disk or the command line as UTF-8. A part that is not UTF-8 is GBK. */
void ct_name_to_utf8(const char *name, char *out, size_t capacity);

#endif
