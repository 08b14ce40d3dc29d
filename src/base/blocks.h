/* Blocks of any size that are kept for reuse, in classes an eighth of a doubling apart. */
#ifndef CT_BASE_BLOCKS_H
#define CT_BASE_BLOCKS_H

#include "cantrip/base.h"

enum { CT_BLOCK_ALIGNMENT = 64, CT_BLOCK_CLASSES = 8 * 24 };

/* Start from `{.allocator = ...}`; the allocator must outlive it. */
typedef struct ct_blocks {
    const ct_allocator *allocator;
    void *spare[CT_BLOCK_CLASSES];
    void *newest_slab; /* each starts with the address of the one before */
    unsigned char *uncut;
    size_t uncut_size, total_size;
    size_t taken_size; /* of the blocks in use, as they were asked for */
    bool any_given;
} ct_blocks;

/* Not cleared. NULL if memory runs out or the size is above 1 GiB. */
void *ct_blocks_take(ct_blocks *blocks, size_t size);
void ct_blocks_give(ct_blocks *blocks, void *block, size_t size);
/* Frees them all, given back or not. */
void ct_blocks_free(ct_blocks *blocks);

#endif
