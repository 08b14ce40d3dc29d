/* Plays another effect. That effect's whole run is this element's state. */
#include "effect/placement.h"
#include "effect/run.h"

/* NULL if there is nothing to play. */
static const ct_effect *nested_of(const ct_live *live) {
    return live->element->plan;
}

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_effect *nested = element->def->container.nested.effect;
    ct_effect *outer = preparation->effect;
    element->gives_out = false;
    if (!ct_definition_link(&outer->definition, nested)) return false;
    if (!nested) return true;
    if (nested->nesting + 2 > CT_MAX_EFFECT_NESTING) {
        return ct_element_warn(element, preparation, "left out, as effects nest at most %d deep",
                               CT_MAX_EFFECT_NESTING);
    }
    if (outer->nesting <= nested->nesting) outer->nesting = nested->nesting + 1;
    element->plan = nested;
    element->state_size = nested->run_size;
    element->parts = nested->parts;
    element->particle_room = nested->particle_room;
    element->gives_out = nested->gives_out;
    element->reads_bones = nested->reads_bones;
    return true;
}

static void start(const ct_live *live) {
    if (!nested_of(live)) return;
    ct_run_start(nested_of(live), live->state,
                 ct_random_seed(ct_random_bits(&live->run->random), 0));
}

static void end_pass(const ct_live *live) {
    if (live->def->container.restart) start(live);
}

static void update(const ct_live *live, float step_ms) {
    const ct_effect *nested = nested_of(live);
    const ct_container_def *def = &live->def->container;
    ct_run *run = live->state;
    if (!nested) return;
    if (live->carrier) {
        const ct_transform *carried = &live->carrier->transform;
        ct_run_place(nested, run, carried->origin, ct_transform_rotation(carried));
    } else {
        ct_run_place(nested, run, ct_live_position(live),
                     ct_quat_mul(live->world_rotation, ct_pose_rotation(&live->pose)));
    }
    run->alpha = (float)live->pose.color.a / 255 * (live->carrier ? 1 : live->alpha);
    run->scale = live->pose.scale * (live->carrier && !def->outer_scale ? 1 : live->scale);
    run->speed = def->speed;
    run->tint = def->tint ? live->pose.color : live->run->tint;
    run->fading = live->run->fading;
    run->emission_stopped = live->run->emission_stopped;
    run->far = live->far;
    ct_run_tick(nested, run, live->scope, step_ms);
}

static void update_unled(const ct_live *live, float step_ms) {
    (void)step_ms;
    if (!nested_of(live)) return;
    ((ct_run *)live->state)->alpha = (float)live->timeline->pose.color.a / 255 * live->alpha;
}

static void give_out(const ct_live *live, struct ct_voices *voices) {
    bool shakes = live->scope->shakes;
    live->scope->shakes = shakes && ct_timeline_active(live->timeline);
    ct_run_give_out(nested_of(live), live->state, live->scope, voices);
    live->scope->shakes = shakes;
}

static bool has_news(const ct_element *element, const void *state) {
    return ct_run_has_news(element->plan, state);
}

static void gather(const ct_live *live, ct_draw_queue *queue) {
    if (nested_of(live)) ct_run_gather(nested_of(live), live->state, live->scope, queue);
}

static bool audit(const ct_live *live) {
    return !nested_of(live) || ct_run_audit(nested_of(live), live->state);
}

const ct_element_kind ct_container_kind = {.prepare = prepare,
                                           .audit = audit,
                                           .start = start,
                                           .end_pass = end_pass,
                                           .update = update,
                                           .update_unled = update_unled,
                                           .give_out = give_out,
                                           .has_news = has_news,
                                           .gather = gather,
                                           .shows_unled = true,
                                           .can_be_dummy = true,
                                           .updates_when_far = true};
