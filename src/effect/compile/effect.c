/* Creating an effect: checking its definition, and compiling its tree of elements. */
#include "base/memory.h"
#include "base/name.h"
#include "effect/compile/compile.h"
#include "effect/fields.h"
#include "effect/renderers/renderer.h"
#include "effect/transform/plan.h"
#include "render/order.h"

#include <string.h>

enum { MOST_DEFINITION_BYTES = 256 << 20 };

static ct_result measure(const ct_element_def *defs, int count, int depth, int *total,
                         ct_error *error) {
    if (count <= 0 || !defs) return CT_OK;
    if (depth > CT_MAX_ELEMENT_DEPTH)
        return ct_fail(error, CT_ERROR_LIMIT, "elements may have children at most %d deep",
                       CT_MAX_ELEMENT_DEPTH);
    if (count > CT_MOST_IN_TREE - *total)
        return ct_fail(error, CT_ERROR_LIMIT, "an effect may have at most %d elements in all",
                       CT_MOST_IN_TREE);
    *total += count;
    ct_result result = CT_OK;
    for (int i = 0; i < count && result == CT_OK; i++) {
        result =
            ct_modules_are_shallow(&defs[i])
                ? measure(defs[i].children, defs[i].child_count, depth + 1, total, error)
                : ct_fail(error, CT_ERROR_INVALID, "a keyframe's modules cannot have keyframes");
    }
    return result;
}

ct_result ct_effect_measure(const ct_effect_def *def, int *total, ct_error *error) {
    return measure(def->elements, def->element_count, 1, total, error);
}

/* Lists elements, parents first. */
static void list(ct_effect *effect, const ct_element_def *defs, int count,
                 const ct_element *parent) {
    for (int i = 0; i < count; i++) {
        ct_element *element = &effect->elements[effect->element_count];
        *element = (ct_element){&defs[i], &effect->def, parent, .index = effect->element_count++};
        ct_element_settle(element);
        list(effect, defs[i].children, defs[i].child_count, element);
        element->end = effect->element_count;
    }
}

static ct_element *sibling_named(ct_effect *effect, const ct_element *element, const char *name) {
    const ct_element *parent = element->parent;
    int end = parent ? parent->end : effect->element_count;
    for (int i = parent ? parent->index + 1 : 0; *name && i < end; i = effect->elements[i].end) {
        if (strcmp(effect->elements[i].def->name, name) == 0) return &effect->elements[i];
    }
    return NULL;
}

/* Links it to the sibling that it follows, unless that would close a circle. */
static bool find_leader(ct_element *element, ct_compilation *compilation) {
    for (int i = 0; i < element->def->module_count; i++) {
        const ct_module_def *module = &element->def->modules[i];
        if (module->type != CT_MODULE_FOLLOW) continue;
        compilation->culprit.part = module;
        ct_element *leader = sibling_named(compilation->effect, element, module->leader);
        if (!leader)
            return ct_element_refuse(element, compilation, "it has no sibling \"%s\" to follow",
                                     module->leader);
        const ct_element *first = leader;
        while (first && first != element) first = first->leader;
        if (first) {
            return ct_element_warn(
                element, compilation,
                "following \"%s\" leads back to it in a circle, so it follows nothing",
                module->leader);
        }
        element->leader = leader;
        leader->keeps_pose = true;
    }
    return true;
}

bool ct_compilation_is_too_large(ct_compilation *compilation) {
    if (ct_definition_size(compilation->effect) <= MOST_DEFINITION_BYTES) return false;
    compilation->result =
        ct_fail(compilation->error, CT_ERROR_LIMIT,
                "the effect and its tables take more than %d MiB", MOST_DEFINITION_BYTES >> 20);
    return true;
}

static bool take_parameters(ct_effect *effect, ct_compilation *compilation) {
    for (int i = 0; i < effect->def.parameter_count; i++) {
        const ct_named_number *parameter = &effect->def.parameters[i];
        effect->parameters[i] = parameter->value;
        if (ct_effect_find_parameter(effect, parameter->name) == i) continue;
        compilation->culprit.part = parameter;
        compilation->result = ct_fail(compilation->error, CT_ERROR_INVALID,
                                      "parameter %d needs a name of its own", i + 1);
        return false;
    }
    return true;
}

static bool take_triggers(ct_effect *effect, ct_compilation *compilation) {
    for (int i = 0; i < effect->def.trigger_count; i++) {
        const int parameter = ct_effect_find_parameter(effect, effect->def.triggers[i]);
        if (parameter != CT_NO_PARAMETER) {
            effect->triggers |= 1u << parameter;
            continue;
        }
        compilation->culprit.part = &effect->def.triggers[i];
        compilation->result = ct_fail(compilation->error, CT_ERROR_INVALID,
                                      "the trigger \"%s\" is not among the effect's \"parameters\"",
                                      effect->def.triggers[i]);
        return false;
    }
    return true;
}

/* Those that only add light, and come after all that cover, keep their place among such. */
static bool put_in_order(ct_effect *effect, ct_arena *arena) {
    const int count = effect->element_count;
    int *order = ct_arena_allocate(arena, (size_t)count, sizeof *order);
    if (!order) return false;
    for (int i = 0, at; i < count; order[at] = i++) {
        const int rank = effect->elements[i].def->draw_order;
        for (at = i; at > 0 && effect->elements[order[at - 1]].def->draw_order > rank; at--)
            order[at] = order[at - 1];
    }
    bool is_covered = false;
    for (int i = count - 1; i >= 0; i--) {
        ct_element *element = &effect->elements[order[i]];
        const ct_renderer_kind *kind = element->renderer;
        is_covered |= (kind->draw || kind->draw_pool || kind->draw_placed) &&
                      ct_order_covers(element->surface.order);
        if (is_covered) element->surface.order = ct_order_in_turn(element->surface.order, i);
    }
    effect->draw_order = order;
    return true;
}

static bool compile(ct_effect *effect, int total, ct_compilation *compilation) {
    effect->elements = ct_arena_allocate(compilation->arena, (size_t)total, sizeof(ct_element));
    if (!effect->elements || !take_parameters(effect, compilation) ||
        !take_triggers(effect, compilation))
        return false;
    list(effect, effect->def.elements, effect->def.element_count, NULL);
    for (int i = 0, counted = 0; i < total; i++) {
        ct_element *element = &effect->elements[i];
        element->stream = (uint32_t)(element->is_carrier ? CT_MOST_IN_TREE + counted : counted++);
    }
    effect->parts = total;
    effect->prewarms = effect->def.prewarm_ms > 0;
    for (int i = 0; i < total; i++) {
        if (!find_leader(&effect->elements[i], compilation)) return false;
    }
    for (int i = 0; i < total; i++) {
        ct_element *element = &effect->elements[i];
        const bool is_compiled = ct_element_compile(element, compilation);
        ct_transform_drop_draft(compilation);
        if (!is_compiled || ct_compilation_is_too_large(compilation)) return false;
        effect->gives_out |= element->gives_out || element->nested_count > 0;
        effect->awaited_count += element->is_awaited;
        effect->reads_ground |= element->ground_rule != 0;
        effect->reads_bones |= element->def->shape.type == CT_SHAPE_SKELETON;
        effect->has_late_followers |= element->is_placed_late;
    }
    ct_effect_find_live_parents(effect);
    ct_effect_find_bounds(effect);
    return !effect->def.ordered || put_in_order(effect, compilation->arena);
}

const ct_effect *ct_effect_create(const ct_effect_def *def, const ct_allocator *allocator,
                                  ct_error *error) {
    return ct_effect_create_from(def, NULL, allocator, NULL, error);
}

const ct_effect *ct_effect_create_from(const ct_effect_def *def, const ct_effect_def *written,
                                       const ct_allocator *allocator, ct_culprit *culprit,
                                       ct_error *error) {
    if (!def) {
        ct_fail(error, CT_ERROR_INVALID, "no effect definition was given");
        return NULL;
    }
    int total = 0;
    if (ct_effect_measure(def, &total, error) != CT_OK) return NULL;
    ct_effect *effect = ct_definition_create(CT_DEFINES_EFFECT, sizeof *effect, allocator);
    ct_result result =
        effect ? ct_record_adopt(&ct_effect_record, def, &effect->def, &effect->definition, error)
               : ct_fail_memory(error);
    if (effect && result == CT_OK) {
        ct_compilation compilation = {effect, &effect->definition.arena, error, .result = CT_OK};
        if (compile(effect, total, &compilation)) return effect;
        if (compilation.result == CT_OK) ct_fail_memory(error);
        if (written) *culprit = ct_culprit_in(effect, compilation.culprit, written);
    }
    ct_definition_release(effect);
    return NULL;
}

void ct_effect_retain(const ct_effect *effect) {
    ct_definition_retain(effect);
}

void ct_effect_release(const ct_effect *effect) {
    ct_definition_release(effect);
}

void ct_effect_supersede(const ct_effect *effect, const ct_effect *newer) {
    ct_definition_supersede(effect, newer);
}

const ct_effect_def *ct_effect_get_def(const ct_effect *effect) {
    return &effect->def;
}

double ct_effect_duration_ms(const ct_effect *effect) {
    return effect ? effect->duration_ms : 0;
}

int ct_effect_find_parameter(const ct_effect *effect, const char *name) {
    for (int i = 0; name && *name && i < effect->def.parameter_count; i++) {
        if (strcmp(effect->def.parameters[i].name, name) == 0) return i;
    }
    return CT_NO_PARAMETER;
}
