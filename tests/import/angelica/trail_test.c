#include "import/angelica/gfx_stage.h"

enum { NATIVE = 0, ANGELICA = 123 };
static const ct_vec3 X = {1, 0, 0}, Z = {0, 0, 1};

static ct_gfx_element trail_of(ct_gfx_element_type type, int life_ms) {
    ct_gfx_element element = gfx_element_of(type);
    element.blend = (ct_blend){CT_BLEND_SOURCE_ALPHA, CT_BLEND_ONE};
    element.trail.edge_start = ct_vec3_of(0, 1, 0);
    element.trail.edge_end = ct_vec3_of(0, 2, 0);
    element.trail.life_ms = life_ms;
    element.trail.mode = CT_TRAIL_LINE;
    return element;
}

static const ct_draw_list *move_to(effect_stage *stage, float x, float roll, double step_ms) {
    ct_instance_move(stage->world, stage->instance, ct_vec3_of(x, 0, 0),
                     ct_quat_from_axis(Z, roll));
    return stage_run(stage, 1, step_ms);
}

/* Moves along X at ten metres a second. */
static const ct_draw_list *fly(effect_stage *stage, int steps, double step_ms) {
    for (int i = 1; i <= steps; i++) move_to(stage, (float)(i * step_ms / 100), 0, step_ms);
    return ct_world_draw_list(stage->world);
}

static int feed(effect_stage *stage, ct_parameter parameter, ct_parameter_value value) {
    return ct_instance_set_parameter(stage->world, stage->instance, NULL, parameter, &value);
}

static ct_parameter_value at_x(float x) {
    return (ct_parameter_value){.transform =
                                    ct_transform_of(ct_vec3_of(x, 0, 0), ct_quat_identity(), 1)};
}

static const ct_vertex *head_of(const ct_draw_list *list) {
    assert_true(list->vertex_count >= 4);
    return &list->vertices[list->vertex_count - 2];
}

TEST(a_quarter_turn_in_one_tick_adds_eight_samples) {
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 600);
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    assert_int_equal(move_to(&stage, 0, 0, 40)->vertex_count, 0);
    const ct_draw_list *list = move_to(&stage, 0, CT_PI / 2, 40);
    assert_int_equal(list->vertex_count, 2 * (1 + 8));
    for (int i = 0; i <= 8; i++) {
        const ct_vertex *pair = &list->vertices[2 * i];
        float angle = CT_PI / 16 * (float)i;
        assert_near(pair->v * 600, 560 + 5 * i, 1e-3);
        assert_vec3(pair[1].position, -2 * sinf(angle), 2 * cosf(angle), 0, 1e-5);
        assert_true(pair[0].u == 0 && pair[1].u == 1);
    }
    stage_close(&stage);
}

TEST(samples_fade_and_expire_and_the_scale_widens_the_edge_about_its_middle) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.scale = 3;
    key.color = (ct_color){200, 100, 40, 128};
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 200);
    element.key_points = &key;
    for (int darkens = 0; darkens < 2; darkens++) {
        element.blend.source = darkens ? CT_BLEND_ONE : CT_BLEND_SOURCE_ALPHA;
        effect_stage stage = stage_gfx_element(&element, ANGELICA);
        const ct_draw_list *list = fly(&stage, 10, 50);
        assert_int_equal(list->vertex_count, 2 * 4);
        assert_vec3(list->vertices[0].position, 3.5f, 0, 0, 1e-5);
        assert_vec3(list->vertices[1].position, 3.5f, 3, 0, 1e-5);
        assert_argb(list->vertices[0].color, darkens ? 0x20190C05 : 0x20C86428);
        stage_close(&stage);
    }
}

TEST(an_angelica_trail_takes_a_sample_a_tick_up_to_sixty_a_second) {
    const int rates[] = {30, 60, 70, 144, 240};
    for (int i = 0; i < 5; i++) {
        ct_gfx_element element = trail_of(CT_GFX_TRAIL, 2000);
        effect_stage stage = stage_gfx_element(&element, ANGELICA);
        const ct_draw_list *list = fly(&stage, 3 * rates[i], 1000.0 / rates[i]);
        assert_near(list->vertex_count / 2.0, rates[i] < 60 ? 2 * rates[i] : 120, 1.5);
        assert_vec3(head_of(list)->position, 30, 1, 0, 1e-4);
        stage_close(&stage);
    }
}

TEST(a_wild_spin_never_shortens_a_trail) {
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 400);
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    for (int i = 0; i < 100; i++) {
        const ct_draw_list *list = move_to(&stage, 0, 2 * (float)i, 16);
        if (i > 25) assert_true(list->vertices[0].v <= 16.0f / 400);
    }
    stage_close(&stage);
}

TEST(a_native_trail_is_the_same_at_15_and_240_steps_a_second) {
    for (int spaced = 0; spaced < 2; spaced++) {
        ct_gfx_element element = trail_of(CT_GFX_TRAIL, 1010);
        element.trail.spacing = spaced ? 0.25f : 0;
        for (int rate = 15; rate <= 240; rate *= 4) {
            effect_stage stage = stage_gfx_element(&element, NATIVE);
            const ct_draw_list *list = fly(&stage, 2 * rate, 1000.0 / rate);
            assert_near(list->vertex_count / 2.0, spaced ? 42.5 : 62.5, 0.6);
            assert_vec3(list->vertices[0].position, 9.9f, 1, 0, 2e-3);
            assert_vec3(head_of(list)->position, 20, 1, 0, 1e-4);
            for (int i = 2; i + 6 < list->vertex_count; i += 2) {
                float gap = list->vertices[i + 2].position.x - list->vertices[i].position.x;
                assert_near(gap, spaced ? 0.25 : 1.0 / 6, 1e-3);
                assert_near(list->vertices[i].v, (list->vertices[i].position.x - 9.9) / 10.1, 1e-3);
            }
            stage_close(&stage);
        }
    }
}

TEST(a_spaced_trail_picks_up_again_from_where_it_stood) {
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 100);
    element.trail.spacing = 0.4f;
    effect_stage stage = stage_gfx_element(&element, NATIVE);
    stage_run(&stage, 50, 20);
    const ct_draw_list *list = move_to(&stage, 1, 0, 20);
    assert_true(list->vertices[0].position.x < 0.4f);
    assert_vec3(head_of(list)->position, 1, 1, 0, 1e-6);
    stage_close(&stage);
}

TEST(a_native_trail_faces_the_camera_and_tapers) {
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 500);
    element.trail.edge_start = Z;
    element.trail.edge_end = ct_vec3_scale(Z, -1);
    element.trail.face_camera = true;
    element.trail.taper = 0.75f;
    effect_stage stage = stage_gfx_element(&element, NATIVE);
    const ct_draw_list *list = fly(&stage, 50, 20);
    float side = head_of(list)->position.y;
    assert_near(fabsf(side), 1, 1e-5);
    for (int i = 0; i < list->vertex_count; i += 2) {
        const ct_vertex *vertex = &list->vertices[i];
        assert_near(vertex->position.z, 0, 1e-5);
        assert_near(vertex->position.y, side * (0.25 + 0.75 * vertex->v), 1e-5);
    }
    stage_close(&stage);
}

TEST(a_local_trail_moves_with_its_effect) {
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 500);
    element.trail.local = true;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    assert_vec3(fly(&stage, 5, 20)->vertices[0].position, 1, 1, 0, 1e-6);
    stage_close(&stage);
}

TEST(a_following_trail_applies_its_own_key_point_first) {
    ct_gfx_key_point leading = ct_gfx_key_point_default(), own = leading;
    leading.position = ct_vec3_of(5, 0, 0);
    leading.rotation = ct_quat_from_axis(Z, CT_PI / 2);
    own.position = ct_vec3_of(3, 0, 0);
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_LIGHT), trail_of(CT_GFX_TRAIL, 500)};
    elements[0].name = elements[1].follow = "leader";
    elements[0].key_points = &leading;
    elements[1].key_points = &own;
    ct_gfx_effect def = gfx_of(elements, 2, ANGELICA);
    effect_stage stage = stage_gfx(&def, NULL);
    assert_vec3(head_of(stage_run(&stage, 2, 20))->position, 4, 3, 0, 1e-5);
    stage_close(&stage);
}

TEST(a_spline_bends_through_its_samples_and_stops_short_of_the_newest) {
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 1000);
    element.trail.mode = CT_TRAIL_SPLINE;
    element.trail.spline_step_ms = 15;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    move_to(&stage, 0, 0, 20);
    move_to(&stage, -1, 0, 10); /* the counter has not passed 10 */
    move_to(&stage, 1, 0, 10);
    move_to(&stage, 4, 0, 20);
    const ct_draw_list *list = move_to(&stage, 9, 0, 20);
    const float expected[] = {0, 0.3125f, 1, 2.25f, 4, 6.6875f};
    assert_int_equal(list->vertex_count, 2 * 6);
    for (int i = 0; i < 6; i++) {
        assert_near(list->vertices[2 * i].position.x, expected[i], 1e-5);
        assert_near(list->vertices[2 * i].v, 0.94 + 0.01 * i, 1e-5);
    }
    stage_close(&stage);
}

TEST(key_point_mode_samples_each_key_point_and_a_new_pass_starts_empty) {
    ct_gfx_key_point keys[3];
    for (int i = 0; i < 3; i++) {
        keys[i] = ct_gfx_key_point_default();
        keys[i].span_ms = 100;
    }
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 1000);
    element.trail.mode = CT_TRAIL_KEYFRAMES;
    element.key_points = keys;
    element.key_point_count = 3;
    element.repeats = 2;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    assert_int_equal(fly(&stage, 14, 20)->vertex_count, 2 * 3);
    assert_int_equal(stage_run(&stage, 3, 20)->vertex_count, 0);
    stage_close(&stage);
}

TEST(fed_ends_are_world_positions) {
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 500);
    element.trail.host_start = true;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    for (int i = 1; i <= 2; i++) {
        ct_parameter_value value = {.point = {(float)i, 7, 0}};
        assert_int_equal(feed(&stage, CT_PARAMETER_START, value), 1);
        assert_int_equal(feed(&stage, CT_PARAMETER_END, value), 0);
        move_to(&stage, 50, 0, 20);
    }
    const ct_vertex *head = head_of(ct_world_draw_list(stage.world));
    assert_vec3(head[0].position, 2, 7, 0, 1e-6);
    assert_vec3(head[1].position, 0, 2, 0, 1e-6);
    stage_close(&stage);
}

TEST(fed_samples_take_their_edge_once_and_their_age_and_space_from_the_host) {
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 400);
    element.trail.host_samples = element.trail.host_start = true;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    assert_int_equal(stage_run(&stage, 5, 20)->vertex_count, 0);
    for (int taken = 1; taken >= 0; taken--) {
        assert_int_equal(feed(&stage, CT_PARAMETER_START, (ct_parameter_value){.point = X}), taken);
        assert_int_equal(feed(&stage, CT_PARAMETER_EDGE_SPACE, at_x(3)), taken);
    }
    feed(&stage, CT_PARAMETER_SAMPLE_AGE, (ct_parameter_value){.number = 100});
    feed(&stage, CT_PARAMETER_SAMPLE, at_x(10));
    feed(&stage, CT_PARAMETER_SAMPLE_AGE, (ct_parameter_value){.number = 0});
    feed(&stage, CT_PARAMETER_SAMPLE, at_x(20));
    const ct_draw_list *list = stage_run(&stage, 1, 0);
    assert_vec3(list->vertices[0].position, 8, 0, 0, 1e-5);
    assert_vec3(list->vertices[3].position, 17, 2, 0, 1e-5);
    assert_true(list->vertices[0].v == 0.75f && list->vertices[2].v == 1);

    feed(&stage, CT_PARAMETER_DRAW_SPACE, at_x(100));
    assert_vec3(stage_run(&stage, 1, 0)->vertices[0].position, 108, 0, 0, 1e-4);
    feed(&stage, CT_PARAMETER_OWN_SAMPLES, at_x(0));
    list = stage_run(&stage, 1, 20);
    assert_int_equal(list->vertex_count, 2 * 3);
    assert_vec3(list->vertices[0].position, 8, 0, 0, 1e-5);
    stage_close(&stage);
}

TEST(an_extended_trail_spreads_its_texture_and_shrinks_where_a_trail_fades) {
    ct_gfx_element element = trail_of(CT_GFX_EXTENDED_TRAIL, 1000);
    element.trail.shrink_ms = 200;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    const ct_draw_list *list = fly(&stage, 8, 20);
    for (int i = 0; i < 8; i++) {
        assert_near(list->vertices[2 * i].v, i / 8.0, 1e-6);
        assert_int_equal(list->vertices[2 * i].color.a, 255);
    }
    assert_int_equal(feed(&stage, CT_PARAMETER_TIME_LEFT, (ct_parameter_value){.number = 125}), 1);
    list = stage_run(&stage, 1, 0);
    for (int i = 0; i < 8; i++) assert_near(list->vertices[2 * i].v, fmax(0, i - 4) / 4, 1e-6);
    stage_close(&stage);

    stage = stage_gfx_element(&element, NATIVE);
    list = fly(&stage, 8, 20);
    for (int i = 0; i < list->vertex_count; i++) {
        assert_near(list->vertices[i].v, list->vertices[i].position.x / 1.6, 1e-4);
    }
    stage_close(&stage);
}

static ct_gfx_element ribbon(void) {
    ct_gfx_element element = trail_of(CT_GFX_RIBBON, 5000);
    element.trail.ribbon = (ct_droop_def){.rest_ms = 100, .rest_speed = 0.001f, .sink = 0.1f};
    return element;
}

TEST(a_ribbon_sinks_and_sways_only_at_rest) {
    ct_gfx_element element = ribbon();
    element.trail.ribbon.sway = 2;
    element.trail.ribbon.sway_frequency = 3;
    element.trail.ribbon.sway_z = true;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    assert_vec3(fly(&stage, 10, 20)->vertices[0].position, 0.2f, 1, 0, 1e-6);
    assert_vec3(stage_run(&stage, 5, 20)->vertices[0].position, 0.2f, 1, 0, 1e-6);
    const ct_draw_list *list = stage_run(&stage, 5, 20);
    assert_vec3(list->vertices[0].position, 0.2f, 0.5f, 0, 1e-5);
    assert_vec3(head_of(list)->position, 2, 1, 2 * sinf(0.4f * 3), 1e-5);
    stage_close(&stage);
}

TEST(a_ribbon_falls_no_faster_at_a_high_step_rate) {
    ct_gfx_element element = ribbon();
    for (int rate = 60; rate <= 240; rate *= 4) {
        effect_stage stage = stage_gfx_element(&element, ANGELICA);
        assert_near(stage_run(&stage, rate, 1000.0 / rate)->vertices[0].position.y, 1 - 5.4, 0.3);
        stage_close(&stage);
    }
}

TEST(a_native_ribbon_hangs_in_even_steps_whatever_the_step_rate) {
    ct_gfx_element element = ribbon();
    element.trail.life_ms = 2000;
    effect_stage stage = stage_gfx_element(&element, NATIVE);
    const ct_draw_list *list = stage_run(&stage, 25, 40);
    for (int i = list->vertex_count - 60; i < list->vertex_count - 4; i += 2) {
        assert_near(list->vertices[i + 2].position.y - list->vertices[i].position.y, 0.1, 1e-3);
    }
    stage_close(&stage);
}

TEST(each_particle_draws_its_own_copy_of_a_dummy_trail) {
    ct_gfx_element elements[] = {trail_of(CT_GFX_TRAIL, 500), gfx_element_of(CT_GFX_POINT_EMITTER)};
    elements[0].is_dummy = true;
    elements[0].name = elements[1].dummy = "tail";
    ct_gfx_emitter *emitter = &elements[1].emitter;
    emitter->rate = emitter->angle = 0;
    emitter->burst = 3;
    emitter->speed = 10;
    emitter->life_ms = 1000;
    emitter->scale_min = emitter->scale_max = 2;
    emitter->color_min = emitter->color_max = (ct_color){10, 20, 30, 255};
    ct_gfx_effect def = gfx_of(elements, 2, ANGELICA);
    effect_stage stage = stage_gfx(&def, NULL);
    const ct_draw_list *list = stage_run(&stage, 5, 20);
    assert_int_equal(list->quad_count, 0);
    assert_int_equal(list->vertex_count, 3 * 2 * 5);
    const ct_vertex *head = head_of(list); /* the scale counts in the edge and in its transform */
    assert_vec3(head[0].position, 0, 1, 1, 0.01);
    assert_vec3(head[1].position, 0, 5, 1, 0.01);
    assert_argb(head->color, 0xFF0A141E);
    stage_close(&stage);
}

TEST(a_lightning_trail_zigzags_within_its_amplitude_at_any_step_rate) {
    ct_gfx_element element = gfx_element_of(CT_GFX_LIGHTNING_TRAIL);
    element.lightning_trail = (ct_gfx_lightning_trail){
        .life_ms = 1000, .edge_end = {0, 0, 0}, .amplitude_min = 0.01f, .amplitude_max = 0.01f};
    const int versions[] = {ANGELICA, ANGELICA, NATIVE, NATIVE}, rates[] = {60, 240, 15, 240};
    for (int run = 0; run < 4; run++) {
        effect_stage stage = stage_gfx_element(&element, versions[run]);
        const ct_draw_list *list = fly(&stage, 2 * rates[run], 1000.0 / rates[run]);
        assert_near(list->vertex_count / 2.0, 61, 1);
        assert_vec3(head_of(list)->position, 20, 0, 0, 1e-4);
        double strayed = 0;
        for (int i = 2; i < list->vertex_count; i += 2) {
            const ct_vertex *vertex = &list->vertices[i];
            strayed = fmax(strayed, hypotf(vertex->position.y, vertex->position.z));
            assert_near(fmod(vertex->u - vertex[-2].u + 1.1, 1), 0.3, 1e-4);
            assert_true(vertex->color.a >= vertex[-2].color.a && vertex[1].v == 1);
        }
        assert_true(strayed >= 0.01 && strayed < 0.06); /* a joint starts from the one before */
        stage_close(&stage);
    }
}

TEST(a_fed_lightning_trail_keeps_its_first_sample_and_ends_at_its_last) {
    ct_gfx_element element = gfx_element_of(CT_GFX_LIGHTNING_TRAIL);
    element.lightning_trail = (ct_gfx_lightning_trail){.life_ms = 200,
                                                       .host_samples = true,
                                                       .host_end = true,
                                                       .amplitude_min = 1,
                                                       .amplitude_max = 1};
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    assert_int_equal(feed(&stage, CT_PARAMETER_END, (ct_parameter_value){.point = Z}), 1);
    assert_int_equal(feed(&stage, CT_PARAMETER_END, (ct_parameter_value){.point = X}), 0);
    feed(&stage, CT_PARAMETER_SAMPLE, at_x(1));
    stage_run(&stage, 1, 100);
    feed(&stage, CT_PARAMETER_SAMPLE, at_x(2));
    const ct_draw_list *list = stage_run(&stage, 1, 0);
    assert_int_equal(list->vertex_count, 2 * 3);
    assert_vec3(list->vertices[1].position, 1, 0, 1, 1e-6);
    assert_int_equal(list->vertices[1].color.a, 127);
    assert_near(hypotf(list->vertices[2].position.y, list->vertices[2].position.z), 1, 1e-5);
    assert_vec3(list->vertices[5].position, 2, 0, 1, 1e-6);
    stage_close(&stage);
}

static void wander(effect_stage *stage, ct_random *random, int steps) {
    static const double steps_ms[] = {0, 0.01, 4, 16, 17, 70, 3000, 3.6e6};
    for (int i = 0; i < steps; i++) {
        ct_vec3 where = ct_random_in_cube(random);
        const ct_draw_list *list =
            move_to(stage, 5 * where.x, 3 * where.y, steps_ms[ct_random_below(random, 8)]);
        for (int j = 0; j < list->vertex_count; j++) {
            assert_true(ct_vec3_length(list->vertices[j].position) < 1e6f);
            assert_true(list->vertices[j].v >= 0 && list->vertices[j].v <= 1);
        }
    }
}

TEST(any_trail_stays_finite_and_replays_from_a_snapshot) {
    const ct_gfx_element_type types[] = {CT_GFX_TRAIL, CT_GFX_EXTENDED_TRAIL, CT_GFX_RIBBON};
    const int lives_ms[] = {-5, 0, 1, 40, 700, 20000, INT32_MAX};
    ct_random random = ct_random_seed(3, 0);
    for (int run = 0; run < 3 * 7 * 2 * 3; run++) {
        ct_gfx_element element = trail_of(types[run % 3], lives_ms[run % 7]);
        element.trail.mode = (ct_trail_mode)(run / 42);
        element.trail.spacing = (float)ct_random_below(&random, 2) * 1e-6f;
        element.trail.face_camera = ct_random_below(&random, 2);
        effect_stage stage = stage_gfx_element(&element, run % 2 ? ANGELICA : NATIVE);
        assert_int_equal(ct_effect_warning(stage.effect, 0) != NULL, run % 7 == 6);
        wander(&stage, &random, 20);
        ct_snapshot *snapshot = ct_snapshot_create(stage.world);
        ct_world_save(stage.world, snapshot, NULL);
        ct_random again = random;
        wander(&stage, &random, 20);
        uint64_t hash = ct_world_hash(stage.world);
        ct_world_restore(stage.world, snapshot, NULL);
        wander(&stage, &again, 20);
        assert_true(ct_world_hash(stage.world) == hash);
        ct_snapshot_destroy(snapshot);
        stage_close(&stage);
    }
}

TEST(a_parameter_is_taken_only_by_a_strip_that_asks_for_it) {
    const ct_gfx_element_type types[] = {CT_GFX_TRAIL, CT_GFX_LIGHTNING_TRAIL, CT_GFX_LIGHTNING,
                                         CT_GFX_SPRITE};
    const ct_parameter parameters[] = {CT_PARAMETER_START,      CT_PARAMETER_END,
                                       CT_PARAMETER_SAMPLE,     CT_PARAMETER_DRAW_SPACE,
                                       CT_PARAMETER_EDGE_SPACE, CT_PARAMETER_TIME_LEFT};
    for (int i = 0; i < 4; i++) {
        ct_gfx_element element = gfx_element_of(types[i]);
        element.name = "strip";
        effect_stage stage = stage_gfx_element(&element, NATIVE);
        for (int j = 0; j < 6; j++) {
            assert_false(ct_instance_set_parameter(stage.world, stage.instance, "strip",
                                                   parameters[j], NULL));
        }
        stage_close(&stage);
    }
}

TEST(an_end_that_the_host_feeds_is_in_the_world_even_on_a_local_trail) {
    for (int i = 0; i < 6; i++) {
        ct_gfx_element element = trail_of(CT_GFX_TRAIL, 600);
        element.trail.mode = (ct_trail_mode)(i / 2);
        element.trail.local = true;
        element.trail.host_start = i % 2 == 0;
        element.trail.host_end = i % 2 == 1;
        effect_stage stage = stage_gfx_element(&element, ANGELICA);
        for (int step = 1; step <= 5; step++) {
            ct_parameter_value value = {.point = {(float)step, 7, 0}};
            assert_true(feed(&stage, i % 2 ? CT_PARAMETER_END : CT_PARAMETER_START, value));
            move_to(&stage, 100, 0, 40);
        }
        /* A spline stops one of its nine points short of the newest sample. */
        assert_vec3(head_of(ct_world_draw_list(stage.world))[i % 2].position, 5, 7, 0, 1 / 9.0);
        stage_close(&stage);
    }
}

TEST(a_slowed_trail_still_takes_a_sample_a_frame) {
    ct_gfx_element trails[] = {trail_of(CT_GFX_TRAIL, 400), gfx_element_of(CT_GFX_LIGHTNING_TRAIL)};
    trails[1].lightning_trail.life_ms = 400;
    for (int run = 0; run < 4; run++) {
        bool zigzags = run / 2, nested = run % 2;
        ct_gfx_effect def = gfx_of(&trails[zigzags], 1, ANGELICA);
        const ct_effect *inner = create_gfx(&def);
        ct_gfx_element container = gfx_element_of(CT_GFX_CONTAINER);
        container.container.nested.effect = inner;
        if (nested) def.elements = &container;
        def.speed = 0.3f;
        def.quirks.whole_milliseconds = true;
        effect_stage stage = stage_gfx(&def, NULL);
        assert_int_equal(fly(&stage, 100, 17)->vertex_count, 2 * (80 + zigzags));
        stage_close(&stage);
        ct_effect_release(inner);
    }
}

TEST(a_slowed_ribbon_still_sinks_once_a_frame) {
    ct_gfx_element element = ribbon();
    ct_gfx_effect def = gfx_of(&element, 1, ANGELICA);
    def.speed = 0.25f;
    effect_stage stage = stage_gfx(&def, NULL);
    float before = stage_run(&stage, 30, 20)->vertices[0].position.y;
    assert_near(stage_run(&stage, 10, 20)->vertices[0].position.y, before - 1, 1e-5);
    stage_close(&stage);
}

TEST(a_turn_made_while_the_leader_was_away_is_spread_over_one_tick) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.span_ms = 100;
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_LIGHT), trail_of(CT_GFX_TRAIL, 600)};
    elements[0].name = elements[1].follow = "leader";
    elements[0].key_points = &key;
    elements[0].repeats = 2;
    elements[0].repeat_delay_ms = 1000;
    ct_gfx_effect def = gfx_of(elements, 2, ANGELICA);
    effect_stage stage = stage_gfx(&def, NULL);
    assert_int_equal(stage_run(&stage, 27, 40)->vertex_count, 0);
    const ct_draw_list *list = move_to(&stage, 0, CT_PI / 2, 40);
    assert_int_equal(list->vertex_count, 2 * 8);
    for (int i = 0; i < 8; i++) assert_near(list->vertices[2 * i].v * 600, 565 + 5 * i, 1e-3);
    stage_close(&stage);
}

/* Halfway from no turn to 60 degrees about Z, the quaternion is (0, 0, 0.25, 0.933013). */
TEST(a_short_quaternion_shrinks_the_samples_of_an_angelica_trail) {
    ct_gfx_key_point keys[] = {ct_gfx_key_point_default(), ct_gfx_key_point_default()};
    keys[0].mode = CT_GFX_KEY_BLEND;
    keys[0].span_ms = 1000;
    keys[1].rotation = ct_quat_from_axis(Z, CT_PI / 3);
    ct_gfx_element element = trail_of(CT_GFX_TRAIL, 600);
    element.key_points = keys;
    element.key_point_count = 2;
    effect_stage stage = stage_gfx_element(&element, ANGELICA);
    assert_vec3(head_of(stage_run(&stage, 25, 20))->position, -0.466506f, 0.875f, 0, 1e-5);
    stage_close(&stage);
    stage = stage_gfx_element(&element, NATIVE);
    assert_vec3(head_of(stage_run(&stage, 25, 20))->position, -0.5f, 0.866025f, 0, 1e-5);
    stage_close(&stage);

    element = trail_of(CT_GFX_TRAIL, 600);
    stage = stage_gfx_element(&element, ANGELICA);
    move_to(&stage, 0, 0, 40);
    const ct_draw_list *list = move_to(&stage, 0, CT_PI / 180 * 70, 40);
    assert_int_equal(list->vertex_count, 2 * (1 + 6));
    float z = sinf(CT_PI / 180 * 35) / 2, w = (1 + cosf(CT_PI / 180 * 35)) / 2;
    assert_vec3(list->vertices[2 * 3].position, -2 * z * w, 1 - 2 * z * z, 0, 1e-5);
    stage_close(&stage);
}

/* A quarter turn about Z at a scale of 2 gives the quaternion (0, 0, 2, 1.5) / sqrt(3). */
TEST(the_effects_scale_gets_into_the_turn_of_an_angelica_lightning_trail) {
    ct_gfx_element element = gfx_element_of(CT_GFX_LIGHTNING_TRAIL);
    element.lightning_trail = (ct_gfx_lightning_trail){.life_ms = 1000, .edge_end = {1, 0, 0}};
    for (int native = 0; native < 2; native++) {
        ct_gfx_effect def = gfx_of(&element, 1, native ? NATIVE : ANGELICA);
        def.scale = 2;
        effect_stage stage = stage_gfx(&def, NULL);
        for (int i = 0; i < 60; i++) move_to(&stage, 0, CT_PI / 2, 20);
        const ct_vertex *head = head_of(ct_world_draw_list(stage.world));
        assert_vec3(head[1].position, 0, 2, 0, 1e-4);
        assert_vec3(head[-1].position, native ? 0 : 1 - 8 / 3.0f, 2, 0, 1e-4);
        stage_close(&stage);
    }
}

RUN_TESTS(cmocka_unit_test(a_quarter_turn_in_one_tick_adds_eight_samples),
          cmocka_unit_test(samples_fade_and_expire_and_the_scale_widens_the_edge_about_its_middle),
          cmocka_unit_test(an_angelica_trail_takes_a_sample_a_tick_up_to_sixty_a_second),
          cmocka_unit_test(a_wild_spin_never_shortens_a_trail),
          cmocka_unit_test(a_native_trail_is_the_same_at_15_and_240_steps_a_second),
          cmocka_unit_test(a_spaced_trail_picks_up_again_from_where_it_stood),
          cmocka_unit_test(a_native_trail_faces_the_camera_and_tapers),
          cmocka_unit_test(a_local_trail_moves_with_its_effect),
          cmocka_unit_test(a_following_trail_applies_its_own_key_point_first),
          cmocka_unit_test(a_spline_bends_through_its_samples_and_stops_short_of_the_newest),
          cmocka_unit_test(key_point_mode_samples_each_key_point_and_a_new_pass_starts_empty),
          cmocka_unit_test(fed_ends_are_world_positions),
          cmocka_unit_test(fed_samples_take_their_edge_once_and_their_age_and_space_from_the_host),
          cmocka_unit_test(an_extended_trail_spreads_its_texture_and_shrinks_where_a_trail_fades),
          cmocka_unit_test(a_ribbon_sinks_and_sways_only_at_rest),
          cmocka_unit_test(a_ribbon_falls_no_faster_at_a_high_step_rate),
          cmocka_unit_test(a_native_ribbon_hangs_in_even_steps_whatever_the_step_rate),
          cmocka_unit_test(each_particle_draws_its_own_copy_of_a_dummy_trail),
          cmocka_unit_test(a_lightning_trail_zigzags_within_its_amplitude_at_any_step_rate),
          cmocka_unit_test(a_fed_lightning_trail_keeps_its_first_sample_and_ends_at_its_last),
          cmocka_unit_test(any_trail_stays_finite_and_replays_from_a_snapshot),
          cmocka_unit_test(a_parameter_is_taken_only_by_a_strip_that_asks_for_it),
          cmocka_unit_test(an_end_that_the_host_feeds_is_in_the_world_even_on_a_local_trail),
          cmocka_unit_test(a_slowed_trail_still_takes_a_sample_a_frame),
          cmocka_unit_test(a_slowed_ribbon_still_sinks_once_a_frame),
          cmocka_unit_test(a_turn_made_while_the_leader_was_away_is_spread_over_one_tick),
          cmocka_unit_test(a_short_quaternion_shrinks_the_samples_of_an_angelica_trail),
          cmocka_unit_test(the_effects_scale_gets_into_the_turn_of_an_angelica_lightning_trail))
