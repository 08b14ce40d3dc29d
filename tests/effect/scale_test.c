/* A scaled effect is the same picture, larger or smaller. */
#include "support/random_effect.h"
#include "support/sparks.h"

/* The camera and the instance's way are scaled with it. */
static const ct_draw_list *step_scaled(effect_stage *stage, float scale, int step) {
    ct_world_set_view(stage->world, &(ct_view){{0, 0, -200 * scale}, .far_plane = 1e5f});
    ct_instance_move(stage->world, stage->instance, ct_vec3_of(0.05f * (float)step * scale, 0, 0),
                     turn_about_y(0.05f * (float)step));
    return stage_run(stage, 1, 33);
}

static effect_stage stage_scaled(ct_effect_def def, float own, float instances) {
    def.scale = own;
    effect_stage stage = {ct_world_create(NULL, NULL), create_effect(&def), {0}};
    stage.instance = stage_add(&stage, (ct_instance_def){.scale = instances});
    return stage;
}

static float misfit(ct_vec3 plain, ct_vec3 scaled, float scale) {
    return ct_vec3_distance(plain, ct_vec3_scale(scaled, 1 / scale));
}

static float worst_misfit(const ct_draw_list *plain, const ct_draw_list *scaled, float scale) {
    if (plain->quad_count != scaled->quad_count || plain->vertex_count != scaled->vertex_count ||
        plain->light_count != scaled->light_count)
        return INFINITY;
    float worst = 0;
    for (int i = 0; i < plain->quad_count; i++) {
        const ct_quad *a = &plain->quads[i], *b = &scaled->quads[i];
        worst =
            ct_max(worst, misfit(a->center, b->center, scale) + misfit(a->right, b->right, scale) +
                              misfit(a->down, b->down, scale));
        assert_argb(b->color, argb_of(a->color));
    }
    for (int i = 0; i < plain->vertex_count; i++)
        worst =
            ct_max(worst, misfit(plain->vertices[i].position, scaled->vertices[i].position, scale));
    for (int i = 0; i < plain->light_count; i++) {
        const ct_light *a = &plain->lights[i], *b = &scaled->lights[i];
        worst = ct_max(worst, misfit(a->position, b->position, scale) +
                                  fabsf(a->range - b->range / scale));
        assert_near(b->attenuation.z * scale * scale, a->attenuation.z, 1e-5);
    }
    return worst;
}

static void assert_scales(const ct_effect_def *def, int number) {
    const float scales[][2] = {{1, 4}, {0.125f, 1}, {2, 0.125f}};
    const float own = scales[number % 3][0], instances = scales[number % 3][1];
    effect_stage plain = stage_scaled(*def, 1, 1), scaled = stage_scaled(*def, own, instances);
    for (int step = 0; step < 25; step++) {
        float worst = worst_misfit(step_scaled(&plain, 1, step),
                                   step_scaled(&scaled, own * instances, step), own * instances);
        if (!(worst < 1e-3f)) fail_msg("effect %d, step %d: %g m off", number, step, worst);
    }
    stage_close(&plain);
    stage_close(&scaled);
}

TEST(every_vertex_of_a_random_tree_scales) {
    static random_effect effect;
    for (int seed = 0; seed < 400; seed++) {
        random_effect_fill(&effect, (uint64_t)seed);
        assert_scales(&effect.def, seed);
    }
}

TEST(so_does_every_vertex_of_effects_that_sparks_play) {
    static random_effect effect;
    for (int seed = 0; seed < 60; seed++) {
        random_effect_fill(&effect, (uint64_t)seed);
        ct_element_def sparks = burst_of(2, 1000);
        sparks.speed = sparks.size = ct_constant(2);
        sparks.renderer = ct_renderer_default(CT_RENDERER_EFFECT);
        const ct_effect *nested = sparks.renderer.effect.nested.effect = create_effect(&effect.def);
        ct_effect_def def = effect_of(&sparks, 1);
        assert_scales(&def, seed);
        ct_effect_release(nested);
    }
}

TEST(fixed_travel_keeps_the_speed_of_particles_left_in_the_world) {
    ct_element_def element = burst_of(1, 2000);
    element.speed = ct_constant(2);
    ct_effect_def def = effect_of(&element, 1);
    def.scale = 4, def.fixed_travel = true;
    effect_stage stage = stage_effect(&def, NULL);
    const ct_quad *quad = stage_run(&stage, 10, 100)->quads;
    assert_near(quad->center.z, 2, NUDGE_M);
    assert_near(quad_size(quad), 4, 1e-5);
    stage_close(&stage);
}

RUN_TESTS(cmocka_unit_test(every_vertex_of_a_random_tree_scales),
          cmocka_unit_test(so_does_every_vertex_of_effects_that_sparks_play),
          cmocka_unit_test(fixed_travel_keeps_the_speed_of_particles_left_in_the_world))
