#define _XOPEN_SOURCE 700

#include "cantrip/cantrip.h"

#include "assets/scratch.h"
#include "support/counting_allocator.h"

#include <pthread.h>
#include <sched.h>

#define LASTING(ms)                                                                                \
    "{\"elements\": [{\"type\": \"sprite\", \"texture\": \"t.png\", \"key_points\": "              \
    "[{\"span_ms\": " #ms "}]}]}"
#define SKILL                                                                                      \
    "{\"flight_ms\": 500, \"fly\": {\"effect\": \"a.gfx\"}, \"hit\": {\"effect\": \"a.gfx\"}}"

/* A game's reader, and a job system that runs a job only when told to. */
static struct {
    int reads;
    void (*job)(void *);
    void *data;
} game;

static const char *text_at(const char *path) {
    if (strcmp(path, "gfx/sgc/bolt.skill.json") == 0) return SKILL;
    if (strcmp(path, "gfx/short.effect.json") == 0)
        return "{\"format\": 2, \"elements\": [{\"life_ms\": 400, \"material\": \"t.png\"}]}";
    return strcmp(path, "gfx/a.effect.json") == 0 || strcmp(path, "gfx/b.effect.json") == 0
               ? LASTING(1000)
               : NULL;
}

static bool find(void *user, const char *path, ct_file_facts *facts) {
    (void)user;
    const char *text = text_at(path);
    facts->size = text ? strlen(text) : 0;
    return text;
}

static bool read_text(void *user, const char *path, void *bytes, size_t size) {
    (void)user;
    game.reads++;
    return memcpy(bytes, text_at(path), size);
}

static void hold_job(void *user, void (*job)(void *), void *data) {
    (void)user;
    game.job = job;
    game.data = data;
}

static void *run_job(void *unused) {
    game.job(game.data);
    return unused;
}

static ct_assets *open_game(ct_assets_def def) {
    memset(&game, 0, sizeof game);
    ct_assets *assets = ct_assets_create(&def, NULL);
    if (assets) ct_assets_mount_reader(assets, &(ct_reader){"vfs", find, .read = read_text}, NULL);
    return assets;
}

/* Steps of 10 ms until an event, with the job run at `loads_at`. Gives the event's time. */
static double run_until(ct_world *world, ct_assets *assets, ct_event_type type, int loads_at) {
    while (ct_world_time_ms(world) < 9000) {
        if (ct_world_time_ms(world) == loads_at) run_job(NULL);
        int reads = game.reads;
        ct_assets_update(assets);
        ct_world_step(world, 10);
        assert_int_equal(game.reads, reads);
        ct_events events = ct_world_events(world);
        for (int i = 0; i < events.count; i++) {
            if (events.items[i].type == type) return ct_world_time_ms(world);
        }
    }
    return -1;
}

static double hit_time(int loads_at, int *quads) {
    ct_assets *assets = open_game((ct_assets_def){.jobs.start = hold_job});
    ct_world *world = ct_world_create(NULL, NULL);
    if (loads_at == 0) ct_assets_skill(assets, "bolt", NULL);
    const ct_skill *skill = ct_assets_stream_skill(assets, "BOLT", NULL);
    assert_int_equal(game.reads, loads_at == 0 ? 2 : 1);
    ct_assets_update(assets);
    ct_actor caster = ct_actor_create(world, &(ct_actor_def){0});
    ct_cast(world, &(ct_cast_def){.skill = skill, .caster = caster, .point = &(ct_vec3){0, 0, 9}});
    double time = run_until(world, assets, CT_EVENT_HIT, loads_at);
    *quads = ct_world_draw_list(world)->quad_count;
    ct_skill_release(skill);
    ct_world_destroy(world);
    ct_assets_destroy(assets);
    if (loads_at < 0) run_job(NULL); /* a job may outlive its assets */
    return time;
}

TEST(a_cast_hits_on_time_whenever_its_effects_load) {
    int quads = 0;
    double on_time = hit_time(0, &quads);
    assert_in_range((int)on_time, 500, 999); /* the flight, and the wait before it */
    assert_near(hit_time(200, &quads), on_time, 0);
    assert_int_equal(quads, 1);
    assert_near(hit_time(-1, &quads), on_time, 0);
    assert_int_equal(quads, 0);
}

enum { TAKE_STEPS = 200 };

/* A skill and three effects are all still loading when they start, and one never does load. */
static void record_loading(ct_world *world, ct_assets *assets, int start, uint64_t *hashes) {
    static const char *const names[] = {"a", "short", "missing"};
    const ct_skill *skill = ct_assets_stream_skill(assets, "bolt", NULL);
    ct_actor caster = ct_actor_create(world, &(ct_actor_def){0});
    for (int i = 0; i < 3; i++) {
        const ct_effect *effect = ct_assets_stream_effect(assets, names[i], NULL);
        ct_effect_start(world, &(ct_instance_def){.effect = effect}, NULL);
        ct_effect_release(effect);
    }
    for (int step = 0; step < start + TAKE_STEPS; step++) {
        if (step == start) ct_world_start_recording(world, NULL, NULL);
        if (step % 10 == 0) {
            ct_cast(world, &(ct_cast_def){skill, caster, .point = &(ct_vec3){0, 0, 9}});
        }
        if (step == 20) run_job(NULL);
        ct_assets_update(assets);
        ct_world_step(world, 10);
        if (step >= start) hashes[step - start] = ct_world_hash(world);
    }
    ct_skill_release(skill);
}

TEST(a_game_that_streams_replays_from_its_files_alone) {
    for (int start = 0; start <= 30; start += 15) {
        ct_assets *assets = open_game((ct_assets_def){.jobs.start = hold_job});
        ct_world *world = ct_world_create(NULL, NULL);
        uint64_t hashes[TAKE_STEPS];
        record_loading(world, assets, start, hashes);

        ct_assets *files = open_game((ct_assets_def){0});
        const ct_skill *skill = ct_assets_skill(files, "bolt", NULL);
        const ct_effect *effect = ct_assets_effect(files, "short", NULL);
        ct_replay_def def = {
            .definitions = {
                .skills = &skill, .skill_count = 1, .effects = &effect, .effect_count = 1}};
        def.bytes = ct_world_recording_bytes(world, &def.size, NULL);
        ct_error error = {0};
        ct_replay *replay = ct_replay_create(&def, &error);
        assert_string_equal(error.message, "");
        for (int step = 0; step < TAKE_STEPS; step++) {
            assert_true(ct_replay_step(replay, NULL));
            assert_int_equal(ct_world_hash(ct_replay_world(replay)), hashes[step]);
        }
        ct_replay_destroy(replay);
        ct_world_destroy(world);
        ct_assets_destroy(files);
        ct_assets_destroy(assets);
    }
}

TEST(a_late_effect_joins_at_its_age_and_again_after_a_rollback) {
    ct_assets *assets = open_game((ct_assets_def){.jobs.start = hold_job});
    ct_world *world = ct_world_create(NULL, NULL);
    ct_snapshot *snapshot = ct_snapshot_create(world);
    const ct_effect *effect = ct_assets_stream_effect(assets, "a", NULL);
    ct_effect_start(world, &(ct_instance_def){.effect = effect, .speed = 2}, NULL);
    ct_effect_release(effect);
    ct_world_step(world, 0);
    ct_world_save(world, snapshot, NULL);
    assert_near(run_until(world, assets, CT_EVENT_EFFECT_END, 300), 500, 10);
    assert_int_equal(ct_world_release_unused(world), 0);
    ct_world_restore(world, snapshot, NULL);
    assert_near(run_until(world, assets, CT_EVENT_EFFECT_END, -1), 500, 10);
    ct_snapshot_destroy(snapshot);
    assert_int_equal(ct_world_release_unused(world), 2);
    ct_world_destroy(world);
    ct_assets_destroy(assets);
}

TEST(a_job_on_another_thread_shares_the_cache_with_blocking_calls) {
    ct_assets *assets = open_game((ct_assets_def){.jobs.start = hold_job});
    ct_assets_preload(assets, "bolt", NULL);
    ct_assets_update(assets);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_job, NULL), 0);
    assert_non_null(ct_assets_effect(assets, "a", NULL));
    while (ct_assets_update(assets).count == 0) sched_yield();
    pthread_join(thread, NULL);
    assert_int_equal(ct_assets_pending_count(assets), 0);
    assert_int_equal(game.reads, 2);
    ct_assets_destroy(assets);
}

TEST(the_budget_drops_only_what_nothing_holds) {
    ct_assets *assets = open_game((ct_assets_def){.memory_budget = 1});
    ct_world *world = ct_world_create(NULL, NULL);
    ct_instance playing = ct_effect_start(
        world, &(ct_instance_def){.effect = ct_assets_effect(assets, "a", NULL)}, NULL);
    size_t one = ct_assets_cached_bytes(assets);
    ct_assets_effect(assets, "b", NULL);
    assert_int_equal(ct_world_release_unused(world), 0);
    ct_assets_update(assets);
    assert_true(one > 0 && ct_assets_cached_bytes(assets) == one);
    ct_instance_stop(world, playing);
    assert_int_equal(ct_world_release_unused(world), 1);
    ct_assets_update(assets);
    assert_int_equal(ct_assets_cached_bytes(assets), 0);
    ct_world_destroy(world);
    ct_assets_destroy(assets);
}

TEST(streaming_survives_every_failed_allocation) {
    for (allocation_counts counts = {.made = 1}; counts.made >= counts.fail_at;) {
        counts = (allocation_counts){.fail_at = counts.fail_at + 1};
        ct_assets *assets = open_game((ct_assets_def){.allocator = counting_allocator(&counts)});
        const ct_skill *skill = assets ? ct_assets_stream_skill(assets, "bolt", NULL) : NULL;
        if (assets) ct_assets_update(assets);
        ct_assets_destroy(assets);
        ct_skill_release(skill);
        assert_int_equal(counts.live, 0);
    }
}

static double hit_duration(void) {
    return ct_effect_duration_ms(
        ct_skill_get_def(ct_assets_skill(scratch.assets, "bolt", NULL))->hit.effect.effect);
}

#define CASTING(other, damage)                                                                     \
    "{\"kind\": \"skill\", \"shot\": {\"type\": \"projectile\", \"damage\": " #damage "},"         \
    "\"triggers\": [{\"on\": \"end\", \"cast\": \"" other ".skill.json\"}]}"

static float damage_at_depth(const char *name, int depth) {
    const ct_skill *skill = ct_assets_skill(scratch.assets, name, NULL);
    for (; skill && depth > 0; depth--) skill = ct_skill_get_def(skill)->triggers[0].skill;
    return skill ? ct_skill_get_def(skill)->shot.damage : -1;
}

TEST(a_save_reaches_every_copy_among_skills_that_cast_each_other) {
    put("game/gfx/sgc/ping.skill.json", CASTING("pong", 1));
    put("game/gfx/sgc/pong.skill.json", CASTING("ping", 2));
    mount("game");
    assert_near(damage_at_depth("ping", 2), 1, 0);
    assert_near(damage_at_depth("pong", 1), 1, 0);
    put("game/gfx/sgc/ping.skill.json", CASTING("pong", 10));
    assert_int_equal(ct_assets_reload(scratch.assets).count, 2);
    assert_near(damage_at_depth("ping", 2), 10, 0);
    assert_near(damage_at_depth("pong", 1), 10, 0);
    put("game/gfx/sgc/pong.skill.json", CASTING("ping", 20));
    assert_int_equal(ct_assets_reload(scratch.assets).count, 2);
    assert_near(damage_at_depth("ping", 1), 20, 0);
    assert_near(damage_at_depth("pong", 2), 20, 0);
}

TEST(a_broken_save_of_a_skill_that_another_casts_keeps_the_last_good_version) {
    put("game/gfx/sgc/ping.skill.json", CASTING("pong", 1));
    put("game/gfx/sgc/pong.skill.json", CASTING("ping", 2));
    mount("game");
    assert_near(damage_at_depth("ping", 1), 2, 0);
    put("game/gfx/sgc/pong.skill.json", "{\n\"shot\": {");
    const ct_changes changes = ct_assets_reload(scratch.assets);
    assert_contains(changes.items[changes.count - 1].error->message, "pong.skill.json:2");
    assert_near(damage_at_depth("ping", 1), 2, 0);
    put("game/gfx/sgc/pong.skill.json", CASTING("ping", 30));
    ct_assets_reload(scratch.assets);
    assert_near(damage_at_depth("ping", 1), 30, 0);
}

TEST(a_save_reloads_its_users_and_a_broken_one_keeps_the_last_good_version) {
    put("game/gfx/sgc/bolt.skill.json", SKILL);
    put("game/gfx/a.effect.json", LASTING(1000));
    mount("game");
    ct_world *world = ct_world_create(NULL, NULL);
    ct_instance playing = ct_effect_start(
        world, &(ct_instance_def){.effect = ct_assets_effect(scratch.assets, "a", NULL)}, NULL);
    assert_near(hit_duration(), 1000, 0);
    ct_world_step(world, 0);
    ct_world_step(world, 400);
    assert_int_equal(ct_assets_reload(scratch.assets).count, 0);

    put("game/gfx/a.effect.json", "{\n\"elements\": [");
    ct_changes changes = ct_assets_reload(scratch.assets);
    assert_int_equal(changes.count, 1);
    assert_int_equal(changes.items[0].error->line, 2);
    assert_near(hit_duration(), 1000, 0);

    put("game/gfx/a.effect.json", LASTING(500));
    assert_int_equal(ct_assets_reload(scratch.assets).count, 2);
    assert_near(hit_duration(), 500, 0);
    ct_world_step(world, 90);
    assert_true(ct_instance_exists(world, playing));
    ct_world_step(world, 20);
    assert_false(ct_instance_exists(world, playing));
    ct_world_destroy(world);

    assert_int_equal(
        ct_assets_substitute(scratch.assets, "a", LASTING(70), strlen(LASTING(70)), NULL), CT_OK);
    assert_int_equal(ct_assets_substitute(scratch.assets, "a", "{", 1, NULL), CT_ERROR_INVALID);
    assert_near(hit_duration(), 70, 0);
    assert_int_equal(ct_assets_substitute(scratch.assets, "a", NULL, 0, NULL), CT_OK);
    assert_near(hit_duration(), 500, 0);
}

TEST(reloading_finds_files_that_were_missing_and_saved_textures) {
    put("game/gfx/sgc/bolt.skill.json", SKILL);
    mount("game");
    assert_near(hit_duration(), 0, 0);
    put("game/gfx/a.effect.json", LASTING(500));
    put("game/gfx/textures/other.png", "");
    ct_assets_reload(scratch.assets);
    assert_near(hit_duration(), 500, 0);
    for (int i = 0; i < 2; i++) {
        ct_assets_reload(scratch.assets);
        put("game/gfx/textures/t.png", i ? "second" : "first");
        ct_changes changes = ct_assets_reload(scratch.assets);
        assert_int_equal(changes.count, 1);
        assert_int_equal(changes.items[0].kind, CT_ASSET_TEXTURE);
        assert_string_equal(changes.items[0].path, "gfx/textures/t.png");
        ct_file file;
        assert_int_equal(
            ct_assets_open_reference(scratch.assets, CT_FOLDER_TEXTURES, "t.png", &file, NULL),
            CT_OK);
        ct_assets_close_file(scratch.assets, &file);
    }
}

TEST(a_saved_rig_is_loaded_again) {
    put("a.rig.json", "{\"kind\": \"rig\", \"joints\": [{\"name\": \"hip\"}]}");
    const ct_rig *old = ct_assets_rig(scratch.assets, "a.rig.json", NULL);
    put("a.rig.json", "{\"kind\": \"rig\", \"joints\": [{\"name\": \"pelvis\"}]}");
    assert_int_equal(ct_assets_reload(scratch.assets).count, 1);
    const ct_rig *rig = ct_assets_rig(scratch.assets, "a.rig.json", NULL);
    assert_string_equal(ct_rig_get_def(rig)->joints[0].name, "pelvis");
    assert_string_equal(ct_rig_get_def(old)->joints[0].name, "hip");
}

#define HOLDING(path) "{\"elements\": [{\"type\": \"container\", \"effect\": \"" path "\"}]}"

TEST(a_save_that_closes_a_circle_is_cut_there_and_leaks_nothing) {
    allocation_counts counts = {0};
    ct_assets *assets = ct_assets_create(
        &(ct_assets_def){.allocator = counting_allocator(&counts), .reporter.warn = hear}, NULL);
    put("gfx/a.effect.json", LASTING(1000));
    put("gfx/b.effect.json", HOLDING("a.gfx"));
    put("gfx/c.effect.json", HOLDING("b.gfx"));
    assert_non_null(ct_assets_effect(assets, "gfx/c.effect.json", NULL));
    put("gfx/a.effect.json", HOLDING("c.gfx"));
    assert_int_equal(ct_assets_reload(assets).count, 3);
    ct_assets_destroy(assets);
    assert_int_equal(counts.live, 0);
    assert_int_equal(scratch.warnings, 1);
    assert_non_null(strstr(scratch.warning.message, "inside itself"));
}

TEST(streaming_a_cached_skill_never_replaces_the_effects_that_it_shares) {
    static const char other[] = "{\"fly\": {\"effect\": \"b.gfx\"}}";
    ct_assets *assets = open_game((ct_assets_def){0});
    ct_assets_skill(assets, "bolt", NULL);
    ct_skill_release(ct_assets_stream_skill(assets, "bolt", NULL));
    assert_int_equal(ct_assets_substitute(assets, "bolt", other, strlen(other), NULL), CT_OK);
    assert_int_equal(ct_assets_update(assets).count, 1);
    assert_string_equal(ct_assets_name_of(assets, ct_assets_effect(assets, "a", NULL)),
                        "vfs/gfx/a.effect.json");
    ct_assets_destroy(assets);
}

TEST(an_effect_whose_assets_go_before_it_loads_ends) {
    ct_assets *assets = open_game((ct_assets_def){0});
    ct_world *world = ct_world_create(NULL, NULL);
    const ct_effect *effect = ct_assets_stream_effect(assets, "a", NULL);
    ct_instance playing = ct_effect_start(world, &(ct_instance_def){.effect = effect}, NULL);
    ct_effect_release(effect);
    ct_assets_destroy(assets);
    for (int i = 0; i < 3; i++) ct_world_step(world, 10);
    assert_false(ct_instance_exists(world, playing));
    ct_world_destroy(world);
}

RUN_TESTS(scratch_test(a_saved_rig_is_loaded_again),
          scratch_test(a_save_reaches_every_copy_among_skills_that_cast_each_other),
          scratch_test(a_broken_save_of_a_skill_that_another_casts_keeps_the_last_good_version),
          scratch_test(a_save_that_closes_a_circle_is_cut_there_and_leaks_nothing),
          cmocka_unit_test(streaming_a_cached_skill_never_replaces_the_effects_that_it_shares),
          cmocka_unit_test(an_effect_whose_assets_go_before_it_loads_ends),
          cmocka_unit_test(a_cast_hits_on_time_whenever_its_effects_load),
          cmocka_unit_test(a_game_that_streams_replays_from_its_files_alone),
          cmocka_unit_test(a_late_effect_joins_at_its_age_and_again_after_a_rollback),
          cmocka_unit_test(a_job_on_another_thread_shares_the_cache_with_blocking_calls),
          cmocka_unit_test(the_budget_drops_only_what_nothing_holds),
          cmocka_unit_test(streaming_survives_every_failed_allocation),
          scratch_test(a_save_reloads_its_users_and_a_broken_one_keeps_the_last_good_version),
          scratch_test(reloading_finds_files_that_were_missing_and_saved_textures))
