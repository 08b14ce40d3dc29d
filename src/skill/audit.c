/* Attacks and shots from stored bytes. */
#include "base/audit.h"

#include "skill/records.h"

static bool use_mark(ct_casts *casts, int index) {
    return ct_pool_has(&casts->marks.pool, index) && ct_marks_retain(&casts->marks, index) >= 0;
}

static bool audit_shot(ct_casts *casts, int index) {
    const ct_shot_record *shot = ct_shot_at(casts, index);
    const ct_aftermath *aftermath = &ct_detail_at(casts, index)->aftermath;
    if (!ct_definition_is(ct_skill_at(casts, shot->skill), CT_DEFINES_SKILL) ||
        !ct_is_time(shot->clock) || !ct_is_time(shot->spent) || !use_mark(casts, shot->source) ||
        !use_mark(casts, shot->destination)) {
        return false;
    }
    if (shot->flags & CT_SHOT_REBASED && index >= casts->spaces.count) return false;
    if (shot->flags & CT_SHOT_DEALS_DAMAGE && index >= casts->damages.count) return false;
    if (shot->state != CT_SHOT_HIT)
        return shot->state == CT_SHOT_WAIT || shot->state == CT_SHOT_FLYING;
    return aftermath->follow == CT_NONE || use_mark(casts, aftermath->follow);
}

static bool audit_shots(ct_casts *casts, int attack) {
    int previous = CT_NONE;
    for (int at = ct_attack_at(casts, attack)->first_shot; at != CT_NONE;
         previous = at, at = ct_detail_at(casts, at)->next) {
        if (!ct_pool_claim(&casts->shots, at) || ct_shot_at(casts, at)->attack != attack ||
            ct_detail_at(casts, at)->previous != previous || !audit_shot(casts, at)) {
            return false;
        }
    }
    return true;
}

/* Also sets aside room for the shots that it has yet to fire at them. */
static bool audit_targets(ct_casts *casts, const ct_attack_record *attack) {
    if (attack->phase == CT_ATTACK_SPENT) {
        return attack->first_target == CT_NONE && attack->primary == CT_NONE;
    }
    int64_t count = 0;
    for (int at = attack->first_target; at != CT_NONE;
         at = ct_target_at(casts, at)->next, count++) {
        if (!ct_pool_claim(&casts->targets, at)) return false;
    }
    if (count == 0) return false;
    if (attack->primary != CT_NONE && !ct_pool_claim(&casts->targets, attack->primary))
        return false;
    const ct_skill *skill = ct_skill_at(casts, attack->skill);
    int64_t most = skill ? (count + 1) * skill->played.cluster.count : 0;
    if (most > INT32_MAX / 2 - casts->promised) return false;
    casts->promised += ct_attack_shots_due(casts, attack);
    return true;
}

static bool audit_attack(ct_casts *casts, int index) {
    const ct_attack_record *attack = ct_attack_at(casts, index);
    const ct_skill *skill = ct_skill_at(casts, attack->skill);
    casts->unsignalled += attack->phase == CT_ATTACK_UNSIGNALLED;
    return (!skill || ct_definition_is(skill, CT_DEFINES_SKILL)) &&
           attack->phase <= CT_ATTACK_SPENT && ct_is_time(attack->countdown) &&
           ct_is_between(attack->time_scale, 0, CT_MAX_TIME_SCALE) &&
           ct_are_flags(&attack->hide_fly_effect, &attack->has_loose_effects) &&
           (attack->stand_in == CT_NONE || use_mark(casts, attack->stand_in)) &&
           audit_targets(casts, attack) && audit_shots(casts, index);
}

bool ct_casts_audit(ct_casts *casts) {
    if (casts->details.count != ct_pool_end(&casts->shots)) return false;
    for (int i = 0; i < ct_pool_end(&casts->shots); i++) {
        if (!ct_pool_has(&casts->shots, i)) ct_shot_at(casts, i)->state = CT_SHOT_HIT;
    }
    casts->unsignalled = casts->promised = 0;
    for (int i = 0; i < ct_pool_end(&casts->attacks); i++) {
        if (ct_pool_has(&casts->attacks, i) && !audit_attack(casts, i)) return false;
    }
    return ct_pool_is_all_claimed(&casts->targets) && ct_pool_is_all_claimed(&casts->shots);
}
