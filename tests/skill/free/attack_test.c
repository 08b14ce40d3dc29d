#include "cantrip/action.h"
#include "skill/free/shooting.h"

static ct_skill_def charged(void) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.hold = ct_hold_default(CT_HOLD_CHARGE);
    def.hold.effect.effect = range_effect(-1, 1);
    def.hold.full_scale = 3;
    def.hold.full_damage = 5;
    return def;
}

TEST(a_charge_grows_at_the_hand_and_fires_on_release_where_it_is_then_aimed) {
    const ct_skill_def def = charged();
    open_with(&def);
    stand_at(5, 0);
    const ct_attack attack = shoot();
    range_step(50, 10);
    ct_handover shown;
    assert_int_equal(range_showing(def.hold.effect.effect, &shown), 1);
    assert_vec3(shown.transform.origin, 0, 1, 0, 1e-5);
    assert_near(ct_vec3_length(shown.transform.x), 2, 1e-5);
    assert_int_equal(range_count(CT_EVENT_FIRE), 0);
    ct_attack_set_aim(range.world, attack, ct_vec3_of(5, 1, 0));
    ct_attack_release(range.world, attack);
    range_step(10, 1);
    assert_near(nth(CT_EVENT_FIRE, 0)->charge, 0.5, 0);
    assert_near(range_shot(1).radius, 0.2, 1e-6);
    range_finish(50);
    assert_near(nth(CT_EVENT_DAMAGE, 0)->damage, 30, 0);
    assert_int_equal(range_showing(def.hold.effect.effect, &shown), 0);
}

TEST(a_hold_lasts_at_least_its_least_and_at_most_its_most) {
    ct_skill_def def = charged();
    def.hold.min_ms = 300;
    def.hold.max_ms = 2000;
    open_with(&def);
    ct_attack_release(range.world, shoot());
    shoot();
    range_step(70, 40);
    assert_near(nth(CT_EVENT_FIRE, 0)->time_ms, 300, 1e-9);
    assert_near(nth(CT_EVENT_FIRE, 1)->time_ms, 2000, 1e-9);
    assert_near(nth(CT_EVENT_FIRE, 1)->charge, 1, 0);

    def = channelled(CT_SHOT_BEAM);
    def.hold.min_ms = 300;
    def.hold.max_ms = 2000;
    open_with(&def);
    ct_attack_release(range.world, shoot());
    shoot();
    range_finish(70);
    assert_near(nth(CT_EVENT_FINISHED, 0)->time_ms, 300, 1e-9);
    assert_near(nth(CT_EVENT_FINISHED, 1)->time_ms, 2000, 1e-9);
}

TEST(an_interrupted_charge_fires_nothing_nor_does_one_whose_caster_is_gone) {
    const ct_skill_def def = charged();
    open_with(&def);
    const ct_attack attack = shoot();
    shoot();
    range_step(100, 3);
    ct_attack_interrupt(range.world, attack);
    ct_attack_release(range.world, attack);
    ct_actor_destroy(range.world, range.caster);
    range_step(100, 3);
    assert_int_equal(nth(CT_EVENT_ATTACK_END, 0)->cause, CT_CAUSE_INTERRUPTED);
    assert_int_equal(nth(CT_EVENT_ATTACK_END, 1)->cause, CT_CAUSE_SOURCE_GONE);
    assert_int_equal(range_count(CT_EVENT_WAIT), 0);
    assert_int_equal(ct_world_get_stats(range.world).instances, 0);
}

TEST(interrupting_a_channel_ends_its_beam_but_not_what_has_been_launched) {
    ct_skill_def def = channelled(CT_SHOT_BEAM);
    open_with(&def);
    ct_attack attack = shoot();
    range_step(50, 2);
    ct_attack_interrupt(range.world, attack);
    assert_false(ct_attack_exists(range.world, attack));

    def = channelled(CT_SHOT_PROJECTILE);
    def.hold.repeat_ms = 100;
    open_with(&def);
    const ct_actor wolf = stand_at(0, 20);
    attack = shoot();
    range_step(70, 5);
    ct_attack_interrupt(range.world, attack);
    range_finish(70);
    assert_int_equal(damage_count(wolf), 4);
}

TEST(neither_another_cast_nor_a_hit_reaction_fires_a_wind_up) {
    const ct_action_def actions[] = {
        {.name = "cast", .cues = &(ct_cue_def){CT_CUE_SIGNAL, .start_ms = 400}, .cue_count = 1},
        {.name = "flinch"}};
    const ct_rig *rig =
        ct_rig_create(&(ct_rig_def){.actions = actions, .action_count = 2}, NULL, NULL);
    for (int way = 0; way < 3; way++) {
        const bool charges = way == 0, flinches = way < 2;
        const ct_skill_def def = charges ? charged() : free_skill(CT_SHOT_PROJECTILE);
        open_with(&def);
        range.caster = ct_actor_create(range.world, &(ct_actor_def){.rig = rig});
        const ct_attack attack = shoot_as((ct_cast_def){.wait_for_signal = true, .tag = 1});
        ct_actor_play(range.world, range.caster, &(ct_play_def){"cast", .signal = attack}, NULL);
        range_step(100, 1);
        ct_cast(range.world, &(ct_cast_def){.caster = range.caster, .point = &(ct_vec3){0}});
        if (flinches)
            ct_actor_play(range.world, range.caster, &(ct_play_def){.action = "flinch"}, NULL);
        range_step(100, 2);
        assert_int_equal(range_count(CT_EVENT_WAIT), 0);
        assert_int_equal(ct_attack_exists(range.world, attack), charges || !flinches);
        range_step(100, 2);
        assert_int_equal(range_count(CT_EVENT_WAIT), !flinches);
    }
    ct_rig_release(rig);
}

TEST(one_that_waits_is_fired_by_a_signal_and_ends_unfired_without_one) {
    const ct_skill_def def = free_skill(CT_SHOT_BEAM);
    open_with(&def);
    shoot_as((ct_cast_def){.wait_for_signal = true});
    range_finish(100);
    assert_int_equal(nth(CT_EVENT_ATTACK_END, 0)->cause, CT_CAUSE_TIMEOUT);
    assert_int_equal(range_count(CT_EVENT_FIRE), 0);
    shoot_as((ct_cast_def){.wait_for_signal = true});
    ct_actor_signal(range.world, range.caster);
    range_step(0, 1);
    assert_int_equal(range_count(CT_EVENT_FIRE), 1);
}

TEST(an_aim_with_no_direction_ends_the_shot_and_one_that_is_no_number_is_refused) {
    for (ct_shot_type type = CT_SHOT_PROJECTILE; type <= CT_SHOT_AREA; type++) {
        ct_skill_def def = free_skill(type);
        def.shot.angle = 1;
        open_with(&def);
        shoot_as((ct_cast_def){.aim = &(ct_vec3){0}, .aim_mode = CT_AIM_DIRECTION});
        shoot_as((ct_cast_def){.aim = &(ct_vec3){0, 1, 0}});
        shoot_as((ct_cast_def){.aim = &(ct_vec3){0, 9, 0}, .aim_mode = CT_AIM_LEVEL});
        range_finish(16);
        for (int i = 0; i < 3; i++)
            assert_int_equal(nth(CT_EVENT_FINISHED, i)->cause, CT_CAUSE_BAD_AIM);
    }
    const struct {
        ct_cast_def def;
        const char *said;
    } cases[] = {{{.aim = &(ct_vec3){0, NAN, 0}}, "aim is not finite"},
                 {{.aim_mode = (ct_aim_mode)7}, "aim_mode"},
                 {{.scale = NAN}, "scale"},
                 {{.parameter_count = 1}, "parameter_count"},
                 {{.parameters = &(ct_named_number){"a", NAN}, .parameter_count = 1}, "finite"},
                 {{.parameters = &(ct_named_number){"a", 1}, .parameter_count = 17}, "16"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ct_cast_def def = cases[i].def;
        ct_error error = {0};
        def.skill = range.skill;
        def.caster = range.caster;
        assert_int_equal(ct_try_cast(range.world, &def, &error).id, 0);
        assert_contains(error.message, cases[i].said);
    }
}

TEST(pausing_and_scaling_time_apply_to_its_shots_and_cancelling_ends_them) {
    const ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    open_with(&def);
    const ct_attack attack = shoot_as((ct_cast_def){.time_scale = 0.5f});
    range_step(100, 2);
    ct_attack_set_paused(range.world, attack, true);
    range_step(100, 5);
    ct_attack_set_paused(range.world, attack, false);
    ct_attack_set_time_scale(range.world, attack, 2);
    range_step(100, 1);
    assert_vec3(range_shot(1).position, 0, 1, 6, 1e-5);
    ct_attack_cancel(range.world, attack);
    range_step(0, 1);
    assert_int_equal(nth(CT_EVENT_FINISHED, 0)->cause, CT_CAUSE_CANCELLED);
    assert_int_equal(ct_world_get_stats(range.world).shots, 0);
}

TEST(a_full_pool_refuses_a_cast_or_sheds_its_shots_and_says_so) {
    ct_skill_def def = free_skill(CT_SHOT_PROJECTILE);
    def.cluster.count = 3;
    open_in((ct_world_def){.capacity = {.attacks = 2, .shots = 4}}, &def);
    const ct_cast_def cast = {range.skill, .caster = range.caster};
    ct_error error = {0};
    shoot();
    shoot();
    assert_int_equal(ct_try_cast(range.world, &cast, &error).id, 0);
    assert_contains(error.message, "capacity.attacks");
    range_step(16, 1);
    assert_int_equal(nth(CT_EVENT_SHED, 0)->cause, CT_CAUSE_TOO_MANY);
    assert_int_equal(ct_try_cast(range.world, &cast, &error).id, 0);
    assert_contains(error.message, "capacity.shots");
    assert_int_equal(ct_world_get_stats(range.world).shed_casts, 3);
}

static const ct_effect *sized_by_power(void) {
    ct_element_def element = ct_element_default();
    element.renderer = ct_renderer_default(CT_RENDERER_SPRITE);
    element.size.parameter = "power";
    ct_effect_def def = ct_effect_default();
    def.elements = &element;
    def.element_count = 1;
    def.parameters = &(ct_named_number){"power", 1};
    def.parameter_count = 1;
    return ct_effect_create(&def, NULL, NULL);
}

TEST(the_scale_tint_and_parameters_of_a_cast_reach_every_effect) {
    const ct_effect *effect = sized_by_power();
    ct_skill_def targeted = range_skill(CT_MOTION_ON_TARGET), def = channelled(CT_SHOT_BEAM);
    targeted.fly.effect.effect = def.fly.effect.effect = def.hit.effect.effect =
        def.hold.effect.effect = effect;
    const ct_skill *chained = ct_skill_create(&targeted, NULL, NULL);
    def.triggers = &(ct_trigger_def){CT_ON_CONTACT, .skill = chained, .effect.effect = effect};
    def.trigger_count = 1;
    open_with(&def);
    ct_world_set_view(range.world, &(ct_view){.position = {0, 0, -10}});
    const ct_actor wolf = stand_at(0.75f, 5);
    ct_cast_def cast = {.scale = 3,
                        .tint = {10, 20, 30, 255},
                        .parameters = &(ct_named_number){"power", 2},
                        .parameter_count = 1};
    shoot_as(cast);
    cast.skill = chained;
    cast.aim = &(ct_vec3){0, 0, 3};
    shoot_as(cast);
    range_step(10, 2);
    assert_int_equal(damage_count(wolf), 1); /* only because its radius has grown */
    const ct_draw_list *list = ct_world_draw_list(range.world);
    assert_int_equal(list->quad_count, 6);
    for (int i = 0; i < 6; i++) {
        assert_near(2 * ct_vec3_length(list->quads[i].right), 6, 1e-4);
        assert_argb(list->quads[i].color, 0xFF0A141E);
    }
    ct_skill_release(chained);
    ct_effect_release(effect);
}

RUN_TESTS(
    cmocka_unit_test(a_charge_grows_at_the_hand_and_fires_on_release_where_it_is_then_aimed),
    cmocka_unit_test(a_hold_lasts_at_least_its_least_and_at_most_its_most),
    cmocka_unit_test(an_interrupted_charge_fires_nothing_nor_does_one_whose_caster_is_gone),
    cmocka_unit_test(interrupting_a_channel_ends_its_beam_but_not_what_has_been_launched),
    cmocka_unit_test(neither_another_cast_nor_a_hit_reaction_fires_a_wind_up),
    cmocka_unit_test(one_that_waits_is_fired_by_a_signal_and_ends_unfired_without_one),
    cmocka_unit_test(an_aim_with_no_direction_ends_the_shot_and_one_that_is_no_number_is_refused),
    cmocka_unit_test(pausing_and_scaling_time_apply_to_its_shots_and_cancelling_ends_them),
    cmocka_unit_test(a_full_pool_refuses_a_cast_or_sheds_its_shots_and_says_so),
    cmocka_unit_test(the_scale_tint_and_parameters_of_a_cast_reach_every_effect))
