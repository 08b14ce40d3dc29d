/* Seeded melees of every kind of free shot, among actors who run in straight lines. */
#include "base/hash.h"
#include "cantrip/recording.h"
#include "skill/free/shooting.h"
#include "support/counting_allocator.h"

#include <stdlib.h>
#include <string.h>

enum { ACTORS = 30, SKILLS = 7, MOST_HITS = 4096, SEEDS = 12 };

static const ct_skill *skills[SKILLS];
static planes room = {{{{1, 0, 0}, -14}, {{-1, 0, 0}, -14}, {{0, 0, 1}, -14}, {{0, 0, -1}, -14}},
                      .count = 4};

static int make_skills(void **state) {
    (void)state;
    ct_skill_def defs[SKILLS];
    for (int i = 0; i < SKILLS; i++) {
        defs[i] = free_skill(i < 4 ? CT_SHOT_PROJECTILE : i == 4 ? CT_SHOT_BEAM : CT_SHOT_AREA);
        defs[i].fire_delay_ms = 37 * i;
        defs[i].fly.effect.effect = range_effect(-1, 1);
        defs[i].shot.life_ms = 1500;
    }
    defs[0].cluster = (ct_cluster_def){3, .interval_ms = 45};
    defs[0].shot.scatter = 0.2f;
    defs[0].shot.pierce = defs[0].shot.bounces = 3;
    defs[1].shot.gravity = 12;
    defs[1].shot.lob = CT_LOB_GROUND;
    defs[1].shot.bounces = 2;
    defs[2].shot.turn_rate = 4;
    defs[2].shot.pierce = 1;
    defs[3].shot.returns = true;
    defs[3].shot.range = 6;
    defs[3].shot.pierce = CT_ENDLESS;
    defs[4].hold = ct_hold_default(CT_HOLD_CHANNEL);
    defs[4].hold.max_ms = 950;
    defs[4].hold.effect.effect = range_effect(-1, 1);
    defs[5].shot.center = CT_CENTER_GROUND;
    defs[5].shot.tick_ms = 333;
    defs[6].shot.center = CT_CENTER_CASTER;
    defs[6].shot.radius = 4;
    defs[6].shot.slash = CT_SLASH_LEFTWARD;
    for (int i = 0; i < SKILLS; i++) {
        const ct_trigger_def split = {CT_ON_END, .skill = skills[0], .damage = 3, .radius = 2};
        defs[i].triggers = &split;
        defs[i].trigger_count = i == 1;
        skills[i] = ct_skill_create(&defs[i], NULL, NULL);
    }
    return 0;
}

static int release_skills(void **state) {
    (void)state;
    for (int i = 0; i < SKILLS; i++) ct_skill_release(skills[i]);
    return 0;
}

static ct_vec3 place_of(uint64_t seed, int actor, double ms) {
    ct_random random = ct_random_seed(seed, (uint64_t)actor);
    const ct_vec3 start = ct_vec3_scale(ct_vec3_flat(ct_random_in_cube(&random)), 8);
    return ct_vec3_add_scaled(start, ct_vec3_flat(ct_random_in_cube(&random)),
                              2 * (float)(fmin(ms, 3000) / 1000));
}

static float swell(void *user, ct_vec3 point, ct_vec3 *normal) {
    (void)user;
    *normal = ct_vec3_unit(ct_vec3_of(-0.02f, 1, 0));
    return 0.02f * point.x;
}

static ct_world_def settings_of(uint64_t seed) {
    return (ct_world_def){seed, .ground.height = seed % 2 ? swell : NULL,
                          .level = {sweep_planes, .user = &room}};
}

static void cast_all(ct_world *world, uint64_t seed) {
    for (int i = 0; i < ACTORS; i++) {
        const ct_vec3 aim = place_of(seed, (i + 7) % ACTORS, 300);
        ct_cast(world,
                &(ct_cast_def){skills[i % SKILLS], ct_actor_from_game_id((uint64_t)i + 1),
                               .aim = &aim, .aim_mode = CT_AIM_LEVEL,
                               .parameters = &(ct_named_number){"power", 2}, .parameter_count = 1});
    }
}

static ct_world *open_melee(ct_world_def def) {
    ct_world *world = ct_world_create(&def, NULL);
    for (int i = 0; i < ACTORS; i++) {
        ct_actor_create(world, &(ct_actor_def){.position = place_of(def.seed, i, 0),
                                               .bounds = BODY,
                                               .game_id = (uint64_t)i + 1,
                                               .team = i % 3});
    }
    return world;
}

static void step_melee(ct_world *world, uint64_t seed, double step_ms) {
    for (int i = 0; i < ACTORS; i++) {
        ct_actor_move(world, ct_actor_from_game_id((uint64_t)i + 1),
                      place_of(seed, i, ct_world_time_ms(world) + step_ms), ct_quat_identity());
    }
    ct_world_step(world, step_ms);
}

typedef struct hits {
    ct_event items[MOST_HITS];
    int count;
} hits;

static void play_at(uint64_t seed, int rate, hits *log) {
    ct_world *world = open_melee(settings_of(seed));
    cast_all(world, seed);
    double latest_ms = 0;
    log->count = 0;
    for (int step = 0; step < 3 * rate; step++) {
        step_melee(world, seed, 1000.0 / rate);
        const ct_events events = ct_world_events(world);
        for (const ct_event *event = events.items; event < events.items + events.count; event++) {
            assert_true(event->time_ms >= latest_ms - 1e-9);
            latest_ms = event->time_ms;
            if (event->type == CT_EVENT_DAMAGE && log->count < MOST_HITS)
                log->items[log->count++] = *event;
        }
    }
    ct_world_destroy(world);
}

TEST(the_same_actors_are_hit_in_the_same_order_from_15_to_240_steps_a_second) {
    static hits usual, other;
    const int rates[] = {15, 24, 30, 50, 144, 240};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        play_at(seed, 60, &usual);
        assert_in_range(usual.count, 60, MOST_HITS - 1);
        for (size_t r = 0; r < sizeof rates / sizeof *rates; r++) {
            play_at(seed, rates[r], &other);
            assert_int_equal(other.count, usual.count);
            for (int i = 0; i < usual.count; i++) {
                assert_int_equal(other.items[i].target.id, usual.items[i].target.id);
                assert_int_equal(other.items[i].serial, usual.items[i].serial);
                assert_near(other.items[i].time_ms, usual.items[i].time_ms, 0.5);
            }
        }
    }
}

static uint64_t play_on(ct_world *world, uint64_t seed, int steps) {
    uint64_t hash = 0;
    for (int i = 0; i < steps; i++) {
        step_melee(world, seed, 20);
        hash = ct_hash_number(hash, ct_world_gameplay_hash(world));
    }
    return hash;
}

TEST(a_snapshot_of_any_moment_plays_on_alike_here_and_from_its_bytes_elsewhere) {
    const ct_definitions all = {.skills = skills, .skill_count = SKILLS};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ct_world *world = open_melee(settings_of(seed));
        ct_world_def plain = settings_of(seed);
        ct_world *other = ct_world_create(&plain, NULL);
        ct_snapshot *snapshot = ct_snapshot_create(world);
        cast_all(world, seed);
        play_on(world, seed, 7 * (int)seed);
        (seed / 2 % 2 ? ct_world_save : ct_world_save_gameplay)(world, snapshot, NULL);
        const uint64_t expected = play_on(world, seed, 100);
        assert_int_equal(ct_world_restore(world, snapshot, NULL), CT_OK);
        assert_int_equal(play_on(world, seed, 100), expected);
        size_t size;
        const void *bytes = ct_snapshot_bytes(snapshot, &size);
        assert_int_equal(ct_world_restore_bytes(other, bytes, size, &all, NULL), CT_OK);
        assert_int_equal(play_on(other, seed, 100), expected);
        ct_snapshot_destroy(snapshot);
        ct_world_destroy(world);
        ct_world_destroy(other);
    }
}

TEST(a_replay_needs_neither_the_level_nor_the_ground_even_after_a_rollback) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        ct_world_def settings = settings_of(seed);
        settings.level.no_ground = seed == 2;
        ct_world *world = open_melee(settings);
        ct_snapshot *snapshot = ct_snapshot_create(world);
        ct_world_start_recording(world, NULL, NULL);
        cast_all(world, seed);
        play_on(world, seed, 20);
        ct_world_save_gameplay(world, snapshot, NULL);
        play_on(world, seed + 1, 8);
        ct_world_restore(world, snapshot, NULL);
        ct_cast_predict(world, &(ct_cast_def){skills[1], .caster = ct_actor_from_game_id(1)}, 20,
                        NULL, 0, NULL);
        play_on(world, seed, 100);
        ct_replay_def def = {.definitions = {.skills = skills, .skill_count = SKILLS}};
        ct_error error = {0};
        def.bytes = ct_world_recording_bytes(world, &def.size, NULL);
        ct_replay *replay = ct_replay_create(&def, &error);
        const int calls = room.calls;
        ct_replay_seek(replay, INFINITY, &error);
        assert_string_equal(error.message, "");
        assert_int_equal(ct_world_gameplay_hash(ct_replay_world(replay)),
                         ct_world_gameplay_hash(world));
        assert_int_equal(room.calls, calls);
        ct_replay_destroy(replay);
        ct_snapshot_destroy(snapshot);
        ct_world_destroy(world);
    }
}

TEST(a_steady_melee_allocates_nothing) {
    allocation_counts counts = {0};
    ct_world_def def = settings_of(3);
    def.allocator = counting_allocator(&counts);
    ct_world *world = open_melee(def);
    ct_snapshot *start = ct_snapshot_create(world);
    ct_world_save_gameplay(world, start, NULL);
    long made = 0;
    for (int round = 0; round < 3; round++) {
        ct_world_restore(world, start, NULL);
        made = counts.made;
        cast_all(world, 3);
        play_on(world, 3, 200);
    }
    assert_int_equal(counts.made, made);
    ct_snapshot_destroy(start);
    ct_world_destroy(world);
    assert_int_equal(counts.live, 0);
}

TEST(whichever_allocation_fails_the_melee_ends_and_leaks_nothing) {
    for (long fail_at = 1, made = 2; fail_at < made; fail_at++) {
        allocation_counts counts = {0};
        ct_world_def def = settings_of(1);
        def.allocator = counting_allocator(&counts);
        ct_world *world = open_melee(def);
        const long before = counts.made;
        counts.fail_at = before + fail_at;
        counts.keeps_failing = fail_at % 2;
        cast_all(world, 1);
        for (int i = 0; i < 12; i++) step_melee(world, 1, 100);
        if (fail_at % 2 == 0 || made == 2) made = counts.made - before + 2;
        counts.fail_at = 0;
        counts.keeps_failing = false;
        for (int i = 0; i < 8; i++) step_melee(world, 1, 1000);
        assert_int_equal(ct_world_get_stats(world).attacks, 0);
        ct_world_destroy(world);
        assert_int_equal(counts.live, 0);
    }
}

TEST(forged_bytes_are_refused_or_play_on_safely) {
    const uint32_t odd[] = {0,          1,          255,        0x10000,    0x7F7FFFFF, 0x7F800000,
                            0x7FC00000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF};
    const ct_definitions all = {.skills = skills, .skill_count = SKILLS};
    ct_world *world = open_melee(settings_of(1));
    ct_snapshot *snapshot = ct_snapshot_create(world);
    cast_all(world, 1);
    play_on(world, 1, 9);
    ct_world_save_gameplay(world, snapshot, NULL);
    size_t size;
    const void *bytes = ct_snapshot_bytes(snapshot, &size);
    unsigned char *forged = malloc(size);
    ct_random random = ct_random_seed(1, 1);
    int refused = 0;
    for (int i = 0; i < 3000; i++) {
        memcpy(forged, bytes, size);
        const size_t at = size - 4 * (size_t)(1 + ct_random_below(&random, (uint32_t)size / 6));
        memcpy(forged + at, &odd[ct_random_below(&random, sizeof odd / sizeof *odd)], 4);
        const uint64_t checksum = ct_hash_bytes(0, forged + 16, size - 16);
        memcpy(forged + 8, &checksum, sizeof checksum);
        const bool opens = ct_world_restore_bytes(world, forged, size, &all, NULL) == CT_OK;
        refused += !opens;
        for (int step = 0; opens && step < 3; step++) ct_world_step(world, 100);
    }
    assert_in_range(refused, 300, 2700);
    free(forged);
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(world);
}

TEST(a_prediction_is_what_then_happens_if_everyone_stands_still) {
    for (int k = 0; k < SKILLS; k++) {
        ct_world *world = open_melee(settings_of(5));
        const ct_cast_def def = {skills[k], ct_actor_from_game_id(1),
                                 .target = ct_actor_from_game_id(9)};
        const uint64_t before = ct_world_hash(world);
        ct_prediction told[8];
        ct_vec3 path[256];
        const int shots = ct_cast_predict(world, &def, 20, told, 8, NULL);
        const int points = ct_cast_predict_path(world, &def, 20, path, 256, NULL);
        assert_int_equal(ct_world_hash(world), before);
        assert_in_range(points, 2, 256);
        assert_vec3_near(path[points - 1], told[0].position, 0);
        const ct_attack attack = ct_cast(world, &def);
        ct_attack_release(world, attack);
        int finished = 0;
        while (ct_attack_exists(world, attack)) {
            ct_world_step(world, 20);
            const ct_events events = ct_world_events(world);
            for (const ct_event *event = events.items; event < events.items + events.count;
                 event++) {
                const ct_prediction *own = event->serial ? &told[event->serial - 1] : told;
                if (event->type == CT_EVENT_FLYING) assert_near(event->time_ms, own->launch_ms, 0);
                if (event->type == CT_EVENT_HIT)
                    assert_true(own->hit_ms >= 0 && event->time_ms >= own->hit_ms);
                if (event->type != CT_EVENT_FINISHED) continue;
                assert_int_equal(event->cause, own->cause);
                assert_vec3_near(event->position, own->position, 0);
                finished++;
            }
        }
        assert_int_equal(finished, shots);
        ct_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_actors_are_hit_in_the_same_order_from_15_to_240_steps_a_second),
        cmocka_unit_test(a_snapshot_of_any_moment_plays_on_alike_here_and_from_its_bytes_elsewhere),
        cmocka_unit_test(a_replay_needs_neither_the_level_nor_the_ground_even_after_a_rollback),
        cmocka_unit_test(a_steady_melee_allocates_nothing),
        cmocka_unit_test(whichever_allocation_fails_the_melee_ends_and_leaks_nothing),
        cmocka_unit_test(forged_bytes_are_refused_or_play_on_safely),
        cmocka_unit_test(a_prediction_is_what_then_happens_if_everyone_stands_still)};
    return cmocka_run_group_tests(tests, make_skills, release_skills);
}
