/* Models as static meshes. */
#include "support/sparks.h"

#include "cantrip/assets.h"
#include "cantrip/mesh.h"

#include <string.h>

static bool find_effect(void *json, const char *path, ct_file_facts *facts) {
    facts->size = strlen(json);
    return strcmp(path, "gfx/a.effect.json") == 0;
}

static bool read_effect(void *json, const char *path, void *bytes, size_t size) {
    (void)path;
    memcpy(bytes, json, size);
    return true;
}

static effect_stage stage_json(ct_assets *assets, const char *json) {
    ct_error error;
    const ct_reader reader = {"test", find_effect, read_effect, .user = (void *)json};
    assert_int_equal(ct_assets_mount_reader(assets, &reader, &error), CT_OK);
    const ct_effect *effect = ct_assets_effect(assets, "gfx/a.effect.json", &error);
    if (!effect) fail_msg("%s", error.message);
    ct_effect_retain(effect);
    return stage_created(effect, NULL);
}

TEST(a_model_is_drawn_and_spawned_on_where_the_model_renderer_shows_it) {
    ct_assets *assets = ct_assets_create(NULL, NULL);
    assert_int_equal(ct_assets_mount(assets, CANTRIP_SOURCE_DIR "/assets", NULL), CT_OK);
    effect_stage stage = stage_json(
        assets,
        "{\"format\": 2, \"elements\": ["
        "{\"renderer\": {\"type\": \"model\", \"model\": \"starter/crystal.glb\"}},"
        "{\"renderer\": {\"type\": \"mesh\", \"model\": \"starter/crystal.glb\"}},"
        "{\"renderer\": {\"type\": \"mesh\", \"model\": \"missing.glb\"}},"
        "{\"spawn\": {\"count\": 3, \"interval_ms\": 0}, \"renderer\": \"quad\", \"transform\": {"
        "\"birthplace\": {\"model\": \"starter/crystal.glb\", \"on_mesh\": \"each_vertex\"}}}]}");
    const ct_draw_list *list = stage_run(&stage, 1, 10);
    const ct_meshes posed = ct_world_effect_meshes(stage.world, list);
    ct_mesh_vertex expected[1024];
    assert_int_equal(posed.count, 1);
    assert_in_range(posed.items->mesh->vertex_count, 3, COUNT(expected));
    ct_mesh_skin(posed.items, expected);
    assert_int_equal(list->vertex_count, posed.items->mesh->vertex_count);
    assert_int_equal(list->index_count, posed.items->mesh->index_count);
    for (int i = 0; i < list->vertex_count; i++)
        assert_vec3_near(list->vertices[i].position, expected[i].position, 1e-5);
    assert_int_equal(list->quad_count, 3);
    for (int i = 0; i < 3; i++) assert_vec3_near(list->quads[i].center, expected[i].position, 1e-5);
    stage_close(&stage);
    ct_assets_destroy(assets);
}

RUN_TESTS(cmocka_unit_test(a_model_is_drawn_and_spawned_on_where_the_model_renderer_shows_it))
