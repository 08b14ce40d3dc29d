/* Compiling an element with a transform: its programs, and what its particles must store. */
#include "effect/compile/compile.h"
#include "base/hash.h"
#include "base/memory.h"
#include "effect/formula/graph.h"
#include "effect/modules/module.h"
#include "effect/placed.h"
#include "effect/renderers/renderer.h"
#include "effect/transform/job.h"
#include "effect/transform/material.h"

#include <string.h>

/* Each value's random draws are its own. */
enum {
    POSITION_SALT = 0,
    ROTATION_SALT = 3,
    AXIS_SALT = 6,
    SCALE_SALT = 9,
    VELOCITY_SALT = 12,
    BIRTHPLACE_SALT = 15,
    ANGLE_SALT = 27,
    SIZE_SALT,
    ROLL_SALT,
    ROLL_SPEED_SALT,
    COLOR_SALT,
    ALPHA_SALT,
    LIFE_SALT,
    SPEED_SALT,
    TURN_SALT,
    HIDE_SALT,
    FATE_SALT,
    WANTED_SALT
};

/* An element between ct_transform_begin and ct_transform_finish. */
typedef struct ct_transform_draft {
    ct_graph graph;
    ct_transform_plan *plan;
    ct_term look[CT_MOST_RESULTS];
    int look_count;
    const void *culprit; /* the first value that failed */
} draft;

static void note_culprit(draft *d, const void *value) {
    if (d->graph.error.code != CT_OK && !d->culprit) d->culprit = value;
}

static ct_term term_of(draft *d, const ct_value *value, int salt) {
    const ct_term term = ct_graph_value(&d->graph, value, (uint32_t)salt);
    note_culprit(d, value);
    return term;
}

static void terms_of(draft *d, const ct_vector_value *vector, int salt, ct_term terms[3]) {
    terms[0] = term_of(d, &vector->x, salt);
    terms[1] = term_of(d, &vector->y, salt + 1);
    terms[2] = term_of(d, &vector->z, salt + 2);
}

/* Passes on the graph's failure, if it has one. */
static bool is_sound(const ct_element *element, ct_compilation *compilation) {
    const draft *d = compilation->draft;
    if (d->graph.error.code == CT_OK) return true;
    if (d->graph.error.code == CT_ERROR_MEMORY) return false;
    compilation->culprit.part =
        d->graph.failed_expression ? d->graph.failed_expression : d->culprit;
    return ct_element_refuse(element, compilation, "%s", d->graph.error.cause);
}

static bool want(const ct_element *element, ct_compilation *compilation, const ct_term *terms,
                 int count, int *index) {
    draft *d = compilation->draft;
    *index = d->plan->wanted_count++;
    if (*index >= CT_MOST_WANTED) return ct_element_refuse(element, compilation, "too many values");
    if (count == 4) d->plan->wanted_colors |= UINT64_C(1) << *index;
    memcpy(d->look + d->look_count, terms, (size_t)count * sizeof *terms);
    d->look_count += count;
    return is_sound(element, compilation);
}

bool ct_element_want_number(ct_element *element, ct_compilation *compilation, const ct_value *value,
                            int *index) {
    draft *d = compilation->draft;
    const ct_term term = term_of(d, value, WANTED_SALT + d->plan->wanted_count);
    return want(element, compilation, &term, 1, index);
}

bool ct_element_want_color(ct_element *element, ct_compilation *compilation,
                           const ct_color_value *value, int *index) {
    draft *d = compilation->draft;
    ct_term levels[4];
    ct_graph_color(&d->graph, value, (uint32_t)(WANTED_SALT + d->plan->wanted_count), levels);
    note_culprit(d, value);
    return want(element, compilation, levels, 4, index);
}

/* What keeps it from having a transform, or NULL. */
static const char *obstacle_in(const ct_element_def *def) {
    static const uint32_t MOTION_MODULES =
        1u << CT_MODULE_GRAVITY | 1u << CT_MODULE_DRAG | 1u << CT_MODULE_THRUST |
        1u << CT_MODULE_TURBULENCE | 1u << CT_MODULE_MOVE | 1u << CT_MODULE_ORBIT |
        1u << CT_MODULE_RADIAL | 1u << CT_MODULE_PATH | 1u << CT_MODULE_FACE_MOTION;
    for (int i = 0; i < def->module_count; i++) {
        if (!(MOTION_MODULES >> def->modules[i].type & 1))
            return "a module of roll, size or colour, tow, keyframes or follow";
    }
    if (def->shape.type == CT_SHAPE_SKELETON) return "a skeleton for its shape";
    if (def->shape.on_ground || def->tilt_to_ground || def->drop_to_ground)
        return "a key that follows the ground";
    if (def->inherit.absolute_size || def->size_moves) return "absolute_size or size_moves";
    if (def->material.swap_uv || def->material.distort) return "swap_uv or distort";
    return NULL;
}

static bool check(const ct_element *element, const ct_transform_def *transform,
                  ct_compilation *compilation) {
    const char *obstacle = obstacle_in(element->def);
    compilation->culprit.part = NULL;
    if (obstacle) {
        return ct_element_refuse(element, compilation,
                                 "its %s gives it a transform, so it cannot have %s; put that on "
                                 "a parent or a child",
                                 element->transform_cause, obstacle);
    }
    compilation->culprit.part = transform;
    if (element->effect->tick_rate == 0 &&
        (transform->force_count > 0 || !ct_value_is_zero(&transform->steering.speed)))
        return ct_element_refuse(element, compilation, "forces and steering need \"tick_rate\"");
    compilation->culprit.part = &element->def->spawn;
    if (element->is_counted && element->def->spawn.on == CT_SPAWN_ON_DEATH) {
        return ct_element_refuse(element, compilation,
                                 "a count cannot spawn on death; use \"start_when\": \"orphaned\"");
    }
    return true;
}

static void plan_life(ct_element *element, draft *d) {
    ct_graph *graph = &d->graph;
    const uint32_t allowed = graph->allowed;
    graph->allowed &= ~(CT_INPUT(LIFETIME) | CT_INPUT(ENDED_AT));
    graph->is_at_birth = true;
    const ct_term life_ms = term_of(d, &element->def->life_ms, LIFE_SALT);
    graph->allowed = allowed;
    graph->is_at_birth = false;
    float constant;
    graph->has_own_lifetime = !ct_graph_is_constant(graph, life_ms, &constant);
    const float rate = d->plan->tick_rate;
    if (graph->has_own_lifetime) {
        ct_element_need(element, CT_LIFE);
    } else if (element->per_life > 0) {
        element->life_s =
            ct_max(rate > 0 ? ct_ticks_in(constant, rate) / rate : constant / 1000, 1e-6f);
    }
    graph->lifetime_s = element->life_s;
    ct_graph_assemble(graph, &life_ms, 1, &d->plan->life);
}

static void plan_pose(const ct_element_def *def, draft *d) {
    const ct_transform_def *transform = d->plan->def;
    ct_graph *graph = &d->graph;
    ct_term *terms = d->look;
    terms_of(d, &transform->position, POSITION_SALT, terms + CT_RESULT_POSITION);
    terms_of(d, &transform->rotation, ROTATION_SALT, terms + CT_RESULT_ROTATION);
    terms_of(d, &transform->axis, AXIS_SALT, terms + CT_RESULT_AXIS);
    terms[CT_RESULT_ANGLE] = term_of(d, &transform->angle, ANGLE_SALT);
    const ct_term roll = term_of(d, &def->roll, ROLL_SALT);
    const ct_term roll_speed = term_of(d, &def->roll_speed, ROLL_SPEED_SALT);
    ct_term *about_z = &terms[CT_RESULT_ROTATION + 2];
    *about_z = CT_FORMULA(graph, "a + b + c * age", *about_z, roll, roll_speed);
    terms_of(d, &transform->scale, SCALE_SALT, terms + CT_RESULT_SCALE);
    const ct_term size = term_of(d, &def->size, SIZE_SALT);
    for (ct_term *scale = terms + CT_RESULT_SCALE; scale < terms + CT_RESULT_SCALE + 3; scale++)
        *scale = ct_graph_product(graph, *scale, size);
    ct_graph_color(graph, &def->color, COLOR_SALT, terms + CT_RESULT_COLOR);
    note_culprit(d, &def->color);
    terms[CT_RESULT_ALPHA] = term_of(d, &def->alpha, ALPHA_SALT);
    terms_of(d, &transform->steering.velocity, VELOCITY_SALT, terms + CT_RESULT_VELOCITY);
    terms[CT_RESULT_HIDE] = term_of(d, &def->hide_when, HIDE_SALT);
    d->look_count = CT_RESULT_WANTED;
}

bool ct_transform_begin(ct_element *element, ct_compilation *compilation) {
    const ct_transform_def usual = ct_transform_default(), *def = element->def->transform;
    ct_transform_plan *plan = ct_arena_allocate(compilation->arena, 1, sizeof *plan);
    if (!def) def = ct_arena_copy(compilation->arena, &usual, 1, sizeof usual);
    if (!plan || !def || !check(element, def, compilation)) return false;
    const float rate = (float)element->effect->tick_rate;
    *plan = (ct_transform_plan){def, .tick_rate = rate, .tick_s = rate > 0 ? 1 / rate : 0,
                                .linger_s = element->def->linger_ms / 1000, .shading = CT_ABSENT};
    element->transform = plan;
    draft *d = compilation->draft = ct_allocate(&compilation->arena->allocator, 1, sizeof *d);
    if (!d) return false;
    d->plan = plan;
    ct_graph_init(&d->graph, element->effect, compilation->arena);
    d->graph.allowed = ~(CT_INPUT(PLACE) | (rate > 0 ? 0 : CT_INPUT(TICK)));
    plan_life(element, d);
    plan_pose(element->def, d);
    return is_sound(element, compilation);
}

void ct_transform_drop_draft(ct_compilation *compilation) {
    if (!compilation->draft) return;
    ct_graph_free(&compilation->draft->graph);
    ct_release(&compilation->arena->allocator, compilation->draft);
    compilation->draft = NULL;
}

static bool plan_look(ct_element *element, ct_compilation *compilation) {
    draft *d = compilation->draft;
    ct_transform_plan *plan = d->plan;
    const ct_material_features *features = element->surface.full.features;
    const ct_material_def *material = &element->def->material;
    const bool varies = features && features->bits & CT_FEATURE_VARIES;
    ct_term shading[CT_SHADING_NUMBERS];
    ct_material_terms(&d->graph, material, d->look + CT_RESULT_UV, varies ? shading : NULL);
    note_culprit(d, material);
    if (varies) plan->shading = plan->wanted_count, element->plain_quad = NULL;
    int index;
    for (int i = 0; varies && i < CT_SHADING_NUMBERS; i++) {
        if (!want(element, compilation, &shading[i], 1, &index)) return false;
    }
    while (plan->wanted_count % 4 != 0) {
        if (!want(element, compilation, &(ct_term){0}, 1, &index)) return false;
    }
    const ct_blend blend = element->surface.full.blend;
    plan->skips_clear =
        !element->is_strip && blend.source == CT_BLEND_SOURCE_ALPHA &&
        (blend.destination == CT_BLEND_ONE || blend.destination == CT_BLEND_INVERSE_SOURCE_ALPHA);
    ct_graph_assemble(&d->graph, d->look, d->look_count, &plan->look);
    return true;
}

/* A step leaves out what only the picture needs. */
static void plan_step(const ct_element *element, draft *d) {
    ct_term terms[CT_STEP_RESULTS];
    memcpy(terms, d->look, sizeof terms);
    terms[CT_RESULT_SPEED] = term_of(d, &d->plan->def->steering.speed, SPEED_SALT);
    terms[CT_RESULT_TURN] = term_of(d, &d->plan->def->steering.turn, TURN_SALT);
    for (int i = CT_RESULT_ROTATION; i <= CT_RESULT_ALPHA; i++) {
        if (!(i < CT_RESULT_COLOR ? element->has_nodes : element->hands_color)) terms[i] = 0;
    }
    ct_graph_assemble(&d->graph, terms, CT_STEP_RESULTS, &d->plan->step);
}

static void plan_fate(const ct_element *element, draft *d) {
    d->graph.allowed |= CT_INPUT(PLACE);
    ct_term fate = term_of(d, &element->def->end_when, FATE_SALT);
    d->graph.allowed &= ~CT_INPUT(PLACE);
    if (element->def->ends_with_parent && element->parent)
        fate = fate ? CT_FORMULA(&d->graph, "max(a, orphaned)", fate)
                    : ct_graph_input(&d->graph, CT_IN_ORPHANED, 0);
    d->plan->has_fate = fate != 0;
    ct_graph_assemble(&d->graph, &fate, 1, &d->plan->fate);
}

static void plan_birth(ct_element *element, draft *d) {
    const ct_birthplace_def *def = &d->plan->def->birthplace;
    const ct_vector_value *parts[] = {&def->position, &def->rotation, &def->x_axis, &def->offset};
    ct_term terms[CT_RESULT_STORED + CT_MOST_STORED];
    d->graph.is_at_birth = true;
    bool is_moved = false, is_turned = false;
    for (int i = 0; i < CT_COUNT_OF(parts); i++) {
        terms_of(d, parts[i], BIRTHPLACE_SALT + 3 * i, terms + 3 * i);
        *(i % 3 == 0 ? &is_moved : &is_turned) |=
            terms[3 * i] || terms[3 * i + 1] || terms[3 * i + 2];
    }
    const bool is_on_mesh = def->mesh.mesh && def->mesh.mesh->frame_count > 0;
    d->plan->has_place = is_moved || is_turned || is_on_mesh;
    if (d->plan->has_place && element->has_motion) ct_element_need(element, CT_PLACE);
    if (def->turns && (is_turned || is_on_mesh)) ct_element_need(element, CT_BASIS);
    if (is_on_mesh) element->needs |= 1u << CT_SEED | 1u << CT_SERIAL | 1u << CT_BORN_AT;
    d->plan->stored_count = d->graph.stored_count;
    memcpy(terms + CT_RESULT_STORED, d->graph.stored, sizeof d->graph.stored);
    ct_graph_assemble(&d->graph, terms, CT_RESULT_STORED + d->graph.stored_count, &d->plan->birth);
}

static void fix_rotation(draft *d) {
    static const ct_vec3 AXES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    ct_transform_plan *plan = d->plan;
    ct_quat turns[3];
    plan->has_fixed_rotation = true;
    for (int i = 0; i < 3; i++) {
        float angle;
        plan->has_fixed_rotation &=
            ct_graph_is_constant(&d->graph, d->look[CT_RESULT_ROTATION + i], &angle);
        turns[i] = ct_quat_from_axis(AXES[i], isfinite(angle) ? angle : 0);
    }
    const ct_quat turn = ct_quat_mul(turns[1], ct_quat_mul(turns[0], turns[2]));
    plan->fixed_rotation = ct_transform_of(ct_vec3_of(0, 0, 0), turn, 1);
    plan->has_axis = d->look[CT_RESULT_ANGLE] != 0;
}

/* A shape that only faces the camera needs no rotation, unless that changes its size. */
static void find_shortcuts(const ct_element *element, draft *d) {
    ct_transform_plan *plan = d->plan;
    const ct_term *position = d->look + CT_RESULT_POSITION, *scale = d->look + CT_RESULT_SCALE;
    const ct_element *parent = element->parent;
    const ct_inheritance takes[] = {element->bindings.rotation, element->bindings.scale};
    bool is_frame_similar = !plan->def->birthplace.mesh.mesh || !plan->def->birthplace.turns;
    for (int i = 0; i < CT_COUNT_OF(takes) && parent && parent->transform; i++)
        is_frame_similar &= parent->transform->is_similar || takes[i] == CT_INHERIT_NEVER ||
                            takes[i] == CT_INHERIT_FROM_EFFECT;
    plan->is_similar = is_frame_similar && scale[0] == scale[1] && scale[1] == scale[2];
    plan->stands_still = !position[0] && !position[1] && !position[2];
    plan->is_centered = plan->stands_still && !plan->has_place && !element->has_motion &&
                        plan->steering == CT_ABSENT && !plan->forces[0].has_steady &&
                        plan->forces[0].count == 0;
    const ct_facing facing = element->facing.facing;
    const bool ignores_rotation =
        facing == CT_FACE_CAMERA || facing == CT_FACE_MOTION || facing == CT_FACE_SCREEN;
    const bool has_depth = element->facing.depth_offset != 0 || element->facing.perspective < 1;
    plan->drawn_axes = has_depth || plan->def->aim != CT_AIM_NONE ? CT_ALL_AXES
                       : ignores_rotation && is_frame_similar     ? CT_NO_AXES
                       : element->plain_quad                      ? CT_FLAT_AXES
                                                                  : CT_ALL_AXES;
}

static int take_state(ct_element *element, bool is_needed, int size) {
    if (!is_needed) return CT_ABSENT;
    element->state_components += size;
    return element->state_components - size;
}

static bool lay_out_state(ct_element *element, ct_transform_plan *plan, ct_arena *arena) {
    if (!ct_forces_prepare(plan, &element->state_components, arena)) return false;
    bool drags[2] = {false, false};
    for (int i = 0; i < plan->def->force_count; i++)
        drags[plan->def->forces[i].in_world] |= plan->def->forces[i].type == CT_FORCE_DRAG;
    element->foresees_motion =
        plan->def->aim == CT_AIM_ALONG_MOTION || element->facing.facing == CT_FACE_MOTION;
    const bool tracks = element->foresees_motion || drags[1];
    const bool steers = !ct_value_is_zero(&plan->def->steering.speed);
    plan->last_local = take_state(element, drags[0], 3);
    plan->local_move = take_state(element, drags[0], 3);
    plan->last_world = take_state(element, tracks || plan->forces[1].count > 0, 3);
    plan->world_move = take_state(element, tracks, 3);
    plan->steered = take_state(element, steers, 3);
    plan->steering = take_state(element, steers, 3);
    plan->is_posed =
        element->state_components > 0 || element->has_nodes || plan->fate.inputs & CT_INPUT(PLACE);
    plan->stored = take_state(element, true, plan->stored_count);
    return true;
}

static void need_what_is_read(ct_element *element, const ct_transform_plan *plan) {
    const ct_inherit_def *rules = &element->bindings;
    const uint32_t inputs = plan->life.inputs | plan->birth.inputs | plan->look.inputs |
                            plan->fate.inputs | (plan->is_posed ? plan->step.inputs : 0);
    const bool keeps_color = rules->color == CT_INHERIT_AT_BIRTH || rules->color_lags ||
                             rules->alpha == CT_INHERIT_AT_BIRTH ||
                             rules->alpha == CT_INHERIT_TWICE;
    const bool is_needed[CT_ATTRIBUTE_COUNT] = {
        [CT_SEED] = inputs & CT_INPUT(SEED),
        [CT_GROUP_SEED] = inputs & CT_INPUT(GROUP_SEED),
        [CT_SERIAL] = inputs & CT_INPUT(SERIAL),
        [CT_BORN_AT] = inputs & CT_INPUT(BORN_AT),
        [CT_ENDED_AT] = inputs & CT_INPUT(ENDED_AT) || plan->linger_s > 0,
        [CT_RUN] = element->parent != NULL,
        [CT_NODE] = element->has_nodes,
        [CT_VELOCITY] = !ct_number_is_zero(&element->speed),
        [CT_ROTATION] = element->rotation.w != 1 || element->orientation.w != 1 ||
                        element->def->shape.surface || element->def->shape.mesh.use_normal,
        [CT_PARENT_ORIGIN] = rules->position == CT_INHERIT_AT_BIRTH,
        [CT_PARENT_AXES] =
            rules->rotation == CT_INHERIT_AT_BIRTH || rules->scale == CT_INHERIT_AT_BIRTH,
        [CT_PARENT_COLOR] = keeps_color,
        [CT_STATE] = element->state_components > 0};
    for (int i = 0; i < CT_ATTRIBUTE_COUNT; i++) element->needs |= (uint32_t)is_needed[i] << i;
}

bool ct_transform_finish(ct_element *element, ct_compilation *compilation) {
    draft *d = compilation->draft;
    if (!plan_look(element, compilation)) return false;
    plan_step(element, d);
    plan_fate(element, d);
    plan_birth(element, d);
    fix_rotation(d);
    if (!is_sound(element, compilation) || !lay_out_state(element, d->plan, compilation->arena))
        return false;
    find_shortcuts(element, d);
    need_what_is_read(element, d->plan);
    for (int i = 0; i < d->plan->def->force_count; i++)
        element->reads_target |= d->plan->def->forces[i].type == CT_FORCE_ATTRACT;
    compilation->effect->reads_target |= element->reads_target;
    return true;
}
