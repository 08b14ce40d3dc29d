#include "cantrip/scene.h"

#include "assets/load.h"
#include "base/name.h"
#include "cantrip/rig.h"
#include "formats/format.h"

#include <stdio.h>
#include <string.h>

/* A scene is written by hand, so it may name a file beside it, or one of the library by a word. */
static const void *follow(ct_load *load, ct_asset_kind kind, const char *folder,
                          const char *extension, const char *path) {
    char extended[CT_PATH_SIZE];
    snprintf(extended, sizeof extended, "%s%s", path, extension);
    const ct_link ways[] = {
        {kind, CT_FOLDER_BESIDE, .path = path},
        {kind, folder, .path = path},
        {kind, NULL, .path = path},
        {kind, folder, extended, .line = ct_document_line(load->document, path)}};
    for (size_t i = 0; *path && i < sizeof ways / sizeof *ways; i++) {
        if (!ct_load_probe(load, load->source, ways[i].folder, ways[i].path)) continue;
        return ct_load_definition(load, &ways[i]);
    }
    return ct_load_definition(load, &ways[1]);
}

static bool accepts(const ct_document *document) {
    return ct_document_get_kind(document) == CT_DOCUMENT_SCENE;
}

/* The item that a message such as "timeline[2]: ..." is about, or NULL. */
static const void *item_of(const ct_scene_def *def, const char *cause) {
    for (int i = 0; i < def->actor_count + def->beat_count; i++) {
        bool is_actor = i < def->actor_count;
        int index = is_actor ? i : i - def->actor_count;
        char start[32];
        int length =
            snprintf(start, sizeof start, "%s[%d]", is_actor ? "actors" : "timeline", index);
        if (strncmp(cause, start, (size_t)length) != 0) continue;
        return is_actor ? (const void *)&def->actors[index] : &def->timeline[index];
    }
    return NULL;
}

static void check_anchor(ct_load *load, const ct_scene_def *def, const ct_beat_def *beat) {
    const ct_anchor_def *anchor = &beat->anchor;
    if (beat->type != CT_BEAT_EFFECT || !*anchor->hook || anchor->in_child ||
        anchor->search_children)
        return;
    for (int i = 0; i < def->actor_count; i++) {
        const ct_scene_actor_def *actor = &def->actors[i];
        if (!ct_names_equal(actor->name, beat->actor) || (*actor->model && !actor->rig)) continue;
        if (ct_rig_find(actor->rig, anchor->hook).kind != CT_PLACE_NONE) return;
        ct_load_warn(load, anchor->hook, "\"hook\" does nothing: actor \"%s\" has no \"%s\"",
                     actor->name, anchor->hook);
        return;
    }
}

static ct_result load_scene(ct_load *load) {
    const ct_scene_def *file = ct_document_content(load->document, CT_DOCUMENT_SCENE);
    ct_scene_actor_def *actors =
        ct_load_copy(load, file->actors, file->actor_count, sizeof *actors);
    ct_beat_def *beats = ct_load_copy(load, file->timeline, file->beat_count, sizeof *beats);
    if (!actors || !beats) return CT_ERROR_MEMORY;
    for (int i = 0; i < file->actor_count; i++) {
        actors[i].rig =
            follow(load, CT_ASSET_MODEL, CT_FOLDER_MODELS, ".rig.json", actors[i].model);
    }
    for (ct_beat_def *beat = beats; beat < beats + file->beat_count; beat++) {
        if (beat->type == CT_BEAT_CAST) {
            beat->skill =
                follow(load, CT_ASSET_SKILL, CT_FOLDER_SKILLS, ".skill.json", beat->skill_path);
        } else if (beat->type == CT_BEAT_EFFECT) {
            beat->effect.effect =
                follow(load, CT_ASSET_EFFECT, CT_FOLDER_EFFECTS, ".effect.json", beat->effect.path);
        }
    }
    ct_scene_def def = {actors, file->actor_count, beats, file->beat_count};
    for (int i = 0; i < def.beat_count; i++) check_anchor(load, &def, &beats[i]);
    load->definition = ct_scene_create(&def, &load->assets->def.allocator, load->error);
    if (load->definition) return CT_OK;
    ct_error_locate(load->error, load->file.name,
                    ct_document_line(load->document, item_of(file, load->error->cause)));
    return load->error->code;
}

const ct_loader ct_scene_loader = {CT_ASSET_SCENE, .accepts = accepts, .load = load_scene};
