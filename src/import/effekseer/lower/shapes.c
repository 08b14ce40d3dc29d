/* What a node's particles draw. */
#include "import/effekseer/lower/lowering.h"

#define RADIANS (3.14159265358979323846 / 180)

/* The renderers take no more, and more would not show. */
enum { MOST_SEGMENTS = 512, MOST_SUBDIVISIONS = 64 };

static float across(const ct_efk_lowering *l, float x) {
    return ct_efk_length(l, -x);
}

static ct_facing_def facing_of(const ct_efk_lowering *l, ct_efk_facing facing, bool newest_first) {
    static const ct_facing FACINGS[] = {CT_FACE_CAMERA, CT_FACE_UPRIGHT, CT_FACE_FIXED,
                                        CT_FACE_ROLLED, CT_FACE_MOTION};
    const ct_efk_depth *depth = &l->node->depth_rules;
    const ct_particle_order orders[] = {newest_first ? CT_NEWEST_FIRST : CT_OLDEST_FIRST,
                                        CT_FARTHEST_FIRST, CT_NEAREST_FIRST};
    const bool is_offset = depth->offset != 0;
    return (ct_facing_def){FACINGS[facing],
                           orders[depth->sorting],
                           ct_efk_length(l, depth->offset),
                           is_offset && depth->offset_scales,
                           is_offset && depth->keeps_apparent_size,
                           ct_clamp(depth->perspective, 0, 1)};
}

static void lower_sprite(const ct_efk_lowering *l, const ct_efk_sprite *sprite, ct_quad_def *quad) {
    ct_corner *const corners[] = {&quad->lower_left, &quad->lower_right, &quad->upper_left,
                                  &quad->upper_right};
    quad->facing = facing_of(l, sprite->facing, sprite->newest_first);
    for (int i = 0; i < 4; i++) {
        *corners[i] =
            (ct_corner){across(l, sprite->corners[i][0]), ct_efk_length(l, sprite->corners[i][1]),
                        sprite->corner_colors[i]};
    }
}

/* A track's group draws its colours, and they go by a life of whole frames. */
static ct_color_value color_of(ct_efk_lowering *l, const ct_efk_color *color) {
    const ct_efk_clock own = l->clock;
    if (l->node->type == CT_EFK_NODE_TRACK)
        l->clock = ct_efk_strip_clock(l), l->drawer = CT_EFK_BY_GROUP;
    const ct_color_value value = ct_efk_lower_color(l, color);
    l->clock = own, l->drawer = CT_EFK_BY_PARTICLE;
    return value;
}

/* NULL if it is the same as `usual`, which then stands for it. */
static const ct_color_value *other_color(ct_efk_lowering *l, const ct_efk_color *color,
                                         const ct_efk_color *usual) {
    if (ct_efk_colors_agree(color, usual)) return NULL;
    const ct_color_value value = color_of(l, color);
    return ct_efk_keep(&l->terms, &value, 1, sizeof value);
}

static void lower_circle(ct_efk_lowering *l, const ct_efk_value *edge, const ct_efk_color *color,
                         ct_circle_def *circle) {
    ct_efk_term terms[3] = {{0}};
    ct_efk_terms_of(l, edge, (const double[]){l->length, l->length, 0}, 0, terms);
    circle->radius = ct_efk_lowered(l, terms[0]);
    circle->height = ct_efk_lowered(l, terms[1]);
    circle->color = other_color(l, color, &l->node->ring.middle_color);
}

static void lower_ring(ct_efk_lowering *l, const ct_efk_ring *ring, ct_disc_def *disc) {
    disc->facing = facing_of(l, ring->facing, ring->newest_first);
    disc->segments = (int)ct_clamp((float)ring->segments, 1, MOST_SEGMENTS);
    lower_circle(l, &ring->outer, &ring->outer_color, &disc->outer);
    lower_circle(l, &ring->inner, &ring->inner_color, &disc->inner);
    disc->middle = ct_efk_lowered(l, ct_efk_single(l, &ring->middle, 1));
    disc->start_angle = ct_efk_lowered(l, ct_efk_single(l, &ring->first_angle, RADIANS));
    disc->end_angle = ct_efk_lowered(l, ct_efk_single(l, &ring->last_angle, RADIANS));
    if (ring->segments == 0) disc->start_angle = disc->end_angle = ct_constant(0);
    disc->start_fade = ct_efk_tidy(ct_max(ring->start_fade, 0) * RADIANS);
    disc->end_fade = ct_efk_tidy(ct_max(ring->end_fade, 0) * RADIANS);
}

static void lower_strip(const ct_efk_lowering *l, const ct_efk_strip *given, ct_strip_def *strip) {
    strip->subdivisions = (int)ct_min((float)given->subdivisions, MOST_SUBDIVISIONS);
    if (given->mapping == CT_EFK_MAP_SEGMENTS) {
        strip->mapping = CT_MAP_BY_SEGMENT;
        strip->head_segments = given->head_segments > 0 ? given->head_segments : 0;
        strip->tail_segments = given->tail_segments > 0 ? given->tail_segments : 0;
        strip->repeat_start = given->repeat_start, strip->repeat_end = given->repeat_end;
    } else if (given->mapping == CT_EFK_MAP_LENGTH) {
        strip->mapping = CT_MAP_BY_LENGTH;
        strip->tile_length = ct_efk_length(l, given->tile_length);
    }
}

static void lower_ribbon(const ct_efk_lowering *l, const ct_efk_ribbon *given,
                         ct_ribbon_def *ribbon) {
    lower_strip(l, &given->strip, &ribbon->strip);
    ribbon->face_camera = given->faces_camera;
    ribbon->left = across(l, given->edges[0]), ribbon->right = across(l, given->edges[1]);
    ribbon->left_color = given->edge_colors[0], ribbon->right_color = given->edge_colors[1];
}

static void lower_track(ct_efk_lowering *l, const ct_efk_track *given, ct_track_def *track) {
    lower_strip(l, &given->strip, &track->strip);
    track->tail_width = ct_efk_length(l, given->tail_width);
    track->middle_width = ct_efk_length(l, given->middle_width);
    track->head_width = ct_efk_length(l, given->head_width);
    track->smooth = given->is_smooth;
    const ct_efk_color *left = given->colors[0], *center = given->colors[1],
                       *right = given->colors[2];
    track->left_color = other_color(l, &left[1], &center[1]);
    track->right_color = other_color(l, &right[1], &center[1]);
    track->left_end_color = other_color(l, &left[0], &left[1]);
    track->center_end_color = other_color(l, &center[0], &center[1]);
    track->right_end_color = other_color(l, &right[0], &right[1]);
}

void ct_efk_lower_renderer(ct_efk_lowering *l, ct_renderer_def *renderer) {
    const ct_efk_node *node = l->node;
    switch (node->is_drawn ? node->type : CT_EFK_NODE_EMPTY) {
    case CT_EFK_NODE_SPRITE:
        *renderer = ct_renderer_default(CT_RENDERER_QUAD);
        lower_sprite(l, &node->sprite, &renderer->quad);
        break;
    case CT_EFK_NODE_RIBBON:
        *renderer = ct_renderer_default(CT_RENDERER_RIBBON);
        lower_ribbon(l, &node->ribbon, &renderer->ribbon);
        break;
    case CT_EFK_NODE_RING:
        *renderer = ct_renderer_default(CT_RENDERER_DISC);
        lower_ring(l, &node->ring, &renderer->disc);
        break;
    case CT_EFK_NODE_MODEL:
        *renderer = ct_renderer_default(CT_RENDERER_MESH);
        renderer->mesh.facing = facing_of(l, node->model.facing, false);
        renderer->mesh.mesh =
            (ct_mesh_ref){node->model.mesh.path, .scale = l->effect->magnification};
        break;
    case CT_EFK_NODE_TRACK:
        *renderer = ct_renderer_default(CT_RENDERER_TRACK);
        lower_track(l, &node->track, &renderer->track);
        break;
    default:
        *renderer = ct_renderer_default(CT_RENDERER_NONE);
    }
}

ct_color_value ct_efk_lower_own_color(ct_efk_lowering *l) {
    const ct_efk_node *node = l->node;
    if (node->type == CT_EFK_NODE_TRACK) return color_of(l, &node->track.colors[1][1]);
    return color_of(l, node->type == CT_EFK_NODE_SPRITE   ? &node->sprite.color
                       : node->type == CT_EFK_NODE_RIBBON ? &node->ribbon.color
                       : node->type == CT_EFK_NODE_RING   ? &node->ring.middle_color
                                                          : &node->model.color);
}
