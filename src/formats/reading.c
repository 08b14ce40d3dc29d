#include "formats/reading.h"

#include "formats/gbk.h"

#include <string.h>

void ct_reading_fail(ct_reading *reading, ct_result code, int line, const char *format, ...) {
    if (!ct_reading_ok(reading)) return;
    va_list arguments;
    va_start(arguments, format);
    reading->result = ct_fail_at_v(reading->error, code, reading->name, line, format, arguments);
    va_end(arguments);
}

void *ct_reading_allocate(ct_reading *reading, size_t count, size_t size) {
    if (!ct_reading_ok(reading)) return NULL;
    void *block = ct_arena_allocate(reading->arena, count, size);
    if (!block) ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
    return block;
}

const char *ct_reading_text(ct_reading *reading, const char *bytes, size_t length, bool gbk,
                            int line) {
    if (length == 0) return "";
    size_t size = (gbk ? ct_gbk_to_utf8(bytes, length, NULL, 0) : length) + 1;
    char *text = ct_reading_allocate(reading, size, 1);
    if (!text) return "";
    if (gbk) {
        ct_gbk_to_utf8(bytes, length, text, size);
    } else {
        memcpy(text, bytes, length);
    }
    ct_reading_note(reading, text, line);
    return text;
}

size_t ct_utf16_to_utf8(const unsigned char *bytes, size_t count, bool is_little_endian,
                        char *text) {
    size_t high = is_little_endian ? 1 : 0;
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t character = (uint32_t)bytes[2 * i + high] << 8 | bytes[2 * i + 1 - high];
        if (character >> 10 == 0x36 && ++i < count) { /* the first of a surrogate pair */
            uint32_t second = (uint32_t)bytes[2 * i + high] << 8 | bytes[2 * i + 1 - high];
            character = 0x10000 + ((character & 0x3FF) << 10 | (second & 0x3FF));
        }
        size += ct_utf8_encode(character, text + size);
    }
    return size;
}

void ct_reading_decode_utf16(ct_reading *reading) {
    const unsigned char *bytes = (const unsigned char *)reading->bytes;
    if (reading->size < 2 || bytes[0] + bytes[1] != 0xFF + 0xFE) return;
    size_t count = reading->size / 2;
    char *text = ct_reading_allocate(reading, count, 3);
    if (!text) return;
    reading->bytes = text;
    reading->size = ct_utf16_to_utf8(bytes, count, bytes[0] == 0xFF, text);
}

void ct_reading_note(ct_reading *reading, const void *part, int line) {
    if (!reading->places || line == 0) return;
    ct_part_line *place = ct_array_add(reading->places, 1);
    if (place) {
        *place = (ct_part_line){part, line};
    } else {
        ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
    }
}
