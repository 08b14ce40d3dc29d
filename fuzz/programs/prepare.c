/* cantrip-fuzz-prepare FOLDER: adds what only the library can write to the folder of seeds.py. */
#include "harness/checks.h"
#include "harness/game.h"
#include "harness/play.h"
#include "harness/scratch.h"
#include "programs/dictionary.h"
#include "support/effekseer_rich.h"

#include <stdio.h>
#include <stdlib.h>

enum { STEPS = 6, PARADE_STEPS = 18 };

static const char *folder;

static void write_seed(const char *target, const void *bytes, size_t size) {
    static int count;
    char path[1024];
    snprintf(path, sizeof path, "%s/seeds/%s/written-%d", folder, target, count++);
    fuzz_require(bytes, "a seed can be made", path);
    fuzz_write_file(path, (fuzz_bytes){bytes, size});
}

static void convert(void *assets, const char *name) {
    ct_file file = {0};
    ct_assets_open_file(assets, name, &file, NULL);
    ct_document *document = ct_document_read(file.bytes, file.size, name, NULL, NULL);
    bool is_skill = ct_document_skill(document);
    ct_buffer text = {0};
    if (ct_document_write(document, is_skill ? "a.sgc" : "a.gfx", &text, NULL) == CT_OK) {
        write_seed(is_skill ? "sgc" : "gfx", text.bytes, text.size);
    }
    ct_buffer_free(&text);
    ct_document_destroy(document);
    ct_assets_close_file(assets, &file);
}

static void convert_json_seeds(void) {
    char path[1024];
    snprintf(path, sizeof path, "%s/seeds/json", folder);
    ct_assets *assets = ct_assets_create(NULL, NULL);
    fuzz_require(ct_assets_list(assets, path, convert, assets, NULL) == CT_OK,
                 "the JSON seeds are there", path);
    ct_assets_destroy(assets);
}

static void write_effekseer_seeds(void) {
    for (size_t i = 0; i < sizeof EFK_VERSIONS / sizeof *EFK_VERSIONS; i++) {
        efk_effect effect = efk_rich_effect(EFK_VERSIONS[i]);
        effect.in_container = i % 8 == 7;
        efk_bytes file = efk_write(&effect);
        write_seed("efk", file.bytes, file.size);
        free(file.bytes);
    }
    for (int version = 0; version <= 6; version++) {
        char script[512];
        snprintf(script, sizeof script, "%d %s", version, EFK_MODEL_BODY);
        efk_bytes file = efk_write_script(version, script);
        write_seed("efkmodel", file.bytes, file.size);
        free(file.bytes);
    }
}

static ct_world *start_world(void) {
    ct_world *world = fuzz_world_create();
    ct_world_start_recording(world, "note", NULL);
    return world;
}

static void store_world(ct_world *world, int steps, bool whole) {
    for (int i = 0; i < steps; i++) ct_world_step(world, 60);
    size_t size = 0;
    const void *bytes = ct_world_recording_bytes(world, &size, NULL);
    write_seed("recording", bytes, size);
    ct_snapshot *snapshot = ct_snapshot_create(world);
    (whole ? ct_world_save : ct_world_save_gameplay)(world, snapshot, NULL);
    bytes = ct_snapshot_bytes(snapshot, &size);
    write_seed("snapshot", bytes, size);
    ct_snapshot_destroy(snapshot);
    ct_world_destroy(world);
}

/* One small world for each definition, so that a mutation is likely to land on its state. */
static void store_worlds(const parade *p) {
    for (int i = 0; i < p->effect_count; i++) {
        ct_world *world = start_world();
        ct_actor owner = ct_actor_create(world, &(ct_actor_def){.rig = i % 4 ? NULL : p->rig});
        ct_effect_start(world, &(ct_instance_def){.effect = p->effects[i], .actor = owner}, NULL);
        store_world(world, STEPS, true);
    }
    for (int i = 0; i < PARADE_SKILLS; i++) {
        ct_world *world = start_world();
        ct_actor caster = ct_actor_create(world, &(ct_actor_def){.game_id = 1});
        ct_actor target = ct_actor_create(world, &(ct_actor_def){.position = {0, 0, 9}});
        ct_cast(world, &(ct_cast_def){.skill = p->skills[i], .caster = caster, .target = target});
        store_world(world, STEPS, i % 2);
    }
    ct_world *world = start_world();
    ct_scene_start(world, p->scene, NULL);
    store_world(world, STEPS, true);
    for (int first = 0; first < 4 * PARADE_STEPS; first += PARADE_STEPS) {
        world = start_world();
        parade_script script = {0};
        parade_play(p, world, &script, 1);
        script.step += first;
        parade_play(p, world, &script, PARADE_STEPS);
        store_world(world, 0, first == 0);
    }
}

int main(int count, char **arguments) {
    fuzz_require(count == 2, "usage: cantrip-fuzz-prepare FOLDER", NULL);
    folder = arguments[1];
    fuzz_write_dictionaries(folder);
    convert_json_seeds();
    write_effekseer_seeds();
    store_worlds(fuzz_game_parade());
    return 0;
}
