/* An instance taking up an effect that has finished loading, or has been saved again. */
#include "effect/instance_pool.h"

/* Only the last seconds still show, so all before them is passed in a few long ticks. */
#define FINE_SPAN_MS 4000.0
#define FINE_TICK_MS 20.0
enum { COARSE_TICKS = 32 };

void ct_instance_copy_settings(const ct_effect *effect, ct_run *run, const ct_run *from) {
    ct_run_place(effect, run, from->origin, from->rotation);
    run->scale = from->scale;
    run->speed = from->speed;
    run->alpha = from->alpha;
    run->tint = from->tint;
    run->fading = from->fading;
    run->emission_stopped = from->emission_stopped;
}

void ct_instance_rejoin(const ct_instances *instances, ct_instance_slot *slot,
                        const ct_effect *effect, ct_run *run, const ct_run *old) {
    ct_run_start(effect, run, ct_stage_random(instances->stage, CT_STREAM_INSTANCE, slot->serial));
    ct_instance_copy_settings(effect, run, old);
    if (old->ticked) slot->ahead = 0;
    slot->joining = slot->joining || old->ticked;
}

/* If memory runs out, it plays on as it was and tries again on the next step. */
static void take_up(ct_instances *instances, ct_instance_slot *slot, const ct_effect *effect) {
    uint32_t number = ct_catalog_add(&instances->stage->catalog, effect);
    bool fits = number && ct_instances_have_room(instances, effect);
    ct_run *run = fits ? ct_blocks_take(&instances->blocks, effect->run_size) : NULL;
    if (!run) return;
    ct_instance_rejoin(instances, slot, effect, run, slot->run);
    ct_instance_count_in(instances, slot, -1);
    ct_blocks_give(&instances->blocks, slot->run, ct_instance_effect(instances, slot)->run_size);
    slot->run = run;
    slot->effect = number;
    slot->bone_count = 0;
    ct_instance_count_in(instances, slot, 1);
}

/* Many instances of few effects are spared a visit each. */
static bool may_be_superseded(const ct_instances *instances) {
    const ct_catalog *catalog = &instances->stage->catalog;
    if (instances->stage->newest || catalog->definitions.count > instances->pool.live) return true;
    for (int number = 1; number <= catalog->definitions.count; number++) {
        const void *definition = ct_catalog_get(catalog, (uint32_t)number);
        if (ct_definition_newest(definition) != definition) return true;
    }
    return false;
}

void ct_instances_take_in(ct_instances *instances) {
    if (!may_be_superseded(instances)) return;
    for (int i = 0; i < ct_pool_end(&instances->pool); i++) {
        ct_instance_slot *slot = ct_pool_at(&instances->pool, i);
        if (!slot) continue;
        const ct_effect *effect = ct_instance_effect(instances, slot);
        const ct_effect *newest = ct_stage_newest(instances->stage, effect);
        if (newest != effect) take_up(instances, slot, newest);
    }
}

void ct_instances_mark(const ct_instances *instances) {
    ct_catalog_mark_pool(&instances->stage->catalog, &instances->pool,
                         offsetof(ct_instance_slot, effect));
}

/* It is carried from its birthplace to where it is, so that a shot arrives with its trail. */
void ct_instance_catch_up(const ct_instances *instances, ct_instance_slot *slot, int index) {
    const ct_effect *effect = ct_instance_effect(instances, slot);
    ct_scope scope;
    ct_instance_scope(instances, slot, index, &scope);
    ct_run *run = slot->run;
    const ct_vec3 way = ct_vec3_sub(run->origin, slot->birthplace), here = run->origin;
    const float speed = run->speed;
    double age_ms = slot->age_ms;
    double coarse_ms = fmax((age_ms - FINE_SPAN_MS) / COARSE_TICKS, FINE_TICK_MS);
    run->speed = 1;
    run->origin = slot->birthplace;
    ct_run_tick(effect, run, &scope, 0);
    for (double left_ms = age_ms; left_ms > 0 && !run->over;) {
        double tick_ms = left_ms > FINE_SPAN_MS ? coarse_ms : fmin(left_ms, FINE_TICK_MS);
        left_ms -= tick_ms;
        run->origin = ct_vec3_sub(here, ct_vec3_scale(way, (float)(left_ms / age_ms)));
        ct_run_tick(effect, run, &scope, tick_ms);
    }
    run->origin = here;
    run->speed = speed;
    slot->joining = false;
}
