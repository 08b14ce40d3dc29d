#include "support/counting_allocator.h"
#include "support/firing_range.h"

static void assert_refused(const ct_skill_def *def, const char *named) {
    ct_error error = {0};
    assert_null(ct_skill_create(def, NULL, &error));
    assert_contains(error.message, named);
}

TEST(a_bad_field_is_refused_by_name) {
    ct_skill_def def = range_skill((ct_motion_type)99);
    assert_refused(&def, "99");
    def = ct_skill_default();
    def.target_mode = (ct_target_mode)10;
    assert_refused(&def, "target_mode");
    def = ct_skill_default();
    def.area.shape = (ct_area_shape)3;
    assert_refused(&def, "shape");
    def = ct_skill_default();
    def.cluster.count = -1;
    assert_refused(&def, "count");
    def.cluster.count = CT_MAX_CLUSTER + 1;
    assert_refused(&def, "count");
    def = ct_skill_default();
    def.flight_ms = -1;
    assert_refused(&def, "flight_ms");
    def = range_skill(CT_MOTION_HELIX);
    def.motion.helix.radius = NAN;
    assert_refused(&def, "radius");
    def = range_skill(CT_MOTION_CUSTOM);
    def.motion.custom.class_name = "boomerang";
    assert_refused(&def, "boomerang");
}

TEST(a_plain_skill_has_no_warnings) {
    ct_skill_def def = ct_skill_default();
    range_open(&def, ct_vec3_of(0, 0, 0));
    assert_null(ct_skill_warning(range.skill, 0));
}

TEST(any_failed_allocation_of_a_cast_is_survived_without_a_leak) {
    ct_skill_def def = ct_skill_default();
    def.cluster.count = 40;
    def.hit.effect.effect = range_effect(100, 1);
    def.hit.follow = true;
    static allocation_counts counts;
    for (long nth = 1, hits = 0; hits < 80 || counts.made >= counts.fail_at; nth++) {
        counts = (allocation_counts){0};
        range_open_in((ct_world_def){.allocator = counting_allocator(&counts)}, &def,
                      ct_vec3_of(0, 0, 5));
        counts.fail_at = counts.made + nth;
        ct_target other = {.position = {1, 0, 4}};
        ct_cast_def cast = {.skill = range.skill,
                            .caster = range.caster,
                            .target = range.target,
                            .companion = range.target,
                            .targets = &other,
                            .target_count = 1};
        int predicted = ct_cast_predict(range.world, &cast, 50, NULL, 0, NULL);
        assert_true(predicted == 80 || predicted == -1);
        ct_error refusal = {0};
        assert_true(ct_try_cast(range.world, &cast, &refusal).id ||
                    refusal.code == CT_ERROR_MEMORY);
        range_finish(50);
        hits = range_count(CT_EVENT_HIT);
        range_close();
        assert_int_equal(counts.live, 0);
        assert_true(nth < 1000);
    }
}

TEST(a_motion_needs_a_step_function) {
    const ct_motion_class classes[] = {{0}, {.name = "idle"}};
    for (int i = 0; i < 2; i++) {
        ct_skill_def def = ct_skill_default();
        def.motion.type = CT_MOTION_CUSTOM;
        def.motion.custom.motion_class = &classes[i];
        ct_error error = {0};
        assert_null(ct_skill_create(&def, NULL, &error));
        assert_contains(error.cause, i ? "\"idle\" has no step" : "\"\" has no step");
    }
}

RUN_TESTS(cmocka_unit_test(a_bad_field_is_refused_by_name),
          cmocka_unit_test(a_plain_skill_has_no_warnings),
          cmocka_unit_test(any_failed_allocation_of_a_cast_is_survived_without_a_leak),
          cmocka_unit_test(a_motion_needs_a_step_function))
