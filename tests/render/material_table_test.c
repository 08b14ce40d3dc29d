/* The draw list's materials, and their ids. */
#include "support/sparks.h"

static ct_material material_of(const ct_element_def *element) {
    effect_stage stage = stage_element(element);
    ct_material material = stage_run(&stage, 0, 0)->batches->material;
    stage_close(&stage);
    return material;
}

TEST(the_table_lists_each_material_once_however_many_batches_use_it) {
    enum { KINDS = 40 };
    static ct_element_def elements[KINDS];
    for (int i = 0; i < KINDS; i++) {
        elements[i] = element_of(CT_RENDERER_SPRITE);
        elements[i].material.blend.destination = CT_BLEND_INVERSE_SOURCE_ALPHA;
        elements[i].material.flipbook.columns = 1 + i;
    }
    ct_effect_def def = effect_of(elements, KINDS);
    effect_stage stage = stage_effect(&def, NULL);
    stage_add(&stage, (ct_instance_def){.position.z = 5});
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    assert_int_equal(list->batch_count, 2 * KINDS);
    assert_int_equal(list->material_count, KINDS);
    for (int i = 0; i < list->batch_count; i++) {
        const ct_material *listed = &list->materials[list->batches[i].material_index];
        assert_int_equal(listed->id, list->batches[i].material.id);
        assert_int_equal(listed->sheet_columns, 1 + i % KINDS);
    }
    ct_world_set_view(stage.world, &(ct_view){.position.z = 100});
    assert_int_equal(stage_run(&stage, 0, 0)->material_count, 0);
    stage_close(&stage);
}

TEST(an_id_is_the_same_in_every_world_and_differs_with_all_that_a_host_sets_up) {
    ct_element_def elements[9];
    for (int i = 0; i < COUNT(elements); i++) elements[i] = element_of(CT_RENDERER_SPRITE);
    elements[1].material.texture = "a.png";
    elements[2].material.blend.source = CT_BLEND_DESTINATION_COLOR;
    elements[3].material.flipbook.rows = 2;
    elements[4].material.tiled = elements[5].material.soft_edge = elements[6].material.distort =
        true;
    elements[7].material.depth_test = false;
    elements[8].renderer = ct_renderer_default(CT_RENDERER_RING);
    uint64_t ids[COUNT(elements)];
    for (int i = 0; i < COUNT(elements); i++) {
        ids[i] = material_of(&elements[i]).id;
        assert_true(ids[i] != 0);
        for (int j = 0; j < i; j++) assert_true(ids[i] != ids[j]);
        elements[i].material.layer = 3, elements[i].material.flip_u = true;
        if (i == 1) elements[i].material.texture = "A.PNG";
        assert_int_equal(material_of(&elements[i]).id, ids[i]);
    }
}

TEST(a_material_spells_out_its_blend_and_its_pass) {
    ct_element_def element = element_of(CT_RENDERER_DECAL);
    element.material.blend = (ct_blend){CT_BLEND_BOTH_SOURCE_ALPHA, CT_BLEND_ONE};
    ct_material material = material_of(&element);
    assert_int_equal(material.blend.source, CT_BLEND_SOURCE_ALPHA);
    assert_int_equal(material.blend.destination, CT_BLEND_INVERSE_SOURCE_ALPHA);
    assert_int_equal(material.pass, CT_PASS_WORLD);
    element.material.blend.source = CT_BLEND_BOTH_INVERSE_SOURCE_ALPHA;
    element.material.distort = true;
    material = material_of(&element);
    assert_int_equal(material.blend.source, CT_BLEND_INVERSE_SOURCE_ALPHA);
    assert_int_equal(material.blend.destination, CT_BLEND_SOURCE_ALPHA);
    assert_int_equal(material.pass, CT_PASS_DISTORTION);
}

RUN_TESTS(
    cmocka_unit_test(the_table_lists_each_material_once_however_many_batches_use_it),
    cmocka_unit_test(an_id_is_the_same_in_every_world_and_differs_with_all_that_a_host_sets_up),
    cmocka_unit_test(a_material_spells_out_its_blend_and_its_pass))
