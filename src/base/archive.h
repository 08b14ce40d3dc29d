/* Copies state into a snapshot or back out of it. One function per part serves every pass, so
 * saving and restoring cannot drift apart.
 *
 * Restoring takes two passes. The check reads all the bytes and takes all the memory that will be
 * needed, but changes no state; after it, the restore cannot fail.
 *
 * Stored bytes are never restored like that. They go in one pass into a new world, which may be
 * spoilt, and are audited there. What that world then saves is what the real one restores. */
#ifndef CT_BASE_ARCHIVE_H
#define CT_BASE_ARCHIVE_H

#include "base/array.h"

typedef enum ct_archive_pass {
    CT_ARCHIVE_SAVE,
    CT_ARCHIVE_CHECK,
    CT_ARCHIVE_RESTORE
} ct_archive_pass;

/* What a definition is needed for; a set of these. */
typedef enum ct_need { CT_FOR_GAMEPLAY = 1, CT_FOR_SHOW = 2 } ct_need;

typedef struct ct_archive {
    ct_archive_pass pass;
    ct_array *saved;               /* the bytes so far, while saving */
    const unsigned char *at, *end; /* what is left to read, otherwise */
    bool stored;                   /* untrusted, and going in one pass into a new world */
    bool foreign;                  /* saved by such a world, with this one's catalog numbers */
    bool other_release;            /* or other files: its effects may be laid out otherwise */
    bool other_rigs;               /* stored with former rigs, whose joints may have been others */
    uint32_t version;              /* of stored bytes */
    /* One for each number of the saved catalog, and for 0. Saving notes each one's ct_need; in
     * stored bytes each is the number that this world has for it. */
    uint32_t *numbers;
    uint32_t number_count;
    ct_result result; /* the first failure; it makes all later calls do nothing */
    ct_error *error;
} ct_archive;

static inline bool ct_restoring(const ct_archive *archive) {
    return archive->pass == CT_ARCHIVE_RESTORE;
}

/* Whether stored bytes have been read without fault so far, so that their audit can go on. */
static inline bool ct_auditing(const ct_archive *archive) {
    return archive->stored && archive->result == CT_OK;
}

/* Whether it holds what that version of snapshots added. */
static inline bool ct_archive_is_from(const ct_archive *archive, uint32_t version) {
    return !archive->stored || archive->version >= version;
}

/* Fails with CT_ERROR_MEMORY unless `got` is true. */
void ct_archive_need(ct_archive *archive, bool got);
/* Fails because the bytes do not fit the state, unless `fits` is true. */
void ct_archive_expect(ct_archive *archive, bool fits);

/* Fails because the stored state of `part`, such as "actors", cannot be stepped, unless `passed`.
 */
void ct_archive_verdict(ct_archive *archive, bool passed, const char *part);

/* The next bytes, to be written while saving and only read otherwise; NULL after a failure. */
void *ct_archive_span(ct_archive *archive, size_t size);

/* State, which the check passes over. */
void ct_archive_bytes(ct_archive *archive, void *bytes, size_t size);
#define CT_ARCHIVE(archive, value) ct_archive_bytes(archive, &(value), sizeof(value))
/* Any stored byte but 0 is true. */
void ct_archive_flag(ct_archive *archive, bool *flag);
/* Saves `number`, or in both other passes returns the one that was saved; 0 after a failure. */
uint64_t ct_archive_number(ct_archive *archive, uint64_t number);

/* A size that ct_archive_span may be given, on 32-bit machines too. */
size_t ct_archive_size(ct_archive *archive, size_t size);

void ct_archive_array(ct_archive *archive, ct_array *array);
/* Call it right after ct_archive_array: leaves bytes `from` to `to` of every item out of the
 * snapshot, as zeros. For padding and pointers. */
void ct_archive_blank(ct_archive *archive, const ct_array *array, size_t from, size_t to);

/* Notes a catalog number as in use, or returns this world's number for a saved one. */
static inline uint32_t ct_archive_definition(ct_archive *archive, uint32_t number, ct_need need) {
    if (archive->pass == CT_ARCHIVE_SAVE) archive->numbers[number] |= need;
    if (!archive->stored) return number;
    return number < archive->number_count ? archive->numbers[number] : 0;
}

#endif
