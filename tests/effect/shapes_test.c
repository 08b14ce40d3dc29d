/* Where each shape puts its particles, and which way they head. */
#include "support/random_effect.h"
#include "support/sparks.h"

enum { MANY = 4000 };
/* Four deviations of a share of MANY. */
#define SHARE_SLACK 0.032

static ct_vec3 places[MANY], headings[MANY];

static void bear_from(ct_element_def element, int count) {
    element.spawn.burst = ct_constant((float)count);
    element.speed = ct_constant(2);
    effect_stage stage = stage_element(&element);
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    assert_int_equal(list->quad_count, count);
    for (int i = 0; i < count; i++) places[i] = list->quads[i].center;
    list = stage_run(&stage, 1, 500);
    for (int i = 0; i < count; i++) {
        headings[i] = ct_vec3_sub(list->quads[i].center, places[i]);
        assert_near(ct_vec3_length(headings[i]), 1, 1e-3);
    }
    stage_close(&stage);
}

static void bear(ct_shape_def shape, int count) {
    ct_element_def element = ct_element_default();
    element.shape = shape;
    bear_from(element, count);
}

/* In a shape of 1 by 2 by 3 metres, from -1 to 1. */
static ct_vec3 unit_place(int i) {
    return ct_vec3_of(2 * places[i].x, places[i].y, places[i].z / 1.5f);
}

TEST(a_cone_heads_within_its_angle_or_along_its_rim) {
    for (int surface = 0; surface < 2; surface++) {
        bear((ct_shape_def){.angle = 0.5f, .surface = surface}, MANY);
        double widest = 0, right = 0, up = 0;
        for (int i = 0; i < MANY; i++) {
            assert_vec3(places[i], 0, 0, 0, NUDGE_M);
            if (surface) assert_near(headings[i].z, cos(0.5), 1e-4);
            widest = fmax(widest, ct_acos(headings[i].z));
            right += headings[i].x > 0, up += headings[i].y > 0;
        }
        assert_near(widest, 0.5, 2e-3);
        assert_near(right / MANY, 0.5, SHARE_SLACK);
        assert_near(up / MANY, 0.5, SHARE_SLACK);
    }
}

TEST(a_point_that_heads_outward_throws_evenly_in_all_directions) {
    bear((ct_shape_def){.outward = true}, MANY);
    double capped = 0;
    for (int i = 0; i < MANY; i++) capped += headings[i].z > 0.5f;
    assert_near(capped / MANY, 0.25, SHARE_SLACK);
}

/* How far a point is towards the surface, as a share of the volume within it. */
static double volume_within(ct_shape_type type, ct_vec3 p) {
    if (type == CT_SHAPE_SPHERE) return pow(ct_vec3_length(p), 3);
    if (type == CT_SHAPE_CYLINDER) return p.x * p.x + p.y * p.y;
    return pow(ct_max(fabsf(p.x), ct_max(fabsf(p.y), fabsf(p.z))), 3);
}

TEST(solids_are_filled_evenly_or_only_on_their_surface) {
    for (ct_shape_type type = CT_SHAPE_BOX; type <= CT_SHAPE_CYLINDER; type++) {
        ct_shape_def shape = usable_shape(type);
        bear(shape, MANY);
        double inner = 0, front = 0;
        for (int i = 0; i < MANY; i++) {
            assert_true(volume_within(type, unit_place(i)) < 1.001 && fabsf(places[i].z) <= 1.5f);
            assert_vec3(headings[i], 0, 0, 1, 1e-4);
            inner += volume_within(type, unit_place(i))<0.3, front += places[i].z> 0;
        }
        assert_near(inner / MANY, 0.3, SHARE_SLACK);
        assert_near(front / MANY, 0.5, SHARE_SLACK);
        shape.surface = true;
        bear(shape, MANY);
        for (int i = 0; i < MANY; i++) assert_near(volume_within(type, unit_place(i)), 1, 1e-3);
    }
}

TEST(a_boxs_faces_get_particles_by_their_area) {
    bear((ct_shape_def){CT_SHAPE_BOX, .surface = true, .size = {1, 2, 3}}, MANY);
    double x = 0, y = 0;
    for (int i = 0; i < MANY; i++) x += fabsf(places[i].x) == 0.5f, y += fabsf(places[i].y) == 1;
    assert_near(x / MANY, 6 / 11.0, SHARE_SLACK);
    assert_near(y / MANY, 3 / 11.0, SHARE_SLACK);
}

TEST(from_a_spheres_surface_they_head_inwards_unless_told_outward) {
    for (int outward = 0; outward < 2; outward++) {
        bear(
            (ct_shape_def){CT_SHAPE_SPHERE, .outward = outward, .surface = true, .size = {2, 2, 2}},
            100);
        for (int i = 0; i < 100; i++)
            assert_vec3_near(headings[i], ct_vec3_scale(places[i], outward ? 1 : -1), 1e-3);
    }
}

TEST(a_regular_circle_takes_even_steps) {
    bear((ct_shape_def){CT_SHAPE_CYLINDER, .surface = true, .size = {2, 2, 0}, .regular = true,
                        .steps_around = 12, .steps_along = 1},
         36);
    for (int i = 1; i < 36; i++) {
        assert_near(ct_vec3_distance(places[i - 1], places[i]), 2 * sinf(CT_PI / 12), 1e-4);
        assert_vec3_near(places[i], places[i % 12], 1e-4);
    }
}

TEST(a_path_bears_within_its_tube_or_at_its_steps_in_order) {
    const ct_vec3 line[] = {{0, 0, 0}, {2, 0, 0}, {4, 0, 0}};
    ct_shape_def shape = {CT_SHAPE_PATH, .surface = true, .points = line, .point_count = 3,
                          .radius = 0.5f};
    bear(shape, MANY);
    double first_metre = 0;
    for (int i = 0; i < MANY; i++) {
        assert_near(hypotf(places[i].y, places[i].z), 0.5, 1e-3);
        first_metre += places[i].x < 1;
    }
    assert_near(first_metre / MANY, 0.25, SHARE_SLACK);
    shape.radius = 0, shape.regular = shape.in_order = true;
    for (shape.steps_along = 1; shape.steps_along <= 12; shape.steps_along++) {
        bear(shape, 30);
        for (int i = 0; i < 30; i++)
            assert_near(places[i].x, 4.0 * (i % (shape.steps_along + 1)) / shape.steps_along, 1e-3);
    }
}

TEST(a_mesh_bears_by_area_and_may_head_along_its_normals) {
    const ct_vec3 corners[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {3, 1, 0}, {0, 1, 1}};
    bear((ct_shape_def){CT_SHAPE_MESH,
                        .mesh = {.use_normal = true, .triangles = corners, .corner_count = 6}},
         MANY);
    double upper = 0;
    for (int i = 0; i < MANY; i++) {
        bool is_upper = places[i].y > 0.5f;
        assert_true(places[i].x >= 0 && places[i].z >= 0);
        assert_true(places[i].x / (is_upper ? 3 : 1) + places[i].z < 1.001f);
        assert_vec3(headings[i], 0, is_upper ? -1 : 1, 0, 1e-4);
        upper += is_upper;
    }
    assert_near(upper / MANY, 0.75, SHARE_SLACK);
}

TEST(an_elements_position_and_rotation_place_its_shape_in_either_space) {
    for (int local = 0; local < 2; local++) {
        ct_element_def element = ct_element_default();
        element.shape = (ct_shape_def){CT_SHAPE_BOX, .size = {0, 0, 2}};
        element.position = ct_vec3_of(5, 6, 7);
        element.rotation = turn_about_y(CT_PI / 2);
        element.inherit.position = local ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH;
        bear_from(element, 100);
        for (int i = 0; i < 100; i++) {
            assert_vec3(places[i], ct_clamp(places[i].x, 4, 6), 6, 7, 1e-4);
            assert_vec3(headings[i], 1, 0, 0, 1e-4);
        }
    }
}

static float slope(void *user, ct_vec3 point, ct_vec3 *normal) {
    (void)user, (void)normal;
    return point.x / 2 - 3;
}

TEST(particles_may_be_dropped_to_the_ground_under_each) {
    ct_element_def element = burst_of(50, 1000);
    element.shape = (ct_shape_def){CT_SHAPE_BOX, .on_ground = true, .size = {4, 4, 4}};
    ct_effect_def def = effect_of(&element, 1);
    effect_stage stage = stage_effect(&def, &(ct_world_def){.ground.height = slope});
    const ct_quad *quads = stage_run(&stage, 0, 0)->quads;
    for (int i = 0; i < 50; i++) assert_near(quads[i].center.y, quads[i].center.x / 2 - 3, 1e-5);
    stage_close(&stage);
}

TEST(a_skeleton_with_no_owner_or_a_mesh_with_no_triangles_bears_nothing_and_ends) {
    for (ct_shape_type type = CT_SHAPE_MESH; type <= CT_SHAPE_SKELETON; type++) {
        ct_element_def element = burst_of(5, 100);
        element.shape.type = type;
        ct_effect_def def = effect_of(&element, 1);
        effect_stage stage = stage_effect(&def, NULL);
        assert_int_equal(stage_run(&stage, 0, 0)->quad_count, 0);
        stage_run(&stage, 1, 101);
        assert_false(ct_instance_exists(stage.world, stage.instance));
        stage_close(&stage);
    }
}

RUN_TESTS(
    cmocka_unit_test(a_cone_heads_within_its_angle_or_along_its_rim),
    cmocka_unit_test(a_point_that_heads_outward_throws_evenly_in_all_directions),
    cmocka_unit_test(solids_are_filled_evenly_or_only_on_their_surface),
    cmocka_unit_test(a_boxs_faces_get_particles_by_their_area),
    cmocka_unit_test(from_a_spheres_surface_they_head_inwards_unless_told_outward),
    cmocka_unit_test(a_regular_circle_takes_even_steps),
    cmocka_unit_test(a_path_bears_within_its_tube_or_at_its_steps_in_order),
    cmocka_unit_test(a_mesh_bears_by_area_and_may_head_along_its_normals),
    cmocka_unit_test(an_elements_position_and_rotation_place_its_shape_in_either_space),
    cmocka_unit_test(particles_may_be_dropped_to_the_ground_under_each),
    cmocka_unit_test(a_skeleton_with_no_owner_or_a_mesh_with_no_triangles_bears_nothing_and_ends))
