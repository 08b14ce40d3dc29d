#include "base/index.h"

#include "base/hash.h"

typedef struct ring_link {
    int previous, next;
} ring_link;

static ring_link *link_at(const ct_index *index, int at) {
    return (ring_link *)index->links.items + at;
}

static int bucket_of(const ct_index *index, uint64_t key) {
    uint64_t buckets = (uint64_t)(index->links.count - index->room);
    return index->room + (int)((ct_hash_number(0, key) >> 32) * buckets >> 32);
}

ct_index ct_index_of(const ct_allocator *allocator) {
    return (ct_index){.links = CT_ARRAY_OF(ring_link, allocator)};
}

void ct_index_free(ct_index *index) {
    ct_array_free(&index->links);
    *index = ct_index_of(index->links.allocator);
}

bool ct_index_reserve(ct_index *index, int end) {
    if (end <= index->room) return true;
    size_t buckets = (size_t)end / 2 + 1;
    if (!ct_array_extend(&index->links, (size_t)end + buckets)) return false;
    index->room = end;
    index->current = false;
    return true;
}

void ct_index_clear(ct_index *index) {
    for (int at = 0; at < index->links.count; at++) *link_at(index, at) = (ring_link){at, at};
    index->current = true;
}

void ct_index_add(ct_index *index, int item, uint64_t key) {
    if (item >= index->room) index->current = false;
    if (!index->current) return;
    ct_index_remove(index, item);
    int bucket = bucket_of(index, key), last = link_at(index, bucket)->previous;
    *link_at(index, item) = (ring_link){last, bucket};
    link_at(index, last)->next = link_at(index, bucket)->previous = item;
}

void ct_index_remove(ct_index *index, int item) {
    if (!index->current || item >= index->room) return;
    ring_link *link = link_at(index, item);
    link_at(index, link->previous)->next = link->next;
    link_at(index, link->next)->previous = link->previous;
    *link = (ring_link){item, item};
}

int ct_index_first(const ct_index *index, uint64_t key) {
    return index->room > 0 ? ct_index_next(index, bucket_of(index, key)) : -1;
}

int ct_index_next(const ct_index *index, int item) {
    int next = link_at(index, item)->next;
    return next < index->room ? next : -1;
}
