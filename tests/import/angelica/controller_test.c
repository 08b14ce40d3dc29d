/* Each rule is checked on a key point and, on every kernel, as a particle's affector. Both draw one
 * quad of half size 1 about the pose. */
#include "import/angelica/gfx_stage.h"

#include "effect/noise.h"
#include "effect/path.h"

static const ct_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};
static const ct_vec3 ARCH[] = {{0, 0, 0}, {1, 1, 0}, {2, 0, 0}};

/* What a subject shows: its x axis is at its scale's length. */
typedef struct shown {
    ct_vec3 position, x_axis;
    ct_color color;
} shown;

static shown on_key_point(const ct_gfx_controller *controllers, int count, int steps,
                          double step_ms) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.span_ms = 4000;
    key.controllers = controllers;
    key.controller_count = count;
    ct_gfx_element decal = gfx_element_of(CT_GFX_DECAL);
    decal.decal.half_width = decal.decal.half_height = 1;
    decal.key_points = &key;
    effect_stage stage = stage_gfx_element(&decal, 0);
    const ct_quad *quad = stage_run(&stage, steps, step_ms)->quads;
    shown result = {quad->center, quad->right, quad->color};
    stage_close(&stage);
    return result;
}

static shown on_particle(const ct_gfx_controller *controllers, int count, int steps, double step_ms,
                         ct_simd simd) {
    ct_gfx_element element = gfx_element_of(CT_GFX_BOX_EMITTER);
    ct_gfx_emitter *emitter = &element.emitter;
    emitter->size = ct_vec3_of(0, 0, 0);
    emitter->burst = 1;
    emitter->life_ms = 4000;
    emitter->in_space = true;
    emitter->half_width = emitter->half_height = 1;
    emitter->affectors = controllers;
    emitter->affector_count = count;
    ct_gfx_effect def = gfx_of(&element, 1, 0);
    effect_stage stage = stage_gfx(&def, &(ct_world_def){.simd = simd});
    const ct_quad *quad = stage_run(&stage, steps, step_ms)->quads;
    shown result = {quad->center, ct_vec3_scale(quad->down, -1), quad->color};
    stage_close(&stage);
    return result;
}

static shown after(const ct_gfx_controller *controllers, int count, int steps, double step_ms) {
    shown key = on_key_point(controllers, count, steps, step_ms);
    for (ct_simd simd = CT_SIMD_SCALAR; ct_simd_name(simd); simd++) {
        if (!ct_simd_available(simd)) continue;
        shown particle = on_particle(controllers, count, steps, step_ms, simd);
        assert_vec3_near(particle.position, key.position, 1e-4);
        assert_vec3_near(particle.x_axis, key.x_axis, 1e-4);
        assert_argb(particle.color, argb_of(key.color));
    }
    return key;
}

static ct_gfx_controller moving(ct_gfx_controller_type type, ct_vec3 along, float speed,
                                float acceleration) {
    ct_gfx_controller controller = ct_gfx_controller_default(type);
    controller.direction = controller.axis = along;
    controller.speed = speed;
    controller.acceleration = acceleration;
    return controller;
}

TEST(a_move_runs_one_step_ahead_of_the_integral) {
    ct_gfx_controller move = moving(CT_GFX_CONTROLLER_MOVE, X, 1, 2);
    const float distances[] = {0.13f, 0.28f, 0.45f};
    for (int i = 0; i < 3; i++)
        assert_vec3(after(&move, 1, i + 1, 100).position, distances[i], 0, 0, 1e-6);
}

TEST(only_steps_that_end_in_the_window_count_and_they_count_whole) {
    ct_gfx_controller move = moving(CT_GFX_CONTROLLER_MOVE, Y, 1, 0);
    move.start_ms = 150;
    move.end_ms = 350;
    assert_vec3(after(&move, 1, 6, 100).position, 0, 0.2f, 0, 1e-6);
}

TEST(a_roll_turns_about_z) {
    ct_gfx_controller roll = moving(CT_GFX_CONTROLLER_ROLL, Z, CT_PI, 0);
    assert_vec3(after(&roll, 1, 5, 100).x_axis, 0, 1, 0, 1e-5);
}

TEST(an_orbit_moves_the_position_and_a_spin_also_turns) {
    ct_gfx_controller turn = moving(CT_GFX_CONTROLLER_ORBIT, Y, CT_PI / 2, 0);
    turn.center = ct_vec3_of(-1, 0, 0);
    assert_vec3(after(&turn, 1, 4, 250).position, -1, 0, -1, 1e-5);
    assert_vec3(after(&turn, 1, 4, 250).x_axis, 1, 0, 0, 1e-5);
    turn.type = CT_GFX_CONTROLLER_SPIN;
    assert_vec3(after(&turn, 1, 1, 1000).position, -1, 0, -1, 1e-5);
    assert_vec3(after(&turn, 1, 1, 1000).x_axis, 0, 0, -1, 1e-5);
}

TEST(a_move_carries_the_centre_of_an_orbit_along) {
    ct_gfx_controller both[] = {moving(CT_GFX_CONTROLLER_MOVE, X, 3, 0),
                                moving(CT_GFX_CONTROLLER_ORBIT, Y, CT_PI, 0)};
    both[1].center = Z;
    assert_vec3(after(both, 2, 10, 100).position, 3, 0, 2, 1e-5);
}

TEST(a_radial_move_stops_at_the_centre_and_needs_a_speed) {
    ct_gfx_controller radial = moving(CT_GFX_CONTROLLER_RADIAL, X, 2, 0);
    radial.center = Y;
    assert_vec3(after(&radial, 1, 5, 100).position, 0, -1, 0, 1e-5);
    radial.speed = -3;
    assert_vec3(after(&radial, 1, 5, 100).position, 0, 1, 0, 1e-6);
    radial.speed = 0;
    radial.acceleration = 9;
    assert_vec3(after(&radial, 1, 5, 100).position, 0, 0, 0, 0);
}

TEST(a_colour_rate_keeps_its_fractions_and_clamps) {
    ct_gfx_controller fade = ct_gfx_controller_default(CT_GFX_CONTROLLER_COLOR_RATE);
    fade.color_rate[0] = -600;
    fade.color_rate[1] = 600;
    const int reds[] = {246, 236, 227};
    for (int i = 0; i < 3; i++) assert_int_equal(after(&fade, 1, i + 1, 16).color.r, reds[i]);
    assert_argb(after(&fade, 1, 40, 16).color, 0xFF00FFFF);
    fade.color_rate[0] = -30; /* an eighth of a level in each step */
    assert_int_equal(after(&fade, 1, 250, 1000.0 / 240).color.r, 255 - 31);
}

TEST(a_scale_rate_stays_within_its_limits) {
    ct_gfx_controller grow = ct_gfx_controller_default(CT_GFX_CONTROLLER_SCALE_RATE);
    grow.scale_rate = 2;
    grow.scale_min = 0.25f;
    grow.scale_max = 2.5f;
    assert_near(after(&grow, 1, 5, 100).x_axis.x, 2, 1e-5);
    assert_near(after(&grow, 1, 9, 100).x_axis.x, 2.5, 1e-5);
    grow.scale_rate = -2;
    assert_near(after(&grow, 1, 9, 100).x_axis.x, 0.25, 1e-5);
}

TEST(a_colour_ramp_truncates_and_may_keep_to_alpha) {
    ct_gfx_controller ramp = ct_gfx_controller_default(CT_GFX_CONTROLLER_COLOR_RAMP);
    ramp.color = (ct_color){255, 0, 0, 255};
    ramp.color_steps = &(ct_gfx_color_step){{0, 0, 255, 0}, 1000};
    ramp.color_step_count = 1;
    assert_argb(after(&ramp, 1, 1, 250).color, 0xBFBF003F);
    ramp.alpha_only = true;
    assert_argb(after(&ramp, 1, 1, 250).color, 0xBFFFFFFF);
}

TEST(a_scale_ramp_jumps_over_an_empty_span_and_holds_its_last_value) {
    ct_gfx_controller ramp = ct_gfx_controller_default(CT_GFX_CONTROLLER_SCALE_RAMP);
    ramp.scale = 2;
    ramp.scale_steps = (ct_gfx_scale_step[]){{4, 200}, {10, 0}, {6, 400}};
    ramp.scale_step_count = 3;
    assert_near(after(&ramp, 1, 1, 50).x_axis.x, 2.5, 1e-5);
    assert_near(after(&ramp, 1, 3, 100).x_axis.x, 9, 1e-4);
    assert_near(after(&ramp, 1, 9, 100).x_axis.x, 6, 1e-5);
}

TEST(noise_follows_its_generator) {
    ct_arena arena = ct_arena_of(NULL);
    const ct_noise *noise =
        ct_noise_create(&(ct_noise_def){4, 3, 100, 0.5f, .octaves = 2}, 1, &arena);
    assert_near(ct_noise_at(noise, 0, 0), 0.64825, 1e-5);
    assert_near(ct_noise_at(noise, 0, 30), 0.64405, 1e-5);
    ct_arena_free(&arena);
}

TEST(noise_controllers_add_between_nothing_and_the_amplitude) {
    ct_gfx_controller noises[] = {ct_gfx_controller_default(CT_GFX_CONTROLLER_SCALE_NOISE),
                                  ct_gfx_controller_default(CT_GFX_CONTROLLER_COLOR_NOISE)};
    noises[0].noise = (ct_noise_def){64, 0.5f, 20, 0.5f, .octaves = 3};
    noises[1].noise = (ct_noise_def){64, 100, 20, 0.5f, .octaves = 3};
    noises[1].color = (ct_color){1, 2, 3, 50};
    float largest = 0;
    int most_opaque = 0;
    for (int steps = 1; steps <= 40; steps++) {
        shown seen = steps % 2 ? on_key_point(noises, 2, steps, 17)
                               : on_particle(noises, 2, steps, 17, CT_SIMD_AUTO);
        assert_near(seen.x_axis.x, 1.25, 0.25);
        assert_in_range(seen.color.a, 50, 150);
        assert_int_equal(argb_of(seen.color) & 0xFFFFFF, 0x010203);
        largest = ct_max(largest, seen.x_axis.x);
        most_opaque = seen.color.a > most_opaque ? seen.color.a : most_opaque;
    }
    assert_true(largest > 1.1f && most_opaque > 70);
}

TEST(a_curve_is_a_polyline_of_six_pieces_between_points) {
    ct_arena arena = ct_arena_of(NULL);
    const ct_path *curve = ct_path_create(ARCH, 3, &arena);
    assert_int_equal(curve->vertex_count, 13);
    assert_vec3(curve->vertices[3].position, 0.5f, 0.75f, 0, 1e-6);
    assert_near(curve->length, 2.95374, 1e-5);
    assert_vec3(ct_path_at(curve, 1), 2, 0, 0, 1e-6);
    ct_arena_free(&arena);
}

TEST(a_curve_is_followed_by_length_over_the_span) {
    ct_gfx_controller curve = ct_gfx_controller_default(CT_GFX_CONTROLLER_CURVE);
    curve.points = ARCH;
    curve.point_count = 3;
    assert_vec3(after(&curve, 1, 4, 250).position, 0.39185f, 0.62383f, 0, 1e-5);
    curve.face_along = true; /* travelling in the XY plane towards +X puts its x axis along -Z */
    assert_vec3(after(&curve, 1, 4, 250).x_axis, 0, 0, -1, 0.02);
}

TEST(a_short_axis_spins_the_orientation_more_slowly_in_an_angelica_file) {
    ct_gfx_controller spin = moving(CT_GFX_CONTROLLER_SPIN, ct_vec3_scale(Z, 0.5f), CT_PI / 2, 0);
    spin.center = ct_vec3_of(-1, 0, 0);
    assert_vec3(after(&spin, 1, 1, 1000).x_axis, 0, 1, 0, 1e-5);
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.controllers = &spin;
    key.controller_count = 1;
    ct_gfx_element decal = gfx_element_of(CT_GFX_DECAL);
    decal.decal.half_width = 1;
    decal.key_points = &key;
    effect_stage stage = stage_gfx_element(&decal, 123);
    const ct_quad *quad = stage_run(&stage, 1, 1000)->quads;
    assert_vec3(quad->center, -1, 1, 0, 1e-5);
    assert_vec3(quad->right, 0.6f, 0.8f, 0, 1e-5); /* half the angle has a tangent of 0.5 */
    stage_close(&stage);
}

RUN_TESTS(cmocka_unit_test(a_move_runs_one_step_ahead_of_the_integral),
          cmocka_unit_test(only_steps_that_end_in_the_window_count_and_they_count_whole),
          cmocka_unit_test(a_roll_turns_about_z),
          cmocka_unit_test(an_orbit_moves_the_position_and_a_spin_also_turns),
          cmocka_unit_test(a_move_carries_the_centre_of_an_orbit_along),
          cmocka_unit_test(a_radial_move_stops_at_the_centre_and_needs_a_speed),
          cmocka_unit_test(a_colour_rate_keeps_its_fractions_and_clamps),
          cmocka_unit_test(a_scale_rate_stays_within_its_limits),
          cmocka_unit_test(a_colour_ramp_truncates_and_may_keep_to_alpha),
          cmocka_unit_test(a_scale_ramp_jumps_over_an_empty_span_and_holds_its_last_value),
          cmocka_unit_test(noise_follows_its_generator),
          cmocka_unit_test(noise_controllers_add_between_nothing_and_the_amplitude),
          cmocka_unit_test(a_curve_is_a_polyline_of_six_pieces_between_points),
          cmocka_unit_test(a_curve_is_followed_by_length_over_the_span),
          cmocka_unit_test(a_short_axis_spins_the_orientation_more_slowly_in_an_angelica_file))
