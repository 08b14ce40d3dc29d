#include "base/name.h"

#include <string.h>

enum { LONGEST_COMPARED = 96 };

ct_name ct_name_of(const char *text) {
    if (!text || !*text) return 0;
    ct_name name = 0xCBF29CE484222325ULL; /* FNV-1a */
    for (; *text; text++) {
        unsigned char c = (unsigned char)(*text == '\\' ? '/' : ct_fold_case(*text));
        name = (name ^ c) * 0x100000001B3ULL;
    }
    return name ? name : 1;
}

bool ct_names_equal(const char *a, const char *b) {
    a = a ? a : "";
    b = b ? b : "";
    for (; *a && ct_fold_case(*a) == ct_fold_case(*b); a++, b++) {}
    return ct_fold_case(*a) == ct_fold_case(*b);
}

static int compared_length(const char *text) {
    size_t length = text ? strlen(text) : 0;
    return length < LONGEST_COMPARED ? (int)length : LONGEST_COMPARED;
}

static int edit_distance(const char *a, const char *b) {
    int a_length = compared_length(a);
    int b_length = compared_length(b);
    int row[LONGEST_COMPARED + 1] = {0};
    for (int j = 0; j <= b_length; j++) row[j] = j;
    for (int i = 1; i <= a_length; i++) {
        int diagonal = row[0];
        row[0] = i;
        for (int j = 1; j <= b_length; j++) {
            int best = diagonal + (ct_fold_case(a[i - 1]) != ct_fold_case(b[j - 1]));
            if (row[j] + 1 < best) best = row[j] + 1;
            if (row[j - 1] + 1 < best) best = row[j - 1] + 1;
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[b_length];
}

static int longest_shared_run(const char *a, const char *b) {
    int a_length = compared_length(a), b_length = compared_length(b), longest = 0;
    int row[LONGEST_COMPARED + 1] = {0};
    for (int i = 0; i < a_length; i++) {
        for (int j = b_length; j > 0; j--) {
            row[j] = ct_fold_case(a[i]) == ct_fold_case(b[j - 1]) ? row[j - 1] + 1 : 0;
            if (row[j] > longest) longest = row[j];
        }
    }
    return longest;
}

static bool lacks_only_its_unit(const char *wanted, const char *candidate) {
    size_t length = (size_t)compared_length(wanted);
    return length > 0 && candidate && strncmp(wanted, candidate, length) == 0 &&
           strcmp(candidate + length, "_ms") == 0;
}

/* Near misses come first. Past those, edits say little, and a shared word says more. */
static int rank_of(const char *wanted, const char *candidate, int distance) {
    if (lacks_only_its_unit(wanted, candidate)) return -3 * LONGEST_COMPARED;
    if (2 * distance <= compared_length(wanted)) return distance - 3 * LONGEST_COMPARED;
    return distance - 2 * longest_shared_run(wanted, candidate);
}

void ct_suggestion_offer(ct_suggestion *suggestion, const char *candidate) {
    if (suggestion->wanted && candidate && strcmp(suggestion->wanted, candidate) == 0) return;
    int distance = edit_distance(suggestion->wanted, candidate);
    int rank = rank_of(suggestion->wanted, candidate, distance);
    if (suggestion->nearest && rank >= suggestion->rank) return;
    suggestion->rank = rank;
    suggestion->nearest = candidate;
    suggestion->distance = distance;
}
