/* One file being read. Once it has failed, that error stays and further reads do nothing, so a
 * reader checks `ct_reading_ok` only in its loops and at the end. */
#ifndef CT_FORMATS_READING_H
#define CT_FORMATS_READING_H

#include "base/arena.h"
#include "base/array.h"
#include "base/error.h"

typedef struct ct_part_line {
    const void *part;
    int line;
} ct_part_line;

/* Fill it with designated initialisers; all after `arena` may be left out. */
typedef struct ct_reading {
    const char *bytes;
    size_t size;
    const char *name;
    ct_arena *arena; /* for all that is read */
    const ct_reporter *reporter;
    ct_error *error;
    ct_array *places; /* of ct_part_line, for ct_document_line */
    ct_result result;
    bool keeps_utf8; /* set by the reader: see ct_is_utf8_and_gbk */
    /* A bit for each ct_misreading: those to follow, and those that would read otherwise. */
    unsigned follows, differs;
} ct_reading;

static inline bool ct_reading_ok(const ct_reading *reading) {
    return reading->result == CT_OK;
}

/* `line` is 0 in a binary file. */
void ct_reading_fail(ct_reading *reading, ct_result code, int line, const char *format, ...)
    CT_PRINTF(4, 5);
/* Zeroed items from the arena; NULL if the reading has failed or does so now. */
void *ct_reading_allocate(ct_reading *reading, size_t count, size_t size);
/* A UTF-8 copy of GBK or UTF-8 bytes, noted as coming from `line`; "" on failure. */
const char *ct_reading_text(ct_reading *reading, const char *bytes, size_t length, bool gbk,
                            int line);
/* Converts `count` units into `text`, which has room for three bytes each. Returns its length. */
size_t ct_utf16_to_utf8(const unsigned char *bytes, size_t count, bool is_little_endian,
                        char *text);
/* Replaces the bytes by their UTF-8 if they begin with the byte order mark of UTF-16. */
void ct_reading_decode_utf16(ct_reading *reading);
/* Remembers the line that a string or an item came from. */
void ct_reading_note(ct_reading *reading, const void *part, int line);

#endif
