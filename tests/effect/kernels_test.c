/* What lanes, stretches and tasks could get wrong, on every instruction set that is here. */
#include "support/random_effect.h"
#include "support/sparks.h"

#include "effect/path.h"

#define EACH_SIMD(simd)                                                                            \
    for (ct_simd simd = CT_SIMD_SCALAR; ct_simd_name(simd); (simd)++)                              \
        if (ct_simd_available(simd))

static const ct_vec3 HAIRPIN[] = {{0, 0, 0}, {3, 0.1f, 0}, {0, 0.2f, 0.1f}, {1, 2, 3}};

static effect_stage stage_on(const ct_element_def *elements, int count, ct_world_def world) {
    ct_effect_def def = effect_of(elements, count);
    return stage_effect(&def, &world);
}

static void wander(effect_stage *stage, int steps) {
    for (int i = 0; i < steps; i++) {
        float t = (float)(i % 9 == 8 ? i - 1 : i) / 7; /* it rests now and then */
        ct_instance_move(stage->world, stage->instance, ct_vec3_of(3 * ct_sin(t), ct_cos(3 * t), t),
                         ct_quat_from_axis(ct_vec3_of(0.6f, 0.8f, 0), t));
        ct_world_step(stage->world, 17);
    }
}

/* A second instance, at a pace of its own, makes the groups of each pool uneven. */
static effect_stage wander_on(const ct_effect_def *def, ct_simd simd, bool uneven, int steps) {
    effect_stage stage = stage_effect(def, &(ct_world_def){.simd = simd});
    if (uneven)
        stage_add(&stage,
                  (ct_instance_def){.scale = 1.5f, .speed = 0.7f, .tint = {9, 99, 199, 255}});
    wander(&stage, steps);
    return stage;
}

/* Returns whether it drew anything. */
static bool compare_paths(const ct_effect_def *def, int steps) {
    bool drew = false;
    for (int uneven = 0; uneven < 2; uneven++) {
        effect_stage scalar = wander_on(def, CT_SIMD_SCALAR, uneven, steps);
        drew |= stage_run(&scalar, 0, 0)->batch_count > 0;
        EACH_SIMD(simd) {
            if (simd == CT_SIMD_SCALAR) continue;
            effect_stage other = wander_on(def, simd, uneven, steps);
            assert_same_bits(&scalar, &other);
            stage_close(&other);
        }
        stage_close(&scalar);
    }
    return drew;
}

static void assert_paths_agree(const ct_element_def *element, int steps) {
    ct_effect_def def = effect_of(element, 1);
    def.parameters = &(ct_named_number){"power", 1.25f}, def.parameter_count = 1;
    assert_true(compare_paths(&def, steps));
}

static ct_element_def spray(void) {
    ct_element_def element = stream_of(45, 0);
    element.spawn.burst = ct_constant(21);
    element.life_ms = ct_between(300, 900);
    element.speed = ct_between(1, 2);
    element.shape.angle = 0.5f;
    return element;
}

TEST(every_shape_bears_the_same_bits_on_every_path) {
    for (ct_shape_type type = CT_SHAPE_CONE; type <= CT_SHAPE_MESH; type++) {
        for (int variant = 0; variant < 16; variant++) {
            ct_element_def element = spray();
            ct_shape_def *shape = &element.shape;
            *shape = usable_shape(type);
            shape->angle = 0.5f;
            shape->surface = shape->mesh.lie_flat = variant & 1;
            shape->regular = shape->mesh.use_normal = variant & 2;
            shape->uneven = shape->in_order = variant & 4;
            shape->outward = variant & 8;
            element.renderer.sprite.align = CT_ALIGN_FIXED;
            assert_paths_agree(&element, 20);
        }
    }
}

TEST(every_module_gives_the_same_bits_on_every_path) {
    const ct_curve_key keys[] = {{0, 1, {255, 9, 90, 255}}, {0.5f, 3, {0, 255, 0, 90}}};
    for (ct_module_type type = CT_MODULE_GRAVITY; type < CT_MODULE_KEYFRAMES; type++) {
        for (int variant = 0; variant < 8; variant++) {
            ct_module_def module = usable_module(type),
                          keyframes = ct_module_default(CT_MODULE_KEYFRAMES);
            module.turns = true;
            if (variant & 1) module.start_ms = 100, module.end_ms = 400;
            if (variant & 2) {
                module.amount =
                    (ct_value){1, 2, "power", .curve = {keys, 2, CT_EASE_SMOOTH, CT_OVER_LIFE}};
                module.color = (ct_color_value){
                    {255, 0, 0, 200}, {0, 0, 255, 255}, true, .gradient = module.amount.curve};
            }
            ct_keyframe key = ct_keyframe_default();
            key.mode = CT_KEYFRAME_CONTINUE, key.duration_ms = 250, key.position.x = 1;
            key.modules = &module, key.module_count = 1;
            keyframes.keyframes = (ct_keyframes_def){&key, 1, .loops = 3, .loop_delay_ms = 40};
            bool in_keyframe =
                variant & 4 && type >= CT_MODULE_MOVE && type <= CT_MODULE_SIZE_NOISE;
            ct_element_def element = spray();
            if (variant & 4) element.renderer.sprite.align = CT_ALIGN_FIXED;
            element.modules = in_keyframe ? &keyframes : &module, element.module_count = 1;
            assert_paths_agree(&element, 40);
        }
    }
}

TEST(every_alignment_paints_the_same_bits_on_every_path) {
    for (ct_align align = CT_ALIGN_SCREEN; align <= CT_ALIGN_AXIS; align++) {
        for (int variant = 0; variant < 16; variant++) {
            ct_element_def element = spray();
            ct_sprite_def *sprite = &element.renderer.sprite;
            sprite->align = align;
            element.roll = element.roll_speed = ct_between(0, 3);
            if (variant & 1) element.inherit.position = CT_INHERIT_ALWAYS;
            if (variant & 2) element.material.blend.destination = CT_BLEND_INVERSE_SOURCE_ALPHA;
            if (variant & 4)
                element.material.flipbook = (ct_flipbook_def){3, 2, 7, .random_start = true};
            if (variant & 8) {
                sprite->rectangle.pivot_x = sprite->depth_offset = 0.25f, sprite->stretch_ms = 80;
                sprite->sideways = sprite->pixel_size = element.material.swap_uv = true;
            }
            assert_paths_agree(&element, 30);
        }
    }
}

TEST(random_trees_have_the_same_bits_on_every_path) {
    static random_effect effect;
    int drawn = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        random_effect_fill(&effect, seed);
        drawn += compare_paths(&effect.def, 24);
    }
    assert_true(drawn > 70);
}

TEST(long_strips_have_the_same_bits_on_every_path) {
    for (int variant = 0; variant < 4; variant++) {
        ct_element_def element = element_of(CT_RENDERER_TRAIL);
        ct_trail_def *trail = &element.renderer.trail;
        trail->sweep.life_ms = 2000;
        trail->face_camera = variant & 1;
        trail->mode = variant & 2 ? CT_TRAIL_SPLINE : CT_TRAIL_LINE;
        assert_paths_agree(&element, 150);

        element = element_of(CT_RENDERER_LIGHTNING);
        ct_lightning_def *lightning = &element.renderer.lightning;
        lightning->points = HAIRPIN, lightning->point_count = variant & 1 ? 4 : 0;
        lightning->segments = 141, lightning->strands = 3;
        lightning->wave = variant & 2;
        assert_paths_agree(&element, 150);
    }
}

TEST(a_long_trail_that_turns_back_never_twists_over) {
    ct_element_def element = element_of(CT_RENDERER_TRAIL);
    element.renderer.trail.sweep.life_ms = 4000;
    element.renderer.trail.face_camera = true;
    element.renderer.trail.sweep.edge_start = ct_vec3_of(0, 0, -1);
    element.renderer.trail.sweep.edge_end = ct_vec3_of(0, 0, 1);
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
        ct_element_def element = stream_of((float)alive, 1000);
        element.speed = ct_constant(1);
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
    ct_element_def element = burst_of(MANY, 1000);
    element.shape = (ct_shape_def){CT_SHAPE_BOX, .size = {2, 2, 2}};
    effect_stage stage = stage_element(&element);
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
        ct_element_def element = burst_of(1, 1000);
        ct_module_def tow = ct_module_default(CT_MODULE_TOW);
        tow.power = powers[i];
        element.modules = &tow, element.module_count = 1;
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

static ct_quat rotation_along(const ct_path *path, float fraction) {
    const ct_path_vertex *from = path->vertices;
    float distance = fraction * path->length;
    while (from[1].distance < distance) from++;
    return ct_quat_slerp(from->rotation, from[1].rotation,
                         (distance - from->distance) / (from[1].distance - from->distance));
}

TEST(particles_face_along_a_path_through_its_sharpest_bends) {
    ct_module_def path = ct_module_default(CT_MODULE_PATH);
    path.points = HAIRPIN, path.point_count = 4, path.turns = true;
    ct_arena arena = ct_arena_of(NULL);
    const ct_path *measured = ct_path_create(HAIRPIN, 4, &arena);
    ct_element_def element = burst_of(1, 1000);
    element.renderer.sprite.align = CT_ALIGN_FIXED;
    element.size = ct_constant(2);
    element.modules = &path, element.module_count = 1;
    EACH_SIMD(simd) {
        effect_stage stage = stage_on(&element, 1, (ct_world_def){.simd = simd});
        for (int step = 1; step < 256; step++) {
            ct_quat facing = rotation_along(measured, (float)step / 256);
            assert_vec3_near(stage_run(&stage, 1, 1000.0 / 256)->quads->right,
                             ct_quat_rotate(facing, ct_vec3_of(1, 0, 0)), 2e-3);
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
    ct_element_def element = spray();
    element.spawn.rate = ct_constant(200000);
    element.life_ms = ct_between(200, 300);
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
    assert_same_bits(&alone, &shared);
    assert_true(tasks >= 2);
    stage_close(&alone);
    stage_close(&shared);
}

RUN_TESTS(cmocka_unit_test(every_shape_bears_the_same_bits_on_every_path),
          cmocka_unit_test(every_module_gives_the_same_bits_on_every_path),
          cmocka_unit_test(every_alignment_paints_the_same_bits_on_every_path),
          cmocka_unit_test(random_trees_have_the_same_bits_on_every_path),
          cmocka_unit_test(long_strips_have_the_same_bits_on_every_path),
          cmocka_unit_test(a_long_trail_that_turns_back_never_twists_over),
          cmocka_unit_test(a_small_ring_is_painted_oldest_first_wherever_it_starts),
          cmocka_unit_test(a_newborns_numbers_owe_nothing_to_each_other_or_to_its_neighbours),
          cmocka_unit_test(any_tow_power_follows_the_c_librarys),
          cmocka_unit_test(particles_face_along_a_path_through_its_sharpest_bends),
          cmocka_unit_test(one_huge_emitter_is_stepped_and_drawn_on_tasks_to_the_same_bits))
