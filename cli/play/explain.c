#include "cli/play/explain.h"

#include "cantrip/actor.h"
#include "cantrip/skill.h"
#include "cli/play/explain_free.h"
#include "cli/play/run.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define LEAST_MOVE_M 0.001f

/* What has been seen of one shot. */
typedef struct story {
    const ct_skill_def *skill; /* NULL if the shot was over before it could be asked */
    bool flew, moved, hit;
    int steps;
    ct_vec3 start, last, destination;
} story;

typedef struct narrator {
    FILE *stream;
    play_run run;
    story *stories; /* by serial number */
    size_t story_capacity;
    bool *visited; /* by the index of a file */
    size_t visited_capacity;
    int missing;
    play_misses misses;
    bool out_of_memory;
} narrator;

/* Makes `*items` hold at least `count`, of which the new ones are zero. */
static void *grown(narrator *n, void *items, size_t *capacity, size_t count, size_t size) {
    if (count <= *capacity) return items;
    char *more = realloc(items, 2 * count * size);
    if (!more) {
        n->out_of_memory = true;
        return items;
    }
    memset(more + *capacity * size, 0, (2 * count - *capacity) * size);
    *capacity = 2 * count;
    return more;
}

static void say(const narrator *n, const char *format, ...) CLI_PRINTF(2, 3);
static void say(const narrator *n, const char *format, ...) {
    char line[1600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    cli_print_text(n->stream, line);
    fputc('\n', n->stream);
}

static bool repeats_earlier(const ct_asset *asset, int index) {
    for (int i = 0; i < index; i++) {
        if (strcmp(asset->references[i].path, asset->references[index].path) == 0) return true;
    }
    return false;
}

static void tell_missing_files(narrator *n, const ct_asset *asset) {
    n->visited = grown(n, n->visited, &n->visited_capacity, (size_t)asset->index + 1, sizeof(bool));
    if (n->out_of_memory || n->visited[asset->index]) return;
    n->visited[asset->index] = true;
    for (int i = 0; i < asset->reference_count; i++) {
        const ct_reference *reference = &asset->references[i];
        const char *kind = ct_asset_kind_name(reference->kind);
        if (reference->kind == CT_ASSET_AUDIO_EVENT || repeats_earlier(asset, i)) continue;
        if (!reference->asset) {
            say(n, "The %s %s is missing; %s names it.", kind, reference->path, asset->path);
        } else if (reference->fault) {
            say(n, "The %s %s cannot be used: %s", kind, reference->path, reference->fault);
        } else {
            tell_missing_files(n, reference->asset);
            continue;
        }
        n->missing++;
    }
}

static const char *motion_name(const ct_skill_def *skill) {
    const ct_motion_class *builtin = ct_motion_builtin(skill->motion.type);
    return builtin ? builtin->name : skill->motion.custom.class_name;
}

static void tell_skill(const narrator *n, const ct_skill *skill) {
    const ct_skill_def *def = ct_skill_get_def(skill);
    if (def->shot.type != CT_SHOT_TARGETED) {
        play_explain_free_skill(n->stream, &n->run);
        return;
    }
    say(n, "The motion is %s, from the %s, with %d %s for each target and a flight time of %d ms.",
        motion_name(def),
        ct_target_mode_is_reversed(def->target_mode) ? "target to the caster"
                                                     : "caster to the target",
        def->cluster.count, def->cluster.count == 1 ? "shot" : "shots", def->flight_ms);
    if (def->cluster.count == 0) say(n, "Nothing flies or hits, because the cluster's count is 0.");
    if (!def->fly.effect.effect) say(n, "There is no fly effect, so shots fly unseen.");
    if (!def->hit.effect.effect) say(n, "There is no hit effect, so impacts show nothing.");
    for (int i = 0; ct_skill_warning(skill, i); i++) {
        say(n, "Left out: %s.", ct_skill_warning(skill, i));
    }
}

static void tell_anchor(const narrator *n, const ct_event *event, const char *role, ct_actor actor,
                        const ct_anchor_def *anchor) {
    if (!actor.id) {
        say(n, "           its %s is a fixed place", role);
        return;
    }
    say(n, "           its %s, on the %s: %s", role,
        actor.id == event->caster.id ? "caster" : "target",
        ct_actor_explain_anchor(n->run.world, actor, anchor).text);
}

static void tell_wait(const narrator *n, const ct_event *event, story *s) {
    ct_shot_info shot;
    if (!ct_shot_get_info(n->run.world, event->shot, &shot)) return;
    s->skill = ct_skill_get_def(shot.skill);
    if (shot.member > 0) return; /* the members of a cluster share their anchors */

    const ct_fly_def *fly = &s->skill->fly;
    bool reversed = ct_target_mode_is_reversed(s->skill->target_mode);
    ct_actor near_actor = reversed ? shot.destination_actor : shot.source_actor;
    bool jumps = s->skill->chain && near_actor.id != event->caster.id;
    const ct_anchor_def *near_anchor = jumps ? &fly->to : &fly->from;
    say(n, "%6.0f ms  shot %lu is made", n->run.time_ms, (unsigned long)event->serial);
    tell_anchor(n, event, "source", shot.source_actor, reversed ? &fly->to : near_anchor);
    tell_anchor(n, event, "destination", shot.destination_actor, reversed ? near_anchor : &fly->to);
    tell_anchor(n, event, "impact", shot.destination_actor, &s->skill->hit.at);
}

static const char *why_it_stood_still(const story *s) {
    const ct_motion_def *motion = &s->skill->motion;
    ct_vec3 gap = ct_vec3_sub(s->destination, s->start);
    ct_vec3 half = s->skill->area.half_extents;
    if (s->skill->flight_ms == 0) return "the flight time is 0";
    switch (motion->type) {
    case CT_MOTION_ON_TARGET:
        return "this motion sits on the destination";
    case CT_MOTION_LINK:
        return "a link stays at its source, and stretches its lightning to the destination";
    case CT_MOTION_RANDOM:
        if (motion->random.speed <= 0) return "the random walk's speed is 0";
        if (motion->random.step <= 0 && ct_min(half.x, ct_min(half.y, half.z)) <= 0) {
            return "the random walk has no step, and no room in its area";
        }
        break;
    case CT_MOTION_ACCELERATED:
        if (motion->accelerated.acceleration != 0) break;
        return !s->skill->stepwise_motion
                   ? "its acceleration is 0"
                   : "its acceleration is 0, as it is whenever the parameter is not a Float";
    default:
        break;
    }
    if (s->steps > 0) return "its speed is 0, or nearly";
    if (ct_vec3_length(gap) < LEAST_MOVE_M) return "it started at its destination";
    if (motion->type == CT_MOTION_PARABOLIC && ct_vec3_length(ct_vec3_flat(gap)) < LEAST_MOVE_M) {
        return "a lob straight up or down takes no time";
    }
    return "its whole flight fitted in one step";
}

static void tell_hit(const narrator *n, const ct_event *event, const story *s) {
    static const char *const CAUSES[CT_CAUSE_CANCELLED + 1] = {
        [CT_CAUSE_ARRIVAL] = "by arrival",
        [CT_CAUSE_TIMEOUT] = "by timeout",
        [CT_CAUSE_STOPPED] = "where it was stopped",
        [CT_CAUSE_SOURCE_GONE] = "because its source is gone",
        [CT_CAUSE_DESTINATION_GONE] = "because its destination is gone",
        [CT_CAUSE_BAD_MOTION] = "because its motion gave a position that is not finite"};
    ct_vec3 p = event->position;
    say(n, "%6.0f ms  shot %lu hits %s, at %.2f, %.2f, %.2f", n->run.time_ms,
        (unsigned long)event->serial, CAUSES[event->cause], p.x, p.y, p.z);
    if (!s->skill || event->cause > CT_CAUSE_TIMEOUT) return;

    float short_by = ct_vec3_distance(s->last, s->destination);
    if (!s->flew) {
        say(n,
            "           it never flew: its wait in the cluster outlasts the flight time of %d ms",
            s->skill->flight_ms);
    } else if (!s->moved) {
        say(n, "           it did not move: %s", why_it_stood_still(s));
    } else if (event->cause == CT_CAUSE_TIMEOUT) {
        say(n, "           the flight time of %d ms ran out %.2f m from the destination",
            s->skill->flight_ms, short_by);
    }
}

static void tell_finish(const narrator *n, const ct_event *event, const story *s) {
    static const char *const CAUSES[CT_CAUSE_CANCELLED + 1] = {
        [CT_CAUSE_TIMEOUT] = "its endless hit effect has reached its limit",
        [CT_CAUSE_SOURCE_GONE] = "its source is gone",
        [CT_CAUSE_DESTINATION_GONE] = "its destination is gone",
        [CT_CAUSE_CANCELLED] = "its attack was cancelled"};
    if (!CAUSES[event->cause]) return;
    say(n, "%6.0f ms  shot %lu ends%s: %s", n->run.time_ms, (unsigned long)event->serial,
        s->hit ? "" : " without a hit", CAUSES[event->cause]);
}

static void tell_shot(narrator *n, const ct_event *event) {
    n->stories = grown(n, n->stories, &n->story_capacity, (size_t)event->serial + 1, sizeof(story));
    if (n->out_of_memory) return;
    story *s = &n->stories[event->serial];
    ct_vec3 p = event->position;
    ct_shot_info shot;
    if (ct_shot_get_info(n->run.world, event->shot, &shot)) s->destination = shot.destination;

    if (event->type == CT_EVENT_WAIT) {
        tell_wait(n, event, s);
    } else if (event->type == CT_EVENT_FLYING) {
        s->flew = true;
        s->start = s->last = p;
        say(n, "%6.0f ms  shot %lu is launched from %.2f, %.2f, %.2f", n->run.time_ms,
            (unsigned long)event->serial, p.x, p.y, p.z);
    } else if (event->type == CT_EVENT_MOVE) {
        s->steps++;
        s->moved |= ct_vec3_distance(p, s->start) >= LEAST_MOVE_M;
        s->last = p;
    } else if (event->type == CT_EVENT_HIT) {
        s->hit = true;
        tell_hit(n, event, s);
    } else if (event->type == CT_EVENT_FINISHED) {
        tell_finish(n, event, s);
    }
}

static void tell_event(narrator *n, const ct_event *event) {
    double time_ms = n->run.time_ms;
    if (play_explain_free_event(n->stream, &n->run, event, &n->misses)) return;
    if (event->shot.id) {
        tell_shot(n, event);
    } else if (event->type == CT_EVENT_FIRE) {
        say(n, "%6.0f ms  the attack fires%s", time_ms,
            event->cause == CT_CAUSE_TIMEOUT ? ", having waited in vain for its signal" : "");
    } else if (event->type == CT_EVENT_DAMAGE) {
        say(n, "%6.0f ms  damage is shown", time_ms);
    }
}

static void tell_all(narrator *n, const play_subject *subject, int frames) {
    const ct_asset *asset = ct_assets_inspect(subject->assets, subject->options->what, NULL);
    if (asset) tell_missing_files(n, asset);
    if (asset && n->missing == 0) say(n, "Every file that %s needs was found.", asset->path);
    if (subject->skill) tell_skill(n, subject->skill);

    while (n->run.frame < frames && !n->out_of_memory) {
        play_run_step(&n->run);
        ct_events events = ct_world_events(n->run.world);
        for (int i = 0; i < events.count; i++) tell_event(n, &events.items[i]);
    }
    if (ct_world_get_stats(n->run.world).attacks > 0) {
        say(n, "%6.0f ms  play ends before the cast does; --time makes it longer", n->run.time_ms);
    }
}

bool play_explain(const play_subject *subject, const play_plan *plan) {
    const play_options *options = subject->options;
    bool prints_json = options->stats || (options->log && strcmp(options->log, "-") == 0);
    narrator n = {.stream = prints_json ? stderr : stdout};
    bool begun = play_run_begin(&n.run, subject, &plan->view);
    if (begun) tell_all(&n, subject, plan->frames);
    if (n.out_of_memory) cli_fail_with("out of memory");
    play_run_end(&n.run);
    free(n.stories);
    free(n.visited);
    free(n.misses.items);
    fflush(n.stream);
    return begun && !n.out_of_memory;
}
