/* Firing cues, and keeping their effects and sounds on their hooks. */
#include "actor/search.h"
#include "base/mirror.h"
#include "model/performer.h"
#include "skill/casts.h"

/* The core never reads a sound's length, so a one-shot gives up its voice after this long. */
#define LONGEST_HOLD_MS 10000.0f

static const ct_cue_def *cue_of(const ct_rig *rig, int action, int index) {
    return action < 0 ? &rig->def.idle_effects[index] : &rig->def.actions[action].cues[index];
}

static const ct_cue_def *def_of(const ct_models *models, const ct_running_cue *running) {
    return cue_of(ct_catalog_get(&models->stage->catalog, running->rig), running->action,
                  running->index);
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
static void direct_children(ct_models *models, ct_actor actor, const ct_cue_def *cue, bool start) {
    const ct_body *body = ct_body_find(models->actors, actor);
    for (int at = body ? body->first_child : -1; at >= 0;
         at = ct_body_at(models->actors, at)->next_sibling) {
        const ct_body *child = ct_body_at(models->actors, at);
        if (ct_rig_action_ms(ct_body_rig(models->actors, child), cue->action) < 0 ||
            !hangs_on(models, child, cue->hanger)) {
            continue;
        }
        ct_play_def play = {.action = cue->action,
                            .fade_ms = cue->fade_ms ? (float)cue->fade_ms : -1};
        if (start) ct_models_play(models, (ct_actor){child->id}, &play, NULL);
        if (!start) ct_models_stop(models, (ct_actor){child->id});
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
        bool overdue = cue->span_ms > 0 && clock_ms > (double)cue->start_ms + cue->span_ms;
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

static ct_instance start_effect(ct_models *models, const ct_performer *performer,
                                const ct_cue_def *cue, bool idle) {
    ct_instance_def def = {.effect = cue->effect.effect,
                           .position = performer->point,
                           .owner = performer->actor,
                           .speed = cue->speed * (idle ? 1 : performer->speed),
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

static void start_running(ct_models *models, int performer_index, int action, int index,
                          ct_random random) {
    ct_performer *performer = ct_performer_at(models, performer_index);
    const ct_body *body = ct_body_at(models->actors, performer_index);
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
        .random = random,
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
    bool is_aimed = performer->target.id || ct_vec3_dot(point, point) > 0;
    if (cue->skill && is_aimed) ct_casts_cast(models->casts, &def, NULL, NULL);
}

void ct_cue_fire(ct_models *models, int performer_index, int action, int index) {
    ct_performer *performer = ct_performer_at(models, performer_index);
    const ct_body *body = ct_body_at(models->actors, performer_index);
    const ct_cue_def *cue = cue_of(ct_body_rig(models->actors, body), action, index);
    if (cue->type == CT_CUE_ATTACK) {
        cast_skill(models, performer, cue);
    } else if (cue->type == CT_CUE_CHILD_ACTION) {
        direct_children(models, performer->actor, cue, true);
    } else {
        /* Drawn whether or not it plays, so that gameplay never depends on what is shown. */
        uint32_t stream = ct_random_bits(&performer->random);
        start_running(models, performer_index, action, index, ct_random_seed(body->id, stream));
    }
}

void ct_cue_end_child_action(ct_models *models, ct_actor actor, const ct_cue_def *cue) {
    direct_children(models, actor, cue, false);
}

static ct_transform lagging(const ct_transform *last, const ct_transform *wanted, float fraction) {
    ct_quat turn =
        ct_quat_slerp(ct_transform_rotation(last), ct_transform_rotation(wanted), fraction);
    return ct_transform_of(ct_vec3_mix(last->origin, wanted->origin, fraction), ct_quat_unit(turn),
                           1);
}

static void place(ct_models *models, ct_running_cue *running, const ct_cue_def *cue,
                  float step_ms) {
    ct_transform hook;
    if (cue->at_point || (cue->stays && running->placed && running->action >= 0) ||
        !ct_anchor_frame(models->actors, running->actor, &running->anchor, &running->binding,
                         &hook)) {
        return;
    }
    if (cue->world_axes && !*cue->hook) hook = ct_transform_of(hook.origin, ct_quat_identity(), 1);
    ct_transform own = ct_transform_of(cue->offset, cue->rotation, 1);
    ct_transform frame = ct_transform_mul(&hook, &own);
    if (cue->lag_ms > 0 && running->placed) {
        frame = lagging(&running->frame, &frame, ct_min(step_ms / (float)cue->lag_ms, 1));
    }
    running->frame = frame;
    running->placed = true;
    ct_instances_place(models->instances, running->instance, &frame);
}

static void feed(ct_models *models, const ct_running_cue *running, const ct_feed_def *def) {
    ct_parameter_value value = {.transform = ct_transform_identity()};
    ct_anchor anchor = {.hook = ct_name_of(def->hook)};
    ct_body *body = ct_body_find(models->actors, running->actor);
    ct_found found = body ? ct_anchor_search(models->actors, body, &anchor) : (ct_found){NULL, -1};
    if (found.place >= 0) {
        value.transform = *ct_body_frame(models->actors, body, CT_FRAME_FIRST_PLACE + found.place);
    }
    value.point = found.place >= 0 ? value.transform.origin : running->frame.origin;
    ct_instances_set_parameter(models->instances, running->instance, def->element, def->parameter,
                               &value);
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
        running->age_ms += (float)ct_time_ms(step);
        place(models, running, cue, (float)ct_time_ms(step));
        for (int f = 0; f < cue->feed_count; f++) feed(models, running, &cue->feeds[f]);
    }
}

/* False once the sound needs no more holding. */
static bool hold_sound(const ct_models *models, ct_running_cue *running, const ct_cue_def *cue,
                       ct_voices *voices) {
    const ct_sound_def *sound = &cue->sound;
    ct_voice_pose pose = {running->frame.origin, ct_vec3_unit(running->frame.z), 1};
    if (running->claim && ct_voices_hold(voices, running->claim, &pose)) {
        return sound->loop || running->age_ms < LONGEST_HOLD_MS;
    }
    if (running->claim && !sound->loop) return false;
    running->claim = 0;
    if (!ct_sound_in_range(models->stage, sound, pose.position)) return sound->loop;
    int path = (int)ct_random_below(&running->random, (uint32_t)sound->path_count);
    ct_voice_def def = ct_voice_def_of(models->stage, sound, path, &running->random);
    def.actor = running->actor;
    def.plays_out = cue->fade_ms > 0;
    running->claim = ct_voices_ask(voices, &def, &pose);
    return running->claim != 0;
}

void ct_models_sound(ct_models *models, ct_voices *voices) {
    for (int i = 0; i < ct_pool_end(&models->cues); i++) {
        ct_running_cue *running = ct_pool_at(&models->cues, i);
        const ct_cue_def *cue = running ? def_of(models, running) : NULL;
        if (cue && cue->type == CT_CUE_SOUND && !hold_sound(models, running, cue, voices)) {
            forget(models, i);
        }
    }
}
