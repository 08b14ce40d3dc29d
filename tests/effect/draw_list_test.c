/* Order, batches and level of detail. */
#include "cantrip/sound.h"

#include "support/effect_stage.h"

static const ct_blend NORMAL = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};

static void start_at(effect_stage *stage, ct_vec3 position, int importance) {
    ct_instance_def def = {.effect = stage->effect, .position = position, .importance = importance};
    assert_true(ct_effect_start(stage->world, &def, NULL).id != 0);
}

static ct_element_def stream_of(float rate) {
    ct_element_def element = element_of(CT_ELEMENT_POINT_EMITTER);
    element.emitter.rate = rate;
    element.emitter.life_ms = 1000;
    return element;
}

TEST(layers_are_drawn_odd_down_then_even_up) {
    const int order[] = {9, 7, 5, 3, 1, 0, 2, 4, 6, 8};
    ct_element_def elements[10];
    for (int layer = 0; layer < 10; layer++) {
        elements[layer] = element_of(CT_ELEMENT_DECAL);
        elements[layer].layer = layer;
        elements[layer].decal.half_width = (float)layer;
    }
    ct_effect_def def = effect_of(elements, 10, 103);
    effect_stage stage = stage_effect(&def, NULL);
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    for (int i = 0; i < 10; i++) assert_near(list->quads[i].right.x, order[i], 0);
    stage_close(&stage);
}

TEST(a_crowd_makes_one_batch_for_each_material) {
    ct_element_def elements[] = {element_of(CT_ELEMENT_DECAL), stream_of(100),
                                 element_of(CT_ELEMENT_SPRITE)};
    elements[0].texture = "Fire\\A.dds";
    elements[1].texture = "b.png";
    elements[2].texture = "fire/a.DDS";
    ct_effect_def def = effect_of(elements, 3, 103);
    effect_stage stage = stage_effect(&def, NULL);
    for (int i = 1; i < 50; i++) start_at(&stage, ct_vec3_of(0, 0, (float)i), 0);
    const ct_draw_list *list = stage_run(&stage, 3, 50);
    assert_int_equal(list->batch_count, 2);
    const ct_batch *decals = &list->batches[list->batches[1].count == 100];
    assert_int_equal(decals->count, 100);
    assert_string_equal(decals->material.texture, "gfx/textures/Fire/A.dds");
    assert_int_equal(list->batches[0].count + list->batches[1].count, list->quad_count);
    stage_close(&stage);
}

TEST(blended_effects_go_far_to_near_but_angelicas_keep_their_order) {
    ct_element_def smoke = element_of(CT_ELEMENT_SPRITE);
    smoke.blend = NORMAL;
    for (int version = 0; version <= 103; version += 103) {
        effect_stage stage = stage_element(&smoke, version);
        start_at(&stage, ct_vec3_of(0, 0, 30), 0);
        start_at(&stage, ct_vec3_of(0, 0, 4), 0);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        ct_vec3 depths = {list->quads[0].center.z, list->quads[1].center.z,
                          list->quads[2].center.z};
        assert_vec3_near(depths, version ? ct_vec3_of(0, 30, 4) : ct_vec3_of(30, 4, 0), 0);
        stage_close(&stage);
    }
}

TEST(materials_spell_out_blends_passes_and_the_depth_test) {
    ct_element_def element = element_of(CT_ELEMENT_DECAL);
    element.blend.source = CT_BLEND_BOTH_SOURCE_ALPHA;
    element.depth_test = false;
    for (int run = 0; run < 4; run++) {
        int version = 75 + run % 2;
        element.distort = run >= 2;
        effect_stage stage = stage_element(&element, version);
        const ct_material *material = &stage_run(&stage, 0, 0)->batches->material;
        assert_memory_equal(&material->blend, &NORMAL, sizeof NORMAL);
        assert_int_equal(material->pass, element.distort ? CT_PASS_DISTORTION : CT_PASS_WORLD);
        assert_int_equal(material->depth_test, version < 76 || element.distort);
        stage_close(&stage);
    }
}

TEST(a_screen_effect_is_in_pixels_with_y_down_and_no_depth_test) {
    ct_element_def sprite = element_of(CT_ELEMENT_SPRITE);
    sprite.decal.half_width = sprite.decal.half_height = 20;
    ct_effect_def def = effect_of(&sprite, 1, 103);
    def.screen_space = true;
    effect_stage stage = stage_effect(&def, NULL);
    ct_instance_move(stage.world, stage.instance, ct_vec3_of(100, 50, 0), (ct_quat){0});
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->batches->material.pass, CT_PASS_SCREEN_FRONT);
    assert_false(list->batches->material.depth_test);
    assert_vec3(quad_point(list->quads, 0, 0), 80, 30, 0, 1e-5);
    stage_close(&stage);
}

TEST(quads_expand_to_two_triangles) {
    const ct_quad quad = {{1, 2, 3}, {1, 0, 0}, {0, -2, 0}, 0.25f, 0, 0.5f, 1, {1, 2, 3, 4}};
    ct_vertex vertices[6];
    ct_quads_expand(&quad, 1, vertices);
    float area = 0;
    for (int i = 0; i < 6; i++) {
        assert_vec3_near(vertices[i].position, quad_point(&quad, vertices[i].u, vertices[i].v), 0);
        assert_argb(vertices[i].color, 0x04010203);
    }
    for (const ct_vertex *v = vertices; v < vertices + 6; v += 3) {
        area += ct_vec3_cross(ct_vec3_sub(v[2].position, v[0].position),
                              ct_vec3_sub(v[1].position, v[0].position))
                    .z /
                2;
    }
    assert_near(area, 8, 0);
}

TEST(an_effect_is_culled_only_when_its_whole_box_is_out_of_view) {
    ct_element_def decal = element_of(CT_ELEMENT_DECAL);
    ct_effect_def def = effect_of(&decal, 1, 103);
    def.bounds = (ct_box){{-1, -1, -1}, {1, 1, 1}};
    def.cull = true;
    effect_stage stage = stage_effect(&def, NULL);
    /* The view is 11 m to each side at the back of the box. */
    ct_world_set_view(stage.world,
                      &(ct_view){.position = {0, 0, -10}, .fov_y = CT_PI / 2, .aspect = 1});
    const struct {
        ct_vec3 position;
        int shown;
    } cases[] = {{{11.9f, 0, 0}, 1},  {{12.1f, 0, 0}, 0},  {{0, -12.1f, 0}, 0},
                 {{0, 0, -10.5f}, 1}, {{0, 0, -11.5f}, 0}, {{0, 0, 3000}, 0}};
    for (int i = 0; i < 6; i++) {
        ct_instance_move(stage.world, stage.instance, cases[i].position, (ct_quat){0});
        assert_int_equal(stage_run(&stage, 1, 10)->quad_count, cases[i].shown);
    }
    stage_close(&stage);
}

TEST(an_effect_can_fade_with_distance) {
    ct_element_def decal = element_of(CT_ELEMENT_DECAL);
    ct_effect_def def = effect_of(&decal, 1, 103);
    def.fade_by_distance = true;
    def.fade_start = 5;
    def.fade_end = 25;
    effect_stage stage = stage_effect(&def, NULL);
    assert_int_equal(stage_run(&stage, 0, 0)->quads->color.a, 191);
    ct_world_set_view(stage.world, &(ct_view){.position = {0, 0, -24.5f}});
    assert_int_equal(stage_run(&stage, 0, 0)->quad_count, 0);
    stage_close(&stage);
}

TEST(a_quality_drop_hides_elements_that_need_more) {
    ct_element_def elements[] = {element_of(CT_ELEMENT_DECAL), element_of(CT_ELEMENT_DECAL)};
    elements[0].min_quality = 2;
    elements[1].min_quality = 3;
    ct_effect_def def = effect_of(elements, 2, 103);
    effect_stage stage = stage_effect(&def, NULL);
    for (int drop = 1; drop <= 3; drop++) {
        ct_world_set_view(stage.world, &(ct_view){.quality_drop = drop});
        assert_int_equal(stage_run(&stage, 0, 0)->quad_count, 3 - drop);
    }
    stage_close(&stage);
}

TEST(past_its_own_distance_an_element_neither_emits_nor_shows) {
    ct_element_def elements[] = {stream_of(100), element_of(CT_ELEMENT_DECAL)};
    elements[0].max_distance = 9;
    ct_effect_def def = effect_of(elements, 2, 0);
    effect_stage stage = stage_effect(&def, NULL);
    assert_int_equal(stage_run(&stage, 5, 100)->quad_count, 1);
    assert_int_equal(ct_world_get_stats(stage.world).particles, 0);
    ct_world_set_view(stage.world, &(ct_view){.position = {0, 0, -8}});
    assert_int_equal(stage_run(&stage, 1, 105)->quad_count, 11);
    stage_close(&stage);
}

static int born_of_ten(float half_size, float distance, int version, int steps) {
    ct_element_def element = stream_of(100);
    ct_effect_def def = effect_of(&element, 1, version);
    def.bounds = (ct_box){{-half_size, -half_size, -half_size}, {half_size, half_size, half_size}};
    effect_stage stage = stage_effect(&def, NULL);
    ct_instance_stop(stage.world, stage.instance);
    ct_world_set_view(stage.world, &(ct_view){.position = {0, 0, -distance}});
    ct_effect_start(stage.world,
                    &(ct_instance_def){.effect = stage.effect, .thin_by_distance = true}, NULL);
    ct_world_step(stage.world, 0);
    int born = stage_run(&stage, steps, 101.0 / steps)->quad_count;
    stage_close(&stage);
    return born;
}

TEST(distance_thins_births) {
    assert_int_equal(born_of_ten(1, 9, 103, 1), 10);
    assert_int_equal(born_of_ten(1, 30, 103, 1), 5);
    assert_int_equal(born_of_ten(2 / sqrtf(3), 50, 103, 1), 4);
    assert_int_equal(born_of_ten(2 / sqrtf(3), 50, 0, 1), 3);
    assert_int_equal(born_of_ten(2 / sqrtf(3), 50, 0, 20), 3);
}

TEST(the_budget_thins_the_least_important_first_and_counts_it) {
    ct_element_def element = stream_of(1000);
    ct_effect_def def = effect_of(&element, 1, 0);
    effect_stage stage = stage_effect(&def, &(ct_world_def){.capacity.particles = 1503});
    start_at(&stage, ct_vec3_of(1, 0, 0), 1);
    start_at(&stage, ct_vec3_of(2, 0, 0), -1);
    ct_world_step(stage.world, 0);
    const ct_draw_list *list = stage_run(&stage, 120, 1000.0 / 60);
    int counts[3] = {0};
    for (int i = 0; i < list->quad_count; i++) counts[(int)(list->quads[i].center.x + 0.5f)]++;
    assert_near(counts[1], 1000, 2);
    assert_near(counts[0], 500, 2);
    assert_int_equal(counts[2], 0);
    assert_near((double)ct_world_get_stats(stage.world).shed_particles, 2 * 1500, 4);
    stage_close(&stage);
}

static void run_backwards(void *user, void (*task)(void *data, int index), void *data, int count) {
    (void)user;
    for (int i = count - 1; i >= 0; i--) task(data, i);
}

TEST(one_instance_draws_no_more_than_its_share_of_vertices) {
    enum { RINGS = 300, RING_VERTICES = 2 * 1001, FITTING = 524288 / RING_VERTICES };
    static ct_element_def rings[RINGS];
    for (int i = 0; i < RINGS; i++) {
        rings[i] = element_of(CT_ELEMENT_RING);
        rings[i].ring.sectors = 1000;
    }
    ct_effect_def def = effect_of(rings, RINGS, 0);
    for (int threaded = 0; threaded < 2; threaded++) {
        const ct_world_def world = {.tasks.run = threaded ? run_backwards : NULL};
        effect_stage stage = stage_effect(&def, &world);
        ct_effect_start(stage.world, &(ct_instance_def){.effect = stage.effect}, NULL);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_int_equal(list->vertex_count, 2 * FITTING * RING_VERTICES);
        assert_int_equal(list->shed_count, 2 * (RINGS - FITTING));
        stage_close(&stage);
    }
}

TEST(bounds_are_culled_on_every_side_unless_they_are_inside_out_or_turn_into_view) {
    const struct {
        ct_vec3 at, size;
        bool turns;
        float fov_y;
        int shown;
    } cases[] = {{{0, 50, 0}, {1, 1, 1}, false, 1, 0},  {{-50, 0, 0}, {1, 1, 1}, false, 1, 0},
                 {{0, 50, 0}, {1, 1, 1}, false, 0, 1},  {{0, 50, 0}, {-1, 1, 1}, false, 1, 1},
                 {{0, 50, 0}, {1, -1, 1}, false, 1, 1}, {{0, 50, 0}, {1, 1, -1}, false, 1, 1},
                 {{-50, 0, 0}, {1, 1, 50}, true, 1, 1}, {{-50, 0, 0}, {1, 1, 50}, false, 1, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ct_element_def elements[] = {element_of(CT_ELEMENT_DECAL),
                                     element_of(CT_ELEMENT_MODEL_PROXY)};
        ct_effect_def def = effect_of(elements, 2, 0);
        def.cull = true;
        def.bounds.max = cases[i].size;
        def.bounds_turn = cases[i].turns;
        effect_stage stage = stage_effect(&def, NULL);
        ct_world_set_view(stage.world,
                          &(ct_view){{0, 0, -10}, .fov_y = cases[i].fov_y, .aspect = 1});
        ct_instance_move(stage.world, stage.instance, cases[i].at,
                         ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 2));
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_int_equal(list->quad_count, cases[i].shown);
        assert_int_equal(list->handover_count, cases[i].shown);
        stage_close(&stage);
    }
}

TEST(a_screen_effect_is_not_mirrored_culled_or_distorted_and_is_heard_flat) {
    ct_element_def elements[] = {element_of(CT_ELEMENT_SPRITE), element_of(CT_ELEMENT_SPRITE),
                                 element_of(CT_ELEMENT_SOUND)};
    ct_key_point_def key = ct_key_point_default();
    key.position.x = 300;
    elements[0].key_points = &key;
    elements[0].decal.pixel_size = elements[1].distort = true;
    elements[0].decal.half_width = 40;
    elements[0].max_distance = 1;
    elements[2].sound.paths = (const char *[]){"click.wav"};
    elements[2].sound.path_count = 1;
    elements[2].sound.max_distance = 1;
    ct_effect_def def = effect_of(elements, 3, 0);
    def.screen_space = def.screen_back = def.cull = true;
    effect_stage stage = stage_effect(&def, &(ct_world_def){.right_handed = true});
    assert_true(ct_world_sounds(stage.world).count == 1 &&
                ct_world_sounds(stage.world).items->flat);
    ct_world_set_view(stage.world, &(ct_view){.position.z = 500, .fov_y = 1});
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->quad_count, 1);
    assert_int_equal(list->batches[0].material.pass, CT_PASS_SCREEN_BACK);
    assert_near(list->quads[0].center.x, 300, 0);
    assert_near(list->quads[0].right.x, 40, 1e-4);
    stage_close(&stage);
}

TEST(a_pair_of_blend_factors_is_spelled_out) {
    ct_element_def element = element_of(CT_ELEMENT_DECAL);
    element.blend = (ct_blend){CT_BLEND_BOTH_INVERSE_SOURCE_ALPHA, CT_BLEND_ONE};
    effect_stage stage = stage_element(&element, 103);
    ct_blend blend = stage_run(&stage, 0, 0)->batches[0].material.blend;
    assert_true(blend.source == NORMAL.destination && blend.destination == NORMAL.source);
    stage_close(&stage);
}

TEST(swapping_the_axes_swaps_the_texture_coordinates_of_particles_strips_and_grids) {
    ct_element_def elements[] = {stream_of(100), element_of(CT_ELEMENT_LIGHTNING),
                                 element_of(CT_ELEMENT_DECAL)};
    elements[0].emitter.own_sheet = elements[2].tilt_to_ground = true;
    elements[1].lightning.end.x = 1;
    for (int i = 0; i < 3; i++) {
        ct_vertex seen[2];
        for (int swap = 0; swap < 2; swap++) {
            elements[i].sheet_rows = elements[i].sheet_columns = 2;
            elements[i].sheet_interval_ms = 1000;
            elements[i].swap_uv = swap;
            effect_stage stage = stage_element(&elements[i], 0);
            const ct_draw_list *list = stage_run(&stage, 1, 50);
            float u = swap ? 0.25f : 0, v = 0.25f - u;
            seen[swap] =
                i ? list->vertices[2] : (ct_vertex){quad_point(list->quads, u, v), u, .v = v};
            stage_close(&stage);
        }
        assert_vec3_near(seen[0].position, seen[1].position, 1e-6);
        assert_true(seen[0].u == seen[1].v && seen[0].v == seen[1].u && seen[0].u != seen[0].v);
    }
}

RUN_TESTS(
    cmocka_unit_test(one_instance_draws_no_more_than_its_share_of_vertices),
    cmocka_unit_test(layers_are_drawn_odd_down_then_even_up),
    cmocka_unit_test(a_crowd_makes_one_batch_for_each_material),
    cmocka_unit_test(blended_effects_go_far_to_near_but_angelicas_keep_their_order),
    cmocka_unit_test(materials_spell_out_blends_passes_and_the_depth_test),
    cmocka_unit_test(a_screen_effect_is_in_pixels_with_y_down_and_no_depth_test),
    cmocka_unit_test(quads_expand_to_two_triangles),
    cmocka_unit_test(an_effect_is_culled_only_when_its_whole_box_is_out_of_view),
    cmocka_unit_test(an_effect_can_fade_with_distance),
    cmocka_unit_test(a_quality_drop_hides_elements_that_need_more),
    cmocka_unit_test(past_its_own_distance_an_element_neither_emits_nor_shows),
    cmocka_unit_test(distance_thins_births),
    cmocka_unit_test(the_budget_thins_the_least_important_first_and_counts_it),
    cmocka_unit_test(bounds_are_culled_on_every_side_unless_they_are_inside_out_or_turn_into_view),
    cmocka_unit_test(a_screen_effect_is_not_mirrored_culled_or_distorted_and_is_heard_flat),
    cmocka_unit_test(a_pair_of_blend_factors_is_spelled_out),
    cmocka_unit_test(swapping_the_axes_swaps_the_texture_coordinates_of_particles_strips_and_grids))
