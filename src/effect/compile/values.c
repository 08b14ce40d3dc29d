/* Compiling an element's numbers: those of its spawn, and those that its particles start with. */
#include "base/memory.h"
#include "base/name.h"
#include "effect/compile/compile.h"

/* All that a group can tell an expression. Its age is its parent's. */
#define GROUP_INPUTS                                                                               \
    (CT_INPUT(AGE) | CT_INPUT(TICK) | CT_INPUT(SEED) | CT_INPUT(GROUP_SEED) | CT_INPUT(SERIAL) |   \
     CT_INPUT(BORN_AT) | CT_INPUT(TIME) | CT_INPUT(DISTANCE) | CT_INPUT(ORPHANED) |                \
     CT_INPUT(PARAMETER))

/* One that comes to a constant needs no program. */
static void build_program(ct_graph *graph, const ct_value *value, ct_number *number) {
    const ct_term term = ct_graph_value(graph, value, number->salt);
    *number = (ct_number){1, 1, CT_NO_PARAMETER, .curve.first = {1},
                          .tick_rate = (float)graph->effect->tick_rate};
    float constant;
    if (ct_graph_is_constant(graph, term, &constant)) {
        number->min = number->max = isfinite(constant) ? constant : 0;
        return;
    }
    ct_program *program = ct_arena_allocate(graph->arena, 1, sizeof *program);
    if (program) ct_graph_assemble(graph, &term, 1, program);
    if (!program) ct_graph_fail(graph, CT_ERROR_MEMORY, "out of memory");
    number->program = program;
}

/* The graph also has the words for a parameter that is not there. */
static bool compile_formula(const ct_element *element, ct_compilation *compilation,
                            const ct_value *value, ct_number *number) {
    ct_graph graph;
    ct_graph_init(&graph, element->effect, compilation->arena);
    graph.allowed = compilation->inputs & ~(element->effect->tick_rate > 0 ? 0 : CT_INPUT(TICK));
    graph.has_own_lifetime = true;
    graph.is_at_birth = compilation->inputs != CT_PLAIN_INPUTS;
    build_program(&graph, value, number);
    ct_graph_free(&graph);
    if (graph.error.code == CT_OK || graph.error.code == CT_ERROR_MEMORY)
        return graph.error.code == CT_OK;
    if (graph.failed_expression) compilation->culprit.part = graph.failed_expression;
    return ct_element_refuse(element, compilation, "%s", graph.error.cause);
}

bool ct_element_compile_number(const ct_element *element, ct_compilation *compilation,
                               const char *fixed_name, const ct_value *value, ct_number *number) {
    const int parameter = ct_effect_find_parameter(compilation->effect, value->parameter);
    const bool lacks_parameter =
        value->parameter && *value->parameter && parameter == CT_NO_PARAMETER;
    const bool has_expression = ct_value_has_expression(value);
    const void *enclosing = compilation->culprit.part;
    compilation->culprit.part = value;
    if (has_expression && compilation->inputs == 0) {
        return ct_element_refuse(element, compilation,
                                 "%s cannot be an expression; move particles by a \"transform\"",
                                 fixed_name ? fixed_name : "a module's value");
    }
    if (fixed_name && value->curve.key_count > 0 && !has_expression)
        return ct_element_refuse(element, compilation,
                                 "%s is taken once, so it cannot have a curve", fixed_name);
    compilation->seed = compilation->seed * 69069 + 1;
    if (!ct_number_compile(number, value, parameter, compilation->seed, compilation->arena) ||
        ((has_expression || lacks_parameter) &&
         !compile_formula(element, compilation, value, number)))
        return false;
    compilation->culprit.part = enclosing;
    return true;
}

typedef struct listed {
    const char *fixed_name;
    const ct_value *value;
    ct_number *number;
    uint32_t inputs;
} listed;

static bool compile_all(const ct_element *element, ct_compilation *compilation,
                        const listed *values, int count) {
    for (const listed *it = values; it < values + count; it++) {
        compilation->inputs = it->inputs;
        if (!ct_element_compile_number(element, compilation, it->fixed_name, it->value, it->number))
            return false;
    }
    return true;
}

static bool compile_counted(ct_element *element, ct_compilation *compilation) {
    const ct_spawn_def *def = &element->def->spawn;
    ct_counted_plan *plan = ct_arena_allocate(compilation->arena, 1, sizeof *plan);
    if (!plan) return false;
    const listed values[] = {{"count", &def->count, &plan->count, GROUP_INPUTS},
                             {"wait_ms", &def->wait_ms, &plan->wait, GROUP_INPUTS},
                             {NULL, &def->interval_ms, &plan->interval, GROUP_INPUTS},
                             {NULL, &def->start_when, &plan->start_when, GROUP_INPUTS},
                             {NULL, &def->stop_when, &plan->stop_when, GROUP_INPUTS},
                             {NULL, &def->skip_when, &plan->skip_when, GROUP_INPUTS},
                             {NULL, &def->burst_when, &plan->burst_when, GROUP_INPUTS}};
    if (!compile_all(element, compilation, values, CT_COUNT_OF(values))) return false;
    plan->is_endless = plan->count.min == CT_ENDLESS && ct_number_is_constant(&plan->count);
    plan->has_conditions =
        !ct_number_is_zero(&plan->start_when) || !ct_number_is_zero(&plan->stop_when);
    element->counted = plan;
    return true;
}

bool ct_element_compile_values(ct_element *element, ct_compilation *compilation) {
    const ct_element_def *def = element->def;
    const listed values[] = {{"burst", &def->spawn.burst, &element->burst,
                              element->is_counted ? GROUP_INPUTS : CT_PLAIN_INPUTS},
                             {NULL, &def->spawn.rate, &element->rate, CT_PLAIN_INPUTS},
                             {"life_ms", &def->life_ms, &element->life, UINT32_MAX},
                             {"speed", &def->speed, &element->speed, 0},
                             {NULL, &def->size, &element->size, UINT32_MAX},
                             {"roll", &def->roll, &element->roll, UINT32_MAX},
                             {"roll_speed", &def->roll_speed, &element->roll_speed, UINT32_MAX}};
    if (!compile_all(element, compilation, values, CT_COUNT_OF(values)) ||
        (element->is_counted && !compile_counted(element, compilation)))
        return false;
    const ct_number *life = &element->life;
    bool is_endless = life->min == CT_ENDLESS && ct_number_is_constant(life);
    compilation->culprit.part = &def->life_ms;
    if (!is_endless && (life->min < 0 || life->max < 0))
        return ct_element_refuse(element, compilation, "life_ms must be at least 0, or endless");
    compilation->culprit.part = &def->spawn;
    if (def->spawn.on == CT_SPAWN_ON_DEATH &&
        (!element->parent || !ct_number_is_zero(&element->rate) || def->spawn.delay_ms != 0 ||
         def->ends_with_parent)) {
        return ct_element_refuse(
            element, compilation,
            "spawning on death needs a parent, and no rate, delay or ends_with_parent");
    }
    element->life_s = is_endless ? CT_FOR_EVER : ct_max(ct_max(life->min, life->max) / 1000, 1e-6f);
    element->per_life = is_endless ? 0 : 1 / element->life_s;
    return ct_shade_compile(&element->color, &def->color, 0, compilation->arena);
}
