/* Plays another effect at each particle. */
#include "effect/fields.h"
#include "effect/renderers/renderer.h"

static bool shows_nothing(const ct_renderer_def *def) {
    return !def->effect.nested.effect;
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_nested_def *def = &element->def->renderer.effect;
    int index = 0;
    if (!ct_definition_link(&compilation->effect->definition, def->nested.effect)) return false;
    if (!ct_element_nest(element, compilation, def->nested.effect, 1, &index)) return false;
    element->restarts_nested = def->restart && element->loops;
    if (index != CT_NO_INDEX) return true;
    if (def->nested.effect->nesting + 2 > CT_MAX_EFFECT_NESTING)
        return ct_element_warn(element, compilation, "left out, as effects nest at most %d deep",
                               CT_MAX_EFFECT_NESTING);
    return ct_element_warn(element, compilation,
                           "left out, as one instance may hold at most %d MiB and %d elements",
                           CT_MOST_INSTANCE_BYTES >> 20, CT_MOST_PARTS);
}

static void end_loop(const ct_particle *particle) {
    if (particle->element->nested_count > 0 && particle->def->effect.restart)
        ct_nested_stop(particle, 0);
}

static float alpha_of(const ct_particle *particle) {
    return (float)particle->pose.color.a / 255 * particle->alpha;
}

/* One that lingers still fades. */
static void pass_on_alpha(const ct_particle *particle) {
    ct_run *run = particle->element->nested_count > 0 ? ct_nested_run(particle, 0) : NULL;
    if (run && particle->node->shown) run->settings.alpha = alpha_of(particle);
}

static void update(const ct_particle *particle, float step_ms) {
    const ct_nested_def *def = &particle->def->effect;
    if (particle->element->nested_count == 0) return;
    ct_run *run = ct_nested_run(particle, 0);
    if (!run) run = ct_nested_start(particle, 0, ct_random_bits(&particle->node->random));
    if (!run) return;
    ct_run_settings *settings = &run->settings;
    ct_run_place(def->nested.effect, settings, ct_particle_position(particle),
                 ct_quat_mul(particle->world_rotation, ct_pose_rotation(&particle->pose)));
    settings->alpha = alpha_of(particle);
    settings->scale = particle->pose.size * particle->scale;
    settings->speed = def->speed;
    settings->tint = def->tint ? particle->pose.color : particle->run->settings.tint;
    if (def->tint && def->fades_twice)
        settings->tint = ct_color_fade(settings->tint, particle->alpha);
    ct_nested_step(particle, run, step_ms);
}

const ct_renderer_kind ct_effect_renderer = {.shows_nothing = shows_nothing,
                                             .prepare = prepare,
                                             .end_loop = end_loop,
                                             .update = update,
                                             .sleep = pass_on_alpha,
                                             .updates_when_far = true};

#define OWNER ct_nested_def
UNUSED(untinted, !SELF->tint, "without \"tint\"");

static const ct_field EFFECT_ROWS[] = {
    FIELD_AS("effect", TEXT, nested.path, "An effect under gfx/"),
    FIELD(FLOAT, speed, "How fast that plays", .initial = {1}),
    FIELD(BOOL, tint, "It takes the particle's colour"),
    FIELD(BOOL, fades_twice, "The effect's alpha is also taken into that tint", RULES(&untinted)),
    FIELD(BOOL, restart, "It starts again with each loop of the keyframes"),
};
const ct_record ct_effect_renderer_record = {RECORD("effect", EFFECT_ROWS)};
