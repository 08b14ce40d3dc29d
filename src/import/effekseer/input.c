#include "import/effekseer/input.h"

#include <limits.h>

void ct_efk_floats(ct_efk_input *in, float *values, int count) {
    for (int i = 0; i < count; i++) values[i] = ct_efk_float(in);
}

ct_color ct_efk_rgba(ct_binary *bytes) {
    const unsigned char *rgba = ct_binary_take(bytes, 4);
    return rgba ? (ct_color){rgba[0], rgba[1], rgba[2], rgba[3]} : (ct_color){0};
}

void ct_efk_unknown(ct_efk_input *in, const char *what, int number, size_t size) {
    if (!ct_efk_ok(in)) return;
    in->bytes.at -= size;
    ct_binary_fail(&in->bytes, CT_ERROR_INVALID, "%d is not a known %s", number, what);
}

int ct_efk_choice(ct_efk_input *in, const char *what, int last) {
    int number = ct_efk_int(in);
    if (number >= 0 && number <= last) return number;
    ct_efk_unknown(in, what, number, 4);
    return 0;
}

int ct_efk_byte_choice(ct_efk_input *in, const char *what, int last) {
    int number = ct_efk_byte(in);
    if (number <= last) return number;
    ct_efk_unknown(in, what, number, 1);
    return 0;
}

int ct_efk_divisions(ct_efk_input *in) {
    int count = ct_efk_int(in);
    return count < 1 ? 1 : count;
}

void *ct_efk_list(ct_binary *bytes, const char *what, size_t least_size, size_t record_size,
                  int *count) {
    int claimed = ct_binary_count(bytes, what, least_size, INT_MAX);
    void *records = ct_reading_allocate(bytes->reading, (size_t)claimed, record_size);
    *count = records ? claimed : 0;
    return records;
}

ct_efk_claim ct_efk_read_claim(ct_efk_input *in) {
    size_t at = in->bytes.at;
    return (ct_efk_claim){ct_efk_int(in), at};
}

ct_efk_claim ct_efk_open(ct_efk_input *in) {
    size_t at = in->bytes.at;
    return (ct_efk_claim){ct_binary_count(&in->bytes, "bytes in a block", 1, INT_MAX), at};
}

void ct_efk_close(ct_efk_input *in, ct_efk_claim size) {
    size_t held = in->bytes.at - size.at - 4;
    if (!ct_efk_ok(in) || held == (size_t)size.value) return;
    in->bytes.at = size.at;
    ct_binary_fail(&in->bytes, CT_ERROR_INVALID, "a block claims %d bytes but holds %zu",
                   size.value, held);
}

bool ct_efk_check_index(ct_efk_input *in, ct_efk_claim index, int count, const char *what,
                        bool is_used) {
    if (!ct_efk_ok(in)) return false;
    if (index.value >= 0 && index.value < count) return true;
    if (index.value != -1 && is_used) {
        in->bytes.at = index.at;
        ct_binary_fail(&in->bytes, CT_ERROR_INVALID, "it uses %s %d, but the file lists %d", what,
                       index.value, count);
    }
    return false;
}

const char *ct_efk_path_at(ct_efk_input *in, ct_efk_claim index, const ct_efk_paths *paths,
                           const char *what, bool is_used) {
    if (!ct_efk_check_index(in, index, paths->count, what, is_used)) return NULL;
    return paths->items[index.value][0] ? paths->items[index.value] : NULL;
}
