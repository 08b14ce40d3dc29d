/* From a firing or a trigger to shots under way. */
#include "skill/free/records.h"

#include "base/direction.h"
#include "base/hash.h"
#include "base/mirror.h"
#include "hooks/stage_points.h"

#define LEAST_AIM_M 1e-4f
/* A spread this near a full turn is a ring, whose last member must not lie on its first. */
#define RING (2 * CT_PI - 1e-3f)

void ct_free_shed(ct_free_casts *casts, int attack, ct_cause cause) {
    uint8_t *reported = &ct_free_attack_at(casts, attack)->shed;
    const uint8_t bit = cause == CT_CAUSE_TOO_DEEP ? 1 : 2;
    casts->stage->shed_casts++;
    if (*reported & bit) return;
    *reported |= bit;
    ct_event event = ct_free_attack_event(casts, attack, CT_EVENT_SHED);
    event.cause = cause;
    ct_stage_report(casts->stage, &event);
}

static void add_shot(ct_free_casts *casts, const ct_volley *volley, uint32_t skill, int member) {
    const ct_skill_def *def = &volley->skill->played;
    ct_free_attack *attack = ct_free_attack_at(casts, volley->attack);
    const bool is_own = volley->depth == 0;
    const bool is_sustained = is_own && attack->phase == CT_FREE_CHANNELLING &&
                              ct_hold_of(casts, attack)->repeat_ms == 0 &&
                              def->shot.type != CT_SHOT_PROJECTILE;
    const ct_vec3 origin = is_own ? ct_hand_at(attack, volley->time) : volley->origin;
    const int index = ct_pool_add(&casts->shots);
    *ct_free_shot_at(casts, index) = (ct_free_shot){
        .born = volley->time + (double)ct_cluster_wait(&def->cluster, member),
        .seed = ct_hash_number(volley->seed, (uint64_t)member),
        .origin = origin,
        .position = origin,
        .direction = volley->direction,
        .attack = volley->attack,
        .previous = CT_NONE,
        .next = attack->first_shot,
        .first_touched = CT_NONE,
        .serial = volley->blast_of ? volley->blast_of : (uint32_t)++casts->owner->shots_fired,
        .member = (uint16_t)member,
        .flags = is_sustained       ? CT_FREE_SUSTAINED
                 : volley->blast_of ? CT_FREE_BLAST
                                    : 0,
        .depth = (uint8_t)volley->depth,
        .skill = skill};
    if (attack->first_shot != CT_NONE) ct_free_shot_at(casts, attack->first_shot)->previous = index;
    attack->first_shot = index;
    if (volley->spared.id && def->shot.type != CT_SHOT_AREA)
        ct_free_remember(casts, index, volley->spared);
    ct_free_report(casts, index, CT_EVENT_WAIT, CT_CAUSE_NONE, NULL);
    if (casts->is_stepping) ct_free_plan_from(casts, index, volley->time);
}

void ct_free_fire_volley(ct_free_casts *casts, const ct_volley *volley) {
    const int count = volley->skill->played.cluster.count;
    const uint32_t skill = ct_catalog_add(&casts->stage->catalog, volley->skill);
    if (!skill || ct_pool_reserve(&casts->shots, count) != CT_OK) {
        ct_free_shed(casts, volley->attack, CT_CAUSE_TOO_MANY);
        return;
    }
    for (int member = 0; member < count; member++) add_shot(casts, volley, skill, member);
}

ct_vec3 ct_free_aim_from(const ct_free_attack *attack, ct_vec3 origin, float range) {
    const ct_vec3 aim = attack->aim;
    if (ct_aim_is_direction(attack))
        return ct_vec3_scale(ct_direction_or(aim, (ct_vec3){0}), ct_max(range, 1));
    const ct_vec3 way = ct_vec3_sub(aim, origin);
    return attack->aim_mode == CT_AIM_LEVEL ? ct_vec3_flat(way) : way;
}

ct_vec3 ct_free_fan_out(const ct_free_casts *casts, const ct_free_shot *shot, ct_vec3 direction) {
    const ct_skill_def *def = &ct_free_skill(casts, shot->skill)->played;
    const float spread = def->shot.spread, count = (float)def->cluster.count;
    if (count > 1 && spread > 0) {
        const float yaw = spread >= RING ? 2 * CT_PI * (float)shot->member / count
                                         : spread * ((float)shot->member / (count - 1) - 0.5f);
        direction = ct_vec3_rotate(direction, ct_vec3_of(0, 1, 0), yaw);
    }
    if (def->shot.scatter == 0) return direction;
    ct_random random = ct_random_seed(shot->seed, 0);
    const ct_vec3 axis = ct_vec3_rotate(ct_vec3_perpendicular(direction), direction,
                                        2 * CT_PI * ct_random_unit(&random));
    return ct_vec3_rotate(direction, axis, def->shot.scatter * sqrtf(ct_random_unit(&random)));
}

static void take_off(ct_free_casts *casts, int index, double time, ct_vec3 origin) {
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_shot_def *def = ct_free_def(casts, shot);
    ct_vec3 way = {0};
    shot->origin = shot->position = origin;
    shot->born = time;
    if (shot->depth == 0) {
        way = ct_free_aim_from(ct_free_attack_at(casts, shot->attack), origin, def->range);
        const bool is_aimed = ct_vec3_length(way) >= LEAST_AIM_M;
        shot->direction = is_aimed ? ct_direction_or(way, (ct_vec3){0}) : (ct_vec3){0};
    }
    const bool has_direction = ct_vec3_length(shot->direction) > 0;
    if (shot->member == 0 && (has_direction || def->type == CT_SHOT_AREA))
        ct_free_run_triggers(casts, index, time, CT_ON_FIRE, NULL);
    shot = ct_free_shot_at(casts, index);
    if (!ct_class_of(def)->launch(casts, shot, way, has_direction)) {
        ct_free_finish(casts, index, time, CT_CAUSE_BAD_AIM);
        return;
    }
    shot->flags |= CT_FREE_LAUNCHED | CT_FREE_FRESH;
    ct_free_start_fly_effect(casts, shot);
    ct_free_report(casts, index, CT_EVENT_FLYING, CT_CAUSE_NONE, NULL);
    ct_free_plan_from(casts, index, time);
    ct_free_run_triggers(casts, index, time, CT_ON_LAUNCH, NULL);
}

void ct_free_launch(ct_free_casts *casts, int index, double time) {
    const ct_stage *stage = casts->stage;
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    const bool is_own = shot->depth == 0;
    if (is_own && attack->lost_holder) {
        ct_free_finish(casts, index, time, CT_CAUSE_SOURCE_GONE);
        return;
    }
    if (shot->flags & CT_FREE_BLAST) {
        take_off(casts, index, time, shot->origin);
        return;
    }
    const ct_vec3 origin = is_own ? ct_hand_at(attack, time) : shot->origin;
    const ct_vec3 way = is_own ? ct_free_aim_from(attack, origin, 1) : shot->direction;
    ct_shot_launch_payload payload = {.shot = ct_free_shot_id(casts, index),
                                      .attack = ct_free_attack_id(casts, shot->attack),
                                      .tag = attack->tag,
                                      .caster = attack->caster,
                                      .target = attack->target,
                                      .skill = ct_free_skill(casts, shot->skill),
                                      .member = shot->member,
                                      .source = ct_mirror(stage, origin),
                                      .destination = ct_mirror(stage, ct_vec3_add(origin, way))};
    const ct_stage_firing firing = ct_stage_begin(stage, CT_AT_SHOT_LAUNCH, &payload);
    if (firing.outcome.replaced) {
        ct_free_finish(casts, index, time, CT_CAUSE_CANCELLED);
    } else {
        take_off(casts, index, time, ct_accept_point(stage, payload.source, origin));
    }
    ct_stage_end(stage, &firing, &payload);
}
