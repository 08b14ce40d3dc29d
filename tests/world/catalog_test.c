/* Letting go of definitions, whose numbers and room go to others. */
#include "cantrip/snapshot.h"

#include "support/counting_allocator.h"
#include "support/effect_stage.h"
#include "support/figure.h"
#include "support/firing_range.h"

static allocation_counts counts;

/* An actor of a rig of its own, with `joints` joints and the last at that height. */
static ct_actor add_pole(int joints, float height) {
    ct_joint_def defs[50];
    for (int i = 0; i < joints; i++) defs[i] = (ct_joint_def){.parent = -1};
    defs[joints - 1] = (ct_joint_def){"top", -1, .rest.origin.y = height};
    const ct_rig *rig =
        ct_rig_create(&(ct_rig_def){.joints = defs, .joint_count = joints}, NULL, NULL);
    ct_actor actor = ct_actor_create(figure.world, &(ct_actor_def){.rig = rig});
    ct_rig_release(rig);
    return actor;
}

static ct_vec3 shown_at(void) {
    figure_step(0, 1);
    return ct_world_draw_list(figure.world)->handovers[0].transform.origin;
}

TEST(actors_keep_their_poses_and_attachments_when_anothers_rig_goes) {
    figure_open(NULL, &(ct_world_def){.allocator = counting_allocator(&counts)});
    ct_actor pole = add_pole(9, 1);
    figure.actor = ct_actor_create(figure.world, &(ct_actor_def){.rig = figure.rig});
    ct_transform joints[FIGURE_JOINTS];
    ct_rig_sample(figure.rig, 0, 500, joints);
    ct_actor_set_pose(figure.world, figure.actor, joints, FIGURE_JOINTS);
    ct_effect_start(
        figure.world,
        &(ct_instance_def){range_effect(9000, 1), .actor = figure.actor, .anchor.hook = "hand"},
        NULL);
    assert_vec3(shown_at(), 0.5f, 2, 0, 0);
    ct_actor_destroy(figure.world, pole);
    uint64_t hash = ct_world_hash(figure.world);

    counts.fail_at = counts.made + 1;
    assert_int_equal(ct_world_release_unused(figure.world), 0);
    assert_int_equal(ct_world_release_unused(figure.world), 1);
    assert_int_equal(ct_world_hash(figure.world), hash);
    pole = add_pole(50, 7);
    assert_vec3(shown_at(), 0.5f, 2, 0, 0);
    figure.actor = pole;
    assert_vec3(figure_at("top"), 0, 7, 0, 0);
}

TEST(rigs_that_come_and_go_take_no_more_memory) {
    figure_open(NULL, &(ct_world_def){.allocator = counting_allocator(&counts)});
    size_t held = 0;
    for (int i = 0; i < 200; i++) {
        ct_actor_destroy(figure.world, add_pole(20, (float)i));
        assert_int_equal(ct_world_release_unused(figure.world), 1);
        if (i == 0) held = counts.held;
    }
    assert_int_equal(counts.held, held);
}

TEST(saved_bytes_find_a_released_effect_through_the_one_that_holds_it) {
    figure_open(NULL, NULL);
    ct_element_def box = element_of(CT_RENDERER_EFFECT);
    box.renderer.effect.nested.effect = range_effect(9000, 1);
    effect_stage stage = stage_element(&box);
    ct_effect_start(figure.world, &(ct_instance_def){.effect = box.renderer.effect.nested.effect},
                    NULL);
    ct_snapshot *snapshot = ct_snapshot_create(figure.world);
    ct_world_save(figure.world, snapshot, NULL);
    size_t size;
    const void *bytes = ct_snapshot_bytes(snapshot, &size);

    /* Without the rig this fails, once the nested effect has been looked at. */
    assert_int_equal(ct_world_restore_bytes(stage.world, bytes, size, NULL, NULL),
                     CT_ERROR_NOT_FOUND);
    assert_int_equal(ct_world_release_unused(stage.world), 1);
    ct_definitions given = {.rigs = (const ct_rig *[]){NULL, figure.rig}, .rig_count = 2};
    assert_int_equal(ct_world_restore_bytes(stage.world, bytes, size, &given, NULL), CT_OK);
    assert_int_equal(ct_world_hash(stage.world), ct_world_hash(figure.world));
    ct_snapshot_destroy(snapshot);
    stage_close(&stage);
}

RUN_TESTS(cmocka_unit_test(actors_keep_their_poses_and_attachments_when_anothers_rig_goes),
          cmocka_unit_test(rigs_that_come_and_go_take_no_more_memory),
          cmocka_unit_test(saved_bytes_find_a_released_effect_through_the_one_that_holds_it))
