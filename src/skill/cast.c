/* Taking in a cast: all that can fail is checked and set aside before anything changes. */
#include "skill/records.h"

#include "base/error.h"
#include "base/mirror.h"

#define SIGNAL_AT_ONCE (CT_MODIFIER_RETORT | CT_MODIFIER_ATTACK_AURA | CT_MODIFIER_BEAT_BACK)

/* The targets of a cast, in the host's space. */
typedef struct target_list {
    const ct_target *items;
    int count;
    const ct_target *primary; /* NULL for the first of the list */
} target_list;

static ct_target_record record_of(const ct_casts *casts, const ct_target *target) {
    ct_target_record record = {
        target->actor, {0, 0, 0}, target->modifiers, target->damage, CT_NONE};
    if (ct_actors_exists(casts->actors, target->actor)) return record;
    if (ct_vec3_is_finite(target->position))
        record.position = ct_mirror(casts->stage, target->position);
    if (ct_vec3_length(record.position) == 0)
        ct_actors_last_position(casts->actors, target->actor, &record.position);
    return record;
}

static ct_result check_target(const ct_target *target, ct_error *error) {
    if (!target->actor.id && !ct_vec3_is_finite(target->position)) {
        return ct_fail(error, CT_ERROR_INVALID, "a target's position is not finite");
    }
    if (isfinite(target->damage)) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID, "a target's damage is not finite");
}

static ct_result check_cast(const ct_cast_def *def, ct_error *error) {
    const char *fault = ct_looks_fault(def);
    if (!def->caster.id && !def->origin) {
        fault = "a cast needs a caster or an origin";
    } else if (def->target_count < 0 || (def->target_count > 0 && !def->targets)) {
        fault = "target_count does not match targets";
    } else if (def->aim && !ct_vec3_is_finite(*def->aim)) {
        fault = "the aim is not finite";
    } else if ((unsigned)def->aim_mode > CT_AIM_DIRECTION) {
        fault = "aim_mode is not a known value";
    } else if (!def->target.id && !def->point && def->target_count == 0 &&
               !ct_skill_is_free(def->skill)) {
        fault = "a cast needs a target, a point or a list of targets";
    } else if (def->origin && !ct_vec3_is_finite(*def->origin)) {
        fault = "the origin is not finite";
    } else if (def->point && !ct_vec3_is_finite(*def->point)) {
        fault = "the point is not finite";
    } else if (!(def->time_scale >= 0 && def->time_scale <= CT_MAX_TIME_SCALE)) {
        fault = "time_scale is not between 0 and 1000";
    }
    if (fault) return ct_fail(error, CT_ERROR_INVALID, "%s", fault);
    for (int i = 0; i < def->target_count; i++) {
        if (check_target(&def->targets[i], error) != CT_OK) return CT_ERROR_INVALID;
    }
    return CT_OK;
}

static ct_result make_room(ct_casts *casts, int targets, int64_t shots, ct_error *error) {
    if (shots > casts->shots.limit - casts->shots.live - casts->promised) {
        casts->stage->shed_casts++;
        return ct_fail(error, CT_ERROR_FULL,
                       "no room for %lld more shots among the world's %d; raise capacity.shots",
                       (long long)shots, casts->shots.limit);
    }
    bool reserved =
        ct_shots_reserve(casts, casts->promised + (int)shots) && ct_targets_reserve(casts, targets);
    return reserved ? CT_OK : ct_fail_memory(error);
}

static int64_t shots_at(const ct_skill *skill, int64_t targets) {
    return skill ? targets * skill->played.cluster.count : 0;
}

/* Room has been made. Returns the last record. */
static int append_targets(ct_casts *casts, int *link, const target_list *list) {
    int last = CT_NONE;
    for (int i = 0; i < list->count; i++) {
        *link = last = ct_targets_add(casts, record_of(casts, &list->items[i]));
        link = &ct_target_at(casts, last)->next;
    }
    return last;
}

static bool signals_at_once(const target_list *list) {
    uint32_t modifiers = 0;
    for (int i = 0; i < list->count; i++) modifiers |= list->items[i].modifiers;
    return modifiers & SIGNAL_AT_ONCE;
}

static bool lists(const ct_casts *casts, const target_list *list, const ct_target_record *target) {
    for (int i = 0; i < list->count; i++) {
        ct_target_record listed = record_of(casts, &list->items[i]);
        if (ct_targets_match(&listed, target)) return true;
    }
    return false;
}

static ct_result join(ct_casts *casts, ct_attack id, const target_list *list, ct_error *error) {
    ct_attack_record *attack = ct_pool_find(&casts->attacks, id.id);
    if (!attack || attack->phase == CT_ATTACK_SPENT) {
        return ct_fail(error, CT_ERROR_NOT_FOUND, "the attack has already dealt its damage");
    }
    ct_target_tail *tail = ct_attack_target_tail(casts, ct_pool_index(id.id));
    if (!tail) return ct_fail_memory(error);
    /* A primary target that the list left out has its shots promised already. */
    bool adds_primary =
        tail->lacks_primary && lists(casts, list, ct_target_at(casts, attack->primary));
    const ct_skill *skill = ct_skill_at(casts, attack->skill);
    int64_t shots =
        attack->phase < CT_ATTACK_FIRED ? shots_at(skill, list->count - adds_primary) : 0;
    ct_result result = make_room(casts, list->count, shots, error);
    if (result != CT_OK) return result;

    tail->last = append_targets(casts, &ct_target_at(casts, tail->last)->next, list);
    if (adds_primary) tail->lacks_primary = false;
    casts->promised += (int)shots;
    if (signals_at_once(list)) ct_casts_signal(casts, id);
    return CT_OK;
}

ct_result ct_casts_add_target(ct_casts *casts, ct_attack attack, const ct_target *target,
                              ct_error *error) {
    if (!target) return ct_fail(error, CT_ERROR_INVALID, "there is no target to add");
    if (check_target(target, error) != CT_OK) return CT_ERROR_INVALID;
    return join(casts, attack, &(target_list){target, 1, NULL}, error);
}

static bool lists_primary(const ct_casts *casts, const target_list *list) {
    if (!list->primary) return true;
    ct_target_record primary = record_of(casts, list->primary);
    return lists(casts, list, &primary);
}

/* Fills in what of a new attack needs memory. */
static ct_result equip(ct_casts *casts, const ct_cast_def *def, ct_attack_record *attack,
                       ct_error *error) {
    ct_result result = ct_pool_reserve(&casts->attacks, 1);
    if (result == CT_ERROR_FULL) {
        casts->stage->shed_casts++;
        return ct_fail(error, result,
                       "the world's %d attacks are all in use; raise capacity.attacks",
                       casts->attacks.limit);
    }
    attack->skill = ct_catalog_add(&casts->stage->catalog, def->skill);
    if (result != CT_OK || (def->skill && !attack->skill) ||
        !ct_array_reserve(&casts->counting, 1) ||
        !ct_looks_reserve(&casts->looks, def, ct_pool_end(&casts->attacks)) ||
        (def->wait_for_signal &&
         !ct_index_reserve(&casts->waiting, casts->attacks.items.capacity))) {
        return ct_fail_memory(error);
    }
    if (!def->origin && !def->companion.id) return CT_OK;
    attack->stand_in = def->origin
                           ? ct_marks_at_place(&casts->marks, ct_mirror(casts->stage, *def->origin))
                           : ct_marks_at_center(&casts->marks, def->companion);
    return attack->stand_in == CT_NONE ? ct_fail_memory(error) : CT_OK;
}

static ct_result start(ct_casts *casts, const ct_cast_def *def, const target_list *list,
                       bool signals_earlier, ct_attack *id, ct_error *error) {
    ct_attack_record attack = {
        .tag = def->tag,
        .caster = def->caster,
        .skill_id = def->skill_id,
        .section = def->section,
        .time_scale = def->time_scale > 0 ? def->time_scale : 1,
        .first_target = CT_NONE,
        .primary = CT_NONE,
        .stand_in = CT_NONE,
        .first_shot = CT_NONE,
        .level = ct_importance_level(def->importance),
        .hide_fly_effect = def->hide_fly_effect,
        .hide_hit_effect = def->hide_hit_effect,
    };
    int64_t shots = shots_at(def->skill, (int64_t)list->count + !lists_primary(casts, list));
    ct_result result = make_room(casts, list->count + 1, shots, error);
    if (result == CT_OK) result = equip(casts, def, &attack, error);
    if (result != CT_OK) return result;

    const ct_attack waiting = ct_attack_waiting_for(casts, def->caster);
    append_targets(casts, &attack.first_target, list);
    if (list->primary) attack.primary = ct_targets_add(casts, record_of(casts, list->primary));
    casts->promised += (int)shots;
    int index = ct_pool_add(&casts->attacks);
    *ct_attack_at(casts, index) = attack;
    id->id = ct_pool_id(&casts->attacks, index);
    ct_looks_take(&casts->looks, *id, def);
    if (signals_earlier) ct_casts_signal(casts, waiting);
    ct_attack_begin(casts, index, def->wait_for_signal && !signals_at_once(list));
    return CT_OK;
}

ct_result ct_casts_cast(ct_casts *casts, const ct_cast_def *def, ct_attack *attack,
                        ct_error *error) {
    ct_attack unwanted;
    if (!attack) attack = &unwanted;
    *attack = (ct_attack){0};
    if (!def) return ct_fail(error, CT_ERROR_INVALID, "a cast needs a definition");
    ct_cast_def newest = *def;
    newest.skill = ct_stage_newest(casts->stage, def->skill);
    if (!def->point && !def->target.id && def->aim_mode != CT_AIM_DIRECTION)
        newest.point = def->aim;
    def = &newest;
    if (check_cast(def, error) != CT_OK) return CT_ERROR_INVALID;
    if (ct_skill_is_free(def->skill)) {
        ct_result result = ct_free_cast(casts->free, def, attack, error);
        if (result == CT_OK) ct_casts_signal(casts, ct_attack_waiting_for(casts, def->caster));
        return result;
    }

    ct_target primary = {.actor = def->target};
    if (def->point) primary = (ct_target){.position = *def->point};
    target_list list = {&primary, 1, NULL};
    if (def->targets && def->target_count > 0) {
        bool named = def->target.id || def->point;
        list = (target_list){def->targets, def->target_count, named ? &primary : NULL};
    }

    ct_attack existing = {0};
    if (def->join && !ct_attack_find_to_join(casts, def, &existing)) return ct_fail_memory(error);
    if (!existing.id) return start(casts, def, &list, true, attack, error);
    ct_result result = join(casts, existing, &list, error);
    if (result == CT_OK) *attack = existing;
    return result;
}

void ct_casts_cast_triggered(ct_casts *casts, const ct_cast_def *def, const ct_array *looks,
                             ct_attack parent) {
    const ct_target target = {def->target, .position = *def->origin};
    ct_attack attack;
    if (start(casts, def, &(target_list){&target, 1, NULL}, false, &attack, NULL) == CT_OK)
        ct_looks_copy(&casts->looks, attack, looks, parent);
}
