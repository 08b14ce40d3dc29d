#include "support/check.h"

static ct_quat random_rotation(ct_random *random) {
    ct_vec3 axis = ct_vec3_unit(ct_random_in_ball(random));
    return ct_quat_from_axis(axis, 2 * CT_PI * ct_random_unit(random));
}

TEST(trigonometry_agrees_with_the_c_library) {
    ct_random random = ct_random_seed(1, 0);
    for (int i = 0; i < 20000; i++) {
        ct_vec3 v = ct_random_in_cube(&random);
        double angle = v.x * 1000, x = v.y, y = v.z;
        assert_near(ct_sin((float)angle), sin(angle), 1e-7);
        assert_near(ct_cos((float)angle), cos(angle), 1e-7);
        assert_near(ct_acos(v.y), acos(x), 3e-7);
        assert_near(ct_atan2(v.z, v.y), atan2(y, x), 3e-7);
        assert_near(ct_exp(v.y * 32) / exp(x * 32), 1, 2e-7);
        assert_near(ct_pow(fabsf(v.y) * 8, v.z * 4) / pow(fabs(x) * 8, y * 4), 1, 2e-7);
    }
}

TEST(no_angle_gives_an_exact_identity) {
    assert_true(ct_sin(0) == 0 && ct_cos(0) == 1 && ct_acos(1) == 0 && ct_exp(0) == 1);
}

TEST(a_quarter_turn_about_y_takes_x_to_minus_z) {
    ct_vec3 x = {1, 0, 0}, y = {0, 1, 0};
    assert_vec3(ct_vec3_rotate(x, y, CT_PI / 2), 0, 0, -1, 1e-6);
    assert_vec3(ct_quat_rotate(ct_quat_from_axis(y, CT_PI / 2), x), 0, 0, -1, 1e-6);
}

TEST(close_rotations_mix_linearly) {
    ct_quat sixth = ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 3);
    ct_quat half_way = ct_quat_slerp(ct_quat_identity(), sixth, 0.5f);
    assert_near(half_way.y, 0.25, 1e-6);
    assert_near(half_way.w, 0.933013, 1e-6);
}

TEST(transforms_compose_invert_and_give_back_their_rotation) {
    ct_random random = ct_random_seed(2, 0);
    for (int i = 0; i < 2000; i++) {
        ct_quat a = random_rotation(&random);
        ct_quat b = random_rotation(&random);
        ct_vec3 point = ct_random_in_cube(&random);
        ct_transform outer = ct_transform_of(ct_vec3_of(1, 2, 3), a, 2);
        ct_transform inner = ct_transform_of(ct_vec3_of(0, -1, 0), b, 0.5f);
        ct_transform both = ct_transform_mul(&outer, &inner);
        ct_transform back;
        assert_true(ct_transform_invert(&both, &back));
        assert_vec3_near(ct_transform_point(&back, ct_transform_point(&both, point)), point, 1e-5);
        assert_vec3_near(ct_quat_rotate(ct_transform_rotation(&both), point),
                         ct_quat_rotate(ct_quat_mul(a, b), point), 1e-5);
    }
}

TEST(a_flat_transform_has_no_inverse) {
    ct_transform flat = ct_transform_of(ct_vec3_of(0, 0, 0), ct_quat_identity(), 0);
    assert_false(ct_transform_invert(&flat, &flat));
}

TEST(a_vertical_frame_keeps_its_handedness) {
    ct_transform frame = ct_transform_facing(ct_vec3_of(0, 1, 0), ct_vec3_of(0, 0, 0));
    assert_vec3_near(ct_vec3_cross(frame.x, frame.y), frame.z, 1e-6);
    assert_vec3(frame.y, 0, 0, -1, 1e-6);
}

TEST(the_ends_of_each_range_are_exact) {
    assert_true(ct_atan2(0, 0) == 0 && ct_exp(-1000) == 0 && isinf(ct_exp(1000)));
    assert_true(ct_pow(0.3f, 1) == 0.3f);
}

RUN_TESTS(cmocka_unit_test(trigonometry_agrees_with_the_c_library),
          cmocka_unit_test(no_angle_gives_an_exact_identity),
          cmocka_unit_test(a_quarter_turn_about_y_takes_x_to_minus_z),
          cmocka_unit_test(close_rotations_mix_linearly),
          cmocka_unit_test(transforms_compose_invert_and_give_back_their_rotation),
          cmocka_unit_test(a_flat_transform_has_no_inverse),
          cmocka_unit_test(a_vertical_frame_keeps_its_handedness),
          cmocka_unit_test(the_ends_of_each_range_are_exact))
