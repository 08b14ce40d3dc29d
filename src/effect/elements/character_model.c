/* Places a character model, hands it over to be drawn, and plays its idle effects and its action's
 * effects and sounds. Their whole runs are in this element's state, so gameplay never sees them. */
#include "base/memory.h"
#include "effect/cue.h"
#include "effect/draw_queue.h"
#include "effect/placement.h"
#include "effect/run.h"
#include "rig/moment.h"
#include "rig/still.h"

#define SAME_TIME_MS 0.001 /* two workings of one time differ by less */

typedef struct planned_cue {
    const ct_cue_def *def;
    const ct_effect *effect; /* NULL for a sound */
    size_t offset;           /* of its playing_cue */
    int place;
    bool idle;
} planned_cue;

/* The state is room for a pose, then for the ends of its bones, then the cues. */
typedef struct model_plan {
    ct_routine routine;
    size_t bones_offset; /* 0 if no effect reads them */
    int count;
    planned_cue cues[];
} model_plan;

typedef enum cue_phase { CUE_SILENT, CUE_RUNNING, CUE_RELEASED } cue_phase;

/* An effect's run follows. */
typedef struct playing_cue {
    ct_cue_state state;
    double next_ms; /* it fires again for a time from this on */
    double pass_start_ms;
    float fade_left_ms;
    int32_t phase;
} playing_cue;

static size_t take_room(ct_element *element, size_t size) {
    size_t offset = element->state_size;
    element->state_size += ct_align_up(size, CT_STATE_ALIGNMENT);
    return offset;
}

static int place_of(const ct_rig *rig, const char *hook) {
    return *hook ? ct_rig_lookup(rig, ct_name_of(hook), true) : CT_NO_PLACE;
}

/* False if memory runs out. */
static bool plan_cue(ct_element *element, ct_preparation *preparation, model_plan *plan,
                     const ct_cue_def *cue, bool idle) {
    const ct_effect *effect = cue->type == CT_CUE_EFFECT ? cue->effect.effect : NULL;
    if ((!effect && cue->type != CT_CUE_SOUND) || (!idle && cue->muted_layers & 1)) return true;
    size_t size = sizeof(playing_cue) + (effect ? effect->run_size : 0);
    if (effect && (effect->nesting + 2 > CT_MAX_EFFECT_NESTING ||
                   element->state_size + size > preparation->bytes_left ||
                   element->parts + effect->parts > preparation->parts_left)) {
        return ct_element_warn(element, preparation,
                               "its effect \"%s\" is left out: too large, or nested too deep",
                               cue->effect.path);
    }
    const ct_rig *rig = plan->routine.rig;
    if (plan->count == 0) take_room(element, ct_still_size(rig));
    if (effect && effect->reads_bones && !plan->bones_offset) {
        plan->bones_offset = take_room(element, 2 * (size_t)rig->def.joint_count * sizeof(ct_vec3));
    }
    plan->cues[plan->count++] =
        (planned_cue){cue, effect, take_room(element, size), place_of(rig, cue->hook), idle};
    element->plan = plan;
    element->gives_out |= !effect || effect->gives_out;
    if (!effect) return true;
    ct_effect *outer = preparation->effect;
    if (outer->nesting <= effect->nesting) outer->nesting = effect->nesting + 1;
    element->parts += effect->parts;
    element->particle_room += effect->particle_room;
    return true;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_model_element_def *def = &element->def->model;
    element->gives_out = false;
    if (!ct_definition_link(&preparation->effect->definition, def->rig)) return false;
    if (!def->rig || def->source == 1 || def->source == 2) return true;
    const ct_rig_def *rig = &def->rig->def;
    ct_routine routine = ct_routine_of(def->rig, def->action, def->loops);
    int cue_count = routine.action ? routine.action->cue_count : 0;
    size_t most = (size_t)cue_count + (size_t)rig->idle_effect_count;
    model_plan *plan =
        ct_arena_allocate(preparation->arena, 1, sizeof *plan + most * sizeof(planned_cue));
    bool planned = plan != NULL;
    if (planned) plan->routine = routine;
    for (int i = 0; planned && i < cue_count; i++) {
        planned = plan_cue(element, preparation, plan, &routine.action->cues[i], false);
    }
    for (int i = 0; planned && i < rig->idle_effect_count; i++) {
        planned = plan_cue(element, preparation, plan, &rig->idle_effects[i], true);
    }
    return planned;
}

static playing_cue *playing_of(const ct_live *live, const planned_cue *cue) {
    return (playing_cue *)((char *)live->state + cue->offset);
}

static ct_run *run_of(playing_cue *playing) {
    return (ct_run *)(playing + 1);
}

static ct_color color_of(const ct_live *live) {
    return ct_color_fade(live->pose.color, live->carrier ? 1 : live->alpha);
}

static void fire(const ct_live *live, const planned_cue *cue, playing_cue *playing) {
    if (playing->phase == CUE_RUNNING && (cue->effect || cue->def->sound.loop)) return;
    ct_random random = ct_random_seed(ct_random_bits(&live->run->random), 0);
    if (ct_random_unit(&random) < cue->def->skip_chance) return;
    playing->state = (ct_cue_state){.random = random, .frame = ct_transform_identity()};
    playing->phase = CUE_RUNNING;
    playing->fade_left_ms = (float)cue->def->fade_ms;
    if (cue->effect) ct_run_start(cue->effect, run_of(playing), random);
}

static void release(const planned_cue *cue, playing_cue *playing) {
    if (playing->phase != CUE_RUNNING) return;
    playing->phase = cue->effect && cue->def->fade_ms > 0 ? CUE_RELEASED : CUE_SILENT;
}

static void keep_time(const ct_live *live, const planned_cue *cue, const ct_moment *moment) {
    const model_plan *plan = live->element->plan;
    playing_cue *playing = playing_of(live, cue);
    if (!cue->idle && playing->pass_start_ms != moment->pass_start_ms) release(cue, playing);
    playing->pass_start_ms = moment->pass_start_ms;
    double fired_ms = cue->idle ? 0 : ct_routine_fired_ms(&plan->routine, moment, cue->def);
    if (fired_ms >= playing->next_ms && (cue->idle || live->timeline->age_ms > 0)) {
        playing->next_ms = fired_ms + SAME_TIME_MS;
        /* A sound from the very end of the last pass is still heard. */
        if (cue->idle || !cue->effect || fired_ms >= moment->pass_start_ms)
            fire(live, cue, playing);
        if (!cue->effect) return;
    }
    if (!cue->idle && ct_cue_is_overdue(cue->def, moment->clock_ms)) release(cue, playing);
}

/* The model as it stands in this step. */
typedef struct figure {
    ct_pose pose;
    ct_transform model;
} figure;

/* Gives the scope the model's bones in place of the owner's. */
static void lend_bones(const ct_live *live, const figure *shown, ct_scope *scope) {
    const model_plan *plan = live->element->plan;
    const ct_rig *rig = plan->routine.rig;
    ct_vec3 *ends = (ct_vec3 *)((char *)live->state + plan->bones_offset);
    scope->bones = ends;
    scope->bone_count = 0;
    for (int i = 0; plan->bones_offset && i < rig->def.joint_count; i++) {
        if (!rig->joints[i].in_segments) continue;
        *ends++ = ct_pose_place(&shown->pose, rig->joints[i].parent, &shown->model, true).origin;
        *ends++ = ct_pose_place(&shown->pose, i, &shown->model, true).origin;
        scope->bone_count++;
    }
}

static void feed(const ct_live *live, const figure *shown, const planned_cue *cue,
                 const ct_feed_def *def) {
    if (def->parameter == CT_PARAMETER_OWN_SAMPLES) return; /* no parent has started this action */
    playing_cue *playing = playing_of(live, cue);
    int place = place_of(shown->pose.rig, def->hook);
    ct_parameter_value value = {playing->state.frame.origin, ct_transform_identity(), 0};
    if (place >= 0) value.transform = ct_pose_place(&shown->pose, place, &shown->model, true);
    if (place >= 0) value.point = value.transform.origin;
    if (!ct_transform_is_finite(&value.transform) || !ct_vec3_is_finite(value.point)) return;
    ct_run_set_parameter(cue->effect, run_of(playing), live->scope, def->element, def->parameter,
                         &value);
}

static void play_effect(const ct_live *live, const figure *shown, const planned_cue *cue,
                        float step_ms) {
    const model_plan *plan = live->element->plan;
    playing_cue *playing = playing_of(live, cue);
    ct_run *run = run_of(playing);
    bool released = playing->phase == CUE_RELEASED;
    run->alpha = (float)color_of(live).a / 255 * (1 - cue->def->transparency);
    if (released) {
        playing->fade_left_ms -= step_ms;
        run->alpha *= ct_max(playing->fade_left_ms, 0) / (float)cue->def->fade_ms;
    }
    run->scale = cue->def->scale * ct_vec3_length(shown->model.y);
    run->speed = cue->def->speed * (cue->idle ? 1 : plan->routine.action->speed);
    run->fading = released || live->run->fading;
    run->emission_stopped = live->run->emission_stopped;
    run->far = live->far;
    const ct_transform *frame = &playing->state.frame;
    ct_run_place(cue->effect, run, frame->origin, ct_transform_rotation(frame));
    for (int i = 0; !released && i < cue->def->feed_count; i++)
        feed(live, shown, cue, &cue->def->feeds[i]);
    ct_run_tick(cue->effect, run, live->scope, run->ticked ? step_ms : 0);
    if (run->over || (released && playing->fade_left_ms <= 0)) playing->phase = CUE_SILENT;
}

static void update(const ct_live *live, float step_ms) {
    const model_plan *plan = live->element->plan;
    ct_scope *scope = live->scope;
    if (!plan || scope->in_model) return;
    ct_moment moment = ct_routine_at(&plan->routine, live->timeline->age_ms);
    figure shown = {ct_still_pose_in(plan->routine.rig, moment.clip, moment.clip_ms, live->state),
                    ct_live_scaled_transform(live)};
    const ct_scope outside = *scope;
    lend_bones(live, &shown, scope);
    scope->in_model = true;
    for (int c = 0; c < plan->count; c++) {
        const planned_cue *cue = &plan->cues[c];
        playing_cue *playing = playing_of(live, cue);
        keep_time(live, cue, &moment);
        if (playing->phase == CUE_SILENT) continue;
        playing->state.age_ms += step_ms;
        if (playing->phase == CUE_RUNNING && ct_cue_follows(&playing->state, cue->def, cue->idle)) {
            ct_transform hook = ct_pose_place(&shown.pose, cue->place, &shown.model, true);
            ct_cue_place(&playing->state, cue->def, hook, step_ms);
        }
        if (cue->effect) play_effect(live, &shown, cue, step_ms);
    }
    scope->in_model = false;
    scope->bones = outside.bones;
    scope->bone_count = outside.bone_count;
}

static void give_out(const ct_live *live, ct_voices *voices) {
    const model_plan *plan = live->element->plan;
    ct_scope *scope = live->scope;
    if (scope->in_model) return;
    scope->in_model = true;
    for (int c = 0; c < plan->count; c++) {
        const planned_cue *cue = &plan->cues[c];
        playing_cue *playing = playing_of(live, cue);
        if (playing->phase == CUE_SILENT) continue;
        if (cue->effect) {
            ct_run_give_out(cue->effect, run_of(playing), scope, voices);
        } else if (!ct_cue_hold_sound(&playing->state, cue->def, scope->stage, voices, scope->owner,
                                      scope->instance)) {
            playing->phase = CUE_SILENT;
        }
    }
    scope->in_model = false;
}

static void gather(const ct_live *live, ct_draw_queue *queue) {
    const model_plan *plan = live->element->plan;
    if (live->scope->in_model) return;
    ct_transform placed = ct_live_scaled_transform(live);
    ct_draw_queue_hand_over(queue, live, &placed, color_of(live), 1);
    live->scope->in_model = true;
    for (int i = 0; plan && i < plan->count; i++) {
        const planned_cue *cue = &plan->cues[i];
        playing_cue *playing = playing_of(live, cue);
        if (cue->effect && playing->phase != CUE_SILENT)
            ct_run_gather(cue->effect, run_of(playing), live->scope, queue);
    }
    live->scope->in_model = false;
}

static bool audit(const ct_live *live) {
    const model_plan *plan = live->element->plan;
    for (int i = 0; plan && i < plan->count; i++) {
        const planned_cue *cue = &plan->cues[i];
        playing_cue *playing = playing_of(live, cue);
        bool runs = cue->effect && playing->phase != CUE_SILENT;
        if (runs && !ct_run_audit(cue->effect, run_of(playing))) return false;
    }
    return true;
}

const ct_element_kind ct_character_model_kind = {.prepare = prepare,
                                                 .audit = audit,
                                                 .update = update,
                                                 .give_out = give_out,
                                                 .gather = gather,
                                                 .shows_unled = true,
                                                 .holds_pose = true,
                                                 .can_be_dummy = true,
                                                 .updates_when_far = true};
