/* Areas: spheres and cones that tick on whoever is inside, or hit each actor once. */
#include "skill/free/records.h"

#include "base/direction.h"

/* A cone that hits each actor once looks this often, besides when one enters its sphere. */
#define SLICE_TIME 4000.0
/* Lines of sight start this far up, clear of a floor that the area lies on. */
#define EYE_M 0.05f

typedef struct pose {
    ct_vec3 center, heading;
} pose;

/* The bearings that an area covers, from its heading and positive to the right. */
typedef struct wedge {
    float middle, half_width;
} wedge;

static bool is_cone(const ct_shot_def *def) {
    return def->angle > 0 || def->slash != CT_SLASH_NONE;
}

static ct_vec3 center_of(const ct_free_casts *casts, const ct_shot_def *def, ct_vec3 origin,
                         ct_vec3 way) {
    if (def->center < CT_CENTER_AIM) return origin;
    const ct_vec3 heading = ct_direction_or(way, (ct_vec3){0});
    ct_vec3 center = ct_vec3_add_scaled(origin, heading, ct_min(ct_vec3_length(way), def->range));
    if (def->center == CT_CENTER_GROUND && !casts->stage->def.level.no_ground)
        center.y = ct_stage_ground(casts->stage, center, NULL);
    return center;
}

/* Turns the way to the aim by the shot's place in its fan. False if it has no heading. */
static bool aim(const ct_free_casts *casts, const ct_free_shot *shot, ct_vec3 origin, ct_vec3 way,
                ct_vec3 direction, pose *aimed) {
    if (ct_vec3_length(direction) > 0) direction = ct_free_fan_out(casts, shot, direction);
    const ct_vec3 heading = ct_direction_or(ct_vec3_flat(direction), (ct_vec3){0});
    const ct_shot_def *def = ct_free_def(casts, shot);
    const bool fans =
        def->spread > 0 && ct_free_skill(casts, shot->skill)->played.cluster.count > 1;
    const bool is_turned = fans || def->scatter > 0;
    if (is_turned) way = ct_vec3_scale(direction, ct_min(ct_vec3_length(way), def->range));
    aimed->center = center_of(casts, def, origin, way);
    if (ct_vec3_length(heading) == 0) return false;
    aimed->heading = heading;
    return true;
}

static bool launch(ct_free_casts *casts, ct_free_shot *shot, ct_vec3 way, bool has_direction) {
    pose first = {.heading = {0, 0, 1}};
    const bool has_heading = aim(casts, shot, shot->origin, way, shot->direction, &first);
    shot->position = first.center;
    shot->direction = first.heading;
    return !is_cone(ct_free_def(casts, shot)) || has_heading || (has_direction && shot->depth > 0);
}

static pose pose_at(const ct_free_casts *casts, const ct_free_shot *shot, double time) {
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    const ct_shot_def *def = ct_free_def(casts, shot);
    pose now = {shot->position, shot->direction};
    if (shot->depth > 0) return now;
    const ct_vec3 hand = ct_hand_at(attack, time);
    if (shot->flags & CT_FREE_SUSTAINED) {
        const ct_vec3 way = ct_free_aim_from(attack, hand, def->range);
        aim(casts, shot, def->center == CT_CENTER_SOURCE ? shot->origin : hand, way,
            ct_direction_or(way, (ct_vec3){0}), &now);
    }
    if (def->center == CT_CENTER_CASTER) now.center = hand;
    return now;
}

/* Of a slash, what its edge has crossed in the last slice. */
static wedge wedge_at(const ct_shot_def *def, const ct_free_shot *shot, double time) {
    const float width = def->angle > 0 ? ct_min(def->angle, 2 * CT_PI) : 2 * CT_PI;
    const double life = ct_free_time(def->life_ms), age = time - shot->born;
    if (def->slash == CT_SLASH_NONE || life == 0 || def->tick_ms > 0 ||
        shot->flags & CT_FREE_SUSTAINED) {
        return (wedge){0, width / 2};
    }
    const float last = (float)(fmax(age - SLICE_TIME, 0) / life), now = (float)fmin(age / life, 1);
    const float middle = width * ((last + now) / 2 - 0.5f);
    return (wedge){def->slash == CT_SLASH_RIGHTWARD ? middle : -middle, width * (now - last) / 2};
}

/* The collider counts as wide as it looks from the centre. */
static bool is_in_wedge(pose at, wedge w, const ct_touch *touch) {
    const ct_vec3 way = ct_vec3_flat(ct_vec3_sub(touch->core, at.center));
    const ct_vec3 middle = ct_vec3_rotate(at.heading, ct_vec3_of(0, 1, 0), w.middle);
    const float distance = ct_vec3_length(way);
    if (distance <= touch->radius) return true;
    const float off = ct_atan2(fabsf(ct_vec3_cross(middle, way).y), ct_vec3_dot(middle, way));
    return off <= w.half_width + CT_PI / 2 - ct_acos(touch->radius / distance);
}

/* Finds those whom its sphere touches between two times; with `entering`, only from outside. */
static void search(ct_free_casts *casts, int index, double from, double to, bool entering) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    const ct_shot_def *def = ct_free_def(casts, shot);
    const ct_sphere_sweep sweep = {pose_at(casts, shot, from).center,
                                   pose_at(casts, shot, to).center, ct_free_radius(casts, shot)};
    ct_broad_phase_find(&casts->victims, &sweep);
    const int *found = casts->victims.found.items;
    for (int i = 0; i < casts->victims.found.count; i++) {
        ct_touch touch;
        if (!ct_free_may_touch(casts, shot, found[i]) ||
            !ct_broad_phase_touch(&casts->victims, found[i], &sweep, ct_moment_of(attack, from),
                                  ct_moment_of(attack, to), &touch) ||
            (entering && touch.along == 0)) {
            continue;
        }
        const double time = from + (to - from) * touch.along;
        const pose at = pose_at(casts, shot, time);
        if ((is_cone(def) && !is_in_wedge(at, wedge_at(def, shot, time), &touch)) ||
            ct_free_has_touched(casts, shot, touch.actor)) {
            continue;
        }
        const ct_vec3 up = {0, EYE_M, 0};
        const ct_vec3 eye =
            def->center == CT_CENTER_GROUND ? ct_vec3_add(at.center, up) : at.center;
        ct_probe *probe = ct_free_add_probe(casts, index, (ct_sphere_sweep){eye, touch.core, 0});
        if (!probe) return;
        probe->from = probe->to = time;
        probe->touch = touch;
    }
}

static void plan_ticks(ct_free_casts *casts, int index, double from, double to) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const double period = ct_free_time(ct_free_def(casts, shot)->tick_ms);
    for (int n = ct_free_first_tick(shot, from, period); shot->born + n * period <= to; n++) {
        const double time = shot->born + n * period;
        if (!ct_free_lives_at(casts, shot, time)) break;
        ct_agenda_add(casts,
                      (ct_happening){.time = time, .kind = CT_HAPPENS_TICK, index, .detail = n});
        search(casts, index, time, time, false);
    }
}

/* Those who are inside at a slice count too, as a wall or the cone may have left them out. */
static void plan(ct_free_casts *casts, int index, double from, double to) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_shot_def *def = ct_free_def(casts, shot);
    const double period = is_cone(def) ? SLICE_TIME : 8 * SLICE_TIME;
    to = ct_free_plan_life(casts, index, from, to);
    if (def->tick_ms > 0) {
        plan_ticks(casts, index, from, to);
        return;
    }
    for (int n = ct_free_first_tick(shot, from, period); shot->born + n * period <= to; n++)
        search(casts, index, shot->born + n * period, shot->born + n * period, false);
    if (from == to) return;
    if (!ct_free_lives_at(casts, shot, to)) search(casts, index, to, to, false);
    search(casts, index, from, to, true);
}

static void resolve(ct_free_casts *casts, int index, ct_answers answers) {
    for (int i = 0; i < answers.count; i++) {
        const ct_probe *probe = &answers.probes[i];
        const ct_cause wall = ct_level_hit_of(casts, answers, i, false).cause;
        if (wall == CT_CAUSE_LEVEL) continue;
        ct_agenda_add(casts, (ct_happening){.time = probe->to,
                                            .kind = wall ? CT_HAPPENS_FAULT : CT_HAPPENS_TOUCH,
                                            .index = index,
                                            .detail = (int)wall,
                                            .touch = probe->touch});
    }
}

static void place(ct_free_casts *casts, ct_free_shot *shot, double time) {
    const pose now = pose_at(casts, shot, time);
    shot->position = now.center;
    shot->direction = now.heading;
}

static void happen(ct_free_casts *casts, const ct_happening *happening) {
    const int index = happening->index;
    const ct_touch *touch = &happening->touch;
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    place(casts, shot, happening->time);
    if (happening->kind == CT_HAPPENS_TICK) {
        ct_free_begin_tick(casts, index, happening->detail);
    } else if (happening->kind == CT_HAPPENS_INTERVAL) {
        ct_free_run_trigger(casts, index, happening->time, happening->detail, NULL);
    } else if (happening->kind != CT_HAPPENS_TOUCH) {
        ct_free_finish(casts, index, happening->time, (ct_cause)happening->detail);
    } else if (ct_free_def(casts, shot)->tick_ms > 0) {
        if (!(shot->flags & CT_FREE_SKIPS_TICK))
            ct_free_touch(casts, index, happening->time, touch, CT_CAUSE_TICK);
    } else if (!ct_free_has_touched(casts, shot, touch->actor) &&
               ct_free_remember(casts, index, touch->actor)) {
        ct_free_touch(casts, index, happening->time, touch,
                      shot->flags & CT_FREE_BLAST ? CT_CAUSE_BLAST : CT_CAUSE_CONTACT);
    }
}

const ct_shot_class ct_area_class = {launch, plan, resolve, happen, place};
