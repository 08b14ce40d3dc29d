/* Which of a run's elements are offered to the queue. */
#include "base/inline.h"
#include "effect/draw_queue.h"
#include "effect/live.h"
#include "effect/particles/emitter.h"

#define FAINTEST_EFFECT 0.05f
enum { BEST_QUALITY = 4 };

/* The box as a centre and three half edges. As in Angelica, the file's own scale is left out. */
static ct_transform world_box(const ct_effect_def *def, const ct_run *run) {
    ct_transform box = ct_transform_of(
        run->origin, def->bounds_turn ? run->rotation : ct_quat_identity(), run->scale);
    ct_vec3 middle = ct_vec3_mix(def->bounds.min, def->bounds.max, 0.5f);
    ct_vec3 half = ct_vec3_sub(def->bounds.max, middle);
    return (ct_transform){ct_vec3_scale(box.x, half.x), ct_vec3_scale(box.y, half.y),
                          ct_vec3_scale(box.z, half.z), ct_transform_point(&box, middle)};
}

/* How far the box reaches along `normal`, measured from the eye. */
static float reach_along(const ct_transform *box, ct_vec3 eye, ct_vec3 normal) {
    return ct_vec3_dot(ct_vec3_sub(box->origin, eye), normal) + fabsf(ct_vec3_dot(box->x, normal)) +
           fabsf(ct_vec3_dot(box->y, normal)) + fabsf(ct_vec3_dot(box->z, normal));
}

CT_NEVER_INLINE bool is_culled(const ct_effect_def *def, const ct_run *run, const ct_scope *scope) {
    const ct_view *view = &scope->stage->view;
    ct_vec3 size = ct_vec3_sub(def->bounds.max, def->bounds.min);
    if (size.x < 0 || size.y < 0 || size.z < 0 || scope->camera->on_screen) return false;

    ct_transform box = world_box(def, run);
    ct_vec3 eye = view->position, ahead = view->forward;
    float slope = ct_sin(view->fov_y / 2) / ct_cos(view->fov_y / 2);
    ct_vec3 high = ct_vec3_scale(ahead, slope), wide = ct_vec3_scale(high, view->aspect);
    return reach_along(&box, eye, ahead) < view->near_plane ||
           reach_along(&box, eye, ct_vec3_scale(ahead, -1)) < -view->far_plane ||
           reach_along(&box, eye, ct_vec3_add(high, view->up)) < 0 ||
           reach_along(&box, eye, ct_vec3_sub(high, view->up)) < 0 ||
           reach_along(&box, eye, ct_vec3_add(wide, scope->camera->right)) < 0 ||
           reach_along(&box, eye, ct_vec3_sub(wide, scope->camera->right)) < 0;
}

static bool gathers_itself(const ct_element *element) {
    return element->kind->gather && !element->only_draws;
}

static inline void offer(const ct_live *live, ct_draw_queue *queue) {
    const ct_element_kind *kind = live->element->kind;
    int drop = live->scope->stage->view.quality_drop;
    if (live->far || (drop > 0 && live->def->min_quality > BEST_QUALITY - drop)) return;
    if (gathers_itself(live->element)) {
        kind->gather(live, queue);
    } else if (kind->draw) {
        ct_draw_queue_add(queue, live);
    }
}

void ct_live_gather(const ct_live *live, ct_draw_queue *queue) {
    offer(live, queue);
}

/* Without its leaders a follower has no pose. An emitter's copies keep poses of their own. */
static bool vanishes(const ct_run *run, const ct_element *element) {
    for (const ct_element *leader = element->followed; leader; leader = leader->followed) {
        if (!ct_timeline_active(ct_run_timeline(run, leader)))
            return !element->kind->shows_unled &&
                   !(element->dummy && element->kind->gather == ct_emitter_gather);
    }
    return false;
}

static void offer_held(ct_live live, ct_draw_queue *queue) {
    const ct_held_pose *held = ct_run_part(live.run, live.element->held_offset);
    live.pose = held->pose;
    live.to_world = held->to_world;
    live.alpha = held->alpha;
    if (held->taken) offer(&live, queue);
}

void ct_run_gather(const ct_effect *effect, ct_run *run, ct_scope *scope, ct_draw_queue *queue) {
    if (!run->ticked || run->over) return;
    ct_live live;
    ct_live_open_unplaced(&live, effect, run, scope);
    bool placed = false;
    bool was_hidden = queue->hidden, may_cull = effect->def.cull && scope->stage->view.fov_y != 0;
    if (live.alpha <= FAINTEST_EFFECT || (may_cull && is_culled(&effect->def, run, scope)))
        queue->hidden = true;
    const ct_element *end = effect->elements + effect->def.element_count;
    for (const ct_element *element = effect->elements; element < end; element++) {
        if (!ct_timeline_active(ct_run_timeline(run, element)) || vanishes(run, element)) continue;
        if (run->fading && !element->def->lasts_in_fade) continue;
        if (gathers_itself(element)) {
            if (!placed && !live.ground_rule) ct_live_place(&live);
            placed = true;
            ct_live_turn_to(&live, element);
        } else {
            ct_live_take_element(&live, element);
        }
        if (element->held_offset && !ct_live_is_led(&live)) {
            offer_held(live, queue);
        } else {
            offer(&live, queue);
        }
    }
    queue->hidden = was_hidden;
}
