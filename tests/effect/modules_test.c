/* Each module against its closed form, in and out of its window and in keyframes. */
#include "support/sparks.h"

static ct_element_def driven_by(const ct_module_def *modules, int count) {
    ct_element_def element = burst_of(0, 2000);
    element.modules = modules, element.module_count = count;
    return element;
}

/* After a second, in which the module acted all along or, with a window, for the middle half. */
static ct_quad after_a_second(ct_element_def element, ct_module_def module, bool windowed, int hz) {
    if (windowed) module.start_ms = 250.5, module.end_ms = 750.5;
    element.modules = &module, element.module_count = 1;
    return quad_after(&element, hz, 1000.0 / hz);
}

TEST(gravity_and_thrust_accelerate_exactly_at_every_step_rate) {
    ct_element_def element = burst_of(0, 2000);
    element.speed = ct_constant(3);
    element.rotation = turn_about_y(CT_PI / 2);
    const ct_module_def gravity = ct_module_default(CT_MODULE_GRAVITY),
                        thrust = module_of(CT_MODULE_THRUST, 4);
    EACH_STEP_RATE(hz) {
        assert_vec3(after_a_second(element, gravity, false, hz).center, 3, -4.9f, 0, 1e-3);
        assert_vec3(after_a_second(element, thrust, false, hz).center, 5, 0, 0, 1e-3);
    }
    assert_vec3(after_a_second(element, gravity, true, 60).center, 3, -9.8f / 4, 0, 1e-3);
    assert_vec3(after_a_second(element, thrust, true, 60).center, 4, 0, 0, 1e-3);
}

TEST(drag_takes_a_factor_of_e_in_its_time) {
    ct_element_def element = burst_of(0, 2000);
    element.speed = ct_constant(6);
    const ct_module_def drag = module_of(CT_MODULE_DRAG, 2);
    EACH_STEP_RATE(hz)
    assert_near(after_a_second(element, drag, false, hz).center.z, 3 * (1 - exp(-2)), 5e-3);
    assert_near(after_a_second(element, drag, true, 60).center.z,
                1.5 + 3 * (1 - exp(-1)) + 1.5 * exp(-1), 1e-3);
}

TEST(under_gravity_and_drag_a_particle_nears_its_terminal_speed) {
    const ct_module_def forces[] = {module_of(CT_MODULE_GRAVITY, 10), module_of(CT_MODULE_DRAG, 5)};
    const ct_element_def element = driven_by(forces, 2);
    EACH_STEP_RATE(hz) /* a step's gravity is slowed for the whole of that step */
    assert_near(quad_after(&element, hz, 1000.0 / hz).center.y, -2 + 0.4 * (1 - exp(-5)), 4.1 / hz);
}

TEST(turbulence_stirs_within_its_strength_and_only_in_its_window) {
    const ct_element_def element = burst_of(0, 2000);
    ct_module_def swirl = module_of(CT_MODULE_TURBULENCE, 4);
    ct_vec3 moved = after_a_second(element, swirl, false, 60).center;
    assert_vec3(moved, 0, 0, 0, 2);
    assert_true(ct_vec3_length(moved) > 0.5f);
    assert_vec3_near(after_a_second(element, swirl, false, 240).center, moved, 0.05);
    swirl.start_ms = 1500;
    assert_vec3(after_a_second(element, swirl, false, 60).center, 0, 0, 0, 0);
}

/* The module drives the second keyframe, which takes the middle half of the second. */
static ct_quad after_a_keyframe(ct_module_def module, ct_vec3 start, int hz) {
    ct_keyframe keys[3];
    for (int i = 0; i < 3; i++) {
        keys[i] = ct_keyframe_default();
        keys[i].mode = CT_KEYFRAME_CONTINUE;
        keys[i].duration_ms = i == 0 ? 250 : 500;
    }
    keys[0].position = start;
    keys[1].modules = &module, keys[1].module_count = 1;
    ct_module_def keyframes = ct_module_default(CT_MODULE_KEYFRAMES);
    keyframes.keyframes.keys = keys, keyframes.keyframes.key_count = 3;
    return after_a_second(burst_of(0, 2000), keyframes, false, hz);
}

/* Every way of letting a module act on a particle at (1, 0, 0), which `check` is told for how long.
 */
static void check_each_way(ct_module_def module,
                           void (*check)(const ct_quad *quad, float seconds)) {
    ct_element_def element = burst_of(0, 2000);
    const ct_vec3 start[] = {{1, 0, 0}, {1, 0, 0}, {1, 0, 0}};
    element.shape = (ct_shape_def){CT_SHAPE_MESH, .mesh = {.triangles = start, .corner_count = 3}};
    EACH_STEP_RATE(hz) {
        element.inherit.position = hz == 30 ? CT_INHERIT_AT_BIRTH : CT_INHERIT_ALWAYS;
        ct_quad quad = after_a_second(element, module, false, hz);
        check(&quad, 1);
        quad = after_a_keyframe(module, *start, hz);
        check(&quad, 0.5f);
    }
    ct_quad quad = after_a_second(element, module, true, 60);
    check(&quad, 0.5f);
}

static void check_move(const ct_quad *quad, float s) {
    assert_vec3(quad->center, 1, 3 * s, 0, 1e-3);
}

static void check_orbit(const ct_quad *quad, float s) {
    assert_vec3(quad->center, -1 + 2 * cosf(2 * s), 0, -2 * sinf(2 * s), 1e-3);
}

static void check_radial(const ct_quad *quad, float s) {
    assert_vec3(quad->center, 1 + 3 * s, 4 * s, 0, 1e-3);
}

static void check_roll(const ct_quad *quad, float s) {
    assert_near(quad_roll(quad), 2 * s, 1e-3);
}

static void check_grow(const ct_quad *quad, float s) {
    assert_near(quad_size(quad), fmin(1 + 4 * s, 4), 1e-3);
}

static void check_shift(const ct_quad *quad, float s) {
    assert_vec3(ct_vec3_of(quad->color.r, quad->color.g, quad->color.a), 255, 0, 255 - 100 * s, 1);
}

TEST(rates_add_up_over_a_life_a_window_or_a_keyframe) {
    check_each_way(module_of(CT_MODULE_MOVE, 3), check_move);
    check_each_way(module_of(CT_MODULE_ROLL, 2), check_roll);
    ct_module_def module = module_of(CT_MODULE_ORBIT, 2);
    module.center.x = -1;
    check_each_way(module, check_orbit);
    module = module_of(CT_MODULE_RADIAL, 5);
    module.center = ct_vec3_of(-2, -4, 0);
    check_each_way(module, check_radial);
    module = module_of(CT_MODULE_GROW, 4);
    module.max = 4;
    check_each_way(module, check_grow);
    module = ct_module_default(CT_MODULE_SHIFT_COLOR);
    module.color_rate[0] = 50, module.color_rate[1] = -600, module.color_rate[3] = -100;
    check_each_way(module, check_shift);
}

static void check_set_size(const ct_quad *quad, float s) {
    assert_near(quad_size(quad), 7, 1e-5 * s);
}

static void check_set_color(const ct_quad *quad, float s) {
    (void)s;
    assert_argb(quad->color, 0x80102030);
}

static void check_flicker(const ct_quad *quad, float s) {
    (void)s;
    assert_int_equal(argb_of(quad->color) & 0xFFFFFF, 0x102030);
    assert_in_range(quad->color.a, 0x80, 0x80 + 40);
}

static void check_size_noise(const ct_quad *quad, float s) {
    (void)s;
    assert_true(quad_size(quad) > 1 && quad_size(quad) <= 2);
}

TEST(what_a_module_sets_stays_after_it_and_is_not_there_before) {
    ct_module_def modules[] = {
        module_of(CT_MODULE_SET_SIZE, 7), ct_module_default(CT_MODULE_SET_COLOR),
        ct_module_default(CT_MODULE_FLICKER), ct_module_default(CT_MODULE_SIZE_NOISE)};
    modules[1].color = modules[2].color = plain_color(0x10, 0x20, 0x30, 0x80);
    modules[2].noise.amplitude = 40;
    void (*const checks[])(const ct_quad *, float) = {check_set_size, check_set_color,
                                                      check_flicker, check_size_noise};
    for (int i = 0; i < COUNT(modules); i++) {
        check_each_way(modules[i], checks[i]);
        modules[i].start_ms = 1100;
        ct_quad quad = after_a_second(burst_of(0, 2000), modules[i], false, 15);
        assert_near(quad_size(&quad), 1, 0);
        assert_argb(quad.color, 0xFFFFFFFF);
    }
}

TEST(a_speed_may_accelerate_or_follow_a_curve) {
    const ct_curve_key keys[] = {{0, .value = 0}, {1, .value = 4}};
    ct_module_def speeding = module_of(CT_MODULE_MOVE, 1), curved = speeding;
    speeding.acceleration = 4;
    curved.amount.curve = (ct_curve){keys, 2, .over = CT_OVER_LIFE};
    EACH_STEP_RATE(hz) {
        assert_near(after_a_second(burst_of(0, 2000), speeding, false, hz).center.y, 3, 1e-3);
        assert_near(after_a_second(burst_of(0, 2000), curved, false, hz).center.y, 1, 1.01 / hz);
    }
}

TEST(moving_inwards_stops_at_the_centre) {
    ct_module_def inwards = module_of(CT_MODULE_RADIAL, -5);
    inwards.center = ct_vec3_of(1, 2, 0);
    assert_vec3(after_a_second(burst_of(0, 2000), inwards, false, 15).center, 1, 2, 0, 1e-5);
}

TEST(a_path_takes_its_duration_or_the_life_and_starts_from_the_birthplace) {
    const ct_vec3 line[] = {{0, 0, 0}, {0, 2, 0}, {0, 4, 0}};
    ct_module_def path = ct_module_default(CT_MODULE_PATH);
    path.points = line, path.point_count = 3;
    ct_element_def element = burst_of(0, 2000);
    element.inherit.position = CT_INHERIT_AT_BIRTH;
    element.position.x = 5;
    assert_vec3(after_a_second(element, path, false, 30).center, 5, 2, 0, 1e-3);
    assert_vec3(after_a_keyframe(path, ct_vec3_of(0, 0, 0), 30).center, 0, 4, 0, 1e-3);
    path.duration_ms = 4000;
    assert_vec3(after_a_second(element, path, false, 30).center, 5, 1, 0, 1e-3);
    path.duration_ms = 100;
    assert_vec3(after_a_second(element, path, false, 30).center, 5, 4, 0, 1e-3);
}

TEST(modules_run_in_the_order_listed) {
    const ct_module_def modules[] = {module_of(CT_MODULE_SET_SIZE, 2),
                                     module_of(CT_MODULE_GROW, 10),
                                     module_of(CT_MODULE_SET_SIZE, 2)};
    ct_element_def first = driven_by(modules, 2), second = driven_by(modules + 1, 2);
    ct_quad quads[] = {quad_after(&first, 3, 100), quad_after(&second, 3, 100)};
    assert_near(quad_size(&quads[0]), 3, 1e-5);
    assert_near(quad_size(&quads[1]), 2, 1e-5);
}

TEST(facing_the_motion_points_z_along_it) {
    const ct_module_def modules[] = {ct_module_default(CT_MODULE_GRAVITY),
                                     ct_module_default(CT_MODULE_FACE_MOTION)};
    ct_element_def element = driven_by(modules, 2);
    element.speed = ct_constant(9.8f);
    element.renderer.sprite.align = CT_ALIGN_FIXED;
    ct_quad quad = quad_after(&element, 240, 1000.0 / 240);
    assert_vec3(ct_vec3_unit(ct_vec3_cross(quad.down, quad.right)), 0, -sqrtf(0.5f), sqrtf(0.5f),
                5e-3);
}

TEST(a_follower_is_where_its_leader_is_in_either_order) {
    ct_module_def follow = ct_module_default(CT_MODULE_FOLLOW);
    follow.leader = "leader";
    for (int first = 0; first < 2; first++) {
        ct_element_def elements[2];
        elements[!first] = driven_by(&follow, 1);
        elements[first] = element_of(CT_RENDERER_NONE);
        elements[first].name = "leader";
        elements[first].speed = ct_constant(2);
        elements[first].life_ms = ct_constant(550);
        ct_effect_def def = effect_of(elements, 2);
        effect_stage stage = stage_effect(&def, NULL);
        const ct_draw_list *list = stage_run(&stage, 5, 100);
        assert_int_equal(list->quad_count, 1);
        assert_vec3(list->quads->center, 0, 0, 1, 1e-5);
        assert_int_equal(stage_run(&stage, 1, 100)->quad_count, 0);
        stage_close(&stage);
    }
}

TEST(keyframes_blend_sleep_between_loops_and_die_after_the_last) {
    ct_keyframe keys[] = {ct_keyframe_default(), ct_keyframe_default()};
    keys[0].duration_ms = 200;
    keys[1].position.x = 4, keys[1].size = 3, keys[1].roll = 2, keys[1].color.r = 55;
    ct_module_def module = ct_module_default(CT_MODULE_KEYFRAMES);
    module.keyframes =
        (ct_keyframes_def){keys, 2, .delay_ms = 100, .loops = 2, .loop_delay_ms = 50};
    ct_element_def element = driven_by(&module, 1);
    effect_stage stage = stage_element(&element);
    assert_near(ct_effect_duration_ms(stage.effect), 550, 1e-3);
    for (int ms = 7; ms < 600; ms += 7) {
        const ct_draw_list *list = stage_run(&stage, 1, 7);
        float f = (float)((ms + 150) % 250) / 200;
        assert_int_equal(list->quad_count, ms >= 100 && ms < 550 && f < 1);
        if (list->quad_count == 0) continue;
        assert_near(list->quads->center.x, 4 * f, 1e-4);
        assert_near(quad_size(list->quads), 1 + 2 * f, 1e-4);
        assert_near(quad_roll(list->quads), 2 * f, 1e-4);
        assert_near(list->quads->color.r, 255 - 200 * f, 1.01);
    }
    assert_false(ct_instance_exists(stage.world, stage.instance));
    stage_close(&stage);
}

TEST(children_start_afresh_with_each_loop) {
    ct_keyframe key = ct_keyframe_default();
    key.duration_ms = 200;
    ct_module_def module = ct_module_default(CT_MODULE_KEYFRAMES);
    module.keyframes = (ct_keyframes_def){&key, 1, .loops = CT_ENDLESS, .loop_delay_ms = 100};
    ct_element_def child = burst_of(4, 1000), parent = carrier_of(&child, CT_ENDLESS);
    parent.modules = &module, parent.module_count = 1;
    child.speed = ct_constant(1);
    effect_stage stage = stage_element(&parent);
    for (int ms = 37; ms < 1000; ms += 37) {
        const ct_draw_list *list = stage_run(&stage, 1, 37);
        assert_int_equal(list->quad_count, ms % 300 < 200 ? 4 : 0);
        if (list->quad_count) assert_near(list->quads->center.z, ms % 300 / 1000.0, NUDGE_M);
    }
    stage_close(&stage);
}

RUN_TESTS(cmocka_unit_test(gravity_and_thrust_accelerate_exactly_at_every_step_rate),
          cmocka_unit_test(drag_takes_a_factor_of_e_in_its_time),
          cmocka_unit_test(under_gravity_and_drag_a_particle_nears_its_terminal_speed),
          cmocka_unit_test(turbulence_stirs_within_its_strength_and_only_in_its_window),
          cmocka_unit_test(rates_add_up_over_a_life_a_window_or_a_keyframe),
          cmocka_unit_test(what_a_module_sets_stays_after_it_and_is_not_there_before),
          cmocka_unit_test(a_speed_may_accelerate_or_follow_a_curve),
          cmocka_unit_test(moving_inwards_stops_at_the_centre),
          cmocka_unit_test(a_path_takes_its_duration_or_the_life_and_starts_from_the_birthplace),
          cmocka_unit_test(modules_run_in_the_order_listed),
          cmocka_unit_test(facing_the_motion_points_z_along_it),
          cmocka_unit_test(a_follower_is_where_its_leader_is_in_either_order),
          cmocka_unit_test(keyframes_blend_sleep_between_loops_and_die_after_the_last),
          cmocka_unit_test(children_start_afresh_with_each_loop))
