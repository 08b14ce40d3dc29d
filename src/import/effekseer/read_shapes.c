/* What a node draws: a sprite, ribbon, ring, track or model. */
#include "import/effekseer/input.h"

#include <string.h>

static bool read_newest_first(ct_efk_input *in) {
    return ct_efk_choice(in, "order of drawing", 1) == 1;
}

static ct_efk_facing read_facing(ct_efk_input *in) {
    return (ct_efk_facing)ct_efk_choice(in, "facing", CT_EFK_FACING_MOTION);
}

/* Versions 1 and 2 have no look, and keep the blend and the texture in the shape. */
static void read_old_blend(ct_efk_input *in, ct_efk_node *node) {
    if (in->version < 3)
        node->look.blend = (ct_efk_blend)ct_efk_choice(in, "blend", CT_EFK_BLEND_MULTIPLY);
}

static void read_old_texture(ct_efk_input *in, ct_efk_node *node) {
    if (in->version >= 3) return;
    node->look.textures[CT_EFK_TEXTURE_MAIN].path =
        ct_efk_path_at(in, ct_efk_read_claim(in), &in->effect->color_textures, "texture", true);
}

static void read_vertex_colors(ct_efk_input *in, ct_color *colors, int count) {
    bool is_stored = ct_efk_flag(in);
    for (int i = 0; i < count; i++)
        colors[i] = is_stored ? ct_efk_rgba(&in->bytes) : (ct_color){255, 255, 255, 255};
}

static bool read_has_vertices(ct_efk_input *in) {
    return ct_efk_int(in) == 1 || in->version >= 8;
}

static void read_sprite(ct_efk_input *in, ct_efk_node *node) {
    static const float SQUARE[4][2] = {{-0.5f, -0.5f}, {0.5f, -0.5f}, {-0.5f, 0.5f}, {0.5f, 0.5f}};
    ct_efk_sprite *sprite = &node->sprite;
    sprite->newest_first = read_newest_first(in);
    read_old_blend(in, node);
    sprite->facing = read_facing(in);
    ct_efk_read_color(in, &sprite->color);
    read_vertex_colors(in, sprite->corner_colors, 4);
    memcpy(sprite->corners, SQUARE, sizeof SQUARE);
    if (read_has_vertices(in)) {
        for (int i = 0; i < 4; i++) ct_efk_floats(in, sprite->corners[i], 2);
    }
    read_old_texture(in, node);
}

static void read_mapping(ct_efk_input *in, ct_efk_strip *strip) {
    if (in->version < 15) return;
    strip->mapping = (ct_efk_mapping)ct_efk_choice(in, "mapping of a strip", CT_EFK_MAP_LENGTH);
    if (strip->mapping == CT_EFK_MAP_LENGTH) strip->tile_length = ct_efk_float(in);
    if (strip->mapping != CT_EFK_MAP_SEGMENTS) return;
    strip->head_segments = ct_efk_int(in);
    strip->tail_segments = ct_efk_int(in);
    strip->repeat_start = ct_efk_float(in);
    strip->repeat_end = ct_efk_float(in);
}

static bool read_group_clock(ct_efk_input *in) {
    return in->version >= 1700 && ct_efk_choice(in, "clock", 1) == 1;
}

static int read_subdivisions(ct_efk_input *in) {
    return in->version >= 13 ? ct_efk_divisions(in) : 1;
}

static void read_ribbon(ct_efk_input *in, ct_efk_node *node) {
    ct_efk_ribbon *ribbon = &node->ribbon;
    read_old_blend(in, node);
    read_mapping(in, &ribbon->strip);
    ribbon->strip.uses_group_clock = read_group_clock(in);
    ribbon->faces_camera = ct_efk_flag(in);
    ct_efk_read_color(in, &ribbon->color);
    read_vertex_colors(in, ribbon->edge_colors, 2);
    ribbon->edges[0] = -0.5f;
    ribbon->edges[1] = 0.5f;
    if (read_has_vertices(in)) ct_efk_floats(in, ribbon->edges, 2);
    ribbon->strip.subdivisions = read_subdivisions(in);
    read_old_texture(in, node);
}

static float read_width(ct_efk_input *in) {
    ct_efk_choice(in, "type of width", 0);
    return ct_efk_float(in);
}

static void read_track(ct_efk_input *in, ct_efk_track *track) {
    read_mapping(in, &track->strip);
    track->tail_width = read_width(in);
    track->middle_width = read_width(in);
    track->head_width = read_width(in);
    track->strip.subdivisions = read_subdivisions(in);
    track->is_smooth = in->version >= 1700 && ct_efk_flag(in);
    track->strip.uses_group_clock = read_group_clock(in);
    for (int i = 0; i < 6; i++) ct_efk_read_color(in, &track->colors[i / 2][i % 2]);
}

static void read_ring_number(ct_efk_input *in, ct_efk_value *value) {
    enum { FIXED, RANDOM, EASING };
    switch (ct_efk_choice(in, "type of a ring's number", EASING)) {
    case FIXED:
        ct_efk_read_fixed(in, value, 1, false);
        break;
    case EASING:
        ct_efk_read_number_easing(in, value, true);
        break;
    default:
        *value = (ct_efk_value){.kind = CT_EFK_VALUE_RANDOM, .components = 1};
        ct_efk_read_range(in, &value->start, 1);
    }
}

static void read_ring_edge(ct_efk_input *in, ct_efk_value *value) {
    enum { FIXED, BALLISTIC, EASING };
    switch (ct_efk_choice(in, "type of a ring's edge", EASING)) {
    case FIXED:
        ct_efk_read_fixed(in, value, 2, false);
        break;
    case BALLISTIC:
        ct_efk_read_ballistic(in, value, 2, false);
        break;
    default:
        ct_efk_read_easing(in, value, 2, false, false);
    }
}

/* One end of an old sweep, which lies evenly about 270 degrees. */
static ct_efk_value end_of_sweep(const ct_efk_value *sweep, float share) {
    ct_efk_value angle = *sweep;
    ct_efk_range *ranges[] = {&angle.start, &angle.easing.end};
    for (int i = 0; i < (angle.kind == CT_EFK_VALUE_EASING ? 2 : 1); i++) {
        float one = 270 + share * ranges[i]->min[0], other = 270 + share * ranges[i]->max[0];
        ranges[i]->min[0] = ct_min(one, other);
        ranges[i]->max[0] = ct_max(one, other);
    }
    return angle;
}

static void read_arc(ct_efk_input *in, ct_efk_ring *ring) {
    if (ct_efk_choice(in, "arc", 1) == 1) {
        ring->start_fade = ct_efk_float(in);
        ring->end_fade = ct_efk_float(in);
        read_ring_number(in, &ring->first_angle);
        read_ring_number(in, &ring->last_angle);
    } else {
        ring->first_angle = ring->last_angle =
            (ct_efk_value){.kind = CT_EFK_VALUE_FIXED, .components = 1};
        ring->last_angle.start.min[0] = ring->last_angle.start.max[0] = 360;
    }
}

static void read_ring(ct_efk_input *in, ct_efk_node *node) {
    ct_efk_ring *ring = &node->ring;
    ring->newest_first = read_newest_first(in);
    read_old_blend(in, node);
    ring->facing = read_facing(in);
    if (in->version >= 15) read_arc(in, ring);
    ring->segments = ct_binary_count(&in->bytes, "segments", 0, INT32_MAX);
    ct_efk_value sweep = {0};
    in->version = 1500; /* the sweep has that layout in every version */
    read_ring_number(in, &sweep);
    in->version = in->effect->version;
    if (in->version < 15) {
        ring->first_angle = end_of_sweep(&sweep, -0.5f);
        ring->last_angle = end_of_sweep(&sweep, 0.5f);
    }
    read_ring_edge(in, &ring->outer);
    read_ring_edge(in, &ring->inner);
    read_ring_number(in, &ring->middle);
    ct_efk_read_color(in, &ring->outer_color);
    ct_efk_read_color(in, &ring->middle_color);
    ct_efk_read_color(in, &ring->inner_color);
    read_old_texture(in, node);
}

ct_efk_mesh_source ct_efk_read_mesh_source(ct_efk_input *in) {
    if (in->version < 1602) return CT_EFK_MESH_FILE;
    return (ct_efk_mesh_source)ct_efk_choice(in, "source of a model", CT_EFK_MESH_GAME);
}

void ct_efk_read_mesh_index(ct_efk_input *in, ct_efk_node *node, ct_efk_mesh_use *mesh,
                            bool is_used) {
    ct_efk_claim index = ct_efk_read_claim(in);
    if (mesh->source == CT_EFK_MESH_FILE) {
        mesh->path = ct_efk_path_at(in, index, &in->effect->models, "model", is_used);
    } else if (is_used && mesh->source == CT_EFK_MESH_PROCEDURAL) {
        ct_efk_check_index(in, index, in->effect->procedural_mesh_count, "procedural mesh", true);
        node->omits |= CT_EFK_OMITS_PROCEDURAL_MESH;
    } else if (is_used) {
        node->omits |= CT_EFK_OMITS_GAME_MESH;
    }
}

static void read_model(ct_efk_input *in, ct_efk_node *node) {
    ct_efk_model_shape *model = &node->model;
    ct_efk_look *look = &node->look;
    model->mesh.source = ct_efk_read_mesh_source(in);
    if (model->mesh.source == CT_EFK_MESH_FILE && in->version >= 7) ct_efk_skip(in, 4);
    if (model->mesh.source != CT_EFK_MESH_GAME || in->version >= 1802) {
        ct_efk_read_mesh_index(in, node, &model->mesh, node->is_drawn);
    } else if (node->is_drawn) {
        node->omits |= CT_EFK_OMITS_GAME_MESH;
    }
    ct_efk_claim normal = in->version < 15 ? ct_efk_read_claim(in) : (ct_efk_claim){0};
    model->facing = in->version >= 12 ? read_facing(in) : CT_EFK_FACING_FIXED;
    if (in->version < 15 && ct_efk_flag(in) && look->material == CT_EFK_MATERIAL_PLAIN) {
        look->material = CT_EFK_MATERIAL_LIT;
        /* Before version 9 there is no list for the index to be in. */
        look->textures[CT_EFK_TEXTURE_NORMAL].path =
            ct_efk_path_at(in, normal, &in->effect->normal_textures, "texture",
                           node->is_drawn && in->version >= 9);
        look->textures[CT_EFK_TEXTURE_NORMAL].is_linear =
            look->textures[CT_EFK_TEXTURE_MAIN].is_linear;
        look->textures[CT_EFK_TEXTURE_NORMAL].wrap = look->textures[CT_EFK_TEXTURE_MAIN].wrap;
    }
    model->culling = (ct_efk_culling)ct_efk_choice(in, "culling", CT_EFK_CULL_NONE);
    ct_efk_read_color(in, &model->color);
    if (in->version == 1600 || in->version == 1601) ct_efk_read_rim(in, &look->rim);
}

void ct_efk_read_shape(ct_efk_input *in, ct_efk_node *node) {
    int type = ct_efk_int(in);
    if (type != (int)node->type) ct_efk_unknown(in, "shape for this type of node", type, 4);
    switch (node->type) {
    case CT_EFK_NODE_SPRITE:
        read_sprite(in, node);
        break;
    case CT_EFK_NODE_RIBBON:
        read_ribbon(in, node);
        break;
    case CT_EFK_NODE_RING:
        read_ring(in, node);
        break;
    case CT_EFK_NODE_MODEL:
        read_model(in, node);
        break;
    case CT_EFK_NODE_TRACK:
        read_track(in, &node->track);
        break;
    default:
        break;
    }
}
