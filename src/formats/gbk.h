/* GBK, the encoding of Angelica's files and archives.
 *
 * A byte that is no part of a GBK character becomes the private character U+F700 + byte and turns
 * back into that byte, so every name round-trips. Both conversions work as snprintf does: they
 * return the full length and write at most `capacity` bytes, the terminator included.
 */
#ifndef CT_FORMATS_GBK_H
#define CT_FORMATS_GBK_H

#include "cantrip/base.h"

#define CT_NOT_GBK SIZE_MAX

/* The result is at most three times as long. */
size_t ct_gbk_to_utf8(const char *gbk, size_t length, char *utf8, size_t capacity);
/* The result is no longer. CT_NOT_GBK if a character has no GBK form or the text is not UTF-8. */
size_t ct_utf8_to_gbk(const char *utf8, size_t length, char *gbk, size_t capacity);

/* Writes one character, in at most four bytes, and returns how many. */
size_t ct_utf8_encode(uint32_t character, char *utf8);
/* How many bytes at the start are well-formed UTF-8. */
size_t ct_utf8_span(const char *bytes, size_t length);
/* The one rule for a file or a name in either encoding: it is UTF-8 if all of it can be. */
bool ct_is_utf8(const char *bytes, size_t length);
/* Whether bytes beyond ASCII make a character of each pair in both encodings, as C3 A9 does. Such
 * text is written back as it came, since nothing tells which was meant. */
bool ct_is_utf8_and_gbk(const char *bytes, size_t length);

#endif
