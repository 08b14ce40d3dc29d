#define _POSIX_C_SOURCE 200809L

#include "cantrip/openal.h"

#include "base/error.h"
#include "support/check.h"
#include "support/counting_allocator.h"

#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { RATE = 48000, TONE_HZ = 500, FILE_FRAMES = RATE / 2, TENTH = RATE / 10, LEFT = 0, RIGHT };

/* The one file that there is, at "sfx/tone". */
static unsigned char file[1 << 19];
static size_t file_size;
static int reads, warning_count;
static ct_error warning;
static int16_t heard[2 * RATE];

/* Half a second of a tone at half of full scale, in the first channel alone. */
static void write_tone(int format, int channels) {
    FILE *stream = tmpfile();
    SF_INFO info = {.samplerate = RATE, .channels = channels, .format = format};
    SNDFILE *writer = sf_open_fd(fileno(stream), SFM_WRITE, &info, SF_FALSE);
    assert_non_null(writer);
    static float frames[6 * FILE_FRAMES];
    memset(frames, 0, sizeof frames);
    for (int i = 0; i < FILE_FRAMES; i++) {
        frames[i * channels] = (float)(0.5 * sin(2.0 * CT_PI * TONE_HZ * i / RATE));
    }
    sf_writef_float(writer, frames, FILE_FRAMES);
    sf_close(writer);
    rewind(stream);
    file_size = fread(file, 1, sizeof file, stream);
    fclose(stream);
}

static const void *read_file(void *user, const char *path, size_t *size, ct_error *error) {
    (void)user;
    reads++;
    *size = file_size;
    if (strcmp(path, "sfx/tone") == 0) return file;
    ct_fail(error, CT_ERROR_NOT_FOUND, "not in the game");
    return NULL;
}

static void note_warning(void *user, const ct_error *problem) {
    (void)user;
    warning = *problem;
    warning_count++;
}

static ct_openal_def settings(void) {
    setenv("ALSOFT_DRIVERS", "null", 1); /* a live player gets a device that is not heard */
    reads = warning_count = 0;
    write_tone(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1);
    return (ct_openal_def){.files.read = read_file, .reporter.warn = note_warning, .offline = true};
}

static ct_openal *open_player(void) {
    ct_openal_def def = settings();
    ct_openal *audio = ct_openal_create(&def, NULL);
    assert_non_null(audio);
    return audio;
}

static ct_sound_command tone_at(float x, float z) {
    return (ct_sound_command){.action = CT_VOICE_START,
                              .voice = {1},
                              .path = "sfx/tone",
                              .position = {x, 0, z},
                              .volume = 1,
                              .pitch = 1,
                              .min_distance = 5,
                              .max_distance = 50};
}

static void give(ct_openal *audio, ct_sound_command command, ct_voice_action action) {
    ct_listener listener = {.right = {1, 0, 0}, .up = {0, 1, 0}, .forward = {0, 0, 1}};
    command.action = action;
    ct_openal_play(audio, (ct_sounds){&command, 1, listener});
}

/* The root mean square of one side, of full scale. */
static double level(int side, int first, int count) {
    double sum = 0;
    for (int i = first; i < first + count; i++) {
        sum += pow(heard[2 * i + side] / 32768.0, 2);
    }
    return sqrt(sum / count);
}

static int cycles(int first, int count) {
    int found = 0;
    for (int i = first; i < first + count; i++) {
        found += heard[2 * i] < 0 && heard[2 * i + 2] >= 0;
    }
    return found;
}

/* Plays a sound for a fifth of a second and lets it die. Returns its settled level on the left. */
static double listen_to(ct_openal *audio, ct_sound_command command) {
    give(audio, command, CT_VOICE_START);
    ct_openal_render(audio, heard, 2 * TENTH);
    give(audio, command, CT_VOICE_STOP);
    ct_openal_render(audio, heard + 4 * TENTH, TENTH);
    return level(LEFT, TENTH, TENTH);
}

TEST(there_is_exact_silence_before_a_sound_and_after_it) {
    ct_openal *audio = open_player();
    ct_openal_render(audio, heard, TENTH);
    give(audio, tone_at(0, 1), CT_VOICE_START);
    assert_int_equal(ct_openal_playing_count(audio), 1);
    ct_openal_render(audio, heard + 2 * TENTH, 9 * TENTH);
    assert_true(level(LEFT, 0, TENTH) == 0 && level(RIGHT, 0, TENTH) == 0);
    assert_true(level(LEFT, TENTH, TENTH / 10) > 0.05);
    assert_true(level(LEFT, 5 * TENTH, TENTH) > 0.15);
    assert_true(level(LEFT, 7 * TENTH, 3 * TENTH) == 0);
    assert_int_equal(ct_openal_playing_count(audio), 0);
    ct_openal_destroy(audio);
}

TEST(a_sound_is_louder_on_the_side_where_it_is) {
    ct_openal *audio = open_player();
    double left = listen_to(audio, tone_at(3, 1));
    assert_true(level(RIGHT, TENTH, TENTH) > 2 * left);
    left = listen_to(audio, tone_at(-3, 1));
    assert_true(left > 2 * level(RIGHT, TENTH, TENTH));

    ct_sound_command at_plus_x = tone_at(3, 1);
    ct_listener right_handed = {.right = {-1, 0, 0}, .up = {0, 1, 0}, .forward = {0, 0, 1}};
    ct_openal_play(audio, (ct_sounds){&at_plus_x, 1, right_handed});
    ct_openal_render(audio, heard, 2 * TENTH);
    assert_near(level(LEFT, TENTH, TENTH), left, 1e-3);
    ct_openal_destroy(audio);
}

TEST(loudness_follows_volume_and_distance_and_ends_at_the_limit) {
    ct_openal *audio = open_player();
    double full = listen_to(audio, tone_at(0, 5));
    assert_near(listen_to(audio, tone_at(0, 20)) / full, 0.25, 0.01);
    ct_sound_command command = tone_at(0, 5);
    command.volume = 0.3f;
    assert_near(listen_to(audio, command) / full, 0.3, 0.01);

    command = tone_at(50, 0);
    listen_to(audio, command);
    assert_true(level(LEFT, 0, 2 * TENTH) == 0 && level(RIGHT, 0, 2 * TENTH) == 0);
    command.flat = true;
    double left = listen_to(audio, command);
    assert_true(left > 0.15);
    assert_near(level(RIGHT, TENTH, TENTH), left, 1e-3);
    ct_openal_destroy(audio);
}

TEST(pitch_is_the_playback_rate) {
    ct_openal *audio = open_player();
    ct_sound_command command = tone_at(0, 1);
    command.pitch = 2;
    listen_to(audio, command);
    assert_near(cycles(TENTH / 2, TENTH), 2 * TONE_HZ / 10.0, 1);
    ct_openal_destroy(audio);
}

TEST(a_loop_goes_on_until_it_is_cut_and_the_cut_does_not_click) {
    ct_openal *audio = open_player();
    ct_sound_command command = tone_at(0, 1);
    command.loop = true;
    for (int phase = 0; phase < 3; phase++) {
        int cut = 7 * TENTH + 256 * phase;
        give(audio, command, CT_VOICE_START);
        ct_openal_render(audio, heard, cut);
        give(audio, command, CT_VOICE_STOP);
        for (int i = cut; i < 9 * TENTH; i++) { /* a frame at a time must not shorten the fade */
            ct_openal_render(audio, &heard[2 * i], 1);
            ct_openal_playing_count(audio);
        }
        double peak = level(LEFT, 6 * TENTH, TENTH) * sqrt(2) * 32768;
        assert_true(peak > 5000);
        for (int i = cut - TENTH; i < 8 * TENTH; i++) {
            assert_true(abs(heard[2 * i + 2] - heard[2 * i]) <
                        1.2 * peak * 2 * CT_PI * TONE_HZ / RATE);
        }
        assert_true(level(LEFT, cut + TENTH / 5, TENTH) == 0);
        assert_int_equal(ct_openal_playing_count(audio), 0);
    }
    ct_openal_destroy(audio);
}

TEST(a_released_sound_plays_to_its_end_and_a_late_start_skips_ahead) {
    ct_openal *audio = open_player();
    ct_sound_command command = tone_at(0, 1);
    command.elapsed_ms = 200;
    give(audio, command, CT_VOICE_START);
    give(audio, command, CT_VOICE_RELEASE);
    ct_openal_render(audio, heard, 5 * TENTH);
    assert_true(level(LEFT, 2 * TENTH, TENTH) > 0.15);
    assert_true(level(LEFT, 3 * TENTH + TENTH / 5, TENTH) == 0);
    ct_openal_destroy(audio);
}

TEST(a_stereo_file_keeps_its_sides_when_flat_and_is_mixed_when_placed) {
    ct_openal *audio = open_player();
    write_tone(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 2);
    ct_sound_command command = tone_at(3, 0);
    double left = listen_to(audio, command);
    assert_true(level(RIGHT, TENTH, TENTH) > 2 * left);
    command.flat = true;
    assert_near(listen_to(audio, command), 0.5 / sqrt(2), 0.01);
    assert_true(level(RIGHT, TENTH, TENTH) == 0);
    ct_openal_destroy(audio);
}

static const int formats[] = {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, SF_FORMAT_WAV | SF_FORMAT_FLOAT,
                              SF_FORMAT_OGG | SF_FORMAT_VORBIS, SF_FORMAT_FLAC | SF_FORMAT_PCM_24};

TEST(wav_ogg_and_flac_sound_alike) {
    ct_openal *audio = open_player();
    double plain = listen_to(audio, tone_at(0, 1));
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        write_tone(formats[i], 1);
        assert_int_equal(ct_openal_load_sound(audio, "sfx/tone", NULL), CT_OK);
        assert_near(listen_to(audio, tone_at(0, 1)) / plain, 1, 0.03);
        ct_sound_info info;
        assert_int_equal(ct_sound_check(file, file_size, "tone", &info, NULL), CT_OK);
        assert_true(info.channels == 1 && info.sample_rate == RATE && info.length_ms == 500);
    }
    write_tone(SF_FORMAT_WAV | SF_FORMAT_PCM_16, 6);
    assert_int_equal(ct_openal_load_sound(audio, "sfx/tone", NULL), CT_OK);
    assert_near(listen_to(audio, tone_at(0, 1)) / plain, 1.0 / 6, 0.01);
    ct_openal_destroy(audio);
}

TEST(a_truncated_or_foreign_file_fails_its_check_by_name) {
    ct_error error = {0};
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        write_tone(formats[i], 1);
        for (size_t size = 0; size < file_size - 16; size += 1 + size / 3) {
            assert_int_not_equal(ct_sound_check(file, size, "a.wav", NULL, &error), CT_OK);
            assert_contains(error.message, "a.wav: ");
        }
    }
    ct_sound_check("MOXTVersion: 5", 14, "a.wav", NULL, &error);
    assert_string_equal(error.message, "a.wav: not a WAV, Ogg, FLAC or MP3 file");
}

TEST(a_missing_or_broken_file_warns_once) {
    ct_openal *audio = open_player();
    ct_sound_command missing = tone_at(0, 1);
    missing.path = "sfx/gone.wav";
    assert_true(listen_to(audio, missing) == 0 && listen_to(audio, missing) == 0);
    assert_string_equal(warning.message, "sfx/gone.wav: not in the game");

    file_size /= 2;
    assert_true(listen_to(audio, tone_at(0, 1)) > 0.15 && listen_to(audio, tone_at(0, 1)) > 0.15);
    assert_contains(warning.message, "sfx/tone: the sound file is cut short");
    assert_true(warning_count == 2 && reads == 2);
    ct_openal_destroy(audio);
}

TEST(a_failed_reload_keeps_the_earlier_sound) {
    ct_openal *audio = open_player();
    give(audio, tone_at(0, 1), CT_VOICE_START);
    assert_int_equal(ct_openal_load_sound(audio, "sfx/tone", NULL), CT_OK);
    give(audio, tone_at(0, 1), CT_VOICE_STOP);
    file_size = 20;
    ct_error error = {0};
    assert_int_equal(ct_openal_load_sound(audio, "sfx/tone", &error), CT_ERROR_INVALID);
    assert_contains(error.message, "sfx/tone: the sound file is damaged");
    assert_true(listen_to(audio, tone_at(0, 1)) > 0.15);
    ct_openal_destroy(audio);
}

static const ct_audio_event_def hum = {.name = "Magic/Hum",
                                       .paths = (const char *const[]){"tone"},
                                       .path_count = 1,
                                       .loop = true,
                                       .volume_min = 50,
                                       .volume_max = 50,
                                       .pitch_min = -12,
                                       .pitch_max = -12,
                                       .min_distance = 5,
                                       .max_distance = 10};

TEST(a_bank_plays_audio_events) {
    ct_openal_def def = settings();
    def.bank = &(ct_bank_def){&hum, 1};
    ct_openal *audio = ct_openal_create(&def, NULL);
    double plain = listen_to(audio, tone_at(0, 5));
    ct_sound_command event = tone_at(0, 5);
    event.path = "";
    event.event = "magic/hum";
    assert_near(listen_to(audio, event) / plain, 0.5, 0.01);
    assert_near(cycles(TENTH / 2, TENTH), TONE_HZ / 20.0, 1);

    event.position.z = 20;
    assert_near(listen_to(audio, event) / plain, 0.125, 0.01);
    event.min_distance = event.max_distance = 0;
    assert_true(listen_to(audio, event) == 0);

    event.event = "magic/hun";
    assert_true(listen_to(audio, event) == 0 && listen_to(audio, event) == 0);
    assert_int_equal(warning_count, 1);
    assert_string_equal(warning.message,
                        "no audio event \"magic/hun\" in the bank; nearest is \"Magic/Hum\"");
    ct_openal_destroy(audio);
}

TEST(a_crowd_of_loud_sounds_does_not_clip) {
    ct_openal *audio = open_player();
    for (uint64_t id = 1; id <= 32; id++) {
        ct_sound_command command = tone_at(0, 1);
        command.voice.id = id;
        give(audio, command, CT_VOICE_START);
    }
    ct_openal_render(audio, heard, 2 * TENTH);
    double loudness = level(LEFT, TENTH, TENTH); /* a full sine has 0.71, and a clipped one 1 */
    assert_true(loudness > 0.5 && loudness < 0.75);
    ct_openal_destroy(audio);
}

TEST(live_a_loop_plays_until_it_is_stopped_and_a_one_shot_ends_by_itself) {
    ct_openal_def def = settings();
    def.offline = false;
    ct_openal *audio = ct_openal_create(&def, NULL);
    assert_non_null(audio);
    ct_sound_command one_shot = tone_at(0, 1), loop = tone_at(0, 1);
    one_shot.elapsed_ms = loop.elapsed_ms = 450;
    loop.voice.id = 2;
    loop.loop = true;
    give(audio, one_shot, CT_VOICE_START);
    give(audio, loop, CT_VOICE_START);
    for (int left = 1; left >= 0; left--) {
        for (int tries = 0; tries < 3000 && ct_openal_playing_count(audio) > left; tries++) {
            nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
        }
        assert_int_equal(ct_openal_playing_count(audio), left);
        give(audio, loop, CT_VOICE_STOP);
    }
    ct_openal_destroy(audio);
}

TEST(running_out_of_memory_leaks_nothing) {
    for (long fail_at = 1; fail_at < 20; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        ct_openal_def def = settings();
        def.bank = &(ct_bank_def){&hum, 1};
        def.allocator = counting_allocator(&counts);
        ct_error error = {0};
        ct_openal *audio = ct_openal_create(&def, &error);
        assert_int_equal(error.code, audio ? CT_OK : CT_ERROR_MEMORY);
        if (audio) give(audio, tone_at(0, 1), CT_VOICE_START);
        ct_openal_destroy(audio);
        assert_int_equal(counts.live, 0);
    }
}

RUN_TESTS(cmocka_unit_test(there_is_exact_silence_before_a_sound_and_after_it),
          cmocka_unit_test(a_sound_is_louder_on_the_side_where_it_is),
          cmocka_unit_test(loudness_follows_volume_and_distance_and_ends_at_the_limit),
          cmocka_unit_test(pitch_is_the_playback_rate),
          cmocka_unit_test(a_loop_goes_on_until_it_is_cut_and_the_cut_does_not_click),
          cmocka_unit_test(a_released_sound_plays_to_its_end_and_a_late_start_skips_ahead),
          cmocka_unit_test(a_stereo_file_keeps_its_sides_when_flat_and_is_mixed_when_placed),
          cmocka_unit_test(wav_ogg_and_flac_sound_alike),
          cmocka_unit_test(a_truncated_or_foreign_file_fails_its_check_by_name),
          cmocka_unit_test(a_missing_or_broken_file_warns_once),
          cmocka_unit_test(a_failed_reload_keeps_the_earlier_sound),
          cmocka_unit_test(a_bank_plays_audio_events),
          cmocka_unit_test(a_crowd_of_loud_sounds_does_not_clip),
          cmocka_unit_test(live_a_loop_plays_until_it_is_stopped_and_a_one_shot_ends_by_itself),
          cmocka_unit_test(running_out_of_memory_leaks_nothing))
