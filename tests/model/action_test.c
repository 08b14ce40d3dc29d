#include "cantrip/sound.h"
#include "support/counting_allocator.h"
#include "support/figure.h"
#include "support/firing_range.h"

static const ct_action_part_def RISE = {.clip = "rise"};

static void open_action(ct_action_def action) {
    action.name = "act";
    ct_rig_def def = figure_def();
    def.actions = &action;
    def.action_count = 1;
    figure_open(&def, NULL);
}

static void play_cue(ct_cue_def cue, int loops) {
    open_action((ct_action_def){.parts = &(ct_action_part_def){"rise", .loops = loops},
                                .part_count = 1,
                                .cues = &cue,
                                .cue_count = 1});
    figure_play((ct_play_def){.action = "act", .point = {7, 8, 9}});
}

static ct_attack waiting_cast(void) {
    return ct_cast(figure.world,
                   &(ct_cast_def){figure_skill("hand", NULL), figure.actor,
                                  .point = &(ct_vec3){0, 0, 50}, .wait_for_signal = true});
}

static int instances(void) {
    return ct_world_get_stats(figure.world).instances;
}

static ct_transform shown(void) {
    const ct_draw_list *list = ct_world_draw_list(figure.world);
    assert_int_equal(list->handover_count, 1);
    return list->handovers[0].transform;
}

TEST(a_clip_holds_its_last_pose_unless_it_loops) {
    figure_open(NULL, NULL);
    figure_play((ct_play_def){"rise", .speed = 2});
    figure_step(125, 3);
    assert_near(figure_at("hips").y, 1.75, 1e-6);
    assert_string_equal(ct_actor_action(figure.world, figure.actor), "rise");
    figure_step(125, 3);
    assert_near(figure_at("hips").y, 2, 0);
    assert_null(ct_actor_action(figure.world, figure.actor));
    figure_play((ct_play_def){"rise", .loop = true, .fade_ms = -1});
    figure_step(3250, 1);
    assert_near(figure_at("hips").y, 1.25, 1e-6);
}

TEST(a_cross_fade_mixes_two_moving_clips) {
    figure_open(NULL, NULL);
    figure_play((ct_play_def){.action = "rise"});
    figure_step(400, 1);
    figure_play((ct_play_def){"slide", .fade_ms = 400});
    assert_vec3(figure_at("hips"), 0, 1.4f, 0, 1e-6);
    figure_step(100, 2);
    assert_vec3(figure_at("hips"), 0.1f, 1.3f, 0, 1e-6); /* half of (0, 1.6) and (0.2, 1) */
    figure_step(100, 2);
    assert_vec3(figure_at("hips"), 0.4f, 1, 0, 1e-6);
}

TEST(interrupting_a_fade_makes_no_jump) {
    figure_open(NULL, NULL);
    const char *clips[] = {"rise", "turn", "slide", "turn"};
    for (int i = 0; i < 4; i++) {
        ct_vec3 before = figure_at("HH_hand");
        figure_play((ct_play_def){.action = clips[i]});
        assert_vec3_near(figure_at("HH_hand"), before, 1e-5);
        figure_step(70, 1);
    }
}

TEST(an_angelica_fade_leaves_a_still_pose_and_undriven_joints_stay) {
    ct_rig_def def = figure_def();
    def.frozen_fades = true;
    figure_open(&def, NULL);
    figure_play((ct_play_def){.action = "rise"});
    figure_step(800, 1);
    figure_play((ct_play_def){.action = "slide"});
    figure_step(50, 1); /* (50 / 200) ^ 1.5 = 1 / 8 of the way from (0, 1.8) to (0.05, 1) */
    assert_vec3(figure_at("hips"), 0.00625f, 1.7f, 0, 1e-6);
    figure_step(250, 1);
    figure_play((ct_play_def){.action = "turn"});
    figure_step(300, 1);
    assert_vec3(figure_at("hips"), 0.3f, 1, 0, 1e-6);
}

TEST(the_end_of_the_cast_clip_signals_the_attack) {
    figure_open(NULL, NULL);
    figure_play((ct_play_def){"rise", .next = "slide", .signal = waiting_cast()});
    assert_vec3(figure_await(CT_EVENT_FLYING, 10).position, 0.5f, 2.5f, 0, 0.02);
    assert_near(ct_world_time_ms(figure.world), 1005, 5);
    assert_string_equal(ct_actor_action(figure.world, figure.actor), "slide");
}

TEST(a_signal_cue_signals_sooner_and_so_does_an_interruption) {
    open_action((ct_action_def){.parts = &RISE,
                                .part_count = 1,
                                .cues = &(ct_cue_def){CT_CUE_SIGNAL, .start_ms = 300},
                                .cue_count = 1});
    figure_play((ct_play_def){"act", .signal = waiting_cast()});
    figure_await(CT_EVENT_FLYING, 10);
    assert_near(ct_world_time_ms(figure.world), 305, 5);

    figure_open(NULL, NULL);
    figure_play((ct_play_def){"rise", .signal = waiting_cast()});
    figure_step(10, 5);
    ct_actor_stop(figure.world, figure.actor);
    figure_await(CT_EVENT_FLYING, 10);
    assert_near(ct_world_time_ms(figure.world), 65, 5);
}

TEST(parts_loop_and_follow_each_other_at_any_step_rate) {
    ct_action_part_def parts[] = {{"rise", .loops = 2}, {"slide", .start_ms = 1200}};
    for (int steps = 5; steps <= 500; steps *= 10) {
        open_action((ct_action_def){.parts = parts, .part_count = 2, .loops = 2});
        assert_near(ct_rig_action_duration_ms(figure.rig, "act"), 2200, 0);
        figure_play((ct_play_def){.action = "act"});
        figure_step(1500.0 / steps, steps);
        assert_vec3(figure_at("hips"), 0, 1.5f, 0, 1e-4);
        figure_step(1200.0 / steps, steps);
        assert_vec3(figure_at("hips"), 0.5f, 1, 0, 1e-4);
        figure_step(1000.0 / steps, steps);
        assert_vec3(figure_at("hips"), 0, 1.5f, 0, 1e-4);
    }
}

TEST(the_later_of_two_actions_wins_and_an_unknown_one_names_the_nearest) {
    ct_rig_def def = figure_def();
    def.actions = (ct_action_def[]){{"go", &RISE, .part_count = 1},
                                    {"go", &(ct_action_part_def){.clip = "turn"}, .part_count = 1}};
    def.action_count = 2;
    figure_open(&def, NULL);
    assert_near(ct_rig_action_duration_ms(figure.rig, "go"), 500, 0);
    ct_error error = {0};
    assert_int_equal(
        ct_actor_play(figure.world, figure.actor, &(ct_play_def){.action = "slid"}, &error),
        CT_ERROR_NOT_FOUND);
    assert_contains(error.cause, "nearest is \"slide\"");
}

TEST(an_empty_endless_action_and_an_hour_long_step_both_end) {
    open_action((ct_action_def){.parts = &(ct_action_part_def){"none", .loops = CT_ENDLESS},
                                .part_count = 1,
                                .loops = CT_ENDLESS});
    figure_play((ct_play_def){.action = "act"});
    figure_step(3600000, 1);
    assert_null(ct_actor_action(figure.world, figure.actor));
    figure_play((ct_play_def){"turn", .loop = true, .speed = 1000});
    figure_step(3600000, 2);
    assert_vec3(figure_at("hand"), 0, 1.5f, -0.5f, 1e-6);
}

TEST(an_effect_cue_starts_on_time_follows_its_hook_and_is_released) {
    play_cue((ct_cue_def){.start_ms = 200,
                          .span_ms = 300,
                          .effect.effect = range_effect(9000, 1),
                          .hook = "hand",
                          .offset = {0, 0, 1},
                          .rotation = quarter_turn(),
                          .scale = 2},
             1);
    figure_step(50, 3);
    assert_int_equal(instances(), 0);
    figure_step(50, 7);
    assert_vec3(shown().origin, 0.5f, 2, 1, 1e-6);
    assert_vec3(shown().z, 2, 0, 0, 1e-5);
    figure_step(50, 1);
    assert_int_equal(instances(), 0);
}

TEST(an_effect_can_stay_lag_or_play_at_a_point) {
    ct_cue_def cue = {.effect.effect = range_effect(9000, 1), .hook = "hips", .stays = true};
    play_cue(cue, 1);
    figure_step(100, 2);
    assert_near(shown().origin.y, 1.1, 1e-6);
    cue.stays = false;
    cue.lag_ms = 400;
    play_cue(cue, 1);
    figure_step(100, 2);
    assert_near(shown().origin.y, 1.125, 1e-6);
    cue.at_point = true;
    play_cue(cue, 1);
    figure_step(100, 2);
    assert_vec3(shown().origin, 7, 8, 9, 0);
}

TEST(a_cue_comes_round_with_its_clip_unless_it_is_once_or_still_running) {
    const struct {
        int span_ms;
        bool once;
        int showing;
    } cases[] = {{300, false, 1}, {300, true, 0}, {9000, false, 1}};
    for (int i = 0; i < 3; i++) {
        play_cue((ct_cue_def){.start_ms = 100,
                              .once = cases[i].once,
                              .effect.effect = range_effect(cases[i].span_ms, 1)},
                 2);
        figure_step(50, 24);
        assert_int_equal(instances(), cases[i].showing);
    }
}

TEST(a_sound_cue_plays_at_its_hook_and_plays_out_when_released) {
    ct_cue_def cue = {CT_CUE_SOUND, .start_ms = 100, .hook = "hand", .fade_ms = 1000,
                      .sound = ct_sound_default()};
    cue.sound.paths = (const char *[]){"roar.wav"};
    cue.sound.path_count = 1;
    play_cue(cue, 1);
    figure_step(50, 2);
    ct_sounds sounds = ct_world_sounds(figure.world);
    assert_int_equal(sounds.count, 1);
    assert_string_equal(sounds.items[0].path, "sfx/roar.wav");
    assert_vec3(sounds.items[0].position, 0.5f, 1.6f, 0, 1e-6);
    ct_actor_stop(figure.world, figure.actor);
    figure_step(50, 1);
    assert_int_equal(ct_world_sounds(figure.world).items[0].action, CT_VOICE_RELEASE);
}

TEST(an_attack_cue_casts_at_the_actions_aim) {
    play_cue((ct_cue_def){CT_CUE_ATTACK, .start_ms = 500, .skill = figure_skill("hand", NULL)}, 1);
    assert_vec3(figure_await(CT_EVENT_FLYING, 10).position, 0.5f, 2, 0, 0.02);
    assert_vec3(figure_await(CT_EVENT_HIT, 20).position, 7, 8, 9, 1e-5);
}

TEST(a_child_action_cue_plays_in_the_children_for_its_span) {
    play_cue((ct_cue_def){CT_CUE_CHILD_ACTION, .start_ms = 100, .span_ms = 200, .action = "slide"},
             1);
    ct_actor pet = ct_actor_attach(figure.world, figure.actor,
                                   &(ct_child_def){"pet", .rig = figure.rig}, NULL);
    ct_actor_attach(figure.world, figure.actor, &(ct_child_def){.hanger = "nothing"}, NULL);
    figure_step(50, 3);
    assert_string_equal(ct_actor_action(figure.world, pet), "slide");
    figure_step(50, 4);
    assert_null(ct_actor_action(figure.world, pet));
}

TEST(idle_effects_outlast_actions_and_end_with_their_actor) {
    static allocation_counts counts;
    ct_rig_def def = figure_def();
    def.idle_effects = &(ct_cue_def){.effect.effect = range_effect(90000, 1)};
    def.idle_effect_count = 1;
    figure_open(&def, &(ct_world_def){.allocator = counting_allocator(&counts)});
    figure_play((ct_play_def){"rise", .next = "turn"});
    figure_step(50, 3);
    long made = counts.made;
    figure_step(50, 60);
    assert_int_equal(counts.made, made);
    assert_int_equal(instances(), 1);
    ct_actor_destroy(figure.world, figure.actor);
    figure_step(50, 1);
    assert_int_equal(instances(), 0);
}

static const char *action_of(ct_actor actor) {
    const char *name = ct_actor_action(figure.world, actor);
    return name ? name : "";
}

TEST(a_child_action_goes_to_the_hanger_or_hook_that_it_names_and_stops_with_the_parent) {
    const char *names[] = {"LEFT", "hand", "hips"};
    for (int i = 0; i < 3; i++) {
        ct_cue_def cue = {CT_CUE_CHILD_ACTION, .action = "rise", .hanger = names[i], .fade_ms = 50};
        open_action((ct_action_def){
            .parts = &RISE, .part_count = 1, &cue, .cue_count = 1, .stops_children = true});
        ct_child_def defs[] = {{"left", .rig = figure.rig},
                               {"right", .rig = figure.rig, .hook = "hand"}};
        ct_actor children[] = {ct_actor_attach(figure.world, figure.actor, &defs[0], NULL),
                               ct_actor_attach(figure.world, figure.actor, &defs[1], NULL)};
        figure_play((ct_play_def){.action = "act"});
        figure_step(10, 2);
        for (int j = 0; j < 2; j++)
            assert_string_equal(action_of(children[j]), i == j ? "rise" : "");
        ct_actor_stop(figure.world, figure.actor);
        for (int j = 0; j < 2; j++) assert_string_equal(action_of(children[j]), "");
    }
}

TEST(an_attack_cue_needs_a_skill_and_something_to_aim_at) {
    for (int i = 0; i < 3; i++) {
        ct_skill_def def = ct_skill_default();
        ct_cue_def cue = {CT_CUE_ATTACK, .skill = i ? ct_skill_create(&def, NULL, NULL) : NULL};
        open_action((ct_action_def){.cues = &cue, .cue_count = 1});
        ct_skill_release(cue.skill);
        ct_actor target = i == 1 ? (ct_actor){0} : ct_actor_create(figure.world, NULL);
        figure_play((ct_play_def){"act", .target = target});
        figure_step(10, 1);
        assert_int_equal(ct_world_get_stats(figure.world).attacks, i == 2);
    }
}

TEST(a_cue_may_be_skipped_translucent_or_upright) {
    ct_cue_def cue = {.effect.effect = range_effect(9000, 1), .skip_chance = 1};
    play_cue(cue, 1);
    figure_step(10, 1);
    assert_int_equal(instances(), 0);
    play_cue((ct_cue_def){0}, 1);
    figure_step(10, 1);
    assert_int_equal(instances(), 0);
    for (int hooked = 0; hooked < 2; hooked++) {
        play_cue((ct_cue_def){.effect = cue.effect,
                              .hook = hooked ? "hips" : "",
                              .transparency = 0.75f,
                              .world_axes = true},
                 1);
        ct_actor_move(figure.world, figure.actor, ct_vec3_of(0, 0, 0), quarter_turn());
        figure_step(10, 1);
        assert_vec3(shown().z, (float)hooked, 0, (float)!hooked, 1e-6);
        assert_near(ct_world_draw_list(figure.world)->handovers[0].color.a, 255 / 4.0, 1);
    }
}

TEST(an_action_lasts_until_its_last_cue_and_an_endless_part_signals_at_its_first_end) {
    play_cue((ct_cue_def){.start_ms = 1500}, 1);
    figure_step(700, 2);
    assert_string_equal(action_of(figure.actor), "act");
    figure_step(200, 1);
    assert_string_equal(action_of(figure.actor), "");

    ct_action_part_def parts[] = {{"turn", .loops = CT_ENDLESS}, {"rise", .start_ms = 500}};
    open_action((ct_action_def){.parts = parts, .part_count = 2});
    figure_play((ct_play_def){"act", .signal = waiting_cast()});
    figure_await(CT_EVENT_SIGNAL, 100);
    assert_near(ct_world_time_ms(figure.world), 500, 0);
}

TEST(a_looped_action_goes_through_all_its_parts_again_and_a_missing_clip_takes_no_time) {
    ct_action_part_def parts[] = {{.clip = "rise"}, {"absent", .start_ms = 1000}};
    open_action((ct_action_def){.parts = parts, .part_count = 2});
    assert_near(ct_rig_action_duration_ms(figure.rig, "act"), 1000, 0);
    figure_play((ct_play_def){"act", .loop = true});
    figure_step(250, 10);
    assert_near(figure_at("hips").y, 1.5, 1e-6);
}

TEST(a_looping_sound_starts_once_and_only_in_range) {
    ct_cue_def hum = {CT_CUE_SOUND, .sound = ct_sound_default()};
    hum.sound.paths = (const char *[]){"hum.wav"};
    hum.sound.path_count = 1;
    hum.sound.loop = true;
    hum.sound.max_distance = 10;
    for (int idle = 0; idle < 2; idle++) {
        if (idle) figure_open(&(ct_rig_def){.idle_effects = &hum, .idle_effect_count = 1}, NULL);
        if (!idle) play_cue(hum, CT_ENDLESS);
        ct_world_set_view(figure.world, &(ct_view){.position.x = 50});
        int starts = 0;
        for (int step = 0; step < 40; step++) {
            if (step == 5) ct_world_set_view(figure.world, NULL);
            figure_step(100, 1);
            ct_sounds sounds = ct_world_sounds(figure.world);
            starts += sounds.count > 0 && sounds.items[0].action == CT_VOICE_START;
            assert_int_equal(starts, step >= 5);
        }
    }
    ct_error error = {0};
    ct_actor_play(figure.world, figure.actor, &(ct_play_def){.action = "rise"}, &error);
    assert_contains(error.cause, "the rig has no actions or clips");
}

RUN_TESTS(cmocka_unit_test(a_clip_holds_its_last_pose_unless_it_loops),
          cmocka_unit_test(a_cross_fade_mixes_two_moving_clips),
          cmocka_unit_test(interrupting_a_fade_makes_no_jump),
          cmocka_unit_test(an_angelica_fade_leaves_a_still_pose_and_undriven_joints_stay),
          cmocka_unit_test(the_end_of_the_cast_clip_signals_the_attack),
          cmocka_unit_test(a_signal_cue_signals_sooner_and_so_does_an_interruption),
          cmocka_unit_test(parts_loop_and_follow_each_other_at_any_step_rate),
          cmocka_unit_test(the_later_of_two_actions_wins_and_an_unknown_one_names_the_nearest),
          cmocka_unit_test(an_empty_endless_action_and_an_hour_long_step_both_end),
          cmocka_unit_test(an_effect_cue_starts_on_time_follows_its_hook_and_is_released),
          cmocka_unit_test(an_effect_can_stay_lag_or_play_at_a_point),
          cmocka_unit_test(a_cue_comes_round_with_its_clip_unless_it_is_once_or_still_running),
          cmocka_unit_test(a_sound_cue_plays_at_its_hook_and_plays_out_when_released),
          cmocka_unit_test(an_attack_cue_casts_at_the_actions_aim),
          cmocka_unit_test(a_child_action_cue_plays_in_the_children_for_its_span),
          cmocka_unit_test(idle_effects_outlast_actions_and_end_with_their_actor),
          cmocka_unit_test(
              a_child_action_goes_to_the_hanger_or_hook_that_it_names_and_stops_with_the_parent),
          cmocka_unit_test(an_attack_cue_needs_a_skill_and_something_to_aim_at),
          cmocka_unit_test(a_cue_may_be_skipped_translucent_or_upright),
          cmocka_unit_test(
              an_action_lasts_until_its_last_cue_and_an_endless_part_signals_at_its_first_end),
          cmocka_unit_test(
              a_looped_action_goes_through_all_its_parts_again_and_a_missing_clip_takes_no_time),
          cmocka_unit_test(a_looping_sound_starts_once_and_only_in_range))
