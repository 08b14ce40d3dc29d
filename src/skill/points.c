/* A handler may cast, which can move every record: none is held across one. */
#include "skill/points.h"

#include "base/mirror.h"

static ct_attack attack_id(const ct_casts *casts, int index) {
    return (ct_attack){ct_pool_id(&casts->attacks, index)};
}

void ct_hook_attack_fire(ct_casts *casts, int index, void (*own)(ct_casts *, int)) {
    ct_attack_record *attack = ct_attack_at(casts, index);
    int primary = attack->primary != CT_NONE ? attack->primary : attack->first_target;
    ct_attack_fire_payload fire = {.attack = attack_id(casts, index),
                                   .tag = attack->tag,
                                   .caster = attack->caster,
                                   .target = ct_target_at(casts, primary)->actor,
                                   .skill = ct_skill_at(casts, attack->skill),
                                   .damage_delay_ms = (int)(attack->countdown / CT_TIME_PER_MS)};
    ct_outcome outcome = ct_stage_fire_before(casts->stage, CT_AT_ATTACK_FIRE, &fire);

    attack = ct_attack_at(casts, index);
    attack->countdown = (fire.damage_delay_ms > 0 ? fire.damage_delay_ms : 0) * CT_TIME_PER_MS;
    uint32_t skill = ct_catalog_add(&casts->stage->catalog, fire.skill);
    if (skill || !fire.skill) ct_attack_change_skill(casts, attack, skill);
    if (!outcome.replaced) own(casts, index);
    ct_stage_fire_after(casts->stage, CT_AT_ATTACK_FIRE, &fire, &outcome);
}

void ct_hook_attack_damage(ct_casts *casts, int index, ct_target_record target,
                           void (*own)(ct_casts *, int, ct_target_record)) {
    const ct_attack_record *attack = ct_attack_at(casts, index);
    ct_attack_damage_payload damage = {.attack = attack_id(casts, index),
                                       .tag = attack->tag,
                                       .caster = attack->caster,
                                       .target = target.actor,
                                       .modifiers = target.modifiers,
                                       .damage = target.damage};
    ct_outcome outcome = ct_stage_fire_before(casts->stage, CT_AT_ATTACK_DAMAGE, &damage);
    target.modifiers = damage.modifiers;
    target.damage = damage.damage = ct_accept_number(damage.damage, target.damage);
    if (!outcome.replaced) own(casts, index, target);
    ct_stage_fire_after(casts->stage, CT_AT_ATTACK_DAMAGE, &damage, &outcome);
}

static ct_shot_launch_payload describe(const ct_casts *casts, int index) {
    const ct_shot_record *shot = ct_shot_at(casts, index);
    const ct_attack_record *attack = ct_attack_at(casts, shot->attack);
    const ct_skill *skill = ct_skill_at(casts, shot->skill);
    const ct_mark *source = ct_mark_at(&casts->marks, shot->source);
    const ct_mark *destination = ct_mark_at(&casts->marks, shot->destination);
    return (ct_shot_launch_payload){.shot = {ct_pool_id(&casts->shots, index)},
                                    .attack = attack_id(casts, shot->attack),
                                    .tag = attack->tag,
                                    .caster = attack->caster,
                                    .target = (skill->reversed ? source : destination)->actor,
                                    .skill = skill,
                                    .member = shot->member,
                                    .source = ct_mirror(casts->stage, source->position),
                                    .destination = ct_mirror(casts->stage, destination->position)};
}

static void cancel(ct_casts *casts, int index) {
    int attack = ct_shot_at(casts, index)->attack;
    ct_shot_finish(casts, index, CT_CAUSE_CANCELLED);
    ct_attack_end_if_over(casts, attack);
}

void ct_hook_shot_launch(ct_casts *casts, int index, void (*own)(ct_casts *, int, ct_vec3)) {
    ct_shot_launch_payload launch = describe(casts, index);
    ct_vec3 source = ct_mirror(casts->stage, launch.source);
    ct_outcome outcome = ct_stage_fire_before(casts->stage, CT_AT_SHOT_LAUNCH, &launch);
    if (outcome.replaced) {
        cancel(casts, index);
    } else {
        own(casts, index, ct_accept_point(casts->stage, launch.source, source));
    }
    ct_stage_fire_after(casts->stage, CT_AT_SHOT_LAUNCH, &launch, &outcome);
}

void ct_hook_shot_hit(ct_casts *casts, int index, ct_vec3 point, ct_cause cause,
                      void (*own)(ct_casts *, int, ct_vec3, ct_cause)) {
    ct_shot_launch_payload shot = describe(casts, index);
    ct_shot_hit_payload hit = {.shot = shot.shot,
                               .attack = shot.attack,
                               .tag = shot.tag,
                               .caster = shot.caster,
                               .target = shot.target,
                               .skill = shot.skill,
                               .cause = cause,
                               .modifiers = ct_detail_at(casts, index)->modifiers,
                               .position = ct_mirror(casts->stage, point)};
    ct_outcome outcome = ct_stage_fire_before(casts->stage, CT_AT_SHOT_HIT, &hit);
    if (outcome.replaced) {
        cancel(casts, index);
    } else {
        ct_detail_at(casts, index)->modifiers = hit.modifiers;
        own(casts, index, ct_accept_point(casts->stage, hit.position, point), cause);
    }
    ct_stage_fire_after(casts->stage, CT_AT_SHOT_HIT, &hit, &outcome);
}
