#include "import/angelica/gfx_stage.h"

enum { NATIVE = 0, ANGELICA = 123 };

/* At the effect the picture is 40 m wide and 20 m high. */
static effect_stage stage_lens(ct_gfx_element element, int angelica_version) {
    element.distort = true;
    effect_stage stage = stage_gfx_element(&element, angelica_version);
    ct_world_set_view(stage.world, &(ct_view){{0, 0, -10}, .fov_y = CT_PI / 2, .aspect = 2});
    return stage;
}

static void check_strength(ct_gfx_element element, int angelica_version, double x, double y) {
    effect_stage stage = stage_lens(element, angelica_version);
    ct_instance_set_alpha(stage.world, stage.instance, 0.6f, 0);
    const ct_draw_list *list = stage_run(&stage, 2, 20);
    assert_true(list->quad_count + list->vertex_count > 0);
    ct_color color =
        list->quad_count ? list->quads->color : list->vertices[list->vertex_count - 1].color;
    double unit = color.b / 255.0 * color.a / 255, slack = 0.01 * fmax(fabs(x), fabs(y));
    assert_near((color.r / 127.5 - 1) * unit, 0.6 * x, slack);
    assert_near((color.g / 127.5 - 1) * unit, 0.6 * y, slack);
    stage_close(&stage);
}

static ct_gfx_element emitter_of(bool in_space) {
    ct_gfx_element element = gfx_element_of(CT_GFX_POINT_EMITTER);
    element.emitter.burst = 1;
    element.emitter.speed = 0;
    element.emitter.half_width = 4;
    element.emitter.half_height = 5;
    element.emitter.in_space = in_space;
    return element;
}

TEST(geometry_in_space_shifts_a_fixed_share_of_the_picture) {
    check_strength(gfx_element_of(CT_GFX_DECAL), ANGELICA, 0.5, 0.5);
    check_strength(gfx_element_of(CT_GFX_BILLBOARD), ANGELICA, 0.5, 0.5);
    check_strength(gfx_element_of(CT_GFX_TRAIL), ANGELICA, 1, 1);
    check_strength(emitter_of(true), ANGELICA, 1, 1);
}

/* With w = 0.1 and h = 0.25, e is 0.75. */
TEST(a_sprite_shifts_the_picture_by_its_size) {
    static const ct_grid_vertex vertices[4] = {{.color = {255, 255, 255, 255}},
                                               {.color = {255, 255, 255, 255}},
                                               {.color = {255, 255, 255, 255}},
                                               {.color = {255, 255, 255, 255}}};
    ct_gfx_element sprite = gfx_element_of(CT_GFX_SPRITE), emitter = emitter_of(false);
    sprite.decal.half_width = 4;
    sprite.decal.half_height = 5;
    for (int swaps = 0; swaps < 2; swaps++) {
        sprite.swap_uv = emitter.swap_uv = swaps;
        check_strength(sprite, ANGELICA, 0.075, 0.1875);
        check_strength(emitter, ANGELICA, 0.075, 0.1875);
    }
    ct_gfx_element grid = gfx_element_of(CT_GFX_GRID_SPRITE);
    grid.grid = (ct_gfx_grid){2, 2, vertices, 4, .editor_spacing = 5};
    check_strength(grid, ANGELICA, 0.09375, 0.1875);
}

TEST(a_sprite_nearly_as_large_as_the_picture_is_skipped) {
    ct_gfx_element sprite = gfx_element_of(CT_GFX_SPRITE);
    for (int large = 0; large < 2; large++) {
        sprite.decal.half_height = large ? 9.5f : 9.4f; /* e is 0.1 at 9.487 */
        effect_stage stage = stage_lens(sprite, ANGELICA);
        assert_int_equal(ct_vec3_length(stage_run(&stage, 1, 0)->quads->down) == 0, large);
        stage_close(&stage);
    }
}

TEST(our_own_effects_shift_three_hundredths_of_the_height_the_other_way) {
    check_strength(gfx_element_of(CT_GFX_DECAL), NATIVE, -0.015, -0.03);
    check_strength(gfx_element_of(CT_GFX_SPRITE), NATIVE, -0.015, -0.03);
}

RUN_TESTS(cmocka_unit_test(geometry_in_space_shifts_a_fixed_share_of_the_picture),
          cmocka_unit_test(a_sprite_shifts_the_picture_by_its_size),
          cmocka_unit_test(a_sprite_nearly_as_large_as_the_picture_is_skipped),
          cmocka_unit_test(our_own_effects_shift_three_hundredths_of_the_height_the_other_way))
