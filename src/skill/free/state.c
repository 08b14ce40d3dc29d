/* Making, saving, hashing and moving the state of free casts. */
#include "skill/free/records.h"

#include "base/hash.h"
#include "base/memory.h"

#include <limits.h>

_Static_assert(sizeof(ct_free_attack) == 192 && sizeof(ct_free_shot) == 184,
               "neither may have padding");

ct_free_casts *ct_free_create(ct_casts *owner) {
    const ct_allocator *allocator = &owner->stage->def.allocator;
    const ct_capacity *capacity = &owner->stage->def.capacity;
    ct_free_casts *casts = ct_allocate(allocator, 1, sizeof *casts);
    if (!casts) return NULL;
    *casts = (ct_free_casts){
        .owner = owner,
        .stage = owner->stage,
        .actors = owner->actors,
        .instances = owner->instances,
        .attacks = ct_pool_of(sizeof(ct_free_attack), capacity->attacks, allocator),
        .shots = ct_pool_of(sizeof(ct_free_shot), capacity->shots, allocator),
        .touched = ct_pool_of(sizeof(ct_touched), INT_MAX, allocator),
        .looks = CT_ARRAY_OF(ct_attack_looks, allocator),
        .victims = ct_broad_phase_of(allocator),
        .happenings = CT_ARRAY_OF(ct_happening, allocator),
        .agenda = CT_ARRAY_OF(ct_appointment, allocator),
        .unplanned = CT_ARRAY_OF(ct_unplanned, allocator),
        .probes = CT_ARRAY_OF(ct_probe, allocator),
        .sweeps = CT_ARRAY_OF(ct_sphere_sweep, allocator),
        .asked = CT_ARRAY_OF(ct_sphere_sweep, allocator),
        .hits = CT_ARRAY_OF(ct_sweep_hit, allocator),
        .touches = CT_ARRAY_OF(ct_touch, allocator),
    };
    return casts;
}

void ct_free_destroy(ct_free_casts *casts) {
    if (!casts) return;
    ct_array_free(&casts->looks);
    ct_array_free(&casts->happenings);
    ct_array_free(&casts->agenda);
    ct_array_free(&casts->unplanned);
    ct_array_free(&casts->probes);
    ct_array_free(&casts->sweeps);
    ct_array_free(&casts->asked);
    ct_array_free(&casts->hits);
    ct_array_free(&casts->touches);
    ct_pool_free(&casts->attacks);
    ct_pool_free(&casts->shots);
    ct_pool_free(&casts->touched);
    ct_broad_phase_free(&casts->victims);
    ct_release(&casts->stage->def.allocator, casts);
}

int ct_free_attack_count(const ct_free_casts *casts) {
    return casts->attacks.live;
}

void ct_free_mark(const ct_free_casts *casts) {
    ct_catalog_mark_pool(&casts->stage->catalog, &casts->attacks, offsetof(ct_free_attack, skill));
    ct_catalog_mark_pool(&casts->stage->catalog, &casts->shots, offsetof(ct_free_shot, skill));
}

void ct_free_archive(ct_free_casts *casts, ct_archive *archive) {
    if (!ct_archive_is_from(archive, 2)) return;
    ct_pool_archive(&casts->attacks, archive);
    ct_pool_archive_definitions(&casts->attacks, archive, offsetof(ct_free_attack, skill));
    ct_pool_archive(&casts->shots, archive);
    ct_pool_archive_definitions(&casts->shots, archive, offsetof(ct_free_shot, skill));
    ct_pool_archive(&casts->touched, archive);
    ct_archive_array(archive, &casts->looks);
    CT_ARCHIVE(archive, casts->attacks_made);
    if (ct_auditing(archive)) ct_archive_verdict(archive, ct_free_audit(casts), "free shots");
}

/* Of each live item: its id, its bytes up to the number of its skill, and that skill. */
static uint64_t hash_pool(const ct_free_casts *casts, const ct_pool *pool, size_t skill_at,
                          uint64_t hash) {
    for (int i = 0; i < ct_pool_end(pool); i++) {
        const char *item = ct_pool_at(pool, i);
        if (!item) continue;
        const ct_skill *skill = ct_free_skill(casts, *(const uint32_t *)(item + skill_at));
        hash = ct_hash_bytes(ct_hash_number(hash, ct_pool_id(pool, i)), item, skill_at);
        hash = ct_hash_number(hash, ct_definition_gameplay_hash(skill));
    }
    return hash;
}

/* A world that has never had a free cast hashes as release 0.1 did, which its recordings need. */
uint64_t ct_free_hash(const ct_free_casts *casts, uint64_t hash) {
    if (casts->attacks_made == 0) return hash;
    hash = ct_actors_hash_last_places(casts->actors, ct_hash_number(hash, casts->attacks_made));
    hash = hash_pool(casts, &casts->attacks, offsetof(ct_free_attack, skill), hash);
    hash = hash_pool(casts, &casts->shots, offsetof(ct_free_shot, skill), hash);
    for (int i = 0; i < ct_pool_end(&casts->touched); i++) {
        const ct_touched *touched = ct_pool_at(&casts->touched, i);
        if (touched) hash = ct_hash_bytes(hash, touched, sizeof *touched);
    }
    return hash;
}

void ct_free_shift(ct_free_casts *casts, ct_vec3 by) {
    for (int i = 0; i < ct_pool_end(&casts->attacks); i++) {
        ct_free_attack *attack = ct_pool_at(&casts->attacks, i);
        if (!attack) continue;
        attack->hand = ct_vec3_add(attack->hand, by);
        attack->last_hand = ct_vec3_add(attack->last_hand, by);
        if (!ct_aim_is_direction(attack)) attack->aim = ct_vec3_add(attack->aim, by);
    }
    for (int i = 0; i < ct_pool_end(&casts->shots); i++) {
        ct_free_shot *shot = ct_pool_at(&casts->shots, i);
        if (!shot) continue;
        shot->origin = ct_vec3_add(shot->origin, by);
        shot->position = ct_vec3_add(shot->position, by);
    }
}
