/* Instances of one effect share pools, and must not feel it. */
#include "support/random_effect.h"
#include "support/sparks.h"

#include "cantrip/snapshot.h"

enum { OTHERS = 6 };
#define APART_M 400.0f

typedef struct picture {
    uint64_t sum; /* of hashes, as the order among siblings is not fixed */
    int count;
} picture;

static void add_if_near(picture *seen, ct_vec3 place, const void *bytes, size_t size) {
    if (place.x > APART_M / 2) return;
    uint64_t hash = 14695981039346656037u;
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 1099511628211u;
    seen->sum += hash, seen->count++;
}

static picture picture_near_origin(const ct_draw_list *list) {
    picture seen = {0};
    for (const ct_quad *quad = list->quads; quad < list->quads + list->quad_count; quad++)
        add_if_near(&seen, quad->center, quad, sizeof *quad);
    for (const ct_vertex *v = list->vertices; v < list->vertices + list->vertex_count; v++)
        add_if_near(&seen, v->position, v, sizeof *v);
    for (int i = 0; i < list->light_count; i++)
        add_if_near(&seen, list->lights[i].position, &list->lights[i].position, sizeof(ct_vec3));
    return seen;
}

static void disturb(effect_stage *stage, ct_instance *other, ct_random *random) {
    switch (ct_instance_exists(stage->world, *other) ? ct_random_below(random, 12) : 0) {
    case 0:
        ct_instance_stop(stage->world, *other);
        *other = stage_add(stage, (ct_instance_def){.position.x = APART_M, .tint = {9, 9, 9, 255}});
        break;
    case 1:
        ct_instance_set_paused(stage->world, *other, ct_random_below(random, 2));
        break;
    case 2:
        ct_instance_set_speed(stage->world, *other, 3 * ct_random_unit(random));
        break;
    case 3:
        ct_instance_set_scale(stage->world, *other, 1.5f * ct_random_unit(random));
        break;
    case 4:
        ct_instance_fade_out(stage->world, *other, 100, 0);
        break;
    default:
        break;
    }
}

TEST(an_instance_plays_to_the_same_bits_alone_as_in_a_restless_crowd) {
    static random_effect effect;
    int compared = 0;
    for (int seed = 0; seed < 200; seed++) {
        random_effect_fill(&effect, (uint64_t)seed);
        for (int i = 0; seed % 2 && i < effect.count; i++)
            effect.elements[i].material.blend.destination = CT_BLEND_INVERSE_SOURCE_ALPHA;
        effect.def.prewarm_ms = seed % 5 == 0 ? 80 : 0;
        effect_stage alone = stage_effect(&effect.def, NULL),
                     crowd = stage_effect(&effect.def, NULL);
        ct_random random = ct_random_seed((uint64_t)seed, 1);
        ct_instance others[OTHERS] = {0};
        for (int step = 0; step < 30; step++) {
            for (int i = 0; i < OTHERS; i++) disturb(&crowd, &others[i], &random);
            picture one = picture_near_origin(stage_run(&alone, 1, 33));
            picture other = picture_near_origin(stage_run(&crowd, 1, 33));
            if (one.sum != other.sum)
                fail_msg("seed %d, step %d: %d and %d points", seed, step, one.count, other.count);
            compared += one.count;
        }
        stage_close(&alone);
        stage_close(&crowd);
    }
    assert_true(compared > 100000);
}

static void restore_from_bytes(effect_stage *to, effect_stage *from) {
    ct_snapshot *snapshot = ct_snapshot_create(from->world);
    ct_world_save(from->world, snapshot, NULL);
    size_t size;
    const void *bytes = ct_snapshot_bytes(snapshot, &size);
    assert_int_equal(ct_world_restore_bytes(to->world, bytes, size, NULL, NULL), CT_OK);
    ct_snapshot_destroy(snapshot);
}

/* The world that takes the bytes has had another past, so its pools have other room. */
TEST(a_restless_crowd_goes_on_from_stored_bytes_to_the_same_bits) {
    static random_effect effect;
    for (int seed = 0; seed < 100; seed++) {
        random_effect_fill(&effect, (uint64_t)seed);
        effect.def.prewarm_ms = seed % 5 == 0 ? 80 : 0;
        const ct_effect *inner = create_effect(&effect.def);
        ct_element_def hosts = stream_of(10, 250);
        hosts.renderer = ct_renderer_default(CT_RENDERER_EFFECT);
        hosts.renderer.effect.nested.effect = inner;
        const ct_effect_def def = seed % 2 ? effect_of(&hosts, 1) : effect.def;
        effect_stage first = stage_effect(&def, NULL), second = stage_effect(&def, NULL);
        ct_random random = ct_random_seed((uint64_t)seed, 1);
        ct_instance others[OTHERS] = {0};
        for (int step = 0; step < 30; step++) {
            for (int i = 0; i < OTHERS; i++) {
                ct_random same = random;
                ct_instance twin = others[i];
                if (step > 8) disturb(&second, &twin, &same);
                disturb(&first, &others[i], &random);
            }
            if (step % 10 == 8) restore_from_bytes(&second, &first);
            stage_run(&first, 1, 33);
            if (step < 8) continue;
            stage_run(&second, 1, 33);
            if (ct_world_hash(first.world) != ct_world_hash(second.world))
                fail_msg("seed %d, step %d", seed, step);
            assert_same_bits(&first, &second);
        }
        stage_close(&first);
        stage_close(&second);
        ct_effect_release(inner);
    }
}

TEST(each_instance_keeps_its_own_speed_pause_and_scale) {
    ct_element_def child = burst_of(1, 5000), element = carrier_of(&child, 5000);
    child.speed = ct_constant(1);
    effect_stage stage = stage_element(&element);
    stage_add(&stage, (ct_instance_def){.position.x = 1, .speed = 2});
    stage_add(&stage, (ct_instance_def){.position.x = 2, .scale = 3});
    ct_instance paused = stage_add(&stage, (ct_instance_def){.position.x = 3});
    stage_run(&stage, 1, 0);
    stage_run(&stage, 5, 50);
    ct_instance_set_paused(stage.world, paused, true);
    const ct_draw_list *list = stage_run(&stage, 15, 50);
    const float expected[] = {1, 2, 3, 0.25f};
    assert_int_equal(list->quad_count, 4);
    for (int i = 0; i < 4; i++)
        assert_near(list->quads[i].center.z, expected[(int)list->quads[i].center.x], 3 * NUDGE_M);
    stage_close(&stage);
}

TEST(instances_siblings_and_worlds_with_other_seeds_draw_other_numbers) {
    ct_element_def child = burst_of(2, 1000),
                   parents[] = {carrier_of(&child, 1000), carrier_of(&child, 1000)};
    child.shape = usable_shape(CT_SHAPE_BOX);
    parents[0].spawn.burst = parents[1].spawn.burst = ct_constant(3);
    ct_effect_def def = effect_of(parents, 2);
    ct_vec3 places[2 * 24];
    for (int seed = 0; seed < 2; seed++) {
        effect_stage stage = stage_effect(&def, &(ct_world_def){.seed = (uint64_t)seed});
        stage_add(&stage, (ct_instance_def){0});
        const ct_draw_list *list = stage_run(&stage, 1, 0);
        assert_int_equal(list->quad_count, 24);
        for (int i = 0; i < 24; i++) places[24 * seed + i] = list->quads[i].center;
        stage_close(&stage);
    }
    for (int i = 0; i < COUNT(places); i++) {
        for (int j = 0; j < i; j++) assert_true(ct_vec3_distance(places[i], places[j]) > 0.005f);
    }
}

RUN_TESTS(cmocka_unit_test(an_instance_plays_to_the_same_bits_alone_as_in_a_restless_crowd),
          cmocka_unit_test(a_restless_crowd_goes_on_from_stored_bytes_to_the_same_bits),
          cmocka_unit_test(each_instance_keeps_its_own_speed_pause_and_scale),
          cmocka_unit_test(instances_siblings_and_worlds_with_other_seeds_draw_other_numbers))
