#include "support/effect_stage.h"
#include "support/figure.h"

enum { SAMPLES = 11 };
static ct_actor sword;

/* The hand holds a sword whose blade runs from its grip to 1 m above. In the recording the hand
 * goes 1 m along +X from (0, 5, 0) in each interval, turned so that the blade points along +Z. */
static void swing_sword(int samples, int child_end_ms) {
    ct_swing_sample swing[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        swing[i] =
            (ct_swing_sample){{(float)i, 5, 0}, ct_quat_from_axis(ct_vec3_of(1, 0, 0), CT_PI / 2)};
    }
    ct_cue_def order = {CT_CUE_CHILD_ACTION,          .start_ms = 20, .action = "slash",
                        .child_end_ms = child_end_ms, .swing = swing, .swing_count = samples};
    ct_rig_def def = figure_def();
    def.actions = &(ct_action_def){"rise", .cues = &order, .cue_count = 1};
    def.action_count = 1;
    figure_open(&def, NULL);

    ct_element_def trail = element_of(CT_RENDERER_TRAIL);
    trail.name = "arc";
    ct_sweep_def *sweep = &trail.renderer.trail.sweep;
    sweep->host_samples = sweep->host_start = sweep->host_end = true;
    sweep->sampling = CT_SAMPLE_EACH_STEP;
    sweep->life_ms = 100;
    ct_effect_def effect = effect_of(&trail, 1);
    ct_feed_def feeds[] = {{"arc", "", CT_PARAMETER_OWN_SAMPLES},
                           {"arc", "grip", CT_PARAMETER_START},
                           {"arc", "tip", CT_PARAMETER_END}};
    ct_cue_def cue = {.effect.effect = create_effect(&effect), .feeds = feeds, .feed_count = 3};
    ct_rig_hook_def hooks[] = {{"grip", -1, .frame.origin = {0, 0.25f, 0}},
                               {"tip", -1, .frame.origin = {0, 1.25f, 0}}};
    const ct_rig *rig =
        figure_rig(&(ct_rig_def){.hooks = hooks,
                                 .hook_count = 2,
                                 .actions = &(ct_action_def){"slash", .cues = &cue, .cue_count = 1},
                                 .action_count = 1});
    ct_effect_release(cue.effect.effect);
    sword = ct_actor_attach(figure.world, figure.actor,
                            &(ct_child_def){"weapon", .rig = rig, .hook = "hand", .grip = "grip"},
                            NULL);
    figure_play((ct_play_def){.action = "rise"});
}

static const ct_vertex *strip_of(int pairs) {
    const ct_draw_list *list = ct_world_draw_list(figure.world);
    assert_int_equal(list->vertex_count, 2 * pairs);
    return list->vertices;
}

TEST(a_trail_follows_the_recording_at_any_step_rate_and_moves_with_the_model) {
    for (int steps = 1; steps <= 20; steps += steps < 4 ? 3 : 16) {
        swing_sword(SAMPLES, 0);
        figure_step(20.0 / steps, 2 * steps - 1);
        ct_actor_move(figure.world, figure.actor, ct_vec3_of(0, 0, 30), ct_quat_identity());
        figure_step(20.0 / steps, 1);
        const ct_vertex *strip = strip_of(7); /* 0, 3 ... 18 ms of the 20 since the cue */
        for (int i = 0; i < 7; i++) {
            assert_vec3(strip[2 * i].position, (float)i, 5, 30, 1e-4);
            assert_vec3(strip[2 * i + 1].position, (float)i, 5, 31, 1e-4);
            assert_near(strip[2 * i].color.a, 255 * (100 - (20 - 3 * i)) / 100.0, 1.01);
        }
    }
}

TEST(the_trail_stops_at_the_end_of_the_recording_and_dies_away) {
    swing_sword(4, 0);
    figure_step(10, 8);
    assert_near(strip_of(4)[7].position.x, 3, 1e-4);
    figure_step(10, 5);
    strip_of(0);
    assert_int_equal(ct_world_get_stats(figure.world).instances, 1);
}

TEST(without_a_recording_it_follows_the_live_hooks) {
    swing_sword(0, 0);
    figure_step(20, 4);
    const ct_vertex *strip = strip_of(3);
    for (int i = 0; i < 3; i++) {
        assert_vec3(strip[2 * i].position, 0.5f, 1.54f + 0.02f * (float)i, 0, 1e-5);
        assert_vec3(strip[2 * i + 1].position, 0.5f, 2.54f + 0.02f * (float)i, 0, 1e-5);
    }
}

TEST(a_child_stops_when_its_own_clock_passes_the_end) {
    swing_sword(0, 50);
    figure_step(1, 65);
    assert_int_equal(ct_world_get_stats(figure.world).instances, 1);
    figure_step(1, 6);
    assert_int_equal(ct_world_get_stats(figure.world).instances, 0);
    assert_null(ct_actor_action(figure.world, sword));
}

TEST(a_trail_that_no_parent_directs_takes_no_samples) {
    swing_sword(SAMPLES, 0);
    ct_actor_stop(figure.world, figure.actor);
    ct_actor_play(figure.world, sword, &(ct_play_def){.action = "slash"}, NULL);
    figure_step(10, 5);
    assert_int_equal(ct_world_get_stats(figure.world).instances, 1);
    strip_of(0);
}

TEST(the_recording_ends_with_the_parents_action) {
    swing_sword(SAMPLES, 0);
    figure_step(10, 3);
    figure_play((ct_play_def){.action = "slide"});
    figure_step(10, 2);
    strip_of(4); /* 0, 3, 6 and 9 ms */
}

TEST(an_idle_effect_is_fed_live_hooks) {
    ct_element_def bolt = element_of(CT_RENDERER_LIGHTNING);
    bolt.name = "arc";
    bolt.renderer.lightning.host_start = true;
    bolt.renderer.lightning.segments = 2;
    ct_effect_def effect = effect_of(&bolt, 1);
    ct_cue_def cue = {.effect.effect = create_effect(&effect),
                      .stays = true,
                      .feeds = &(ct_feed_def){"arc", "hand", CT_PARAMETER_START},
                      .feed_count = 1};
    ct_rig_def def = figure_def();
    def.idle_effects = &cue;
    def.idle_effect_count = 1;
    figure_open(&def, NULL);
    ct_effect_release(cue.effect.effect);
    figure_step(10, 2);
    ct_actor_move(figure.world, figure.actor, ct_vec3_of(0, 0, 30), ct_quat_identity());
    figure_step(10, 2);
    const ct_vertex *strip = strip_of(3);
    assert_vec3(ct_vec3_mix(strip[0].position, strip[1].position, 0.5f), 0.5f, 1.5f, 30, 1e-5);
}

RUN_TESTS(cmocka_unit_test(a_trail_follows_the_recording_at_any_step_rate_and_moves_with_the_model),
          cmocka_unit_test(the_trail_stops_at_the_end_of_the_recording_and_dies_away),
          cmocka_unit_test(without_a_recording_it_follows_the_live_hooks),
          cmocka_unit_test(a_child_stops_when_its_own_clock_passes_the_end),
          cmocka_unit_test(a_trail_that_no_parent_directs_takes_no_samples),
          cmocka_unit_test(the_recording_ends_with_the_parents_action),
          cmocka_unit_test(an_idle_effect_is_fed_live_hooks))
