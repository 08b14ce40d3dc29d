#include "cantrip/mesh.h"
#include "support/counting_allocator.h"
#include "support/figure.h"

#include <string.h>

static ct_error refusal_of_joints(const ct_joint_def *joints, int count) {
    return figure_refusal(&(ct_rig_def){.joints = joints, .joint_count = count});
}

TEST(a_cycle_of_parents_is_refused) {
    ct_joint_def joints[] = {{"a", .parent = 2}, {"b", .parent = 0}, {"c", .parent = 1}};
    assert_contains(refusal_of_joints(joints, 3).cause, "cycle");
    assert_contains(refusal_of_joints(&(ct_joint_def){"self", .parent = 0}, 1).cause, "\"self\"");
}

TEST(indices_out_of_range_are_refused) {
    assert_contains(refusal_of_joints(&(ct_joint_def){"a", .parent = 1}, 1).cause, "parent 1");
    ct_rig_def def = figure_def();
    def.hooks = &(ct_rig_hook_def){"HH_far", .joint = FIGURE_JOINTS};
    assert_contains(figure_refusal(&def).cause, "hook \"HH_far\" is on joint 7");
}

TEST(singular_and_nan_matrices_are_refused) {
    ct_joint_def joint = {"flat", -1, .rest = {.x = {1, 0, 0}, .y = {1, 0, 0}, .z = {0, 0, 1}}};
    assert_contains(refusal_of_joints(&joint, 1).cause, "joint \"flat\" is singular");
    joint.rest = (ct_transform){.origin.y = NAN};
    assert_contains(refusal_of_joints(&joint, 1).cause, "not finite");
}

TEST(counts_and_depth_are_limited) {
    static ct_joint_def joints[CT_MAX_JOINTS + 1];
    for (int i = 0; i <= CT_MAX_JOINTS; i++) joints[i].parent = i - 1;
    assert_int_equal(refusal_of_joints(joints, CT_MAX_JOINTS + 1).code, CT_ERROR_LIMIT);
    assert_int_equal(refusal_of_joints(joints, CT_MAX_JOINT_DEPTH + 2).code, CT_ERROR_LIMIT);
    assert_int_equal(refusal_of_joints(joints, -1).code, CT_ERROR_INVALID);
    assert_int_equal(refusal_of_joints(NULL, 2).code, CT_ERROR_INVALID);

    for (int i = 0; i <= CT_MAX_JOINT_DEPTH; i++) joints[i].rest.origin.y = 1;
    joints[CT_MAX_JOINT_DEPTH].name = "deepest";
    figure_open(&(ct_rig_def){.joints = joints, .joint_count = CT_MAX_JOINT_DEPTH + 1}, NULL);
    assert_vec3(figure_at("deepest"), 0, CT_MAX_JOINT_DEPTH + 1, 0, 0);
}

TEST(a_clip_for_another_skeleton_is_refused) {
    ct_rig_def def = figure_def();
    def.clips = &(ct_clip_def){"fly", &(ct_channel_def){.joint = 40}, .channel_count = 1};
    def.clip_count = 1;
    assert_contains(figure_refusal(&def).cause, "clip \"fly\" is for another skeleton");
}

TEST(keys_must_be_finite_and_in_order) {
    float times[] = {5, 1}, values[6] = {0};
    ct_rig_def def = figure_def();
    def.clips = &(ct_clip_def){"c", &(ct_channel_def){HAND, .position = {times, values, 2}},
                               .channel_count = 1};
    def.clip_count = 1;
    assert_contains(figure_refusal(&def).cause, "\"hand\" go back in time");
    times[1] = 9;
    values[4] = INFINITY;
    assert_contains(figure_refusal(&def).cause, "not finite");
}

TEST(a_mesh_may_not_point_past_its_vertices_or_bones) {
    ct_mesh_vertex vertices[3] = {{.weights = {1}}};
    uint32_t indices[] = {0, 1, 3};
    ct_rig_def def = figure_def();
    def.meshes = &(ct_mesh_def){
        "m", vertices, 3, indices, 3, &(ct_bone_def){.joint = HAND}, .bone_count = 1};
    def.mesh_count = 1;
    assert_contains(figure_refusal(&def).cause, "index 3 is out of range");
    indices[2] = 2;
    vertices[1].bones[3] = 1;
    assert_contains(figure_refusal(&def).cause, "vertex 1");
}

TEST(parents_may_come_after_their_children) {
    ct_joint_def joints[] = {
        {"tip", 1, .rest.origin = {1, 0, 0}},
        {"root", -1, .rest = ct_transform_of(ct_vec3_of(0, 2, 0), quarter_turn(), 1)}};
    figure_open(&(ct_rig_def){.joints = joints, .joint_count = 2}, NULL);
    assert_vec3(figure_at("tip"), 0, 2, -1, 1e-6);
}

TEST(a_clip_mixes_its_keys_and_holds_its_ends) {
    ct_rig_def def = figure_def();
    const ct_rig *rig = figure_rig(&def);
    ct_transform joints[FIGURE_JOINTS];
    const float times[] = {-50, 0, 250, 1000, 9000}, heights[] = {1, 1, 1.25f, 2, 2};
    for (int i = 0; i < 5; i++) {
        ct_rig_sample(rig, ct_rig_find_clip(rig, "RISE"), times[i], joints);
        assert_vec3(joints[HIPS].origin, 0, heights[i], 0, 1e-6);
        assert_vec3(joints[HAND].origin, 0.5f, 0, 0, 0);
    }
}

TEST(clips_mirror_a_flipped_joint_but_rest_does_not) {
    ct_rig_def def = figure_def();
    ct_joint_def joints[FIGURE_JOINTS];
    memcpy(joints, def.joints, sizeof joints);
    joints[HIPS].flipped = true;
    def.joints = joints;
    figure_open(&def, NULL);
    assert_vec3(figure_at("hand"), 0.5f, 1.5f, 0, 1e-6);
    figure_play((ct_play_def){.action = "rise"});
    assert_vec3(figure_at("hand"), -0.5f, 1.5f, 0, 1e-6);
}

TEST(bounds_default_to_the_joints_hooks_and_origin) {
    ct_rig_def def = figure_def();
    ct_box bounds = ct_rig_get_def(figure_rig(&def))->bounds;
    assert_vec3(bounds.min, 0, 0, -1, 1e-6);
    assert_vec3(bounds.max, 0.5f, 1.5f, 0.1f, 1e-6);
}

TEST(where_a_models_files_lie_does_not_change_the_gameplay_hash) {
    const char *const paths[] = {"a/hide.png", "b/hide.png"};
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        ct_rig_def def = figure_def();
        def.name = paths[i];
        def.meshes = &(ct_mesh_def){
            .bones = &(ct_bone_def){.joint = HAND}, .bone_count = 1, .texture = paths[i]};
        def.mesh_count = 1;
        figure_open(&def, NULL);
        hashes[i] = ct_world_gameplay_hash(figure.world);
    }
    assert_true(hashes[0] == hashes[1]);
}

TEST(running_out_of_memory_is_an_error_and_leaks_nothing) {
    static ct_mesh_vertex vertices[3000];
    ct_rig_def def = figure_def();
    def.meshes = &(ct_mesh_def){"m", vertices, 3000, .bones = &(ct_bone_def){.joint = HAND},
                                .bone_count = 1};
    def.sockets = &(ct_socket_def){"broken", .joint = "nowhere"};
    def.chains = &(ct_chain_def){"tail0", .tip = "tail3"};
    def.mesh_count = def.socket_count = def.chain_count = 1;
    const ct_rig *rig = NULL;
    for (long fail_at = 1; !rig; fail_at++) {
        allocation_counts counts = {.fail_at = fail_at};
        ct_allocator allocator = counting_allocator(&counts);
        ct_error error = {0};
        rig = ct_rig_create(&def, &allocator, &error);
        assert_int_equal(error.code, rig ? CT_OK : CT_ERROR_MEMORY);
        ct_rig_release(rig);
        assert_int_equal(counts.live, 0);
    }
}

#define JOINTS .joints = figure_def().joints, .joint_count = FIGURE_JOINTS
#define ONE(list, count, type, ...) .list = &(type){__VA_ARGS__}, .count = 1
#define CLIP(...) ONE(clips, clip_count, ct_clip_def, "c", __VA_ARGS__)
#define MESH(...) ONE(meshes, mesh_count, ct_mesh_def, "m", __VA_ARGS__)
#define BONE(joint_index) ONE(bones, bone_count, ct_bone_def, .joint = (joint_index))
#define VERTEX(...) ONE(vertices, vertex_count, ct_mesh_vertex, __VA_ARGS__)
#define DRIVER(name) ONE(drivers, driver_count, ct_driver_def, .joint = (name))
#define SNAP(...) ONE(snaps, snap_count, ct_snap_def, .joint = "hand", __VA_ARGS__)
#define SOCKET(...) ONE(sockets, socket_count, ct_socket_def, __VA_ARGS__)
#define HOOK(...) ONE(hooks, hook_count, ct_rig_hook_def, "grip", __VA_ARGS__)
#define CHILD(...) ONE(children, child_count, ct_child_def, "pet", __VA_ARGS__)

typedef struct rig_case {
    const char *said;
    ct_rig_def def;
} rig_case;

TEST(each_fault_of_a_definition_is_named) {
    const ct_channel_def twice[] = {{.joint = HAND}, {.joint = HAND}};
    const ct_joint_def *joint = figure_def().joints;
    const ct_joint_scale huge[FIGURE_JOINTS] = {[HAND].shape.x.x = 3e38f};
    const rig_case cases[] = {
        {"drives joint -1", {JOINTS, CLIP(&(ct_channel_def){.joint = -1}, .channel_count = 1)}},
        {"drives joint \"hand\" twice", {JOINTS, CLIP(twice, .channel_count = 2)}},
        {"finite times", {CLIP(.end_ms = INFINITY)}},
        {"end before it starts", {CLIP(.start_ms = 2, .end_ms = 1)}},
        {"end before it starts", {CLIP(.length_ms = -1)}},
        {"needs a bone", {MESH(VERTEX(.u = 0))}},
        {"three indices", {MESH(BONE(-1), VERTEX(.u = 0), ONE(indices, index_count, uint32_t, 0))}},
        {"uses joint 0", {MESH(BONE(0))}},
        {"has parent -2", {ONE(joints, joint_count, ct_joint_def, .parent = -2)}},
        {"uses joint -2", {MESH(BONE(-2))}},
        {"vertex 0 is not finite", {MESH(BONE(-1), VERTEX(.position.x = NAN))}},
        {"vertex 0 is not finite", {MESH(BONE(-1), VERTEX(.normal.x = NAN))}},
        {"image bytes; the limit", {MESH(BONE(-1), .image = "", .image_size = SIZE_MAX)}},
        {"no joint \"hnd\"; nearest is \"hand\"", {JOINTS, DRIVER("hnd")}},
        {"the rig has none", {DRIVER("hand")}},
        {"\"grip\" is a hook", {JOINTS, HOOK(.joint = HAND), DRIVER("grip")}},
        {"no clip \"c\"", {JOINTS, SNAP(.target = "hips", .clip = "c")}},
        {"is not below its root",
         {JOINTS, ONE(chains, chain_count, ct_chain_def, "hand", .tip = "hand")}},
        {"is on joint -2", {HOOK(.joint = -2)}},
        {"singular", {HOOK(-1, .frame.x.y = 1)}},
        {"singular", {HOOK(-1, .frame.y.z = 1)}},
        {"singular", {HOOK(-1, .frame.z.z = 1)}},
        {"needs a name", {SOCKET(.name = "")}},
        {"sink", {.sink = NAN}},
        {"scale of joint", {"", joint, 1, .scales = &(ct_joint_scale){.reach.x = NAN}}},
        {"scale of joint", {"", joint, 1, .scales = &(ct_joint_scale){.size.x = NAN}}},
        {"scale of joint", {"", joint, 1, .scales = &(ct_joint_scale){.shape.x.x = NAN}}},
        {"too large", {JOINTS, HOOK(HAND, .frame.origin.x = -3e38f), .scales = huge}},
        {"too large", {JOINTS, HOOK(HAND, .frame.origin.x = 3e38f), .scales = huge}},
        {"finite", {.bounds.min.x = -INFINITY}},
        {"finite", {.bounds.max.x = INFINITY}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_contains(figure_refusal(&cases[i].def).cause, cases[i].said);
    assert_int_equal(figure_refusal(&(ct_rig_def){.child_count = -1}).code, CT_ERROR_INVALID);
    assert_int_equal(figure_refusal(NULL).code, CT_ERROR_INVALID);
}

TEST(what_can_never_be_used_gets_a_warning) {
    const ct_rig *socketed = figure_rig(&(ct_rig_def){SOCKET(.name = "s")});
    const rig_case cases[] = {
        {"\"none\" is neither a joint nor a socket", {JOINTS, SNAP(.target = "none")}},
        {"a socket that cannot be resolved",
         {JOINTS, SOCKET("s", .joint = "none"), SNAP(.target = "s")}},
        {"hidden by the hook", {HOOK(.joint = -1), SOCKET(.name = "GRIP")}},
        {"no hook \"handle\" to hang by", {CHILD(.rig = socketed, .grip = "handle")}},
        {"sockets of child \"pet\" are ignored", {CHILD(.rig = socketed)}},
        {"no hook \"h\" to hang it on", {CHILD(.hook = "h")}},
    };
    const ct_rig *rigs[sizeof cases / sizeof *cases];
    ct_world *world = ct_world_create(NULL, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        rigs[i] = figure_rig(&cases[i].def);
        assert_contains(figure_warnings(rigs[i]), cases[i].said);
        assert_null(ct_rig_warning(rigs[i], -1));
        ct_actor actor = ct_actor_create(world, &(ct_actor_def){.rig = rigs[i]});
        ct_transform hand = {0};
        assert_true(ct_actor_get_anchor(world, actor, &(ct_anchor_def){.hook = "hand"}, &hand));
        if (i < 2) assert_vec3(hand.origin, 0.5f, 1.5f, 0, 0);
    }
    ct_world_destroy(world);
}

TEST(a_family_is_limited_in_depth_and_in_number) {
    const ct_rig *rig = figure_rig(&(ct_rig_def){0});
    static ct_child_def children[CT_MAX_FAMILY / 2];
    for (int depth = 1; depth <= CT_MAX_CHILD_DEPTH; depth++) {
        rig = figure_rig(&(ct_rig_def){CHILD(.rig = rig)});
        for (int i = 0; depth == 1 && i < CT_MAX_FAMILY / 2; i++) children[i].rig = rig;
    }
    assert_int_equal(figure_refusal(&(ct_rig_def){CHILD(.rig = rig)}).code, CT_ERROR_LIMIT);
    ct_rig_def crowded = {.children = children, .child_count = CT_MAX_FAMILY / 2};
    assert_contains(figure_refusal(&crowded).cause, "256 child models");
    crowded.child_count--;
    figure_open(&crowded, NULL);
    ct_error error = {0};
    assert_true(ct_actor_attach(figure.world, figure.actor, &(ct_child_def){0}, NULL).id);
    assert_false(ct_actor_attach(figure.world, figure.actor, &(ct_child_def){0}, &error).id);
    assert_int_equal(error.code, CT_ERROR_LIMIT);
}

TEST(clips_share_their_channels_and_meshes_their_image) {
    const ct_channel_def *rise = figure_def().clips[0].channels;
    const ct_clip_def clips[] = {{"a", rise, 1, .end_ms = 500},
                                 {"b", rise, 1, .start_ms = 500, .end_ms = 1000},
                                 {"none", rise, .channel_count = 0}};
    static const char image[] = "abcd";
    const ct_mesh_def meshes[] = {{BONE(-1), .image = image, .image_size = 4},
                                  {BONE(-1), .image = image, .image_size = 4},
                                  {BONE(-1), .image = image, .image_size = 3},
                                  {BONE(-1), .image = "dcba", .image_size = 4}};
    const ct_rig *rig = figure_rig(
        &(ct_rig_def){JOINTS, .clips = clips, .clip_count = 3, .meshes = meshes, .mesh_count = 4});
    const float heights[] = {1.25f, 1.75f, 1, 1 /* past the last clip, at rest */};
    const ct_mesh_def *kept = ct_rig_get_def(rig)->meshes;
    for (int i = 0; i < 4; i++) {
        ct_transform joints[FIGURE_JOINTS];
        ct_rig_sample(rig, i, 250, joints);
        assert_near(joints[HIPS].origin.y, heights[i], 1e-6);
        assert_int_equal(kept[i].image == kept[0].image, i < 2);
        assert_int_equal(kept[i].texture_id == kept[0].texture_id, i < 2);
    }
}

RUN_TESTS(cmocka_unit_test(a_cycle_of_parents_is_refused),
          cmocka_unit_test(indices_out_of_range_are_refused),
          cmocka_unit_test(singular_and_nan_matrices_are_refused),
          cmocka_unit_test(counts_and_depth_are_limited),
          cmocka_unit_test(a_clip_for_another_skeleton_is_refused),
          cmocka_unit_test(keys_must_be_finite_and_in_order),
          cmocka_unit_test(a_mesh_may_not_point_past_its_vertices_or_bones),
          cmocka_unit_test(parents_may_come_after_their_children),
          cmocka_unit_test(a_clip_mixes_its_keys_and_holds_its_ends),
          cmocka_unit_test(clips_mirror_a_flipped_joint_but_rest_does_not),
          cmocka_unit_test(bounds_default_to_the_joints_hooks_and_origin),
          cmocka_unit_test(where_a_models_files_lie_does_not_change_the_gameplay_hash),
          cmocka_unit_test(running_out_of_memory_is_an_error_and_leaks_nothing),
          cmocka_unit_test(each_fault_of_a_definition_is_named),
          cmocka_unit_test(what_can_never_be_used_gets_a_warning),
          cmocka_unit_test(a_family_is_limited_in_depth_and_in_number),
          cmocka_unit_test(clips_share_their_channels_and_meshes_their_image))
