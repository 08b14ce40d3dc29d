#include "world/replay_ids.h"

#include "base/pool.h"
#include "cantrip/effect.h"
#include "effect/instances.h"
#include "world/world.h"

/* The evidence for a match. Each outweighs all that come after it. */
enum { SAME_ID_BEFORE_DRIFT = 8, JUST_STARTED = 4, SAME_ID = 2, ENDLESS = 1 };

typedef struct started_effect {
    ct_instance instance;
    ct_vec3 position;
    int steps; /* since its start, up to 2 */
    bool is_endless, before_drift;
} started_effect;

ct_replay_ids ct_replay_ids_of(const ct_allocator *allocator) {
    return (ct_replay_ids){CT_ARRAY_OF(uint64_t, allocator), CT_ARRAY_OF(started_effect, allocator),
                           CT_ARRAY_OF(ct_instance, allocator), .known.allocator = allocator};
}

void ct_replay_ids_free(ct_replay_ids *ids) {
    ct_array_free(&ids->at_snapshot);
    ct_array_free(&ids->unnamed);
    ct_array_free(&ids->instances);
    ct_map_free(&ids->known);
}

static bool remember(ct_replay_ids *ids, uint64_t recorded, ct_instance instance) {
    return ct_array_append(&ids->instances, &instance, 1) &&
           ct_map_set(&ids->known, recorded, ids->instances.count - 1);
}

bool ct_replay_ids_note_snapshot(ct_replay_ids *ids, const ct_world *world) {
    ids->at_snapshot.count = ids->unnamed.count = ids->instances.count = 0;
    ct_map_clear(&ids->known);
    ids->may_drift = false;
    return ct_instances_list_ids(world->instances, &ids->at_snapshot);
}

bool ct_replay_ids_note_start(ct_replay_ids *ids, const ct_instance_def *def, ct_instance started) {
    started_effect added = {started, def->position, 0, ct_effect_duration_ms(def->effect) < 0,
                            !ids->may_drift};
    return !started.id || ct_array_append(&ids->unnamed, &added, 1);
}

bool ct_replay_ids_note_step(ct_replay_ids *ids, const ct_world *world, bool as_recorded) {
    started_effect *all = ids->unnamed.items;
    bool has_room = true;
    int kept = 0;
    for (int i = 0; i < ids->unnamed.count; i++) {
        all[i].steps += all[i].steps < 2;
        if (ct_instances_exists(world->instances, all[i].instance)) {
            all[kept++] = all[i];
        } else if (all[i].before_drift && ct_map_get(&ids->known, all[i].instance.id) < 0) {
            has_room &= remember(ids, all[i].instance.id, all[i].instance);
        }
    }
    ids->unnamed.count = kept;
    ids->may_drift |= !as_recorded;
    return has_room;
}

/* A game usually sets up or moves an effect as soon as it starts, and ends it much later. */
static int evidence_for(const started_effect *effect, const ct_call *call) {
    bool ends = call->kind == CT_CALL_INSTANCE_STOP || call->kind == CT_CALL_INSTANCE_FADE_OUT ||
                call->kind == CT_CALL_INSTANCE_STOP_EMITTING;
    bool just_started = effect->steps < 2 && !ends;
    bool same_id = effect->instance.id == call->of.instance_stop.instance.id;
    return SAME_ID_BEFORE_DRIFT * (same_id && effect->before_drift) + JUST_STARTED * just_started +
           SAME_ID * same_id + ENDLESS * (effect->is_endless && !just_started);
}

/* Of equals: the nearest to where it is moved; else the newest of those just started, or the
 * oldest. */
static bool is_likelier(const started_effect *newer, const started_effect *older,
                        const ct_call *call) {
    int lead = evidence_for(newer, call) - evidence_for(older, call);
    if (lead != 0) return lead > 0;
    if (call->kind != CT_CALL_INSTANCE_MOVE) return evidence_for(newer, call) >= JUST_STARTED;
    const ct_vec3 to = call->of.instance_move.position;
    return ct_vec3_distance(newer->position, to) < ct_vec3_distance(older->position, to);
}

static ct_instance take_unnamed(ct_replay_ids *ids, started_effect *taken) {
    const ct_instance instance = taken->instance;
    const started_effect *end = (started_effect *)ids->unnamed.items + --ids->unnamed.count;
    for (; taken < end; taken++) taken[0] = taken[1];
    return instance;
}

static bool is_named(const ct_replay_ids *ids, ct_instance instance) {
    const ct_instance *all = ids->instances.items;
    for (int i = ids->instances.count - 1; i >= 0; i--) {
        if (all[i].id == instance.id) return true;
    }
    return false;
}

/* An id that the game did not get from a start may be that of a shot's or an action's effect. */
static ct_instance match(ct_replay_ids *ids, const ct_world *world, const ct_call *call) {
    const ct_instance recorded = call->of.instance_stop.instance;
    const bool exists = ct_instances_exists(world->instances, recorded);
    ids->may_drift |= !exists;
    started_effect *all = ids->unnamed.items, *best = NULL;
    for (int i = 0; i < ids->unnamed.count; i++) {
        if (!ids->may_drift && all[i].instance.id != recorded.id) continue;
        if (!best || is_likelier(&all[i], best, call)) best = &all[i];
    }
    if (best && evidence_for(best, call) > 0) return take_unnamed(ids, best);
    return exists && !(ids->may_drift && is_named(ids, recorded)) ? recorded : (ct_instance){0};
}

bool ct_replay_ids_translate(ct_replay_ids *ids, const ct_world *world, ct_call *call) {
    ct_instance *instance = &call->of.instance_stop.instance; /* it comes first in every call */
    const uint64_t recorded = instance->id, *then = ids->at_snapshot.items;
    const int slot = ct_pool_index(recorded);
    if (!recorded || (slot < ids->at_snapshot.count && recorded <= then[slot])) return true;
    int known = ct_map_get(&ids->known, recorded);
    *instance =
        known >= 0 ? *(ct_instance *)ct_array_at(&ids->instances, known) : match(ids, world, call);
    return known >= 0 || remember(ids, recorded, *instance);
}
