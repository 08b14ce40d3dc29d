#include "base/blocks.h"

#include "base/memory.h"

#include <string.h>

enum { STEPS = 8, SMALLEST_STEP = 16, LARGEST_SIZE = 1 << 30 };
/* A new slab adds a 128th. Once blocks also go, their number swings, and a 16th spares most of the
 * peaks an allocation. */
enum { SLAB_SHARE = 128, SWINGING_SLAB_SHARE = 16, FEWEST_IN_SLAB = 2 };

/* Rounds the size up to its class's. */
static int class_of(size_t *size) {
    size_t step = SMALLEST_STEP;
    int first = 0;
    for (; *size > step * 2 * STEPS; step *= 2) first += STEPS;
    size_t steps = *size > step * STEPS ? (*size + step - 1) / step : STEPS;
    *size = steps * step;
    return first + (int)steps - STEPS;
}

/* Blocks are cut from slabs, so that they lie side by side and share the cost of alignment. */
static unsigned char *add_slab(ct_blocks *blocks, size_t size) {
    unsigned char *slab = ct_allocate(blocks->allocator, 1, size + CT_BLOCK_ALIGNMENT);
    if (!slab) return NULL;
    memcpy(slab, &blocks->newest_slab, sizeof(void *));
    blocks->newest_slab = slab;
    blocks->total_size += size;
    return slab + (CT_BLOCK_ALIGNMENT - (uintptr_t)slab % CT_BLOCK_ALIGNMENT);
}

static void *cut(ct_blocks *blocks, size_t size) {
    if (size > blocks->uncut_size) {
        size_t share = blocks->any_given ? SWINGING_SLAB_SHARE : SLAB_SHARE;
        size_t slab_size = blocks->total_size / share / size * size;
        if (size * FEWEST_IN_SLAB > slab_size) return add_slab(blocks, size);
        unsigned char *slab = add_slab(blocks, slab_size);
        if (!slab) return NULL;
        blocks->uncut = slab;
        blocks->uncut_size = slab_size;
    }
    blocks->uncut += size;
    blocks->uncut_size -= size;
    return blocks->uncut - size;
}

/* A spare block starts with the next one's address. */
void *ct_blocks_take(ct_blocks *blocks, size_t size) {
    if (size > LARGEST_SIZE) return NULL;
    size_t rounded = size;
    void **spare = &blocks->spare[class_of(&rounded)];
    void *block = *spare;
    if (block) {
        memcpy(spare, block, sizeof *spare);
    } else {
        block = cut(blocks, ct_align_up(rounded, CT_BLOCK_ALIGNMENT));
    }
    if (block) blocks->taken_size += size;
    return block;
}

void ct_blocks_give(ct_blocks *blocks, void *block, size_t size) {
    blocks->taken_size -= size;
    blocks->any_given = true;
    void **spare = &blocks->spare[class_of(&size)];
    memcpy(block, spare, sizeof *spare);
    *spare = block;
}

void ct_blocks_free(ct_blocks *blocks) {
    for (void *slab = blocks->newest_slab, *older; slab; slab = older) {
        memcpy(&older, slab, sizeof older);
        ct_release(blocks->allocator, slab);
    }
    *blocks = (ct_blocks){.allocator = blocks->allocator};
}
