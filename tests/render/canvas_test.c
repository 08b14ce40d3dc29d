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

RUN_TESTS(cmocka_unit_test(quads_expand_to_two_triangles),
          cmocka_unit_test(the_plain_list_has_mesh_instances_as_triangles),
          cmocka_unit_test(the_full_list_has_a_batch_of_instances_for_each_frame_in_turn))
