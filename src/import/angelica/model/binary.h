/* The marks, strings and matrices of Angelica's model files. After an error every read gives 0 or
 * "". */
#ifndef CT_IMPORT_ANGELICA_BINARY_H
#define CT_IMPORT_ANGELICA_BINARY_H

#include "formats/binary.h"

/* Whether the file begins with these four bytes, after any MOXB signature. */
bool ct_binary_has_magic(const ct_reading *reading, const char *magic);
/* Starts after the signature and the magic, and fails if that is another. */
ct_binary ct_binary_of(ct_reading *reading, const char *magic);

ct_transform ct_binary_matrix(ct_binary *in);
const char *ct_binary_string(ct_binary *in);
const char *const *ct_binary_strings(ct_binary *in, int count);

#endif
