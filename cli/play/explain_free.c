#include "cli/play/explain_free.h"

#include "cantrip/actor.h"
#include "cantrip/skill.h"
#include "cli/memory.h"

#include <string.h>

/* Of more targets than this, only the first are followed. */
enum { MOST_FOLLOWED = 8 };

typedef struct play_miss {
    ct_shot_def def; /* zero if it was over before it could be asked */
    float radius;
    ct_vec3 last;
    float clearance[MOST_FOLLOWED];
    bool hit[MOST_FOLLOWED];
} play_miss;

static const char *const TYPES[] = {"", "projectile", "beam", "area"};

void play_explain_free_skill(FILE *stream, const play_run *run) {
    const ct_skill_def *def = ct_skill_get_def(run->subject->skill);
    fprintf(stream, "It fires %d %s%s of radius %g m, which can miss.\n", def->cluster.count,
            TYPES[def->shot.type], def->cluster.count == 1 ? "" : "s", def->shot.radius);
    fputs("Its source, on the caster: ", stream);
    cli_print_text(stream, ct_actor_explain_anchor(run->world, run->caster, &def->fly.from).text);
    fputc('\n', stream);
    for (int i = 0; i < run->subject->options->to_count && i < MOST_FOLLOWED; i++) {
        ct_capsule first = {0};
        const int count = ct_actor_colliders(run->world, run->targets[i].actor, &first, 1);
        const ct_rig *rig = ct_actor_rig(run->world, run->targets[i].actor);
        if (rig && ct_rig_get_def(rig)->hitbox_count > 0) {
            fprintf(stream, "Target %d has %d hitboxes.\n", i + 1, count);
        } else {
            fprintf(stream, "Target %d collides as a capsule %.2f m long and %.2f m thick.\n",
                    i + 1, ct_vec3_distance(first.start, first.end) + 2 * first.radius,
                    2 * first.radius);
        }
    }
}

static int followed_count(const play_run *run) {
    const int count = run->replay ? 0 : run->subject->options->to_count;
    return count < MOST_FOLLOWED ? count : MOST_FOLLOWED;
}

static play_miss *follow(const play_run *run, const ct_event *event, play_misses *misses) {
    if (event->serial >= misses->count) {
        const size_t count = 2 * (size_t)event->serial + 1;
        misses->items = cli_resize(misses->items, count, sizeof *misses->items);
        memset(misses->items + misses->count, 0, (count - misses->count) * sizeof *misses->items);
        misses->count = count;
    }
    play_miss *miss = &misses->items[event->serial];
    ct_shot_info shot = {0};
    if (ct_shot_get_info(run->world, event->shot, &shot)) {
        miss->def = ct_skill_get_def(shot.skill)->shot;
        miss->radius = shot.radius;
    }
    const bool begins = event->type == CT_EVENT_WAIT || event->type == CT_EVENT_FLYING;
    const ct_vec3 from = shot.type == CT_SHOT_BEAM ? shot.source : miss->last;
    for (int i = 0; i < followed_count(run); i++) {
        const ct_actor target = run->targets[i].actor;
        miss->hit[i] |= event->type == CT_EVENT_HIT && event->target.id == target.id;
        if (begins) miss->clearance[i] = INFINITY;
        if (event->type != CT_EVENT_MOVE && event->type != CT_EVENT_FINISHED) continue;
        const ct_capsule swept = {from, event->position, miss->radius};
        miss->clearance[i] =
            ct_min(miss->clearance[i], ct_actor_clearance(run->world, target, swept));
    }
    if (begins || event->type == CT_EVENT_MOVE) miss->last = event->position;
    return miss;
}

static const char *why_it_passed(const ct_shot_def *def) {
    if (def->affects == CT_AFFECTS_ALLIES) return "it affects only allies";
    if (def->type == CT_SHOT_PROJECTILE) return "it had stopped, or that one had moved";
    if (def->type == CT_SHOT_BEAM) return "something else was in the way when it ticked";
    return def->angle > 0 ? "that one was outside its cone, or behind a wall"
                          : "a wall was between";
}

static void tell_misses(FILE *stream, const play_run *run, const play_miss *miss) {
    for (int i = 0; i < followed_count(run); i++) {
        if (miss->hit[i] || !isfinite(miss->clearance[i]) || !miss->def.type ||
            miss->def.affects == CT_AFFECTS_NOBODY)
            continue;
        if (miss->clearance[i] > 0) {
            fprintf(stream, "           it missed target %d by %.2f m\n", i + 1,
                    miss->clearance[i]);
        } else {
            fprintf(stream, "           it reached target %d, but %s\n", i + 1,
                    why_it_passed(&miss->def));
        }
    }
}

static void tell_contact(FILE *stream, const play_run *run, const ct_event *event) {
    const char *part = ct_actor_part_name(run->world, event->target, event->part);
    if (!event->target.id) {
        fputs(event->type == CT_EVENT_BOUNCE ? "bounces" : "hits the level", stream);
        return;
    }
    fprintf(stream, "%s target %d%s", event->cause == CT_CAUSE_TICK ? "ticks on" : "hits",
            play_run_target_number(run, event->target), *part ? " in the " : "");
    cli_print_text(stream, part);
}

bool play_explain_free_event(FILE *stream, const play_run *run, const ct_event *event,
                             play_misses *misses) {
    const ct_event_type type = event->type;
    if (type == CT_EVENT_SHED || (type == CT_EVENT_ATTACK_END && event->cause != CT_CAUSE_NONE)) {
        fprintf(stream, "%6.0f ms  %s: %s\n", run->time_ms,
                type == CT_EVENT_SHED ? "shots are left out" : "the attack ends",
                ct_cause_text(event->cause));
        return true;
    }
    if (!ct_shot_is_free(event->shot)) return false;
    if (event->cause == CT_CAUSE_BLAST) {
        fprintf(stream, "%6.0f ms  the blast of shot %lu catches target %d, for %g damage\n",
                run->time_ms, (unsigned long)event->serial,
                play_run_target_number(run, event->target), event->damage);
        return true;
    }
    const play_miss *miss = follow(run, event, misses);
    if (type == CT_EVENT_WAIT || type == CT_EVENT_MOVE) return true;
    if (type == CT_EVENT_DAMAGE) {
        fprintf(stream, "           for %g damage\n", event->damage);
        return true;
    }
    fprintf(stream, "%6.0f ms  shot %lu ", run->time_ms, (unsigned long)event->serial);
    if (type == CT_EVENT_FLYING) {
        fputs("is launched", stream);
    } else if (type == CT_EVENT_FINISHED) {
        fprintf(stream, "ends (%s)", ct_cause_text(event->cause));
    } else {
        tell_contact(stream, run, event);
    }
    fprintf(stream, " at %.2f, %.2f, %.2f\n", event->position.x, event->position.y,
            event->position.z);
    if (type == CT_EVENT_FINISHED) tell_misses(stream, run, miss);
    return true;
}
