#include "mixin/x86_64/originals.h"

#include "base/array.h"

#include <string.h>

typedef struct original {
    ct_span span;
    uint8_t bytes[CT_MAX_PATCH_SIZE];
} original;

static ct_array originals = {.item_size = sizeof(original)}; /* by address */

static original *original_at(int index) {
    return ct_array_at(&originals, index);
}

static int first_ending_after(ct_address address) {
    int low = 0, high = originals.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (original_at(middle)->span.end > address) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

/* Not memcpy: a sanitizer would take the gaps between a program's variables for overflows. */
__attribute__((no_sanitize("address", "thread", "undefined"))) static void
copy_from(ct_address address, uint8_t *bytes, size_t size) {
    typedef uint8_t block __attribute__((vector_size(16), aligned(1), may_alias));
    const volatile uint8_t *from = ct_memory_at(address);
    size_t i = 0;
    for (; i + sizeof(block) <= size; i += sizeof(block)) {
        *(block *)(bytes + i) = *(const volatile block *)(from + i);
    }
    for (; i < size; i++) bytes[i] = from[i];
}

bool ct_originals_keep(ct_span span) {
    int index = first_ending_after(span.begin), later = originals.count - index;
    if (!ct_array_add(&originals, 1)) return false;
    original *kept = original_at(index);
    memmove(kept + 1, kept, (size_t)later * sizeof *kept);
    kept->span = span;
    copy_from(span.begin, kept->bytes, span.end - span.begin);
    return true;
}

void ct_originals_forget(ct_span span) {
    int index = first_ending_after(span.begin);
    original *kept = original_at(index);
    memmove(kept, kept + 1, (size_t)(--originals.count - index) * sizeof *kept);
}

bool ct_originals_overlap(ct_span span) {
    int index = first_ending_after(span.begin);
    return index < originals.count && ct_spans_overlap(original_at(index)->span, span);
}

void ct_read_original(ct_address address, void *bytes, size_t size) {
    copy_from(address, bytes, size);
    ct_span wanted = {address, address + size};
    for (int i = first_ending_after(address); i < originals.count; i++) {
        const original *kept = original_at(i);
        if (!ct_spans_overlap(kept->span, wanted)) break;
        for (ct_address at = kept->span.begin; at < kept->span.end; at++) {
            if (!ct_span_holds(wanted, at)) continue;
            ((uint8_t *)bytes)[at - address] = kept->bytes[at - kept->span.begin];
        }
    }
}
