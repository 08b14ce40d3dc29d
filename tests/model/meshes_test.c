#include "cantrip/mesh.h"
#include "support/effect_stage.h"
#include "support/figure.h"

/* One vertex at (1, 1.5, 0), shared equally by the hips and the chest. */
static void open_skinned(bool right_handed) {
    ct_mesh_vertex vertex = {{1, 1.5f, 0}, {1, 0, 0}, .bones = {0, 1}, .weights = {0.5f, 0.5f}};
    ct_bone_def bones[] = {{HIPS, .bind.origin = {0, -1, 0}},
                           {CHEST, .bind.origin = {0, -1.5f, 0}}};
    ct_mesh_def meshes[] = {{"veil", &vertex, 1, .bones = bones, .bone_count = 2,
                             .blend = {CT_BLEND_ONE, CT_BLEND_ONE}},
                            {"skin", &vertex, 1, .bones = bones, .bone_count = 2}};
    ct_rig_def def = figure_def();
    def.meshes = meshes;
    def.mesh_count = 2;
    figure_open(&def, &(ct_world_def){.right_handed = right_handed});
}

static ct_mesh_vertex first_vertex(ct_meshes list) {
    ct_mesh_vertex vertex;
    assert_true(list.count > 0);
    ct_mesh_skin(&list.items[0], &vertex);
    return vertex;
}

static void start(const ct_element_def *element, ct_instance_def instance) {
    ct_effect_def def = effect_of(element, 1, 0);
    instance.effect = create_effect(&def);
    ct_effect_start(figure.world, &instance, NULL);
    ct_effect_release(instance.effect);
    figure_step(0, 1);
}

TEST(a_vertex_is_the_weighted_sum_of_its_bones_in_either_handedness) {
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        open_skinned(mirrored);
        ct_actor_move(figure.world, figure.actor, ct_vec3_of(10, 0, 0), ct_quat_identity());
        figure_play((ct_play_def){.action = "turn"});
        ct_meshes list = ct_world_meshes(figure.world, NULL);
        float side = mirrored ? -1 : 1;
        assert_vec3(first_vertex(list).position, 10 + side * 0.5f, 1.5f, -0.5f, 1e-5);
        assert_vec3(first_vertex(list).normal, side * 0.707107f, 0, -0.707107f, 1e-5);
        assert_int_equal(list.count, 2);
        assert_string_equal(list.items[0].mesh->name, "skin");
    }
}

TEST(a_model_element_plays_its_clip_by_its_age) {
    open_skinned(false);
    ct_element_def element = element_of(CT_ELEMENT_MODEL);
    element.model = (ct_model_element_def){.action = "rise", .loops = 2, .rig = figure.rig};
    start(&element, (ct_instance_def){.position = {0, 0, 5}, .scale = 2});
    figure_step(50, 25);
    ct_meshes list = ct_world_effect_meshes(figure.world, ct_world_draw_list(figure.world));
    assert_int_equal(list.count, 2);
    assert_vec3(first_vertex(list).position, 2, 3.5f, 5, 1e-4);
    figure_step(50, 25);
    list = ct_world_effect_meshes(figure.world, ct_world_draw_list(figure.world));
    assert_vec3(first_vertex(list).position, 2, 5, 5, 1e-4);
}

TEST(a_model_proxy_draws_its_owner_again_and_may_hide_it) {
    for (int hide = 0; hide < 2; hide++) {
        open_skinned(false);
        ct_element_def element = element_of(CT_ELEMENT_MODEL_PROXY);
        element.model_proxy.hide_owner = hide;
        start(&element, (ct_instance_def){.actor = figure.actor});
        assert_int_equal(ct_world_meshes(figure.world, ct_world_draw_list(figure.world)).count,
                         hide ? 2 : 4);
        assert_int_equal(ct_world_meshes(figure.world, NULL).count, 2);
    }
}

TEST(a_frozen_proxy_keeps_its_first_pose) {
    for (int frozen = 0; frozen < 2; frozen++) {
        open_skinned(false);
        figure_play((ct_play_def){.action = "rise"});
        figure_step(250, 1);
        ct_element_def element = element_of(CT_ELEMENT_MODEL_PROXY);
        element.model_proxy.frozen = frozen;
        start(&element, (ct_instance_def){.actor = figure.actor});
        ct_actor_move(figure.world, figure.actor, ct_vec3_of(0, 0, 4), ct_quat_identity());
        figure_step(250, 2);
        ct_meshes list = ct_world_effect_meshes(figure.world, ct_world_draw_list(figure.world));
        assert_vec3(first_vertex(list).position, 1, frozen ? 1.75f : 2.25f, frozen ? 0 : 4, 1e-5);
    }
}

static const ct_draw_list *burst_from_skeleton(void) {
    ct_element_def element = element_of(CT_ELEMENT_SKELETON_EMITTER);
    ct_world_set_view(figure.world, &(ct_view){.position = {0, 1, -9}});
    element.emitter.burst = 100;
    element.emitter.speed = element.emitter.gravity = 0;
    start(&element, (ct_instance_def){.actor = figure.actor});
    figure_step(10, 1);
    const ct_draw_list *list = ct_world_draw_list(figure.world);
    assert_int_equal(list->quad_count, 100);
    return list;
}

TEST(a_skeleton_emitter_keeps_to_the_bones_that_allow_it) {
    ct_rig_def def = figure_def();
    ct_joint_def joints[FIGURE_JOINTS];
    for (int i = 0; i < FIGURE_JOINTS; i++) {
        joints[i] = def.joints[i];
        joints[i].no_particles = i != HAND;
    }
    def.joints = joints;
    figure_open(&def, NULL);
    const ct_draw_list *list = burst_from_skeleton();
    for (int i = 0; i < list->quad_count; i++) {
        ct_vec3 at = list->quads[i].center;
        assert_vec3(at, ct_clamp(at.x, 0, 0.5f), 1.5f, 0, 1e-5);
    }
}

TEST(a_skeleton_emitter_bears_particles_on_its_owners_bones) {
    figure_open(NULL, NULL);
    figure_play((ct_play_def){.action = "turn"});
    const ct_draw_list *list = burst_from_skeleton();
    int on_arm = 0;
    for (int i = 0; i < list->quad_count; i++) {
        ct_vec3 at = list->quads[i].center; /* the turn has put every bone in the plane x = 0 */
        assert_near(at.x, 0, 1e-5);
        assert_near((at.y - 1) * (at.y - 1.5) * at.z, 0, 1e-5);
        on_arm += at.y > 1.49f && at.z < 0;
    }
    assert_in_range(on_arm, 12, 40); /* a quarter of the skeleton's length */
}

RUN_TESTS(cmocka_unit_test(a_vertex_is_the_weighted_sum_of_its_bones_in_either_handedness),
          cmocka_unit_test(a_model_element_plays_its_clip_by_its_age),
          cmocka_unit_test(a_model_proxy_draws_its_owner_again_and_may_hide_it),
          cmocka_unit_test(a_frozen_proxy_keeps_its_first_pose),
          cmocka_unit_test(a_skeleton_emitter_keeps_to_the_bones_that_allow_it),
          cmocka_unit_test(a_skeleton_emitter_bears_particles_on_its_owners_bones))
