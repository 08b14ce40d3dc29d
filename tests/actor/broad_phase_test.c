/* Against the distance between a point and a segment, looked at in small steps. */
#include "actor/broad_phase.h"
#include "base/capsule.h"
#include "support/check.h"

static double distance_at(const ct_capsule *capsule, ct_vec3 shift, ct_vec3 from, ct_vec3 to,
                          float share) {
    const ct_vec3 point =
        ct_vec3_sub(ct_vec3_mix(from, to, share), ct_vec3_scale(shift, 1 - share));
    double least = INFINITY;
    for (int i = 0; i <= 200; i++)
        least = fmin(least, ct_vec3_distance(
                                point, ct_vec3_mix(capsule->start, capsule->end, (float)i / 200)));
    return least - capsule->radius;
}

static ct_vec3 within(ct_random *random, float reach) {
    return ct_vec3_scale(ct_random_in_cube(random), reach);
}

TEST(a_sweep_stops_at_the_first_touch_and_a_gap_is_the_least_distance) {
    ct_random random = ct_random_seed(1, 1);
    int touches = 0;
    for (int i = 0; i < 1000; i++) {
        ct_capsule capsule = {within(&random, 1), .radius = 0.2f + ct_random_unit(&random)};
        capsule.end = i % 5 ? within(&random, 1) : capsule.start;
        const ct_vec3 shift = i % 2 ? within(&random, 2) : (ct_vec3){0}, from = within(&random, 3);
        const ct_vec3 to =
            i % 7 ? within(&random, 3) : ct_vec3_add(from, ct_vec3_sub(capsule.end, capsule.start));
        const double share = ct_capsule_sweep(&capsule, shift, (ct_vec3){0}, from, to, 0.25f);
        double least = INFINITY;
        for (int k = 0; k <= 100; k++) {
            const double distance = distance_at(&capsule, shift, from, to, (float)k / 100);
            if (share < 0 || k < 100 * share) assert_true(distance > 0.25 - 1e-4);
            least = fmin(least, distance);
        }
        if (share > 0)
            assert_near(distance_at(&capsule, shift, from, to, (float)share), 0.25, 1e-3);
        if (share == 0) assert_true(distance_at(&capsule, shift, from, to, 0) < 0.251);
        if (i % 2 == 0)
            assert_near(ct_capsule_gap(&capsule, &(ct_capsule){from, to, 0}), least, 0.03);
        touches += share > 0;
    }
    assert_in_range(touches, 100, 900);
}

TEST(the_grid_finds_each_actor_that_a_sweep_touches_once_whatever_their_sizes) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        ct_random random = ct_random_seed(seed, 2);
        const ct_vec3 middle = within(&random, seed >= 6 ? 1e5f : 0);
        ct_stage stage;
        ct_stage_init(&stage, NULL);
        ct_actors *actors = ct_actors_create(&stage);
        for (int i = 0; i < 600; i++) {
            const float size = i % 50 || seed % 2 ? ct_random_unit(&random) : 30;
            const ct_vec3 at = ct_vec3_add(middle, within(&random, 30));
            const ct_actor actor = ct_actors_add(
                actors,
                &(ct_actor_def){.position = at,
                                .bounds = {within(&random, size), within(&random, size)}},
                NULL);
            ct_actors_move(actors, actor,
                           ct_vec3_add(at, within(&random, i % 31 || seed % 2 ? 1 : 50)),
                           ct_quat_from_axis(ct_vec3_of(0, 1, 0), (float)(i % 3)));
        }
        ct_broad_phase phase = ct_broad_phase_of(&stage.def.allocator);
        ct_broad_phase_build(&phase, actors, false);
        int touches = 0;
        for (int query = 0; query < 1000; query++) {
            const ct_vec3 from = ct_vec3_add(middle, within(&random, 30));
            const ct_sphere_sweep sweep = {
                from, ct_vec3_add(from, within(&random, query % 3 ? 0.4f : 40)),
                query % 11 ? 0.2f : 8};
            int times_found[600] = {0}, kept = -1;
            const int kept_count = ct_broad_phase_sift(&phase, &sweep, 1, &kept);
            ct_broad_phase_find(&phase, &sweep);
            for (int i = 0; i < phase.found.count; i++)
                assert_int_equal(++times_found[((int *)phase.found.items)[i]], 1);
            for (int i = 0; i < 600; i++) {
                ct_touch touch;
                if (!ct_broad_phase_touch(&phase, i, &sweep, 0, 1, &touch)) continue;
                assert_int_equal(times_found[i], 1);
                assert_true(kept_count == 1 && kept == 0);
                touches++;
            }
        }
        assert_true(touches > 100);
        ct_broad_phase_free(&phase);
        ct_actors_destroy(actors);
        ct_stage_free(&stage);
    }
}

RUN_TESTS(
    cmocka_unit_test(a_sweep_stops_at_the_first_touch_and_a_gap_is_the_least_distance),
    cmocka_unit_test(the_grid_finds_each_actor_that_a_sweep_touches_once_whatever_their_sizes))
