#include "cantrip/sound.h"

#include "import/angelica/gfx_stage.h"

#include <stdio.h>
#include <string.h>

static ct_gfx_key_point key;
static char story[512];
static ct_sound_command last_start, last_update;

static ct_gfx_element sound_of(int span_ms, bool loop) {
    static const char *const paths[] = {"fire\\roar.wav"};
    ct_gfx_element element = gfx_element_of(CT_GFX_SOUND);
    key = ct_gfx_key_point_default();
    key.span_ms = span_ms;
    element.key_points = &key;
    element.sound.def = (ct_sound_def){.paths = paths,
                                       .path_count = 1,
                                       .loop = loop,
                                       .volume_min = 80,
                                       .volume_max = 80,
                                       .min_distance = 5,
                                       .max_distance = 30,
                                       .event = "fire/roar"};
    return element;
}

/* Adds the last step's starts and stops to the story, each with its time. */
static void listen(const ct_world *world) {
    ct_sounds sounds = ct_world_sounds(world);
    for (const ct_sound_command *command = sounds.items; sounds.count-- > 0; command++) {
        if (command->action == CT_VOICE_UPDATE) {
            last_update = *command;
            continue;
        }
        if (command->action == CT_VOICE_START) last_start = *command;
        size_t used = strlen(story);
        snprintf(story + used, sizeof story - used, "%c%.0f ",
                 command->action == CT_VOICE_START ? '+' : '-', ct_world_time_ms(world));
    }
}

static effect_stage begin(const ct_gfx_element *element, const ct_world_def *world) {
    ct_gfx_effect def = gfx_of(element, 1, 123);
    effect_stage stage = stage_gfx(&def, world);
    story[0] = '\0';
    listen(stage.world);
    return stage;
}

static const char *play_until(effect_stage *stage, double time_ms) {
    while (ct_world_time_ms(stage->world) < time_ms) {
        ct_world_step(stage->world, 50);
        listen(stage->world);
    }
    return story;
}

static void move(effect_stage *stage, float x) {
    ct_instance_move(stage->world, stage->instance, ct_vec3_of(x, 0, 0), ct_quat_identity());
}

TEST(a_sound_waits_for_its_start_and_is_cut_with_its_element) {
    ct_gfx_element element = sound_of(300, true);
    element.start_ms = 100;
    key.position = ct_vec3_of(1, 2, 3);
    effect_stage stage = begin(&element, NULL);
    assert_string_equal(play_until(&stage, 1000), "+100 -400 ");
    assert_string_equal(last_start.path, "sfx/fire/roar.wav");
    assert_true(last_start.loop && last_start.instance.id == stage.instance.id);
    assert_vec3(last_start.position, 1, 2, 3, 0);
    stage_close(&stage);
}

TEST(each_pass_restarts_the_same_sound_which_plays_on_through_the_delay) {
    ct_gfx_element element = sound_of(200, false);
    element.repeats = 2;
    element.repeat_delay_ms = 100;
    element.sound.def.pitch_max = 12;
    effect_stage stage = begin(&element, NULL);
    float pitch = last_start.pitch;
    assert_string_equal(play_until(&stage, 1000), "+0 -300 +300 -450 ");
    assert_true(pitch > 1 && pitch < 2 && last_start.pitch == pitch);
    stage_close(&stage);
}

TEST(range_is_checked_once_a_second_and_a_sound_that_comes_back_restarts) {
    ct_gfx_element element = sound_of(CT_ENDLESS, false);
    for (int flat = 0; flat < 2; flat++) {
        element.sound.def.flat = flat;
        effect_stage stage = begin(&element, NULL);
        move(&stage, 100);
        play_until(&stage, 1500);
        move(&stage, 0);
        assert_string_equal(play_until(&stage, 4000), flat ? "+0 " : "+0 -1000 +2000 ");
        stage_close(&stage);
    }
}

TEST(a_sound_follows_a_fade_lasts_through_a_pause_and_stops_with_its_instance) {
    ct_gfx_element element = sound_of(CT_ENDLESS, true);
    effect_stage stage = begin(&element, NULL);
    assert_near(last_start.volume, 0.8, 1e-6);
    ct_instance_set_alpha(stage.world, stage.instance, 0.5f, 0);
    play_until(&stage, 100);
    assert_near(last_update.volume, 0.4, 1e-6);
    ct_instance_set_paused(stage.world, stage.instance, true);
    play_until(&stage, 200);
    ct_instance_stop(stage.world, stage.instance);
    assert_string_equal(play_until(&stage, 1000), "+0 -250 ");
    stage_close(&stage);
}

static ct_instance start_rival(effect_stage *stage, int priority) {
    ct_gfx_element element = sound_of(300, true);
    element.sound.def.priority = priority;
    ct_gfx_effect def = gfx_of(&element, 1, 0);
    const ct_effect *effect = create_gfx(&def);
    ct_instance rival = ct_effect_start(stage->world, &(ct_instance_def){.effect = effect}, NULL);
    ct_effect_release(effect);
    return rival;
}

TEST(a_loop_that_loses_its_voice_comes_back_at_its_next_check_and_a_one_shot_does_not) {
    for (int loop = 0; loop < 2; loop++) {
        ct_gfx_element element = sound_of(CT_ENDLESS, loop);
        effect_stage stage = begin(&element, &(ct_world_def){.capacity.voices = 1});
        play_until(&stage, 100);
        start_rival(&stage, 1);
        assert_string_equal(play_until(&stage, 3000),
                            loop ? "+0 -150 +150 -450 +1000 " : "+0 -150 +150 -450 ");
        stage_close(&stage);
    }
}

TEST(a_refused_one_shot_starts_late) {
    ct_gfx_element element = sound_of(CT_ENDLESS, false);
    element.start_ms = 100;
    effect_stage stage = begin(&element, &(ct_world_def){.capacity.voices = 1});
    start_rival(&stage, 1);
    assert_string_equal(play_until(&stage, 3000), "+50 -350 +1100 ");
    assert_int_equal(ct_world_get_stats(stage.world).shed_voices, 1);
    stage_close(&stage);
}

TEST(a_path_is_chosen_from_the_first_five_different_ones) {
    ct_gfx_element element = sound_of(50, false);
    element.sound.def.paths = (const char *const[]){"a", "", "b", "A", "c", "d", "e", "f"};
    element.sound.def.path_count = 8;
    effect_stage stage = begin(&element, NULL);
    int chosen[6] = {0};
    for (int i = 0; i < 500; i++) {
        ct_effect_start(stage.world, &(ct_instance_def){.effect = stage.effect}, NULL);
        play_until(&stage, 100 * (i + 1));
        assert_in_range(last_start.path[4], 'a', 'e');
        chosen[last_start.path[4] - 'a']++;
    }
    for (int i = 0; i < 5; i++) assert_in_range(chosen[i], 70, 130);
    stage_close(&stage);
}

TEST(no_path_is_chosen_three_times_running) {
    ct_gfx_element element = sound_of(CT_ENDLESS, false);
    element.sound.def.paths = (const char *const[]){"a", "b"};
    element.sound.def.path_count = 2;
    effect_stage stage = begin(&element, NULL);
    int run = 0, longest = 0;
    char before = 0;
    for (int i = 0; i < 60; i++) {
        run = last_start.path[4] == before ? run + 1 : 1;
        if (run > longest) longest = run;
        before = last_start.path[4];
        move(&stage, 100);
        play_until(&stage, 2000 * i + 1000);
        move(&stage, 0);
        play_until(&stage, 2000 * i + 2000);
    }
    assert_int_equal(longest, 2);
    stage_close(&stage);
}

static void count_command(void *user, const ct_sound_command *command) {
    ((int *)user)[command->action]++;
}

TEST(an_audio_event_starts_once_at_any_range_and_reports_its_motion_to_the_callback) {
    ct_gfx_element element = sound_of(1500, false);
    element.repeats = 2;
    effect_stage stage = begin(&element, &(ct_world_def){.sound_mode = CT_SOUND_EVENTS});
    assert_true(strcmp(last_start.event, "fire/roar") == 0 && !*last_start.path);
    assert_true(last_start.max_distance == 0 && last_start.volume == 1);
    int counts[CT_VOICE_RELEASE + 1] = {0};
    ct_world_set_sound_callback(stage.world, count_command, counts);
    ct_instance_move(stage.world, stage.instance, ct_vec3_of(2, 0, 0),
                     ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 2));
    play_until(&stage, 50);
    assert_vec3(last_update.velocity, 40, 0, 0, 1e-2);
    assert_vec3(last_update.direction, 1, 0, 0, 1e-6);
    assert_string_equal(play_until(&stage, 4000), "+0 -3000 ");
    assert_true(counts[CT_VOICE_UPDATE] == 2 && counts[CT_VOICE_STOP] == 1);
    stage_close(&stage);
}

TEST(restoring_and_stepping_again_does_not_start_a_sound_twice) {
    ct_gfx_element element = sound_of(1000, false);
    element.start_ms = 100;
    effect_stage stage = begin(&element, NULL);
    ct_snapshot *snapshot = ct_snapshot_create(stage.world);
    ct_world_save(stage.world, snapshot, NULL);
    play_until(&stage, 300);
    uint64_t hash = ct_world_hash(stage.world);
    ct_world_restore(stage.world, snapshot, NULL);
    play_until(&stage, 300);
    assert_true(ct_world_hash(stage.world) == hash);
    assert_string_equal(play_until(&stage, 2000), "+100 -1100 ");
    ct_snapshot_destroy(snapshot);
    stage_close(&stage);
}

TEST(our_own_pass_that_a_step_jumps_over_still_plays_through_the_delay) {
    ct_gfx_element element = sound_of(10, false);
    element.start_ms = 110;
    element.repeats = CT_ENDLESS;
    element.repeat_delay_ms = 490;
    effect_stage stage = stage_gfx_element(&element, 0);
    story[0] = '\0';
    assert_string_equal(play_until(&stage, 1000), "+150 -650 +650 ");
    stage_close(&stage);
}

TEST(an_event_keeps_its_own_distances_unless_the_element_overrides_them) {
    for (int overrides = 0; overrides < 2; overrides++) {
        ct_gfx_element element = sound_of(300, false);
        element.sound.def.event_distances = overrides;
        element.sound.def.event_min_distance = 2;
        element.sound.def.event_max_distance = 20;
        ct_gfx_effect def = gfx_of(&element, 1, 123);
        effect_stage stage =
            stage_gfx(&def, &(ct_world_def){.sound_mode = CT_SOUND_EVENTS, .capacity.voices = 1});
        listen(stage.world);
        assert_true(last_start.min_distance == 2 * overrides &&
                    last_start.max_distance == 20 * overrides);
        ct_instance nearer =
            ct_effect_start(stage.world, &(ct_instance_def){stage.effect, .position.z = -10}, NULL);
        play_until(&stage, 50);
        assert_int_equal(last_start.instance.id, nearer.id);
        stage_close(&stage);
    }
}

TEST(in_an_angelica_file_a_nested_sound_outlives_its_container_unless_that_restarts) {
    ct_gfx_element sound = sound_of(CT_ENDLESS, true);
    ct_gfx_effect inner = gfx_of(&sound, 1, 123);
    ct_gfx_key_point brief = ct_gfx_key_point_default(), longer = brief;
    brief.span_ms = 200;
    longer.span_ms = 600;
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_CONTAINER), gfx_element_of(CT_GFX_DECAL)};
    elements[0].container.nested.effect = create_gfx(&inner);
    elements[0].key_points = &brief;
    elements[1].key_points = &longer;
    for (int run = 0; run < 3; run++) {
        elements[0].container.restart = run == 1;
        ct_gfx_effect def = gfx_of(elements, 2, run == 2 ? 0 : 123);
        effect_stage stage = stage_gfx(&def, NULL);
        story[0] = '\0';
        listen(stage.world);
        assert_string_equal(play_until(&stage, 1000), run == 0 ? "+0 -600 " : "+0 -200 ");
        stage_close(&stage);
    }
    ct_effect_release(elements[0].container.nested.effect);
}

RUN_TESTS(
    cmocka_unit_test(our_own_pass_that_a_step_jumps_over_still_plays_through_the_delay),
    cmocka_unit_test(a_sound_waits_for_its_start_and_is_cut_with_its_element),
    cmocka_unit_test(each_pass_restarts_the_same_sound_which_plays_on_through_the_delay),
    cmocka_unit_test(range_is_checked_once_a_second_and_a_sound_that_comes_back_restarts),
    cmocka_unit_test(a_sound_follows_a_fade_lasts_through_a_pause_and_stops_with_its_instance),
    cmocka_unit_test(
        a_loop_that_loses_its_voice_comes_back_at_its_next_check_and_a_one_shot_does_not),
    cmocka_unit_test(a_refused_one_shot_starts_late),
    cmocka_unit_test(a_path_is_chosen_from_the_first_five_different_ones),
    cmocka_unit_test(no_path_is_chosen_three_times_running),
    cmocka_unit_test(
        an_audio_event_starts_once_at_any_range_and_reports_its_motion_to_the_callback),
    cmocka_unit_test(restoring_and_stepping_again_does_not_start_a_sound_twice),
    cmocka_unit_test(an_event_keeps_its_own_distances_unless_the_element_overrides_them),
    cmocka_unit_test(
        in_an_angelica_file_a_nested_sound_outlives_its_container_unless_that_restarts))
