#include "actor/body.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "rig/chain.h"

ct_actors *ct_actors_create(ct_stage *stage) {
    const ct_allocator *allocator = &stage->def.allocator;
    ct_actors *actors = ct_allocate(allocator, 1, sizeof *actors);
    if (!actors) return NULL;
    *actors =
        (ct_actors){.stage = stage,
                    .bodies = ct_pool_of(sizeof(ct_body), stage->def.capacity.actors, allocator),
                    .presences = CT_ARRAY_OF(ct_presence, allocator),
                    .game_ids = CT_ARRAY_OF(int32_t, allocator),
                    .state = CT_ARRAY_OF(char, allocator),
                    .free_blocks = CT_ARRAY_OF(uint32_t, allocator),
                    .frames = CT_ARRAY_OF(ct_frame, allocator)};
    return actors;
}

void ct_actors_destroy(ct_actors *actors) {
    if (!actors) return;
    ct_pool_free(&actors->bodies);
    ct_array_free(&actors->presences);
    ct_array_free(&actors->game_ids);
    ct_array_free(&actors->state);
    ct_array_free(&actors->free_blocks);
    ct_array_free(&actors->frames);
    ct_release(&actors->stage->def.allocator, actors);
}

static void swing_chains(ct_actors *actors, ct_body *body, float step_ms) {
    ct_chain_start start = CT_CHAIN_AT_REST;
    if (body->chains_settled) {
        bool jumped = ct_actors_jump(actors, (ct_actor){body->id}) == CT_MARKED_JUMP;
        start = jumped ? CT_CHAIN_CARRIED : CT_CHAIN_AS_IT_WAS;
    }
    for (int i = 0; i < ct_body_rig(actors, body)->def.chain_count; i++) {
        ct_pose pose = ct_body_pose(actors, body);
        ct_chain_straighten(&pose, i);
        ct_body_posed(actors, body);
        ct_transform model = *ct_body_frame(actors, body, CT_FRAME_ORIGIN);
        pose.stamp = body->pose_stamp;
        ct_chain_swing(&pose, i, &model, step_ms, start);
    }
    body->chains_settled = true;
    ct_body_posed(actors, body);
}

static void step_body(ct_actors *actors, ct_body *body, float step_ms) {
    if (body->playback.fade_ms > 0) {
        ct_pose pose = ct_body_pose(actors, body);
        ct_pose_advance_fade(&pose, step_ms);
        ct_body_posed(actors, body);
    }
    if (body->has_chains) swing_chains(actors, body, step_ms);
}

static void pose_whole(const ct_actors *actors, ct_body *body) {
    body->read_whole = false;
    for (int i = 0; i < ct_body_rig(actors, body)->def.joint_count; i++) {
        ct_body_frame(actors, body, CT_FRAME_FIRST_PLACE + i);
    }
}

typedef struct step_job {
    const ct_actors *actors;
    float step_ms;
    uint64_t last_stamps[CT_MOST_TASKS];
} step_job;

/* A body's stamps need only differ from its own earlier ones, so each task counts on by itself. */
static void step_share(void *data, ct_share share) {
    step_job *job = data;
    ct_actors own = *job->actors, *actors = &own;
    float step_ms = job->step_ms;
    for (int i = share.first; i < share.end; i++) {
        ct_body *top = ct_body_at(actors, i);
        if (!top->layout || top->parent >= 0) continue;
        step_body(actors, top, step_ms);
        /* Parents go first, so that a child's chains hang from this step's pose. */
        for (ct_body *at = top->first_child < 0 ? NULL : ct_body_at(actors, top->first_child); at;
             at = ct_body_next(actors, top, at)) {
            step_body(actors, at, step_ms);
        }
        if (top->read_whole) pose_whole(actors, top);
    }
    job->last_stamps[share.index] = own.last_stamp;
}

void ct_actors_step(ct_actors *actors, ct_time step) {
    enum { FEWEST_IN_TASK = 16 };
    step_job job = {actors, .step_ms = (float)ct_time_ms(step)};
    ct_actors_settle_jumps(actors, job.step_ms);
    int end = ct_pool_end(&actors->bodies), tasks = end / FEWEST_IN_TASK + 1;
    if (tasks > CT_MOST_TASKS) tasks = CT_MOST_TASKS;
    ct_share_out(actors->stage, end, tasks, step_share, &job);
    for (int i = 0; i < tasks; i++) {
        if (job.last_stamps[i] > actors->last_stamp) actors->last_stamp = job.last_stamps[i];
    }
}

/* Frames are a cache, of which only the size is saved. */
static void archive_frames(ct_actors *actors, ct_archive *archive) {
    uint32_t used = (uint32_t)ct_archive_number(archive, actors->frames_used);
    if (archive->stored) return;
    ct_archive_need(archive, ct_array_extend(&actors->frames, used));
    if (ct_restoring(archive)) actors->frames_used = used;
}

void ct_actors_archive(ct_actors *actors, ct_archive *archive) {
    ct_pool_archive(&actors->bodies, archive);
    ct_pool_archive_definitions(&actors->bodies, archive, offsetof(ct_body, rig));
    ct_archive_array(archive, &actors->game_ids);
    ct_archive_array(archive, &actors->state);
    ct_archive_array(archive, &actors->free_blocks);
    archive_frames(actors, archive);
    uint32_t layout = (uint32_t)ct_archive_number(archive, actors->last_layout);
    if (ct_restoring(archive) && layout > actors->last_layout) actors->last_layout = layout;
    CT_ARCHIVE(archive, actors->child_count);
    CT_ARCHIVE(archive, actors->game_id_count);
    ct_actors_archive_presences(actors, archive);
    if (ct_auditing(archive)) ct_actors_audit(actors, archive);
    if (!ct_restoring(archive) || archive->result != CT_OK) return;
    actors->may_jump = true;
    for (int i = 0; i < ct_pool_end(&actors->bodies); i++) {
        ct_body *body = ct_pool_at(&actors->bodies, i);
        if (body) ct_body_posed(actors, body);
    }
}

static uint64_t hash_body(const ct_actors *actors, ct_body *body, uint64_t hash) {
    const ct_rig *rig = ct_body_rig(actors, body);
    hash = ct_hash_number(hash, body->id);
    hash = ct_hash_number(hash, ct_definition_gameplay_hash(rig));
    hash = ct_hash_number(hash, (uint64_t)(int64_t)body->parent);
    hash = ct_hash_bytes(hash, &body->hanger,
                         offsetof(ct_body, playback) + sizeof(ct_playback) -
                             offsetof(ct_body, hanger));
    const ct_presence *presence = ct_body_presence(actors, body);
    if (presence->team || presence->unhittable)
        hash = ct_hash_bytes(hash, presence, offsetof(ct_presence, last_position));
    if (!rig) return hash;
    ct_pose pose = ct_body_pose(actors, body);
    if (body->playback.held != CT_HELD_NONE) {
        hash = ct_hash_bytes(hash, pose.held, (size_t)rig->def.joint_count * sizeof *pose.held);
    }
    if (pose.layers) {
        hash = ct_hash_bytes(hash, pose.layers,
                             (size_t)rig->layer_slot_count * ct_layer_pose_size(rig));
    }
    if (pose.proportions) hash = ct_hash_bytes(hash, pose.proportions, ct_resized_size(rig));
    hash = ct_hash_bytes(hash, pose.drives, (size_t)rig->def.driver_count * sizeof *pose.drives);
    return ct_hash_bytes(hash, pose.links, (size_t)rig->link_count * sizeof *pose.links);
}

uint64_t ct_actors_hash(const ct_actors *actors, uint64_t hash) {
    for (int i = 0; i < ct_pool_end(&actors->bodies); i++) {
        ct_body *body = ct_pool_at(&actors->bodies, i);
        if (body) hash = hash_body(actors, body, hash);
    }
    return hash;
}

int ct_actors_count(const ct_actors *actors) {
    return actors->bodies.live - actors->child_count;
}

bool ct_actors_exists(const ct_actors *actors, ct_actor actor) {
    return ct_body_find(actors, actor) != NULL;
}

/* A free slot keeps its body, and the list of them starts with the latest. */
bool ct_actors_last_position(const ct_actors *actors, ct_actor actor, ct_vec3 *position) {
    const int most_searched = 1024;
    const ct_pool *bodies = &actors->bodies;
    const bool is_game_id = actor.id & CT_GAME_ID_BIT;
    int index = is_game_id ? bodies->first_free : ct_pool_index(actor.id);
    for (int i = 0; is_game_id && i < most_searched && index >= 0; i++) {
        if (ct_body_at(actors, index)->id == actor.id) break;
        index = ((const ct_pool_slot *)ct_array_at(&bodies->slots, index))->next_free;
    }
    if (!actor.id || index < 0 || index >= ct_pool_end(bodies)) return false;
    const ct_body *body = ct_body_at(actors, index);
    if (body->id != actor.id || !ct_vec3_is_finite(body->position)) return false;
    *position = body->position;
    return true;
}

void ct_actors_move(ct_actors *actors, ct_actor actor, ct_vec3 position, ct_quat rotation) {
    ct_body *body = ct_body_find(actors, actor);
    if (!body || body->parent >= 0 || !ct_placement_is_finite(position, rotation, 1)) return;
    ct_body_note_move(actors, body, position);
    body->position = position;
    body->rotation = ct_quat_unit(rotation);
    ct_body_moved(actors, body);
}

void ct_actors_shift(ct_actors *actors, ct_vec3 by) {
    for (int i = 0; i < ct_pool_end(&actors->bodies); i++) {
        ct_body *body = ct_pool_at(&actors->bodies, i);
        if (!body) {
            ct_body *gone = ct_body_at(actors, i);
            gone->position = ct_vec3_add(gone->position, by);
            continue;
        }
        if (body->has_chains) {
            ct_pose pose = ct_body_pose(actors, body);
            ct_chains_shift(&pose, by);
        }
        if (body->parent >= 0) continue;
        body->position = ct_vec3_add(body->position, by);
        ct_presence *presence = ct_body_presence(actors, body);
        presence->last_position = ct_vec3_add(presence->last_position, by);
        ct_body_moved(actors, body);
    }
}
