#include "cantrip/mesh.h"
#include "support/effect_stage.h"
#include "support/figure.h"

/* One vertex at (1, 1.5, 0), shared equally by the hips and the chest. */
static void open_skinned(bool right_handed) {
    ct_mesh_vertex vertex = {{1, 1.5f, 0}, {1, 0, 0}, .bones = {0, 1}, .weights = {0.5f, 0.5f}};
    ct_bone_def bones[] = {{HIPS, .bind.origin = {0, -1, 0}},
                           {CHEST, .bind.origin = {0, -1.5f, 0}}};
    ct_mesh_def meshes[] = {
        {"veil", &vertex, 1, .bones = bones, .bone_count = 2,
         .blend = {CT_BLEND_ONE, CT_BLEND_ONE}},
        {"skin", &vertex, 1, .bones = bones, .bone_count = 2, .alpha_is_mask = true}};
    ct_rig_def def = figure_def();
    def.meshes = meshes;
    def.mesh_count = 2;
    def.left_handed = true;
    figure_open(&def, &(ct_world_def){.right_handed = right_handed});
}

static ct_mesh_vertex first_vertex(ct_meshes list) {
    ct_mesh_vertex vertex;
    assert_true(list.count > 0);
    ct_mesh_skin(&list.items[0], &vertex);
    return vertex;
}

static void start(const ct_element_def *element, ct_instance_def instance) {
    ct_effect_def def = effect_of(element, 1);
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
    ct_element_def element = element_of(CT_RENDERER_MODEL);
    element.renderer.model = (ct_model_def){.action = "rise", .loops = 2, .rig = figure.rig};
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
        ct_element_def element = element_of(CT_RENDERER_OWNER);
        element.renderer.owner.hide_owner = hide;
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
        ct_element_def element = element_of(CT_RENDERER_OWNER);
        element.renderer.owner.frozen = frozen;
        start(&element, (ct_instance_def){.actor = figure.actor});
        ct_actor_move(figure.world, figure.actor, ct_vec3_of(0, 0, 4), ct_quat_identity());
        figure_step(250, 2);
        ct_meshes list = ct_world_effect_meshes(figure.world, ct_world_draw_list(figure.world));
        assert_vec3(first_vertex(list).position, 1, frozen ? 1.75f : 2.25f, frozen ? 0 : 4, 1e-5);
    }
}

static const ct_draw_list *burst_from_skeleton(void) {
    ct_element_def element = element_of(CT_RENDERER_SPRITE);
    ct_world_set_view(figure.world, &(ct_view){.position = {0, 1, -9}});
    element.shape.type = CT_SHAPE_SKELETON;
    element.spawn.burst = ct_constant(100);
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

static ct_meshes effect_meshes(void) {
    return ct_world_effect_meshes(figure.world, ct_world_draw_list(figure.world));
}

/* A rig whose one vertex is 1 m above its hook "grip". */
static const ct_rig *create_wand(void) {
    ct_mesh_def mesh = {"wand", &(ct_mesh_vertex){{0, 3, 0}, .weights = {1}}, 1,
                        .bones = &(ct_bone_def){.joint = -1}, .bone_count = 1};
    return figure_rig(&(ct_rig_def){.hooks = &(ct_rig_hook_def){"grip", -1, .frame.origin.y = 2},
                                    .hook_count = 1,
                                    .meshes = &mesh,
                                    .mesh_count = 1});
}

TEST(a_model_element_brings_its_children_on_their_hooks_and_spells_out_its_blend) {
    figure_open(NULL, NULL);
    ct_child_def children[] = {{.rig = create_wand(), .hook = "hand", .grip = "grip", .scale = 2},
                               {.hanger = "nothing"},
                               {.rig = create_wand()}};
    ct_rig_def def = figure_def();
    def.children = children;
    def.child_count = 3;
    ct_element_def element = element_of(CT_RENDERER_MODEL);
    element.renderer.model = (ct_model_def){
        .action = "rise", .rig = figure_rig(&def), .write_depth = true, .face_motion = true};
    element.material.blend.source = CT_BLEND_BOTH_SOURCE_ALPHA;
    start(&element, (ct_instance_def){0});
    figure_step(500, 1);
    ct_meshes list = effect_meshes();
    assert_int_equal(list.count, 2);
    assert_vec3(first_vertex(list).position, 0.5f, 4, 0, 1e-6);
    assert_vec3(first_vertex((ct_meshes){list.items + 1, 1}).position, 0, 3, 0, 1e-6);
    assert_true(list.items[0].write_depth);
    assert_int_equal(list.items[0].blend.destination, CT_BLEND_INVERSE_SOURCE_ALPHA);

    element.material.blend.source = CT_BLEND_BOTH_INVERSE_SOURCE_ALPHA;
    start(&element, (ct_instance_def){0});
    assert_int_equal(effect_meshes().items[2].blend.destination, CT_BLEND_SOURCE_ALPHA);
}

TEST(a_character_model_of_the_hosts_or_without_a_rig_is_only_handed_over) {
    for (int source = 0; source <= 2; source++) {
        open_skinned(false);
        ct_element_def element = element_of(CT_RENDERER_CHARACTER);
        element.renderer.model =
            (ct_model_def){.rig = source ? figure.rig : NULL, .source = source};
        start(&element, (ct_instance_def){0});
        assert_int_equal(ct_world_draw_list(figure.world)->handover_count, 1);
        assert_int_equal(effect_meshes().count, 0);
    }
}

TEST(a_frozen_proxy_keeps_the_children_that_it_saw_and_shows_later_ones_live) {
    for (int with_children = 0; with_children < 2; with_children++) {
        open_skinned(false);
        ct_child_def children[] = {
            {0}, {.rig = figure_rig(&(ct_rig_def){0})}, {.rig = create_wand()}};
        for (int i = 0; i < 3; i++) ct_actor_attach(figure.world, figure.actor, &children[i], NULL);
        ct_element_def element = element_of(CT_RENDERER_OWNER);
        element.renderer.owner = (ct_owner_def){true, true, with_children, ct_constant(1)};
        element.spawn.delay_ms = 10;
        start(&element, (ct_instance_def){.actor = figure.actor});
        figure_step(20, 1);
        ct_actor_attach(figure.world, figure.actor, &children[2], NULL);
        ct_actor_move(figure.world, figure.actor, ct_vec3_of(0, 0, 4), ct_quat_identity());
        const ct_draw_list *drawn = ct_world_draw_list(figure.world);
        ct_meshes list = ct_world_meshes(figure.world, drawn);
        assert_int_equal(list.count, 4);
        int frozen = 0;
        for (int i = 0; i < 4; i++)
            frozen += first_vertex((ct_meshes){list.items + i, 1}).position.z == 0;
        assert_int_equal(frozen, 2 + with_children);

        ct_instance_stop(figure.world, drawn->handovers[0].instance);
        assert_near(first_vertex(ct_world_effect_meshes(figure.world, drawn)).position.z, 4, 0);
    }
}

TEST(a_mask_counts_on_a_character_and_its_proxy_but_not_on_an_effects_model) {
    open_skinned(false);
    ct_element_def model = element_of(CT_RENDERER_MODEL), proxy = element_of(CT_RENDERER_OWNER);
    model.renderer.model.rig = figure.rig;
    start(&model, (ct_instance_def){0});
    start(&proxy, (ct_instance_def){.actor = figure.actor});
    ct_meshes list = ct_world_meshes(figure.world, ct_world_draw_list(figure.world));
    int masked = 0;
    for (int i = 0; i < list.count; i++) {
        if (!list.items[i].ignore_texture_alpha) continue;
        assert_string_equal(list.items[i].mesh->name, "skin");
        assert_true(list.items[i].actor.id == figure.actor.id);
        masked++;
    }
    assert_int_equal(list.count, 6);
    assert_int_equal(masked, 2);
}

RUN_TESTS(
    cmocka_unit_test(a_vertex_is_the_weighted_sum_of_its_bones_in_either_handedness),
    cmocka_unit_test(a_model_element_plays_its_clip_by_its_age),
    cmocka_unit_test(a_model_proxy_draws_its_owner_again_and_may_hide_it),
    cmocka_unit_test(a_frozen_proxy_keeps_its_first_pose),
    cmocka_unit_test(a_skeleton_emitter_keeps_to_the_bones_that_allow_it),
    cmocka_unit_test(a_skeleton_emitter_bears_particles_on_its_owners_bones),
    cmocka_unit_test(a_model_element_brings_its_children_on_their_hooks_and_spells_out_its_blend),
    cmocka_unit_test(a_character_model_of_the_hosts_or_without_a_rig_is_only_handed_over),
    cmocka_unit_test(a_frozen_proxy_keeps_the_children_that_it_saw_and_shows_later_ones_live),
    cmocka_unit_test(a_mask_counts_on_a_character_and_its_proxy_but_not_on_an_effects_model))
