/* A quick 64-bit hash for content and state. It is not cryptographic.
 * Start from 0 and pass each result to the next call. */
#ifndef CT_BASE_HASH_H
#define CT_BASE_HASH_H

#include "cantrip/base.h"

static inline uint64_t ct_hash_number(uint64_t hash, uint64_t number) {
    uint64_t x = (hash ^ number) * 0xBF58476D1CE4E5B9ULL + 0x9E3779B97F4A7C15ULL;
    x = (x ^ (x >> 29)) * 0x94D049BB133111EBULL;
    return x ^ (x >> 32);
}

/* The bytes must hold no pointers and no padding of unknown value. */
uint64_t ct_hash_bytes(uint64_t hash, const void *bytes, size_t size);
/* NULL hashes as "". */
uint64_t ct_hash_text(uint64_t hash, const char *text);

#endif
