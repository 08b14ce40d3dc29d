#include "skill/skill.h"

#include "base/error.h"
#include "fields/implied.h"
#include "fields/skill_rows.h"
#include "skill/flight.h"

#define MELEE_MS 10
#define RANGED_MS 700
#define REFERENCE_HEIGHT_M 1.8f

static ct_skill_def plain_attack(const ct_effect *fly, const ct_effect *hit, int time_ms) {
    ct_skill_def def = ct_skill_default();
    def.fly.effect.effect = fly;
    def.hit.effect.effect = hit;
    def.hit.relative_scale = false;
    def.flight_ms = time_ms;
    def.damage_delay_ms = time_ms;
    return def;
}

ct_skill_def ct_skill_melee(const ct_effect *fly, const ct_effect *hit) {
    return plain_attack(fly, hit, MELEE_MS);
}

ct_skill_def ct_skill_ranged(const ct_effect *fly, const ct_effect *hit) {
    return plain_attack(fly, hit, RANGED_MS);
}

bool ct_target_mode_is_reversed(ct_target_mode mode) {
    return mode == CT_MODE_TARGET_TO_CASTER || mode == CT_MODE_CASTER_DESCEND ||
           mode == CT_MODE_CASTER_ASCEND || mode == CT_MODE_CASTER_SELF ||
           mode == CT_MODE_TARGET_LINK_CASTER;
}

static ct_result check_motion(const ct_skill *skill, ct_error *error) {
    if (!skill->motion) {
        return ct_fail(error, CT_ERROR_NOT_FOUND,
                       "no motion \"%s\"; register its class before loading the skill",
                       skill->played.motion.custom.class_name);
    }
    if (skill->motion->step) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID, "the motion \"%s\" has no step function",
                   skill->motion->name ? skill->motion->name : "");
}

void ct_skill_draft_open(ct_skill_draft *draft, const ct_skill_def *def) {
    ct_skill_def *own = &draft->def;
    *draft =
        (ct_skill_draft){*def, .effects = {&own->fly.effect, &own->hit.effect, &own->hold.effect},
                         .effect_count = 3};
    own->triggers = draft->triggers;
    for (int i = 0; i < def->trigger_count; i++) {
        draft->triggers[i] = def->triggers[i];
        draft->effects[draft->effect_count++] = &draft->triggers[i].effect;
    }
}

/* The damage of a trigger is a shot like any other, of a skill that nobody else sees. */
static bool link_blast(ct_skill *skill, int index, const ct_allocator *allocator) {
    const ct_trigger_def *trigger = &skill->given.triggers[index];
    if (trigger->damage == 0) return true;
    ct_skill_def def = ct_skill_default();
    def.shot = ct_shot_default(CT_SHOT_AREA);
    def.shot.damage = trigger->damage;
    def.shot.radius = trigger->radius;
    def.shot.affects = trigger->affects;
    const ct_skill *blast = skill->blasts[index] = ct_skill_create(&def, allocator, NULL);
    const bool linked = blast && ct_definition_link(&skill->definition, blast);
    ct_skill_release(blast);
    return linked;
}

/* Only what is there is linked, so that a targeted skill has the name that release 0.1 gave it. */
static bool link_free_parts(ct_skill *skill, const ct_allocator *allocator) {
    ct_skill_def *def = &skill->given;
    if (def->hold.type == CT_HOLD_NONE) def->hold.effect.effect = NULL;
    bool linked = !def->hold.effect.effect ||
                  ct_definition_link_looks(&skill->definition, def->hold.effect.effect);
    if (skill->ground_effect)
        return linked && ct_definition_link_looks(&skill->definition, skill->ground_effect->effect);
    for (int i = 0; linked && i < def->trigger_count; i++) {
        linked = ct_definition_link_looks(&skill->definition, def->triggers[i].effect.effect) &&
                 ct_definition_link(&skill->definition, def->triggers[i].skill) &&
                 link_blast(skill, i, allocator);
    }
    return linked;
}

/* The fields of other types were neither checked nor hashed, so they must not play. */
static void settle_free_parts(ct_skill *skill) {
    ct_skill_def *played = &skill->played;
    ct_record_clear_other_variants(&ct_free_shot_record, &played->shot);
    ct_record_clear_other_variants(&ct_hold_record, &played->hold);
    skill->follows_caster = played->shot.returns || played->shot.center == CT_CENTER_CASTER ||
                            played->hold.type == CT_HOLD_CHANNEL || played->cluster.interval_ms > 0;
}

static ct_result build(ct_skill *skill, const ct_skill_def *def, const ct_allocator *allocator,
                       ct_error *error) {
    ct_result result = def->source ? def->source->adopt(skill, def, error)
                                   : ct_record_adopt(&ct_skill_record, def, &skill->given,
                                                     &skill->definition, error);
    if (result != CT_OK) return result;
    /* Its hash must stay that of the fields as written, which a skill that overrules the implied
     * keys shares. Stored bytes tell the two apart by their looks. */
    if (def->implied)
        skill->definition.looks = ct_hash_number(skill->definition.looks, def->implied);
    if (!ct_definition_link_looks(&skill->definition, def->fly.effect.effect) ||
        !ct_definition_link_looks(&skill->definition, def->hit.effect.effect) ||
        !link_free_parts(skill, allocator)) {
        return ct_fail_memory(error);
    }

    ct_skill_def *played = &skill->played;
    *played = ct_skill_spelled_out(&skill->given);
    if (played->hit.reference_height == 0) played->hit.reference_height = REFERENCE_HEIGHT_M;
    skill->reversed = ct_target_mode_is_reversed(played->target_mode);
    skill->from = ct_anchor_of(&played->fly.from);
    skill->to = ct_anchor_of(&played->fly.to);
    skill->hit_at = ct_anchor_of(&played->hit.at);
    if (skill->rules) skill->rules->settle(played);
    settle_free_parts(skill);
    ct_skill_bind_motion(skill);
    return check_motion(skill, error);
}

const ct_skill *ct_skill_create(const ct_skill_def *def, const ct_allocator *allocator,
                                ct_error *error) {
    if (!def) {
        ct_fail(error, CT_ERROR_INVALID, "a skill needs a definition");
        return NULL;
    }
    ct_skill *skill = ct_definition_create(CT_DEFINES_SKILL, sizeof *skill, allocator);
    if (!skill) {
        ct_fail_memory(error);
        return NULL;
    }
    if (build(skill, def, allocator, error) == CT_OK) return skill;
    ct_definition_release(skill);
    return NULL;
}

void ct_skill_supersede(const ct_skill *skill, const ct_skill *newer) {
    ct_definition_supersede(skill, newer);
}

void ct_skill_retain(const ct_skill *skill) {
    ct_definition_retain(skill);
}

void ct_skill_release(const ct_skill *skill) {
    ct_definition_release(skill);
}

const ct_skill_def *ct_skill_get_def(const ct_skill *skill) {
    return &skill->given;
}

const char *ct_skill_warning(const ct_skill *skill, int index) {
    return index >= 0 && index < skill->warning_count ? skill->warnings[index] : NULL;
}
