#include "base/memory.h"
#include "render/canvas.h"
#include "support/effect_stage.h"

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

static const ct_static_vertex CORNERS[] = {{{1, 0, 0}, .u = 1, .color = {255, 255, 255, 255}},
                                           {{0, 1, 0}, .v = 1, .color = {255, 102, 0, 51}},
                                           {{0, 0, 1}, .color = {255, 255, 255, 255}}};
static const uint32_t WINDING[] = {2, 0, 1};

/* Two instances of a triangle and one of its reverse, in each of two parts that are then joined. */
static void draw_meshes(ct_canvas canvases[3], ct_static_frame frames[2], bool is_full) {
    static const uint32_t REVERSE[] = {2, 1, 0};
    static const ct_surface surface = {.material.id = 1, .full.id = 1};
    frames[0] = (ct_static_frame){CORNERS, 3, WINDING, .index_count = 3};
    frames[1] = (ct_static_frame){CORNERS, 3, REVERSE, .index_count = 3};
    ct_static_mesh_prepare(&(ct_static_mesh){frames, 2});
    const ct_mesh_instance one = {{{0, 2, 0}, {0, 0, 3}, {4, 0, 0}, {10, 20, 30}},
                                  0.5f,
                                  0.25f,
                                  0.75f,
                                  1,
                                  {200, 100, 50, 255}};
    for (int i = 0; i < 3; i++) {
        ct_canvas_init(&canvases[i], NULL);
        ct_canvas_clear(&canvases[i], is_full);
    }
    for (ct_canvas *part = canvases + 1; part < canvases + 3; part++) {
        assert_true(ct_canvas_begin(part, &surface, CT_PASS_SCREEN_BACK));
        assert_true(ct_canvas_meshes(part, &frames[0], (ct_mesh_instance[]){one, one}, 2));
        assert_true(ct_canvas_meshes(part, &frames[1], &one, 1));
        if (part == canvases + 2) ct_canvas_mirror(part);
        assert_true(ct_canvas_join(canvases, part));
    }
    for (int i = 1; i < 3; i++) ct_canvas_copy(canvases, &canvases[i]);
}

TEST(the_plain_list_has_mesh_instances_as_triangles) {
    ct_canvas canvases[3];
    ct_static_frame frames[2];
    draw_meshes(canvases, frames, false);
    const ct_vertex *vertices = canvases->vertices.items;
    const uint32_t *indices = canvases->indices.items;
    assert_true(canvases->batches.count == 1 && canvases->instances.count == 0);
    assert_int_equal(canvases->indices.count, 18);
    for (int i = 0; i < 6; i++, vertices += 3, indices += 3) {
        const float side = i < 3 ? 1 : -1;
        assert_vec3_near(vertices[0].position, ct_vec3_of(10 * side, 22, 30), 0);
        assert_vec3_near(vertices[1].position, ct_vec3_of(10 * side, 20, 33), 0);
        assert_vec3_near(vertices[2].position, ct_vec3_of(14 * side, 20, 30), 0);
        assert_true(vertices[0].u == 0.75f && vertices[0].v == 0.25f && vertices[1].v == 1);
        assert_argb(vertices[0].color, 0xFFC86432);
        assert_argb(vertices[1].color, 0x33C82800);
        assert_int_equal(indices[1], 3 * i + (i % 3 == 2));
    }
    for (int i = 0; i < 3; i++) ct_canvas_free(&canvases[i]);
}

TEST(the_full_list_has_a_batch_of_instances_for_each_frame_in_turn) {
    ct_canvas canvases[3];
    ct_static_frame frames[2];
    draw_meshes(canvases, frames, true);
    const ct_batch *batches = canvases->batches.items;
    assert_true(canvases->batches.count == 4 && canvases->vertices.count == 0);
    for (int i = 0; i < 4; i++) {
        const ct_mesh_instance *first = ct_array_at(&canvases->instances, batches[i].first);
        assert_true(batches[i].geometry == CT_GEOMETRY_MESHES && batches[i].mesh == &frames[i % 2]);
        assert_int_equal(batches[i].count, 2 - i % 2);
        assert_vec3_near(first->transform.z, ct_vec3_of(i < 2 ? 4 : -4, 0, 0), 0);
    }
    for (int i = 0; i < 3; i++) ct_canvas_free(&canvases[i]);
}

TEST(an_expanded_batch_has_the_axes_and_the_shading_of_each_instance) {
    const ct_quad quads[2] = {
        [1] = {.right = {0, 0, 2}, .down = {0, -3, 0}, .u1 = 0.5f, .v1 = 0.25f}};
    const ct_static_vertex own = {
        {1, 0, 0}, {0.6f, 0.8f, 0}, {0.8f, -0.6f, 0}, {0, 0, 1}, 0.25f, 0.5f, {0}};
    const ct_mesh_instance instances[2] = {
        [1].transform = {{-0.002f, 0, 0}, {0, 0.001f, 0}, {0, 0, 0.001f}, {0, 7, 0}}};
    const ct_draw_list list = {.quads = quads, .mesh_instances = instances};
    ct_batch batch = {.first = 1, .count = 1, .first_shading = 5};
    ct_vertex vertices[6];
    ct_vertex_detail details[6];
    ct_batch_expand(&list, &batch, vertices, details);
    for (int i = 0; i < 6; i++) {
        assert_true(details[i].s == 2 * vertices[i].u && details[i].t == 4 * vertices[i].v);
        assert_true(details[i].shading == 5 && details[i].tangent.z == 1 &&
                    details[i].binormal.y == 1);
        assert_near(fabsf(details[i].normal.x), 1, 0);
    }
    batch.geometry = CT_GEOMETRY_MESHES, batch.mesh = &(ct_static_frame){&own, .vertex_count = 1};
    batch.first = 0, batch.count = 2;
    ct_batch_expand(&list, &batch, vertices, details);
    assert_vec3_near(vertices[1].position, ct_vec3_of(-0.002f, 7, 0), 0);
    assert_vec3_near(details[1].normal, ct_vec3_unit(ct_vec3_of(-0.3f, 0.8f, 0)), 1e-6);
    assert_vec3_near(details[1].tangent, ct_vec3_unit(ct_vec3_of(-1.6f, -0.6f, 0)), 1e-6);
    assert_true(details[1].shading == 6 && details[1].s == 0.25f && details[1].t == 0.5f);
}

RUN_TESTS(cmocka_unit_test(quads_expand_to_two_triangles),
          cmocka_unit_test(the_plain_list_has_mesh_instances_as_triangles),
          cmocka_unit_test(the_full_list_has_a_batch_of_instances_for_each_frame_in_turn),
          cmocka_unit_test(an_expanded_batch_has_the_axes_and_the_shading_of_each_instance))
