/* The tree of nodes, and the effect around it. */
#include "import/effekseer/lower/lowering.h"

#include "base/memory.h"
#include "effect/effect.h"
#include "fields/tables.h"

#include <limits.h>
#include <stdio.h>

static const struct {
    unsigned bit;
    const char *text;
} OMISSIONS[] = {
    {CT_EFK_OMITS_MATERIAL_FILE,
     "material files (.efkmat) are not supported; it is drawn plain, with its first texture"},
    {CT_EFK_OMITS_PROCEDURAL_MESH,
     "procedural meshes are not supported; it plays without the mesh"},
    {CT_EFK_OMITS_CURVE_FILE,
     "curve files (.efkcurve) are not supported; it stays where it is born"},
    {CT_EFK_OMITS_COLLISION, "collisions are not supported; it passes through"},
    {CT_EFK_OMITS_GPU_PARTICLES, "GPU particles are not supported; it plays without them"},
    {CT_EFK_OMITS_GAME_MESH, "models from the game are not supported; it plays without the mesh"},
};

static void warn_of_omissions(ct_reading *reading, const ct_efk_effect *effect) {
    for (int i = 0; i < CT_COUNT_OF(OMISSIONS); i++) {
        int first = 0, count = 0;
        for (int node = effect->node_count - 1; node > 0; node--) {
            if (effect->nodes[node]->omits & OMISSIONS[i].bit) first = node, count++;
        }
        char others[32] = "";
        if (count > 1) snprintf(others, sizeof others, " and %d more", count - 1);
        if (count == 0) continue;
        ct_warn(reading->reporter, CT_ERROR_UNSUPPORTED, reading->name, 0, "node %d%s: %s", first,
                others, OMISSIONS[i].text);
    }
}

/* The root and empty nodes hand down white. */
static bool takes_color(const ct_efk_effect *effect, const ct_efk_node *node) {
    const ct_efk_binding binding = node->look.color_binding;
    return node->type > CT_EFK_NODE_EMPTY &&
           effect->nodes[node->parent]->type > CT_EFK_NODE_EMPTY &&
           (binding == CT_EFK_BIND_AT_BIRTH || binding == CT_EFK_BIND_ALWAYS);
}

static bool hands_color(const ct_efk_effect *effect, const ct_efk_node *node) {
    for (int i = 0; i < node->child_count; i++) {
        const ct_efk_node *child = node->children[i];
        if (takes_color(effect, child) && (child->is_drawn || hands_color(effect, child)))
            return true;
    }
    return false;
}

static void lower_color(ct_efk_lowering *l, ct_element_def *element) {
    const bool hands = hands_color(l->effect, l->node);
    if (!l->node->is_drawn && !hands) return;
    element->color = ct_efk_lower_own_color(l);
    element->alpha = ct_efk_lower_alpha(l);
    if (!takes_color(l->effect, l->node)) return;
    const bool follows = l->node->look.color_binding == CT_EFK_BIND_ALWAYS;
    element->inherit.color = element->inherit.alpha =
        follows ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH;
    element->inherit.color_lags = follows && hands;
}

static const char *name_of(ct_efk_lowering *l) {
    static const char *const TYPES[] = {"node", "", "sprite", "ribbon", "ring", "model", "track"};
    char name[32];
    const int length = snprintf(name, sizeof name, "%s %d", TYPES[l->node->type], l->node->index);
    return ct_efk_keep(&l->terms, name, (size_t)length + 1, 1);
}

static bool is_in_file_order(const ct_efk_effect *effect) {
    int last = INT_MIN;
    for (int i = 1; i < effect->node_count; i++) {
        if (!effect->nodes[i]->is_drawn) continue;
        if (effect->nodes[i]->draw_rank < last) return false;
        last = effect->nodes[i]->draw_rank;
    }
    return true;
}

static void take_node(ct_efk_lowering *l, const ct_efk_node *node) {
    l->node = node;
    l->clock = ct_efk_particle_clock(node);
    l->terms.offset = node->offset;
    l->terms.name_count = l->terms.draw_count = 0;
}

static void refuse(ct_efk_lowering *l, const char *what, int most) {
    ct_reading_fail(l->terms.reading, CT_ERROR_LIMIT, 0, "there may be at most %d %s (at byte %zu)",
                    most, what, l->terms.offset);
}

static const ct_element_def *lower_children(ct_efk_lowering *l, const ct_efk_node *node,
                                            int *count);

static void lower_node(ct_efk_lowering *l, const ct_efk_node *node, ct_element_def *element) {
    take_node(l, node);
    *element = ct_element_default();
    element->name = name_of(l);
    ct_efk_lower_renderer(l, &element->renderer);
    ct_efk_lower_life(l, element);
    ct_efk_lower_motion(l, element);
    lower_color(l, element);
    if (node->is_drawn) ct_efk_lower_material(l, &element->material);
    if (node->is_drawn && l->has_ranks) element->draw_order = node->draw_rank;
    element->children = lower_children(l, node, &element->child_count);
}

static const ct_element_def *lower_children(ct_efk_lowering *l, const ct_efk_node *node,
                                            int *count) {
    const bool has_sound = node->sound.path != NULL;
    *count = node->child_count + has_sound;
    if (*count == 0) return NULL;
    l->element_count += *count;
    if (node->depth >= CT_MAX_ELEMENT_DEPTH)
        refuse(l, "generations of nodes and their sounds", CT_MAX_ELEMENT_DEPTH);
    if (*count > MOST_ELEMENTS) refuse(l, "children of one node", MOST_ELEMENTS);
    if (l->element_count > CT_MOST_IN_TREE) refuse(l, "nodes and sounds", CT_MOST_IN_TREE);
    ct_element_def *elements =
        ct_reading_allocate(l->terms.reading, (size_t)*count, sizeof *elements);
    if (!elements) return NULL;
    if (has_sound) elements[node->child_count] = ct_efk_lower_sound(l);
    for (int i = 0; i < node->child_count && ct_reading_ok(l->terms.reading); i++)
        lower_node(l, node->children[i], &elements[i]);
    return elements;
}

static void declare_parameters(ct_efk_lowering *l, ct_effect_def *def) {
    ct_named_number parameters[CT_EFK_PARAMETERS];
    const char *triggers[CT_EFK_PARAMETERS];
    for (int i = 0; i < CT_EFK_PARAMETERS; i++) {
        if (!(l->parameters >> i & 1)) continue;
        const bool is_input = i < CT_EFK_FIRST_TRIGGER;
        parameters[def->parameter_count++] =
            (ct_named_number){ct_efk_parameter_names[i], is_input ? l->effect->inputs[i] : 0};
        if (!is_input) triggers[def->trigger_count++] = ct_efk_parameter_names[i];
    }
    def->parameters =
        ct_efk_keep(&l->terms, parameters, (size_t)def->parameter_count, sizeof *parameters);
    def->triggers = ct_efk_keep(&l->terms, triggers, (size_t)def->trigger_count, sizeof *triggers);
}

const ct_effect_def *ct_efk_lower(ct_reading *reading, const ct_efk_effect *effect) {
    const ct_allocator *allocator = &reading->arena->allocator;
    ct_efk_lowering l = {
        {reading, .scratch = ct_arena_of(allocator), .text.bytes = CT_ARRAY_OF(char, allocator)},
        effect,
        effect->lengths_are_magnified ? 1 : effect->magnification,
        .has_ranks = !is_in_file_order(effect)};
    ct_effect_def def = ct_effect_default();
    def.tick_rate = CT_EFK_RATE;
    def.ordered = def.relative_paths = true;
    if (effect->seed >= 0) def.seed = effect->seed % INT_MAX + 1;
    take_node(&l, effect->nodes[0]);
    def.elements = lower_children(&l, effect->nodes[0], &def.element_count);
    declare_parameters(&l, &def);
    const ct_effect_def *kept = ct_efk_keep(&l.terms, &def, 1, sizeof def);
    ct_array_free(&l.terms.text.bytes);
    ct_arena_free(&l.terms.scratch);
    if (kept) warn_of_omissions(reading, effect);
    return kept;
}
