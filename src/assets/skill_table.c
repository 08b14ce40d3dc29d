#include "assets/skill_table.h"

#include "assets/load.h"
#include "assets/path.h"
#include "base/memory.h"
#include "base/name.h"
#include "formats/json.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { MOST_SKILLS = 100000, LAST_SECTION = 255 };

#define JSON_TABLE "configs/skills.json"
#define SECTION_TABLE "configs/multi_section_skill.txt"
#define NAMES_AN_EFFECT "skill %d names the effect \"%s\", not a skill, so it has no file"

static void read_json(ct_reading *reading, ct_array *ids);

/* Within a mount, an entry of the first wins. */
static const struct {
    const char *path;
    void (*read)(ct_reading *reading, ct_array *ids);
} tables[] = {
    {JSON_TABLE, read_json},
    {"configs/skillsgc.txt", ct_read_skill_list},
    {SECTION_TABLE, ct_read_skill_sections},
};

static int table_of(const char *name) {
    for (int i = 0; i < CT_COUNT_OF(tables); i++) {
        if (ct_names_equal(ct_path_name(name), ct_path_name(tables[i].path))) return i;
    }
    return -1;
}

bool ct_is_skill_table(const char *name) {
    return table_of(name) >= 0;
}

static const char *read_digits(const char *text, int *number) {
    size_t length = strspn(text, "0123456789");
    long long value = 0;
    for (size_t i = 0; i < length && value <= INT_MAX; i++) value = value * 10 + (text[i] - '0');
    if (length == 0 || value > INT_MAX) return NULL;
    *number = (int)value;
    return text + length;
}

bool ct_skill_id_parse(const char *text, int *id, int *section) {
    *section = 0;
    text = read_digits(text, id);
    if (text && *text == ':') text = read_digits(text + 1, section);
    return text && !*text;
}

const char *ct_skill_id_name(int id, int section, char name[CT_SKILL_ID_SIZE]) {
    int length = snprintf(name, CT_SKILL_ID_SIZE, "%d", id);
    if (section) snprintf(name + length, CT_SKILL_ID_SIZE - (size_t)length, ":%d", section);
    return name;
}

static void read_json(ct_reading *reading, ct_array *ids) {
    const ct_json *root = ct_json_parse(reading);
    if (!root) return;
    ct_json_check_header(reading, root, "skill_table");
    ct_json_check_keys(reading, root, (const char *const[]){"kind", "format", "skills", NULL});
    const ct_json *skills = ct_json_require(reading, root, "skills");
    if (!ct_json_expect(reading, skills, CT_JSON_OBJECT)) return;
    if (skills->count > MOST_SKILLS) {
        ct_json_fail(reading, skills, "may hold at most %d entries", MOST_SKILLS);
    }
    for (int i = 0; i < skills->count && ct_reading_ok(reading); i++) {
        const ct_json *item = &skills->items[i];
        ct_skill_id entry = {
            .folder = CT_FOLDER_SKILLS, .table = reading->name, .line = item->line};
        entry.path = ct_json_string(reading, item, "");
        if (!ct_skill_id_parse(item->key, &entry.id, &entry.section) ||
            entry.section > LAST_SECTION) {
            ct_json_fail(reading, item, "is no id such as \"1234\", or \"1234:2\" with a section");
        } else if (!ct_array_append(ids, &entry, 1)) {
            ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
        }
    }
}

static ct_result read_table(int table, const ct_file *file, ct_arena *arena, ct_array *ids,
                            ct_error *error) {
    ct_reading reading = {.bytes = file->bytes,
                          .size = file->size,
                          .name = file->name,
                          .arena = arena,
                          .error = error};
    tables[table].read(&reading, ids);
    return reading.result;
}

/* A broken table warns, and its entries up to the fault remain. */
static ct_result add_table(ct_assets *assets, const ct_mount *mount, int table) {
    ct_error error = {0};
    ct_source *source = NULL;
    ct_file file = {0};
    ct_result result = ct_assets_find_in(assets, mount, tables[table].path, &source, &error);
    if (result == CT_ERROR_NOT_FOUND) return CT_OK;
    if (result == CT_OK) result = ct_assets_read_source(assets, source, &file, &error);
    if (result == CT_OK)
        result = read_table(table, &file, &assets->skill_id_texts, &assets->skill_ids, &error);
    ct_assets_close_file(assets, &file);
    if (result == CT_OK || result == CT_ERROR_MEMORY) return result;
    ct_warn(&assets->def.reporter, result, error.file, error.line, "%s", error.cause);
    return CT_OK;
}

bool ct_skill_ids_read(ct_assets *assets) {
    if (assets->skill_ids_read) return true;
    assets->skill_ids.count = 0;
    ct_arena_free(&assets->skill_id_texts);
    for (int i = assets->mounts.count - 1; i >= 0; i--) {
        for (int j = 0; j < CT_COUNT_OF(tables); j++) {
            if (add_table(assets, ct_array_at(&assets->mounts, i), j)) return false;
        }
    }
    assets->skill_ids_read = true;
    return true;
}

static ct_source *find_entry(ct_assets *assets, const ct_skill_id *entry, ct_error *error) {
    if (entry->effect) {
        ct_fail_at(error, CT_ERROR_NOT_FOUND, entry->table, entry->line, NAMES_AN_EFFECT, entry->id,
                   entry->effect);
        return NULL;
    }
    if (!*entry->path) {
        ct_fail_at(error, CT_ERROR_NOT_FOUND, entry->table, entry->line, "skill %d names no file",
                   entry->id);
        return NULL;
    }
    ct_error failure = {0};
    ct_source *source = ct_assets_find(assets, NULL, entry->folder, entry->path, &failure);
    if (source) return source;
    ct_fail_at(error, failure.code, entry->table, entry->line, "skill %d: %s", entry->id,
               failure.message);
    return NULL;
}

static const ct_skill_id *first_entry(const ct_assets *assets, int id, int section) {
    const ct_skill_id *entries = assets->skill_ids.items;
    for (int i = 0; i < assets->skill_ids.count; i++) {
        if (entries[i].id == id && entries[i].section == section) return &entries[i];
    }
    return NULL;
}

const char *ct_assets_action_suffix(ct_assets *assets, int id, int section) {
    ct_assets_enter(assets);
    const ct_skill_id *entry = ct_skill_ids_read(assets) ? first_entry(assets, id, section) : NULL;
    const char *suffix = entry && entry->suffix ? ct_assets_keep_text(assets, entry->suffix) : NULL;
    ct_assets_leave(assets);
    return suffix ? suffix : "";
}

ct_source *ct_skill_id_find(ct_assets *assets, int id, int section, ct_error *error) {
    if (!ct_skill_ids_read(assets)) {
        ct_fail_memory(error);
        return NULL;
    }
    const ct_skill_id *entry = first_entry(assets, id, section);
    if (entry) return find_entry(assets, entry, error);
    if (section == 0) {
        ct_fail(error, CT_ERROR_NOT_FOUND, "no skill has the id %d; add it to %s", id, JSON_TABLE);
    } else {
        ct_fail(error, CT_ERROR_NOT_FOUND, "skill %d has no section %d in %s or %s", id, section,
                JSON_TABLE, SECTION_TABLE);
    }
    return NULL;
}

static bool reads(const ct_file *file) {
    return ct_is_skill_table(file->name);
}

/* `lines` has the line of each id that has come so far. */
static void check_entry(ct_load *load, const ct_skill_id *entry, ct_map *lines) {
    char id[CT_SKILL_ID_SIZE];
    ct_skill_id_name(entry->id, entry->section, id);
    uint64_t key = (uint64_t)entry->id * (LAST_SECTION + 1) + (uint64_t)entry->section + 1;
    int earlier = ct_map_get(lines, key);
    if (earlier >= 0) {
        ct_warn(&load->reporter, CT_ERROR_INVALID, entry->table, entry->line,
                "skill %s is already given on line %d, so this entry is ignored", id, earlier);
        return;
    }
    if (!ct_map_set(lines, key, entry->line)) load->out_of_memory = true;
    if (entry->effect) {
        ct_warn(&load->reporter, CT_ERROR_INVALID, entry->table, entry->line, NAMES_AN_EFFECT,
                entry->id, entry->effect);
    }
    ct_load_definition(load, &(ct_link){CT_ASSET_SKILL, entry->folder, entry->path, .part = id,
                                        .line = entry->line});
}

static ct_result load_table(ct_load *load) {
    ct_array ids = CT_ARRAY_OF(ct_skill_id, &load->assets->def.allocator);
    ct_map lines = {.allocator = ids.allocator};
    ct_result result =
        read_table(table_of(load->file.name), &load->file, &load->scratch, &ids, load->error);
    for (int i = 0; i < ids.count && result == CT_OK; i++) {
        check_entry(load, ct_array_at(&ids, i), &lines);
    }
    ct_map_free(&lines);
    ct_array_free(&ids);
    return result;
}

const ct_loader ct_skill_table_loader = {CT_ASSET_DATA, .reads = reads, .load = load_table};
