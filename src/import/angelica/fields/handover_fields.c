/* The elements that build no geometry, but hand something on: another effect, a sound, a light, a
 * model or the game's own element. */
#include "fields/sound_rows.h"
#include "import/angelica/fields/element_rules.h"

#define OWNER ct_gfx_container
UNUSED(no_effect, !*SELF->nested.path, "without an \"effect\"");
UNUSED(no_dummy, !ASK(ct_gfx_element_is_dummy), "except on a dummy");

static const ct_field CONTAINER_ROWS[] = {
    NAMED("effect", TEXT, nested.path, "GfxPath", "The effect to play, under gfx/"),
    ROW(BOOL, tint, "OutColor", "Tint it with this element's colour", .from = 47,
        RULES(&no_effect)),
    ROW(BOOL, restart, "LoopFlag", "Restart it at the end of every pass", .from = 56,
        RULES(&no_effect, &ct_on_dummy, &ct_single_pass)),
    ROW(FLOAT, speed, "PlaySpeed", "How fast it plays", .from = 78, .initial = {1},
        RULES(&no_effect)),
    ROW(BOOL, outer_scale, "DummyUseGScale", "As a dummy, it takes the outer effect's scale too",
        .from = 94, .initial = {1}, RULES(&no_effect, &no_dummy)),
};
const ct_record ct_gfx_container_record = {RECORD("container", CONTAINER_ROWS)};
#undef OWNER

/* An element chooses evenly among its different paths; a cue, among all. */
static bool is_repeated(const ct_site *item) {
    const char *const *path = item->value;
    for (int i = 1; ct_gfx_element_at(item) && i <= item->index; i++) {
        if (ct_names_equal(path[-i], *path)) return true;
    }
    return false;
}

BAD_VALUE(repeated, is_repeated(at), "does nothing, as an earlier one is the same");

static const ct_field PATH_ROWS[] = {{AS_TEXT, .key = "Path"}};
static const ct_record PATH = {.size = sizeof(const char *),
                               .fields = PATH_ROWS,
                               .field_count = 1,
                               .bare = true,
                               RULES(&repeated)};

static int one_path(const void *sound) {
    (void)sound;
    return 1;
}

#define SINCE_BLOCK(version) .by_block = true, .from = (version)
#define KEPT(kind, member, line, ...)                                                              \
    {                                                                                              \
        .name = #member, AS_##kind, .offset = (int)offsetof(ct_gfx_sound, member), .key = (line),  \
        NOT_PLAYED, .doc = DOC __VA_ARGS__                                                         \
    }

#define OWNER ct_sound_def
UNUSED(flat, SELF->flat || (ELEMENT && EFFECT->screen_space), "on a flat sound");

/* The shared rows have no lines. A ct_gfx_sound begins with its ct_sound_def. */
static const ct_field SOUND_ROWS[] = {
    SOUND_PATH_ROWS(PATH),
    LINE(LIST, paths, "PathNum", .from = 88, ITEMS(PATH, path_count, MOST_NAMES)),
    LINE(LIST, paths, NULL, .until = 87, .length = one_path, ITEMS(PATH, path_count, MOST_NAMES)),
    KEPT(INT, block_version, "SoundVer", "Of this block in a .gfx", .sets_block = true,
         .optional = true, .initial = {7}, ABSENT(0), LIMITS(0, 7)),
    SOUND_VOLUME_ROWS,
    LINE(BOOL, flat, "Force2D"),
    LINE(BOOL, loop, "IsLoop"),
    LINE(INT, volume_min, "VolMin", SINCE_BLOCK(2)),
    LINE(INT, volume_max, "VolMax", SINCE_BLOCK(2)),
    LINE(INT, volume_min, "Volume", .second = AT(volume_max), .by_block = true, .until = 1),
    KEPT(BOOL, absolute_volume, "AbsoluteVolume", "Only kept", SINCE_BLOCK(4)),
    SOUND_REACH_ROWS(&flat),
    LINE(FLOAT, pitch_min, "PitchMin", SINCE_BLOCK(2)),
    LINE(FLOAT, pitch_max, "PitchMax", SINCE_BLOCK(2)),
    LINE(METRES, min_distance, "MinDist"),
    LINE(METRES, max_distance, "MaxDist"),
    KEPT(BOOL, fixed_speed, "FixSpeed", "Only kept", SINCE_BLOCK(3), .initial = {1}),
    KEPT(INT, silent_header, "SilentHeader", "Only kept", SINCE_BLOCK(5)),
    KEPT(FLOAT, chance, "PercentStart", "Only kept", SINCE_BLOCK(6), .initial = {1}),
    KEPT(INT, group, "Group", "Only kept", SINCE_BLOCK(7)),
    SOUND_EVENT_ROWS,
    LINE(TEXT, event, "Path", .from = 96),
    LINE(BOOL, event_distances, "UseCustom", .from = 96),
    LINE(METRES, event_min_distance, "MinDist", .from = 96),
    LINE(METRES, event_max_distance, "MaxDist", .from = 96),
};
#undef OWNER

#define OWNER ct_gfx_sound
const ct_record ct_gfx_sound_record = {RECORD("sound", SOUND_ROWS)};
#undef OWNER

static const ct_choice LIGHT_TYPES[] = {
    {"point", CT_LIGHT_POINT}, {"spot", CT_LIGHT_SPOT}, {"directional", CT_LIGHT_DIRECTIONAL}, {0}};

#define OWNER ct_gfx_light
UNUSED(no_spot, SELF->type != CT_LIGHT_SPOT, "without \"light_type\": \"spot\"");
UNUSED(aimed, SELF->type != CT_LIGHT_POINT, "on this type of light; \"rotation\" aims it");
UNUSED(directional, SELF->type == CT_LIGHT_DIRECTIONAL, "on a directional light");

static const ct_field LIGHT_ROWS[] = {
    NAMED("light_type", ENUM, type, "LightType", "How it shines", .choices = LIGHT_TYPES,
          .lenient = true, .initial = {CT_LIGHT_POINT}),
    NAMED("stored_diffuse", COLOR, diffuse, "Diffuse", "Only kept; color is what shines", WHITE,
          NOT_PLAYED),
    ROW(COLOR, specular, "Specular", "Of highlights", BLACK),
    ROW(COLOR, ambient, "Ambient", "Of what faces away", BLACK),
    NAMED("stored_position", POINT, position, "Position", "Only kept", NOT_PLAYED),
    ROW(VEC3, direction, "Direction", "Reported for a point light", .initial = {0, 0, 1},
        RULES(&aimed)),
    ROW(METRES, range, "Range", "How far it reaches", .initial = {5}, RULES(&directional)),
    ROW(FLOAT, falloff, "FallOff", "A spot light's exponent", .initial = {1}, RULES(&no_spot)),
    ROW(VEC3, attenuation, NULL, "At distance d it is 1 / (x + y * d + z * d * d) as bright",
        .initial = {1, 0, 0.5f}, RULES(&directional)),
    LINE(FLOAT, attenuation.x, "Attenuation0"),
    LINE(FLOAT, attenuation.y, "Attenuation0"),
    LINE(FLOAT, attenuation.z, "Attenuation0"),
    ROW(ANGLE, inner_angle, "Theta", "Of a spot light's bright cone", RULES(&no_spot)),
    ROW(ANGLE, outer_angle, "Phi", "Of its whole cone", RULES(&no_spot)),
    ROW(BOOL, inner_only, "InnerUse", "Only kept", .from = 119, NOT_PLAYED),
};
const ct_record ct_gfx_light_record = {RECORD("light", LIGHT_ROWS)};
#undef OWNER

#define PLAIN .only = MODEL
#define CHARACTER .only = CHARACTER_MODEL

#define OWNER ct_gfx_model
UNUSED(no_action, !*SELF->action, "without an \"action\"");
UNUSED(with_action, *SELF->action, "with an \"action\"");
UNUSED(own_model, SELF->source != 1 && SELF->source != 2, "unless \"source\" is 1 or 2");

static const ct_field MODEL_ROWS[] = {
    ROW(TEXT, path, NULL, "A model under gfx/models/; a character model's is from the game's root"),
    ROW(TEXT, action, NULL, "The action to play"),
    LINE(TEXT, path, "ModelPath", PLAIN),
    LINE(TEXT, action, "ModelActName", PLAIN, .from = 19),
    LINE(TEXT, path, "ECMPath", CHARACTER),
    LINE(TEXT, action, "ECMActName", CHARACTER),
    ROW(INT, loops, "Loops", "Times to play the action", PLAIN, .from = 31, .endless = true,
        .initial = {1}, RULES(&no_action)),
    ROW(BOOL, alpha_test, "AlphaCmp", "Its clear parts are cut out", PLAIN, .from = 29),
    ROW(BOOL, write_depth, "WriteZ", "It hides what is behind it", PLAIN, .from = 49),
    ROW(BOOL, own_camera, "Use3DCam", "Only kept", PLAIN, .from = 77, NOT_PLAYED),
    ROW(BOOL, face_motion, "FacingDir", "It faces the way it moves", PLAIN, .from = 99,
        RULES(&with_action)),
    ROW(INT, source, "LDType", "0 the file; 1 with the host's skins; 2 the host's model", CHARACTER,
        .from = 85),
    LINE(INT, source, "UseCasterSki", CHARACTER, .until = 84, LIMITS(0, 1), .lenient = true,
         .initial = {1}),
    ROW(TEXT, command, "UsrCmd", "For the host, with sources 1 and 2", CHARACTER, .from = 85,
        RULES(&own_model)),
};
const ct_record ct_gfx_model_element_record = {RECORD("model", MODEL_ROWS)};
#undef OWNER

#define OWNER ct_gfx_model_proxy
static const ct_field PROXY_ROWS[] = {
    ROW(BOOL, hide_owner, "HideModel", "The owner is not drawn meanwhile"),
    ROW(BOOL, frozen, "UseStatic", "It keeps its first pose", .from = 110),
    ROW(BOOL, with_children, "IncludeChild", "Attached models too", .from = 120, .initial = {1}),
};
const ct_record ct_gfx_model_proxy_record = {RECORD("model_proxy", PROXY_ROWS)};
#undef OWNER

#define OWNER ct_custom_def
static const ct_field CUSTOM_ROWS[] = {
    NAMED("class", TEXT, class_name, NULL, "The name under which the game registered it"),
    ROW(LIST, settings, NULL, "Numbers for that class", .keyed = true,
        ITEMS(ct_setting_record, setting_count, MOST_NAMES)),
};
const ct_record ct_gfx_custom_element_record = {RECORD("custom", CUSTOM_ROWS)};
#undef OWNER
