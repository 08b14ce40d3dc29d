/* Shakes the camera, through an event on each step that it lasts. */
#include "effect/fields.h"
#include "effect/noise.h"
#include "effect/renderers/renderer.h"

typedef struct shake_state {
    double wave_ms, half_wave_ms;
    ct_vec3 amplitude, offset;
    uint32_t steps; /* within the time window */
    uint32_t active;
} shake_state;

static bool prepare(ct_element *element, ct_compilation *compilation) {
    element->state_size = sizeof(shake_state);
    element->plan =
        ct_noise_create(&element->def->renderer.shake.noise, compilation->seed, compilation->arena);
    return element->plan != NULL;
}

static float closeness(const ct_shake_def *def, float distance) {
    if (distance >= def->reach) return 0;
    return def->weaker_with_distance ? 1 - distance / def->reach : 1;
}

static ct_vec3 direction(const ct_shake_def *def, const ct_view *view, ct_random *random) {
    const ct_vec3 up = {0, 1, 0};
    if (def->direction == CT_SHAKE_ALONG_VIEW) return view->forward;
    if (def->direction != CT_SHAKE_RANDOM) return up;
    ct_vec3 axis = ct_vec3_rotate(ct_vec3_of(1, 0, 0), up, 2 * CT_PI * ct_random_unit(random));
    return ct_vec3_rotate(up, axis, 2 * CT_PI * ct_random_unit(random));
}

static float damping(const ct_shake_def *def, double now_ms) {
    if (def->damping == CT_DAMPING_NONE || (def->end_ms < 0 && def->calm_ms == 0)) return 1;
    double calm_ms = def->calm_ms != 0 ? def->calm_ms : def->end_ms;
    double window_ms = calm_ms - def->start_ms;
    float left = fabs(window_ms) >= 1 ? (float)((calm_ms - now_ms) / window_ms) : 1;
    return def->damping == CT_DAMPING_QUADRATIC ? left * left : left;
}

static ct_vec3 swing(shake_state *shaking, const ct_shake_def *def, ct_vec3 push, float damped,
                     double step_ms) {
    double period_ms = def->period_ms, half_ms = floor(period_ms / 2);
    if (shaking->steps == 1 || shaking->wave_ms >= period_ms) {
        shaking->amplitude = ct_vec3_scale(push, def->noise.amplitude);
        shaking->wave_ms = fmod(shaking->wave_ms, period_ms);
    }
    shaking->wave_ms += step_ms;
    if (shaking->half_wave_ms >= half_ms) {
        shaking->half_wave_ms -= half_ms;
        shaking->amplitude = ct_vec3_scale(shaking->amplitude, damped);
    }
    shaking->half_wave_ms += step_ms;
    return ct_vec3_scale(shaking->amplitude,
                         ct_sin(2 * CT_PI * (float)(shaking->wave_ms / period_ms)));
}

static void update(const ct_particle *particle, float step_ms) {
    const ct_shake_def *def = &particle->def->shake;
    const ct_view *view = &particle->scope->stage->view;
    shake_state *shaking = particle->state;
    double now_ms = particle->node->head.elapsed_ms;
    float strength =
        closeness(def, ct_vec3_distance(view->position, ct_particle_position(particle)));
    bool in_window = now_ms >= def->start_ms && (def->end_ms < 0 || now_ms <= def->end_ms);
    shaking->active = in_window && strength > 0 && def->direction != CT_SHAKE_NONE;
    if (!in_window) return;

    shaking->steps++;
    ct_vec3 push = ct_vec3_scale(direction(def, view, &particle->node->random), strength);
    float damped = damping(def, now_ms);
    if (def->period_ms > 0) {
        shaking->offset = swing(shaking, def, push, damped, step_ms);
    } else {
        float jolt = shaking->steps % 2 ? ct_noise_at(particle->element->plan, 0, now_ms) : 0;
        shaking->offset = ct_vec3_scale(push, jolt * damped);
    }
}

static bool has_news(const void *state) {
    return ((const shake_state *)state)->active;
}

static void give_out(const ct_particle *particle, struct ct_voices *voices) {
    (void)voices;
    const ct_shake_def *def = &particle->def->shake;
    const ct_client client = ct_particle_client(particle);
    if (!client.shakes || !particle->node->head.awake || particle->node->head.step_ms < 0) return;
    const ct_shake shake = {((const shake_state *)particle->state)->offset, def->blur,
                            (float)def->blur_fade_ms, def->blur_px};
    ct_stage_report(particle->scope->stage, &(ct_event){.type = CT_EVENT_SHAKE,
                                                        .tag = client.tag,
                                                        .instance = client.instance,
                                                        .position = ct_particle_position(particle),
                                                        .shake = shake});
}

const ct_renderer_kind ct_shake_renderer = {.prepare = prepare,
                                            .update = update,
                                            .has_news = has_news,
                                            .give_out = give_out,
                                            .updates_when_far = true};

static const ct_choice SHAKE_DIRECTIONS[] = {{"none", CT_SHAKE_NONE},
                                             {"random", CT_SHAKE_RANDOM},
                                             {"vertical", CT_SHAKE_VERTICAL},
                                             {"along_view", CT_SHAKE_ALONG_VIEW},
                                             {0}};
static const ct_choice DAMPINGS[] = {{"none", CT_DAMPING_NONE},
                                     {"linear", CT_DAMPING_LINEAR},
                                     {"quadratic", CT_DAMPING_QUADRATIC},
                                     {0}};

#define OWNER ct_shake_def
UNUSED(undamped, SELF->damping == CT_DAMPING_NONE, "without \"damping\"");

static const ct_field SHAKE_ROWS[] = {
    FIELD(ENUM, direction, "Which way the camera moves", .choices = SHAKE_DIRECTIONS,
          .initial = {CT_SHAKE_RANDOM}),
    FIELD(GROUP, noise, "How far, in metres", .record = &ct_noise_record,
          .start = &(const ct_noise_def){256, 0.1f, 100, 0.5f, .octaves = 2}),
    FIELD(LONG_MS, start_ms, "It shakes from this age on"),
    FIELD(LONG_MS, end_ms, "And until this one", .endless = true, .initial = {CT_ENDLESS}),
    FIELD(MS, period_ms, "Of the swing; 0 jitters"),
    FIELD(ENUM, damping, "How it dies away", .choices = DAMPINGS),
    FIELD(LONG_MS, calm_ms, "The age at which damping leaves nothing; 0 for end_ms",
          RULES(&undamped)),
    FIELD(METRES, reach, "How far away it is felt", .initial = {30}),
    FIELD(BOOL, weaker_with_distance, "It falls to nothing at its reach", .initial = {1}),
    FIELD(FLOAT, blur, "Strength of the screen blur"),
    FIELD(MS, blur_fade_ms, "How long the blur takes to fade"),
    FIELD(FLOAT, blur_px, "The blur's greatest offset", .unit = "pixels"),
};
const ct_record ct_shake_renderer_record = {RECORD("shake", SHAKE_ROWS)};
