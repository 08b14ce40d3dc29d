/* What every element has, and which body goes with which type. */
#include "fields/tables.h"

#include <limits.h>

_Static_assert(sizeof(ct_element_def) <= sizeof(ct_record_room), "make the room larger");

/* In the order of the bits in tables.h. */
static const ct_choice ELEMENT_TYPES[] = {
    {"decal", CT_ELEMENT_DECAL},
    {"sprite", CT_ELEMENT_SPRITE},
    {"billboard", CT_ELEMENT_BILLBOARD},
    {"trail", CT_ELEMENT_TRAIL},
    {"extended_trail", CT_ELEMENT_EXTENDED_TRAIL},
    {"point_emitter", CT_ELEMENT_POINT_EMITTER},
    {"box_emitter", CT_ELEMENT_BOX_EMITTER},
    {"mesh_emitter", CT_ELEMENT_MESH_EMITTER},
    {"ellipsoid_emitter", CT_ELEMENT_ELLIPSOID_EMITTER},
    {"cylinder_emitter", CT_ELEMENT_CYLINDER_EMITTER},
    {"curve_emitter", CT_ELEMENT_CURVE_EMITTER},
    {"skeleton_emitter", CT_ELEMENT_SKELETON_EMITTER},
    {"light", CT_ELEMENT_LIGHT},
    {"ring", CT_ELEMENT_RING},
    {"lightning", CT_ELEMENT_LIGHTNING},
    {"bolt", CT_ELEMENT_BOLT},
    {"extended_lightning", CT_ELEMENT_EXTENDED_LIGHTNING},
    {"model", CT_ELEMENT_MODEL},
    {"sound", CT_ELEMENT_SOUND},
    {"lightning_trail", CT_ELEMENT_LIGHTNING_TRAIL},
    {"paraboloid", CT_ELEMENT_PARABOLOID},
    {"container", CT_ELEMENT_CONTAINER},
    {"grid_decal", CT_ELEMENT_GRID_DECAL},
    {"grid_sprite", CT_ELEMENT_GRID_SPRITE},
    {"physics_particles", CT_ELEMENT_PHYSICS_PARTICLES},
    {"physics_points", CT_ELEMENT_PHYSICS_POINTS},
    {"character_model", CT_ELEMENT_CHARACTER_MODEL},
    {"ribbon", CT_ELEMENT_RIBBON},
    {"model_proxy", CT_ELEMENT_MODEL_PROXY},
    {"custom", CT_ELEMENT_CUSTOM},
    {0},
};

static const ct_choice BLEND_FACTORS[] = {
    {"zero", CT_BLEND_ZERO},
    {"one", CT_BLEND_ONE},
    {"source_color", CT_BLEND_SOURCE_COLOR},
    {"inverse_source_color", CT_BLEND_INVERSE_SOURCE_COLOR},
    {"source_alpha", CT_BLEND_SOURCE_ALPHA},
    {"inverse_source_alpha", CT_BLEND_INVERSE_SOURCE_ALPHA},
    {"destination_alpha", CT_BLEND_DESTINATION_ALPHA},
    {"inverse_destination_alpha", CT_BLEND_INVERSE_DESTINATION_ALPHA},
    {"destination_color", CT_BLEND_DESTINATION_COLOR},
    {"inverse_destination_color", CT_BLEND_INVERSE_DESTINATION_COLOR},
    {"source_alpha_saturated", CT_BLEND_SOURCE_ALPHA_SATURATED},
    {"both_source_alpha", CT_BLEND_BOTH_SOURCE_ALPHA},
    {"both_inverse_source_alpha", CT_BLEND_BOTH_INVERSE_SOURCE_ALPHA},
    {0},
};

static const ct_preset BLENDS[] = {
    {"additive", &(const ct_blend){CT_BLEND_SOURCE_ALPHA, CT_BLEND_ONE}},
    {"normal", &(const ct_blend){CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA}},
    {"screen", &(const ct_blend){CT_BLEND_ONE, CT_BLEND_INVERSE_SOURCE_COLOR}},
    {"add_color", &(const ct_blend){CT_BLEND_ONE, CT_BLEND_ONE}},
    {"premultiplied", &(const ct_blend){CT_BLEND_ONE, CT_BLEND_INVERSE_SOURCE_ALPHA}},
    {"multiply", &(const ct_blend){CT_BLEND_DESTINATION_COLOR, CT_BLEND_ZERO}},
    {0},
};

#define OWNER ct_blend
static const ct_field BLEND_ROWS[] = {
    ROW(ENUM, source, "SrcBlend", "What its own colour is multiplied by", .choices = BLEND_FACTORS,
        .lenient = true, .initial = {CT_BLEND_SOURCE_ALPHA}),
    ROW(ENUM, destination, "DestBlend", "What the picture so far is multiplied by",
        .choices = BLEND_FACTORS, .lenient = true, .initial = {CT_BLEND_ONE}),
};
static const ct_record BLEND = {RECORD("blend", BLEND_ROWS), .presets = BLENDS};
#undef OWNER

/* An emitter that stops by itself lasts until its last particle dies. */
static void fit_key_point(const void *owner, void *item) {
    const ct_element_def *element = owner;
    if (!(ct_record_variant(&ct_element_record, element, 0) & EMITTERS)) return;
    const ct_emitter_def *emitter = &element->emitter;
    bool streams = emitter->rate > 0;
    if (streams ? emitter->emit_ms <= 0 : emitter->burst <= 0) return;
    double span_ms = ceil(emitter->life_ms) + (streams ? emitter->emit_ms : 0);
    ((ct_key_point_def *)item)->span_ms = span_ms >= 0 && span_ms < INT_MAX ? (int)span_ms : -1;
}

#define OWNER ct_element_def
static const ct_field TIMELINE_ROWS[] = {
    ROW(MS, start_ms, "StartTime", "The wait before the first pass"),
    ROW(LIST, key_points, "KEYPOINTCOUNT", "Its timeline; a single one's fields may stand here",
        .unwrap = fit_key_point, ITEMS(ct_key_point_record, key_point_count, MOST_KEY_POINTS)),
};
static const ct_record TIMELINE = {RECORD("timeline", TIMELINE_ROWS)};

#define BODY(member, types) FLAT(member, &ct_##member##_record, .only = (types), .in_union = true)

static const ct_field ELEMENT_ROWS[] = {
    ROW(ENUM, type, "GFXELEMENTID", "What it is", .selects = true, .choices = ELEMENT_TYPES),
    ROW(TEXT, name, "Name", "By which other elements and the game refer to it"),
    ROW(GROUP, blend, NULL, "How it mixes with what is behind it", .record = &BLEND),
    ROW(INT, repeats, "RepeatCount", "Passes through the key points", .endless = true,
        .initial = {1}, NOT_NEGATIVE),
    ROW(MS, repeat_delay_ms, "RepeatDelay", "The wait between passes"),
    ROW(TEXT, texture, "TexFile", "An image under gfx/textures/; empty for plain white"),
    ROW(TEXT, follow, "BindEle", "The element whose position and orientation it takes", .from = 4),
    ROW(BOOL, depth_test, "ZEnable", "Solid things hide it", .from = 8, .initial = {1}),
    ROW(BOOL, tilt_to_ground, "MatchGrnd", "Near the ground, it tilts with it", .from = 22),
    ROW(BOOL, drop_to_ground, "GroundHeight", "It plays at the height of the ground", .from = 57),
    ROW(INT, sheet_rows, "TexRow", "Rows of a sheet, or repeats of a tiled texture", .from = 9,
        .initial = {1}, LIMITS(0, 4096)),
    ROW(INT, sheet_columns, "TexCol", "Columns, or repeats", .from = 9, .initial = {1},
        LIMITS(0, 4096)),
    ROW(MS, sheet_interval_ms, "TexInterval", "Time on each cell", .from = 9, .initial = {50}),
    ROW(INT, min_quality, "Priority", "The lowest quality, 0 to 4, that draws it", .from = 28,
        ABSENT(4)),
    ROW(METRES, max_distance, NULL, "From the camera, past which it is off; 0 for none",
        .only = ~(uint32_t)SOUND, NOT_NEGATIVE),
    ROW(BOOL, is_dummy, "IsDummy", "It plays only as an emitter's particles", .from = 32),
    ROW(TEXT, dummy, "DummyEle", "The element that its particles are copies of", .from = 32),
    ROW(BOOL, distort, "Warp", "It displaces the picture and is not drawn", .from = 33),
    ROW(BOOL, tiled, "TileMode", "The texture repeats and scrolls", .from = 34),
    ROW(FLOAT, scroll_u, "TexSpeed", "Widths of a tiled texture a second", .from = 34),
    ROW(FLOAT, scroll_v, "TexSpeed", "Heights of a tiled texture a second", .from = 34),
    ROW(BOOL, flip_u, "UReverse", "Swap the texture's left and right", .from = 41),
    ROW(BOOL, flip_v, "VReverse", "Swap its top and bottom", .from = 41),
    ROW(BOOL, swap_uv, "UVExchg", "Swap its axes", .from = 41),
    ROW(INT, layer, "RenderLayer", "Drawn in the order 7, 5, 3, 1, 0, 2, 4, 6, 8", .from = 45),
    ROW(BOOL, full_size_texture, "NoDownSample", "Only kept", .from = 58),
    ROW(BOOL, reset_each_pass, "ResetLoopEnd", "Its age and its sheet start again", .from = 74),
    ROW(MS, sheet_stop_ms, "TexAnimMaxTime", "When the sheet stops; 0 for never", .from = 75),
    ROW(GROUP, old_shader, NULL, "Kept for the host", .record = &ct_old_shader_record, .from = 91),
    ROW(BOOL, lasts_in_fade, "CanDoFadeOut", "It stays while the effect fades out", .from = 92,
        .initial = {1}),
    ROW(BOOL, soft_edge, "SoftEdge", "It fades near solid things", .from = 104),
    ROW(BOOL, inner_light, "UseInnerLight", "Only kept", .from = 118),
    ROW(GROUP, shader, NULL, "Kept for the host", .record = &ct_shader_record, .from = 105),
    TRACK_SET(109, "Values that change with its age"),

    BODY(decal, DECALS),
    BODY(trail, TRAIL | EXTENDED_TRAIL | RIBBON),
    BODY(emitter, EMITTERS),
    BODY(light, LIGHT),
    BODY(ring, RING),
    BODY(lightning, LIGHTNING | EXTENDED_LIGHTNING),
    BODY(bolt, BOLT),
    BODY(lightning_trail, LIGHTNING_TRAIL),
    BODY(paraboloid, PARABOLOID),
    BODY(grid, GRIDS),
    BODY(container, CONTAINER),
    BODY(sound, SOUND),
    BODY(model_proxy, MODEL_PROXY),
    BODY(physics, PHYSICS_PARTICLES | PHYSICS_POINTS),
    FLAT(model, &ct_model_element_record, .only = MODEL | CHARACTER_MODEL, .in_union = true),
    FLAT(custom, &ct_custom_element_record, .only = CUSTOM_ELEMENT, .in_union = true),

    /* Some games' files leave the whole timeline out. */
    {AS_GROUP, .record = &TIMELINE, .key = "StartTime", .optional = true},
};

static void settle_element(void *value, int version) {
    ct_element_def *element = value;
    if (element->type == CT_ELEMENT_EXTENDED_TRAIL && version < 87) {
        element->trail.mode = CT_TRAIL_SPLINE;
    }
}

const ct_record ct_element_record = {RECORD("element", ELEMENT_ROWS), .settle = settle_element};
#undef OWNER

ct_element_def ct_element_default(ct_element_type type) {
    ct_element_def def;
    ct_record_reset(&ct_element_record, &def, (int)type);
    return def;
}
