/* Reads little-endian, unaligned bytes. After an error every read gives 0. */
#ifndef CT_FORMATS_BINARY_H
#define CT_FORMATS_BINARY_H

#include "cantrip/math.h"
#include "formats/reading.h"

typedef struct ct_binary {
    ct_reading *reading;
    size_t at;
    const char *part; /* what is being read, for messages: "the bones" */
} ct_binary;

/* Fails, saying at which byte. */
void ct_binary_fail(ct_binary *in, ct_result code, const char *format, ...) CT_PRINTF(3, 4);
/* The next bytes; NULL after an error. */
const unsigned char *ct_binary_take(ct_binary *in, size_t size);
uint32_t ct_binary_unsigned(ct_binary *in, size_t size);
int ct_binary_int(ct_binary *in);
/* One that is not finite is an error. */
float ct_binary_float(ct_binary *in);
ct_vec3 ct_binary_vec3(ct_binary *in);
int ct_binary_version(ct_binary *in, int newest);
/* A number of items, each of at least `least_size` bytes: refused if it is negative, above `limit`
 * or more than the rest of the file can hold. */
int ct_binary_count(ct_binary *in, const char *what, size_t least_size, int limit);
/* Refuses anything left over. */
void ct_binary_end(ct_binary *in);

#endif
