#include "cli/play/run.h"

#include "cantrip/action.h"
#include "cantrip/actor.h"
#include "cantrip/effect.h"
#include "cantrip/skill.h"
#include "cli/play/parameters.h"
#include "cli/play/puppet.h"
#include "cli/play/replay.h"
#include "cli/play/system.h"
#include "cli/play/wall.h"

#include <stdlib.h>
#include <string.h>

/* The starter character's actions. */
#define IDLE_ACTION "idle"
#define CAST_ACTION "cast"
#define HIT_ACTION "hit"
enum { HAND_OUT_MS = 620 }; /* of its cast */
enum { FADE_MS = 400, LEAST_LOOPING_MS = 2000, MOST_LOOPING_MS = 9000 };

static const char *action_if_any(const ct_rig *rig, const char *name) {
    return rig && ct_rig_action_duration_ms(rig, name) >= 0 ? name : NULL;
}

static ct_actor stand(ct_world *world, const ct_rig *rig, ct_vec3 position, ct_vec3 facing,
                      ct_error *error) {
    ct_vec3 heading = ct_vec3_sub(facing, position);
    bool level = heading.x != 0 || heading.z != 0;
    float yaw = level ? ct_atan2(heading.x, heading.z) : 0;
    ct_actor_def def = {
        .rig = rig, .position = position, .rotation = ct_quat_from_axis(ct_vec3_of(0, 1, 0), yaw)};
    return ct_actor_try_create(world, &def, error);
}

static void let_idle(ct_world *world, ct_actor actor) {
    if (!action_if_any(ct_actor_rig(world, actor), IDLE_ACTION)) return;
    ct_actor_play(world, actor, &(ct_play_def){.action = IDLE_ACTION, .loop = true}, NULL);
}

static bool place_actors(play_run *run, ct_error *error) {
    const play_subject *subject = run->subject;
    const play_options *options = subject->options;
    if (!subject->has_caster) return true;
    run->caster = stand(run->world, subject->caster, options->from, options->to[0], error);
    if (!run->caster.id) return false;
    if (subject->kind != PLAY_MODEL && !options->caster) let_idle(run->world, run->caster);

    bool has_targets = subject->kind == PLAY_SKILL || subject->target;
    for (int i = 0; has_targets && i < options->to_count; i++) {
        run->targets[i].actor =
            stand(run->world, subject->target, options->to[i], options->from, error);
        if (!run->targets[i].actor.id) return false;
        run->targets[i].damage = CLI_DAMAGE;
        if (!options->target) let_idle(run->world, run->targets[i].actor);
    }
    return true;
}

static bool loops_for_ever(const ct_rig *rig, const char *name) {
    const ct_rig_def *def = ct_rig_get_def(rig);
    for (int i = def->action_count - 1; i >= 0; i--) {
        const ct_action_def *action = &def->actions[i];
        if (strcmp(action->name, name) != 0) continue;
        bool endless = action->loops == CT_ENDLESS;
        for (int k = 0; k < action->part_count; k++)
            endless |= action->parts[k].loops == CT_ENDLESS;
        return endless;
    }
    return false;
}

static bool start_action(play_run *run, ct_attack attack, ct_error *error) {
    const play_subject *subject = run->subject;
    if (!run->action) return true;
    bool is_starter = subject->kind != PLAY_MODEL && !subject->options->caster;
    ct_play_def def = {.action = run->action,
                       .next = is_starter ? action_if_any(subject->caster, IDLE_ACTION) : NULL,
                       .signal = attack,
                       .target = run->targets[0].actor,
                       .point = subject->options->to[0]};
    if (ct_actor_play(run->world, run->caster, &def, error) != CT_OK) return false;
    if (subject->kind != PLAY_EFFECT && loops_for_ever(subject->caster, run->action)) {
        double two_passes_ms = 2 * ct_rig_action_duration_ms(subject->caster, run->action);
        run->settle_ms = fmin(fmax(two_passes_ms, LEAST_LOOPING_MS), MOST_LOOPING_MS);
    }
    return true;
}

static bool start_skill(play_run *run, ct_error *error) {
    const play_subject *subject = run->subject;
    if (!run->action && !subject->options->caster) {
        run->action = action_if_any(subject->caster, CAST_ACTION);
    }
    const play_options *options = subject->options;
    run->cast = (ct_cast_def){.skill = subject->skill,
                              .caster = run->caster,
                              .targets = run->targets,
                              .target_count = subject->options->to_count,
                              .wait_for_signal = run->action != NULL};
    const ct_skill_def *skill = ct_skill_get_def(subject->skill);
    if (skill->shot.type != CT_SHOT_TARGETED) {
        run->cast.aim = options->aim_given ? &options->aim : &options->to[0];
        run->cast.aim_mode = options->aim_given ? CT_AIM_POINT : CT_AIM_LEVEL;
        run->cast.target_count = 0;
        if (skill->hold.type == CT_HOLD_CHARGE) run->release_ms = options->hold_ms;
    }
    ct_attack attack = run->attack = ct_try_cast(run->world, &run->cast, error);
    play_set_parameters(subject, run->world, (ct_instance){0}, attack);
    return attack.id && start_action(run, attack, error);
}

static bool start_effect(play_run *run, ct_error *error) {
    const ct_effect *effect = run->subject->effect;
    ct_transform pose = play_puppet_pose(run->subject, 0);
    ct_instance_def def = {.effect = effect,
                           .position = pose.origin,
                           .rotation = ct_transform_rotation(&pose),
                           .owner = run->caster};
    run->instance = ct_effect_start(run->world, &def, error);
    play_set_parameters(run->subject, run->world, run->instance, (ct_attack){0});
    if (run->subject->options->sample_count > 0)
        ct_instance_set_parameter(run->world, run->instance, NULL, CT_PARAMETER_TARGET, NULL);
    if (ct_effect_duration_ms(effect) < 0) run->settle_ms = play_puppet_settle_ms(effect);
    return run->instance.id && start_action(run, (ct_attack){0}, error);
}

static bool start_model(play_run *run, ct_error *error) {
    if (ct_rig_get_def(run->subject->caster)->idle_effect_count) run->settle_ms = LEAST_LOOPING_MS;
    return start_action(run, (ct_attack){0}, error);
}

static bool start_scene(play_run *run, ct_error *error) {
    run->action = NULL;
    run->sequence = ct_scene_start(run->world, run->subject->scene, error);
    return run->sequence.id;
}

static bool begin_replay(play_run *run, const play_subject *subject) {
    ct_error error = {0};
    *run = (play_run){.subject = subject, .replay = play_open_replay(subject, &error)};
    if (run->replay) run->world = ct_replay_world(run->replay);
    if (!run->replay) cli_fail(&error);
    return run->replay;
}

bool play_run_begin(play_run *run, const play_subject *subject, const ct_view *view) {
    static bool (*const START[])(play_run *, ct_error *) = {[PLAY_SKILL] = start_skill,
                                                            [PLAY_EFFECT] = start_effect,
                                                            [PLAY_MODEL] = start_model,
                                                            [PLAY_SCENE] = start_scene};
    const play_options *options = subject->options;
    if (subject->recording) return begin_replay(run, subject);
    ct_world_def def = {.seed = (uint64_t)options->seed,
                        .tasks = subject->tasks,
                        .simd = options->simd,
                        .sound_mode = options->sound_mode,
                        .report_moves = true,
                        .hooks = subject->hooks,
                        .dry_run = subject->dry_run,
                        .level = play_level(options)};
    ct_error error = {0};
    *run = (play_run){.release_ms = -1,
                      .subject = subject,
                      .world = ct_world_create(&def, &error),
                      .action = options->action};
    if (view) run->view = *view;
    if (run->world) ct_world_set_view(run->world, view);
    bool records = options->record && !subject->dry_run;
    if (!run->world || (records && !play_start_recording(subject, run->world, &error)) ||
        !place_actors(run, &error) || !START[subject->kind](run, &error)) {
        cli_fail(&error);
        return false;
    }
    if (options->time_ms >= 0) run->settle_ms = 0;
    if (run->settle_ms > 0 && options->at_ms >= 0) {
        run->settle_ms = fmax(run->settle_ms, options->at_ms + 1000 / options->fps);
    }
    return true;
}

void play_run_end(play_run *run) {
    if (!run->replay) ct_world_destroy(run->world);
    ct_replay_destroy(run->replay);
    free(run->actors);
    *run = (play_run){0};
}

static void wind_up(play_run *run) {
    ct_instance_fade_out(run->world, run->instance, FADE_MS, 0);
    if (play_run_is_acting(run)) ct_actor_stop(run->world, run->caster);
    run->settle_ms = 0;
}

/* A skill that plays on the spot is more often a blessing than a blow. */
static bool flinches(const play_subject *subject) {
    if (subject->options->target || !action_if_any(subject->target, HIT_ACTION)) return false;
    if (!subject->skill) return true;
    ct_target_mode mode = ct_skill_get_def(subject->skill)->target_mode;
    return mode != CT_MODE_TARGET_SELF && mode != CT_MODE_CASTER_SELF;
}

static ct_hold_type hold_of(const play_run *run) {
    const ct_skill_def *def = run->attack.id ? ct_skill_get_def(run->subject->skill) : NULL;
    return def && def->shot.type != CT_SHOT_TARGETED ? def->hold.type : CT_HOLD_NONE;
}

/* The starter character keeps its hand out for as long as it holds a skill. */
static void hold(play_run *run) {
    const play_options *options = run->subject->options;
    const bool is_over = run->release_ms >= 0 && run->time_ms >= run->release_ms - 1e-3;
    if (is_over) {
        ct_attack_release(run->world, run->attack);
        if (run->holds_pose) let_idle(run->world, run->caster);
        run->holds_pose = false;
        run->attack = (ct_attack){0};
    } else if (!run->holds_pose && !options->caster && !options->action &&
               run->time_ms >= HAND_OUT_MS) {
        ct_actor_stop(run->world, run->caster);
        run->holds_pose = true;
    }
}

static void react(play_run *run, const ct_event *event) {
    const play_subject *subject = run->subject;
    if (event->type == CT_EVENT_FIRE && event->attack.id == run->attack.id && run->release_ms < 0 &&
        hold_of(run) == CT_HOLD_CHANNEL) {
        run->release_ms = event->time_ms + subject->options->hold_ms;
    }
    const bool is_blow = event->type == CT_EVENT_HIT || event->cause == CT_CAUSE_BLAST;
    if (!is_blow || event->target.id == run->caster.id) return;
    const char *doing = ct_actor_action(run->world, event->target);
    if (!flinches(subject) ||
        (event->cause == CT_CAUSE_TICK && doing && strcmp(doing, HIT_ACTION) == 0))
        return;
    ct_play_def def = {.action = HIT_ACTION, .next = action_if_any(subject->target, IDLE_ACTION)};
    ct_actor_play(run->world, event->target, &def, NULL);
}

/* If memory runs out, the list is cut short. */
static void list_actors(play_run *run) {
    int count = ct_world_actors(run->world, run->actors, run->actor_capacity);
    ct_actor *more =
        count > run->actor_capacity ? realloc(run->actors, count * sizeof *run->actors) : NULL;
    if (more) {
        run->actors = more;
        run->actor_capacity = ct_world_actors(run->world, more, count);
    }
    run->actor_count = count < run->actor_capacity ? count : run->actor_capacity;
}

/* An effect that is sampled is at its fullest level of detail, as it is with the camera on it. */
static void step_world(const play_run *run) {
    const play_options *options = run->subject->options;
    if (options->sample_count > 0)
        ct_world_set_view(run->world, &(ct_view){.position = options->from});
    ct_world_step(run->world, 1000 / options->fps);
    if (options->sample_count > 0) ct_world_set_view(run->world, &run->view);
}

void play_run_step(play_run *run) {
    const play_options *options = run->subject->options;
    /* All calls come before the step, so that a run and its replay look the same after it. */
    ct_events events = ct_world_events(run->world);
    for (int i = 0; i < events.count; i++) react(run, &events.items[i]);
    if (hold_of(run) != CT_HOLD_NONE) hold(run);
    if (run->settle_ms > 0 && run->time_ms >= run->settle_ms) wind_up(run);
    run->time_ms = play_time_of(options, ++run->frame);
    if (run->instance.id) play_puppet_update(run->subject, run->world, run->instance, run->time_ms);

    double began_ms = play_clock_ms();
    if (run->replay) {
        ct_replay_step(run->replay, NULL); /* it was checked on loading */
        run->time_ms = ct_replay_get_progress(run->replay).time_ms;
    } else {
        step_world(run);
    }
    run->step_cost_ms += play_clock_ms() - began_ms;

    run->shake = ct_vec3_of(0, 0, 0);
    events = ct_world_events(run->world);
    for (int i = 0; i < events.count; i++) {
        if (events.items[i].type != CT_EVENT_SHAKE) continue;
        run->shake = ct_vec3_add(run->shake, events.items[i].shake.offset);
    }
    list_actors(run);
}

int play_run_target_number(const play_run *run, ct_actor actor) {
    int number = 0;
    for (int i = 0; i < run->actor_count && run->actors[i].id != actor.id; i++)
        number += !ct_actor_parent(run->world, run->actors[i]).id;
    return number;
}

bool play_run_is_acting(const play_run *run) {
    const char *playing = ct_actor_action(run->world, run->caster);
    return run->action && playing && strcmp(playing, run->action) == 0;
}

static int count_idle_effects(const play_run *run) {
    int count = 0;
    for (int i = 0; i < run->actor_count; i++) {
        const ct_rig *rig = ct_actor_rig(run->world, run->actors[i]);
        const ct_rig_def *def = rig ? ct_rig_get_def(rig) : NULL;
        for (int k = 0; def && k < def->idle_effect_count; k++) {
            const ct_effect *effect = def->idle_effects[k].effect.effect;
            count += effect && ct_effect_duration_ms(effect) < 0;
        }
    }
    return count;
}

bool play_run_is_over(const play_run *run) {
    if (run->replay)
        return run->frame >= play_frame_at(run->subject->options, run->subject->options->time_ms);
    ct_world_stats stats = ct_world_get_stats(run->world);
    if (stats.attacks || stats.shots || run->settle_ms > 0 || play_run_is_acting(run)) return false;
    return !ct_instance_exists(run->world, run->instance) &&
           !ct_sequence_playing(run->world, run->sequence) &&
           stats.instances <= count_idle_effects(run);
}
