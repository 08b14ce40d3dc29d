/* The text layer of .gfx, .sgc, .att and .ecm files: one `Key: value` to a line, in a fixed order.
 *
 * It takes any line end, a byte order mark, GBK or UTF-8, keys in any letter case, blank lines and
 * comments (// and #), on a line of their own or after a value. A line with another key than the
 * one asked for is an error. After an error every read gives 0 or "".
 */
#ifndef CT_FORMATS_TEXT_H
#define CT_FORMATS_TEXT_H

#include "formats/reading.h"

typedef struct ct_text {
    ct_reading *reading;
    const char *at, *end;
    int line;        /* that `at` is on */
    const char *key; /* of the open line, for messages */
    enum { CT_TEXT_UNDECIDED, CT_TEXT_GBK, CT_TEXT_UTF8 } encoding;
} ct_text;

/* Starts after the byte order mark and the MOXT signature, if there are any. */
ct_text ct_text_of(ct_reading *reading);

/* Whether the next line has this key. It uses nothing up. */
bool ct_text_has(ct_text *text, const char *key);
/* Whether only blank lines and comments are left. */
bool ct_text_is_over(ct_text *text);
/* For telling formats apart: whether one of a file's first `lines` lines has this key. */
bool ct_text_begins_with(const ct_reading *reading, const char *key, int lines);

/* Whole lines. A key of "" reads a line that has none. */
int ct_text_read_int(ct_text *text, const char *key);
uint32_t ct_text_read_hex(ct_text *text, const char *key);
float ct_text_read_float(ct_text *text, const char *key);
void ct_text_read_floats(ct_text *text, const char *key, float *values, int count);
/* The rest of the line up to any comment, as UTF-8 in the reading's arena. */
const char *ct_text_read_string(ct_text *text, const char *key);
/* Exactly the next line, even if it is blank. */
const char *ct_text_read_bare(ct_text *text);
/* The same, past any lines that hold only a comment. */
const char *ct_text_read_name(ct_text *text);
/* The next line that is neither blank nor a comment. The caller checks its digits. */
const char *ct_text_read_base64(ct_text *text);
/* A number of items that follow: refused if negative, above `limit` or more than the file holds. */
int ct_text_read_count(ct_text *text, const char *key, int limit);

/* A line in pieces: open it, take its values, close it. Commas between values are skipped. */
void ct_text_open(ct_text *text, const char *key);
void ct_text_next_key(ct_text *text, const char *key); /* a further key on the open line */
int ct_text_int(ct_text *text);
uint32_t ct_text_hex(ct_text *text);
double ct_text_number(ct_text *text, int shift); /* times 10 to the power of `shift` */
float ct_text_float(ct_text *text);
int ct_text_count(ct_text *text, int limit);
const char *ct_text_word(ct_text *text);
const char *ct_text_rest(ct_text *text);
void ct_text_close(ct_text *text);

/* For writers: whether a string would be read to its end. */
bool ct_text_can_hold(const char *string);

#endif
