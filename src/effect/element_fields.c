/* An effect, and what every element has. */
#include "effect/fields.h"

#include "effect/effect.h"
#include "effect/renderers/renderer.h"
#include "effect/transform/plan.h"

_Static_assert(sizeof(ct_element_def) <= sizeof(ct_record_room), "make the room larger");

static bool is_negative(const ct_value *value) {
    return ct_max(value->min, value->max) < 0 && value->curve.key_count == 0 &&
           !(value->parameter && *value->parameter) && !ct_value_has_expression(value);
}

static bool never_advances(const ct_curve *curve, const ct_value *life_ms) {
    return life_ms->max == CT_ENDLESS && curve->over == CT_OVER_LIFE && curve->key_count > 1;
}

static bool outruns_life(const ct_curve *curve) {
    return curve->over == CT_OVER_LIFE && curve->key_count > 0 &&
           curve->keys[curve->key_count - 1].at > 1;
}

static const ct_element_def *parent_at(const ct_site *at) {
    const ct_site *parent =
        ct_site_find(ct_site_find(at, &ct_element_record)->outer, &ct_element_record);
    return parent ? parent->value : NULL;
}

static bool is_at_top(const ct_site *at) {
    return !parent_at(at);
}

static bool has_no_pixels(ct_renderer_type type) {
    return type == CT_RENDERER_NONE || type == CT_RENDERER_LIGHT || type == CT_RENDERER_SOUND ||
           type == CT_RENDERER_SHAKE || type == CT_RENDERER_EFFECT;
}

static bool is_unseen(ct_renderer_type type) {
    return type == CT_RENDERER_NONE || type == CT_RENDERER_SOUND || type == CT_RENDERER_SHAKE;
}

/* It is then no part of what its parent shows, which samples go by. */
static bool plays_out(const ct_renderer_def *def) {
    return def->type == CT_RENDERER_SOUND && def->sound.plays_out;
}

static bool has_offset(const ct_renderer_def *def) {
    return ct_vec3_dot(def->offset, def->offset) > 0;
}

/* Its roll then turns that offset. */
static bool keeps_offset(const ct_element_def *def) {
    for (int i = 0; i < def->module_count; i++) {
        if (def->modules[i].type == CT_MODULE_FOLLOW && def->modules[i].keeps_offset) return true;
    }
    return false;
}

static bool is_only_a_place(const ct_element_def *def) {
    const ct_renderer_def *renderer = &def->renderer;
    if (def->child_count > 0 || keeps_offset(def)) return false;
    if (renderer->type == CT_RENDERER_NONE || renderer->type == CT_RENDERER_OWNER) return true;
    /* Its size and roll move an offset, and a roll turns a light that has a rotation. */
    const ct_quat turn = renderer->rotation;
    return (is_unseen(renderer->type) || renderer->type == CT_RENDERER_LIGHT) &&
           !has_offset(renderer) && turn.x == 0 && turn.y == 0;
}

UNUSED(at_top, is_at_top(at), "on an element with no parent");
UNUSED(plain, !ct_transform_cause(ct_element_at(at)), "on an element with no transform");
UNUSED(transformed, ct_transform_cause(ct_element_at(at)), "on an element with a transform");
UNUSED(in_child, !is_at_top(at), "on a child; set it on the element at the top");

static const ct_choice MOMENTS[] = {
    {"birth", CT_SPAWN_ON_BIRTH}, {"death", CT_SPAWN_ON_DEATH}, {0}};

static bool makes_one(const ct_spawn_def *spawn) {
    return ct_value_is_zero(&spawn->rate) && ct_value_is_zero(&spawn->burst) &&
           ct_value_is_zero(&spawn->count);
}

#define OWNER ct_spawn_def
UNUSED(no_delay, SELF->delay_ms == 0, "without \"delay_ms\"");
UNUSED(no_rate, ct_value_is_zero(&SELF->rate), "without a \"rate\"");
UNUSED(single, makes_one(SELF), "without a \"burst\", a \"rate\" or a \"count\"");
UNUSED(uncounted, ct_value_is_zero(&SELF->count), "without a \"count\"");
UNUSED(counted, !ct_value_is_zero(&SELF->count), "with a \"count\"");
UNUSED(never_bursts, !ct_value_is_zero(&SELF->count) && ct_value_is_zero(&SELF->burst_when),
       "with a \"count\" and no \"burst_when\"");
UNUSED(bursts, !ct_value_is_zero(&SELF->burst_when), "with \"burst_when\"");
BAD_VALUE(negative_burst, is_negative(&SELF->burst), "is below 0, so it makes no particles");
BAD_VALUE(negative_count, is_negative(&SELF->count) && SELF->count.min != CT_ENDLESS,
          "is below 0, so it makes no particles");
BAD_VALUE(negative_rate, is_negative(&SELF->rate), "is below 0, so it makes no particles");

static const ct_field SPAWN_ROWS[] = {
    FIELD(VALUE, burst, "Particles at the start; with no burst and no rate there is one",
          RULES(&never_bursts, &negative_burst)),
    FIELD(VALUE, rate, "Particles a second; its curve runs over duration_ms", .unit = "1/s",
          RULES(&counted, &negative_rate)),
    FIELD(FLOAT, delay_ms, "The wait before the start", .unit = "ms", NOT_NEGATIVE,
          RULES(&counted)),
    FIELD(FLOAT, duration_ms, "How long the rate lasts", .unit = "ms", .endless = true,
          .initial = {CT_ENDLESS}, NOT_NEGATIVE, RULES(&counted, &no_rate)),
    FIELD(ENUM, on, "The moment in the parent's life at which it starts", .choices = MOMENTS),
    FIELD(INT, total, "Most particles in all", .endless = true, .initial = {CT_ENDLESS},
          NOT_NEGATIVE, RULES(&counted)),
    FIELD(INT, max_particles, "Most alive at once; 0 for as many as it needs",
          LIMITS(0, CT_MOST_IN_GROUP), RULES(&single)),
    FIELD(BOOL, births_at_step_start, "Births are not spread over the step", RULES(&counted)),
    FIELD(BOOL, may_miss_last, "Rounding may lose a birth that is due just as the rate ends",
          RULES(&counted)),
    FIELD(BOOL, starts_in_place, "After a delay, its first births are not spread along its way",
          RULES(&transformed, &no_delay)),
    FIELD(BOOL, resumes_on_loop, "A loop of the parent's keyframes undoes the stop on a fade",
          RULES(&at_top, &counted)),
    FIELD(VALUE, count, "In place of a burst and a rate: this many, one at a time", .endless = true,
          RULES(&negative_count)),
    FIELD(VALUE, wait_ms, "Before the first of those; it may be negative", .unit = "ms",
          RULES(&uncounted)),
    FIELD(VALUE, interval_ms, "The gap after each", .unit = "ms", RULES(&uncounted, &bursts)),
    FIELD(BOOL, births_at_step_end,
          "With a transform: births are not spread along the parent's way", RULES(&plain)),
    FIELD(VALUE, start_when, "The wait begins only once this is above 0", RULES(&uncounted)),
    FIELD(VALUE, stop_when, "No more are born once this is above 0", RULES(&uncounted)),
    FIELD(VALUE, skip_when, "Births are left out while this is above 0", RULES(&uncounted)),
    FIELD(VALUE, burst_when, "A burst is born in each step in which this is above 0",
          RULES(&uncounted)),
};
static const ct_record SPAWN = {RECORD("spawn", SPAWN_ROWS)};
#undef OWNER

static const ct_choice SHAPES[] = {
    {"cone", CT_SHAPE_CONE},         {"box", CT_SHAPE_BOX},
    {"sphere", CT_SHAPE_SPHERE},     {"cylinder", CT_SHAPE_CYLINDER},
    {"path", CT_SHAPE_PATH},         {"mesh", CT_SHAPE_MESH},
    {"skeleton", CT_SHAPE_SKELETON}, {0},
};
#define IS(shape) (1u << CT_SHAPE_##shape)
#define ROUND (IS(SPHERE) | IS(CYLINDER))

#define OWNER ct_shape_mesh
UNUSED(no_normal, !SELF->use_normal, "without \"use_normal\"");

static const ct_field MESH_ROWS[] = {
    FIELD_AS("model", TEXT, path, "A model under gfx/models/"),
    FIELD(INT, skin, "Which of its skins"),
    FIELD(INT, mesh, "Which mesh of that skin"),
    FIELD(BOOL, use_normal, "Particles head along the surface's normal"),
    FIELD(BOOL, lie_flat, "With use_normal: they lie across it instead", RULES(&no_normal)),
    FIELD(LIST, triangles, "Three corners each, in place of a model",
          ITEMS(ct_point_record, corner_count, MOST_MESH_CORNERS)),
};
static const ct_record MESH = {RECORD("mesh_shape", MESH_ROWS)};
#undef OWNER

#define OWNER ct_shape_def
UNUSED(no_angle, SELF->angle == 0, "without an \"angle\"");
UNUSED(no_surface, !SELF->surface, "without \"surface\"");
UNUSED(irregular, !SELF->regular, "without \"regular\"");

static const ct_field SHAPE_ROWS[] = {
    FIELD(ENUM, type, "Where particles are born", .selects = true, .choices = SHAPES),
    FIELD(ANGLE, angle, "Particles head within this angle of +Z"),
    FIELD(BOOL, bunched, "Headings are spread evenly by angle, and so are denser near +Z",
          RULES(&no_angle)),
    FIELD(POINT, size, "Its full size", .only = IS(BOX) | ROUND, .initial = {1, 1, 1}),
    FIELD(BOOL, surface, "Born on its surface; a cone's particles head along its rim",
          .only = ~(IS(MESH) | IS(SKELETON))),
    FIELD(BOOL, outward, "They head away from its centre"),
    FIELD(BOOL, on_ground, "Those left in the world drop to the ground"),
    FIELD(BOOL, uneven, "A box's surface favours the z and y faces, and a sphere's the poles",
          .only = IS(BOX) | IS(SPHERE), RULES(&no_surface)),
    FIELD(BOOL, regular, "Born at even steps", .only = ROUND | IS(PATH)),
    FIELD(INT, steps_around, "Regular steps in a circle", .only = ROUND, .initial = {12},
          RULES(&irregular)),
    FIELD(INT, steps_along, "Regular steps from end to end", .only = ROUND | IS(PATH),
          .initial = {6}, RULES(&irregular)),
    FIELD(BOOL, extra_step, "Rounding may give a circle one step more, or a path one fewer",
          .only = ROUND | IS(PATH), RULES(&irregular)),
    FIELD(BOOL, in_order, "The steps are taken in order", .only = IS(PATH), RULES(&irregular)),
    FIELD(LIST, points, "At least three; with none, an arch", .only = IS(PATH),
          ITEMS(ct_point_record, point_count, MOST_POINTS)),
    FIELD(METRES, radius, "Of the tube around it", .only = IS(PATH)),
    FIELD(BOOL, unturned, "It ignores the rotation", .only = IS(PATH)),
    FLAT(mesh, &MESH, .only = IS(MESH)),
    FIELD(BOOL, unplaced, "It ignores the position, rotation and scale", .only = IS(MESH)),
};
static const ct_record SHAPE = {RECORD("shape", SHAPE_ROWS)};
#undef OWNER

#define AUTO                                                                                       \
    { "auto", CT_INHERIT_AUTO }
#define TAKEN                                                                                      \
    {"birth", CT_INHERIT_AT_BIRTH}, {                                                              \
        "always", CT_INHERIT_ALWAYS                                                                \
    }
static const ct_choice PLACE_RULES[] = {
    AUTO, {"never", CT_INHERIT_NEVER}, TAKEN, {"effect", CT_INHERIT_FROM_EFFECT}, {0}};
static const ct_choice RULES[] = {AUTO, {"never", CT_INHERIT_NEVER}, TAKEN, {0}};
static const ct_choice ALPHA_RULES[] = {
    AUTO, {"never", CT_INHERIT_NEVER}, TAKEN, {"twice", CT_INHERIT_TWICE}, {0}};

#define OWNER ct_inherit_def
/* With a transform it is the effect's scale that they take, at birth or always. */
UNUSED(plain_at_top, is_at_top(at) && !ct_transform_cause(ct_element_at(at)),
       "on an element with no parent");
UNUSED(before_camera, ct_element_at(at)->transform &&ct_element_at(at)->transform->before_camera,
       "with \"before_camera\"");
UNUSED(has_scale, SELF->scale != CT_INHERIT_AUTO && ct_transform_cause(ct_element_at(at)),
       "beside \"scale\" on an element with a transform");
UNUSED(fixed_color, SELF->color < CT_INHERIT_ALWAYS && SELF->alpha < CT_INHERIT_ALWAYS,
       "unless \"color\" or \"alpha\" is \"always\"");

static const ct_field INHERIT_ROWS[] = {
    FIELD(ENUM, position, "Always: they move with the parent. Birth: they are left in the world",
          .choices = PLACE_RULES, RULES(&before_camera)),
    FIELD(ENUM, rotation, "By default as the position", .choices = PLACE_RULES,
          RULES(&before_camera)),
    FIELD(ENUM, scale, "The parent's size scales their shape and places", .choices = PLACE_RULES,
          RULES(&plain_at_top, &before_camera)),
    FIELD(ENUM, size, "The parent's size scales theirs", .choices = RULES,
          RULES(&plain_at_top, &before_camera, &has_scale)),
    FIELD(ENUM, color, "The parent's red, green and blue multiply theirs", .choices = RULES,
          RULES(&at_top)),
    FIELD(ENUM, alpha, "The parent's alpha multiplies theirs", .choices = ALPHA_RULES,
          RULES(&at_top)),
    FIELD(BOOL, absolute_size, "The effect's scale does not change their size"),
    FIELD(BOOL, color_lags, "The colour that they hand down has their parent's of the step before",
          RULES(&at_top, &fixed_color)),
};
static const ct_record INHERIT = {RECORD("inherit", INHERIT_ROWS)};
#undef OWNER

static const ct_choice FADE_RULES[] = {
    {"stop", CT_FADE_STOP}, {"continue", CT_FADE_CONTINUE}, {"vanish", CT_FADE_VANISH}, {0}};

#define OWNER ct_element_def
BAD_VALUE(lone_strip,
          (SELF->renderer.type == CT_RENDERER_RIBBON || SELF->renderer.type == CT_RENDERER_TRACK) &&
              makes_one(&SELF->spawn),
          "joins particles, so it shows nothing without a \"burst\", a \"rate\" or a \"count\"");
UNUSED(unpainted, has_no_pixels(SELF->renderer.type), "with this renderer");
UNUSED(unseen, is_unseen(SELF->renderer.type) && SELF->child_count == 0,
       "with this renderer and no \"children\"");
UNUSED(only_a_place, is_only_a_place(SELF), "with this renderer and no \"children\"");
UNUSED(unsized,
       SELF->renderer.type == CT_RENDERER_ZIGZAG && SELF->child_count == 0 &&
           !has_offset(&SELF->renderer),
       "on a zigzag with no \"children\"");
UNUSED(not_awaited,
       !is_at_top(at) && !parent_at(at)->ends_with_children && !plays_out(&SELF->renderer),
       "on a child whose parent has no \"ends_with_children\"");
UNUSED(unordered, !((const ct_effect_def *)ct_site_find(at, &ct_effect_record)->value)->ordered,
       "unless the effect is \"ordered\"");
UNUSED(never_hidden, !ct_is_drawn_placed(SELF) && SELF->renderer.type != CT_RENDERER_SPRITE,
       "with this renderer");
UNUSED(endless, SELF->life_ms.max == CT_ENDLESS && is_negative(&SELF->life_ms),
       "in an endless life");
UNUSED(childless, SELF->child_count == 0, "without \"children\"");
#define STUCK "stays at its first key in an endless life; give it \"over\": \"age\" and \"at\""
BAD_VALUE(stuck_size,
          never_advances(&SELF->size.curve, &SELF->life_ms) &&
              !ct_value_has_expression(&SELF->size),
          STUCK);
BAD_VALUE(stuck_color, never_advances(&SELF->color.gradient, &SELF->life_ms), STUCK);
#define LATE "has a key past 1, the end of life; for times in ms, give it \"over\": \"age\""
BAD_VALUE(late_size, outruns_life(&SELF->size.curve) && !ct_value_has_expression(&SELF->size),
          LATE);
BAD_VALUE(stuck_alpha,
          never_advances(&SELF->alpha.curve, &SELF->life_ms) &&
              !ct_value_has_expression(&SELF->alpha),
          STUCK);
BAD_VALUE(late_alpha, outruns_life(&SELF->alpha.curve) && !ct_value_has_expression(&SELF->alpha),
          LATE);
BAD_VALUE(late_color, outruns_life(&SELF->color.gradient), LATE);

static const ct_field ELEMENT_ROWS[] = {
    FIELD(TEXT, name, "By which other elements and the game refer to it"),
    FIELD(GROUP, spawn, "When particles are born, and how many", .record = &SPAWN),
    FIELD(GROUP, shape, "Where they are born, and heading where", .record = &SHAPE),
    FIELD(POINT, position, "Of the shape, in the parent"),
    FIELD(ROTATION, rotation, "Of the shape, in the parent"),
    FIELD(GROUP, inherit, "What they take from their parent", .record = &INHERIT),
    FIELD(VALUE, life_ms, "How long each lives", .unit = "ms", .endless = true, STARTS_AS(1000)),
    FIELD(VALUE, speed, "That each starts with", .unit = "m/s"),
    FIELD(VALUE, size, "Multiplies the sizes of the renderer", STARTS_AS(1),
          RULES(&only_a_place, &unsized, &late_size, &stuck_size)),
    FIELD(COLOR_VALUE, color, "Multiplies the texture", RULES(&unseen, &late_color, &stuck_color)),
    FIELD(VALUE, roll, "About its z axis, or on the screen", .angle = true, .unit = "radians",
          RULES(&only_a_place)),
    FIELD(VALUE, roll_speed, "How fast it rolls", .angle = true, .unit = "radians/s",
          RULES(&only_a_place)),
    FIELD(ROTATION, orientation, "That each starts with, within the shape's rotation"),
    FIELD(VALUE, alpha, "From 0 to 1: multiplies the alpha of all its colours", STARTS_AS(1),
          .hashed_from_start = true, RULES(&unseen, &late_alpha, &stuck_alpha)),
    FIELD(LIST, transform, "Formulas for each particle's position, rotation and scale",
          AT_MOST_ONE(ct_transform_record)),
    FIELD(LIST, modules, "What changes them, in order",
          ITEMS(ct_module_record, module_count, MOST_MODULES)),
    FIELD(GROUP, renderer, "What each particle is", .record = &ct_renderer_record,
          RULES(&lone_strip)),
    FIELD(GROUP, material, "How its pixels are made", .record = &ct_material_record,
          RULES(&unpainted)),
    FIELD(BOOL, ends_with_parent, "Its particles die when their parent does", RULES(&at_top)),
    FIELD(BOOL, background, "Neither the effect nor ends_with_children waits for it",
          RULES(&not_awaited)),
    FIELD(BOOL, size_moves, "For its children, a particle's size also scales its position",
          RULES(&childless)),
    FIELD(ENUM, on_fade, "What it does once its instance fades out", .choices = FADE_RULES),
    FIELD(BOOL, tilt_to_ground, "Near the ground, it tilts with it", RULES(&in_child)),
    FIELD(BOOL, drop_to_ground, "It plays at the height of the ground", RULES(&in_child)),
    FIELD(INT, min_quality, "The lowest quality, 0 to 4, that draws it"),
    FIELD(METRES, max_distance, "From the camera, past which it is off; 0 for none", NOT_NEGATIVE),
    FIELD(BOOL, ageless, "Its life only sets the pace of its curves", RULES(&endless)),
    FIELD(BOOL, ends_with_children, "A particle ends once its children are all born and gone"),
    FIELD(VALUE, end_when, "A particle ends once this is above 0"),
    FIELD(FLOAT, linger_ms, "It lives on this long after its end", .unit = "ms", NOT_NEGATIVE),
    FIELD(VALUE, hide_when, "A particle is not drawn while this is above 0", RULES(&never_hidden)),
    FIELD(INT, draw_order, "The higher is drawn later", RULES(&unordered)),
    FIELD(LIST, children, "Elements that spawn from each of its particles",
          ITEMS(ct_element_record, child_count, MOST_ELEMENTS)),
};
const ct_record ct_element_record = {RECORD("element", ELEMENT_ROWS)};
#undef OWNER

#define OWNER ct_box
static const ct_field BOUNDS_ROWS[] = {
    FIELD(POINT, min, "The lowest corner"),
    FIELD(POINT, max, "The highest corner"),
};
static const ct_record BOUNDS = {RECORD("box", BOUNDS_ROWS)};
#undef OWNER

static const ct_record TRIGGER = BARE(const char *, AS_TEXT);

#define OWNER ct_effect_def
UNUSED(never_fades, !SELF->fade_by_distance, "without \"fade_by_distance\"");
UNUSED(never_culled, !SELF->cull, "without \"cull\"");
UNUSED(in_scene, !SELF->screen_space, "without \"screen_space\"");

static const ct_field EFFECT_ROWS[] = {
    FIELD(LIST, parameters, "Numbers that the game can set, with their defaults", .keyed = true,
          ITEMS(ct_setting_record, parameter_count, CT_MOST_PARAMETERS)),
    FIELD(FLOAT, scale, "Of the whole effect", .initial = {1}),
    FIELD(FLOAT, speed, "How fast it plays", .initial = {1}),
    FIELD(FLOAT, alpha, "Its opacity, from 0 to 1", .initial = {1}),
    FIELD(MS, prewarm_ms, "It starts this far in"),
    FIELD(BOOL, face_camera, "Its z axis turns towards the camera"),
    FIELD(BOOL, world_axes, "It ignores the rotation it is given"),
    FIELD(BOOL, fade_by_distance, "It fades between the next two"),
    FIELD(METRES, fade_start, "Where it starts to fade", .initial = {10}, RULES(&never_fades)),
    FIELD(METRES, fade_end, "Where it has faded away", .initial = {50}, RULES(&never_fades)),
    FIELD(BOOL, distance_replaces_alpha, "That fade takes the place of the instance's own",
          RULES(&never_fades)),
    FIELD(GROUP, bounds, "For culling and thinning by distance", .record = &BOUNDS),
    FIELD(BOOL, cull, "It is not drawn while its bounds are out of view"),
    FIELD(BOOL, bounds_turn, "The bounds turn with the effect", RULES(&never_culled)),
    FIELD(BOOL, screen_space, "It is drawn in pixels, over the scene"),
    FIELD(BOOL, screen_back, "With screen_space: behind the scene", RULES(&in_scene)),
    FIELD(BOOL, unsorted, "It is not sorted by depth"),
    FIELD(BOOL, fixed_travel, "Its scale does not change how far particles left in the world go"),
    FIELD(BOOL, whole_milliseconds, "Each step is truncated, and at least 2 ms"),
    FIELD(INT, tick_rate, "It steps this many times a second; 0 to go by the world's steps",
          LIMITS(0, 1000)),
    FIELD(BOOL, ordered, "Its elements are drawn in order, whatever their blends"),
    FIELD(INT, seed, "Unless it is 0, all its instances in one world play alike"),
    FIELD(LIST, triggers, "Parameters that go back to 0 after each step or tick",
          ITEMS(TRIGGER, trigger_count, CT_MOST_PARAMETERS)),
    FIELD(BOOL, relative_paths, "Its textures, models, sounds and effects are beside this file"),
    /* One more than a foreign file's, whose camera shake becomes an element. */
    FIELD(LIST, elements, "Its parts", ITEMS(ct_element_record, element_count, MOST_ELEMENTS + 1)),
};
const ct_record ct_effect_record = {RECORD("effect", EFFECT_ROWS)};
#undef OWNER

ct_element_def ct_element_default(void) {
    ct_element_def def;
    ct_record_reset(&ct_element_record, &def, 0);
    return def;
}

ct_effect_def ct_effect_default(void) {
    ct_effect_def def;
    ct_record_reset(&ct_effect_record, &def, 0);
    return def;
}
