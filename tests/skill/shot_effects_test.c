/* What a game sets on the effects of shots. */
#include "support/effect_stage.h"
#include "support/firing_range.h"

#include "cantrip/recording.h"

#include <stdio.h>

static float scale_shown(const ct_effect *effect) {
    ct_handover shown;
    range_step(1, 1);
    assert_int_equal(range_showing(effect, &shown), 1);
    return ct_vec3_length(shown.transform.x);
}

TEST(the_scale_of_a_shots_instance_multiplies_its_skills) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.fly.effect.effect = range_effect(CT_ENDLESS, 1);
    def.hit.effect.effect = range_effect(5000, 1);
    def.fly.scale = 0.5f;
    def.hit.scale = 3;
    range_fire(&def, ct_vec3_of(0, 0, 10));
    for (int times = 0; times < 2; times++) {
        ct_instance_set_scale(range.world, range_shot(1).instance, 4);
        assert_near(scale_shown(def.fly.effect.effect), 2, 1e-5);
    }
    range_step(100, 6);
    assert_near(scale_shown(def.hit.effect.effect), 3, 1e-5);
    ct_instance_set_scale(range.world, range_shot(1).instance, 2);
    assert_near(scale_shown(def.hit.effect.effect), 6, 1e-5);
}

TEST(the_scale_of_the_games_own_instance_is_replaced) {
    const ct_effect *effect = range_effect(CT_ENDLESS, 1);
    range_open(NULL, ct_vec3_of(0, 0, 0));
    ct_instance own = ct_effect_start(range.world, &(ct_instance_def){effect, .scale = 3}, NULL);
    ct_instance_set_scale(range.world, own, 2);
    assert_near(scale_shown(effect), 2, 1e-5);
}

/* The fly effect is a sprite `girth` across, and the hit effect a burst of `power`. */
static ct_attack cast_with_parameters(void) {
    ct_element_def ball = element_of(CT_RENDERER_SPRITE), sparks = ct_element_default();
    ball.size.parameter = "girth";
    sparks.spawn.burst = ct_constant(1);
    sparks.spawn.burst.parameter = "power";
    ct_effect_def fly = effect_of(&ball, 1), hit = effect_of(&sparks, 1);
    fly.parameters = &(ct_named_number){"girth", 1};
    hit.parameters = &(ct_named_number){"power", 2};
    fly.parameter_count = hit.parameter_count = 1;
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.fly.effect.effect = create_effect(&fly);
    def.hit.effect.effect = create_effect(&hit);
    range_open(&def, ct_vec3_of(0, 0, 10));
    ct_world_set_view(range.world, &(ct_view){.position = {0, 0, -10}});
    ct_effect_release(def.fly.effect.effect);
    ct_effect_release(def.hit.effect.effect);
    return range_cast((ct_cast_def){0});
}

static float girth_shown(void) {
    range_step(10, 1);
    return 2 * ct_vec3_length(ct_world_draw_list(range.world)->quads->right);
}

TEST(an_attacks_numbers_reach_its_effects_now_and_later_and_no_other_attacks) {
    ct_attack attack = cast_with_parameters();
    assert_true(ct_attack_set_number(range.world, attack, "girth", 3));
    assert_true(ct_attack_set_number(range.world, attack, "power", 9));
    assert_near(girth_shown(), 3, 1e-5);
    ct_attack_set_number(range.world, attack, "girth", 5);
    assert_near(girth_shown(), 5, 1e-5);
    range_step(100, 6);
    assert_int_equal(ct_world_get_stats(range.world).particles, 9);

    range_finish(100);
    assert_false(ct_attack_set_number(range.world, attack, "girth", 3));
    range_cast((ct_cast_def){0});
    assert_near(girth_shown(), 1, 1e-5);
}

TEST(an_attacks_numbers_are_saved_and_replayed_but_are_not_gameplay) {
    ct_attack attack = cast_with_parameters();
    const uint64_t hash = ct_world_gameplay_hash(range.world);
    ct_attack_set_number(range.world, attack, "power", 9);
    assert_int_equal(ct_world_gameplay_hash(range.world), hash);
    ct_world_start_recording(range.world, NULL, NULL);
    ct_attack_set_number(range.world, attack, "girth", 3);
    range_step(100, 1);
    ct_instance_set_number(range.world, range_shot(1).instance, "girth", 4);
    ct_instance_stop_emitting(range.world, range_shot(1).instance);
    ct_instance_resume_emitting(range.world, range_shot(1).instance);
    range_step(100, 1);
    const uint64_t in_flight = ct_world_hash(range.world);
    range_step(100, 5);

    ct_replay_def def = {.definitions = {&range.skill, 1}};
    def.bytes = ct_world_recording_bytes(range.world, &def.size, NULL);
    ct_replay *replay = ct_replay_create(&def, NULL);
    ct_replay_seek(replay, 200, NULL);
    assert_int_equal(ct_world_hash(ct_replay_world(replay)), in_flight);
    ct_replay_seek(replay, 700, NULL);
    assert_int_equal(ct_world_get_stats(ct_replay_world(replay)).particles, 9);
    ct_replay_destroy(replay);
}

TEST(an_attack_takes_sixteen_names_and_only_finite_numbers) {
    ct_attack attack = cast_with_parameters();
    assert_false(ct_attack_set_number(range.world, attack, "girth", INFINITY));
    assert_false(ct_attack_set_number(range.world, attack, NULL, 1));
    for (int i = 0; i <= 16; i++) {
        char name[16];
        snprintf(name, sizeof name, "n%d", i);
        assert_int_equal(ct_attack_set_number(range.world, attack, name, 1), i < 16);
    }
    assert_true(ct_attack_set_number(range.world, attack, "n15", 2));
}

/* Each attack leaves a modifier's effect behind, which only its group ties to it. */
TEST(pausing_an_attack_holds_only_its_own_loose_effects_before_and_after_a_restore) {
    enum { ATTACKS = 24 };
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.damage_delay_ms = 100000;
    const ct_effect *stars = range_effect(CT_ENDLESS, 1);
    range_open_in((ct_world_def){0}, &def, ct_vec3_of(0, 0, 0));
    ct_world_set_modifier_effect(range.world, CT_MODIFIER_CRITICAL, stars, NULL);
    ct_snapshot *snapshot = ct_snapshot_create(range.world);
    ct_random random = ct_random_seed(3, 0);
    ct_attack attacks[ATTACKS];
    for (int count = 1; count <= ATTACKS; count++) {
        ct_target target = {.position = {(float)count, 0, 0}, .modifiers = CT_MODIFIER_CRITICAL};
        attacks[count - 1] = range_cast((ct_cast_def){.targets = &target, .target_count = 1});
        range_step(500, 4);
        (count & 1 ? ct_world_save : ct_world_save_gameplay)(range.world, snapshot, NULL);
        if (count % 3) ct_world_restore(range.world, snapshot, NULL);

        double ages[ATTACKS + 1] = {0};
        const int paused = (int)ct_random_below(&random, (uint32_t)count);
        ct_attack_set_paused(range.world, attacks[paused], true);
        for (int sign = -1; sign <= 1; sign += 2) {
            const ct_draw_list *list = ct_world_draw_list(range.world);
            for (const ct_handover *h = list->handovers; h < list->handovers + count; h++)
                ages[lroundf(h->transform.origin.x)] += sign * h->age_ms;
            range_step(10, 1);
        }
        for (int i = 0; i < count; i++) assert_near(ages[i + 1], i == paused ? 0 : 10, 1e-3);
        ct_attack_set_paused(range.world, attacks[paused], false);
    }
    ct_snapshot_destroy(snapshot);
}

RUN_TESTS(
    cmocka_unit_test(the_scale_of_a_shots_instance_multiplies_its_skills),
    cmocka_unit_test(the_scale_of_the_games_own_instance_is_replaced),
    cmocka_unit_test(an_attacks_numbers_reach_its_effects_now_and_later_and_no_other_attacks),
    cmocka_unit_test(an_attacks_numbers_are_saved_and_replayed_but_are_not_gameplay),
    cmocka_unit_test(an_attack_takes_sixteen_names_and_only_finite_numbers),
    cmocka_unit_test(pausing_an_attack_holds_only_its_own_loose_effects_before_and_after_a_restore))
