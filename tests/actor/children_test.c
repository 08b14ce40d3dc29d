#include "support/figure.h"
#include "support/firing_range.h"

/* Held 0.2 m up from its foot, with a tip 1 m further up. */
static const ct_rig *wand(const char *tip) {
    ct_rig_hook_def hooks[] = {{"CC_grip", -1, .frame.origin = {0, 0.2f, 0}},
                               {tip, -1, .frame.origin = {0, 1.2f, 0}}};
    return figure_rig(&(ct_rig_def){"wand", .hooks = hooks, .hook_count = 2});
}

static ct_actor hang(ct_actor parent, const char *hanger, const char *hook, const char *tip) {
    ct_child_def def = {hanger, .rig = wand(tip), .hook = hook, .grip = "CC_grip"};
    return ct_actor_attach(figure.world, parent, &def, NULL);
}

static ct_anchor_def in_child(const char *hanger, const char *hook) {
    return (ct_anchor_def){hook, .hanger = hanger, .in_child = true, .fallback = CT_FALLBACK_FEET};
}

TEST(a_childs_grip_meets_its_parents_hook) {
    figure_open(NULL, NULL);
    hang(figure.actor, "weapon", "HH_hand", "HH_tip");
    figure_play((ct_play_def){.action = "turn"});
    assert_vec3_near(figure_anchor(in_child("WEAPON", "CC_grip")), figure_at("HH_hand"), 1e-6);
    assert_vec3(figure_anchor(in_child("weapon", "HH_tip")), 0.1f, 2.5f, -0.5f, 1e-6);
    assert_int_equal(ct_world_get_stats(figure.world).actors, 1);
}

TEST(children_are_searched_only_on_request_and_depth_first) {
    figure_open(NULL, NULL);
    hang(hang(figure.actor, "first", "HH_hand", "HH_tip"), "gem", "HH_tip", "HH_spark");
    hang(figure.actor, "second", "hips", "HH_spark");
    ct_anchor_def anchor = {"HH_spark", .fallback = CT_FALLBACK_FEET};
    assert_vec3(figure_anchor(anchor), 0, 0, 0, 0);
    assert_int_equal(ct_actor_explain_anchor(figure.world, figure.actor, &anchor).status,
                     CT_ANCHOR_ON_CHILD);
    anchor.search_children = true;
    assert_vec3(figure_anchor(anchor), 0.5f, 3.5f, 0.1f, 1e-6);
    assert_vec3(figure_anchor(in_child("second", "HH_spark")), 0, 2, 0, 1e-6);
    assert_vec3(figure_anchor(in_child("first", "HH_spark")), 0, 0, 0, 0);
}

TEST(a_rigs_children_come_and_go_with_the_actor) {
    ct_rig_def def = figure_def();
    def.children = (ct_child_def[]){{"weapon", .rig = wand("HH_tip"), .hook = "HH_hand"},
                                    {"lost", .rig = wand("HH_tip"), .hook = "HH_gone"}};
    def.child_count = 2;
    figure_open(&def, NULL);
    ct_actor weapon = ct_actor_child(figure.world, figure.actor, "weapon");
    assert_true(ct_actor_parent(figure.world, weapon).id == figure.actor.id);
    assert_false(ct_actor_child(figure.world, figure.actor, "lost").id);
    assert_contains(figure_warnings(figure.rig), "child \"lost\" is left out");
    ct_actor_destroy(figure.world, figure.actor);
    assert_int_equal(ct_world_actors(figure.world, NULL, 0), 0);
}

TEST(attaching_replaces_the_child_on_that_hanger_unless_it_fails) {
    figure_open(NULL, NULL);
    ct_actor old = hang(figure.actor, "weapon", "HH_hand", "HH_tip");
    assert_false(hang(figure.actor, "weapon", "HH_nowhere", "HH_tip").id);
    assert_true(ct_actor_exists(figure.world, old));
    ct_actor fresh = hang(figure.actor, "weapon", "hips", "HH_tip");
    assert_false(ct_actor_exists(figure.world, old));
    assert_true(ct_actor_child(figure.world, figure.actor, "weapon").id == fresh.id);
}

TEST(nesting_is_limited) {
    figure_open(NULL, NULL);
    ct_actor last = figure.actor;
    for (int i = 0; i < CT_MAX_CHILD_DEPTH; i++) last = hang(last, "next", NULL, "HH_tip");
    assert_true(last.id);
    ct_error error = {0};
    assert_false(ct_actor_attach(figure.world, last, NULL, &error).id);
    assert_int_equal(error.code, CT_ERROR_LIMIT);
}

TEST(a_shot_in_flight_sees_children_come_and_go) {
    figure_open(NULL, NULL);
    ct_skill_def def = *ct_skill_get_def(figure_skill(NULL, NULL));
    def.fly.to = in_child("weapon", "HH_tip");
    const ct_skill *skill = ct_skill_create(&def, NULL, NULL);
    ct_cast(figure.world,
            &(ct_cast_def){skill, .target = figure.actor, .origin = &(ct_vec3){0, 0, 90}});
    ct_skill_release(skill);
    ct_shot shot = figure_await(CT_EVENT_FLYING, 10).shot;
    ct_shot_info info;
    for (int i = 0; i < 4; i++) {
        if (i % 2)
            ct_actor_destroy(figure.world, ct_actor_child(figure.world, figure.actor, "weapon"));
        if (i % 2 == 0) hang(figure.actor, "weapon", "HH_hand", "HH_tip");
        figure_step(10, 1);
        assert_true(ct_shot_get_info(figure.world, shot, &info));
        assert_near(info.destination.y, i % 2 ? 0 : 2.5, 1e-6);
    }
}

TEST(an_attachment_never_trails_its_joint_by_a_frame) {
    figure_open(NULL, NULL);
    /* Freed slots make the children older in the pool than their parent. */
    ct_actor spares[] = {figure.actor, ct_actor_create(figure.world, NULL),
                         ct_actor_create(figure.world, NULL)};
    for (int i = 0; i < 3; i++) ct_actor_destroy(figure.world, spares[i]);
    figure.actor = ct_actor_create(figure.world, &(ct_actor_def){.rig = figure.rig});
    ct_instance_def spark = {range_effect(5000, 1), .actor = figure.actor,
                             .anchor = in_child("gem", "HH_spark")};
    ct_effect_start(figure.world, &spark, NULL);
    hang(hang(figure.actor, "weapon", "HH_hand", "HH_tip"), "gem", "HH_tip", "HH_spark");
    figure_play((ct_play_def){.action = "rise"});
    for (int step = 1; step <= 20; step++) {
        ct_actor_move(figure.world, figure.actor, ct_vec3_of((float)step, 0, 0),
                      ct_quat_identity());
        figure_step(50, 1);
        const ct_draw_list *list = ct_world_draw_list(figure.world);
        assert_int_equal(list->handover_count, 1);
        assert_vec3(list->handovers[0].transform.origin, (float)step + 0.5f,
                    3.5f + 0.05f * (float)step, 0.1f, 1e-5);
    }
}

static ct_actor attach(ct_actor parent, const char *hanger, const ct_rig *rig) {
    ct_actor child =
        ct_actor_attach(figure.world, parent, &(ct_child_def){hanger, .rig = rig}, NULL);
    assert_true(child.id);
    return child;
}

TEST(a_child_stays_on_its_hanger_and_leaves_its_siblings_when_it_goes) {
    figure_open(NULL, NULL);
    ct_actor left = attach(figure.actor, "left", NULL), right = attach(figure.actor, "right", NULL);
    ct_actor gem = attach(left, "gem", NULL);
    attach(right, "gem", NULL);
    assert_int_equal(ct_actor_child(figure.world, figure.actor, "gem").id, gem.id);
    ct_actor_move(figure.world, left, ct_vec3_of(9, 9, 9), ct_quat_identity());
    ct_transform frame;
    ct_actor_get_transform(figure.world, left, &frame);
    assert_vec3(frame.origin, 0, 0, 0, 0);
    ct_actor_destroy(figure.world, right);
    assert_int_equal(ct_world_actors(figure.world, NULL, 0), 3);
    assert_int_equal(ct_actor_child(figure.world, figure.actor, "left").id, left.id);
}

TEST(a_report_says_what_is_missing_and_suggests_only_what_an_anchor_would_find) {
    ct_rig_def def = figure_def();
    def.sockets = &(ct_socket_def){.name = "hat"};
    def.socket_count = 1;
    figure_open(&def, NULL);
    def.hooks_only = true;
    ct_actor pet = attach(figure.actor, "pet", figure.rig),
             point = attach(figure.actor, "point", NULL);
    attach(figure.actor, "old", figure_rig(&def));
    const struct {
        ct_actor actor;
        ct_anchor_def anchor;
        ct_anchor_status status;
        const char *said;
    } cases[] = {
        {{0}, {0}, CT_ANCHOR_NO_ACTOR, "does not exist"},
        {pet, {0}, CT_ANCHOR_UNNAMED, "no hook is named"},
        {point, {.hook = "hand"}, CT_ANCHOR_NO_RIG, "has no rig"},
        {pet, {"hand", .in_child = true}, CT_ANCHOR_NO_CHILD, "hangs on \"\""},
        {pet, {"hand", .hanger = "cub", .in_child = true}, CT_ANCHOR_NO_CHILD, "on \"cub\""},
        {pet, {.hook = "hatd"}, CT_ANCHOR_NO_HOOK, "nearest is \"hand\""},
        {figure.actor,
         {"hnd", .hanger = "old", .in_child = true},
         CT_ANCHOR_NO_HOOK,
         "nearest is \"HH_hand\";"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ct_anchor_report report =
            ct_actor_explain_anchor(figure.world, cases[i].actor, &cases[i].anchor);
        assert_int_equal(report.status, cases[i].status);
        assert_contains(report.text, cases[i].said);
    }
    ct_transform frame;
    assert_false(ct_actor_get_place(figure.world, pet, (ct_place){CT_PLACE_SOCKET, 0}, &frame));
}

TEST(zero_bounds_go_back_to_the_rigs) {
    figure_open(NULL, NULL);
    ct_actor actors[] = {figure.actor, ct_actor_create(figure.world, NULL)};
    for (int i = 0; i < 2; i++) {
        ct_box box;
        ct_actor_set_bounds(figure.world, actors[i], (ct_box){.max = {9, 9, 9}});
        ct_actor_set_bounds(figure.world, actors[i], (ct_box){.max.x = 0});
        ct_actor_get_bounds(figure.world, actors[i], &box);
        assert_near(box.max.y, i ? 0 : 1.5, 1e-6);
    }
}

RUN_TESTS(
    cmocka_unit_test(a_childs_grip_meets_its_parents_hook),
    cmocka_unit_test(children_are_searched_only_on_request_and_depth_first),
    cmocka_unit_test(a_rigs_children_come_and_go_with_the_actor),
    cmocka_unit_test(attaching_replaces_the_child_on_that_hanger_unless_it_fails),
    cmocka_unit_test(nesting_is_limited),
    cmocka_unit_test(a_shot_in_flight_sees_children_come_and_go),
    cmocka_unit_test(an_attachment_never_trails_its_joint_by_a_frame),
    cmocka_unit_test(a_child_stays_on_its_hanger_and_leaves_its_siblings_when_it_goes),
    cmocka_unit_test(a_report_says_what_is_missing_and_suggests_only_what_an_anchor_would_find),
    cmocka_unit_test(zero_bounds_go_back_to_the_rigs))
