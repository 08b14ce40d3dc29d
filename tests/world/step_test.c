/* What holds for a whole world, checked on seeded random effects cast between two actors. */
#include "support/counting_allocator.h"
#include "support/effect_stage.h"

#include "cantrip/actor.h"
#include "cantrip/cast.h"
#include "cantrip/skill.h"

enum { ELEMENTS = 6, CONTROLLERS = 3, CAST_EVERY = 10, SEEDS = 24 };
#define STEP_MS (1000.0 / 60)

static const ct_element_type TYPES[] = {CT_ELEMENT_POINT_EMITTER,
                                        CT_ELEMENT_BOX_EMITTER,
                                        CT_ELEMENT_ELLIPSOID_EMITTER,
                                        CT_ELEMENT_CYLINDER_EMITTER,
                                        CT_ELEMENT_DECAL,
                                        CT_ELEMENT_SPRITE,
                                        CT_ELEMENT_TRAIL,
                                        CT_ELEMENT_LIGHTNING,
                                        CT_ELEMENT_RING};
enum { EMITTER_TYPES = 4 };

static bool coin(ct_random *random) {
    return ct_random_below(random, 2);
}

static float sometimes(ct_random *random, float most) {
    return coin(random) ? ct_random_unit(random) * most : 0;
}

static ct_controller_def random_controller(ct_random *random) {
    static const ct_vec3 points[] = {{0, 0, 0}, {1, 1, 0}, {2, 0, 1}};
    static const ct_color_step colors[] = {{{9, 200, 30, 255}, 130}, {{250, 0, 90, 60}, 400}};
    static const ct_scale_step scales[] = {{3, 170}, {0.5f, 300}};
    ct_controller_def def = ct_controller_default(CT_CONTROLLER_MOVE + ct_random_below(random, 12));
    def.start_ms = sometimes(random, 200);
    if (coin(random)) def.end_ms = 330;
    def.direction = def.axis = ct_vec3_unit(ct_random_in_ball(random));
    def.center = ct_random_in_cube(random);
    def.speed = def.scale_rate = 5 * ct_random_signed(random);
    def.acceleration = sometimes(random, 4);
    def.color_rate[ct_random_below(random, 4)] = -333;
    def.noise = (ct_noise_def){16, 2, 30, 0.5f, .octaves = 3};
    def.points = points, def.point_count = 3;
    def.color_steps = colors, def.color_step_count = 2;
    def.scale_steps = scales, def.scale_step_count = 2;
    def.face_along = coin(random);
    return def;
}

static void randomise_emitter(ct_emitter_def *emitter, ct_random *random) {
    static const float scales[] = {0.2f, 1, 0.4f};
    static const ct_color colors[] = {{255, 255, 255, 255}, {255, 90, 0, 40}};
    bool *flags[] = {&emitter->local,        &emitter->surface, &emitter->in_space,
                     &emitter->along_motion, &emitter->towed,   &emitter->own_sheet,
                     &emitter->random_cell,  &emitter->outward, &emitter->regular,
                     &emitter->mix_hue};
    float *numbers[] = {&emitter->speed,        &emitter->acceleration, &emitter->gravity,
                        &emitter->drag,         &emitter->turbulence,   &emitter->angle,
                        &emitter->roll_speed,   &emitter->roll_max,     &emitter->stretch_ms,
                        &emitter->depth_offset, &emitter->tow_power};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) *flags[i] = coin(random);
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        *numbers[i] = sometimes(random, 3);
    emitter->rate = 20 + sometimes(random, 150);
    emitter->life_ms = 400;
    emitter->life_spread = sometimes(random, 1);
    emitter->color_min = colors[1];
    emitter->scale_over_life = scales, emitter->scale_over_life_count = 3 * coin(random);
    emitter->color_over_life = colors, emitter->color_over_life_count = 2 * coin(random);
}

static const ct_effect *random_effect(ct_random *random, const ct_allocator *allocator) {
    ct_element_def elements[ELEMENTS];
    ct_key_point_def keys[ELEMENTS];
    ct_controller_def controllers[ELEMENTS][CONTROLLERS];
    for (int i = 0; i < ELEMENTS; i++) {
        uint32_t type = ct_random_below(random, i < ELEMENTS / 2 ? EMITTER_TYPES
                                                                 : sizeof TYPES / sizeof *TYPES);
        for (int j = 0; j < CONTROLLERS; j++) controllers[i][j] = random_controller(random);
        keys[i] = ct_key_point_default();
        keys[i].span_ms = 600;
        keys[i].controllers = controllers[i];
        keys[i].controller_count = 1;
        elements[i] = ct_element_default(TYPES[type]);
        elements[i].key_points = &keys[i];
        elements[i].key_point_count = 1;
        elements[i].sheet_columns = 3;
        if (type >= EMITTER_TYPES) continue;
        randomise_emitter(&elements[i].emitter, random);
        elements[i].emitter.affectors = controllers[i];
        elements[i].emitter.affector_count = CONTROLLERS;
    }
    ct_effect_def def = effect_of(elements, ELEMENTS, coin(random) ? 103 : 0);
    return ct_effect_create(&def, allocator, NULL);
}

static const ct_skill *random_skill(uint64_t seed, const ct_allocator *allocator) {
    ct_random random = ct_random_seed(seed, 0);
    ct_skill_def def = ct_skill_default();
    def.fly.effect.effect = random_effect(&random, allocator);
    def.hit.effect.effect = random_effect(&random, allocator);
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

TEST(a_steady_step_allocates_nothing) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        allocation_counts counts = {0};
        const ct_skill *skill = random_skill(seed, NULL);
        duel d = open_duel(skill, (ct_world_def){.allocator = counting_allocator(&counts)});
        long when_warm = 0;
        for (int step = 0; step < 600; step++) {
            if (step == 300) when_warm = counts.made;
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
            assert_int_equal(ct_world_restore(d.world, snapshot, NULL) == CT_OK, saved == CT_OK);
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
