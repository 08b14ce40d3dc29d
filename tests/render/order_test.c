/* The order in which effects' geometry is drawn. */
#include "support/sparks.h"

static const ct_blend NORMAL = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA},
                      ADDED = {CT_BLEND_SOURCE_ALPHA, CT_BLEND_ONE};

/* The quad at that place in the order, going by the batches. */
static const ct_quad *drawn(const ct_draw_list *list, int place) {
    const ct_batch *batch = list->batches;
    for (; place >= batch->count; batch++) place -= batch->count;
    return &list->quads[batch->first + place];
}

TEST(higher_layers_come_later_and_within_one_what_covers_comes_first) {
    ct_element_def elements[30];
    for (int i = 0; i < 30; i++) {
        int place = i * 7 % 30;
        elements[i] = element_of(i % 3 ? CT_RENDERER_SPRITE : CT_RENDERER_DECAL);
        elements[i].material.layer = place / 2 - 7;
        elements[i].material.blend = place % 2 ? ADDED : NORMAL;
        elements[i].position.x = (float)place;
    }
    ct_effect_def def = effect_of(elements, 30);
    effect_stage stage = stage_effect(&def, NULL);
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    for (int i = 0; i < 30; i++) assert_near(drawn(list, i)->center.x, i, 0);
    stage_close(&stage);
}

TEST(blended_instances_that_share_pools_go_far_to_near_each_with_its_elements_in_order) {
    const float depths[] = {0, 30, 4, 17}, sorted[] = {30, 17, 4, 0};
    ct_element_def inner = burst_of(2, 1000);
    inner.material.blend = NORMAL;
    ct_effect_def inner_def = effect_of(&inner, 1);
    ct_element_def elements[] = {burst_of(11, 1000), element_of(CT_RENDERER_DECAL),
                                 element_of(CT_RENDERER_EFFECT)};
    const ct_effect *nested = elements[2].renderer.effect.nested.effect = create_effect(&inner_def);
    for (int i = 0; i < 3; i++)
        elements[i].material.blend = NORMAL, elements[i].position.x = (float)i;
    ct_effect_def def = effect_of(elements, 3);
    effect_stage stage = stage_effect(&def, NULL);
    for (int i = 1; i < 4; i++) stage_add(&stage, (ct_instance_def){.position.z = depths[i]});
    stage_run(&stage, 1, 10);
    for (int from_behind = 0; from_behind < 2; from_behind++) {
        if (from_behind) ct_world_set_view(stage.world, &(ct_view){{0, 0, 50}, .forward.z = -1});
        const ct_draw_list *list = ct_world_draw_list(stage.world);
        assert_int_equal(list->quad_count, 4 * 14);
        for (int i = 0; i < 4 * 14; i++) {
            assert_near(drawn(list, i)->center.z, sorted[from_behind ? 3 - i / 14 : i / 14],
                        NUDGE_M);
            assert_near(drawn(list, i)->center.x, (i % 14 >= 11) + (i % 14 >= 12), 0);
        }
    }
    stage_close(&stage);
    ct_effect_release(nested);
}

TEST(an_unsorted_effect_keeps_the_order_of_its_starts) {
    ct_element_def smoke = element_of(CT_RENDERER_SPRITE);
    smoke.material.blend = NORMAL;
    ct_effect_def def = effect_of(&smoke, 1);
    def.unsorted = true;
    effect_stage stage = stage_effect(&def, NULL);
    stage_add(&stage, (ct_instance_def){.position.z = 30});
    stage_add(&stage, (ct_instance_def){.position.z = 4});
    const ct_quad *quads = stage_run(&stage, 1, 10)->quads;
    assert_vec3(ct_vec3_of(quads[0].center.z, quads[1].center.z, quads[2].center.z), 0, 30, 4, 0);
    stage_close(&stage);
}

TEST(a_crowd_that_adds_light_makes_one_batch_for_each_material) {
    ct_element_def elements[] = {element_of(CT_RENDERER_DECAL), stream_of(100, 1000),
                                 element_of(CT_RENDERER_SPRITE)};
    const char *textures[] = {"Fire\\A.dds", "b.png", "fire/a.DDS"};
    for (int i = 0; i < 3; i++)
        elements[i].material.texture = textures[i], elements[i].material.blend = ADDED;
    ct_effect_def def = effect_of(elements, 3);
    effect_stage stage = stage_effect(&def, NULL);
    for (int i = 1; i < 50; i++) stage_add(&stage, (ct_instance_def){.position.z = (float)i});
    const ct_draw_list *list = stage_run(&stage, 3, 50);
    assert_int_equal(list->batch_count, 2);
    const ct_batch *decals = &list->batches[list->batches[1].count == 100];
    assert_int_equal(decals->count, 100);
    assert_string_equal(decals->material.texture, "gfx/textures/Fire/A.dds");
    assert_int_equal(list->batches[0].count + list->batches[1].count, list->quad_count);
    stage_close(&stage);
}

RUN_TESTS(cmocka_unit_test(higher_layers_come_later_and_within_one_what_covers_comes_first),
          cmocka_unit_test(
              blended_instances_that_share_pools_go_far_to_near_each_with_its_elements_in_order),
          cmocka_unit_test(an_unsorted_effect_keeps_the_order_of_its_starts),
          cmocka_unit_test(a_crowd_that_adds_light_makes_one_batch_for_each_material))
