/* The clock of an action: its parts, their loops and its passes. */
#include "model/performer.h"

#include "base/error.h"
#include "skill/casts.h"

#define USUAL_FADE_MS 200.0f
#define FADE_BETWEEN_PARTS_MS 100.0f
#define FASTEST 1000.0f

/* A step that would pass the ends of more clips than this loses the rest of its time. */
enum { MOST_ENDS_IN_A_STEP = 256 };

/* One performer, with a lone clip seen as an action of one part. */
typedef struct performance {
    ct_models *models;
    int index;
    ct_performer *performer;
    ct_body *body;
    const ct_rig *rig;
    const ct_action_def *action;
    const int *clips;
    int lone_clip;
} performance;

static const ct_action_part_def LONE_PART = {.loops = 1};
static const ct_action_def LONE_CLIP = {
    .parts = &LONE_PART, .part_count = 1, .loops = 1, .speed = 1};

static void open_performance(performance *p, ct_models *models, int index) {
    p->models = models;
    p->index = index;
    p->performer = ct_performer_at(models, index);
    p->body = ct_body_at(models->actors, p->performer->body);
    p->rig = ct_body_rig(models->actors, p->body);
    p->lone_clip = p->performer->number - p->rig->def.action_count;
    p->action = p->lone_clip < 0 ? &p->rig->def.actions[p->performer->number] : &LONE_CLIP;
    p->clips = p->lone_clip < 0 ? p->rig->actions[p->performer->number].clips : &p->lone_clip;
}

static double part_length_ms(const performance *p) {
    int clip = p->clips[p->performer->part];
    return clip < 0 ? 0 : p->rig->def.clips[clip].length_ms;
}

static void signal_attack(ct_models *models, ct_performer *performer) {
    if (performer->signal.id) ct_casts_signal(models->casts, performer->signal);
    performer->signal = (ct_attack){0};
}

static void enter_part(const performance *p, int part) {
    ct_performer *performer = p->performer;
    performer->part = part;
    performer->part_started = performer->part_looped = false;
    if (part == p->action->part_count) return;
    const ct_action_part_def *def = &p->action->parts[part];
    performer->loops_left = def->loops;
    if (def->loops > 0 && def->loops_max > def->loops) {
        uint32_t choices = (uint32_t)(def->loops_max - def->loops) + 1;
        performer->loops_left += (int32_t)ct_random_below(&performer->random, choices);
    }
    if (performer->passes_left < 0 && p->action->part_count == 1)
        performer->loops_left = CT_ENDLESS;
}

/* Puts the body at the clock's place in the present part. */
static void show_part(const performance *p) {
    ct_performer *performer = p->performer;
    if (performer->part == p->action->part_count) return;
    double time_ms = performer->clock_ms - p->action->parts[performer->part].start_ms;
    int clip = p->clips[performer->part];
    int slot = p->rig->layer_slots[performer->layer];
    if (time_ms < 0 || clip < 0 || performer->hidden || (performer->layer > 0 && slot < 0)) return;
    ct_playback *playback = &p->body->playback;
    if (slot >= 0) {
        ct_pose pose = ct_body_pose(p->models->actors, p->body);
        playback = &ct_pose_layer(&pose, slot)->playback;
    }
    if (!performer->part_started) {
        ct_pose pose = ct_body_pose(p->models->actors, p->body);
        if (slot < 0) ct_pose_start_clip(&pose, clip, performer->fade_ms);
        if (slot >= 0) ct_pose_start_layer(&pose, slot, clip, performer->fade_ms);
        playback->speed = performer->speed;
        playback->loops = performer->loops_left != 1;
        performer->fade_ms = FADE_BETWEEN_PARTS_MS;
        performer->part_started = true;
    }
    if (playback->clip != clip) return; /* the game has handed over a pose since */
    playback->time_ms = (float)time_ms;
    ct_body_posed(p->models->actors, p->body);
}

/* False if that stops the action. */
static bool move_clock(performance *p, double to_ms) {
    ct_performer *performer = p->performer;
    double from_ms = performer->clock_ms;
    performer->clock_ms = to_ms;
    for (int i = 0; i < p->action->cue_count; i++) {
        const ct_cue_def *cue = &p->action->cues[i];
        int start_ms = cue->start_ms > 0 ? cue->start_ms : 0;
        if (cue->muted_layers >> performer->layer & 1) continue;
        double end_ms = (double)start_ms + cue->span_ms;
        if (cue->type == CT_CUE_CHILD_ACTION && cue->span_ms > 0 && from_ms <= end_ms &&
            end_ms < to_ms) {
            ct_cue_end_child_action(p->models, p->index, i);
        }
        bool reached = start_ms > from_ms || (start_ms == from_ms && performer->at_start);
        if (!reached || start_ms > to_ms || (cue->once && performer->part_looped)) continue;
        if (cue->type == CT_CUE_SIGNAL) {
            signal_attack(p->models, performer);
        } else if (cue->type != CT_CUE_TINT && cue->type != CT_CUE_RESIZE) {
            ct_cue_fire(p->models, p->index, performer->number, i);
            performer = p->performer = ct_performer_at(p->models, p->index); /* it may have moved */
        }
    }
    performer->at_start = false;
    if (p->rig->has_changes && !performer->hidden)
        ct_changes_advance(p->models, p->index, p->action, from_ms);
    if (performer->first_cue >= 0) ct_cues_release(p->models, p->index, CT_CUES_OVERDUE);
    show_part(p);
    if (performer->end_ms == 0 || to_ms <= performer->end_ms) return true;
    ct_performer_stop(p->models, p->index);
    p->body->playback.speed = 0;
    return false;
}

static void end_pass(const performance *p) {
    ct_performer *performer = p->performer;
    if (performer->passes_left == 1 || performer->clock_ms == 0) return;
    if (performer->passes_left > 0) performer->passes_left--;
    ct_cues_release(p->models, p->index, CT_CUES_OF_ACTION);
    ct_changes_end(p->models, p->index, p->action);
    performer->clock_ms = 0;
    performer->at_start = true;
    enter_part(p, 0);
}

static void end_loop(const performance *p) {
    ct_performer *performer = p->performer;
    bool is_last = performer->part == p->action->part_count - 1;
    if (!performer->has_signal_cue && (is_last || performer->loops_left < 0)) {
        signal_attack(p->models, performer);
    }
    if (performer->loops_left != 1 && part_length_ms(p) > 0) {
        if (performer->loops_left > 0) performer->loops_left--;
        performer->clock_ms -= part_length_ms(p);
        performer->part_looped = performer->at_start = true;
        return;
    }
    enter_part(p, performer->part + 1);
    if (is_last) end_pass(p);
}

static bool has_cues_to_come(const performance *p) {
    for (int i = 0; i < p->action->cue_count; i++) {
        if (p->action->cues[i].start_ms > p->performer->clock_ms) return true;
    }
    return false;
}

static void finish_if_over(const performance *p) {
    ct_performer *performer = p->performer;
    if (performer->finished || has_cues_to_come(p)) return;
    performer->finished = true;
    signal_attack(p->models, performer);
    if (performer->next == CT_NO_NUMBER) return;
    ct_performer_start(
        p->models, performer->body, performer->next,
        &(ct_play_def){.loop = true, .tag = performer->tag, .layer = performer->layer});
}

void ct_performer_advance(ct_models *models, int index, double step_ms) {
    performance p;
    open_performance(&p, models, index);
    double left_ms = step_ms * p.performer->speed;
    for (int ends = 0; ends < MOST_ENDS_IN_A_STEP; ends++) {
        const ct_performer *performer = p.performer;
        if (performer->part == p.action->part_count) {
            if (move_clock(&p, performer->clock_ms + left_ms)) finish_if_over(&p);
            return;
        }
        double end_ms = p.action->parts[performer->part].start_ms + part_length_ms(&p);
        double to_end_ms = end_ms > performer->clock_ms ? end_ms - performer->clock_ms : 0;
        if (left_ms < to_end_ms) {
            move_clock(&p, performer->clock_ms + left_ms);
            return;
        }
        left_ms -= to_end_ms;
        if (!move_clock(&p, to_end_ms > 0 ? end_ms : performer->clock_ms)) return;
        end_loop(&p);
    }
}

void ct_performer_stop(ct_models *models, int index) {
    ct_performer *performer = ct_performer_at(models, index);
    if (performer->signal.id) ct_casts_cut_short(models->casts, performer->signal);
    performer->signal = (ct_attack){0};
    ct_cues_release(models, index, CT_CUES_OF_ACTION);
    if (performer->number == CT_NO_NUMBER) return;
    ct_actors *actors = models->actors;
    if (performer->generation == ct_pool_generation(&actors->bodies, performer->body)) {
        performance p;
        open_performance(&p, models, index);
        ct_changes_end(models, index, p.action);
        if (p.action->resets_tint) ct_changes_reset_tint(models, performer->body);
        for (int child = p.body->first_child; p.action->stops_children && child >= 0;
             child = ct_body_at(actors, child)->next_sibling) {
            ct_models_stop(models, (ct_actor){ct_body_at(actors, child)->id});
        }
    }
    performer->number = CT_NO_NUMBER;
}

void ct_performer_hide(ct_models *models, int index, bool hidden) {
    performance p;
    open_performance(&p, models, index);
    p.performer->hidden = hidden;
    p.performer->part_started = false;
    p.performer->fade_ms = USUAL_FADE_MS;
    if (hidden) ct_cues_release(models, index, CT_CUES_OF_ACTION);
    if (hidden) ct_changes_end(models, index, p.action);
    show_part(&p);
}

static void begin(ct_models *models, int index, int number, const ct_play_def *def) {
    ct_performer *performer = ct_performer_at(models, index);
    if (performer->signal.id == def->signal.id) performer->signal = (ct_attack){0};
    bool layer_was_posed = performer->layer > 0 && performer->number != CT_NO_NUMBER;
    ct_performer_stop(models, index);
    const ct_playback *playback = &ct_body_at(models->actors, performer->body)->playback;
    bool at_rest = playback->clip < 0 && playback->held == CT_HELD_NONE && !layer_was_posed;
    float usual_fade_ms = at_rest ? 0 : USUAL_FADE_MS;
    *performer =
        (ct_performer){.actor = performer->actor,
                       .signal = def->signal,
                       .target = def->target,
                       .tag = def->tag,
                       .random = performer->random,
                       .began = models->stage->now,
                       .point = def->point,
                       .fade_ms = def->fade_ms == 0 ? usual_fade_ms : ct_max(def->fade_ms, 0),
                       .number = number,
                       .next = CT_NO_NUMBER,
                       .rank = performer->rank,
                       .at_start = true,
                       .layer = performer->layer,
                       .first_cue = performer->first_cue,
                       .generation = performer->generation,
                       .body = performer->body,
                       .next_extra = performer->next_extra,
                       .director = -1,
                       .dimming = performer->dimming};
    performer->hidden = ct_layers_outrank(models, performer);
    performance p;
    open_performance(&p, models, index);
    performer->speed = (def->speed == 0 ? 1 : def->speed) * p.action->speed;
    performer->passes_left = def->loop ? CT_ENDLESS : p.action->loops;
    for (int i = 0; i < p.action->cue_count; i++) {
        performer->has_signal_cue |= p.action->cues[i].type == CT_CUE_SIGNAL;
    }
    enter_part(&p, 0);
    show_part(&p);
}

static int rank_of(const ct_rig *rig, int number, int layer) {
    const ct_action_def *action =
        number < rig->def.action_count ? &rig->def.actions[number] : &LONE_CLIP;
    for (int i = 0; i < action->rank_count; i++) {
        if (action->ranks[i].layer == layer) return action->ranks[i].rank;
    }
    return 0;
}

int ct_performer_start(ct_models *models, int body, int number, const ct_play_def *def) {
    const ct_rig *rig = ct_body_rig(models->actors, ct_body_at(models->actors, body));
    int index = ct_layers_seat(models, body, def->layer, rank_of(rig, number, def->layer));
    if (index < 0) return -1;
    for (int at = body; at >= 0; at = ct_performer_at(models, at)->next_extra) {
        const ct_performer *other = ct_performer_at(models, at);
        if (at != index && other->layer == def->layer && other->finished)
            ct_performer_stop(models, at);
    }
    begin(models, index, number, def);
    ct_layers_settle(models, body);
    return index;
}

static ct_result find_number(const ct_rig *rig, const char *name, int *number, ct_error *error) {
    *number = ct_rig_find_action(rig, name);
    if (*number >= 0) return CT_OK;
    int clip = ct_rig_find_clip(rig, name);
    *number = rig->def.action_count + clip;
    if (clip >= 0) return CT_OK;

    ct_suggestion suggestion = {.wanted = name ? name : ""};
    for (int i = 0; i < rig->def.action_count; i++) {
        ct_suggestion_offer(&suggestion, rig->def.actions[i].name);
    }
    for (int i = 0; i < rig->def.clip_count; i++) {
        ct_suggestion_offer(&suggestion, rig->def.clips[i].name);
    }
    if (!suggestion.nearest) {
        return ct_fail(error, CT_ERROR_NOT_FOUND, "no action \"%s\": %s has no actions or clips",
                       suggestion.wanted, ct_rig_title(rig));
    }
    return ct_fail(error, CT_ERROR_NOT_FOUND, "no action or clip \"%s\" on %s; nearest is \"%s\"",
                   suggestion.wanted, ct_rig_title(rig), suggestion.nearest);
}

ct_result ct_performer_play(ct_models *models, ct_actor actor, const ct_play_def *def, int *index,
                            ct_error *error) {
    const ct_body *body = ct_body_find(models->actors, actor);
    const ct_rig *rig = body ? ct_body_rig(models->actors, body) : NULL;
    if (!rig) {
        return ct_fail(error, CT_ERROR_NOT_FOUND, "the actor %s",
                       body ? "has no rig, and so no actions" : "does not exist");
    }
    if (!(def->speed >= 0 && def->speed <= FASTEST) || !isfinite(def->fade_ms) ||
        !ct_vec3_is_finite(def->point)) {
        return ct_fail(error, CT_ERROR_INVALID,
                       "an action needs a speed from 0 to 1000, and a finite fade and point");
    }
    if (def->layer < 0 || def->layer >= CT_MAX_LAYERS) {
        return ct_fail(error, CT_ERROR_INVALID, "there is no layer %d; they run from 0 to %d",
                       def->layer, CT_MAX_LAYERS - 1);
    }
    int number, next = CT_NO_NUMBER;
    ct_result result = find_number(rig, def->action, &number, error);
    if (result == CT_OK && def->next && *def->next)
        result = find_number(rig, def->next, &next, error);
    if (result != CT_OK) return result;
    if (!ct_performer_of(models, body)) return ct_fail_memory(error);
    *index = ct_performer_start(models, ct_body_index(models->actors, body), number, def);
    if (*index < 0) return ct_fail_memory(error);
    ct_performer_at(models, *index)->next = next;
    return CT_OK;
}

ct_result ct_models_play(ct_models *models, ct_actor actor, const ct_play_def *def,
                         ct_error *error) {
    int index;
    return ct_performer_play(models, actor, def, &index, error);
}
