#include "assets/assets.h"
#include "assets/stores.h"

#include "assets/content_hashes.h"
#include "assets/path.h"
#include "assets/points.h"
#include "assets/skill_table.h"
#include "base/definition.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

#define DEFAULT_MAX_FILE_SIZE ((size_t)256 << 20)
#define DEFAULT_MAX_LOAD_SIZE ((size_t)2 << 30)

ct_assets *ct_assets_create(const ct_assets_def *def, ct_error *error) {
    ct_assets *assets = ct_allocate(def ? &def->allocator : NULL, 1, sizeof *assets);
    if (!assets) {
        ct_fail_memory(error);
        return NULL;
    }
    if (def) assets->def = *def;
    if (!assets->def.max_file_size) assets->def.max_file_size = DEFAULT_MAX_FILE_SIZE;
    if (!assets->def.max_load_size) assets->def.max_load_size = DEFAULT_MAX_LOAD_SIZE;

    const ct_allocator *allocator = &assets->def.allocator;
    assets->arena = ct_arena_of(allocator);
    assets->folders = ct_folders_of(allocator);
    assets->mounts = CT_ARRAY_OF(ct_mount, allocator);
    assets->neighbourhoods = CT_ARRAY_OF(void *, allocator);
    assets->sources = CT_ARRAY_OF(void *, allocator);
    assets->source_by_path.allocator = allocator;
    assets->mentioners = assets->texts = assets->stores = assets->retired = assets->sources;
    assets->text_by_hash.allocator = allocator;
    assets->changes = CT_ARRAY_OF(ct_change, allocator);
    assets->change_errors = assets->skill_id_texts = ct_arena_of(allocator);
    assets->skill_ids = CT_ARRAY_OF(ct_skill_id, allocator);
    assets->hash_tables = CT_ARRAY_OF(ct_hash_table, allocator);
    assets->element_classes = CT_ARRAY_OF(void *, allocator);
    assets->motion_classes = CT_ARRAY_OF(void *, allocator);
    if (!ct_streaming_open(assets)) {
        ct_fail_memory(error);
        ct_release(def ? &def->allocator : NULL, assets);
        return NULL;
    }
    if (ct_assets_open_points(assets, error) == CT_OK) return assets;
    ct_assets_destroy(assets);
    return NULL;
}

void ct_assets_destroy(ct_assets *assets) {
    if (!assets) return;
    ct_streaming_close(assets);
    ct_assets_close_points(assets);
    ct_stores_close(assets);
    for (int i = 0; i < assets->sources.count; i++)
        ct_release(&assets->def.allocator, ct_source_at(assets, i)->substitute);
    ct_array_free(&assets->mentioners);
    ct_array_free(&assets->texts);
    ct_map_free(&assets->text_by_hash);
    ct_array_free(&assets->retired);
    ct_array_free(&assets->changes);
    ct_arena_free(&assets->change_errors);
    ct_array_free(&assets->motion_classes);
    ct_array_free(&assets->element_classes);
    ct_hash_tables_forget(assets);
    ct_array_free(&assets->hash_tables);
    ct_array_free(&assets->skill_ids);
    ct_arena_free(&assets->skill_id_texts);
    ct_map_free(&assets->source_by_path);
    ct_array_free(&assets->sources);
    ct_array_free(&assets->neighbourhoods);
    ct_array_free(&assets->mounts);
    ct_folders_free(&assets->folders);
    ct_arena_free(&assets->arena);
    ct_allocator allocator = assets->def.allocator;
    ct_release(&allocator, assets);
}

const char *ct_assets_keep_text(ct_assets *assets, const char *text) {
    uint64_t key = ct_hash_text(0, text) | 1;
    int index = ct_map_get(&assets->text_by_hash, key);
    if (index >= 0) return ((const char **)assets->texts.items)[index];
    const char *kept = ct_arena_text(&assets->arena, text, strlen(text));
    bool whole = kept && ct_array_append(&assets->texts, &kept, 1) &&
                 ct_map_set(&assets->text_by_hash, key, assets->texts.count - 1);
    return whole ? kept : NULL;
}

ct_result ct_assets_add_mount(ct_assets *assets, ct_mount mount, ct_error *error) {
    if (!mount.real || !mount.name || !ct_array_put_last(&assets->mounts, &mount)) {
        return ct_fail_memory(error);
    }
    assets->skill_ids_read = false;
    ct_hash_tables_forget(assets);
    ct_assets_outdate_points(assets);
    return CT_OK;
}

static ct_mount folder_mount(ct_assets *assets, const char *real, const char *name) {
    return (ct_mount){ct_assets_keep_text(assets, real), ct_assets_keep_text(assets, name), NULL};
}

ct_result ct_assets_mount(ct_assets *assets, const char *path, ct_error *error) {
    if (!path || !*path) return ct_fail(error, CT_ERROR_INVALID, "a mount needs a path");
    char real[CT_PATH_SIZE];
    char name[CT_PATH_SIZE];
    ct_name_to_utf8(path, name, sizeof name);
    ct_disk_kind kind = ct_disk_resolve(path, real);
    if (kind == CT_DISK_ABSENT) {
        return ct_fail_at(error, CT_ERROR_NOT_FOUND, name, 0, "no such folder to mount");
    }
    if (kind != CT_DISK_FOLDER && (kind != CT_DISK_FILE || !ct_path_ends_with(name, ".pck"))) {
        return ct_fail_at(error, CT_ERROR_UNSUPPORTED, name, 0,
                          "only a folder or a .pck can be mounted");
    }
    ct_error failure = {0};
    ct_assets_enter(assets);
    if (kind == CT_DISK_FOLDER) {
        ct_assets_add_mount(assets, folder_mount(assets, real, name), &failure);
    } else {
        const ct_store *store = ct_store_open(assets, real, name, &failure);
        if (store) ct_assets_add_mount(assets, store->mount, &failure);
    }
    ct_assets_leave(assets);
    if (error && failure.code != CT_OK) *error = failure;
    return failure.code;
}

static bool inherit(ct_assets *fork, const ct_assets *assets) {
    bool whole = ct_array_append(&fork->element_classes, assets->element_classes.items,
                                 (size_t)assets->element_classes.count) &&
                 ct_array_append(&fork->motion_classes, assets->motion_classes.items,
                                 (size_t)assets->motion_classes.count);
    for (int i = 0; i < assets->stores.count && whole; i++) {
        whole = ct_store_share(fork, ((ct_store **)assets->stores.items)[i]);
    }
    for (int i = 0; i < assets->mounts.count && whole; i++) {
        const ct_mount *mount = ct_array_at(&assets->mounts, i);
        ct_mount own = mount->store ? ct_store_share(fork, mount->store)->mount
                                    : folder_mount(fork, mount->real, mount->name);
        whole = ct_assets_add_mount(fork, own, NULL) == CT_OK;
    }
    return whole;
}

ct_assets *ct_assets_fork(ct_assets *assets, const ct_reporter *reporter, ct_error *error) {
    ct_assets_def def = assets->def;
    def.reporter = reporter ? *reporter : (ct_reporter){0};
    def.hooks = NULL;
    ct_assets *fork = ct_assets_create(&def, error);
    ct_assets_enter(assets);
    bool whole = fork && inherit(fork, assets);
    ct_assets_leave(assets);
    if (whole) return fork;
    ct_assets_destroy(fork);
    ct_fail_memory(error);
    return NULL;
}

uint64_t ct_source_stamp(const ct_source *source) {
    const ct_store *store = source->store;
    if (source->substitute)
        return ct_hash_bytes(0, source->substitute, source->substitute_size) | 1;
    return store ? ct_store_stamp(store, ct_path_within(source->real, store->mount.real))
                 : ct_disk_stamp(source->real);
}

ct_source *ct_assets_intern(ct_assets *assets, const char *real, const char *name,
                            const char *path) {
    uint64_t key = ct_hash_text(0, real) | 1;
    int index = ct_map_get(&assets->source_by_path, key);
    if (index >= 0) return ((ct_source **)assets->sources.items)[index];

    ct_source made = {.real = ct_arena_text(&assets->arena, real, strlen(real)),
                      .asset.index = assets->sources.count,
                      .asset.name = ct_arena_text(&assets->arena, name, strlen(name)),
                      .asset.path = ct_arena_text(&assets->arena, path, strlen(path))};
    ct_source *source = ct_arena_copy(&assets->arena, &made, 1, sizeof made);
    bool whole = source && made.real && made.asset.name && made.asset.path &&
                 ct_array_append(&assets->sources, &source, 1) &&
                 ct_map_set(&assets->source_by_path, key, assets->sources.count - 1);
    return whole ? source : NULL;
}

static ct_result fetch(const ct_assets *assets, const ct_source *source, void **bytes, size_t *size,
                       ct_error *error) {
    const ct_assets_def *def = &assets->def;
    const ct_store *store = source->store;
    if (source->substitute) {
        *size = source->substitute_size;
        ct_result result =
            ct_disk_make_room(*size, def->max_file_size, &def->allocator, bytes, error);
        if (result == CT_OK) memcpy(*bytes, source->substitute, *size);
        return result;
    }
    if (!store)
        return ct_disk_read(source->real, def->max_file_size, &def->allocator, bytes, size, error);
    return ct_store_read(assets, store, ct_path_within(source->real, store->mount.real), bytes,
                         size, error);
}

ct_result ct_assets_read_source(ct_assets *assets, const ct_source *source, ct_file *file,
                                ct_error *error) {
    void *bytes = NULL;
    size_t size = 0;
    uint64_t first_stamp = source->stamp ? 0 : ct_source_stamp(source);
    ct_result result = fetch(assets, source, &bytes, &size, error);
    if (first_stamp) {
        ct_source *watched = ct_source_at(assets, source->asset.index);
        watched->stamp = first_stamp;
        watched->digest = result == CT_OK ? ct_hash_bytes(0, bytes, size) : 0;
    }
    if (result != CT_OK) ct_error_locate(error, source->asset.name, 0);
    *file = result == CT_OK ? (ct_file){source->asset.name, bytes, size} : (ct_file){0};
    return result;
}

/* Ends the call that entered the assets. */
static ct_result read_found(ct_assets *assets, const ct_source *source, const ct_error *failure,
                            ct_file *file, ct_error *error) {
    *file = (ct_file){0};
    if (!source && error) *error = *failure;
    ct_result result = source ? ct_assets_read_source(assets, source, file, error) : failure->code;
    ct_assets_leave(assets);
    return result;
}

ct_result ct_assets_open_reference(ct_assets *assets, const char *folder, const char *path,
                                   ct_file *file, ct_error *error) {
    ct_error failure = {0};
    ct_assets_enter(assets);
    const ct_source *source = ct_assets_find(assets, NULL, folder, path, &failure);
    return read_found(assets, source, &failure, file, error);
}

ct_result ct_assets_open_file(ct_assets *assets, const char *name, ct_file *file, ct_error *error) {
    ct_error failure = {0};
    ct_assets_enter(assets);
    const ct_source *source = ct_assets_find_name(assets, name, CT_WANT_ANY, &failure);
    return read_found(assets, source, &failure, file, error);
}

void ct_assets_close_file(ct_assets *assets, ct_file *file) {
    ct_release(&assets->def.allocator, (void *)file->bytes);
    *file = (ct_file){0};
}

const char *ct_assets_name_of(ct_assets *assets, const void *definition) {
    const char *name = NULL;
    ct_assets_enter(assets);
    for (int i = 0; definition && !name && i < assets->sources.count; i++) {
        const ct_source *source = ct_source_at(assets, i);
        if (source->definition == ct_definition_newest(definition)) name = source->asset.name;
    }
    ct_assets_leave(assets);
    return name;
}
