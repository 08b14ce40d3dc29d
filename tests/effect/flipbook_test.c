/* Which part of its texture a particle shows. */
#include "support/sparks.h"

/* Sprites with and without a node, and a renderer that is drawn one particle at a time. */
enum { SPARK, SINGLE, PARENT, DECAL, WAYS };

static ct_element_def animated(int way, ct_flipbook_def book) {
    static ct_element_def child;
    child = element_of(CT_RENDERER_NONE);
    ct_element_def element = burst_of(way == SPARK || way == DECAL, CT_ENDLESS);
    if (way == PARENT) element.children = &child, element.child_count = 1;
    if (way == DECAL) element.renderer = ct_renderer_default(CT_RENDERER_DECAL);
    element.material.flipbook = book;
    return element;
}

/* Of 4 columns and 2 rows. */
static int frame_of(const ct_quad *quad) {
    assert_near(quad->u1 - quad->u0, 0.25, 1e-6);
    assert_near(quad->v1 - quad->v0, 0.5, 1e-6);
    return (int)lroundf(quad->u0 * 4) + 4 * (int)lroundf(quad->v0 * 2);
}

TEST(frames_go_row_by_row_and_wrap_however_long_the_steps) {
    const int steps_ms[] = {4, 28, 68, 1004};
    for (int way = 0; way < WAYS; way++) {
        for (int i = 0; i < COUNT(steps_ms); i++) {
            ct_element_def element = animated(way, (ct_flipbook_def){4, 2, .frame_ms = 24});
            effect_stage stage = stage_element(&element);
            stage_run(&stage, 1, 1);
            for (int step = 1; step <= 60; step++)
                assert_int_equal(frame_of(stage_run(&stage, 1, steps_ms[i])->quads),
                                 step * steps_ms[i] / 24 % 8);
            stage_close(&stage);
        }
    }
}

TEST(a_flipbook_stops_on_the_frame_of_its_stop_at_every_step_rate) {
    for (int way = 0; way < WAYS; way++) {
        EACH_STEP_RATE(hz) {
            ct_element_def element = animated(way, (ct_flipbook_def){4, 2, 25, .stop_ms = 190});
            ct_quad quad = quad_after(&element, hz, 1000.0 / hz);
            assert_int_equal(frame_of(&quad), 7);
        }
    }
}

TEST(one_that_never_skips_falls_behind) {
    for (int way = 0; way < WAYS; way++) {
        ct_element_def element = animated(way, (ct_flipbook_def){4, 2, 10, .never_skips = true});
        ct_quad quad = quad_after(&element, 3, 100);
        assert_int_equal(frame_of(&quad), 3);
    }
}

TEST(each_plays_from_its_birth_or_all_share_a_frame_or_each_keeps_its_first) {
    for (int way = SPARK; way <= DECAL; way += DECAL) {
        for (ct_flipbook_clock clock = CT_FLIPBOOK_OWN; clock <= CT_FLIPBOOK_STILL; clock++) {
            ct_element_def element = animated(way, (ct_flipbook_def){4, 2, 100, .clock = clock});
            element.spawn.rate = ct_constant(10);
            effect_stage stage = stage_element(&element);
            const ct_draw_list *list = stage_run(&stage, 10, 55);
            assert_int_equal(list->quad_count, 6);
            for (int i = 0; i < 6; i++) {
                const int expected[] = {5 - i, 5, 0};
                assert_int_equal(frame_of(&list->quads[i]), expected[clock]);
            }
            stage_close(&stage);
        }
    }
}

TEST(random_starts_take_every_frame_as_often) {
    for (int way = SPARK; way <= DECAL; way += DECAL) {
        ct_element_def element = animated(
            way, (ct_flipbook_def){4, 2, 10, .clock = CT_FLIPBOOK_STILL, .random_start = true});
        element.spawn.burst = ct_constant(1600);
        effect_stage stage = stage_element(&element);
        const ct_quad *quads = stage_run(&stage, 3, 16)->quads;
        int counts[8] = {0};
        for (int i = 0; i < 1600; i++) counts[frame_of(&quads[i])]++;
        for (int i = 0; i < 8; i++) assert_near(counts[i], 200, 4 * sqrt(175));
        stage_close(&stage);
    }
}

TEST(a_tiled_texture_repeats_and_scrolls) {
    for (int way = 0; way < WAYS; way++) {
        ct_element_def element = animated(way, ct_element_default().material.flipbook);
        ct_material_def *material = &element.material;
        material->tiled = true;
        material->tiles_u = 3, material->scroll_u = 0.25f, material->scroll_v = 1.5f;
        ct_quad quad = quad_after(&element, 20, 50);
        assert_vec3(ct_vec3_of(quad.u0, quad.u1, quad.v1 - quad.v0), 0.25f, 3.25f, 1, 1e-5);
        assert_near(remainderf(quad.v0 - 1.5f, 1), 0, 1e-5);
    }
}

TEST(flips_and_the_swap_move_the_textures_corners) {
    for (int way = 0; way < WAYS; way++) {
        for (int variant = 0; variant < 4; variant++) {
            ct_element_def element = animated(way, ct_element_default().material.flipbook);
            element.material.flip_u = variant == 1, element.material.flip_v = variant == 2;
            element.material.swap_uv = variant == 3;
            const ct_vec3 top_right[] = {
                {0.5f, 0.5f, 0}, {-0.5f, 0.5f, 0}, {0.5f, -0.5f, 0}, {-0.5f, -0.5f, 0}};
            ct_quad quad = quad_after(&element, 1, 10);
            assert_vec3_near(quad_point(&quad, 1, 0), top_right[variant], NUDGE_M);
        }
    }
}

TEST(swapping_the_axes_swaps_the_texture_coordinates_of_strips_and_grids) {
    ct_element_def elements[] = {element_of(CT_RENDERER_LIGHTNING), element_of(CT_RENDERER_DECAL)};
    elements[1].tilt_to_ground = true;
    for (int i = 0; i < 2; i++) {
        ct_vertex seen[2];
        for (int swap = 0; swap < 2; swap++) {
            elements[i].material.flipbook = (ct_flipbook_def){2, 2, .frame_ms = 1000};
            elements[i].material.swap_uv = swap;
            effect_stage stage = stage_element(&elements[i]);
            seen[swap] = stage_run(&stage, 1, 50)->vertices[2];
            stage_close(&stage);
        }
        assert_vec3_near(seen[0].position, seen[1].position, 1e-6);
        assert_true(seen[0].u == seen[1].v && seen[0].v == seen[1].u && seen[0].u != seen[0].v);
    }
}

RUN_TESTS(cmocka_unit_test(frames_go_row_by_row_and_wrap_however_long_the_steps),
          cmocka_unit_test(a_flipbook_stops_on_the_frame_of_its_stop_at_every_step_rate),
          cmocka_unit_test(one_that_never_skips_falls_behind),
          cmocka_unit_test(each_plays_from_its_birth_or_all_share_a_frame_or_each_keeps_its_first),
          cmocka_unit_test(random_starts_take_every_frame_as_often),
          cmocka_unit_test(a_tiled_texture_repeats_and_scrolls),
          cmocka_unit_test(flips_and_the_swap_move_the_textures_corners),
          cmocka_unit_test(swapping_the_axes_swaps_the_texture_coordinates_of_strips_and_grids))
