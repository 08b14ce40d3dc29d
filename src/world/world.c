/* A world's life, and its step. */
#include "world/world.h"
#include "world/recorder.h"

#include "actor/colliders.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/mirror.h"
#include "base/tasks.h"
#include "effect/drawing.h"
#include "effect/instances.h"
#include "model/models.h"
#include "skill/casts.h"
#include "sound/voices.h"
#include "world/admission.h"
#include "world/points.h"

static void note_removal(void *casts, ct_actor actor) {
    ct_casts_note_last_position(casts, actor);
}

static bool create_parts(ct_world *world) {
    ct_stage *stage = &world->stage;
    world->costs = CT_ARRAY_OF(ct_effect_cost, &stage->def.allocator);
    world->events = CT_ARRAY_OF(ct_event, &stage->def.allocator);
    world->deferred = world->due = CT_ARRAY_OF(unsigned char, &stage->def.allocator);
    world->refused.allocator = &stage->def.allocator;
    world->drawing = ct_drawing_create(stage);
    world->voices = ct_voices_create(stage);
    world->actors = ct_actors_create(stage);
    if (!world->drawing || !world->voices || !world->actors) return false;
    world->instances = ct_instances_create(stage, world->actors);
    if (!world->instances) return false;
    world->casts = ct_casts_create(stage, world->actors, world->instances);
    if (!world->casts) return false;
    ct_actors_on_removal(world->actors, note_removal, world->casts);
    world->models = ct_models_create(stage, world->actors, world->instances, world->casts);
    return world->models != NULL;
}

ct_world *ct_world_create(const ct_world_def *def, ct_error *error) {
    if (def && !ct_simd_available(def->simd)) {
        const char *name = ct_simd_name(def->simd);
        ct_fail(error, CT_ERROR_UNSUPPORTED, "the %s kernels cannot run on this processor",
                name ? name : "chosen");
        return NULL;
    }
    ct_world *world = ct_allocate(def ? &def->allocator : NULL, 1, sizeof *world);
    if (world) {
        ct_stage_init(&world->stage, def);
        if (create_parts(world) && ct_world_open_points(world)) return world;
    }
    ct_world_destroy(world);
    ct_fail_memory(error);
    return NULL;
}

void ct_do_world_destroy(ct_world *world) {
    if (!world) return;
    ct_allocator allocator = world->stage.meter.inner;
    ct_world_stop_recording(world);
    ct_world_close_points(world);
    ct_models_destroy(world->models);
    if (world->casts) ct_casts_destroy(world->casts);
    ct_instances_destroy(world->instances);
    if (world->actors) ct_actors_destroy(world->actors);
    if (world->voices) ct_voices_destroy(world->voices);
    ct_drawing_destroy(world->drawing);
    ct_array_free(&world->events);
    ct_array_free(&world->costs);
    ct_array_free(&world->deferred);
    ct_array_free(&world->due);
    ct_map_free(&world->refused);
    ct_stage_free(&world->stage);
    ct_release(&allocator, world);
}

void ct_do_world_set_view(ct_world *world, const ct_view *view) {
    ct_view inner = view ? *view : (ct_view){0};
    inner.position = ct_mirror(&world->stage, inner.position);
    inner.forward = ct_mirror(&world->stage, inner.forward);
    inner.up = ct_mirror(&world->stage, inner.up);
    ct_stage_set_view(&world->stage, &inner);
}

/* Whole microseconds; what is left over is owed to later steps. */
static ct_time take_time(ct_world *world, double step_ms) {
    if (!(step_ms > 0)) return 0;
    double due = fmin(step_ms, CT_LONGEST_STEP_MS) * CT_TIME_PER_MS + world->time_owed;
    ct_time step = (ct_time)(due + 0.5);
    world->time_owed = due - (double)step;
    return step;
}

static void step_gameplay(ct_world *world, ct_time step) {
    const ct_stage *stage = &world->stage;
    CT_IN_ZONE(stage, "actions", ct_models_step(world->models, step));
    CT_IN_ZONE(stage, "actors", ct_actors_step(world->actors, step));
    CT_IN_ZONE(stage, "shots", ct_casts_step(world->casts, step));
    ct_actors_note_places(world->actors, step);
    CT_IN_ZONE(stage, "cues", ct_models_follow(world->models, step));
}

static void give_out(ct_world *world) {
    ct_voices_begin(world->voices);
    ct_instances_give_out(world->instances, world->voices);
    ct_models_give_out(world->models, world->voices);
    ct_voices_end(world->voices);
    ct_world_publish_events(world);
}

/* What a step takes in (casts, poses and the view) has arrived through the calls before it. */
void ct_do_world_step(ct_world *world, double step_ms) {
    ct_zone_begin(&world->stage, "step");
    if (world->recorder) ct_recorder_begin_step(world->recorder);
    ct_time step = take_time(world, step_ms);
    world->stage.now += step;
    ct_instances_take_in(world->instances);
    step_gameplay(world, step);
    ct_world_make_deferred_calls(world);
    CT_IN_ZONE(&world->stage, "effects", ct_instances_step(world->instances, step));
    CT_IN_ZONE(&world->stage, "give out", give_out(world));
    ct_world_settle_points(world);
    if (world->recorder) ct_recorder_end_step(world->recorder, step_ms);
    ct_zone_end(&world->stage, "step");
}

static const ct_draw_list *make_draw_list(ct_world *world, bool full) {
    ct_zone_begin(&world->stage, "draw list");
    const ct_draw_list *list = ct_drawing_make(world->drawing, world->instances, full);
    ct_zone_end(&world->stage, "draw list");
    return list;
}

const ct_draw_list *ct_world_draw_list(ct_world *world) {
    return make_draw_list(world, false);
}

const ct_draw_list *ct_world_full_draw_list(ct_world *world) {
    return make_draw_list(world, true);
}

double ct_world_time_ms(const ct_world *world) {
    return ct_time_ms(world->stage.now);
}

ct_world_stats ct_world_get_stats(const ct_world *world) {
    ct_world_stats stats = {.actors = ct_actors_count(world->actors),
                            .attacks = ct_casts_attack_count(world->casts),
                            .shots = ct_casts_shot_count(world->casts),
                            .voices = ct_voices_count(world->voices),
                            .refused_allocations = world->stage.meter.refused,
                            .shed_casts = world->stage.shed_casts,
                            .shed_voices = world->stage.shed_voices};
    ct_instances_count(world->instances, &stats);
    return stats;
}
