#include "support/figure.h"

static const char *const TAIL[] = {"tail0", "tail1", "tail2", "tail3"};

static void open_chain(ct_chain_def chain) {
    chain.root = "tail0";
    chain.tip = "tail3";
    ct_rig_def def = figure_def();
    def.chains = &chain;
    def.chain_count = 1;
    figure_open(&def, NULL);
}

static void assert_tail_is_whole(double tolerance) {
    for (int i = 1; i < 4; i++) {
        assert_near(ct_vec3_distance(figure_at(TAIL[i - 1]), figure_at(TAIL[i])), 0.25, tolerance);
    }
}

TEST(a_driver_adds_its_transform_by_its_weight) {
    ct_rig_def def = figure_def();
    def.drivers = &(ct_driver_def){"chest", .rotation = quarter_turn()};
    def.driver_count = 1;
    figure_open(&def, NULL);
    assert_vec3(figure_at("hand"), 0, 1.5f, -0.5f, 1e-6);
    ct_vec3 up = {0, 1, 0};
    assert_int_equal(ct_actor_drive(figure.world, figure.actor, "chest", up, quarter_turn(), 0.5f),
                     CT_OK);
    assert_vec3(figure_at("hand"), 0.353553f, 2, -0.353553f, 1e-5);
    assert_int_equal(ct_actor_drive(figure.world, figure.actor, "hand", up, quarter_turn(), 1),
                     CT_ERROR_NOT_FOUND);
}

TEST(a_driver_copies_its_sources_turn_from_rest) {
    ct_rig_def def = figure_def();
    def.drivers = &(ct_driver_def){"tail0", .source = "chest"};
    def.driver_count = 1;
    figure_open(&def, NULL);
    assert_vec3(figure_at("tail3"), 0, 1, -1, 1e-6);
    figure_play((ct_play_def){.action = "turn"});
    assert_vec3(figure_at("tail3"), -0.75f, 1, -0.25f, 1e-6);
}

TEST(snaps_run_after_drivers_and_in_list_order) {
    ct_rig_def def = figure_def();
    def.drivers = &(ct_driver_def){"hand", .position = {1, 0, 0}};
    def.driver_count = 1;
    def.snaps =
        (ct_snap_def[]){{"tail1", .target = "hand"}, {"chest", "tail2", .offset = {0, 1, 0}}};
    def.snap_count = 2;
    figure_open(&def, NULL);
    assert_vec3(figure_at("tail1"), 1.5f, 1.5f, 0, 1e-6);
    assert_vec3(figure_at("chest"), 1.5f, 2.5f, -0.25f, 1e-6);
}

TEST(a_snap_of_a_clip_holds_only_within_its_times) {
    ct_rig_def def = figure_def();
    def.snaps = &(ct_snap_def){"hand", "hips", .clip = "slide", .start_ms = 250, .end_ms = 450};
    def.snap_count = 1;
    figure_open(&def, NULL);
    figure_play((ct_play_def){.action = "slide"});
    for (int step = 1; step <= 6; step++) {
        figure_step(100, 1);
        assert_near(figure_at("hand").y, step == 3 || step == 4 ? 1 : 1.5, 1e-6);
    }
}

TEST(a_chain_needs_its_tip_below_its_root_and_joints_of_its_own) {
    ct_rig_def def = figure_def();
    def.chains = (ct_chain_def[]){
        {"tail0", .tip = "tail2"}, {"tail1", .tip = "tail3"}, {"chest", .tip = "tail3"}};
    def.chain_count = 2;
    assert_contains(figure_refusal(&def).cause, "\"tail1\" is in two chains");
    def.chains += 2;
    def.chain_count = 1;
    assert_contains(figure_refusal(&def).cause, "is not below its root");
}

TEST(one_link_swings_with_the_period_of_a_pendulum) {
    /* Gravity points almost along the tail, which therefore swings a little about it. */
    ct_rig_def def = figure_def();
    def.chains = &(ct_chain_def){"tail0", "tail1", .gravity = {0, -1, -9.95f}};
    def.chain_count = 1;
    figure_open(&def, NULL);
    int lowest_ms = 0;
    float lowest = 1;
    for (int ms = 4; ms <= 800; ms += 4) {
        figure_step(4, 1);
        if (figure_at("tail1").y < lowest) lowest_ms = ms;
        lowest = ct_min(lowest, figure_at("tail1").y);
    }
    assert_near(lowest_ms, 1000 * CT_PI * sqrt(0.25 / 10), 10);
}

TEST(a_chain_trails_a_moving_actor_and_its_stiffness_brings_it_back) {
    open_chain((ct_chain_def){.stiffness = 60, .damping = 6});
    for (int step = 0; step <= 10; step++) {
        ct_actor_move(figure.world, figure.actor, ct_vec3_of(0.05f * (float)step, 0, 0),
                      ct_quat_identity());
        figure_step(16, 1);
    }
    assert_true(figure_at("tail3").x < 0.3f);
    figure_step(16, 300);
    assert_vec3(figure_at("tail3"), 0.5f, 1, -1, 1e-3);
}

TEST(a_chain_stays_outside_a_sphere_and_a_capsule) {
    const ct_collider_def shapes[] = {
        {"hips", .offset = {0, -0.5f, -0.1f}, .radius = 0.3f},
        {"hips", "hips", {-1, -0.5f, -0.1f}, {1, -0.5f, -0.1f}, 0.3f}};
    for (int shape = 0; shape < 2; shape++) {
        open_chain((ct_chain_def){.damping = 2,
                                  .gravity = {0, -10, 0},
                                  .radius = 0.05f,
                                  .colliders = &shapes[shape],
                                  .collider_count = 1});
        float nearest = INFINITY;
        for (int step = 0; step < 200; step++) {
            figure_step(16, 1);
            for (int i = 1; i < 4; i++) {
                nearest = ct_min(nearest,
                                 ct_vec3_distance(figure_at(TAIL[i]), ct_vec3_of(0, 0.5f, -0.1f)));
            }
        }
        assert_near(nearest, 0.35, 5e-3);
        assert_tail_is_whole(1e-5);
    }
}

TEST(a_chain_stays_finite_and_keeps_its_lengths_through_a_teleport_and_a_long_step) {
    open_chain((ct_chain_def){.stiffness = 1e6f, .gravity = {0, -10, 0}});
    figure_step(16, 5);
    ct_vec3 before = figure_at("tail3");
    ct_actor_move(figure.world, figure.actor, ct_vec3_of(500, 0, 0), ct_quat_identity());
    figure_step(16, 1);
    assert_vec3(figure_at("tail3"), before.x + 500, before.y, before.z, 0.01);

    open_chain((ct_chain_def){.stiffness = 20, .gravity = {0, -10, 0}});
    const double steps_ms[] = {0, 0.001, 16, 1000, 3600000};
    ct_random random = ct_random_seed(5, 0);
    for (int i = 0; i < 500; i++) {
        ct_vec3 place = ct_vec3_scale(ct_random_in_cube(&random), i % 2 ? 1000 : 0.5f);
        ct_actor_move(figure.world, figure.actor, place,
                      ct_quat_from_axis(ct_vec3_unit(place), (float)i));
        figure_step(steps_ms[ct_random_below(&random, 5)], 1);
        assert_tail_is_whole(5e-4);
    }
}

TEST(a_restored_chain_swings_the_same_way_again) {
    open_chain((ct_chain_def){.stiffness = 5, .gravity = {0, -10, 0}});
    figure_play((ct_play_def){"slide", .next = "rise"});
    figure_step(16, 10);
    ct_snapshot *snapshot = ct_snapshot_create(figure.world);
    ct_world_save(figure.world, snapshot, NULL);
    ct_vec3 saved = figure_at("tail3");
    figure_step(16, 60);
    uint64_t hash = ct_world_gameplay_hash(figure.world);
    ct_world_restore(figure.world, snapshot, NULL);
    assert_vec3_near(figure_at("tail3"), saved, 0);
    figure_step(16, 60);
    assert_true(ct_world_gameplay_hash(figure.world) == hash);
    ct_snapshot_destroy(snapshot);
}

RUN_TESTS(
    cmocka_unit_test(a_driver_adds_its_transform_by_its_weight),
    cmocka_unit_test(a_driver_copies_its_sources_turn_from_rest),
    cmocka_unit_test(snaps_run_after_drivers_and_in_list_order),
    cmocka_unit_test(a_snap_of_a_clip_holds_only_within_its_times),
    cmocka_unit_test(a_chain_needs_its_tip_below_its_root_and_joints_of_its_own),
    cmocka_unit_test(one_link_swings_with_the_period_of_a_pendulum),
    cmocka_unit_test(a_chain_trails_a_moving_actor_and_its_stiffness_brings_it_back),
    cmocka_unit_test(a_chain_stays_outside_a_sphere_and_a_capsule),
    cmocka_unit_test(a_chain_stays_finite_and_keeps_its_lengths_through_a_teleport_and_a_long_step),
    cmocka_unit_test(a_restored_chain_swings_the_same_way_again))
