/* Every motion, over distances from 0 and rates from 15 to 240 Hz. */
#include "support/firing_range.h"

static const float DISTANCES[] = {0, 0.001f, 0.1f, 0.5f, 1, 1.5f, 2, 3, 5, 10, 25, 60, 200};
/* Multiples of 3, so that all have a step at each third of a second. */
static const int RATES[] = {240, 144, 90, 60, 30, 24, 15};
enum { DISTANCE_COUNT = 13, RATE_COUNT = 7, THIRDS = 6, FLIGHT_MS = 1990 };

typedef struct flight {
    ct_event at[THIRDS];
    double hit_ms;
    ct_cause cause;
} flight;

static flight fly(const ct_skill_def *def, ct_vec3 target, uint64_t seed, int rate) {
    range_open_in((ct_world_def){.seed = seed, .report_moves = true}, def, target);
    range_cast((ct_cast_def){0});
    range_step(0, 1);
    range_finish(1000.0 / rate);
    const logged_event *hit = range_event(CT_EVENT_HIT, 0);
    flight flown = {.hit_ms = hit->time_ms, .cause = hit->event.cause};
    for (int i = 0, moves = 0; i < range.log_count; i++) {
        if (range.log[i].event.type != CT_EVENT_MOVE || ++moves % (rate / 3)) continue;
        int third = moves / (rate / 3) - 1;
        if (third < THIRDS) flown.at[third] = range.log[i].event;
    }
    return flown;
}

static ct_cause check_every_rate(const ct_skill_def *def, float distance, uint64_t seed) {
    ct_vec3 target =
        ct_vec3_scale(ct_vec3_of(0, seed % 2 ? 0.6f : 0, seed % 2 ? 0.8f : 1), distance);
    flight finest = fly(def, target, seed, RATES[0]);
    for (int r = 1; r < RATE_COUNT; r++) {
        flight other = fly(def, target, seed, RATES[r]);
        assert_int_equal(other.cause, finest.cause);
        assert_true(other.hit_ms > finest.hit_ms - 1000.0 / RATES[0] - 0.01);
        assert_true(other.hit_ms < finest.hit_ms + 1000.0 / RATES[r] + 0.01);
        for (int i = 0; i < THIRDS && finest.at[i].shot.id && other.at[i].shot.id; i++) {
            assert_vec3_near(other.at[i].position, finest.at[i].position, 0.01 + distance * 0.001);
            assert_vec3_near(other.at[i].direction, finest.at[i].direction, 0.01);
        }
    }
    return finest.cause;
}

static ct_skill_def skill_of(ct_motion_type type) {
    ct_skill_def def = range_skill(type);
    def.flight_ms = FLIGHT_MS;
    def.motion.helix.radius = 1;
    def.motion.accelerated.acceleration = 30;
    def.motion.random = (ct_random_walk_def){.speed = 7, .step = 0.9f};
    def.area.half_extents = ct_vec3_of(3, 3, 3);
    return def;
}

TEST(every_motion_flies_one_path_and_ends_one_way_at_any_rate) {
    for (int type = CT_MOTION_LINEAR; type <= CT_MOTION_RANDOM; type++) {
        ct_skill_def def = skill_of(type);
        for (int i = 0; i < DISTANCE_COUNT; i++) {
            /* In the flight time the accelerated shot covers 59.4 m. */
            bool arrives = type < CT_MOTION_ACCELERATED ||
                           (type == CT_MOTION_ACCELERATED && DISTANCES[i] < 59.4f);
            assert_int_equal(check_every_rate(&def, DISTANCES[i], (uint64_t)i),
                             arrives ? CT_CAUSE_ARRIVAL : CT_CAUSE_TIMEOUT);
        }
    }
}

static ct_missile_def any_missile(ct_random *dice) {
    ct_missile_def def = {.launch_angle_max = CT_PI};
    def.start_speed = 4.0f * (float)ct_random_below(dice, 5);
    def.acceleration = 10.0f * (float)ct_random_below(dice, 4);
    def.turn_rate = 2.0f * (float)ct_random_below(dice, 6);
    def.lock_angle = 0.2f * (float)ct_random_below(dice, 4);
    def.accelerate_from_start = ct_random_below(dice, 3) == 0;
    return def;
}

TEST(any_missile_arrives_without_a_jump) {
    ct_random dice = ct_random_seed(1, 0);
    for (int i = 0; i < 40 * DISTANCE_COUNT; i++) {
        ct_skill_def def = skill_of(CT_MOTION_MISSILE);
        def.motion.missile = any_missile(&dice);
        float distance = DISTANCES[i % DISTANCE_COUNT];
        ct_vec3 target = ct_vec3_scale(ct_vec3_unit(ct_random_in_ball(&dice)), distance);
        assert_int_equal(fly(&def, target, (uint64_t)i, 15).cause, CT_CAUSE_ARRIVAL);
        assert_int_equal(fly(&def, target, (uint64_t)i, 240).cause, CT_CAUSE_ARRIVAL);
        int moves = range_count(CT_EVENT_MOVE);
        if (moves < 2) continue;
        ct_vec3 last = range_event(CT_EVENT_MOVE, moves - 1)->event.position;
        ct_vec3 before = range_event(CT_EVENT_MOVE, moves - 2)->event.position;
        assert_true(ct_vec3_distance(last, target) <= 3 * ct_vec3_distance(last, before) + 0.01f);
    }
}

TEST(a_missile_that_speeds_up_while_it_turns_flies_one_path_at_any_rate) {
    ct_skill_def def = skill_of(CT_MOTION_MISSILE);
    def.motion.missile.accelerate_from_start = true;
    for (int i = 0; i < DISTANCE_COUNT; i++) {
        assert_int_equal(check_every_rate(&def, DISTANCES[i], (uint64_t)i), CT_CAUSE_ARRIVAL);
    }
}

/* Launched sideways at 2 m/s, a missile that may turn at 1 rad/s has a circle of radius 2. */
static ct_skill_def sideways_missile(void) {
    ct_skill_def def = range_skill(CT_MOTION_MISSILE);
    def.flight_ms = 9000;
    def.motion.missile = (ct_missile_def){2, 6, 1, 0, CT_PI / 2, CT_PI / 2, false};
    return def;
}

TEST(a_missile_flies_an_arc_and_then_its_tangent) {
    ct_skill_def def = sideways_missile();
    /* The target is 4 m from the centre: the tangent is sqrt(12) m long, and begins after 120
     * degrees. 2 t + 3 t^2 covers it. */
    flight flown = fly(&def, ct_vec3_of(0, 0, 6), 0, 240);
    assert_near(fabsf(flown.at[2].position.x), 2 * sin(1), 1e-3);
    assert_near(flown.at[2].position.z, 2 - 2 * cos(1), 1e-3);
    double seconds = 2 * acos(-1) / 3 + (sqrt(4 + 12 * sqrt(12)) - 2) / 6;
    assert_near(flown.hit_ms, 1000 * seconds + 2.1, 2.1);
}

TEST(a_missile_takes_the_circle_through_a_target_inside_its_own) {
    ct_skill_def def = sideways_missile();
    flight flown = fly(&def, ct_vec3_of(0, 0, 1.5f), 0, 240);
    assert_near(ct_vec3_distance(flown.at[1].position, ct_vec3_of(0, 0, 0.75f)), 0.75, 1e-3);
    assert_near(flown.hit_ms, 1000 * acos(-1) * 0.75 / 2, 10);

    def.stepwise_motion = true;
    assert_int_equal(fly(&def, ct_vec3_of(0, 0, 1.5f), 0, 240).cause, CT_CAUSE_TIMEOUT);
}

TEST(every_missile_of_a_cluster_catches_a_target_that_runs) {
    for (int i = 0; i < 2 * RATE_COUNT; i++) {
        int rate = RATES[i / 2];
        ct_skill_def def = skill_of(CT_MOTION_MISSILE);
        def.cluster = (ct_cluster_def){.count = 8, .interval_ms = 130, .own_time = i % 2};
        ct_attack attack = range_fire(&def, ct_vec3_of(0, 0, 1.5f));
        while (ct_attack_exists(range.world, attack)) {
            float seconds = (float)ct_world_time_ms(range.world) / 1000;
            range_move(range.target, ct_vec3_of(9 * seconds, 0, 1.5f));
            range_step(1000.0 / rate, 1);
        }
        for (int shot = 0; shot < 8; shot++) {
            assert_int_equal(range_event(CT_EVENT_HIT, shot)->event.cause, CT_CAUSE_ARRIVAL);
        }
    }
}

RUN_TESTS(cmocka_unit_test(every_motion_flies_one_path_and_ends_one_way_at_any_rate),
          cmocka_unit_test(any_missile_arrives_without_a_jump),
          cmocka_unit_test(a_missile_that_speeds_up_while_it_turns_flies_one_path_at_any_rate),
          cmocka_unit_test(a_missile_flies_an_arc_and_then_its_tangent),
          cmocka_unit_test(a_missile_takes_the_circle_through_a_target_inside_its_own),
          cmocka_unit_test(every_missile_of_a_cluster_catches_a_target_that_runs))
