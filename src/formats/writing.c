#include "formats/writing.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ct_writing_fail(ct_writing *writing, ct_result code, const char *format, ...) {
    if (writing->result != CT_OK) return;
    va_list arguments;
    va_start(arguments, format);
    writing->result = ct_fail_at_v(writing->error, code, writing->name, 0, format, arguments);
    va_end(arguments);
}

void ct_write_bytes(ct_writing *writing, const void *bytes, size_t size) {
    if (writing->result != CT_OK || size == 0) return;
    if (!ct_array_append(&writing->bytes, bytes, size)) {
        ct_writing_fail(writing, CT_ERROR_MEMORY, "out of memory");
    }
}

void ct_write_text(ct_writing *writing, const char *text) {
    ct_write_bytes(writing, text, strlen(text));
}

void ct_write_int(ct_writing *writing, long long value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%lld", value);
    ct_write_text(writing, digits);
}

void ct_write_decimal(ct_writing *writing, double value, bool single) {
    char digits[48];
    for (int precision = single ? 6 : 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        double back = strtod(digits, NULL);
        if ((single ? (float)back : back) == value) break;
    }
    /* Both calls follow the locale, whose decimal point is whatever else is there. */
    size_t whole = strspn(digits, "0123456789+-e");
    ct_write_bytes(writing, digits, whole);
    if (!digits[whole]) return;
    ct_write_text(writing, ".");
    ct_write_text(writing, digits + whole + strcspn(digits + whole, "0123456789"));
}

ct_result ct_writing_finish(ct_writing *writing, ct_buffer *out) {
    *out = (ct_buffer){0};
    ct_write_bytes(writing, "", 1);
    if (writing->result != CT_OK) {
        ct_array_free(&writing->bytes);
        return writing->result;
    }
    out->bytes = writing->bytes.items;
    out->size = (size_t)writing->bytes.count - 1;
    if (writing->bytes.allocator) out->allocator = *writing->bytes.allocator;
    return CT_OK;
}

void ct_buffer_free(ct_buffer *buffer) {
    ct_release(&buffer->allocator, buffer->bytes);
    *buffer = (ct_buffer){0};
}
