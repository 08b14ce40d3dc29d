#include "skill/marks.h"

#include "base/hash.h"

#include <limits.h>

#define FIRST_BUCKETS 64

ct_marks ct_marks_of(ct_actors *actors, const ct_allocator *allocator) {
    return (ct_marks){actors, ct_pool_of(sizeof(ct_mark), INT_MAX, allocator),
                      CT_ARRAY_OF(int, allocator)};
}

void ct_marks_free(ct_marks *marks) {
    ct_pool_free(&marks->pool);
    ct_array_free(&marks->buckets);
}

void ct_marks_archive(ct_marks *marks, ct_archive *archive) {
    ct_pool_archive(&marks->pool, archive);
    ct_archive_array(archive, &marks->buckets);
}

static uint64_t key_of(ct_actor actor, const ct_anchor *anchor) {
    return ct_hash_bytes(actor.id, anchor, sizeof *anchor);
}

uint64_t ct_marks_hash(const ct_marks *marks, uint64_t hash) {
    for (int i = 0; i < ct_pool_end(&marks->pool); i++) {
        const ct_mark *mark = ct_pool_at(&marks->pool, i);
        if (!mark) continue;
        hash = ct_hash_number(hash, key_of(mark->actor, &mark->anchor));
        hash = ct_hash_number(hash, (uint64_t)mark->kind << 1 | mark->exists);
        hash = ct_hash_bytes(hash, &mark->position, sizeof mark->position);
    }
    return hash;
}

static void resolve(ct_actors *actors, ct_mark *mark) {
    if (mark->kind == CT_MARK_ANCHOR) {
        mark->exists =
            ct_anchor_position(actors, mark->actor, &mark->anchor, &mark->binding, &mark->position);
    } else if (mark->kind == CT_MARK_CENTER) {
        ct_box bounds;
        mark->exists = ct_actors_bounds(actors, mark->actor, &bounds);
        if (mark->exists) mark->position = ct_vec3_mix(bounds.min, bounds.max, 0.5f);
    }
}

void ct_marks_refresh(ct_marks *marks) {
    for (int i = 0; i < ct_pool_end(&marks->pool); i++) {
        ct_mark *mark = ct_pool_at(&marks->pool, i);
        if (mark) resolve(marks->actors, mark);
    }
}

static int *bucket_of(const ct_marks *marks, ct_actor actor, const ct_anchor *anchor) {
    uint64_t mask = (uint64_t)marks->buckets.count - 1;
    return ct_array_at(&marks->buckets, (int)(key_of(actor, anchor) & mask));
}

static void chain(ct_marks *marks, int index) {
    ct_mark *mark = ct_mark_at(marks, index);
    int *bucket = bucket_of(marks, mark->actor, &mark->anchor);
    mark->next_in_bucket = *bucket;
    *bucket = index;
}

static bool double_buckets(ct_marks *marks) {
    ct_array *buckets = &marks->buckets;
    if (!ct_array_add(buckets, buckets->count ? (size_t)buckets->count : FIRST_BUCKETS)) {
        return false;
    }
    for (int i = 0; i < buckets->count; i++) *(int *)ct_array_at(buckets, i) = CT_NONE;
    for (int i = 0; i < ct_pool_end(&marks->pool); i++) {
        const ct_mark *mark = ct_pool_at(&marks->pool, i);
        if (mark && mark->kind == CT_MARK_ANCHOR) chain(marks, i);
    }
    return true;
}

static int add(ct_marks *marks, ct_mark mark) {
    int index = ct_pool_add(&marks->pool);
    if (index < 0) return CT_NONE;
    mark.users = 1;
    resolve(marks->actors, &mark);
    *ct_mark_at(marks, index) = mark;
    return index;
}

int ct_marks_at_place(ct_marks *marks, ct_vec3 position) {
    return add(marks, (ct_mark){.kind = CT_MARK_PLACE, .position = position, .exists = true});
}

int ct_marks_at_center(ct_marks *marks, ct_actor actor) {
    return add(marks, (ct_mark){.kind = CT_MARK_CENTER, .actor = actor});
}

int ct_marks_at_anchor(ct_marks *marks, ct_actor actor, const ct_anchor *anchor) {
    if (marks->pool.live >= marks->buckets.count && !double_buckets(marks)) return CT_NONE;
    uint64_t key = key_of(actor, anchor);
    for (int i = *bucket_of(marks, actor, anchor); i != CT_NONE;) {
        const ct_mark *mark = ct_mark_at(marks, i);
        if (mark->actor.id == actor.id && key_of(actor, &mark->anchor) == key) {
            return ct_marks_retain(marks, i);
        }
        i = mark->next_in_bucket;
    }
    int index = add(marks, (ct_mark){.kind = CT_MARK_ANCHOR, .actor = actor, .anchor = *anchor});
    if (index != CT_NONE) chain(marks, index);
    return index;
}

int ct_marks_retain(ct_marks *marks, int index) {
    if (index != CT_NONE) ct_mark_at(marks, index)->users++;
    return index;
}

void ct_marks_release(ct_marks *marks, int index) {
    if (index == CT_NONE) return;
    ct_mark *mark = ct_mark_at(marks, index);
    if (--mark->users > 0) return;
    if (mark->kind == CT_MARK_ANCHOR) {
        int *link = bucket_of(marks, mark->actor, &mark->anchor);
        while (*link != index) link = &ct_mark_at(marks, *link)->next_in_bucket;
        *link = mark->next_in_bucket;
    }
    ct_pool_remove(&marks->pool, index);
}
