/* Compiling one element: its values, shape, modules and renderer, and from those its layout. */
#include "base/memory.h"
#include "base/name.h"
#include "effect/compile/compile.h"
#include "effect/modules/module.h"
#include "effect/renderers/renderer.h"
#include "effect/shading.h"
#include "effect/transform/job.h"

enum { VALUE_SEED = 1, NOISE_SEED, RENDERER_SEED };

static ct_inheritance or_else(ct_inheritance rule, ct_inheritance fallback) {
    return rule == CT_INHERIT_AUTO ? fallback : rule;
}

void ct_element_settle(ct_element *element) {
    const ct_element_def *def = element->def;
    const ct_element *parent = element->parent;
    element->is_counted = !ct_value_is_zero(&def->spawn.count);
    element->is_single = ct_value_is_zero(&def->spawn.burst) &&
                         ct_value_is_zero(&def->spawn.rate) && !element->is_counted;
    bool stays = element->is_single && def->spawn.on == CT_SPAWN_ON_BIRTH;
    for (int i = 0; i < def->module_count; i++)
        stays |= def->modules[i].type == CT_MODULE_KEYFRAMES;
    ct_inherit_def *inherit = &element->inherit;
    *inherit = def->inherit;
    inherit->position = or_else(inherit->position, stays ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH);
    if (def->shape.type == CT_SHAPE_SKELETON) inherit->position = CT_INHERIT_AT_BIRTH;
    inherit->rotation = or_else(inherit->rotation, inherit->position);
    inherit->scale = or_else(inherit->scale, CT_INHERIT_NEVER);
    inherit->size = or_else(inherit->size, CT_INHERIT_NEVER);
    inherit->color = or_else(inherit->color, CT_INHERIT_NEVER);
    inherit->alpha = or_else(inherit->alpha, CT_INHERIT_NEVER);

    element->is_local = inherit->position == CT_INHERIT_ALWAYS;
    element->is_one_per_run = element->is_single && !parent;
    element->is_carrier =
        element->is_one_per_run && def->renderer.type == CT_RENDERER_NONE && def->child_count > 0;
    element->is_awaited = !parent && !def->background;
    element->vanishes = def->on_fade == CT_FADE_VANISH || (parent && parent->vanishes);
    element->ground_rule =
        parent ? parent->ground_rule
               : def->tilt_to_ground * CT_TILT_TO_GROUND | def->drop_to_ground * CT_DROP_TO_GROUND;
    element->rotation = ct_quat_unit(def->rotation);
    element->orientation = ct_quat_unit(def->orientation);
    element->longest_ms = INFINITY;
    element->travels = !element->is_local && !element->effect->fixed_travel;
    element->keeps_pose = def->child_count > 0;
    element->has_frames = ct_flipbook_moves(&def->material);
    element->facing = (ct_facing_def){CT_FACE_FIXED, .perspective = 1};
    ct_element_settle_transform(element);
}

static bool measure_mesh(ct_shape_plan *plan, const ct_shape_mesh *mesh, ct_arena *arena) {
    int count = mesh->corner_count / 3;
    float *areas = ct_arena_allocate(arena, (size_t)count + 1, sizeof *areas);
    for (int i = 0; areas && i < count; i++) {
        const ct_vec3 *corners = mesh->triangles + 3 * i;
        ct_vec3 first = ct_vec3_sub(corners[1], corners[0]),
                second = ct_vec3_sub(corners[2], corners[0]);
        areas[i + 1] = areas[i] + ct_vec3_length(ct_vec3_cross(first, second)) / 2;
    }
    plan->areas_before = areas;
    plan->is_empty = count == 0;
    return areas != NULL;
}

static bool compile_shape(ct_element *element, ct_compilation *compilation) {
    const ct_shape_def *def = &element->def->shape;
    ct_shape_plan *plan = &element->shape;
    compilation->culprit.part = def;
    plan->rim_tilt = ct_quat_from_axis(ct_vec3_of(1, 0, 0), CT_PI / 2 - def->angle);
    const float half_sine = ct_sin(ct_min(fabsf(def->angle), CT_PI) / 2);
    plan->cap_height = ct_min(2 * half_sine * half_sine, 2);
    plan->is_regular =
        def->regular && (def->type == CT_SHAPE_SPHERE || def->type == CT_SHAPE_CYLINDER ||
                         def->type == CT_SHAPE_PATH);
    if (def->type == CT_SHAPE_MESH) return measure_mesh(plan, &def->mesh, compilation->arena);
    if (def->type != CT_SHAPE_PATH) return true;
    if (ct_path_lacks_points(def->point_count))
        return ct_element_refuse(element, compilation, "a path needs at least three points");
    plan->path = ct_path_create(def->points, def->point_count, compilation->arena);
    return plan->path != NULL;
}

static bool list_node_operations(ct_element *element, ct_arena *arena) {
    const ct_operations *all = &element->operations;
    element->node_operations =
        (const ct_operation **)ct_arena_allocate(arena, (size_t)all->count, sizeof(void *));
    for (int i = 0; element->node_operations && i < all->count; i++) {
        const ct_module_kind *kind = all->items[i].kind;
        if (kind->start || kind->advance || kind->place)
            element->node_operations[element->node_operation_count++] = &all->items[i];
    }
    return element->node_operations != NULL;
}

bool ct_element_nest(ct_element *element, ct_compilation *compilation, const ct_effect *nested,
                     int most, int *index) {
    ct_effect *outer = compilation->effect;
    *index = CT_NO_INDEX;
    if (nested->nesting + 2 > CT_MAX_EFFECT_NESTING ||
        nested->parts > CT_MOST_PARTS - outer->parts ||
        nested->bytes > CT_MOST_INSTANCE_BYTES - outer->bytes) {
        return true;
    }
    if (!element->nested)
        element->nested =
            (const ct_effect **)ct_arena_allocate(compilation->arena, (size_t)most, sizeof(void *));
    if (!element->nested) return false;
    if (outer->nesting <= nested->nesting) outer->nesting = nested->nesting + 1;
    outer->parts += nested->parts;
    outer->bytes += nested->bytes;
    outer->prewarms |= nested->prewarms;
    outer->reads_bones |= nested->reads_bones && !element->renderer->bones;
    *index = element->nested_count;
    element->nested[element->nested_count++] = nested;
    return true;
}

static bool compile_renderer(ct_element *element, ct_compilation *compilation) {
    const ct_renderer_def *def = &element->def->renderer;
    compilation->culprit.part = def;
    const ct_renderer_kind *kind = ct_renderer_kind_of(def->type),
                           *none = ct_renderer_kind_of(CT_RENDERER_NONE);
    if (kind->shows_nothing && kind->shows_nothing(def)) kind = none;
    if (element->transform && def->type == CT_RENDERER_SPRITE)
        kind = ct_renderer_kind_of(CT_RENDERER_QUAD);
    element->renderer = kind;
    compilation->seed = (uint32_t)ct_hash_number(element->stream, RENDERER_SEED);
    compilation->inputs = kind->draw_placed ? UINT32_MAX : CT_PLAIN_INPUTS;
    bool is_by_node = kind != none && !kind->gather_pool && !kind->draw_placed;
    element->keeps_pose |= is_by_node;
    element->has_nodes =
        element->keeps_pose || element->hands_matrix || element->node_operation_count > 0;
    element->gives_out = kind->give_out != NULL;
    const ct_quat turn = ct_quat_unit(def->rotation);
    element->has_offset = is_by_node && (ct_vec3_dot(def->offset, def->offset) > 0 || turn.w != 1);
    if (!ct_shading_compile(element, compilation, kind->use) ||
        (kind->prepare && !kind->prepare(element, compilation))) {
        return false;
    }
    if (element->state_size <= CT_MOST_INSTANCE_BYTES - compilation->effect->bytes) return true;
    element->renderer = none;
    element->state_size = 0;
    element->gives_out = false;
    element->nested_count = 0;
    return ct_element_warn(element, compilation,
                           "left out, as one instance may hold at most %d MiB",
                           CT_MOST_INSTANCE_BYTES >> 20);
}

static void need_if(ct_element *element, ct_attribute attribute, bool condition) {
    if (condition) ct_element_need(element, attribute);
}

static void choose_attributes(ct_element *element) {
    const ct_inherit_def *inherit = &element->inherit;
    bool spins = !ct_number_is_zero(&element->roll_speed);
    need_if(element, CT_VELOCITY, !ct_number_is_zero(&element->speed));
    need_if(element, CT_NODE, element->has_nodes);
    need_if(element, CT_LIFE, !ct_number_is_constant(&element->life));
    need_if(element, CT_ROLL,
            !ct_number_is_constant(&element->roll) || (spins && element->per_life == 0));
    need_if(element, CT_ROLL_SPEED, spins);
    need_if(element, CT_SIZE,
            element->size.min != element->size.max || inherit->size == CT_INHERIT_AT_BIRTH);
    need_if(element, CT_COLOR,
            element->color.is_random || inherit->color == CT_INHERIT_AT_BIRTH ||
                inherit->alpha == CT_INHERIT_AT_BIRTH || inherit->alpha == CT_INHERIT_TWICE);
    need_if(element, CT_ROTATION, element->keeps_pose);
    element->changes_with_age = spins || element->size.has_curve || element->color.has_gradient ||
                                element->size.parameter != CT_NO_PARAMETER;
}

static void lay_out_particles(ct_element *element) {
    static const int COMPONENTS[CT_ATTRIBUTE_COUNT] = {
        [CT_POSITION] = 3,      [CT_VELOCITY] = 3,    [CT_ROTATION] = 4,     [CT_HEADING] = 3,
        [CT_LAST_MOVE] = 3,     [CT_CENTER] = 3,      [CT_BIRTH_ORIGIN] = 3, [CT_FRAME] = 2,
        [CT_PARENT_ORIGIN] = 3, [CT_PARENT_AXES] = 9, [CT_PLACE] = 3,        [CT_BASIS] = 9};
    element->needs |= 1u << CT_AGE | 1u << CT_GROUP | 1u << CT_POSITION;
    ct_layout *layout = &element->layout;
    for (int i = 0; i < CT_ATTRIBUTE_COUNT; i++) {
        bool is_needed = element->needs >> i & 1;
        layout->at[i] = is_needed ? layout->block_size : CT_ABSENT;
        const int components = i == CT_STATE   ? element->state_components
                               : COMPONENTS[i] ? COMPONENTS[i]
                                               : 1;
        if (is_needed) layout->block_size += components * CT_COMPONENT_STRIDE;
    }
    if (element->transform && !element->has_motion) layout->at[CT_PLACE] = layout->at[CT_POSITION];
    const ct_color color =
        ct_layout_has(layout, CT_COLOR) ? (ct_color){1, 1, 1, 1} : element->color.min;
    element->base_levels[0] = color.r, element->base_levels[1] = color.g;
    element->base_levels[2] = color.b, element->base_levels[3] = color.a;
}

static size_t take_room(ct_element *element, size_t size) {
    size_t offset = element->node_size;
    element->node_size += ct_align_up(size, CT_STATE_ALIGNMENT);
    return offset;
}

static void lay_out_node(ct_element *element) {
    take_room(element,
              ct_element_has_whole_nodes(element) ? sizeof(ct_node) : offsetof(ct_node, age_ms));
    if (element->hands_matrix || element->transform) {
        const size_t size = sizeof(ct_handed) + (element->hands_before ? sizeof(ct_transform) : 0);
        element->handed_offset =
            element->has_nodes ? take_room(element, CT_BEFORE_HANDED + size) + CT_BEFORE_HANDED : 0;
    }
    for (int i = 0; i < element->node_operation_count; i++) {
        ct_operation *op = (ct_operation *)element->node_operations[i];
        op->state_offset = take_room(element, op->state_size);
    }
    element->nested_offset = take_room(element, (size_t)element->nested_count * sizeof(int32_t));
    element->state_offset = take_room(element, element->state_size);
}

static void plan_flight(ct_element *element) {
    const ct_layout *layout = &element->layout;
    ct_flight_plan *flight = &element->flight;
    bool is_idle = !ct_layout_has(layout, CT_LAST_MOVE) && !ct_layout_has(layout, CT_FRAME) &&
                   !ct_element_sums_roll(element);
    for (const ct_operation *op = element->operations.items;
         op < element->operations.items + element->operations.count; op++)
        is_idle &= op->is_idle || op == element->keyframes;
    bool flies = ct_layout_has(layout, CT_VELOCITY), is_endless = element->per_life == 0;
    flight->is_parked = is_idle && !flies && !element->changes_with_age;
    is_idle &= !element->keyframes || element->keyframes->is_idle;
    flight->is_plain = is_idle && flies && !is_endless && !flight->comes_to_rest &&
                       !ct_layout_has(layout, CT_CENTER);
    flight->is_still = is_idle && is_endless && flight->is_parked && !element->transform &&
                       !(element->shading && element->shading->needs_age);
}

bool ct_element_compile(ct_element *element, ct_compilation *compilation) {
    const ct_element_def *def = element->def;
    compilation->seed = (uint32_t)ct_hash_number(element->stream, VALUE_SEED);
    compilation->noise_seed = (uint32_t)ct_hash_number(element->stream, NOISE_SEED);
    if (!ct_element_compile_values(element, compilation) || !compile_shape(element, compilation))
        return false;
    double life_ms = element->per_life == 0 ? CT_ENDLESS : 1000.0 * element->life_s;
    if (element->transform_cause && !ct_transform_begin(element, compilation)) return false;
    if (!ct_operations_compile(&element->operations, def->modules, def->module_count, life_ms,
                               false, element, compilation) ||
        !list_node_operations(element, compilation->arena) ||
        !compile_renderer(element, compilation)) {
        return false;
    }
    element->may_hide = element->sleeps || (element->parent && element->parent->may_hide);
    element->may_coast = element->node_operation_count == (element->keyframes != NULL) &&
                         element->longest_step_ms == 0;
    if (!element->transform) {
        choose_attributes(element);
    } else if (!ct_transform_finish(element, compilation)) {
        return false;
    }
    lay_out_particles(element);
    lay_out_node(element);
    plan_flight(element);
    size_t bytes = sizeof(ct_group) + (size_t)element->layout.block_size / CT_BLOCK +
                   (element->has_nodes ? element->node_size : 0);
    size_t left = CT_MOST_INSTANCE_BYTES - compilation->effect->bytes;
    compilation->effect->bytes += bytes < left ? bytes : left;
    return true;
}
