/* Copies state into a snapshot or back out of it. One function per part serves both directions, so
 * saving and restoring cannot drift apart. */
#ifndef CT_BASE_ARCHIVE_H
#define CT_BASE_ARCHIVE_H

#include "base/array.h"

typedef struct ct_archive {
    ct_array *saving;               /* the bytes so far; NULL while restoring */
    const unsigned char *restoring; /* the next byte to read; NULL while saving */
    bool failed;                    /* memory ran out while saving */
} ct_archive;

void ct_archive_bytes(ct_archive *archive, void *bytes, size_t size);
#define CT_ARCHIVE(archive, value) ct_archive_bytes(archive, &(value), sizeof(value))

/* Arrays never shrink and a snapshot goes back into its own world, so restoring has the room. */
void ct_archive_array(ct_archive *archive, ct_array *array);

#endif
