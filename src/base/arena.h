/* Many blocks that are freed together: the memory of one definition or one file. */
#ifndef CT_BASE_ARENA_H
#define CT_BASE_ARENA_H

#include "cantrip/base.h"

/* Start from `ct_arena arena = ct_arena_of(allocator)`. It may be moved by assignment. */
typedef struct ct_arena {
    ct_allocator allocator;
    struct ct_arena_chunk *chunk;
    size_t used, capacity; /* of the newest chunk */
    size_t total;          /* bytes taken from the allocator */
} ct_arena;

ct_arena ct_arena_of(const ct_allocator *allocator);
void ct_arena_free(ct_arena *arena);

/* Each returns NULL if memory runs out. Blocks are zeroed and aligned for any type. */
void *ct_arena_allocate(ct_arena *arena, size_t count, size_t size);
void *ct_arena_copy(ct_arena *arena, const void *items, size_t count, size_t size);
/* A copy of `length` bytes with a terminator after them. */
char *ct_arena_text(ct_arena *arena, const char *text, size_t length);

#endif
