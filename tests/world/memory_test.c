/* Each allocation of making a definition, and of a busy world, fails in turn. */
#include "support/check.h"
#include "support/counting_allocator.h"
#include "support/parade.h"

#include <string.h>

static allocation_counts counts;
static ct_allocator allocator;
static ct_error error;
static parade assets;

/* Runs `work` with its first allocation failing, then its second, and so on until none does. */
static void fail_each(bool (*work)(const void *), const void *input) {
    for (long fail_at = 1;; fail_at++) {
        counts = (allocation_counts){.fail_at = fail_at};
        allocator = counting_allocator(&counts);
        error.code = CT_OK;
        bool done = work(input);
        assert_int_equal(counts.live, 0);
        assert_int_equal(error.code, done ? CT_OK : CT_ERROR_MEMORY);
        if (counts.made >= fail_at) continue;
        assert_true(done);
        return;
    }
}

/* A definition takes memory in chunks. A text of every length brings the end of a chunk to each of
 * the things that are made after it. */
static void fail_each_with_padding(bool (*work)(const void *), const void *def, const char **text) {
    enum { LONGEST = 4096, STRIDE = 32 };
    static char padding[LONGEST + 1];
    memset(padding, 'x', LONGEST);
    for (int length = 1; length < LONGEST; length += STRIDE) {
        *text = padding + LONGEST - length;
        fail_each(work, def);
    }
}

#define MAKER(kind)                                                                                \
    static bool make_##kind(const void *def) {                                                     \
        const ct_##kind *made = ct_##kind##_create(def, &allocator, &error);                       \
        ct_##kind##_release(made);                                                                 \
        return made != NULL;                                                                       \
    }
MAKER(effect)
MAKER(skill)
MAKER(rig)
MAKER(scene)

TEST(an_effect_is_made_whole_or_not_at_all) {
    parade_open(&assets, 0);
    for (int i = 0; i < assets.effect_count; i++) {
        ct_effect_def def = *ct_effect_get_def(assets.effects[i]);
        ct_element_def element = def.elements[0];
        /* Following itself costs a warning. */
        ct_module_def modules[32] = {ct_module_default(CT_MODULE_FOLLOW)};
        element.name = modules[0].leader = "itself";
        for (int j = 0; j < element.module_count; j++) modules[j + 1] = element.modules[j];
        element.modules = modules;
        element.module_count++;
        def.elements = &element;
        def.element_count = 1;
        fail_each_with_padding(make_effect, &def, &element.material.texture);
    }
    parade_close(&assets);
}

TEST(a_skill_a_rig_and_a_scene_are_made_whole_or_not_at_all) {
    parade_open(&assets, 0);
    ct_skill_def skill = *ct_skill_get_def(assets.skills[0]);
    fail_each_with_padding(make_skill, &skill, &skill.fly.effect.path);
    ct_rig_def rig = *ct_rig_get_def(assets.rig);
    rig.children = &(ct_child_def){.rig = assets.rig, .hook = "absent"};
    ct_joint_scale scales[8] = {0};
    rig.scales = scales;
    rig.meshes = &(ct_mesh_def){
        .bones = &(ct_bone_def){0}, .bone_count = 1, .image = "png", .image_size = 3};
    rig.child_count = rig.mesh_count = 1;
    fail_each_with_padding(make_rig, &rig, &rig.name);
    ct_scene_def scene = *ct_scene_get_def(assets.scene);
    ct_scene_actor_def actors[] = {scene.actors[0], scene.actors[1]};
    scene.actors = actors;
    fail_each_with_padding(make_scene, &scene, &actors[0].model);
    parade_close(&assets);
}

static void run_at_once(void *user, void (*task)(void *, int), void *data, int count) {
    (void)user;
    for (int i = 0; i < count; i++) task(data, i);
}

static void look_at(ct_world *world, ct_gizmos *gizmos) {
    const ct_draw_list *list = ct_world_draw_list(world);
    for (int i = 0; i < list->index_count; i++)
        assert_true(list->indices[i] < (uint32_t)list->vertex_count);
    ct_world_meshes(world, list);
    ct_world_effect_costs(world);
    if (gizmos) ct_gizmos_update(gizmos);
}

/* A world that is refused something goes on without it; a recording that is, ends there. */
static bool play(const void *recording) {
    ct_world *world =
        ct_world_create(&(ct_world_def){.allocator = allocator, .tasks.run = run_at_once}, &error);
    if (!world) return false;
    ct_gizmos *gizmos = ct_gizmos_create(world, CT_GIZMO_ALL);
    bool done = !recording || ct_world_start_recording(world, NULL, &error) == CT_OK;
    parade_script script = {0};
    parade_play(&assets, world, &script, 1);
    for (int i = 0; !recording && i < assets.effect_count; i++)
        ct_effect_start(world, &(ct_instance_def){.effect = assets.effects[i]}, NULL);
    ct_actor_play(world, ct_actor_from_game_id(1), &(ct_play_def){"swing", .layer = 1}, NULL);
    ct_world_step(world, 250);
    look_at(world, gizmos);
    size_t size;
    if (done && recording) assert_non_null(ct_world_recording_bytes(world, &size, &error));
    ct_gizmos_destroy(gizmos);
    ct_world_destroy(world);
    return error.code == CT_OK;
}

TEST(a_busy_world_goes_on_and_its_draw_list_stays_in_range) {
    parade_open(&assets, 0);
    fail_each(play, NULL);
    fail_each(play, "recording");
    parade_close(&assets);
}

static bool add_family(const void *rig) {
    ct_world *world = ct_world_create(&(ct_world_def){.allocator = allocator}, &error);
    if (!world) return false;
    bool done = ct_actor_try_create(world, &(ct_actor_def){rig, .game_id = 1}, &error).id != 0;
    assert_int_equal(ct_world_actors(world, NULL, 0), done ? 2 : 0);
    ct_world_destroy(world);
    return done;
}

TEST(an_actor_comes_with_its_children_or_not_at_all) {
    parade_open(&assets, 0);
    const ct_rig *rig = ct_rig_create(
        &(ct_rig_def){.children = &(ct_child_def){.rig = assets.rig}, .child_count = 1}, NULL,
        NULL);
    fail_each(add_family, rig);
    ct_rig_release(rig);
    parade_close(&assets);
}

RUN_TESTS(cmocka_unit_test(an_effect_is_made_whole_or_not_at_all),
          cmocka_unit_test(a_skill_a_rig_and_a_scene_are_made_whole_or_not_at_all),
          cmocka_unit_test(a_busy_world_goes_on_and_its_draw_list_stays_in_range),
          cmocka_unit_test(an_actor_comes_with_its_children_or_not_at_all))
