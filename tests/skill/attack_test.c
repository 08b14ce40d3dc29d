#include "support/firing_range.h"

static const ct_vec3 ahead = {0, 0, 10};

static void open_default(void) {
    ct_skill_def def = ct_skill_default();
    range_open(&def, ahead);
}

static double time_of(ct_event_type type) {
    return range_event(type, 0)->time_ms;
}

static double damage_delay_of_a_cast(void) {
    range_cast((ct_cast_def){0});
    range_finish(1);
    return time_of(CT_EVENT_DAMAGE) - time_of(CT_EVENT_FIRE);
}

TEST(every_change_is_reported_in_order_with_the_games_tag) {
    static const ct_event_type expected[] = {
        CT_EVENT_CAST, CT_EVENT_SIGNAL, CT_EVENT_FIRE,     CT_EVENT_WAIT,      CT_EVENT_FLYING,
        CT_EVENT_HIT,  CT_EVENT_DAMAGE, CT_EVENT_FINISHED, CT_EVENT_ATTACK_END};
    ct_skill_def def = ct_skill_default();
    range_open_in((ct_world_def){0}, &def, ahead);
    ct_attack attack = range_cast((ct_cast_def){.tag = 77});
    range_finish(30);
    assert_int_equal(range.log_count, 9);
    for (int i = 0; i < 9; i++) {
        const ct_event *event = &range.log[i].event;
        assert_int_equal(event->type, expected[i]);
        assert_true(event->tag == 77 && event->attack.id == attack.id);
        assert_true(event->caster.id == range.caster.id);
        assert_int_equal(event->serial, event->type < CT_EVENT_CAST);
    }
    assert_false(ct_attack_exists(range.world, attack));
}

TEST(an_attack_fires_200_ms_after_its_signal_at_any_step_rate) {
    for (int rate = 15; rate <= 240; rate *= 4) {
        open_default();
        ct_attack attack = range_cast((ct_cast_def){.wait_for_signal = true});
        range_step(1000.0 / rate, rate);
        ct_attack_signal(range.world, attack);
        range_finish(1000.0 / rate);
        assert_near(time_of(CT_EVENT_FIRE), 1200, 0.002);
    }
}

TEST(an_unsignalled_attack_fires_and_deals_its_damage_past_3500_ms) {
    open_default();
    range_cast((ct_cast_def){.wait_for_signal = true});
    range_finish(100);
    assert_near(time_of(CT_EVENT_FIRE), 3600, 0);
    assert_near(time_of(CT_EVENT_DAMAGE), 3600, 0);
    assert_int_equal(range_event(CT_EVENT_FIRE, 0)->event.cause, CT_CAUSE_TIMEOUT);
    assert_int_equal(range_count(CT_EVENT_HIT), 1);
}

TEST(only_retort_aura_and_beat_back_signal_at_once) {
    for (uint32_t bit = 1; bit <= 0x10000; bit *= 2) {
        open_default();
        ct_target target = {.actor = range.target, .modifiers = bit};
        range_cast((ct_cast_def){.targets = &target, .target_count = 1, .wait_for_signal = true});
        range_step(1, 1);
        assert_int_equal(range_count(CT_EVENT_SIGNAL),
                         bit == 0x20 || bit == 0x1000 || bit == 0x4000);
    }
}

TEST(a_new_attack_signals_its_casters_waiting_ones_and_no_others) {
    open_default();
    ct_attack first = range_cast((ct_cast_def){.wait_for_signal = true});
    range_cast((ct_cast_def){.caster = range.target, .wait_for_signal = true});
    ct_attack second = range_cast((ct_cast_def){.wait_for_signal = true});
    range_step(1, 1);
    assert_int_equal(range_count(CT_EVENT_SIGNAL), 1);
    assert_true(range_event(CT_EVENT_SIGNAL, 0)->event.attack.id == first.id);
    ct_actor_signal(range.world, range.caster);
    range_step(1, 1);
    assert_int_equal(range_count(CT_EVENT_SIGNAL), 2);
    assert_true(range_event(CT_EVENT_SIGNAL, 1)->event.attack.id == second.id);
}

TEST(a_dead_casters_attack_does_not_wait) {
    open_default();
    ct_actor_destroy(range.world, range.caster);
    range_cast((ct_cast_def){.wait_for_signal = true});
    range_finish(100);
    assert_near(time_of(CT_EVENT_FIRE), 200, 0);
}

TEST(damage_comes_after_50_ms_a_metre_and_at_least_10) {
    ct_skill_def def = ct_skill_default();
    range_open(&def, ct_vec3_of(0, 0, 7.019f));
    assert_near(damage_delay_of_a_cast(), 350, 0);
    range_open(&def, ct_vec3_of(0, 0, 0.1f));
    assert_near(damage_delay_of_a_cast(), 10, 0);
    range_open(&def, ahead);
    ct_actor_destroy(range.world, range.target);
    assert_near(damage_delay_of_a_cast(), 1000, 0);
    def.flight_ms = 0;
    range_open(&def, ahead);
    assert_near(damage_delay_of_a_cast(), 1, 0);
}

TEST(a_cast_with_no_skill_shows_nothing_but_times_its_damage) {
    range_open(NULL, ahead);
    assert_near(damage_delay_of_a_cast(), 500, 0);
    assert_int_equal(range_count(CT_EVENT_WAIT), 0);
}

TEST(plain_attacks_take_10_and_700_ms_at_any_distance) {
    ct_skill_def melee = ct_skill_melee(NULL, NULL), ranged = ct_skill_ranged(NULL, NULL);
    range_open(&melee, ahead);
    assert_near(damage_delay_of_a_cast(), 10, 0);
    assert_near(time_of(CT_EVENT_HIT), 210.5, 0.5);
    range_open(&ranged, ct_vec3_of(0, 0, 35));
    assert_near(damage_delay_of_a_cast(), 700, 0);
    assert_near(time_of(CT_EVENT_HIT), 900.5, 0.5);
}

TEST(time_left_over_from_firing_does_not_count_towards_the_damage) {
    open_default();
    range_cast((ct_cast_def){0});
    range_step(10000, 1);
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 0);
    range_finish(100);
    assert_near(time_of(CT_EVENT_DAMAGE), 10500, 0);
}

TEST(a_target_added_late_takes_damage_and_gets_a_shot_only_before_firing) {
    open_default();
    ct_attack attack = range_cast((ct_cast_def){0});
    ct_target early = {.actor = range_add_actor(ahead), .damage = 5};
    ct_target late = {.actor = range_add_actor(ct_vec3_of(1, 2, 3)), .damage = 6, .modifiers = 16};
    assert_int_equal(ct_attack_add_target(range.world, attack, &early, NULL), CT_OK);
    range_step(100, 3);
    assert_int_equal(ct_attack_add_target(range.world, attack, &late, NULL), CT_OK);
    range_step(100, 4);
    assert_true(ct_attack_exists(range.world, attack));
    assert_int_equal(ct_attack_add_target(range.world, attack, &late, NULL), CT_ERROR_NOT_FOUND);

    assert_int_equal(range_count(CT_EVENT_WAIT), 2);
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 3);
    const ct_event *damage = &range_event(CT_EVENT_DAMAGE, 2)->event;
    assert_true(damage->target.id == late.actor.id && damage->damage == 6 &&
                damage->modifiers == 16);
    assert_vec3(damage->position, 1, 2, 3, 0);
}

TEST(a_cast_joins_only_the_same_casters_skill_and_section) {
    open_default();
    ct_cast_def def = {.join = true, .skill_id = 9, .section = 1, .wait_for_signal = true};
    ct_attack first = range_cast(def);
    def.target = range_add_actor(ahead);
    assert_true(range_cast(def).id == first.id);
    range_step(1, 1);
    assert_int_equal(range_count(CT_EVENT_SIGNAL), 0);
    def.section = 2;
    assert_true(range_cast(def).id != first.id);
    range_finish(50);
    assert_int_equal(range_count(CT_EVENT_FIRE), 2);
    assert_int_equal(range_count(CT_EVENT_HIT), 3);
}

TEST(a_cancelled_attack_never_hits_or_damages_and_leaves_others_alone) {
    for (int steps = 0; steps < 6; steps++) {
        ct_skill_def def = ct_skill_default();
        def.cluster = (ct_cluster_def){.count = 3, .interval_ms = 100};
        def.fly.effect.effect = range_effect(CT_ENDLESS, 1);
        range_open(&def, ahead);
        ct_attack doomed = range_cast((ct_cast_def){.tag = 1});
        range_cast((ct_cast_def){.tag = 2});
        range_step(100, steps);
        ct_attack_cancel(range.world, doomed);
        ct_attack_cancel(range.world, doomed);
        range_finish(100);
        assert_int_equal(range_count(CT_EVENT_HIT), 3);
        assert_int_equal(range_count(CT_EVENT_DAMAGE), 1);
        assert_int_equal(range_count(CT_EVENT_FINISHED), range_count(CT_EVENT_WAIT));
        assert_int_equal(range_event(CT_EVENT_ATTACK_END, 0)->event.cause, CT_CAUSE_CANCELLED);
        assert_int_equal(ct_world_get_stats(range.world).instances, 0);
    }
}

TEST(a_paused_attack_holds_its_countdowns_shots_and_effects) {
    ct_skill_def def = ct_skill_default();
    def.fly.effect.effect = range_effect(CT_ENDLESS, 1);
    range_open(&def, ahead);
    ct_attack attack = range_cast((ct_cast_def){0});
    range_step(100, 4);
    ct_attack_set_paused(range.world, attack, true);
    range_step(1000, 5);
    ct_handover shown;
    range_showing(def.fly.effect.effect, &shown);
    assert_near(shown.age_ms, 200, 1e-3);
    assert_vec3(range_shot(1).position, 0, 0, 4, 1e-5);
    ct_attack_set_paused(range.world, attack, false);
    range_finish(40);
    assert_near(time_of(CT_EVENT_HIT), 5720, 0);
    assert_near(time_of(CT_EVENT_DAMAGE), 5720, 0);
}

TEST(a_time_scale_stretches_one_cast_and_its_effects) {
    ct_skill_def def = ct_skill_default();
    def.fly.effect.effect = range_effect(CT_ENDLESS, 1);
    range_open(&def, ahead);
    ct_attack attack = range_cast((ct_cast_def){.time_scale = 0.5f});
    range_step(100, 6);
    assert_near(time_of(CT_EVENT_FIRE), 400, 0);
    assert_vec3(range_shot(1).position, 0, 0, 2, 1e-5);
    ct_attack_set_time_scale(range.world, attack, 2);
    range_step(100, 1);
    assert_vec3(range_shot(1).position, 0, 0, 6, 1e-5);
    ct_handover shown;
    range_showing(def.fly.effect.effect, &shown);
    assert_near(shown.age_ms, 300, 1e-3);
}

TEST(fading_and_modifier_effects_keep_their_attacks_time) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    const ct_effect *fly = range_effect(CT_ENDLESS, 1), *rune = range_effect(CT_ENDLESS, 1);
    def.fly.effect.effect = fly;
    def.fly.fade_out = true;
    def.hit.effect.effect = range_effect(4000, 1);
    range_open(&def, ahead);
    ct_world_set_modifier_effect(range.world, CT_MODIFIER_CRITICAL, rune, NULL);
    ct_target target = {.actor = range.target, .modifiers = CT_MODIFIER_CRITICAL};
    ct_attack attack = range_cast((ct_cast_def){.targets = &target, .target_count = 1});
    while (range_count(CT_EVENT_HIT) == 0) range_step(10, 1);

    ct_handover shown;
    ct_attack_set_paused(range.world, attack, true);
    range_step(1000, 5);
    assert_int_equal(range_showing(fly, NULL), 1);
    ct_attack_set_paused(range.world, attack, false);
    ct_attack_set_time_scale(range.world, attack, 0.25f);
    range_step(100, 20);
    range_showing(rune, &shown);
    assert_near(shown.age_ms, 500, 1e-3);
    range_showing(fly, &shown);
    assert_near(shown.color.a, 255 * 0.49, 2);

    ct_attack_set_paused(range.world, attack, true);
    ct_attack_cancel(range.world, attack);
    range_step(100, 6);
    assert_int_equal(range_showing(fly, NULL), 0);
    range_showing(rune, &shown);
    assert_near(shown.age_ms, 1100, 1e-3);
}

TEST(an_attack_that_ends_at_a_time_scale_of_zero_leaves_no_effect_frozen) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.fly.effect.effect = range_effect(CT_ENDLESS, 1);
    def.fly.fade_out = true;
    def.damage_delay_ms = 0;
    ct_attack attack = range_fire(&def, ahead);
    range_step(10, 5);
    ct_attack_set_time_scale(range.world, attack, 0);
    ct_actor_destroy(range.world, range.target);
    range_step(100, 12);
    assert_false(ct_attack_exists(range.world, attack));
    assert_int_equal(ct_world_get_stats(range.world).instances, 0);
}

TEST(a_full_pool_refuses_a_cast_whole_and_harms_nothing) {
    ct_skill_def def = ct_skill_default();
    def.cluster.count = 3;
    range_open_in((ct_world_def){.capacity = {.shots = 7, .attacks = 3}}, &def, ahead);
    ct_cast_def cast = {.skill = range.skill, .caster = range.caster, .target = range.target};
    range_cast(cast);
    range_step(100, 3);
    range_cast(cast);

    uint64_t hash = ct_world_hash(range.world);
    ct_error error = {0};
    assert_int_equal(ct_try_cast(range.world, &cast, &error).id, 0);
    assert_int_equal(error.code, CT_ERROR_FULL);
    assert_contains(error.message, "capacity.shots");
    assert_true(ct_world_hash(range.world) == hash);
    cast.skill = NULL;
    assert_true(ct_try_cast(range.world, &cast, &error).id);
    assert_int_equal(ct_try_cast(range.world, &cast, &error).id, 0);
    assert_int_equal(error.code, CT_ERROR_FULL);
    assert_contains(error.message, "capacity.attacks");
    assert_int_equal(ct_world_get_stats(range.world).shed_casts, 2);

    range_finish(100);
    assert_int_equal(range_count(CT_EVENT_HIT), 6);
    cast.skill = range.skill;
    assert_true(ct_try_cast(range.world, &cast, &error).id);
}

TEST(a_malformed_cast_is_refused_by_name) {
    open_default();
    const ct_vec3 nowhere = {0, NAN, 0};
    const ct_target lost = {.position = nowhere};
    const struct {
        ct_cast_def def;
        const char *named;
    } rows[] = {
        {{.target = range.target}, "caster"},
        {{.caster = range.caster}, "target"},
        {{.caster = range.caster, .target_count = 2}, "target_count"},
        {{.caster = range.caster, .targets = &lost, .target_count = -1}, "target_count"},
        {{.caster = range.caster, .targets = &lost, .target_count = 1}, "position"},
        {{.caster = range.caster, .point = &nowhere}, "point"},
        {{.origin = &nowhere, .target = range.target}, "origin"},
        {{.caster = range.caster, .target = range.target, .time_scale = NAN}, "time_scale"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        ct_error error = {0};
        assert_int_equal(ct_try_cast(range.world, &rows[i].def, &error).id, 0);
        assert_int_equal(error.code, CT_ERROR_INVALID);
        assert_contains(error.message, rows[i].named);
    }
    assert_int_equal(ct_world_get_stats(range.world).attacks, 0);
}

TEST(damage_to_a_destroyed_target_is_reported_where_it_last_stood) {
    for (int right_handed = 0; right_handed < 2; right_handed++) {
        for (int steps_alive = 0; steps_alive < 6; steps_alive++) {
            ct_skill_def def = ct_skill_default();
            range_open_in((ct_world_def){.right_handed = right_handed}, &def, ahead);
            ct_actor child = ct_actor_attach(range.world, range.target,
                                             &(ct_child_def){.position = {1, 1, 0}}, NULL);
            ct_target targets[] = {{.actor = range.target}, {.actor = child}};
            range_cast((ct_cast_def){.targets = targets, .target_count = 2});
            range_step(100, steps_alive);
            range_move(range.target, ct_vec3_of(3, 4, 12));
            ct_actor_destroy(range.world, range.target);
            range_finish(100);
            assert_vec3(range_event(CT_EVENT_DAMAGE, 0)->event.position, 3, 4, 12, 0);
            assert_vec3(range_event(CT_EVENT_DAMAGE, 1)->event.position, 4, 5, 12, 0);
        }
    }
}

TEST(a_target_that_was_gone_before_the_cast_is_reported_where_the_game_says) {
    open_default();
    ct_actor_destroy(range.world, range.target);
    ct_target target = {.actor = range.target, .position = {5, 0, 6}};
    range_cast((ct_cast_def){.targets = &target, .target_count = 1});
    range_finish(100);
    assert_vec3(range_event(CT_EVENT_DAMAGE, 0)->event.position, 5, 0, 6, 0);
}

TEST(a_target_destroyed_just_before_the_cast_is_reported_where_it_last_stood) {
    for (int way = 0; way < 4; way++) {
        ct_skill_def def = ct_skill_default();
        range_open_in((ct_world_def){.right_handed = way & 1}, &def, ahead);
        ct_actor wolf = ct_actor_create(
            range.world, &(ct_actor_def){.game_id = way & 2 ? 77 : 0, .position = {3, 4, 12}});
        ct_actor child =
            ct_actor_attach(range.world, wolf, &(ct_child_def){.position = {1, 1, 0}}, NULL);
        ct_actor_destroy(range.world, wolf);
        ct_actor_destroy(range.world, range.target);
        ct_attack attack = range_cast((ct_cast_def){.target = wolf});
        ct_attack_add_target(range.world, attack, &(ct_target){.actor = child}, NULL);
        range_finish(100);
        assert_vec3(range_event(CT_EVENT_DAMAGE, 0)->event.position, 3, 4, 12, 0);
        assert_vec3(range_event(CT_EVENT_DAMAGE, 1)->event.position, 4, 5, 12, 0);
    }
}

TEST(a_shot_whose_source_is_gone_is_reported_at_its_target) {
    for (int target_too = 0; target_too < 2; target_too++) {
        open_default();
        range_cast((ct_cast_def){0});
        ct_actor_destroy(range.world, range.caster);
        if (target_too) ct_actor_destroy(range.world, range.target);
        range_finish(100);
        assert_vec3(range_event(CT_EVENT_FINISHED, 0)->event.position, 0, 0, 10, 0);
    }
}

TEST(casts_with_no_caster_join_only_from_the_same_origin) {
    static const ct_vec3 origins[] = {{0, 0, 1}, {5, 0, 1}, {-0.0f, 0, 1}, {5, 0, 1}};
    open_default();
    ct_attack attacks[4];
    for (int i = 0; i < 4; i++) {
        ct_cast_def def = {range.skill, .target = range.target, .origin = &origins[i],
                           .join = true};
        attacks[i] = ct_cast(range.world, &def);
    }
    assert_true(attacks[0].id != attacks[1].id);
    assert_true(attacks[2].id == attacks[0].id && attacks[3].id == attacks[1].id);
    range_finish(100);
    assert_vec3(range_event(CT_EVENT_FLYING, 1)->event.position, 0, 0, 1, 0);
    assert_vec3(range_event(CT_EVENT_FLYING, 2)->event.position, 5, 0, 1, 0);
}

RUN_TESTS(cmocka_unit_test(every_change_is_reported_in_order_with_the_games_tag),
          cmocka_unit_test(an_attack_fires_200_ms_after_its_signal_at_any_step_rate),
          cmocka_unit_test(an_unsignalled_attack_fires_and_deals_its_damage_past_3500_ms),
          cmocka_unit_test(only_retort_aura_and_beat_back_signal_at_once),
          cmocka_unit_test(a_new_attack_signals_its_casters_waiting_ones_and_no_others),
          cmocka_unit_test(a_dead_casters_attack_does_not_wait),
          cmocka_unit_test(damage_comes_after_50_ms_a_metre_and_at_least_10),
          cmocka_unit_test(a_cast_with_no_skill_shows_nothing_but_times_its_damage),
          cmocka_unit_test(plain_attacks_take_10_and_700_ms_at_any_distance),
          cmocka_unit_test(time_left_over_from_firing_does_not_count_towards_the_damage),
          cmocka_unit_test(a_target_added_late_takes_damage_and_gets_a_shot_only_before_firing),
          cmocka_unit_test(a_cast_joins_only_the_same_casters_skill_and_section),
          cmocka_unit_test(a_cancelled_attack_never_hits_or_damages_and_leaves_others_alone),
          cmocka_unit_test(a_paused_attack_holds_its_countdowns_shots_and_effects),
          cmocka_unit_test(a_time_scale_stretches_one_cast_and_its_effects),
          cmocka_unit_test(fading_and_modifier_effects_keep_their_attacks_time),
          cmocka_unit_test(an_attack_that_ends_at_a_time_scale_of_zero_leaves_no_effect_frozen),
          cmocka_unit_test(a_full_pool_refuses_a_cast_whole_and_harms_nothing),
          cmocka_unit_test(damage_to_a_destroyed_target_is_reported_where_it_last_stood),
          cmocka_unit_test(a_target_that_was_gone_before_the_cast_is_reported_where_the_game_says),
          cmocka_unit_test(a_target_destroyed_just_before_the_cast_is_reported_where_it_last_stood),
          cmocka_unit_test(a_shot_whose_source_is_gone_is_reported_at_its_target),
          cmocka_unit_test(casts_with_no_caster_join_only_from_the_same_origin),
          cmocka_unit_test(a_malformed_cast_is_refused_by_name))
