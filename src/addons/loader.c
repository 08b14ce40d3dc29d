#include "addons/loader.h"

#include "addons/manifest.h"
#include "addons/system.h"
#include "hooks/registry.h"

#include <stdlib.h>
#include <string.h>

/* A path must leave room for the names of a folder and of a library. */
enum { MAX_ADDONS = 4096, MAX_FOLDER = CT_MAX_ADDON_PATH - 400 };

/* They are listed last first, which is the order of unloading. */
typedef struct addon {
    ct_owner *owner;
    void *library;
    ct_addon_def def;
    bool window_done, owes_unload;
    struct addon *previous, *next;
} addon;

typedef struct search {
    const char *folder;
    ct_arena arena;
    ct_array folders; /* of const char * */
    bool out_of_memory;
} search;

static void skip(ct_hooks *hooks, const char *name, const char *reason) {
    ct_hooks_log(hooks, "addons", "%s skipped: %s", name, reason);
    ct_hooks_add_conflict(hooks,
                          &(ct_conflict){.kind = "skipped", .addon = name, .reason = reason});
}

static bool is_gone(const ct_owner *owner) {
    ct_hooks_lock(owner->hooks);
    bool gone = owner->gone;
    ct_hooks_unlock(owner->hooks);
    return gone;
}

static void unload_those_gone(ct_hooks *hooks) {
    for (addon *at = hooks->loader; at; at = at->previous) {
        if (!at->owes_unload || !is_gone(at->owner)) continue;
        at->owes_unload = false;
        ct_hooks_wait(hooks);
        if (at->def.unload) at->def.unload(&at->owner->host);
    }
}

static void call(addon *loaded, bool (*callback)(const ct_host *, ct_error *)) {
    if (!callback || is_gone(loaded->owner)) return;
    ct_error error = {0};
    if (callback(&loaded->owner->host, &error)) {
        loaded->owes_unload = true;
    } else {
        error.cause[sizeof error.cause - 1] = '\0';
        ct_owner_drop(loaded->owner, "skipped", error.cause[0] ? error.cause : "it failed to load");
    }
    unload_those_gone(loaded->owner->hooks);
}

static ct_result check_needs(ct_hooks *hooks, const ct_manifest *manifest, ct_error *error) {
    if (ct_owner_find(hooks, manifest->info.id)) {
        return ct_fail(error, CT_ERROR_INVALID, "the copy in %s has an id that is already loaded",
                       manifest->info.folder);
    }
    for (int i = 0; i < manifest->requirement_count; i++) {
        const ct_requirement *need = &manifest->requirements[i];
        if (!need->needed) continue;
        const ct_owner *other = ct_owner_find(hooks, need->id);
        if (!other) {
            return ct_fail(error, CT_ERROR_NOT_FOUND, "it needs %s, which is not loaded", need->id);
        }
        const char *version = other->info.version ? other->info.version : "0";
        if (need->version && ct_version_compare(version, need->version) < 0) {
            return ct_fail(error, CT_ERROR_UNSUPPORTED, "it needs %s %s or later, and found %s",
                           need->id, need->version, version);
        }
    }
    return CT_OK;
}

static ct_result open_library(const ct_manifest *manifest, addon *out, ct_error *error) {
    if (!manifest->library) return CT_OK;
    char path[CT_MAX_ADDON_PATH];
    snprintf(path, sizeof path, "%s/%s", manifest->info.folder, manifest->library);
    if (!ct_system_is_file(path)) {
        return ct_fail(error, CT_ERROR_NOT_FOUND, "its library %s is missing", path);
    }
    out->library = ct_library_open(path, error);
    if (!out->library) return CT_ERROR_IO;
    const ct_addon_def *def = ct_library_symbol(out->library, "ct_addon");
    if (!def) {
        return ct_fail(error, CT_ERROR_INVALID, "%s does not export ct_addon; add CT_ADDON to it",
                       manifest->library);
    }
    if (def->abi < 1 || def->abi > CT_ADDON_ABI) {
        return ct_fail(error, CT_ERROR_UNSUPPORTED, "%s was built for ABI %u, and this host has %d",
                       manifest->library, (unsigned)def->abi, CT_ADDON_ABI);
    }
    out->def = *def;
    return CT_OK;
}

/* Takes an addon that is coming back off the list. Its library stays open throughout, as the
 * host may still point into it; so the record of one that has changed libraries stays too. */
static addon *take_record(ct_hooks *hooks, const ct_owner *owner, const void *library) {
    for (addon *at = hooks->loader; at; at = at->previous) {
        if (at->owner != owner) continue;
        at->window_done = true;
        if (at->library != library) continue;
        if (at->previous) at->previous->next = at->next;
        if (at->next) at->next->previous = at->previous;
        if (hooks->loader == at) hooks->loader = at->previous;
        if (at->library) ct_library_close(at->library);
        return at;
    }
    return NULL;
}

static bool note_needs(ct_owner *owner, const ct_manifest *manifest) {
    int most = manifest->requirement_count;
    if (most > owner->need_room) {
        owner->needs = ct_arena_allocate(&owner->hooks->arena, (size_t)most, sizeof(ct_owner *));
        owner->need_room = owner->needs ? most : 0;
        if (!owner->needs) return false;
    }
    for (int i = 0; i < most; i++) {
        const ct_requirement *need = &manifest->requirements[i];
        if (need->needed) owner->needs[owner->need_count++] = ct_owner_find(owner->hooks, need->id);
    }
    return true;
}

/* Under the lock. NULL if memory runs out. */
static addon *admit(ct_hooks *hooks, const ct_manifest *manifest, const addon *opened) {
    bool ok = true;
    const char *module = ct_hooks_keep(hooks, manifest->library, &ok);
    ct_owner *owner = ok ? ct_owner_add(hooks, &manifest->info) : NULL;
    if (!owner) return NULL;
    addon *added = NULL;
    if (note_needs(owner, manifest)) {
        added = take_record(hooks, owner, opened->library);
        if (!added) added = ct_arena_allocate(&hooks->arena, 1, sizeof *added);
    }
    if (!added) {
        ct_owner_remove(owner);
        return NULL;
    }
    owner->module = module ? module : owner->info.id;
    *added = *opened;
    added->owner = owner;
    added->previous = hooks->loader;
    if (added->previous) added->previous->next = added;
    hooks->loader = added;
    return added;
}

static void start(ct_hooks *hooks, const ct_manifest *manifest) {
    if (manifest->problem) {
        skip(hooks, manifest->info.id, manifest->problem);
        return;
    }
    unload_those_gone(hooks);
    ct_error error;
    addon opened = {0}, *added = NULL;
    if (check_needs(hooks, manifest, &error) == CT_OK &&
        open_library(manifest, &opened, &error) == CT_OK) {
        ct_hooks_lock(hooks);
        added = admit(hooks, manifest, &opened);
        ct_hooks_unlock(hooks);
        if (!added) ct_fail_memory(&error);
    }
    if (added) {
        call(added, added->def.early);
        return;
    }
    if (opened.library) ct_library_close(opened.library);
    skip(hooks, manifest->info.id, error.message);
}

static bool has_manifest(const char *folder) {
    char path[CT_MAX_ADDON_PATH + sizeof "/addon.json"];
    snprintf(path, sizeof path, "%s/addon.json", folder);
    return ct_system_is_file(path);
}

static void add_folder(search *found, const char *path) {
    const char *copy = ct_arena_text(&found->arena, path, strlen(path));
    if (!copy || !ct_array_append(&found->folders, &copy, 1)) found->out_of_memory = true;
}

static void visit(void *user, const char *name) {
    search *found = user;
    char path[CT_MAX_ADDON_PATH];
    snprintf(path, sizeof path, "%s/%s", found->folder, name);
    if (name[0] != '.' && found->folders.count <= MAX_ADDONS && has_manifest(path)) {
        add_folder(found, path);
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static ct_result find_folders(search *found, ct_error *error) {
    const char *folder = found->folder;
    if (strlen(folder) > MAX_FOLDER) {
        return ct_fail_at(error, CT_ERROR_LIMIT, folder, 0, "the path is too long");
    }
    if (has_manifest(folder)) {
        add_folder(found, folder);
    } else if (!ct_system_list(folder, visit, found)) {
        return ct_fail_at(error, CT_ERROR_NOT_FOUND, folder, 0,
                          "cannot read this folder of addons");
    }
    if (found->folders.count > MAX_ADDONS) {
        return ct_fail_at(error, CT_ERROR_LIMIT, folder, 0, "more than %d addons", MAX_ADDONS);
    }
    if (found->out_of_memory || !ct_array_reserve(&found->folders, 0)) return ct_fail_memory(error);
    qsort(found->folders.items, (size_t)found->folders.count, sizeof(char *), compare_paths);
    return CT_OK;
}

static ct_result start_all(ct_hooks *hooks, search *found, ct_error *error) {
    ct_manifest *manifests =
        ct_arena_allocate(&found->arena, (size_t)found->folders.count, sizeof *manifests);
    if (!manifests) return ct_fail_memory(error);
    int count = 0;
    for (int i = 0; i < found->folders.count; i++) {
        const char *folder = *(const char **)ct_array_at(&found->folders, i);
        const char *slash = strrchr(folder, '/');
        ct_error problem;
        if (ct_manifest_read(&found->arena, folder, &manifests[count], &problem) == CT_OK) {
            count++;
        } else {
            skip(hooks, slash && slash[1] ? slash + 1 : folder, problem.message);
        }
    }
    if (!ct_manifests_order(&found->arena, manifests, count)) return ct_fail_memory(error);
    if (ct_hooks_stage(hooks) != CT_ADDON_STAGE_EARLY) {
        ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_EARLY);
    }
    for (int i = 0; i < count; i++) start(hooks, &manifests[i]);
    return CT_OK;
}

ct_result ct_addons_load_early(ct_hooks *hooks, const char *folder, ct_error *error) {
    if (!folder || !folder[0]) return ct_fail(error, CT_ERROR_INVALID, "name a folder of addons");
    const ct_allocator *allocator = ct_hooks_allocator(hooks);
    search found = {folder, ct_arena_of(allocator), CT_ARRAY_OF(const char *, allocator), false};
    ct_result result = find_folders(&found, error);
    if (result == CT_OK && found.folders.count == 0) {
        ct_hooks_log(hooks, "addons", "no addon.json in %s or the folders directly inside it",
                     folder);
    }
    if (result == CT_OK) result = start_all(hooks, &found, error);
    ct_array_free(&found.folders);
    ct_arena_free(&found.arena);
    return result;
}

void ct_addons_load_window(ct_hooks *hooks) {
    if (ct_hooks_stage(hooks) != CT_ADDON_STAGE_EARLY) return;
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_WINDOW);
    addon *at = hooks->loader;
    while (at && at->previous) at = at->previous;
    for (; at; at = at->next) {
        if (at->window_done) continue;
        at->window_done = true;
        if (!at->def.load && !is_gone(at->owner)) at->owes_unload = true;
        call(at, at->def.load);
    }
    ct_hooks_begin_stage(hooks, CT_ADDON_STAGE_RUNNING);
    unload_those_gone(hooks);
}

ct_result ct_addons_load(ct_hooks *hooks, const char *folder, ct_error *error) {
    ct_result result = ct_addons_load_early(hooks, folder, error);
    if (result == CT_OK) ct_addons_load_window(hooks);
    return result;
}

ct_result ct_addons_unload(ct_hooks *hooks, const char *id, ct_error *error) {
    ct_owner *owner = id ? ct_owner_find(hooks, id) : NULL;
    if (!owner || !owner->info.folder) {
        return ct_fail(error, CT_ERROR_NOT_FOUND, "no addon \"%s\" is loaded", id ? id : "");
    }
    const ct_thread *thread = ct_system_thread();
    if (thread && thread->depth > 0) {
        return ct_fail(error, CT_ERROR_INVALID,
                       "an addon cannot be unloaded from inside a handler");
    }
    ct_owner_remove(owner);
    unload_those_gone(hooks);
    return CT_OK;
}

void ct_loader_unload_all(ct_hooks *hooks) {
    for (addon *at = hooks->loader; at; at = at->previous) {
        ct_owner_remove(at->owner);
        unload_those_gone(hooks);
    }
}

void ct_loader_free(ct_hooks *hooks) {
    for (addon *at = hooks->loader; at; at = at->previous) {
        if (at->library && !at->owner->pinned) ct_library_close(at->library);
    }
}
