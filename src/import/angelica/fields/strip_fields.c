/* The elements that are strips: trails and lightning. */
#include "import/angelica/fields/element_rules.h"

#define OWNER ct_gfx_trail_spread
static const ct_field SPREAD_ROWS[] = {
    ROW(FLOAT, disappear_speed, "DisappearSpeed", "Only kept"),
    ROW(FLOAT, speed, "SpreadSpeed", "Only kept"),
    ROW(INT, segments, "SpreadSegCount", "Only kept"),
    ROW(FLOAT, acceleration, "SpreadAcceleration", "Only kept"),
    ROW(VEC3, direction_min, "SpreadDirRangeMin", "Only kept"),
    ROW(VEC3, direction_max, "SpreadDirRangeMax", "Only kept"),
    ROW(FLOAT, disappear_acceleration, "DisappearAcceleration", "Only kept"),
    ROW(FLOAT, delay, "SpreadDelay", "Only kept"),
    ROW(FLOAT, disappear_delay, "DisappearDelay", "Only kept"),
};
static const ct_record SPREAD = {RECORD("trail_spread", SPREAD_ROWS)};
#undef OWNER

#define OWNER ct_droop_def
static bool sways(const ct_droop_def *ribbon) {
    return ribbon->sway != 0 && ribbon->sway_frequency != 0 && (ribbon->sway_x || ribbon->sway_z);
}

UNUSED(restless, SELF->rest_speed <= 0, "without a \"rest_speed\"");
UNUSED(limp, SELF->sink == 0 && !sways(SELF), "unless it sinks or sways");
UNUSED(no_sink, SELF->sink == 0, "without \"sink\"");
UNUSED(even_sink, SELF->sink_noise <= 0, "without \"sink_noise\"");
UNUSED(no_sway, SELF->sway == 0, "without \"sway\"");
UNUSED(no_sway_frequency, SELF->sway_frequency == 0, "without a \"sway_frequency\"");
UNUSED(no_sway_axis, !SELF->sway_x && !SELF->sway_z, "without \"sway_x\" or \"sway_z\"");

static const ct_field RIBBON_ROWS[] = {
    ROW(MS, rest_ms, "TimeToGravity", "Time at rest before it droops", RULES(&restless, &limp)),
    ROW(FLOAT, rest_speed, "VelocityToGravity", "Below this it is at rest", .unit = "m/ms",
        RULES(&limp)),
    ROW(METRES, sink, "Gravity", "How far it sinks in a tick", RULES(&restless)),
    ROW(FLOAT, sink_noise, "VerticalNoise", "0 to 1: how uneven the sinking is",
        RULES(&restless, &no_sink)),
    ROW(TURN_RATE, sink_frequency, "VerticalSpeed", "Of that unevenness",
        RULES(&restless, &no_sink, &even_sink)),
    ROW(METRES, sway, "HorzAmplitude", "How far it sways",
        RULES(&restless, &no_sway_frequency, &no_sway_axis)),
    ROW(TURN_RATE, sway_frequency, "HorzSpeed", "Of the swaying",
        RULES(&restless, &no_sway, &no_sway_axis)),
    ROW(BOOL, sway_x, "XNoise", "It sways along X", RULES(&restless, &no_sway, &no_sway_frequency)),
    ROW(BOOL, sway_z, "ZNoise", "It sways along Z", RULES(&restless, &no_sway, &no_sway_frequency)),
};
static const ct_record RIBBON_REST = {RECORD("ribbon", RIBBON_ROWS)};
#undef OWNER

static const ct_choice TRAIL_MODES[] = {
    {"line", CT_TRAIL_LINE},
    {"spline", CT_TRAIL_SPLINE},
    {"key_points", CT_TRAIL_KEYFRAMES},
    {0},
};

static bool spreads(const void *trail) {
    return ((const ct_gfx_trail *)trail)->spread_mode == 1;
}

#define TRAILS .only = (TRAIL | EXTENDED_TRAIL)

#define OWNER ct_gfx_trail
NOT_ON(on_ribbon, RIBBON);
BAD_VALUE(unreachable, ASK(ct_gfx_element_is_dummy),
          "has no use on a dummy, which the game cannot feed");
UNUSED(fed, SELF->host_samples || ct_gfx_element_has_fed_ends(ELEMENT),
       "on a trail that the game feeds");
BAD_VALUE(fed_spline, SELF->mode == CT_TRAIL_SPLINE && SELF->host_samples,
          "is \"spline\", which takes no \"host_samples\"");
BAD_VALUE(one_sample,
          SELF->mode == CT_TRAIL_KEYFRAMES && ELEMENT->key_point_count < 2 && !SELF->host_samples &&
              !ct_gfx_element_has_fed_ends(ELEMENT),
          "is \"key_points\", which draws nothing with fewer than 2");
UNUSED(no_spline, SELF->mode != CT_TRAIL_SPLINE, "without \"mode\": \"spline\"");
UNUSED(by_key_points,
       SELF->mode == CT_TRAIL_KEYFRAMES && !ct_gfx_element_has_fed_ends(ELEMENT) &&
           !TYPE_IS(RIBBON),
       "with \"mode\": \"key_points\"");
UNUSED(by_steps, EFFECT->quirks.trail_sample_each_step,
       "with the quirk \"trail_sample_each_step\"");

static const ct_field TRAIL_ROWS[] = {
    ROW(POINT, edge_start, "OrgPos1", "One end of the edge that sweeps", .initial = {0, -0.1f}),
    ROW(POINT, edge_end, "OrgPos2", "The other end", .initial = {0, 0.1f}),
    ROW(BOOL, host_samples, "EnableMat", "The game feeds the samples", RULES(&unreachable)),
    ROW(BOOL, host_start, "EnableOrgPos1", "The game feeds edge_start", RULES(&unreachable)),
    ROW(BOOL, host_end, "EnableOrgPos2", "The game feeds edge_end", RULES(&unreachable)),
    ROW(MS, life_ms, "SegLife", "How long a sample lasts", .initial = {300}),
    ROW(BOOL, local, "Bind", "Samples move with the effect", .from = 18, RULES(&ct_on_dummy, &fed)),
    ROW(ENUM, mode, "Spline", "How samples are taken and joined", .choices = TRAIL_MODES,
        .lenient = true, .from = 87, RULES(&on_ribbon, &fed_spline, &one_sample)),
    ROW(METRES, spacing, NULL, "Between samples; 0 takes them by time", NOT_NEGATIVE,
        .native = true, RULES(&by_steps, &by_key_points)),
    ROW(FLOAT, taper, NULL, "How much narrower the oldest end is", LIMITS(0, 1)),
    ROW(MS, spline_step_ms, "SampleFreq", "Between the points of a spline", TRAILS, .from = 111,
        .initial = {5}, RULES(&no_spline)),
    ROW(INT, spread_mode, "PerturbMode", "Only kept", TRAILS, .from = 122, NOT_PLAYED),
    ROW(GROUP, spread, NULL, "Only kept", .record = &SPREAD, TRAILS, .from = 122, .when = spreads,
        NOT_PLAYED),
    ROW(BOOL, face_camera, NULL, "The edge turns to face the camera", RULES(&by_steps)),
    LINE(BOOL, face_camera, "FaceCamera", TRAILS, .from = 123),
    ROW(MS, shrink_ms, "Shrink", "It shrinks away over its last moments", .only = EXTENDED_TRAIL,
        RULES(&ct_on_dummy)),
    FLAT(ribbon, &RIBBON_REST, .only = RIBBON),
};
const ct_record ct_gfx_trail_record = {RECORD("trail", TRAIL_ROWS)};
#undef OWNER

static const ct_record CURVE_VALUE = BARE(float, AS_FLOAT, .key = "DestVal");
static const ct_record CURVE_SPAN = BARE(int, AS_MS, .key = "TransTime");

static int span_count(const void *curve) {
    return ((const ct_gfx_float_curve *)curve)->span_count;
}

static int value_count(const void *curve) {
    return span_count(curve) + 1;
}

static const char *check_curve(const void *value) {
    const ct_gfx_float_curve *curve = value;
    bool empty = curve->value_count == 0 && curve->span_count == 0;
    return empty || curve->value_count == value_count(curve) ? NULL
                                                             : "needs one more value than spans";
}

#define OWNER ct_gfx_float_curve
UNUSED(constant, SELF->span_count == 0, "without \"spans_ms\"");

static const ct_field CURVE_ROWS[] = {
    LINE(INT, span_count, "DestNum", LIMITS(0, MOST_STEPS)),
    ROW(MS, start_ms, "StartTime", "It holds its first value until then", RULES(&constant)),
    ROW(LIST, values, NULL, "The values to go through", .length = value_count,
        ITEMS(CURVE_VALUE, value_count, MOST_STEPS + 1)),
    ROW(LIST, spans_ms, NULL, "The time from each value to the next", .length = span_count,
        ITEMS(CURVE_SPAN, span_count, MOST_STEPS)),
};
static const ct_record CURVE = {RECORD("float_curve", CURVE_ROWS), .check = check_curve};
#undef OWNER

static const ct_choice ENVELOPES[] = {
    {"peak", CT_ENVELOPE_PEAK},
    {"none", CT_ENVELOPE_NONE},
    {"arch", CT_ENVELOPE_ARCH},
    {"plateau", CT_ENVELOPE_PLATEAU},
    {0},
};

static const ct_choice SIDES[] = {
    {"both", CT_SIDE_BOTH}, {"first", CT_SIDE_FIRST}, {"second", CT_SIDE_SECOND}, {0}};

static const ct_noise_def JAGGED = {
    .table_size = 256, .amplitude = 2, .wavelength = 1, .persistence = 0.25f, .octaves = 5};

static void settle_lightning(void *value, int version) {
    ct_gfx_lightning *lightning = value;
    if (version < 6) lightning->end_half_width = lightning->start_half_width;
    if (version >= 35) return;
    lightning->middle_half_width =
        ct_mix(lightning->start_half_width, lightning->end_half_width, 0.5f);
    lightning->middle_alpha = ct_mix(lightning->start_alpha, lightning->end_alpha, 0.5f);
}

/* A count that draws nothing when it is too small. */
#define UP_TO(most) LIMITS(-(most), most)
#define EXTENDED .only = EXTENDED_LIGHTNING

#define OWNER ct_gfx_lightning
UNUSED(curved, ct_gfx_element_curve(ELEMENT) != NULL, "on lightning that runs along a curve");
UNUSED(straight, !ct_gfx_element_curve(ELEMENT), "without a curve controller");
UNUSED(waving, SELF->wave, "with \"wave\"");
UNUSED(no_wave, !SELF->wave, "without \"wave\"");
UNUSED(by_half_waves, SELF->wave && !SELF->fixed_wavelength,
       "with \"wave\" and no \"fixed_wavelength\"");
UNUSED(by_wavelength, SELF->fixed_wavelength, "with \"fixed_wavelength\"");
UNUSED(with_curve, SELF->amplitude_curve.value_count > 0, "with \"amplitude_curve\"");
UNUSED(no_normal, !SELF->use_normal, "without \"use_normal\"");
UNUSED(whole, !SELF->grow, "without \"grow\"");
UNUSED(lasting, !SELF->drop_tail && !SELF->fade_tail, "without \"drop_tail\" or \"fade_tail\"");
BAD_VALUE(too_often, SELF->interval_ms < 50, "is under 50, which plays as 50");

static const ct_field LIGHTNING_ROWS[] = {
    ROW(GROUP, noise, NULL, "What bends it", .record = &ct_gfx_noise_record, .start = &JAGGED,
        RULES(&waving)),
    ROW(POINT, start, "StartPos", "One end", RULES(&curved)),
    ROW(POINT, end, "EndPos", "The other end", .initial = {0, 0, 3}, RULES(&curved)),
    ROW(INT, segments, "Segs", "In a strand", .initial = {20}, UP_TO(4096)),
    ROW(INT, strands, "LightNum", "Between the two ends", .initial = {1}, UP_TO(256),
        RULES(&curved)),
    ROW(METRES, wavelength, "WaveLen", "Of its bends", .initial = {1.5f}, RULES(&by_half_waves)),
    ROW(MS, interval_ms, "Interval", "Between new shapes; less than 50 is 50", .initial = {50},
        RULES(&waving, &too_often)),
    ROW(METRES, start_half_width, "Width", "At the start", .initial = {0.1f}),
    ROW(METRES, end_half_width, "Width", "At the end", .from = 6, .initial = {0.1f}),
    ROW(FLOAT, start_alpha, "Alpha", "At the start", .from = 7, .initial = {1}),
    ROW(FLOAT, end_alpha, "Alpha", "At the end", .from = 7, .initial = {1}),
    ROW(METRES, middle_half_width, "Width", "In the middle", .from = 35, .initial = {0.1f}),
    ROW(FLOAT, middle_alpha, "Alpha", "In the middle", .from = 35, .initial = {1}),
    ROW(METRES, amplitude, "Amplitude", "How far it strays", .until = 101, .initial = {0.25f},
        RULES(&with_curve)),
    ROW(GROUP, amplitude_curve, NULL, "Replaces amplitude", .record = &CURVE, .from = 102),
    ROW(BOOL, host_start, "Pos1Enable", "The game or a link motion feeds start"),
    ROW(BOOL, host_end, "Pos2Enable", "The game or a link motion feeds end"),
    ROW(BOOL, use_normal, "UseNormal", "A curved strip faces normal, not the camera", .from = 39,
        RULES(&straight)),
    ROW(VEC3, normal, "Normal", "With use_normal", .from = 39, RULES(&straight, &no_normal)),
    ROW(ENUM, envelope, "Filter", "Where along it the bends are greatest", .choices = ENVELOPES,
        .lenient = true, .from = 73, .initial = {CT_ENVELOPE_NONE}, RULES(&waving)),
    ROW(BOOL, wave, "WaveMoving", "A standing wave in place of noise", .from = 102),
    ROW(FLOAT, wave_speed, "WaveMovingSpeed", "How fast it swings", .from = 102, .initial = {1},
        RULES(&no_wave)),
    ROW(BOOL, fixed_wavelength, "FixWaveLength", "The wave follows wavelength", .from = 102,
        RULES(&no_wave)),
    ROW(FLOAT, half_waves, "NumWaves", "Along a strand otherwise", .from = 102, .initial = {5},
        RULES(&no_wave, &by_wavelength)),
    ROW(BOOL, grow, "isappend", "It grows along its curve", EXTENDED, .from = 67, .initial = {1},
        RULES(&straight)),
    ROW(ENUM, side, "renderside", "Which side of its line is drawn", .choices = SIDES,
        .lenient = true, EXTENDED, .from = 67, RULES(&straight)),
    ROW(BOOL, drop_tail, "istaildisappear", "Old points are removed", EXTENDED, .from = 68,
        .initial = {1}, RULES(&straight, &whole)),
    ROW(MS, point_life_ms, "vertslife", "When a point is old", EXTENDED, .from = 68,
        .initial = {1000}, RULES(&straight, &whole, &lasting)),
    ROW(BOOL, fade_tail, "tailfadeout", "Points fade with age", EXTENDED, .from = 69,
        RULES(&straight, &whole)),
};
const ct_record ct_gfx_lightning_record = {RECORD("lightning", LIGHTNING_ROWS),
                                           .settle = settle_lightning};
#undef OWNER

#define OWNER ct_gfx_bolt
static const ct_field BOLT_ROWS[] = {
    ROW(ANGLE, deviation, "Deviation", "The greatest tilt of a stroke", .initial = {0.3f}),
    ROW(METRES, stroke_min, "StepMin", "The shortest stroke", .paired = true, .initial = {0.3f}),
    ROW(METRES, stroke_max, "StepMax", "The longest", .paired = true, .initial = {0.6f}),
    RANGE("stroke", METRES, stroke_min, stroke_max, "The length of a stroke"),
    ROW(METRES, start_half_width, "WidthStart", "At the root", .initial = {0.05f}),
    ROW(METRES, end_half_width, "WidthEnd", "At the tip", .initial = {0.02f}),
    ROW(FLOAT, start_alpha, "AlphaStart", "At the root", .initial = {1}),
    ROW(FLOAT, end_alpha, "AlphaEnd", "At the tip"),
    ROW(METRES, amplitude, "StrokeAmp", "How far a stroke strays", .initial = {0.1f}),
    ROW(INT, strokes, "MaxSteps", "From root to tip", .initial = {2}, UP_TO(256)),
    ROW(INT, branches, "MaxBranches", "The most in a ray", .initial = {1}, UP_TO(256)),
    ROW(MS, interval_ms, "Interval", "Between new shapes", .initial = {50}),
    ROW(INT, rays, "PerBolts", "In half a circle", .initial = {2}, UP_TO(256)),
    ROW(INT, circles, "Circles", "Circles of rays", .initial = {2}, UP_TO(256)),
};
const ct_record ct_gfx_bolt_record = {RECORD("bolt", BOLT_ROWS)};
#undef OWNER

#define OWNER ct_gfx_lightning_trail
static const ct_field LIGHTNING_TRAIL_ROWS[] = {
    ROW(POINT, edge_start, "Pos", "One end of the edge that sweeps", .initial = {0, -0.1f}),
    ROW(POINT, edge_end, "Pos", "The other end", .initial = {0, 0.1f}),
    ROW(MS, life_ms, "SegLife", "How long a sample lasts", .initial = {300}),
    ROW(METRES, amplitude_min, "Amp", "One end of amplitude", .paired = true),
    ROW(METRES, amplitude_max, "Amp", "The other end", .paired = true, .initial = {0.2f}),
    RANGE("amplitude", METRES, amplitude_min, amplitude_max, "How far a sample strays"),
    ROW(BOOL, local, "Bind", "Samples move with the effect"),
    ROW(BOOL, host_samples, "EnableMat", "The game feeds the samples"),
    ROW(BOOL, host_start, "EnablePos", "The game feeds edge_start"),
    ROW(BOOL, host_end, "EnablePos", "The game feeds edge_end"),
};
const ct_record ct_gfx_lightning_trail_record = {RECORD("lightning_trail", LIGHTNING_TRAIL_ROWS)};
#undef OWNER
