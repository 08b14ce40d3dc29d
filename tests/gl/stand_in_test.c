#include "gl/easel.h"

TEST(a_missing_or_broken_texture_is_read_once_and_warned_of_once) {
    set_up();
    for (int i = 0; i < 3; i++) draw_quad(material("gone.dds", ADD), wall(1, WHITE));
    assert_true(easel.reads == 1 && easel.warnings == 1);
    assert_contains(easel.warning.message, "gone.dds: no such texture");
    ct_gl_load_texture(easel.gl, "broken.tga");
    assert_contains(easel.warning.message, "broken.tga: the file ends");
    draw_quad(material("broken.tga", ADD), wall(1, WHITE));
    assert_true(easel.reads == 2 && easel.warnings == 2);

    ct_gl_forget_textures(easel.gl);
    draw_quad(material("gone.dds", ADD), wall(1, WHITE));
    assert_int_equal(easel.reads, 3);
}

static void count_release(void *released, const void *bytes) {
    assert_non_null(bytes);
    ++*(int *)released;
}

TEST(every_file_that_was_read_is_given_back) {
    int released = 0;
    set_up_with((ct_gl_def){.files = {read_texture, count_release, &released}});
    ct_gl_load_texture(easel.gl, "corners.tga");
    ct_gl_load_texture(easel.gl, "broken.tga");
    ct_gl_load_texture(easel.gl, "gone.dds");
    assert_true(easel.reads == 3 && released == 2);
}

TEST(a_stand_in_shows_and_leaves_no_square_whatever_the_blend) {
    set_up();
    const ct_blend blends[] = {ADD,
                               REPLACE,
                               {CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA},
                               {CT_BLEND_ONE, CT_BLEND_ONE},
                               {CT_BLEND_ONE, CT_BLEND_INVERSE_SOURCE_COLOR},
                               {CT_BLEND_ZERO, CT_BLEND_SOURCE_COLOR},
                               {CT_BLEND_DESTINATION_COLOR, CT_BLEND_ZERO}};
    for (int i = 0; i < 7; i++) {
        clear_to(0.4f, 0.4f, 0.4f, 1);
        draw_quad(material("gone.dds", blends[i]), wall(1, WHITE));
        bool darkens = i >= 5;
        assert_true(darkens ? pixel(MIDDLE, MIDDLE).r < 80 : pixel(MIDDLE, MIDDLE).r > 150);
        assert_near(pixel(0, MIDDLE).r, 102, 1);
        assert_near(pixel(MIDDLE, 0).r, 102, 1);
    }
}

TEST(a_strip_fades_only_across_its_width) {
    set_up();
    ct_material strip = material("gone.dds", ADD);
    strip.texture_use = CT_TEXTURE_TRAIL;
    draw_quad(strip, wall(1, WHITE));
    assert_true(pixel(MIDDLE, 0).r > 100 && pixel(0, MIDDLE).r < 2);
    clear_to(0, 0, 0, 1);
    strip.texture_use = CT_TEXTURE_BAND;
    draw_quad(strip, wall(1, WHITE));
    assert_true(pixel(MIDDLE, 0).r < 2 && pixel(0, MIDDLE).r > 100);
}

TEST(each_cell_of_a_sheet_gets_its_own_spot) {
    set_up();
    ct_material sheet = material("gone.dds", ADD);
    sheet.sheet_columns = 4;
    sheet.sheet_rows = 2;
    draw_quad(sheet, wall(1, WHITE));
    for (int column = 0; column < 4; column++) {
        assert_true(pixel(16 * column + 8, 16).r > 60 && pixel(16 * column + 8, 48).r > 60);
        assert_true(pixel(16 * column, 16).r < 8 && pixel(16 * column + 8, MIDDLE).r < 8);
    }
}

TEST(a_texture_named_for_a_ring_is_hollow) {
    set_up();
    draw_quad(material("smoke/Circle02.dds", ADD), wall(1, WHITE));
    assert_true(pixel(MIDDLE, MIDDLE).r < 2 && pixel(7, MIDDLE).r > 100);
    draw_quad(material("spring.dds", ADD), wall(1, WHITE));
    assert_true(pixel(MIDDLE, MIDDLE).r > 200);
}

TEST(a_pile_of_additive_stand_ins_keeps_its_colour) {
    set_up();
    for (int i = 0; i < 200; i++) {
        draw_quad(material("gone.dds", ADD), wall(1, (ct_color){255, 128, 40, 255}));
    }
    ct_color core = pixel(MIDDLE, MIDDLE);
    assert_true(core.r > 240 && core.g < 200 && core.b < 70);
}

RUN_TESTS(cmocka_unit_test(a_missing_or_broken_texture_is_read_once_and_warned_of_once),
          cmocka_unit_test(every_file_that_was_read_is_given_back),
          cmocka_unit_test(a_stand_in_shows_and_leaves_no_square_whatever_the_blend),
          cmocka_unit_test(a_strip_fades_only_across_its_width),
          cmocka_unit_test(each_cell_of_a_sheet_gets_its_own_spot),
          cmocka_unit_test(a_texture_named_for_a_ring_is_hollow),
          cmocka_unit_test(a_pile_of_additive_stand_ins_keeps_its_colour))
