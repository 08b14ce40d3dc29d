/* Key points and their controllers. */
#include "fields/tables.h"

#define OWNER ct_noise_def
static const ct_field NOISE_ROWS[] = {
    ROW(INT, table_size, "BufLen", "Random values before it repeats", .initial = {256},
        LIMITS(0, MOST_NOISE_VALUES)),
    ROW(FLOAT, amplitude, "Amplitude", "Its greatest value", .initial = {1}),
    ROW(INT, wavelength, "WaveLen", "Of the first octave; ms for a controller", .initial = {100}),
    ROW(FLOAT, persistence, "Persistence", "Each octave's weight against the one before",
        .initial = {0.5f}),
    ROW(INT, octaves, "OctaveNum", "Layers of finer detail; at most 16 count", .initial = {2}),
};
const ct_record ct_noise_record = {RECORD("noise", NOISE_ROWS)};
#undef OWNER

#define OWNER ct_color_step
static const ct_field COLOR_STEP_ROWS[] = {
    ROW(COLOR, color, "Color", "The colour to reach", WHITE),
    ROW(FLOAT, span_ms, "TimeSpan", "Time taken to reach it", .unit = "ms", .from = 12),
    LINE(FLOAT, span_ms, "TimeSpan", .from = 11, .until = 11, .whole = true),
    LINE(FLOAT, span_ms, "TimeSpan", .until = 10, .whole = true, .seconds = true),
};
static const ct_record COLOR_STEP = {RECORD("color_step", COLOR_STEP_ROWS)};
#undef OWNER

#define OWNER ct_scale_step
static const ct_field SCALE_STEP_ROWS[] = {
    ROW(FLOAT, scale, "Scale", "The scale to reach", .initial = {1}),
    ROW(FLOAT, span_ms, "TimeSpan", "Time taken to reach it", .unit = "ms"),
};
static const ct_record SCALE_STEP = {RECORD("scale_step", SCALE_STEP_ROWS)};
#undef OWNER

const ct_record ct_point_record = BARE(ct_vec3, AS_POINT, .key = "Pos");

static const ct_choice CONTROLLER_TYPES[] = {
    {"move", CT_CONTROLLER_MOVE},
    {"roll", CT_CONTROLLER_ROLL},
    {"spin", CT_CONTROLLER_SPIN},
    {"orbit", CT_CONTROLLER_ORBIT},
    {"radial", CT_CONTROLLER_RADIAL},
    {"color_rate", CT_CONTROLLER_COLOR_RATE},
    {"scale_rate", CT_CONTROLLER_SCALE_RATE},
    {"color_noise", CT_CONTROLLER_COLOR_NOISE},
    {"color_ramp", CT_CONTROLLER_COLOR_RAMP},
    {"scale_noise", CT_CONTROLLER_SCALE_NOISE},
    {"curve", CT_CONTROLLER_CURVE},
    {"scale_ramp", CT_CONTROLLER_SCALE_RAMP},
    {"noise", CT_CONTROLLER_NOISE},
    {0},
};

#define IS(type) (1u << (CT_CONTROLLER_##type - CT_CONTROLLER_MOVE))
#define MOVING (IS(MOVE) | IS(RADIAL))
#define CIRCLING (IS(SPIN) | IS(ORBIT))
#define TURNING (IS(ROLL) | CIRCLING)

static int one_step(const void *controller) {
    (void)controller;
    return 1;
}

#define OWNER ct_controller_def
static const ct_field CONTROLLER_ROWS[] = {
    ROW(ENUM, type, "CtrlType", "What it changes", .selects = true, .choices = CONTROLLER_TYPES),
    ROW(SECONDS, start_ms, "StartTime", "The age at which it starts to act", .from = 21),
    ROW(SECONDS, end_ms, "EndTime", "The age at which it stops", .from = 21, .endless = true,
        .initial = {CT_ENDLESS}),

    ROW(VEC3, direction, "Dir", "Which way; used as it is", .only = IS(MOVE), .initial = {0, 1}),
    ROW(POINT, center, "Pos", "The point it acts about", .only = CIRCLING | IS(RADIAL)),
    ROW(VEC3, axis, "Axis", "The axis it turns about", .only = CIRCLING, .initial = {0, 1}),
    ROW(SPEED, speed, "Vel", "Its starting speed", .only = MOVING),
    ROW(ACCELERATION, acceleration, "Acc", "Its change of speed", .only = MOVING),
    ROW(TURN_RATE, speed, "Vel", "Its starting speed", .only = TURNING),
    ROW(FLOAT, acceleration, "Acc", "Its change of speed", .only = TURNING, .angle = true,
        .unit = "radians/s^2"),

    ROW(INT4, color_rate, "ColorDelta", "Red, green, blue and alpha levels a second",
        .only = IS(COLOR_RATE)),
    ROW(FLOAT, scale_rate, "ScaleChage", "Change of scale a second", .only = IS(SCALE_RATE)),
    ROW(FLOAT, scale_min, "", "The least scale", .only = IS(SCALE_RATE), .same_line = true),
    ROW(FLOAT, scale_max, "", "The greatest scale", .only = IS(SCALE_RATE), .same_line = true,
        .initial = {1000}),

    ROW(GROUP, noise, NULL, "Added to the alpha or the scale", .record = &ct_noise_record,
        .only = IS(COLOR_NOISE) | IS(SCALE_NOISE) | IS(NOISE)),
    ROW(COLOR, color, "BaseColor", "The colour without noise", .only = IS(COLOR_NOISE), WHITE),
    CONSTANT("Unused", 0, NULL, .ignored = true, .only = IS(SCALE_NOISE), .until = 12),

    ROW(COLOR, color, "Color", "The starting colour", .only = IS(COLOR_RAMP), WHITE),
    ROW(LIST, color_steps, "Count", "The colours to go through", .only = IS(COLOR_RAMP), .from = 11,
        ITEMS(COLOR_STEP, color_step_count, MOST_STEPS)),
    LINE(LIST, color_steps, NULL, .only = IS(COLOR_RAMP), .until = 10, .length = one_step,
         ITEMS(COLOR_STEP, color_step_count, 1)),
    ROW(BOOL, alpha_only, "AlphaOnly", "Leave red, green and blue alone", .only = IS(COLOR_RAMP),
        .from = 81),

    ROW(BOOL, face_along, "CalcDir", "Turn to face along the curve", .only = IS(CURVE), .from = 44),
    ROW(LIST, points, "Count", "The points to go through; at least 3", .only = IS(CURVE),
        ITEMS(ct_point_record, point_count, MOST_POINTS)),

    ROW(FLOAT, scale, "Scale", "The starting scale", .only = IS(SCALE_RAMP), .initial = {1}),
    ROW(LIST, scale_steps, "Count", "The scales to go through", .only = IS(SCALE_RAMP),
        ITEMS(SCALE_STEP, scale_step_count, MOST_STEPS)),
};
const ct_record ct_controller_record = {RECORD("controller", CONTROLLER_ROWS)};
#undef OWNER

static const ct_choice KEY_MODES[] = {
    {"controlled", CT_KEY_CONTROLLED},
    {"blend", CT_KEY_BLEND},
    {"blend_no_rotation", CT_KEY_BLEND_NO_ROTATION},
    {0},
};

#define OWNER ct_key_point_def
static const ct_field KEY_POINT_ROWS[] = {
    ROW(ENUM, mode, "InterpolateMode", "Whether controllers drive it, or it blends to the next",
        .choices = KEY_MODES),
    NAMED("duration_ms", MS, span_ms, "TimeSpan", "How long it lasts", .endless = true,
          .initial = {CT_ENDLESS}, NOT_NEGATIVE),
    ROW(MS, span_ms, NULL, "The same as duration_ms", .alias = true, .endless = true, NOT_NEGATIVE),
    ROW(POINT, position, "Position", "In the effect's space"),
    ROW(COLOR, color, "Color", "The element's colour", WHITE),
    ROW(FLOAT, scale, "Scale", "The element's scale", .initial = {1}),
    ROW(VEC4, rotation, "Direction", "The element's orientation", .rotation = true,
        .initial = {0, 0, 0, 1}),
    ROW(ANGLE, roll, "Rad_2D", "About the element's own z axis, or on the screen"),
    ROW(LIST, controllers, "CtrlMethodCount", "What changes the pose as time passes",
        ITEMS(ct_controller_record, controller_count, MOST_CONTROLLERS)),
};
const ct_record ct_key_point_record = {RECORD("key_point", KEY_POINT_ROWS)};
#undef OWNER

ct_key_point_def ct_key_point_default(void) {
    ct_key_point_def def;
    ct_record_reset(&ct_key_point_record, &def, 0);
    return def;
}

ct_controller_def ct_controller_default(ct_controller_type type) {
    ct_controller_def def;
    ct_record_reset(&ct_controller_record, &def, (int)type);
    return def;
}
