/* What every element has, and which body goes with which type. */
#include "import/angelica/fields/element_rules.h"

#include <limits.h>
#include <string.h>

_Static_assert(sizeof(ct_gfx_element) <= sizeof(ct_record_room), "make the room larger");

/* In the order of the bits in tables.h. */
static const ct_choice ELEMENT_TYPES[] = {
    {"decal", CT_GFX_DECAL},
    {"sprite", CT_GFX_SPRITE},
    {"billboard", CT_GFX_BILLBOARD},
    {"trail", CT_GFX_TRAIL},
    {"extended_trail", CT_GFX_EXTENDED_TRAIL},
    {"point_emitter", CT_GFX_POINT_EMITTER},
    {"box_emitter", CT_GFX_BOX_EMITTER},
    {"mesh_emitter", CT_GFX_MESH_EMITTER},
    {"ellipsoid_emitter", CT_GFX_ELLIPSOID_EMITTER},
    {"cylinder_emitter", CT_GFX_CYLINDER_EMITTER},
    {"curve_emitter", CT_GFX_CURVE_EMITTER},
    {"skeleton_emitter", CT_GFX_SKELETON_EMITTER},
    {"light", CT_GFX_LIGHT},
    {"ring", CT_GFX_RING},
    {"lightning", CT_GFX_LIGHTNING},
    {"bolt", CT_GFX_BOLT},
    {"extended_lightning", CT_GFX_EXTENDED_LIGHTNING},
    {"model", CT_GFX_MODEL},
    {"sound", CT_GFX_SOUND},
    {"lightning_trail", CT_GFX_LIGHTNING_TRAIL},
    {"paraboloid", CT_GFX_PARABOLOID},
    {"container", CT_GFX_CONTAINER},
    {"grid_decal", CT_GFX_GRID_DECAL},
    {"grid_sprite", CT_GFX_GRID_SPRITE},
    {"physics_particles", CT_GFX_PHYSICS_PARTICLES},
    {"physics_points", CT_GFX_PHYSICS_POINTS},
    {"character_model", CT_GFX_CHARACTER_MODEL},
    {"ribbon", CT_GFX_RIBBON},
    {"model_proxy", CT_GFX_MODEL_PROXY},
    {"custom", CT_GFX_CUSTOM},
    {0},
};

/* An emitter that stops by itself lasts until its last particle dies. */
static void fit_key_point(const void *owner, void *item) {
    const ct_gfx_element *element = owner;
    if (!ct_gfx_element_is(element, EMITTERS)) return;
    const ct_gfx_emitter *emitter = &element->emitter;
    bool streams = emitter->rate > 0;
    if (streams ? emitter->emit_ms <= 0 : emitter->burst <= 0) return;
    double span_ms = ceil(emitter->life_ms) + (streams ? emitter->emit_ms : 0);
    ((ct_gfx_key_point *)item)->span_ms = span_ms >= 0 && span_ms < INT_MAX ? (int)span_ms : -1;
}

#define OWNER ct_gfx_element
UNUSED(placeless, ASK(ct_gfx_element_is_dummy) && !ASK(ct_gfx_element_pose_used),
       "on a dummy of this type");

static const ct_field TIMELINE_ROWS[] = {
    ROW(MS, start_ms, "StartTime", "The wait before the first pass", RULES(&ct_on_dummy)),
    ROW(LIST, key_points, "KEYPOINTCOUNT", "Its timeline; a single one's fields may stand here",
        .unwrap = fit_key_point, ITEMS(ct_gfx_key_point_record, key_point_count, MOST_KEY_POINTS),
        RULES(&placeless)),
};
static const ct_record TIMELINE = {RECORD("timeline", TIMELINE_ROWS)};

#define BODY(member, types)                                                                        \
    FLAT(member, &ct_gfx_##member##_record, .only = (types), .in_union = true)

/* These go to the host with all their fields. */
static bool is_handed_over(const ct_gfx_element *element) {
    return ct_gfx_element_is(element, MODELS | PHYSICS | CUSTOM_ELEMENT) ||
           ct_gfx_element_is_projected(element);
}

static bool has_own_cells(const ct_gfx_element *element) {
    return ct_gfx_element_is(element, EMITTERS) &&
           (element->emitter.own_sheet || element->emitter.random_cell);
}

static bool shows_age(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    if (is_handed_over(element) || (ct_gfx_element_is(element, EXTENDED_LIGHTNING) &&
                                    element->lightning.grow && ct_gfx_element_curve(element)))
        return true;
    if (ct_gfx_element_is(element, NO_SHEET) || ct_gfx_element_dummy(effect, element)) return false;
    if (ct_gfx_element_is_tiled(effect, element))
        return element->scroll_u != 0 || element->scroll_v != 0;
    return ct_gfx_element_has_cells(effect, element) && !has_own_cells(element);
}

static bool is_named_as_dummy(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    for (int i = 0; *element->name && i < effect->element_count; i++) {
        const ct_gfx_element *user = &effect->elements[i];
        if (strcmp(user->dummy, element->name) == 0 && ct_gfx_element_is(user, EMITTERS))
            return ct_gfx_element_named(effect, element->name) == element;
    }
    return false;
}

static bool follows_dummy(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    const ct_gfx_element *leader = ct_gfx_element_named(effect, element->follow);
    return leader && ct_gfx_element_is_dummy(effect, leader);
}

static bool names_unfit_dummy(const ct_gfx_effect *effect, const ct_gfx_element *element) {
    const ct_gfx_element *dummy = ct_gfx_element_named(effect, element->dummy);
    return dummy && !ct_gfx_element_is(dummy, CAN_BE_DUMMIES);
}

static bool is_missing(const ct_site *at) {
    const char *name = *(const char *const *)((const char *)at->value + at->field->offset);
    return *name && !ct_gfx_element_named(EFFECT, name);
}

static void offer_names(const ct_site *at, ct_suggestion *suggestion) {
    const ct_gfx_effect *effect = EFFECT;
    for (const ct_gfx_element *other = effect->elements;
         other < effect->elements + effect->element_count; other++) {
        if (*other->name && other != SELF) ct_suggestion_offer(suggestion, other->name);
    }
}

NOT_ON(undrawn, UNDRAWN);
NOT_ON(untextured, UNDRAWN | MODELS);
NOT_ON(sheetless, NO_SHEET);
NOT_ON(unflipped, NO_SHEET | RING | PARABOLOID);
NOT_ON(unseen, SOUND);
ONLY_ON(undistorting, CAN_DISTORT);
ONLY_ON(no_emitter, EMITTERS);
UNUSED(not_run, !is_handed_over(SELF), "on this type of element: it is stored, but not run");
UNUSED(untiled, !ASK(ct_gfx_element_is_tiled), "without \"tiled\"");
UNUSED(still_cells, has_own_cells(SELF) && !SELF->emitter.own_sheet,
       "with \"random_cell\" and no \"own_sheet\"");
UNUSED(own_cells, has_own_cells(SELF), "with \"own_sheet\" or \"random_cell\"");
UNUSED(ageless, !shows_age(EFFECT, SELF), "without a sheet or a scrolling texture");
UNUSED(in_world, ct_gfx_element_has_fed_ends(SELF) && !ct_gfx_element_curve(SELF),
       "with \"host_start\" or \"host_end\"");
UNUSED(on_bones, ct_gfx_element_is_on_bones(SELF), "on this type of element");
BAD_VALUE(never_repeated,
          SELF->repeats != 0 && SELF->repeats != 1 && ct_gfx_element_is_endless(SELF),
          "does nothing without a \"duration_ms\"");
BAD_VALUE(no_layer, SELF->layer<0 || SELF->layer> 8, "is not from 0 to 8, so it is drawn first");
BAD_VALUE(idle_dummy, SELF->is_dummy && !ASK(is_named_as_dummy),
          "keeps it from playing, as no emitter names it in \"dummy\"");
BAD_VALUE(dummy_anyway, !SELF->is_dummy && ASK(ct_gfx_element_is_dummy),
          "is overruled, as an emitter names it in \"dummy\"");
BAD_VALUE(tiled_anyway, !SELF->tiled && ASK(ct_gfx_element_is_tiled),
          "is overruled by \"scroll_u\" or \"scroll_v\"");
BAD_NAME(no_element, is_missing(at), "names no element", offer_names);
BAD_NAME(dummy_leader, ASK(follows_dummy), "names a dummy, which has no place of its own");
BAD_NAME(unfit_dummy, ASK(names_unfit_dummy),
         "must name a trail, a ribbon, a ring, a container, a model or a custom element");
BAD_NAME(unmarked_dummy, *SELF->dummy && !ASK(ct_gfx_element_dummy),
         "names an element without \"is_dummy\"");

#define AS_MATERIAL &untextured, &ct_with_dummy
#define AS_SHEET &sheetless, &ct_with_dummy

static const ct_field ELEMENT_ROWS[] = {
    ROW(ENUM, type, "GFXELEMENTID", "What it is", .selects = true, .choices = ELEMENT_TYPES),
    ROW(TEXT, name, "Name", "By which other elements and the game refer to it"),
    ROW(GROUP, blend, NULL, "How it mixes with what is behind it", .record = &ct_blend_record,
        RULES(&undrawn, &ct_with_dummy)),
    ROW(INT, repeats, "RepeatCount", "Passes through the key points", .endless = true,
        .initial = {1}, NOT_NEGATIVE, RULES(&ct_on_dummy, &never_repeated)),
    ROW(MS, repeat_delay_ms, "RepeatDelay", "The wait between passes",
        RULES(&ct_on_dummy, &ct_single_pass)),
    ROW(TEXT, texture, "TexFile", "An image under gfx/textures/; empty for plain white",
        RULES(AS_MATERIAL)),
    ROW(TEXT, follow, "BindEle", "The element whose position and orientation it takes", .from = 4,
        RULES(&ct_on_dummy, &no_element, &dummy_leader)),
    ROW(BOOL, depth_test, "ZEnable", "Solid things hide it", .from = 8, .initial = {1},
        RULES(AS_MATERIAL)),
    ROW(BOOL, tilt_to_ground, "MatchGrnd", "Near the ground, it tilts with it", .from = 22,
        RULES(&ct_on_dummy, &in_world)),
    ROW(BOOL, drop_to_ground, "GroundHeight", "It plays at the height of the ground", .from = 57,
        RULES(&ct_on_dummy, &on_bones, &in_world)),
    ROW(INT, sheet_rows, "TexRow", "Rows of a sheet, or repeats of a tiled texture", .from = 9,
        .initial = {1}, LIMITS(0, 4096), RULES(AS_SHEET)),
    ROW(INT, sheet_columns, "TexCol", "Columns, or repeats", .from = 9, .initial = {1},
        LIMITS(0, 4096), RULES(AS_SHEET)),
    ROW(MS, sheet_interval_ms, "TexInterval", "Time on each cell", .from = 9, .initial = {50},
        RULES(AS_SHEET, &ct_without_cells, &still_cells)),
    ROW(INT, min_quality, "Priority", "The lowest quality, 0 to 4, that draws it", .from = 28,
        ABSENT(4), RULES(&unseen)),
    ROW(METRES, max_distance, NULL, "From the camera, past which it is off; 0 for none",
        .only = ~(uint32_t)SOUND, NOT_NEGATIVE, .native = true, RULES(&ct_on_screen)),
    ROW(BOOL, is_dummy, "IsDummy", "It plays only as an emitter's particles", .from = 32,
        RULES(&idle_dummy, &dummy_anyway)),
    ROW(TEXT, dummy, "DummyEle", "The element that its particles are copies of", .from = 32,
        RULES(&no_emitter, &no_element, &unfit_dummy, &unmarked_dummy)),
    ROW(BOOL, distort, "Warp", "It displaces the picture and is not drawn", .from = 33,
        RULES(&undistorting, &ct_with_dummy)),
    ROW(BOOL, tiled, "TileMode", "The texture repeats and scrolls", .from = 34,
        RULES(AS_MATERIAL, &tiled_anyway)),
    ROW(FLOAT, scroll_u, "TexSpeed", "Widths of a tiled texture a second", .from = 34,
        RULES(AS_SHEET, &untiled)),
    ROW(FLOAT, scroll_v, "TexSpeed", "Heights of a tiled texture a second", .from = 34,
        RULES(AS_SHEET, &untiled)),
    ROW(BOOL, flip_u, "UReverse", "Swap the texture's left and right", .from = 41,
        RULES(&unflipped, &ct_with_dummy)),
    ROW(BOOL, flip_v, "VReverse", "Swap its top and bottom", .from = 41,
        RULES(&unflipped, &ct_with_dummy)),
    ROW(BOOL, swap_uv, "UVExchg", "Swap its axes", .from = 41, RULES(&unflipped, &ct_with_dummy)),
    ROW(INT, layer, "RenderLayer", "Drawn in the order 7, 5, 3, 1, 0, 2, 4, 6, 8", .from = 45,
        RULES(AS_MATERIAL, &no_layer)),
    ROW(BOOL, full_size_texture, "NoDownSample", "Only kept", .from = 58, NOT_PLAYED),
    ROW(BOOL, reset_each_pass, "ResetLoopEnd", "Its age and its sheet start again", .from = 74,
        RULES(&ct_on_dummy, &ct_single_pass, &ageless)),
    ROW(MS, sheet_stop_ms, "TexAnimMaxTime", "When the sheet stops; 0 for never", .from = 75,
        RULES(AS_SHEET, &ct_without_cells, &own_cells)),
    ROW(GROUP, old_shader, NULL, "Kept for the host", .record = &ct_gfx_old_shader_record,
        .from = 91, RULES(&not_run)),
    ROW(BOOL, lasts_in_fade, "CanDoFadeOut", "It stays while the effect fades out", .from = 92,
        .initial = {1}, RULES(&ct_on_dummy)),
    ROW(BOOL, soft_edge, "SoftEdge", "It fades near solid things", .from = 104, RULES(AS_MATERIAL)),
    ROW(BOOL, inner_light, "UseInnerLight", "Only kept", .from = 118, NOT_PLAYED),
    ROW(GROUP, shader, NULL, "Kept for the host", .record = &ct_gfx_shader_record, .from = 105,
        RULES(&not_run)),
    TRACK_SET(109, "Values that change with its age", RULES(&not_run)),

    BODY(decal, DECALS),
    BODY(trail, TRAILS_AND_RIBBON),
    BODY(emitter, EMITTERS),
    BODY(light, LIGHT),
    BODY(ring, RING),
    BODY(lightning, LIGHTNINGS),
    BODY(bolt, BOLT),
    BODY(lightning_trail, LIGHTNING_TRAIL),
    BODY(paraboloid, PARABOLOID),
    BODY(grid, GRIDS),
    BODY(container, CONTAINER),
    BODY(sound, SOUND),
    BODY(model_proxy, MODEL_PROXY),
    BODY(physics, PHYSICS),
    FLAT(model, &ct_gfx_model_element_record, .only = MODEL | CHARACTER_MODEL, .in_union = true),
    FLAT(custom, &ct_gfx_custom_element_record, .only = CUSTOM_ELEMENT, .in_union = true),

    /* Some games' files leave the whole timeline out. */
    {AS_GROUP, .record = &TIMELINE, .key = "StartTime", .optional = true},
};

static void settle_element(void *value, int version) {
    ct_gfx_element *element = value;
    if (element->type == CT_GFX_EXTENDED_TRAIL && version < 87) {
        element->trail.mode = CT_TRAIL_SPLINE;
    }
}

const ct_record ct_gfx_element_record = {RECORD("element", ELEMENT_ROWS), .settle = settle_element};
#undef OWNER

ct_gfx_element ct_gfx_element_default(ct_gfx_element_type type) {
    ct_gfx_element def;
    ct_record_reset(&ct_gfx_element_record, &def, (int)type);
    return def;
}
