/* Free attacks and shots from stored bytes. */
#include "base/audit.h"

#include "skill/free/records.h"

/* Past this, about 35 years, a double no longer holds a clock to the microsecond. */
#define LATEST 1e15
/* Far beyond what any life or hold allows, and near enough that ticks can be counted. */
#define OLDEST 1e12

static bool has_free_skill(const ct_free_casts *casts, uint32_t number) {
    const ct_skill *skill = ct_free_skill(casts, number);
    return ct_definition_is(skill, CT_DEFINES_SKILL) && ct_skill_is_free(skill);
}

static bool audit_leg(const ct_leg *leg) {
    return ct_is_between(leg->start, 0, LATEST) && ct_is_between(leg->end, 0, LATEST) &&
           ct_is_between(leg->course, CT_COURSE_OUT, CT_COURSE_REST) &&
           (leg->ending == CT_LEG_TURNS || ct_is_between(leg->ending, 0, CT_LAST_CAUSE));
}

static bool audit_shot(ct_free_casts *casts, const ct_free_shot *shot, double clock) {
    for (int at = shot->first_touched; at != CT_NONE;
         at = ((const ct_touched *)ct_array_at(&casts->touched.items, at))->next) {
        if (!ct_pool_claim(&casts->touched, at)) return false;
    }
    const bool is_launched = shot->flags & CT_FREE_LAUNCHED;
    return has_free_skill(casts, shot->skill) && audit_leg(&shot->leg) &&
           ct_is_between(shot->born, fmax(clock - OLDEST, 0), is_launched ? clock : LATEST * 10) &&
           !(shot->flags & CT_FREE_FRESH) && shot->depth <= CT_MAX_TRIGGER_DEPTH + 1 &&
           ct_is_between(shot->pierced, 0, INT32_MAX / 2);
}

static bool audit_attack(ct_free_casts *casts, int index) {
    const ct_free_attack *attack = ct_free_attack_at(casts, index);
    int previous = CT_NONE;
    for (int at = attack->first_shot; at != CT_NONE;
         previous = at, at = ct_free_shot_at(casts, at)->next) {
        if (!ct_pool_claim(&casts->shots, at)) return false;
        const ct_free_shot *shot = ct_free_shot_at(casts, at);
        if (shot->attack != index || shot->previous != previous ||
            !audit_shot(casts, shot, (double)attack->clock)) {
            return false;
        }
    }
    return has_free_skill(casts, attack->skill) && attack->phase <= CT_FREE_SPENT &&
           ct_is_between((double)attack->clock, 0, LATEST) && attack->step == 0 &&
           !attack->is_running && ct_is_time(attack->due) && ct_is_time(attack->held_since) &&
           ct_is_between((double)attack->held_until, 0, (double)attack->clock + OLDEST) &&
           attack->cause <= CT_LAST_CAUSE &&
           ct_is_between(attack->time_scale, 0, CT_MAX_TIME_SCALE) &&
           ct_is_between(attack->scale, 0, CT_MAX_CAST_SCALE) &&
           ct_is_between(attack->charge, 0, 1) &&
           ct_is_between(attack->triggered, 0, CT_MAX_TRIGGERED_SHOTS);
}

bool ct_free_audit(ct_free_casts *casts) {
    for (int i = 0; i < ct_pool_end(&casts->attacks); i++) {
        if (ct_pool_has(&casts->attacks, i) && !audit_attack(casts, i)) return false;
    }
    return ct_pool_is_all_claimed(&casts->shots) && ct_pool_is_all_claimed(&casts->touched);
}
