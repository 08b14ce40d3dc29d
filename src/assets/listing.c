/* Which files there are. */
#include "assets/path.h"
#include "assets/stores.h"
#include "base/error.h"
#include "base/name.h"

#include <stdio.h>
#include <string.h>

typedef struct listing {
    ct_assets *assets;
    void (*visit)(void *user, const char *name);
    void *user;
    const char *folder; /* as its files' names begin */
    ct_result result;
} listing;

typedef struct store_listing {
    listing *listing;
    const ct_store *store;
    const char *under; /* a clean path, or "" */
    const char *loose; /* the folder whose files hide the store's; may be NULL */
} store_listing;

static void visit_stored(void *user, const char *path) {
    const store_listing *s = user;
    listing *l = s->listing;
    char name[CT_PATH_SIZE];
    size_t length = strlen(s->under);
    snprintf(name, sizeof name, "%.*s", (int)length, path);
    if (length > 0 && (!ct_names_equal(name, s->under) || path[length] != '/')) return;
    if (l->result == CT_ERROR_NOT_FOUND) l->result = CT_OK;
    ct_folder_match match;
    if (s->loose && ct_folders_find(&l->assets->folders, s->loose, path, CT_DISK_FILE, &match))
        return;
    if (ct_path_join(name, s->store->mount.name, path)) l->visit(l->user, name);
}

static void list_store(listing *l, const ct_store *store, const char *under, const char *loose) {
    if (!*under && l->result == CT_ERROR_NOT_FOUND) l->result = CT_OK;
    ct_store_list(store, visit_stored, &(store_listing){l, store, under, loose});
}

static void report_archive(listing *l, const ct_error *error) {
    if (l->result != CT_ERROR_MEMORY)
        l->result = error->code == CT_ERROR_MEMORY ? error->code : CT_OK;
    ct_warn(&l->assets->def.reporter, error->code, error->file, 0, "%s", error->cause);
}

static void list_archive(listing *l, const char *real, const char *name) {
    char folder[CT_PATH_SIZE];
    ct_error error = {0};
    const ct_store *store = ct_store_open(l->assets, real, name, &error);
    snprintf(folder, sizeof folder, "%s", real);
    ct_path_cut_name(folder);
    if (store) list_store(l, store, "", folder);
    if (!store) report_archive(l, &error);
}

static void visit_file(void *user, const ct_folder_match *match) {
    listing *l = user;
    char name[CT_PATH_SIZE];
    char real[CT_PATH_SIZE];
    /* Such as what a killed save left behind, or the "._" twins that macOS writes. */
    if (*ct_path_name(match->path) == '.') return;
    ct_path_join(name, l->folder, match->path);
    if (ct_path_ends_with(name, ".pck")) {
        list_archive(l, match->real, name);
        return;
    }
    /* The name has been decoded. In the rare case that it now spells another file, do not
     * use it. */
    bool misleads = ct_disk_resolve(name, real) == CT_DISK_FILE && strcmp(real, match->real) != 0;
    l->visit(l->user, misleads ? match->real : name);
}

static void report_folder(void *user, const char *path, const ct_error *error) {
    const listing *l = user;
    char name[CT_PATH_SIZE];
    ct_path_join(name, l->folder, path);
    ct_warn(&l->assets->def.reporter, error->code, name, 0, "%s", error->cause);
}

static void list_folder(listing *l, const char *real, const char *name) {
    if (l->result == CT_ERROR_MEMORY) return;
    l->folder = name;
    ct_folders_walk(&l->assets->folders, real, &(ct_folder_visitor){visit_file, report_folder, l});
    l->result =
        l->assets->folders.out_of_memory || l->result == CT_ERROR_MEMORY ? CT_ERROR_MEMORY : CT_OK;
}

static void list_in_mount(listing *l, ct_mount mount, const char *folder) {
    char path[CT_PATH_SIZE];
    char name[CT_PATH_SIZE];
    ct_folder_match match;
    if (!ct_path_clean(path, NULL, folder ? folder : "")) return;
    if (mount.store) list_store(l, mount.store, path, NULL);
    if (!mount.store && !folder) list_folder(l, mount.real, mount.name);
    if (mount.store || !folder) return;

    ct_store *store = NULL;
    ct_error error = {0};
    ct_path_join(name, path, "");
    ct_result served = ct_store_serving(l->assets, &mount, name, &store, &error);
    if (served == CT_OK) list_store(l, store, path, mount.real);
    if (error.code != CT_OK) report_archive(l, &error);
    if (ct_folders_find(&l->assets->folders, mount.real, path, CT_DISK_FOLDER, &match)) {
        ct_path_join(name, mount.name, match.path);
        list_folder(l, match.real, name);
    } else if (l->assets->folders.out_of_memory) {
        l->result = CT_ERROR_MEMORY;
    }
}

/* An archive, or a folder in one, that is named outright shows all that it holds. */
static void list_named_store(listing *l, const char *name) {
    char path[CT_PATH_SIZE];
    ct_store *store = NULL;
    const char *rest = NULL;
    ct_error error = {0};
    if (ct_store_of_name(l->assets, name, &store, &rest, &error) == CT_OK) {
        if (ct_path_clean(path, NULL, rest)) list_store(l, store, path, NULL);
    } else if (error.code != CT_OK) {
        report_archive(l, &error);
    }
}

static void list_neighbourhood(listing *l) {
    const ct_array *all = &l->assets->neighbourhoods;
    if (all->count == 0) return;
    const ct_neighbourhood *near = *(const ct_neighbourhood **)ct_array_at(all, all->count - 1);
    const ct_mount *folder = near->game.real ? &near->game : &near->beside;
    if (!ct_assets_is_mounted(l->assets, folder->real)) list_in_mount(l, *folder, NULL);
}

ct_result ct_assets_list(ct_assets *assets, const char *folder,
                         void (*visit)(void *user, const char *name), void *user, ct_error *error) {
    listing l = {assets, visit, user, NULL, folder ? CT_ERROR_NOT_FOUND : CT_OK};
    char real[CT_PATH_SIZE];
    char name[CT_PATH_SIZE];
    ct_name_to_utf8(folder ? folder : "", name, sizeof name);
    ct_disk_kind kind = folder ? ct_disk_resolve(folder, real) : CT_DISK_ABSENT;
    ct_assets_enter(assets);
    if (kind == CT_DISK_FOLDER) list_folder(&l, real, name);
    if (kind != CT_DISK_FOLDER && folder) list_named_store(&l, name);
    if (!folder) list_neighbourhood(&l);
    for (int i = 0; kind == CT_DISK_ABSENT && i < assets->mounts.count; i++) {
        list_in_mount(&l, *(const ct_mount *)ct_array_at(&assets->mounts, i), folder ? name : NULL);
    }
    ct_assets_leave(assets);
    if (l.result == CT_ERROR_MEMORY) return ct_fail_memory(error);
    if (l.result == CT_OK) return CT_OK;
    return ct_fail_at(error, l.result, name, 0, "no such folder on disk or in the mounts");
}
