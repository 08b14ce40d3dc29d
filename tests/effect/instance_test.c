#include "support/effect_stage.h"

#include "cantrip/actor.h"
#include "cantrip/event.h"
#include "cantrip/profile.h"
#include "skill/stand_in.h"
#include "support/counting_allocator.h"

static effect_stage stage_sprite(void) {
    ct_element_def sprite = element_of(CT_RENDERER_SPRITE);
    return stage_element(&sprite);
}

/* Its particles live for a minute. */
static ct_element_def emitter_of(float rate) {
    ct_element_def element = ct_element_default();
    element.spawn.rate = ct_constant(rate);
    element.spawn.duration_ms = CT_ENDLESS;
    element.life_ms = ct_constant(60000);
    return element;
}

static const ct_event *find_event(const ct_world *world, ct_event_type type) {
    ct_events events = ct_world_events(world);
    for (int i = 0; i < events.count; i++) {
        if (events.items[i].type == type) return &events.items[i];
    }
    return NULL;
}

TEST(a_fade_is_linear_and_ends_with_an_event) {
    effect_stage stage = stage_sprite();
    ct_instance_fade_out(stage.world, stage.instance, 1000, 200);
    assert_int_equal(stage_run(&stage, 2, 100)->quads->color.a, 255);
    assert_int_equal(stage_run(&stage, 9, 100)->quads->color.a, 25);
    assert_null(find_event(stage.world, CT_EVENT_EFFECT_END));
    assert_int_equal(stage_run(&stage, 1, 100)->quad_count, 0);
    assert_int_equal(find_event(stage.world, CT_EVENT_EFFECT_END)->instance.id, stage.instance.id);
    stage_close(&stage);
}

TEST(a_fade_drops_some_elements_and_stops_some_emitters) {
    ct_element_def elements[] = {element_of(CT_RENDERER_SPRITE), emitter_of(10), emitter_of(10)};
    elements[0].on_fade = CT_FADE_VANISH;
    elements[1].on_fade = CT_FADE_STOP;
    elements[2].on_fade = CT_FADE_CONTINUE;
    ct_effect_def def = effect_of(elements, 3);
    effect_stage stage = stage_effect(&def, NULL);
    assert_int_equal(stage_run(&stage, 2, 101)->quad_count, 1 + 2 + 2);
    ct_instance_fade_out(stage.world, stage.instance, 5000, 0);
    assert_int_equal(stage_run(&stage, 2, 101)->quad_count, 0 + 2 + 4);
    ct_instance_stop_emitting(stage.world, stage.instance);
    assert_int_equal(stage_run(&stage, 2, 101)->quad_count, 0 + 2 + 4);
    stage_close(&stage);
}

TEST(alpha_moves_linearly_and_a_tint_multiplies) {
    effect_stage stage = stage_sprite();
    ct_instance_set_tint(stage.world, stage.instance, (ct_color){255, 51, 0, 255});
    ct_instance_set_alpha(stage.world, stage.instance, 0.5f, 400);
    assert_argb(stage_run(&stage, 2, 100)->quads->color, 0xBFFF3300);
    assert_argb(stage_run(&stage, 5, 100)->quads->color, 0x7FFF3300);
    stage_close(&stage);
}

TEST(a_paused_instance_is_drawn_and_does_not_age) {
    ct_element_def emitter = emitter_of(10);
    effect_stage stage = stage_element(&emitter);
    stage_run(&stage, 2, 101);
    ct_instance_set_paused(stage.world, stage.instance, true);
    assert_int_equal(stage_run(&stage, 20, 101)->quad_count, 2);
    ct_instance_set_paused(stage.world, stage.instance, false);
    ct_instance_set_speed(stage.world, stage.instance, 3);
    assert_int_equal(stage_run(&stage, 1, 101)->quad_count, 5);
    stage_close(&stage);
}

TEST(a_stale_id_does_not_reach_the_instance_that_took_its_place) {
    effect_stage stage = stage_sprite();
    ct_instance_stop(stage.world, stage.instance);
    ct_instance next =
        ct_effect_start(stage.world, &(ct_instance_def){.effect = stage.effect}, NULL);
    ct_instance_stop(stage.world, stage.instance);
    ct_instance_stop(stage.world, (ct_instance){0});
    assert_false(ct_instance_exists(stage.world, stage.instance));
    assert_true(ct_instance_exists(stage.world, next));
    stage_close(&stage);
}

TEST(an_attached_instance_is_never_a_frame_behind_and_fades_when_its_actor_goes) {
    effect_stage stage = stage_sprite();
    ct_instance_stop(stage.world, stage.instance);
    ct_actor actor = ct_actor_create(stage.world, &(ct_actor_def){0});
    ct_instance_def def = {
        .effect = stage.effect, .actor = actor, .anchor.fallback = CT_FALLBACK_FEET};
    ct_instance attached = ct_effect_start(stage.world, &def, NULL);
    for (int x = 1; x <= 3; x++) {
        ct_actor_move(stage.world, actor, ct_vec3_of((float)x, 0, 0), (ct_quat){0});
        assert_vec3(stage_run(&stage, 1, 16)->quads->center, (float)x, 0, 0, 0);
    }
    ct_actor_destroy(stage.world, actor);
    assert_in_range(stage_run(&stage, 1, 100)->quads->color.a, 100, 200);
    stage_run(&stage, 3, 100);
    assert_false(ct_instance_exists(stage.world, attached));
    stage_close(&stage);
}

TEST(a_full_pool_sheds_only_what_is_less_important_and_counts_it) {
    ct_element_def sprite = element_of(CT_RENDERER_SPRITE);
    ct_effect_def def = effect_of(&sprite, 1);
    effect_stage stage = stage_effect(&def, &(ct_world_def){.capacity.instances = 2});
    ct_instance_def start = {.effect = stage.effect, .importance = -1};
    ct_instance minor = ct_effect_start(stage.world, &start, NULL);
    ct_error error = {0};
    assert_int_equal(ct_effect_start(stage.world, &start, &error).id, 0);
    assert_int_equal(error.code, CT_ERROR_FULL);
    start.importance = 2;
    assert_true(ct_effect_start(stage.world, &start, NULL).id != 0);
    assert_false(ct_instance_exists(stage.world, minor));
    assert_true(ct_instance_exists(stage.world, stage.instance));
    assert_int_equal(ct_world_get_stats(stage.world).shed_instances, 2);
    stage_close(&stage);
}

TEST(a_parameter_reaches_the_element_of_that_name) {
    ct_element_def elements[] = {element_of(CT_RENDERER_SPRITE), element_of(CT_RENDERER_SPRITE)};
    ct_keyframe key = ct_keyframe_default();
    key.duration_ms = 1000;
    ct_module_def timeline = ct_module_default(CT_MODULE_KEYFRAMES);
    timeline.keyframes.keys = &key;
    timeline.keyframes.key_count = timeline.keyframes.loops = 1;
    for (int i = 0; i < 2; i++) elements[i].modules = &timeline, elements[i].module_count = 1;
    elements[1].name = "short";
    ct_effect_def def = effect_of(elements, 2);
    effect_stage stage = stage_effect(&def, NULL);
    const ct_parameter_value span = {.number = 50};
    assert_int_equal(ct_instance_set_parameter(stage.world, stage.instance, "Short",
                                               CT_PARAMETER_FIRST_SPAN, &span),
                     0);
    assert_int_equal(ct_instance_set_parameter(stage.world, stage.instance, "short",
                                               CT_PARAMETER_FIRST_SPAN, &span),
                     1);
    assert_int_equal(stage_run(&stage, 1, 60)->quad_count, 1);
    stage_close(&stage);
}

TEST(numbers_that_are_not_finite_are_refused) {
    effect_stage stage = stage_sprite();
    ct_error error = {0};
    ct_instance_def def = {.effect = stage.effect, .position = {NAN, 0, 0}};
    assert_int_equal(ct_effect_start(stage.world, &def, &error).id, 0);
    assert_contains(error.message, "finite");
    ct_instance_move(stage.world, stage.instance, ct_vec3_of(INFINITY, 0, 0),
                     (ct_quat){NAN, 0, 0, 0});
    ct_instance_set_scale(stage.world, stage.instance, NAN);
    const ct_quad *quad = stage_run(&stage, 1, NAN)->quads;
    assert_true(ct_vec3_is_finite(quad->center) && ct_vec3_is_finite(quad->right));
    stage_close(&stage);
}

/* The camera is 10 m away, so the shake is at three quarters of its strength. */
static effect_stage stage_shake(int period_ms, ct_damping damping) {
    ct_element_def element = element_of(CT_RENDERER_SHAKE);
    element.renderer.shake = (ct_shake_def){.direction = CT_SHAKE_VERTICAL,
                                            .end_ms = 1000,
                                            .noise = {64, 2, 10, 0.5f, .octaves = 2},
                                            .period_ms = period_ms,
                                            .damping = damping,
                                            .reach = 40,
                                            .weaker_with_distance = true};
    return stage_element(&element);
}

static float shake_after(effect_stage *stage, double step_ms) {
    ct_world_step(stage->world, step_ms);
    const ct_event *event = find_event(stage->world, CT_EVENT_SHAKE);
    return event ? event->shake.offset.y : NAN;
}

TEST(a_periodic_shake_is_a_sine_damped_each_half_period) {
    effect_stage stage = stage_shake(400, CT_DAMPING_LINEAR);
    assert_near(shake_after(&stage, 100), 1.5, 1e-5);
    assert_near(shake_after(&stage, 100), 0, 1e-5);
    assert_near(shake_after(&stage, 100), -1.5 * 0.7, 1e-5);
    assert_true(isnan(shake_after(&stage, 701)));
    stage_close(&stage);
}

TEST(a_shake_with_no_period_jolts_on_every_other_tick) {
    effect_stage stage = stage_shake(0, CT_DAMPING_NONE);
    for (int i = 0; i < 10; i++) {
        assert_near(shake_after(&stage, 17), 0, 0);
        float jolt = shake_after(&stage, 17);
        assert_true(jolt > 0 && jolt <= 1.5f);
    }
    stage_close(&stage);
}

/* With a period of 400 ms, the third quarter's peak has been damped once, at 300 ms. */
TEST(a_shake_is_damped_as_its_window_says) {
    const struct {
        ct_damping damping;
        double calm_ms, start_ms, end_ms, damped;
    } cases[] = {{CT_DAMPING_QUADRATIC, 0, 0, 1000, 0.49},
                 {CT_DAMPING_LINEAR, 0, 0, CT_ENDLESS, 1},
                 {CT_DAMPING_LINEAR, 600, 0, CT_ENDLESS, 0.5},
                 {CT_DAMPING_NONE, 0, 400, 1000, NAN}};
    for (int i = 0; i < 8; i++) {
        ct_element_def element = element_of(CT_RENDERER_SHAKE);
        element.renderer.shake = (ct_shake_def){CT_SHAKE_ALONG_VIEW,
                                                cases[i / 2].start_ms,
                                                cases[i / 2].end_ms,
                                                {64, 2, 10, 0.5f, .octaves = 2},
                                                400,
                                                cases[i / 2].damping,
                                                cases[i / 2].calm_ms,
                                                .reach = 40};
        effect_stage stage = stage_element(&element);
        ct_instance_stop(stage.world, stage.instance);
        ct_effect_start(stage.world, &(ct_instance_def){stage.effect, .no_shake = i % 2}, NULL);
        stage_run(&stage, 1, 0);
        stage_run(&stage, 3, 100);
        const ct_event *event = find_event(stage.world, CT_EVENT_SHAKE);
        assert_int_equal(event != NULL, i % 2 == 0 && !isnan(cases[i / 2].damped));
        if (event) assert_vec3(event->shake.offset, 0, 0, -2 * (float)cases[i / 2].damped, 1e-5);
        stage_close(&stage);
    }
}

TEST(an_effect_is_superseded_once_never_in_a_circle_and_keeps_its_age) {
    ct_element_def element = element_of(CT_RENDERER_OWNER);
    effect_stage stage = stage_element(&element);
    stage_run(&stage, 1, 60000);
    const ct_effect *later[2];
    for (int i = 0; i < 2; i++) {
        element.material.layer = i + 1;
        ct_effect_def def = effect_of(&element, 1);
        later[i] = create_effect(&def);
        ct_effect_supersede(stage.effect, later[i]);
    }
    ct_effect_supersede(later[0], stage.effect);
    ct_effect_supersede(NULL, stage.effect);
    const ct_handover *shown = stage_run(&stage, 1, 10)->handovers;
    assert_int_equal(shown->element->material.layer, 1);
    assert_near(shown->age_ms, 60010, 1e-3);
    for (int i = 0; i < 2; i++) ct_effect_release(later[i]);
    stage_close(&stage);
}

TEST(importance_beyond_the_range_counts_as_its_end) {
    ct_element_def element = element_of(CT_RENDERER_SPRITE);
    ct_effect_def def = effect_of(&element, 1);
    effect_stage stage = stage_effect(&def, &(ct_world_def){.capacity.instances = 1});
    ct_instance_stop(stage.world, stage.instance);
    const int importance[] = {-9, -2, 2, 9};
    for (int i = 0; i < 4; i++) {
        ct_instance_def start = {stage.effect, .importance = importance[i]};
        assert_int_equal(ct_effect_start(stage.world, &start, NULL).id != 0, i % 2 == 0);
    }
    stage_close(&stage);
}

TEST(an_effect_that_stands_still_never_ends_unless_it_is_empty) {
    ct_element_def element = element_of(CT_RENDERER_SPRITE);
    ct_effect_def def = effect_of(&element, 1);
    element.life_ms = ct_constant(1);
    def.speed = 0;
    for (def.element_count = 0; def.element_count < 2; def.element_count++) {
        const ct_effect *effect = create_effect(&def);
        assert_near(ct_effect_duration_ms(effect), def.element_count ? CT_ENDLESS : 0, 0);
        ct_effect_release(effect);
    }
}

TEST(emission_resumes_at_its_rate_without_making_up_for_the_pause) {
    ct_element_def emitter = emitter_of(10);
    effect_stage stage = stage_element(&emitter);
    assert_int_equal(stage_run(&stage, 3, 101)->quad_count, 3);
    ct_instance_stop_emitting(stage.world, stage.instance);
    assert_int_equal(stage_run(&stage, 20, 101)->quad_count, 3);
    ct_instance_resume_emitting(stage.world, stage.instance);
    assert_int_equal(stage_run(&stage, 4, 101)->quad_count, 7);
    stage_close(&stage);
}

TEST(a_nested_emitter_resumes_even_after_its_last_particle_has_died) {
    ct_element_def emitter = emitter_of(10), host = element_of(CT_RENDERER_EFFECT);
    emitter.life_ms = ct_constant(500);
    ct_effect_def inner = effect_of(&emitter, 1);
    host.renderer.effect.nested.effect = create_effect(&inner);
    effect_stage stage = stage_element(&host);
    ct_effect_release(host.renderer.effect.nested.effect);
    stage_run(&stage, 3, 101);
    ct_instance_stop_emitting(stage.world, stage.instance);
    assert_int_equal(stage_run(&stage, 20, 101)->quad_count, 0);
    ct_instance_resume_emitting(stage.world, stage.instance);
    assert_int_equal(stage_run(&stage, 2, 101)->quad_count, 2);
    stage_close(&stage);
}

/* It makes `power` particles in each 100 ms. */
static const ct_effect *create_powered(const ct_named_number *parameters, int count) {
    ct_element_def emitter = emitter_of(10);
    emitter.spawn.rate.parameter = "power";
    ct_effect_def def = effect_of(&emitter, 1);
    def.parameters = parameters;
    def.parameter_count = count;
    return create_effect(&def);
}

TEST(a_number_is_set_by_its_exact_name_for_one_instance) {
    effect_stage stage = stage_created(create_powered(&(ct_named_number){"power", 1}, 1), NULL);
    ct_effect_start(stage.world, &(ct_instance_def){.effect = stage.effect}, NULL);
    stage_run(&stage, 1, 0);
    assert_true(ct_instance_set_number(stage.world, stage.instance, "power", 5));
    assert_false(ct_instance_set_number(stage.world, stage.instance, "Power", 9));
    assert_false(ct_instance_set_number(stage.world, stage.instance, NULL, 9));
    assert_false(ct_instance_set_number(stage.world, stage.instance, "power", NAN));
    assert_false(ct_instance_set_number(stage.world, (ct_instance){0}, "power", 9));
    assert_int_equal(stage_run(&stage, 1, 101)->quad_count, 5 + 1);
    stage_close(&stage);
}

TEST(a_number_goes_back_with_either_kind_of_snapshot) {
    for (int whole = 0; whole < 2; whole++) {
        effect_stage stage = stage_created(create_powered(&(ct_named_number){"power", 1}, 1), NULL);
        ct_snapshot *snapshot = ct_snapshot_create(stage.world);
        ct_instance_set_number(stage.world, stage.instance, "power", 3);
        (whole ? ct_world_save : ct_world_save_gameplay)(stage.world, snapshot, NULL);
        ct_instance_set_number(stage.world, stage.instance, "power", 50);
        ct_world_restore(stage.world, snapshot, NULL);
        assert_int_equal(stage_run(&stage, 1, 101)->quad_count, 3);
        ct_snapshot_destroy(snapshot);
        stage_close(&stage);
    }
}

TEST(a_number_that_was_set_outlasts_a_reload_and_a_default_does_not) {
    for (int set = 0; set < 2; set++) {
        effect_stage stage = stage_created(create_powered(&(ct_named_number){"power", 1}, 1), NULL);
        if (set) ct_instance_set_number(stage.world, stage.instance, "power", 3);
        const ct_effect *newer = create_powered((ct_named_number[]){{"heat", 7}, {"power", 2}}, 2);
        ct_effect_supersede(stage.effect, newer);
        ct_effect_release(newer);
        assert_int_equal(stage_run(&stage, 1, 101)->quad_count, set ? 3 : 2);
        stage_close(&stage);
    }
}

TEST(numbers_set_while_an_effect_loads_reach_it) {
    static const char *const NAMES[] = {"a", "b", "c", "d", "e", "f", "g", "power", "too many"};
    effect_stage stage = stage_created(ct_stand_in_effect(1, NULL, NULL), NULL);
    for (int i = 0; i < 9; i++)
        assert_int_equal(ct_instance_set_number(stage.world, stage.instance, NAMES[i], 9), i < 8);
    assert_true(ct_instance_set_number(stage.world, stage.instance, "power", 3));
    stage_run(&stage, 1, 101);
    const ct_effect *loaded = create_powered(&(ct_named_number){"power", 1}, 1);
    ct_effect_supersede(stage.effect, loaded);
    ct_effect_release(loaded);
    assert_int_equal(stage_run(&stage, 1, 101)->quad_count, 6);
    stage_close(&stage);
}

TEST(a_number_that_asks_for_more_than_the_budget_is_thinned_to_it) {
    effect_stage stage = stage_created(create_powered(&(ct_named_number){"power", 1}, 1),
                                       &(ct_world_def){.capacity.particles = 1000});
    ct_instance_set_number(stage.world, stage.instance, "power", 3e38f);
    assert_in_range(stage_run(&stage, 20, 100)->quad_count, 1, 1001);
    stage_close(&stage);
}

TEST(costs_count_the_particles_that_a_restore_brings_back) {
    ct_element_def emitter = emitter_of(10);
    effect_stage stage = stage_element(&emitter);
    ct_snapshot *snapshot = ct_snapshot_create(stage.world);
    stage_run(&stage, 3, 101);
    ct_world_save(stage.world, snapshot, NULL);
    stage_run(&stage, 3, 101);
    ct_world_restore(stage.world, snapshot, NULL);
    assert_int_equal(ct_world_effect_costs(stage.world).items->particles, 3);
    ct_snapshot_destroy(snapshot);
    stage_close(&stage);
}

TEST(an_effect_plays_after_a_restore_that_ran_out_of_memory) {
    for (int failing = 1; failing < 100; failing++) {
        allocation_counts memory = {0};
        ct_element_def emitter = emitter_of(10), sprite = element_of(CT_RENDERER_SPRITE);
        ct_effect_def defs[] = {effect_of(&sprite, 1), effect_of(&emitter, 1)};
        effect_stage stage =
            stage_effect(defs, &(ct_world_def){.allocator = counting_allocator(&memory)});
        const ct_effect *other = create_effect(&defs[1]);
        ct_effect_start(stage.world, &(ct_instance_def){.effect = other}, NULL);
        ct_effect_release(other);
        ct_snapshot *snapshot = ct_snapshot_create(stage.world);
        ct_world_save(stage.world, snapshot, NULL);
        ct_instance_stop(stage.world, stage.instance);
        memory.fail_at = memory.made + failing;
        const bool restored = ct_world_restore(stage.world, snapshot, NULL) == CT_OK;
        memory.fail_at = 0;
        ct_effect_start(stage.world, &(ct_instance_def){.effect = stage.effect}, NULL);
        assert_int_equal(stage_run(&stage, 1, 0)->quad_count, 1 + restored);
        ct_snapshot_destroy(snapshot);
        stage_close(&stage);
    }
}

RUN_TESTS(
    cmocka_unit_test(numbers_set_while_an_effect_loads_reach_it),
    cmocka_unit_test(costs_count_the_particles_that_a_restore_brings_back),
    cmocka_unit_test(an_effect_plays_after_a_restore_that_ran_out_of_memory),
    cmocka_unit_test(emission_resumes_at_its_rate_without_making_up_for_the_pause),
    cmocka_unit_test(a_nested_emitter_resumes_even_after_its_last_particle_has_died),
    cmocka_unit_test(a_number_is_set_by_its_exact_name_for_one_instance),
    cmocka_unit_test(a_number_goes_back_with_either_kind_of_snapshot),
    cmocka_unit_test(a_number_that_was_set_outlasts_a_reload_and_a_default_does_not),
    cmocka_unit_test(a_number_that_asks_for_more_than_the_budget_is_thinned_to_it),
    cmocka_unit_test(a_fade_is_linear_and_ends_with_an_event),
    cmocka_unit_test(a_fade_drops_some_elements_and_stops_some_emitters),
    cmocka_unit_test(alpha_moves_linearly_and_a_tint_multiplies),
    cmocka_unit_test(a_paused_instance_is_drawn_and_does_not_age),
    cmocka_unit_test(a_stale_id_does_not_reach_the_instance_that_took_its_place),
    cmocka_unit_test(an_attached_instance_is_never_a_frame_behind_and_fades_when_its_actor_goes),
    cmocka_unit_test(a_full_pool_sheds_only_what_is_less_important_and_counts_it),
    cmocka_unit_test(a_parameter_reaches_the_element_of_that_name),
    cmocka_unit_test(numbers_that_are_not_finite_are_refused),
    cmocka_unit_test(a_periodic_shake_is_a_sine_damped_each_half_period),
    cmocka_unit_test(a_shake_with_no_period_jolts_on_every_other_tick),
    cmocka_unit_test(a_shake_is_damped_as_its_window_says),
    cmocka_unit_test(an_effect_is_superseded_once_never_in_a_circle_and_keeps_its_age),
    cmocka_unit_test(importance_beyond_the_range_counts_as_its_end),
    cmocka_unit_test(an_effect_that_stands_still_never_ends_unless_it_is_empty))
