#include "gl/easel.h"

static const ct_view FROM_ABOVE = {{0, 4, 0}, {0, -1, 0}, {0, 0, 1}, .fov_y = CT_PI / 2};
static const ct_view LEVEL = {.position = {0, 1, -2}, .fov_y = CT_PI / 2};

static void show(const ct_preview_scene *scene) {
    static ct_preview *preview;
    ct_gl_def def = easel_def();
    if (!preview) set_up();
    if (!preview) preview = ct_preview_create(&def, NULL);
    assert_non_null(preview);
    clear_to(1, 0, 1, 1);
    assert_int_equal(ct_preview_draw(preview, scene, NULL), CT_OK);
}

TEST(an_effects_light_falls_on_the_ground_within_its_range) {
    ct_preview_scene scene = {.view = FROM_ABOVE};
    show(&scene);
    ct_color under = pixel(MIDDLE + 3, MIDDLE + 3), beyond = pixel(3, MIDDLE + 3);
    ct_light light = {CT_LIGHT_POINT,
                      {0, 1, 0},
                      .diffuse = {255, 0, 0, 255},
                      .range = 3,
                      .attenuation = {1, 0, 0}};
    scene.effects = &(ct_draw_list){.lights = &light, .light_count = 1};
    show(&scene);
    assert_true(pixel(MIDDLE + 3, MIDDLE + 3).r > under.r + 40);
    assert_near(pixel(MIDDLE + 3, MIDDLE + 3).b, under.b, 1);
    assert_near(pixel(3, MIDDLE + 3).r, beyond.r, 1);
}

TEST(actors_and_the_ground_hide_what_is_behind_them) {
    ct_preview_limb limb = {{0, 0, 0}, {0, 2, 0}, 0.3f, 0.3f, {255, 0, 0, 255}};
    ct_quad quad = {{0, 0, 1}, {9, 0, 0}, {0, -9, 0}, .color = {0, 255, 0, 255}};
    ct_batch batch = {material("", ADD), CT_GEOMETRY_QUADS, .count = 1};
    batch.material.depth_test = true;
    ct_draw_list list = {.batches = &batch, .batch_count = 1, .quads = &quad, .quad_count = 1};
    show(&(ct_preview_scene){
        .view = LEVEL, .effects = &list, .limbs = &limb, .limb_count = 1, .no_bloom = true});
    assert_true(pixel(MIDDLE, MIDDLE).r > 100 && pixel(MIDDLE, MIDDLE).g < 30);
    assert_int_equal(pixel(8, MIDDLE).g, 255);
    assert_true(pixel(8, 60).g < 80);
}

TEST(a_mesh_is_skinned_and_textured) {
    ct_mesh_vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        float u = i & 1 ? 1 : 0, v = i & 2 ? 1 : 0;
        vertices[i] = (ct_mesh_vertex){{u, -v, 0}, {0, 0, -1}, u, v, WHITE, .weights = {1}};
    }
    ct_mesh_def mesh = {.vertices = vertices,
                        .vertex_count = 4,
                        .indices = (const uint32_t[]){0, 1, 2, 2, 1, 3},
                        .index_count = 6,
                        .texture = "corners.tga",
                        .texture_id = ct_name_of("corners.tga")};
    ct_transform bone = ct_transform_of(ct_vec3_of(0, 3, 0), ct_quat_identity(), 2);
    ct_mesh_draw draw = {.mesh = &mesh, .bones = &bone, .tint = WHITE};
    show(&(ct_preview_scene){.view = LEVEL, .meshes = {&draw, 1}, .no_bloom = true});
    assert_true(pixel(40, 8).r > 230 && pixel(40, 8).g < 25);
    assert_true(pixel(56, 8).g > 230 && pixel(56, 8).r < 25);
    assert_true(pixel(24, 8).r < 40);
}

TEST(bloom_spreads_only_what_is_bright) {
    ct_quad quad = {{0, 1, 0}, {0.3f, 0, 0}, {0, -0.3f, 0}, .color = {0, 255, 0, 255}};
    ct_batch batch = {material("", REPLACE), CT_GEOMETRY_QUADS, .count = 1};
    ct_draw_list list = {.batches = &batch, .batch_count = 1, .quads = &quad, .quad_count = 1};
    ct_preview_scene scene = {.view = LEVEL, .effects = &list, .no_ground = true};
    show(&scene);
    ct_color halo = pixel(MIDDLE + 6, MIDDLE);
    quad.color.g = 100;
    show(&scene);
    assert_true(halo.g > pixel(MIDDLE + 6, MIDDLE).g + 15);
    assert_near(pixel(MIDDLE + 6, MIDDLE).g, pixel(MIDDLE + 20, MIDDLE).g, 2);
}

static int count_red(int left, int top, int width, int height) {
    int count = 0;
    for (int i = 0; i < width * height; i++)
        count += pixel(left + i % width, top + i / width).r > 100;
    return count;
}

TEST(a_line_is_cut_where_it_passes_the_camera_and_labels_make_room) {
    const ct_color red = {255, 0, 0, 255};
    ct_gizmo_line line = {{-1, 1, 50}, {-1, 1, -50}, red};
    ct_gizmo_label labels[] = {
        {{0, 1, 0}, red, "HHH"}, {{0, 1, 0}, red, "HHH"}, {{0, 1, -9}, red, "H"}};
    show(&(ct_preview_scene){.view = LEVEL, .gizmos = {&line, 1, labels, 3}});
    assert_true(count_red(2, MIDDLE - 2, 1, 4) > 0);
    assert_int_equal(count_red(SIDE - 2, MIDDLE - 2, 1, 4), 0);
    int above = count_red(MIDDLE + 5, MIDDLE - 10, 27, 10);
    assert_true(above > 20);
    assert_int_equal(count_red(MIDDLE + 5, MIDDLE, 27, MIDDLE), above);
}

RUN_TESTS(cmocka_unit_test(an_effects_light_falls_on_the_ground_within_its_range),
          cmocka_unit_test(actors_and_the_ground_hide_what_is_behind_them),
          cmocka_unit_test(a_mesh_is_skinned_and_textured),
          cmocka_unit_test(bloom_spreads_only_what_is_bright),
          cmocka_unit_test(a_line_is_cut_where_it_passes_the_camera_and_labels_make_room))
