#include "support/firing_range.h"

static const ct_vec3 ahead = {0, 0, 10};

/* A hand 1.5 m up and 0.5 m right, turned a quarter about Y, and a head at 2 m. */
static ct_actor add_figure(ct_vec3 position, float height) {
    ct_quat turned = ct_quat_from_axis(ct_vec3_of(0, 1, 0), CT_PI / 2);
    ct_joint_def root = {.name = "root", .parent = -1, .rest.origin = {0, 1, 0}};
    ct_rig_hook_def hooks[] = {
        {"HH_hand", 0, ct_transform_of(ct_vec3_of(0.5f, 0.5f, 0), turned, 1)},
        {"HH_head", 0, {.origin = {0, 1, 0}}}};
    const ct_rig *rig = ct_rig_create(
        &(ct_rig_def){.joints = &root, .joint_count = 1, .hooks = hooks, .hook_count = 2}, NULL,
        NULL);
    ct_actor actor = ct_actor_create(
        range.world,
        &(ct_actor_def){.rig = rig, .position = position, .bounds = {{-1, 0, -1}, {1, height, 1}}});
    ct_rig_release(rig);
    return actor;
}

static void fire_between_figures(const ct_skill_def *def) {
    range_open(def, ahead);
    range.caster = add_figure(ct_vec3_of(0, 0, 0), 2);
    range.target = add_figure(ahead, 4);
    range_cast((ct_cast_def){0});
    range_step(0, 1);
}

TEST(a_shot_leaves_its_hook_flies_to_its_anchor_and_hits_on_another) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.fly.from = (ct_anchor_def){.hook = "hh_HAND", .offset = {0, 0, 1}};
    def.fly.to = (ct_anchor_def){.hook = "HH_hand", .offset = {0, 0, 1}, .actor_axes = true};
    def.hit.at.hook = "HH_head";
    fire_between_figures(&def);
    assert_vec3(range_event(CT_EVENT_FLYING, 0)->event.position, 1.5f, 1.5f, 0, 1e-6);
    assert_vec3(range_shot(1).destination, 0.5f, 1.5f, 11, 1e-6);
    range_finish(30);
    assert_vec3(range_event(CT_EVENT_HIT, 0)->event.position, 0, 2, 10, 1e-6);
}

TEST(a_missing_hook_falls_back_without_its_offset) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.fly.from =
        (ct_anchor_def){.hook = "none", .offset = {9, 9, 9}, .fallback = CT_FALLBACK_FEET};
    def.fly.to = (ct_anchor_def){.hook = "none", .offset = {9, 9, 9}};
    fire_between_figures(&def);
    assert_vec3(range_shot(1).source, 0, 0, 0, 1e-6);
    assert_vec3(range_shot(1).destination, 0, 3, 10, 1e-6);
}

TEST(five_target_modes_reverse_the_flight_but_anchors_keep_their_actors) {
    static const bool reversed[] = {0, 1, 0, 0, 1, 1, 0, 1, 0, 1};
    const ct_vec3 hand = {0.5f, 1.5f, 0}, head = {0, 2, 10};
    for (int mode = 0; mode < 10; mode++) {
        ct_skill_def def = range_skill(CT_MOTION_LINEAR);
        def.target_mode = (ct_target_mode)mode;
        def.fly.from.hook = "HH_hand";
        def.fly.to.hook = "HH_head";
        def.hit.at.fallback = CT_FALLBACK_FEET;
        fire_between_figures(&def);
        assert_vec3_near(range_shot(1).source, reversed[mode] ? head : hand, 1e-6);
        assert_vec3_near(range_shot(1).destination, reversed[mode] ? hand : head, 1e-6);
        range_finish(30);
        const ct_event *hit = &range_event(CT_EVENT_HIT, 0)->event;
        assert_vec3(hit->position, 0, 0, reversed[mode] ? 0 : 10, 1e-6);
        assert_true(hit->caster.id == range.caster.id && hit->target.id == range.target.id);
    }
}

static float shown_hit_scale(const ct_skill_def *def) {
    fire_between_figures(def);
    while (range_count(CT_EVENT_HIT) == 0) range_step(30, 1);
    ct_handover shown;
    assert_int_equal(range_showing(def->hit.effect.effect, &shown), 1);
    return ct_vec3_length(shown.transform.y);
}

TEST(a_relative_hit_scale_follows_the_destinations_height) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.hit.effect.effect = range_effect(500, 1);
    def.hit.scale = 3;
    def.hit.relative_scale = false;
    assert_near(shown_hit_scale(&def), 3, 1e-5);
    def.hit.relative_scale = true;
    def.hit.reference_height = 0;
    assert_near(shown_hit_scale(&def), 3 * 4 / 1.8, 1e-5);
    def.hit.reference_height = 0.5f;
    def.target_mode = CT_MODE_TARGET_TO_CASTER;
    assert_near(shown_hit_scale(&def), 3 * 2 / 0.5, 1e-5);
    def.hit.max_scale = 5;
    assert_near(shown_hit_scale(&def), 5, 1e-5);
}

TEST(cluster_members_leave_an_interval_apart_and_share_one_timeout) {
    for (int own_time = 0; own_time <= 1; own_time++) {
        ct_skill_def def = range_skill(CT_MOTION_ON_TARGET);
        def.cluster = (ct_cluster_def){3, 200, own_time};
        range_fire(&def, ahead);
        range_finish(50);
        for (int i = 0; i < 3; i++) {
            assert_near(range_event(CT_EVENT_FLYING, i)->time_ms, 200 * i, 0);
            assert_near(range_event(CT_EVENT_HIT, i)->time_ms, 1050 + 200 * i * own_time, 0);
        }
    }
}

TEST(a_count_of_zero_fires_nothing) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.cluster.count = 0;
    range_fire(&def, ahead);
    range_finish(50);
    assert_int_equal(range_count(CT_EVENT_WAIT), 0);
    assert_int_equal(range_count(CT_EVENT_DAMAGE), 1);
}

/* Bit i is set if the event of this type that came i-th carries an effect. */
static unsigned with_effects(ct_event_type type) {
    unsigned bits = 0;
    for (int i = 0; i < range_count(type); i++) {
        bits |= (unsigned)(range_event(type, i)->event.instance.id != 0) << i;
    }
    return bits;
}

static ct_skill_def skill_with_effects(void) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.fly.effect.effect = range_effect(CT_ENDLESS, 1);
    def.hit.effect.effect = range_effect(500, 1);
    return def;
}

TEST(only_the_last_member_carries_the_hit_effect_unless_all_do) {
    ct_skill_def def = skill_with_effects();
    def.cluster = (ct_cluster_def){.count = 3, .interval_ms = 60};
    for (int last_only = 0; last_only <= 1; last_only++) {
        def.hit.last_only = last_only;
        range_fire(&def, ahead);
        range_finish(30);
        assert_int_equal(with_effects(CT_EVENT_FLYING), 7);
        assert_int_equal(with_effects(CT_EVENT_HIT), last_only ? 4 : 7);
    }
}

TEST(area_attack_modes_keep_effects_for_the_primary_target) {
    ct_skill_def def = skill_with_effects();
    for (int i = 0; i < 6; i++) {
        def.fly.primary_only = i % 2;
        def.hit.primary_only = !(i % 2);
        range_open(&def, ahead);
        ct_target targets[] = {{.actor = range_add_actor(ahead)},
                               {.actor = range_add_actor(ahead)}};
        const ct_actor primaries[] = {{0}, targets[1].actor, range.target};
        int primary = i / 2;
        range_cast(
            (ct_cast_def){.target = primaries[primary], .targets = targets, .target_count = 2});
        range_finish(30);

        unsigned all = primary == 2 ? 7 : 3;
        assert_int_equal(range_count(CT_EVENT_HIT), primary == 2 ? 3 : 2);
        assert_int_equal(range_count(CT_EVENT_DAMAGE), 2);
        assert_int_equal(with_effects(CT_EVENT_FLYING), i % 2 ? 1U << primary : all);
        assert_int_equal(with_effects(CT_EVENT_HIT), i % 2 ? all : 1U << primary);
    }
}

TEST(a_miss_lands_like_a_hit_unless_the_skill_needs_damage) {
    ct_skill_def def = skill_with_effects();
    for (int needs = 0; needs <= 1; needs++) {
        def.hit.needs_damage = needs;
        range_open(&def, ahead);
        ct_target targets[] = {{.actor = range.target}, {.actor = range.target, .damage = 1}};
        range_cast((ct_cast_def){.targets = targets, .target_count = 2});
        range_finish(30);
        assert_int_equal(with_effects(CT_EVENT_HIT), needs ? 2 : 3);
    }
}

TEST(a_rune_plays_on_every_impact_and_nullified_replaces_only_real_hit_effects) {
    ct_skill_def def = skill_with_effects();
    def.cluster.count = 3;
    def.hit.scale = 2;
    def.hit.relative_scale = false;
    const ct_effect *rune = range_effect(CT_ENDLESS, 1), *fizzle = range_effect(500, 1);
    range_open(&def, ct_vec3_of(10, 0, 0));
    assert_int_equal(ct_world_set_modifier_effect(range.world, 3, rune, NULL), CT_ERROR_INVALID);
    ct_world_set_modifier_effect(range.world, CT_MODIFIER_MAGIC_ATTACK_RUNE, rune, NULL);
    ct_world_set_modifier_effect(range.world, CT_MODIFIER_NULLIFIED, fizzle, NULL);
    ct_target target = {.actor = range.target, .modifiers = 0x42};
    range_cast((ct_cast_def){.targets = &target, .target_count = 1});
    range_step(30, 20);

    ct_handover shown;
    assert_int_equal(range_showing(def.hit.effect.effect, NULL), 0);
    assert_int_equal(range_showing(fizzle, &shown), 1);
    assert_vec3(shown.transform.z, 2, 0, 0, 1e-5);
    assert_int_equal(range_showing(rune, &shown), 3);
    assert_vec3(shown.transform.z, 0, 0, 1, 1e-5);
    range_step(1000, 59);
    assert_int_equal(range_showing(rune, NULL), 3);
    range_step(1000, 2);
    assert_int_equal(ct_world_get_stats(range.world).instances, 0);
}

TEST(links_fan_out_from_the_caster_unless_they_chain) {
    for (int chain = 0; chain <= 1; chain++) {
        ct_skill_def def = range_skill(CT_MOTION_LINK);
        def.chain = chain;
        def.chain_delay_ms = 150;
        range_open(&def, ahead);
        const ct_vec3 stops[] = {{0, 0, 0}, {0, 0, 5}, {3, 0, 7}, {-2, 0, 9}};
        ct_target targets[] = {{.actor = range_add_actor(stops[1])},
                               {.position = stops[2]},
                               {.actor = range_add_actor(stops[3])}};
        range_cast((ct_cast_def){.targets = targets, .target_count = 3});
        range_step(0, 1);
        range_finish(50);
        for (int i = 0; i < 3; i++) {
            int jumps = chain ? i : 0;
            assert_vec3_near(range_event(CT_EVENT_FLYING, i)->event.position, stops[jumps], 0);
            assert_near(range_event(CT_EVENT_FLYING, i)->time_ms, 150 * jumps, 0);
            assert_vec3_near(range_event(CT_EVENT_HIT, i)->event.position, stops[i + 1], 0);
            assert_near(range_event(CT_EVENT_HIT, i)->time_ms, 1050 + 150 * jumps, 0);
        }
    }
}

TEST(a_cast_can_go_from_a_place_to_a_place_in_either_handedness) {
    for (int right_handed = 0; right_handed <= 1; right_handed++) {
        ct_skill_def def = range_skill(CT_MOTION_CURVED);
        def.motion.curved.side = CT_CURVE_RIGHT;
        range_open_in((ct_world_def){.right_handed = right_handed}, &def, ahead);
        ct_cast(range.world, &(ct_cast_def){.skill = range.skill,
                                            .origin = &(ct_vec3){3, 1, 0},
                                            .point = &(ct_vec3){3, 1, 10}});
        range_step(0, 1);
        range_step(30, 8);
        assert_vec3(range_shot(1).position, right_handed ? 2.376f : 3.624f, 1, 4.8f, 1e-5);
        range_finish(30);
        assert_vec3(range_event(CT_EVENT_FLYING, 0)->event.position, 3, 1, 0, 0);
        assert_vec3(range_event(CT_EVENT_HIT, 0)->event.position, 3, 1, 10, 0);
        assert_near(range_event(CT_EVENT_DAMAGE, 0)->time_ms, 510, 0);
    }
}

TEST(a_companion_casts_from_the_middle_of_its_bounds_for_its_owner) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.fly.from.hook = "HH_hand";
    range_open(&def, ahead);
    ct_actor sprite = add_figure(ct_vec3_of(2, 1, 0), 1);
    range_cast((ct_cast_def){.companion = sprite});
    range_finish(30);
    const ct_event *launch = &range_event(CT_EVENT_FLYING, 0)->event;
    assert_vec3(launch->position, 2, 1.5f, 0, 1e-6);
    assert_true(launch->caster.id == range.caster.id);

    ct_actor_destroy(range.world, sprite);
    range_cast((ct_cast_def){.companion = sprite});
    range_finish(30);
    assert_int_equal(range_event(CT_EVENT_FINISHED, 1)->event.cause, CT_CAUSE_SOURCE_GONE);
}

TEST(a_join_needs_the_same_skill_id_and_damage_still_to_come) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    def.damage_delay_ms = 100;
    range_open(&def, ct_vec3_of(0, 0, 10));
    ct_attack first = range_cast((ct_cast_def){.skill_id = 1, .wait_for_signal = true});
    ct_target angry = {range.target, .modifiers = CT_MODIFIER_RETORT};
    assert_int_equal(ct_attack_add_target(range.world, first, &angry, NULL), CT_OK);
    range_step(10, 1);
    assert_int_equal(range_count(CT_EVENT_FIRE), 1);
    ct_attack other = range_cast((ct_cast_def){.skill_id = 2, .join = true});
    assert_int_not_equal(other.id, first.id);
    ct_attack_cancel(range.world, other);
    assert_int_equal(range_cast((ct_cast_def){.skill_id = 1, .join = true}).id, first.id);
    range_step(100, 2);
    assert_int_not_equal(range_cast((ct_cast_def){.skill_id = 1, .join = true}).id, first.id);
}

RUN_TESTS(
    cmocka_unit_test(a_shot_leaves_its_hook_flies_to_its_anchor_and_hits_on_another),
    cmocka_unit_test(a_missing_hook_falls_back_without_its_offset),
    cmocka_unit_test(five_target_modes_reverse_the_flight_but_anchors_keep_their_actors),
    cmocka_unit_test(a_relative_hit_scale_follows_the_destinations_height),
    cmocka_unit_test(cluster_members_leave_an_interval_apart_and_share_one_timeout),
    cmocka_unit_test(a_count_of_zero_fires_nothing),
    cmocka_unit_test(only_the_last_member_carries_the_hit_effect_unless_all_do),
    cmocka_unit_test(area_attack_modes_keep_effects_for_the_primary_target),
    cmocka_unit_test(a_miss_lands_like_a_hit_unless_the_skill_needs_damage),
    cmocka_unit_test(a_rune_plays_on_every_impact_and_nullified_replaces_only_real_hit_effects),
    cmocka_unit_test(links_fan_out_from_the_caster_unless_they_chain),
    cmocka_unit_test(a_cast_can_go_from_a_place_to_a_place_in_either_handedness),
    cmocka_unit_test(a_companion_casts_from_the_middle_of_its_bounds_for_its_owner),
    cmocka_unit_test(a_join_needs_the_same_skill_id_and_damage_still_to_come))
