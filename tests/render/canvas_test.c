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

RUN_TESTS(cmocka_unit_test(quads_expand_to_two_triangles))
