/* An attack's list of targets. */
#include "skill/records.h"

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
        ct_pool_remove(&casts->targets, i);
    }
    if (attack->primary != CT_NONE) ct_pool_remove(&casts->targets, attack->primary);
    attack->first_target = attack->primary = CT_NONE;
}
