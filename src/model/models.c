#include "base/hash.h"
#include "base/memory.h"
#include "model/performer.h"

ct_models *ct_models_create(ct_stage *stage, ct_actors *actors, ct_instances *instances,
                            struct ct_casts *casts) {
    const ct_allocator *allocator = &stage->def.allocator;
    ct_models *models = ct_allocate(allocator, 1, sizeof *models);
    if (!models) return NULL;
    *models = (ct_models){
        .stage = stage,
        .actors = actors,
        .instances = instances,
        .casts = casts,
        .performers = CT_ARRAY_OF(ct_performer, allocator),
        .extras = ct_pool_of(sizeof(ct_performer), CT_MOST_EXTRAS, allocator),
        .cues = ct_pool_of(sizeof(ct_running_cue), stage->def.capacity.instances, allocator),
        .draws = CT_ARRAY_OF(ct_mesh_draw, allocator),
        .bones = CT_ARRAY_OF(ct_transform, allocator),
        .still = CT_ARRAY_OF(char, allocator)};
    ct_sequences_init(models);
    return models;
}

void ct_models_destroy(ct_models *models) {
    if (!models) return;
    ct_array_free(&models->performers);
    ct_pool_free(&models->extras);
    ct_pool_free(&models->cues);
    ct_pool_free(&models->sequences);
    ct_pool_free(&models->players);
    ct_pool_free(&models->spans);
    ct_array_free(&models->scene_origins);
    ct_array_free(&models->draws);
    ct_array_free(&models->bones);
    ct_array_free(&models->still);
    ct_release(&models->stage->def.allocator, models);
}

static ct_performer first_performer(int body) {
    return (ct_performer){
        .number = CT_NO_NUMBER, .first_cue = -1, .body = body, .next_extra = -1, .director = -1};
}

static bool cover_bodies(ct_models *models) {
    while (models->performers.count < ct_pool_end(&models->actors->bodies)) {
        ct_performer *performer = ct_array_add(&models->performers, 1);
        if (!performer) return false;
        *performer = first_performer(models->performers.count - 1);
    }
    return true;
}

/* Actors come and go without telling this layer, which notices by the generation of their slots. */
static void change_body(ct_models *models, int index) {
    for (int at = index, next; at >= 0; at = next) {
        ct_performer_stop(models, at);
        ct_cues_release(models, at, CT_CUES_ALL);
        next = ct_performer_at(models, at)->next_extra;
        if (at != index) ct_pool_remove(&models->extras, at - CT_FIRST_EXTRA);
    }
    ct_performer *performer = ct_performer_at(models, index);
    *performer = first_performer(index);
    performer->generation = ct_pool_generation(&models->actors->bodies, index);
    const ct_body *body = ct_pool_at(&models->actors->bodies, index);
    const ct_rig *rig = body ? ct_body_rig(models->actors, body) : NULL;
    if (!rig) return;
    performer->actor = (ct_actor){body->id};
    performer->random = ct_stage_random(models->stage, CT_STREAM_ACTOR, body->id);
    for (int i = 0; i < rig->def.idle_effect_count; i++) {
        ct_cue_type type = rig->def.idle_effects[i].type;
        if (type == CT_CUE_EFFECT || type == CT_CUE_SOUND) ct_cue_fire(models, index, -1, i);
    }
}

static inline ct_performer *up_to_date(ct_models *models, int index) {
    ct_performer *performer = ct_performer_at(models, index);
    if (performer->generation != ct_pool_generation(&models->actors->bodies, index)) {
        change_body(models, index);
    }
    return performer;
}

ct_performer *ct_performer_of(ct_models *models, const ct_body *body) {
    return cover_bodies(models) ? up_to_date(models, ct_body_index(models->actors, body)) : NULL;
}

void ct_models_step(ct_models *models, ct_time step) {
    cover_bodies(models);
    double step_ms = ct_time_ms(step);
    for (int i = 0; i < models->performers.count; i++) {
        if (up_to_date(models, i)->number != CT_NO_NUMBER && step > 0) {
            ct_performer_advance(models, i, step_ms);
        }
        if (ct_performer_at(models, i)->next_extra >= 0) ct_layers_step(models, i, step_ms);
    }
    /* Last, so that an action which a beat starts is not given time from before the beat. */
    ct_sequences_step(models, step);
}

bool ct_models_reserve_shift(ct_models *models) {
    return ct_array_extend(&models->scene_origins, (size_t)ct_pool_end(&models->sequences));
}

void ct_models_shift(ct_models *models, ct_vec3 by) {
    for (int i = 0; i < models->performers.count; i++) {
        for (int at = i; at >= 0; at = ct_performer_at(models, at)->next_extra)
            ct_performer_shift(ct_performer_at(models, at), by);
    }
    for (int i = 0; i < ct_pool_end(&models->cues); i++) {
        ct_running_cue *running = ct_pool_at(&models->cues, i);
        if (running) running->state.frame.origin = ct_vec3_add(running->state.frame.origin, by);
    }
    ct_sequences_shift(models, by);
}

void ct_models_archive(ct_models *models, ct_archive *archive) {
    ct_archive_array(archive, &models->performers);
    ct_pool_archive(&models->extras, archive);
    ct_pool_archive(&models->cues, archive);
    ct_pool_archive_definitions(&models->cues, archive, offsetof(ct_running_cue, rig));
    if (ct_auditing(archive)) ct_archive_verdict(archive, ct_performers_audit(models), "actions");
    ct_sequences_archive(models, archive);
}

uint64_t ct_models_hash(const ct_models *models, uint64_t hash) {
    for (int i = 0; i < models->performers.count; i++) {
        for (int at = i; at >= 0; at = ct_performer_at(models, at)->next_extra) {
            const ct_performer *performer = ct_performer_at(models, at);
            if (performer->number == CT_NO_NUMBER) continue;
            hash = ct_hash_bytes(hash, performer, offsetof(ct_performer, first_cue));
        }
    }
    return ct_sequences_hash(models, hash);
}
