/* A jagged strip between two points, or along a curve, that takes a new shape now and then. */
#include "effect/elements/lightning.h"

#include "effect/curve.h"
#include "effect/elements/wave.h"

enum { MOST_SEGMENTS = 1024, MOST_PAIRS = 8192 };
#define SHORTEST_INTERVAL_MS 50.0f
#define WAVE_RADIANS_PER_S 10.0f

static bool plan_path(ct_lightning_plan *plan, const ct_controller_def *controller,
                      ct_arena *arena) {
    const ct_curve *curve = ct_curve_create(controller->points, controller->point_count, arena);
    ct_path_point *path = ct_arena_allocate(arena, (size_t)plan->segments + 1, sizeof *path);
    if (!curve || !path) return false;
    path[0].position = ct_curve_at(curve, 0);
    for (int j = 1; j <= plan->segments; j++) {
        path[j].position = ct_curve_at(curve, (float)j / (float)plan->segments);
        path[j].direction = path[j - 1].direction =
            ct_vec3_unit(ct_vec3_sub(path[j].position, path[j - 1].position));
    }
    plan->path = path;
    plan->path_length = curve->length;
    return true;
}

bool ct_lightning_prepare(ct_element *element, ct_preparation *preparation) {
    const ct_element_def *def = element->def;
    const ct_lightning_def *lightning = &def->lightning;
    ct_lightning_plan *plan = ct_arena_allocate(preparation->arena, 1, sizeof *plan);
    if (!plan) return false;
    element->plan = plan;
    element->state_size = sizeof(ct_lightning_state);
    if (lightning->segments < 2 || lightning->strands < 1) return true;

    plan->segments = lightning->segments < MOST_SEGMENTS ? lightning->segments : MOST_SEGMENTS;
    int most_strands = MOST_PAIRS / plan->segments;
    plan->strands = lightning->strands < most_strands ? lightning->strands : most_strands;
    /* The game loses the envelope when it copies an effect, which is how it loads nearly all. */
    plan->envelope = element->effect->angelica_version ? CT_ENVELOPE_NONE : lightning->envelope;
    plan->noise = ct_noise_create(&lightning->noise, preparation->seed, preparation->arena);
    const ct_controller_def *curve =
        def->key_point_count > 0 ? ct_curve_controller_of(def->key_points) : NULL;
    if (!plan->noise || (curve && !plan_path(plan, curve, preparation->arena))) return false;

    if (plan->segments == lightning->segments && plan->strands == lightning->strands) return true;
    return ct_element_warn(element, preparation,
                           "%d strands of %d segments are too many; it plays %d of %d",
                           lightning->strands, lightning->segments, plan->strands, plan->segments);
}

static float curve_value(const ct_float_curve *curve, double time_ms) {
    double left_ms = time_ms - curve->start_ms;
    if (left_ms <= 0) return curve->values[0];
    int spans = curve->span_count < curve->value_count ? curve->span_count : curve->value_count - 1;
    for (int i = 0; i < spans; i++) {
        if (left_ms <= curve->spans_ms[i]) {
            float f = (float)(left_ms / curve->spans_ms[i]);
            return ct_mix(curve->values[i], curve->values[i + 1], f);
        }
        left_ms -= curve->spans_ms[i];
    }
    return curve->values[spans];
}

static void rebuild(const ct_live *live) {
    const ct_lightning_def *lightning = &live->def->lightning;
    ct_lightning_state *state = live->state;
    state->moved = false;
    state->amplitude = lightning->amplitude;
    if (lightning->amplitude_curve.value_count > 0) {
        state->amplitude = curve_value(&lightning->amplitude_curve,
                                       ct_timeline_pass_ms(live->timeline, live->def));
    }
    if (lightning->wave) {
        state->amplitude *= ct_wave(live, WAVE_RADIANS_PER_S * lightning->wave_speed);
    } else {
        state->phase = (uint16_t)ct_random_below(&live->run->random, CT_NOISE_PHASES);
    }
}

void ct_lightning_start(const ct_live *live) {
    const ct_lightning_def *lightning = &live->def->lightning;
    ct_lightning_state *state = live->state;
    state->start = lightning->start;
    state->end = lightning->end;
    rebuild(live);
    /* Angelica does not read the curve until its first timed rebuild. */
    if (lightning->amplitude_curve.value_count > 0 && live->element->effect->angelica_version) {
        state->amplitude = 0;
    }
}

void ct_lightning_update(const ct_live *live, float step_ms) {
    const ct_lightning_def *lightning = &live->def->lightning;
    ct_lightning_state *state = live->state;
    float interval_ms = ct_max((float)lightning->interval_ms, SHORTEST_INTERVAL_MS);
    state->timer_ms += step_ms;
    bool due = state->timer_ms >= interval_ms;
    if (due) state->timer_ms = fmodf(state->timer_ms, interval_ms);
    if (due || state->moved || lightning->wave) rebuild(live);
}

bool ct_lightning_set_parameter(const ct_live *live, ct_parameter parameter,
                                const ct_parameter_value *value) {
    const ct_lightning_def *lightning = &live->def->lightning;
    ct_lightning_state *state = live->state;
    bool is_start = parameter == CT_PARAMETER_START && lightning->host_start;
    if (!is_start && !(parameter == CT_PARAMETER_END && lightning->host_end)) return false;
    ct_vec3 *end = is_start ? &state->start : &state->end;
    /* Elsewhere the shape is stretched to fit, and flickers no faster at a high step rate. */
    if (live->element->effect->angelica_version && ct_vec3_distance(*end, value->point) > 0) {
        state->moved = true;
    }
    *end = value->point;
    return true;
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    const ct_lightning_plan *plan = live->element->plan;
    if (plan->path) {
        ct_lightning_draw_curved(live, canvas, &(ct_lightning_span){.count = plan->segments + 1});
    } else {
        ct_lightning_draw_straight(live, canvas);
    }
}

const ct_element_kind ct_lightning_kind = {.prepare = ct_lightning_prepare,
                                           .start = ct_lightning_start,
                                           .update = ct_lightning_update,
                                           .set_parameter = ct_lightning_set_parameter,
                                           .draw = draw,
                                           .texture_use = CT_TEXTURE_BAND,
                                           .geometry = CT_GEOMETRY_TRIANGLES};
