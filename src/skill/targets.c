/* An attack's list of targets. */
#include "skill/records.h"

bool ct_targets_reserve(ct_casts *casts, int count) {
    return ct_pool_reserve(&casts->targets, count) == CT_OK &&
           ct_index_reserve(&casts->targeted, casts->targets.items.capacity);
}

static void add_to_index(ct_casts *casts, int index) {
    const ct_target_record *target = ct_pool_at(&casts->targets, index);
    if (target && target->actor.id) ct_index_add(&casts->targeted, index, target->actor.id);
}

int ct_targets_add(ct_casts *casts, ct_target_record record) {
    int index = ct_pool_add(&casts->targets);
    *ct_target_at(casts, index) = record;
    add_to_index(casts, index);
    return index;
}

static void remove_target(ct_casts *casts, int index) {
    ct_index_remove(&casts->targeted, index);
    ct_pool_remove(&casts->targets, index);
}

void ct_casts_note_last_position(ct_casts *casts, ct_actor actor) {
    ct_index *targeted = &casts->targeted;
    if (casts->targets.live == 0) return;
    if (!targeted->current) {
        ct_index_clear(targeted);
        for (int i = 0; i < ct_pool_end(&casts->targets); i++) add_to_index(casts, i);
    }
    for (int i = ct_index_first(targeted, actor.id); i >= 0; i = ct_index_next(targeted, i)) {
        ct_target_record *target = ct_target_at(casts, i);
        ct_transform last;
        if (target->actor.id == actor.id && ct_actors_transform(casts->actors, actor, &last)) {
            target->position = last.origin;
        }
    }
}

ct_target_tail *ct_attack_target_tail(ct_casts *casts, int index) {
    if (!ct_array_extend(&casts->tails, (size_t)index + 1)) return NULL;
    ct_target_tail *tail = ct_array_at(&casts->tails, index);
    uint64_t id = ct_pool_id(&casts->attacks, index);
    if (tail->attack == id) return tail;

    const ct_attack_record *attack = ct_attack_at(casts, index);
    int last = attack->first_target;
    while (ct_target_at(casts, last)->next != CT_NONE) last = ct_target_at(casts, last)->next;
    *tail = (ct_target_tail){id, last, ct_attack_unlisted_primary(casts, attack) != CT_NONE};
    return tail;
}

int ct_attack_unlisted_primary(const ct_casts *casts, const ct_attack_record *attack) {
    if (attack->primary == CT_NONE) return CT_NONE;
    const ct_target_record *primary = ct_target_at(casts, attack->primary);
    for (int i = attack->first_target; i != CT_NONE; i = ct_target_at(casts, i)->next) {
        if (ct_targets_match(ct_target_at(casts, i), primary)) return CT_NONE;
    }
    return attack->primary;
}

int ct_attack_shots_due(const ct_casts *casts, const ct_attack_record *attack) {
    const ct_skill *skill = ct_skill_at(casts, attack->skill);
    if (!skill || attack->phase >= CT_ATTACK_FIRED) return 0;
    int count = ct_attack_unlisted_primary(casts, attack) != CT_NONE;
    for (int i = attack->first_target; i != CT_NONE; i = ct_target_at(casts, i)->next) count++;
    return count * skill->played.cluster.count;
}

void ct_attack_drop_targets(ct_casts *casts, ct_attack_record *attack) {
    for (int i = attack->first_target; i != CT_NONE; i = ct_target_at(casts, i)->next) {
        remove_target(casts, i);
    }
    if (attack->primary != CT_NONE) remove_target(casts, attack->primary);
    attack->first_target = attack->primary = CT_NONE;
}
