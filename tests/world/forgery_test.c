/* Stored bytes whose checksum has been mended after the damage. The sanitizers judge these tests
 * too. CANTRIP_FORGERIES raises the number of each kind that is tried. */
#include "support/check.h"
#include "support/parade.h"
#include "world/snapshot.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

static const uint32_t ODD_WORDS[] = {
    0,          1,          2,          7,          255,        0x10000,    0x2020202,
    0x40000000, 0x4F800000, 0x7F7FFFFF, 0x7F800000, 0x7FC00000, 0x7FE00000, 0x7FF00000,
    0x7FFFFFFF, 0x80000000, 0xBF800000, 0xFF7FFFFF, 0xFFE00000, 0xFFFFFFFE, 0xFFFFFFFF};

static parade show;

static int forgeries(void) {
    const char *asked = getenv("CANTRIP_FORGERIES");
    return asked ? (int)strtol(asked, NULL, 10) : 600;
}

static void mend(unsigned char *bytes, size_t size) {
    uint64_t checksum = ct_hash_bytes(0, bytes + 16, size - 16);
    memcpy(bytes + 8, &checksum, sizeof checksum);
}

static uint32_t word_at(const unsigned char *bytes) {
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* Changes one word, and seldom one in the middle of spare room or of a row of fractions. */
static void forge(unsigned char *bytes, size_t from, size_t to, ct_random *random) {
    unsigned char *at = NULL;
    for (int tries = 0; tries < 8; tries++) {
        at = bytes + from + 4 * (size_t)ct_random_below(random, (uint32_t)(to - from) / 4 - 2);
        if (word_at(at + 4) - 1 < 0x2000000 || word_at(at) - 1 < 0x2000000) break;
    }
    uint32_t choice = ct_random_below(random, sizeof ODD_WORDS / sizeof *ODD_WORDS + 2);
    uint32_t word = choice < 2 ? word_at(at) + 2 * choice - 1 : ODD_WORDS[choice - 2];
    memcpy(at, &word, sizeof word);
}

static ct_world *world_for_parade(void) {
    return ct_world_create(&(ct_world_def){.ground.height = parade_ground}, NULL);
}

/* Returns the share that were refused. */
static double try_snapshots(bool presentation) {
    ct_random random = ct_random_seed((uint64_t)forgeries(), presentation);
    ct_world *source = world_for_parade(), *world = world_for_parade();
    ct_snapshot *snapshot = ct_snapshot_create(source);
    parade_script script = {0};
    int refused = 0;
    for (int i = 0; i < forgeries(); i++) {
        if (i % (forgeries() / 20 + 1) == 0) parade_play(&show, source, &script, 5);
        (presentation ? ct_world_save : ct_world_save_gameplay)(source, snapshot, NULL);
        size_t size;
        unsigned char *bytes = (unsigned char *)ct_snapshot_bytes(snapshot, &size);
        ct_snapshot_contents parts = ct_snapshot_contents_of(bytes);
        forge(bytes, presentation ? parts.presentation : sizeof(ct_envelope_head),
              presentation ? parts.addons : size, &random);
        mend(bytes, size);

        uint64_t before = ct_world_gameplay_hash(world);
        ct_error error = {0};
        if (ct_world_restore_bytes(world, bytes, size, &show.all, &error) == CT_OK) {
            parade_script on = script;
            ct_world_draw_list(world);
            parade_play(&show, world, &on, 2);
            ct_world_step(world, 900);
            ct_world_meshes(world, ct_world_draw_list(world));
        } else {
            refused++;
            assert_true(*error.message);
            assert_int_equal(ct_world_gameplay_hash(world), before);
        }
    }
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(source);
    ct_world_destroy(world);
    return (double)refused / forgeries();
}

TEST(forged_gameplay_is_refused_or_can_be_stepped) {
    parade_open(&show, 0);
    double refused = try_snapshots(false);
    assert_true(refused > 0.1 && refused < 0.9);
    parade_close(&show);
}

TEST(forged_effects_are_refused_or_can_be_drawn) {
    parade_open(&show, 0);
    assert_true(try_snapshots(true) < 0.9);
    parade_close(&show);
}

/* They claim to be of another release, so that a changed outcome does not stop them. */
TEST(forged_calls_are_refused_or_can_be_played) {
    parade_open(&show, 0);
    ct_world *world = world_for_parade();
    ct_world_start_recording(world, NULL, NULL);
    parade_play(&show, world, &(parade_script){0}, 12);
    size_t size;
    const void *recorded = ct_world_recording_bytes(world, &size, NULL);
    unsigned char *bytes = malloc(size);
    ct_random random = ct_random_seed((uint64_t)forgeries(), 2);
    int played = 0;
    for (int i = 0; i < forgeries() / 4; i++) {
        memcpy(bytes, recorded, size);
        bytes[offsetof(ct_envelope_head, release)] ^= 1;
        forge(bytes, sizeof(ct_envelope_head) + (size_t)i % 4, size, &random);
        mend(bytes, size);
        ct_error error = {0};
        ct_replay_def def = {.bytes = bytes, .size = size, .definitions = show.all};
        ct_replay *replay = ct_replay_create(&def, &error);
        assert_true(replay || *error.message);
        if (!replay) continue;
        assert_int_equal(ct_replay_seek(replay, INFINITY, NULL), CT_OK);
        ct_world_draw_list(ct_replay_world(replay));
        ct_replay_destroy(replay);
        played++;
    }
    assert_in_range(played, 1, forgeries() / 4 - 1);
    free(bytes);
    ct_world_destroy(world);
    parade_close(&show);
}

RUN_TESTS(cmocka_unit_test(forged_gameplay_is_refused_or_can_be_stepped),
          cmocka_unit_test(forged_effects_are_refused_or_can_be_drawn),
          cmocka_unit_test(forged_calls_are_refused_or_can_be_played))
