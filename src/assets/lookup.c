/* From a reference to a file. */
#include "assets/assets.h"
#include "assets/path.h"
#include "assets/points.h"
#include "assets/stores.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/gbk.h"

#include <stdio.h>
#include <string.h>

/* Converting a folder renames its files, and leaves the references inside them as they were. */
static const struct {
    const char *asked, *tried;
} twins[] = {
    {".gfx", ".effect.json"}, {".effect.json", ".gfx"},    {".sgc", ".skill.json"},
    {".att", ".skill.json"},  {".skill.json", ".sgc"},     {".skill.json", ".att"},
    {".bon", ".rig.json"},    {".efkefc", ".effect.json"}, {".efk", ".effect.json"},
};

static bool holds(const ct_mount *mount, const char *real) {
    return mount->real && ct_path_within(real, mount->real);
}

bool ct_assets_is_mounted(const ct_assets *assets, const char *real) {
    for (int i = 0; i < assets->mounts.count; i++) {
        if (holds(ct_array_at(&assets->mounts, i), real)) return true;
    }
    return false;
}

static ct_result find_exactly(ct_assets *assets, const ct_mount *mount, const char *path,
                              ct_source **found, ct_error *error) {
    if (mount->store) return ct_store_find(assets, mount->store, path, found, error);
    ct_folder_match match;
    if (!ct_folders_find(&assets->folders, mount->real, path, CT_DISK_FILE, &match)) {
        return assets->folders.out_of_memory ? ct_fail_memory(error) : CT_ERROR_NOT_FOUND;
    }
    char name[CT_PATH_SIZE];
    ct_path_join(name, mount->name, match.path);
    if (!holds(mount, match.real) && !ct_assets_is_mounted(assets, match.real)) {
        return ct_fail_at(error, CT_ERROR_INVALID, name, 0,
                          "is a link that leads out of the mounts; mount the folder it leads to");
    }
    *found = ct_assets_intern(assets, match.real, name, match.path);
    return *found ? CT_OK : ct_fail_memory(error);
}

static ct_result find_either(ct_assets *assets, const ct_mount *mount, const char *path,
                             ct_source **found, ct_error *error) {
    ct_result result = find_exactly(assets, mount, path, found, error);
    for (int i = 0; i < CT_COUNT_OF(twins) && result == CT_ERROR_NOT_FOUND; i++) {
        if (!ct_path_ends_with(path, twins[i].asked)) continue;
        char twin[CT_PATH_SIZE];
        int stem = (int)(strlen(path) - strlen(twins[i].asked));
        snprintf(twin, sizeof twin, "%.*s%s", stem, path, twins[i].tried);
        result = find_exactly(assets, mount, twin, found, error);
    }
    return result;
}

ct_result ct_assets_find_in(ct_assets *assets, const ct_mount *mount, const char *path,
                            ct_source **found, ct_error *error) {
    if (!mount->real) return CT_ERROR_NOT_FOUND;
    ct_result result = find_either(assets, mount, path, found, error);
    if (result != CT_ERROR_NOT_FOUND || mount->store) return result;
    ct_store *store = NULL;
    result = ct_store_serving(assets, mount, path, &store, error);
    return result == CT_OK ? find_either(assets, &store->mount, path, found, error) : result;
}

typedef struct search {
    ct_assets *assets;
    ct_error *error;
    ct_result result;
    ct_source *found;
} search;

static void look_in(search *s, const ct_mount *mount, const char *path) {
    if (s->result != CT_ERROR_NOT_FOUND) return;
    s->result = ct_assets_find_in(s->assets, mount, path, &s->found, s->error);
}

static bool is_a_mount(const ct_assets *assets, const ct_mount *folder) {
    const ct_mount *mounts = assets->mounts.items;
    for (int i = 0; i < assets->mounts.count && folder->real; i++) {
        if (strcmp(mounts[i].real, folder->real) == 0) return true;
    }
    return false;
}

static void look_everywhere(search *s, const ct_source *from, const char *path, const char *bare) {
    const ct_assets *assets = s->assets;
    const ct_neighbourhood *const *near =
        from ? &from->neighbourhood : (const ct_neighbourhood *const *)assets->neighbourhoods.items;
    int near_count = from ? from->neighbourhood != NULL : assets->neighbourhoods.count;
    for (int i = near_count - 1; i >= 0; i--) {
        if (!is_a_mount(assets, &near[i]->game)) look_in(s, &near[i]->game, path);
    }
    for (int i = assets->mounts.count - 1; i >= 0; i--) {
        look_in(s, ct_array_at(&assets->mounts, i), path);
    }
    for (int i = near_count - 1; i >= 0; i--) {
        if (bare) look_in(s, &near[i]->beside, bare);
        look_in(s, &near[i]->beside, path);
    }
    for (int i = near_count - 1; i >= 0 && strchr(path, '/'); i--) {
        look_in(s, &near[i]->package, path);
    }
}

/* Turns a reference into clean UTF-8. GBK is decoded first, as half a character may be a `\`. */
static bool clean(char out[CT_PATH_SIZE], const char *folder, const char *path) {
    char decoded[CT_PATH_SIZE];
    size_t length = strlen(path);
    if (length >= CT_PATH_SIZE / 3) return false;
    if (ct_is_utf8(path, length)) return ct_path_clean(out, folder, path);
    ct_name_to_utf8(path, decoded, sizeof decoded);
    return ct_path_clean(out, folder, decoded);
}

static ct_source *conclude(const search *s, const ct_source *from, const char *path) {
    if (s->result == CT_ERROR_NOT_FOUND) {
        ct_fail_at(s->error, CT_ERROR_NOT_FOUND, path, 0, "no such file in the mounts");
    }
    if (!s->found) return NULL;
    if (from && !s->found->neighbourhood) s->found->neighbourhood = from->neighbourhood;
    return s->found;
}

static bool is_beside(const char *folder) {
    return folder && strcmp(folder, CT_FOLDER_BESIDE) == 0;
}

bool ct_reference_path(char out[CT_PATH_SIZE], const ct_source *from, const char *folder,
                       const char *path) {
    if (!from || !is_beside(folder)) return clean(out, folder, path);
    char own[CT_PATH_SIZE];
    snprintf(own, sizeof own, "%s", from->asset.path);
    ct_path_cut_name(own);
    return clean(out, own, path);
}

static ct_source *find_as_read(ct_assets *assets, const ct_source *from, const char *folder,
                               const char *path, ct_error *error) {
    char full[CT_PATH_SIZE];
    char bare[CT_PATH_SIZE];
    if (!ct_reference_path(full, from, folder, path)) {
        ct_fail_at(error, CT_ERROR_INVALID, path, 0, "leads out of the mounts, or is too long");
        return NULL;
    }
    bool redirected = ct_hook_asset_path(assets, full, full);
    search s = {assets, error, CT_ERROR_NOT_FOUND, NULL};
    if (from && from->neighbourhood && !from->neighbourhood->game.real && is_beside(folder)) {
        /* Outside a game folder, what lies beside the file comes before the top of a mount. */
        look_in(&s, &from->neighbourhood->beside, full);
    }
    look_everywhere(&s, from, full, !redirected && clean(bare, NULL, path) ? bare : NULL);
    return conclude(&s, from, full);
}

bool ct_path_read_as_gbk(char out[CT_PATH_SIZE], const char *path) {
    return ct_gbk_to_utf8(path, strlen(path), out, CT_PATH_SIZE) < CT_PATH_SIZE &&
           strcmp(out, path) != 0;
}

ct_source *ct_assets_find(ct_assets *assets, const ct_source *from, const char *folder,
                          const char *path, ct_error *error) {
    char other[CT_PATH_SIZE];
    ct_error failure = {0}, second = {0};
    path = path ? path : "";
    ct_source *found = find_as_read(assets, from, folder, path, &failure);
    if (failure.code == CT_ERROR_NOT_FOUND && ct_path_read_as_gbk(other, path)) {
        found = find_as_read(assets, from, folder, other, &second);
        if (second.code == CT_ERROR_MEMORY) failure = second;
    }
    if (!found && error) *error = failure;
    return found;
}
