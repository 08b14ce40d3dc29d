/* From an attack to its shots: one for each target and member of the cluster. */
#include "skill/records.h"

typedef struct volley {
    ct_casts *casts;
    int attack_index;
    ct_attack_record attack;
    const ct_skill *skill;
    int near_end; /* the mark on the caster's side of the next target's shots */
    int jumps;    /* of a chain, so far */
} volley;

static int mark_on_caster(const volley *v) {
    ct_marks *marks = &v->casts->marks;
    int stand_in = v->attack.stand_in;
    /* A companion only ever stands in for a source. */
    if (stand_in != CT_NONE &&
        (!v->skill->reversed || ct_mark_at(marks, stand_in)->kind == CT_MARK_PLACE)) {
        return ct_marks_retain(marks, stand_in);
    }
    return ct_marks_at_anchor(marks, v->attack.caster, &v->skill->from);
}

static int mark_on_target(const volley *v, const ct_target_record *target) {
    ct_marks *marks = &v->casts->marks;
    return target->actor.id ? ct_marks_at_anchor(marks, target->actor, &v->skill->to)
                            : ct_marks_at_place(marks, target->position);
}

static float hit_scale(const volley *v, int destination) {
    const ct_hit_def *hit = &v->skill->played.hit;
    ct_actor actor = ct_mark_at(&v->casts->marks, destination)->actor;
    if (!hit->relative_scale || !actor.id) return hit->scale;
    ct_box bounds;
    float height =
        ct_actors_bounds(v->casts->actors, actor, &bounds) ? bounds.max.y - bounds.min.y : 1;
    return ct_clamp(hit->scale * height / hit->reference_height, hit->min_scale, hit->max_scale);
}

static void fire_cluster(const volley *v, const ct_target_record *target, int far_end, bool primary,
                         bool is_listed) {
    const ct_skill_def *def = &v->skill->played;
    const ct_mark *end = ct_mark_at(&v->casts->marks, far_end);
    ct_shot_record shot = {
        .position = end->exists ? end->position : target->position, /* if its source is gone */
        .clock = -(def->delay_ms + (ct_time)v->jumps * def->chain_delay_ms) * CT_TIME_PER_MS,
        .source = v->skill->reversed ? far_end : v->near_end,
        .destination = v->skill->reversed ? v->near_end : far_end,
        .attack = v->attack_index,
        .skill = v->attack.skill,
    };
    const ct_flight_rules *rules = v->skill->rules;
    float scale = hit_scale(v, shot.destination);
    bool flies = primary || !def->fly.primary_only;
    bool hits =
        (primary || !def->hit.primary_only) && (target->damage > 0 || !def->hit.needs_damage);

    for (int member = 0; member < def->cluster.count; member++) {
        bool is_last = member == def->cluster.count - 1;
        bool carries_hit = hits && (!def->hit.last_only || is_last) &&
                           (!rules || !rules->plays_hit || rules->plays_hit(def, member));
        bool deals = def->damage_on_hit && is_listed && is_last;
        shot.member = (uint16_t)member;
        shot.flags = (uint8_t)((flies ? CT_SHOT_HAS_FLY_EFFECT : 0) |
                               (carries_hit ? CT_SHOT_HAS_HIT_EFFECT : 0) |
                               (deals ? CT_SHOT_DEALS_DAMAGE : 0) |
                               (ct_attack_is_retimed(&v->attack) ? CT_SHOT_RETIMED : 0));
        ct_shot_add(v->casts, &shot, target->modifiers, scale, target->damage);
    }
}

static void fire_at(volley *v, int target_index) {
    ct_marks *marks = &v->casts->marks;
    ct_target_record target = *ct_target_at(v->casts, target_index);
    int far_end = mark_on_target(v, &target);
    if (far_end == CT_NONE) return;
    int primary = v->attack.primary != CT_NONE ? v->attack.primary : v->attack.first_target;
    fire_cluster(v, &target, far_end, ct_targets_match(&target, ct_target_at(v->casts, primary)),
                 target_index != v->attack.primary);

    if (v->skill->played.chain) {
        ct_marks_release(marks, v->near_end);
        v->near_end = far_end;
        v->jumps++;
    } else {
        ct_marks_release(marks, far_end);
    }
}

void ct_volley_fire(ct_casts *casts, int attack_index) {
    volley v = {casts, attack_index, *ct_attack_at(casts, attack_index), NULL, CT_NONE, 0};
    v.skill = ct_skill_at(casts, v.attack.skill);
    if (v.skill) v.near_end = mark_on_caster(&v);
    if (v.near_end == CT_NONE) return;

    for (int i = v.attack.first_target; i != CT_NONE; i = ct_target_at(casts, i)->next) {
        fire_at(&v, i);
    }
    int unlisted = ct_attack_unlisted_primary(casts, &v.attack);
    if (unlisted != CT_NONE) fire_at(&v, unlisted);
    ct_marks_release(&casts->marks, v.near_end);
}
