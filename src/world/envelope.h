/* The first 32 bytes of a snapshot or a recording, which no version may change. Like all that
 * follows them, they are little-endian. */
#ifndef CT_WORLD_ENVELOPE_H
#define CT_WORLD_ENVELOPE_H

#include "cantrip/base.h"

#define CT_RELEASE (CT_VERSION_MAJOR << 16 | CT_VERSION_MINOR << 8 | CT_VERSION_PATCH)

typedef struct ct_envelope_head {
    char magic[8];
    uint64_t checksum; /* of all that follows it */
    uint64_t size;     /* of the whole */
    uint32_t version;  /* of the format */
    uint32_t release;  /* of the library that wrote it */
} ct_envelope_head;

typedef struct ct_stored_format {
    const char *noun, *magic;
    uint32_t version; /* that is written; all from 1 are read */
} ct_stored_format;

/* Fills in the head, for which `bytes` starts with room. */
void ct_envelope_seal(const ct_stored_format *format, void *bytes, size_t size);
/* Checks that the bytes are whole and of a version that this build reads. */
ct_result ct_envelope_open(const ct_stored_format *format, const void *bytes, size_t size,
                           ct_envelope_head *head, ct_error *error);

#endif
