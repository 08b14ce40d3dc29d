/* One world, one cache and one set of hooks live through round after round of everything that
 * comes and goes in a game. No round repeats another's ids, saved files or random numbers. */
#define _XOPEN_SOURCE 700

#include "cantrip/addon.h"
#include "cantrip/cantrip.h"
#include "cantrip/points.h"

#include "hooks/support/harness.h"
#include "support/counting_allocator.h"

#include <malloc.h>
#include <stdlib.h>

enum { ROUND_STEPS = 2000, STEP_MS = 50, CROWD = 4, STARTER_SKILLS = 16, ADDON_COUNT = 5 };
/* A pool may still meet a new record by chance; this is 2% of what is held. */
enum { SLACK_BYTES = 64 << 10 };

static struct {
    allocation_counts memory;
    char folder[512];
    ct_hooks *hooks;
    ct_assets *assets;
    ct_world *world;
    ct_snapshot *snapshot;
    ct_actor crowd[CROWD];
    ct_instance aura;
    ct_sequence duel;
    long hits, reloads, broken_saves, log_lines;
} game;

static void count_line(void *user, const char *line) {
    (void)user;
    game.log_lines += strncmp(line, "[combat_log]", strlen("[combat_log]")) == 0;
}

static void save(const char *path, const char *text) {
    char name[1024];
    snprintf(name, sizeof name, "%s/%s", game.folder, path);
    write_file(name, text, strlen(text));
}

/* The trailing spaces give each save another size, for file systems with coarse clocks. */
static void edit_files(long serial) {
    int spaces = (int)(serial % 3);
    save("gfx/aura.effect.json",
         text_of("{\"elements\": [{\"type\": \"point_emitter\", \"texture\": \"none.png\", "
                 "\"rate\": 9, \"speed\": 1.%ld}]%s%*s",
                 serial, serial % 4 == 3 ? "" : "}", spaces, ""));
    save("models/wisp.rig.json",
         text_of("{\"kind\": \"rig\", \"joints\": [{\"name\": \"HH_chest\", \"position\": "
                 "[0, 1.%ld, 0]}]}%*s",
                 serial, spaces, ""));
}

static void open_game(void) {
    ct_allocator allocator = counting_allocator(&game.memory);
    snprintf(game.folder, sizeof game.folder, "%s", scratch_folder("soak"));
    edit_files(0);
    save("gfx/broken.effect.json", "{");
    save("gfx/sgc/own.skill.json", "{\"fly\": {\"effect\": \"aura.effect.json\"}, "
                                   "\"hit\": {\"effect\": \"broken.effect.json\"}}");
    game.hooks =
        ct_hooks_create(&(ct_hooks_def){.logger.write = count_line, .allocator = allocator}, NULL);
    ct_runtime_define_points(game.hooks, NULL);
    game.assets = ct_assets_create(
        &(ct_assets_def){.allocator = allocator, .hooks = game.hooks, .memory_budget = 64 << 20},
        NULL);
    assert_int_equal(ct_assets_mount(game.assets, STARTER, NULL), CT_OK);
    assert_int_equal(ct_assets_mount(game.assets, game.folder, NULL), CT_OK);
    game.world = ct_world_create(
        &(ct_world_def){.allocator = allocator, .hooks = game.hooks, .capacity.particles = 200},
        NULL);
}

static void load_addons(void) {
    assert_int_equal(ct_addons_load(game.hooks, ADDONS, NULL), CT_OK);
    assert_int_equal(ct_assets_mount_addons(game.assets, NULL), CT_OK);
}

static void unload_addons(void) {
    const ct_hooks_listing *listing = ct_hooks_list(game.hooks);
    assert_int_equal(listing->addon_count, ADDON_COUNT);
    for (int i = ADDON_COUNT - 1; i >= 0; i--)
        assert_int_equal(ct_addons_unload(game.hooks, listing->addons[i].id, NULL), CT_OK);
    ct_hooks_listing_free(listing);
    ct_hooks_trim(game.hooks);
}

static void replace_actor(long serial) {
    ct_error error = {0};
    ct_actor *actor = &game.crowd[serial % CROWD];
    const ct_rig *rig = ct_assets_rig(game.assets, "models/wisp.rig.json", &error);
    if (!rig) fail_msg("%s", error.message);
    ct_actor_destroy(game.world, *actor);
    *actor = ct_actor_create(game.world, &(ct_actor_def){.rig = rig,
                                                         .position.z = (float)(serial % CROWD * 3),
                                                         .game_id = serial % 2 ? serial : 0});
    assert_true(
        ct_actor_attach(game.world, *actor, &(ct_child_def){.hanger = "pet", .rig = rig}, NULL).id);
}

static void cast(long serial) {
    int id = (int)(serial % (STARTER_SKILLS + 1));
    const ct_skill *skill = id ? ct_assets_skill_by_id(game.assets, id, 0, NULL)
                               : ct_assets_skill(game.assets, "own", NULL);
    assert_non_null(skill);
    assert_true(ct_cast(game.world, &(ct_cast_def){.skill = skill,
                                                   .caster = game.crowd[serial % CROWD],
                                                   .target = game.crowd[(serial + 1) % CROWD]})
                    .id);
}

static void reload(long serial) {
    const ct_effect *aura = ct_assets_stream_effect(game.assets, "gfx/aura.effect.json", NULL);
    ct_instance_fade_out(game.world, game.aura, 200, 0);
    game.aura = ct_effect_start(game.world, &(ct_instance_def){.effect = aura}, NULL);
    ct_effect_release(aura);
    ct_assets_update(game.assets);
    edit_files(serial);
    ct_changes changes = ct_assets_reload(game.assets);
    for (int i = 0; i < changes.count; i++)
        ++*(changes.items[i].error ? &game.broken_saves : &game.reloads);
}

static void save_game(void) {
    game.snapshot = ct_snapshot_create(game.world);
    assert_int_equal(ct_world_save(game.world, game.snapshot, NULL), CT_OK);
}

static void load_game(void) {
    size_t size;
    const void *bytes = ct_snapshot_bytes(game.snapshot, &size);
    assert_int_equal(ct_world_restore_bytes(game.world, bytes, size, NULL, NULL), CT_OK);
    ct_snapshot_destroy(game.snapshot);
}

static void start_duel(void) {
    const ct_scene *duel = ct_assets_scene(game.assets, "scenes/duel.scene.json", NULL);
    game.duel = ct_scene_start(game.world, duel, NULL);
    assert_true(game.duel.id);
}

static void play_step(long step) {
    long in_round = step % ROUND_STEPS;
    bool new_level = step / ROUND_STEPS % 5 == 0;
    if (in_round == 0 && new_level) ct_assets_unload(game.assets);
    if (in_round == 0) load_addons();
    if (in_round == 600) unload_addons();
    if (step % 40 == 0) replace_actor(step / 40);
    if (step % 100 == 95) cast(step / 100);
    if (step % 500 == 250) reload(step / 500);
    if (in_round == 700 && new_level) start_duel();
    if (in_round == 800) ct_sequence_destroy(game.world, game.duel);
    if (in_round == 1201) save_game();
    if (in_round == 1220) load_game();
    if (step % 100 == 0) ct_world_release_unused(game.world);
    ct_assets_update(game.assets);
    ct_world_step(game.world, STEP_MS);
    if (step % 10 == 0) ct_world_meshes(game.world, ct_world_draw_list(game.world));
    ct_events events = ct_world_events(game.world);
    for (int i = 0; i < events.count; i++) game.hits += events.items[i].type == CT_EVENT_HIT;
}

typedef struct peaks {
    size_t allocator, heap;
} peaks;

/* The most that is held at the end of any of these rounds. */
static peaks play_rounds(long first, long end) {
    peaks most = {0};
    for (long step = first * ROUND_STEPS; step < end * ROUND_STEPS; step++) {
        play_step(step);
        if (step % ROUND_STEPS < ROUND_STEPS - 1) continue;
        struct mallinfo2 heap = mallinfo2();
        if (game.memory.held > most.allocator) most.allocator = game.memory.held;
        if (heap.uordblks + heap.hblkhd > most.heap) most.heap = heap.uordblks + heap.hblkhd;
    }
    return most;
}

/* Pools take dozens of rounds to reach their size, so a short run checks only for leaks. */
TEST(memory_stays_flat_while_actors_casts_files_and_addons_come_and_go) {
    const char *steps = getenv("CANTRIP_SOAK_STEPS");
    long rounds = steps ? strtol(steps, NULL, 10) / ROUND_STEPS : 6;
    open_game();
    peaks early = play_rounds(0, rounds / 5), late = play_rounds(rounds / 5, rounds);
    print_message("%ld steps, %ld hits, %ld reloads, %ld broken saves, %ld addon loads\n"
                  "peak bytes in the first fifth and in the rest: allocator %zu, %zu; heap %zu, "
                  "%zu\n",
                  rounds * ROUND_STEPS, game.hits, game.reloads, game.broken_saves,
                  rounds * ADDON_COUNT, early.allocator, late.allocator, early.heap, late.heap);
    assert_true(game.hits > 10 * rounds && game.log_lines > rounds);
    assert_true(game.reloads > 4 * rounds && game.broken_saves >= rounds);
    if (steps) {
        assert_in_range(late.allocator, 0, early.allocator + SLACK_BYTES);
        assert_in_range(late.heap, 0, early.heap + SLACK_BYTES);
    }
    ct_world_destroy(game.world);
    ct_assets_destroy(game.assets);
    ct_hooks_destroy(game.hooks);
    assert_int_equal(game.memory.live, 0);
}

RUN_TESTS(cmocka_unit_test(memory_stays_flat_while_actors_casts_files_and_addons_come_and_go))
