#include "import/angelica/model/binary.h"

#include <string.h>

enum { MAGIC_SIZE = 4, LONGEST_STRING = 1 << 16 };

static size_t signature_size(const ct_reading *reading) {
    bool is_signed = reading->size >= MAGIC_SIZE && memcmp(reading->bytes, "MOXB", MAGIC_SIZE) == 0;
    return is_signed ? MAGIC_SIZE : 0;
}

bool ct_binary_has_magic(const ct_reading *reading, const char *magic) {
    size_t start = signature_size(reading);
    return reading->size >= start + MAGIC_SIZE &&
           memcmp(reading->bytes + start, magic, MAGIC_SIZE) == 0;
}

ct_binary ct_binary_of(ct_reading *reading, const char *magic) {
    ct_binary in = {reading, signature_size(reading), "the header"};
    if (ct_binary_take(&in, MAGIC_SIZE) && !ct_binary_has_magic(reading, magic)) {
        in.at -= MAGIC_SIZE;
        ct_binary_fail(&in, CT_ERROR_INVALID, "it lacks the mark \"%s\" of its kind", magic);
    }
    return in;
}

ct_transform ct_binary_matrix(ct_binary *in) {
    ct_vec3 rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = ct_binary_vec3(in);
        ct_binary_take(in, sizeof(float));
    }
    return (ct_transform){rows[0], rows[1], rows[2], rows[3]};
}

const char *ct_binary_string(ct_binary *in) {
    size_t length = (size_t)ct_binary_count(in, "bytes of text", 1, LONGEST_STRING);
    const char *bytes = (const char *)ct_binary_take(in, length);
    if (!bytes) return "";
    const char *end = memchr(bytes, 0, length);
    return ct_reading_text(in->reading, bytes, end ? (size_t)(end - bytes) : length, true, 0);
}

const char *const *ct_binary_strings(ct_binary *in, int count) {
    const char **strings = ct_reading_allocate(in->reading, (size_t)count + 1, sizeof *strings);
    for (int i = 0; strings && i < count; i++) strings[i] = ct_binary_string(in);
    return strings;
}
