#include "sound/voices.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/mirror.h"
#include "sound/ledger.h"
#include "sound/points.h"

#include <limits.h>

/* A voice that is playing counts as this much louder, so that near equals do not take turns. */
#define PLAYING_ADVANTAGE 2.0f
/* The world does not know how long a file is: a one-shot of this age counts as half as loud. */
#define ONE_SHOT_HALF_LIFE_MS 1000.0f
/* An audio event's own range is not known either. */
#define EVENT_RANGE_M 1000.0f

struct ct_voices {
    ct_stage *stage;
    ct_pool pool; /* of ct_voice_state */
    ct_ledger ledger;
    ct_array ranks;
    ct_sound_callback *play;
    void *user;
    bool quiet;
};

typedef struct rank {
    int priority;
    float audibility;
    int index;
} rank;

ct_voices *ct_voices_create(ct_stage *stage) {
    const ct_allocator *allocator = &stage->def.allocator;
    ct_voices *voices = ct_allocate(allocator, 1, sizeof *voices);
    if (!voices) return NULL;
    *voices = (ct_voices){.stage = stage,
                          .pool = ct_pool_of(sizeof(ct_voice_state), INT_MAX, allocator),
                          .ledger = ct_ledger_of(stage),
                          .ranks = CT_ARRAY_OF(rank, allocator)};
    return voices;
}

void ct_voices_destroy(ct_voices *voices) {
    if (!voices) return;
    ct_pool_free(&voices->pool);
    ct_ledger_free(&voices->ledger);
    ct_array_free(&voices->ranks);
    ct_release(&voices->stage->def.allocator, voices);
}

void ct_voices_begin(ct_voices *voices) {
    for (int i = 0; i < ct_pool_end(&voices->pool); i++) {
        ct_voice_state *voice = ct_pool_at(&voices->pool, i);
        if (voice) voice->flags &= ~(uint32_t)(CT_VOICE_NEW | CT_VOICE_HELD);
    }
}

static void move(const ct_stage *stage, ct_voice_state *voice, const ct_voice_pose *pose) {
    ct_voice_motion *motion = &voice->motion;
    ct_vec3 position = ct_vec3_is_finite(pose->position) ? pose->position : motion->position;
    if (stage->now > voice->moved && !pose->jumped) {
        float per_second = (float)(1000 / ct_time_ms(stage->now - voice->moved));
        motion->velocity = ct_vec3_scale(ct_vec3_sub(position, motion->position), per_second);
    }
    voice->moved = stage->now;
    motion->position = position;
    if (ct_vec3_is_finite(pose->direction)) motion->direction = pose->direction;
    motion->volume = stage->def.full_volume ? 1 : voice->full_volume * ct_clamp(pose->fade, 0, 1);
}

static ct_claim ask(ct_voices *voices, const ct_voice_def *def, const ct_voice_pose *pose) {
    bool is_event = def->event && *def->event;
    const char *stored = is_event ? def->event : def->path;
    uint64_t name = stored && *stored ? ct_ledger_name(&voices->ledger, stored, is_event) : 0;
    int index = name ? ct_pool_add(&voices->pool) : -1;
    if (index < 0) return 0;

    ct_voice_state *voice = ct_pool_at(&voices->pool, index);
    *voice = (ct_voice_state){
        .id = ct_hash_number(ct_hash_number(name, def->serial), (uint64_t)voices->stage->now) | 1,
        .name = name,
        .began = voices->stage->now,
        .moved = voices->stage->now,
        .instance = def->instance,
        .actor = def->actor,
        .full_volume = ct_clamp(def->volume, 0, 1),
        .pitch = def->pitch,
        .min_distance = def->min_distance,
        .max_distance = def->max_distance,
        .priority = def->priority,
        .flags = CT_VOICE_NEW | CT_VOICE_HELD | (def->loop ? CT_VOICE_LOOP : 0) |
                 (def->flat ? CT_VOICE_FLAT : 0) | (is_event ? CT_VOICE_EVENT : 0) |
                 (def->plays_out ? CT_VOICE_PLAYS_OUT : 0),
    };
    move(voices->stage, voice, pose);
    return ct_pool_id(&voices->pool, index);
}

ct_claim ct_voices_ask(ct_voices *voices, const ct_voice_def *def, const ct_voice_pose *pose) {
    if (!ct_stage_wants(voices->stage, CT_AT_SOUND_PLAY)) return ask(voices, def, pose);
    return ct_hook_sound_play(voices->stage, voices, def, pose, ask);
}

bool ct_voices_hold(ct_voices *voices, ct_claim claim, const ct_voice_pose *pose) {
    ct_voice_state *voice = ct_pool_find(&voices->pool, claim);
    if (!voice) return false;
    voice->flags |= CT_VOICE_HELD;
    if (pose) move(voices->stage, voice, pose);
    return true;
}

static float audibility(const ct_stage *stage, const ct_voice_state *voice) {
    float level = voice->motion.volume;
    if (!(voice->flags & CT_VOICE_FLAT)) {
        bool range_unknown = voice->flags & CT_VOICE_EVENT && voice->max_distance == 0;
        level *=
            ct_sound_gain(ct_vec3_distance(voice->motion.position, stage->view.position),
                          voice->min_distance, range_unknown ? EVENT_RANGE_M : voice->max_distance);
    }
    if (!(voice->flags & CT_VOICE_LOOP)) {
        level /=
            1 + ct_max((float)ct_time_ms(stage->now - voice->began), 0) / ONE_SHOT_HALF_LIFE_MS;
    }
    return voice->flags & CT_VOICE_NEW ? level : level * PLAYING_ADVANTAGE;
}

static bool weaker(rank a, rank b) {
    if (a.priority != b.priority) return a.priority < b.priority;
    return a.audibility != b.audibility ? a.audibility < b.audibility : a.index > b.index;
}

static void sift_down(rank *heap, int count, int at) {
    for (int child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && weaker(heap[child + 1], heap[child])) child++;
        if (!weaker(heap[child], heap[at])) return;
        rank swapped = heap[at];
        heap[at] = heap[child];
        heap[child] = swapped;
    }
}

static void keep_within_limit(ct_voices *voices) {
    ct_pool *pool = &voices->pool;
    int limit = voices->stage->def.capacity.voices;
    if (pool->live <= limit) return;
    voices->stage->shed_voices += (uint64_t)(pool->live - limit);
    voices->ranks.count = 0;
    rank *heap = ct_array_add(&voices->ranks, (size_t)pool->live);

    int count = 0;
    for (int i = 0; i < ct_pool_end(pool); i++) {
        const ct_voice_state *voice = ct_pool_at(pool, i);
        if (!voice) continue;
        if (heap) {
            heap[count++] = (rank){voice->priority, audibility(voices->stage, voice), i};
        } else if (voice->flags & CT_VOICE_NEW) {
            ct_pool_remove(pool, i);
        }
    }
    for (int i = count / 2 - 1; i >= 0; i--) {
        sift_down(heap, count, i);
    }
    while (heap && count > limit) {
        ct_pool_remove(pool, heap[0].index);
        heap[0] = heap[--count];
        sift_down(heap, count, 0);
    }
}

void ct_voices_end(ct_voices *voices) {
    ct_pool *pool = &voices->pool;
    for (int i = 0; i < ct_pool_end(pool); i++) {
        const ct_voice_state *voice = ct_pool_at(pool, i);
        if (voice && !(voice->flags & CT_VOICE_HELD)) ct_pool_remove(pool, i);
    }
    keep_within_limit(voices);
    if (!voices->quiet) ct_ledger_settle(&voices->ledger, pool);
    for (int i = 0; i < ct_pool_end(pool); i++) {
        ct_voice_state *voice = ct_pool_at(pool, i);
        if (voice) voice->flags &= ~(uint32_t)CT_VOICE_GIVEN;
    }

    for (int i = 0; voices->play && i < voices->ledger.commands.count; i++) {
        voices->play(voices->user, ct_array_at(&voices->ledger.commands, i));
    }
}

ct_sounds ct_voices_sounds(const ct_voices *voices) {
    const ct_stage *stage = voices->stage;
    return (ct_sounds){voices->ledger.commands.items,
                       voices->ledger.commands.count,
                       {.position = ct_mirror(stage, stage->view.position),
                        .right = ct_mirror(stage, stage->view_right),
                        .up = ct_mirror(stage, stage->view.up),
                        .forward = ct_mirror(stage, stage->view.forward)}};
}

void ct_voices_set_callback(ct_voices *voices, ct_sound_callback *play, void *user) {
    voices->play = play;
    voices->user = user;
}

void ct_voices_shift(ct_voices *voices, ct_vec3 by) {
    for (int i = 0; i < ct_pool_end(&voices->pool); i++) {
        ct_voice_state *voice = ct_pool_at(&voices->pool, i);
        if (voice) voice->motion.position = ct_vec3_add(voice->motion.position, by);
    }
}

void ct_voices_archive(ct_voices *voices, ct_archive *archive) {
    ct_pool_archive(&voices->pool, archive);
    ct_ledger_archive_names(&voices->ledger, &voices->pool, archive);
}

void ct_voices_drop_commands(ct_voices *voices) {
    voices->ledger.commands.count = 0;
}

void ct_voices_set_quiet(ct_voices *voices, bool quiet) {
    voices->quiet = quiet;
    ct_voices_drop_commands(voices);
}

uint64_t ct_voices_hash(const ct_voices *voices, uint64_t hash) {
    for (int i = 0; i < ct_pool_end(&voices->pool); i++) {
        const ct_voice_state *voice = ct_pool_at(&voices->pool, i);
        if (voice) hash = ct_hash_bytes(hash, voice, sizeof *voice);
    }
    return hash;
}

int ct_voices_count(const ct_voices *voices) {
    return voices->pool.live;
}
