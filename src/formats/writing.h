/* One file being written into memory. Like a reading, it keeps its first error. */
#ifndef CT_FORMATS_WRITING_H
#define CT_FORMATS_WRITING_H

#include "base/array.h"
#include "base/error.h"
#include "cantrip/document.h"

typedef struct ct_writing {
    ct_array bytes; /* start from CT_ARRAY_OF(char, allocator) */
    const char *name;
    const ct_reporter *reporter;
    ct_error *error;
    ct_result result;
    bool keeps_utf8; /* as the document was read: see ct_is_utf8_and_gbk */
} ct_writing;

void ct_writing_fail(ct_writing *writing, ct_result code, const char *format, ...) CT_PRINTF(3, 4);

void ct_write_bytes(ct_writing *writing, const void *bytes, size_t size);
void ct_write_text(ct_writing *writing, const char *text);
void ct_write_int(ct_writing *writing, long long value);
/* A finite number, with the fewest digits that read back as the same float or double. */
void ct_write_decimal(ct_writing *writing, double value, bool single);

/* Hands the bytes over to `out`, or frees them and zeroes `out` if the writing has failed. */
ct_result ct_writing_finish(ct_writing *writing, ct_buffer *out);

#endif
