#include "support/firing_range.h"

#include "base/hash.h"

static const ct_vec3 ahead = {0, 0, 10};
static const double rates[] = {15, 60, 240};
enum { RATES = 3 };

static ct_skill_def skill_with_parameter(ct_motion_type type, float parameter) {
    ct_skill_def def = range_skill(type);
    def.motion.meteoric.radius = def.motion.helix.radius = def.motion.on_target.radius = parameter;
    def.motion.accelerated.acceleration = def.motion.random.speed = parameter;
    return def;
}

TEST(each_motion_gives_the_worked_values) {
    static const struct {
        ct_motion_type type;
        float parameter;
        ct_vec3 at_240;
        double hit_ms;
        ct_cause cause;
    } rows[] = {
        {CT_MOTION_LINEAR, 0, {0, 0, 4.8f}, 510, CT_CAUSE_ARRIVAL},
        {CT_MOTION_PARABOLIC, 0, {0, 0.30576f, 4.8f}, 510, CT_CAUSE_ARRIVAL},
        {CT_MOTION_METEORIC, 0, {0, 8.08f, 10}, 1020, CT_CAUSE_TIMEOUT},
        {CT_MOTION_HELIX, 1, {-0.51590f, -0.06517f, 4.8f}, 510, CT_CAUSE_ARRIVAL},
        {CT_MOTION_CURVED, 0, {0.624f, 0, 4.8f}, 510, CT_CAUSE_ARRIVAL},
        {CT_MOTION_ACCELERATED, 40, {0, 0, 1.152f}, 720, CT_CAUSE_ARRIVAL},
        {CT_MOTION_ON_TARGET, 0, {0, 0, 10}, 1020, CT_CAUSE_TIMEOUT},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        ct_skill_def def = skill_with_parameter(rows[i].type, rows[i].parameter);
        range_fire(&def, ahead);
        range_step(30, 8);
        ct_vec3 position = range_shot(1).position;
        if (rows[i].type == CT_MOTION_CURVED) position.x = fabsf(position.x);
        assert_vec3_near(position, rows[i].at_240, 2e-5);
        range_finish(30);
        const logged_event *hit = range_event(CT_EVENT_HIT, 0);
        assert_near(hit->time_ms, rows[i].hit_ms, 0);
        assert_int_equal(hit->event.cause, rows[i].cause);
        assert_vec3_near(hit->event.position, ahead, 0);
    }
}

/* The closed forms are for a shot from the origin at `slope`: 12 m away on the level, 13 in all. */
static const ct_vec3 slope = {0, 5, 12};

static ct_vec3 along_slope(double metres) {
    return ct_vec3_of(0, (float)(metres * 5 / 13), (float)(metres * 12 / 13));
}

static ct_vec3 linear_at(double t) {
    return along_slope(20 * t);
}

static ct_vec3 parabolic_at(double t) {
    return ct_vec3_of(0, (float)((5 / 0.6 + 9.8 * 0.3) * t - 4.9 * t * t), (float)(20 * t));
}

static ct_vec3 meteoric_at(double t) {
    return ct_vec3_of(0, (float)(15 - 8 * t), 12);
}

static ct_vec3 coil_at(double t, double radius) {
    double r = radius * 12 / 13, angle = -4 * acos(-1) * t;
    ct_vec3 round = {(float)(r * cos(angle)), (float)(r * sin(angle) * 12 / 13),
                     (float)(r * sin(angle) * -5 / 13)};
    return ct_vec3_add(linear_at(t), round);
}

static ct_vec3 helix_at(double t) {
    return coil_at(t, 2 * (1 - t / 0.65));
}

static ct_vec3 kept_helix_at(double t) {
    return coil_at(t, 2);
}

static ct_vec3 bow_at(double t, double lateral_speed) {
    ct_vec3 point = linear_at(t);
    point.x = (float)(lateral_speed * (t - t * t / 0.65) * 12 / 13);
    return point;
}

static ct_vec3 curved_right_at(double t) {
    return bow_at(t, 20 * 0.65 / 2);
}

static ct_vec3 wide_left_at(double t) {
    return bow_at(t, -15);
}

static ct_vec3 accelerated_at(double t) {
    return along_slope(40 * t * t / 2);
}

static ct_vec3 on_target_at(double t) {
    (void)t;
    return slope;
}

static ct_vec3 link_at(double t) {
    (void)t;
    return ct_vec3_of(0, 0, 0);
}

static void check_path(ct_skill_def def, ct_vec3 (*at)(double seconds), double ends_ms) {
    def.flight_ms = 1990;
    for (int r = 0; r < RATES; r++) {
        double step_ms = 1000 / rates[r];
        range_fire(&def, slope);
        range_finish(step_ms);
        assert_vec3_near(range_event(CT_EVENT_FLYING, 0)->event.position, at(0), 1e-5);
        int moves = range_count(CT_EVENT_MOVE);
        for (int i = 0; i < moves; i++) {
            const logged_event *move = range_event(CT_EVENT_MOVE, i);
            assert_vec3_near(move->event.position, at(move->time_ms / 1000), 5e-4);
            assert_near(ct_vec3_length(move->event.direction), 1, 1e-5);
        }
        double hit_ms = range_event(CT_EVENT_HIT, 0)->time_ms;
        assert_near(hit_ms, ends_ms + step_ms / 2, step_ms / 2 + 0.01);
        assert_near(moves + 1, hit_ms / step_ms, 0.01);
    }
}

TEST(each_motion_follows_its_closed_form_at_any_step_rate) {
    check_path(range_skill(CT_MOTION_LINEAR), linear_at, 650);
    check_path(range_skill(CT_MOTION_PARABOLIC), parabolic_at, 600);
    check_path(skill_with_parameter(CT_MOTION_METEORIC, 3), meteoric_at, 1250);
    check_path(skill_with_parameter(CT_MOTION_HELIX, 2), helix_at, 650);
    check_path(skill_with_parameter(CT_MOTION_ACCELERATED, 40), accelerated_at, 1000 * sqrt(0.65));
    check_path(skill_with_parameter(CT_MOTION_ON_TARGET, 3), on_target_at, 1990);
    check_path(range_skill(CT_MOTION_LINK), link_at, 1990);
    ct_skill_def curved = range_skill(CT_MOTION_CURVED);
    curved.motion.curved.side = CT_CURVE_RIGHT;
    check_path(curved, curved_right_at, 650);
}

TEST(a_helix_can_keep_its_radius) {
    ct_skill_def def = skill_with_parameter(CT_MOTION_HELIX, 2);
    def.motion.helix.keep_radius = true;
    check_path(def, kept_helix_at, 650);
}

TEST(a_curve_can_have_a_side_and_a_lateral_speed) {
    ct_skill_def def = range_skill(CT_MOTION_CURVED);
    def.motion.curved = (ct_curved_def){CT_CURVE_LEFT, 15};
    check_path(def, wide_left_at, 650);
}

TEST(a_curve_takes_either_side_by_default) {
    ct_skill_def def = range_skill(CT_MOTION_CURVED);
    def.cluster.count = 400;
    range_fire(&def, ahead);
    int right = 0;
    for (int i = 0; i < 400; i++) right += range_event(CT_EVENT_FLYING, i)->event.direction.x > 0;
    assert_in_range(right, 160, 240);
}

TEST(a_lob_and_a_curve_face_along_their_paths) {
    const ct_motion_type types[] = {CT_MOTION_PARABOLIC, CT_MOTION_CURVED};
    for (int i = 0; i < 2; i++) {
        ct_skill_def def = range_skill(types[i]);
        range_fire(&def, slope);
        range_step(1, 500);
        for (int j = 1; j < 499; j += 50) {
            ct_vec3 chord = ct_vec3_sub(range_event(CT_EVENT_MOVE, j + 1)->event.position,
                                        range_event(CT_EVENT_MOVE, j - 1)->event.position);
            assert_vec3_near(range_event(CT_EVENT_MOVE, j)->event.direction, ct_vec3_unit(chord),
                             1e-3);
        }
    }
}

TEST(a_far_shot_flies_faster_to_arrive_in_time) {
    ct_skill_def def = range_skill(CT_MOTION_LINEAR);
    range_fire(&def, ct_vec3_of(0, 0, 100));
    range_step(50, 10);
    assert_vec3(range_shot(1).position, 0, 0, 50, 1e-4);
}

TEST(an_angelica_shot_with_no_acceleration_stands_until_the_timeout) {
    ct_skill_def def = skill_with_parameter(CT_MOTION_ACCELERATED, 0);
    def.stepwise_motion = true;
    range_fire(&def, ahead);
    range_step(100, 10);
    assert_vec3(range_shot(1).position, 0, 0, 0, 0);
    range_finish(100);
    assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_TIMEOUT);
}

/* Checks every step of one missile against its rules, and returns how many it spent turning. */
static int check_missile(const ct_skill_def *def, uint64_t seed, double step_ms) {
    range_open_in((ct_world_def){.seed = seed, .report_moves = true}, def, slope);
    range_cast((ct_cast_def){0});
    range_step(0, 1);
    range_finish(step_ms);
    const logged_event *last = range_event(CT_EVENT_FLYING, 0);
    assert_true(last->event.direction.y == 0 && last->event.direction.z < 1e-6f);

    double speed = 5;
    int turning = 0;
    for (int i = 0, moves = range_count(CT_EVENT_MOVE); i < moves; i++) {
        const logged_event *move = range_event(CT_EVENT_MOVE, i);
        double seconds = (move->time_ms - last->time_ms) / 1000;
        ct_vec3 wanted = ct_vec3_unit(ct_vec3_sub(slope, last->event.position));
        bool locked = ct_vec3_dot(last->event.direction, wanted) > cos(acos(-1) / 12);
        ct_vec3 heading = locked ? wanted : last->event.direction;
        assert_vec3_near(
            move->event.position,
            ct_vec3_add_scaled(last->event.position, heading, (float)(speed * seconds)), 1e-4);
        double turned = 2 * asin(ct_vec3_distance(heading, move->event.direction) / 2.0);
        assert_near(turned, locked ? 0 : 1.5 * acos(-1) * seconds, 1e-4);
        if (locked || def->motion.missile.accelerate_from_start) speed += 20 * seconds;
        turning += !locked;
        last = move;
    }
    assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_ARRIVAL);
    return turning;
}

TEST(an_imported_missile_moves_and_then_turns_once_a_step) {
    ct_skill_def def = range_skill(CT_MOTION_MISSILE);
    def.stepwise_motion = true;
    def.flight_ms = 5000;
    for (int i = 0; i < 8 * RATES; i++) {
        def.motion.missile.accelerate_from_start = i % 2;
        assert_true(check_missile(&def, (uint64_t)i, 1000 / rates[i % RATES]) >= 4);
    }
}

TEST(a_missile_launched_dead_away_still_turns_round) {
    ct_skill_def def = range_skill(CT_MOTION_MISSILE);
    def.flight_ms = 5000;
    def.motion.missile.launch_angle_min = CT_PI;
    range_fire(&def, ahead);
    range_finish(10);
    assert_vec3(range_event(CT_EVENT_FLYING, 0)->event.direction, 0, 0, -1, 1e-6);
    assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_ARRIVAL);
}

/* Each leg takes 510 ms. In an imported skill it ends on the first step at or after that, exactly
 * on a waypoint. */
static void check_walk(ct_skill_def def, float stride, double step_ms) {
    def.stepwise_motion = true;
    def.flight_ms = 8000;
    def.motion.random.speed = stride / 0.51f;
    range_fire(&def, ahead);
    range_finish(step_ms);
    int steps_a_leg = (int)ceil(510 / step_ms), legs = 0;
    float reach = ct_vec3_length(def.area.half_extents) + 2 * stride;
    ct_vec3 waypoint = range_event(CT_EVENT_FLYING, 0)->event.position, last = waypoint;
    assert_vec3_near(waypoint, ahead, 0);
    for (int i = 0, moves = range_count(CT_EVENT_MOVE); i < moves; i++) {
        ct_vec3 position = range_event(CT_EVENT_MOVE, i)->event.position;
        assert_true(ct_vec3_distance(position, ahead) <= reach);
        assert_true(ct_vec3_distance(position, last) <= 4 * stride * step_ms / 510);
        last = position;
        if ((i + 1) % steps_a_leg) continue;
        assert_near(ct_vec3_distance(position, waypoint), stride, 1e-4);
        waypoint = position;
        legs++;
    }
    assert_true(legs >= 14);
    assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_TIMEOUT);
}

TEST(a_random_walk_strides_half_its_largest_extent_and_stays_near_the_target) {
    ct_skill_def def = range_skill(CT_MOTION_RANDOM);
    def.area.half_extents = ct_vec3_of(3, 2, 2);
    for (int i = 0; i < 3 * RATES; i++) {
        def.area.shape = (ct_area_shape)(i / RATES);
        check_walk(def, 1.5f, 1000 / rates[i % RATES]);
    }
}

TEST(a_random_walk_can_have_a_step_of_its_own) {
    ct_skill_def def = range_skill(CT_MOTION_RANDOM);
    def.motion.random.step = 0.4f;
    check_walk(def, 0.4f, 1000.0 / 60);
    def.area.half_extents = ct_vec3_of(3, 2, 2);
    check_walk(def, 0.4f, 1000.0 / 60);
}

TEST(a_random_walk_with_no_speed_or_no_room_stays_put) {
    for (int i = 0; i < 3; i++) {
        ct_skill_def def = skill_with_parameter(CT_MOTION_RANDOM, i == 1 ? 2 : 0);
        if (i == 2) def.area.half_extents = ct_vec3_of(1, 1, 1);
        range_fire(&def, ahead);
        range_step(100, 9);
        assert_vec3_near(range_shot(1).position, ahead, 0);
    }
}

TEST(only_clusters_scatter_unless_the_skill_asks) {
    for (int i = 0; i < 6; i++) {
        ct_skill_def def =
            skill_with_parameter(i % 2 ? CT_MOTION_METEORIC : CT_MOTION_ON_TARGET, 3);
        def.cluster.count = i / 2 == 1 ? 2 : 1;
        def.motion.scatter_single = i / 2 == 2;
        range_open(&def, ahead);
        for (int j = 0; j < 400; j++) range_cast((ct_cast_def){0});
        range_step(0, 1);
        double sum = 0;
        for (int j = 0; j < 400; j++) {
            ct_vec3 start = range_event(CT_EVENT_FLYING, j)->event.position;
            float radius = ct_vec3_distance(ct_vec3_flat(start), ahead);
            assert_true(radius <= 3.0001f && start.y == (i % 2 ? 10 : 0));
            sum += radius;
        }
        assert_near(sum / 400, i < 2 ? 0 : 1.5, i < 2 ? 0 : 0.15);
    }
}

/* How far along x the shot's last position is, when its target steps 6 m that way at launch. */
static float last_x_after_a_sidestep(ct_motion_type type, ct_tracking tracking) {
    ct_skill_def def = skill_with_parameter(type, type == CT_MOTION_ACCELERATED ? 40 : 0);
    def.flight_ms = 3000;
    def.motion.tracking = tracking;
    range_fire(&def, ahead);
    range_move(range.target, ct_vec3_of(6, 0, 10));
    range_finish(2);
    float hit_x = tracking == CT_TRACKING_NEVER ? 0 : 6;
    assert_vec3(range_event(CT_EVENT_HIT, 0)->event.position, hit_x, 0, 10, 1e-5);
    return range_event(CT_EVENT_MOVE, range_count(CT_EVENT_MOVE) - 1)->event.position.x;
}

TEST(a_flight_tracks_the_target_as_its_motion_does_or_as_the_skill_says) {
    static const float usual_x[] = {6, 0, 6, 0, 0, 0, 6, 6};
    for (int type = CT_MOTION_LINEAR; type <= CT_MOTION_ON_TARGET; type++) {
        assert_near(last_x_after_a_sidestep(type, CT_TRACKING_USUAL), usual_x[type], 0.1);
        assert_near(last_x_after_a_sidestep(type, CT_TRACKING_ALWAYS), 6, 0.1);
        assert_near(last_x_after_a_sidestep(type, CT_TRACKING_NEVER), 0, 0.1);
    }
}

TEST(degenerate_shots_stay_finite_and_end) {
    static const ct_vec3 targets[] = {
        {0, 0, 0}, {0, 10, 0}, {0, -10, 0}, {0, 9, 2e-6f}, {0, 0, 10}};
    static const double steps_ms[] = {16, 10000};
    for (int i = 0; i < 10 * 5 * 2 * 2; i++) {
        ct_skill_def def = skill_with_parameter((ct_motion_type)(i % 10), 2);
        def.area = (ct_area_def){.half_extents = {1, 1, 1}};
        def.flight_ms = i / 100 ? 0 : 20000;
        range_fire(&def, targets[i / 10 % 5]);
        range_step(0, 3);
        range_finish(steps_ms[i / 50 % 2]);
        for (int j = 0; j < range.log_count; j++) {
            assert_true(ct_vec3_is_finite(range.log[j].event.position));
            assert_true(ct_vec3_is_finite(range.log[j].event.direction));
            assert_int_not_equal(range.log[j].event.cause, CT_CAUSE_BAD_MOTION);
        }
        assert_int_equal(range_count(CT_EVENT_HIT), 1);
        assert_int_equal(range_count(CT_EVENT_FINISHED), 1);
    }
}

/* Hashes every event of a large cluster at a target that moves. */
static uint64_t hash_of_a_volley(ct_skill_def def) {
    def.cluster.count = 150;
    def.area = (ct_area_def){true, CT_AREA_BOX, {2, 2, 4}};
    range_fire(&def, ahead);
    for (int i = 0; i < 70; i++) {
        range_move(range.target, ct_vec3_of(0.05f * (float)i, 0, 10));
        range_step(16.5, 1);
    }
    assert_int_equal(range_count(CT_EVENT_HIT), 150);
    uint64_t hash = 0;
    for (int i = 0; i < range.log_count; i++) {
        const ct_event *event = &range.log[i].event;
        hash = ct_hash_bytes(hash + event->serial, &event->position, sizeof(ct_vec3));
        hash = ct_hash_bytes(hash + event->type, &event->direction, sizeof(ct_vec3));
    }
    return hash;
}

TEST(a_built_in_motion_gives_the_same_bits_through_its_public_class) {
    for (int type = CT_MOTION_LINEAR; type <= CT_MOTION_RANDOM; type++) {
        ct_skill_def def = skill_with_parameter(type, 25);
        uint64_t direct = hash_of_a_volley(def);
        def.motion.type = CT_MOTION_CUSTOM;
        def.motion.custom.motion_class = ct_motion_builtin(type);
        assert_true(hash_of_a_volley(def) == direct);
    }
}

static void launch_climber(ct_flight *flight) {
    *(float *)flight->state =
        ct_flight_setting(flight, "climb", 1) + ct_flight_setting(flight, "absent", 1);
}

static bool step_climber(ct_flight *flight) {
    float climb = *(float *)flight->state;
    flight->position.y = flight->flown_ms > 300 ? NAN : climb * flight->flown_ms / 1000;
    return false;
}

TEST(a_games_motion_reads_its_settings_and_cannot_spread_a_nan) {
    static const ct_motion_class climber = {"climber", launch_climber, step_climber, false, NULL};
    ct_skill_def def = range_skill(CT_MOTION_CUSTOM);
    def.motion.custom =
        (ct_custom_motion_def){"climber", &climber, &(ct_named_number){"climb", 9}, 1};
    range_fire(&def, ahead);
    range_step(100, 3);
    assert_vec3(range_shot(1).position, 0, 3, 0, 1e-6);
    range_step(100, 1);
    assert_int_equal(range_event(CT_EVENT_HIT, 0)->event.cause, CT_CAUSE_BAD_MOTION);
    assert_vec3_near(range_event(CT_EVENT_HIT, 0)->event.position, ahead, 0);
}

RUN_TESTS(cmocka_unit_test(each_motion_gives_the_worked_values),
          cmocka_unit_test(each_motion_follows_its_closed_form_at_any_step_rate),
          cmocka_unit_test(a_helix_can_keep_its_radius),
          cmocka_unit_test(a_curve_can_have_a_side_and_a_lateral_speed),
          cmocka_unit_test(a_curve_takes_either_side_by_default),
          cmocka_unit_test(a_lob_and_a_curve_face_along_their_paths),
          cmocka_unit_test(a_far_shot_flies_faster_to_arrive_in_time),
          cmocka_unit_test(an_angelica_shot_with_no_acceleration_stands_until_the_timeout),
          cmocka_unit_test(an_imported_missile_moves_and_then_turns_once_a_step),
          cmocka_unit_test(a_missile_launched_dead_away_still_turns_round),
          cmocka_unit_test(a_random_walk_strides_half_its_largest_extent_and_stays_near_the_target),
          cmocka_unit_test(a_random_walk_can_have_a_step_of_its_own),
          cmocka_unit_test(a_random_walk_with_no_speed_or_no_room_stays_put),
          cmocka_unit_test(only_clusters_scatter_unless_the_skill_asks),
          cmocka_unit_test(a_flight_tracks_the_target_as_its_motion_does_or_as_the_skill_says),
          cmocka_unit_test(degenerate_shots_stay_finite_and_end),
          cmocka_unit_test(a_built_in_motion_gives_the_same_bits_through_its_public_class),
          cmocka_unit_test(a_games_motion_reads_its_settings_and_cannot_spread_a_nan))
