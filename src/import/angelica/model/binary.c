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

void ct_binary_fail(ct_binary *in, ct_result code, const char *format, ...) {
    if (!ct_reading_ok(in->reading)) return;
    ct_error problem = {0};
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(&problem, code, NULL, 0, format, arguments);
    va_end(arguments);
    ct_reading_fail(in->reading, code, 0, "%s (at byte %zu, in %s)", problem.cause, in->at,
                    in->part);
}

const unsigned char *ct_binary_take(ct_binary *in, size_t size) {
    if (size > in->reading->size - in->at)
        ct_binary_fail(in, CT_ERROR_INVALID, "the file ends early");
    if (!ct_reading_ok(in->reading)) return NULL;
    in->at += size;
    return (const unsigned char *)in->reading->bytes + in->at - size;
}

uint32_t ct_binary_unsigned(ct_binary *in, size_t size) {
    const unsigned char *bytes = ct_binary_take(in, size);
    uint32_t value = 0;
    for (size_t i = 0; bytes && i < size; i++) value |= (uint32_t)bytes[i] << (8 * i);
    return value;
}

int ct_binary_int(ct_binary *in) {
    uint32_t bits = ct_binary_unsigned(in, 4);
    int32_t value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

float ct_binary_float(ct_binary *in) {
    uint32_t bits = ct_binary_unsigned(in, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    if (isfinite(value)) return value;
    ct_binary_fail(in, CT_ERROR_INVALID, "a number is NaN or infinite");
    return 0;
}

ct_vec3 ct_binary_vec3(ct_binary *in) {
    ct_vec3 v;
    v.x = ct_binary_float(in);
    v.y = ct_binary_float(in);
    v.z = ct_binary_float(in);
    return v;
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

int ct_binary_version(ct_binary *in, int newest) {
    uint32_t version = ct_binary_unsigned(in, 4);
    if (version <= (uint32_t)newest) return (int)version;
    ct_binary_fail(in, CT_ERROR_UNSUPPORTED, "version %u is above %d, the newest known",
                   (unsigned)version, newest);
    return 0;
}

int ct_binary_count(ct_binary *in, const char *what, size_t least_size, int limit) {
    int count = ct_binary_int(in);
    if (count < 0 || (least_size && (size_t)count > (in->reading->size - in->at) / least_size)) {
        ct_binary_fail(in, CT_ERROR_INVALID, "it counts %d %s, which the file cannot hold", count,
                       what);
    } else if (count > limit) {
        ct_binary_fail(in, CT_ERROR_LIMIT, "it counts %d %s; the limit is %d", count, what, limit);
    }
    return ct_reading_ok(in->reading) ? count : 0;
}

void ct_binary_end(ct_binary *in) {
    if (in->at == in->reading->size) return;
    ct_binary_fail(in, CT_ERROR_INVALID, "%zu bytes are left over", in->reading->size - in->at);
}
