/* A world that is large enough for its actors, effects and draw list all to be shared out among
 * real threads. scripts/checks/threads.sh runs it under ThreadSanitizer too. */
#include "base/hash.h"
#include "cantrip/threads.h"
#include "support/check.h"
#include "support/parade.h"

enum { CROWD = 80, STEPS = 40, FIRST_ID = 100 };
/* Actors, effects, drawing and joining always; marks, fly effects and gathering in a crowd. */
enum { FEWEST_JOBS_IN_FRAME = 4, MOST_JOBS_IN_FRAME = 10 };

typedef struct counted_tasks {
    ct_tasks pool;
    int jobs;
} counted_tasks;

static void run_counted(void *user, void (*task)(void *data, int index), void *data, int count) {
    counted_tasks *counted = user;
    counted->jobs++;
    counted->pool.run(counted->pool.user, task, data, count);
}

/* Each carries a child and an effect, casts, and sways so that its chains swing. */
static void direct_crowd(const parade *p, ct_world *world, int step) {
    if (step == STEPS - 5)
        ct_effect_start(world, &(ct_instance_def){p->downpour, .position.z = 4}, NULL);
    for (int i = 0; i < CROWD; i++) {
        ct_actor actor = ct_actor_from_game_id(FIRST_ID + (uint64_t)i);
        if (step == 0) {
            ct_actor_def def = {.rig = p->rig, .game_id = ct_actor_game_id(actor)};
            ct_actor_create(world, &def);
            ct_actor_attach(world, actor,
                            &(ct_child_def){.hanger = "pet", .rig = p->rig, .hook = "palm"}, NULL);
            ct_effect_start(world,
                            &(ct_instance_def){.effect = p->effects[i % p->effect_count],
                                               .actor = actor,
                                               .anchor.hook = "tip"},
                            NULL);
        }
        for (int j = 0; step == 1 && j < PARADE_SKILLS; j += 3) {
            ct_actor next = ct_actor_from_game_id(FIRST_ID + (uint64_t)((i + j + 1) % CROWD));
            ct_cast(world, &(ct_cast_def){.skill = p->skills[j], .caster = actor, .target = next});
        }
        if (step == i % STEPS) ct_actor_play(world, actor, &(ct_play_def){.action = "wave"}, NULL);
        ct_vec3 place = {2 * ct_sin(0.2f * (float)(step + i)), 0, 4 + 0.1f * (float)i};
        ct_actor_move(world, actor, place, ct_quat_identity());
    }
}

static uint64_t sight_of(ct_world *world) {
    const ct_draw_list *list = ct_world_draw_list(world);
    uint64_t hash = ct_hash_number(ct_world_hash(world), (uint64_t)list->batch_count);
    hash = ct_hash_bytes(hash, list->quads, (size_t)list->quad_count * sizeof *list->quads);
    hash = ct_hash_bytes(hash, list->indices, (size_t)list->index_count * sizeof *list->indices);
    return ct_hash_bytes(hash, list->vertices, (size_t)list->vertex_count * sizeof *list->vertices);
}

/* A hash of every frame, and of the recording, which holds the ground's answers to the tasks. */
static uint64_t perform(const parade *p, ct_tasks tasks) {
    ct_world *world =
        ct_world_create(&(ct_world_def){.ground.height = parade_ground, .tasks = tasks}, NULL);
    assert_int_equal(ct_world_start_recording(world, NULL, NULL), CT_OK);
    uint64_t hash = 0;
    for (parade_script script = {0}; script.step < STEPS;) {
        direct_crowd(p, world, script.step);
        parade_play(p, world, &script, 1);
        hash = ct_hash_number(hash, sight_of(world));
    }
    size_t size;
    const void *recording = ct_world_recording_bytes(world, &size, NULL);
    assert_non_null(recording);
    hash = ct_hash_bytes(hash, recording, size);
    ct_world_destroy(world);
    return hash;
}

TEST(a_crowd_steps_draws_and_records_the_same_on_any_number_of_threads) {
    parade p;
    parade_open(&p, 0);
    uint64_t alone = perform(&p, (ct_tasks){0});
    for (int threads = 2; threads <= 8; threads += 3) {
        counted_tasks counted = {0};
        assert_int_equal(ct_thread_pool_start(threads, &counted.pool, NULL), CT_OK);
        assert_int_equal(perform(&p, (ct_tasks){run_counted, &counted}), alone);
        assert_in_range(counted.jobs, STEPS * FEWEST_JOBS_IN_FRAME + STEPS,
                        STEPS * MOST_JOBS_IN_FRAME);
        ct_thread_pool_stop(&counted.pool);
    }
    parade_close(&p);
}

RUN_TESTS(cmocka_unit_test(a_crowd_steps_draws_and_records_the_same_on_any_number_of_threads))
