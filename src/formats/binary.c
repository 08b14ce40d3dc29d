#include "formats/binary.h"

#include <string.h>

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

int ct_binary_version(ct_binary *in, int newest) {
    uint32_t version = ct_binary_unsigned(in, 4);
    if (version <= (uint32_t)newest) return (int)version;
    ct_binary_fail(in, CT_ERROR_UNSUPPORTED, "version %u is above %d, the newest known",
                   (unsigned)version, newest);
    return 0;
}
