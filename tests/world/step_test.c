/* What holds for a whole world, checked on seeded random effects cast between two actors. */
#include "support/counting_allocator.h"
#include "support/effect_stage.h"

#include "cantrip/actor.h"
#include "cantrip/cast.h"
#include "cantrip/skill.h"

enum { ELEMENTS = 6, MODULES = 3, CAST_EVERY = 10, SEEDS = 24 };
#define STEP_MS (1000.0 / 60)

static const ct_renderer_type SINGLES[] = {CT_RENDERER_DECAL, CT_RENDERER_SPRITE, CT_RENDERER_TRAIL,
                                           CT_RENDERER_LIGHTNING, CT_RENDERER_RING};

static bool coin(ct_random *random) {
    return ct_random_below(random, 2);
}

static float sometimes(ct_random *random, float most) {
    return coin(random) ? ct_random_unit(random) * most : 0;
}

static ct_curve random_curve(ct_random *random) {
    static const ct_curve_key keys[] = {
        {0, 0.2f, {9, 200, 30, 255}}, {0.3f, 1, {255, 255, 255, 255}}, {1, 0.4f, {250, 0, 90, 60}}};
    int count = 3 * coin(random);
    return (ct_curve){keys, count, (ct_ease)ct_random_below(random, CT_EASE_SMOOTH + 1),
                      CT_OVER_LIFE};
}

static ct_value random_value(ct_random *random, float most) {
    ct_value value = ct_constant(sometimes(random, most));
    value.max += sometimes(random, most);
    return value;
}

static ct_module_def random_module(ct_random *random) {
    static const ct_vec3 points[] = {{0, 0, 0}, {1, 1, 0}, {2, 0, 1}};
    ct_module_def def = ct_module_default(ct_random_below(random, CT_MODULE_FACE_MOTION + 1));
    def.start_ms = sometimes(random, 200);
    if (coin(random)) def.end_ms = 330;
    def.direction = def.axis = ct_vec3_unit(ct_random_in_ball(random));
    def.center = ct_random_in_cube(random);
    def.amount = random_value(random, 3);
    def.amount.curve = random_curve(random);
    def.color.gradient = random_curve(random);
    def.acceleration = sometimes(random, 4);
    def.color_rate[ct_random_below(random, 4)] = -333;
    def.noise = (ct_noise_def){16, 2, 30, 0.5f, .octaves = 3};
    def.points = points, def.point_count = 3;
    def.turns = coin(random);
    return def;
}

static ct_element_def random_emitter(ct_random *random, float least_rate) {
    ct_element_def e = element_of(CT_RENDERER_SPRITE);
    bool *flags[] = {&e.shape.surface,
                     &e.shape.outward,
                     &e.shape.regular,
                     &e.color.mix_hue,
                     &e.material.flipbook.random_start,
                     &e.spawn.births_at_step_start,
                     &e.ends_with_parent};
    ct_value *values[] = {&e.speed, &e.roll, &e.roll_speed};
    ct_inheritance *rules[] = {&e.inherit.rotation, &e.inherit.scale, &e.inherit.size,
                               &e.inherit.color, &e.inherit.alpha};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) *flags[i] = coin(random);
    for (size_t i = 0; i < sizeof values / sizeof(void *); i++)
        *values[i] = random_value(random, 3);
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++)
        *rules[i] = ct_random_below(random, CT_INHERIT_ALWAYS + 1);
    e.inherit.position = coin(random) ? CT_INHERIT_ALWAYS : CT_INHERIT_AT_BIRTH;
    e.shape.type = ct_random_below(random, CT_SHAPE_CYLINDER + 1);
    e.shape.angle = sometimes(random, 3);
    e.renderer.sprite.align = ct_random_below(random, CT_ALIGN_AXIS + 1);
    e.renderer.sprite.stretch_ms = sometimes(random, 3);
    e.renderer.sprite.depth_offset = sometimes(random, 3);
    e.material.flipbook.clock = ct_random_below(random, CT_FLIPBOOK_STILL + 1);
    e.spawn.rate = ct_constant(least_rate + sometimes(random, 7 * least_rate));
    e.spawn.duration_ms = 600;
    e.life_ms = ct_between(400 - sometimes(random, 400), 400);
    e.color.min = (ct_color){255, 90, 0, 40};
    e.size.curve = random_curve(random);
    e.color.gradient = random_curve(random);
    return e;
}

/* The last two elements are a child of the first, and that one's child. */
static const ct_effect *random_effect(ct_random *random, const ct_effect *nested,
                                      const ct_allocator *allocator) {
    ct_element_def elements[ELEMENTS + 2];
    ct_module_def modules[ELEMENTS + 2][MODULES];
    for (int i = 0; i < ELEMENTS + 2; i++) {
        if (i < ELEMENTS / 2 || i == ELEMENTS || coin(random)) {
            elements[i] = random_emitter(random, i == 0 || i >= ELEMENTS ? 3 : 20);
        } else {
            elements[i] =
                element_of(SINGLES[ct_random_below(random, sizeof SINGLES / sizeof *SINGLES)]);
            elements[i].life_ms = ct_constant(i < ELEMENTS ? 600 : 100);
        }
        for (int j = 0; j < MODULES; j++) modules[i][j] = random_module(random);
        elements[i].modules = modules[i];
        elements[i].module_count = MODULES;
        elements[i].material.flipbook.columns = 3;
    }
    elements[0].children = &elements[ELEMENTS];
    elements[ELEMENTS].children = &elements[ELEMENTS + 1];
    elements[0].child_count = elements[ELEMENTS].child_count = 1;
    if (nested) {
        elements[ELEMENTS - 1] = random_emitter(random, 0.5f);
        elements[ELEMENTS - 1].spawn.burst = ct_constant(1);
        elements[ELEMENTS - 1].renderer = ct_renderer_default(CT_RENDERER_EFFECT);
        elements[ELEMENTS - 1].renderer.effect.nested.effect = nested;
    }
    ct_effect_def def = effect_of(elements, ELEMENTS);
    def.fixed_travel = def.whole_milliseconds = coin(random);
    return ct_effect_create(&def, allocator, NULL);
}

static const ct_skill *random_skill(uint64_t seed, const ct_allocator *allocator) {
    ct_random random = ct_random_seed(seed, 0);
    ct_skill_def def = ct_skill_default();
    def.fly.effect.effect = random_effect(&random, NULL, allocator);
    def.hit.effect.effect = random_effect(&random, def.fly.effect.effect, allocator);
    def.fly.fade_out = true;
    const ct_skill *skill = ct_skill_create(&def, allocator, NULL);
    ct_effect_release(def.fly.effect.effect);
    ct_effect_release(def.hit.effect.effect);
    return skill;
}

typedef struct duel {
    ct_world *world;
    ct_cast_def cast;
} duel;

static duel open_duel(const ct_skill *skill, ct_world_def def) {
    float x = def.right_handed ? -1 : 1;
    duel d = {ct_world_create(&def, NULL), {.skill = skill}};
    if (!d.world) return d;
    ct_world_set_view(d.world, &(ct_view){.position = {9 * x, 3, -4}, .forward = {-x, 0, 1}});
    d.cast.caster = ct_actor_create(d.world, &(ct_actor_def){.position = {x, 0, 0}});
    d.cast.target = ct_actor_create(d.world, &(ct_actor_def){.position = {3 * x, 1, 8}});
    return d;
}

static void play(duel *d, int first, int end) {
    for (int step = first; step < end; step++) {
        if (step % CAST_EVERY == 0) ct_cast(d->world, &d->cast);
        ct_world_step(d->world, STEP_MS);
    }
}

static void run_backwards(void *user, void (*task)(void *data, int index), void *data, int count) {
    (void)user;
    for (int i = count - 1; i >= 0; i--) task(data, i);
}

static void assert_same_picture(ct_world *a, ct_world *b) {
    const ct_draw_list *first = ct_world_draw_list(a), *second = ct_world_draw_list(b);
    assert_true(first->quad_count > 0);
    assert_int_equal(first->quad_count, second->quad_count);
    assert_memory_equal(first->quads, second->quads, (size_t)first->quad_count * sizeof(ct_quad));
    for (int i = 0; i < first->quad_count; i++)
        assert_true(ct_vec3_is_finite(first->quads[i].center));
}

TEST(every_kernel_and_any_order_of_tasks_give_the_same_bits) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const ct_skill *skill = random_skill(seed, NULL);
        duel scalar = open_duel(skill, (ct_world_def){.seed = seed, .simd = CT_SIMD_SCALAR});
        play(&scalar, 0, 70);
        for (ct_simd simd = CT_SIMD_SCALAR; ct_simd_name(simd); simd++) {
            if (!ct_simd_available(simd)) continue;
            duel other = open_duel(
                skill, (ct_world_def){.seed = seed, .simd = simd, .tasks.run = run_backwards});
            play(&other, 0, 70);
            assert_int_equal(ct_world_hash(other.world), ct_world_hash(scalar.world));
            assert_same_picture(other.world, scalar.world);
            ct_world_destroy(other.world);
        }
        ct_world_destroy(scalar.world);
        ct_skill_release(skill);
    }
}

TEST(restoring_in_mid_cast_reaches_the_same_hash) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        const ct_skill *skill = random_skill(seed, NULL);
        duel straight = open_duel(skill, (ct_world_def){.seed = seed});
        duel rewound = open_duel(skill, (ct_world_def){.seed = seed});
        ct_snapshot *snapshot = ct_snapshot_create(rewound.world);
        int moment = 13 + 2 * (int)seed;
        play(&straight, 0, 90);
        play(&rewound, 0, moment);
        uint64_t saved = ct_world_hash(rewound.world);
        assert_int_equal(ct_world_save(rewound.world, snapshot, NULL), CT_OK);
        play(&rewound, 3, 77); /* another future */
        assert_int_not_equal(ct_world_hash(rewound.world), saved);
        assert_int_equal(ct_world_restore(rewound.world, snapshot, NULL), CT_OK);
        assert_int_equal(ct_world_hash(rewound.world), saved);
        play(&rewound, moment, 90);
        assert_int_equal(ct_world_hash(rewound.world), ct_world_hash(straight.world));
        assert_same_picture(rewound.world, straight.world);
        assert_int_equal(ct_world_restore(straight.world, snapshot, NULL), CT_ERROR_INVALID);
        ct_snapshot_destroy(snapshot);
        ct_world_destroy(straight.world);
        ct_world_destroy(rewound.world);
        ct_skill_release(skill);
    }
}

TEST(gameplay_does_not_depend_on_the_view_the_budget_or_the_room_for_effects) {
    const ct_skill *skill = random_skill(1, NULL);
    duel full = open_duel(skill, (ct_world_def){0});
    duel starved = open_duel(skill, (ct_world_def){.capacity = {.particles = 5, .instances = 1}});
    ct_world_set_view(starved.world, &(ct_view){.position = {500, 0, 0}, .quality_drop = 4});
    for (int step = 0; step < 120; step++) {
        play(&full, step, step + 1);
        play(&starved, step, step + 1);
        assert_int_equal(ct_world_gameplay_hash(starved.world), ct_world_gameplay_hash(full.world));
    }
    assert_int_not_equal(ct_world_hash(starved.world), ct_world_hash(full.world));
    ct_world_destroy(full.world);
    ct_world_destroy(starved.world);
    ct_skill_release(skill);
}

TEST(a_right_handed_world_is_the_mirror_image) {
    const ct_skill *skill = random_skill(2, NULL);
    duel left = open_duel(skill, (ct_world_def){0});
    duel right = open_duel(skill, (ct_world_def){.right_handed = true});
    play(&left, 0, 60);
    play(&right, 0, 60);
    const ct_draw_list *plain = ct_world_draw_list(left.world),
                       *mirrored = ct_world_draw_list(right.world);
    assert_true(plain->quad_count > 0);
    assert_int_equal(mirrored->quad_count, plain->quad_count);
    for (int i = 0; i < plain->quad_count; i++) {
        ct_vec3 corner = quad_point(&plain->quads[i], 0, 0);
        assert_vec3(quad_point(&mirrored->quads[i], 0, 0), -corner.x, corner.y, corner.z, 1e-4);
    }
    ct_world_destroy(left.world);
    ct_world_destroy(right.world);
    ct_skill_release(skill);
}

/* Pools grow with the peak of what is alive, which is random, so the first casts come in pairs. */
TEST(a_steady_step_allocates_nothing) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        allocation_counts counts = {0};
        const ct_skill *skill = random_skill(seed, NULL);
        duel d = open_duel(skill, (ct_world_def){.allocator = counting_allocator(&counts)});
        long when_warm = 0;
        for (int step = 0; step < 600; step++) {
            if (step == 300) when_warm = counts.made;
            if (step < 200 && step % CAST_EVERY == 0) ct_cast(d.world, &d.cast);
            play(&d, step, step + 1);
            ct_world_draw_list(d.world);
        }
        assert_true(ct_world_get_stats(d.world).particles > 0 && when_warm > 0);
        assert_int_equal(counts.made, when_warm);
        ct_world_destroy(d.world);
        ct_skill_release(skill);
        assert_int_equal(counts.live, 0);
    }
}

TEST(any_allocation_may_fail_without_a_crash_or_a_leak) {
    allocation_counts counts = {0};
    do {
        counts = (allocation_counts){.fail_at = counts.fail_at + 1};
        ct_allocator allocator = counting_allocator(&counts);
        const ct_skill *skill = random_skill(3, &allocator);
        duel d = open_duel(skill, (ct_world_def){.allocator = allocator});
        if (d.world) {
            play(&d, 0, 45);
            ct_world_draw_list(d.world);
            ct_snapshot *snapshot = ct_snapshot_create(d.world);
            ct_result saved = ct_world_save(d.world, snapshot, NULL);
            uint64_t hash = ct_world_hash(d.world);
            ct_result restored = ct_world_restore(d.world, snapshot, NULL);
            assert_int_equal(ct_world_hash(d.world), hash);
            if (restored == CT_ERROR_MEMORY) restored = ct_world_restore(d.world, snapshot, NULL);
            assert_int_equal(restored == CT_OK, saved == CT_OK);
            ct_snapshot_destroy(snapshot);
        }
        ct_world_destroy(d.world);
        ct_skill_release(skill);
        assert_int_equal(counts.live, 0);
    } while (counts.made >= counts.fail_at);
}

TEST(fractions_of_a_millisecond_are_never_lost) {
    ct_world *world = ct_world_create(NULL, NULL);
    for (int i = 0; i < 7 * 14400; i++) ct_world_step(world, 1000.0 / 14400);
    ct_world_step(world, -5);
    ct_world_step(world, NAN);
    assert_near(ct_world_time_ms(world), 7000, 0);
    ct_world_destroy(world);
}

RUN_TESTS(cmocka_unit_test(every_kernel_and_any_order_of_tasks_give_the_same_bits),
          cmocka_unit_test(restoring_in_mid_cast_reaches_the_same_hash),
          cmocka_unit_test(gameplay_does_not_depend_on_the_view_the_budget_or_the_room_for_effects),
          cmocka_unit_test(a_right_handed_world_is_the_mirror_image),
          cmocka_unit_test(a_steady_step_allocates_nothing),
          cmocka_unit_test(any_allocation_may_fail_without_a_crash_or_a_leak),
          cmocka_unit_test(fractions_of_a_millisecond_are_never_lost))
