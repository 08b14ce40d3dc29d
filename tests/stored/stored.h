/* The files under version_N must keep opening for as long as the project lasts, so none is ever
 * changed. CANTRIP_WRITE_SAMPLES=1 writes the binary ones of a version that is not yet released. */
#ifndef CT_TESTS_STORED_H
#define CT_TESTS_STORED_H

#include "base/hash.h"
#include "support/check.h"
#include "world/envelope.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VERSION_1 CANTRIP_SOURCE_DIR "/tests/stored/version_1"
#define VERSION_2 CANTRIP_SOURCE_DIR "/tests/stored/version_2"

typedef struct stored_file {
    unsigned char bytes[1 << 19];
    size_t size;
} stored_file;

static inline void mark_as_release_0(unsigned char *envelope) {
    ct_envelope_head head;
    memset(envelope + offsetof(ct_envelope_head, release), 0, sizeof head.release);
    memcpy(&head, envelope, sizeof head);
    size_t start = offsetof(ct_envelope_head, size);
    head.checksum = ct_hash_bytes(0, envelope + start, head.size - start);
    memcpy(envelope, &head, sizeof head);
}

/* Marked as of release 0.0.0, so that every build takes it for another's. */
static inline void store(const char *path, const void *bytes, size_t size) {
    static stored_file copy;
    assert_in_range(size, 1, sizeof copy.bytes);
    unsigned char *snapshot = memcpy(copy.bytes, bytes, size);
    while (memcmp(snapshot, "CTSNAP", 6) != 0) snapshot++;
    mark_as_release_0(snapshot);
    mark_as_release_0(copy.bytes);
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(copy.bytes, size, 1, file) && fclose(file) == 0);
}

/* Valid until the next call. */
static inline const stored_file *fetch(const char *path) {
    static stored_file read;
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    read.size = fread(read.bytes, 1, sizeof read.bytes, file);
    fclose(file);
    return &read;
}

#endif
