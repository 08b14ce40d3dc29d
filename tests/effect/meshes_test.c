/* Mesh instances: given inline, and as primitives. */
#include "support/sparks.h"

static const uint32_t TRIANGLE[] = {0, 1, 2};

TEST(a_mesh_goes_through_the_matrix_and_shows_the_frame_of_each_age) {
    ct_static_vertex vertices[3][3];
    ct_static_frame frames[3];
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            vertices[i][j] = (ct_static_vertex){
                {(float)j, 1, (float)i}, .u = (float)j, .color = {255, 51, 0, 255}};
        frames[i] = (ct_static_frame){vertices[i], 3, TRIANGLE, .index_count = 3};
    }
    ct_transform_def transform = ct_transform_default();
    transform.position.y = ct_expression("10 * serial"), transform.scale.x = ct_constant(3);
    ct_element_def element = element_of(CT_RENDERER_MESH);
    element.transform = &transform, element.color = plain_color(100, 100, 100, 255);
    element.spawn.count = ct_constant(5), element.spawn.interval_ms = ct_constant(100);
    element.renderer.mesh.mesh = (ct_mesh_ref){.mesh = &(ct_static_mesh){frames, 3}, .scale = 2};
    ct_effect_def def = effect_of(&element, 1);
    def.tick_rate = 10;
    effect_stage stage = stage_effect(&def, &(ct_world_def){.right_handed = true});
    const ct_draw_list *list = stage_run(&stage, 7, 100);
    assert_int_equal(list->vertex_count, 15);
    for (int i = 0; i < 15; i++) {
        const int serial = i / 3;
        assert_vec3(list->vertices[i].position, (float)(-6 * (i % 3)), (float)(10 * serial + 2),
                    (float)((7 - serial) % 3 * 2), 1e-5);
        assert_near(list->vertices[i].u, i % 3, 0);
        assert_argb(list->vertices[i].color, 0xFF641400);
        assert_int_equal(list->indices[i], i);
    }
    stage_close(&stage);
}

TEST(the_full_list_has_one_batch_of_instances_each_with_its_shading) {
    ct_element_def element = element_of(CT_RENDERER_MESH);
    element.spawn.count = ct_constant(150), element.spawn.interval_ms = ct_constant(0);
    element.material.intensity = ct_expression("serial");
    element.renderer.mesh.primitive = CT_PRIMITIVE_BOX;
    effect_stage stage = stage_element(&element);
    ct_world_step(stage.world, 10);
    const ct_draw_list *list = ct_world_full_draw_list(stage.world);
    assert_int_equal(list->batch_count, 1);
    assert_int_equal(list->mesh_instance_count, 150);
    for (int i = 0; i < 150; i++) assert_near(list->shadings[i].intensity, i, 0);
    stage_close(&stage);
}

TEST(primitives_have_their_areas_and_face_outwards_with_u_to_the_right_and_v_down) {
    const double areas[] = {0, CT_PI, CT_PI / 2, CT_PI, CT_PI / 2 * sqrt(1.25), 6};
    for (ct_primitive type = CT_PRIMITIVE_SPHERE; type <= CT_PRIMITIVE_BOX; type++) {
        ct_element_def element = element_of(CT_RENDERER_MESH);
        element.renderer.mesh.primitive = type, element.renderer.mesh.segments = 64;
        effect_stage stage = stage_element(&element);
        const ct_static_frame *mesh = ct_world_full_draw_list(stage.world)->batches[0].mesh;
        double area = 0;
        for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
            const ct_static_vertex a = mesh->vertices[at[0]], b = mesh->vertices[at[1]];
            const ct_vec3 way = ct_vec3_sub(b.position, a.position);
            const ct_vec3 front =
                ct_vec3_cross(way, ct_vec3_sub(mesh->vertices[at[2]].position, a.position));
            area += ct_vec3_length(front) / 2;
            if (ct_vec3_length(front) < 1e-7f) continue;
            assert_near(ct_vec3_dot(ct_vec3_unit(front), a.normal), 1, 0.01);
            assert_true(ct_vec3_dot(a.position, a.normal) > 0.2f);
            assert_true(ct_vec3_dot(way, a.tangent) * (b.u - a.u) > 0);
            assert_true(b.v == a.v || ct_vec3_dot(way, a.binormal) * (b.v - a.v) < 0);
            assert_vec3_near(a.tangent, ct_vec3_cross(a.normal, a.binormal), 1e-5);
        }
        assert_near(area, areas[type], 0.01);
        stage_close(&stage);
    }
}

RUN_TESTS(
    cmocka_unit_test(a_mesh_goes_through_the_matrix_and_shows_the_frame_of_each_age),
    cmocka_unit_test(the_full_list_has_one_batch_of_instances_each_with_its_shading),
    cmocka_unit_test(primitives_have_their_areas_and_face_outwards_with_u_to_the_right_and_v_down))
