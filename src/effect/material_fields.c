/* A material and its features. */
#include "effect/fields.h"

#include "effect/renderers/renderer.h"
#include "effect/sim/flipbook.h"
#include "effect/transform/plan.h"
#include "render/order.h"

static ct_renderer_type renderer_at(const ct_site *at) {
    return ct_element_at(at)->renderer.type;
}

/* A model has its own textures. */
static bool is_model(const ct_renderer_def *def) {
    return def->type == CT_RENDERER_MODEL ||
           (def->type == CT_RENDERER_CHARACTER && def->model.source == CT_MODEL_FROM_FILE);
}

/* The host draws these, or a pass that knows only the main texture. */
static bool takes_no_features(const ct_element_def *def) {
    const ct_renderer_def *renderer = &def->renderer;
    return is_model(renderer) || renderer->type == CT_RENDERER_CHARACTER ||
           renderer->type == CT_RENDERER_OWNER || renderer->type == CT_RENDERER_HOST ||
           (renderer->type == CT_RENDERER_DECAL && renderer->decal.project) ||
           (def->material.distort && ct_renderer_kind_of(renderer->type)->use.can_distort);
}

UNUSED(bare, takes_no_features(ct_element_at(at)), "on what the game draws, or with \"distort\"");

static const ct_choice FLIPBOOK_CLOCKS[] = {
    {"own", CT_FLIPBOOK_OWN}, {"shared", CT_FLIPBOOK_SHARED}, {"still", CT_FLIPBOOK_STILL}, {0}};

#define OWNER ct_flipbook_def
UNUSED(one_frame, SELF->columns * SELF->rows == 1, "without \"columns\" or \"rows\"");
UNUSED(tiled, ct_element_at(at)->material.tiled, "with \"tiled\"");
UNUSED(never_moves, !ct_flipbook_moves(&ct_element_at(at)->material),
       "unless the texture has frames or scrolls");
UNUSED(placed, ct_is_drawn_placed(ct_element_at(at)), "on an element with a transform");
UNUSED(no_restart, !SELF->restarts, "without \"restarts\"");

static const ct_field FLIPBOOK_ROWS[] = {
    FIELD(INT, columns, "Frames across the texture", .initial = {1}, LIMITS(1, 4096),
          RULES(&tiled)),
    FIELD(INT, rows, "Frames down it", .initial = {1}, LIMITS(1, 4096), RULES(&tiled)),
    FIELD(FLOAT, frame_ms, "Time on each frame", .unit = "ms", .initial = {50},
          RULES(&tiled, &one_frame)),
    FIELD(FLOAT, stop_ms, "When it stops; 0 for never", .unit = "ms", RULES(&tiled, &one_frame)),
    FIELD(ENUM, clock, "Each particle plays it, all show one frame, or each keeps its first",
          .choices = FLIPBOOK_CLOCKS, RULES(&never_moves)),
    FIELD(BOOL, random_start, "Each particle starts on a random frame", RULES(&tiled, &one_frame)),
    FIELD(BOOL, never_skips, "It falls behind rather than pass two frames in a step",
          RULES(&tiled, &one_frame, &placed)),
    FIELD(BOOL, restarts, "It starts again with each loop of the keyframes",
          RULES(&never_moves, &placed)),
    FIELD(BOOL, lags, "After a restart, the last frame shows until the next change",
          RULES(&never_moves, &placed, &no_restart)),
};
static const ct_record FLIPBOOK = {RECORD("flipbook", FLIPBOOK_ROWS)};
#undef OWNER

static const ct_choice DISTORTION_UNITS[] = {{"height", CT_DISTORT_BY_HEIGHT},
                                             {"picture", CT_DISTORT_BY_PICTURE},
                                             {"size", CT_DISTORT_BY_SIZE},
                                             {0}};

#define OWNER ct_distortion_def
UNUSED(not_by_size, SELF->unit != CT_DISTORT_BY_SIZE, "unless \"unit\" is \"size\"");
UNUSED(has_own_size, renderer_at(at) == CT_RENDERER_SPRITE || renderer_at(at) == CT_RENDERER_CROSS,
       "with this renderer, whose own size counts");

static const ct_field DISTORTION_ROWS[] = {
    FIELD(FLOAT, strength, "The greatest shift; a negative one goes the other way",
          .initial = {0.03f}, LIMITS(-1, 1)),
    FIELD(ENUM, unit,
          "That is a share of the picture's height, both its sides, or half its own size",
          .choices = DISTORTION_UNITS),
    FIELD(METRES, width, "By size: that of a renderer that does not draw quads", .initial = {1},
          RULES(&not_by_size, &has_own_size)),
    FIELD(METRES, height, "And its height", .initial = {1}, RULES(&not_by_size, &has_own_size)),
};
static const ct_record DISTORTION = {RECORD("distortion", DISTORTION_ROWS)};
#undef OWNER

/* The members of a ct_material_def that "blend" spells. */
typedef struct blending {
    ct_blend factors;
    bool subtract;
} blending;

_Static_assert(offsetof(ct_material_def, subtract) ==
                       offsetof(ct_material_def, blend) + offsetof(blending, subtract) &&
                   offsetof(ct_material_def, flipbook) ==
                       offsetof(ct_material_def, blend) + sizeof(blending),
               "a preset must cover these two members and no more");

#define BLEND_PRESET(name, source, destination)                                                    \
    {(name), &(const blending){{CT_BLEND_##source, CT_BLEND_##destination}, false}},
static const ct_preset BLENDS[] = {
    CT_NAMED_BLENDS(BLEND_PRESET) BLEND_PRESET("opaque", ONE, ZERO){
        "subtract", &(const blending){{CT_BLEND_SOURCE_ALPHA, CT_BLEND_ONE}, true}},
    {0}};

#define OWNER blending
static const ct_field BLEND_ROWS[] = {
    FIELD_AS("source", ENUM, factors.source, "What its own colour is multiplied by",
             .choices = ct_blend_factors, .initial = {CT_BLEND_SOURCE_ALPHA}),
    FIELD_AS("destination", ENUM, factors.destination, "What the picture so far is multiplied by",
             .choices = ct_blend_factors, .initial = {CT_BLEND_ONE}),
    FIELD(BOOL, subtract, "Its part is taken from the picture's", RULES(&bare)),
};
static const ct_record BLEND = {RECORD("material_blend", BLEND_ROWS), .presets = BLENDS};
#undef OWNER

static const ct_choice SHEET_LOOPS[] = {{"repeat", CT_SHEET_REPEAT},
                                        {"once", CT_SHEET_ONCE},
                                        {"back_and_forth", CT_SHEET_BACK_AND_FORTH},
                                        {0}};

#define OWNER ct_sheet_def
UNUSED(one_cell, SELF->columns * SELF->rows == 1, "without \"columns\" or \"rows\"");
UNUSED(not_main, !ct_element_at(at)->material.uv || SELF != &ct_element_at(at)->material.uv->sheet,
       "but on the main texture");

static const ct_field SHEET_ROWS[] = {
    FIELD(INT, columns, "Cells across", .initial = {1}, LIMITS(1, 4096)),
    FIELD(INT, rows, "Cells down", .initial = {1}, LIMITS(1, 4096)),
    FIELD(FLOAT, frame_ms, "Time on each cell; 0 to stay on the first", .unit = "ms",
          .initial = {50}, NOT_NEGATIVE, RULES(&one_cell)),
    FIELD(VALUE, first, "The cell that it starts on, rounded down", RULES(&one_cell)),
    FIELD(ENUM, loop, "What follows the last cell", .choices = SHEET_LOOPS, RULES(&one_cell)),
    FIELD(BOOL, blend, "Each cell fades into the next", RULES(&one_cell, &not_main)),
};
static const ct_record SHEET = {RECORD("sheet", SHEET_ROWS)};
#undef OWNER

#define OWNER ct_uv_def
static const ct_field UV_ROWS[] = {
    FIELD(VALUE, x, "Its left side, as a share of the texture"),
    FIELD(VALUE, y, "Its top"),
    FIELD(VALUE, width, "Above 1 it tiles; on a sheet, of one cell", STARTS_AS(1)),
    FIELD(VALUE, height, "Likewise", STARTS_AS(1)),
    FIELD(VALUE, scroll_x, "Widths of the texture a second"),
    FIELD(VALUE, scroll_y, "Heights of the texture a second"),
    FIELD(GROUP, sheet, "It is the first cell of a sprite sheet", .record = &SHEET),
    FIELD(FLOAT, flip_chance, "That a particle has it mirrored across", LIMITS(0, 1)),
    FIELD(FLOAT, tick_ms, "Scrolling and the sheet count whole ticks of this length", .unit = "ms",
          NOT_NEGATIVE),
};
static const ct_record UV = {RECORD("uv", UV_ROWS)};
#undef OWNER

static const ct_choice FILTERS[] = {{"linear", CT_FILTER_LINEAR},
                                    {"trilinear", CT_FILTER_TRILINEAR},
                                    {"nearest", CT_FILTER_NEAREST},
                                    {0}};
static const ct_choice WRAPS[] = {{"auto", CT_WRAP_AUTO},
                                  {"repeat", CT_WRAP_REPEAT},
                                  {"clamp", CT_WRAP_CLAMP},
                                  {"mirror", CT_WRAP_MIRROR},
                                  {0}};

UNUSED(as_main, ct_site_is_in(at, "normal"),
       "on a normal texture, which lies as the main one does");

#define OWNER ct_sampling_def
static const ct_field SAMPLING_ROWS[] = {
    FIELD(ENUM, filter, "How it is read between texels", .choices = FILTERS, RULES(&bare)),
    FIELD(ENUM, wrap, "Past its sides; by default it repeats if it is tiled, polar or has a uv",
          .choices = WRAPS, RULES(&bare)),
    FIELD(BOOL, no_mipmaps, "It is always read at full size", RULES(&bare)),
    FIELD(BOOL, polar, "u goes clockwise round the middle, and v outwards", RULES(&bare, &as_main)),
};
static const ct_record SAMPLING = {RECORD("sampling", SAMPLING_ROWS)};
#undef OWNER

/* Spelt out in each record, whose first row must be the texture for a path alone to stand for it.
 */
#define MAP_ROWS(in)                                                                               \
    FIELD_AS("texture", TEXT, in texture, "An image in the material's folder"),                    \
        FLAT(in sampling, &SAMPLING),                                                              \
        FIELD_AS("uv", LIST, in uv, "Its tiling, scrolling and sheet", AT_MOST_ONE(UV),            \
                 RULES(&as_main))

#define OWNER ct_map_def
static const ct_field PLAIN_MAP_ROWS[] = {MAP_ROWS()};
static const ct_record MAP = {RECORD("map", PLAIN_MAP_ROWS)};
#undef OWNER

#define OWNER ct_warp_def
static const ct_field WARP_ROWS[] = {
    MAP_ROWS(map.),
    FIELD(VALUE, strength, "The greatest shift, as a share of the texture", STARTS_AS(0.1f)),
};
static const ct_record WARP = {RECORD("warp", WARP_ROWS)};
#undef OWNER

static const ct_choice COMBINES[] = {{"multiply", CT_COMBINE_MULTIPLY},
                                     {"add", CT_COMBINE_ADD},
                                     {"subtract", CT_COMBINE_SUBTRACT},
                                     {"mix", CT_COMBINE_MIX},
                                     {0}};

#define OWNER ct_second_def
static const ct_field SECOND_ROWS[] = {
    MAP_ROWS(map.),
    FIELD(ENUM, combine, "How it changes red, green and blue", .choices = COMBINES),
    FIELD(LIST, mask, "Its red x alpha multiplies this texture's weight", AT_MOST_ONE(MAP)),
    FIELD(LIST, warp, "It shifts this texture and its mask", AT_MOST_ONE(WARP)),
};
static const ct_record SECOND = {RECORD("second_texture", SECOND_ROWS)};
#undef OWNER

#define OWNER ct_edge_def
UNUSED(no_width, SELF->width == 0, "without a \"width\"");

static const ct_field EDGE_ROWS[] = {
    FIELD(FLOAT, width, "How far above the threshold it reaches", NOT_NEGATIVE),
    FIELD(COLOR, color, "That its pixels take", WHITE, RULES(&no_width)),
    FIELD(FLOAT, intensity, "Multiplies that colour", .initial = {1}, RULES(&no_width)),
};
static const ct_record EDGE = {RECORD("edge", EDGE_ROWS)};
#undef OWNER

#define OWNER ct_dissolve_def
static const ct_field DISSOLVE_ROWS[] = {
    MAP_ROWS(map.),
    FIELD(VALUE, amount, "From 0, whole, to 1, gone"),
    FIELD(FLOAT, softness, "The range over which a pixel fades", NOT_NEGATIVE),
    FIELD(GROUP, edge, "The pixels that are about to go", .record = &EDGE),
};
static const ct_record DISSOLVE = {RECORD("dissolve", DISSOLVE_ROWS)};
#undef OWNER

#define OWNER ct_cutoff_def
static const ct_field CUTOFF_ROWS[] = {
    FIELD(VALUE, threshold, "Pixels with no more alpha are dropped", STARTS_AS(0.5f)),
    FIELD(GROUP, edge, "The pixels just above it", .record = &EDGE),
};
static const ct_record CUTOFF = {RECORD("cutoff", CUTOFF_ROWS)};
#undef OWNER

#define OWNER ct_rim_def
static const ct_field RIM_ROWS[] = {
    FIELD(COLOR, edge, "Where the surface is seen edge on", WHITE),
    FIELD(COLOR, facing, "Where it faces the camera", .initial = {255, 255, 255, 0}),
    FIELD(FLOAT, exponent, "Below 1 the rim is narrower, and above it wider", .initial = {1},
          NOT_NEGATIVE),
    FIELD(ENUM, combine, "How it changes red, green and blue", .choices = COMBINES),
    FIELD(BOOL, by_camera_axis, "It goes by where the camera points, not by the line to a pixel"),
};
static const ct_record RIM = {RECORD("rim", RIM_ROWS)};
#undef OWNER

static const ct_record GRADIENT_COLOR = BARE(ct_color, AS_COLOR, WHITE);

static const ct_choice CULLS[] = {
    {"none", CT_CULL_NONE}, {"back", CT_CULL_BACK}, {"front", CT_CULL_FRONT}, {0}};

#define OWNER ct_material_def
UNUSED(not_tiled, !SELF->tiled, "without \"tiled\"");
UNUSED(on_model, is_model(&ct_element_at(at)->renderer), "on a model, which takes only \"blend\"");
UNUSED(unmapped, renderer_at(at) == CT_RENDERER_ZIGZAG,
       "on a zigzag, which shows its whole texture");
UNUSED(cannot_distort, !ct_renderer_kind_of(renderer_at(at))->use.can_distort,
       "with this renderer");
UNUSED(no_distortion, !SELF->distort, "without \"distort\"");
UNUSED(unlit, !SELF->lit, "without \"lit\"");
UNUSED(hard_edge, !SELF->soft_edge, "without \"soft_edge\"");
UNUSED(no_near_fade, SELF->near_fade_length == 0, "without \"near_fade_length\"");
UNUSED(no_refraction, !SELF->refract, "without \"refract\"");
UNUSED(refracting, SELF->refract, "with \"refract\", which shows the picture as it is");
BAD_VALUE(one_color, SELF->gradient_map_count == 1, "needs at least two colours");

static const ct_field MATERIAL_ROWS[] = {
    FIELD(TEXT, texture, "An image in its folder; empty for plain white", RULES(&on_model)),
    FIELD(GROUP, blend, "How it mixes with what is behind it", .record = &BLEND),
    FIELD(GROUP, flipbook, "The texture holds the frames of an animation", .record = &FLIPBOOK,
          RULES(&on_model, &unmapped)),
    FIELD(BOOL, tiled, "The texture repeats and scrolls", RULES(&on_model)),
    FIELD(FLOAT, tiles_u, "Repeats of a tiled texture across", .initial = {1},
          RULES(&on_model, &unmapped, &not_tiled)),
    FIELD(FLOAT, tiles_v, "Repeats of a tiled texture down", .initial = {1},
          RULES(&on_model, &unmapped, &not_tiled)),
    FIELD(FLOAT, scroll_u, "Widths of a tiled texture a second",
          RULES(&on_model, &unmapped, &not_tiled)),
    FIELD(FLOAT, scroll_v, "Heights of a tiled texture a second",
          RULES(&on_model, &unmapped, &not_tiled)),
    FIELD(BOOL, flip_u, "Swap the texture's left and right", RULES(&on_model, &unmapped)),
    FIELD(BOOL, flip_v, "Swap its top and bottom", RULES(&on_model, &unmapped)),
    FIELD(BOOL, swap_uv, "Swap its axes", RULES(&on_model, &unmapped)),
    FIELD(BOOL, depth_test, "Solid things hide it", .initial = {1}, RULES(&on_model)),
    FIELD(BOOL, soft_edge, "It fades near solid things", RULES(&on_model)),
    FIELD(BOOL, distort, "It displaces the picture and is not drawn", RULES(&cannot_distort)),
    FIELD(GROUP, distortion, "How far it does so", .record = &DISTORTION,
          RULES(&cannot_distort, &no_distortion)),
    FIELD(INT, layer, "Higher layers are drawn later", LIMITS(-CT_MOST_LAYER, CT_MOST_LAYER),
          RULES(&on_model)),

    FIELD(TEXT, folder, "Of its textures, from the game's root; empty for gfx/textures",
          RULES(&on_model)),
    FIELD(LIST, uv, "The texture's tiling, scrolling and sheet", AT_MOST_ONE(UV), RULES(&bare)),
    FLAT(sampling, &SAMPLING),
    FIELD(BOOL, no_stand_in, "A missing texture is plain white", RULES(&bare)),
    FIELD(LIST, warp, "It shifts the texture and the mask", AT_MOST_ONE(WARP), RULES(&bare)),
    FIELD(LIST, mask, "Its red x alpha multiplies alpha", AT_MOST_ONE(MAP), RULES(&bare)),
    FIELD(LIST, second, "A second texture", AT_MOST_ONE(SECOND), RULES(&bare)),
    FIELD(LIST, gradient_map, "Colours that the textures' brightness x alpha picks from",
          ITEMS(GRADIENT_COLOR, gradient_map_count, CT_MOST_GRADIENT_COLORS),
          RULES(&bare, &refracting, &one_color)),
    FIELD(BOOL, lit, "The game's light falls on it", RULES(&bare, &refracting)),
    FIELD(LIST, normal, "A normal texture", AT_MOST_ONE(MAP), RULES(&bare, &refracting, &unlit)),
    FIELD(LIST, rim, "A colour by how squarely it faces the camera", AT_MOST_ONE(RIM),
          RULES(&bare, &refracting)),
    FIELD(VALUE, intensity, "Multiplies red, green and blue, which may pass 1", STARTS_AS(1),
          .hashed_from_start = true, RULES(&bare, &refracting)),
    FIELD(BOOL, clamp_intensity, "They are held to 1 before blending", RULES(&bare)),
    FIELD(LIST, dissolve, "A texture eats it away", AT_MOST_ONE(DISSOLVE), RULES(&bare)),
    FIELD(METRES, soft_distance, "Over which a soft edge fades; 0 for half a metre", NOT_NEGATIVE,
          RULES(&bare, &hard_edge)),
    FIELD(METRES, near_fade_start, "The depth at which it starts to show",
          RULES(&bare, &no_near_fade)),
    FIELD(METRES, near_fade_length, "Over which it fades in from there", RULES(&bare)),
    FIELD(LIST, cutoff, "Faint pixels are dropped", AT_MOST_ONE(CUTOFF), RULES(&bare)),
    FIELD(BOOL, alpha_test, "Pixels with no alpha are dropped", RULES(&bare)),
    FIELD(BOOL, depth_write, "It hides what is drawn behind it later", RULES(&bare)),
    FIELD(ENUM, cull, "The faces that are dropped; a front is clockwise", .choices = CULLS,
          RULES(&bare)),
    FIELD(BOOL, refract, "It shows what has been drawn so far, shifted", RULES(&bare)),
    FIELD(METRES, refraction, "The greatest shift along its surface", RULES(&bare, &no_refraction)),
};
const ct_record ct_material_record = {RECORD("material", MATERIAL_ROWS)};
#undef OWNER

ct_uv_def ct_uv_default(void) {
    ct_uv_def def;
    ct_record_reset(&UV, &def, 0);
    return def;
}

ct_warp_def ct_warp_default(void) {
    ct_warp_def def;
    ct_record_reset(&WARP, &def, 0);
    return def;
}

ct_dissolve_def ct_dissolve_default(void) {
    ct_dissolve_def def;
    ct_record_reset(&DISSOLVE, &def, 0);
    return def;
}

ct_cutoff_def ct_cutoff_default(void) {
    ct_cutoff_def def;
    ct_record_reset(&CUTOFF, &def, 0);
    return def;
}

ct_rim_def ct_rim_default(void) {
    ct_rim_def def;
    ct_record_reset(&RIM, &def, 0);
    return def;
}
