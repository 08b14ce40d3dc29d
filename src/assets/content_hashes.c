#include "assets/content_hashes.h"

#include "assets/path.h"
#include "base/name.h"
#include "formats/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HASH_DIGITS = 16 };

bool ct_is_hash_table(const char *name) {
    return ct_names_equal(ct_path_name(name), ct_path_name(CT_CONTENT_HASHES_PATH));
}

static ct_hash_table empty_table(const ct_assets *assets, ct_mount mount) {
    const ct_allocator *allocator = &assets->def.allocator;
    return (ct_hash_table){mount,
                           ct_arena_of(allocator),
                           CT_ARRAY_OF(const char *, allocator),
                           CT_ARRAY_OF(ct_hash_entry, allocator),
                           {.allocator = allocator}};
}

void ct_hash_table_free(ct_hash_table *table) {
    ct_arena_free(&table->texts);
    ct_array_free(&table->releases);
    ct_array_free(&table->entries);
    ct_map_free(&table->last_by_stem);
}

static uint64_t stem_of(const char *path) {
    char stem[CT_PATH_SIZE];
    const char *name = ct_path_name(path);
    snprintf(stem, sizeof stem, "%.*s", (int)(name - path) + (int)strcspn(name, "."), path);
    return ct_name_of(stem) | 1;
}

int ct_hash_table_last(const ct_hash_table *table, const char *path) {
    return ct_map_get(&table->last_by_stem, stem_of(path));
}

bool ct_hash_table_add(ct_hash_table *table, const char *path, ct_content_name name) {
    ct_hash_entry entry = {path, name, table->releases.count - 1, ct_hash_table_last(table, path)};
    return ct_array_append(&table->entries, &entry, 1) &&
           ct_map_set(&table->last_by_stem, stem_of(path), table->entries.count - 1);
}

static bool parse_name(const char *text, ct_content_name *name) {
    static const char DIGITS[] = "0123456789abcdefABCDEF";
    if (strspn(text, DIGITS) != HASH_DIGITS || text[HASH_DIGITS] != '-') return false;
    const char *looks = text + HASH_DIGITS + 1;
    *name = (ct_content_name){strtoull(text, NULL, 16), strtoull(looks, NULL, 16)};
    return strspn(looks, DIGITS) == HASH_DIGITS && !looks[HASH_DIGITS];
}

static void read_entry(ct_reading *reading, const ct_json *item, ct_hash_table *table) {
    char clean[CT_PATH_SIZE];
    ct_content_name name = {0};
    if (!parse_name(ct_json_string(reading, item, ""), &name)) {
        ct_json_fail(reading, item, "must be two hashes of 16 hex digits, with a hyphen between");
    } else if (!ct_path_clean(clean, NULL, item->key)) {
        ct_json_fail(reading, item, "leads out of the game folder, or is too long");
    } else {
        const char *path = ct_arena_text(&table->texts, clean, strlen(clean));
        if (!path || !ct_hash_table_add(table, path, name))
            ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
    }
}

static void read_release(ct_reading *reading, const ct_json *release, ct_hash_table *table) {
    if (!ct_json_expect(reading, release, CT_JSON_OBJECT)) return;
    const char *name = ct_arena_text(&table->texts, release->key, strlen(release->key));
    if (!name || !ct_array_append(&table->releases, &name, 1))
        ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
    for (int i = 0; i < release->count && ct_reading_ok(reading); i++)
        read_entry(reading, &release->items[i], table);
}

static void read_json(ct_reading *reading, ct_hash_table *table) {
    const ct_json *root = ct_json_parse(reading);
    if (!root) return;
    ct_json_check_header(reading, root, CT_HASH_TABLE_KIND);
    ct_json_check_keys(reading, root, (const char *const[]){"releases", NULL});
    const ct_json *releases = ct_json_require(reading, root, "releases");
    if (!ct_json_expect(reading, releases, CT_JSON_OBJECT)) return;
    if (releases->count > CT_MOST_RELEASES)
        ct_json_fail(reading, releases, "may hold at most %d entries", CT_MOST_RELEASES);
    for (int i = 0; i < releases->count && ct_reading_ok(reading); i++)
        read_release(reading, &releases->items[i], table);
}

static ct_result parse(const ct_assets *assets, const ct_file *file, ct_hash_table *table,
                       ct_error *error) {
    ct_arena scratch = ct_arena_of(&assets->def.allocator);
    ct_reading reading = {.bytes = file->bytes,
                          .size = file->size,
                          .name = file->name,
                          .arena = &scratch,
                          .error = error};
    read_json(&reading, table);
    ct_arena_free(&scratch);
    return reading.result;
}

ct_result ct_hash_table_read(ct_assets *assets, ct_mount mount, ct_hash_table *table,
                             ct_error *error) {
    *table = empty_table(assets, mount);
    ct_source *source = NULL;
    ct_result result = ct_assets_find_in(assets, &mount, CT_CONTENT_HASHES_PATH, &source, NULL);
    if (result == CT_ERROR_MEMORY) return ct_fail_memory(error);
    /* A configs.pck that cannot be opened is no fault of whoever loads an effect. */
    if (result != CT_OK) return CT_OK;
    ct_file file = {0};
    result = ct_assets_read_source(assets, source, &file, error);
    if (result == CT_OK) result = parse(assets, &file, table, error);
    ct_assets_close_file(assets, &file);
    return result;
}

void ct_hash_tables_forget(ct_assets *assets) {
    while (assets->hash_tables.count > 0)
        ct_hash_table_free(ct_array_at(&assets->hash_tables, --assets->hash_tables.count));
}

/* The index of a mount's table, or -1 if memory runs out. A broken one warns, and its entries up to
 * the fault remain. */
static int table_of(ct_assets *assets, const ct_mount *mount) {
    const ct_hash_table *tables = assets->hash_tables.items;
    for (int i = 0; i < assets->hash_tables.count; i++) {
        if (strcmp(tables[i].mount.real, mount->real) == 0 && tables[i].mount.store == mount->store)
            return i;
    }
    ct_hash_table table;
    ct_error error = {0};
    ct_result result = ct_hash_table_read(assets, *mount, &table, &error);
    if (result == CT_ERROR_MEMORY || !ct_array_append(&assets->hash_tables, &table, 1)) {
        ct_hash_table_free(&table);
        return -1;
    }
    if (result != CT_OK)
        ct_warn(&assets->def.reporter, result, error.file, error.line, "%s", error.cause);
    return assets->hash_tables.count - 1;
}

const char *ct_hash_table_path(const ct_hash_table *table, const ct_source *source) {
    const char *within = source->store ? NULL : ct_path_within(source->real, table->mount.real);
    return within ? within : source->asset.path;
}

static bool add_names_from(ct_load *load, const ct_mount *mount) {
    if (!mount->real) return true;
    int index = table_of(load->assets, mount);
    if (index < 0) return false;
    const ct_hash_table *table = ct_array_at(&load->assets->hash_tables, index);
    const ct_hash_entry *entries = table->entries.items;
    const char *path = ct_hash_table_path(table, load->source);
    for (int i = ct_hash_table_last(table, path); i >= 0; i = entries[i].earlier) {
        /* A file that has been converted is still what its old extension leads to. */
        ct_source *meant = load->source;
        ct_result found =
            ct_names_equal(entries[i].path, path)
                ? CT_OK
                : ct_assets_find_in(load->assets, mount, entries[i].path, &meant, NULL);
        if (found == CT_ERROR_MEMORY) return false;
        if (found != CT_OK || meant != load->source) continue;
        if (!ct_definition_add_former_name((ct_definition *)load->definition, entries[i].name,
                                           index * CT_MOST_RELEASES + entries[i].release)) {
            return false;
        }
    }
    return true;
}

bool ct_load_add_former_names(ct_load *load) {
    if (!load->definition || ct_definition_is_shared(load->definition)) return true;
    const ct_assets *assets = load->assets;
    for (int i = 0; i < assets->mounts.count; i++) {
        if (!add_names_from(load, ct_array_at(&assets->mounts, i))) return false;
    }
    const ct_neighbourhood *near = load->source->neighbourhood;
    if (!near || (near->game.real && ct_assets_is_mounted(assets, near->game.real))) return true;
    return add_names_from(load, near->game.real ? &near->game : &near->beside);
}

static bool reads(const ct_file *file) {
    return ct_is_hash_table(file->name);
}

static ct_result check_table(ct_load *load) {
    ct_hash_table table = empty_table(load->assets, (ct_mount){0});
    ct_result result = parse(load->assets, &load->file, &table, load->error);
    ct_hash_table_free(&table);
    return result;
}

const ct_loader ct_hash_table_loader = {CT_ASSET_DATA, .reads = reads, .load = check_table};
