#include "cantrip/effect.h"
#include "gl/easel.h"

static double factor(ct_blend_factor kind, int channel, const double *from, const double *onto) {
    const double values[] = {0,
                             0,
                             1,
                             from[channel],
                             1 - from[channel],
                             from[3],
                             1 - from[3],
                             onto[3],
                             1 - onto[3],
                             onto[channel],
                             1 - onto[channel],
                             fmin(from[3], 1 - onto[3])};
    return values[kind];
}

static void check_blend(ct_blend blend) {
    const double from[] = {0.8, 0.4, 0.2, 0.6}, onto[] = {0.2, 0.6, 0.4, 0.8};
    clear_to(0.2f, 0.6f, 0.4f, 0.8f);
    draw_quad(material("", blend), wall(1, (ct_color){204, 102, 51, 153}));
    ct_color got = pixel(MIDDLE, MIDDLE);
    const uint8_t channels[] = {got.r, got.g, got.b};
    for (int c = 0; c < 3; c++) {
        double sum = from[c] * factor(blend.source, c, from, onto) +
                     onto[c] * factor(blend.destination, c, from, onto);
        assert_near(channels[c], 255 * fmin(sum, 1), 2);
    }
    assert_int_equal(got.a, 204);
}

TEST(each_factor_blends_by_its_formula_on_either_side) {
    set_up();
    for (int kind = CT_BLEND_ZERO; kind <= CT_BLEND_SOURCE_ALPHA_SATURATED; kind++) {
        check_blend((ct_blend){kind, kind % CT_BLEND_SOURCE_ALPHA_SATURATED + 1});
    }
}

TEST(a_texture_starts_at_the_top_left_and_takes_the_vertex_colour) {
    set_up();
    draw_quad(material("corners.tga", REPLACE), wall(1, (ct_color){255, 128, 255, 255}));
    assert_argb(pixel(4, 4), 0xFFFF0000);
    assert_argb(pixel(60, 4), 0xFF008000);
    assert_argb(pixel(4, 60), 0xFF0000FF);
    assert_argb(pixel(60, 60), 0xFFFF80FF);
}

TEST(a_right_handed_view_has_x_to_the_left) {
    ct_gl_def def = easel_def();
    def.right_handed = true;
    set_up_with(def);
    draw_quad(material("corners.tga", REPLACE), wall(1, WHITE));
    assert_argb(pixel(60, 4), 0xFFFF0000);
}

TEST(a_texture_repeats_only_when_it_wraps) {
    set_up();
    ct_material look = material("corners.tga", REPLACE);
    ct_quad beyond = wall(1, WHITE);
    beyond.u0 = beyond.u1 = 1.25f;
    beyond.v0 = beyond.v1 = 0.25f;
    draw_quad(look, beyond);
    assert_argb(pixel(MIDDLE, MIDDLE), 0xFF00FF00);
    look.wrap = true;
    draw_quad(look, beyond);
    assert_argb(pixel(MIDDLE, MIDDLE), 0xFFFF0000);
}

TEST(expanded_triangles_give_the_same_picture_as_instanced_quads) {
    set_up();
    ct_quad quads[] = {
        wall(1, WHITE),
        {{0.2f, 0, 2}, {1, 0.3f, 0.5f}, {0.2f, -1, 0}, 0, 0, 1, 1, {255, 200, 90, 255}}};
    ct_vertex vertices[12];
    ct_quads_expand(quads, 2, vertices);
    const uint32_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    ct_batch batch = {material("corners.tga", REPLACE), CT_GEOMETRY_QUADS, .first = 1, .count = 1};
    ct_draw_list list = {&batch,           quads,           vertices,           indices,
                         .batch_count = 1, .quad_count = 2, .vertex_count = 12, .index_count = 12};
    ct_gl_draw(easel.gl, &list, &easel.frame);
    assert_argb(pixel(2, 2), 0xFF000000);
    assert_true(pixel(MIDDLE, MIDDLE).r > 50);
    static uint8_t instanced[SIDE * SIDE * 4];
    memcpy(instanced, ct_offscreen_read(easel.offscreen).pixels, sizeof instanced);

    clear_to(0, 0, 0, 1);
    batch = (ct_batch){batch.material, CT_GEOMETRY_TRIANGLES, .first = 6, .count = 6};
    ct_gl_draw(easel.gl, &list, &easel.frame);
    const uint8_t *expanded = (const uint8_t *)ct_offscreen_read(easel.offscreen).pixels;
    for (size_t i = 0; i < sizeof instanced; i++) assert_near(expanded[i], instanced[i], 2);
}

/* What the depth buffer holds for a surface this far away, with the default planes. */
static float depth_at(float z) {
    return 2000 * (1 - 0.1f / z) / (2000 - 0.1f);
}

TEST(effects_test_depth_when_asked_and_never_write_it) {
    set_up();
    glClearDepthf(depth_at(5));
    glClear(GL_DEPTH_BUFFER_BIT);
    glClearDepthf(1);
    ct_material tested = material("", ADD), untested = tested;
    tested.depth_test = true;
    draw_quad(tested, wall(2, (ct_color){10, 0, 0, 255}));
    draw_quad(tested, wall(4, (ct_color){20, 0, 0, 255}));
    draw_quad(tested, wall(6, (ct_color){0, 255, 0, 255}));
    draw_quad(untested, wall(6, (ct_color){0, 0, 255, 255}));
    assert_argb(pixel(MIDDLE, MIDDLE), 0xFF1E00FF);
}

TEST(a_soft_edge_fades_over_the_last_half_metre) {
    set_up();
    static float depths[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) depths[i] = depth_at(5);
    glGenTextures(1, &easel.frame.depth_texture);
    glBindTexture(GL_TEXTURE_2D, easel.frame.depth_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, SIDE, SIDE, 0, GL_DEPTH_COMPONENT,
                 GL_FLOAT, depths);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    const ct_blend blends[] = {ADD, {CT_BLEND_ONE, CT_BLEND_ONE}};
    for (int i = 0; i < 8; i++) {
        ct_material soft = material("", blends[i % 2]);
        soft.soft_edge = true;
        float gap = 0.125f * (float)i;
        clear_to(0, 0, 0, 1);
        draw_quad(soft, wall(5 - gap, WHITE));
        assert_near(pixel(MIDDLE, MIDDLE).r, 255 * fmin(gap / 0.5, 1), 2);
    }
}

TEST(screen_passes_count_pixels_from_the_top_left_and_are_drawn_apart) {
    set_up();
    ct_quad quads[] = {{{8, 4, 0}, {8, 0, 0}, {0, 4, 0}, .color = {255, 0, 0, 255}},
                       {{48, 4, 0}, {8, 0, 0}, {0, 4, 0}, .color = {0, 255, 0, 255}}};
    ct_batch batches[] = {{material("", ADD), CT_GEOMETRY_QUADS, .first = 0, .count = 1},
                          {material("", ADD), CT_GEOMETRY_QUADS, .first = 1, .count = 1}};
    batches[0].material.pass = CT_PASS_SCREEN_BACK;
    batches[1].material.pass = CT_PASS_SCREEN_FRONT;
    ct_draw_list list = {.batches = batches, .batch_count = 2, .quads = quads, .quad_count = 2};
    ct_gl_draw_back(easel.gl, &list, &easel.frame);
    assert_true(pixel(15, 7).r == 255 && pixel(16, 7).r == 0 && pixel(15, 8).r == 0);
    assert_int_equal(pixel(48, 4).g, 0);
    clear_to(0, 0, 0, 1);
    ct_gl_draw(easel.gl, &list, &easel.frame);
    assert_true(pixel(48, 4).g == 255 && pixel(8, 4).r == 0);
}

/* A texture of one texel, whose red, green and alpha are `user`'s. */
static const void *read_lens(void *user, const char *path, size_t *size, ct_error *error) {
    static uint8_t file[22] = {[2] = 2, [12] = 1, [14] = 1, [16] = 32, [17] = 0x28};
    const ct_color *texel = user;
    (void)path, (void)error;
    file[19] = texel->g, file[20] = texel->r, file[21] = texel->a;
    *size = sizeof file;
    return file;
}

/* The picture's red is 4 x and its green 4 y, so a pixel tells where it was read from. */
static void draw_coordinates(void) {
    for (int i = 0; i < SIDE; i++) {
        float half = 1.0f / SIDE, at = (float)(2 * i + 1) * half - 1;
        uint8_t level = (uint8_t)(4 * i);
        draw_quad(material("", ADD),
                  (ct_quad){{at, 0, 1}, {half, 0, 0}, {0, -1, 0}, .color = {level, 0, 0, 255}});
        draw_quad(material("", ADD),
                  (ct_quad){{0, -at, 1}, {1, 0, 0}, {0, -half, 0}, .color = {0, level, 0, 255}});
    }
}

TEST(distortion_reads_the_picture_where_the_games_formula_says) {
    ct_color texels[] = {{255, 191, 0, 102}, {0, 0, 0, 255}, {64, 255, 0, 13}, {64, 255, 0, 12}};
    const ct_color tints[] = {{255, 255, 128, 200}, {0, 191, 255, 51}, WHITE, WHITE};
    for (int i = 0; i < 4; i++) {
        set_up_with((ct_gl_def){.files = {.read = read_lens, .user = &texels[i]}});
        draw_coordinates();
        ct_material lens = material("lens.tga", ADD);
        lens.pass = CT_PASS_DISTORTION;
        draw_quad(lens, wall(1, tints[i]));
        double alpha = texels[i].a / 255.0;
        double reach = alpha < 0.05 ? 0 : SIDE * alpha * tints[i].b / 255 * tints[i].a / 255;
        double dx = -(texels[i].r / 127.5 - 1) * (tints[i].r / 127.5 - 1) * reach;
        double dy = (texels[i].g / 127.5 - 1) * (tints[i].g / 127.5 - 1) * reach;
        for (int at = 0; at < SIDE; at += 7) {
            ct_color got = pixel(at, at);
            assert_near(got.r, 4 * fmin(fmax(at + dx, 0), SIDE - 1), 1);
            assert_near(got.g, 4 * fmin(fmax(at + dy, 0), SIDE - 1), 1);
            assert_int_equal(got.b, 0);
        }
    }
}

TEST(a_projected_decal_lies_on_the_ground_within_its_reach) {
    set_up();
    easel.frame.view = (ct_view){{0, 2, 0}, {0, -1, 0}, {0, 0, 1}, .fov_y = CT_PI / 2};
    ct_element_def element = {.renderer = {CT_RENDERER_DECAL, .decal.project = true}};
    ct_handover decal = {.element = &element,
                         .material = material("corners.tga", REPLACE),
                         .transform = {{1, 0, 0}, {0, 1.5f, 0}, {0, 0, 1}, {0, 1.6f, 0}},
                         .color = WHITE};
    ct_draw_list list = {.handovers = &decal, .handover_count = 1};
    ct_gl_draw(easel.gl, &list, &easel.frame);
    assert_argb(pixel(18, 18), 0xFF000000);
    decal.transform.origin.y = 1.4f;
    ct_gl_draw(easel.gl, &list, &easel.frame);
    assert_argb(pixel(18, 18), 0xFFFF0000);
    assert_argb(pixel(45, 18), 0xFF00FF00);
    assert_argb(pixel(14, 18), 0xFF000000);
}

TEST(drawing_puts_the_games_state_back) {
    set_up();
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, texture);
    glBlendFunc(GL_DST_COLOR, GL_ONE);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    glEnable(GL_CULL_FACE);
    const GLenum names[] = {GL_ACTIVE_TEXTURE,  GL_TEXTURE_BINDING_2D, GL_BLEND_SRC_RGB,
                            GL_BLEND,           GL_CULL_FACE,          GL_DEPTH_WRITEMASK,
                            GL_CURRENT_PROGRAM, GL_UNPACK_ROW_LENGTH,  GL_VERTEX_ARRAY_BINDING};
    GLint before[9], after[9];
    for (int i = 0; i < 9; i++) glGetIntegerv(names[i], &before[i]);
    draw_quad(material("corners.tga", REPLACE), wall(1, WHITE));
    for (int i = 0; i < 9; i++) glGetIntegerv(names[i], &after[i]);
    assert_memory_equal(before, after, sizeof before);
    assert_argb(pixel(4, 60), 0xFF0000FF);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

RUN_TESTS(cmocka_unit_test(each_factor_blends_by_its_formula_on_either_side),
          cmocka_unit_test(a_texture_starts_at_the_top_left_and_takes_the_vertex_colour),
          cmocka_unit_test(a_right_handed_view_has_x_to_the_left),
          cmocka_unit_test(a_texture_repeats_only_when_it_wraps),
          cmocka_unit_test(expanded_triangles_give_the_same_picture_as_instanced_quads),
          cmocka_unit_test(effects_test_depth_when_asked_and_never_write_it),
          cmocka_unit_test(a_soft_edge_fades_over_the_last_half_metre),
          cmocka_unit_test(screen_passes_count_pixels_from_the_top_left_and_are_drawn_apart),
          cmocka_unit_test(distortion_reads_the_picture_where_the_games_formula_says),
          cmocka_unit_test(a_projected_decal_lies_on_the_ground_within_its_reach),
          cmocka_unit_test(drawing_puts_the_games_state_back))
