#include "base/blocks.h"

#include "base/memory.h"

#include <string.h>

enum { STEPS = 8, SMALLEST_STEP = 16, LARGEST_SIZE = 1 << 30 };

/* Rounds the size up to its class's. */
static int class_of(size_t *size) {
    size_t step = SMALLEST_STEP;
    int first = 0;
    for (; *size > step * 2 * STEPS; step *= 2) first += STEPS;
    size_t steps = *size > step * STEPS ? (*size + step - 1) / step : STEPS;
    *size = steps * step;
    return first + (int)steps - STEPS;
}

/* A spare block starts with the next one's address. The byte before any block says how far it is
 * from the start of its allocation. */
void *ct_blocks_take(ct_blocks *blocks, size_t size) {
    if (size > LARGEST_SIZE) return NULL;
    void **spare = &blocks->spare[class_of(&size)];
    unsigned char *block = *spare;
    if (block) {
        memcpy(spare, block, sizeof *spare);
        return block;
    }
    unsigned char *allocation = ct_allocate(blocks->allocator, 1, size + CT_BLOCK_ALIGNMENT);
    if (!allocation) return NULL;
    block = allocation + (CT_BLOCK_ALIGNMENT - (uintptr_t)allocation % CT_BLOCK_ALIGNMENT);
    block[-1] = (unsigned char)(block - allocation);
    return block;
}

void ct_blocks_give(ct_blocks *blocks, void *block, size_t size) {
    void **spare = &blocks->spare[class_of(&size)];
    memcpy(block, spare, sizeof *spare);
    *spare = block;
}

void ct_blocks_free(ct_blocks *blocks) {
    for (int i = 0; i < CT_BLOCK_CLASSES; i++) {
        while (blocks->spare[i]) {
            unsigned char *block = blocks->spare[i];
            memcpy(&blocks->spare[i], block, sizeof(void *));
            ct_release(blocks->allocator, block - block[-1]);
        }
    }
}
