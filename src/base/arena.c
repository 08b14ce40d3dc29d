#include "base/arena.h"

#include "base/memory.h"

#include <string.h>

#ifndef CT_ARENA_LARGEST_CHUNK_BYTES
#define CT_ARENA_LARGEST_CHUNK_BYTES (1 << 20)
#endif

enum { ALIGNMENT = 16, FIRST_CHUNK_BYTES = 2048 };

typedef struct ct_arena_chunk {
    struct ct_arena_chunk *older;
    _Alignas(ALIGNMENT) unsigned char bytes[];
} ct_arena_chunk;

ct_arena ct_arena_of(const ct_allocator *allocator) {
    return (ct_arena){.allocator = allocator ? *allocator : (ct_allocator){0}};
}

void ct_arena_free(ct_arena *arena) {
    ct_arena held = *arena; /* the arena may live in one of its own chunks */
    *arena = ct_arena_of(&held.allocator);
    while (held.chunk) {
        ct_arena_chunk *older = held.chunk->older;
        ct_release(&held.allocator, held.chunk);
        held.chunk = older;
    }
}

static bool add_chunk(ct_arena *arena, size_t bytes) {
    size_t capacity = arena->total < FIRST_CHUNK_BYTES ? FIRST_CHUNK_BYTES : arena->total;
    if (capacity > CT_ARENA_LARGEST_CHUNK_BYTES) capacity = CT_ARENA_LARGEST_CHUNK_BYTES;
    if (capacity < bytes) capacity = bytes;
    ct_arena_chunk *chunk = ct_allocate(&arena->allocator, 1, sizeof *chunk + capacity);
    if (!chunk) return false;
    chunk->older = arena->chunk;
    arena->chunk = chunk;
    arena->used = 0;
    arena->capacity = capacity;
    arena->total += capacity;
    return true;
}

void *ct_arena_allocate(ct_arena *arena, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 4 / size) return NULL;
    size_t bytes = ct_align_up(count * size, ALIGNMENT);
    bool fits = arena->chunk && bytes <= arena->capacity - arena->used;
    if (!fits && !add_chunk(arena, bytes)) return NULL;
    void *block = arena->chunk->bytes + arena->used;
    arena->used += bytes;
    return block;
}

void *ct_arena_copy(ct_arena *arena, const void *items, size_t count, size_t size) {
    void *block = ct_arena_allocate(arena, count, size);
    if (block && count > 0) memcpy(block, items, count * size);
    return block;
}

char *ct_arena_text(ct_arena *arena, const char *text, size_t length) {
    char *copy = ct_arena_allocate(arena, length + 1, 1);
    if (copy && length > 0) memcpy(copy, text, length);
    return copy;
}
