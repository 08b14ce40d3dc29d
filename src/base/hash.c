#include "base/hash.h"

#include <string.h>

uint64_t ct_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    uint64_t word;
    hash = ct_hash_number(hash, size);
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = ct_hash_number(hash, word);
    }
    if (size == 0) return hash;
    word = 0;
    memcpy(&word, at, size);
    return ct_hash_number(hash, word);
}

uint64_t ct_hash_text(uint64_t hash, const char *text) {
    return ct_hash_bytes(hash, text, text ? strlen(text) : 0);
}
