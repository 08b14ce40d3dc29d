/* One scene as JSON, as a snapshot and as a recording. Its shot leaves (0, 1.5, 1) at 280 ms and
 * flies 10 m at 10 m/s, while the walker covers 4 m in 2 s. */
#include "cantrip/cantrip.h"
#include "stored/stored.h"

enum { STEP_MS = 20, SAVED_AT_MS = 800, HIT_AT_MS = 1300, LENGTH_MS = 1600 };

static ct_assets *assets;
static const ct_scene *scene;
static const ct_definitions DEFINITIONS = {.scenes = &scene, .scene_count = 1};

static void refuse_warning(void *user, const ct_error *problem) {
    (void)user;
    assert_string_equal(problem->message, "");
}

static void write_samples(void) {
    ct_world *world = ct_world_create(NULL, NULL);
    ct_snapshot *snapshot = ct_snapshot_create(world);
    ct_world_start_recording(world, "kept.scene.json", NULL);
    ct_scene_start(world, scene, NULL);
    size_t size;
    while (ct_world_time_ms(world) < LENGTH_MS) {
        ct_world_step(world, STEP_MS);
        if (ct_world_time_ms(world) != SAVED_AT_MS) continue;
        ct_world_save(world, snapshot, NULL);
        const void *bytes = ct_snapshot_bytes(snapshot, &size);
        store(VERSION_2 "/kept.snapshot", bytes, size);
    }
    const void *bytes = ct_world_recording_bytes(world, &size, NULL);
    store(VERSION_2 "/kept.ctrec", bytes, size);
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(world);
}

static void open_assets(void) {
    assets = ct_assets_create(&(ct_assets_def){.reporter.warn = refuse_warning}, NULL);
    assert_int_equal(ct_assets_mount(assets, VERSION_1, NULL), CT_OK);
    ct_error error = {0};
    scene = ct_assets_scene(assets, "kept.scene.json", &error);
    assert_string_equal(error.message, "");
    if (getenv("CANTRIP_WRITE_SAMPLES")) write_samples();
}

/* One step after SAVED_AT_MS. Three idle effects, a cue and the bolt each have 10 sparks. */
static void assert_in_flight(ct_world *world) {
    ct_shot shot;
    ct_shot_info info;
    assert_int_equal(ct_world_shots(world, &shot, 1), 1);
    assert_true(ct_shot_get_info(world, shot, &info));
    assert_vec3(info.position, 0, 1.5f, 1 + (SAVED_AT_MS + STEP_MS - 280) / 100.0f, 1e-3);
    ct_world_stats stats = ct_world_get_stats(world);
    assert_int_equal(stats.actors, 3);
    assert_int_equal(stats.instances, 5);
    assert_int_equal(stats.voices, 1);
    assert_near(stats.particles, 50, 5);
    assert_true(ct_world_draw_list(world)->vertex_count > 0);
}

static void assert_hits_on_time(ct_world *world) {
    for (;;) {
        assert_true(ct_world_time_ms(world) < HIT_AT_MS);
        ct_world_step(world, STEP_MS);
        ct_events events = ct_world_events(world);
        for (int i = 0; i < events.count; i++) {
            if (events.items[i].type != CT_EVENT_HIT) continue;
            assert_near(ct_world_time_ms(world), HIT_AT_MS, STEP_MS);
            return;
        }
    }
}

TEST(json_of_version_1_still_plays) {
    open_assets();
    assert_non_null(ct_assets_skill_by_id(assets, 7, 0, NULL));
    assert_int_equal(ct_assets_check(assets, "sfx/kept.bank.json", NULL), CT_OK);
    ct_world *world = ct_world_create(NULL, NULL);
    ct_scene_start(world, scene, NULL);
    while (ct_world_time_ms(world) <= SAVED_AT_MS) ct_world_step(world, STEP_MS);
    assert_in_flight(world);
    assert_hits_on_time(world);
    ct_world_destroy(world);
    ct_assets_destroy(assets);
}

static void assert_snapshot_opens(const char *path) {
    open_assets();
    const stored_file *file = fetch(path);
    ct_world *world = ct_world_create(NULL, NULL);
    ct_error error = {0};
    ct_world_restore_bytes(world, file->bytes, file->size, &DEFINITIONS, &error);
    assert_string_equal(error.message, "");
    ct_world_step(world, STEP_MS);
    assert_in_flight(world);
    assert_hits_on_time(world);
    ct_world_destroy(world);
    ct_assets_destroy(assets);
}

static void assert_recording_plays(const char *path) {
    open_assets();
    const stored_file *file = fetch(path);
    ct_error error = {0};
    ct_replay_def def = {.bytes = file->bytes, .size = file->size, .definitions = DEFINITIONS};
    ct_replay *replay = ct_replay_create(&def, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(ct_replay_seek(replay, SAVED_AT_MS + STEP_MS, NULL), CT_OK);
    assert_in_flight(ct_replay_world(replay));
    assert_int_equal(ct_replay_seek(replay, LENGTH_MS, NULL), CT_OK);
    assert_int_equal(ct_world_get_stats(ct_replay_world(replay)).shots, 0);
    ct_replay_destroy(replay);
    ct_assets_destroy(assets);
}

TEST(a_snapshot_of_each_version_still_opens_with_its_effects) {
    assert_snapshot_opens(VERSION_1 "/kept.snapshot");
    assert_snapshot_opens(VERSION_2 "/kept.snapshot");
}

TEST(a_recording_of_each_version_still_plays) {
    assert_recording_plays(VERSION_1 "/kept.ctrec");
    assert_recording_plays(VERSION_2 "/kept.ctrec");
}

RUN_TESTS(cmocka_unit_test(json_of_version_1_still_plays),
          cmocka_unit_test(a_snapshot_of_each_version_still_opens_with_its_effects),
          cmocka_unit_test(a_recording_of_each_version_still_plays))
