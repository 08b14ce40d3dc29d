#include "starved/starved.h"

#include "cantrip/cantrip.h"

#include "base/hash.h"
#include "support/parade.h"

static ct_world *create_world(void) {
    ct_world *world;
    RETRY((world =
               ct_world_create(&(ct_world_def){.allocator = counting_allocator(&counts)}, &error)));
    return world;
}

static uint64_t look_at(ct_world *world, uint64_t hash) {
    const ct_draw_list *list = ct_world_draw_list(world);
    const int seen[] = {list->quad_count,
                        list->index_count,
                        list->light_count,
                        ct_world_meshes(world, list).count,
                        ct_world_events(world).count,
                        ct_world_sounds(world).count};
    return ct_hash_bytes(hash, seen, sizeof seen);
}

/* Nothing may be missing from a world unless it says so. */
static uint64_t finish(ct_world *world, uint64_t hash) {
    hash = ct_world_get_stats(world).refused_allocations
               ? 0
               : ct_hash_number(hash, ct_world_hash(world));
    ct_world_destroy(world);
    return hash;
}

static void carry_over(ct_world *world, const ct_definitions *definitions) {
    ct_snapshot *snapshot = ct_snapshot_create(world);
    if (!snapshot) return;
    uint64_t hash = ct_world_hash(world);
    RETRY(ct_world_save(world, snapshot, &error) == CT_OK);
    ct_world_step(world, PARADE_STEP_MS);
    RETRY(ct_world_restore(world, snapshot, &error) == CT_OK);
    size_t size = 0;
    const void *bytes = ct_snapshot_bytes(snapshot, &size);
    ct_world *other = create_world();
    RETRY(ct_world_restore_bytes(other, bytes, size, definitions, &error) == CT_OK);
    REQUIRE(ct_world_hash(world) == hash && ct_world_hash(other) == hash);
    ct_world_destroy(other);
    ct_snapshot_destroy(snapshot);
}

static void replay(ct_world *world, const ct_definitions *definitions) {
    ct_replay_def def = {.definitions = *definitions, .allocator = counting_allocator(&counts)};
    def.bytes = ct_world_recording_bytes(world, &def.size, &error);
    REQUIRE(def.bytes);
    ct_replay *again;
    RETRY((again = ct_replay_create(&def, &error)));
    while (ct_replay_step(again, &error)) {}
    bool starved = ct_world_get_stats(ct_replay_world(again)).refused_allocations ||
                   ct_world_get_stats(world).refused_allocations;
    REQUIRE(starved || error.code == CT_ERROR_MEMORY ||
            ct_world_hash(ct_replay_world(again)) == ct_world_hash(world));
    ct_replay_destroy(again);
}

/* SCENE SKILL MOUNT */
uint64_t play_scene(char **arguments) {
    static ct_assets *assets;
    if (!assets) assets = ct_assets_create(NULL, NULL), ct_assets_mount(assets, arguments[2], NULL);
    const ct_scene *scene = ct_assets_scene(assets, arguments[0], &error);
    const ct_skill *skill = ct_assets_skill(assets, arguments[1], &error);
    const ct_definitions definitions = {&skill, 1, .scenes = &scene, .scene_count = 1};
    REQUIRE(scene && skill);
    ct_world *world = create_world();
    RETRY(ct_world_start_recording(world, "note", &error) == CT_OK);
    RETRY(ct_scene_start(world, scene, &error).id);
    const ct_cast_def cast = {skill, .point = &(ct_vec3){0, 0, 3}, .origin = &(ct_vec3){0, 1, 0}};
    RETRY(ct_try_cast(world, &cast, &error).id);
    uint64_t hash = 0;
    for (int i = 0; i < 20; i++) {
        ct_world_step(world, 50);
        hash = look_at(world, hash);
    }
    replay(world, &definitions);
    ct_world_stop_recording(world);
    carry_over(world, &definitions);
    ct_prediction prediction;
    RETRY(ct_cast_predict(world, &cast, 50, &prediction, 1, &error) > 0);
    return finish(world, ct_hash_bytes(hash, &prediction.hit_ms, sizeof prediction.hit_ms));
}

/* The first steps of the parade: rigs, cues, shots and effects of many kinds in one world. */
uint64_t play_parade(char **arguments) {
    static parade all;
    (void)arguments;
    if (!all.rig) parade_open(&all, 0);
    ct_world *world = create_world();
    parade_script script = {0};
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) {
        parade_play(&all, world, &script, 12);
        hash = look_at(world, hash);
    }
    carry_over(world, &all.all);
    return finish(world, hash);
}
