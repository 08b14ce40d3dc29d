/* The forces of particles with a transform. */
#include "support/sparks.h"

#include "cantrip/snapshot.h"

#define TICK_MS (1000.0 / 60)

static effect_stage stage_pushed(const ct_force_def *force, ct_vec3 start) {
    ct_transform_def transform = ct_transform_default();
    transform.position =
        (ct_vector_value){ct_constant(start.x), ct_constant(start.y), ct_constant(start.z)};
    transform.forces = force, transform.force_count = 1;
    ct_element_def element = element_of(CT_RENDERER_QUAD);
    element.transform = &transform;
    ct_effect_def def = effect_of(&element, 1);
    def.tick_rate = 60;
    return stage_effect(&def, NULL);
}

static ct_vec3 place_after(const ct_force_def *force, ct_vec3 start, int ticks) {
    effect_stage stage = stage_pushed(force, start);
    const ct_vec3 place = stage_run(&stage, ticks, TICK_MS)->quads->center;
    stage_close(&stage);
    return place;
}

/* The way that an acceleration of 1 m/s^2 covers, with the tick at birth. */
static float way_after(int ticks) {
    return (float)((ticks + 1) * (ticks + 2)) / 2 / 3600;
}

TEST(a_steady_force_sums_its_ticks_whether_it_keeps_a_velocity_or_not) {
    for (int variant = 0; variant < 4; variant++) {
        ct_force_def force = ct_force_default(CT_FORCE_ACCELERATE);
        force.in_world = variant & 1, force.strength = 3, force.scale = 2;
        if (variant & 2) force.falloff = (ct_falloff_def){CT_FALLOFF_SPHERE, .max_distance = 99};
        effect_stage stage = stage_pushed(&force, ct_vec3_of(0, 0, 0));
        ct_instance_move(stage.world, stage.instance, ct_vec3_of(0, 0, 0),
                         ct_quat_from_axis(ct_vec3_of(0, 0, 1), CT_PI));
        assert_vec3(stage_run(&stage, 30, TICK_MS)->quads->center, 0,
                    (variant & 1 ? -6.0f : 6.0f) * way_after(30), 0, 1e-4);
        stage_close(&stage);
    }
}

TEST(a_push_is_away_from_its_centre_and_falls_off_by_its_shape) {
    const float cone = 1 + (float)atan(3.0 / 4) / 2;
    const float shares[] = {1, 1.0f / 25, 1.0f / 36 / 4, 1.0f / 36 / cone};
    for (ct_falloff_shape shape = CT_FALLOFF_NONE; shape <= CT_FALLOFF_CONE; shape++) {
        ct_force_def force = ct_force_default(CT_FORCE_PUSH);
        force.strength = 3600, force.center.x = 1;
        force.falloff = (ct_falloff_def){shape, 1, 6, 2, 0, shape == CT_FALLOFF_TUBE ? 4 : 2, 1};
        const float way = shares[shape];
        assert_vec3(place_after(&force, ct_vec3_of(4, 4, 0), 0), 4 + 0.6f * way, 4 + 0.8f * way, 0,
                    2e-5);
        if (shape != CT_FALLOFF_NONE)
            assert_vec3(place_after(&force, ct_vec3_of(9, 0, 0), 9), 9, 0, 0, 0);
    }
}

TEST(a_vortex_settles_on_a_circle_at_its_speed) {
    ct_force_def force = ct_force_default(CT_FORCE_VORTEX);
    force.strength = 2;
    const ct_vec3 before = place_after(&force, ct_vec3_of(4, 1, 0), 59),
                  now = place_after(&force, ct_vec3_of(4, 1, 0), 60);
    assert_near(ct_vec3_distance(before, now), 2.0 / 60, 1e-5);
    assert_vec3(now, 4 * ct_cos(0.51f), 1, -4 * ct_sin(0.51f), 0.03);
}

TEST(drag_takes_back_a_share_of_the_last_move) {
    ct_force_def force = ct_force_default(CT_FORCE_DRAG);
    force.strength = 6;
    ct_transform_def transform = ct_transform_default();
    transform.position.x = ct_expression("tick");
    transform.forces = &force, transform.force_count = 1;
    ct_element_def element = element_of(CT_RENDERER_QUAD);
    element.transform = &transform;
    ct_effect_def def = effect_of(&element, 1);
    def.tick_rate = 60;
    effect_stage stage = stage_effect(&def, NULL);
    assert_near(stage_run(&stage, 20, TICK_MS)->quads->center.x, 10 * (1 - pow(0.9, 20)), 1e-4);
    stage_close(&stage);
}

TEST(fine_noise_is_a_flow_that_neither_gathers_nor_spreads) {
    ct_force_def force = ct_force_default(CT_FORCE_NOISE);
    force.strength = 60, force.octaves = 2;
    ct_random random = ct_random_seed(2, 0);
    double spreading = 0, shearing = 0;
    for (int round = 0; round < 20; round++) {
        const ct_vec3 at = ct_vec3_scale(ct_random_in_cube(&random), 3);
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            const ct_vec3 step = (ct_vec3[]){{0.002f, 0, 0}, {0, 0.002f, 0}, {0, 0, 0.002f}}[axis];
            const ct_vec3 apart = ct_vec3_sub(place_after(&force, ct_vec3_add(at, step), 0),
                                              place_after(&force, ct_vec3_sub(at, step), 0));
            const double slope = ct_vec3_dot(apart, step) / (2 * 0.002 * 0.002) - 1;
            sum += slope, shearing += fabs(slope);
        }
        spreading += fabs(sum);
    }
    assert_true(shearing > 20 && spreading < 0.01 * shearing);
}

TEST(attraction_is_to_the_effect_until_a_target_is_fed_and_that_rolls_back) {
    ct_force_def force = ct_force_default(CT_FORCE_ATTRACT);
    force.in_world = true;
    assert_vec3(place_after(&force, ct_vec3_of(5, 0, 0), 30), 5 - way_after(30), 0, 0, 1e-5);
    effect_stage stage = stage_pushed(&force, ct_vec3_of(0, 0, 0));
    ct_snapshot *snapshot = ct_snapshot_create(stage.world);
    for (int i = 0; i < 2; i++) {
        const ct_parameter_value target = {.point = {0, i ? -9.0f : 9.0f, 0}};
        assert_int_equal(ct_instance_set_parameter(stage.world, stage.instance, NULL,
                                                   CT_PARAMETER_TARGET, &target),
                         1);
        if (i == 0) assert_int_equal(ct_world_save_gameplay(stage.world, snapshot, NULL), CT_OK);
    }
    assert_int_equal(ct_world_restore(stage.world, snapshot, NULL), CT_OK);
    assert_vec3(stage_run(&stage, 30, TICK_MS)->quads->center, 0, way_after(29), 0, 1e-5);
    ct_snapshot_destroy(snapshot);
    stage_close(&stage);
}

TEST(steering_chases_the_parent_at_no_more_than_its_speed) {
    ct_transform_def transform = ct_transform_default();
    transform.position.x = ct_constant(10);
    transform.steering.speed = ct_constant(6), transform.steering.turn = ct_constant(1);
    ct_element_def element = element_of(CT_RENDERER_QUAD);
    element.transform = &transform, element.inherit.position = CT_INHERIT_AT_BIRTH;
    ct_effect_def def = effect_of(&element, 1);
    def.tick_rate = 60;
    effect_stage stage = stage_effect(&def, NULL);
    assert_vec3(stage_run(&stage, 19, TICK_MS / 2)->quads->center, 10 - 1.05f, 0, 0, 1e-4);
    stage_move(&stage, 0, 3, 0);
    assert_vec3(stage_run(&stage, 200, TICK_MS)->quads->center, 0, 3, 0, 1e-4);
    stage_close(&stage);
    def.tick_rate = 0;
    ct_error error = {0};
    assert_null(ct_effect_create(&def, NULL, &error));
    assert_contains(error.message, "need \"tick_rate\"");
}

RUN_TESTS(cmocka_unit_test(a_steady_force_sums_its_ticks_whether_it_keeps_a_velocity_or_not),
          cmocka_unit_test(a_push_is_away_from_its_centre_and_falls_off_by_its_shape),
          cmocka_unit_test(a_vortex_settles_on_a_circle_at_its_speed),
          cmocka_unit_test(drag_takes_back_a_share_of_the_last_move),
          cmocka_unit_test(fine_noise_is_a_flow_that_neither_gathers_nor_spreads),
          cmocka_unit_test(attraction_is_to_the_effect_until_a_target_is_fed_and_that_rolls_back),
          cmocka_unit_test(steering_chases_the_parent_at_no_more_than_its_speed))
