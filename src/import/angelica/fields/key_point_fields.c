/* Key points and their controllers. */
#include "import/angelica/fields/element_rules.h"

#define OWNER ct_noise_def
UNUSED(swinging, ct_site_is_in(at, "shake") && EFFECT->shake.period_ms > 0, "with \"period_ms\"");
UNUSED(one_octave, SELF->octaves < 2 || SELF->wavelength < 2,
       "without \"octaves\" and a \"wavelength\" of 2 or more");
BAD_VALUE(too_fine, SELF->octaves > 1 && SELF->wavelength < 2,
          "does nothing without a \"wavelength\" of 2 or more, which each octave halves");

static const ct_field NOISE_ROWS[] = {
    ROW(INT, table_size, "BufLen", "Random values before it repeats", .initial = {256},
        LIMITS(0, MOST_NOISE_VALUES), RULES(&swinging)),
    ROW(FLOAT, amplitude, "Amplitude", "Its greatest value", .initial = {1}),
    ROW(INT, wavelength, "WaveLen", "Of the first octave; ms for a controller", .initial = {100},
        RULES(&swinging)),
    ROW(FLOAT, persistence, "Persistence", "Each octave's weight against the one before",
        .initial = {0.5f}, RULES(&swinging, &one_octave)),
    ROW(INT, octaves, "OctaveNum", "Layers of finer detail; at most 16 count", .initial = {2},
        RULES(&swinging, &too_fine)),
};
const ct_record ct_gfx_noise_record = {RECORD("noise", NOISE_ROWS)};
#undef OWNER

#define OWNER ct_gfx_color_step
static const ct_field COLOR_STEP_ROWS[] = {
    ROW(COLOR, color, "Color", "The colour to reach", WHITE),
    ROW(FLOAT, span_ms, "TimeSpan", "Time taken to reach it", .unit = "ms", .from = 12),
    LINE(FLOAT, span_ms, "TimeSpan", .from = 11, .until = 11, .whole = true),
    LINE(FLOAT, span_ms, "TimeSpan", .until = 10, .whole = true, .seconds = true),
};
static const ct_record COLOR_STEP = {RECORD("color_step", COLOR_STEP_ROWS)};
#undef OWNER

#define OWNER ct_gfx_scale_step
static const ct_field SCALE_STEP_ROWS[] = {
    ROW(FLOAT, scale, "Scale", "The scale to reach", .initial = {1}),
    ROW(FLOAT, span_ms, "TimeSpan", "Time taken to reach it", .unit = "ms"),
};
static const ct_record SCALE_STEP = {RECORD("scale_step", SCALE_STEP_ROWS)};
#undef OWNER

static const ct_choice CONTROLLER_TYPES[] = {
    {"move", CT_GFX_CONTROLLER_MOVE},
    {"roll", CT_GFX_CONTROLLER_ROLL},
    {"spin", CT_GFX_CONTROLLER_SPIN},
    {"orbit", CT_GFX_CONTROLLER_ORBIT},
    {"radial", CT_GFX_CONTROLLER_RADIAL},
    {"color_rate", CT_GFX_CONTROLLER_COLOR_RATE},
    {"scale_rate", CT_GFX_CONTROLLER_SCALE_RATE},
    {"color_noise", CT_GFX_CONTROLLER_COLOR_NOISE},
    {"color_ramp", CT_GFX_CONTROLLER_COLOR_RAMP},
    {"scale_noise", CT_GFX_CONTROLLER_SCALE_NOISE},
    {"curve", CT_GFX_CONTROLLER_CURVE},
    {"scale_ramp", CT_GFX_CONTROLLER_SCALE_RAMP},
    {"noise", CT_GFX_CONTROLLER_NOISE},
    {0},
};

#define IS(type) (1u << (CT_GFX_CONTROLLER_##type - CT_GFX_CONTROLLER_MOVE))
#define MOVING (IS(MOVE) | IS(RADIAL))
#define CIRCLING (IS(SPIN) | IS(ORBIT))
#define TURNING (IS(ROLL) | CIRCLING)

static int one_step(const void *controller) {
    (void)controller;
    return 1;
}

#define OWNER ct_gfx_controller
static bool is_of(const ct_gfx_controller *controller, uint32_t types) {
    return (ct_record_variant(&ct_gfx_controller_record, controller, 0) & types) != 0;
}

/* What shows of the pose that a controller acts on. */
static unsigned pose_controlled(const ct_site *at) {
    if (!ELEMENT) return 0;
    if (!ct_site_is_in(at, "affectors")) return ASK(ct_gfx_element_pose_used);
    if (!TYPE_IS(EMITTERS)) return WHOLE_POSE;
    if (!ASK(ct_gfx_emitter_is_in_space) && !ASK(ct_gfx_element_dummy))
        return WHOLE_POSE & ~ROTATION;
    return WHOLE_POSE & ~(ASK(ct_gfx_emitter_is_along_motion) ? ROTATION | ROLL : 0);
}

static bool is_shape(const ct_site *at) {
    return ELEMENT && SELF == ct_gfx_element_curve(ELEMENT);
}

static const ct_gfx_key_point *key_point_at(const ct_site *at) {
    const ct_site *found = ct_site_find(at, &ct_gfx_key_point_record);
    return found ? found->value : NULL;
}

static bool is_empty(const ct_gfx_controller *controller) {
    const int *rate = controller->color_rate;
    return (is_of(controller, IS(COLOR_RATE)) && !(rate[0] | rate[1] | rate[2] | rate[3])) ||
           (is_of(controller, IS(COLOR_RAMP)) && controller->color_step_count == 0) ||
           (is_of(controller, IS(SCALE_RAMP)) && controller->scale_step_count == 0);
}

UNUSED(beside_path, ct_site_is_in(at, "path") && !is_shape(at),
       "here: only the first curve, of 3 points or more, is read");
UNUSED(while_blending,
       key_point_at(at) && key_point_at(at)->mode != CT_GFX_KEY_CONTROLLED && !is_shape(at),
       "in a key point that blends");
UNUSED(unseen_change,
       !(ct_gfx_controller_pose_changed(SELF) & pose_controlled(at)) && !is_shape(at),
       "here: what it changes does not show on this element");
BAD_VALUE(bare_noise, is_of(SELF, IS(NOISE)),
          "does nothing outside a shake; use \"color_noise\" or \"scale_noise\"");
BAD_VALUE(at_rest,
          is_of(SELF, MOVING | TURNING) && SELF->speed == 0 &&
              (SELF->acceleration == 0 || is_of(SELF, IS(RADIAL))),
          "does nothing without a \"speed\"");
BAD_VALUE(empty, is_empty(SELF), "does nothing without its rate or its steps");
BAD_VALUE(too_few_points, is_of(SELF, IS(CURVE)) && SELF->point_count < FEWEST_CURVE_POINTS,
          "does nothing with fewer than 3 \"points\"");
BAD_VALUE(stuck,
          is_of(SELF, IS(CURVE)) && key_point_at(at) && key_point_at(at)->span_ms < 0 &&
              !is_shape(at),
          "stays at its first point without a \"duration_ms\"");
BAD_VALUE(never_acts, SELF->end_ms >= 0 && SELF->end_ms < SELF->start_ms,
          "is before \"start_ms\", so it never acts");
UNUSED(shape_only, is_shape(at) && (ct_site_is_in(at, "path") || !ASK(ct_gfx_element_is_followed)),
       "on a curve that is a shape");
UNUSED(unturned, !(pose_controlled(at) & ROTATION),
       "here: a rotation does not show on this element");

static const ct_field CONTROLLER_ROWS[] = {
    ROW(ENUM, type, "CtrlType", "What it changes", .selects = true, .choices = CONTROLLER_TYPES),
    ROW(SECONDS, start_ms, "StartTime", "The age at which it starts to act", .from = 21,
        RULES(&shape_only)),
    ROW(SECONDS, end_ms, "EndTime", "The age at which it stops", .from = 21, .endless = true,
        .initial = {CT_ENDLESS}, RULES(&shape_only, &never_acts)),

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

    ROW(GROUP, noise, NULL, "Added to the alpha or the scale", .record = &ct_gfx_noise_record,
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

    ROW(BOOL, face_along, "CalcDir", "Turn to face along the curve", .only = IS(CURVE), .from = 44,
        RULES(&shape_only, &unturned)),
    ROW(LIST, points, "Count", "The points to go through; at least 3", .only = IS(CURVE),
        ITEMS(ct_point_record, point_count, MOST_POINTS)),

    ROW(FLOAT, scale, "Scale", "The starting scale", .only = IS(SCALE_RAMP), .initial = {1}),
    ROW(LIST, scale_steps, "Count", "The scales to go through", .only = IS(SCALE_RAMP),
        ITEMS(SCALE_STEP, scale_step_count, MOST_STEPS)),
};
const ct_record ct_gfx_controller_record = {RECORD("controller", CONTROLLER_ROWS),
                                            RULES(&beside_path, &bare_noise, &while_blending,
                                                  &unseen_change, &at_rest, &empty, &too_few_points,
                                                  &stuck)};
#undef OWNER

static const ct_choice KEY_MODES[] = {
    {"controlled", CT_GFX_KEY_CONTROLLED},
    {"blend", CT_GFX_KEY_BLEND},
    {"blend_no_rotation", CT_GFX_KEY_BLEND_NO_ROTATION},
    {0},
};

#define OWNER ct_gfx_key_point
static bool is_reached(const ct_site *item) {
    const ct_gfx_key_point *first = (const ct_gfx_key_point *)item->value - item->index;
    for (int i = 0; i < item->index; i++) {
        if (first[i].span_ms < 0) return false;
    }
    return true;
}

/* The parts of its pose that the timeline reads. Controllers carry on from the running pose. */
static unsigned pose_read(const ct_site *at) {
    int index = at->outer->index;
    bool is_last = index + 1 == ELEMENT->key_point_count;
    if (index == 0 || SELF->mode == CT_GFX_KEY_BLEND || SELF[-1].mode == CT_GFX_KEY_BLEND)
        return WHOLE_POSE;
    if (SELF->mode == CT_GFX_KEY_BLEND_NO_ROTATION && is_last) return WHOLE_POSE;
    bool blends = SELF->mode != CT_GFX_KEY_CONTROLLED || SELF[-1].mode != CT_GFX_KEY_CONTROLLED;
    return blends ? WHOLE_POSE & ~ROTATION : 0;
}

static unsigned part_at(const ct_site *at) {
    const int offset = at->field->offset;
    if (offset == AT(position)) return POSITION;
    if (offset == AT(rotation)) return ROTATION;
    if (offset == AT(roll)) return ROLL;
    return offset == AT(scale) ? SCALE : COLOR;
}

static bool is_controlled(const ct_site *at) {
    bool has_shape =
        TYPE_IS(LIGHTNINGS) && ct_gfx_element_curve(ELEMENT) && !ASK(ct_gfx_element_is_followed);
    return SELF->controller_count > (has_shape ? 1 : 0);
}

UNUSED(in_path, ct_site_is_in(at, "path"), "here: only the first curve in \"controllers\" is read");
UNUSED(unshown, !(part_at(at) & ASK(ct_gfx_element_pose_used)),
       "here: it does not show on this element");
UNUSED(unread, !(part_at(at) & pose_read(at)),
       "unless this key point or the one before has \"mode\": \"blend\"");
UNUSED(replaced,
       at->outer->index == 0 && SELF->mode == CT_GFX_KEY_CONTROLLED && !TYPE_IS(BOLT) &&
           (part_at(at) &
            ct_gfx_controllers_pose_replaced(SELF->controllers, SELF->controller_count)),
       "with a ramp, colour noise or a curve in \"controllers\" that replaces it");
UNUSED(nothing_to_blend, ELEMENT->key_point_count == 1 && !is_controlled(at), "with one key point");
UNUSED(unreached, !is_reached(at), "after a key point with no \"duration_ms\"");
UNUSED(later_on_dummy, at->index > 0 && ASK(ct_gfx_element_is_dummy), "on a dummy");

#define AS_POSE RULES(&in_path, &unshown, &unread, &replaced)

static const ct_field KEY_POINT_ROWS[] = {
    ROW(ENUM, mode, "InterpolateMode", "Whether controllers drive it, or it blends to the next",
        .choices = KEY_MODES, RULES(&in_path, &ct_on_dummy, &nothing_to_blend)),
    NAMED("duration_ms", MS, span_ms, "TimeSpan", "How long it lasts", .endless = true,
          .initial = {CT_ENDLESS}, NOT_NEGATIVE, RULES(&in_path, &ct_on_dummy)),
    ROW(MS, span_ms, NULL, "The same as duration_ms", .alias = true, .endless = true, NOT_NEGATIVE,
        RULES(&in_path, &ct_on_dummy)),
    ROW(POINT, position, "Position", "In the effect's space", AS_POSE),
    ROW(COLOR, color, "Color", "The element's colour", WHITE, AS_POSE),
    ROW(FLOAT, scale, "Scale", "The element's scale", .initial = {1}, AS_POSE),
    ROW(VEC4, rotation, "Direction", "The element's orientation", .rotation = true,
        .initial = {0, 0, 0, 1}, AS_POSE),
    ROW(ANGLE, roll, "Rad_2D", "About the element's own z axis, or on the screen", AS_POSE),
    ROW(LIST, controllers, "CtrlMethodCount", "What changes the pose as time passes",
        ITEMS(ct_gfx_controller_record, controller_count, MOST_CONTROLLERS), RULES(&ct_on_dummy)),
};
const ct_record ct_gfx_key_point_record = {RECORD("key_point", KEY_POINT_ROWS),
                                           RULES(&later_on_dummy, &unreached)};
#undef OWNER

ct_gfx_key_point ct_gfx_key_point_default(void) {
    ct_gfx_key_point def;
    ct_record_reset(&ct_gfx_key_point_record, &def, 0);
    return def;
}

ct_gfx_controller ct_gfx_controller_default(ct_gfx_controller_type type) {
    ct_gfx_controller def;
    ct_record_reset(&ct_gfx_controller_record, &def, (int)type);
    return def;
}
