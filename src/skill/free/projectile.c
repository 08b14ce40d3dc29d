/* Projectiles: spheres that fly along a chain of straight legs. */
#include "skill/free/records.h"

#include "base/direction.h"
#include "base/memory.h"

/* A curved path bends this often. Under gravity a leg then strays a third of a millimetre. */
#define LEG_S 0.016f
#define LEG_TIME 16000.0
#define USUAL_LOB (CT_PI / 4)
#define STEEPEST_LOB 1.55f
/* Rising more slowly than this from a floor, it comes to rest. */
#define REST_M_PER_S 0.3f
#define FLOOR_NORMAL_Y 0.7f
#define WEDGED_M 0.02f
enum { MOST_BOUNCES_ON_THE_SPOT = 8 };
#define NEAR_SEARCH_M 4.0f
#define STEEP_HEADING_Y 0.7f

static const ct_vec3 UP = {0, 1, 0}, FORWARD = {0, 0, 1};

static float gravity_of(const ct_shot_def *def) {
    return def->returns ? 0 : def->gravity;
}

/* Brings one that returns to a halt at its range. */
static float braking_of(const ct_shot_def *def) {
    return ct_max(def->speed * def->speed / (2 * ct_max(def->range, CT_SKIN_M)), 1e-6f);
}

static bool may_seek(const ct_free_casts *casts, const ct_free_shot *shot, int victim) {
    const ct_actor actor = ct_victim_at(&casts->victims, victim)->actor;
    return actor.id != ct_free_attack_at(casts, shot->attack)->body.id &&
           ct_free_may_touch(casts, shot, victim) && !ct_free_has_touched(casts, shot, actor);
}

/* Looks near by first, so that in a crowd it need not look at everyone. -1 if there is none. */
static int nearest_victim(ct_free_casts *casts, const ct_free_shot *shot, ct_vec3 position,
                          double moment) {
    const float range = ct_free_def(casts, shot)->seek_range;
    float reach = 0;
    int best = -1;
    while (best < 0 && reach < range) {
        float nearest = reach = ct_min(ct_max(4 * reach, NEAR_SEARCH_M), range);
        ct_broad_phase_find(&casts->victims, &(ct_sphere_sweep){position, position, reach});
        const int *found = casts->victims.found.items;
        for (int i = 0; i < casts->victims.found.count; i++) {
            const float distance = ct_vec3_distance(
                ct_broad_phase_center(&casts->victims, found[i], moment), position);
            const bool is_nearer = distance < nearest || (distance == nearest && found[i] < best);
            if (!is_nearer || !may_seek(casts, shot, found[i])) continue;
            nearest = distance;
            best = found[i];
        }
    }
    return best;
}

/* Whether the tightest turn goes round a point for ever, never within `reach` of it. The shot must
 * then fly on, until a turn leads through the point itself. */
static bool would_circle(float ahead, float aside, float turn_radius, float reach) {
    const float from_center = sqrtf(ahead * ahead + (aside - turn_radius) * (aside - turn_radius));
    return from_center < turn_radius - (ahead > 0 ? reach : 0);
}

/* It comes about on the level, as the shortest turn to one who is behind may dive into the floor.
 */
static ct_vec3 turn_towards(ct_vec3 heading, ct_vec3 way) {
    const ct_vec3 side = ct_vec3_cross(UP, heading), straight = ct_direction_or(way, heading);
    if (ct_vec3_dot(heading, way) >= 0 || fabsf(heading.y) > STEEP_HEADING_Y) return straight;
    return ct_direction_or(ct_vec3_scale(side, ct_vec3_dot(side, way) < 0 ? -1 : 1), straight);
}

static ct_vec3 steer(ct_free_casts *casts, const ct_free_shot *shot, ct_leg *leg,
                     ct_vec3 velocity) {
    const double moment = ct_moment_of(ct_free_attack_at(casts, shot->attack), leg->start);
    const ct_vec3 position = ct_vec3_add(shot->origin, leg->from);
    int victim = ct_broad_phase_index(&casts->victims, casts->actors, leg->quarry);
    if (victim < 0 || !may_seek(casts, shot, victim))
        victim = nearest_victim(casts, shot, position, moment);
    leg->quarry = victim < 0 ? (ct_actor){0} : ct_victim_at(&casts->victims, victim)->actor;
    if (victim < 0) return velocity;
    const ct_vec3 heading = ct_direction_or(velocity, FORWARD);
    const ct_vec3 way =
        ct_vec3_sub(ct_broad_phase_center(&casts->victims, victim, moment), position);
    const ct_vec3 wanted = turn_towards(heading, way);
    const ct_vec3 across = ct_vec3_cross(heading, wanted);
    const float off = ct_atan2(ct_vec3_length(across), ct_vec3_dot(heading, wanted));
    const ct_vec3 axis =
        ct_direction_or(across, ct_vec3_cross(heading, ct_vec3_perpendicular(heading)));
    const float turn_rate = ct_free_def(casts, shot)->turn_rate;
    if (would_circle(ct_vec3_dot(way, heading), ct_vec3_dot(way, ct_vec3_cross(axis, heading)),
                     ct_vec3_length(velocity) / turn_rate,
                     ct_free_radius(casts, shot) + ct_victim_radius(&casts->victims, victim))) {
        return velocity;
    }
    return ct_vec3_rotate(velocity, axis, ct_min(off, turn_rate * LEG_S));
}

static void end_leg_by(ct_leg *leg, double time, int ending) {
    if (!(time <= leg->end)) return;
    leg->end = fmax(time, leg->start);
    leg->ending = ending;
}

/* It speeds up without limit, so that it catches a caster who runs away. */
static void shape_return(const ct_free_casts *casts, const ct_free_shot *shot, ct_leg *leg,
                         float speed) {
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    const ct_vec3 home =
        shot->depth == 0 ? ct_vec3_sub(ct_hand_at(attack, leg->start), shot->origin) : (ct_vec3){0};
    const ct_vec3 way = ct_vec3_sub(home, leg->from), heading = ct_direction_or(way, FORWARD);
    const float gain = braking_of(ct_free_def(casts, shot)) * LEG_S;
    leg->velocity = ct_vec3_scale(heading, speed + gain / 2);
    leg->last_velocity = ct_vec3_scale(heading, speed + gain);
    end_leg_by(leg, leg->start + ct_vec3_length(way) / (speed + gain / 2) * CT_TIME_PER_S,
               shot->depth == 0 && attack->lost_holder ? CT_CAUSE_SOURCE_GONE : CT_CAUSE_CAUGHT);
}

static void shape_braking(const ct_shot_def *def, ct_leg *leg, ct_vec3 velocity) {
    const float speed = ct_vec3_length(velocity), left = speed - braking_of(def) * LEG_S;
    end_leg_by(leg, leg->start + speed / braking_of(def) * CT_TIME_PER_S, CT_LEG_TURNS);
    leg->last_velocity = ct_vec3_scale(ct_direction_or(velocity, FORWARD), ct_max(left, 0));
    leg->velocity = ct_vec3_mix(velocity, leg->last_velocity, 0.5f);
}

/* Makes the leg that starts at a time, where the last one is then, with that velocity. */
static void begin_leg(ct_free_casts *casts, const ct_free_shot *shot, ct_leg *leg, double time,
                      ct_vec3 velocity) {
    const ct_shot_def *def = ct_free_def(casts, shot);
    const ct_vec3 from = ct_leg_offset(leg, time);
    const bool bends = def->gravity != 0 || def->turn_rate > 0 || def->returns;
    const double expiry = shot->born + ct_free_time(def->life_ms);
    leg->flown += ct_vec3_distance(from, leg->from);
    leg->from = from;
    leg->start = time;
    leg->end = bends && leg->course != CT_COURSE_REST ? time + LEG_TIME : expiry;
    leg->ending = CT_CAUSE_NONE;
    if (leg->course == CT_COURSE_OUT && def->turn_rate > 0)
        velocity = steer(casts, shot, leg, velocity);
    if (leg->course == CT_COURSE_REST) {
        leg->velocity = leg->last_velocity = (ct_vec3){0};
    } else if (leg->course == CT_COURSE_BACK) {
        shape_return(casts, shot, leg, ct_vec3_length(velocity));
    } else if (def->returns) {
        shape_braking(def, leg, velocity);
    } else {
        leg->velocity = ct_vec3_add_scaled(velocity, UP, -def->gravity * LEG_S / 2);
        leg->last_velocity = ct_vec3_add_scaled(velocity, UP, -def->gravity * LEG_S);
        const double speed = ct_vec3_length(leg->velocity);
        if (speed > 0)
            end_leg_by(leg, time + (def->range - leg->flown) / speed * CT_TIME_PER_S,
                       CT_CAUSE_RANGE);
    }
    end_leg_by(leg, expiry, CT_CAUSE_TIMEOUT);
}

/* It leaves at its pitch above the line to the aim, which can then always be reached. */
static ct_vec3 lob(const ct_free_casts *casts, const ct_free_shot *shot, ct_vec3 way) {
    const ct_shot_def *def = ct_free_def(casts, shot);
    if (def->lob == CT_LOB_GROUND && !casts->stage->def.level.no_ground) {
        way.y = ct_stage_ground(casts->stage, ct_vec3_add(shot->origin, way), NULL) +
                ct_free_radius(casts, shot) - shot->origin.y;
    }
    const float pitch = def->pitch > 0 ? ct_min(def->pitch, STEEPEST_LOB) : USUAL_LOB;
    const float rise =
        ct_max(ct_vec3_length(ct_vec3_flat(way)) * ct_sin(pitch) / ct_cos(pitch), fabsf(way.y));
    const float seconds = sqrtf(2 * rise / def->gravity);
    const ct_vec3 high = ct_vec3_add_scaled(way, UP, rise);
    return ct_vec3_scale(ct_direction_or(high, UP),
                         ct_min(ct_vec3_length(high) / seconds, def->speed));
}

static bool launch(ct_free_casts *casts, ct_free_shot *shot, ct_vec3 way, bool has_direction) {
    const ct_shot_def *def = ct_free_def(casts, shot);
    if (!has_direction) return false;
    float speed = def->speed;
    if (def->lob != CT_LOB_NONE && gravity_of(def) > 0 && shot->depth == 0) {
        const ct_vec3 thrown = lob(casts, shot, way);
        speed = ct_vec3_length(thrown);
        shot->direction = ct_direction_or(thrown, UP);
    } else if (def->pitch != 0) {
        const ct_vec3 level = ct_direction_or(ct_vec3_flat(shot->direction), FORWARD);
        shot->direction =
            ct_vec3_add_scaled(ct_vec3_scale(level, ct_cos(def->pitch)), UP, ct_sin(def->pitch));
    }
    shot->direction = ct_free_fan_out(casts, shot, shot->direction);
    shot->leg = (ct_leg){.start = shot->born};
    if (shot->depth == 0 && def->turn_rate > 0)
        shot->leg.quarry = ct_free_attack_at(casts, shot->attack)->quarry;
    begin_leg(casts, shot, &shot->leg, shot->born, ct_vec3_scale(shot->direction, speed));
    return true;
}

void ct_leg_describe(const ct_free_shot *shot, const ct_leg *leg, ct_happening *happening) {
    happening->position = ct_vec3_add(shot->origin, ct_leg_offset(leg, happening->time));
    happening->direction = ct_direction_or(leg->velocity, shot->direction);
}

static void expect(ct_free_casts *casts, const ct_probe *probe, ct_happening happening) {
    happening.index = probe->shot;
    ct_leg_describe(ct_free_shot_at(casts, probe->shot), &probe->leg, &happening);
    ct_agenda_add(casts, happening);
}

/* With those that the broad phase has found, up to that share of the sweep. Returns whether there
 * are any. */
static bool expect_touches(ct_free_casts *casts, const ct_probe *probe,
                           const ct_sphere_sweep *sweep, double share) {
    const ct_free_shot *shot = ct_free_shot_at(casts, probe->shot);
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    const int *found = casts->victims.found.items;
    bool any = false;
    for (int i = 0; i < casts->victims.found.count; i++) {
        ct_touch touch;
        if (!ct_free_may_touch(casts, shot, found[i]) ||
            ct_free_has_touched(casts, shot, ct_victim_at(&casts->victims, found[i])->actor) ||
            !ct_broad_phase_touch(&casts->victims, found[i], sweep,
                                  ct_moment_of(attack, probe->from),
                                  ct_moment_of(attack, probe->to), &touch) ||
            touch.along > share || (touch.along == 0 && touch.actor.id == attack->body.id)) {
            continue;
        }
        const double time = probe->from + (probe->to - probe->from) * touch.along;
        expect(casts, probe,
               (ct_happening){.time = time, .kind = CT_HAPPENS_TOUCH, .touch = touch});
        any = true;
    }
    return any;
}

void ct_free_sweep_coasters(ct_free_casts *casts) {
    ct_coasters *batch = &casts->coasters;
    int kept[CT_COASTERS_IN_BATCH];
    const int count = ct_broad_phase_sift(&casts->victims, batch->sweeps, batch->count, kept);
    for (const int *i = kept; i < kept + count; i++) {
        const int touched = ct_free_shot_at(casts, batch->shots[*i])->first_touched;
        if (touched != CT_NONE) ct_prefetch_line(ct_array_at(&casts->touched.items, touched));
    }
    for (const int *i = kept; i < kept + count; i++) {
        ct_broad_phase_find(&casts->victims, &batch->sweeps[*i]);
        if (casts->victims.found.count == 0) continue;
        const ct_free_shot *shot = ct_free_shot_at(casts, batch->shots[*i]);
        const ct_probe probe = {batch->shots[*i], batch->from[*i],
                                ct_step_end(ct_free_attack_at(casts, shot->attack)),
                                .leg = shot->leg};
        expect_touches(casts, &probe, &batch->sweeps[*i], 1);
    }
    batch->count = 0;
}

/* Most steps lie within one leg, and many have nothing to ask of the level. Those need no probe. */
static bool coast(ct_free_casts *casts, int index, double from, double to, float radius) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_stage *stage = casts->stage;
    const ct_skill_def *def = &ct_free_skill(casts, shot->skill)->played;
    if (shot->leg.end <= to || to < ct_step_end(ct_free_attack_at(casts, shot->attack)) ||
        (stage->def.level.sweep && !def->shot.through_walls)) {
        return false;
    }
    const ct_sphere_sweep sweep = {ct_vec3_add(shot->origin, ct_leg_offset(&shot->leg, from)),
                                   ct_vec3_add(shot->origin, ct_leg_offset(&shot->leg, to)),
                                   radius};
    if (!def->shot.through_walls && !ct_clears_flat_ground(stage, &sweep)) return false;
    ct_coasters *batch = &casts->coasters;
    batch->shots[batch->count] = index;
    batch->from[batch->count] = from;
    batch->sweeps[batch->count] = sweep;
    if (++batch->count == CT_COASTERS_IN_BATCH) ct_free_sweep_coasters(casts);
    if (def->trigger_count > 0) ct_free_plan_intervals(casts, index, from, to, &shot->leg);
    return true;
}

static void plan(ct_free_casts *casts, int index, double from, double to) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const float radius = ct_free_radius(casts, shot);
    if (coast(casts, index, from, to, radius)) return;
    ct_leg leg = shot->leg;
    for (;;) {
        if (leg.end <= from && !leg.ending && from < to)
            begin_leg(casts, shot, &leg, from, leg.last_velocity);
        const double until = leg.end < to ? fmax(leg.end, from) : to;
        ct_probe *probe = ct_free_add_probe(
            casts, index,
            (ct_sphere_sweep){ct_vec3_add(shot->origin, ct_leg_offset(&leg, from)),
                              ct_vec3_add(shot->origin, ct_leg_offset(&leg, until)), radius});
        if (!probe) return;
        probe->from = from;
        probe->to = until;
        probe->leg = leg;
        if (leg.ending || until >= to) return;
        from = until;
    }
}

static void resolve(ct_free_casts *casts, int index, ct_answers answers) {
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_skill_def *def = &ct_free_skill(casts, shot->skill)->played;
    const ct_probe *probe = answers.probes;
    for (int i = 0; i < answers.count; i++) {
        probe = &answers.probes[i];
        const ct_level_hit wall = ct_level_hit_of(casts, answers, i, !def->shot.through_walls);
        const double share = wall.cause ? wall.fraction : 1;
        const double until =
            wall.cause ? probe->from + (probe->to - probe->from) * share : probe->to;
        ct_broad_phase_find(&casts->victims, &answers.sweeps[i]);
        const bool touches = expect_touches(casts, probe, &answers.sweeps[i], share);
        if (def->trigger_count > 0)
            ct_free_plan_intervals(casts, index, probe->from, until, &probe->leg);
        shot->leg = probe->leg;
        if (wall.cause) {
            expect(casts, probe,
                   (ct_happening){.time = until,
                                  .kind = wall.cause == CT_CAUSE_LEVEL ? CT_HAPPENS_LEVEL
                                                                       : CT_HAPPENS_END,
                                  .detail = (int)wall.cause,
                                  .touch.normal = wall.normal});
            return;
        }
        /* Its later legs were steered at an actor that it may have done with. */
        if (touches && def->shot.turn_rate > 0) break;
    }
    const int ending = probe->to >= probe->leg.end ? probe->leg.ending : 0;
    if (!ending && probe->to >= ct_step_end(ct_free_attack_at(casts, shot->attack))) return;
    expect(casts, probe,
           (ct_happening){.time = probe->to,
                          .kind = !ending                  ? CT_HAPPENS_PLAN
                                  : ending == CT_LEG_TURNS ? CT_HAPPENS_TURN
                                                           : CT_HAPPENS_END,
                          .detail = ending});
}

static void place(ct_free_casts *casts, ct_free_shot *shot, double time) {
    (void)casts;
    shot->position = ct_vec3_add(shot->origin, ct_leg_offset(&shot->leg, time));
    if (shot->leg.start > shot->born)
        shot->direction = ct_direction_or(shot->leg.velocity, shot->direction);
}

static void go_on(ct_free_casts *casts, int index, double time, ct_vec3 velocity) {
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    begin_leg(casts, shot, &shot->leg, time, velocity);
    shot->direction = ct_direction_or(shot->leg.velocity, shot->direction);
    ct_free_plan_from(casts, index, time);
}

static void turn_back(ct_free_casts *casts, int index, double time, ct_vec3 velocity) {
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    ct_free_forget(casts, shot);
    shot->pierced = 0;
    shot->leg.course = CT_COURSE_BACK;
    shot->leg.quarry = (ct_actor){0};
    go_on(casts, index, time, velocity);
}

/* Back along its way, which is known to be clear, and by more where floats are coarse. */
static void back_off(ct_free_shot *shot, double time) {
    ct_leg *leg = &shot->leg;
    const ct_vec3 at = shot->position;
    const float skin = ct_max(CT_SKIN_M, 4e-7f * (fabsf(at.x) + fabsf(at.y) + fabsf(at.z)));
    const float behind =
        ct_vec3_distance(ct_leg_offset(leg, time), leg->from) + (leg->flown - shot->bounced_at);
    leg->from = ct_vec3_add_scaled(leg->from, shot->direction, -ct_min(skin, behind));
    shot->position = ct_vec3_add(shot->origin, ct_leg_offset(leg, time));
}

/* False if it is wedged. */
static bool bounce(ct_free_casts *casts, int index, double time, ct_vec3 normal) {
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_shot_def *def = ct_free_def(casts, shot);
    ct_leg *leg = &shot->leg;
    const float since_middle = (float)((time - leg->start) / CT_TIME_PER_S) - LEG_S / 2;
    ct_vec3 velocity = ct_vec3_add_scaled(leg->velocity, UP, -def->gravity * since_middle);
    const float into = ct_vec3_dot(velocity, normal), out = fabsf(into) * def->restitution;
    velocity = ct_vec3_scale(ct_vec3_add_scaled(velocity, normal, -into), 1 - def->friction);
    if (def->gravity > 0 && normal.y > FLOOR_NORMAL_Y && out < REST_M_PER_S)
        leg->course = CT_COURSE_REST;

    const float flown = leg->flown + ct_vec3_distance(ct_leg_offset(leg, time), leg->from);
    shot->stuck = flown - shot->bounced_at < WEDGED_M ? shot->stuck + 1 : 0;
    if (shot->stuck >= MOST_BOUNCES_ON_THE_SPOT) return false;
    shot->bounces++;
    go_on(casts, index, time, ct_vec3_add_scaled(velocity, normal, out));
    shot->bounced_at = leg->flown;
    return true;
}

static void meet_level(ct_free_casts *casts, const ct_happening *happening) {
    const int index = happening->index;
    const double time = happening->time;
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_shot_def *def = ct_free_def(casts, shot);
    ct_touch touch = happening->touch;
    touch.point = ct_vec3_add_scaled(shot->position, touch.normal, -ct_free_radius(casts, shot));
    back_off(shot, time);
    if (def->returns && shot->leg.course == CT_COURSE_OUT) {
        turn_back(casts, index, time, shot->leg.velocity);
    } else if (def->returns || shot->bounces >= def->bounces) {
        ct_free_touch(casts, index, time, &touch, CT_CAUSE_LEVEL);
        ct_free_finish_at(casts, index, time, CT_CAUSE_LEVEL, &touch);
        return;
    } else if (!bounce(casts, index, time, touch.normal)) {
        ct_free_finish(casts, index, time, CT_CAUSE_WEDGED);
        return;
    }
    ct_free_report(casts, index, CT_EVENT_BOUNCE, CT_CAUSE_NONE, &touch);
    ct_free_run_triggers(casts, index, time, CT_ON_BOUNCE, &touch);
}

static void meet_actor(ct_free_casts *casts, const ct_happening *happening) {
    const int index = happening->index;
    const ct_touch *touch = &happening->touch;
    if (ct_free_has_touched(casts, ct_free_shot_at(casts, index), touch->actor)) return;
    if (!ct_free_touch(casts, index, happening->time, touch, CT_CAUSE_CONTACT) ||
        !ct_free_remember(casts, index, touch->actor)) {
        ct_free_finish_at(casts, index, happening->time, CT_CAUSE_CONTACT, touch);
    }
}

static void happen(ct_free_casts *casts, const ct_happening *happening) {
    const int index = happening->index;
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    shot->position = happening->position;
    if (shot->leg.start > shot->born) shot->direction = happening->direction;
    if (happening->kind == CT_HAPPENS_TOUCH) {
        meet_actor(casts, happening);
    } else if (happening->kind == CT_HAPPENS_INTERVAL) {
        ct_free_run_trigger(casts, index, happening->time, happening->detail, NULL);
    } else if (happening->kind == CT_HAPPENS_LEVEL) {
        meet_level(casts, happening);
    } else if (happening->kind == CT_HAPPENS_TURN) {
        turn_back(casts, index, happening->time, (ct_vec3){0});
    } else {
        if (happening->detail == CT_CAUSE_CAUGHT && shot->depth == 0)
            shot->position = ct_hand_at(ct_free_attack_at(casts, shot->attack), happening->time);
        ct_free_finish(casts, index, happening->time, (ct_cause)happening->detail);
    }
}

const ct_shot_class ct_projectile_class = {launch, plan, resolve, happen, place};
