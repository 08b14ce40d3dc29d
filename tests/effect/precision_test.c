/* Neither 100 km nor a week changes the picture. */
#include "support/sparks.h"

#define FAR_M 100000.0f
#define FLOAT_GRAIN_THERE_M (1 / 128.0)
#define HOUR_MS 3600000.0
#define EACH_AGE(hours)                                                                            \
    for (int(hours) = 3; (hours) <= 168; (hours) = (hours) == 3 ? 24 : 7 * (hours))

TEST(slow_particles_keep_their_speed_far_from_the_origin) {
    const ct_module_def drift = module_of(CT_MODULE_MOVE, 0.1f);
    for (int variant = 0; variant < 4; variant++) {
        ct_element_def sparks = burst_of(1, 20000), parent = carrier_of(&sparks, 20000);
        sparks.speed = ct_constant(0.05f);
        sparks.modules = &drift, sparks.module_count = 1;
        if (variant & 1) sparks.inherit.position = CT_INHERIT_ALWAYS;
        ct_effect_def def = effect_of(variant & 2 ? &parent : &sparks, 1);
        effect_stage stage = stage_effect(&def, NULL);
        ct_instance_stop(stage.world, stage.instance);
        ct_world_set_view(stage.world, &(ct_view){.position = {FAR_M, FAR_M, FAR_M - 10}});
        stage_add(&stage, (ct_instance_def){.position = {FAR_M, FAR_M, FAR_M}});
        stage_run(&stage, 1, 0);
        assert_vec3(stage_run(&stage, 2400, 1000.0 / 240)->quads->center, FAR_M, FAR_M + 1,
                    FAR_M + 0.5f, 5 * FLOAT_GRAIN_THERE_M);
        stage_close(&stage);
    }
}

TEST(particles_stay_where_they_were_left_while_their_instance_travels_far) {
    ct_element_def element = stream_of(10, 100000);
    effect_stage stage = stage_element(&element);
    ct_world_set_view(stage.world, &(ct_view){.position.z = -10});
    for (int i = 1; i <= 1001; i++) {
        stage_move(&stage, 5 * (float)i, 0, 0);
        ct_world_step(stage.world, 50);
    }
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    assert_int_equal(list->quad_count, 500);
    for (int i = 0; i < 500; i++) assert_near(list->quads[i].center.x, 10 * (i + 1), 0.01);
    stage_close(&stage);
}

TEST(children_stay_where_they_were_left_while_many_parents_travel_far) {
    enum { PARENTS = 20, STEPS = 40 };
    ct_element_def smoke = stream_of(20, 100000), parents = carrier_of(&smoke, 100000);
    parents.spawn.burst = ct_constant(PARENTS);
    parents.inherit.position = CT_INHERIT_ALWAYS;
    effect_stage stage = stage_element(&parents);
    for (int i = 1; i <= STEPS; i++) {
        stage_move(&stage, 150 * (float)i, 0, 0);
        ct_world_step(stage.world, 500);
    }
    const ct_draw_list *list = stage_run(&stage, 0, 0);
    assert_int_equal(list->quad_count, PARENTS * STEPS * 10);
    for (int i = 0; i < list->quad_count; i++) {
        int step = i / (PARENTS * 10), birth = step * 10 + i % 10 + 1;
        assert_near(list->quads[i].center.x, 15 * birth, 0.01);
    }
    stage_close(&stage);
}

/* The module drives an endless particle, by itself or from an endless keyframe. */
static effect_stage endlessly(ct_element_def element, const ct_module_def *module,
                              bool in_keyframe) {
    ct_keyframe key = ct_keyframe_default();
    key.mode = CT_KEYFRAME_CONTINUE, key.duration_ms = CT_ENDLESS;
    key.modules = module, key.module_count = 1;
    ct_module_def keyframes = ct_module_default(CT_MODULE_KEYFRAMES);
    keyframes.keyframes.keys = &key, keyframes.keyframes.key_count = 1;
    element.modules = in_keyframe ? &keyframes : module, element.module_count = module != NULL;
    return stage_element(&element);
}

static void assert_turns_evenly(effect_stage *stage, int hours,
                                float (*angle_of)(const ct_quad *)) {
    float angle = angle_of(stage_run(stage, hours, HOUR_MS)->quads);
    assert_near(remainder(angle - 1.5 * 3600 * hours, 2 * acos(-1)), 0, 1e-3 * hours);
    for (int step = 1; step <= 240; step++) {
        float turned = angle_of(stage_run(stage, 1, 1000.0 / 240)->quads) - angle;
        assert_near(remainder(turned - 1.5 * step / 240, 2 * acos(-1)), 0, 2e-4);
    }
    stage_close(stage);
}

TEST(an_endless_roll_keeps_its_phase_and_its_speed) {
    const ct_module_def roll = module_of(CT_MODULE_ROLL, 1.5f);
    EACH_AGE(hours) {
        for (int way = 0; way < 3; way++) {
            ct_element_def element = element_of(CT_RENDERER_SPRITE);
            if (way == 0) element.roll_speed = ct_constant(1.5f);
            effect_stage stage = endlessly(element, way ? &roll : NULL, way == 2);
            assert_turns_evenly(&stage, hours, quad_roll);
        }
    }
}

static float angle_about_center(const ct_quad *quad) {
    assert_near(hypotf(quad->center.x + 2, quad->center.z), 2, 1e-3);
    return atan2f(-quad->center.z, quad->center.x + 2);
}

TEST(an_endless_orbit_keeps_its_radius_too) {
    ct_module_def orbit = module_of(CT_MODULE_ORBIT, 1.5f);
    orbit.center.x = -2;
    EACH_AGE(hours) {
        for (int way = 0; way < 2; way++) {
            effect_stage stage = endlessly(element_of(CT_RENDERER_SPRITE), &orbit, way);
            assert_turns_evenly(&stage, hours, angle_about_center);
        }
    }
}

TEST(three_hours_of_short_steps_add_up) {
    ct_module_def orbit = module_of(CT_MODULE_ORBIT, 1.5f);
    orbit.center.x = -2;
    ct_element_def element = element_of(CT_RENDERER_SPRITE);
    element.roll_speed = ct_constant(1.5f);
    effect_stage stage = endlessly(element, &orbit, false);
    const ct_quad *quad = stage_run(&stage, 3 * 3600 * 30, 1000.0 / 30)->quads;
    assert_near(remainder(quad_roll(quad) - 1.5 * 3 * 3600, 2 * acos(-1)), 0, 0.05);
    assert_near(
        remainder(atan2f(-quad->center.z, quad->center.x + 2) - 1.5 * 3 * 3600, 2 * acos(-1)), 0,
        0.05);
    assert_near(hypotf(quad->center.x + 2, quad->center.z), 2, 0.02);
    stage_close(&stage);
}

TEST(endless_noise_stays_smooth_and_keeps_changing) {
    ct_module_def noise = ct_module_default(CT_MODULE_SIZE_NOISE);
    noise.noise.octaves = 1;
    EACH_AGE(hours) {
        for (int way = 0; way < 2; way++) {
            effect_stage stage = endlessly(element_of(CT_RENDERER_SPRITE), &noise, way);
            float size = quad_size(stage_run(&stage, hours, HOUR_MS)->quads);
            int changes = 0;
            for (int step = 0; step < 250; step++) {
                float next = quad_size(stage_run(&stage, 1, 4)->quads);
                assert_near(next, size, 2 * 4.25 / noise.noise.wavelength);
                changes += next != size;
                size = next;
            }
            assert_true(changes > 240);
            stage_close(&stage);
        }
    }
}

TEST(an_endless_scroll_and_an_endless_rate_keep_their_pace) {
    ct_element_def elements[] = {element_of(CT_RENDERER_SPRITE), stream_of(100, 1000)};
    elements[0].material.tiled = true, elements[0].material.scroll_u = 0.125f;
    elements[0].material.layer = -1;
    ct_effect_def def = effect_of(elements, 2);
    EACH_AGE(hours) {
        effect_stage stage = stage_effect(&def, NULL);
        stage_run(&stage, hours, HOUR_MS);
        assert_near(stage_run(&stage, 480, 1000.0 / 240)->quads->u0, 0.25, 1e-3);
        assert_near(stage_particles(&stage), 100, 1);
        stage_close(&stage);
    }
}

RUN_TESTS(cmocka_unit_test(slow_particles_keep_their_speed_far_from_the_origin),
          cmocka_unit_test(particles_stay_where_they_were_left_while_their_instance_travels_far),
          cmocka_unit_test(children_stay_where_they_were_left_while_many_parents_travel_far),
          cmocka_unit_test(an_endless_roll_keeps_its_phase_and_its_speed),
          cmocka_unit_test(an_endless_orbit_keeps_its_radius_too),
          cmocka_unit_test(three_hours_of_short_steps_add_up),
          cmocka_unit_test(endless_noise_stays_smooth_and_keeps_changing),
          cmocka_unit_test(an_endless_scroll_and_an_endless_rate_keep_their_pace))
