/* A jagged strip between two points, or along a curve, that takes a new shape now and then. */
#include "effect/renderers/lightning.h"
#include "effect/fields.h"

#include "effect/path.h"
#include "effect/renderers/wave.h"

enum { MOST_SEGMENTS = 1024, MOST_PAIRS = 8192 };
#define SHORTEST_INTERVAL_MS 50.0f
#define WAVE_RADIANS_PER_S 10.0f

static bool plan_path(ct_lightning_plan *plan, const ct_lightning_def *def, ct_arena *arena) {
    const ct_path *curve = ct_path_create(def->points, def->point_count, arena);
    ct_path_point *path = ct_arena_allocate(arena, (size_t)plan->segments + 1, sizeof *path);
    if (!curve || !path) return false;
    path[0].position = ct_path_at(curve, 0);
    for (int j = 1; j <= plan->segments; j++) {
        path[j].position = ct_path_at(curve, (float)j / (float)plan->segments);
        path[j].direction = path[j - 1].direction =
            ct_vec3_unit(ct_vec3_sub(path[j].position, path[j - 1].position));
    }
    plan->path = path;
    plan->path_length = curve->length;
    return true;
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    const ct_lightning_def *lightning = &element->def->renderer.lightning;
    ct_lightning_plan *plan = ct_arena_allocate(compilation->arena, 1, sizeof *plan);
    if (!plan) return false;
    element->plan = plan;
    element->state_size = sizeof(ct_lightning_state);
    if (!ct_element_compile_number(element, compilation, NULL, &lightning->amplitude,
                                   &plan->amplitude))
        return false;
    if (ct_path_lacks_points(lightning->point_count))
        return ct_element_refuse(element, compilation, "a path needs at least three points");
    if (lightning->segments < 2 || lightning->strands < 1) return true;

    plan->segments = lightning->segments < MOST_SEGMENTS ? lightning->segments : MOST_SEGMENTS;
    int most_strands = MOST_PAIRS / plan->segments;
    plan->strands = lightning->strands < most_strands ? lightning->strands : most_strands;
    plan->noise = ct_noise_create(&lightning->noise, compilation->seed, compilation->arena);
    if (!plan->noise ||
        (lightning->point_count > 0 && !plan_path(plan, lightning, compilation->arena)))
        return false;
    if (ct_lightning_grows(element)) element->state_size = ct_growth_size(element);

    if (plan->segments == lightning->segments && plan->strands == lightning->strands) return true;
    return ct_element_warn(element, compilation,
                           "%d strands of %d segments are too many; it plays %d of %d",
                           lightning->strands, lightning->segments, plan->strands, plan->segments);
}

static void rebuild(const ct_particle *particle) {
    const ct_lightning_def *lightning = &particle->def->lightning;
    ct_lightning_state *state = particle->state;
    state->moved = false;
    state->amplitude = ct_particle_number(
        particle, &((const ct_lightning_plan *)particle->element->plan)->amplitude);
    if (lightning->wave) {
        state->amplitude *= ct_wave(particle, WAVE_RADIANS_PER_S * lightning->wave_speed);
    } else {
        state->phase = (uint16_t)ct_random_below(&particle->node->random, CT_NOISE_PHASES);
    }
}

static void start(const ct_particle *particle) {
    const ct_lightning_def *lightning = &particle->def->lightning;
    ct_lightning_state *state = particle->state;
    state->start = lightning->start;
    state->end = lightning->end;
    rebuild(particle);
    if (lightning->starts_straight) state->amplitude = 0;
}

static void update(const ct_particle *particle, float step_ms) {
    const ct_lightning_def *lightning = &particle->def->lightning;
    ct_lightning_state *state = particle->state;
    float interval_ms = ct_max((float)lightning->interval_ms, SHORTEST_INTERVAL_MS);
    state->timer_ms += step_ms;
    bool due = state->timer_ms >= interval_ms;
    if (due) state->timer_ms = fmodf(state->timer_ms, interval_ms);
    if (due || state->moved || lightning->wave) rebuild(particle);
    if (ct_lightning_grows(particle->element)) ct_growth_update(particle, step_ms);
}

static void end_loop(const ct_particle *particle) {
    if (ct_lightning_grows(particle->element) && particle->def->lightning.regrows)
        ct_growth_restart(particle);
}

static bool feed(const ct_particle *particle, ct_parameter parameter,
                 const ct_parameter_value *value) {
    const ct_lightning_def *lightning = &particle->def->lightning;
    ct_lightning_state *state = particle->state;
    bool is_start = parameter == CT_PARAMETER_START && lightning->host_start;
    if (!is_start && !(parameter == CT_PARAMETER_END && lightning->host_end)) return false;
    ct_vec3 *end = is_start ? &state->start : &state->end;
    /* Otherwise the shape is stretched to fit, and flickers no faster at a high step rate. */
    if (lightning->reshapes_on_move && ct_vec3_distance(*end, value->point) > 0) {
        state->moved = true;
    }
    *end = value->point;
    return true;
}

static void tell_fed(const void *state, ct_fed *fed) {
    const ct_lightning_state *lightning = state;
    fed->start = lightning->start, fed->end = lightning->end;
}

static void take_fed(const ct_renderer_def *def, void *state, const ct_fed *fed) {
    ct_lightning_state *lightning = state;
    lightning->start = fed ? fed->start : def->lightning.start;
    lightning->end = fed ? fed->end : def->lightning.end;
}

static void shift(const ct_particle *particle, ct_vec3 by) {
    ct_lightning_state *state = particle->state;
    if (!particle->def->lightning.host_start && !particle->def->lightning.host_end) return;
    state->start = ct_vec3_add(state->start, by);
    state->end = ct_vec3_add(state->end, by);
}

static void draw(const ct_particle *particle, ct_canvas *canvas) {
    const ct_lightning_def *def = &particle->def->lightning;
    const ct_lightning_plan *plan = particle->element->plan;
    if (!plan->path) {
        ct_lightning_draw_straight(particle, canvas);
        return;
    }
    int points = plan->segments + 1;
    ct_lightning_span span = {
        .first = def->leads && points > CT_MOST_POINTS ? points - CT_MOST_POINTS : 0,
        .lead = def->leads,
        .side = def->side};
    span.count = points - span.first;
    if (def->grows) {
        const ct_growth_state *state = particle->state;
        span.first = state->first;
        span.count = state->end - state->first;
        if (def->fade_tail) span.ages_ms = state->ages_ms;
        span.life_ms = (float)def->segment_life_ms;
    }
    ct_lightning_draw_curved(particle, canvas, &span);
}

static bool audit(const ct_particle *particle) {
    return !ct_lightning_grows(particle->element) || ct_growth_audit(particle);
}

const ct_renderer_kind ct_lightning_renderer = {
    .prepare = prepare,
    .start = start,
    .end_loop = end_loop,
    .update = update,
    .feed = feed,
    .tell_fed = tell_fed,
    .take_fed = take_fed,
    .shift = shift,
    .audit = audit,
    .draw = draw,
    .use = {CT_TEXTURE_BAND, .geometry = CT_GEOMETRY_TRIANGLES}};

static const ct_choice ENVELOPES[] = {{"peak", CT_ENVELOPE_PEAK},
                                      {"none", CT_ENVELOPE_NONE},
                                      {"arch", CT_ENVELOPE_ARCH},
                                      {"plateau", CT_ENVELOPE_PLATEAU},
                                      {0}};
static const ct_choice SIDES[] = {
    {"both", CT_SIDE_BOTH}, {"first", CT_SIDE_FIRST}, {"second", CT_SIDE_SECOND}, {0}};

#define OWNER ct_lightning_def
UNUSED(no_wave, !SELF->wave, "without \"wave\"");
UNUSED(no_path, SELF->point_count == 0, "without \"points\"");
UNUSED(waves, SELF->wave, "with \"wave\"");
UNUSED(has_path, SELF->point_count > 0, "with \"points\"");
UNUSED(counts_waves, SELF->wave && !SELF->fixed_wavelength,
       "with \"wave\", unless \"fixed_wavelength\" is set");
UNUSED(measures_waves, SELF->fixed_wavelength, "with \"fixed_wavelength\"");
UNUSED(never_fed, !SELF->host_start && !SELF->host_end, "without \"host_start\" or \"host_end\"");
UNUSED(keeps_tail, !SELF->drop_tail && !SELF->fade_tail, "without \"drop_tail\" or \"fade_tail\"");
UNUSED(no_normal, !SELF->use_normal, "without \"use_normal\"");
UNUSED(never_grows, !SELF->grows, "without \"grows\"");

static const ct_field LIGHTNING_ROWS[] = {
    FIELD(POINT, start, "One end", RULES(&has_path)),
    FIELD(POINT, end, "The other", .initial = {0, 0, 3}, RULES(&has_path)),
    FIELD(BOOL, host_start, "The game or a link motion feeds its start"),
    FIELD(BOOL, host_end, "And its end"),
    FIELD(LIST, points, "A path in the parent's space, in place of the ends",
          ITEMS(ct_point_record, point_count, MOST_POINTS)),
    FIELD(INT, segments, "From end to end", .initial = {20}, LIMITS(0, 4096)),
    FIELD(INT, strands, "Side by side", .initial = {1}, LIMITS(0, 256)),
    FIELD(POINT, widths, "At the start, the middle and the end", .initial = {0.2f, 0.2f, 0.2f}),
    FIELD(VEC3, alphas, "At the start, the middle and the end", .initial = {1, 1, 1}),
    FIELD(VALUE, amplitude, "How far it is thrown off its line", .unit = "m", STARTS_AS(0.25f)),
    FIELD(METRES, wavelength, "Of its jags", .initial = {1.5f}, RULES(&counts_waves)),
    FIELD(GROUP, noise, "That shapes them", .record = &ct_noise_record,
          .start = &(const ct_noise_def){256, 1, 1, 0.8f, .octaves = 5}, RULES(&waves)),
    FIELD(ENUM, envelope, "How the amplitude runs from end to end", .choices = ENVELOPES,
          .initial = {CT_ENVELOPE_NONE}),
    FIELD(MS, interval_ms, "Between new shapes; at least 50", .initial = {50}, RULES(&waves)),
    FIELD(BOOL, unscaled_jags, "Without points: the effect's scale does not change the amplitude",
          RULES(&has_path)),
    FIELD(BOOL, starts_straight, "It has no jags until the first of those"),
    FIELD(BOOL, reshapes_on_move, "It takes a new shape whenever an end is moved",
          RULES(&never_fed)),
    FIELD(BOOL, wave, "A standing wave in place of noise"),
    FIELD(FLOAT, wave_speed, "How fast that swings", .initial = {1}, RULES(&no_wave)),
    FIELD(FLOAT, half_waves, "From end to end", .initial = {5}, RULES(&no_wave, &measures_waves)),
    FIELD(BOOL, fixed_wavelength, "The wavelength sets their number", RULES(&no_wave)),
    FIELD(BOOL, use_normal, "On a path: it faces normal, not the camera", RULES(&no_path)),
    FIELD(VEC3, normal, "What it then faces", RULES(&no_path, &no_normal)),
    FIELD(ENUM, side, "On a path: which side of it is drawn", .choices = SIDES, RULES(&no_path)),
    FIELD(BOOL, leads, "On a path: its inner points lie one segment further along",
          RULES(&no_path)),
    FIELD(BOOL, grows, "On a path: it grows from its start", RULES(&no_path)),
    FIELD(FLOAT, segment_ms, "The time that each segment takes to grow", .unit = "ms",
          .initial = {20}, RULES(&no_path, &never_grows)),
    FIELD(BOOL, regrows, "It grows again with each loop of the keyframes",
          RULES(&no_path, &never_grows)),
    FIELD(MS, segment_life_ms, "For the next two", .initial = {1000},
          RULES(&no_path, &never_grows, &keeps_tail)),
    FIELD(BOOL, drop_tail, "Old segments go", RULES(&no_path, &never_grows)),
    FIELD(BOOL, fade_tail, "Segments fade with age", RULES(&no_path, &never_grows)),
};
const ct_record ct_lightning_renderer_record = {RECORD("lightning", LIGHTNING_ROWS)};
