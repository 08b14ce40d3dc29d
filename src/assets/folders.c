#include "assets/folders.h"

#include "assets/path.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/name.h"
#include "formats/gbk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_SIZE = 1024,
    DEEPEST = 64,
    /* Names that differ only in case and link back to their folder would double the search at
     * every level. */
    MOST_TRIES = 1024
};

typedef struct entry {
    const char *name, *real; /* `real` is NULL until resolved */
    ct_disk_kind kind;
    bool resolved;
} entry;

/* One way to spell an entry. `next` leads to another entry that answers to the same. */
typedef struct spelling {
    int entry, next;
} spelling;

typedef struct listing {
    int first, count;
    const ct_error *fault;
    const char *real; /* NULL once it is out of date */
    uint64_t stamp;
} listing;

ct_folders ct_folders_of(const ct_allocator *allocator) {
    return (ct_folders){.arena = ct_arena_of(allocator),
                        .entries = CT_ARRAY_OF(entry, allocator),
                        .spellings = CT_ARRAY_OF(spelling, allocator),
                        .listings = CT_ARRAY_OF(listing, allocator),
                        .spelling_by_name = {.allocator = allocator},
                        .listing_by_path = {.allocator = allocator}};
}

void ct_folders_free(ct_folders *folders) {
    ct_arena_free(&folders->arena);
    ct_array_free(&folders->entries);
    ct_array_free(&folders->spellings);
    ct_array_free(&folders->listings);
    ct_map_free(&folders->spelling_by_name);
    ct_map_free(&folders->listing_by_path);
}

void ct_name_to_utf8(const char *name, char *out, size_t capacity) {
    size_t used = 0;
    do {
        size_t length = strcspn(name, "/");
        length += name[length] == '/';
        used += ct_is_utf8(name, length)
                    ? (size_t)snprintf(out + used, capacity - used, "%.*s", (int)length, name)
                    : ct_gbk_to_utf8(name, length, out + used, capacity - used);
        name += length;
    } while (*name && used < capacity);
}

static bool held(ct_folders *folders, bool succeeded) {
    if (!succeeded) folders->out_of_memory = true;
    return succeeded;
}

static uint64_t name_key(int listing_index, const char *name) {
    return ct_hash_number(ct_name_of(name), (uint64_t)listing_index) | 1;
}

static bool add_spelling(ct_folders *folders, int listing_index, int index, const char *name) {
    uint64_t key = name_key(listing_index, name);
    spelling added = {index, ct_map_get(&folders->spelling_by_name, key)};
    return ct_array_append(&folders->spellings, &added, 1) &&
           ct_map_set(&folders->spelling_by_name, key, folders->spellings.count - 1);
}

/* Some GBK names are well-formed UTF-8 too, so a name answers to both of its readings. */
static bool add_spellings(ct_folders *folders, int listing_index, int index) {
    const char *name = ((const entry *)ct_array_at(&folders->entries, index))->name;
    char decoded[NAME_SIZE];
    ct_gbk_to_utf8(name, strlen(name), decoded, sizeof decoded);
    return add_spelling(folders, listing_index, index, name) &&
           (strcmp(name, decoded) == 0 || add_spelling(folders, listing_index, index, decoded));
}

static bool add_entry(void *user, const char *name) {
    ct_folders *folders = user;
    entry added = {.name = ct_arena_text(&folders->arena, name, strlen(name))};
    return held(folders, added.name && ct_array_append(&folders->entries, &added, 1));
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

/* The index of the folder's listing; -1 if memory runs out. */
static int list(ct_folders *folders, const char *real) {
    uint64_t key = ct_hash_text(0, real) | 1;
    int index = ct_map_get(&folders->listing_by_path, key);
    if (index >= 0 && ((const listing *)ct_array_at(&folders->listings, index))->real) return index;

    listing added = {.first = folders->entries.count,
                     .real = ct_arena_text(&folders->arena, real, strlen(real)),
                     .stamp = ct_disk_stamp(real)};
    held(folders, added.real != NULL);
    ct_error error = {0};
    if (ct_disk_list(real, add_entry, folders, &error) != CT_OK) {
        added.fault = ct_arena_copy(&folders->arena, &error, 1, sizeof error);
        held(folders, added.fault != NULL);
    }
    added.count = folders->entries.count - added.first;
    if (added.count > 1) {
        qsort(ct_array_at(&folders->entries, added.first), (size_t)added.count, sizeof(entry),
              by_name);
    }
    index = folders->listings.count;
    bool whole = !folders->out_of_memory && ct_array_append(&folders->listings, &added, 1);
    for (int i = added.count - 1; i >= 0 && whole; i--) {
        whole = add_spellings(folders, index, added.first + i);
    }
    return held(folders, whole && ct_map_set(&folders->listing_by_path, key, index)) ? index : -1;
}

bool ct_folders_refresh(ct_folders *folders) {
    bool changed = false;
    for (int i = 0; i < folders->listings.count; i++) {
        listing *listed = ct_array_at(&folders->listings, i);
        if (!listed->real || ct_disk_stamp(listed->real) == listed->stamp) continue;
        listed->real = NULL;
        changed = true;
    }
    return changed;
}

static entry resolve(ct_folders *folders, const char *folder, int index) {
    entry *found = ct_array_at(&folders->entries, index);
    char path[CT_PATH_SIZE];
    char real[CT_PATH_SIZE];
    if (found->resolved || !ct_path_join(path, folder, found->name)) return *found;
    ct_disk_kind kind = ct_disk_resolve(path, real);
    if (kind == CT_DISK_FILE || kind == CT_DISK_FOLDER) {
        found->real = ct_arena_text(&folders->arena, real, strlen(real));
        if (!held(folders, found->real != NULL)) return *found;
    }
    found->kind = kind;
    found->resolved = true;
    return *found;
}

/* Puts an entry's name after the first `length` bytes of the match's path. */
static bool extend(ct_folder_match *match, size_t length, const entry *step) {
    if (length + NAME_SIZE + 1 > sizeof match->path) return false;
    if (length > 0) match->path[length++] = '/';
    ct_name_to_utf8(step->name, match->path + length, NAME_SIZE);
    match->real = step->real;
    return true;
}

static int first_spelling(ct_folders *folders, const char *folder, const char *path) {
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, "/"), path);
    int listing_index = list(folders, folder);
    if (listing_index < 0) return -1;
    return ct_map_get(&folders->spelling_by_name, name_key(listing_index, name));
}

static bool descend(ct_folders *folders, const char *folder, const char *path, ct_disk_kind kind,
                    int depth, int *tries, ct_folder_match *match) {
    const char *rest = strchr(path, '/');
    size_t length = strlen(match->path);
    int next = depth <= DEEPEST ? first_spelling(folders, folder, path) : -1;
    while (next >= 0 && ++*tries <= MOST_TRIES) {
        spelling option = *(const spelling *)ct_array_at(&folders->spellings, next);
        entry step = resolve(folders, folder, option.entry);
        if (step.kind == (rest ? CT_DISK_FOLDER : kind) && extend(match, length, &step) &&
            (!rest || descend(folders, step.real, rest + 1, kind, depth + 1, tries, match))) {
            return true;
        }
        next = option.next;
    }
    return false;
}

bool ct_folders_find(ct_folders *folders, const char *root, const char *path, ct_disk_kind kind,
                     ct_folder_match *match) {
    int tries = 0;
    folders->out_of_memory = false;
    match->path[0] = '\0';
    return descend(folders, root, path, kind, 0, &tries, match);
}

typedef struct walk {
    ct_folders *folders;
    const ct_folder_visitor *visitor;
    ct_map visited;
    ct_folder_match match;
    char raw[CT_PATH_SIZE];
    bool out_of_memory;
} walk;

static void walk_folder(walk *w, const char *folder, int depth) {
    static const ct_error too_deep = {CT_ERROR_LIMIT, .cause = "folders nest more than 64 deep"};
    int index = list(w->folders, folder);
    if (index >= 0 && ct_map_get(&w->visited, (uint64_t)index + 1) >= 0) return;
    if (index < 0 || !ct_map_set(&w->visited, (uint64_t)index + 1, 1)) {
        w->out_of_memory = true;
        return;
    }
    listing listed = *(const listing *)ct_array_at(&w->folders->listings, index);
    if (listed.fault || depth > DEEPEST) {
        w->visitor->fault(w->visitor->user, w->match.path, listed.fault ? listed.fault : &too_deep);
        return;
    }
    size_t length = strlen(w->match.path);
    size_t raw_length = strlen(w->raw);
    for (int i = 0; i < listed.count && !w->out_of_memory; i++) {
        entry step = resolve(w->folders, folder, listed.first + i);
        w->out_of_memory = w->folders->out_of_memory;
        if (!step.real || !extend(&w->match, length, &step)) continue;
        snprintf(w->raw + raw_length, sizeof w->raw - raw_length, "%s%s", depth ? "/" : "",
                 step.name);
        if (step.kind == CT_DISK_FILE) {
            w->visitor->file(w->visitor->user, &w->match);
        } else if (step.name[0] != '.') {
            walk_folder(w, step.real, depth + 1);
        }
    }
}

void ct_folders_walk(ct_folders *folders, const char *root, const ct_folder_visitor *visitor) {
    walk w = {folders, visitor, .visited = {.allocator = folders->entries.allocator}};
    w.match.raw = w.raw;
    folders->out_of_memory = false;
    walk_folder(&w, root, 0);
    folders->out_of_memory = w.out_of_memory;
    ct_map_free(&w.visited);
}
