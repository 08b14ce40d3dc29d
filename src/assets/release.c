/* Adding a release to a table of content hashes. */
#include "assets/content_hashes.h"

#include "base/name.h"
#include "formats/json_writer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct release {
    ct_assets *assets;
    ct_hash_table table;
    bool out_of_memory;
} release;

static bool is_latest(const ct_hash_table *table, const char *path, ct_content_name name) {
    const ct_hash_entry *entries = table->entries.items;
    for (int i = ct_hash_table_last(table, path); i >= 0; i = entries[i].earlier) {
        if (!ct_names_equal(entries[i].path, path)) continue;
        /* A file that hides one of an archive is listed twice. */
        if (entries[i].release == table->releases.count - 1) return true;
        return entries[i].name.hash == name.hash && entries[i].name.looks == name.looks;
    }
    return false;
}

static void add_file(void *user, const char *name) {
    release *r = user;
    ct_asset_kind kind;
    if (!ct_asset_kind_of_name(name, &kind) || kind < CT_ASSET_SKILL || kind > CT_ASSET_SCENE)
        return;
    ct_error error = {0};
    ct_source *source = ct_assets_find_name(r->assets, name, CT_WANT_ANY, &error);
    if (!source || ct_assets_load(r->assets, source, kind, NULL, &error) != CT_OK) {
        r->out_of_memory |= error.code == CT_ERROR_MEMORY;
        ct_warn(&r->assets->def.reporter, error.code, error.file, error.line, "%s", error.cause);
        return;
    }
    const char *path = ct_hash_table_path(&r->table, source);
    ct_content_name present = ct_content_name_of(source->definition);
    if (!is_latest(&r->table, path, present) && !ct_hash_table_add(&r->table, path, present))
        r->out_of_memory = true;
}

static ct_result add_files(release *r, const char *name, ct_error *error) {
    ct_hash_table *table = &r->table;
    const char *const *names = table->releases.items;
    for (int i = 0; i < table->releases.count; i++) {
        if (strcmp(names[i], name) != 0) continue;
        return ct_fail_at(error, CT_ERROR_INVALID, table->mount.name, 0,
                          CT_CONTENT_HASHES_PATH " already has a release \"%s\"", name);
    }
    if (table->releases.count == CT_MOST_RELEASES) {
        return ct_fail_at(error, CT_ERROR_LIMIT, table->mount.name, 0,
                          CT_CONTENT_HASHES_PATH " may hold at most %d releases", CT_MOST_RELEASES);
    }
    if (!ct_array_append(&table->releases, &name, 1)) return ct_fail_memory(error);
    ct_result result = ct_assets_list(r->assets, table->mount.name, add_file, r, error);
    return r->out_of_memory ? ct_fail_memory(error) : result;
}

static void write_table(const ct_hash_table *table, ct_writing *out) {
    ct_json_writer json = {.out = out};
    const ct_hash_entry *entries = table->entries.items;
    ct_json_begin_object(&json, NULL);
    ct_json_put_header(&json, CT_HASH_TABLE_KIND);
    ct_json_begin_object(&json, "releases");
    for (int number = 0, i = 0; number < table->releases.count; number++) {
        ct_json_begin_object(&json, ((const char *const *)table->releases.items)[number]);
        for (; i < table->entries.count && entries[i].release == number; i++) {
            char text[sizeof "0123456789abcdef-0123456789abcdef"];
            snprintf(text, sizeof text, "%016" PRIx64 "-%016" PRIx64, entries[i].name.hash,
                     entries[i].name.looks);
            ct_json_put_string(&json, entries[i].path, text);
        }
        ct_json_end(&json);
    }
    ct_json_end(&json);
    ct_json_end(&json);
}

static ct_result add_release(ct_assets *assets, const char *name, ct_buffer *out, ct_error *error) {
    if (!name || !*name) return ct_fail(error, CT_ERROR_INVALID, "a release needs a name");
    if (assets->mounts.count == 0) return ct_fail(error, CT_ERROR_INVALID, "nothing is mounted");
    const ct_mount *latest = ct_array_at(&assets->mounts, assets->mounts.count - 1);
    release r = {.assets = assets};
    ct_result result = ct_hash_table_read(assets, *latest, &r.table, error);
    if (result == CT_OK) result = add_files(&r, name, error);
    if (result == CT_OK) {
        ct_writing writing = {.bytes = CT_ARRAY_OF(char, &assets->def.allocator),
                              .name = CT_CONTENT_HASHES_PATH,
                              .error = error};
        write_table(&r.table, &writing);
        result = ct_writing_finish(&writing, out);
    }
    ct_hash_table_free(&r.table);
    return result;
}

ct_result ct_assets_add_release(ct_assets *assets, const char *name, ct_buffer *out,
                                ct_error *error) {
    *out = (ct_buffer){0};
    ct_assets_enter(assets);
    ct_result result = add_release(assets, name, out, error);
    ct_assets_leave(assets);
    return result;
}
