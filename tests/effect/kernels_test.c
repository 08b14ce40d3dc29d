/* What lanes, stretches and tasks could get wrong, on every instruction set that is here. */
#include "support/effect_stage.h"

#include "effect/curve.h"

#define EACH_SIMD(simd)                                                                            \
    for (ct_simd simd = CT_SIMD_SCALAR; ct_simd_name(simd); (simd)++)                              \
        if (ct_simd_available(simd))

static const ct_vec3 HAIRPIN[] = {{0, 0, 0}, {3, 0.1f, 0}, {0, 0.2f, 0.1f}, {1, 2, 3}};

static effect_stage stage_on(const ct_element_def *elements, int count, ct_world_def world) {
    ct_effect_def def = effect_of(elements, count, 0);
    return stage_effect(&def, &world);
}

static ct_element_def spray_of(ct_element_type type, int burst, float rate) {
    ct_element_def element = element_of(type);
    element.emitter.burst = burst;
    element.emitter.rate = rate;
    element.emitter.life_ms = 1000;
    element.emitter.angle = 0;
    return element;
}

static ct_controller_def hairpin(void) {
    ct_controller_def curve = ct_controller_default(CT_CONTROLLER_CURVE);
    curve.points = HAIRPIN;
    curve.point_count = 4;
    curve.face_along = true;
    return curve;
}

static void wander(effect_stage *stage, int steps) {
    for (int i = 0; i < steps; i++) {
        float t = (float)(i % 9 == 8 ? i - 1 : i) / 7; /* it rests now and then */
        ct_instance_move(stage->world, stage->instance, ct_vec3_of(3 * ct_sin(t), ct_cos(3 * t), t),
                         ct_quat_from_axis(ct_vec3_of(0.6f, 0.8f, 0), t));
        ct_world_step(stage->world, 17);
    }
}

static void assert_same(const effect_stage *a, const effect_stage *b) {
    const ct_draw_list *first = ct_world_draw_list(a->world), *other = ct_world_draw_list(b->world);
    assert_true(first->quad_count + first->vertex_count > 0);
    assert_int_equal(ct_world_hash(a->world), ct_world_hash(b->world));
    assert_int_equal(first->batch_count, other->batch_count);
    assert_int_equal(first->quad_count, other->quad_count);
    assert_int_equal(first->vertex_count, other->vertex_count);
    assert_memory_equal(first->quads, other->quads, (size_t)first->quad_count * sizeof(ct_quad));
    assert_memory_equal(first->vertices, other->vertices,
                        (size_t)first->vertex_count * sizeof(ct_vertex));
}

static void assert_paths_agree(const ct_element_def *elements, int count) {
    effect_stage scalar = stage_on(elements, count, (ct_world_def){.simd = CT_SIMD_SCALAR});
    wander(&scalar, 150);
    EACH_SIMD(simd) {
        effect_stage other = stage_on(elements, count, (ct_world_def){.simd = simd});
        wander(&other, 150);
        assert_same(&scalar, &other);
        stage_close(&other);
    }
    stage_close(&scalar);
}

TEST(every_shape_bears_and_carries_the_same_bits_on_every_path) {
    const ct_controller_def path = hairpin();
    for (int type = CT_ELEMENT_POINT_EMITTER; type <= CT_ELEMENT_CURVE_EMITTER; type++) {
        for (int variant = 0; variant < 8; variant++) {
            ct_element_def pair[] = {spray_of(type, 70, 45), element_of(CT_ELEMENT_RING)};
            ct_emitter_def *emitter = &pair[0].emitter;
            emitter->angle = emitter->radius = emitter->life_spread = 0.5f;
            emitter->speed = 2;
            emitter->surface = emitter->mesh.lie_flat = variant & 1;
            emitter->regular = emitter->along_motion = variant & 2;
            emitter->in_space = emitter->mesh.use_normal = true;
            emitter->mesh.triangles = HAIRPIN, emitter->mesh.corner_count = 3;
            emitter->path.controllers = &path, emitter->path.controller_count = 1;
            pair[1].name = "copied", pair[1].is_dummy = true;
            if (variant & 4) pair[0].dummy = "copied";
            assert_paths_agree(pair, 2);
        }
    }
}

TEST(long_strips_have_the_same_bits_on_every_path) {
    const ct_controller_def path = hairpin();
    for (int variant = 0; variant < 4; variant++) {
        ct_element_def trail = element_of(CT_ELEMENT_TRAIL);
        trail.trail.life_ms = 2000;
        trail.trail.face_camera = variant & 1;
        trail.trail.mode = variant & 2 ? CT_TRAIL_SPLINE : CT_TRAIL_LINE;
        assert_paths_agree(&trail, 1);

        ct_key_point_def key = ct_key_point_default();
        key.controllers = &path, key.controller_count = variant & 1;
        ct_element_def lightning = element_of(CT_ELEMENT_LIGHTNING);
        lightning.key_points = &key;
        lightning.lightning.segments = 141, lightning.lightning.strands = 3;
        lightning.lightning.wave = variant & 2;
        assert_paths_agree(&lightning, 1);
    }
}

TEST(a_long_trail_that_turns_back_never_twists_over) {
    ct_element_def element = element_of(CT_ELEMENT_TRAIL);
    element.trail.life_ms = 4000;
    element.trail.face_camera = true;
    element.trail.edge_start = ct_vec3_of(0, 0, -1), element.trail.edge_end = ct_vec3_of(0, 0, 1);
    EACH_SIMD(simd) {
        effect_stage stage = stage_on(&element, 1, (ct_world_def){.simd = simd});
        for (int i = 1; i <= 200; i++) {
            ct_vec3 place = {0.1f * (float)(i <= 50 ? i : 100 - i), 0, 0};
            ct_instance_move(stage.world, stage.instance, place, (ct_quat){0});
            ct_world_step(stage.world, 1000.0 / 60);
        }
        const ct_draw_list *list = ct_world_draw_list(stage.world);
        assert_true(list->vertex_count >= 400);
        float side = list->vertices[2].position.y;
        assert_near(fabsf(side), 1, 1e-5);
        for (int i = 2; i < list->vertex_count; i++)
            assert_near(list->vertices[i].position.y, i % 2 ? -side : side, 1e-5);
        stage_close(&stage);
    }
}

TEST(a_small_ring_is_painted_oldest_first_wherever_it_starts) {
    for (int alive = 5; alive <= 70; alive += 13) {
        ct_element_def element = spray_of(CT_ELEMENT_POINT_EMITTER, 0, (float)alive);
        element.emitter.speed = 1;
        EACH_SIMD(simd) {
            effect_stage stage = stage_on(&element, 1, (ct_world_def){.simd = simd});
            stage_run(&stage, 100, 13);
            for (int step = 0; step < 120; step++) {
                const ct_draw_list *list = stage_run(&stage, 1, 13);
                assert_in_range(list->quad_count, alive - 1, alive + 1);
                assert_int_equal(list->quad_count, ct_world_get_stats(stage.world).particles);
                for (int i = 1; i < list->quad_count; i++)
                    assert_near(list->quads[i - 1].center.z - list->quads[i].center.z, 1.0 / alive,
                                1e-4);
            }
            stage_close(&stage);
        }
    }
}

TEST(a_newborns_numbers_owe_nothing_to_each_other_or_to_its_neighbours) {
    enum { MANY = 8000 };
    ct_element_def element = spray_of(CT_ELEMENT_BOX_EMITTER, MANY, 0);
    element.emitter.size = ct_vec3_of(2, 2, 2);
    effect_stage stage = stage_element(&element, 0);
    const ct_quad *quads = stage_run(&stage, 0, 0)->quads;
    for (int apart = 0; apart <= 9; apart++) {
        double across = 0, alike = 0;
        for (int i = 0; i < MANY; i++) {
            across += quads[i].center.x * quads[(i + apart) % MANY].center.y;
            alike += quads[i].center.z * quads[(i + apart + 1) % MANY].center.z;
        }
        double deviation = sqrt(MANY) / 3; /* each product's is a third */
        assert_near(across, 0, 4 * deviation);
        assert_near(alike, 0, 4 * deviation);
    }
    stage_close(&stage);
}

TEST(any_tow_power_follows_the_c_librarys) {
    static const float powers[] = {0, 0.05f, 0.5f, 1.7f, 9, 300};
    for (size_t i = 0; i < sizeof powers / sizeof *powers; i++) {
        ct_element_def element = spray_of(CT_ELEMENT_POINT_EMITTER, 1, 0);
        element.emitter.towed = true;
        element.emitter.tow_power = powers[i];
        EACH_SIMD(simd) {
            effect_stage stage = stage_on(&element, 1, (ct_world_def){.simd = simd});
            ct_instance_move(stage.world, stage.instance, ct_vec3_of(1, 0, 0), (ct_quat){0});
            for (int step = 1; step < 64; step++) {
                assert_near(stage_run(&stage, 1, 15.625)->quads->center.x,
                            1 - pow(step / 64.0, powers[i]), 1e-5);
            }
            stage_close(&stage);
        }
    }
}

static ct_quat rotation_along(const ct_curve *curve, float fraction) {
    const ct_curve_vertex *from = curve->vertices;
    float distance = fraction * curve->length;
    while (from[1].distance < distance) from++;
    return ct_quat_slerp(from->rotation, from[1].rotation,
                         (distance - from->distance) / (from[1].distance - from->distance));
}

TEST(particles_face_along_a_curve_through_its_sharpest_bends) {
    const ct_controller_def path = hairpin();
    ct_arena arena = ct_arena_of(NULL);
    const ct_curve *curve = ct_curve_create(HAIRPIN, 4, &arena);
    ct_element_def element = spray_of(CT_ELEMENT_POINT_EMITTER, 1, 0);
    element.emitter.in_space = true;
    element.emitter.half_width = 1;
    element.emitter.affectors = &path, element.emitter.affector_count = 1;
    EACH_SIMD(simd) {
        effect_stage stage = stage_on(&element, 1, (ct_world_def){.simd = simd});
        for (int step = 1; step < 256; step++) {
            ct_quat facing = rotation_along(curve, (float)step / 256);
            assert_vec3_near(stage_run(&stage, 1, 1000.0 / 256)->quads->down,
                             ct_quat_rotate(facing, ct_vec3_of(-1, 0, 0)), 2e-3);
        }
        stage_close(&stage);
    }
    ct_arena_free(&arena);
}

static void run_counted(void *user, void (*task)(void *data, int index), void *data, int count) {
    *(int *)user += count;
    for (int i = count - 1; i >= 0; i--) task(data, i);
}

TEST(one_huge_emitter_is_stepped_and_drawn_on_tasks_to_the_same_bits) {
    ct_element_def element = spray_of(CT_ELEMENT_POINT_EMITTER, 0, 200000);
    element.emitter.life_ms = 200;
    element.emitter.speed = element.emitter.angle = element.emitter.life_spread = 0.5f;
    int tasks = 0;
    effect_stage alone = stage_on(&element, 1, (ct_world_def){0});
    effect_stage shared =
        stage_on(&element, 1, (ct_world_def){.tasks = {.run = run_counted, .user = &tasks}});
    for (int step = 0; step < 6; step++) {
        ct_world_step(alone.world, 70);
        tasks = 0;
        ct_world_step(shared.world, 70);
    }
    assert_true(tasks >= 4);
    tasks = 0;
    assert_same(&alone, &shared);
    assert_true(tasks >= 2);
    stage_close(&alone);
    stage_close(&shared);
}

RUN_TESTS(cmocka_unit_test(every_shape_bears_and_carries_the_same_bits_on_every_path),
          cmocka_unit_test(long_strips_have_the_same_bits_on_every_path),
          cmocka_unit_test(a_long_trail_that_turns_back_never_twists_over),
          cmocka_unit_test(a_small_ring_is_painted_oldest_first_wherever_it_starts),
          cmocka_unit_test(a_newborns_numbers_owe_nothing_to_each_other_or_to_its_neighbours),
          cmocka_unit_test(any_tow_power_follows_the_c_librarys),
          cmocka_unit_test(particles_face_along_a_curve_through_its_sharpest_bends),
          cmocka_unit_test(one_huge_emitter_is_stepped_and_drawn_on_tasks_to_the_same_bits))
