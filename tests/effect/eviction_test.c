/* A full pool of instances, against a plain list that is searched from its start. */
#include "support/firing_range.h"

#include "cantrip/instance.h"
#include "cantrip/snapshot.h"

enum { ROOM = 37 };

typedef struct roster {
    ct_instance instances[ROOM]; /* by slot, which is the low half of an id */
    int importances[ROOM];
} roster;

/* The slot that gives way; ROOM if there is a free one, and -1 if none does. */
static int expected_slot(const roster *r, int importance) {
    int lowest = 0;
    for (int i = 0; i < ROOM; i++) {
        if (!r->instances[i].id) return ROOM;
        if (r->importances[i] < r->importances[lowest]) lowest = i;
    }
    return r->importances[lowest] < importance ? lowest : -1;
}

TEST(the_first_of_the_least_important_gives_way_whatever_came_and_went_before) {
    const ct_effect *effect = range_effect(CT_ENDLESS, 1);
    ct_world *world = ct_world_create(&(ct_world_def){.capacity.instances = ROOM}, NULL);
    ct_snapshot *snapshot = ct_snapshot_create(world);
    ct_random random = ct_random_seed(1, 0);
    roster now = {0}, saved = {0};
    int evicted = 0;
    for (int i = 0; i < 20000; i++) {
        if (i % 100 == 0) {
            (i % 200 ? ct_world_save : ct_world_save_gameplay)(world, snapshot, NULL);
            saved = now;
        } else if (i % 100 == 60) {
            ct_world_restore(world, snapshot, NULL);
            now = saved;
        } else if (ct_random_below(&random, 6) == 0) {
            ct_instance *stopped = &now.instances[ct_random_below(&random, ROOM)];
            ct_instance_stop(world, *stopped);
            stopped->id = 0;
        }
        ct_instance_def def = {effect, .importance = (int)ct_random_below(&random, 5) - 2};
        int expected = expected_slot(&now, def.importance);
        ct_instance started = ct_effect_start(world, &def, NULL);
        assert_int_equal(started.id != 0, expected >= 0);
        if (!started.id) continue;
        uint32_t slot = (uint32_t)started.id;
        assert_true(expected == ROOM ? !now.instances[slot].id : slot == (uint32_t)expected);
        evicted += expected != ROOM;
        now.instances[slot] = started;
        now.importances[slot] = def.importance;
    }
    assert_true(evicted > 1000);
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(world);
}

RUN_TESTS(
    cmocka_unit_test(the_first_of_the_least_important_gives_way_whatever_came_and_went_before))
