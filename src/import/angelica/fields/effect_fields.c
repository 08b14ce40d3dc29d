/* The header of an effect. */
#include "import/angelica/fields/element_rules.h"

static const ct_choice SHAKE_DIRECTIONS[] = {
    {"none", CT_SHAKE_NONE},
    {"random", CT_SHAKE_RANDOM},
    {"vertical", CT_SHAKE_VERTICAL},
    {"along_view", CT_SHAKE_ALONG_VIEW},
    {0},
};

static const ct_choice DAMPINGS[] = {
    {"none", CT_DAMPING_NONE},
    {"linear", CT_DAMPING_LINEAR},
    {"quadratic", CT_DAMPING_QUADRATIC},
    {0},
};

static bool shakes(const void *shake) {
    return ((const ct_gfx_shake *)shake)->direction != CT_SHAKE_NONE;
}

#define OWNER ct_gfx_shake
UNUSED(still, !shakes(SELF), "without a \"direction\"");
UNUSED(endless, SELF->controller.end_ms < 0, "without an \"end_ms\" in \"controller\"");
BAD_VALUE(not_noise, SELF->controller.type != CT_GFX_CONTROLLER_NOISE,
          "must be of type \"noise\", as a shake reads only its times and its noise");

static const ct_field SHAKE_ROWS[] = {
    ROW(ENUM, direction, "ShakeCam", "Which way the camera moves", .choices = SHAKE_DIRECTIONS),
    ROW(GROUP, controller, NULL, "When it shakes, and how far", .record = &ct_gfx_controller_record,
        .when = shakes, .initial = {CT_GFX_CONTROLLER_NOISE}, RULES(&still, &not_noise)),
    ROW(MS, period_ms, "ShakePeriod", "Of the swing; 0 jitters", .from = 90, .when = shakes,
        RULES(&still)),
    ROW(BOOL, weaker_with_distance, "ShakeByDistance", "It falls to nothing at its reach",
        .from = 90, .when = shakes, .initial = {1}, RULES(&still)),
    ROW(FLOAT, blur, "ShakeCamBlur", "Strength of the screen blur", .from = 97, .when = shakes,
        RULES(&still)),
    ROW(MS, blur_fade_ms, "", "How long the blur takes to fade", .same_line = true, .from = 97,
        .when = shakes, RULES(&still)),
    ROW(FLOAT, blur_px, "ShakeCamPixOff", "The blur's greatest offset", .unit = "pixels",
        .from = 98, .when = shakes, RULES(&still)),
    ROW(METRES, reach, "ShakeCamAttenu", "How far away it is felt", .from = 121, .when = shakes,
        .initial = {30}, RULES(&still)),
    ROW(ENUM, damping, "ShakeDamp", "How it dies away", .from = 82, .choices = DAMPINGS,
        .lenient = true, RULES(&still, &endless)),
};
static const ct_record SHAKE = {RECORD("shake", SHAKE_ROWS)};
#undef OWNER

#define OWNER ct_box
static const ct_field BOX_ROWS[] = {
    ROW(POINT, min, "Vec", "The lowest corner"),
    ROW(POINT, max, "Vec", "The highest corner"),
};
static const ct_record BOX = {RECORD("box", BOX_ROWS)};
#undef OWNER

#define OWNER ct_gfx_quirks
static const ct_field QUIRK_ROWS[] = {
    ROW(BOOL, births_at_step_start, NULL, "Births are not spread over the step", ABSENT(1)),
    ROW(BOOL, trail_sample_each_step, NULL, "Trails take a sample at every step", ABSENT(1)),
    ROW(BOOL, small_emitters, NULL, "An emitter holds at most 750 particles", ABSENT(1)),
    ROW(BOOL, unsorted, NULL, "It is not sorted by depth", ABSENT(1)),
    ROW(BOOL, whole_milliseconds, NULL, "A tick is truncated, and at least 2 ms"),
};
static const ct_preset QUIRK_PRESETS[] = {
    {"none", &(const ct_gfx_quirks){0}},
    {"angelica", &(const ct_gfx_quirks){true, true, true, true, false}},
    {0},
};
static const ct_record QUIRKS = {RECORD("quirks", QUIRK_ROWS), .presets = QUIRK_PRESETS};
#undef OWNER

#define OWNER ct_gfx_effect
UNUSED(unfaded, !SELF->fade_by_distance, "without \"fade_by_distance\"");
UNUSED(unculled, !SELF->cull, "without \"cull\"");
UNUSED(facing_camera, SELF->face_camera, "with \"face_camera\"");
UNUSED(in_world, !SELF->screen_space, "without \"screen_space\"");

static bool is_converted(const void *effect) {
    return ((const ct_gfx_effect *)effect)->angelica_version != 0;
}

static const ct_field EFFECT_ROWS[] = {
    ROW(INT, angelica_version, NULL, "Of the .gfx it came from, and is written as; 0 for none",
        .provenance = true, NOT_NEGATIVE),
    ROW(GROUP, quirks, NULL, "Habits of the Angelica engine", .record = &QUIRKS, .native = true,
        .provenance = true),
    CONSTANT("IsAngelica3", 0, "effects of Angelica 3 are not supported", .from = 89),
    ROW(FLOAT, scale, "DedaultScale", "Of the whole effect", .other_key = "DefaultScale",
        .from = 16, .initial = {1}),
    ROW(FLOAT, speed, "PlaySpeed", "How fast it plays", .from = 17, .initial = {1}),
    ROW(FLOAT, alpha, "DefaultAlpha", "Its opacity, from 0 to 1", .from = 18, .initial = {1}),
    ROW(BOOL, ray_cast, "Raytrace", "Only kept", .from = 23, NOT_PLAYED),
    ROW(BOOL, face_camera, "FaceToViewer", "Its z axis turns towards the camera", .from = 38),
    ROW(BOOL, fade_by_distance, "FadeByDist", "It fades between the next two", .from = 27,
        RULES(&ct_on_screen)),
    ROW(METRES, fade_start, "FadeStart", "Where it starts to fade", .from = 27, .initial = {10},
        RULES(&ct_on_screen, &unfaded)),
    ROW(METRES, fade_end, "FadeEnd", "Where it has faded away", .from = 27, .initial = {50},
        RULES(&ct_on_screen, &unfaded)),
    ROW(GROUP, bounds, NULL, "For culling and thinning by distance", .record = &BOX, .from = 25,
        RULES(&ct_on_screen)),
    ROW(BOOL, cull, "UseAABB", "It is not drawn while its bounds are out of view", .from = 53,
        ABSENT(1), RULES(&ct_on_screen)),
    ROW(BOOL, bounds_turn, "AccurateAABB", "The bounds turn with the effect", .from = 84,
        RULES(&ct_on_screen, &unculled)),
    ROW(GROUP, shake, NULL, "Camera shake", .record = &SHAKE, .from = 24),
    ROW(BOOL, world_axes, "NoChangeDir", "It ignores the rotation it is given", .from = 46,
        RULES(&facing_camera)),
    ROW(BOOL, screen_space, "2DRender", "It is drawn in pixels, over the scene", .from = 50),
    ROW(BOOL, screen_back, "2DBackLayer", "With screen_space: behind the scene", .from = 50,
        RULES(&in_world)),
    ROW(MS, skip_ms, "SkipTime", "It starts this far in", .from = 112),
    LINE(MS, skip_ms, "SkipTime", .until = 111, .optional = true, .read_only = true),
    ROW(INT, physics_count, "PhysExist", "Only kept", .from = 63, NOT_PLAYED),
    ROW(LIST, elements, "GFXELEMENTCOUNT", "Its parts",
        ITEMS(ct_gfx_element_record, element_count, MOST_ELEMENTS)),
};
const ct_record ct_gfx_effect_record = {RECORD("effect", EFFECT_ROWS),
                                        .is_converted = is_converted};
#undef OWNER

ct_gfx_effect ct_gfx_effect_default(void) {
    ct_gfx_effect def;
    ct_record_reset(&ct_gfx_effect_record, &def, 0);
    return def;
}
