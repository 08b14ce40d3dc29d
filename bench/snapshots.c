/* Saving and restoring a world of 200 actors who cast the starter skills at each other, against one
 * memcpy of as many bytes as its snapshot holds. Both go into memory that has been used before. */
#include "bench/bench.h"

#include "cantrip/actor.h"
#include "cantrip/cast.h"
#include "cantrip/world.h"

#include <stdlib.h>
#include <string.h>

typedef struct subject {
    ct_world *world;
    ct_snapshot *snapshot;
    ct_result (*save)(const ct_world *world, ct_snapshot *snapshot, ct_error *error);
    const void *bytes;
    void *copy;
    size_t size;
} subject;

static bool fight(ct_world *world, ct_assets *assets, int actors, ct_error *error) {
    static const char *const SKILLS[] = {"fireball", "arcane_missiles", "chain_lightning",
                                         "meteor"};
    const ct_rig *rig = ct_assets_rig(assets, "character", error);
    for (int i = 0; rig && i < actors; i++) {
        ct_actor_create(world, &(ct_actor_def){.rig = rig,
                                               .position = {0.3f * (float)i, 0, i & 1 ? 12 : 0},
                                               .game_id = (uint64_t)i + 1});
    }
    for (int i = 0; rig && i < actors; i++) {
        const ct_skill *skill = ct_assets_skill(assets, SKILLS[i % 4], error);
        if (!skill) return false;
        ct_cast(world, &(ct_cast_def){.skill = skill,
                                      .caster = ct_actor_from_game_id((uint64_t)i + 1),
                                      .target = ct_actor_from_game_id((uint64_t)(i ^ 1) + 1)});
        ct_world_step(world, 1500.0 / actors);
    }
    return rig != NULL;
}

static void save(void *data) {
    const subject *s = data;
    s->save(s->world, s->snapshot, NULL);
}

static void restore(void *data) {
    const subject *s = data;
    ct_world_restore(s->world, s->snapshot, NULL);
}

static void copy(void *data) {
    const subject *s = data;
    memcpy(s->copy, s->bytes, s->size);
}

static void measure(bench_run *run, subject *s, const char *const names[3]) {
    int tries = bench_is_quick(run) ? 1 : 40;
    double saving = bench_best_of(tries, save, s);
    s->bytes = ct_snapshot_bytes(s->snapshot, &s->size);
    s->copy = s->bytes ? malloc(s->size) : NULL;
    if (!s->copy) {
        bench_fail(run, "out of memory");
        return;
    }
    bench_row row = {names[0],    saving * 1e6, "us", "memcpy", bench_best_of(tries, copy, s) * 1e6,
                     .at_most = 2};
    bench_report(run, &row);
    bench_report(run, &(bench_row){names[1], bench_best_of(tries, restore, s) * 1e6, "us", "memcpy",
                                   .baseline_value = row.baseline_value});
    bench_report(run, &(bench_row){names[2], (double)s->size / 1e6, .unit = "MB"});
    free(s->copy);
}

void bench_snapshots(bench_run *run) {
    ct_error error = {.message = "out of memory"};
    subject s = {.world = ct_world_create(NULL, &error), .save = ct_world_save};
    if (s.world) s.snapshot = ct_snapshot_create(s.world);
    if (s.snapshot && fight(s.world, bench_assets(run), bench_is_quick(run) ? 8 : 200, &error)) {
        measure(run, &s, (const char *const[]){"save", "restore", "size"});
        s.save = ct_world_save_gameplay;
        measure(run, &s,
                (const char *const[]){"save gameplay", "restore gameplay", "size of gameplay"});
    } else {
        bench_fail(run, error.message);
    }
    ct_snapshot_destroy(s.snapshot);
    ct_world_destroy(s.world);
}
