/* The elements that make particles. */
#include "import/angelica/fields/element_rules.h"

#include <string.h>

static const ct_record SCALE_FACTOR = BARE(float, AS_FLOAT);
static const ct_record TINT = BARE(ct_color, AS_COLOR);

static bool is_oriented(const ct_site *at) {
    return ASK(ct_gfx_emitter_is_in_space) || ASK(ct_gfx_element_dummy);
}

static const char *check_mesh(const void *mesh) {
    return ((const ct_shape_mesh *)mesh)->corner_count % 3 ? "needs 3 corners a triangle" : NULL;
}

#define OWNER ct_shape_mesh
UNUSED(no_model, !*SELF->path, "without \"path\"");
UNUSED(with_model, *SELF->path, "with \"path\"");
UNUSED(no_normal, !SELF->use_normal, "without \"use_normal\"");
BAD_VALUE(
    nothing_to_lay,
    SELF->use_normal && SELF->lie_flat && (!is_oriented(at) || ASK(ct_gfx_emitter_is_along_motion)),
    "does nothing with \"lie_flat\", unless particles are \"in_space\" and not \"along_motion\"");

static const ct_field MESH_ROWS[] = {
    ROW(TEXT, path, "RefModel", "A model under gfx/models/", .from = 51),
    ROW(BOOL, use_normal, "UseNormal", "Particles take their triangle's normal", .from = 52,
        RULES(&nothing_to_lay)),
    ROW(BOOL, lie_flat, "PerpToNormal", "They lie across it, and do not head along it", .from = 52,
        .initial = {1}, RULES(&no_normal)),
    ROW(INT, skin, "SkinIndex", "Which of the model's skins", .from = 99, RULES(&no_model)),
    ROW(INT, mesh, "SkinMeshIndex", "Which of that skin's meshes", .from = 99, RULES(&no_model)),
    ROW(LIST, triangles, NULL, "Three corners each, in place of a path",
        ITEMS(ct_point_record, corner_count, MOST_MESH_CORNERS), .native = true,
        RULES(&with_model)),
};
static const ct_record MESH = {RECORD("emitter_mesh", MESH_ROWS), .check = check_mesh};
#undef OWNER

#define FRACTION LIMITS(0, 1)
#define VOLUMES (BOX_EMITTER | ELLIPSOID_EMITTER | CYLINDER_EMITTER)
#define REGULAR_STEPS(type, first_version)                                                         \
    ROW(BOOL, regular, "IsAvgGen", "Births go over the shape at even steps", .only = (type),       \
        .from = (first_version)),                                                                  \
        ROW(INT, steps_around, "AlphaSeg", "Steps round the axis", .only = (type),                 \
            .from = (first_version), .initial = {10}, RULES(&irregular)),                          \
        ROW(INT, steps_along, "BetaSeg", "Steps along the axis", .only = (type),                   \
            .from = (first_version), .initial = {10}, RULES(&irregular))

#define OWNER ct_gfx_emitter
static bool is_local(const ct_site *at) {
    return SELF->local && !TYPE_IS(SKELETON_EMITTER);
}

/* A point emitter's rim takes its headings from the orientation. */
static bool shows_orientation(const ct_site *at) {
    if (SELF->surface && ELEMENT->type == CT_GFX_POINT_EMITTER) return true;
    return is_oriented(at) && !ASK(ct_gfx_emitter_is_along_motion);
}

NOT_ON(on_skeleton, SKELETON_EMITTER);
NOT_ON(all_surface, SKELETON_EMITTER | MESH_EMITTER);
UNUSED(on_bones, ct_gfx_element_is_on_bones(ELEMENT), "on this type of element");
UNUSED(no_tube, TYPE_IS(CURVE_EMITTER) && SELF->radius <= 0, "without a \"radius\"");
UNUSED(no_rate, SELF->rate <= 0, "without a \"rate\"");
UNUSED(no_speed, SELF->speed == 0, "without a \"speed\"");
UNUSED(no_heading,
       SELF->speed == 0 && SELF->acceleration == 0 && !ASK(ct_gfx_emitter_is_along_motion) &&
           !(SELF->surface && is_oriented(at)),
       "without a \"speed\" or an \"acceleration\"");
UNUSED(no_gravity, SELF->gravity == 0, "without \"gravity\"");
UNUSED(no_color_range, memcmp(&SELF->color_min, &SELF->color_max, sizeof(ct_color)) == 0,
       "unless \"color\" is a range");
UNUSED(not_sprites, ASK(ct_gfx_emitter_is_in_space), "with \"in_space\" or \"along_motion\"");
UNUSED(unoriented, !shows_orientation(at),
       "unless particles are \"in_space\" and not \"along_motion\"");
UNUSED(unturned, is_local(at) && !TYPE_IS(MESH_EMITTER), "with \"local\"");
UNUSED(not_along_motion, !ASK(ct_gfx_emitter_is_along_motion) || !is_oriented(at),
       "without \"in_space\" and \"along_motion\"");
UNUSED(unrolled, ASK(ct_gfx_emitter_is_along_motion) && is_oriented(at), "with \"along_motion\"");
UNUSED(moves_with_element, is_local(at), "with \"local\"");
UNUSED(on_normal, TYPE_IS(MESH_EMITTER) && SELF->mesh.use_normal && SELF->mesh.lie_flat,
       "with \"use_normal\" and \"lie_flat\"");
UNUSED(recolored, ct_gfx_controllers_pose_replaced(SELF->affectors, SELF->affector_count) & COLOR,
       "with a ramp or noise in \"affectors\" that replaces it");
UNUSED(rescaled, ct_gfx_controllers_pose_replaced(SELF->affectors, SELF->affector_count) & SCALE,
       "with a ramp in \"affectors\" that replaces it");
UNUSED(untowed, !SELF->towed, "without \"towed\"");
UNUSED(irregular, !SELF->regular, "without \"regular\"");
BAD_VALUE(in_space_anyway, !SELF->in_space && ASK(ct_gfx_emitter_is_in_space),
          "is overruled by \"along_motion\", \"stretch_ms\" or \"dummy\"");
BAD_VALUE(along_motion_anyway, !SELF->along_motion && ASK(ct_gfx_emitter_is_along_motion),
          "is overruled by \"stretch_ms\"");

static const ct_field EMITTER_ROWS[] = {
    ROW(INT, quota, "Quota", "The most particles in one pass", .endless = true,
        .initial = {CT_ENDLESS}, NOT_NEGATIVE),
    ROW(METRES, half_width, "ParticleWidth", "Of a particle", .initial = {0.1f},
        RULES(&ct_with_dummy)),
    ROW(METRES, half_height, "ParticleHeight", "Of a particle", .initial = {0.1f},
        RULES(&ct_with_dummy)),
    ROW(BOOL, in_space, "3DParticle", "Particles have an orientation, and do not face the screen",
        RULES(&in_space_anyway)),
    ROW(BOOL, along_motion, "Facing", "With in_space: they lie along their motion",
        RULES(&along_motion_anyway)),
    ROW(FLOAT, stretch_ms, NULL, "With along_motion: longer by the distance covered in this time",
        .unit = "ms", NOT_NEGATIVE, .native = true, RULES(&ct_with_dummy, &not_along_motion)),
    ROW(BOOL, fixed_position, "ScaleNoOff", "The key point's scale does not scale its position",
        .from = 30, RULES(&on_bones, &ct_unscaled)),
    ROW(BOOL, fixed_width, "NoScale", "Scale does not change a particle's width", .from = 37,
        RULES(&ct_with_dummy)),
    ROW(BOOL, fixed_height, "NoScale", "Nor its height", .from = 37, RULES(&ct_with_dummy)),
    ROW(FLOAT, pivot_x, "OrgPt", "0 to 1 across the picture", .from = 37, .initial = {0.5f},
        RULES(&ct_with_dummy)),
    ROW(FLOAT, pivot_y, "OrgPt", "0 to 1 along its height", .from = 37, .initial = {0.5f},
        RULES(&ct_with_dummy)),
    ROW(BOOL, own_sheet, "IsUseParUV", "Each particle plays the sheet on its own", .from = 72,
        RULES(&ct_with_dummy, &ct_without_cells)),
    ROW(BOOL, on_ground, "IsStartOnGrnd", "Particles are born on the ground", .from = 79,
        RULES(&moves_with_element)),
    ROW(BOOL, stop_on_fade, "StopEmitWhenFade", "Emission stops when the effect begins to fade",
        .from = 92, .initial = {1}, ABSENT(0)),
    ROW(BOOL, random_cell, "InitRandomTexture", "Each starts on a random cell", .from = 99,
        RULES(&ct_with_dummy, &ct_without_cells)),
    ROW(METRES, depth_offset, "ZOffset", "Sprites are depth-tested this much nearer", .from = 108,
        RULES(&ct_with_dummy, &not_sprites, &ct_on_screen)),

    ROW(FLOAT, rate, "EmissionRate", "Particles a second"),
    ROW(INT, burst, NULL, "Particles at the start of each pass", NOT_NEGATIVE),
    ROW(MS, emit_ms, NULL, "Emission stops this far into each pass; 0 for never", NOT_NEGATIVE,
        .native = true, RULES(&no_rate)),
    ROW(ANGLE, angle, "Angle", "Particles leave within this of +Z", RULES(&no_heading)),
    ROW(BOOL, outward, NULL, "They head away from the shape's centre", .native = true,
        RULES(&no_heading)),
    ROW(SPEED, speed, "Speed", "A particle's starting speed"),
    ROW(FLOAT, speed_spread, NULL, "A particle starts up to this fraction slower", FRACTION,
        .native = true, RULES(&no_speed)),
    ROW(ACCELERATION, acceleration, "ParAcc", "Along its heading", .from = 20),
    ROW(VEC3, gravity_direction, "AccDir", "Used as it is", .initial = {0, -1, 0},
        RULES(&no_gravity)),
    ROW(ACCELERATION, gravity, "Acc", "Along gravity_direction"),
    ROW(FLOAT, drag, NULL, "Speed falls by a factor of e in 1 / drag seconds", NOT_NEGATIVE),
    ROW(ACCELERATION, turbulence, NULL, "Strength of a swirling force"),
    ROW(SECONDS, life_ms, "TTL", "How long a particle lives", .initial = {1000}, NOT_NEGATIVE),
    ROW(FLOAT, life_spread, NULL, "A life is up to this fraction shorter", FRACTION),

    ROW(COLOR, color_min, "ColorMin", "One end of color", .paired = true, WHITE, RULES(&recolored)),
    ROW(COLOR, color_max, "ColorMax", "The other end", .paired = true, WHITE, RULES(&recolored)),
    RANGE("color", COLOR, color_min, color_max, "A particle's starting colour", RULES(&recolored)),
    ROW(FLOAT, scale_min, "ScaleMin", "One end of scale", .paired = true, .from = 2, .initial = {1},
        RULES(&rescaled)),
    ROW(FLOAT, scale_max, "ScaleMax", "The other end", .paired = true, .from = 2, .initial = {1},
        RULES(&rescaled)),
    RANGE("scale", FLOAT, scale_min, scale_max, "A particle's starting scale", .key = "Scale",
          .until = 1, RULES(&rescaled)),
    ROW(ANGLE, roll_min, "RotMin", "One end of roll", .paired = true, .from = 10, RULES(&unrolled)),
    ROW(ANGLE, roll_max, "RotMax", "The other end", .paired = true, .from = 10, RULES(&unrolled)),
    RANGE("roll", ANGLE, roll_min, roll_max, "A particle's starting roll", RULES(&unrolled)),
    ROW(TURN_RATE, roll_speed, NULL, "Each rolls at up to this rate, either way", .native = true,
        RULES(&unrolled)),
    ROW(LIST, scale_over_life, NULL, "Multipliers spaced evenly from birth to death",
        ITEMS(SCALE_FACTOR, scale_over_life_count, MOST_OVER_LIFE)),
    ROW(LIST, color_over_life, NULL, "Multipliers spaced evenly from birth to death",
        ITEMS(TINT, color_over_life_count, MOST_OVER_LIFE)),

    ROW(BOOL, surface, "IsSurface", "Particles are born on the shape's surface",
        RULES(&all_surface, &no_tube)),
    ROW(BOOL, local, "IsBind", "They move with the element, and are not left in the world",
        RULES(&on_skeleton)),
    ROW(BOOL, towed, "IsDrag", "Those left in the world are pulled after it", .from = 43,
        RULES(&ct_with_dummy, &moves_with_element)),
    ROW(FLOAT, tow_power, "DragPow", "The higher, the longer they are pulled", .from = 48,
        .initial = {1}, RULES(&ct_with_dummy, &moves_with_element, &untowed)),
    ROW(VEC3, orientation, "ParIniDir", "With in_space: starting angles about X, Y and Z",
        .angle = true, .unit = "radians", .from = 62, RULES(&unoriented, &unturned, &on_normal)),
    ROW(BOOL, mix_hue, "IsUseHSVInterp", "Colours are mixed through hue", .from = 70,
        RULES(&recolored, &no_color_range)),

    ROW(POINT, size, "AreaSize", "The shape's full size", .only = VOLUMES, .initial = {1, 1, 1}),
    REGULAR_STEPS(ELLIPSOID_EMITTER, 71),
    REGULAR_STEPS(CYLINDER_EMITTER, 99),
    ROW(METRES, radius, "Radius", "Of the tube round the curve", .only = CURVE_EMITTER),
    ROW(BOOL, regular, "IsAvgGen", "Births go along the curve at even steps", .only = CURVE_EMITTER,
        .from = 66),
    ROW(INT, steps_along, "AvgGenSeg", "Steps along the curve", .only = CURVE_EMITTER, .from = 66,
        .initial = {10}, ABSENT(0), RULES(&irregular)),
    ROW(BOOL, in_order, "IsAvgGenSeq", "The steps are taken in order", .only = CURVE_EMITTER,
        .from = 66, .initial = {1}, RULES(&irregular)),
    ROW(GROUP, path, NULL, "Its first curve controller is the shape", .only = CURVE_EMITTER,
        .record = &ct_gfx_key_point_record),
    ROW(GROUP, mesh, NULL, "What particles are born on", .only = MESH_EMITTER, .record = &MESH),

    ROW(LIST, affectors, "AffectorCount", "Controllers that act on each particle",
        ITEMS(ct_gfx_controller_record, affector_count, MOST_CONTROLLERS)),
};
const ct_record ct_gfx_emitter_record = {RECORD("emitter", EMITTER_ROWS)};
#undef OWNER

#define PARTICLES .only = PHYSICS_PARTICLES
#define POINTS .only = PHYSICS_POINTS

#define OWNER ct_gfx_physics
static const ct_field PHYSICS_ROWS[] = {
    ROW(TEXT, description, "PhysDesc", "An entry of the .gphy file beside the effect"),
    ROW(METRES, half_height, "ParHeight", "Of a particle", PARTICLES, .initial = {0.1f}),
    ROW(METRES, half_width, "ParWidth", "Of a particle", PARTICLES, .initial = {0.1f}),
    ROW(FLOAT, scale_max, "ScaleMax", "The greatest starting scale", PARTICLES, .initial = {1}),
    ROW(FLOAT, scale_min, "ScaleMin", "The least", PARTICLES, .initial = {1}),
    ROW(ANGLE, roll_max, "RotMax", "The greatest starting roll", PARTICLES),
    ROW(ANGLE, roll_min, "RotMin", "The least", PARTICLES),
    ROW(COLOR, color_max, "ColorMax", "One end of the starting colours", PARTICLES, WHITE),
    ROW(COLOR, color_min, "ColorMin", "The other", PARTICLES, WHITE),
    ROW(INT, facing, "IsFaceToView", "0 fixed, 1 to the viewer, 2 turned by physics", PARTICLES),
    ROW(BOOL, stop_on_fade, "StopEmitWhenFade", "Emission stops when the effect begins to fade",
        PARTICLES, .from = 116),
    ROW(LIST, affectors, "AffectorCount", "Controllers that act on each particle", PARTICLES,
        .from = 117, ITEMS(ct_gfx_controller_record, affector_count, MOST_CONTROLLERS)),
    ROW(BOOL, fade, "IsFade", "Points fade", POINTS),
    ROW(FLOAT, fade_time, "FadeTime", "How long that takes, as the file has it", POINTS),
    ROW(FLOAT, point_size, "PointSize", "Of a point", POINTS, .initial = {1}),
    ROW(VEC3, point_scale, NULL, "How that size falls with distance", POINTS),
    LINE(FLOAT, point_scale.x, "ScaleA", POINTS),
    LINE(FLOAT, point_scale.y, "ScaleB", POINTS),
    LINE(FLOAT, point_scale.z, "ScaleC", POINTS),
};
const ct_record ct_gfx_physics_record = {RECORD("physics", PHYSICS_ROWS)};
#undef OWNER
