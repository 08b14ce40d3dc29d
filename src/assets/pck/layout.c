#include "assets/pck/layout.h"

#include "assets/path.h"
#include "base/memory.h"
#include "base/name.h"

#include <stdio.h>
#include <string.h>

#define SCRAMBLING_KEY 0x739802ABU
enum { HOT_DANCE_PARTY = 111 };

static const ct_pck_layout layouts[] = {
    {21, 0x00020001, 0, 280, 276, 4, 260},
    {22, 0x00020002, 12, 280, 276, 4, 260},
    {23, 0x00020003, 16, 288, 288, 8, 264},
};

const ct_pck_layout *ct_pck_layout_of(uint32_t version) {
    for (const ct_pck_layout *each = layouts; each < layouts + CT_COUNT_OF(layouts); each++) {
        if (version == (uint32_t)each->version || version == each->stored_version) return each;
    }
    return NULL;
}

ct_pck_keys ct_pck_keys_of_game(int game) {
    uint32_t n = (uint32_t)game;
    if (game == HOT_DANCE_PARTY) {
        return (ct_pck_keys){{0xAB12908F, 0xB3231902}, {0x2A63810E, 0x18734563}};
    }
    return (ct_pck_keys){{0xFDFDFEEE + n * 0x072341F2, 0xF00DBEEF + n * 0x01237A73},
                         {0xA8937462 + n * 0x0AB2321F, 0x59374231 + n * 0x0987A223}};
}

bool ct_pck_has_keys(const ct_pck_keys *keys) {
    return keys->guards[0] || keys->guards[1] || keys->keys[0] || keys->keys[1];
}

uint64_t ct_pck_offset_key(const ct_pck_layout *layout, const ct_pck_keys *keys) {
    bool extends = layout->offset_size == 8 && keys->keys[0] >> 31;
    return (extends ? 0xFFFFFFFF00000000 : 0) | keys->keys[0];
}

/* Undoing swaps the halves of each big-endian word and then applies the key; doing, the reverse. */
void ct_pck_scramble(unsigned char *bytes, size_t size, bool undo) {
    uint32_t key = (uint32_t)size + SCRAMBLING_KEY;
    if (!undo) key = key << 16 | key >> 16;
    for (unsigned char *at = bytes; size >= 4; size -= 4, at += 4) {
        const unsigned char swapped[] = {at[2], at[3], at[0], at[1]};
        for (int i = 0; i < 4; i++) at[i] = swapped[i] ^ (unsigned char)(key >> (24 - 8 * i));
    }
}

bool ct_pck_part_name(const char *path, int part, char *name, size_t capacity) {
    size_t stem = strlen(path) - (ct_path_ends_with(path, ".pck") ? strlen(".pck") : 0);
    const char *extension = part == 0 ? path + stem : strcmp(path + stem, ".PCK") ? ".pkx" : ".PKX";
    /* With no digits asked for, 0 prints as nothing. */
    return (size_t)snprintf(name, capacity, "%.*s%s%.0d", (int)stem, path, extension,
                            part > 1 ? part - 1 : 0) < capacity;
}

void ct_pck_normalise(char *path) {
    char *end = path;
    for (const char *at = path; *at; at++) {
        bool slash = *at == '/' || *at == '\\';
        if (!slash || end == path || end[-1] != '/') *end++ = (char)(slash ? '/' : *at);
    }
    while (end > path && end[-1] == ' ') end--;
    *end = '\0';
    if (path[0] == '.' && path[1] == '/') memmove(path, path + 2, (size_t)(end - path) - 1);
}

/* Windows takes ".. " for "..", and a colon for a drive or a stream. */
bool ct_pck_escapes(const char *path) {
    if (strchr(path, ':')) return true;
    for (;; path++) {
        size_t length = strcspn(path, "/");
        if (strspn(path, ". ") == length) return true;
        path += length;
        if (!*path) return false;
    }
}

ct_pck_paths ct_pck_paths_of(const ct_allocator *allocator) {
    return (ct_pck_paths){CT_ARRAY_OF(const char *, allocator), {.allocator = allocator}};
}

void ct_pck_paths_free(ct_pck_paths *paths) {
    ct_array_free(&paths->paths);
    ct_map_free(&paths->numbers);
}

/* The path's number, or -1 and the key where it belongs. */
static int probe(const ct_pck_paths *paths, const char *path, uint64_t *key) {
    const char *const *known = paths->paths.items;
    for (*key = ct_name_of(path) | 1;; *key += 2) {
        int number = ct_map_get(&paths->numbers, *key);
        if (number < 0 || ct_names_equal(known[number], path)) return number;
    }
}

int ct_pck_paths_find(const ct_pck_paths *paths, const char *path) {
    uint64_t key;
    return probe(paths, path, &key);
}

int ct_pck_paths_find_spelled(const ct_pck_paths *paths, const char *path) {
    char wanted[CT_PATH_SIZE];
    if (!path || !ct_path_join(wanted, "", path)) return -1;
    ct_pck_normalise(wanted);
    return ct_pck_paths_find(paths, wanted);
}

int ct_pck_paths_add(ct_pck_paths *paths, const char *path) {
    uint64_t key;
    int number = probe(paths, path, &key);
    if (number < 0) {
        number = paths->paths.count;
        if (!ct_array_reserve(&paths->paths, 1) || !ct_map_set(&paths->numbers, key, number)) {
            return -1;
        }
        paths->paths.count++;
    }
    ((const char **)paths->paths.items)[number] = path;
    return number;
}

static void *allocate(void *allocator, unsigned count, unsigned size) {
    return ct_allocate(allocator, count, size);
}

static void release(void *allocator, void *block) {
    ct_release(allocator, block);
}

z_stream ct_pck_stream_of(const ct_allocator *allocator) {
    return (z_stream){.zalloc = allocate, .zfree = release, .opaque = (void *)allocator};
}
