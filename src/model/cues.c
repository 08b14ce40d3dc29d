/* Firing cues, and keeping their effects and sounds on their hooks. */
#include "base/mirror.h"
#include "model/performer.h"
#include "skill/casts.h"

static const ct_cue_def *cue_of(const ct_rig *rig, int action, int index) {
    return action < 0 ? &rig->def.idle_effects[index] : &rig->def.actions[action].cues[index];
}

static const ct_cue_def *def_of(const ct_models *models, const ct_running_cue *running) {
    return cue_of(ct_simulated_rig(models->stage, running->rig), running->action, running->index);
}

static ct_running_cue *running_at(const ct_models *models, int index) {
    return ct_array_at(&models->cues.items, index);
}

static bool hangs_on(const ct_models *models, const ct_body *child, const char *name) {
    const ct_rig *rig = ct_body_rig(models->actors, ct_body_at(models->actors, child->parent));
    ct_name wanted = ct_name_of(name);
    return !wanted || child->hanger == wanted ||
           (child->hook >= 0 && rig->names[child->hook] == wanted);
}

/* Starts or stops a cue's action in the child models that have it. */
static void direct_children(ct_models *models, int director, int index, bool start) {
    int number = ct_performer_at(models, director)->number;
    const ct_body *body = ct_body_at(models->actors, ct_performer_at(models, director)->body);
    const ct_cue_def *cue = cue_of(ct_body_rig(models->actors, body), number, index);
    for (int at = body->first_child; at >= 0; at = ct_body_at(models->actors, at)->next_sibling) {
        const ct_body *child = ct_body_at(models->actors, at);
        if (ct_rig_action_duration_ms(ct_body_rig(models->actors, child), cue->action) < 0 ||
            !hangs_on(models, child, cue->hanger)) {
            continue;
        }
        ct_play_def play = {.action = cue->action,
                            .fade_ms = cue->fade_ms ? (float)cue->fade_ms : -1};
        int played;
        if (!start) {
            ct_models_stop(models, (ct_actor){child->id});
        } else if (ct_performer_play(models, (ct_actor){child->id}, &play, &played, NULL) ==
                   CT_OK) {
            ct_performer *directed = ct_performer_at(models, played);
            directed->end_ms = cue->child_end_ms;
            directed->director = director;
            directed->director_number = number;
            directed->director_cue = index;
        }
    }
}

/* Takes a running cue off its performer's list; a voice that is no longer held ends by itself. */
static void forget(ct_models *models, int index) {
    const ct_running_cue *running = running_at(models, index);
    int32_t *link = &ct_performer_at(models, running->performer)->first_cue;
    while (*link != index) link = &running_at(models, *link)->next;
    *link = running->next;
    ct_pool_remove(&models->cues, index);
}

void ct_cues_release(ct_models *models, int performer, ct_cue_choice choice) {
    double clock_ms = ct_performer_at(models, performer)->clock_ms;
    for (int at = ct_performer_at(models, performer)->first_cue, next; at >= 0; at = next) {
        const ct_running_cue *running = running_at(models, at);
        const ct_cue_def *cue = def_of(models, running);
        next = running->next;
        bool overdue = ct_cue_is_overdue(cue, clock_ms);
        if (choice != CT_CUES_ALL &&
            (running->action < 0 || (choice == CT_CUES_OVERDUE && !overdue))) {
            continue;
        }
        if (cue->fade_ms > 0) {
            ct_instances_fade_out(models->instances, running->instance, (float)cue->fade_ms, 0);
        } else {
            ct_instances_stop(models->instances, running->instance);
        }
        forget(models, at);
    }
}

static int find_running(const ct_models *models, int performer, int action, int index) {
    int at = ct_performer_at(models, performer)->first_cue;
    for (; at >= 0; at = running_at(models, at)->next) {
        if (running_at(models, at)->action == action && running_at(models, at)->index == index)
            break;
    }
    return at;
}

static float speed_of(const ct_performer *performer, const ct_cue_def *cue, bool idle) {
    return cue->speed * (idle ? 1 : performer->speed);
}

static ct_instance start_effect(ct_models *models, const ct_performer *performer,
                                const ct_cue_def *cue, bool idle) {
    ct_instance_def def = {.effect = cue->effect.effect,
                           .position = performer->point,
                           .owner = performer->actor,
                           .speed = speed_of(performer, cue, idle),
                           .tag = performer->tag};
    ct_transform model;
    if (!def.effect || !ct_actors_transform(models->actors, performer->actor, &model)) {
        return (ct_instance){0};
    }
    def.scale = cue->scale * ct_vec3_length(model.y);
    ct_instance instance = ct_instances_start(models->instances, &def, false, NULL);
    if (cue->transparency > 0) {
        ct_instances_set_alpha(models->instances, instance, 1 - cue->transparency, 0);
    }
    return instance;
}

static void restart_effect(ct_models *models, ct_running_cue *running, ct_time lost) {
    const ct_performer *performer = ct_performer_at(models, running->performer);
    const ct_cue_def *cue = def_of(models, running);
    const ct_cue_state *state = &running->state;
    bool idle = running->action < 0;
    running->instance = start_effect(models, performer, cue, idle);
    if (state->placed) ct_instances_place(models->instances, running->instance, &state->frame);
    ct_instances_backdate(models->instances, running->instance,
                          (double)state->age_ms * speed_of(performer, cue, idle),
                          state->placed ? state->frame.origin : performer->point, lost);
}

void ct_models_restart_effects(ct_models *models, ct_time lost) {
    for (int i = 0; i < ct_pool_end(&models->cues); i++) {
        ct_running_cue *running = ct_pool_at(&models->cues, i);
        if (!running) continue;
        running->instance = (ct_instance){0};
        if (running->state.claim) running->state.claim = CT_LOST_CLAIM;
        if (def_of(models, running)->type == CT_CUE_EFFECT) restart_effect(models, running, lost);
    }
    ct_sequences_forget_effects(models);
}

static void start_running(ct_models *models, int performer_index, int action, int index,
                          ct_random random) {
    ct_performer *performer = ct_performer_at(models, performer_index);
    const ct_body *body = ct_body_at(models->actors, performer->body);
    const ct_cue_def *cue = cue_of(ct_body_rig(models->actors, body), action, index);
    int earlier = find_running(models, performer_index, action, index);
    if (earlier >= 0 && (cue->type == CT_CUE_EFFECT || cue->sound.loop)) return;
    if (earlier >= 0) forget(models, earlier);
    if (ct_random_unit(&random) < cue->skip_chance || ct_pool_reserve(&models->cues, 1) != CT_OK) {
        return;
    }
    ct_instance instance = {0};
    if (cue->type == CT_CUE_EFFECT) instance = start_effect(models, performer, cue, action < 0);
    if (cue->type == CT_CUE_EFFECT && !instance.id) return;
    int at = ct_pool_add(&models->cues);
    *running_at(models, at) = (ct_running_cue){
        .actor = performer->actor,
        .instance = instance,
        .state.random = random,
        .anchor = ct_anchor_of(&(ct_anchor_def){.hook = cue->hook, .fallback = CT_FALLBACK_FEET}),
        .rig = body->rig,
        .performer = performer_index,
        .next = performer->first_cue,
        .action = action,
        .index = index};
    performer->first_cue = at;
}

static void cast_skill(ct_models *models, const ct_performer *performer, const ct_cue_def *cue) {
    ct_vec3 point = ct_mirror(models->stage, performer->point);
    ct_cast_def def = {.skill = cue->skill,
                       .caster = performer->actor,
                       .target = performer->target,
                       .point = performer->target.id ? NULL : &point,
                       .tag = performer->tag};
    bool is_aimed = performer->target.id || ct_performer_has_point(performer);
    if (cue->skill && is_aimed) ct_casts_cast(models->casts, &def, NULL, NULL);
}

void ct_cue_fire(ct_models *models, int performer_index, int action, int index) {
    ct_performer *performer = ct_performer_at(models, performer_index);
    const ct_body *body = ct_body_at(models->actors, performer->body);
    const ct_cue_def *cue = cue_of(ct_body_rig(models->actors, body), action, index);
    if (cue->type == CT_CUE_ATTACK) {
        cast_skill(models, performer, cue);
    } else if (cue->type == CT_CUE_EVENT) {
        ct_stage_report(models->stage,
                        &(ct_event){.type = CT_EVENT_CUE,
                                    .serial = (uint32_t)(action * CT_MAX_JOINTS + index),
                                    .tag = performer->tag,
                                    .caster = performer->actor,
                                    .target = performer->target});
    } else if (cue->type == CT_CUE_CHILD_ACTION) {
        if (!performer->hidden) direct_children(models, performer_index, index, true);
    } else {
        /* Drawn whether or not it plays, so that gameplay never depends on what is shown. */
        uint32_t stream = ct_random_bits(&performer->random);
        if (performer->hidden && action >= 0) return;
        start_running(models, performer_index, action, index, ct_random_seed(body->id, stream));
    }
}

void ct_cue_end_child_action(ct_models *models, int performer, int index) {
    if (!ct_performer_at(models, performer)->hidden)
        direct_children(models, performer, index, false);
}

static void place(ct_models *models, ct_running_cue *running, const ct_cue_def *cue,
                  float step_ms) {
    const bool follows = ct_cue_follows(&running->state, cue, running->action < 0);
    const ct_jump jump = ct_actors_jump(models->actors, running->actor);
    if (jump == CT_MARKED_JUMP && (follows || cue->feed_count > 0))
        ct_instances_mark_jump(models->instances, running->instance);
    running->state.jumped = (int16_t)(follows && jump != CT_NO_JUMP);
    ct_transform hook;
    if (!follows || !ct_anchor_frame(models->actors, running->actor, &running->anchor,
                                     &running->binding, &hook)) {
        return;
    }
    ct_cue_place(&running->state, cue, hook, step_ms);
    ct_instances_place(models->instances, running->instance, &running->state.frame);
}

void ct_models_follow(ct_models *models, ct_time step) {
    for (int i = 0; i < ct_pool_end(&models->cues); i++) {
        ct_running_cue *running = ct_pool_at(&models->cues, i);
        if (!running) continue;
        const ct_cue_def *cue = def_of(models, running);
        if (cue->type == CT_CUE_EFFECT &&
            !ct_instances_exists(models->instances, running->instance)) {
            forget(models, i);
            continue;
        }
        running->state.age_ms += (float)ct_time_ms(step);
        place(models, running, cue, (float)ct_time_ms(step));
        if (cue->feed_count > 0) ct_feed_hooks(models, running, cue);
    }
}

void ct_models_give_out(ct_models *models, ct_voices *voices) {
    for (int i = 0; i < ct_pool_end(&models->cues); i++) {
        ct_running_cue *running = ct_pool_at(&models->cues, i);
        const ct_cue_def *cue = running ? def_of(models, running) : NULL;
        if (cue && cue->feed_count > 0) ct_feed_swing(models, running, cue);
        if (cue && cue->type == CT_CUE_SOUND &&
            !ct_cue_hold_sound(&running->state, cue, models->stage, voices, running->actor,
                               (ct_instance){0})) {
            forget(models, i);
        }
    }
}
