/* Stored bytes find a file that has changed since a release, by the hash that it had then. */
#define _XOPEN_SOURCE 700

#include "cantrip/cantrip.h"
#include "cantrip/document.h"

#include "assets/scratch.h"

enum { STEP_MS = 20, AGE_MS = 500 };

static struct {
    char bytes[1 << 16];
    size_t size;
} kept;

static void keep(const void *bytes, size_t size) {
    assert_in_range(size, 1, sizeof kept.bytes);
    memcpy(kept.bytes, bytes, kept.size = size);
}

static void keep_snapshot(ct_world *world) {
    ct_snapshot *snapshot = ct_snapshot_create(world);
    assert_int_equal(ct_world_save(world, snapshot, NULL), CT_OK);
    size_t size;
    const void *bytes = ct_snapshot_bytes(snapshot, &size);
    keep(bytes, size);
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(world);
}

static void start_again(void) {
    ct_assets_destroy(scratch.assets);
    scratch.assets = ct_assets_create(&(ct_assets_def){.reporter = {.warn = hear}}, NULL);
    mount("library");
}

static void release(const char *name) {
    start_again();
    ct_buffer text;
    assert_int_equal(ct_assets_add_release(scratch.assets, name, &text, NULL), CT_OK);
    put("library/" CT_CONTENT_HASHES_PATH, text.bytes);
    ct_buffer_free(&text);
}

/* One particle that flies along z. */
static void put_spark(int speed) {
    char text[256];
    snprintf(text, sizeof text,
             "{\"elements\": [{\"type\": \"point_emitter\", \"burst\": 1, \"rate\": 0, "
             "\"angle\": 0, \"speed\": %d, \"life_ms\": %d}]}",
             speed, 1000 + speed * 100);
    put("library/gfx/spark.effect.json", text);
}

static void keep_effect(const char *name) {
    ct_world *world = ct_world_create(NULL, NULL);
    const ct_effect *effect = ct_assets_effect(scratch.assets, name, NULL);
    ct_effect_start(world, &(ct_instance_def){.effect = effect}, NULL);
    while (ct_world_time_ms(world) < AGE_MS) ct_world_step(world, STEP_MS);
    keep_snapshot(world);
}

/* The speed of the kept spark, going by where it is when restored; 0 if that is refused. */
static double restored_speed(const char *name) {
    const ct_effect *effect = ct_assets_effect(scratch.assets, name, NULL);
    ct_definitions given = {.effects = &effect, .effect_count = 1};
    ct_world *world = ct_world_create(NULL, NULL);
    double speed = 0;
    if (ct_world_restore_bytes(world, kept.bytes, kept.size, &given, &scratch.error) == CT_OK) {
        ct_world_step(world, STEP_MS);
        const ct_draw_list *list = ct_world_draw_list(world);
        assert_int_equal(list->quad_count, 1);
        speed = list->quads[0].center.z * 1000 / AGE_MS;
    }
    ct_world_destroy(world);
    return speed;
}

TEST(a_successor_of_the_same_layout_is_played_again_to_its_age) {
    put_spark(2);
    release("1");
    keep_effect("gfx/spark.effect.json");
    put_spark(6);
    start_again();
    assert_near(restored_speed("gfx/spark.effect.json"), 6, 0.3);
}

TEST(a_version_that_was_never_released_is_refused) {
    put_spark(2);
    release("1");
    put_spark(4);
    start_again();
    keep_effect("gfx/spark.effect.json");
    put_spark(6);
    start_again();
    assert_near(restored_speed("gfx/spark.effect.json"), 0, 0);
    assert_contains(scratch.error.message, "other assets");
}

TEST(an_unlisted_effect_is_found_by_each_release_of_those_that_it_nests) {
    enum { RELEASES = 3 };
    put("game/gfx/mine.effect.json",
        "{\"elements\": [{\"type\": \"container\", \"effect\": \"middle.effect.json\"},"
        "{\"type\": \"container\", \"effect\": \"quiet.effect.json\"}]}");
    put("game/gfx/middle.effect.json",
        "{\"elements\": [{\"type\": \"container\", \"effect\": \"spark.effect.json\"}]}");
    for (int saved = 0; saved < RELEASES; saved++) {
        remove("library/" CT_CONTENT_HASHES_PATH);
        for (int i = 0; i < RELEASES; i++) {
            put_spark(1 + i);
            put("library/gfx/quiet.effect.json",
                i < 2 ? "{\"elements\": [{\"type\": \"light\"}]}"
                      : "{\"elements\": [{\"type\": \"light\", \"range\": 3}]}");
            release((char[]){(char)('a' + i), 0});
            if (i == saved) keep_effect("game/gfx/mine.effect.json");
        }
        put_spark(6);
        start_again();
        assert_near(restored_speed("game/gfx/mine.effect.json"), 6, 0.5);
    }
}

TEST(a_rig_with_other_joints_starts_at_rest) {
    put("library/models/a.rig.json", "{\"joints\": [{\"name\": \"a\", \"position\": [0, 1, 0]}]}");
    release("1");
    ct_world *world = ct_world_create(NULL, NULL);
    const ct_rig *rig = ct_assets_rig(scratch.assets, "a", NULL);
    ct_actor actor = ct_actor_create(world, &(ct_actor_def){.rig = rig, .position = {5, 0, 0}});
    ct_transform raised = ct_transform_of(ct_vec3_of(0, 9, 0), ct_quat_identity(), 1);
    assert_int_equal(ct_actor_set_pose(world, actor, &raised, 1), CT_OK);
    keep_snapshot(world);

    put("library/models/a.rig.json", "{\"joints\": [{\"name\": \"root\"}, {\"name\": \"a\", "
                                     "\"parent\": \"root\", \"position\": [0, 2, 0]}]}");
    start_again();
    rig = ct_assets_rig(scratch.assets, "a", NULL);
    world = ct_world_create(NULL, NULL);
    ct_world_restore_bytes(world, kept.bytes, kept.size,
                           &(ct_definitions){.rigs = &rig, .rig_count = 1}, &scratch.error);
    assert_string_equal(scratch.error.message, "");
    ct_transform joint;
    assert_true(ct_actor_get_place(world, actor, ct_rig_find(rig, "a"), &joint));
    assert_vec3(joint.origin, 5, 2, 0, 1e-6);
    ct_world_destroy(world);
}

static void put_bolt(int speed) {
    char text[256];
    snprintf(text, sizeof text,
             "{\"fly\": {\"effect\": \"spark.effect.json\"}, \"hit\": {\"effect\": "
             "\"spark.effect.json\"}, \"motion\": {\"type\": \"linear\", \"speed\": %d}}",
             speed);
    put("library/gfx/sgc/bolt.skill.json", text);
    put_spark(speed);
}

/* The recording begins before the cast, or in flight; the skill is loaded, or streamed. */
TEST(a_recording_of_this_release_plays_on_with_a_changed_skill) {
    put_bolt(8);
    release("1");
    for (int way = 0; way < 4; way++) {
        bool in_flight = way & 1, streamed = way & 2;
        put_bolt(8);
        start_again();
        ct_world *world = ct_world_create(NULL, NULL);
        const ct_skill *skill =
            (streamed ? ct_assets_stream_skill : ct_assets_skill)(scratch.assets, "bolt", NULL);
        if (!in_flight) ct_world_start_recording(world, "", NULL);
        ct_cast(world, &(ct_cast_def){.skill = skill,
                                      .origin = &(ct_vec3){0, 0, 0},
                                      .point = &(ct_vec3){0, 0, 8}});
        for (int step = 0; step < 150; step++) {
            if (step == 15 && in_flight) ct_world_start_recording(world, "", NULL);
            if (step == 20) ct_assets_update(scratch.assets);
            ct_world_step(world, STEP_MS);
        }
        size_t size;
        const void *bytes = ct_world_recording_bytes(world, &size, NULL);
        keep(bytes, size);
        ct_world_destroy(world);
        if (streamed) ct_skill_release(skill);

        put_bolt(5);
        start_again();
        skill = ct_assets_skill(scratch.assets, "bolt", NULL);
        ct_replay_def def = {.bytes = kept.bytes,
                             .size = kept.size,
                             .definitions = {.skills = &skill, .skill_count = 1}};
        ct_replay *replay = ct_replay_create(&def, &scratch.error);
        assert_string_equal(scratch.error.message, "");
        int hits = 0;
        while (ct_replay_step(replay, &scratch.error)) {
            ct_events events = ct_world_events(ct_replay_world(replay));
            for (int i = 0; i < events.count; i++) hits += events.items[i].type == CT_EVENT_HIT;
        }
        assert_string_equal(scratch.error.message, "");
        assert_int_equal(hits, 1);
        ct_replay_destroy(replay);
    }
}

RUN_TESTS(scratch_test(a_successor_of_the_same_layout_is_played_again_to_its_age),
          scratch_test(a_version_that_was_never_released_is_refused),
          scratch_test(an_unlisted_effect_is_found_by_each_release_of_those_that_it_nests),
          scratch_test(a_rig_with_other_joints_starts_at_rest),
          scratch_test(a_recording_of_this_release_plays_on_with_a_changed_skill))
