#include "skill/records.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

#include <limits.h>

ct_casts *ct_casts_create(ct_stage *stage, ct_actors *actors, ct_instances *instances) {
    const ct_allocator *allocator = &stage->def.allocator;
    const ct_capacity *capacity = &stage->def.capacity;
    ct_casts *casts = ct_allocate(allocator, 1, sizeof *casts);
    if (!casts) return NULL;
    *casts = (ct_casts){
        .stage = stage,
        .actors = actors,
        .instances = instances,
        .attacks = ct_pool_of(sizeof(ct_attack_record), capacity->attacks, allocator),
        .targets = ct_pool_of(sizeof(ct_target_record), INT_MAX, allocator),
        .shots = ct_pool_of(sizeof(ct_shot_record), capacity->shots, allocator),
        .details = CT_ARRAY_OF(ct_shot_detail, allocator),
        .spaces = CT_ARRAY_OF(ct_shot_space, allocator),
        .damages = CT_ARRAY_OF(float, allocator),
        .looks = CT_ARRAY_OF(ct_attack_looks, allocator),
        .marks = ct_marks_of(actors, allocator),
        .counting = CT_ARRAY_OF(uint64_t, allocator),
        .waiting = ct_index_of(allocator),
        .joinable = ct_index_of(allocator),
        .targeted = ct_index_of(allocator),
        .tails = CT_ARRAY_OF(ct_target_tail, allocator),
    };
    casts->free = ct_free_create(casts);
    if (casts->free) return casts;
    ct_casts_destroy(casts);
    return NULL;
}

void ct_casts_destroy(ct_casts *casts) {
    if (!casts) return;
    ct_pool_free(&casts->attacks);
    ct_pool_free(&casts->targets);
    ct_pool_free(&casts->shots);
    ct_array_free(&casts->details);
    ct_array_free(&casts->spaces);
    ct_array_free(&casts->damages);
    ct_array_free(&casts->looks);
    ct_free_destroy(casts->free);
    ct_marks_free(&casts->marks);
    ct_array_free(&casts->counting);
    ct_index_free(&casts->waiting);
    ct_index_free(&casts->joinable);
    ct_index_free(&casts->targeted);
    ct_array_free(&casts->tails);
    ct_release(&casts->stage->def.allocator, casts);
}

/* Shots go first, so that those fired in this step get only their tick of 0. */
void ct_casts_step(ct_casts *casts, ct_time step) {
    ct_marks_refresh(&casts->marks, casts->stage);
    ct_shots_step(casts, step);
    ct_shots_place_fly_effects(casts);
    ct_attacks_step(casts, step);
    ct_free_step(casts->free, step);
}

/* In version 1 no shot flew by an importer's rules, so its motion's state means nothing to them. */
static void take_over_flights(ct_casts *casts) {
    for (int i = 0; i < ct_pool_end(&casts->shots); i++) {
        const ct_shot_record *shot = ct_pool_at(&casts->shots, i);
        if (!shot || shot->state != CT_SHOT_FLYING) continue;
        const ct_flight_rules *rules = ct_skill_at(casts, shot->skill)->rules;
        ct_shot_detail *detail = ct_detail_at(casts, i);
        if (rules) rules->take_over(detail->motion, shot->position, detail->aim);
    }
}

/* A signal and the loss of an actor cannot fail, so the indexes that they search need room ahead.
 * They have it for whatever this world has saved itself. */
static void archive_indexes(ct_casts *casts, ct_archive *archive) {
    if (archive->foreign) {
        ct_archive_need(archive,
                        ct_index_reserve(&casts->waiting, casts->attacks.items.capacity) &&
                            ct_index_reserve(&casts->targeted, casts->targets.items.capacity));
    }
    if (!ct_restoring(archive)) return;
    casts->waiting.current = casts->joinable.current = casts->targeted.current = false;
    casts->tails.count = 0;
}

void ct_casts_archive(ct_casts *casts, ct_archive *archive) {
    ct_pool_archive(&casts->attacks, archive);
    ct_pool_archive_definitions(&casts->attacks, archive, offsetof(ct_attack_record, skill));
    ct_pool_archive(&casts->targets, archive);
    ct_pool_archive(&casts->shots, archive);
    ct_pool_archive_definitions(&casts->shots, archive, offsetof(ct_shot_record, skill));
    ct_archive_array(archive, &casts->details);
    if (ct_archive_is_from(archive, 2)) {
        ct_archive_array(archive, &casts->spaces);
        ct_archive_array(archive, &casts->damages);
        ct_archive_array(archive, &casts->looks);
    }
    ct_marks_archive(&casts->marks, archive);
    ct_archive_array(archive, &casts->counting);
    CT_ARCHIVE(archive, casts->unsignalled);
    CT_ARCHIVE(archive, casts->promised);
    CT_ARCHIVE(archive, casts->shots_fired);
    archive_indexes(casts, archive);
    if (ct_auditing(archive)) ct_archive_verdict(archive, ct_casts_audit(casts), "casts");
    if (ct_auditing(archive) && archive->version < 2) take_over_flights(casts);
    ct_free_archive(casts->free, archive);
}

/* Hashes the bytes from `start` to `end` of each live item. */
static uint64_t hash_pool(const ct_pool *pool, size_t start, size_t end, uint64_t hash) {
    for (int i = 0; i < ct_pool_end(pool); i++) {
        const char *item = ct_pool_at(pool, i);
        if (!item) continue;
        hash = ct_hash_bytes(ct_hash_number(hash, ct_pool_id(pool, i)), item + start, end - start);
    }
    return hash;
}

uint64_t ct_casts_hash(const ct_casts *casts, uint64_t hash) {
    hash = hash_pool(&casts->attacks, 0, offsetof(ct_attack_record, skill), hash);
    hash = hash_pool(&casts->targets, 0, sizeof(ct_target_record), hash);
    hash = hash_pool(&casts->shots, offsetof(ct_shot_record, destination), sizeof(ct_shot_record),
                     hash);
    for (int i = 0; i < ct_pool_end(&casts->shots); i++) {
        if (!ct_pool_at(&casts->shots, i)) continue;
        hash = ct_hash_bytes(hash, ct_detail_at(casts, i), offsetof(ct_shot_detail, instance));
        const ct_shot_space *space = ct_shot_space_at(casts, i);
        if (space) hash = ct_hash_bytes(hash, space, sizeof *space);
        if (ct_shot_at(casts, i)->flags & CT_SHOT_DEALS_DAMAGE)
            hash = ct_hash_bytes(hash, ct_array_at(&casts->damages, i), sizeof(float));
    }
    for (int i = 0; i < ct_pool_end(&casts->attacks); i++) {
        const ct_attack_record *attack = ct_pool_at(&casts->attacks, i);
        if (!attack) continue;
        hash = ct_hash_number(hash, ct_definition_gameplay_hash(ct_skill_at(casts, attack->skill)));
    }
    hash = ct_hash_number(ct_marks_hash(&casts->marks, hash), casts->shots_fired);
    return ct_free_hash(casts->free, hash);
}

int ct_casts_attack_count(const ct_casts *casts) {
    return casts->attacks.live + ct_free_attack_count(casts->free);
}

int ct_casts_shot_count(const ct_casts *casts) {
    return ct_casts_list_shots(casts, NULL, 0);
}

ct_result ct_casts_set_modifier_effect(ct_casts *casts, uint32_t modifier, const ct_effect *effect,
                                       ct_error *error) {
    for (int bit = 0; bit < CT_MODIFIER_BITS; bit++) {
        if (modifier != (uint32_t)1 << bit) continue;
        uint32_t number = ct_catalog_add(&casts->stage->catalog, effect);
        if (effect && !number) return ct_fail_memory(error);
        casts->modifier_effects[bit] = number;
        return CT_OK;
    }
    return ct_fail(error, CT_ERROR_INVALID, "the modifier 0x%X is not a single bit",
                   (unsigned)modifier);
}

bool ct_casts_set_number(ct_casts *casts, ct_attack id, const char *name, float number) {
    const ct_attack_record *attack = ct_pool_find(&casts->attacks, id.id);
    if (!attack) return ct_free_set_number(casts->free, id, name, number);
    const uint64_t key = ct_looks_set_number(&casts->looks, id, name, number);
    for (int i = attack->first_shot; key && i != CT_NONE; i = ct_detail_at(casts, i)->next)
        ct_instances_set_number(casts->instances, ct_detail_at(casts, i)->instance, key, number);
    return key != 0;
}

bool ct_casts_get_shot(const ct_casts *casts, ct_shot id, ct_shot_info *info) {
    const ct_shot_record *shot = ct_pool_find(&casts->shots, id.id);
    if (!shot) return ct_free_get_shot(casts->free, id, info);
    const ct_mark *source = ct_mark_at(&casts->marks, shot->source);
    const ct_mark *destination = ct_mark_at(&casts->marks, shot->destination);
    *info = (ct_shot_info){
        .state = (ct_shot_state)shot->state,
        .serial = ct_detail_of(casts, shot)->serial,
        .member = shot->member,
        .skill = ct_skill_at(casts, shot->skill),
        .attack = {ct_pool_id(&casts->attacks, shot->attack)},
        .tag = ct_attack_at(casts, shot->attack)->tag,
        .source_actor = source->actor,
        .destination_actor = destination->actor,
        .source = source->position,
        .destination = destination->position,
        .position = shot->state == CT_SHOT_WAIT ? source->position : shot->position,
        .direction = shot->direction,
        .clock_ms = ct_time_ms(shot->clock),
        .instance = ct_detail_of(casts, shot)->instance,
    };
    return true;
}

int ct_casts_list_shots(const ct_casts *casts, ct_shot *shots, int capacity) {
    int count = 0;
    for (int i = 0; i < ct_pool_end(&casts->shots) && count < capacity; i++) {
        if (ct_pool_at(&casts->shots, i)) shots[count++].id = ct_pool_id(&casts->shots, i);
    }
    return casts->shots.live + ct_free_list_shots(casts->free,
                                                  count < capacity ? shots + count : NULL,
                                                  capacity - count);
}
