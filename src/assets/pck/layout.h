/* What reading and writing an archive share. An archive is one stream, cut into parts: a lead, the
 * files' data, the index and a trailer. */
#ifndef CT_ASSETS_PCK_LAYOUT_H
#define CT_ASSETS_PCK_LAYOUT_H

#include "cantrip/pck.h"

#include "base/array.h"
#include "base/map.h"

#define ZLIB_CONST
#include <zlib.h>

#define CT_PCK_LEAD_START 0x4DCA23EFU
#define CT_PCK_LEAD_END 0x56A089B7U
#define CT_PCK_SCRAMBLED 0x80000000U
#define CT_PCK_SIGNATURE "lica File Package"

enum {
    CT_PCK_NAME_BYTES = 260,
    CT_PCK_PATH_SIZE = 3 * CT_PCK_NAME_BYTES + 1, /* once decoded */
    CT_PCK_DESCRIPTION_BYTES = 252,
    CT_PCK_LARGEST_RECORD = 288,
    CT_PCK_LARGEST_TRAILER = 288,
    CT_PCK_MOST_ENTRIES = 2000000
};

typedef struct ct_pck_layout {
    int version;
    uint32_t stored_version;
    size_t lead_size, trailer_size, record_size;
    size_t offset_size;
    size_t offset_at; /* in a record; the size and the stored size follow it */
} ct_pck_layout;

/* Takes either spelling of a version; NULL if it is none of the three. */
const ct_pck_layout *ct_pck_layout_of(uint32_t version);

static inline uint64_t ct_pck_get(const unsigned char *bytes, size_t size) {
    uint64_t number = 0;
    while (size > 0) number = number << 8 | bytes[--size];
    return number;
}

static inline void ct_pck_put(unsigned char *bytes, size_t size, uint64_t number) {
    for (size_t i = 0; i < size; i++) bytes[i] = (unsigned char)(number >> 8 * i);
}

bool ct_pck_has_keys(const ct_pck_keys *keys);
/* The key of the index's offset, which version 2.3 extends by its sign. */
uint64_t ct_pck_offset_key(const ct_pck_layout *layout, const ct_pck_keys *keys);
void ct_pck_scramble(unsigned char *bytes, size_t size, bool undo);

/* Gives a path single forward slashes, with no "./" before it and no spaces after. In place. */
void ct_pck_normalise(char *path);
bool ct_pck_escapes(const char *path);

/* Normalised paths, numbered from 0 and found in any letter case. */
typedef struct ct_pck_paths {
    ct_array paths; /* of const char *, which the caller keeps */
    ct_map numbers;
} ct_pck_paths;

ct_pck_paths ct_pck_paths_of(const ct_allocator *allocator);
void ct_pck_paths_free(ct_pck_paths *paths);
int ct_pck_paths_find(const ct_pck_paths *paths, const char *path);
/* The same for a path that is not normalised yet, or NULL. */
int ct_pck_paths_find_spelled(const ct_pck_paths *paths, const char *path);
/* The number of the path, which replaces any earlier spelling; -1 if memory runs out. */
int ct_pck_paths_add(ct_pck_paths *paths, const char *path);

/* A stream, not yet initialised, that allocates from `allocator`. */
z_stream ct_pck_stream_of(const ct_allocator *allocator);

#endif
