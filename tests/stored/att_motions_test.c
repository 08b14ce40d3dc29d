/* A snapshot that release 0.1.0 made of the four extra motions of an .att, which it flew as the
 * nearest of its own. Each is part of the way from 500, 1, 500 to 500, 1, 520, and is tagged with
 * its index. Their ground effect was not played then. */
#include "cantrip/cantrip.h"
#include "stored/stored.h"

#define FOLDER CANTRIP_SOURCE_DIR "/tests/stored/att_motions_of_0_1"

TEST(shots_in_flight_go_on_from_where_they_were_and_arrive) {
    enum { SKILLS = 4, ON_TARGET = 3 };
    static const char *const NAMES[SKILLS] = {"parabolic", "missile", "meteoric", "on_target"};
    ct_assets *assets = ct_assets_create(NULL, NULL);
    ct_assets_mount(assets, FOLDER, NULL);
    const ct_skill *skills[SKILLS];
    for (int i = 0; i < SKILLS; i++) skills[i] = ct_assets_skill(assets, NAMES[i], NULL);
    ct_world *world = ct_world_create(&(ct_world_def){.report_moves = true}, NULL);
    const stored_file *file = fetch(FOLDER "/flying.snapshot");
    const ct_definitions all = {.skills = skills, .skill_count = SKILLS};
    assert_int_equal(ct_world_restore_bytes(world, file->bytes, file->size, &all, NULL), CT_OK);
    int hits = 0;
    for (int step = 0; step < 200; step++) {
        ct_world_step(world, 20);
        const ct_events events = ct_world_events(world);
        for (const ct_event *e = events.items; e < events.items + events.count; e++) {
            if (e->type == CT_EVENT_MOVE)
                assert_true(ct_vec3_distance(e->position, ct_vec3_of(500, 1, 520)) < 20);
            if (e->type != CT_EVENT_HIT) continue;
            assert_int_equal(e->cause, e->tag == ON_TARGET ? CT_CAUSE_TIMEOUT : CT_CAUSE_ARRIVAL);
            hits++;
        }
    }
    assert_int_equal(hits, SKILLS);
    ct_world_destroy(world);
    ct_assets_destroy(assets);
}

RUN_TESTS(cmocka_unit_test(shots_in_flight_go_on_from_where_they_were_and_arrive))
