/* The elements that are one surface: decals, grids, rings and paraboloids. */
#include "import/angelica/fields/element_rules.h"

/* Up to version 8, a decal held the lines of its element's texture sheet. */
#define OLD_SHEET_LINE(member, ...)                                                                \
    {                                                                                              \
        AS_INT, .alias = true, .until = 8,                                                         \
                .offset =                                                                          \
                    (int)offsetof(ct_gfx_element, member) - (int)offsetof(ct_gfx_element, decal),  \
                .key = __VA_ARGS__                                                                 \
    }

#define OWNER ct_gfx_decal
ONLY_ON(no_decal, DECAL);
ONLY_ON(no_sprite, SPRITE | GRID_SPRITE);
NOT_ON(on_billboard, BILLBOARD);
UNUSED(unprojected, !SELF->project, "without \"project\"");
UNUSED(off_ground, !ELEMENT->tilt_to_ground, "without \"tilt_to_ground\"");
UNUSED(facing_camera, SELF->face_camera, "with \"face_camera\"");
UNUSED(only_tilted, SELF->tilt_only, "with \"tilt_only\"");

#define AS_DRAPE &no_decal, &ct_when_projected, &off_ground, &facing_camera

static const ct_field DECAL_ROWS[] = {
    ROW(METRES, half_width, "Width", "Half its width", .initial = {0.5f}),
    ROW(METRES, half_height, "Height", "Half its height", .initial = {0.5f}),
    OLD_SHEET_LINE(sheet_rows, "TexRow", LIMITS(0, 4096)),
    OLD_SHEET_LINE(sheet_columns, "TexCol", LIMITS(0, 4096)),
    OLD_SHEET_LINE(sheet_interval_ms, "TexInterval", .step = 50),
    ROW(BOOL, face_camera, "RotFromView", "A decal turns about its z axis towards the camera",
        RULES(&no_decal, &ct_when_projected)),
    ROW(BOOL, tilt_only, "GrndNormOnly", "On the ground it tilts, but is not draped", .from = 26,
        RULES(AS_DRAPE)),
    ROW(BOOL, fixed_width, "NoScale", "The key point's scale leaves its width", .from = 36,
        RULES(&on_billboard, &ct_when_projected, &ct_unscaled)),
    ROW(BOOL, fixed_height, "NoScale", "And its height", .from = 36,
        RULES(&on_billboard, &ct_when_projected, &ct_unscaled)),
    ROW(FLOAT, pivot_x, "OrgPt", "0 to 1 across the picture", .from = 36, .initial = {0.5f},
        RULES(&on_billboard, &ct_when_projected)),
    ROW(FLOAT, pivot_y, "OrgPt", "0 to 1 along its height", .from = 36, .initial = {0.5f},
        RULES(&on_billboard, &ct_when_projected)),
    ROW(METRES, depth_offset, "ZOffset", "A sprite is depth-tested this much nearer", .from = 42,
        RULES(&no_sprite, &ct_when_projected, &ct_on_screen)),
    ROW(BOOL, project, "MatchSurface", "It is projected on to the scene", .from = 54),
    ROW(BOOL, projection_turns, "SurfaceUseParentDir", "With the effect", .from = 86,
        RULES(&unprojected)),
    ROW(FLOAT, max_extent, "MaxExtent", "Only kept", .from = 55, NOT_PLAYED),
    ROW(BOOL, drape_turns, "YawEffect", "A draped decal turns with the effect", .from = 61,
        RULES(AS_DRAPE, &only_tilted)),
    ROW(BOOL, pixel_size, "ScreenSpace", "A sprite's sizes are in pixels", .from = 115,
        RULES(&no_sprite, &ct_when_projected, &ct_on_screen)),
};
const ct_record ct_gfx_decal_record = {RECORD("decal", DECAL_ROWS)};
#undef OWNER

#define OWNER ct_grid_vertex
static const ct_field VERTEX_ROWS[] = {
    ROW(POINT, position, "", "In the element's space", .spaced = true),
    ROW(COLOR, color, "dwColor", "Multiplies the element's colour", .hex = true, WHITE),
};
static const ct_record VERTEX = {RECORD("grid_vertex", VERTEX_ROWS)};
#undef OWNER

#define VERTICES ITEMS(VERTEX, vertex_count, MOST_GRID_SIDE *MOST_GRID_SIDE)

#define OWNER ct_grid_key
static const ct_field GRID_KEY_ROWS[] = {
    ROW(MS, time_ms, NULL, "When in a pass it has this shape"),
    ROW(LIST, vertices, NULL, "Row by row", VERTICES),
};
static const ct_record GRID_KEY = {RECORD("grid_key", GRID_KEY_ROWS)};
#undef OWNER

static int grid_size(const void *value) {
    const ct_gfx_grid *grid = value;
    return grid->columns * grid->rows;
}

static const char *check_grid(const void *value) {
    const ct_gfx_grid *grid = value;
    if (grid->vertex_count != grid_size(grid)) return "needs columns times rows vertices";
    for (int i = 0; i < grid->key_count; i++) {
        if (grid->keys[i].vertex_count != grid->vertex_count) {
            return "needs columns times rows vertices in every key";
        }
    }
    return NULL;
}

#define OWNER ct_gfx_grid
ONLY_ON(no_grid_decal, GRID_DECAL);
UNUSED(own_strength, !EFFECT->angelica_version || !ELEMENT->distort || !TYPE_IS(GRID_SPRITE),
       "except on a grid sprite from a .gfx that distorts");
UNUSED(draped, SELF->always_draped, "with \"always_draped\"");
UNUSED(undraped, !SELF->always_draped && !ELEMENT->tilt_to_ground,
       "without \"always_draped\" or \"tilt_to_ground\"");

static const ct_field GRID_ROWS[] = {
    ROW(INT, columns, "wNumber", "Vertices in a row", LIMITS(0, MOST_GRID_SIDE)),
    ROW(INT, rows, "hNumber", "Rows of vertices", LIMITS(0, MOST_GRID_SIDE)),
    ROW(LIST, vertices, NULL, "Row by row", .length = grid_size, VERTICES),
    ROW(METRES, editor_spacing, "fGridSize", "Sets how strongly an Angelica sprite distorts",
        RULES(&own_strength)),
    ROW(METRES, depth_offset, "fZOffset", "A sprite is depth-tested this much nearer", .from = 60,
        RULES(&no_sprite, &ct_on_screen)),
    ROW(LIST, keys, "keyNumber", "Shapes to blend through", .from = 99, .packed = true,
        ITEMS(GRID_KEY, key_count, MOST_STEPS)),
    ROW(BOOL, scaled, "AffByScl", "The key point's scale applies", .from = 100, .initial = {1},
        ABSENT(0), RULES(&no_grid_decal, &ct_unscaled)),
    ROW(BOOL, face_camera, "RotFromView", "It turns about its z axis to the camera", .from = 100,
        RULES(&no_grid_decal, &draped)),
    ROW(METRES, drape_height, "fOffsetHeight", "Above the ground, when draped", .from = 101,
        .initial = {0.1f}, RULES(&no_grid_decal, &undraped)),
    ROW(BOOL, always_draped, "bAlwaysOnGround", "However high the effect is", .from = 114,
        RULES(&no_grid_decal)),
};
const ct_record ct_gfx_grid_record = {RECORD("grid", GRID_ROWS), .check = check_grid};
#undef OWNER

#define OWNER ct_gfx_ring
static const ct_field RING_ROWS[] = {
    ROW(METRES, radius, "Radius", "At half its height", .initial = {1}),
    ROW(METRES, height, "Height", "Its full height", .initial = {1}),
    ROW(ANGLE, lean, "Pitch", "How far the wall leans inwards"),
    ROW(INT, sectors, "Sects", "Quads in the wall; 0 means 36", .from = 14, LIMITS(0, 4096)),
    ROW(BOOL, fixed_radius, "NoRadScale", "The key point's scale leaves its radius", .from = 14,
        RULES(&ct_on_dummy, &ct_unscaled)),
    ROW(BOOL, fixed_height, "NoHeiScale", "And its height", .from = 14,
        RULES(&ct_on_dummy, &ct_unscaled)),
    ROW(BOOL, centered, "OrgAtCenter", "Otherwise it stands on its position", .from = 15,
        .initial = {1}),
};
const ct_record ct_gfx_ring_record = {RECORD("ring", RING_ROWS)};
#undef OWNER

#define OWNER ct_gfx_paraboloid
static const ct_field PARABOLOID_ROWS[] = {
    ROW(METRES, coefficient, "Coeff", "In x * x + y * y = coefficient * z", .initial = {1}),
    ROW(METRES, height, "height", "Along z", .initial = {1}),
};
const ct_record ct_gfx_paraboloid_record = {RECORD("paraboloid", PARABOLOID_ROWS)};
#undef OWNER
