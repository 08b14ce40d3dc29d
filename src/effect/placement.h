/* Where a playing element is, and what colour. */
#ifndef CT_EFFECT_PLACEMENT_H
#define CT_EFFECT_PLACEMENT_H

#include "base/circle.h"
#include "effect/element.h"

/* A plane parallel to the screen. `right` and `up` are one unit of the sprite long. */
typedef struct ct_sprite {
    ct_vec3 center, right, up;
} ct_sprite;

/* The pose's colour, tinted, with the effect's alpha. */
static inline ct_color ct_live_color(const ct_live *live) {
    return ct_color_fade(ct_color_tint(live->pose.color, live->run->tint), live->alpha);
}

static inline ct_vec3 ct_live_position(const ct_live *live) {
    return ct_transform_point(&live->to_world, live->pose.position);
}

/* The element's z axis in the world. */
ct_vec3 ct_live_direction(const ct_live *live);
/* Element to world: the pose, without its scale, and then the effect's transform. */
ct_transform ct_live_transform(const ct_live *live);
/* The same with the pose's scale. For a dummy's copy: the turn and position of its first key point,
 * and then the particle's transform. */
ct_transform ct_live_scaled_transform(const ct_live *live);

/* The sprite at the element's position, rolled anticlockwise; false if that lies outside the
 * camera's depth range. A depth offset, in the effect's units, slides it towards the eye and
 * shrinks it to match, so that only its depth changes. */
bool ct_live_sprite(const ct_live *live, float roll, float depth_offset, ct_sprite *sprite);

/* The picture's height in metres, at the depth of `point`. */
float ct_view_height_at(const ct_view *view, ct_vec3 point);

/* The unit vector across `along` that lies flattest to the camera, seen at `point`. */
static inline ct_vec3 ct_live_across(const ct_live *live, ct_vec3 point, ct_vec3 along) {
    return ct_vec3_unit(ct_vec3_cross(ct_vec3_sub(point, live->scope->camera->eye), along));
}

/* A unit vector within `angle` of +Z; its tilt is uniform in angle. */
static inline ct_vec3 ct_random_about_z(ct_random *random, float angle) {
    if (angle == 0) return ct_vec3_of(0, 0, 1);
    ct_circle_point around = ct_circle_at(ct_random_unit(random));
    ct_circle_point tilt =
        ct_circle_at(ct_random_unit(random) * ct_clamp(angle, -1e6f, 1e6f) * CT_TURNS_PER_RADIAN);
    return ct_vec3_of(tilt.sine * around.cosine, tilt.sine * around.sine, tilt.cosine);
}

/* A sprite is never slid nearer than this many near-plane distances. */
#define CT_NEAREST_SPRITE 1.05f

#endif
