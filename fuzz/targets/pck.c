/* Archives: each is read, packed again, read back and mounted. The seeds hold index records and
 * files that are not deflated, so no checksum stands between a mutation and the reader. */
#include "base/array.h"
#include "harness/checks.h"
#include "harness/play.h"
#include "harness/scratch.h"
#include "targets/targets.h"

#include <string.h>

enum { MOST_ENTRIES = 8 };

typedef struct packed_file {
    const char *path;
    ct_buffer content;
} packed_file;

static ct_pck *open_archive(const char *path, ct_error *error) {
    return ct_pck_open(path, &(ct_pck_options){.allocator = fuzz_allocator()}, error);
}

static bool store(void *user, int part, uint32_t offset, const void *bytes, size_t size) {
    ct_array *stored = user;
    size_t had = (size_t)stored->count;
    if (part > 0 || (offset + size > had && !ct_array_add(stored, offset + size - had))) {
        return false;
    }
    if (size > 0) memcpy((char *)stored->items + offset, bytes, size);
    return true;
}

static void read_back(fuzz_bytes archive, const packed_file *files, int count) {
    ct_error error = {0};
    ct_pck *pck = open_archive(fuzz_scratch_write("copy.pck", archive), &error);
    fuzz_require(pck, "what was packed can be opened", error.message);
    for (const packed_file *file = files; file < files + count; file++) {
        ct_buffer content = {0};
        ct_result result = ct_pck_read(pck, ct_pck_find(pck, file->path), &content, &error);
        fuzz_require(result == CT_OK && content.size == file->content.size &&
                         memcmp(content.bytes, file->content.bytes, content.size) == 0,
                     "what was packed comes back", file->path);
        ct_buffer_free(&content);
    }
    ct_pck_close(pck);
}

static void pack_again(const ct_pck *pck) {
    ct_pck_info info = ct_pck_get_info(pck);
    ct_array stored = CT_ARRAY_OF(char, NULL);
    ct_error error = {0};
    ct_pck_writer *writer = ct_pck_writer_create(&(ct_pck_writer_def){.write = store,
                                                                      .user = &stored,
                                                                      .keys = info.keys,
                                                                      .version = info.version,
                                                                      .scrambled = info.scrambled},
                                                 &error);
    fuzz_require(writer, "an archive's settings can be written", error.message);
    packed_file files[MOST_ENTRIES];
    int count = 0;
    for (int i = 0; i < info.entry_count && i < MOST_ENTRIES; i++) {
        packed_file file = {.path = ct_pck_get_entry(pck, i).path};
        if (ct_pck_read(pck, i, &file.content, &error) == CT_OK &&
            ct_pck_writer_add(writer, file.path, file.content.bytes, file.content.size, &error) ==
                CT_OK) {
            files[count++] = file;
        } else {
            fuzz_require_explained(&error);
            ct_buffer_free(&file.content);
        }
    }
    fuzz_require(ct_pck_writer_finish(writer, &error) == CT_OK, "an archive can be finished",
                 error.message);
    ct_pck_writer_destroy(writer);
    read_back((fuzz_bytes){stored.items, (size_t)stored.count}, files, count);
    for (int i = 0; i < count; i++) ct_buffer_free(&files[i].content);
    ct_array_free(&stored);
}

static void play_listed(void *assets, const char *name) {
    fuzz_play_file(assets, name);
}

static void mount_archive(const char *path) {
    ct_error error = {0};
    ct_assets *assets = ct_assets_create(
        &(ct_assets_def){.allocator = fuzz_allocator(), .reporter = fuzz_reporter()}, &error);
    fuzz_require(assets && ct_assets_mount(assets, path, &error) == CT_OK,
                 "an archive that opens can be mounted", error.message);
    ct_assets_list(assets, NULL, play_listed, assets, NULL);
    ct_assets_destroy(assets);
}

bool fuzz_pck(fuzz_bytes input) {
    ct_error error = {0};
    const char *path = fuzz_scratch_write("gfx.pck", input);
    ct_pck *pck = open_archive(path, &error);
    if (!pck) {
        fuzz_require_explained(&error);
        return false;
    }
    mount_archive(path);
    pack_again(pck);
    ct_pck_close(pck);
    return true;
}
