/* Which of a system's runs and particles are offered to the queue. */
#include "base/inline.h"
#include "effect/draw_queue.h"
#include "effect/renderers/renderer.h"
#include "effect/shade.h"
#include "effect/transform/picture.h"

#define FAINTEST_EFFECT 0.05f
enum { BEST_QUALITY = 4 };

/* The box as a centre and three half edges. The definition's own scale is left out. */
static ct_transform world_box(const ct_effect_def *def, const ct_run_settings *run) {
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

CT_NEVER_INLINE bool is_culled(const ct_effect_def *def, const ct_run_settings *run,
                               const ct_view *view, const ct_camera *camera) {
    ct_vec3 size = ct_vec3_sub(def->bounds.max, def->bounds.min);
    if (size.x < 0 || size.y < 0 || size.z < 0 || camera->on_screen) return false;

    ct_transform box = world_box(def, run);
    ct_vec3 eye = view->position, ahead = view->forward;
    float slope = ct_sin(view->fov_y / 2) / ct_cos(view->fov_y / 2);
    ct_vec3 high = ct_vec3_scale(ahead, slope), wide = ct_vec3_scale(high, view->aspect);
    return reach_along(&box, eye, ahead) < view->near_plane ||
           reach_along(&box, eye, ct_vec3_scale(ahead, -1)) < -view->far_plane ||
           reach_along(&box, eye, ct_vec3_add(high, view->up)) < 0 ||
           reach_along(&box, eye, ct_vec3_sub(high, view->up)) < 0 ||
           reach_along(&box, eye, ct_vec3_add(wide, camera->right)) < 0 ||
           reach_along(&box, eye, ct_vec3_sub(wide, camera->right)) < 0;
}

static bool suits_quality(const ct_element *element, const ct_draw_queue *queue) {
    int drop = queue->stage->view.quality_drop;
    return drop <= 0 || element->def->min_quality <= BEST_QUALITY - drop;
}

static void see_from_host(const ct_system *system, const ct_run *run, const ct_draw_queue *queue,
                          ct_visibility *seen) {
    const ct_particles *host = system->host;
    const ct_node *node = ct_node_at(host, run->host);
    const ct_visibility *outer = ct_run_visibility(host->system, node->head.run);
    seen->shown = node->shown && ct_group_shows(host, node->group, queue);
    if (!seen->shown) return;
    seen->hidden = outer->hidden;
    seen->depth = outer->depth;
    seen->vertex_count = outer->vertex_count;
}

static void see_from_camera(const ct_effect_def *def, const ct_run *run, const ct_camera *camera,
                            ct_visibility *seen) {
    ct_vec3 from_eye = ct_vec3_sub(run->settings.origin, camera->eye);
    seen->hidden = false;
    seen->depth = def->unsorted       ? -1
                  : def->screen_space ? 0
                                      : ct_max(ct_vec3_dot(from_eye, camera->forward), 0);
    atomic_init(&seen->own_vertex_count, 0);
    seen->vertex_count = &seen->own_vertex_count;
}

static void see_runs(ct_system *system, const ct_draw_queue *queue) {
    const ct_effect_def *def = &system->effect->def;
    const ct_camera *camera = &queue->cameras[system->on_screen];
    const bool may_cull = def->cull && queue->stage->view.fov_y != 0;
    for (int i = 0; i < system->runs.count; i++) {
        const ct_run *run = ct_run_at(system, i);
        ct_visibility *seen = ct_run_visibility(system, i);
        seen->shown = run->settings.ticked && !run->settings.over;
        if (!seen->shown) continue;
        if (system->host) {
            see_from_host(system, run, queue, seen);
        } else {
            see_from_camera(def, run, camera, seen);
        }
        seen->alpha = ct_run_alpha(system->effect, run, camera);
        if (seen->alpha <= FAINTEST_EFFECT ||
            (may_cull && is_culled(def, &run->settings, &queue->stage->view, camera)))
            seen->hidden = true;
    }
}

static void gather_nodes(ct_particles *pool, ct_draw_queue *queue) {
    const ct_renderer_kind *renderer = pool->element->renderer;
    const ct_camera *camera = &queue->cameras[pool->system->on_screen];
    for (int place = 0; place < pool->counts.used; place++) {
        ct_slot slot = ct_particles_slot(pool, place);
        if (!ct_slot_is_taken(slot)) continue;
        ct_node *node = ct_slot_node(pool, slot);
        if (!node->shown || !ct_group_shows(pool, node->group, queue)) continue;
        if (ct_run_visibility(pool->system, node->head.run)->hidden && !renderer->shows_when_hidden)
            continue;
        ct_particle particle;
        ct_particle_open(&particle, pool, node, camera);
        if (pool->element->shading) queue->per_life = ct_shade_per_life(pool->element, slot);
        if (renderer->gather) {
            ct_particle_place(&particle, pool->element->ground_rule);
            renderer->gather(&particle, queue);
        } else {
            ct_draw_queue_add(queue, &particle);
        }
    }
}

void ct_system_gather(ct_system *system, ct_draw_queue *queue) {
    if (system->counts.living == 0) return;
    see_runs(system, queue);
    const ct_effect *effect = system->effect;
    if (effect->has_transforms && !ct_transforms_see(system, queue)) return;
    for (int i = 0; i < effect->element_count; i++) {
        ct_particles *pool = &system->pools[effect->draw_order ? effect->draw_order[i] : i];
        const ct_renderer_kind *renderer = pool->element->renderer;
        if (pool->counts.alive == 0 || !suits_quality(pool->element, queue)) continue;
        if (renderer->draw_placed) {
            ct_transforms_gather(pool, queue);
        } else if (renderer->gather_pool) {
            renderer->gather_pool(pool, queue);
        } else if (renderer->gather || renderer->draw) {
            gather_nodes(pool, queue);
        }
        for (int j = 0; pool->nested && j < pool->element->nested_count; j++) {
            if (pool->nested[j]) ct_system_gather(pool->nested[j], queue);
        }
    }
}
