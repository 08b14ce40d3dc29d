/* Beams: rays that hit on each tick, and find their length at the end of each step. */
#include "skill/free/records.h"

#include "base/direction.h"

enum { ONLY_LENGTH = -1 };

/* Where it starts at a time, and which way it points. An aim with no direction leaves the last. */
static ct_vec3 ray_at(const ct_free_casts *casts, const ct_free_shot *shot, double time,
                      ct_vec3 *direction) {
    const ct_free_attack *attack = ct_free_attack_at(casts, shot->attack);
    *direction = shot->direction;
    if (!(shot->flags & CT_FREE_SUSTAINED)) return shot->origin;
    const ct_vec3 hand = ct_hand_at(attack, time);
    const ct_vec3 aimed = ct_direction_or(ct_free_aim_from(attack, hand, 1), (ct_vec3){0});
    if (ct_vec3_length(aimed) > 0) *direction = ct_free_fan_out(casts, shot, aimed);
    return hand;
}

static bool launch(ct_free_casts *casts, ct_free_shot *shot, ct_vec3 way, bool has_direction) {
    (void)way;
    if (has_direction) shot->direction = ct_free_fan_out(casts, shot, shot->direction);
    return has_direction;
}

static void probe_at(ct_free_casts *casts, int index, double time, int tick) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    ct_vec3 direction;
    const ct_vec3 from = ray_at(casts, shot, time, &direction);
    const ct_vec3 to = ct_vec3_add_scaled(from, direction, ct_free_def(casts, shot)->range);
    ct_probe *probe =
        ct_free_add_probe(casts, index, (ct_sphere_sweep){from, to, ct_free_radius(casts, shot)});
    if (!probe) return;
    probe->from = probe->to = time;
    probe->tick = tick;
}

static void plan(ct_free_casts *casts, int index, double from, double to) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    const double period = ct_free_time(ct_free_def(casts, shot)->tick_ms);
    bool ticks_last = false;
    to = ct_free_plan_life(casts, index, from, to);
    for (int n = ct_free_first_tick(shot, from, period); shot->born + n * period <= to; n++) {
        const double time = shot->born + n * period;
        if (!ct_free_lives_at(casts, shot, time)) break;
        probe_at(casts, index, time, n);
        ticks_last = time == to;
    }
    if (!ticks_last) probe_at(casts, index, to, ONLY_LENGTH);
}

/* A tick holds its ray, and in `touch.along` the share of the range that the level leaves it. */
static void resolve(ct_free_casts *casts, int index, ct_answers answers) {
    const ct_free_shot *shot = ct_free_shot_at(casts, index);
    for (int i = 0; i < answers.count; i++) {
        const ct_level_hit wall =
            ct_level_hit_of(casts, answers, i, !ct_free_def(casts, shot)->through_walls);
        ct_happening next = {
            .time = answers.probes[i].to,
            .kind = CT_HAPPENS_TICK,
            .index = index,
            .detail = answers.probes[i].tick,
            .touch = {.along = wall.cause ? wall.fraction : 1, .normal = wall.normal}};
        next.position = ray_at(casts, shot, next.time, &next.direction);
        if (wall.cause == CT_CAUSE_BAD_LEVEL) {
            next.kind = CT_HAPPENS_FAULT;
            next.detail = CT_CAUSE_BAD_LEVEL;
        }
        ct_agenda_add(casts, next);
    }
}

static void list_touches(ct_free_casts *casts, const ct_free_shot *shot, const ct_sphere_sweep *ray,
                         double moment) {
    casts->touches.count = 0;
    ct_broad_phase_find(&casts->victims, ray);
    const int *found = casts->victims.found.items;
    for (int i = 0; i < casts->victims.found.count; i++) {
        ct_touch touch;
        if (ct_free_may_touch(casts, shot, found[i]) &&
            ct_broad_phase_touch(&casts->victims, found[i], ray, moment, moment, &touch) &&
            !ct_free_has_touched(casts, shot, touch.actor)) {
            ct_array_append(&casts->touches, &touch, 1);
        }
    }
}

static ct_touch take_nearest(ct_array *list) {
    ct_touch *all = list->items, *best = all;
    for (ct_touch *other = all + 1; other < all + list->count; other++) {
        if (other->along < best->along ||
            (other->along == best->along && other->victim < best->victim))
            best = other;
    }
    const ct_touch nearest = *best;
    *best = all[--list->count];
    return nearest;
}

/* Between ticks it passes through as many actors as it may, or as the last tick did. */
static void shine(ct_free_casts *casts, const ct_happening *tick) {
    const int index = tick->index;
    const bool hits = tick->detail != ONLY_LENGTH && ct_free_begin_tick(casts, index, tick->detail);
    ct_free_shot *shot = ct_free_shot_at(casts, index);
    const ct_shot_def *def = ct_free_def(casts, shot);
    const float length = def->range * (float)tick->touch.along;
    const ct_sphere_sweep ray = {tick->position,
                                 ct_vec3_add_scaled(tick->position, tick->direction, length),
                                 ct_free_radius(casts, shot)};
    const int passes = shot->pierced > def->pierce ? shot->pierced : def->pierce;
    shot->origin = ray.from;
    shot->direction = tick->direction;
    if (hits) shot->pierced = 0;
    list_touches(casts, shot, &ray, tick->moment);
    for (int passed = 0; casts->touches.count > 0; passed++) {
        const ct_touch touch = take_nearest(&casts->touches);
        ct_free_shot_at(casts, index)->position =
            ct_vec3_add_scaled(ray.from, tick->direction, length * (float)touch.along);
        if (hits ? !ct_free_touch(casts, index, tick->time, &touch, CT_CAUSE_TICK)
                 : def->pierce != CT_ENDLESS && passed >= passes) {
            return;
        }
    }
    ct_touch wall = {.normal = tick->touch.normal};
    const bool meets_wall = ct_vec3_length(wall.normal) > 0;
    wall.point = ct_vec3_add_scaled(ray.to, wall.normal, -ray.radius);
    ct_free_shot_at(casts, index)->position =
        ct_vec3_add_scaled(ray.to, tick->direction, meets_wall ? -ct_min(CT_SKIN_M, length) : 0);
    if (hits && meets_wall) ct_free_touch(casts, index, tick->time, &wall, CT_CAUSE_LEVEL);
}

static void happen(ct_free_casts *casts, const ct_happening *happening) {
    if (happening->kind == CT_HAPPENS_TICK) {
        shine(casts, happening);
    } else if (happening->kind == CT_HAPPENS_INTERVAL) {
        ct_free_run_trigger(casts, happening->index, happening->time, happening->detail, NULL);
    } else {
        ct_free_finish(casts, happening->index, happening->time, (ct_cause)happening->detail);
    }
}

const ct_shot_class ct_beam_class = {launch, plan, resolve, happen, NULL};
