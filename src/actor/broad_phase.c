#include "actor/broad_phase.h"

#include "actor/body.h"
#include "base/capsule.h"
#include "base/direction.h"
#include "base/memory.h"

#include <string.h>

enum { MOST_CELLS_OF_VICTIM = 64, BUCKETS_PER_VICTIM = 8 };
enum { SHADOW_BITS_ALONG_CELL = 8, SHADOW_BITS_PER_VICTIM = 100, WORD_BITS = 64 };
#define FARTHEST_CELL 0x1p29f
#define CELL_IN_VICTIMS 2.0f
#define SMALLEST_VICTIM_M 0.5f
/* Victims reach this share of a cell further down each axis, so that a box that is smaller than
 * that, as most shots' steps are, need look only in the cell of its least corner. */
#define MARGIN 0.25f
/* A floor at y = 0 lies this far up a cell, so that a crowd on it takes one layer. */
#define LIFT 0.35f
/* Of a coordinate: more than all the rounding between a box and the test that it stands for. */
#define ROUNDING 1e-6f

typedef struct entry {
    ct_box box;
    int victim;
} entry;

typedef struct cells {
    int low[3], high[3];
} cells;

ct_broad_phase ct_broad_phase_of(const ct_allocator *allocator) {
    return (ct_broad_phase){.victims = CT_ARRAY_OF(ct_victim, allocator),
                            .capsules = CT_ARRAY_OF(ct_moving_capsule, allocator),
                            .buckets = CT_ARRAY_OF(int, allocator),
                            .entries = CT_ARRAY_OF(entry, allocator),
                            .shadow = CT_ARRAY_OF(uint64_t, allocator),
                            .giants = CT_ARRAY_OF(int, allocator),
                            .found = CT_ARRAY_OF(int, allocator)};
}

void ct_broad_phase_free(ct_broad_phase *phase) {
    ct_array_free(&phase->victims);
    ct_array_free(&phase->capsules);
    ct_array_free(&phase->buckets);
    ct_array_free(&phase->entries);
    ct_array_free(&phase->shadow);
    ct_array_free(&phase->giants);
    ct_array_free(&phase->found);
}

static inline ct_vec3 least(ct_vec3 a, ct_vec3 b) {
    return ct_vec3_of(ct_min(a.x, b.x), ct_min(a.y, b.y), ct_min(a.z, b.z));
}

static inline ct_vec3 most(ct_vec3 a, ct_vec3 b) {
    return ct_vec3_of(ct_max(a.x, b.x), ct_max(a.y, b.y), ct_max(a.z, b.z));
}

static inline ct_box box_round(ct_vec3 a, ct_vec3 b, float radius) {
    radius += ROUNDING * (radius + fabsf(a.x) + fabsf(a.y) + fabsf(a.z));
    const ct_vec3 reach = {radius, radius, radius};
    return (ct_box){ct_vec3_sub(least(a, b), reach), ct_vec3_add(most(a, b), reach)};
}

static inline bool overlap(const ct_box *a, const ct_box *b) {
    return (a->min.x <= b->max.x) & (b->min.x <= a->max.x) & (a->min.z <= b->max.z) &
           (b->min.z <= a->max.z) & (a->min.y <= b->max.y) & (b->min.y <= a->max.y);
}

static inline int cell_at(float place) {
    place = ct_clamp(place, -FARTHEST_CELL, FARTHEST_CELL);
    return (int)place - (place < (float)(int)place);
}

static inline cells cells_of(const ct_broad_phase *phase, const ct_box *box) {
    const float s = phase->cells_per_m;
    return (cells){
        {cell_at(box->min.x * s), cell_at(box->min.y * s + LIFT), cell_at(box->min.z * s)},
        {cell_at(box->max.x * s), cell_at(box->max.y * s + LIFT), cell_at(box->max.z * s)}};
}

static inline float cell_count(const cells *c) {
    return (float)(c->high[0] - c->low[0] + 1) * (float)(c->high[1] - c->low[1] + 1) *
           (float)(c->high[2] - c->low[2] + 1);
}

/* Neighbours along x share a cache line. */
static inline int bucket_of(const ct_broad_phase *phase, int x, int y, int z) {
    const uint32_t row = ((uint32_t)y * 0x8DA6B343u + (uint32_t)z * 0x9E3779B1u) >> 7;
    return (int)(((uint32_t)x + row) & (uint32_t)(phase->buckets.count - 2));
}

#define FOR_CELLS(c)                                                                               \
    for (int y = (c).low[1]; y <= (c).high[1]; y++)                                                \
        for (int z = (c).low[2]; z <= (c).high[2]; z++)                                            \
            for (int x = (c).low[0]; x <= (c).high[0]; x++)

/* How far a point that the body carries has come since the last step. */
static ct_vec3 move_of(const ct_presence *presence, const ct_body *body, ct_vec3 point) {
    const ct_vec3 move = ct_vec3_sub(body->position, presence->last_position);
    const ct_quat now = body->rotation, last = presence->last_rotation;
    if (now.x == last.x && now.y == last.y && now.z == last.z && now.w == last.w) return move;
    const ct_vec3 arm = ct_vec3_sub(point, body->position);
    const ct_vec3 own = ct_quat_rotate((ct_quat){-now.x, -now.y, -now.z, now.w}, arm);
    return ct_vec3_add(move, ct_vec3_sub(arm, ct_quat_rotate(last, own)));
}

static bool add_victim(ct_broad_phase *phase, ct_actors *actors, ct_body *body, bool still,
                       ct_victim *victim) {
    ct_capsule capsules[CT_MAX_COLLIDERS];
    const int count = ct_body_colliders(actors, body, capsules);
    if (count == 0) return true;
    const ct_presence *presence = ct_body_presence(actors, body);
    const ct_rig *rig = ct_body_rig(actors, body);
    *victim = (ct_victim){{body->id},
                          presence->team,
                          phase->capsules.count,
                          count,
                          .has_parts = rig && rig->def.hitbox_count > 0};
    ct_moving_capsule *moving = ct_array_add(&phase->capsules, (size_t)count);
    if (!moving) return false;
    still |= body->jump == CT_MARKED_JUMP;
    float sum = 0;
    for (int i = 0; i < count; i++) {
        const ct_capsule *c = &capsules[i];
        const ct_vec3 move =
            still ? (ct_vec3){0} : move_of(presence, body, ct_vec3_mix(c->start, c->end, 0.5f));
        moving[i] = (ct_moving_capsule){*c, move};
        ct_box box = box_round(c->start, c->end, c->radius);
        box = (ct_box){least(box.min, ct_vec3_sub(box.min, move)),
                       most(box.max, ct_vec3_sub(box.max, move))};
        victim->box =
            i ? (ct_box){least(box.min, victim->box.min), most(box.max, victim->box.max)} : box;
        sum += ct_vec3_distance(c->start, c->end) + ct_vec3_distance(box.min, box.max);
    }
    if (!isfinite(sum)) victim->count = 0;
    return true;
}

/* Suits the typical victim. The mean of floats' bits is about that of their logarithms, which a few
 * giants hardly move. */
static float cell_size(const ct_broad_phase *phase) {
    uint64_t sum = 0, count = 0;
    for (int i = 0; i < phase->victims.count; i++) {
        const ct_victim *victim = ct_victim_at(phase, i);
        if (victim->count == 0) continue;
        const ct_vec3 side = ct_vec3_sub(victim->box.max, victim->box.min);
        const float size = ct_max(ct_max(side.x, side.y), ct_max(side.z, SMALLEST_VICTIM_M));
        uint32_t bits;
        memcpy(&bits, &size, sizeof bits);
        sum += bits;
        count++;
    }
    if (count == 0) return 1;
    const uint32_t mean = (uint32_t)(sum / count);
    float size;
    memcpy(&size, &mean, sizeof size);
    return CELL_IN_VICTIMS * size;
}

static inline uint32_t shadow_at(const ct_broad_phase *phase, float place) {
    return (uint32_t)cell_at(place * (phase->cells_per_m * SHADOW_BITS_ALONG_CELL));
}

static inline uint64_t *shadow_word(const ct_broad_phase *phase, uint32_t x, uint32_t z) {
    const uint32_t side = phase->shadow_side;
    return (uint64_t *)phase->shadow.items + (size_t)(z & (side - 1)) * (side / WORD_BITS) +
           (x & (side - 1)) / WORD_BITS;
}

static void cast_shadow(ct_broad_phase *phase, const ct_box *box) {
    const uint32_t left = shadow_at(phase, box->min.x), back = shadow_at(phase, box->min.z);
    const uint32_t width = shadow_at(phase, box->max.x) - left + 1;
    const uint32_t depth = shadow_at(phase, box->max.z) - back + 1;
    for (uint32_t done = 0, count; done < width; done += count) {
        const uint32_t first = (left + done) % WORD_BITS;
        count = width - done < WORD_BITS - first ? width - done : WORD_BITS - first;
        const uint64_t bits = UINT64_MAX >> (WORD_BITS - count) << first;
        for (uint32_t z = 0; z < depth; z++) *shadow_word(phase, left + done, back + z) |= bits;
    }
}

static inline bool is_in_shadow(const ct_broad_phase *phase, ct_vec3 point) {
    const uint32_t x = shadow_at(phase, point.x);
    return *shadow_word(phase, x, shadow_at(phase, point.z)) >> x % WORD_BITS & 1;
}

/* A counting sort: the first pass counts each bucket's entries, and the second places them. */
static void enter_victims(ct_broad_phase *phase, entry *entries) {
    int *buckets = phase->buckets.items;
    const ct_vec3 margin = ct_vec3_scale(ct_vec3_of(1, 1, 1), MARGIN / phase->cells_per_m);
    for (int i = 0; i < phase->victims.count; i++) {
        const ct_victim *victim = ct_victim_at(phase, i);
        if (victim->count == 0) continue;
        const ct_box reach = {ct_vec3_sub(victim->box.min, margin), victim->box.max};
        const cells covered = cells_of(phase, &reach);
        if (cell_count(&covered) > MOST_CELLS_OF_VICTIM) {
            if (entries) ct_array_append(&phase->giants, &i, 1);
            continue;
        }
        if (entries) cast_shadow(phase, &reach);
        FOR_CELLS(covered) {
            int *bucket = &buckets[bucket_of(phase, x, y, z)];
            if (entries) entries[--*bucket] = (entry){victim->box, i};
            if (!entries) ++*bucket;
        }
    }
}

static bool fill_grid(ct_broad_phase *phase) {
    const int victims = phase->victims.count;
    size_t count = 1;
    while (count < (size_t)victims * BUCKETS_PER_VICTIM) count *= 2;
    size_t side = WORD_BITS;
    while (side * side < (size_t)victims * SHADOW_BITS_PER_VICTIM) side *= 2;
    phase->shadow_side = (uint32_t)side;
    phase->cells_per_m = 1 / cell_size(phase);
    if (!ct_array_extend(&phase->buckets, count + 1) ||
        !ct_array_extend(&phase->shadow, side * side / WORD_BITS)) {
        return false;
    }
    enter_victims(phase, NULL);
    int *buckets = phase->buckets.items;
    for (size_t i = 1; i <= count; i++) buckets[i] += buckets[i - 1];
    /* With room to spare, so that a crowd that mills about takes no more. */
    if (!ct_array_reserve(&phase->entries, (size_t)victims * BUCKETS_PER_VICTIM) ||
        !ct_array_reserve(&phase->entries, (size_t)buckets[count] + 1) ||
        !ct_array_reserve(&phase->giants, (size_t)victims) ||
        !ct_array_reserve(&phase->found, (size_t)victims)) {
        return false;
    }
    enter_victims(phase, phase->entries.items);
    return true;
}

void ct_broad_phase_build(ct_broad_phase *phase, ct_actors *actors, bool still) {
    phase->victims.count = phase->capsules.count = phase->buckets.count = 0;
    phase->shadow.count = phase->giants.count = phase->found.count = 0;
    phase->queries = 0;
    bool whole = ct_array_extend(&phase->victims, (size_t)ct_pool_end(&actors->bodies));
    for (int i = 0; whole && i < phase->victims.count; i++) {
        ct_body *body = ct_pool_at(&actors->bodies, i);
        whole = !body || add_victim(phase, actors, body, still, ct_array_at(&phase->victims, i));
    }
    if (!whole || !fill_grid(phase)) phase->victims.count = 0;
}

static inline void note(ct_broad_phase *phase, int index) {
    ct_victim *victim = (ct_victim *)phase->victims.items + index;
    if (victim->query == phase->queries) return;
    victim->query = phase->queries;
    ct_prefetch_line((const ct_moving_capsule *)phase->capsules.items + victim->first);
    ((int *)phase->found.items)[phase->found.count++] = index;
}

static inline void search_bucket(ct_broad_phase *phase, const ct_box *box, int bucket) {
    const int *buckets = phase->buckets.items;
    const entry *entries = phase->entries.items;
    for (int i = buckets[bucket], end = buckets[bucket + 1]; i < end; i++) {
        if (overlap(box, &entries[i].box)) note(phase, entries[i].victim);
    }
}

static void search_cells(ct_broad_phase *phase, const ct_box *box, const cells *covered) {
    FOR_CELLS(*covered) search_bucket(phase, box, bucket_of(phase, x, y, z));
}

/* A long sweep goes piece by piece, so as not to search all the box round it. False if that would
 * take longer than looking at every victim. */
static bool search_along(ct_broad_phase *phase, const ct_sphere_sweep *sweep) {
    const ct_vec3 way = ct_vec3_sub(sweep->to, sweep->from);
    const float length = ct_vec3_length(way), side = 2 + 2 * sweep->radius * phase->cells_per_m;
    const float pieces = floorf(length * phase->cells_per_m / (side - 1)) + 1;
    if (!(pieces * side * side * side < (float)phase->victims.count)) return false;
    for (int i = 0; i < (int)pieces; i++) {
        const ct_box box = box_round(ct_vec3_add_scaled(sweep->from, way, (float)i / pieces),
                                     ct_vec3_add_scaled(sweep->from, way, (float)(i + 1) / pieces),
                                     sweep->radius + ROUNDING * length);
        const cells covered = cells_of(phase, &box);
        if (cell_count(&covered) > (float)phase->victims.count) return false;
        search_cells(phase, &box, &covered);
    }
    return true;
}

static void search_widely(ct_broad_phase *phase, const ct_sphere_sweep *sweep, ct_box box) {
    const float few_cells = 8;
    const cells covered = cells_of(phase, &box);
    if (cell_count(&covered) <= few_cells) {
        search_cells(phase, &box, &covered);
    } else if (!search_along(phase, sweep)) {
        for (int i = 0; i < phase->victims.count; i++) {
            const ct_victim *victim = ct_victim_at(phase, i);
            if (victim->count > 0 && overlap(&box, &victim->box)) note(phase, i);
        }
    }
}

static inline bool is_small(const ct_broad_phase *phase, const ct_box *box) {
    const ct_vec3 side = ct_vec3_sub(box->max, box->min);
    return ct_max(ct_max(side.x, side.y), side.z) * phase->cells_per_m < 0.99f * MARGIN;
}

static inline int bucket_at(const ct_broad_phase *phase, ct_vec3 point) {
    const float s = phase->cells_per_m;
    return bucket_of(phase, cell_at(point.x * s), cell_at(point.y * s + LIFT),
                     cell_at(point.z * s));
}

/* No branch hangs on what it reads, so that its misses of the cache overlap. */
int ct_broad_phase_sift(const ct_broad_phase *phase, const ct_sphere_sweep *sweeps, int count,
                        int *kept) {
    if (phase->victims.count == 0) return 0;
    const bool has_giants = phase->giants.count > 0;
    int used = 0;
    for (int i = 0; i < count; i++) {
        const ct_box box = box_round(sweeps[i].from, sweeps[i].to, sweeps[i].radius);
        kept[used] = i;
        used += (int)is_in_shadow(phase, box.min) | (int)!is_small(phase, &box) | (int)has_giants;
    }
    const int *buckets = phase->buckets.items;
    for (int i = 0; i < used; i++) {
        const ct_sphere_sweep *sweep = &sweeps[kept[i]];
        const int bucket = bucket_at(phase, box_round(sweep->from, sweep->to, sweep->radius).min);
        const entry *entries = phase->entries.items;
        ct_prefetch_line(entries + buckets[bucket]);
        ct_prefetch_line(entries + buckets[bucket + 1]);
    }
    return used;
}

void ct_broad_phase_find(ct_broad_phase *phase, const ct_sphere_sweep *sweep) {
    phase->found.count = 0;
    if (phase->victims.count == 0) return;
    phase->queries++;
    const ct_box box = box_round(sweep->from, sweep->to, sweep->radius);
    if (is_small(phase, &box)) {
        search_bucket(phase, &box, bucket_at(phase, box.min));
    } else {
        search_widely(phase, sweep, box);
    }
    const int *giants = phase->giants.items;
    for (int i = 0; i < phase->giants.count; i++) {
        if (overlap(&box, &ct_victim_at(phase, giants[i])->box)) note(phase, giants[i]);
    }
}

int ct_broad_phase_index(const ct_broad_phase *phase, const ct_actors *actors, ct_actor actor) {
    const ct_body *body = ct_body_find(actors, actor);
    const int index = body ? ct_body_index(actors, body) : -1;
    return body && index < phase->victims.count && ct_victim_at(phase, index)->count ? index : -1;
}

static ct_vec3 shift_at(const ct_moving_capsule *capsule, double moment) {
    return ct_vec3_scale(capsule->move, (float)(moment - 1));
}

static ct_touch touch_of(const ct_moving_capsule *capsule, const ct_sphere_sweep *sweep,
                         double along, double moment) {
    const ct_vec3 way = ct_vec3_sub(sweep->to, sweep->from), shift = shift_at(capsule, moment);
    const ct_vec3 center = ct_vec3_add_scaled(sweep->from, way, (float)along);
    const ct_vec3 core =
        ct_vec3_add(ct_capsule_nearest(&capsule->last, ct_vec3_sub(center, shift)), shift);
    const ct_vec3 out = ct_vec3_sub(center, core);
    const ct_vec3 normal =
        ct_direction_or(out, ct_direction_or(ct_vec3_scale(way, -1), ct_vec3_of(0, 1, 0)));
    const float distance = ct_vec3_length(out), radius = capsule->last.radius;
    return (ct_touch){.along = along,
                      .gap = distance - radius,
                      .point = ct_vec3_add_scaled(core, normal, ct_min(distance, radius)),
                      .normal = normal,
                      .core = core,
                      .radius = radius};
}

bool ct_broad_phase_touch(const ct_broad_phase *phase, int victim, const ct_sphere_sweep *sweep,
                          double from, double to, ct_touch *touch) {
    const ct_victim *own = ct_victim_at(phase, victim);
    const ct_moving_capsule *capsules = ct_array_at(&phase->capsules, own->first);
    bool touched = false;
    for (int i = 0; i < own->count; i++) {
        const double along =
            ct_capsule_sweep(&capsules[i].last, shift_at(&capsules[i], from),
                             shift_at(&capsules[i], to), sweep->from, sweep->to, sweep->radius);
        if (along < 0 || (touched && along > touch->along)) continue;
        const ct_touch found = touch_of(&capsules[i], sweep, along, from + (to - from) * along);
        if (touched && along == touch->along && found.gap >= touch->gap) continue;
        *touch = found;
        touch->actor = own->actor;
        touch->victim = victim;
        touch->part = own->has_parts ? i + 1 : 0;
        touched = true;
    }
    return touched;
}

ct_vec3 ct_broad_phase_center(const ct_broad_phase *phase, int victim, double moment) {
    const ct_moving_capsule *first =
        ct_array_at(&phase->capsules, ct_victim_at(phase, victim)->first);
    return ct_vec3_add(ct_vec3_mix(first->last.start, first->last.end, 0.5f),
                       shift_at(first, moment));
}
