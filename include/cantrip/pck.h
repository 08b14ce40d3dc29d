/* The .pck archives, versions 2.1 to 2.3, with their .pkx parts.
 *
 *     ct_pck *pck = ct_pck_open("gfx.pck", NULL, &error);
 *     ct_pck_read(pck, ct_pck_find(pck, "gfx/fire.gfx"), &bytes, &error);
 *
 * To play what an archive holds, mount it instead; see assets.h. An open archive never changes, so
 * any number of threads may read it at once. docs/limits.md gives the limits.
 */
#ifndef CANTRIP_PCK_H
#define CANTRIP_PCK_H

#include "cantrip/document.h"

CT_BEGIN_DECLS

/* Each part but the last holds this many bytes. */
#define CT_PCK_PART_SIZE 0x7FFFFF00U
#define CT_MAX_PCK_PARTS 64
/* How the name of a file begins while Cantrip writes it. A killed program may leave one behind. */
#define CT_TEMPORARY_PREFIX ".cantrip-"

typedef struct ct_pck ct_pck;
typedef struct ct_pck_writer ct_pck_writer;

/* What tells one game's archives from another's. All zero stands for no keys. */
typedef struct ct_pck_keys {
    uint32_t guards[2], keys[2];
} ct_pck_keys;

/* The keys of the game with this number: 0 for Perfect World and Jade Dynasty, 111 for Hot Dance
 * Party, 121 for Ether Saga and 131 for Forsaken World. */
CT_API ct_pck_keys ct_pck_keys_of_game(int game);

typedef struct ct_pck_options {
    ct_allocator allocator;
    ct_pck_keys keys;     /* used if their guards match; games 0 to 999 are recognised without */
    size_t max_file_size; /* bytes; a larger entry is refused unread. Default 2 GiB */
} ct_pck_options;

typedef struct ct_pck_info {
    int version; /* 21, 22 or 23 */
    int game;    /* -1 for keys of no numbered game */
    ct_pck_keys keys;
    bool scrambled;
    int part_count, entry_count;
    uint64_t size; /* bytes, over all parts */
} ct_pck_info;

typedef struct ct_pck_entry {
    /* With forward slashes. A stored byte that is no part of a GBK character appears as U+F700 plus
     * that byte, and is packed as that byte again. It lives as long as the archive. */
    const char *path;
    uint32_t size, stored_size;
    bool escapes; /* written to disk, `path` would not stay within its folder */
} ct_pck_entry;

/* Reads the index, and keeps the parts open. `options` may be NULL. */
CT_API ct_pck *ct_pck_open(const char *path, const ct_pck_options *options, ct_error *error);
/* NULL is allowed. */
CT_API void ct_pck_close(ct_pck *pck);

CT_API ct_pck_info ct_pck_get_info(const ct_pck *pck);
/* Of two entries with one path, only the later is there. An index out of range gives zeroes. */
CT_API ct_pck_entry ct_pck_get_entry(const ct_pck *pck, int index);
/* The index of the entry at `path`, in any letter case and with either slash; -1 for none. */
CT_API int ct_pck_find(const ct_pck *pck, const char *path);
/* Free the bytes with ct_buffer_free. An entry whose sizes do not match its data is an error. */
CT_API ct_result ct_pck_read(const ct_pck *pck, int index, ct_buffer *out, ct_error *error);

/* The name of a part, counted from 0: x.pck, x.pkx, x.pkx1 and so on. False if it does not fit. */
CT_API bool ct_pck_part_name(const char *path, int part, char *name, size_t capacity);

typedef struct ct_pck_writer_def {
    /* Stores bytes in a part, and returns false if it cannot. Parts are filled in order, and only
     * the first 16 bytes of the archive are ever written twice. */
    bool (*write)(void *user, int part, uint32_t offset, const void *bytes, size_t size);
    /* Optional, for ct_pck_writer_add_folder: whether to take a file, and how far it has got. */
    bool (*takes)(void *user, const char *path);
    void (*progress)(void *user, int done, int total);
    void *user;

    ct_allocator allocator;
    ct_pck_keys keys;   /* default game 0's */
    int version;        /* 21, 22 or 23; default 22. Only 23 may have more than two parts */
    uint32_t part_size; /* default CT_PCK_PART_SIZE, which is what games expect */
    bool scrambled;
    bool uncompressed;
} ct_pck_writer_def;

/* The same files in the same order always give the same bytes. Use a writer from one thread. */
CT_API ct_pck_writer *ct_pck_writer_create(const ct_pck_writer_def *def, ct_error *error);
/* NULL is allowed. */
CT_API void ct_pck_writer_destroy(ct_pck_writer *writer);

/* Refuses a path that escapes, is already there, or does not fit in 259 bytes of GBK. */
CT_API ct_result ct_pck_writer_add(ct_pck_writer *writer, const char *path, const void *bytes,
                                   size_t size, ct_error *error);
/* Adds the files under a folder on disk by their paths within it, in the order of their names.
 * Hidden folders such as .git are left out, and so are Cantrip's temporary files. */
CT_API ct_result ct_pck_writer_add_folder(ct_pck_writer *writer, const char *folder,
                                          ct_error *error);
/* Adds an entry of another archive under its own path, even one that escapes, without inflating
 * it. The two archives may differ in version, keys and scrambling. */
CT_API ct_result ct_pck_writer_copy(ct_pck_writer *writer, const ct_pck *pck, int index,
                                    ct_error *error);
/* Whether `path` has been added, in any letter case and with either slash. */
CT_API bool ct_pck_writer_has(const ct_pck_writer *writer, const char *path);
/* Writes the index. Until this succeeds, what has been written is no archive. */
CT_API ct_result ct_pck_writer_finish(ct_pck_writer *writer, ct_error *error);

/* Writes an archive again as a single file of any size, which opens by stating its length even in
 * version 2.1. Readers then ignore any .pkx beside it, so it can stand in while those are replaced.
 * An entry that lies outside the archive is left out. `write` goes back only to offset 0. */
CT_API ct_result ct_pck_join(const ct_pck *pck,
                             bool (*write)(void *user, uint64_t offset, const void *bytes,
                                           size_t size),
                             void *user, ct_error *error);

CT_END_DECLS

#endif
