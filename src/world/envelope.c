#include "world/envelope.h"

#include "base/error.h"
#include "base/hash.h"

#include <string.h>

static uint64_t checksum_of(const unsigned char *bytes, size_t size) {
    size_t start = offsetof(ct_envelope_head, size);
    return ct_hash_bytes(0, bytes + start, size - start);
}

void ct_envelope_seal(const ct_stored_format *format, void *bytes, size_t size) {
    ct_envelope_head head = {.size = size, .version = format->version, .release = CT_RELEASE};
    memcpy(head.magic, format->magic, sizeof head.magic);
    memcpy(bytes, &head, sizeof head);
    head.checksum = checksum_of(bytes, size);
    memcpy(bytes, &head, sizeof head);
}

ct_result ct_envelope_open(const ct_stored_format *format, const void *bytes, size_t size,
                           ct_envelope_head *head, ct_error *error) {
    const char *noun = format->noun;
    if (!bytes || size < sizeof head->magic ||
        memcmp(bytes, format->magic, sizeof head->magic) != 0) {
        return ct_fail(error, CT_ERROR_INVALID, "this is not a Cantrip %s", noun);
    }
    if (size >= sizeof *head) memcpy(head, bytes, sizeof *head);
    if (size < sizeof *head || size != head->size) {
        return ct_fail(error, CT_ERROR_INVALID, "the %s is damaged: it is %s than it says", noun,
                       size < sizeof *head || size < head->size ? "shorter" : "longer");
    }
    if (checksum_of(bytes, size) != head->checksum) {
        return ct_fail(error, CT_ERROR_INVALID, "the %s is damaged: its checksum is wrong", noun);
    }
    if (head->version >= 1 && head->version <= format->version) return CT_OK;
    return ct_fail(
        error, CT_ERROR_UNSUPPORTED,
        "the %s is of version %u, from Cantrip %u.%u.%u; this release reads up to version %u", noun,
        (unsigned)head->version, (unsigned)(head->release >> 16),
        (unsigned)(head->release >> 8 & 0xFF), (unsigned)(head->release & 0xFF),
        (unsigned)format->version);
}
