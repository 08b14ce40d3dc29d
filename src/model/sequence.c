/* Playing scenes. A player is one of a scene's actors, and a span is an effect with a
 * time limit. */
#include "base/audit.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/mirror.h"
#include "model/performer.h"
#include "model/scene.h"
#include "skill/casts.h"

#define SPAN_FADE_MS 300.0f

typedef struct sequence {
    ct_time clock;
    uint32_t scene;
    int32_t next_beat, first_player, unused;
} sequence;

/* Plain data with no padding. */
typedef struct player {
    ct_actor actor;
    ct_time left, arrives; /* of its move */
    ct_vec3 from, to;
    int32_t moving; /* 0, or a move_kind */
    int32_t next;
} player;

typedef enum move_kind { MOVE_PLAIN = 1, MOVE_WITH_ACTION } move_kind;

typedef struct span {
    ct_instance instance;
    ct_time end;
} span;

void ct_sequences_init(ct_models *models) {
    const ct_world_def *def = &models->stage->def;
    models->sequences = ct_pool_of(sizeof(sequence), def->capacity.actors, &def->allocator);
    models->players = ct_pool_of(sizeof(player), def->capacity.actors, &def->allocator);
    models->spans = ct_pool_of(sizeof(span), def->capacity.instances, &def->allocator);
    models->scene_origins = CT_ARRAY_OF(ct_vec3, &def->allocator);
}

void ct_sequences_mark(const ct_models *models) {
    ct_catalog_mark_pool(&models->stage->catalog, &models->sequences, offsetof(sequence, scene));
}

static const ct_scene *scene_of(const ct_models *models, const sequence *playing) {
    return ct_catalog_get(&models->stage->catalog, playing->scene);
}

/* Where its scene's origin is; NULL if no shift has moved it. */
static const ct_vec3 *origin_of(const ct_models *models, const sequence *playing) {
    int index = (int)(playing - (const sequence *)models->sequences.items.items);
    if (index >= models->scene_origins.count) return NULL;
    const ct_vec3 *origin = ct_array_at(&models->scene_origins, index);
    return ct_vec3_dot(*origin, *origin) > 0 ? origin : NULL;
}

static ct_vec3 position_of(const ct_models *models, const sequence *playing,
                           const ct_bound_beat *beat) {
    const ct_vec3 *origin = origin_of(models, playing);
    return origin ? ct_vec3_add(beat->def->position, *origin) : beat->def->position;
}

static player *player_at(const ct_models *models, int index) {
    return index < 0 ? NULL : ct_array_at(&models->players.items, index);
}

/* The player of one of the scene's actors; NULL for -1. */
static player *player_of(const ct_models *models, const sequence *playing, int actor) {
    player *at = actor < 0 ? NULL : player_at(models, playing->first_player);
    for (; at && actor > 0; actor--) at = player_at(models, at->next);
    return at;
}

static ct_actor actor_of(const ct_models *models, const sequence *playing, int actor) {
    const player *found = player_of(models, playing, actor);
    return found ? found->actor : (ct_actor){0};
}

static void rest(ct_models *models, ct_actor actor, const ct_scene_actor_def *def) {
    ct_play_def idle = {.action = def->action, .loop = true};
    int index;
    if (ct_performer_play(models, actor, &idle, &index, NULL) != CT_OK) {
        ct_models_stop(models, actor);
    } else if (ct_performer_at(models, index)->hidden) { /* by a walk of higher rank */
        ct_models_stop(models, actor);
        ct_models_play(models, actor, &idle, NULL);
    }
}

static void act(ct_models *models, const sequence *playing, const ct_bound_beat *beat) {
    const ct_beat_def *def = beat->def;
    ct_actor actor = actor_of(models, playing, beat->actor);
    ct_play_def play = {.action = def->action,
                        .next = scene_of(models, playing)->def.actors[beat->actor].action,
                        .target = actor_of(models, playing, beat->target),
                        .point = def->position};
    if (def->type == CT_BEAT_CAST && def->skill) {
        ct_vec3 point = ct_mirror(models->stage, position_of(models, playing, beat));
        ct_cast_def cast = {.skill = def->skill,
                            .caster = actor,
                            .target = play.target,
                            .point = beat->target < 0 ? &point : NULL,
                            .wait_for_signal = true};
        ct_casts_cast(models->casts, &cast, &play.signal, NULL);
    }
    int performer;
    if (!*def->action || ct_performer_play(models, actor, &play, &performer, NULL) != CT_OK) {
        ct_casts_signal(models->casts, play.signal);
    } else if (origin_of(models, playing)) {
        ct_performer_shift(ct_performer_at(models, performer), *origin_of(models, playing));
    }
}

static void start_effect(ct_models *models, const sequence *playing, const ct_bound_beat *beat) {
    ct_instance_def def = {.effect = beat->def->effect.effect,
                           .position = position_of(models, playing, beat),
                           .actor = actor_of(models, playing, beat->actor),
                           .anchor = beat->def->anchor,
                           .scale = beat->def->scale};
    if (!def.effect) return;
    ct_instance instance = ct_instances_start(models->instances, &def, false, NULL);
    int index = instance.id && beat->def->span_ms > 0 ? ct_pool_add(&models->spans) : -1;
    if (index < 0) return;
    *(span *)ct_pool_at(&models->spans, index) =
        (span){instance, models->stage->now + beat->def->span_ms * CT_TIME_PER_MS};
}

static void start_move(ct_models *models, const sequence *playing, const ct_bound_beat *beat) {
    player *mover = player_of(models, playing, beat->actor);
    const ct_body *body = mover ? ct_body_find(models->actors, mover->actor) : NULL;
    if (!body) return;
    mover->from = body->position;
    mover->to = position_of(models, playing, beat);
    if (beat->def->span_ms == 0) ct_actors_mark_jump(models->actors, mover->actor);
    mover->left = beat->def->at_ms * CT_TIME_PER_MS;
    mover->arrives = mover->left + beat->def->span_ms * CT_TIME_PER_MS;
    ct_play_def walk = {.action = beat->def->action, .loop = true};
    bool walks = *walk.action && ct_models_play(models, mover->actor, &walk, NULL) == CT_OK;
    mover->moving = walks ? MOVE_WITH_ACTION : MOVE_PLAIN;
}

static void move_players(ct_models *models, const sequence *playing, ct_time clock) {
    const ct_scene_actor_def *def = scene_of(models, playing)->def.actors;
    for (player *at = player_at(models, playing->first_player); at;
         at = player_at(models, at->next), def++) {
        const ct_body *body = at->moving ? ct_body_find(models->actors, at->actor) : NULL;
        bool arrived = !body || clock >= at->arrives;
        if (body) {
            float f = arrived ? 1 : (float)(clock - at->left) / (float)(at->arrives - at->left);
            ct_vec3 way = ct_vec3_flat(ct_vec3_sub(at->to, at->from));
            ct_actors_move(models->actors, at->actor, ct_vec3_mix(at->from, at->to, f),
                           ct_vec3_dot(way, way) > 0 ? ct_facing_along(way) : body->rotation);
        }
        if (arrived && at->moving == MOVE_WITH_ACTION) rest(models, at->actor, def);
        if (arrived) at->moving = 0;
    }
}

static void advance(ct_models *models, sequence *playing, ct_time step) {
    const ct_scene *scene = scene_of(models, playing);
    playing->clock += step;
    for (; playing->next_beat < scene->def.beat_count; playing->next_beat++) {
        const ct_bound_beat *beat = &scene->beats[playing->next_beat];
        ct_time at = beat->def->at_ms * CT_TIME_PER_MS;
        if (at > playing->clock) break;
        move_players(models, playing, at);
        switch (beat->def->type) {
        case CT_BEAT_CAST:
        case CT_BEAT_ACTION:
            act(models, playing, beat);
            break;
        case CT_BEAT_EFFECT:
            start_effect(models, playing, beat);
            break;
        case CT_BEAT_MOVE:
            start_move(models, playing, beat);
            break;
        case CT_BEAT_REMOVE:
            ct_actors_remove(models->actors, actor_of(models, playing, beat->actor));
            break;
        }
    }
    move_players(models, playing, playing->clock);
}

void ct_sequences_step(ct_models *models, ct_time step) {
    for (int i = 0; i < ct_pool_end(&models->spans); i++) {
        const span *limited = ct_pool_at(&models->spans, i);
        if (!limited || models->stage->now < limited->end) continue;
        ct_instances_fade_out(models->instances, limited->instance, SPAN_FADE_MS, 0);
        ct_pool_remove(&models->spans, i);
    }
    for (int i = 0; i < ct_pool_end(&models->sequences); i++) {
        sequence *playing = ct_pool_at(&models->sequences, i);
        if (playing) advance(models, playing, step);
    }
}

void ct_sequences_shift(ct_models *models, ct_vec3 by) {
    for (int i = 0; i < ct_pool_end(&models->sequences); i++) {
        const sequence *playing = ct_pool_at(&models->sequences, i);
        if (!playing) continue;
        ct_vec3 *origin = ct_array_at(&models->scene_origins, i);
        *origin = ct_vec3_add(*origin, by);
        for (player *at = player_at(models, playing->first_player); at;
             at = player_at(models, at->next)) {
            at->from = ct_vec3_add(at->from, by);
            at->to = ct_vec3_add(at->to, by);
        }
    }
}

static bool audit_sequence(ct_models *models, const sequence *playing) {
    const ct_scene *scene = scene_of(models, playing);
    if (!ct_definition_is(scene, CT_DEFINES_SCENE)) return false;
    int count = 0;
    for (int at = playing->first_player; at >= 0; at = player_at(models, at)->next, count++) {
        if (!ct_pool_claim(&models->players, at) || !ct_is_time(player_at(models, at)->left) ||
            !ct_is_time(player_at(models, at)->arrives)) {
            return false;
        }
    }
    return count == scene->def.actor_count && ct_is_time(playing->clock) &&
           ct_is_between(playing->next_beat, 0, scene->def.beat_count);
}

void ct_sequences_archive(ct_models *models, ct_archive *archive) {
    ct_pool_archive(&models->sequences, archive);
    ct_pool_archive_definitions(&models->sequences, archive, offsetof(sequence, scene));
    ct_pool_archive(&models->players, archive);
    ct_pool_archive(&models->spans, archive);
    if (ct_archive_is_from(archive, 2)) ct_archive_array(archive, &models->scene_origins);
    for (int i = 0; ct_auditing(archive) && i < ct_pool_end(&models->sequences); i++) {
        const sequence *playing = ct_pool_at(&models->sequences, i);
        if (playing) ct_archive_verdict(archive, audit_sequence(models, playing), "scenes");
    }
}

void ct_sequences_forget_effects(ct_models *models) {
    for (int i = 0; i < ct_pool_end(&models->spans); i++) {
        span *timed = ct_pool_at(&models->spans, i);
        if (timed) timed->instance = (ct_instance){0};
    }
}

uint64_t ct_sequences_hash(const ct_models *models, uint64_t hash) {
    for (int i = 0; i < ct_pool_end(&models->sequences); i++) {
        const sequence *playing = ct_pool_at(&models->sequences, i);
        if (!playing) continue;
        hash = ct_hash_number(hash, ct_definition_gameplay_hash(scene_of(models, playing)));
        hash = ct_hash_number(hash, (uint64_t)playing->clock);
        const ct_vec3 *origin = origin_of(models, playing);
        if (origin) hash = ct_hash_bytes(hash, origin, sizeof *origin);
        for (const player *at = player_at(models, playing->first_player); at;
             at = player_at(models, at->next)) {
            hash = ct_hash_bytes(hash, at, sizeof *at);
        }
    }
    return hash;
}

ct_sequence ct_sequences_start(ct_models *models, const ct_scene *scene, ct_error *error) {
    ct_result room =
        scene ? ct_pool_reserve(&models->players, scene->def.actor_count) : CT_ERROR_INVALID;
    if (room == CT_OK) room = ct_pool_reserve(&models->sequences, 1);
    uint32_t number = room == CT_OK ? ct_catalog_add(&models->stage->catalog, scene) : 0;
    if (!number) {
        ct_fail(error, room == CT_OK ? CT_ERROR_MEMORY : room, "%s",
                scene ? "there is no room for the scene's actors" : "the scene is NULL");
        return (ct_sequence){0};
    }
    int index = ct_pool_add(&models->sequences);
    ct_sequence started = {ct_pool_id(&models->sequences, index)};
    sequence *playing = ct_pool_at(&models->sequences, index);
    *playing = (sequence){.scene = number, .first_player = -1};
    if (index < models->scene_origins.count) ct_array_renew(&models->scene_origins, index);
    int32_t *link = &playing->first_player;
    for (int i = 0; i < scene->def.actor_count; i++) {
        const ct_scene_actor_def *def = &scene->def.actors[i];
        ct_actor_def placed = {def->rig, def->position, scene->facings[i], .scale = def->scale};
        ct_actor actor = ct_actors_add(models->actors, &placed, error);
        if (!actor.id) {
            ct_sequences_destroy(models, started);
            return (ct_sequence){0};
        }
        *link = ct_pool_add(&models->players);
        player *added = ct_array_at(&models->players.items, *link);
        *added = (player){.actor = actor, .next = -1};
        link = &added->next;
        if (*def->action) rest(models, actor, def);
    }
    return started;
}

bool ct_sequences_playing(const ct_models *models, ct_sequence handle) {
    const sequence *playing = ct_pool_find(&models->sequences, handle.id);
    if (!playing) return false;
    const ct_scene_def *scene = &scene_of(models, playing)->def;
    const ct_scene_actor_def *def = scene->actors;
    for (const player *at = player_at(models, playing->first_player); at;
         at = player_at(models, at->next), def++) {
        const char *action = ct_models_playing(models, at->actor);
        if (at->moving || (action && !ct_names_equal(action, def->action))) return true;
    }
    return playing->next_beat < scene->beat_count;
}

ct_actor ct_sequences_actor(const ct_models *models, ct_sequence handle, const char *name) {
    const sequence *playing = ct_pool_find(&models->sequences, handle.id);
    if (!playing) return (ct_actor){0};
    return actor_of(models, playing, ct_scene_find_actor(scene_of(models, playing), name));
}

void ct_sequences_destroy(ct_models *models, ct_sequence handle) {
    const sequence *playing = ct_pool_find(&models->sequences, handle.id);
    if (!playing) return;
    for (int at = playing->first_player; at >= 0;) {
        player leaving = *(const player *)ct_array_at(&models->players.items, at);
        ct_actors_remove(models->actors, leaving.actor);
        ct_pool_remove(&models->players, at);
        at = leaving.next;
    }
    ct_pool_remove(&models->sequences, ct_pool_index(handle.id));
}
