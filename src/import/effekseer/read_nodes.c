/* The tree of nodes, and of each what is neither its motion, its look nor its shape. */
#include "import/effekseer/input.h"

#include <float.h>
#include <stdio.h>

enum { LEAST_NODE_BYTES = 100, STEERING_BINDING = 4, ALL_LEVELS = 15, ALL_DEATHS = 15 };

typedef struct tree_reader {
    ct_efk_input *in;
    char part[24];
    int promised; /* nodes that have been counted, whether or not they have been read */
} tree_reader;

static void read_trigger(ct_efk_input *in, ct_efk_trigger *trigger) {
    trigger->kind =
        (ct_efk_trigger_kind)ct_efk_byte_choice(in, "trigger", CT_EFK_TRIGGER_PARENT_COLLIDED);
    if (trigger->kind == CT_EFK_TRIGGER_GAME) {
        trigger->number = ct_efk_byte_choice(in, "trigger number", 3);
    } else {
        ct_efk_skip(in, 1);
    }
}

static void read_old_triggers(ct_efk_input *in, ct_efk_life *life) {
    int present = ct_efk_byte_choice(in, "set of triggers", 7);
    if (present & 1) read_trigger(in, &life->start_trigger);
    if (present & 2) read_trigger(in, &life->stop_trigger);
    if (present & 4) read_trigger(in, &life->die_trigger);
    if (life->die_trigger.kind != CT_EFK_TRIGGER_NONE) life->deaths |= CT_EFK_DIES_ON_TRIGGER;
}

static void read_bindings(ct_efk_input *in, ct_efk_bindings *bindings) {
    int position = ct_efk_choice(in, "position binding",
                                 in->version >= 1600 ? STEERING_BINDING + 1 : CT_EFK_BIND_EFFECT);
    bindings->steers = position >= STEERING_BINDING;
    bindings->position = (ct_efk_binding)(position % STEERING_BINDING);
    bindings->rotation = (ct_efk_binding)ct_efk_choice(in, "rotation binding", CT_EFK_BIND_EFFECT);
    bindings->scale = (ct_efk_binding)ct_efk_choice(in, "scale binding", CT_EFK_BIND_EFFECT);
}

static void read_time(ct_efk_input *in, ct_efk_range *range) {
    range->max[0] = ct_efk_float(in);
    range->min[0] = in->version >= 9 ? ct_efk_float(in) : range->max[0];
}

static void read_life(ct_efk_input *in, ct_efk_node *node) {
    ct_efk_life *life = &node->life;
    bool has_bursts = in->version >= 1802;
    ct_efk_claim size = ct_efk_open(in);
    if (in->version >= 14) {
        life->count_equation = ct_efk_read_equation_index(in);
        ct_efk_read_range_equations(in, &life->frames);
        ct_efk_read_range_equations(in, &life->interval);
        ct_efk_read_range_equations(in, &life->delay);
    }
    if (has_bursts) ct_efk_read_range_equations(in, &life->burst);
    life->count = ct_binary_count(&in->bytes, "particles", 0, CT_EFK_ENDLESS);
    read_bindings(in, &node->bindings);
    if (has_bursts) {
        life->born_on_trigger = ct_efk_choice(in, "birth mode", 1) == 1;
        life->deaths = (unsigned)ct_efk_choice(in, "set of deaths", ALL_DEATHS);
    } else {
        for (int bit = 0; bit < 3; bit++) life->deaths |= (unsigned)ct_efk_flag(in) << bit;
    }
    ct_efk_read_int_range(in, &life->frames);
    read_time(in, &life->interval);
    read_time(in, &life->delay);
    if (has_bursts) {
        ct_efk_read_int_range(in, &life->burst);
        read_trigger(in, &life->start_trigger);
        read_trigger(in, &life->stop_trigger);
        read_trigger(in, &life->die_trigger);
        read_trigger(in, &life->burst_trigger);
    } else {
        life->burst.min[0] = life->burst.max[0] = 1;
    }
    ct_efk_close(in, size);
    if (node->bindings.steers) {
        ct_efk_read_range(in, &node->bindings.top_speed, 1);
        ct_efk_read_range(in, &node->bindings.turn_percent, 1);
    }
    if (in->version >= 1701 && !has_bursts) read_old_triggers(in, life);
}

static void read_detail(ct_efk_input *in, ct_efk_detail *detail) {
    enum { HIDE, STOP_BIRTHS, BOTH };
    detail->levels = ALL_LEVELS;
    if (in->version < 1702) return;
    detail->levels &= (unsigned)ct_efk_int(in);
    int rule = ct_efk_choice(in, "rule of detail", BOTH);
    detail->hides = rule != STOP_BIRTHS;
    detail->stops_births = rule != HIDE;
}

static void read_depth(ct_efk_input *in, ct_efk_depth *depth) {
    *depth = (ct_efk_depth){.perspective = 1, .max_distance = FLT_MAX};
    if (in->version < 12) return;
    depth->offset = ct_efk_float(in);
    depth->keeps_apparent_size = ct_efk_flag(in);
    depth->offset_scales = ct_efk_flag(in);
    if (in->version >= 15) {
        depth->perspective = ct_efk_float(in);
        depth->max_distance = ct_efk_float(in);
    }
    if (in->version >= 13) {
        depth->sorting = (ct_efk_sorting)ct_efk_choice(in, "sorting", CT_EFK_SORT_NEAR_FIRST);
        ct_efk_skip(in, 4); /* the editor's priority, which the draw rank already follows */
    }
    ct_efk_skip(in, 4);
}

static void read_kill_zone(ct_efk_input *in, ct_efk_kill_zone *zone) {
    zone->shape = (ct_efk_zone_shape)ct_efk_choice(in, "kill zone", CT_EFK_ZONE_SPHERE);
    zone->turns_with_effect = ct_efk_flag(in);
    if (zone->shape == CT_EFK_ZONE_PLANE) {
        zone->normal = ct_efk_vec3(in);
        zone->distance = ct_efk_float(in);
    } else if (zone->shape != CT_EFK_ZONE_NONE) {
        zone->center = ct_efk_vec3(in);
        if (zone->shape == CT_EFK_ZONE_BOX) zone->half_size = ct_efk_vec3(in);
        if (zone->shape == CT_EFK_ZONE_SPHERE) zone->radius = ct_efk_float(in);
        zone->kills_inside = ct_efk_flag(in);
    }
}

static void skip_collision(ct_efk_input *in, ct_efk_node *node) {
    bool hits_ground = ct_efk_flag(in);
    bool hits_scene = ct_efk_flag(in);
    if (hits_ground || hits_scene) node->omits |= CT_EFK_OMITS_COLLISION;
    ct_efk_skip(in, 32);
}

static void read_sound(ct_efk_input *in, ct_efk_sound *sound) {
    if (ct_efk_choice(in, "type of sound", 1) == 0) return;
    sound->path = ct_efk_path_at(in, ct_efk_read_claim(in), &in->effect->sounds, "sound", true);
    ct_efk_read_range(in, &sound->volume, 1);
    ct_efk_read_range(in, &sound->pitch, 1);
    sound->is_positional = ct_efk_flag(in);
    ct_efk_read_range(in, &sound->pan, 1);
    sound->distance = ct_efk_float(in);
    ct_efk_read_int_range(in, &sound->delay);
}

static void skip_gpu_particles(ct_efk_input *in, ct_efk_node *node) {
    static const size_t SHAPE_BYTES[] = {0, 28, 20, 4, 8}, COLOR_BYTES[] = {4, 8, 28, 128, 128};
    node->omits |= CT_EFK_OMITS_GPU_PARTICLES;
    ct_efk_skip(in, 20); /* births */
    size_t shape_bytes = SHAPE_BYTES[ct_efk_byte_choice(in, "shape of GPU particles", 4)];
    ct_efk_skip(in, 1 + shape_bytes + 32 + 48); /* with velocity and rotation */
    int scale = ct_efk_byte(in);
    if (scale == 0) ct_efk_skip(in, 32);
    if (scale == 2) ct_efk_skip(in, 76);
    ct_efk_skip(in, 60 + 12 + 1); /* forces, drawing and the colour's first byte */
    size_t color_bytes = COLOR_BYTES[ct_efk_byte_choice(in, "colour of GPU particles", 4)];
    ct_efk_skip(in, 1 + color_bytes + 12 + 25); /* with the material */
}

static void read_recipe(ct_efk_input *in, ct_efk_node *node) {
    bool is_shown = in->version < 10 || ct_efk_flag(in);
    node->is_drawn = is_shown && node->type != CT_EFK_NODE_EMPTY;
    if (node->is_drawn) node->draw_rank = node->index;
    if (in->version >= 13) node->draw_rank = ct_efk_int(in);
    read_life(in, node);
    read_detail(in, &node->detail);
    ct_efk_read_motion(in, node);
    read_depth(in, &node->depth_rules);
    if (in->version >= 1704) read_kill_zone(in, &node->kill_zone);
    if (in->version >= 1801) skip_collision(in, node);
    ct_efk_read_look(in, node);
    ct_efk_read_shape(in, node);
    read_sound(in, &node->sound);
    if (in->version >= 1800 && ct_efk_flag(in)) skip_gpu_particles(in, node);
    in->effect->omits |= node->omits;
}

static ct_efk_node_type read_type(ct_efk_input *in, bool is_root) {
    int type = ct_efk_int(in);
    bool is_child =
        type == CT_EFK_NODE_EMPTY || (type >= CT_EFK_NODE_SPRITE && type <= CT_EFK_NODE_TRACK);
    if (is_root ? type == CT_EFK_NODE_ROOT : is_child) return (ct_efk_node_type)type;
    ct_efk_unknown(in, is_root ? "type of root" : "type of node", type, 4);
    return CT_EFK_NODE_EMPTY;
}

static const ct_efk_node *read_node(tree_reader *tree, int parent, int depth) {
    ct_efk_input *in = tree->in;
    ct_efk_node *node = ct_reading_allocate(in->bytes.reading, 1, sizeof *node);
    if (!node) return NULL;
    node->offset = in->bytes.at;
    node->index = in->effect->node_count++;
    node->parent = parent;
    node->depth = depth;
    node->draw_rank = -1;
    snprintf(tree->part, sizeof tree->part, "node %d", node->index);
    node->type = read_type(in, depth == 0);
    if (depth > 0) read_recipe(in, node);

    int count = ct_binary_count(&in->bytes, "children", LEAST_NODE_BYTES, INT32_MAX);
    if (count > CT_EFK_MAX_NODES - tree->promised) {
        ct_binary_fail(&in->bytes, CT_ERROR_LIMIT, "it has more than %d nodes, the limit",
                       CT_EFK_MAX_NODES);
    } else if (count > 0 && depth == CT_EFK_MAX_DEPTH) {
        ct_binary_fail(&in->bytes, CT_ERROR_LIMIT, "its nodes nest more than %d deep, the limit",
                       CT_EFK_MAX_DEPTH);
    }
    const ct_efk_node **children =
        ct_reading_allocate(in->bytes.reading, (size_t)count, sizeof(const ct_efk_node *));
    if (!children) return NULL;
    tree->promised += count;
    for (int i = 0; i < count; i++) children[i] = read_node(tree, node->index, depth + 1);
    node->children = children;
    node->child_count = count;
    return node;
}

static void list_nodes(const ct_efk_node *node, const ct_efk_node **nodes) {
    nodes[node->index] = node;
    for (int i = 0; i < node->child_count; i++) list_nodes(node->children[i], nodes);
}

void ct_efk_read_nodes(ct_efk_input *in) {
    tree_reader tree = {.in = in, .promised = 1};
    const char *outer_part = in->bytes.part;
    in->bytes.part = tree.part;
    const ct_efk_node *root = read_node(&tree, -1, 0);
    in->bytes.part = outer_part;
    const ct_efk_node **nodes = ct_reading_allocate(
        in->bytes.reading, (size_t)in->effect->node_count, sizeof(const ct_efk_node *));
    if (root && nodes) list_nodes(root, nodes);
    in->effect->nodes = nodes;
}
