/* A node's bindings, and its position, rotation and scale. */
#include "import/effekseer/lower/lowering.h"

#include "effect/value.h"

/* A top speed of 0 would turn steering off, and leave the particle its own motion. */
#define LEAST_TOP_SPEED 1e-6f

static const double TURNS[] = {1, -1, -1};

static void lower_bindings(ct_efk_lowering *l, ct_element_def *element) {
    static const ct_inheritance RULES[] = {CT_INHERIT_NEVER, CT_INHERIT_AT_BIRTH, CT_INHERIT_ALWAYS,
                                           CT_INHERIT_FROM_EFFECT};
    static const ct_efk_bindings UNBOUND = {.position = CT_EFK_BIND_NOTHING};
    const ct_efk_birthplace *place = &l->node->birthplace;
    const bool is_in_world = place->mesh.path && place->mesh_is_in_world;
    const ct_efk_bindings *given = is_in_world ? &UNBOUND : &l->node->bindings;
    element->inherit.position = RULES[given->position];
    element->inherit.rotation = RULES[given->rotation];
    element->inherit.scale = RULES[given->scale];
    element->spawn.births_at_step_end =
        !l->effect->blends_birth_matrices &&
        (given->position == CT_EFK_BIND_AT_BIRTH || given->rotation == CT_EFK_BIND_AT_BIRTH ||
         given->scale == CT_EFK_BIND_AT_BIRTH);
}

static void lower_steering(ct_efk_lowering *l, const double factors[3], ct_steering_def *steering) {
    const ct_efk_node *node = l->node;
    steering->speed = ct_efk_drawn(l, &node->bindings.top_speed, CT_EFK_RATE);
    if (ct_value_is_zero(&steering->speed)) steering->speed = ct_constant(LEAST_TOP_SPEED);
    steering->turn = ct_efk_drawn(l, &node->bindings.turn_percent, 0.01);
    steering->scale = l->effect->magnification;
    if (node->position.value.kind != CT_EFK_VALUE_BALLISTIC) return;
    ct_efk_term speeds[3];
    for (int i = 0; i < 3; i++)
        speeds[i] = ct_efk_draw(l, &node->position.value.velocity, i, factors[i] * CT_EFK_RATE, 0);
    steering->velocity = ct_efk_vector(l, speeds);
}

static void lower_position(ct_efk_lowering *l, ct_transform_def *transform) {
    const ct_efk_position *given = &l->node->position;
    const double factors[] = {-l->length, l->length, l->length};
    ct_efk_value value = given->value;
    if (l->node->bindings.steers) {
        lower_steering(l, factors, &transform->steering);
        if (value.kind == CT_EFK_VALUE_BALLISTIC) value.kind = CT_EFK_VALUE_RANDOM;
    }
    ct_efk_term terms[3] = {{0}};
    ct_efk_terms_of(l, &value, factors, 0, terms);
    if (given->kind == CT_EFK_POSITION_BEFORE_CAMERA) {
        transform->before_camera = true;
        terms[2] = ct_efk_draw(l, &given->distance, 0, l->length, 0);
    }
    transform->position = ct_efk_vector(l, terms);
}

static void lower_axis_turn(ct_efk_lowering *l, ct_transform_def *transform) {
    ct_efk_value angle = l->node->rotation.value;
    angle.start.min_equation = angle.start.max_equation = NULL;
    angle.easing.end.min_equation = angle.easing.end.max_equation = NULL;
    transform->angle = ct_efk_lowered(l, ct_efk_single(l, &angle, 1));
    if (ct_value_is_zero(&transform->angle)) return;
    ct_efk_term axis[3];
    for (int i = 0; i < 3; i++) axis[i] = ct_efk_draw(l, &l->node->rotation.axis, i, TURNS[i], 0);
    transform->axis = ct_efk_vector(l, axis);
}

static void lower_rotation(ct_efk_lowering *l, ct_transform_def *transform) {
    /* About x and y: what brings each choice of forward axis onto z. */
    static const float QUARTERS[6][2] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {0, 0}, {0, 2}};
    const ct_efk_rotation *given = &l->node->rotation;
    ct_efk_term angles[3] = {{0}};
    switch (given->kind) {
    case CT_EFK_ROTATION_EULER:
        ct_efk_terms_of(l, &given->value, TURNS, 0, angles);
        break;
    case CT_EFK_ROTATION_AXIS:
        lower_axis_turn(l, transform);
        break;
    case CT_EFK_ROTATION_TO_VIEWER:
        transform->aim = CT_AIM_AT_CAMERA;
        break;
    case CT_EFK_ROTATION_ALONG_VELOCITY:
        transform->aim = CT_AIM_ALONG_MOTION;
        for (int i = 0; i < 2; i++)
            angles[i] = ct_efk_number(QUARTERS[given->forward][i] * CT_PI / 2);
        break;
    }
    transform->rotation = ct_efk_vector(l, angles);
}

void ct_efk_lower_motion(ct_efk_lowering *l, ct_element_def *element) {
    ct_transform_def transform = ct_transform_default();
    if (l->node->position.kind != CT_EFK_POSITION_BEFORE_CAMERA) lower_bindings(l, element);
    ct_efk_lower_birthplace(l, &transform.birthplace);
    lower_position(l, &transform);
    lower_rotation(l, &transform);
    ct_efk_term scale[] = {ct_efk_number(1), ct_efk_number(1), ct_efk_number(1)};
    ct_efk_terms_of(l, &l->node->scale, (const double[]){1, 1, 1}, 1, scale);
    if (l->node->scale.components == 1) {
        element->size = ct_efk_lowered(l, scale[0]);
    } else {
        transform.scale = ct_efk_vector(l, scale);
    }
    ct_efk_lower_forces(l, &transform);
    element->transform = ct_efk_keep(&l->terms, &transform, 1, sizeof transform);
}
