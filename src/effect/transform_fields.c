/* Transforms, with their birthplaces and forces. */
#include "effect/fields.h"

#include "effect/value.h"

static bool is_zero(const ct_vector_value *vector) {
    return ct_value_is_zero(&vector->x) && ct_value_is_zero(&vector->y) &&
           ct_value_is_zero(&vector->z);
}

static bool has_mesh(const ct_mesh_ref *ref) {
    return ref->mesh || (ref->path && *ref->path);
}

/* Only the lengths of its axes show, and a turn changes those only in a stretched parent. */
static bool faces_screen(const ct_element_def *def) {
    return def->renderer.type == CT_RENDERER_SPRITE &&
           def->renderer.sprite.align == CT_ALIGN_SCREEN && def->child_count == 0 &&
           def->inherit.scale <= CT_INHERIT_NEVER && def->inherit.size <= CT_INHERIT_NEVER;
}

#define ON_SCREEN "on a sprite that faces the screen; give it \"align\": \"fixed\""
UNUSED(on_screen, faces_screen(ct_element_at(at)), ON_SCREEN);

#define OWNER ct_vector_value
UNUSED(tilts_on_screen,
       at->field->offset != offsetof(OWNER, z) && !ct_site_is_in(at, "birthplace") &&
           faces_screen(ct_element_at(at)),
       ON_SCREEN);

#define VECTOR_ROWS(...)                                                                           \
    {                                                                                              \
        FIELD(VALUE, x, "Along or about x", __VA_ARGS__),                                          \
            FIELD(VALUE, y, "Along or about y", __VA_ARGS__),                                      \
            FIELD(VALUE, z, "Along or about z", __VA_ARGS__)                                       \
    }
static const ct_field VECTOR_VALUE_ROWS[] = VECTOR_ROWS(.unit = NULL);
static const ct_field ANGLES_ROWS[] =
    VECTOR_ROWS(.angle = true, .unit = "radians", RULES(&tilts_on_screen));
static const ct_field FACTORS_ROWS[] = VECTOR_ROWS(STARTS_AS(1));
static const ct_record VECTOR = {RECORD("vector", VECTOR_VALUE_ROWS)};
static const ct_record ANGLES = {RECORD("angles", ANGLES_ROWS)};
static const ct_record FACTORS = {RECORD("factors", FACTORS_ROWS)};
#undef OWNER

#define OWNER ct_mesh_ref
static bool is_primitive(const ct_site *at) {
    return ct_site_is_in(at, "renderer") && ct_element_at(at)->renderer.mesh.primitive;
}

UNUSED(replaced, is_primitive(at), "with a \"primitive\"");
UNUSED(unscaled, !has_mesh(SELF) && !is_primitive(at), "without a \"model\" or a \"mesh\"");

static const ct_field MESH_REF_ROWS[] = {
    FIELD_AS("model", TEXT, path, "A model under gfx/models/", RULES(&replaced)),
    FIELD(LIST, mesh, "Its frames, in place of a model", AT_MOST_ONE(ct_static_mesh_record),
          RULES(&replaced)),
    FIELD_AS("model_scale", FLOAT, scale, "Multiplies its sizes", .initial = {1}, RULES(&unscaled)),
};
const ct_record ct_mesh_ref_record = {RECORD("mesh_ref", MESH_REF_ROWS)};
#undef OWNER

static const ct_choice MESH_PLACES[] = {{"surface", CT_ON_SURFACE},
                                        {"each_vertex", CT_ON_EACH_VERTEX},
                                        {"random_vertex", CT_ON_RANDOM_VERTEX},
                                        {"each_triangle", CT_ON_EACH_TRIANGLE},
                                        {"random_triangle", CT_ON_RANDOM_TRIANGLE},
                                        {0}};

#define OWNER ct_birthplace_def
UNUSED(on_mesh, has_mesh(&SELF->mesh), "with a \"model\" or a \"mesh\"");
UNUSED(no_mesh, !has_mesh(&SELF->mesh), "without a \"model\" or a \"mesh\"");
UNUSED(has_x_axis, !is_zero(&SELF->x_axis), "with an \"x_axis\"");
UNUSED(turns_nothing, !SELF->turns && is_zero(&SELF->offset), "without an \"offset\" or \"turns\"");
UNUSED(unrotated, is_zero(&SELF->rotation) && is_zero(&SELF->x_axis) && !has_mesh(&SELF->mesh),
       "without a \"rotation\", an \"x_axis\" or a \"model\"");

static const ct_field BIRTHPLACE_ROWS[] = {
    FIELD(GROUP, position, "In the parent", .record = &VECTOR, RULES(&on_mesh)),
    FIELD(GROUP, rotation, "About z, then x, then y", .record = &ANGLES,
          RULES(&on_mesh, &has_x_axis, &turns_nothing)),
    FIELD(GROUP, x_axis, "A direction for its x axis, in place of the rotation", .record = &VECTOR,
          RULES(&on_mesh, &turns_nothing)),
    FIELD(GROUP, offset, "From the position, along the axes of that rotation", .record = &VECTOR,
          RULES(&on_mesh)),
    FLAT(mesh, &ct_mesh_ref_record),
    FIELD(ENUM, on_mesh, "Where on the model", .choices = MESH_PLACES, RULES(&no_mesh)),
    FIELD(BOOL, turns, "Its rotation also turns the particle and its motion", RULES(&unrotated)),
};
static const ct_record BIRTHPLACE = {RECORD("birthplace", BIRTHPLACE_ROWS)};
#undef OWNER

static const ct_choice FALLOFF_SHAPES[] = {{"none", CT_FALLOFF_NONE},
                                           {"sphere", CT_FALLOFF_SPHERE},
                                           {"tube", CT_FALLOFF_TUBE},
                                           {"cone", CT_FALLOFF_CONE},
                                           {0}};
#define SHAPED (~(1u << CT_FALLOFF_NONE))
#define SIDED (1u << CT_FALLOFF_TUBE | 1u << CT_FALLOFF_CONE)

#define OWNER ct_falloff_def
static const ct_field FALLOFF_ROWS[] = {
    FIELD_AS("type", ENUM, shape, "Its shape", .selects = true, .choices = FALLOFF_SHAPES),
    FIELD(METRES, min_distance, "The force is 0 nearer than this", .only = SHAPED),
    FIELD(METRES, max_distance, "And further than this", .only = SHAPED, .initial = {10}),
    FIELD(FLOAT, power, "It is divided by 1 + the distance, to this power", .only = SHAPED,
          .initial = {1}),
    FIELD(ANGLE, min_side, "A tube's least radius, or a cone's least angle", .only = SIDED),
    FIELD(ANGLE, max_side, "And the greatest", .only = SIDED, .initial = {1}),
    FIELD(FLOAT, side_power, "How fast it falls between those", .only = SIDED),
};
static const ct_record FALLOFF = {RECORD("falloff", FALLOFF_ROWS)};
#undef OWNER

static const ct_choice FORCE_TYPES[] = {{"accelerate", CT_FORCE_ACCELERATE},
                                        {"push", CT_FORCE_PUSH},
                                        {"drag", CT_FORCE_DRAG},
                                        {"vortex", CT_FORCE_VORTEX},
                                        {"noise", CT_FORCE_NOISE},
                                        {"attract", CT_FORCE_ATTRACT},
                                        {0}};
#define IS(type) (1u << CT_FORCE_##type)

#define OWNER ct_force_def
UNUSED(same_everywhere,
       1u << SELF->type & (IS(ACCELERATE) | IS(DRAG) | IS(ATTRACT)) &&
           SELF->falloff.shape == CT_FALLOFF_NONE,
       "on this force without a \"falloff\"");

static const ct_field FORCE_ROWS[] = {
    FIELD(ENUM, type, "What it does", .selects = true, .choices = FORCE_TYPES),
    FIELD(FLOAT, strength, "An acceleration; or the speed of a vortex or a noise", .initial = {1}),
    FIELD(VEC3, direction, "Which way", .only = IS(ACCELERATE), .initial = {0, -1}),
    FIELD(BOOL, weakens, "It is divided by the distance", .only = IS(PUSH)),
    FIELD(BOOL, rigid, "Its speed is multiplied by the radius", .only = IS(VORTEX)),
    FIELD(INT, seed, "Chooses the noise", .only = IS(NOISE), .initial = {1}),
    FIELD(INT, octaves, "Layers of finer detail", .only = IS(NOISE), .initial = {1}, LIMITS(0, 16)),
    FIELD(METRES, cell_size, "Of its swirls", .only = IS(NOISE), .initial = {1}),
    FIELD(BOOL, coarse, "A blocky field that repeats in each cell", .only = IS(NOISE)),
    FIELD(FLOAT, steering, "From 0 to 1: how far it turns to the target in a tick",
          .only = IS(ATTRACT)),
    FIELD(METRES, near_range, "It has its full strength within this", .only = IS(ATTRACT)),
    FIELD(METRES, far_range, "And none past this, unless both are 0", .only = IS(ATTRACT)),
    FIELD(BOOL, in_world, "It acts along the world's axes; otherwise in the parent"),
    FIELD(POINT, center, "Within its rotation", RULES(&same_everywhere)),
    FIELD(ROTATION, rotation, "Of all its points and directions"),
    FIELD(FLOAT, scale, "Of all its lengths and speeds", .initial = {1}),
    FIELD(GROUP, falloff, "Where it acts", .record = &FALLOFF),
};
static const ct_record FORCE = {RECORD("force", FORCE_ROWS)};
#undef OWNER

#define OWNER ct_steering_def
UNUSED(no_speed, ct_value_is_zero(&SELF->speed), "without a \"speed\"");

static const ct_field STEERING_ROWS[] = {
    FIELD(VALUE, speed, "The most; 0 for no steering", .unit = "m/s"),
    FIELD(VALUE, turn, "How much of the way to its goal its velocity goes in a tick",
          STARTS_AS(0.1f), RULES(&no_speed)),
    FIELD(GROUP, velocity, "That it starts with; it moves by the change from that",
          .record = &VECTOR, RULES(&no_speed)),
    FIELD(FLOAT, scale, "Of that move", .initial = {1}, RULES(&no_speed)),
};
static const ct_record STEERING = {RECORD("steering", STEERING_ROWS)};
#undef OWNER

static const ct_choice AIMS[] = {
    {"none", CT_AIM_NONE}, {"camera", CT_AIM_AT_CAMERA}, {"motion", CT_AIM_ALONG_MOTION}, {0}};

#define OWNER ct_transform_def
UNUSED(no_angle, ct_value_is_zero(&SELF->angle), "without an \"angle\"");

static const ct_field TRANSFORM_ROWS[] = {
    FIELD(GROUP, birthplace, "Where it is born; taken once", .record = &BIRTHPLACE),
    FIELD(GROUP, position, "From its birthplace", .record = &VECTOR),
    FIELD(GROUP, rotation, "About z, then x, then y", .record = &ANGLES),
    FIELD(GROUP, axis, "That it then turns about; y if it is 0", .record = &VECTOR,
          RULES(&on_screen, &no_angle)),
    FIELD(VALUE, angle, "By this", .angle = true, .unit = "radians", RULES(&on_screen)),
    FIELD(ENUM, aim, "Where its z axis points, in place of the rotation that it inherits",
          .choices = AIMS, RULES(&on_screen)),
    FIELD(GROUP, scale, "Along each axis, times the size", .record = &FACTORS),
    FIELD(BOOL, before_camera, "It is drawn in the camera's space, with z ahead"),
    FIELD(LIST, forces, "What pushes it; they need the effect's tick_rate",
          ITEMS(FORCE, force_count, CT_MOST_FORCES)),
    FIELD(GROUP, steering, "It chases its parent; this needs tick_rate", .record = &STEERING),
};
const ct_record ct_transform_record = {RECORD("transform", TRANSFORM_ROWS)};
#undef OWNER

ct_transform_def ct_transform_default(void) {
    ct_transform_def def;
    ct_record_reset(&ct_transform_record, &def, 0);
    return def;
}

ct_force_def ct_force_default(ct_force_type type) {
    ct_force_def def;
    ct_record_reset(&FORCE, &def, (int)type);
    return def;
}
