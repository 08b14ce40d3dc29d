#include "formats/gbk.h"

#include "base/memory.h"

#include <string.h>

/* Defines UNICODE_OF_PAIR, and PAIRS_BY_UNICODE: sorted values of character << 16 | pair. */
#include "gbk_table.inc"

enum {
    FIRST_LEAD = 0x81,
    FIRST_TRAIL = 0x40,
    LAST_BYTE = 0xFE,
    TRAILS = LAST_BYTE - FIRST_TRAIL + 1,
    STRAY_BYTES = 0xF700
};

typedef struct sink {
    char *bytes;
    size_t length, capacity;
} sink;

static void put(sink *out, uint32_t byte) {
    if (out->length + 1 < out->capacity) out->bytes[out->length] = (char)byte;
    out->length++;
}

static size_t finish(sink *out) {
    if (out->capacity == 0) return out->length;
    out->bytes[out->length < out->capacity ? out->length : out->capacity - 1] = '\0';
    return out->length;
}

static uint32_t unicode_of(unsigned lead, unsigned trail) {
    if (lead < FIRST_LEAD || lead > LAST_BYTE || trail < FIRST_TRAIL || trail > LAST_BYTE) return 0;
    return UNICODE_OF_PAIR[(lead - FIRST_LEAD) * TRAILS + trail - FIRST_TRAIL];
}

static uint32_t pair_of(uint32_t character) {
    int low = 0, high = CT_COUNT_OF(PAIRS_BY_UNICODE);
    while (low < high) {
        int middle = (low + high) / 2;
        uint32_t found = PAIRS_BY_UNICODE[middle] >> 16;
        if (found == character) return PAIRS_BY_UNICODE[middle] & 0xFFFF;
        if (found < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return 0;
}

/* The length of the character that `bytes` begin with, or 0 if it is malformed. */
static size_t decode_utf8(const char *bytes, size_t length, uint32_t *character) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t value = (unsigned char)bytes[0];
    *character = value;
    if (value < 0x80) return 1;
    size_t size = value >= 0xF0 ? 4 : value >= 0xE0 ? 3 : 2;
    if (value < 0xC0 || value > 0xF4 || size > length) return 0;
    value &= 0xFFu >> (size + 1);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        value = value << 6 | (bytes[i] & 0x3F);
    }
    *character = value;
    bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    return value < smallest[size] || value > 0x10FFFF || surrogate ? 0 : size;
}

size_t ct_utf8_encode(uint32_t character, char *utf8) {
    static const uint32_t marks[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t size = 1 + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        utf8[i] = (char)(0x80 | (character & 0x3F));
    utf8[0] = (char)(marks[size] | character);
    return size;
}

size_t ct_gbk_to_utf8(const char *gbk, size_t length, char *utf8, size_t capacity) {
    const unsigned char *bytes = (const unsigned char *)gbk;
    sink out = {utf8, 0, capacity};
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] < 0x80) {
            put(&out, bytes[i]);
            continue;
        }
        uint32_t character = i + 1 < length ? unicode_of(bytes[i], bytes[i + 1]) : 0;
        if (character) {
            i++;
        } else {
            character = STRAY_BYTES + bytes[i];
        }
        char encoded[4];
        size_t size = ct_utf8_encode(character, encoded);
        for (size_t j = 0; j < size; j++) put(&out, (unsigned char)encoded[j]);
    }
    return finish(&out);
}

size_t ct_utf8_to_gbk(const char *utf8, size_t length, char *gbk, size_t capacity) {
    sink out = {gbk, 0, capacity};
    for (size_t i = 0; i < length;) {
        uint32_t character;
        size_t size = decode_utf8(utf8 + i, length - i, &character);
        if (size == 0) return CT_NOT_GBK;
        i += size;
        if (character < 0x80 || (character & ~0x7Fu) == STRAY_BYTES + 0x80) {
            put(&out, character & 0xFF);
            continue;
        }
        uint32_t pair = pair_of(character);
        if (!pair) return CT_NOT_GBK;
        put(&out, pair >> 8);
        put(&out, pair & 0xFF);
    }
    return finish(&out);
}

static size_t skip_ascii(const char *bytes, size_t at, size_t length) {
    for (uint64_t word; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        if (word & 0x8080808080808080ULL) break;
    }
    while (at < length && (unsigned char)bytes[at] < 0x80) at++;
    return at;
}

size_t ct_utf8_span(const char *bytes, size_t length) {
    size_t at = 0;
    while ((at = skip_ascii(bytes, at, length)) < length) {
        uint32_t character;
        size_t size = decode_utf8(bytes + at, length - at, &character);
        if (size == 0) break;
        at += size;
    }
    return at;
}

bool ct_is_utf8(const char *bytes, size_t length) {
    return ct_utf8_span(bytes, length) == length;
}

bool ct_is_utf8_and_gbk(const char *bytes, size_t length) {
    size_t at = skip_ascii(bytes, 0, length);
    if (at == length) return false;
    for (; at < length; at = skip_ascii(bytes, at + 2, length)) {
        uint32_t character;
        if (decode_utf8(bytes + at, length - at, &character) != 2) return false;
    }
    return true;
}
