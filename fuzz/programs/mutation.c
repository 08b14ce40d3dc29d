#include "programs/mutation.h"

#include "cantrip/math.h"

#include "base/memory.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

static const char *const NUMBERS[] = {
    "0",          "1",          "-1",          "2",          "3",     "4",     "7",     "16",
    "64",         "255",        "256",         "1000",       "4096",  "65536", "-1000", "1000000",
    "1000000000", "2147483647", "-2147483648", "4294967295", "0.5",   "-0.5",  "0.001", "1e-9",
    "1e-30",      "1e-44",      "1e9",         "1e19",       "-1e19", "3e38",  "-3e38", "1e300"};
static const int32_t INTEGERS[] = {0, 1, -1, 2, 3, 255, 256, 4096, 65535, INT32_MAX, INT32_MIN};
static const float FLOATS[] = {1, -1, 1e-9F, 1e-44F, 1e9F, 1e19F, FLT_MAX, -FLT_MAX, INFINITY, NAN};

enum { MOST_MEMBERS = 4096, LONGEST_MEMBER = 64 };

static char members[MOST_MEMBERS][LONGEST_MEMBER + 1];
static size_t member_count;

typedef struct mutation {
    uint8_t *bytes;
    size_t size, capacity;
    uint64_t state;
} mutation;

typedef struct span {
    size_t start, end;
} span;

static size_t below(mutation *m, size_t limit) {
    m->state = m->state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(m->state >> 33) % limit;
}

static size_t replace(mutation *m, span old, const void *text, size_t length) {
    size_t size = m->size - (old.end - old.start) + length;
    if (size > m->capacity) return 0;
    memmove(m->bytes + old.start + length, m->bytes + old.end, m->size - old.end);
    memmove(m->bytes + old.start, text, length);
    return size;
}

static bool is_among(uint8_t byte, const char *set) {
    return byte != 0 && strchr(set, byte);
}

/* The first number that stands by itself, from a random place on; empty if there is none. */
static span pick_number(mutation *m) {
    size_t at = 1 + below(m, m->size);
    while (at < m->size &&
           !(is_among(m->bytes[at], "-0123456789") && is_among(m->bytes[at - 1], " :,[(\n"))) {
        at++;
    }
    span found = {at, at};
    while (found.end < m->size && is_among(m->bytes[found.end], "-+.e0123456789")) found.end++;
    return found;
}

static span pick_line(mutation *m) {
    span line = {below(m, m->size), 0};
    while (line.start > 0 && m->bytes[line.start - 1] != '\n') line.start--;
    for (line.end = line.start; line.end < m->size && m->bytes[line.end++] != '\n';) continue;
    return line;
}

static size_t change_number(mutation *m) {
    span old = pick_number(m);
    const char *number = NUMBERS[below(m, CT_COUNT_OF(NUMBERS))];
    return old.start < old.end ? replace(m, old, number, strlen(number)) : 0;
}

static size_t change_line(mutation *m) {
    span line = pick_line(m);
    if (below(m, 2)) return replace(m, line, "", 0);
    return replace(m, (span){line.end, line.end}, m->bytes + line.start, line.end - line.start);
}

/* Puts a word of the dictionary where a member of an object may stand. */
static size_t add_member(mutation *m) {
    size_t at = below(m, m->size);
    while (at < m->size && !is_among(m->bytes[at++], "{,")) continue;
    const char *member = members[below(m, member_count)];
    return replace(m, (span){at, at}, member, strlen(member));
}

void fuzz_read_members(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) return;
    char line[4 * LONGEST_MEMBER];
    while (member_count < MOST_MEMBERS && fgets(line, sizeof line, file)) {
        if (strncmp(line, "\"\\\"", 3) != 0) continue;
        char *member = members[member_count++];
        for (size_t i = 1, n = 0; line[i + 1] && line[i + 1] != '\n' && n < LONGEST_MEMBER; i++) {
            if (line[i] != '\\') member[n++] = line[i];
        }
    }
    fclose(file);
}

static size_t change_word(mutation *m) {
    if (m->size < 4) return 0;
    const void *word = below(m, 2) ? (const void *)&INTEGERS[below(m, CT_COUNT_OF(INTEGERS))]
                                   : &FLOATS[below(m, CT_COUNT_OF(FLOATS))];
    size_t at = below(m, m->size - 3);
    /* Strings leave words unaligned, so look for the top byte of a float near 1. */
    for (size_t i = at; below(m, 8) && i + 3 < m->size; i++) {
        if ((m->bytes[i + 3] & 0x7F) == 0x3F) at = i;
    }
    return replace(m, (span){at, at + 4}, word, 4);
}

/* Overwrites, nudges or copies a value of some width, most often one that is in use. */
static size_t change_value(mutation *m) {
    size_t width = (size_t[]){1, 4, 4, 4, 8}[below(m, 5)];
    if (m->size < width) return 0;
    uint64_t value = 0;
    size_t at = 0;
    for (size_t tries = 1 + below(m, 6); tries > 0 && value == 0; tries--) {
        at = below(m, m->size / width) * width;
        memcpy(&value, m->bytes + at, width);
    }
    size_t how = below(m, 6);
    if (how == 0) memcpy(&value, m->bytes + below(m, m->size / width) * width, width);
    if (how == 1) value += below(m, 9) - 4;
    if (how == 2) value ^= (uint64_t)1 << below(m, 8 * width);
    if (how == 3) value = (uint64_t)(int64_t)INTEGERS[below(m, CT_COUNT_OF(INTEGERS))];
    if (how >= 4) {
        float single = FLOATS[below(m, CT_COUNT_OF(FLOATS))];
        double wide = how == 4 ? single : (double)single * single * single;
        memcpy(&value, width == 8 ? (const void *)&wide : &single, width);
    }
    return replace(m, (span){at, at + width}, &value, width);
}

size_t fuzz_mutate(uint8_t *bytes, size_t size, size_t capacity, unsigned seed,
                   fuzz_layout layout) {
    mutation m = {.size = size, .capacity = capacity, .state = seed};
    m.bytes = bytes;
    size_t choice = below(&m, 10);
    if (size == 0) return 0;
    if (layout == FUZZ_BINARY) return choice < 4 ? change_word(&m) : 0;
    if (layout == FUZZ_STRUCTS) return choice < 8 ? change_value(&m) : 0;
    if (member_count > 0 && choice < 3) return add_member(&m);
    return choice < 7 ? change_number(&m) : choice < 8 ? change_line(&m) : 0;
}
