#include "skill/marks.h"

#include "actor/points.h"
#include "base/audit.h"
#include "base/hash.h"
#include "base/tasks.h"

#include <limits.h>

#define FIRST_BUCKETS 64
enum { FEWEST_IN_TASK = 64, MOST_TASKS = 16 };

typedef struct mark_detail {
    ct_anchor anchor;
    ct_anchor_binding binding;
    int users;
    int next_in_bucket, unused;
} mark_detail;

static mark_detail *detail_at(const ct_marks *marks, int index) {
    return (mark_detail *)marks->details.items + index;
}

ct_marks ct_marks_of(ct_actors *actors, const ct_allocator *allocator) {
    return (ct_marks){actors, ct_pool_of(sizeof(ct_mark), INT_MAX, allocator),
                      CT_ARRAY_OF(mark_detail, allocator), CT_ARRAY_OF(int, allocator),
                      CT_ARRAY_OF(uint8_t, allocator)};
}

void ct_marks_free(ct_marks *marks) {
    ct_pool_free(&marks->pool);
    ct_array_free(&marks->details);
    ct_array_free(&marks->buckets);
    ct_array_free(&marks->tasks);
}

static uint64_t key_of(ct_actor actor, const ct_anchor *anchor) {
    return ct_hash_bytes(actor.id, anchor, sizeof *anchor);
}

uint64_t ct_marks_hash(const ct_marks *marks, uint64_t hash) {
    for (int i = 0; i < ct_pool_end(&marks->pool); i++) {
        const ct_mark *mark = ct_pool_at(&marks->pool, i);
        if (!mark) continue;
        hash = ct_hash_number(hash, key_of(mark->actor, &detail_at(marks, i)->anchor));
        hash = ct_hash_number(hash, (uint64_t)mark->kind << 1 | mark->exists);
        hash = ct_hash_bytes(hash, &mark->position, sizeof mark->position);
    }
    return hash;
}

static void resolve(ct_marks *marks, int index) {
    ct_mark *mark = ct_mark_at(marks, index);
    mark_detail *detail = detail_at(marks, index);
    if (mark->kind == CT_MARK_ANCHOR) {
        mark->exists = ct_anchor_position(marks->actors, mark->actor, &detail->anchor,
                                          &detail->binding, &mark->position);
    } else if (mark->kind == CT_MARK_CENTER) {
        ct_box bounds;
        mark->exists = ct_actors_bounds(marks->actors, mark->actor, &bounds);
        if (mark->exists) mark->position = ct_vec3_mix(bounds.min, bounds.max, 0.5f);
    }
}

static void refresh_share(void *data, ct_share share) {
    ct_marks *marks = data;
    const uint8_t *tasks = marks->tasks.items;
    for (int i = 0; i < ct_pool_end(&marks->pool); i++) {
        if (tasks[i] == share.index) resolve(marks, i);
    }
}

/* Resolving poses an actor and its child models, so all marks of one family go to one task. */
static void refresh_on_tasks(ct_marks *marks, const ct_stage *stage, int count) {
    uint8_t *tasks = marks->tasks.items;
    for (int i = 0; i < ct_pool_end(&marks->pool); i++) {
        const ct_mark *mark = ct_pool_at(&marks->pool, i);
        tasks[i] = UINT8_MAX;
        if (!mark || mark->kind == CT_MARK_PLACE) continue;
        int family = ct_anchor_family(marks->actors, mark->actor, &detail_at(marks, i)->binding);
        tasks[i] = (uint8_t)(ct_hash_number(0, (uint64_t)family) % (unsigned)count);
    }
    ct_share_out(stage, count, count, refresh_share, marks);
}

void ct_marks_refresh(ct_marks *marks, const ct_stage *stage) {
    int tasks = marks->pool.live / FEWEST_IN_TASK;
    if (stage->def.tasks.run && tasks > 1 && !ct_stage_wants(stage, CT_AT_ANCHOR_RESOLVE) &&
        ct_array_extend(&marks->tasks, (size_t)marks->details.capacity)) {
        refresh_on_tasks(marks, stage, tasks < MOST_TASKS ? tasks : MOST_TASKS);
        return;
    }
    for (int i = 0; i < ct_pool_end(&marks->pool); i++) {
        if (ct_pool_at(&marks->pool, i)) resolve(marks, i);
    }
}

static int *bucket_of(const ct_marks *marks, ct_actor actor, const ct_anchor *anchor) {
    uint64_t mask = (uint64_t)marks->buckets.count - 1;
    return ct_array_at(&marks->buckets, (int)(key_of(actor, anchor) & mask));
}

static void chain(ct_marks *marks, int index) {
    mark_detail *detail = detail_at(marks, index);
    int *bucket = bucket_of(marks, ct_mark_at(marks, index)->actor, &detail->anchor);
    detail->next_in_bucket = *bucket;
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

/* Leaves every mark with no user, for the audit of casts to count them. */
static bool audit(ct_marks *marks) {
    if (marks->details.count != ct_pool_end(&marks->pool)) return false;
    for (int i = 0; i < ct_pool_end(&marks->pool); i++) {
        const ct_mark *mark = ct_pool_at(&marks->pool, i);
        mark_detail *detail = detail_at(marks, i);
        detail->users = 0;
        if (mark && !(ct_is_flag(&mark->exists) && mark->kind <= CT_MARK_CENTER &&
                      ct_anchor_audit(&detail->anchor, &detail->binding))) {
            return false;
        }
    }
    return true;
}

void ct_marks_archive(ct_marks *marks, ct_archive *archive) {
    ct_pool_archive(&marks->pool, archive);
    ct_archive_array(archive, &marks->details);
    ct_archive_array(archive, &marks->buckets);
    if (!ct_auditing(archive)) return;
    ct_archive_verdict(archive, audit(marks), "casts");
    marks->buckets.count = 0;
    while (ct_auditing(archive) && marks->buckets.count < marks->pool.live) {
        ct_archive_need(archive, double_buckets(marks));
    }
}

static int add(ct_marks *marks, ct_mark mark, ct_anchor anchor) {
    int index = ct_array_reserve(&marks->details, 1) ? ct_pool_add(&marks->pool) : CT_NONE;
    if (index < 0) return CT_NONE;
    marks->details.count = ct_pool_end(&marks->pool);
    *ct_mark_at(marks, index) = mark;
    *detail_at(marks, index) = (mark_detail){.anchor = anchor, .users = 1};
    resolve(marks, index);
    return index;
}

int ct_marks_at_place(ct_marks *marks, ct_vec3 position) {
    return add(marks, (ct_mark){.kind = CT_MARK_PLACE, .position = position, .exists = true},
               (ct_anchor){0});
}

int ct_marks_at_center(ct_marks *marks, ct_actor actor) {
    return add(marks, (ct_mark){.kind = CT_MARK_CENTER, .actor = actor}, (ct_anchor){0});
}

int ct_marks_at_anchor(ct_marks *marks, ct_actor actor, const ct_anchor *anchor) {
    if (marks->pool.live >= marks->buckets.count && !double_buckets(marks)) return CT_NONE;
    uint64_t key = key_of(actor, anchor);
    for (int i = *bucket_of(marks, actor, anchor); i != CT_NONE;) {
        const mark_detail *detail = detail_at(marks, i);
        if (ct_mark_at(marks, i)->actor.id == actor.id && key_of(actor, &detail->anchor) == key) {
            return ct_marks_retain(marks, i);
        }
        i = detail->next_in_bucket;
    }
    int index = add(marks, (ct_mark){.kind = CT_MARK_ANCHOR, .actor = actor}, *anchor);
    if (index != CT_NONE) chain(marks, index);
    return index;
}

int ct_marks_retain(ct_marks *marks, int index) {
    if (index != CT_NONE) detail_at(marks, index)->users++;
    return index;
}

void ct_marks_release(ct_marks *marks, int index) {
    if (index == CT_NONE) return;
    const ct_mark *mark = ct_mark_at(marks, index);
    mark_detail *detail = detail_at(marks, index);
    if (--detail->users > 0) return;
    if (mark->kind == CT_MARK_ANCHOR) {
        int *link = bucket_of(marks, mark->actor, &detail->anchor);
        while (*link != index) link = &detail_at(marks, *link)->next_in_bucket;
        *link = detail->next_in_bucket;
    }
    ct_pool_remove(&marks->pool, index);
}
