/* Null, stale and unusable arguments: each is refused, and the world stays as it was. */
#include "cantrip/cantrip.h"

#include "support/effect_stage.h"
#include "support/figure.h"
#include "support/firing_range.h"

static ct_world *world;
static ct_error error;
static uint64_t hash;

static void open_world(bool recording) {
    figure_open(NULL, NULL);
    world = figure.world;
    if (recording) ct_world_start_recording(world, NULL, NULL);
    hash = ct_world_hash(world);
}

static void check_refused(bool failed, const char *cause, int line) {
    if (!failed || ct_world_hash(world) != hash) fail_msg("line %d was not refused", line);
    check_contains(error.cause, cause, __FILE__, line);
    error = (ct_error){0};
}
#define REFUSED(result, cause) check_refused((result) != CT_OK, cause, __LINE__)
#define NONE(handle, cause) check_refused(!(handle).id, cause, __LINE__)

TEST(a_missing_definition_is_refused_and_a_recording_stays_whole) {
    for (int recording = 0; recording < 2; recording++) {
        open_world(recording);
        NONE(ct_try_cast(world, NULL, &error), "needs a definition");
        NONE(ct_effect_start(world, NULL, &error), "no effect");
        NONE(ct_scene_start(world, NULL, &error), "NULL");
        REFUSED(ct_actor_play(world, figure.actor, NULL, &error), "nothing to play");
        REFUSED(ct_attack_add_target(world, (ct_attack){0}, NULL, &error), "no target");
        ct_world_set_view(world, NULL);
        assert_true(ct_actor_attach(world, ct_actor_create(world, NULL), NULL, NULL).id);
        size_t size;
        assert_int_equal(ct_world_recording_bytes(world, &size, &error) != NULL, recording);
    }
    assert_null(ct_effect_create(NULL, NULL, NULL));
    assert_null(ct_skill_create(NULL, NULL, NULL));
    assert_null(ct_replay_create(NULL, NULL));
    assert_null(ct_rig_get_def(NULL));
    assert_null(ct_scene_get_def(NULL));
    assert_null(ct_effect_warning(NULL, 0));
    assert_null(ct_effect_warning(range_effect(1, 1), -1));
    assert_null(ct_skill_warning(figure_skill(NULL, NULL), -1));
    assert_int_equal(ct_rig_find(NULL, "hand").kind, CT_PLACE_NONE);
    assert_int_equal(ct_rig_find_clip(figure.rig, NULL), -1);
    ct_gizmos_destroy(NULL);
    size_t size = 1;
    assert_null(ct_snapshot_bytes(NULL, &size));
    assert_int_equal(size, 0);
}

TEST(actors_are_not_made_or_changed_by_numbers_that_are_not_finite) {
    open_world(false);
    ct_actor actor = figure.actor;
    NONE(ct_actor_try_create(world, &(ct_actor_def){.bounds.min.x = NAN}, &error), "finite");
    NONE(ct_actor_try_create(world, &(ct_actor_def){.bounds.max.x = NAN}, &error), "finite");
    NONE(ct_actor_try_create(world, &(ct_actor_def){.game_id = UINT64_MAX}, &error), "2^63");
    NONE(ct_actor_attach(world, actor, &(ct_child_def){.scale = NAN}, &error), "finite");
    NONE(ct_actor_attach(world, actor, &(ct_child_def){.grip = "g"}, &error), "\"g\" to hang by");
    NONE(ct_actor_from_game_id(0), "");
    NONE(ct_actor_from_game_id(UINT64_MAX), "");
    assert_int_equal(ct_actor_game_id(actor), 0);
    ct_actor_set_scale(world, actor, INFINITY);
    ct_actor_set_bounds(world, actor, (ct_box){.min.x = NAN});
    ct_actor_set_bounds(world, actor, (ct_box){.max.x = NAN});
    ct_actor_stop_layer(world, actor, -1);
    REFUSED(ct_actor_set_pose(world, actor, NULL, FIGURE_JOINTS), "");
    REFUSED(ct_actor_drive(world, actor, "hand", (ct_vec3){0}, ct_quat_identity(), NAN), "");
    const ct_play_def plays[] = {{"rise", .speed = -1},
                                 {"rise", .speed = 1001},
                                 {"rise", .fade_ms = NAN},
                                 {"rise", .point.x = NAN}};
    for (int i = 0; i < 4; i++) REFUSED(ct_actor_play(world, actor, &plays[i], &error), "finite");
    REFUSED(ct_actor_play(world, actor, &(ct_play_def){"rise", .layer = -1}, &error), "layer -1");
    REFUSED(ct_actor_play(world, actor, &(ct_play_def){0}, &error), "no action or clip \"\"");
}

TEST(casts_effects_and_views_are_not_made_of_numbers_that_are_not_finite) {
    open_world(false);
    const ct_effect *effect = range_effect(9000, 1);
    NONE(ct_effect_start(world, &(ct_instance_def){effect, .scale = NAN}, &error), "finite");
    NONE(ct_effect_start(world, &(ct_instance_def){effect, .speed = NAN}, &error), "finite");
    ct_cast_def cast = {.caster = figure.actor, .target = figure.actor, .time_scale = 1001};
    NONE(ct_try_cast(world, &cast, &error), "time_scale");
    cast.time_scale = 1;
    assert_int_equal(ct_cast_predict(world, &cast, 3600001, NULL, 0, NULL), -1);

    ct_attack attack = ct_cast(world, &cast);
    ct_element_def bolt = element_of(CT_RENDERER_LIGHTNING);
    bolt.renderer.lightning.host_end = true;
    ct_effect_def def = effect_of(&bolt, 1);
    ct_instance instance =
        ct_effect_start(world, &(ct_instance_def){.effect = effect = create_effect(&def)}, NULL);
    ct_effect_release(effect);
    assert_int_equal(ct_instance_set_parameter(world, instance, NULL, CT_PARAMETER_END, NULL), 1);
    hash = ct_world_hash(world);
    const ct_parameter_value bad[] = {{.point.x = NAN}, {.transform.x.x = NAN}, {.number = NAN}};
    for (int i = 0; i < 3; i++)
        assert_false(ct_instance_set_parameter(world, instance, NULL, CT_PARAMETER_END, &bad[i]));
    ct_instance_set_alpha(world, instance, NAN, 0);
    ct_attack_set_paused(world, attack, false);
    ct_attack_set_time_scale(world, attack, 1);
    REFUSED(ct_attack_add_target(world, attack, &(ct_target){.position.x = NAN}, &error), "finite");

    ct_world_set_view(world, &(ct_view){.position.x = 3});
    ct_world_set_view(world, &(ct_view){.position.x = NAN});
    figure_step(0, 1);
    assert_vec3(ct_world_sounds(world).listener.position, 3, 0, 0, 0);
}

TEST(a_stale_actor_has_nothing_to_read_and_takes_no_effect) {
    open_world(false);
    ct_actor gone = figure.actor, point = ct_actor_create(world, NULL), listed = {0};
    ct_transform frame;
    ct_box box;
    const ct_place places[] = {{CT_PLACE_NONE, 0}, {CT_PLACE_SOCKET + 1, 0}, {CT_PLACE_JOINT, -1}};
    for (int i = 0; i < 3; i++) assert_false(ct_actor_get_place(world, gone, places[i], &frame));
    assert_true(ct_actor_get_anchor(world, gone, NULL, &frame));
    ct_actor_destroy(world, gone);
    hash = ct_world_hash(world);
    assert_false(ct_actor_get_transform(world, gone, &frame));
    assert_false(ct_actor_get_bounds(world, gone, &box));
    assert_false(ct_actor_get_anchor(world, gone, NULL, &frame));
    assert_false(ct_actor_get_place(world, gone, (ct_place){CT_PLACE_JOINT, 0}, &frame));
    ct_actor_set_scale(world, gone, 2);
    ct_actor_set_bounds(world, gone, box = (ct_box){.max.y = 1});
    ct_actor_stop_layer(world, gone, 0);
    assert_false(ct_sequence_playing(world, (ct_sequence){0}));
    assert_null(ct_actor_rig(world, gone));
    NONE(ct_actor_child(world, gone, "pet"), "");
    NONE(ct_actor_parent(world, gone), "");
    NONE(ct_sequence_actor(world, (ct_sequence){0}, "mage"), "");
    NONE(ct_effect_start(world, &(ct_instance_def){range_effect(1, 1), .actor = gone}, &error),
         "is gone");
    REFUSED(ct_actor_set_pose(world, point, &frame, 1), "");
    assert_int_equal(ct_world_actors(world, &listed, 1), 1);
    assert_int_equal(listed.id, point.id);
}

TEST(a_world_is_refused_kernels_that_the_processor_lacks) {
    for (int simd = CT_SIMD_AUTO; simd < CT_SIMD_NEON + 3; simd++) {
        error = (ct_error){0};
        ct_world *made = ct_world_create(&(ct_world_def){.simd = (ct_simd)simd}, &error);
        assert_int_equal(error.code, ct_simd_available(simd) ? CT_OK : CT_ERROR_UNSUPPORTED);
        ct_world_destroy(made);
    }
    assert_contains(error.cause, "cannot run on this processor");
}

RUN_TESTS(cmocka_unit_test(a_missing_definition_is_refused_and_a_recording_stays_whole),
          cmocka_unit_test(actors_are_not_made_or_changed_by_numbers_that_are_not_finite),
          cmocka_unit_test(casts_effects_and_views_are_not_made_of_numbers_that_are_not_finite),
          cmocka_unit_test(a_stale_actor_has_nothing_to_read_and_takes_no_effect),
          cmocka_unit_test(a_world_is_refused_kernels_that_the_processor_lacks))
