#include "sound/voices.h"
#include "support/check.h"
#include "support/counting_allocator.h"

#include <string.h>

static ct_stage stage;
static ct_voices *voices;
static const ct_voice_pose here = {.direction = {0, 0, 1}, .fade = 1};

static void open_voices(ct_world_def def) {
    ct_stage_init(&stage, &def);
    voices = ct_voices_create(&stage);
    assert_non_null(voices);
}

static void close_voices(void) {
    ct_voices_destroy(voices);
    ct_stage_free(&stage);
}

static void begin(int step_ms) {
    stage.now += step_ms * CT_TIME_PER_MS;
    ct_voices_begin(voices);
}

/* Ends the step and spells its commands: + start, ~ update, - stop, > release, each followed by
 * the first letter of the file's name. */
static const char *end(void) {
    static char spelt[256];
    ct_voices_end(voices);
    ct_sounds sounds = ct_voices_sounds(voices);
    memset(spelt, 0, sizeof spelt);
    for (int i = 0; i < sounds.count; i++) {
        spelt[2 * i] = " +~->"[sounds.items[i].action];
        spelt[2 * i + 1] = sounds.items[i].path[strlen("sfx/")];
    }
    return spelt;
}

static const ct_sound_command *first_command(void) {
    assert_true(ct_voices_sounds(voices).count > 0);
    return ct_voices_sounds(voices).items;
}

static ct_voice_def one_shot(const char *path) {
    return (ct_voice_def){.path = path, .volume = 1, .pitch = 1, .max_distance = 100};
}

static ct_voice_def loop(const char *path) {
    ct_voice_def def = one_shot(path);
    def.loop = true;
    return def;
}

static ct_claim ask(ct_voice_def def, float x) {
    return ct_voices_ask(voices, &def, &(ct_voice_pose){.position = {x, 0, 0}, .fade = 1});
}

static bool hold(ct_claim claim) {
    return ct_voices_hold(voices, claim, NULL);
}

typedef struct moment {
    ct_array bytes;
    ct_time now;
} moment;

static moment save(void) {
    moment saved = {CT_ARRAY_OF(unsigned char, NULL), stage.now};
    ct_voices_archive(voices, &(ct_archive){.saved = &saved.bytes});
    return saved;
}

static void restore(moment *saved) {
    stage.now = saved->now;
    ct_voices_archive(voices, &(ct_archive){.pass = CT_ARCHIVE_RESTORE,
                                            .at = saved->bytes.items,
                                            .end = ct_array_at(&saved->bytes, saved->bytes.count)});
    ct_voices_drop_commands(voices);
    ct_array_free(&saved->bytes);
}

TEST(a_voice_starts_is_updated_only_when_it_changes_and_stops_when_not_held) {
    open_voices((ct_world_def){0});
    begin(10);
    ct_voice_def def = loop("\\a\\b/c.wav");
    ct_claim claim = ct_voices_ask(voices, &def, &here);
    assert_string_equal(end(), "+a");
    assert_string_equal(first_command()->path, "sfx/a/b/c.wav");
    uint64_t id = first_command()->voice.id;

    begin(10);
    assert_true(ct_voices_hold(voices, claim, &here));
    assert_string_equal(end(), "");

    begin(50);
    ct_voices_hold(voices, claim, &(ct_voice_pose){.position = {1, 0, 0}, .fade = 0.25f});
    assert_string_equal(end(), "~a");
    assert_vec3(first_command()->velocity, 20, 0, 0, 1e-5);
    assert_near(first_command()->volume, 0.25, 0);

    begin(10);
    assert_string_equal(end(), "-a");
    assert_true(first_command()->voice.id == id);
    assert_int_equal(ct_voices_count(voices), 0);
    close_voices();
}

TEST(only_a_one_shot_plays_out) {
    open_voices((ct_world_def){0});
    ct_voice_def a = one_shot("a"), b = loop("b");
    a.plays_out = b.plays_out = true;
    begin(10);
    ask(a, 0);
    ask(b, 0);
    end();
    begin(10);
    assert_string_equal(end(), ">a-b");
    close_voices();
}

TEST(the_limit_goes_by_priority_and_then_by_audibility) {
    open_voices((ct_world_def){.capacity.voices = 2});
    ct_voice_def important = loop("important");
    important.priority = 1;
    begin(10);
    ct_claim far = ask(loop("far"), 20), near = ask(loop("near"), 10), kept = ask(important, 90);
    assert_string_equal(end(), "+n+i");

    begin(10);
    assert_true(!hold(far) && hold(near) && hold(kept));
    ask(loop("slightly nearer"), 8);
    assert_string_equal(end(), "");

    begin(10);
    assert_true(hold(near) && hold(kept));
    ask(loop("much nearer"), 2);
    assert_string_equal(end(), "-n+m");
    close_voices();
}

TEST(an_old_one_shot_gives_way_to_an_equal_new_one) {
    open_voices((ct_world_def){.capacity.voices = 1});
    begin(0);
    ct_claim old = ask(one_shot("old"), 1);
    end();
    for (int ms = 400; ms <= 1200; ms += 400) {
        begin(400);
        hold(old);
        ask(one_shot("new"), 1);
        assert_string_equal(end(), ms < 1000 ? "" : "-o+n");
    }
    close_voices();
}

TEST(a_rollback_starts_nothing_twice) {
    open_voices((ct_world_def){0});
    moment start = save();
    const char *expected[2][4] = {{"", "+a+b+c", "-c", ""}, {"~b", "~b", "", ""}};
    uint64_t hashes[2];
    for (int run = 0; run < 2; run++) {
        ct_claim a = 0, b = 0;
        for (int step = 0; step < 4; step++) {
            begin(16);
            if (step == 1) {
                a = ask(one_shot("a"), 0);
                b = ask(loop("b"), 0);
                ask(one_shot("c"), 0);
            }
            hold(a);
            hold(b);
            assert_string_equal(end(), expected[run][step]);
            if (run == 1 && step < 2) assert_near(first_command()->volume, step, 0);
        }
        hashes[run] = ct_voices_hash(voices, 0);
        if (run == 0) restore(&start);
    }
    assert_true(hashes[0] == hashes[1]);
    close_voices();
}

TEST(a_sound_that_a_rollback_does_not_repeat_is_stopped) {
    open_voices((ct_world_def){0});
    moment start = save();
    begin(16);
    ask(loop("wrong"), 0);
    end();
    restore(&start);
    begin(16);
    ask(loop("right"), 0);
    assert_string_equal(end(), "-w+r");
    close_voices();
}

TEST(a_rewind_stops_later_sounds_and_takes_up_earlier_ones_where_they_were) {
    open_voices((ct_world_def){0});
    begin(0);
    ct_claim early = ask(one_shot("early"), 0);
    end();
    moment start = save();
    begin(5000);
    ask(loop("late"), 0);
    assert_string_equal(end(), "-e+l");

    restore(&start);
    assert_int_equal(ct_voices_sounds(voices).count, 0);
    begin(30);
    assert_true(hold(early));
    assert_string_equal(end(), "-l+e");
    assert_near(ct_voices_sounds(voices).items[1].elapsed_ms, 30, 0);
    close_voices();
}

enum { OWNERS = 12, LIMIT = 5 };

typedef struct engine {
    uint64_t playing[256];
    int count;
} engine;

static void obey(void *user, const ct_sound_command *command) {
    engine *mixer = user;
    int at = 0;
    while (at < mixer->count && mixer->playing[at] != command->voice.id) {
        at++;
    }
    assert_int_equal(at == mixer->count, command->action == CT_VOICE_START);
    if (command->action == CT_VOICE_START) {
        mixer->playing[mixer->count++] = command->voice.id;
    } else if (command->action != CT_VOICE_UPDATE) {
        mixer->playing[at] = mixer->playing[--mixer->count];
    }
}

typedef struct crowd {
    ct_random random;
    ct_claim claims[OWNERS];
} crowd;

static void step_crowd(crowd *owners) {
    begin(20);
    for (int i = 0; i < OWNERS; i++) {
        bool lets_go = ct_random_below(&owners->random, 20) == 0;
        if (lets_go || hold(owners->claims[i])) continue;
        ct_voice_def def = i % 2 ? loop("a") : one_shot("b");
        def.plays_out = i % 3 == 0;
        def.serial = ct_random_bits(&owners->random);
        owners->claims[i] = ask(def, 30 * ct_random_unit(&owners->random));
    }
    ct_voices_end(voices);
    assert_true(ct_voices_count(voices) <= LIMIT);
}

TEST(whatever_is_restored_each_voice_has_one_start_and_one_end) {
    open_voices((ct_world_def){.capacity.voices = LIMIT});
    engine mixer = {0};
    ct_voices_set_callback(voices, obey, &mixer);
    ct_random random = ct_random_seed(5, 0);
    crowd owners = {.random = ct_random_seed(6, 0)};
    for (int round = 0; round < 200; round++) {
        moment saved = save();
        crowd before = owners;
        for (uint32_t steps = ct_random_below(&random, 80); steps > 0; steps--) {
            step_crowd(&owners);
        }
        restore(&saved);
        owners = before;
        if (round % 3 == 0) ct_random_bits(&owners.random); /* history takes another turn */
        step_crowd(&owners);
    }
    begin(2000);
    end();
    assert_int_equal(mixer.count, 0);
    close_voices();
}

TEST(a_steady_crowd_allocates_nothing) {
    allocation_counts counts = {0};
    open_voices((ct_world_def){.capacity.voices = LIMIT, .allocator = counting_allocator(&counts)});
    crowd owners = {.random = ct_random_seed(7, 0)};
    long warm = 0;
    for (int step = 0; step < 2000; step++) {
        if (step == 1000) warm = counts.made;
        step_crowd(&owners);
    }
    assert_int_equal(counts.made, warm);
    close_voices();
    assert_int_equal(counts.live, 0);
}

TEST(running_out_of_memory_loses_no_stop) {
    for (long fail_at = 2; fail_at < 16; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        open_voices(
            (ct_world_def){.capacity.voices = LIMIT, .allocator = counting_allocator(&counts)});
        engine mixer = {0};
        ct_voices_set_callback(voices, obey, &mixer);
        crowd owners = {.random = ct_random_seed(8, 0)};
        for (int step = 0; step < 100; step++) {
            step_crowd(&owners);
        }
        assert_int_equal(mixer.count, ct_voices_count(voices));
        close_voices();
        assert_int_equal(counts.live, 0);
    }
}

TEST(a_right_handed_world_mirrors_sounds_and_the_listener) {
    open_voices((ct_world_def){.right_handed = true});
    begin(0);
    ask(loop("a"), 3);
    end();
    assert_vec3(first_command()->position, -3, 0, 0, 0);
    assert_vec3(ct_voices_sounds(voices).listener.right, -1, 0, 0, 0);
    close_voices();
}

TEST(full_volume_ignores_the_stored_volume_and_the_fade) {
    open_voices((ct_world_def){.full_volume = true});
    ct_voice_def quiet = loop("a");
    quiet.volume = 0.1f;
    begin(0);
    ct_voices_ask(voices, &quiet, &(ct_voice_pose){.fade = 0.5f});
    end();
    assert_near(first_command()->volume, 1, 0);
    close_voices();
}

TEST(volume_and_pitch_are_drawn_between_their_limits) {
    open_voices((ct_world_def){0});
    ct_sound_def sound = {.volume_min = 40, .volume_max = 42, .pitch_min = -12, .pitch_max = 12};
    ct_random random = ct_random_seed(9, 0);
    int seen[3] = {0}, below = 0;
    for (int i = 0; i < 3000; i++) {
        ct_voice_def def = ct_voice_def_of(&stage, &sound, 0, &random);
        long percent = lroundf(def.volume * 100);
        assert_in_range(percent, 40, 42);
        seen[percent - 40]++;
        assert_true(def.pitch >= 0.5f && def.pitch <= 2);
        below += def.pitch < 1;
    }
    for (int i = 0; i < 3; i++) {
        assert_in_range(seen[i], 900, 1100);
    }
    assert_in_range(below, 1400, 1600);
    close_voices();
}

TEST(gain_halves_as_distance_doubles_and_reaches_nothing_at_the_limit) {
    assert_near(ct_sound_gain(5, 5, 45), 1, 0);
    assert_near(ct_sound_gain(10, 5, 45), 0.5, 1e-7);
    assert_near(ct_sound_gain(40, 5, 45), 0.125 / 2, 1e-7);
    assert_near(ct_sound_gain(45, 5, 45), 0, 0);
    assert_near(ct_sound_gain(2, 0, 45), 0.5, 1e-7);
    assert_near(ct_sound_gain(8, 10, 5), 0, 0);
    assert_near(ct_sound_gain(NAN, 5, 45), 0, 0);
}

TEST(a_voice_needs_a_name_and_keeps_its_place_when_given_one_that_is_not_finite) {
    open_voices((ct_world_def){0});
    begin(10);
    assert_false(ask(one_shot(NULL), 0) || ask(one_shot(""), 0));
    ct_claim claim = ask(loop("a.wav"), 3);
    assert_string_equal(end(), "+a");
    begin(10);
    ct_voices_hold(voices, claim, &(ct_voice_pose){{NAN, 0, 0}, {NAN, 0, 0}, .fade = 1});
    assert_string_equal(end(), "");
    close_voices();
}

RUN_TESTS(
    cmocka_unit_test(a_voice_starts_is_updated_only_when_it_changes_and_stops_when_not_held),
    cmocka_unit_test(only_a_one_shot_plays_out),
    cmocka_unit_test(the_limit_goes_by_priority_and_then_by_audibility),
    cmocka_unit_test(an_old_one_shot_gives_way_to_an_equal_new_one),
    cmocka_unit_test(a_rollback_starts_nothing_twice),
    cmocka_unit_test(a_sound_that_a_rollback_does_not_repeat_is_stopped),
    cmocka_unit_test(a_rewind_stops_later_sounds_and_takes_up_earlier_ones_where_they_were),
    cmocka_unit_test(whatever_is_restored_each_voice_has_one_start_and_one_end),
    cmocka_unit_test(a_steady_crowd_allocates_nothing),
    cmocka_unit_test(running_out_of_memory_loses_no_stop),
    cmocka_unit_test(a_right_handed_world_mirrors_sounds_and_the_listener),
    cmocka_unit_test(full_volume_ignores_the_stored_volume_and_the_fade),
    cmocka_unit_test(volume_and_pitch_are_drawn_between_their_limits),
    cmocka_unit_test(gain_halves_as_distance_doubles_and_reaches_nothing_at_the_limit),
    cmocka_unit_test(a_voice_needs_a_name_and_keeps_its_place_when_given_one_that_is_not_finite))
