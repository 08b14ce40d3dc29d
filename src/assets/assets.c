#include "assets/assets.h"

#include "assets/path.h"
#include "assets/points.h"
#include "assets/skill_table.h"
#include "base/definition.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

#define DEFAULT_MAX_FILE_SIZE ((size_t)256 << 20)

ct_assets *ct_assets_create(const ct_assets_def *def, ct_error *error) {
    ct_assets *assets = ct_allocate(def ? &def->allocator : NULL, 1, sizeof *assets);
    if (!assets) {
        ct_fail_memory(error);
        return NULL;
    }
    if (def) assets->def = *def;
    if (!assets->def.max_file_size) assets->def.max_file_size = DEFAULT_MAX_FILE_SIZE;

    const ct_allocator *allocator = &assets->def.allocator;
    assets->arena = ct_arena_of(allocator);
    assets->folders = ct_folders_of(allocator);
    assets->mounts = CT_ARRAY_OF(ct_mount, allocator);
    assets->neighbourhoods = CT_ARRAY_OF(void *, allocator);
    assets->sources = CT_ARRAY_OF(void *, allocator);
    assets->source_by_path.allocator = allocator;
    assets->mentions = CT_ARRAY_OF(ct_mention, allocator);
    assets->skill_ids = CT_ARRAY_OF(ct_skill_id, allocator);
    assets->element_classes = CT_ARRAY_OF(void *, allocator);
    assets->motion_classes = CT_ARRAY_OF(void *, allocator);
    if (ct_assets_open_points(assets, error) == CT_OK) return assets;
    ct_assets_destroy(assets);
    return NULL;
}

void ct_assets_unload(ct_assets *assets) {
    ct_source **sources = assets->sources.items;
    for (int i = 0; i < assets->sources.count; i++) {
        ct_definition_release(sources[i]->definition);
        sources[i]->definition = NULL;
        sources[i]->fault = NULL;
    }
}

void ct_assets_destroy(ct_assets *assets) {
    if (!assets) return;
    ct_assets_close_points(assets);
    ct_assets_unload(assets);
    ct_array_free(&assets->mentions);
    ct_array_free(&assets->motion_classes);
    ct_array_free(&assets->element_classes);
    ct_array_free(&assets->skill_ids);
    ct_map_free(&assets->source_by_path);
    ct_array_free(&assets->sources);
    ct_array_free(&assets->neighbourhoods);
    ct_array_free(&assets->mounts);
    ct_folders_free(&assets->folders);
    ct_arena_free(&assets->arena);
    ct_allocator allocator = assets->def.allocator;
    ct_release(&allocator, assets);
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
    if (kind != CT_DISK_FOLDER) {
        return ct_fail_at(error, CT_ERROR_UNSUPPORTED, name, 0, "only a folder can be mounted");
    }
    ct_mount mount = {ct_arena_text(&assets->arena, real, strlen(real)),
                      ct_arena_text(&assets->arena, name, strlen(name))};
    if (!mount.real || !mount.name || !ct_array_append(&assets->mounts, &mount, 1)) {
        return ct_fail_memory(error);
    }
    assets->skill_ids_read = false;
    ct_assets_outdate_points(assets);
    return CT_OK;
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

ct_result ct_assets_read_source(ct_assets *assets, const ct_source *source, ct_file *file,
                                ct_error *error) {
    void *bytes = NULL;
    size_t size = 0;
    ct_result result = ct_disk_read(source->real, assets->def.max_file_size, &assets->def.allocator,
                                    &bytes, &size, error);
    if (result != CT_OK) ct_error_locate(error, source->asset.name, 0);
    *file = result == CT_OK ? (ct_file){source->asset.name, bytes, size} : (ct_file){0};
    return result;
}

static ct_result read_found(ct_assets *assets, const ct_source *source, const ct_error *failure,
                            ct_file *file, ct_error *error) {
    if (source) return ct_assets_read_source(assets, source, file, error);
    *file = (ct_file){0};
    if (error) *error = *failure;
    return failure->code;
}

ct_result ct_assets_read(ct_assets *assets, const char *folder, const char *path, ct_file *file,
                         ct_error *error) {
    ct_error failure = {0};
    const ct_source *source = ct_assets_find(assets, NULL, folder, path, &failure);
    return read_found(assets, source, &failure, file, error);
}

ct_result ct_assets_open(ct_assets *assets, const char *name, ct_file *file, ct_error *error) {
    ct_error failure = {0};
    const ct_source *source = ct_assets_find_name(assets, name, CT_WANT_ANY, &failure);
    return read_found(assets, source, &failure, file, error);
}

void ct_assets_close(ct_assets *assets, ct_file *file) {
    ct_release(&assets->def.allocator, (void *)file->bytes);
    *file = (ct_file){0};
}
