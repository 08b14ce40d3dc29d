/* Marks: the places that shots fly between. All shots that use one anchor of one actor share a
 * mark, so that it is resolved once a step however many they are. */
#ifndef CT_SKILL_MARKS_H
#define CT_SKILL_MARKS_H

#include "actor/anchor.h"
#include "base/pool.h"

#define CT_NONE (-1)

typedef enum ct_mark_kind {
    CT_MARK_PLACE,  /* a fixed point */
    CT_MARK_ANCHOR, /* an anchor of an actor */
    CT_MARK_CENTER  /* the middle of an actor's bounds */
} ct_mark_kind;

/* Only what shots read, so that thousands of marks stay in the cache. */
typedef struct ct_mark {
    ct_vec3 position; /* the last one seen, once the actor is gone */
    bool exists;
    uint8_t kind, unused[2];
    ct_actor actor;
} ct_mark;

typedef struct ct_marks {
    ct_actors *actors;
    ct_pool pool;
    ct_array details; /* the rest of each mark, by the same index */
    ct_array buckets; /* of int: the first anchor mark of each chain; a power of two of them */
    ct_array tasks;   /* of uint8_t: which resolves each mark; not state */
} ct_marks;

ct_marks ct_marks_of(ct_actors *actors, const ct_allocator *allocator);
void ct_marks_free(ct_marks *marks);
void ct_marks_archive(ct_marks *marks, ct_archive *archive);
uint64_t ct_marks_hash(const ct_marks *marks, uint64_t hash);
/* Resolves every mark afresh. */
void ct_marks_refresh(ct_marks *marks, const ct_stage *stage);

/* Each gives a mark with one more user, or CT_NONE if memory runs out. Marks may move in memory. */
int ct_marks_at_place(ct_marks *marks, ct_vec3 position);
int ct_marks_at_anchor(ct_marks *marks, ct_actor actor, const ct_anchor *anchor);
int ct_marks_at_center(ct_marks *marks, ct_actor actor);

/* Both ignore CT_NONE. */
int ct_marks_retain(ct_marks *marks, int index);
void ct_marks_release(ct_marks *marks, int index);

static inline ct_mark *ct_mark_at(const ct_marks *marks, int index) {
    return (ct_mark *)marks->pool.items.items + index;
}

#endif
