#include "base/stage.h"

#include "base/direction.h"
#include "base/hash.h"
#include "base/mirror.h"

static int count_or(int count, int fallback) {
    return count > 0 ? count : fallback;
}

static float size_or(float size, float fallback) {
    return size > 0 && isfinite(size) ? size : fallback;
}

void ct_stage_init(ct_stage *stage, const ct_world_def *def) {
    *stage = (ct_stage){0};
    if (def) stage->def = *def;
    stage->meter.inner = stage->def.allocator;
    stage->def.allocator = ct_metered(&stage->meter);
    ct_capacity *capacity = &stage->def.capacity;
    capacity->actors = count_or(capacity->actors, 1 << 16);
    capacity->attacks = count_or(capacity->attacks, 1 << 16);
    capacity->shots = count_or(capacity->shots, 1 << 18);
    capacity->instances = count_or(capacity->instances, 1 << 16);
    capacity->voices = count_or(capacity->voices, 32);
    capacity->particles = count_or(capacity->particles, 1000000);
    stage->catalog = ct_catalog_of(&stage->def.allocator);
    stage->events = CT_ARRAY_OF(ct_event, &stage->def.allocator);
    ct_stage_set_view(stage, &(ct_view){0});
}

void ct_stage_free(ct_stage *stage) {
    ct_array_free(&stage->events);
    ct_catalog_free(&stage->catalog);
}

void ct_stage_set_view(ct_stage *stage, const ct_view *view) {
    ct_vec3 forward = ct_direction_or(view->forward, ct_vec3_of(0, 0, 1));
    ct_vec3 up = ct_direction_or(view->up, ct_vec3_of(0, 1, 0));
    stage->view_right = ct_direction_or(ct_vec3_cross(up, forward), ct_vec3_perpendicular(forward));
    stage->view = (ct_view){
        .position = ct_vec3_is_finite(view->position) ? view->position : stage->view.position,
        .forward = forward,
        .up = ct_vec3_cross(forward, stage->view_right),
        .fov_y = ct_clamp(view->fov_y, 0, 3),
        .aspect = size_or(view->aspect, 16.0f / 9),
        .near_plane = size_or(view->near_plane, 0.1f),
        .far_plane = size_or(view->far_plane, 2000),
        .height_px = size_or(view->height_px, 1080),
        .quality_drop = view->quality_drop,
    };
}

void ct_stage_report(ct_stage *stage, const ct_event *event) {
    ct_array_append(&stage->events, event, 1);
}

ct_random ct_stage_random(const ct_stage *stage, ct_stream stream, uint64_t serial) {
    return ct_random_seed(ct_hash_number(stage->def.seed, stream), serial);
}

float ct_stage_ground(const ct_stage *stage, ct_vec3 point, ct_vec3 *normal) {
    const ct_ground *ground = &stage->def.ground;
    const ct_vec3 up = {0, 1, 0};
    ct_vec3 slope = up;
    float height =
        ground->height ? ground->height(ground->user, ct_mirror(stage, point), &slope) : 0;
    if (normal) *normal = ct_direction_or(ct_mirror(stage, slope), up);
    return isfinite(height) ? height : 0;
}
