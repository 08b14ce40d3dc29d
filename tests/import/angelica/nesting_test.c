/* Containers, dummies, and the elements that build no geometry. */
#include "import/angelica/gfx_stage.h"

#include "cantrip/element_class.h"

/* A sprite of half size 1 that moves along X at a metre a second, for two seconds. */
static ct_gfx_effect walker_of(void) {
    static ct_gfx_key_point keys[2];
    static ct_gfx_element sprite;
    keys[0] = keys[1] = ct_gfx_key_point_default();
    keys[0].mode = CT_GFX_KEY_BLEND;
    keys[0].span_ms = 2000;
    keys[1].span_ms = 0;
    keys[1].position.x = 2;
    sprite = gfx_element_of(CT_GFX_SPRITE);
    sprite.decal.half_width = 1;
    sprite.key_points = keys;
    sprite.key_point_count = 2;
    return gfx_of(&sprite, 1, 103);
}

static const ct_effect *create_walker(void) {
    ct_gfx_effect def = walker_of();
    return create_gfx(&def);
}

static ct_gfx_element container_of(const ct_effect *nested) {
    ct_gfx_element container = gfx_element_of(CT_GFX_CONTAINER);
    container.container.nested.effect = nested;
    return container;
}

/* Replaces an effect by one that holds `count` of it. */
static const ct_effect *wrap(const ct_effect *inner, int count) {
    ct_gfx_element containers[] = {container_of(inner), container_of(inner), container_of(inner)};
    ct_gfx_effect def = gfx_of(containers, count, 103);
    const ct_effect *outer = create_gfx(&def);
    ct_effect_release(inner);
    return outer;
}

TEST(a_container_passes_on_place_scale_speed_and_colour) {
    const ct_effect *walker = create_walker();
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.position.y = 1;
    key.scale = 3;
    key.color = (ct_color){255, 0, 255, 128};
    ct_gfx_element container = container_of(walker);
    container.key_points = &key;
    container.container.speed = 2;
    container.container.tint = true;
    ct_gfx_effect def = gfx_of(&container, 1, 103);
    def.scale = 2;
    effect_stage stage = stage_gfx(&def, NULL);
    ct_effect_release(walker);
    const ct_quad *quad = stage_run(&stage, 1, 250)->quads;
    assert_vec3(quad->center, 0.5f * 6, 2, 0, 1e-5);
    assert_near(quad->right.x, 6, 1e-5);
    assert_argb(quad->color, 0x40FF00FF); /* a tint's alpha counts twice */
    stage_close(&stage);
}

TEST(later_passes_continue_the_nested_effect_unless_it_restarts) {
    const ct_effect *walker = create_walker();
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.span_ms = 500;
    ct_gfx_element container = container_of(walker);
    container.key_points = &key;
    container.repeats = 2;
    for (int restart = 0; restart <= 1; restart++) {
        container.container.restart = restart;
        effect_stage stage = stage_gfx_element(&container, 103);
        assert_near(stage_run(&stage, 7, 100)->quads->center.x, restart ? 0.3 : 0.7, 1e-5);
        assert_int_equal(stage_run(&stage, 3, 100)->quad_count, 0);
        stage_close(&stage);
    }
    ct_effect_release(walker);
}

TEST(nesting_past_sixteen_levels_is_left_out_with_a_warning) {
    const ct_effect *effect = create_walker();
    for (int levels = 2; levels <= 16; levels++) {
        effect = wrap(effect, 1);
        assert_null(ct_effect_warning(effect, 0));
    }
    effect = wrap(effect, 1);
    assert_contains(ct_effect_warning(effect, 0), "nest at most 16");
    ct_effect_release(effect);
}

TEST(containers_cannot_multiply_without_bound) {
    const ct_effect *effect = create_walker();
    while (!ct_effect_warning(effect, 0)) effect = wrap(effect, 3);
    assert_contains(ct_effect_warning(effect, 0), "65536 elements");
    ct_effect_release(effect);
}

TEST(each_particle_carries_its_own_copy_of_the_dummy) {
    const ct_effect *walker = create_walker();
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_POINT_EMITTER), container_of(walker)};
    elements[0].dummy = elements[1].name = "copy";
    elements[0].emitter.rate = 10;
    elements[0].emitter.angle = 0;
    elements[0].emitter.speed = 5;
    elements[0].emitter.scale_min = elements[0].emitter.scale_max = 2;
    elements[1].is_dummy = true;
    ct_gfx_effect def = gfx_of(elements, 2, 103);
    effect_stage stage = stage_gfx(&def, NULL);
    ct_effect_release(walker);
    const ct_draw_list *list = stage_run(&stage, 3, 101);
    assert_int_equal(list->quad_count, 3);
    for (int i = 0; i < 3; i++) {
        float age_s = 0.101f * (float)(3 - i);
        assert_vec3(list->quads[i].center, 2 * age_s, 0, 5 * age_s, 2e-3);
    }
    stage_close(&stage);
}

TEST(a_dummy_that_cannot_be_carried_shows_nothing_and_a_wrong_name_is_ignored) {
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_POINT_EMITTER),
                                 gfx_element_of(CT_GFX_DECAL)};
    elements[0].emitter.burst = 5;
    elements[0].dummy = elements[1].name = "copy";
    for (int is_dummy = 0; is_dummy <= 1; is_dummy++) {
        elements[1].is_dummy = is_dummy;
        ct_gfx_effect def = gfx_of(elements, 2, 103);
        effect_stage stage = stage_gfx(&def, NULL);
        assert_int_equal(stage_run(&stage, 1, 10)->quad_count, is_dummy ? 0 : 6);
        stage_close(&stage);
    }
}

TEST(a_light_takes_its_key_point_and_outlasts_the_fading_of_the_picture) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.position.y = 2;
    key.color = (ct_color){200, 100, 0, 255};
    key.rotation = ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 2);
    ct_gfx_element light = gfx_element_of(CT_GFX_LIGHT);
    light.key_points = &key;
    light.light.type = CT_LIGHT_SPOT;
    for (int version = 0; version <= 103; version += 103) {
        effect_stage stage = stage_gfx_element(&light, version);
        ct_instance_set_alpha(stage.world, stage.instance, 0.03125f, 0);
        const ct_draw_list *list = stage_run(&stage, 1, 10);
        assert_int_equal(list->light_count, 1);
        assert_vec3(list->lights->position, 0, 2, 0, 0);
        assert_vec3(list->lights->direction, 1, 0, 0, 1e-6);
        assert_argb(list->lights->diffuse, version ? 0xFFC86400 : 0xFF060300);
        stage_close(&stage);
    }
}

TEST(a_model_is_handed_over_turning_towards_its_motion) {
    ct_gfx_element model = gfx_element_of(CT_GFX_MODEL);
    model.model.face_motion = true;
    effect_stage stage = stage_gfx_element(&model, 103);
    ct_instance_move(stage.world, stage.instance, ct_vec3_of(3, 0, 0), (ct_quat){0});
    const ct_handover *handover = stage_run(&stage, 1, 40)->handovers;
    assert_int_equal(handover->element->renderer.type, CT_RENDERER_MODEL);
    assert_near(handover->age_ms, 40, 0);
    assert_vec3_near(handover->transform.z, ct_vec3_unit(ct_vec3_of(0.8f, 0, 0.2f)), 1e-5);
    stage_close(&stage);
}

TEST(a_model_proxy_offers_its_speed_track) {
    const ct_gfx_track_channel channel = {1, (ct_gfx_track_key[]){{0, 1}, {100, 0}}, 2};
    ct_gfx_element proxy = gfx_element_of(CT_GFX_MODEL_PROXY);
    proxy.tracks = &(ct_gfx_track){"A3DGFXModelProxy_ModelTickSpeed", "float", 0, &channel, 1};
    proxy.track_count = 1;
    effect_stage stage = stage_gfx_element(&proxy, 123);
    assert_near(stage_run(&stage, 1, 25)->handovers->owner_speed, 0.75, 1e-6);
    stage_close(&stage);
}

TEST(physics_is_handed_over_with_one_warning_that_names_its_type) {
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_PHYSICS_POINTS),
                                 gfx_element_of(CT_GFX_PHYSICS_POINTS)};
    ct_gfx_effect def = gfx_of(elements, 2, 103);
    effect_stage stage = stage_gfx(&def, NULL);
    assert_contains(ct_effect_warning(stage.effect, 0), "physics_points");
    assert_null(ct_effect_warning(stage.effect, 1));
    assert_int_equal(stage_run(&stage, 1, 10)->handover_count, 2);
    stage_close(&stage);
}

static void widen(const ct_element_context *element, float step_ms) {
    *(float *)element->state += ct_element_setting(element->def, "growth", 1) * step_ms;
}

static void draw_bar(const ct_element_context *element, ct_canvas *canvas) {
    ct_quad *quad = ct_canvas_quads(canvas, 1);
    *quad = (ct_quad){.center = element->transform.origin,
                      .right = {*(const float *)element->state, 0, 0},
                      .color = element->color};
}

TEST(a_games_own_element_keeps_its_state_through_a_snapshot) {
    static const ct_element_class bar = {"bar", sizeof(float), .update = widen, .draw = draw_bar};
    ct_gfx_element element = gfx_element_of(CT_GFX_CUSTOM);
    element.custom = (ct_custom_def){"bar", &bar, &(ct_named_number){"growth", 0.5f}, 1};
    effect_stage stage = stage_gfx_element(&element, 0);
    ct_snapshot *snapshot = ct_snapshot_create(stage.world);
    stage_run(&stage, 2, 10);
    assert_int_equal(ct_world_save(stage.world, snapshot, NULL), CT_OK);
    assert_near(stage_run(&stage, 2, 10)->quads->right.x, 20, 0);
    assert_int_equal(ct_world_restore(stage.world, snapshot, NULL), CT_OK);
    assert_near(stage_run(&stage, 0, 0)->quads->right.x, 10, 0);
    ct_snapshot_destroy(snapshot);
    stage_close(&stage);
}

TEST(particles_that_are_copies_of_a_container_are_heard_and_go_when_they_die) {
    ct_gfx_element sound = gfx_element_of(CT_GFX_SOUND);
    sound.sound.def.paths = (const char *[]){"buzz.wav"};
    sound.sound.def.path_count = 1;
    sound.sound.def.loop = sound.sound.def.flat = true;
    ct_gfx_effect inner = gfx_of(&sound, 1, 0);
    const ct_effect *buzz = create_gfx(&inner);
    ct_gfx_element elements[] = {container_of(buzz), gfx_element_of(CT_GFX_POINT_EMITTER)};
    elements[0].name = elements[1].dummy = "fly";
    elements[0].is_dummy = true;
    elements[1].emitter.burst = 20;
    elements[1].emitter.rate = 0;
    elements[1].emitter.life_ms = 1000;
    elements[1].emitter.life_spread = 1;
    ct_gfx_effect def = gfx_of(elements, 2, 0);
    effect_stage stage = stage_gfx(&def, NULL);
    ct_effect_release(buzz);
    stage_run(&stage, 1, 0.01);
    assert_int_equal(ct_world_get_stats(stage.world).voices, 20);
    stage_run(&stage, 10, 50);
    assert_in_range(ct_world_get_stats(stage.world).voices, 2, 18);
    stage_run(&stage, 11, 50);
    assert_int_equal(ct_world_get_stats(stage.world).voices, 0);
    stage_close(&stage);
}

TEST(an_element_that_asks_for_too_much_is_cut_down_with_a_warning) {
    ct_gfx_element elements[] = {
        gfx_element_of(CT_GFX_BOLT),          gfx_element_of(CT_GFX_BOLT),
        gfx_element_of(CT_GFX_LIGHTNING),     gfx_element_of(CT_GFX_EXTENDED_LIGHTNING),
        gfx_element_of(CT_GFX_POINT_EMITTER), gfx_element_of(CT_GFX_POINT_EMITTER),
        gfx_element_of(CT_GFX_TRAIL)};
    const char *said[] = {"too many strokes", "too many strokes",   "are too many",
                          "never shows",      "beyond any emitter", "holds only"};
    elements[0].bolt.circles = elements[1].bolt.strokes = elements[2].lightning.strands = 256;
    elements[2].lightning.segments = 100;
    ct_gfx_key_point key = ct_gfx_key_point_default();
    ct_gfx_controller curve = ct_gfx_controller_default(CT_GFX_CONTROLLER_CURVE);
    curve.points = (ct_vec3[]){{0, 0, 0}, {1, 1, 0}, {2, 0, 0}};
    curve.point_count = 3;
    key.controllers = &curve;
    key.controller_count = 1;
    elements[3].key_points = &key;
    elements[3].lightning.grow = true;
    elements[4].emitter.rate = 2e7f;
    elements[4].emitter.quota = 5;
    elements[5].emitter.burst = 1000000;
    elements[5].dummy = elements[6].name = "streak";
    elements[6].is_dummy = true;
    ct_gfx_effect def = gfx_of(elements, 7, 0);
    const ct_effect *effect = create_gfx(&def);
    for (int i = 0; i < 6; i++) assert_contains(ct_effect_warning(effect, i), said[i]);
    assert_null(ct_effect_warning(effect, 6));
    ct_effect_release(effect);
}

TEST(an_element_with_nothing_to_make_geometry_from_draws_nothing) {
    ct_gfx_element elements[] = {
        gfx_element_of(CT_GFX_GRID_DECAL), gfx_element_of(CT_GFX_GRID_SPRITE),
        gfx_element_of(CT_GFX_MESH_EMITTER), gfx_element_of(CT_GFX_SKELETON_EMITTER),
        gfx_element_of(CT_GFX_LIGHTNING)};
    const ct_grid_vertex line[2] = {0};
    for (int i = 0; i < 2; i++)
        elements[i].grid = (ct_gfx_grid){1 + i, 2 - i, line, 2, .always_draped = true};
    elements[2].emitter.burst = elements[3].emitter.burst = 5;
    elements[4].key_point_count = 0;
    ct_gfx_effect def = gfx_of(elements, 5, 0);
    effect_stage stage = stage_gfx(&def, NULL);
    assert_int_equal(stage_run(&stage, 2, 10)->batch_count, 0);
    stage_close(&stage);
}

static void count_start(const ct_element_context *element) {
    *(float *)element->user += ct_element_setting(element->def, "worth", 0) +
                               ct_element_setting(element->def, "absent", 10);
}

TEST(a_class_starts_once_with_its_settings_and_a_missing_one_gets_a_warning) {
    float total = 0;
    ct_gfx_element elements[] = {gfx_element_of(CT_GFX_CUSTOM), gfx_element_of(CT_GFX_CUSTOM)};
    elements[0].custom = (ct_custom_def){
        "counter", &(ct_element_class){"counter", .start = count_start, .user = &total},
        (ct_named_number[]){{"other", 1}, {"worth", 2}}, 2};
    elements[1].custom.class_name = "unknown";
    ct_gfx_effect def = gfx_of(elements, 2, 0);
    effect_stage stage = stage_gfx(&def, NULL);
    assert_int_equal(stage_run(&stage, 3, 10)->batch_count, 0);
    assert_near(total, 12, 0);
    assert_contains(ct_effect_warning(stage.effect, 0), "no element class \"unknown\"");
    const ct_element_def sprite = ct_element_default();
    assert_near(ct_element_setting(&sprite, "worth", 5), 5, 0);
    stage_close(&stage);
}

TEST(a_nested_effect_is_silent_before_it_begins_beyond_its_distance_and_once_it_is_over) {
    ct_gfx_key_point key = ct_gfx_key_point_default();
    key.span_ms = 100;
    ct_gfx_element sound = gfx_element_of(CT_GFX_SOUND);
    sound.key_points = &key;
    sound.sound.def =
        (ct_sound_def){(const char *[]){"hum.wav"}, 1, true, true, 80, .volume_max = 80};
    ct_gfx_effect inner = gfx_of(&sound, 1, 0);
    for (int far = 0; far < 2; far++) {
        ct_gfx_element container = container_of(create_gfx(&inner));
        container.start_ms = 100;
        container.max_distance = far ? 1 : 0;
        effect_stage stage = stage_gfx_element(&container, 0);
        ct_effect_release(container.container.nested.effect);
        for (int now_ms = 70; now_ms < 400; now_ms += 70) {
            stage_run(&stage, 1, 70);
            if (now_ms == 210) continue; /* within a step of its end */
            assert_int_equal(ct_world_get_stats(stage.world).voices, !far && now_ms == 140);
        }
        stage_close(&stage);
    }
}

TEST(only_the_outermost_effect_skips_ahead) {
    ct_gfx_effect inner = walker_of();
    inner.skip_ms = 700;
    ct_gfx_element container = container_of(create_gfx(&inner));
    ct_gfx_effect def = gfx_of(&container, 1, 0);
    def.skip_ms = 500;
    effect_stage stage = stage_gfx(&def, NULL);
    assert_near(stage_run(&stage, 0, 0)->quads->center.x, 0.5, 0.051);
    stage_close(&stage);
    inner.skip_ms = 9000;
    stage = stage_gfx(&inner, NULL);
    assert_false(ct_instance_exists(stage.world, stage.instance));
    stage_close(&stage);
    ct_effect_release(container.container.nested.effect);
}

RUN_TESTS(
    cmocka_unit_test(a_container_passes_on_place_scale_speed_and_colour),
    cmocka_unit_test(later_passes_continue_the_nested_effect_unless_it_restarts),
    cmocka_unit_test(nesting_past_sixteen_levels_is_left_out_with_a_warning),
    cmocka_unit_test(containers_cannot_multiply_without_bound),
    cmocka_unit_test(each_particle_carries_its_own_copy_of_the_dummy),
    cmocka_unit_test(a_dummy_that_cannot_be_carried_shows_nothing_and_a_wrong_name_is_ignored),
    cmocka_unit_test(a_light_takes_its_key_point_and_outlasts_the_fading_of_the_picture),
    cmocka_unit_test(a_model_is_handed_over_turning_towards_its_motion),
    cmocka_unit_test(a_model_proxy_offers_its_speed_track),
    cmocka_unit_test(physics_is_handed_over_with_one_warning_that_names_its_type),
    cmocka_unit_test(a_games_own_element_keeps_its_state_through_a_snapshot),
    cmocka_unit_test(particles_that_are_copies_of_a_container_are_heard_and_go_when_they_die),
    cmocka_unit_test(an_element_that_asks_for_too_much_is_cut_down_with_a_warning),
    cmocka_unit_test(an_element_with_nothing_to_make_geometry_from_draws_nothing),
    cmocka_unit_test(a_class_starts_once_with_its_settings_and_a_missing_one_gets_a_warning),
    cmocka_unit_test(
        a_nested_effect_is_silent_before_it_begins_beyond_its_distance_and_once_it_is_over),
    cmocka_unit_test(only_the_outermost_effect_skips_ahead))
