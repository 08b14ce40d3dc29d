/* Which elements have a transform, and what that asks of their parents. It follows from the
 * definitions alone. */
#include "base/memory.h"
#include "effect/compile/compile.h"
#include "effect/renderers/renderer.h"
#include "effect/transform/plan.h"

static bool is_one(const ct_value *value) {
    return value->min == 1 && value->max == 1 && value->curve.key_count == 0 &&
           !*value->parameter && !ct_value_has_expression(value);
}

static bool needs_matrix(const ct_inherit_def *inherit) {
    return inherit->position == CT_INHERIT_NEVER || inherit->position == CT_INHERIT_FROM_EFFECT ||
           inherit->rotation == CT_INHERIT_FROM_EFFECT ||
           inherit->scale == CT_INHERIT_FROM_EFFECT || inherit->color_lags;
}

const char *ct_transform_cause(const ct_element_def *def) {
    const struct {
        bool holds;
        const char *key;
    } causes[] = {
        {def->transform != NULL, "\"transform\""},
        {ct_renderer_kind_of(def->renderer.type)->draw_placed != NULL, "\"renderer\""},
        {!ct_value_is_zero(&def->spawn.count), "\"count\""},
        {needs_matrix(&def->inherit), "\"inherit\""},
        {ct_value_has_expression(&def->life_ms), "\"life_ms\""},
        {ct_value_has_expression(&def->size), "\"size\""},
        {ct_value_has_expression(&def->roll), "\"roll\""},
        {ct_value_has_expression(&def->roll_speed), "\"roll_speed\""},
        {def->color.channel_count > 0, "\"color\""},
        {!is_one(&def->alpha), "\"alpha\""},
        {def->ageless, "\"ageless\""},
        {def->ends_with_children, "\"ends_with_children\""},
        {!ct_value_is_zero(&def->end_when), "\"end_when\""},
        {def->linger_ms > 0, "\"linger_ms\""},
        {!ct_value_is_zero(&def->hide_when), "\"hide_when\""},
    };
    for (int i = 0; i < CT_COUNT_OF(causes); i++) {
        if (causes[i].holds) return causes[i].key;
    }
    return NULL;
}

bool ct_is_drawn_placed(const ct_element_def *def) {
    return ct_renderer_kind_of(def->renderer.type)->draw_placed ||
           (def->renderer.type == CT_RENDERER_SPRITE && ct_transform_cause(def));
}

static bool has_motion(const ct_element *element) {
    const ct_element_def *def = element->def;
    return !ct_value_is_zero(&def->speed) || def->module_count > 0 ||
           def->shape.type != CT_SHAPE_CONE || def->shape.surface ||
           ct_vec3_dot(def->position, def->position) > 0 || element->rotation.w != 1 ||
           element->orientation.w != 1;
}

static bool has_node_renderer(const ct_element_def *def) {
    const ct_renderer_kind *kind = ct_renderer_kind_of(def->renderer.type);
    return def->renderer.type != CT_RENDERER_NONE && !kind->gather_pool && !kind->draw_placed;
}

/* To the rest of the simulation its particles are left in the world, and inherit nothing. */
static void settle(ct_element *element) {
    const ct_element_def *def = element->def;
    ct_inherit_def *bindings = &element->bindings;
    *bindings = element->inherit;
    if (def->inherit.scale == CT_INHERIT_AUTO) bindings->scale = bindings->size;
    if (def->transform && def->transform->before_camera)
        bindings->position = bindings->rotation = bindings->scale = CT_INHERIT_NEVER;
    element->inherit = (ct_inherit_def){CT_INHERIT_AT_BIRTH,   CT_INHERIT_NEVER, CT_INHERIT_NEVER,
                                        CT_INHERIT_NEVER,      CT_INHERIT_NEVER, CT_INHERIT_NEVER,
                                        .absolute_size = false};
    element->moves_in_parent = bindings->position >= CT_INHERIT_ALWAYS;
    element->travels = !element->moves_in_parent && !element->effect->fixed_travel;
    element->is_local = element->is_one_per_run = element->is_carrier = false;
    element->has_motion = has_motion(element);
    element->goes_by_run = element->effect->tick_rate > 0 && element->is_counted &&
                           !element->has_motion && !element->vanishes &&
                           (!element->parent || element->parent->goes_by_run);
    element->keeps_pose = element->wakes_nodes = element->hands_color = has_node_renderer(def);
}

void ct_element_settle_transform(ct_element *element) {
    element->transform_cause = ct_transform_cause(element->def);
    if (element->transform_cause) settle(element);
    ct_element *parent = (ct_element *)element->parent;
    const ct_inherit_def *rules = element->transform_cause ? &element->bindings : &element->inherit;
    const bool takes_birth_matrix = rules->position == CT_INHERIT_AT_BIRTH ||
                                    rules->rotation == CT_INHERIT_AT_BIRTH ||
                                    rules->scale == CT_INHERIT_AT_BIRTH;
    element->spreads =
        element->transform_cause && takes_birth_matrix && !element->def->spawn.births_at_step_end;
    if (!parent) return;
    element->holds_parent = parent->def->ends_with_children && !element->def->background;
    parent->hands_matrix |= element->transform_cause != NULL;
    parent->hands_before |= element->spreads;
    parent->hands_color |= rules->color != CT_INHERIT_NEVER || rules->alpha != CT_INHERIT_NEVER;
    parent->wakes_nodes |= !element->goes_by_run;
    parent->keeps_pose |= !element->transform_cause;
}

void ct_effect_find_live_parents(ct_effect *effect) {
    for (int i = effect->element_count - 1; i >= 0; i--) {
        const ct_element *element = &effect->elements[i];
        const ct_inherit_def *rules = &element->bindings;
        effect->has_transforms |= element->transform != NULL;
        if (!element->transform || !element->parent) continue;
        const bool follows = rules->position == CT_INHERIT_ALWAYS ||
                             rules->rotation == CT_INHERIT_ALWAYS ||
                             rules->scale == CT_INHERIT_ALWAYS ||
                             rules->color == CT_INHERIT_ALWAYS || rules->alpha >= CT_INHERIT_ALWAYS;
        effect->elements[element->parent->index].is_drawn_from |=
            follows && (element->is_drawn_from || element->renderer->draw_placed);
    }
}
