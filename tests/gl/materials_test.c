/* Each feature of a material, from its definition to a pixel, against its formula. */
#include "gl/easel.h"
#include "support/sparks.h"

#include <stdlib.h>

enum { RAMP = 64 };

/* "RRGGBBAA" is one colour. In "ramp", red is 255 u and green 255 v at each texel's middle. */
static const void *read_named(void *user, const char *path, size_t *size, ct_error *error) {
    static uint8_t file[18 + 4 * RAMP * RAMP] = {
        [2] = 2, [12] = RAMP, [14] = RAMP, [16] = 32, [17] = 0x28};
    const char *name = path + strlen("gfx/textures/");
    const unsigned long color = strtoul(name, NULL, 16);
    if (strstr(name, "gone")) return read_texture(user, path, size, error);
    const bool is_ramp = strstr(name, "ramp") != NULL;
    for (int i = 0; i < RAMP * RAMP; i++) {
        const int row = i / RAMP;
        const uint8_t ramp[] = {0, (uint8_t)(4 * row + 2), (uint8_t)(4 * (i % RAMP) + 2), 255};
        const uint8_t one[] = {(uint8_t)(color >> 8), (uint8_t)(color >> 16),
                               (uint8_t)(color >> 24), (uint8_t)color};
        memcpy(file + 18 + 4 * i, is_ramp ? ramp : one, sizeof one);
    }
    *size = sizeof file;
    return file;
}

#define ONE(color) #color ".tga"
#define RAMP_FILE "ramp.tga"

static const ct_blend NORMAL = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};

/* A sprite that fills the view from 10 m. */
static ct_element_def card(const char *texture, ct_blend blend) {
    if (!easel.gl)
        set_up_with((ct_gl_def){.files.read = read_named, .reporter.warn = note_warning});
    easel.frame = (ct_gl_frame){.view = {.position.z = -10, .fov_y = CT_PI / 2}};
    ct_element_def element = element_of(CT_RENDERER_SPRITE);
    element.size = ct_constant(20);
    element.material.texture = texture;
    element.material.blend = blend;
    return element;
}

static void show_all(const ct_element_def *elements, int count, float grey, double after_ms) {
    const ct_effect_def def = effect_of(elements, count);
    effect_stage stage = stage_effect(&def, NULL);
    stage_run(&stage, 1, after_ms);
    clear_to(grey, grey, grey, 1);
    ct_gl_draw(easel.gl, ct_world_full_draw_list(stage.world), &easel.frame);
    stage_close(&stage);
}

static ct_color show(const ct_element_def *element, float grey) {
    show_all(element, 1, grey, 0);
    return pixel(MIDDLE, MIDDLE);
}

#define assert_rgb(color, red, green, blue)                                                        \
    do {                                                                                           \
        const ct_color seen = (color);                                                             \
        assert_near(seen.r, fmin(fmax(red, 0), 255), 2.5);                                         \
        assert_near(seen.g, fmin(fmax(green, 0), 255), 2.5);                                       \
        assert_near(seen.b, fmin(fmax(blue, 0), 255), 2.5);                                        \
    } while (0)

static double share(int pixel_index) {
    return (pixel_index + 0.5) / SIDE;
}

TEST(subtracting_takes_colour_times_alpha_from_the_picture) {
    ct_element_def element = card(ONE(FF803366), ADD);
    element.material.subtract = true;
    assert_rgb(show(&element, 0.6f), 153 - 0.4 * 255, 153 - 0.4 * 128, 153 - 0.4 * 51);
}

TEST(an_alpha_test_drops_only_clear_pixels_whatever_the_blend) {
    const ct_blend multiply = {CT_BLEND_DESTINATION_COLOR, CT_BLEND_ZERO};
    for (int i = 0; i < 4; i++) {
        ct_element_def element =
            card(i % 2 ? ONE(FF803301) : ONE(FF803300), i < 2 ? REPLACE : multiply);
        element.material.alpha_test = true;
        assert_near(show(&element, 0.4f).g, i % 2 == 0 ? 102 : i == 1 ? 128 : 0.4 * 128, 1);
    }
}

TEST(intensity_passes_one_unless_it_is_clamped) {
    ct_element_def element = card(ONE(FF401033), ADD);
    element.material.intensity = ct_constant(4.5f);
    assert_rgb(show(&element, 0), 0.9 * 255, 0.9 * 64, 0.9 * 16);
    element.material.clamp_intensity = true;
    assert_rgb(show(&element, 0), 51, 51, 0.9 * 16);
}

TEST(a_texture_repeats_clamps_or_mirrors_and_may_be_read_by_the_nearest_texel) {
    ct_uv_def uv = ct_uv_default();
    uv.x = ct_constant(1);
    ct_element_def element = card(RAMP_FILE, REPLACE);
    element.material.uv = &uv;
    const double expected[] = {42, 42, 254, 214};
    for (ct_wrap wrap = CT_WRAP_AUTO; wrap <= CT_WRAP_MIRROR; wrap++) {
        element.material.sampling.wrap = wrap;
        show(&element, 0);
        assert_near(pixel(10, 10).r, expected[wrap], 1);
    }
    uv.x = ct_constant(0.25f), uv.width = ct_constant(1.0f / RAMP);
    element.material.sampling.filter = CT_FILTER_NEAREST;
    show(&element, 0);
    assert_true(pixel(0, 0).r == 66 && pixel(SIDE - 1, 0).r == 66);
}

TEST(a_tiny_texture_is_its_mean_only_with_every_mipmap) {
    ct_uv_def uv = ct_uv_default();
    uv.x = ct_constant(-0.25f), uv.width = ct_constant(SIDE);
    ct_element_def element = card(RAMP_FILE, REPLACE);
    element.material.uv = &uv;
    assert_near(show(&element, 0).r, 64, 2);
    element.material.sampling.filter = CT_FILTER_TRILINEAR;
    assert_near(show(&element, 0).r, 128, 2);
    element.material.sampling.no_mipmaps = true;
    assert_near(show(&element, 0).r, 64, 2);
}

TEST(polar_mapping_goes_clockwise_from_the_top_and_outwards) {
    ct_element_def element = card(RAMP_FILE, REPLACE);
    element.material.sampling.polar = true;
    show(&element, 0);
    const int places[][2] = {{50, 20}, {44, 50}, {10, 40}, {20, 12}};
    for (int i = 0; i < COUNT(places); i++) {
        const double x = 2 * share(places[i][0]) - 1, up = 1 - 2 * share(places[i][1]);
        assert_rgb(pixel(places[i][0], places[i][1]), 256 * fmod(atan2(x, up) / (2 * CT_PI) + 1, 1),
                   256 * hypot(x, up), 0);
    }
}

TEST(a_warp_shifts_the_texture_and_its_mask_which_has_its_own_rectangle) {
    ct_warp_def warp = ct_warp_default();
    warp.map.texture = ONE(FFC000FF), warp.strength = ct_constant(0.2f);
    ct_uv_def uv = ct_uv_default();
    uv.x = ct_constant(0.1f), uv.width = ct_constant(0.5f);
    ct_element_def element = card(RAMP_FILE, ADD);
    element.material.warp = &warp;
    element.material.mask = &(ct_map_def){RAMP_FILE, .uv = &uv};
    const double mask = 0.1 + 0.5 * share(MIDDLE) + 0.2;
    assert_rgb(show(&element, 0), 256 * mask * (share(MIDDLE) + 0.2),
               256 * mask * (share(MIDDLE) + 0.2 * (1 - 192 / 127.5)), 0);
}

TEST(a_second_texture_is_combined_by_its_alpha_and_mask_after_the_particles_colour) {
    ct_warp_def warp = ct_warp_default();
    warp.map.texture = ONE(008000FF), warp.strength = ct_constant(0.25f);
    ct_second_def second = {
        .map.texture = ONE(6699CCCC), .mask = &(ct_map_def){.texture = RAMP_FILE}, .warp = &warp};
    const double w = 0.8 * (share(MIDDLE) - 0.25), own = 0.5 * 160, other = 153;
    const double expected[] = {own * other * w / 255, own + other * w, own - other * w,
                               own + (other - own) * w};
    for (second.combine = CT_COMBINE_MULTIPLY; second.combine <= CT_COMBINE_MIX; second.combine++) {
        ct_element_def element = card(ONE(FFA0FFFF), REPLACE);
        element.color = plain_color(255, 128, 255, 255);
        element.material.second = &second;
        assert_near(show(&element, 0).g, expected[second.combine], 2);
    }
}

TEST(a_sheet_that_blends_mixes_in_its_next_cell) {
    ct_uv_def uv = ct_uv_default();
    uv.width = uv.height = ct_constant(0.5f);
    uv.sheet = (ct_sheet_def){2, 2, 100, .blend = true};
    ct_element_def element = card(RAMP_FILE, REPLACE);
    element.material.uv = &uv;
    show_all(&element, 1, 0, 125);
    assert_rgb(pixel(MIDDLE, MIDDLE), 128 * share(MIDDLE) + 0.75 * 128,
               128 * share(MIDDLE) + 0.25 * 128, 0);
}

TEST(a_gradient_map_picks_by_brightness_times_alpha) {
    ct_element_def element = card(ONE(20CC40F0), REPLACE);
    element.material.gradient_map =
        (ct_color[]){{0, 0, 0, 255}, {200, 0, 40, 255}, {100, 240, 40, 255}};
    element.material.gradient_map_count = 3;
    element.color = plain_color(255, 255, 128, 255);
    const double f = 2 * 0.8 * 240 / 255 - 1;
    assert_rgb(show(&element, 0), 200 - 100 * f, 240 * f, 20);
}

TEST(light_falls_by_the_normal_or_by_the_normal_texture) {
    ct_element_def element = card(ONE(C8C8C8FF), REPLACE);
    easel.frame.light = (ct_gl_light){{3, 12, -4}, {1, 0.5f, 0}, {0, 0.1f, 0.2f}};
    element.material.lit = true;
    assert_rgb(show(&element, 0), 200 * 4 / 13.0, 100 * 4 / 13.0 + 20, 40);
    element.material.normal = &(ct_map_def){.texture = ONE(AAD5D5FF)};
    const double facing = (3 * 1 + 12 * 2 + 4 * 2) / 3.0 / 13;
    assert_rgb(show(&element, 0), 200 * facing, 100 * facing + 20, 40);
}

TEST(a_rim_goes_by_how_squarely_each_pixel_faces_the_eye) {
    ct_element_def element = card(ONE(202020FF), NORMAL);
    element.material.rim =
        &(ct_rim_def){{200, 0, 0, 255}, {0, 100, 0, 51}, 3, CT_COMBINE_ADD, false};
    show(&element, 0);
    for (int x = 0; x < SIDE; x += 9) {
        const double across = 2 * share(x) - 1, up = 2 * share(5) - 1;
        const double f = pow(1 + across * across + up * up, -1.5), alpha = 1 - 0.8 * f;
        assert_rgb(pixel(x, 5), alpha * (32 + 200 * (1 - f)), alpha * (32 + 100 * f), alpha * 32);
    }
}

TEST(a_rim_by_the_cameras_axis_is_the_same_all_over_a_card) {
    ct_element_def element = card(ONE(202020FF), NORMAL);
    element.material.rim =
        &(ct_rim_def){{200, 0, 0, 255}, {0, 100, 0, 255}, 3, CT_COMBINE_ADD, true};
    show(&element, 0);
    for (int x = 0; x < SIDE; x += 9) assert_rgb(pixel(x, 5), 32, 132, 32);
}

TEST(a_dissolve_is_whole_at_zero_gone_at_one_and_glows_between) {
    ct_dissolve_def dissolve = {
        .map.texture = RAMP_FILE, .softness = 0.1f, .edge = {0.3f, {100, 0, 0, 255}, 2}};
    for (int i = 0; i < 6; i++) {
        const double amount = i % 3 / 2.0;
        ct_element_def element =
            card(ONE(0000FFFF), i < 3 ? ADD : (ct_blend){CT_BLEND_ONE, CT_BLEND_ONE});
        dissolve.amount = ct_constant((float)amount);
        element.material.dissolve = &dissolve;
        show(&element, 0);
        for (int x = 0; x < SIDE; x += 3) {
            const double above = (4 * x + 2) / 255.0 - (1.401 * amount - 0.401);
            const double left = fmin(fmax(above / 0.1, 0), 1),
                         glow = fmin(fmax((0.4 - above) / 0.3, 0), 1);
            assert_rgb(pixel(x, 9), 200 * glow * left, 0, 255 * (1 - glow) * left);
        }
    }
}

TEST(a_cutoff_drops_faint_pixels_and_colours_its_edge) {
    ct_element_def element = card(ONE(0000FFFF), REPLACE);
    element.material.mask = &(ct_map_def){.texture = RAMP_FILE};
    element.material.cutoff = &(ct_cutoff_def){ct_constant(0.25f), {0.25f, {0, 60, 0, 255}, 3}};
    show(&element, 0.2f);
    assert_rgb(pixel(15, 9), 51, 51, 51);
    assert_rgb(pixel(16, 9), 0, 180, 0);
    assert_rgb(pixel(31, 9), 0, 180, 0);
    assert_rgb(pixel(32, 9), 0, 0, 255);
}

TEST(it_fades_in_with_depth_from_the_camera) {
    ct_element_def element = card("", ADD);
    element.material.near_fade_start = 7, element.material.near_fade_length = 5;
    assert_near(show(&element, 0).r, 0.6 * 255, 1);
    assert_near(pixel(1, 1).r, 0.6 * 255, 1);
}

TEST(what_writes_depth_hides_what_is_drawn_behind_it_later) {
    ct_element_def elements[] = {card(ONE(400000FF), ADD), card(ONE(004000FF), ADD)};
    elements[1].position.z = 1, elements[1].material.layer = 1;
    for (int writes = 0; writes < 2; writes++) {
        elements[0].material.depth_write = writes;
        show_all(elements, 2, 0, 0);
        assert_rgb(pixel(MIDDLE, MIDDLE), 64, writes ? 0 : 64, 0);
    }
}

TEST(a_face_that_is_clockwise_in_the_picture_is_a_front_even_in_a_mirror) {
    for (int i = 0; i < 4; i++) {
        const float mirror[16] = {0.1f, 0, 0, 0, 0, -0.1f, 0, 0, 0, 0, 0.01f, 0, 0, 0, 0, 1};
        ct_element_def element = card("", ADD);
        element.material.cull = i % 2 ? CT_CULL_FRONT : CT_CULL_BACK;
        easel.frame.view_projection = i < 2 ? NULL : mirror;
        assert_int_equal(show(&element, 0).r, i % 2 ? 0 : 255);
    }
}

TEST(refraction_shifts_what_came_before_along_the_surface_and_not_what_follows) {
    ct_element_def elements[] = {card(RAMP_FILE, REPLACE), card(ONE(FF4000FF), NORMAL),
                                 card(ONE(000080FF), ADD)};
    elements[1].material.refract = true, elements[1].material.refraction = 4;
    elements[1].color = plain_color(128, 255, 0, 255);
    for (int i = 0; i < 3; i++) elements[i].material.layer = i;
    show_all(elements, 3, 0, 0);
    assert_rgb(pixel(MIDDLE, MIDDLE), 256 * (share(MIDDLE) + 0.5 * 4 / 20),
               256 * (share(MIDDLE) + 0.5 * 4 / 20), 128);
}

TEST(missing_textures_warn_once_and_are_left_out_or_white) {
    ct_warp_def warp = ct_warp_default();
    ct_dissolve_def dissolve = ct_dissolve_default();
    warp.map.texture = dissolve.map.texture = "gone_too.png";
    dissolve.amount = ct_constant(0.25f);
    ct_element_def element = card(RAMP_FILE, ADD);
    element.material.second =
        &(ct_second_def){.map.texture = "gone.png", .combine = CT_COMBINE_ADD};
    element.material.warp = &warp, element.material.dissolve = &dissolve;
    for (int i = 0; i < 2; i++) assert_rgb(show(&element, 0), 0.75 * 130, 0.75 * 130, 0);
    assert_int_equal(easel.warnings, 2);
    assert_non_null(strstr(easel.warning.cause, "without it"));
    element = card("gone.png", ADD);
    element.material.no_stand_in = true;
    show(&element, 0);
    assert_rgb(pixel(0, 0), 255, 255, 255);
}

/* The second of two instances is stretched to twice the width, so its normal turns. */
TEST(mesh_instances_have_their_own_matrix_colour_rectangle_and_shading) {
    ct_element_def element = card(RAMP_FILE, REPLACE);
    element.material.lit = true, element.material.intensity = ct_between(1, 2);
    effect_stage stage = stage_element(&element);
    ct_batch batch = *ct_world_full_draw_list(stage.world)->batches;
    const ct_vec3 normal = {0.6f, 0, -0.8f};
    const ct_color tint = {255, 128, 255, 255};
    const ct_static_vertex vertices[] = {{{-10, 10, 0}, normal, .color = tint},
                                         {{30, 10, 0}, normal, .u = 2, .color = tint},
                                         {{-10, -30, 0}, normal, .v = 2, .color = tint}};
    const ct_static_frame mesh = {vertices, 3, (const uint32_t[]){0, 1, 2}, 3, .id = 1};
    const ct_mesh_instance instances[] = {
        {.color = WHITE},
        {.color = WHITE},
        {{{2, 0, 0}, {0, 1, 0}, {0, 0, 1}, {10, 0, 0}}, 0.5f, 0, 1, 0.5f, {128, 255, 255, 255}}};
    const ct_shading shadings[] = {
        {.intensity = 0}, {.intensity = 0}, {.intensity = 0}, {.intensity = 3}};
    batch.geometry = CT_GEOMETRY_MESHES, batch.mesh = &mesh;
    batch.first = 1, batch.count = 2, batch.first_shading = 2;
    easel.frame.light = (ct_gl_light){{1, 0, 0}, .color = {1, 1, 1}};
    for (int again = 0; again < 2; again++) {
        clear_to(0, 0, 0, 1);
        ct_gl_draw(easel.gl,
                   &(ct_draw_list){&batch, .batch_count = 1, .mesh_instances = instances,
                                   .shadings = shadings, .mesh_instance_count = 3,
                                   .shading_count = 4},
                   &easel.frame);
        const double level = 3 * 0.3 / hypot(0.3, 0.8) * 128;
        assert_rgb(pixel(MIDDLE, MIDDLE), level * (0.5 + share(MIDDLE) / 4),
                   level * share(MIDDLE) / 2, 0);
    }
    stage_close(&stage);
}

/* The ring's near side is seen from outside, with enough vertices before it to fill a row of the
 * tables. */
TEST(a_strip_takes_its_mask_and_its_values_as_a_sprite_does) {
    ct_element_def elements[] = {card("", ADD), card("", ADD), card("", ADD)};
    for (int i = 0; i < 3; i++) {
        elements[i].renderer = ct_renderer_default(CT_RENDERER_RING);
        elements[i].renderer.ring = (ct_ring_def){0.25f, 0.25f, 0, 64, .centered = true};
        elements[i].position.y = i < 2 ? 500 : 0, elements[i].material.layer = i;
    }
    elements[1].spawn.burst = ct_constant(300);
    elements[1].material.intensity = ct_between(0, 0.1f);
    elements[2].material.intensity = ct_between(0.5f, 0.5001f);
    elements[2].material.blend = REPLACE;
    elements[2].material.second =
        &(ct_second_def){.map.texture = RAMP_FILE, .combine = CT_COMBINE_MIX};
    elements[2].material.depth_write = true;
    show_all(elements, 3, 0, 0);
    const int above = pixel(MIDDLE, MIDDLE - 9).g, below = pixel(MIDDLE, MIDDLE + 8).g;
    assert_near(above + below, 128, 3);
    assert_near(abs(above - below), 128 * 17 / 32.0, 3);
}

RUN_TESTS(
    cmocka_unit_test(subtracting_takes_colour_times_alpha_from_the_picture),
    cmocka_unit_test(an_alpha_test_drops_only_clear_pixels_whatever_the_blend),
    cmocka_unit_test(intensity_passes_one_unless_it_is_clamped),
    cmocka_unit_test(a_texture_repeats_clamps_or_mirrors_and_may_be_read_by_the_nearest_texel),
    cmocka_unit_test(a_tiny_texture_is_its_mean_only_with_every_mipmap),
    cmocka_unit_test(polar_mapping_goes_clockwise_from_the_top_and_outwards),
    cmocka_unit_test(a_warp_shifts_the_texture_and_its_mask_which_has_its_own_rectangle),
    cmocka_unit_test(a_second_texture_is_combined_by_its_alpha_and_mask_after_the_particles_colour),
    cmocka_unit_test(a_sheet_that_blends_mixes_in_its_next_cell),
    cmocka_unit_test(a_gradient_map_picks_by_brightness_times_alpha),
    cmocka_unit_test(light_falls_by_the_normal_or_by_the_normal_texture),
    cmocka_unit_test(a_rim_goes_by_how_squarely_each_pixel_faces_the_eye),
    cmocka_unit_test(a_rim_by_the_cameras_axis_is_the_same_all_over_a_card),
    cmocka_unit_test(a_dissolve_is_whole_at_zero_gone_at_one_and_glows_between),
    cmocka_unit_test(a_cutoff_drops_faint_pixels_and_colours_its_edge),
    cmocka_unit_test(it_fades_in_with_depth_from_the_camera),
    cmocka_unit_test(what_writes_depth_hides_what_is_drawn_behind_it_later),
    cmocka_unit_test(a_face_that_is_clockwise_in_the_picture_is_a_front_even_in_a_mirror),
    cmocka_unit_test(refraction_shifts_what_came_before_along_the_surface_and_not_what_follows),
    cmocka_unit_test(missing_textures_warn_once_and_are_left_out_or_white),
    cmocka_unit_test(mesh_instances_have_their_own_matrix_colour_rectangle_and_shading),
    cmocka_unit_test(a_strip_takes_its_mask_and_its_values_as_a_sprite_does))
