/* What particles drive in their materials, as the two draw lists hold it. */
#include "base/definition.h"
#include "support/sparks.h"

static const ct_curve_key RISING[] = {{.at = 0, .value = 0}, {.at = 1, .value = 1}};

static ct_value rising(void) {
    ct_value value = ct_constant(1);
    value.curve = (ct_curve){.keys = RISING, .key_count = 2};
    return value;
}

static const ct_draw_list *full_after(effect_stage *stage, int steps, double step_ms) {
    stage_run(stage, steps, step_ms);
    return ct_world_full_draw_list(stage->world);
}

TEST(the_plain_list_has_the_main_texture_and_the_nearest_blend) {
    ct_dissolve_def dissolve = ct_dissolve_default();
    dissolve.amount = rising();
    ct_element_def elements[] = {burst_of(3, 1000), burst_of(4, 1000), burst_of(5, 1000)};
    for (int i = 0; i < 3; i++) elements[i].material.layer = i;
    elements[0].material.texture = "a.png";
    elements[0].material.dissolve = &dissolve;
    elements[0].material.subtract = true;
    elements[1].material.blend = (ct_blend){CT_BLEND_ONE, CT_BLEND_ZERO};
    elements[1].material.alpha_test = true;
    elements[2].material.refract = true;
    const ct_effect_def def = effect_of(elements, 3);
    effect_stage stage = stage_effect(&def, NULL);
    const ct_draw_list *list = stage_run(&stage, 1, 100);
    assert_true(list->batch_count == 2 && list->quad_count == 7 && list->shading_count == 0);
    const ct_material *first = &list->batches[0].material, *second = &list->batches[1].material;
    assert_string_equal(first->texture, "gfx/textures/a.png");
    assert_true(!first->features && !second->features);
    assert_true(first->blend.source == CT_BLEND_ZERO &&
                second->blend.source == CT_BLEND_SOURCE_ALPHA);
    assert_int_equal(first->blend.destination, CT_BLEND_INVERSE_SOURCE_ALPHA);
    list = ct_world_full_draw_list(stage.world);
    assert_true(list->batch_count == 3 && list->quad_count == 12 && list->shading_count == 3);
    assert_true(list->batches[0].material.features->subtract);
    stage_close(&stage);
}

TEST(only_what_varies_has_a_stream) {
    ct_uv_def uv = ct_uv_default();
    uv.scroll_x = ct_between(1, 2);
    ct_element_def elements[] = {burst_of(2, 1000), burst_of(2, 1000),
                                 element_of(CT_RENDERER_RING)};
    for (int i = 0; i < 3; i++) elements[i].material.layer = i;
    elements[0].material.uv = &uv;
    elements[1].material.intensity = elements[2].material.intensity = ct_constant(3);
    const ct_effect_def def = effect_of(elements, 3);
    effect_stage stage = stage_effect(&def, NULL);
    const ct_draw_list *list = full_after(&stage, 1, 100);
    assert_true(list->batch_count == 3 && list->shading_count == 0 && list->detail_count == 0);
    assert_null(list->batches[0].material.features);
    assert_near(list->batches[1].material.features->shading.intensity, 3, 0);
    stage_close(&stage);
}

TEST(textures_lie_in_the_materials_folder) {
    const char *const cases[][2] = {{"", "gfx/textures/a/b.png"},
                                    {"/", "a/b.png"},
                                    {"fx\\fire", "fx/fire/a/b.png"},
                                    {"/fx/", "fx/a/b.png"}};
    for (int i = 0; i < COUNT(cases); i++) {
        ct_element_def element = burst_of(1, 1000);
        element.material.folder = cases[i][0];
        element.material.mask = &(ct_map_def){.texture = "a\\b.png"};
        effect_stage stage = stage_element(&element);
        const ct_material *material = full_after(&stage, 1, 1)->materials;
        assert_string_equal(material->features->maps[CT_MAP_MASK].texture, cases[i][1]);
        stage_close(&stage);
    }
}

static int expected_cell(ct_sheet_loop loop, int passed) {
    if (loop == CT_SHEET_ONCE) return passed < 5 ? passed : 5;
    return loop == CT_SHEET_BACK_AND_FORTH && passed / 6 % 2 ? 5 - passed % 6 : passed % 6;
}

TEST(a_sheet_plays_once_repeats_or_turns_back_and_blends_into_its_next_cell) {
    for (int way = 0; way < 6; way++) {
        const ct_sheet_loop loop = (ct_sheet_loop)(way % 3);
        ct_uv_def uv = ct_uv_default();
        uv.x = ct_constant(0.1f), uv.width = ct_constant(0.25f), uv.height = ct_constant(0.5f);
        uv.sheet = (ct_sheet_def){3, 2, 40, ct_constant(2.9f), loop, true};
        ct_element_def element = element_of(way < 3 ? CT_RENDERER_SPRITE : CT_RENDERER_DECAL);
        element.material.uv = &uv;
        effect_stage stage = stage_element(&element);
        for (int ms = 10; ms < 700; ms += 10) {
            const ct_draw_list *list = full_after(&stage, 1, 10);
            const int cell = expected_cell(loop, 2 + ms / 40),
                      next = expected_cell(loop, 3 + ms / 40);
            const int row = cell / 3, next_row = next / 3;
            assert_near(list->quads->u0, 0.1 + 0.25 * (cell % 3), 1e-6);
            assert_near(list->quads->v1, 0.5 + 0.5 * row, 1e-6);
            assert_near(list->shadings->next_u, 0.25 * (next % 3 - cell % 3), 1e-6);
            assert_near(list->shadings->next_v, 0.5 * (next_row - row), 1e-6);
            assert_near(list->shadings->frame_blend, ms % 40 / 40.0, 1e-3);
        }
        stage_close(&stage);
    }
}

TEST(scrolling_is_smooth_or_counts_ticks_and_drops_whole_textures) {
    for (int tick_ms = 0; tick_ms <= 100; tick_ms += 100) {
        ct_uv_def uv = ct_uv_default();
        uv.scroll_y = ct_constant(-7), uv.tick_ms = (float)tick_ms;
        ct_element_def element = burst_of(1, 5000);
        element.material.uv = &uv;
        effect_stage stage = stage_element(&element);
        for (int ms = 30; ms < 4000; ms += 30) {
            const float top = stage_run(&stage, 1, 30)->quads->v0;
            assert_near(remainder(top + 0.007 * (ms - (tick_ms ? ms % tick_ms : 0)), 2), 0, 1e-3);
            assert_true(top > -6.001f);
        }
        stage_close(&stage);
    }
}

TEST(an_endless_particle_scrolls_without_a_jump_for_hours) {
    ct_uv_def uv = ct_uv_default();
    uv.scroll_x = ct_constant(0.137f);
    for (int way = 0; way < 2; way++) {
        ct_element_def element = element_of(way ? CT_RENDERER_DECAL : CT_RENDERER_SPRITE);
        element.material.uv = &uv;
        effect_stage stage = stage_element(&element);
        for (int s = 1; s < 3 * 3600; s++)
            assert_near(remainder(stage_run(&stage, 4, 250)->quads->u0 - 0.137 * s, 1), 0, 1e-3);
        stage_close(&stage);
    }
}

TEST(particles_flip_by_chance_and_in_every_texture_at_once) {
    ct_uv_def uv = ct_uv_default();
    uv.flip_chance = 0.3f;
    ct_element_def element = burst_of(2000, 1000);
    element.material.uv = &uv;
    element.material.mask = &(ct_map_def){"mask.png", .uv = &uv};
    effect_stage stage = stage_element(&element);
    const ct_draw_list *list = full_after(&stage, 1, 10);
    int flipped = 0;
    for (int i = 0; i < list->quad_count; i++) {
        flipped += list->quads[i].u0 == 1;
        assert_near(list->shadings[i].rects[CT_MAP_MASK].width,
                    list->quads[i].u1 - list->quads[i].u0, 0);
    }
    assert_near(flipped, 600, 4 * sqrt(420));
    stage_close(&stage);
}

static void run_backwards(void *user, void (*task)(void *data, int index), void *data, int count) {
    (void)user;
    while (count-- > 0) task(data, count);
}

/* Each particle's size and dissolve follow the same curve over its own life, and some are too
 * faint to be drawn. A covering blend takes the path that sorts instances. */
TEST(each_quad_has_its_own_particles_shading_with_threads_and_without) {
    static const ct_curve_key BLINK[] = {{.at = 0.3f, .color = {255, 255, 255, 255}},
                                         {.at = 0.31f},
                                         {.at = 0.4f},
                                         {.at = 0.41f, .color = {255, 255, 255, 255}}};
    ct_dissolve_def dissolve = ct_dissolve_default();
    dissolve.amount = rising();
    for (int way = 0; way < 8; way++) {
        ct_element_def element = burst_of(700, 0);
        if (way & 1) element.renderer = ct_renderer_default(CT_RENDERER_DECAL);
        if (way & 2) element.material.blend.destination = CT_BLEND_INVERSE_SOURCE_ALPHA;
        element.life_ms = ct_between(150, 1000), element.size = rising();
        element.color.gradient = (ct_curve){.keys = BLINK, .key_count = 4};
        element.material.dissolve = &dissolve;
        const ct_effect_def def = effect_of(&element, 1);
        effect_stage stage =
            stage_effect(&def, &(ct_world_def){.tasks.run = way & 4 ? run_backwards : NULL});
        for (int i = 0; i < 3; i++) stage_add(&stage, (ct_instance_def){.position.z = (float)i});
        const ct_draw_list *list = full_after(&stage, 2, 100);
        assert_in_range(list->quad_count, 1500, 2500);
        assert_int_equal(list->shading_count, list->quad_count);
        for (const ct_batch *b = list->batches; b < list->batches + list->batch_count; b++) {
            for (int i = 0; i < b->count; i++) {
                assert_near(list->shadings[b->first_shading + i].dissolve,
                            quad_size(&list->quads[b->first + i]), 1e-4);
            }
        }
        stage_close(&stage);
    }
}

TEST(a_strips_details_have_its_axes_and_its_particles_shading_in_either_hand) {
    ct_uv_def uv = ct_uv_default();
    uv.x = ct_between(0, 1), uv.width = ct_constant(3);
    for (int way = 0; way < 4; way++) {
        ct_element_def elements[] = {element_of(CT_RENDERER_RING), element_of(CT_RENDERER_RING)};
        ct_element_def *ring = &elements[1];
        ring->spawn.burst = ct_constant(90), ring->life_ms = ct_between(200, 1000),
        ring->size = rising();
        ring->renderer.ring = (ct_ring_def){.radius = 1, .height = 1, .sectors = 48};
        ring->material.layer = 1, ring->material.lit = true;
        ring->material.uv = &uv, ring->material.intensity = rising();
        const ct_effect_def def = effect_of(elements, 2);
        effect_stage stage =
            stage_effect(&def, &(ct_world_def){.right_handed = way & 1,
                                               .tasks.run = way & 2 ? run_backwards : NULL});
        const ct_draw_list *list = full_after(&stage, 1, 100);
        const ct_batch *batch = &list->batches[1];
        assert_int_equal(list->detail_count, 90 * 2 * 49);
        assert_int_equal(list->shading_count, 90);
        for (int i = 0; i < list->detail_count; i++) {
            const ct_vertex *vertex = &list->vertices[batch->first_vertex + i];
            const ct_vertex_detail *detail = &list->details[batch->first_detail + i];
            const ct_shading *shading = &list->shadings[(int)detail->shading];
            const ct_vec3 out = ct_vec3_flat(vertex->position);
            assert_near(shading->intensity, ct_vec3_length(out), NUDGE_M);
            assert_near(vertex->u, shading->rects[CT_MAP_MAIN].x + 3 * detail->s, 1e-5);
            assert_true(detail->s > -1e-5f && detail->s < 1.00001f);
            assert_near(fabsf(ct_vec3_dot(detail->normal, ct_vec3_unit(out))), 1, 0.01);
            assert_near(ct_vec3_dot(detail->tangent, ct_vec3_unit(out)), 0, 0.08);
            assert_near(detail->binormal.y,
                        (vertex->position.y > 1e-3f) == (detail->t < 0.5f) ? 1 : -1, 1e-3);
        }
        stage_close(&stage);
    }
}

TEST(an_intensity_of_zero_is_not_taken_for_the_default) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        ct_element_def element = burst_of(1, 1000);
        element.material.intensity = ct_constant((float)i);
        effect_stage stage = stage_element(&element);
        hashes[i] = ct_definition_hash(stage.effect);
        stage_close(&stage);
    }
    assert_true(hashes[0] != hashes[1]);
}

RUN_TESTS(cmocka_unit_test(the_plain_list_has_the_main_texture_and_the_nearest_blend),
          cmocka_unit_test(only_what_varies_has_a_stream),
          cmocka_unit_test(textures_lie_in_the_materials_folder),
          cmocka_unit_test(a_sheet_plays_once_repeats_or_turns_back_and_blends_into_its_next_cell),
          cmocka_unit_test(scrolling_is_smooth_or_counts_ticks_and_drops_whole_textures),
          cmocka_unit_test(an_endless_particle_scrolls_without_a_jump_for_hours),
          cmocka_unit_test(particles_flip_by_chance_and_in_every_texture_at_once),
          cmocka_unit_test(each_quad_has_its_own_particles_shading_with_threads_and_without),
          cmocka_unit_test(a_strips_details_have_its_axes_and_its_particles_shading_in_either_hand),
          cmocka_unit_test(an_intensity_of_zero_is_not_taken_for_the_default))
