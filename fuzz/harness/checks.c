#include "harness/checks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LIVE_BYTES = 256 << 20 };

typedef union block_head {
    max_align_t aligned;
    size_t size;
} block_head;

static size_t live_bytes, live_blocks, warning_count;
static volatile size_t touched;

void fuzz_require(bool holds, const char *rule, const char *detail) {
    if (holds) return;
    fprintf(stderr, "broken rule: %s\n%s\n", rule, detail ? detail : "");
    abort();
}

void fuzz_require_explained(const ct_error *error) {
    fuzz_require(error->code != CT_OK && error->cause[0], "a refusal has a code and a cause",
                 error->message);
    fuzz_require(error->code != CT_ERROR_MEMORY, "memory does not run out", error->message);
}

static void warn(void *user, const ct_error *problem) {
    (void)user;
    fuzz_require_explained(problem);
    warning_count++;
}

ct_reporter fuzz_reporter(void) {
    return (ct_reporter){.warn = warn};
}

size_t fuzz_warning_count(void) {
    return warning_count;
}

static void *allocate(void *user, size_t size) {
    (void)user;
    fuzz_require(size <= MOST_LIVE_BYTES - live_bytes, "a small file takes little memory", NULL);
    block_head *head = malloc(sizeof *head + size);
    if (!head) return NULL;
    head->size = size;
    live_bytes += size;
    live_blocks++;
    return head + 1;
}

static void release(void *user, void *block) {
    (void)user;
    block_head *head = (block_head *)block - 1;
    live_bytes -= head->size;
    live_blocks--;
    free(head);
}

ct_allocator fuzz_allocator(void) {
    return (ct_allocator){.allocate = allocate, .release = release};
}

void fuzz_require_all_released(void) {
    fuzz_require(live_blocks == 0, "all memory is given back", NULL);
}

void fuzz_touch(const void *bytes, size_t size) {
    char piece[4096];
    for (size_t at = 0; at < size; at += sizeof piece) {
        size_t length = size - at < sizeof piece ? size - at : sizeof piece;
        memcpy(piece, (const char *)bytes + at, length);
        touched = (unsigned char)piece[touched % length];
    }
}

void fuzz_touch_text(const char *text) {
    if (text) touched = strlen(text);
}
