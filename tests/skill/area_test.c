#include "support/firing_range.h"

enum { SHOTS = 4096, BINS = 8 };
static const ct_vec3 half_extents = {1, 2, 3};

/* Passes with probability 0.999 if the values are uniform in [0, 1]. */
static void assert_uniform(const float *values) {
    int counts[BINS] = {0};
    for (int i = 0; i < SHOTS; i++) {
        assert_true(values[i] >= -1e-5f && values[i] <= 1.00001f);
        counts[(int)ct_clamp(values[i] * BINS, 0, BINS - 1)]++;
    }
    double expected = (double)SHOTS / BINS, chi_squared = 0;
    for (int i = 0; i < BINS; i++) chi_squared += pow(counts[i] - expected, 2) / expected;
    assert_true(chi_squared < 24.32);
}

/* Each takes a point of the unit shape to three independent, uniform numbers. */
static ct_vec3 box_measures(ct_vec3 p) {
    return ct_vec3_of((p.x + 1) / 2, (p.y + 1) / 2, (p.z + 1) / 2);
}

static float bearing_of(ct_vec3 p) {
    return atan2f(p.x, p.z) / (2 * CT_PI) + 0.5f;
}

static ct_vec3 sphere_measures(ct_vec3 p) {
    float radius = ct_vec3_length(p);
    return ct_vec3_of(radius * radius * radius, (p.y / radius + 1) / 2, bearing_of(p));
}

static ct_vec3 cylinder_measures(ct_vec3 p) {
    return ct_vec3_of(p.x * p.x + p.z * p.z, (p.y + 1) / 2, bearing_of(p));
}

static void check_area(ct_area_shape shape, ct_vec3 (*measures)(ct_vec3 point)) {
    static float values[4][SHOTS];
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.area = (ct_area_def){true, shape, half_extents};
    def.cluster.count = SHOTS;
    /* The target is uphill along +X, so the area's z is the world's X, and its x the world's -Z. */
    range_fire(&def, ct_vec3_of(30, 10, 0));
    int count = 0;
    for (int i = 0; i < range.log_count; i++) {
        if (range.log[i].event.type != CT_EVENT_FLYING) continue;
        ct_vec3 p = range.log[i].event.position;
        ct_vec3 m = measures(ct_vec3_of(-p.z / 1, p.y / 2, p.x / 3));
        int octant = (m.x > 0.5f) + 2 * (m.y > 0.5f) + 4 * (m.z > 0.5f);
        values[0][count] = m.x;
        values[1][count] = m.y;
        values[2][count] = m.z;
        values[3][count++] = ((float)octant + 0.5f) / BINS;
    }
    assert_int_equal(count, SHOTS);
    for (int i = 0; i < 4; i++) assert_uniform(values[i]);
}

TEST(a_box_is_filled_evenly) {
    check_area(CT_AREA_BOX, box_measures);
}

TEST(a_sphere_is_an_ellipsoid_filled_evenly) {
    check_area(CT_AREA_SPHERE, sphere_measures);
}

TEST(a_cylinder_is_upright_and_filled_evenly) {
    check_area(CT_AREA_CYLINDER, cylinder_measures);
}

TEST(three_motions_ignore_the_area_and_the_random_walk_centers_it_on_the_target) {
    const ct_vec3 source = {0, 0, 0}, target = {0, 0, 20}, above = {0, 10, 20};
    for (int type = CT_MOTION_LINEAR; type <= CT_MOTION_RANDOM; type++) {
        ct_skill_def def = range_skill(type);
        def.motion.helix.radius = 0;
        def.area = (ct_area_def){true, CT_AREA_SPHERE, {1, 1, 1}};
        range_fire(&def, target);
        bool ignores =
            type == CT_MOTION_METEORIC || type == CT_MOTION_ON_TARGET || type == CT_MOTION_LINK;
        ct_vec3 center = type == CT_MOTION_METEORIC ? above : source;
        if (type == CT_MOTION_ON_TARGET || type == CT_MOTION_RANDOM) center = target;
        float offset = ct_vec3_distance(range_shot(1).position, center);
        assert_true(ignores ? offset == 0 : offset > 0 && offset <= 1);
    }
}

TEST(a_vertical_shots_area_faces_forward) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.area = (ct_area_def){true, CT_AREA_BOX, {0, 0, 1}};
    range_fire(&def, ct_vec3_of(0.05f, 10, 0));
    ct_vec3 start = range_shot(1).position;
    assert_true(start.x == 0 && start.y == 0 && start.z != 0);
}

RUN_TESTS(
    cmocka_unit_test(a_box_is_filled_evenly),
    cmocka_unit_test(a_sphere_is_an_ellipsoid_filled_evenly),
    cmocka_unit_test(a_cylinder_is_upright_and_filled_evenly),
    cmocka_unit_test(three_motions_ignore_the_area_and_the_random_walk_centers_it_on_the_target),
    cmocka_unit_test(a_vertical_shots_area_faces_forward))
