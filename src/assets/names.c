/* From what a user typed to a file. */
#include "assets/assets.h"
#include "assets/path.h"
#include "assets/points.h"
#include "assets/skill_table.h"
#include "assets/stores.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/name.h"

#include <stdio.h>
#include <string.h>

enum { MOST_EXTENSIONS = 6 };

/* Where a bare word is tried, in order. */
static const struct {
    ct_wanted kind;
    const char *folder;
    const char *extensions[MOST_EXTENSIONS];
} homes[] = {
    {CT_WANT_SKILL, CT_FOLDER_SKILLS, {"", ".skill.json"}},
    {CT_WANT_EFFECT, CT_FOLDER_EFFECTS, {"", ".effect.json", ".efkefc", ".efk"}},
    {CT_WANT_MODEL, CT_FOLDER_MODELS, {"", ".ecm", ".rig.json", ".bon", ".glb", ".gltf"}},
    {CT_WANT_SCENE, "scenes", {"", ".scene.json"}},
    {CT_WANT_SKILL, "", {".skill.json"}},
    {CT_WANT_EFFECT, "", {".effect.json"}},
};

static bool is_game_subfolder(const char *name) {
    static const char *const names[] = {"gfx", "models", "sfx", "configs"};
    for (int i = 0; i < CT_COUNT_OF(names); i++) {
        if (ct_names_equal(name, names[i])) return true;
    }
    return false;
}

/* Cuts `folder` back to the game folder that it lies in, and says how many levels up that is; 0
 * if there is none. gfx/models and gfx/gfx belong to the outer gfx. */
static int cut_to_game_folder(char *folder) {
    int levels = 0;
    bool found = false;
    while (*ct_path_name(folder) && (!found || ct_names_equal(ct_path_name(folder), "gfx"))) {
        found = found || is_game_subfolder(ct_path_name(folder));
        ct_path_cut_name(folder);
        levels++;
    }
    return found ? levels : 0;
}

/* Names `real` by cutting `levels` off the user's own spelling, if that leads to the same place. */
static bool describe(ct_assets *assets, const char *real, const char *spelled, int levels,
                     ct_mount *mount) {
    char path[CT_PATH_SIZE];
    char resolved[CT_PATH_SIZE];
    snprintf(path, sizeof path, "%s", spelled);
    for (int i = 0; i < levels; i++) ct_path_cut_name(path);
    bool same = ct_disk_resolve(path[0] ? path : ".", resolved) == CT_DISK_FOLDER &&
                strcmp(resolved, real) == 0;
    ct_name_to_utf8(same ? path : real, resolved, sizeof resolved);
    *mount = (ct_mount){ct_arena_text(&assets->arena, real, strlen(real)),
                        ct_arena_text(&assets->arena, resolved, strlen(resolved)), NULL};
    return mount->real && mount->name;
}

/* The neighbourhood of the file at `real`, which becomes the latest. NULL if memory runs out. */
static const ct_neighbourhood *move_to(ct_assets *assets, const char *real, const char *spelled) {
    char folder[CT_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", real);
    ct_path_cut_name(folder);
    const ct_neighbourhood **known = assets->neighbourhoods.items;
    int last = assets->neighbourhoods.count - 1;
    for (int i = last; i >= 0; i--) {
        const ct_neighbourhood *near = known[i];
        if (strcmp(near->beside.real, folder) != 0) continue;
        for (; i < last; i++) known[i] = known[i + 1];
        return known[last] = near;
    }

    ct_neighbourhood *near = ct_arena_allocate(&assets->arena, 1, sizeof *near);
    if (!near || !describe(assets, folder, spelled, 1, &near->beside)) return NULL;
    int levels = cut_to_game_folder(folder);
    if (levels > 0 && !describe(assets, folder, spelled, levels + 1, &near->game)) return NULL;
    return ct_array_append(&assets->neighbourhoods, &near, 1) ? near : NULL;
}

bool ct_neighbourhood_open_package(ct_assets *assets, ct_neighbourhood *near) {
    char folder[CT_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", near->beside.real);
    ct_path_cut_name(folder);
    ct_mount package = near->package;
    if (!package.real && !describe(assets, folder, near->beside.name, 1, &package)) return false;
    near->package = package;
    return true;
}

static ct_result adopt(ct_assets *assets, const char *real, const char *spelled, ct_source **found,
                       ct_error *error) {
    const ct_neighbourhood *near = move_to(assets, real, spelled);
    if (!near) return ct_fail_memory(error);
    char name[CT_PATH_SIZE];
    char path[CT_PATH_SIZE];
    ct_name_to_utf8(spelled, name, sizeof name);
    ct_name_to_utf8(near->game.real ? ct_path_within(real, near->game.real) : ct_path_name(real),
                    path, sizeof path);
    *found = ct_assets_intern(assets, real, name, path);
    if (!*found) return ct_fail_memory(error);
    (*found)->neighbourhood = near;
    return CT_OK;
}

/* A game's own archive has the game folder around it; any other store is all there is. */
static ct_result adopt_stored(ct_assets *assets, ct_source *source, ct_error *error) {
    ct_store *store = source->store;
    ct_neighbourhood *near = &store->neighbourhood;
    if (!near->beside.real) {
        char name[CT_PATH_SIZE];
        snprintf(name, sizeof name, "%.*s.pck", (int)strcspn(source->asset.path, "/"),
                 source->asset.path);
        bool in_game = store->pck && ct_names_equal(name, ct_path_name(store->mount.real));
        snprintf(name, sizeof name, "%s", store->mount.real);
        ct_path_cut_name(name);
        if (!ct_assets_is_mounted(assets, store->mount.real)) {
            near->game = store->mount;
            if (in_game && !describe(assets, name, store->mount.name, 1, &near->game))
                return ct_fail_memory(error);
        }
        if (!ct_array_append(&assets->neighbourhoods, &near, 1)) return ct_fail_memory(error);
        near->beside = store->mount;
    }
    source->neighbourhood = near;
    return CT_OK;
}

static ct_result find_in_store(ct_assets *assets, const char *name, ct_source **found,
                               ct_error *error) {
    ct_store *store = NULL;
    const char *rest = NULL;
    char path[CT_PATH_SIZE];
    ct_result result = ct_store_of_name(assets, name, &store, &rest, error);
    if (result != CT_OK) return result;
    if (!ct_path_clean(path, NULL, rest)) return CT_ERROR_NOT_FOUND;
    result = ct_store_find(assets, store, path, found, error);
    return result == CT_OK ? adopt_stored(assets, *found, error) : result;
}

static ct_result find_in_mount(ct_assets *assets, const ct_mount *mount, const char *path,
                               ct_wanted wanted, ct_source **found, ct_error *error) {
    ct_result result = ct_assets_find_in(assets, mount, path, found, error);
    for (int i = 0; i < CT_COUNT_OF(homes); i++) {
        if (!(homes[i].kind & wanted)) continue;
        for (int j = 0; j < MOST_EXTENSIONS && homes[i].extensions[j]; j++) {
            if (result != CT_ERROR_NOT_FOUND) return result;
            char tried[CT_PATH_SIZE + 32];
            snprintf(tried, sizeof tried, "%s%s%s%s", homes[i].folder, *homes[i].folder ? "/" : "",
                     path, homes[i].extensions[j]);
            result = ct_assets_find_in(assets, mount, tried, found, error);
        }
    }
    return result;
}

static ct_result find_in_mounts(ct_assets *assets, const char *name, ct_wanted wanted,
                                ct_source **found, ct_error *error) {
    char path[CT_PATH_SIZE];
    ct_result result = CT_ERROR_NOT_FOUND;
    if (!ct_path_clean(path, NULL, name)) return result;
    for (int i = assets->mounts.count - 1; i >= 0 && result == CT_ERROR_NOT_FOUND; i--) {
        result = find_in_mount(assets, ct_array_at(&assets->mounts, i), path, wanted, found, error);
    }
    if (result != CT_OK) return result;
    if ((*found)->store) return adopt_stored(assets, *found, error);
    return adopt(assets, (*found)->real, (*found)->asset.name, found, error);
}

/* A path on disk whose last parts are in another letter case or encoding. */
static ct_result find_respelled(ct_assets *assets, const char *name, ct_source **found,
                                ct_error *error) {
    char start[CT_PATH_SIZE];
    char real[CT_PATH_SIZE];
    char path[CT_PATH_SIZE];
    snprintf(start, sizeof start, "%s", name);
    for (char *slash = strchr(start, '\\'); slash; slash = strchr(slash, '\\')) *slash = '/';
    do {
        ct_path_cut_name(start);
    } while (start[0] && start[1] && ct_disk_resolve(start, real) != CT_DISK_FOLDER);

    ct_folder_match match;
    if (ct_disk_resolve(start[0] ? start : ".", real) != CT_DISK_FOLDER ||
        !ct_path_clean(path, NULL, name + strlen(start))) {
        return CT_ERROR_NOT_FOUND;
    }
    if (!ct_folders_find(&assets->folders, real, path, CT_DISK_FILE, &match)) {
        return assets->folders.out_of_memory ? ct_fail_memory(error) : CT_ERROR_NOT_FOUND;
    }
    ct_path_join(path, start, match.path);
    return adopt(assets, match.real, path, found, error);
}

static void explain_absence(const char *name, ct_disk_kind kind, ct_error *error) {
    if (kind == CT_DISK_ABSENT) {
        ct_fail_at(error, CT_ERROR_NOT_FOUND, name, 0, "no such file on disk or in the mounts");
    } else {
        ct_fail_at(error, CT_ERROR_INVALID, name, 0, "is %s, not a file",
                   kind == CT_DISK_FOLDER ? "a folder" : "a pipe or a device");
    }
}

ct_source *ct_assets_find_name(ct_assets *assets, const char *name, ct_wanted wanted,
                               ct_error *error) {
    if (!name || !*name || strlen(name) >= CT_PATH_SIZE) {
        ct_fail(error, CT_ERROR_INVALID, "a file's name must have 1 to %d bytes", CT_PATH_SIZE - 1);
        return NULL;
    }
    char text[CT_PATH_SIZE], other[CT_PATH_SIZE];
    if (wanted & CT_WANT_SKILL && ct_hook_skill_lookup(assets, name, other)) name = other;
    ct_source *found = NULL;
    ct_disk_kind kind = ct_disk_resolve(name, text);
    if (kind == CT_DISK_FILE) return adopt(assets, text, name, &found, error) ? NULL : found;

    int id = 0;
    int section = 0;
    bool is_id = (wanted & CT_WANT_SKILL) && ct_skill_id_parse(name, &id, &section);
    ct_name_to_utf8(name, text, sizeof text);
    ct_result result = find_in_store(assets, text, &found, error);
    if (result == CT_ERROR_NOT_FOUND) result = find_in_mounts(assets, text, wanted, &found, error);
    if (result == CT_ERROR_NOT_FOUND && ct_path_read_as_gbk(other, text)) {
        result = find_in_store(assets, other, &found, error);
        if (result == CT_ERROR_NOT_FOUND)
            result = find_in_mounts(assets, other, wanted, &found, error);
    }
    if (result == CT_ERROR_NOT_FOUND && is_id) return ct_skill_id_find(assets, id, section, error);
    if (result == CT_ERROR_NOT_FOUND) result = find_respelled(assets, text, &found, error);
    if (result == CT_ERROR_NOT_FOUND) explain_absence(text, kind, error);
    return result == CT_OK ? found : NULL;
}
