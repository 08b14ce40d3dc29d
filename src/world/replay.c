#include "world/replay.h"

#include "base/error.h"
#include "base/mirror.h"
#include "sound/voices.h"
#include "world/admission.h"

#include <stdlib.h>
#include <string.h>

/* So that a time which is a whole number of steps, but for rounding, finds that step. */
#define SEEK_TOLERANCE_MS 0.0005

static const ct_replay_frame *frame_at(const ct_replay *replay, int index) {
    return ct_array_at(&replay->frames, index);
}

/* The last succession of a name up to an offset, or NULL. */
static const ct_succession *succession_of(const ct_replay *replay, ct_content_name name,
                                          uint64_t offset) {
    for (int at = ct_map_get(&replay->latest, ct_content_key(name)); at >= 0;) {
        const ct_succession *found = ct_array_at(&replay->successions, at);
        if (found->from <= offset) return found;
        at = found->earlier;
    }
    return NULL;
}

const void *ct_replay_find(const ct_replay *replay, ct_content_name name) {
    const ct_catalog *catalog = &replay->world->stage.catalog;
    uint32_t number = ct_catalog_find(catalog, name);
    const ct_succession *last = number ? NULL : succession_of(replay, name, UINT64_MAX);
    return ct_catalog_get(catalog, last ? ct_catalog_find(catalog, last->newest) : number);
}

static const void *newest_as_recorded(void *user, const void *definition) {
    const ct_replay *replay = user;
    const ct_succession *found =
        succession_of(replay, ct_content_name_of(definition), replay->call_start);
    const void *newest = found ? ct_replay_find(replay, found->newest) : NULL;
    bool fits = newest && ct_definition_is(definition, ((const ct_definition *)newest)->kind);
    return fits ? newest : definition;
}

static const void *find_or_fail(ct_call_stream *stream, ct_content_name name) {
    const ct_replay *replay = stream->user;
    const void *definition = ct_replay_find(replay, name);
    replay->world->met_successor |= ct_catalog_is_former(&replay->world->stage.catalog, name);
    if (!definition && stream->archive.result == CT_OK) {
        stream->archive.result = ct_fail_other_assets(stream->archive.error, name);
    }
    return definition;
}

ct_call_stream ct_replay_stream(ct_replay *replay, size_t from, size_t to, ct_error *error) {
    ct_archive archive = {.pass = CT_ARCHIVE_RESTORE,
                          .at = replay->bytes + from,
                          .end = replay->bytes + to,
                          .error = error};
    return (ct_call_stream){archive, replay->version, .find = find_or_fail, .user = replay};
}

static const ct_ground_answer *nearest_answer(const ct_replay_frame *frame, ct_vec3 point) {
    const ct_ground_answer *best = frame->answers;
    for (size_t i = 1; i < frame->answer_count; i++) {
        const ct_ground_answer *other = &frame->answers[i];
        if (ct_vec3_distance(other->point, point) < ct_vec3_distance(best->point, point))
            best = other;
    }
    return best;
}

/* What drawing asked may have been written with the next step. A point that was never asked about,
 * as when the game did not draw, takes the nearest answer. */
float ct_replay_ground(void *user, ct_vec3 point, ct_vec3 *normal) {
    const ct_replay *replay = user;
    const ct_ground_answer *found = NULL;
    for (int i = replay->frame; !found && i <= replay->frame + 1 && i < replay->frames.count; i++) {
        const ct_replay_frame *frame = frame_at(replay, i);
        if (!frame->answers) continue;
        found = bsearch(&point, frame->answers, frame->answer_count, sizeof *found,
                        ct_ground_answer_compare);
    }
    if (!found) found = nearest_answer(frame_at(replay, replay->frame), point);
    if (found) *normal = found->normal;
    return found ? found->height : 0;
}

void ct_replay_level(void *user, const ct_sphere_sweep *sweeps, ct_sweep_hit *hits, int count) {
    const ct_replay *replay = user;
    const ct_byte_span all = frame_at(replay, replay->frame)->level_hits;
    for (int i = 0; all.items && i < count; i++) {
        const ct_level_answer *found = bsearch(&sweeps[i], all.items, all.size / sizeof *found,
                                               sizeof *found, ct_level_answer_compare);
        if (found) hits[i] = (ct_sweep_hit){true, found->fraction, found->normal};
    }
}

/* Without one, seeking only takes longer. */
static bool keep_checkpoint(ct_replay *replay) {
    ct_checkpoint *kept = &replay->checkpoints[replay->frame / replay->checkpoint_stride];
    if (replay->frame % replay->checkpoint_stride != 0 || kept->snapshot) return true;
    memcpy(kept->modifier_effects, replay->world->casts->modifier_effects,
           sizeof kept->modifier_effects);
    kept->snapshot = ct_snapshot_create(replay->world);
    if (ct_world_save(replay->world, kept->snapshot, NULL) == CT_OK) return true;
    ct_snapshot_destroy(kept->snapshot);
    kept->snapshot = NULL;
    return false;
}

/* Another release may have corrected a result, or hash otherwise, and a file may have changed
 * since; the calls still play. */
static ct_result take_step(ct_replay *replay, const ct_call *call, ct_error *error) {
    ct_world_step(replay->world, call->step.ms);
    /* Calls name instances by this count, which must not drift if an effect ends a step apart. */
    if (replay->version >= 2)
        ct_instances_set_started(replay->world->instances, call->step.started);
    if (replay->other_release || replay->world->met_successor) return CT_OK;
    if (ct_world_gameplay_hash(replay->world) == call->step.hash) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID,
                   "step %d of the replay came out otherwise than it was recorded; it needs the "
                   "addons and handlers that it was made with",
                   replay->frame);
}

static ct_result make_call(ct_replay *replay, const ct_call *call, ct_error *error) {
    ct_world *world = replay->world;
    if (call->kind == CT_ENTRY_STEP) return take_step(replay, call, error);
    if (call->kind == CT_ENTRY_SNAPSHOT)
        return ct_world_restore_bytes(world, call->block.items, call->block.size, NULL, error);
    if (call->kind == CT_ENTRY_RESTART_EFFECTS) ct_world_restart_effects(world, call->step.started);
    ct_call_make(world, call);
    return CT_OK;
}

/* Makes a call of version 1 for the first time. Its id is replaced among the bytes, for seeking. */
static ct_result translate_and_make(ct_replay *replay, const ct_call_stream *stream, ct_call *call,
                                    ct_error *error) {
    ct_world *world = replay->world;
    bool has_room = true;
    if (stream->last_id && stream->last_id > replay->bytes + replay->call_start) {
        if (!ct_replay_ids_translate(&replay->ids, world, call)) return ct_fail_memory(error);
        memcpy(replay->bytes + (stream->last_id - replay->bytes), &call->of.instance_stop.instance,
               sizeof(ct_instance));
    }
    replay->translated = (size_t)(stream->archive.at - replay->bytes);
    if (call->kind == CT_CALL_EFFECT_START) {
        const ct_instance_def *def = &call->of.effect_start.def;
        has_room = ct_replay_ids_note_start(&replay->ids, def, ct_effect_start(world, def, NULL));
        return has_room ? CT_OK : ct_fail_memory(error);
    }
    ct_result result = make_call(replay, call, error);
    if (result != CT_OK) return result;
    if (call->kind == CT_ENTRY_SNAPSHOT) {
        has_room = ct_replay_ids_note_snapshot(&replay->ids, world);
    } else if (call->kind == CT_ENTRY_STEP) {
        bool as_recorded =
            !world->met_successor && ct_world_gameplay_hash(world) == call->step.hash;
        has_room = ct_replay_ids_note_step(&replay->ids, world, as_recorded);
    }
    return has_room ? CT_OK : ct_fail_memory(error);
}

static ct_result make_calls(ct_replay *replay, size_t from, ct_error *error) {
    ct_call_stream stream =
        ct_replay_stream(replay, from, frame_at(replay, replay->frame)->end, error);
    if (replay->version >= 2) stream.instances = replay->world->instances;
    ct_result result = CT_OK;
    while (result == CT_OK && stream.archive.at < stream.archive.end) {
        replay->call_start = (size_t)(stream.archive.at - replay->bytes);
        ct_call call;
        ct_call_transfer(&stream, &call);
        if (stream.archive.result != CT_OK) return stream.archive.result;
        result = replay->version < 2 && replay->call_start >= replay->translated
                     ? translate_and_make(replay, &stream, &call, error)
                     : make_call(replay, &call, error);
    }
    return result;
}

ct_result ct_replay_start(ct_replay *replay, size_t from, ct_error *error) {
    replay->world->stage.newest = newest_as_recorded;
    replay->world->stage.newest_user = replay;
    ct_result result = make_calls(replay, from, error);
    return result != CT_OK || keep_checkpoint(replay) ? result : ct_fail_memory(error);
}

static ct_result advance(ct_replay *replay, ct_error *error) {
    ct_result result = make_calls(replay, frame_at(replay, replay->frame++)->end, error);
    if (result == CT_OK) keep_checkpoint(replay);
    return result;
}

ct_result ct_replay_admit(const ct_replay *replay, const char *name, ct_error *error) {
    ct_result result = CT_OK;
    if (replay->world) ct_world_admit(replay->world, name, CT_RULE_REFUSE, NULL, &result, error);
    return result;
}

bool ct_replay_step(ct_replay *replay, ct_error *error) {
    if (ct_replay_admit(replay, __func__, error) != CT_OK) return false;
    if (replay->frame + 1 < replay->frames.count) return advance(replay, error) == CT_OK;
    if (error) *error = (ct_error){0};
    return false;
}

ct_result ct_replay_seek(ct_replay *replay, double time_ms, ct_error *error) {
    if (ct_replay_admit(replay, __func__, error) != CT_OK) return CT_ERROR_INVALID;
    int goal = replay->frames.count - 1;
    while (goal > 0 && !(frame_at(replay, goal)->time_ms <= time_ms + SEEK_TOLERANCE_MS)) goal--;
    int nearest = goal / replay->checkpoint_stride;
    while (!replay->checkpoints[nearest].snapshot) nearest--;

    ct_world *world = replay->world;
    if (goal < replay->frame || nearest * replay->checkpoint_stride > replay->frame) {
        const ct_checkpoint *from = &replay->checkpoints[nearest];
        ct_result result = ct_world_restore(world, from->snapshot, error);
        if (result != CT_OK) return result;
        memcpy(world->casts->modifier_effects, from->modifier_effects,
               sizeof from->modifier_effects);
        replay->frame = nearest * replay->checkpoint_stride;
    }
    ct_result result = CT_OK;
    ct_voices_set_quiet(world->voices, true);
    while (result == CT_OK && replay->frame < goal) result = advance(replay, error);
    ct_voices_set_quiet(world->voices, false);
    return result;
}

ct_world *ct_replay_world(const ct_replay *replay) {
    return replay->world;
}

ct_replay_progress ct_replay_get_progress(const ct_replay *replay) {
    const ct_stage *stage = &replay->world->stage;
    int last = replay->frames.count - 1;
    ct_view view = stage->view;
    view.position = ct_mirror(stage, view.position);
    view.forward = ct_mirror(stage, view.forward);
    view.up = ct_mirror(stage, view.up);
    return (ct_replay_progress){frame_at(replay, replay->frame)->time_ms,
                                frame_at(replay, last)->time_ms, replay->frame, last, view};
}
