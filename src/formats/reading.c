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

void ct_reading_note(ct_reading *reading, const void *part, int line) {
    if (!reading->places || line == 0) return;
    ct_place *place = ct_array_add(reading->places, 1);
    if (place) {
        *place = (ct_place){part, line};
    } else {
        ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
    }
}
