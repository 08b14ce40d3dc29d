/* Finds the attack that a caster's signal is for, and the one that a cast joins, without a pass
 * over all of them. An index is filled when it is first searched, so it costs a game that never
 * waits or joins nothing. */
#include "skill/records.h"

#include "base/hash.h"
#include "base/mirror.h"

/* What casts must have in common to be one attack. */
typedef struct join_key {
    const ct_skill *skill;
    ct_actor caster;
    ct_vec3 origin; /* zero if there is a caster */
    int skill_id, section;
} join_key;

static join_key key_of(const ct_casts *casts, const ct_attack_record *attack) {
    join_key key = {.skill = ct_skill_at(casts, attack->skill),
                    .caster = attack->caster,
                    .skill_id = attack->skill_id,
                    .section = attack->section};
    if (!attack->caster.id && attack->stand_in != CT_NONE) {
        key.origin = ct_mark_at(&casts->marks, attack->stand_in)->position;
    }
    return key;
}

static uint64_t hash_of(join_key key) {
    ct_vec3 origin = ct_vec3_add(key.origin, ct_vec3_of(0, 0, 0)); /* -0 becomes 0 */
    uint64_t hash = ct_hash_number(ct_hash_number(0, (uintptr_t)key.skill), key.caster.id);
    hash = ct_hash_number(hash, (uint64_t)(uint32_t)key.skill_id << 32 | (uint32_t)key.section);
    return ct_hash_bytes(hash, &origin, sizeof origin);
}

static bool keys_match(join_key a, join_key b) {
    return a.skill == b.skill && a.caster.id == b.caster.id && a.skill_id == b.skill_id &&
           a.section == b.section && a.origin.x == b.origin.x && a.origin.y == b.origin.y &&
           a.origin.z == b.origin.z;
}

static void add_if_waiting(ct_casts *casts, int index) {
    const ct_attack_record *attack = ct_attack_at(casts, index);
    if (attack->phase == CT_ATTACK_UNSIGNALLED && attack->caster.id) {
        ct_index_add(&casts->waiting, index, attack->caster.id);
    }
}

static void add_if_joinable(ct_casts *casts, int index) {
    const ct_attack_record *attack = ct_attack_at(casts, index);
    if (casts->joinable.current && attack->phase != CT_ATTACK_SPENT) {
        ct_index_add(&casts->joinable, index, hash_of(key_of(casts, attack)));
    }
}

void ct_attack_add_to_indexes(ct_casts *casts, int index) {
    add_if_waiting(casts, index);
    add_if_joinable(casts, index);
}

/* In the order cast, so that a search finds the same attack before and after a restore. */
static void refill(ct_casts *casts, ct_index *index, void (*add)(ct_casts *, int)) {
    const uint64_t *ids = casts->counting.items;
    ct_index_clear(index);
    for (int i = 0; i < casts->counting.count; i++) {
        if (ct_pool_find(&casts->attacks, ids[i])) add(casts, ct_pool_index(ids[i]));
    }
}

ct_attack ct_attack_waiting_for(ct_casts *casts, ct_actor caster) {
    ct_index *waiting = &casts->waiting;
    if (!caster.id || casts->unsignalled == 0) return (ct_attack){0};
    if (!waiting->current) refill(casts, waiting, add_if_waiting);
    int at = ct_index_first(waiting, caster.id);
    while (at >= 0 && ct_attack_at(casts, at)->caster.id != caster.id) {
        at = ct_index_next(waiting, at);
    }
    return (ct_attack){at >= 0 ? ct_pool_id(&casts->attacks, at) : 0};
}

bool ct_attack_find_to_join(ct_casts *casts, const ct_cast_def *def, ct_attack *found) {
    ct_index *joinable = &casts->joinable;
    if (!ct_index_reserve(joinable, casts->attacks.items.capacity)) return false;
    if (!joinable->current) refill(casts, joinable, add_if_joinable);
    join_key key = {.skill = def->skill,
                    .caster = def->caster,
                    .skill_id = def->skill_id,
                    .section = def->section};
    if (!def->caster.id) key.origin = ct_mirror(casts->stage, *def->origin);
    int at = ct_index_first(joinable, hash_of(key));
    while (at >= 0 && !keys_match(key_of(casts, ct_attack_at(casts, at)), key)) {
        at = ct_index_next(joinable, at);
    }
    found->id = at >= 0 ? ct_pool_id(&casts->attacks, at) : 0;
    return true;
}

void ct_attack_change_skill(ct_casts *casts, ct_attack_record *attack, uint32_t skill) {
    if (skill != attack->skill) casts->joinable.current = false;
    attack->skill = skill;
}
