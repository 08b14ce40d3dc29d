#include "harness/play.h"

#include "cantrip/cantrip.h"

#include "base/memory.h"
#include "harness/checks.h"
#include "harness/game.h"

#include <stdlib.h>

enum { MOST_ACTIONS = 3 };

static const double STEPS_MS[] = {16, 33.3, 250, 0, 900, 16, 6000};

ct_world *fuzz_world_create(void) {
    ct_error error = {0};
    ct_world *world = ct_world_create(&(ct_world_def){.seed = 1,
                                                      .capacity = {.actors = 16,
                                                                   .attacks = 8,
                                                                   .shots = 24,
                                                                   .instances = 12,
                                                                   .voices = 4,
                                                                   .particles = 200},
                                                      .allocator = fuzz_allocator(),
                                                      .ground = {.height = parade_ground},
                                                      .report_moves = true},
                                      &error);
    fuzz_require(world, "a world can be made", error.message);
    ct_world_set_view(world, &(ct_view){.position = {1, 2, -6}, .fov_y = 1.5F});
    return world;
}

static void read_batch(const ct_draw_list *list, const ct_batch *batch) {
    const int limit =
        (int[]){list->quad_count, list->index_count, list->mesh_instance_count}[batch->geometry];
    fuzz_require(batch->first >= 0 && batch->count >= 0 && batch->count <= limit - batch->first,
                 "a batch lies within its list", NULL);
    fuzz_touch_text(batch->material.texture);
}

static void read_indices(const uint32_t *indices, int count, int vertex_count) {
    uint32_t highest = 0;
    for (int i = 0; i < count; i++) highest = indices[i] > highest ? indices[i] : highest;
    fuzz_require(count == 0 || highest < (uint32_t)vertex_count, "an index names a vertex", NULL);
}

static void read_features(const ct_draw_list *list, const ct_batch *batch) {
    ct_shader_setup setup;
    ct_material_setup(&batch->material, 0, &setup);
    for (int i = 0; i < CT_MAP_SLOTS; i++) fuzz_touch_text(setup.maps[i].texture);
    if (batch->mesh)
        read_indices(batch->mesh->indices, batch->mesh->index_count, batch->mesh->vertex_count);
    const bool varies = setup.features & CT_FEATURE_VARIES;
    if (batch->geometry != CT_GEOMETRY_TRIANGLES) {
        fuzz_require(!varies || batch->first_shading + batch->count <= list->shading_count,
                     "each instance has a shading", NULL);
        return;
    }
    for (int i = 0; setup.features & CT_FEATURE_DETAILS && i < batch->count; i++) {
        const int detail =
            batch->first_detail + (int)list->indices[batch->first + i] - batch->first_vertex;
        fuzz_require(detail >= 0 && detail < list->detail_count, "each vertex has a detail", NULL);
        fuzz_require(!varies || (int)list->details[detail].shading < list->shading_count,
                     "a detail names a shading", NULL);
    }
}

static void read_list(const ct_draw_list *list) {
    for (int i = 0; i < list->batch_count; i++) {
        read_batch(list, &list->batches[i]);
        read_features(list, &list->batches[i]);
    }
    fuzz_touch(list->quads, sizeof *list->quads * (size_t)list->quad_count);
    fuzz_touch(list->vertices, sizeof *list->vertices * (size_t)list->vertex_count);
    fuzz_touch(list->shadings, sizeof *list->shadings * (size_t)list->shading_count);
    fuzz_touch(list->lights, sizeof *list->lights * (size_t)list->light_count);
    read_indices(list->indices, list->index_count, list->vertex_count);
}

static void read_mesh(const ct_mesh_draw *draw) {
    const ct_mesh_def *mesh = draw->mesh;
    read_indices(mesh->indices, mesh->index_count, mesh->vertex_count);
    ct_mesh_vertex *posed = malloc(sizeof *posed * (size_t)mesh->vertex_count + 1);
    if (posed) ct_mesh_skin(draw, posed);
    free(posed);
}

void fuzz_read_output(ct_world *world) {
    ct_events events = ct_world_events(world);
    fuzz_touch(events.items, sizeof *events.items * (size_t)events.count);
    ct_sounds sounds = ct_world_sounds(world);
    fuzz_touch(sounds.items, sizeof *sounds.items * (size_t)sounds.count);

    read_list(ct_world_draw_list(world));
    const ct_draw_list *list = ct_world_full_draw_list(world);
    read_list(list);

    ct_meshes meshes = ct_world_meshes(world, list);
    for (int i = 0; i < meshes.count; i++) read_mesh(&meshes.items[i]);
}

void fuzz_run(ct_world *world) {
    for (int i = 0; i < CT_COUNT_OF(STEPS_MS); i++) {
        ct_world_step(world, STEPS_MS[i]);
        if (i % 2 == 0) fuzz_read_output(world);
    }
}

static ct_actor add_actor(ct_world *world, const ct_rig *rig, float z) {
    return ct_actor_create(world, &(ct_actor_def){.rig = rig, .position = {0, 0, z}});
}

static void play_effect(const ct_effect *effect) {
    ct_world *world = fuzz_world_create();
    ct_actor owner = add_actor(world, fuzz_game_character(), 0);
    ct_instance instance =
        ct_effect_start(world, &(ct_instance_def){.effect = effect, .owner = owner}, NULL);
    ct_world_step(world, 16);
    ct_instance_move(world, instance, (ct_vec3){1, 0, 2}, (ct_quat){0, 0.6F, 0, 0.8F});
    fuzz_run(world);
    const ct_parameter_value value = {.point = {2, 1, 0}, .number = 100};
    ct_instance_set_parameter(world, instance, NULL, CT_PARAMETER_START, &value);
    ct_instance_set_parameter(world, instance, NULL, CT_PARAMETER_END, &value);
    ct_instance_set_parameter(world, instance, NULL, CT_PARAMETER_TIME_LEFT, &value);
    ct_instance_fade_out(world, instance, 100, 0);
    ct_world_step(world, 50);
    fuzz_read_output(world);
    ct_world_destroy(world);
}

static void play_skill(const ct_skill *skill) {
    ct_world *world = fuzz_world_create();
    ct_actor caster = add_actor(world, fuzz_game_character(), 0);
    const ct_target targets[] = {{.actor = add_actor(world, fuzz_game_character(), 8)},
                                 {.position = {3, 0, 3}}};
    ct_cast(world, &(ct_cast_def){.skill = skill,
                                  .caster = caster,
                                  .targets = targets,
                                  .target_count = CT_COUNT_OF(targets)});
    fuzz_run(world);
    ct_world_destroy(world);
}

static void play_rig(const ct_rig *rig) {
    ct_buffer text = {0};
    ct_allocator allocator = fuzz_allocator();
    ct_rig_describe(rig, CT_DESCRIBE_OUTLINE, &allocator, &text, NULL);
    ct_buffer_free(&text);

    const ct_rig_def *def = ct_rig_get_def(rig);
    ct_world *world = fuzz_world_create();
    ct_actor target = add_actor(world, NULL, 8);
    for (int i = 0; i == 0 || (i < def->action_count && i < MOST_ACTIONS); i++) {
        const char *action = i < def->action_count ? def->actions[i].name
                             : def->clip_count > 0 ? def->clips[0].name
                                                   : "";
        ct_actor actor = add_actor(world, rig, 0);
        ct_actor_play(world, actor,
                      &(ct_play_def){.action = action, .next = action, .target = target}, NULL);
        if (def->layer_count > 0) {
            ct_actor_play(world, actor,
                          &(ct_play_def){.action = action, .layer = def->layers[0].number}, NULL);
        }
        ct_actor_explain_anchor(world, actor,
                                &(ct_anchor_def){.hook = "HH_tip", .search_children = true});
    }
    fuzz_run(world);
    ct_world_destroy(world);
}

static void play_scene(const ct_scene *scene) {
    ct_world *world = fuzz_world_create();
    ct_scene_start(world, scene, NULL);
    fuzz_run(world);
    ct_world_destroy(world);
}

bool fuzz_play_file(ct_assets *assets, const char *name) {
    ct_error error = {0};
    const ct_asset *asset = ct_assets_inspect(assets, name, &error);
    if (!asset) {
        fuzz_require_explained(&error);
    } else if (asset->kind == CT_ASSET_EFFECT) {
        play_effect(ct_assets_effect(assets, name, NULL));
    } else if (asset->kind == CT_ASSET_SKILL) {
        play_skill(ct_assets_skill(assets, name, NULL));
    } else if (asset->kind == CT_ASSET_MODEL) {
        play_rig(ct_assets_rig(assets, name, NULL));
        play_effect(ct_assets_effect(assets, "gfx/models.effect.json", NULL));
    } else if (asset->kind == CT_ASSET_SCENE) {
        play_scene(ct_assets_scene(assets, name, NULL));
    }
    return asset != NULL;
}
