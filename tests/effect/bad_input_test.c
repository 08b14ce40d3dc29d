/* Definitions that cannot play are refused with their cause, and no number does harm. */
#include "support/counting_allocator.h"
#include "support/random_effect.h"
#include "support/sparks.h"

#include "effect/fields.h"

#include <float.h>

static void assert_refused(const ct_element_def *elements, int count, const char *cause) {
    allocation_counts counts = {0};
    const ct_allocator allocator = counting_allocator(&counts);
    ct_effect_def def = effect_of(elements, count);
    def.parameters = &(ct_named_number){"power", 1}, def.parameter_count = 1;
    ct_error error = {0};
    assert_null(ct_effect_create(&def, &allocator, &error));
    assert_contains(error.message, cause);
    assert_int_equal(counts.live, 0);
    assert_in_range(counts.bytes, 0, 1 << 20);
}

TEST(a_tree_may_be_just_so_deep) {
    ct_element_def levels[CT_MAX_ELEMENT_DEPTH + 1];
    for (int i = 0; i < CT_MAX_ELEMENT_DEPTH; i++) levels[i] = carrier_of(&levels[i + 1], 1000);
    levels[CT_MAX_ELEMENT_DEPTH] = ct_element_default();
    assert_refused(levels, 1, "at most 32 deep");
    assert_argb(quad_after(levels + 1, 1, 10).color, 0xFFFFFFFF);
}

TEST(a_tree_that_is_a_circle_or_too_wide_is_refused) {
    static ct_element_def many[5000];
    many[0] = carrier_of(many, 1000);
    assert_refused(many, 1, "deep");
    for (int i = 0; i < COUNT(many); i++) many[i] = ct_element_default();
    assert_refused(many, COUNT(many), "at most 4096 elements");
    for (int i = 0; i < 600; i++)
        many[i].children = many + (i / 100 + 1) * 100, many[i].child_count = 100;
    assert_refused(many, 100, "at most 4096 elements");
}

TEST(bad_values_are_refused_by_name) {
    const ct_curve_key keys[] = {{0.5f, .value = 1}, {0.25f, .value = 1}};
    ct_element_def child = ct_element_default(), parent = carrier_of(&child, 1000);
    parent.name = "rocket";
    child.size.curve = (ct_curve){keys, 2, .over = CT_OVER_LIFE};
    assert_refused(&parent, 1, "keys out of order");
    assert_refused(&parent, 1, "size");
    child.size = ct_constant(NAN);
    assert_refused(&parent, 1, "size");
    child.size = ct_constant(1), child.size.parameter = "pwer";
    assert_refused(
        &parent, 1,
        "element \"rocket\": child 1: there is no parameter \"pwer\"; the nearest is \"power\"");
    child = ct_element_default(), child.speed.curve = (ct_curve){keys, 1, .over = CT_OVER_LIFE};
    assert_refused(&parent, 1, "speed is taken once");
    child = ct_element_default(), child.color.gradient = (ct_curve){keys, 2, .over = CT_OVER_LIFE};
    assert_refused(&parent, 1, "keys out of order");
    child = burst_of(1, -5);
    assert_refused(&parent, 1, "life_ms");
}

TEST(what_cannot_work_together_is_refused) {
    ct_element_def element = ct_element_default();
    element.spawn.on = CT_SPAWN_ON_DEATH;
    assert_refused(&element, 1, "needs a parent");
    element = ct_element_default(), element.shape.type = CT_SHAPE_PATH;
    element.shape.points = (const ct_vec3[2]){{0, 0, 0}, {1, 0, 0}}, element.shape.point_count = 2;
    assert_refused(&element, 1, "three points");
    element = ct_element_default(), element.speed = ct_expression("age");
    assert_refused(&element, 1, "speed cannot be an expression");

    ct_module_def module = ct_module_default(CT_MODULE_FOLLOW),
                  gravity = ct_module_default(CT_MODULE_GRAVITY);
    module.leader = "nobody";
    element = ct_element_default(), element.modules = &module, element.module_count = 1;
    assert_refused(&element, 1, "no sibling \"nobody\"");
    ct_keyframe key = ct_keyframe_default();
    key.modules = &gravity, key.module_count = 1;
    module = ct_module_default(CT_MODULE_KEYFRAMES);
    module.keyframes.keys = &key, module.keyframes.key_count = 1;
    assert_refused(&element, 1, "cannot be in a keyframe");
    key.modules = &module;
    assert_refused(&element, 1, "cannot have keyframes");
}

static void spoil_number(const ct_field *field, void *at, ct_random *random) {
    static const double EXTREMES[] = {0,   -1,   1e-40, 1e-9, -1e-3, 3,       4096,
                                      1e6, -1e6, 2e9,   -2e9, 1e20,  FLT_MAX, -FLT_MAX};
    double number = EXTREMES[ct_random_below(random, COUNT(EXTREMES))];
    if (field->type == CT_FIELD_INT) number = trunc(fmin(fmax(number, INT32_MIN), INT32_MAX));
    if (field->type == CT_FIELD_BOOL) number = number > 1;
    if (ct_field_allows(field, number)) ct_field_set_number(field, at, number);
}

/* One number or flag in `odds`, but none in lists. */
static void spoil(const ct_record *record, void *value, uint32_t variant, uint32_t odds,
                  ct_random *random) {
    variant = ct_record_variant(record, value, variant);
    for (const ct_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        char *at = (char *)value + field->offset;
        if (!ct_field_applies(field, variant)) continue;
        if (field->type == CT_FIELD_GROUP) spoil(field->record, at, variant, odds, random);
        for (int i = 0; field->type <= CT_FIELD_DOUBLE && i < field->width; i++) {
            if (field->type != CT_FIELD_ENUM && ct_random_below(random, odds) == 0)
                spoil_number(field, at + (size_t)i * ct_field_size(field), random);
        }
    }
}

static void spoil_effect(random_effect *effect, uint32_t odds, ct_random *random) {
    spoil(&ct_effect_record, &effect->def, CT_EVERY_VARIANT, odds, random);
    for (int i = 0; i < effect->count; i++) {
        spoil(&ct_element_record, &effect->elements[i], CT_EVERY_VARIANT, odds, random);
        if (effect->elements[i].transform)
            spoil(&ct_transform_record, &effect->transforms[i], CT_EVERY_VARIANT, odds, random);
        for (int j = 0; j < effect->elements[i].module_count; j++)
            spoil(&ct_module_record, &effect->modules[i][j], CT_EVERY_VARIANT, odds / 2, random);
    }
}

TEST(any_finite_numbers_are_refused_or_play_within_the_budget) {
    enum { BUDGET = 500, SEEDS = 2500 };
    const double steps_ms[] = {16, 100, 0, 0.001, 250, 3600000, 16};
    static random_effect effect;
    int played = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        ct_random random = ct_random_seed(seed, 2);
        random_effect_fill(&effect, seed);
        spoil_effect(&effect, 10u << seed % 4, &random);
        ct_error error = {0};
        const ct_effect *made = ct_effect_create(&effect.def, NULL, &error);
        if (!made) {
            assert_true(error.code == CT_ERROR_INVALID || error.code == CT_ERROR_LIMIT);
            continue;
        }
        effect_stage stage = {
            ct_world_create(&(ct_world_def){.capacity.particles = BUDGET}, NULL), made, {0}};
        stage.instance = stage_add(&stage, (ct_instance_def){.position.z = 5});
        for (int i = 0; i < COUNT(steps_ms); i++) {
            stage_move(&stage, (float)i, 0, 5);
            stage_run(&stage, 1, steps_ms[i]);
            if (stage_particles(&stage) > 2 * BUDGET)
                fail_msg("seed %u: %d particles", seed, stage_particles(&stage));
        }
        stage_close(&stage);
        played++;
    }
    assert_true(played > SEEDS / 5);
}

RUN_TESTS(cmocka_unit_test(a_tree_may_be_just_so_deep),
          cmocka_unit_test(a_tree_that_is_a_circle_or_too_wide_is_refused),
          cmocka_unit_test(bad_values_are_refused_by_name),
          cmocka_unit_test(what_cannot_work_together_is_refused),
          cmocka_unit_test(any_finite_numbers_are_refused_or_play_within_the_budget))
