#include "base/hash.h"
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/parade.h"
#include "world/envelope.h"

#include <stdlib.h>
#include <string.h>

typedef struct stored {
    unsigned char *bytes;
    size_t size;
} stored;

/* A parade under way. Each has definitions of its own, as another process would. */
typedef struct show {
    parade parade;
    parade_script script;
    ct_world *world;
    ct_snapshot *snapshot;
} show;

static void open_show(show *s, ct_world_def def, int variant, int steps) {
    *s = (show){0};
    parade_open(&s->parade, variant);
    def.ground.height = parade_ground;
    s->world = ct_world_create(&def, NULL);
    s->snapshot = ct_snapshot_create(s->world);
    parade_set_modifiers(&s->parade, s->world);
    parade_play(&s->parade, s->world, &s->script, steps);
}

static void close_show(show *s) {
    ct_snapshot_destroy(s->snapshot);
    ct_world_destroy(s->world);
    parade_close(&s->parade);
}

static void play(show *s, int steps) {
    parade_play(&s->parade, s->world, &s->script, steps);
}

static stored store(show *s, bool whole) {
    assert_int_equal((whole ? ct_world_save : ct_world_save_gameplay)(s->world, s->snapshot, NULL),
                     CT_OK);
    stored copy;
    const void *bytes = ct_snapshot_bytes(s->snapshot, &copy.size);
    copy.bytes = memcpy(calloc(1, copy.size + 1), bytes, copy.size);
    return copy;
}

static ct_result restore(show *s, stored from, ct_error *error) {
    return ct_world_restore_bytes(s->world, from.bytes, from.size, &s->parade.all, error);
}

static void assert_refused(show *s, stored from, ct_result code, const char *reason) {
    uint64_t before = ct_world_hash(s->world);
    ct_error error = {0};
    assert_int_equal(restore(s, from, &error), code);
    assert_contains(error.message, reason);
    assert_int_equal(ct_world_hash(s->world), before);
}

/* Changes one word of the envelope, and mends the checksum. */
static void set_head(stored snapshot, size_t offset, uint32_t value) {
    memcpy(snapshot.bytes + offset, &value, sizeof value);
    uint64_t checksum = ct_hash_bytes(0, snapshot.bytes + 16, snapshot.size - 16);
    memcpy(snapshot.bytes + 8, &checksum, sizeof checksum);
}

TEST(another_world_goes_on_from_the_bytes_whatever_it_did_before) {
    for (int moment = 1; moment < 100; moment += 23) {
        show first, second;
        open_show(&first, (ct_world_def){.seed = 5}, 0, moment);
        open_show(&second, (ct_world_def){.seed = 6}, 0, 0);
        ct_effect_start(second.world, &(ct_instance_def){.effect = second.parade.effects[20]},
                        NULL);
        ct_cast(second.world, &(ct_cast_def){.skill = second.parade.skills[9],
                                             .origin = &(ct_vec3){0},
                                             .point = &(ct_vec3){1, 0, 0}});
        play(&second, 93 - moment);
        stored saved = store(&first, true);
        assert_int_equal(restore(&second, saved, NULL), CT_OK);
        second.script = first.script;
        for (int i = 0; i < 40; i++) {
            assert_int_equal(ct_world_hash(second.world), ct_world_hash(first.world));
            play(&first, 1);
            play(&second, 1);
        }
        free(saved.bytes);
        close_show(&first);
        close_show(&second);
    }
}

TEST(damage_other_assets_a_later_version_and_too_little_room_are_refused) {
    show source, twin, stranger, small;
    open_show(&source, (ct_world_def){0}, 0, 30);
    open_show(&twin, (ct_world_def){0}, 0, 5);
    open_show(&stranger, (ct_world_def){0}, 1, 5);
    open_show(&small, (ct_world_def){.capacity.instances = 3}, 0, 5);
    stored saved = store(&source, true);
    assert_refused(&stranger, saved, CT_ERROR_NOT_FOUND, "other assets");
    assert_refused(&small, saved, CT_ERROR_FULL, "capacity");
    assert_refused(&twin, (stored){NULL, 0}, CT_ERROR_INVALID, "not a Cantrip snapshot");
    assert_refused(&twin, (stored){saved.bytes, saved.size + 1}, CT_ERROR_INVALID, "longer");
    for (size_t at = 8; at < saved.size; at += 1 + at / 4) {
        assert_refused(&twin, (stored){saved.bytes, at}, CT_ERROR_INVALID, "shorter");
        saved.bytes[at] ^= 4;
        assert_refused(&twin, saved, CT_ERROR_INVALID, "damaged");
        saved.bytes[at] ^= 4;
    }
    set_head(saved, offsetof(ct_envelope_head, version), 3);
    assert_refused(&twin, saved, CT_ERROR_UNSUPPORTED, "version 3");
    free(saved.bytes);
    close_show(&source);
    close_show(&twin);
    close_show(&stranger);
    close_show(&small);
}

TEST(running_out_of_memory_while_restoring_leaves_the_world_as_it_was) {
    show source;
    open_show(&source, (ct_world_def){0}, 0, 20);
    stored saved = store(&source, true);
    ct_result result = CT_ERROR_MEMORY;
    for (long nth = 1; result != CT_OK; nth++) {
        allocation_counts counts = {0};
        ct_world *world =
            ct_world_create(&(ct_world_def){.allocator = counting_allocator(&counts)}, NULL);
        parade_play(&source.parade, world, &(parade_script){0}, 2);
        uint64_t before = ct_world_hash(world);
        counts.fail_at = counts.made + nth;
        result = ct_world_restore_bytes(world, saved.bytes, saved.size, &source.parade.all, NULL);
        assert_true(result == CT_OK || result == CT_ERROR_MEMORY);
        assert_int_equal(ct_world_hash(world),
                         result == CT_OK ? ct_world_hash(source.world) : before);
        ct_world_destroy(world);
        assert_int_equal(counts.live, 0);
    }
    free(saved.bytes);
    close_show(&source);
}

/* Of one-shots: a loop that had stopped does start again if the world goes back into it. */
static int count_starts(const show *s) {
    ct_sounds sounds = ct_world_sounds(s->world);
    int starts = 0;
    for (int i = 0; i < sounds.count; i++) {
        starts += sounds.items[i].action == CT_VOICE_START && !sounds.items[i].loop;
    }
    return starts;
}

/* Every five steps are taken twice. */
static void roll_back_often(bool whole) {
    show straight, rolled;
    open_show(&straight, (ct_world_def){0}, 0, 0);
    open_show(&rolled, (ct_world_def){0}, 0, 0);
    int heard = 0, heard_rolled = 0;
    for (int round = 0; round < 20; round++) {
        parade_script script = rolled.script;
        free(store(&rolled, whole).bytes);
        for (int i = 0; i < 10; i++) {
            if (i == 5) {
                assert_int_equal(ct_world_restore(rolled.world, rolled.snapshot, NULL), CT_OK);
                rolled.script = script;
            }
            play(&rolled, 1);
            heard_rolled += count_starts(&rolled);
            if (i < 5) continue;
            play(&straight, 1);
            heard += count_starts(&straight);
            assert_int_equal(ct_world_gameplay_hash(rolled.world),
                             ct_world_gameplay_hash(straight.world));
        }
        assert_int_equal(ct_world_get_stats(rolled.world).instances,
                         ct_world_get_stats(straight.world).instances);
    }
    assert_true(heard > 4);
    assert_int_equal(heard_rolled, heard);
    close_show(&straight);
    close_show(&rolled);
}

TEST(a_rollback_repeats_no_sound_and_no_effect) {
    roll_back_often(true);
}

TEST(nor_does_a_rollback_of_gameplay_alone) {
    roll_back_often(false);
}

TEST(another_release_plays_the_effects_again_up_to_their_age) {
    show first, second;
    open_show(&first, (ct_world_def){0}, 0, 50);
    open_show(&second, (ct_world_def){0}, 0, 20);
    stored saved = store(&first, true);
    set_head(saved, offsetof(ct_envelope_head, release), CT_RELEASE + 1);
    assert_int_equal(restore(&second, saved, NULL), CT_OK);
    second.script = first.script;
    play(&first, 1);
    play(&second, 1);
    ct_world_stats kept = ct_world_get_stats(first.world), made = ct_world_get_stats(second.world);
    assert_int_equal(made.instances, kept.instances);
    assert_true(kept.particles > 100);
    /* An effect that had stopped emitting comes back without its particles. */
    assert_in_range(made.particles, kept.particles / 2, kept.particles * 11 / 10);
    play(&first, 60);
    play(&second, 60);
    assert_int_equal(ct_world_gameplay_hash(second.world), ct_world_gameplay_hash(first.world));
    free(saved.bytes);
    close_show(&first);
    close_show(&second);
}

RUN_TESTS(cmocka_unit_test(another_world_goes_on_from_the_bytes_whatever_it_did_before),
          cmocka_unit_test(damage_other_assets_a_later_version_and_too_little_room_are_refused),
          cmocka_unit_test(running_out_of_memory_while_restoring_leaves_the_world_as_it_was),
          cmocka_unit_test(a_rollback_repeats_no_sound_and_no_effect),
          cmocka_unit_test(nor_does_a_rollback_of_gameplay_alone),
          cmocka_unit_test(another_release_plays_the_effects_again_up_to_their_age))
