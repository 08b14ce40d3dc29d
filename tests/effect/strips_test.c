/* Ribbons and tracks, against closed forms. The camera looks along +z. */
#include "support/sparks.h"

typedef struct strip {
    ct_transform_def transform;
    ct_element_def element;
    effect_stage stage;
    const ct_draw_list *list;
} strip;

static void lay(strip *s, ct_renderer_type type, int count, const char *x, const char *y) {
    s->transform = ct_transform_default();
    s->transform.position.x = ct_expression(x), s->transform.position.y = ct_expression(y);
    s->element = element_of(type);
    s->element.transform = &s->transform;
    s->element.spawn.count = ct_constant((float)count),
    s->element.spawn.interval_ms = ct_constant(0);
}

static void show(strip *s, int rows, int spans) {
    s->stage = stage_element(&s->element);
    s->list = stage_run(&s->stage, 1, 10);
    assert_int_equal(s->list->vertex_count, 3 * rows);
    assert_int_equal(s->list->index_count, 12 * spans);
}

static const ct_vertex *row_of(const strip *s, int row) {
    return s->list->vertices + 3 * row;
}

static ct_vec3 side_of(const strip *s, int row) {
    return ct_vec3_sub(row_of(s, row)[0].position, row_of(s, row)[2].position);
}

/* Of the triangles that face the camera, less those that do not. */
static double area_of(const ct_draw_list *list) {
    double area = 0;
    for (const uint32_t *at = list->indices; at < list->indices + list->index_count; at += 3) {
        const ct_vec3 a = list->vertices[at[0]].position;
        area -= ct_vec3_cross(ct_vec3_sub(list->vertices[at[1]].position, a),
                              ct_vec3_sub(list->vertices[at[2]].position, a))
                    .z /
                2;
    }
    return area;
}

TEST(a_ribbon_runs_between_its_edges_on_each_x_axis_oldest_first) {
    for (int faces = 0; faces < 2; faces++) {
        strip s;
        lay(&s, CT_RENDERER_RIBBON, 11, "0", "serial");
        ct_ribbon_def *ribbon = &s.element.renderer.ribbon;
        s.transform.rotation.y = ct_expression("serial / 4"), s.transform.scale.x = ct_constant(2);
        s.element.color = plain_color(200, 100, 50, 255);
        ribbon->left = 1.5f, ribbon->right = 0.5f, ribbon->face_camera = faces;
        ribbon->left_color = (ct_color){255, 0, 255, 51};
        show(&s, 11, 10);
        for (int i = 0; i < 33; i++) {
            const int row = i / 3;
            const float turn = faces ? CT_PI : (float)row / 4, reach = (float)(3 - i % 3);
            const uint32_t colors[] = {0x33C80032, 0x99C83232, 0xFFC86432};
            const ct_vertex *vertex = &s.list->vertices[i];
            assert_vec3(vertex->position, reach * cosf(turn), (float)row, -reach * sinf(turn),
                        1e-4);
            assert_near(vertex->u, i % 3 / 2.0, 0);
            assert_near(vertex->v, row / 10.0, 1e-6);
            assert_argb(vertex->color, colors[i % 3]);
        }
        stage_close(&s.stage);
    }
}

TEST(each_parent_has_a_strip_of_its_own_and_one_particle_draws_nothing) {
    for (int variant = 0; variant < 40; variant++) {
        const int count = 1 + variant / 2;
        strip s;
        lay(&s, variant & 1 ? CT_RENDERER_TRACK : CT_RENDERER_RIBBON, count, "0", "serial");
        s.element.spawn.interval_ms = ct_constant(10);
        const ct_element_def child = s.element;
        ct_transform_def apart = ct_transform_default();
        apart.position.x = ct_expression("5 * serial");
        ct_element_def parent = carrier_of(&child, CT_ENDLESS);
        parent.transform = &apart;
        parent.spawn.count = ct_constant(3), parent.spawn.interval_ms = ct_constant(0);
        effect_stage stage = stage_element(&parent);
        const ct_draw_list *list = stage_run(&stage, 30, 10);
        assert_int_equal(list->vertex_count, count > 1 ? 9 * count : 0);
        assert_near(area_of(list), 3 * (count - 1), 1e-4);
        for (int i = 0; i < list->vertex_count; i++) {
            const int which = i / 3 / count, row = i / 3 % count;
            assert_vec3(list->vertices[i].position, (float)(5 * which) + 0.5f - (float)(i % 3) / 2,
                        (float)row, 0, 1e-5);
        }
        stage_close(&stage);
    }
}

enum { KNOTS = 20 };

/* By relaxing the spline's equations, which is not how the renderer solves them. */
static double spline_at(const double *knots, double at) {
    double bends[KNOTS] = {0};
    for (int round = 0; round < 60; round++) {
        for (int i = 1; i < KNOTS - 1; i++)
            bends[i] =
                (6 * (knots[i - 1] - 2 * knots[i] + knots[i + 1]) - bends[i - 1] - bends[i + 1]) /
                4;
    }
    const int i = (int)fmin(at, KNOTS - 2);
    const double t = at - i, s = 1 - t;
    if (knots[i] == knots[i + 1]) return knots[i];
    return s * knots[i] + t * knots[i + 1] +
           ((s * s * s - s) * bends[i] + (t * t * t - t) * bends[i + 1]) / 6;
}

TEST(subdivisions_lie_on_a_natural_spline_that_rests_between_equal_points) {
    double knots[KNOTS];
    for (int i = 0; i < KNOTS; i++) knots[i] = (i == 6 ? 5 : i) * (i == 6 ? 5 : i) % 7;
    for (int variant = 0; variant < 6; variant++) {
        const int steps = 2 + variant / 2 * 3;
        strip s;
        lay(&s, variant & 1 ? CT_RENDERER_TRACK : CT_RENDERER_RIBBON, KNOTS, "0",
            "n = serial - (abs(serial - 6) < 0.5); mod(n * n + 0.5, 7) - 0.5");
        s.element.alpha = ct_expression("serial / 20");
        s.element.renderer.ribbon.strip.subdivisions = steps;
        show(&s, (KNOTS - 1) * steps + 1, (KNOTS - 1) * steps);
        for (int i = 0; i <= (KNOTS - 1) * steps; i++) {
            const double at = (double)i / steps;
            for (int j = 0; j < 3; j++) {
                assert_near(row_of(&s, i)[j].position.y, spline_at(knots, at), 1e-4);
                assert_near(row_of(&s, i)[j].u, j / 2.0, 1e-6);
                assert_near(row_of(&s, i)[j].v, at / (KNOTS - 1), 1e-6);
                assert_near(row_of(&s, i)[j].color.a, 255 * (variant & 1 ? floor(at) : at) / 20, 2);
            }
        }
        stage_close(&s.stage);
    }
}

TEST(a_track_goes_from_its_end_widths_and_colours_to_those_of_its_middle) {
    const ct_color_value colors[] = {plain_color(100, 0, 0, 255), plain_color(0, 0, 100, 255),
                                     plain_color(20, 0, 0, 255), plain_color(0, 20, 0, 255)};
    for (int variant = 0; variant < 36; variant++) {
        const int count = 2 + variant / 3, steps = 1 + variant % 3, spans = (count - 1) * steps;
        strip s;
        lay(&s, CT_RENDERER_TRACK, count, "serial", "0");
        ct_track_def *track = &s.element.renderer.track;
        s.transform.scale.x = ct_expression("1 + serial"),
        s.element.color = plain_color(0, 100, 0, 255);
        track->strip.subdivisions = steps;
        track->tail_width = 1, track->middle_width = 4, track->head_width = 2;
        track->left_color = &colors[0], track->right_color = &colors[1];
        track->left_end_color = &colors[2], track->center_end_color = &colors[3];
        show(&s, spans + 1, spans);
        for (int i = 0; i <= spans; i++) {
            const int particle = i / steps;
            const bool is_tail = particle < count / 2;
            const double f = (double)i / spans, w = is_tail ? 2 * f : 2 - 2 * f,
                         end = is_tail ? 1 : 2;
            const ct_vertex *row = row_of(&s, i);
            assert_vec3(row[1].position, (float)i / (float)steps, 0, 0, 1e-5);
            assert_vec3(side_of(&s, i), 0, (float)(-(end + (4 - end) * w) * (1 + particle)), 0,
                        1e-4);
            assert_near(row[0].color.r, 20 + 80 * w, 1.5);
            assert_near(row[1].color.g, 20 + 80 * w, 1.5);
            assert_argb(row[2].color, 0xFF000064);
        }
        stage_close(&s.stage);
    }
}

/* Its spans go at 0, 90, 90 and 90 degrees from +x, so its rows go at 0, 45, 90, 90 and 90. */
TEST(a_track_lies_across_the_mean_of_its_spans_and_smoothing_turns_that_a_third) {
    static const float DEGREES[2][5] = {{0, 45, 90, 90, 90}, {0, 45, 82.5f, 90, 90}};
    for (int variant = 0; variant < 3; variant++) {
        const int steps = variant == 2 ? 2 : 1;
        strip s;
        lay(&s, CT_RENDERER_TRACK, 5, "3 * min(serial, 1)", "max(serial - 1, 0)");
        s.element.renderer.track.smooth = variant > 0;
        s.element.renderer.track.strip.subdivisions = steps;
        show(&s, 4 * steps + 1, 4 * steps);
        for (int i = 0; i <= 4 * steps; i++) {
            const float *degrees = DEGREES[variant > 0];
            const float angle =
                (degrees[i / steps] + degrees[(i + steps - 1) / steps]) * CT_PI / 360;
            assert_vec3(side_of(&s, i), sinf(angle), -cosf(angle), 0, 1e-4);
        }
        stage_close(&s.stage);
    }
}

TEST(by_segment_the_ends_share_the_ends_of_the_texture_and_the_rest_repeat_its_middle) {
    static const double STARTS[] = {0, 0.1, 0.2, 0.2, 0.7, 0.8, 0.9};
    static const double ENDS[] = {0.1, 0.2, 0.7, 0.7, 0.8, 0.9, 1};
    for (int steps = 1; steps <= 3; steps++) {
        strip s;
        lay(&s, CT_RENDERER_RIBBON, 8, "0", "serial");
        s.element.renderer.ribbon.strip =
            (ct_strip_def){steps, CT_MAP_BY_SEGMENT, 3, 2, 0.2f, 0.7f, 1};
        show(&s, 7 * (steps + 1), 7 * steps);
        for (int i = 0; i < s.list->vertex_count; i++) {
            const int segment = i / 3 / (steps + 1), step = i / 3 % (steps + 1);
            const double t = (double)step / steps;
            assert_near(s.list->vertices[i].position.y, segment + t, 1e-5);
            assert_near(s.list->vertices[i].v, STARTS[segment] * (1 - t) + ENDS[segment] * t, 1e-6);
        }
        assert_near(area_of(s.list), 7, 1e-5);
        stage_close(&s.stage);
    }
}

TEST(by_length_tiles_grow_with_the_effect_and_end_whole_at_the_newest_row) {
    strip s;
    lay(&s, CT_RENDERER_TRACK, 4, "0", "serial * serial");
    ct_uv_def uv = ct_uv_default();
    uv.y = ct_expression("3 + serial"), uv.height = ct_constant(0.5f);
    s.element.material.uv = &uv;
    s.element.renderer.track.strip.mapping = CT_MAP_BY_LENGTH;
    s.element.renderer.track.strip.tile_length = 4;
    show(&s, 4, 3);
    stage_add(&s.stage, (ct_instance_def){.scale = 3});
    s.list = stage_run(&s.stage, 1, 10);
    assert_int_equal(s.list->vertex_count, 24);
    for (int i = 0; i < 24; i++) {
        const int row = i / 3 % 4;
        assert_near(s.list->vertices[i].v, 3 + 0.5 * (3 - (9 - row * row) / 4.0), 1e-5);
    }
    stage_close(&s.stage);
}

RUN_TESTS(
    cmocka_unit_test(a_ribbon_runs_between_its_edges_on_each_x_axis_oldest_first),
    cmocka_unit_test(each_parent_has_a_strip_of_its_own_and_one_particle_draws_nothing),
    cmocka_unit_test(subdivisions_lie_on_a_natural_spline_that_rests_between_equal_points),
    cmocka_unit_test(a_track_goes_from_its_end_widths_and_colours_to_those_of_its_middle),
    cmocka_unit_test(a_track_lies_across_the_mean_of_its_spans_and_smoothing_turns_that_a_third),
    cmocka_unit_test(
        by_segment_the_ends_share_the_ends_of_the_texture_and_the_rest_repeat_its_middle),
    cmocka_unit_test(by_length_tiles_grow_with_the_effect_and_end_whole_at_the_newest_row))
