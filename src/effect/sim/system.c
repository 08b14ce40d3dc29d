/* A system's memory, and its runs coming and going. */
#include "base/memory.h"
#include "effect/renderers/renderer.h"
#include "effect/transform/job.h"

#include <string.h>

static const ct_allocator *allocator_of(const ct_system *system) {
    return &system->scope->stage->def.allocator;
}

ct_camera ct_camera_for(const ct_stage *stage, bool on_screen) {
    /* So far off that every line of sight is parallel. */
    const ct_camera screen = {{0, 0, 1e6f}, {1, 0, 0}, {0, -1, 0}, {0, 0, -1}, .on_screen = true};
    const ct_view *view = &stage->view;
    if (on_screen) return screen;
    return (ct_camera){view->position,   stage->view_right, view->up, view->forward,
                       view->near_plane, view->far_plane,   false};
}

ct_system *ct_system_create(const ct_effect *effect, const ct_scope *scope, ct_particles *host) {
    const ct_allocator *allocator = &scope->stage->def.allocator;
    size_t size = sizeof(ct_system) + (size_t)effect->element_count * sizeof(ct_particles);
    ct_system *system = ct_allocate(allocator, 1, size);
    if (!system) return NULL;
    system->effect = effect;
    system->scope = scope;
    system->host = host;
    system->top = host ? host->system->top : system;
    system->on_screen = host ? host->system->on_screen : effect->def.screen_space;
    system->in_character = host && (host->system->in_character || host->element->renderer->bones);
    system->runs = CT_ARRAY_OF(ct_run, allocator);
    system->ground = CT_ARRAY_OF(ct_ground_sample, allocator);
    system->motions = CT_ARRAY_OF(ct_run_motion, allocator);
    system->visibility = CT_ARRAY_OF(ct_visibility, allocator);
    system->parameters = (ct_array){
        .item_size = (size_t)effect->def.parameter_count * sizeof(float), .allocator = allocator};
    system->counts.first_unused = CT_NO_INDEX;
    for (int i = 0; i < effect->element_count; i++)
        ct_particles_init(&system->pools[i], system, &effect->elements[i]);
    return system;
}

void ct_system_destroy(ct_system *system) {
    if (!system) return;
    for (int i = 0; i < system->effect->element_count; i++) ct_particles_free(&system->pools[i]);
    ct_array_free(&system->runs);
    ct_array_free(&system->parameters);
    ct_array_free(&system->ground);
    ct_array_free(&system->motions);
    ct_array_free(&system->visibility);
    ct_release(allocator_of(system), system);
}

void ct_system_clear(ct_system *system) {
    for (int i = 0; i < system->effect->element_count; i++) ct_particles_clear(&system->pools[i]);
    system->runs.count = system->parameters.count = system->ground.count = 0;
    system->motions.count = 0;
    system->counts.used = system->counts.living = 0;
    system->counts.first_unused = CT_NO_INDEX;
    system->has_news = false;
    system->shed_particles = 0;
}

ct_system *ct_particles_nested(ct_particles *pool, int index) {
    const ct_element *element = pool->element;
    if (!pool->nested)
        pool->nested = (ct_system **)ct_allocate(allocator_of(pool->system),
                                                 (size_t)element->nested_count, sizeof(void *));
    if (!pool->nested) return NULL;
    if (!pool->nested[index])
        pool->nested[index] = ct_system_create(element->nested[index], pool->system->scope, pool);
    return pool->nested[index];
}

bool ct_system_reserve(ct_system *system, int count) {
    const ct_effect *effect = system->effect;
    int wanted = system->counts.used + count;
    if (wanted <= system->room) return true;
    int room = wanted > 2 * system->room ? wanted : 2 * system->room;
    if (room > CT_MOST_IN_POOL) return false;
    CT_FOR_CHILD_POOLS(pool, system, (const ct_element *)NULL) {
        if (!ct_particles_reserve_groups(pool, room)) return false;
    }
    if (!ct_array_reserve_total(&system->runs, room) ||
        !ct_array_reserve_total(&system->visibility, room) ||
        (effect->def.parameter_count > 0 && !ct_array_reserve_total(&system->parameters, room)) ||
        (ct_effect_has_motions(effect) && !ct_array_reserve_total(&system->motions, room)) ||
        (effect->reads_ground && !ct_array_reserve_total(&system->ground, room))) {
        return false;
    }
    system->room = room;
    return true;
}

int ct_system_start(ct_system *system, uint32_t seed, int instance) {
    const ct_effect *effect = system->effect;
    if (system->counts.used >= system->room) return CT_NO_INDEX;
    if (effect->def.seed != 0)
        seed = (uint32_t)ct_hash_number(system->scope->stage->def.seed, (uint64_t)effect->def.seed);
    int index = system->counts.first_unused;
    if (index == CT_NO_INDEX) {
        index = system->runs.count;
    } else {
        system->counts.first_unused = ct_run_at(system, index)->head.run;
    }
    system->counts.used++;
    system->counts.living++;
    ct_run *run = ct_array_renew(&system->runs, index);
    run->head = (ct_parent){
        .step_ms = CT_HELD, .run = index, .seed = seed, .life = CT_ALIVE, .awake = true};
    run->due_ms = CT_HELD;
    run->settings = (ct_run_settings){
        .rotation = ct_quat_identity(), .scale = 1, .speed = 1, .alpha = 1, .tint = CT_WHITE};
    run->share = 1;
    run->awaited = effect->awaited_count;
    run->instance = instance;
    run->host = CT_NO_INDEX;
    if (effect->def.parameter_count > 0)
        memcpy(ct_array_renew(&system->parameters, index), effect->parameters,
               system->parameters.item_size);
    if (effect->reads_ground) ct_array_renew(&system->ground, index);
    if (ct_effect_has_motions(effect)) ct_array_renew(&system->motions, index);
    ct_family_open(system, NULL, &run->head, index);
    return index;
}

void ct_system_stop(ct_system *system, int run) {
    ct_run *stopped = ct_run_at(system, run);
    system->counts.living--;
    stopped->head.life = CT_DEAD;
    stopped->head.purged = stopped->settings.over = true;
}

float ct_run_alpha(const ct_effect *effect, const ct_run *run, const ct_camera *camera) {
    const ct_effect_def *def = &effect->def;
    if (!def->fade_by_distance) return def->alpha * run->settings.alpha;
    float before_end = def->fade_end - ct_run_distance(run, camera);
    float range = def->fade_end - def->fade_start;
    float nearness = range != 0 ? ct_clamp(before_end / range, 0, 1) : (float)(before_end > 0);
    return def->alpha * nearness * (def->distance_replaces_alpha ? 1 : run->settings.alpha);
}

int ct_run_bones(const ct_system *system, const ct_run *run, const ct_vec3 **bones) {
    for (const ct_particles *host; (host = system->host); system = host->system) {
        const ct_element *element = host->element;
        const ct_node *node = ct_node_at(host, run->host);
        if (element->renderer->bones)
            return element->renderer->bones(element, ct_node_part(node, element->state_offset),
                                            bones);
        run = ct_run_at(host->system, node->head.run);
    }
    ct_client client = system->scope->client_of(system->scope, run->instance);
    *bones = client.bones;
    return client.bone_count;
}

static void shift_pool(ct_particles *pool, ct_vec3 by) {
    const ct_element *element = pool->element;
    ct_transforms_shift(pool, by);
    for (int i = 0; !element->is_local && !element->transform && i < pool->groups.count; i++)
        ct_group_at(pool, i)->anchor = ct_vec3_add(ct_group_at(pool, i)->anchor, by);
    for (int i = 0; element->renderer->shift && i < pool->nodes.count; i++) {
        ct_node *node = ct_node_at(pool, i);
        if (!ct_node_is_started(node)) continue;
        ct_particle particle;
        ct_particle_open(&particle, pool, node, ct_system_camera(pool->system));
        element->renderer->shift(&particle, by);
    }
    for (int i = 0; pool->nested && i < element->nested_count; i++) {
        if (pool->nested[i]) ct_system_shift(pool->nested[i], by);
    }
}

void ct_system_shift(ct_system *system, ct_vec3 by) {
    if (system->on_screen) return;
    for (int i = 0; i < system->runs.count; i++) {
        ct_run_settings *run = &ct_run_at(system, i)->settings;
        run->origin = ct_vec3_add(run->origin, by);
    }
    for (int i = 0; i < system->motions.count; i++) {
        ct_run_motion *motion = ct_run_motion_at(system, i);
        ct_vec3 *points[] = {&motion->view.handed.matrix.origin, &motion->view.target,
                             &motion->before.origin, &motion->from, &motion->to};
        for (int j = 0; j < CT_COUNT_OF(points); j++) *points[j] = ct_vec3_add(*points[j], by);
    }
    for (int i = 0; i < system->ground.count; i++) {
        ct_ground_sample *sample = ct_array_at(&system->ground, i);
        sample->point = ct_vec3_add(sample->point, by);
    }
    for (int i = 0; i < system->effect->element_count; i++) shift_pool(&system->pools[i], by);
}
