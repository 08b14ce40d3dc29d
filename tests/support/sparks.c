#include "support/sparks.h"

ct_element_def burst_of(int count, float life_ms) {
    ct_element_def element = ct_element_default();
    element.spawn.burst = ct_constant((float)count);
    element.life_ms = ct_constant(life_ms);
    return element;
}

ct_element_def stream_of(float rate, float life_ms) {
    ct_element_def element = burst_of(0, life_ms);
    element.spawn.rate = ct_constant(rate);
    return element;
}

ct_element_def carrier_of(const ct_element_def *child, float life_ms) {
    ct_element_def element = element_of(CT_RENDERER_NONE);
    element.life_ms = ct_constant(life_ms);
    element.children = child;
    element.child_count = 1;
    return element;
}

ct_module_def module_of(ct_module_type type, float amount) {
    ct_module_def module = ct_module_default(type);
    module.amount = ct_constant(amount);
    return module;
}

ct_color_value plain_color(uint8_t r, uint8_t g, uint8_t b, uint8_t a) {
    return (ct_color_value){.min = {r, g, b, a}, .max = {r, g, b, a}};
}

ct_quat turn_about_y(float angle) {
    return ct_quat_from_axis(ct_vec3_of(0, 1, 0), angle);
}

ct_instance stage_add(effect_stage *stage, ct_instance_def def) {
    def.effect = stage->effect;
    ct_instance instance = ct_effect_start(stage->world, &def, NULL);
    assert_true(instance.id != 0);
    return instance;
}

void stage_move(effect_stage *stage, float x, float y, float z) {
    ct_instance_move(stage->world, stage->instance, ct_vec3_of(x, y, z), ct_quat_identity());
}

int stage_particles(const effect_stage *stage) {
    return ct_world_get_stats(stage->world).particles;
}

ct_quad quad_after(const ct_element_def *element, int steps, double step_ms) {
    effect_stage stage = stage_element(element);
    const ct_draw_list *list = stage_run(&stage, steps, step_ms);
    assert_int_equal(list->quad_count, 1);
    ct_quad quad = list->quads[0];
    stage_close(&stage);
    return quad;
}

float quad_size(const ct_quad *quad) {
    return 2 * ct_vec3_length(quad->right);
}

float quad_roll(const ct_quad *quad) {
    return atan2f(quad->right.y, quad->right.x);
}

void assert_same_bits(const effect_stage *a, const effect_stage *b) {
    const ct_draw_list *first = ct_world_draw_list(a->world), *other = ct_world_draw_list(b->world);
    assert_int_equal(ct_world_hash(a->world), ct_world_hash(b->world));
    assert_int_equal(first->batch_count, other->batch_count);
    assert_int_equal(first->quad_count, other->quad_count);
    assert_int_equal(first->vertex_count, other->vertex_count);
    assert_memory_equal(first->quads, other->quads, (size_t)first->quad_count * sizeof(ct_quad));
    assert_memory_equal(first->vertices, other->vertices,
                        (size_t)first->vertex_count * sizeof(ct_vertex));
}
