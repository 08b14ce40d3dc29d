/* Zones, the costs of effects, and the work that is shared out among tasks. */
#include "support/effect_stage.h"

#include "cantrip/profile.h"

#include <stdio.h>
#include <string.h>

typedef struct diary {
    char text[2000];
    double now_ms;
} diary;

static void write_down(diary *d, const char *before, const char *zone) {
    size_t used = strlen(d->text);
    snprintf(d->text + used, sizeof d->text - used, "%s%s", before, zone);
}

static void begin(void *user, const char *zone) {
    write_down(user, "(", zone);
}

static void end(void *user, const char *zone) {
    (void)zone;
    write_down(user, ")", "");
}

/* Every reading takes 1 ms. */
static double clock_ms(void *user) {
    return ++((diary *)user)->now_ms;
}

static bool on_task;

static void run_backwards(void *user, void (*task)(void *data, int index), void *data, int count) {
    (void)user;
    on_task = true;
    for (int i = count - 1; i >= 0; i--) task(data, i);
    on_task = false;
}

static const ct_effect *burst_of(int particles) {
    ct_element_def element = element_of(CT_RENDERER_SPRITE);
    element.spawn.burst = ct_constant((float)particles);
    ct_effect_def def = effect_of(&element, 1);
    return create_effect(&def);
}

static void start(ct_world *world, const ct_effect *effect, int count) {
    for (int i = 0; i < count; i++) {
        ct_effect_start(world, &(ct_instance_def){effect, .position = {0, 0, 5 + (float)i}}, NULL);
    }
    ct_effect_release(effect);
}

TEST(zones_nest_as_the_header_says_until_they_are_switched_off) {
    diary d = {0};
    ct_world *world = ct_world_create(&(ct_world_def){.tasks = {run_backwards, NULL}}, NULL);
    start(world, burst_of(1), 1);
    start(world, burst_of(2), 1);
    ct_world_set_profiler(world, &(ct_profiler){begin, end, .user = &d});
    ct_world_step(world, 10);
    ct_world_draw_list(world);
    ct_world_set_profiler(world, NULL);
    ct_world_step(world, 10);
    assert_string_equal(d.text,
                        "(step(actions)(actors)(shots)(cues)(effects(task)(task))(give out))"
                        "(draw list(gather(task)(task))(sort)(geometry))");
    ct_world_destroy(world);
}

TEST(costs_go_by_size_without_a_clock_and_by_time_with_one) {
    ct_world *world = ct_world_create(NULL, NULL);
    assert_int_equal(ct_world_effect_costs(world).count, 0);
    ct_element_def pair[] = {element_of(CT_RENDERER_SPRITE), element_of(CT_RENDERER_SPRITE)};
    pair[0].spawn.burst = pair[1].spawn.burst = ct_constant(1);
    ct_effect_def def = effect_of(pair, 2);
    const ct_effect *many = create_effect(&def), *large = burst_of(50);
    start(world, many, 3);
    start(world, large, 1);
    ct_world_step(world, 10);
    ct_world_draw_list(world);
    ct_effect_costs costs = ct_world_effect_costs(world);
    assert_int_equal(costs.count, 2);
    assert_ptr_equal(costs.items[0].effect, large);
    assert_int_equal(costs.items[0].quads, 50);
    assert_true(costs.items[0].step_ms == 0 && costs.items[0].draw_ms == 0);

    diary d = {0};
    ct_world_set_profiler(world, &(ct_profiler){.clock_ms = clock_ms, .user = &d});
    ct_world_step(world, 10);
    ct_world_draw_list(world);
    uint64_t hash = ct_world_hash(world);
    ct_effect_cost worst = ct_world_effect_costs(world).items[0];
    assert_ptr_equal(worst.effect, many);
    assert_true(worst.instances == 3 && worst.particles == 6 && worst.quads == 6);
    assert_true(worst.step_ms == 1 && worst.draw_ms == 2);
    assert_int_equal(ct_world_hash(world), hash);
    ct_world_destroy(world);
}

TEST(what_a_released_effect_drew_is_not_charged_to_the_next) {
    ct_world *world = ct_world_create(NULL, NULL);
    const ct_effect *gone = burst_of(50);
    ct_instance instance =
        ct_effect_start(world, &(ct_instance_def){gone, .position = {0, 0, 5}}, NULL);
    ct_effect_release(gone);
    start(world, burst_of(3), 1);
    ct_world_step(world, 10);
    assert_int_equal(ct_world_draw_list(world)->quad_count, 53);
    ct_instance_stop(world, instance);
    assert_int_equal(ct_world_release_unused(world), 1);
    start(world, burst_of(2), 1);
    ct_effect_costs costs = ct_world_effect_costs(world);
    assert_int_equal(costs.count, 2);
    assert_int_equal(costs.items[0].quads, 3);
    assert_int_equal(costs.items[1].quads, 0);
    ct_world_destroy(world);
}

static void *allocate_serially(void *user, size_t size) {
    (void)user;
    assert_false(on_task);
    return test_malloc(size);
}

static void release(void *user, void *block) {
    (void)user;
    test_free(block);
}

/* Blended, so that quads, strips and emitters that show nothing alternate by depth. */
static ct_world *open_crowd(ct_tasks tasks) {
    ct_element_def elements[] = {element_of(CT_RENDERER_SPRITE), element_of(CT_RENDERER_RING),
                                 element_of(CT_RENDERER_SPRITE), element_of(CT_RENDERER_DECAL)};
    elements[0].spawn.rate = elements[2].spawn.rate = ct_constant(200);
    elements[0].material.blend = elements[1].material.blend =
        (ct_blend){CT_BLEND_SOURCE_ALPHA, CT_BLEND_INVERSE_SOURCE_ALPHA};
    elements[2].material.blend = (ct_blend){CT_BLEND_ONE, CT_BLEND_ZERO};
    elements[2].color.min.a = elements[2].color.max.a = 0;
    ct_effect_def def = effect_of(elements, 4);
    ct_world_def world_def = {
        .allocator = {allocate_serially, release, NULL}, .tasks = tasks, .right_handed = true};
    ct_world *world = ct_world_create(&world_def, NULL);
    start(world, create_effect(&def), 75);
    return world;
}

TEST(tasks_make_the_same_draw_list_and_never_allocate) {
    ct_world *alone = open_crowd((ct_tasks){0}),
             *shared = open_crowd((ct_tasks){run_backwards, NULL});
    for (int step = 0; step < 12; step++) {
        ct_world_step(alone, 16);
        ct_world_step(shared, 16);
        const ct_draw_list *a = ct_world_draw_list(alone), *b = ct_world_draw_list(shared);
        assert_true(a->quad_count > 0 && a->quad_count == b->quad_count);
        assert_true(a->vertex_count == b->vertex_count && a->index_count == b->index_count);
        assert_memory_equal(a->quads, b->quads, (size_t)a->quad_count * sizeof(ct_quad));
        assert_memory_equal(a->vertices, b->vertices, (size_t)a->vertex_count * sizeof(ct_vertex));
        assert_memory_equal(a->indices, b->indices, (size_t)a->index_count * sizeof(uint32_t));
        assert_int_equal(a->batch_count, b->batch_count);
        for (int i = 0; i < a->batch_count; i++) {
            const ct_batch *x = &a->batches[i], *y = &b->batches[i];
            assert_true(x->geometry == y->geometry && x->first == y->first && x->count == y->count);
            assert_int_equal(x->material.blend.destination, y->material.blend.destination);
        }
    }
    ct_world_destroy(alone);
    ct_world_destroy(shared);
}

RUN_TESTS(cmocka_unit_test(zones_nest_as_the_header_says_until_they_are_switched_off),
          cmocka_unit_test(costs_go_by_size_without_a_clock_and_by_time_with_one),
          cmocka_unit_test(what_a_released_effect_drew_is_not_charged_to_the_next),
          cmocka_unit_test(tasks_make_the_same_draw_list_and_never_allocate))
