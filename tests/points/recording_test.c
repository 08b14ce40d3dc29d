/* Recordings of a world whose addon makes skills and effects as it goes. */
#include "cantrip/points.h"

#include "base/hash.h"
#include "fields/implied.h"
#include "hooks/support/harness.h"
#include "support/counting_allocator.h"
#include "support/parade.h"
#include "world/envelope.h"

#include <stdlib.h>

enum { STEPS = 90, ECHO_TAG = 1000, BURST_MS = 345 };

static parade show;
static const ct_runtime *runtime;
/* The addon's: for each skill of the parade, one that its impacts cast. */
static const ct_skill *echoes[PARADE_SKILLS];

static bool climb(ct_flight *flight) {
    flight->position.y += flight->step_ms * runtime->flight_setting(flight, "rate", 0);
    return flight->flown_ms > 200;
}

static const ct_motion_class CLIMB = {.name = "climb", .step = climb};

static const ct_effect *make_burst(int span_ms) {
    ct_element_def element = ct_element_default();
    element.life_ms = ct_constant((float)span_ms);
    ct_effect_def def = ct_effect_default();
    def.elements = &element;
    def.element_count = 1;
    def.speed = 1.3f;
    return runtime->effect_create(&def, NULL, NULL);
}

/* As in a copy of a skill whose file gives an area only its size. */
static void imply_area(ct_skill_def *def) {
    def->area.enabled = false;
    def->area.half_extents = ct_vec3_of(3, 3, 3);
    def->implied = 1;
    while (def->implied && !ct_skill_spelled_out(def).area.enabled) def->implied <<= 1;
    assert_true(def->implied);
}

static const ct_skill *make_echo(int index) {
    static const ct_named_number SETTINGS[] = {{"unused", 0}, {"rate", 0.01f}};
    ct_skill_def def = *ct_skill_get_def(show.skills[index]);
    if (index % 3 == 0) {
        def.motion.type = CT_MOTION_CUSTOM;
        def.motion.custom = (ct_custom_motion_def){CLIMB.name, &CLIMB, SETTINGS, 2};
    }
    if (index % 3 == 1) imply_area(&def);
    def.fly.scale *= 0.6f;
    def.fly.to.offset.x = -0.0f;
    def.hit.endless_limit_ms = 200;
    const ct_effect *burst = def.hit.effect.effect = make_burst(index & 1 ? CT_ENDLESS : BURST_MS);
    const ct_skill *echo = runtime->skill_create(&def, NULL, NULL);
    runtime->effect_release(burst);
    return echo;
}

static void cast_echo(void *payload, void *user) {
    (void)user;
    const ct_shot_launch_payload *launch = payload;
    if (launch->tag == ECHO_TAG) return;
    const ct_skill **echo = &echoes[launch->tag % PARADE_SKILLS];
    if (!*echo) *echo = make_echo((int)(launch->tag % PARADE_SKILLS));
    ct_cast_def cast = {*echo, .origin = &launch->source, .point = &launch->destination,
                        .tag = ECHO_TAG};
    runtime->try_cast(launch->at.world, &cast, NULL);
}

/* As in a new process, the addon has made nothing yet. */
static ct_hooks *load_addon(bool offers_motion) {
    ct_hooks *hooks = make_hooks((ct_hooks_def){0});
    ct_runtime_define_points(hooks, NULL);
    const ct_host *host = ct_hooks_host(hooks, NULL);
    runtime = host->find_offer(host, CT_OFFER_RUNTIME, 1, 0);
    if (offers_motion) host->offer(host, &(ct_offer){CT_OFFER_MOTION, 1, &CLIMB}, NULL);
    ct_subscribe(hooks, &(ct_handler_def){CT_POINT_SHOT_LAUNCH, .before = cast_echo}, NULL);
    return hooks;
}

static void unload_addon(ct_hooks *hooks) {
    for (int i = 0; i < PARADE_SKILLS; i++) ct_skill_release(echoes[i]);
    memset(echoes, 0, sizeof echoes);
    ct_hooks_destroy(hooks);
}

typedef struct tape {
    unsigned char *bytes;
    size_t size;
    uint64_t last_hash;
} tape;

/* Rolls back each frame. Every tenth time a change of setting keeps that from being cut out. */
static tape record(int steps_before, int steps) {
    ct_hooks *hooks = load_addon(true);
    ct_world *world = ct_world_create(&(ct_world_def){.hooks = hooks}, NULL);
    ct_snapshot *snapshot = ct_snapshot_create(world);
    parade_script script = {0};
    parade_play(&show, world, &script, steps_before);
    ct_world_start_recording(world, NULL, NULL);
    for (int i = 0; i < steps; i++) {
        parade_script guess = script;
        ct_world_save_gameplay(world, snapshot, NULL);
        parade_play(&show, world, &guess, 2);
        if (i % 10 == 9) parade_set_modifiers(&show, world);
        ct_world_restore(world, snapshot, NULL);
        parade_play(&show, world, &script, 1);
    }
    tape made = {.last_hash = ct_world_gameplay_hash(world)};
    const void *bytes = ct_world_recording_bytes(world, &made.size, NULL);
    made.bytes = memcpy(malloc(made.size), bytes, made.size);
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(world);
    unload_addon(hooks);
    return made;
}

static ct_error play(tape recorded, bool offers_motion, ct_allocator allocator) {
    ct_error error = {0};
    ct_replay_def def = {recorded.bytes, recorded.size, show.all, allocator,
                         .hooks = load_addon(offers_motion)};
    ct_replay *replay = ct_replay_create(&def, &error);
    if (replay && !allocator.user && ct_replay_seek(replay, INFINITY, &error) == CT_OK)
        assert_int_equal(ct_world_gameplay_hash(ct_replay_world(replay)), recorded.last_hash);
    ct_replay_destroy(replay);
    unload_addon(def.hooks);
    return error;
}

TEST(a_recording_opens_whatever_the_addons_had_made_when_it_began) {
    parade_open(&show, 0);
    for (int before = 0; before <= 80; before += 20) {
        tape recorded = record(before, STEPS);
        assert_string_equal(play(recorded, true, (ct_allocator){0}).message, "");
        free(recorded.bytes);
    }
    parade_close(&show);
}

TEST(a_motion_that_no_addon_offers_is_missed_only_if_it_flies_at_the_start) {
    parade_open(&show, 0);
    tape early = record(0, STEPS), late = record(40, 1);
    assert_string_equal(play(early, false, (ct_allocator){0}).message, "");
    assert_int_equal(play(late, false, (ct_allocator){0}).code, CT_ERROR_NOT_FOUND);
    free(early.bytes);
    free(late.bytes);
    parade_close(&show);
}

TEST(damaged_descriptions_and_a_want_of_memory_are_errors_and_leak_nothing) {
    parade_open(&show, 0);
    tape recorded = record(20, 0);
    for (long nth = 1, made = 1; made >= nth - 1; nth += 1 + nth / 100) {
        allocation_counts counts = {.fail_at = nth};
        ct_result code = play(recorded, true, counting_allocator(&counts)).code;
        assert_true(code == CT_OK || code == CT_ERROR_MEMORY);
        assert_int_equal(counts.live, 0);
        made = counts.made;
    }
    int refused = 0;
    for (size_t at = recorded.size - 2500; at < recorded.size; at += 3) {
        recorded.bytes[at] ^= 0x7F;
        uint64_t checksum = ct_hash_bytes(0, recorded.bytes + 16, recorded.size - 16);
        memcpy(recorded.bytes + offsetof(ct_envelope_head, checksum), &checksum, sizeof checksum);
        allocation_counts counts = {0};
        refused += *play(recorded, true, counting_allocator(&counts)).message != 0;
        assert_int_equal(counts.live, 0);
        recorded.bytes[at] ^= 0x7F;
    }
    assert_true(refused > 100);
    free(recorded.bytes);
    parade_close(&show);
}

RUN_TESTS(cmocka_unit_test(a_recording_opens_whatever_the_addons_had_made_when_it_began),
          cmocka_unit_test(a_motion_that_no_addon_offers_is_missed_only_if_it_flies_at_the_start),
          cmocka_unit_test(damaged_descriptions_and_a_want_of_memory_are_errors_and_leak_nothing))
