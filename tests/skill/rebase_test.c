/* Shots far from the origin, where a float is coarser than a slow shot's step. */
#include "support/firing_range.h"

#define DISTANCE_M 3
#define SPEED_M_PER_S 1.2f
enum { CROWD = 80 };

static bool creep(ct_flight *flight) {
    assert_vec3(flight->origin, 0, 0, 0, 0);
    return ct_flight_approach(flight, SPEED_M_PER_S * flight->step_ms / 1000);
}

static const ct_motion_class CREEPING = {.name = "creep", .step = creep};

static ct_skill_def slow_skill(ct_motion_type type) {
    ct_skill_def def = range_skill(type);
    def.flight_ms = 6000;
    def.motion.speed = def.motion.missile.start_speed = def.motion.meteoric.speed = SPEED_M_PER_S;
    def.motion.missile.acceleration = 0.1f;
    def.motion.accelerated.acceleration = 0.5f;
    def.motion.meteoric.height = DISTANCE_M;
    def.motion.random = (ct_random_walk_def){SPEED_M_PER_S, 1};
    def.motion.custom.motion_class = type == CT_MOTION_CUSTOM ? &CREEPING : NULL;
    return def;
}

typedef struct outcome {
    ct_vec3 midway; /* after a second, from the source */
    double hit_ms;
    ct_cause cause;
} outcome;

static outcome fly_from(const ct_skill_def *def, ct_vec3 source, int rate) {
    range_open_in((ct_world_def){0}, def, ct_vec3_add(source, ct_vec3_of(0, 0, DISTANCE_M)));
    range_move(range.caster, source);
    range_cast((ct_cast_def){0});
    range_step(0, 1);
    range_step(1000.0 / rate, rate);
    ct_vec3 midway = ct_vec3_sub(range_shot(1).position, source);
    range_finish(1000.0 / rate);
    const logged_event *hit = range_event(CT_EVENT_HIT, 0);
    return (outcome){midway, hit->time_ms, hit->event.cause};
}

static const int RATES[] = {30, 144, 240};
static const ct_vec3 FAR[] = {{0, 0, 1100}, {0, 0, 100000}, {-100000, 50000, -70000}};

TEST(every_motion_flies_far_away_as_it_does_at_the_origin) {
    for (int type = 0; type <= CT_MOTION_CUSTOM; type++) {
        if (type > CT_MOTION_RANDOM && type < CT_MOTION_CUSTOM) continue;
        const ct_skill_def def = slow_skill((ct_motion_type)type);
        for (int i = 0; i < 9; i++) {
            const int rate = RATES[i / 3];
            outcome near = fly_from(&def, ct_vec3_of(0, 0, 0), rate);
            outcome far = fly_from(&def, FAR[i % 3], rate);
            assert_vec3_near(far.midway, near.midway, 0.008);
            assert_near(far.hit_ms, near.hit_ms, 1001.0 / rate);
            assert_int_equal(far.cause, near.cause);
        }
    }
}

TEST(a_slow_shot_at_100_km_takes_its_distance_over_its_speed) {
    const ct_skill_def def = slow_skill(CT_MOTION_LINEAR);
    outcome far = fly_from(&def, FAR[1], 240);
    assert_vec3(far.midway, 0, 0, SPEED_M_PER_S, 0.004);
    assert_near(far.hit_ms, 1000 * DISTANCE_M / SPEED_M_PER_S, 1001.0 / 240);
}

TEST(near_and_far_shots_of_one_skill_keep_their_speeds_side_by_side) {
    enum { SHOTS = 200 };
    const ct_skill_def def = slow_skill(CT_MOTION_LINEAR);
    range_open_in((ct_world_def){0}, &def, ct_vec3_of(0, 0, 0));
    for (int i = 0; i < SHOTS; i++) {
        ct_vec3 source = {0, 0, i % 70 == 69 || i == 70 ? 100000.0f : 0};
        ct_vec3 point = ct_vec3_add(source, ct_vec3_of(0, 0, DISTANCE_M));
        range_cast((ct_cast_def){.origin = &source, .point = &point});
    }
    range_step(0, 1);
    range_finish(4);
    for (int i = 0; i < SHOTS; i++) assert_near(range_event(CT_EVENT_HIT, i)->time_ms, 2500, 4);
}

/* Casts from `first` to `end` - 1, every other one far away, and gives where each is a second on.
 */
static void fly_crowd(const ct_skill *skill, int first, int end, ct_vec3 *places) {
    ct_world *world = ct_world_create(NULL, NULL);
    for (int i = first; i < end; i++) {
        const ct_vec3 origin = {(float)i, 0, i % 2 ? 100000.0f : 0};
        const ct_vec3 point = ct_vec3_add(origin, ct_vec3_of(1, 2, DISTANCE_M));
        ct_cast(world, &(ct_cast_def){skill, .origin = &origin, .point = &point});
    }
    for (int i = 0; i <= 100; i++) ct_world_step(world, 10);
    ct_shot shots[CROWD];
    assert_int_equal(ct_world_shots(world, shots, CROWD), end - first);
    for (int i = first; i < end; i++) {
        ct_shot_info info;
        assert_true(ct_shot_get_info(world, shots[i - first], &info));
        places[i] = info.position;
    }
    ct_world_destroy(world);
}

TEST(in_a_crowd_each_shot_has_the_same_bits_as_alone) {
    const ct_skill_def def = slow_skill(CT_MOTION_LINEAR);
    const ct_skill *skill = ct_skill_create(&def, NULL, NULL);
    ct_vec3 together[CROWD], alone[CROWD];
    fly_crowd(skill, 0, CROWD, together);
    for (int i = 0; i < CROWD; i++) fly_crowd(skill, i, i + 1, alone);
    assert_true(together[1].y > 0.5f);
    assert_memory_equal(together, alone, sizeof alone);
    ct_skill_release(skill);
}

TEST(a_shot_keeps_its_speed_when_the_origin_is_shifted_far_from_it) {
    const ct_skill_def def = slow_skill(CT_MOTION_LINEAR);
    range_fire(&def, ct_vec3_of(0, 0, DISTANCE_M));
    range_step(4, 100);
    ct_world_shift_origin(range.world, ct_vec3_of(0, 0, -100000), NULL);
    assert_vec3(range_shot(1).position, 0, 0, 100000.48f, 0.008);
    range_finish(4);
    assert_near(range_event(CT_EVENT_HIT, 0)->time_ms, 2500, 4);
}

RUN_TESTS(cmocka_unit_test(every_motion_flies_far_away_as_it_does_at_the_origin),
          cmocka_unit_test(a_slow_shot_at_100_km_takes_its_distance_over_its_speed),
          cmocka_unit_test(near_and_far_shots_of_one_skill_keep_their_speeds_side_by_side),
          cmocka_unit_test(in_a_crowd_each_shot_has_the_same_bits_as_alone),
          cmocka_unit_test(a_shot_keeps_its_speed_when_the_origin_is_shifted_far_from_it))
