#include "assets/stores.h"

#include "assets/path.h"
#include "assets/pck/reader.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/name.h"

#include <stdio.h>
#include <string.h>

static ct_store *store_at(const ct_assets *assets, int index) {
    return ((ct_store **)assets->stores.items)[index];
}

static ct_store *add(ct_assets *assets, const char *real, const char *name) {
    ct_store *store = ct_arena_allocate(&assets->arena, 1, sizeof *store);
    if (!store) return NULL;
    store->mount = (ct_mount){ct_arena_text(&assets->arena, real, strlen(real)),
                              ct_arena_text(&assets->arena, name, strlen(name)), store};
    bool whole = store->mount.real && store->mount.name;
    return whole && ct_array_append(&assets->stores, &store, 1) ? store : NULL;
}

static ct_store *known(const ct_assets *assets, const char *real) {
    for (int i = 0; i < assets->stores.count; i++) {
        if (strcmp(store_at(assets, i)->mount.real, real) == 0) return store_at(assets, i);
    }
    return NULL;
}

/* One that is being rewritten keeps its last good index until it is whole. */
static bool reopen(const ct_assets *assets, ct_store *store) {
    const ct_assets_def *def = &assets->def;
    ct_pck_options options = {def->allocator, def->keys, def->max_file_size};
    ct_error error = {0};
    store->stamp = ct_disk_stamp(store->mount.real);
    ct_pck *pck = ct_pck_open(store->mount.real, &options, &error);
    if (!pck) {
        if (error.code == CT_ERROR_MEMORY) store->stamp = CT_STAMP_OUTDATED;
        ct_fail_at(&store->fault, error.code, store->mount.name, 0, "%s", error.cause);
        return false;
    }
    ct_pck_close(store->pck);
    store->pck = pck;
    return true;
}

ct_store *ct_store_open(ct_assets *assets, const char *real, const char *name, ct_error *error) {
    ct_store *store = known(assets, real);
    if (!store && !(store = add(assets, real, name))) {
        ct_fail_memory(error);
        return NULL;
    }
    if (!store->pck && (!store->stamp || store->stamp == CT_STAMP_OUTDATED)) reopen(assets, store);
    if (!store->pck && error) *error = store->fault;
    return store->pck ? store : NULL;
}

ct_store *ct_store_share(ct_assets *assets, const ct_store *other) {
    ct_store *store = known(assets, other->mount.real);
    if (store || !(store = add(assets, other->mount.real, other->mount.name))) return store;
    store->reader = other->reader;
    store->pck = ct_pck_retain(other->pck);
    store->stamp = other->stamp;
    store->fault = other->fault;
    return store;
}

ct_result ct_assets_mount_reader(ct_assets *assets, const ct_reader *reader, ct_error *error) {
    if (!reader || !reader->name || !*reader->name || !reader->find || !reader->read) {
        return ct_fail(error, CT_ERROR_INVALID, "a reader needs a name, `find` and `read`");
    }
    char real[32];
    ct_assets_enter(assets);
    snprintf(real, sizeof real, "<reader %d>", assets->stores.count);
    ct_store *store = add(assets, real, reader->name);
    if (store) store->reader = *reader;
    ct_result result = ct_assets_add_mount(assets, store ? store->mount : (ct_mount){0}, error);
    ct_assets_leave(assets);
    return result;
}

static ct_result open_as(ct_assets *assets, const char *real, const char *name, ct_store **store,
                         ct_error *error) {
    ct_error failure = {0};
    *store = ct_store_open(assets, real, name, &failure);
    if (!*store && error) *error = failure;
    return failure.code;
}

ct_result ct_store_of_name(ct_assets *assets, const char *name, ct_store **store, const char **rest,
                           ct_error *error) {
    for (int i = assets->stores.count - 1; i >= 0; i--) {
        *store = store_at(assets, i);
        *rest = ct_path_within(name, (*store)->mount.name);
        if (*rest && ((*store)->pck || (*store)->reader.find)) return CT_OK;
    }
    char start[CT_PATH_SIZE];
    char real[CT_PATH_SIZE];
    for (const char *end = name; *end; end += *end != '\0') {
        end += strcspn(end, "/\\");
        snprintf(start, sizeof start, "%.*s", (int)(end - name), name);
        if (!ct_path_ends_with(start, ".pck") || ct_disk_resolve(start, real) != CT_DISK_FILE)
            continue;
        *rest = end + (*end != '\0');
        return open_as(assets, real, start, store, error);
    }
    return CT_ERROR_NOT_FOUND;
}

ct_result ct_store_serving(ct_assets *assets, const ct_mount *folder, const char *path,
                           ct_store **store, ct_error *error) {
    const char *end = strchr(path, '/');
    for (int depth = 0; depth < 2 && end; depth++, end = strchr(end + 1, '/')) {
        char name[CT_PATH_SIZE];
        ct_folder_match match;
        snprintf(name, sizeof name, "%.*s.pck", (int)(end - path), path);
        if (ct_folders_find(&assets->folders, folder->real, name, CT_DISK_FILE, &match)) {
            ct_path_join(name, folder->name, match.path);
            return open_as(assets, match.real, name, store, error);
        }
        if (assets->folders.out_of_memory) return ct_fail_memory(error);
    }
    return CT_ERROR_NOT_FOUND;
}

ct_result ct_store_find(ct_assets *assets, ct_store *store, const char *path, ct_source **found,
                        ct_error *error) {
    if (store->pck) {
        ct_pck_entry entry = ct_pck_get_entry(store->pck, ct_pck_find(store->pck, path));
        path = entry.escapes ? NULL : entry.path;
    }
    char real[CT_PATH_SIZE];
    char name[CT_PATH_SIZE];
    if (!path || !ct_path_join(real, store->mount.real, path) ||
        !ct_path_join(name, store->mount.name, path)) {
        return CT_ERROR_NOT_FOUND;
    }
    char *folded = real + strlen(real) - strlen(path);
    for (char *at = folded; *at; at++) *at = ct_fold_case(*at);
    if (!store->pck && !store->reader.find(store->reader.user, folded, &(ct_file_facts){0})) {
        return CT_ERROR_NOT_FOUND;
    }
    *found = ct_assets_intern(assets, real, name, path);
    if (!*found) return ct_fail_memory(error);
    (*found)->store = store;
    return CT_OK;
}

ct_result ct_store_read(const ct_assets *assets, const ct_store *store, const char *path,
                        void **bytes, size_t *size, ct_error *error) {
    const ct_reader *reader = &store->reader;
    ct_file_facts facts = {0};
    int index = store->pck ? ct_pck_find(store->pck, path) : -1;
    if (store->pck ? index < 0 : !reader->find(reader->user, path, &facts)) {
        return ct_fail(error, CT_ERROR_IO, "is no longer there");
    }
    if (store->pck) {
        ct_buffer buffer;
        ct_error failure = {0};
        if (ct_pck_read(store->pck, index, &buffer, &failure) != CT_OK) {
            return ct_fail(error, failure.code, "%s", failure.cause);
        }
        *bytes = buffer.bytes;
        *size = buffer.size;
        return CT_OK;
    }
    const ct_assets_def *def = &assets->def;
    *size = (size_t)facts.size;
    ct_result result =
        ct_disk_make_room(facts.size, def->max_file_size, &def->allocator, bytes, error);
    if (result != CT_OK || reader->read(reader->user, path, *bytes, *size)) return result;
    ct_release(&def->allocator, *bytes);
    return ct_fail(error, CT_ERROR_IO, "cannot be read");
}

uint64_t ct_store_stamp(const ct_store *store, const char *path) {
    ct_file_facts facts = {0};
    if (store->pck) return store->stamp;
    return store->reader.find(store->reader.user, path, &facts) ? facts.version * 2 + 3 : 1;
}

void ct_store_list(const ct_store *store, void (*visit)(void *user, const char *path), void *user) {
    if (store->reader.list) store->reader.list(store->reader.user, visit, user);
    for (int i = 0; store->pck && i < store->pck->info.entry_count; i++) {
        ct_pck_entry entry = ct_pck_get_entry(store->pck, i);
        if (!entry.escapes) visit(user, entry.path);
    }
}

bool ct_stores_refresh(ct_assets *assets) {
    bool changed = false;
    for (int i = 0; i < assets->stores.count; i++) {
        ct_store *store = store_at(assets, i);
        if (store->reader.find || ct_disk_stamp(store->mount.real) == store->stamp) continue;
        changed = reopen(assets, store) || changed;
    }
    return changed;
}

void ct_stores_close(ct_assets *assets) {
    for (int i = 0; i < assets->stores.count; i++) ct_pck_close(store_at(assets, i)->pck);
    ct_array_free(&assets->stores);
}
