#include "support/random_effect.h"

#include "base/memory.h"

static const ct_vec3 POINTS[] = {{0, 0, 0}, {3, 0.1f, 0}, {0, 0.2f, 0.1f}, {1, 2, 3}};
static const ct_curve_key KEYS[] = {
    {0, 1, {255, 255, 255, 255}}, {0.4f, 2, {255, 128, 0, 200}}, {1, 0.5f, {9, 0, 80, 60}}};

ct_module_def usable_module(ct_module_type type) {
    ct_module_def module = ct_module_default(type);
    if (type == CT_MODULE_PATH) module.points = POINTS, module.point_count = CT_COUNT_OF(POINTS);
    return module;
}

ct_shape_def usable_shape(ct_shape_type type) {
    ct_shape_def shape = {type, .size = {1, 2, 3}, .steps_around = 5, .steps_along = 3};
    shape.points = POINTS, shape.point_count = CT_COUNT_OF(POINTS), shape.radius = 0.25f;
    shape.mesh.triangles = POINTS, shape.mesh.corner_count = 3;
    return shape;
}

static bool one_in(ct_random *random, uint32_t count) {
    return ct_random_below(random, count) == 0;
}

static float between(ct_random *random, float low, float high) {
    return ct_mix(low, high, ct_random_unit(random));
}

static ct_value any_value(ct_random *random, float low, float high) {
    ct_value value = ct_constant(between(random, low, high));
    if (one_in(random, 2)) value.max = between(random, value.min, high);
    return value;
}

static ct_curve any_curve(ct_random *random) {
    if (one_in(random, 2)) return (ct_curve){0};
    return (ct_curve){KEYS, CT_COUNT_OF(KEYS), ct_random_below(random, CT_EASE_SMOOTH + 1),
                      CT_OVER_LIFE};
}

static ct_quat any_turn(ct_random *random) {
    ct_vec3 axis = ct_vec3_unit(ct_random_in_cube(random));
    return ct_quat_from_axis(axis, between(random, 0, 3));
}

static void choose_spawn(ct_element_def *element, ct_random *random, bool has_parent) {
    ct_spawn_def *spawn = &element->spawn;
    if (one_in(random, 2)) spawn->burst = any_value(random, 1, 4);
    if (has_parent && one_in(random, 4)) {
        spawn->on = CT_SPAWN_ON_DEATH;
        return;
    }
    element->ends_with_parent = one_in(random, 4);
    if (one_in(random, 3)) spawn->delay_ms = between(random, 0, 200);
    if (one_in(random, 2)) return;
    spawn->rate = any_value(random, 5, 15);
    if (one_in(random, 3)) {
        spawn->rate.max = spawn->rate.min;
        spawn->total = 1 + (int)ct_random_below(random, 6);
    } else if (!has_parent || one_in(random, 2)) {
        spawn->duration_ms = between(random, 50, 500);
    }
}

static void choose_modules(random_effect *effect, int index, ct_random *random) {
    ct_element_def *element = &effect->elements[index];
    ct_module_def *modules = effect->modules[index];
    element->modules = modules;
    element->module_count = (int)ct_random_below(random, RANDOM_MODULES + 1);
    for (ct_module_def *module = modules; module < modules + element->module_count; module++) {
        *module = usable_module(ct_random_below(random, CT_MODULE_KEYFRAMES));
        module->center = ct_random_in_cube(random);
        module->amount.max *= one_in(random, 2) ? 2 : 1;
        module->amount.curve = any_curve(random);
        if (one_in(random, 4)) module->start_ms = 50, module->end_ms = 250;
    }
    if (element->module_count == 0 || !one_in(random, 5)) return;
    for (int i = 0; i < RANDOM_KEYFRAMES; i++) {
        ct_keyframe *key = &effect->keyframes[index][i];
        *key = ct_keyframe_default();
        key->duration_ms = 100 + (int)ct_random_below(random, 100);
        key->position = ct_random_in_cube(random);
        key->rotation = any_turn(random);
        key->size = between(random, 0.5f, 2);
    }
    *modules = ct_module_default(CT_MODULE_KEYFRAMES);
    modules->keyframes.keys = effect->keyframes[index];
    modules->keyframes.key_count = RANDOM_KEYFRAMES;
    modules->keyframes.loops = 1 + (int)ct_random_below(random, 2);
    element->inherit.position = CT_INHERIT_ALWAYS;
}

static void choose_renderer(ct_renderer_def *renderer, ct_random *random) {
    static const ct_renderer_type TYPES[] = {
        CT_RENDERER_NONE, CT_RENDERER_CROSS, CT_RENDERER_DECAL,  CT_RENDERER_RING,
        CT_RENDERER_BOWL, CT_RENDERER_TRAIL, CT_RENDERER_ZIGZAG, CT_RENDERER_LIGHTNING,
        CT_RENDERER_BOLT, CT_RENDERER_LIGHT};
    if (one_in(random, 2)) {
        renderer->sprite.align = ct_random_below(random, CT_ALIGN_AXIS + 1);
        renderer->sprite.stretch_ms = one_in(random, 2) ? 50 : 0;
        renderer->sprite.rectangle.pivot_x = one_in(random, 4) ? 0 : 0.5f;
        return;
    }
    *renderer = ct_renderer_default(TYPES[ct_random_below(random, CT_COUNT_OF(TYPES))]);
    if (one_in(random, 3)) renderer->offset = ct_random_in_cube(random);
}

static void choose_element(random_effect *effect, int index, ct_random *random, bool has_parent) {
    ct_element_def *element = &effect->elements[index];
    *element = ct_element_default();
    choose_spawn(element, random, has_parent);
    element->shape = usable_shape(ct_random_below(random, CT_SHAPE_MESH + 1));
    element->shape.angle = between(random, 0, 2);
    element->shape.surface = one_in(random, 3);
    element->shape.outward = one_in(random, 4);
    element->shape.regular = one_in(random, 4);
    element->position = ct_random_in_cube(random);
    element->rotation = any_turn(random);
    ct_inherit_def *inherit = &element->inherit;
    inherit->position = one_in(random, 2) ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH;
    ct_inheritance *rules[] = {&inherit->rotation, &inherit->scale, &inherit->size,
                               &inherit->color};
    for (int i = 0; i < CT_COUNT_OF(rules); i++)
        *rules[i] = ct_random_below(random, CT_INHERIT_TWICE);
    element->life_ms = any_value(random, 100, 600);
    element->speed = any_value(random, 0.5f, 3);
    element->size = any_value(random, 0.5f, 1.5f);
    element->size.curve = any_curve(random);
    element->color.gradient = any_curve(random);
    if (one_in(random, 2)) element->roll_speed = any_value(random, -3, 3);
    choose_modules(effect, index, random);
    choose_renderer(&element->renderer, random);
}

static ct_value any_formula(ct_random *random) {
    static const char *const FORMULAS[] = {"0",
                                           "random(-1, 1)",
                                           "random(0, 2) * age",
                                           "out_bounce(life)",
                                           "sin(9 * time)",
                                           "serial * 0.3",
                                           "parent_age - dying",
                                           "curve(life) - 1",
                                           "at_birth(time) * group_random(1, 2)"};
    ct_value value = ct_expression(FORMULAS[ct_random_below(random, CT_COUNT_OF(FORMULAS))]);
    value.curve = (ct_curve){.keys = KEYS, CT_COUNT_OF(KEYS)};
    return value;
}

static void choose_vector(ct_vector_value *vector, ct_random *random, uint32_t odds) {
    if (!one_in(random, odds)) return;
    vector->x = any_formula(random);
    vector->y = any_formula(random);
    vector->z = any_formula(random);
}

static void choose_forces(ct_transform_def *transform, ct_force_def *forces, ct_random *random) {
    transform->forces = forces;
    transform->force_count = (int)ct_random_below(random, RANDOM_FORCES + 1);
    for (ct_force_def *force = forces; force < forces + transform->force_count; force++) {
        *force = ct_force_default(ct_random_below(random, CT_FORCE_ATTRACT + 1));
        force->in_world = force->type == CT_FORCE_ATTRACT || one_in(random, 3);
        force->center = ct_random_in_cube(random);
        force->rotation = any_turn(random);
        force->falloff =
            (ct_falloff_def){ct_random_below(random, CT_FALLOFF_CONE + 1), 0, 90, 1, 0, 90, 1};
    }
    if (one_in(random, 6)) transform->steering.speed = any_value(random, 1, 3);
}

static void choose_count(ct_element_def *element, ct_random *random) {
    element->spawn = ct_element_default().spawn;
    element->spawn.count = ct_constant((float)(1 + ct_random_below(random, 5)));
    element->spawn.wait_ms = any_value(random, -50, 100);
    element->spawn.interval_ms = any_value(random, 0, 80);
    element->spawn.births_at_step_end = one_in(random, 2);
    if (one_in(random, 3)) return;
    const ct_element_def plain = ct_element_default();
    element->shape = plain.shape, element->position = plain.position;
    element->rotation = plain.rotation, element->speed = plain.speed;
    element->module_count = 0;
}

static void choose_shape_renderer(ct_renderer_def *renderer, ct_random *random) {
    *renderer = ct_renderer_default(CT_RENDERER_DISC + ct_random_below(random, 4));
    if (renderer->type == CT_RENDERER_DISC) {
        renderer->disc.segments = 1 + (int)ct_random_below(random, 9);
        renderer->disc.end_angle = any_formula(random);
        renderer->disc.middle = any_formula(random);
    } else if (renderer->type == CT_RENDERER_MESH) {
        renderer->mesh.primitive = CT_PRIMITIVE_BOX;
    } else {
        renderer->track.strip.subdivisions = 1 + (int)ct_random_below(random, 3);
        renderer->track.strip.mapping = ct_random_below(random, CT_MAP_BY_LENGTH + 1);
        if (renderer->type == CT_RENDERER_TRACK) renderer->track.smooth = one_in(random, 2);
    }
}

static void give_transform(random_effect *effect, int index, ct_random *random) {
    ct_element_def *element = &effect->elements[index];
    ct_transform_def *transform = &effect->transforms[index];
    *transform = ct_transform_default();
    element->transform = transform;
    for (int i = 0; i < element->module_count; i++) {
        if (element->modules[i].type > CT_MODULE_PATH) element->module_count = i;
    }
    if (!one_in(random, 4)) choose_count(element, random);
    choose_vector(&transform->position, random, 2);
    choose_vector(&transform->rotation, random, 2);
    choose_vector(&transform->birthplace.rotation, random, 3);
    choose_vector(&transform->birthplace.offset, random, 3);
    transform->birthplace.turns = one_in(random, 2);
    transform->scale.x = any_value(random, 0.5f, 1.5f);
    if (one_in(random, 4)) transform->angle = any_formula(random);
    if (effect->def.tick_rate > 0) choose_forces(transform, effect->forces[index], random);
    if (one_in(random, 4)) element->inherit.rotation = CT_INHERIT_FROM_EFFECT;
    if (one_in(random, 4)) element->linger_ms = 60;
    element->ends_with_children = element->child_count > 0 && one_in(random, 4);
    if (one_in(random, 3)) element->alpha = ct_expression("1 - life / 2");
    if (element->renderer.type != CT_RENDERER_SPRITE) return;
    if (one_in(random, 3)) {
        choose_shape_renderer(&element->renderer, random);
        return;
    }
    element->renderer = ct_renderer_default(CT_RENDERER_QUAD);
    element->renderer.quad.facing.facing = ct_random_below(random, CT_FACE_SCREEN + 1);
    element->renderer.quad.facing.order = ct_random_below(random, CT_NEWEST_FIRST + 1);
    if (one_in(random, 4)) element->renderer.quad.upper_left.x = 0;
}

/* Returns how many it made. */
static int add_siblings(random_effect *effect, ct_random *random, int depth) {
    int first = effect->count, count = (int)ct_random_below(random, depth == 1 ? 2 : 3);
    count += depth == 1;
    effect->count += count;
    for (int i = first; i < first + count; i++) {
        choose_element(effect, i, random, depth > 1);
        effect->elements[i].children = effect->elements + effect->count;
        if (depth < 3) effect->elements[i].child_count = add_siblings(effect, random, depth + 1);
    }
    return count;
}

void random_effect_fill(random_effect *effect, uint64_t seed) {
    ct_random random = ct_random_seed(seed, 0);
    effect->count = 0;
    effect->def = ct_effect_default();
    effect->def.elements = effect->elements;
    effect->def.element_count = add_siblings(effect, &random, 1);
    if (seed % 7 < 4) return;
    effect->def.tick_rate = one_in(&random, 3) ? 0 : 60;
    effect->def.ordered = one_in(&random, 2);
    for (int i = 0; i < effect->count; i++) {
        if (!one_in(&random, 4)) give_transform(effect, i, &random);
    }
}
