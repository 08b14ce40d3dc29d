#include "cli/tally.h"

#include "cli/memory.h"

#include <stdlib.h>
#include <string.h>

static struct cli_tally_slot *slot_for(const cli_tally *tally, const char *text) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (const char *at = text; *at; at++) hash = (hash ^ (unsigned char)*at) * 16777619U;
    for (;; hash++) {
        struct cli_tally_slot *slot = &tally->slots[hash % (uint32_t)tally->capacity];
        if (!slot->text || strcmp(slot->text, text) == 0) return slot;
    }
}

int cli_tally_count(cli_tally *tally, const char *text) {
    if (tally->count * 2 >= tally->capacity) {
        cli_tally grown = {NULL, tally->count, tally->capacity * 2 + 61};
        size_t size = (size_t)grown.capacity * sizeof *grown.slots;
        grown.slots = memset(cli_resize(NULL, size, 1), 0, size);
        for (int i = 0; i < tally->capacity; i++) {
            if (tally->slots[i].text) *slot_for(&grown, tally->slots[i].text) = tally->slots[i];
        }
        free(tally->slots);
        *tally = grown;
    }
    struct cli_tally_slot *slot = slot_for(tally, text);
    if (!slot->text) {
        slot->text = cli_copy_text(text);
        tally->count++;
    }
    return ++slot->count;
}

bool cli_tally_has(const cli_tally *tally, const char *text) {
    return tally->count > 0 && slot_for(tally, text)->text;
}

static int by_count(const void *a, const void *b) {
    const struct cli_tally_slot *x = a, *y = b;
    return x->count != y->count || !x->text ? y->count - x->count : strcmp(x->text, y->text);
}

void cli_tally_rank(cli_tally *tally) {
    if (tally->slots) qsort(tally->slots, (size_t)tally->capacity, sizeof *tally->slots, by_count);
}

void cli_tally_free(cli_tally *tally) {
    for (int i = 0; i < tally->capacity; i++) free(tally->slots[i].text);
    free(tally->slots);
}
