#include "support/effect_stage.h"

ct_element_def element_of(ct_renderer_type type) {
    ct_element_def element = ct_element_default();
    element.life_ms = ct_constant(CT_ENDLESS);
    element.renderer = ct_renderer_default(type);
    return element;
}

ct_effect_def effect_of(const ct_element_def *elements, int count) {
    ct_effect_def def = ct_effect_default();
    def.elements = elements;
    def.element_count = count;
    return def;
}

const ct_effect *create_effect(const ct_effect_def *def) {
    ct_error error = {0};
    const ct_effect *effect = ct_effect_create(def, NULL, &error);
    if (!effect) fail_msg("%s", error.message);
    return effect;
}

effect_stage stage_created(const ct_effect *effect, const ct_world_def *world) {
    effect_stage stage = {.world = ct_world_create(world, NULL), .effect = effect};
    assert_non_null(stage.world);
    ct_world_set_view(stage.world, &(ct_view){.position = {0, 0, -10}});
    stage.instance = ct_effect_start(stage.world, &(ct_instance_def){.effect = stage.effect}, NULL);
    assert_true(ct_instance_exists(stage.world, stage.instance));
    ct_world_step(stage.world, 0);
    return stage;
}

effect_stage stage_effect(const ct_effect_def *def, const ct_world_def *world) {
    return stage_created(create_effect(def), world);
}

effect_stage stage_element(const ct_element_def *element) {
    ct_effect_def def = effect_of(element, 1);
    return stage_effect(&def, NULL);
}

const ct_draw_list *stage_run(effect_stage *stage, int steps, double step_ms) {
    for (int i = 0; i < steps; i++) ct_world_step(stage->world, step_ms);
    return ct_world_draw_list(stage->world);
}

void stage_close(effect_stage *stage) {
    ct_world_destroy(stage->world);
    ct_effect_release(stage->effect);
}

ct_vec3 quad_point(const ct_quad *quad, float u, float v) {
    float s = 2 * (u - quad->u0) / (quad->u1 - quad->u0) - 1;
    float t = 2 * (v - quad->v0) / (quad->v1 - quad->v0) - 1;
    return ct_vec3_add_scaled(ct_vec3_add_scaled(quad->center, quad->right, s), quad->down, t);
}
