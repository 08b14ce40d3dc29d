/* A recording that begins while an addon's shot is 200 ms into a flight of 10 m at 10 m/s. Its hit
 * effect lasts 300 ms. No definitions are given to the replay. */
#include "base/definition.h"
#include "cantrip/recording.h"
#include "stored/stored.h"
#include "support/firing_range.h"

#define SAMPLE VERSION_2 "/addon.ctrec"
enum { STEP_MS = 20 };

static void write_sample(void) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.motion.speed = 10;
    def.flight_ms = 3000;
    def.fly.from.hook = "hand";
    def.hit.effect.effect = range_effect(600, 2);
    range_fire(&def, ct_vec3_of(0, 0, 10));
    ((ct_definition *)range.skill)->of_addon = true;
    ((ct_definition *)def.hit.effect.effect)->of_addon = true;
    range_step(STEP_MS, 10);
    ct_world_start_recording(range.world, NULL, NULL);
    range_step(STEP_MS, 70);
    size_t size;
    const void *recorded = ct_world_recording_bytes(range.world, &size, NULL);
    store(SAMPLE, recorded, size);
}

TEST(a_recording_of_version_2_still_holds_an_addons_skill) {
    if (getenv("CANTRIP_WRITE_SAMPLES")) write_sample();
    const stored_file *file = fetch(SAMPLE);
    ct_error error = {0};
    ct_replay *replay =
        ct_replay_create(&(ct_replay_def){.bytes = file->bytes, .size = file->size}, &error);
    assert_string_equal(error.message, "");
    double hit_ms = 0, finished_ms = 0;
    while (ct_replay_step(replay, NULL)) {
        ct_events events = ct_world_events(ct_replay_world(replay));
        for (int i = 0; i < events.count; i++) {
            double now_ms = ct_replay_get_progress(replay).time_ms;
            if (events.items[i].type == CT_EVENT_HIT) hit_ms = now_ms;
            if (events.items[i].type == CT_EVENT_FINISHED) finished_ms = now_ms;
        }
    }
    assert_near(hit_ms, 800, STEP_MS);
    assert_near(finished_ms - hit_ms, 300, STEP_MS);
    ct_replay_destroy(replay);
}

RUN_TESTS(cmocka_unit_test(a_recording_of_version_2_still_holds_an_addons_skill))
