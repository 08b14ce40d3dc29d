/* Places a character model, hands it over to be drawn, and plays its idle effects and its action's
 * effects and sounds. Those are nested in this effect, so gameplay never sees them. */
#include "base/memory.h"
#include "effect/cue.h"
#include "effect/draw_queue.h"
#include "effect/renderers/held_model.h"
#include "effect/renderers/renderer.h"
#include "rig/moment.h"
#include "rig/still.h"

#define SAME_TIME_MS 0.001 /* two workings of one time differ by less */

typedef struct planned_cue {
    const ct_cue_def *def;
    const ct_effect *effect; /* NULL for a sound */
    size_t offset;           /* of its playing_cue */
    int place;
    int nested; /* which of the element's */
    bool idle;
} planned_cue;

/* The state is room for a pose, then for the ends of its bones, then the cues. */
typedef struct model_plan {
    ct_routine routine;
    size_t bones_offset; /* 0 if no effect reads them */
    int bone_count;
    int count, most;
    planned_cue cues[];
} model_plan;

typedef enum cue_phase { CUE_SILENT, CUE_RUNNING, CUE_RELEASED } cue_phase;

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
static bool plan_cue(ct_element *element, ct_compilation *compilation, model_plan *plan,
                     const ct_cue_def *cue, bool idle) {
    const ct_effect *effect = cue->type == CT_CUE_EFFECT ? cue->effect.effect : NULL;
    if ((!effect && cue->type != CT_CUE_SOUND) || (!idle && cue->muted_layers & 1)) return true;
    int nested = 0;
    if (effect && !ct_element_nest(element, compilation, effect, plan->most, &nested)) return false;
    if (nested == CT_NO_INDEX) {
        return ct_element_warn(element, compilation,
                               "its effect \"%s\" is left out: too large, or nested too deep",
                               cue->effect.path);
    }
    const ct_rig *rig = plan->routine.rig;
    if (plan->count == 0) take_room(element, ct_still_size(rig));
    if (effect && effect->reads_bones && !plan->bones_offset) {
        plan->bones_offset = take_room(element, 2 * (size_t)rig->def.joint_count * sizeof(ct_vec3));
        for (int i = 0; i < rig->def.joint_count; i++)
            plan->bone_count += rig->joints[i].in_segments;
    }
    plan->cues[plan->count++] = (planned_cue){
        cue,    effect, take_room(element, sizeof(playing_cue)), place_of(rig, cue->hook),
        nested, idle};
    element->plan = plan;
    element->gives_out |= !effect;
    element->restarts_nested = true;
    return true;
}

static bool plan_cues(ct_element *element, ct_compilation *compilation) {
    const ct_model_def *def = &element->def->renderer.model;
    element->gives_out = false;
    if (!ct_definition_link(&compilation->effect->definition, def->rig)) return false;
    if (!def->rig || def->source != CT_MODEL_FROM_FILE) return true;
    const ct_rig_def *rig = &def->rig->def;
    ct_routine routine = ct_routine_of(def->rig, def->action, def->loops);
    int cue_count = routine.action ? routine.action->cue_count : 0;
    size_t most = (size_t)cue_count + (size_t)rig->idle_effect_count;
    model_plan *plan =
        ct_arena_allocate(compilation->arena, 1, sizeof *plan + most * sizeof(planned_cue));
    bool planned = plan != NULL;
    if (planned) plan->routine = routine, plan->most = (int)most;
    for (int i = 0; planned && i < cue_count; i++) {
        planned = plan_cue(element, compilation, plan, &routine.action->cues[i], false);
    }
    for (int i = 0; planned && i < rig->idle_effect_count; i++) {
        planned = plan_cue(element, compilation, plan, &rig->idle_effects[i], true);
    }
    return planned;
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    if (!plan_cues(element, compilation)) return false;
    ct_held_model_prepare(element);
    return true;
}

static playing_cue *playing_of(const ct_particle *particle, const planned_cue *cue) {
    return (playing_cue *)((char *)particle->state + cue->offset);
}

static ct_color color_of(const ct_particle *particle) {
    return ct_color_fade(particle->pose.color, particle->alpha);
}

static void fire(const ct_particle *particle, const planned_cue *cue, playing_cue *playing) {
    if (playing->phase == CUE_RUNNING && (cue->effect || cue->def->sound.loop)) return;
    ct_random random = ct_random_seed(ct_random_bits(&particle->node->random), 0);
    if (ct_random_unit(&random) < cue->def->skip_chance) return;
    playing->state = (ct_cue_state){.random = random, .frame = ct_transform_identity()};
    playing->phase = CUE_RUNNING;
    playing->fade_left_ms = (float)cue->def->fade_ms;
    if (cue->effect) ct_nested_start(particle, cue->nested, ct_random_bits(&random));
}

static void release(const planned_cue *cue, playing_cue *playing) {
    if (playing->phase != CUE_RUNNING) return;
    playing->phase = cue->effect && cue->def->fade_ms > 0 ? CUE_RELEASED : CUE_SILENT;
}

static void keep_time(const ct_particle *particle, const planned_cue *cue,
                      const ct_routine_moment *moment) {
    const model_plan *plan = particle->element->plan;
    playing_cue *playing = playing_of(particle, cue);
    const ct_run *run = cue->effect ? ct_nested_run(particle, cue->nested) : NULL;
    if (cue->effect && (!run || run->settings.over)) playing->phase = CUE_SILENT;
    if (!cue->idle && playing->pass_start_ms != moment->pass_start_ms) release(cue, playing);
    playing->pass_start_ms = moment->pass_start_ms;
    double fired_ms = cue->idle ? 0 : ct_routine_fired_ms(&plan->routine, moment, cue->def);
    if (fired_ms >= playing->next_ms && (cue->idle || particle->node->age_ms > 0)) {
        playing->next_ms = fired_ms + SAME_TIME_MS;
        /* A sound from the very end of the last pass is still heard. */
        if (cue->idle || !cue->effect || fired_ms >= moment->pass_start_ms)
            fire(particle, cue, playing);
        if (!cue->effect) return;
    }
    if (!cue->idle && ct_cue_is_overdue(cue->def, moment->clock_ms)) release(cue, playing);
}

/* The model as it stands in this step. */
typedef struct figure {
    ct_pose pose;
    ct_transform model;
} figure;

static void lay_bones(const ct_particle *particle, const figure *shown) {
    const model_plan *plan = particle->element->plan;
    const ct_rig *rig = plan->routine.rig;
    ct_vec3 *ends = (ct_vec3 *)((char *)particle->state + plan->bones_offset);
    for (int i = 0; plan->bones_offset && i < rig->def.joint_count; i++) {
        if (!rig->joints[i].in_segments) continue;
        *ends++ = ct_pose_place(&shown->pose, rig->joints[i].parent, &shown->model, true).origin;
        *ends++ = ct_pose_place(&shown->pose, i, &shown->model, true).origin;
    }
}

static int bones(const ct_element *element, const void *state, const ct_vec3 **ends) {
    const model_plan *plan = element->plan;
    *ends = (const ct_vec3 *)((const char *)state + plan->bones_offset);
    return plan->bone_count;
}

static void feed(const ct_particle *particle, const figure *shown, const planned_cue *cue,
                 const ct_feed_def *def) {
    if (def->parameter == CT_PARAMETER_OWN_SAMPLES) return; /* no parent has started this action */
    playing_cue *playing = playing_of(particle, cue);
    int place = place_of(shown->pose.rig, def->hook);
    ct_parameter_value value = {playing->state.frame.origin, ct_transform_identity(), 0};
    if (place >= 0) value.transform = ct_pose_place(&shown->pose, place, &shown->model, true);
    if (place >= 0) value.point = value.transform.origin;
    if (!ct_transform_is_finite(&value.transform) || !ct_vec3_is_finite(value.point)) return;
    ct_system_feed(particle->pool->nested[cue->nested],
                   ct_nested_run(particle, cue->nested)->head.run, def->element, def->parameter,
                   &value);
}

static void play_effect(const ct_particle *particle, const figure *shown, const planned_cue *cue,
                        float step_ms) {
    const model_plan *plan = particle->element->plan;
    playing_cue *playing = playing_of(particle, cue);
    ct_run *nested = ct_nested_run(particle, cue->nested);
    if (!nested) return;
    ct_run_settings *run = &nested->settings;
    bool released = playing->phase == CUE_RELEASED;
    run->alpha = (float)color_of(particle).a / 255 * (1 - cue->def->transparency);
    if (released) {
        playing->fade_left_ms -= step_ms;
        run->alpha *= ct_max(playing->fade_left_ms, 0) / (float)cue->def->fade_ms;
    }
    run->scale = cue->def->scale * ct_vec3_length(shown->model.y);
    run->speed = cue->def->speed * (cue->idle ? 1 : plan->routine.action->speed);
    run->fading = released;
    const ct_transform *frame = &playing->state.frame;
    ct_run_place(cue->effect, run, frame->origin, ct_transform_rotation(frame));
    for (int i = 0; !released && i < cue->def->feed_count; i++)
        feed(particle, shown, cue, &cue->def->feeds[i]);
    ct_nested_step(particle, nested, run->ticked ? step_ms : 0);
    if (released && playing->fade_left_ms <= 0) playing->phase = CUE_SILENT;
}

static void play(const ct_particle *particle, const figure *shown, const planned_cue *cue,
                 float step_ms) {
    playing_cue *playing = playing_of(particle, cue);
    playing->state.age_ms += step_ms;
    /* One long step may both fire and release it. */
    bool is_held = playing->phase == CUE_RUNNING || !playing->state.placed;
    if (is_held && ct_cue_follows(&playing->state, cue->def, cue->idle)) {
        ct_transform hook = ct_pose_place(&shown->pose, cue->place, &shown->model, true);
        playing->state.jumped = particle->run->settings.jumped;
        ct_cue_place(&playing->state, cue->def, hook, step_ms);
    }
    if (cue->effect) play_effect(particle, shown, cue, step_ms);
}

static void update(const ct_particle *particle, float step_ms) {
    const model_plan *plan = particle->element->plan;
    if (particle->element->lingers)
        *ct_held_model_of(particle) =
            (ct_held_model){ct_particle_sized_transform(particle), color_of(particle), true};
    if (!plan || particle->pool->system->in_character) return;
    ct_routine_moment moment = ct_routine_at(&plan->routine, particle->node->age_ms);
    figure shown = {
        ct_still_pose_in(plan->routine.rig, moment.clip, moment.clip_ms, particle->state),
        ct_particle_sized_transform(particle)};
    lay_bones(particle, &shown);
    for (int c = 0; c < plan->count; c++) {
        const planned_cue *cue = &plan->cues[c];
        playing_cue *playing = playing_of(particle, cue);
        keep_time(particle, cue, &moment);
        if (playing->phase != CUE_SILENT) play(particle, &shown, cue, step_ms);
        if (playing->phase == CUE_SILENT && cue->effect) ct_nested_stop(particle, cue->nested);
    }
}

static void give_out(const ct_particle *particle, ct_voices *voices) {
    const model_plan *plan = particle->element->plan;
    const ct_client client = ct_particle_client(particle);
    for (int i = 0; i < plan->count; i++) {
        const planned_cue *cue = &plan->cues[i];
        playing_cue *playing = playing_of(particle, cue);
        if (playing->phase != CUE_SILENT && !cue->effect &&
            !ct_cue_hold_sound(&playing->state, cue->def, particle->scope->stage, voices,
                               client.owner, client.instance)) {
            playing->phase = CUE_SILENT;
        }
    }
}

static void shift(const ct_particle *particle, ct_vec3 by) {
    const model_plan *plan = particle->element->plan;
    ct_held_model_shift(particle, by);
    for (int i = 0; plan && i < plan->count; i++) {
        ct_transform *frame = &playing_of(particle, &plan->cues[i])->state.frame;
        frame->origin = ct_vec3_add(frame->origin, by);
    }
}

static void gather(const ct_particle *particle, ct_draw_queue *queue) {
    if (particle->pool->system->in_character) return;
    ct_held_model_hand_over(particle, queue, ct_particle_sized_transform(particle),
                            color_of(particle));
}

/* Its fields are a prop's. */
const ct_renderer_kind ct_character_renderer = {.prepare = prepare,
                                                .update = update,
                                                .give_out = give_out,
                                                .shift = shift,
                                                .bones = bones,
                                                .gather = gather,
                                                .updates_when_far = true};
