#include "assets/folders.h"
#include "assets/path.h"
#include "assets/pck/reader.h"
#include "base/error.h"
#include "base/memory.h"
#include "formats/gbk.h"

#include <string.h>

enum { DEFAULT_VERSION = 22, SMALLEST_PART = 16 };

struct ct_pck_writer {
    ct_pck_writer_def def; /* with every default filled in */
    const ct_pck_layout *layout;
    ct_arena arena;
    ct_pck_paths paths;
    ct_array index, packed; /* of bytes */
    z_stream files, records;
    uint64_t size;
    bool closed; /* finished, or spoiled by a failed write */
};

static ct_result write_at(ct_pck_writer *writer, uint64_t offset, const void *bytes, size_t size,
                          ct_error *error) {
    const ct_pck_writer_def *def = &writer->def;
    bool wide = writer->layout->offset_size == 8;
    uint64_t limit = (uint64_t)def->part_size * (wide ? CT_MAX_PCK_PARTS : 2);
    if (offset + size > limit) {
        return ct_fail(error, CT_ERROR_LIMIT,
                       "an archive of version 2.%d holds at most %ju bytes%s", def->version % 10,
                       (uintmax_t)limit, wide ? "" : "; use version 2.3");
    }
    for (size_t done = 0, here = 0; done < size; done += here) {
        uint32_t within = (uint32_t)((offset + done) % def->part_size);
        here = def->part_size - within < size - done ? def->part_size - within : size - done;
        if (!def->write(def->user, (int)((offset + done) / def->part_size), within,
                        (const char *)bytes + done, here)) {
            writer->closed = true;
            return ct_fail(error, CT_ERROR_IO, "the archive could not be written");
        }
    }
    return CT_OK;
}

static ct_result append(ct_pck_writer *writer, const void *bytes, size_t size, ct_error *error) {
    static const unsigned char no_lead[SMALLEST_PART] = {0};
    ct_result result = CT_OK;
    if (writer->size == 0) result = write_at(writer, 0, no_lead, writer->layout->lead_size, error);
    if (writer->size == 0 && result == CT_OK) writer->size = writer->layout->lead_size;
    if (result == CT_OK) result = write_at(writer, writer->size, bytes, size, error);
    if (result == CT_OK) writer->size += size;
    return result;
}

ct_pck_writer *ct_pck_writer_create(const ct_pck_writer_def *def, ct_error *error) {
    const ct_pck_layout *layout =
        def ? ct_pck_layout_of(def->version ? (uint32_t)def->version : DEFAULT_VERSION) : NULL;
    if (!layout || !def->write || def->part_size > CT_PCK_PART_SIZE ||
        (def->part_size > 0 && def->part_size < SMALLEST_PART)) {
        ct_fail(error, CT_ERROR_INVALID,
                "a writer needs `write`, a version from 21 to 23 and parts of 16 bytes to 2 GiB");
        return NULL;
    }
    ct_pck_writer *writer = ct_allocate(&def->allocator, 1, sizeof *writer);
    if (writer) {
        const ct_allocator *allocator = &writer->def.allocator;
        writer->def = *def;
        writer->def.version = layout->version;
        if (!def->part_size) writer->def.part_size = CT_PCK_PART_SIZE;
        if (!ct_pck_has_keys(&def->keys)) writer->def.keys = ct_pck_keys_of_game(0);
        writer->layout = layout;
        writer->arena = ct_arena_of(allocator);
        writer->paths = ct_pck_paths_of(allocator);
        writer->index = writer->packed = CT_ARRAY_OF(unsigned char, allocator);
        writer->files = writer->records = ct_pck_stream_of(allocator);
        /* Resetting a stream clears its tables, so the one for records has the smallest. */
        if (deflateInit(&writer->files, Z_DEFAULT_COMPRESSION) == Z_OK &&
            deflateInit2(&writer->records, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, 2,
                         Z_DEFAULT_STRATEGY) == Z_OK) {
            return writer;
        }
    }
    ct_pck_writer_destroy(writer);
    ct_fail_memory(error);
    return NULL;
}

void ct_pck_writer_destroy(ct_pck_writer *writer) {
    if (!writer) return;
    deflateEnd(&writer->files);
    deflateEnd(&writer->records);
    ct_array_free(&writer->index);
    ct_array_free(&writer->packed);
    ct_pck_paths_free(&writer->paths);
    ct_arena_free(&writer->arena);
    ct_allocator allocator = writer->def.allocator;
    ct_release(&allocator, writer);
}

/* Writes the bytes deflated if that is shorter, as readers tell the two apart by size. */
static size_t pack(z_stream *stream, const void *bytes, size_t size, unsigned char *out) {
    if (size == 0) return 0;
    if (stream) {
        deflateReset(stream);
        stream->next_in = bytes;
        stream->avail_in = (uInt)size;
        stream->next_out = out;
        stream->avail_out = (uInt)size - 1;
        if (deflate(stream, Z_FINISH) == Z_STREAM_END) return stream->total_out;
    }
    memcpy(out, bytes, size);
    return size;
}

/* A name that is not UTF-8 is taken to be GBK already, as on a disk that an old tool wrote. */
static const char *encode_path(const char *path, char stored[CT_PCK_NAME_BYTES]) {
    size_t used = 0;
    for (size_t length = 0; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/");
        char name[CT_PATH_SIZE];
        if (length >= sizeof name) return "is longer than an archive's 259 bytes";
        size_t size = ct_utf8_to_gbk(path, length, name, sizeof name);
        if (size == CT_NOT_GBK) {
            if (ct_is_utf8(path, length) && !ct_is_utf8_and_gbk(path, length))
                return "has a character that GBK lacks";
            memcpy(name, path, size = length);
        }
        if (path[length]) name[size++] = '\\';
        if (used + size >= CT_PCK_NAME_BYTES) return "is longer than an archive's 259 bytes";
        memcpy(stored + used, name, size);
        used += size;
    }
    return NULL;
}

static int count_slashes(const char *path) {
    int count = 0;
    for (; *path; path++) count += *path == '/' || *path == '\\';
    return count;
}

/* Puts the path in the record, and gives it as a reader will see it. */
static ct_result admit(ct_pck_writer *writer, const char *path, bool may_escape,
                       unsigned char *record, char seen[CT_PCK_PATH_SIZE], ct_error *error) {
    char given[CT_PATH_SIZE];
    ct_name_to_utf8(path, given, sizeof given);
    const char *fault = encode_path(path, (char *)record);
    ct_gbk_to_utf8((const char *)record, strlen((const char *)record), seen, CT_PCK_PATH_SIZE);
    if (!fault && count_slashes(seen) != count_slashes(given)) {
        fault = "has half a GBK character before a slash";
    }
    ct_pck_normalise(seen);
    if (!fault && !may_escape && ct_pck_escapes(seen))
        fault = "has a colon, or leads out of its folder";
    if (!fault && ct_pck_paths_find(&writer->paths, seen) >= 0) {
        fault = "is in the archive already, where letter case does not count";
    }
    if (fault) return ct_fail_at(error, CT_ERROR_INVALID, given, 0, "the path %s", fault);
    if (writer->paths.paths.count < CT_PCK_MOST_ENTRIES) return CT_OK;
    return ct_fail(error, CT_ERROR_LIMIT, "an archive holds at most %d files", CT_PCK_MOST_ENTRIES);
}

static bool add_record(ct_pck_writer *writer, const char *path, const unsigned char *record) {
    unsigned char stored[8 + CT_PCK_LARGEST_RECORD];
    const uint32_t *keys = writer->def.keys.keys;
    size_t size = pack(&writer->records, record, writer->layout->record_size, stored + 8);
    ct_pck_put(stored, 4, size ^ keys[0]);
    ct_pck_put(stored + 4, 4, size ^ keys[0] ^ keys[1]);
    const char *kept = ct_arena_text(&writer->arena, path, strlen(path));
    return kept && ct_array_reserve(&writer->index, sizeof stored) &&
           ct_pck_paths_add(&writer->paths, kept) >= 0 &&
           ct_array_append(&writer->index, stored, 8 + size);
}

static ct_result expect_open(const ct_pck_writer *writer, ct_error *error) {
    if (!writer->closed) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID, "the archive is finished, or a write has failed");
}

/* Scrambles `packed` in place, if the archive is scrambled. */
static ct_result store(ct_pck_writer *writer, const char *path, unsigned char *record,
                       unsigned char *packed, size_t stored, size_t size, ct_error *error) {
    if (writer->def.scrambled) ct_pck_scramble(packed, stored, false);
    ct_result result = append(writer, packed, stored, error);
    if (result != CT_OK) return result;

    const ct_pck_layout *layout = writer->layout;
    unsigned char *sizes = record + layout->offset_at + layout->offset_size;
    ct_pck_put(record + layout->offset_at, layout->offset_size, writer->size - stored);
    ct_pck_put(sizes, 4, size);
    ct_pck_put(sizes + 4, 4, stored);
    return add_record(writer, path, record) ? CT_OK : ct_fail_memory(error);
}

ct_result ct_pck_writer_add(ct_pck_writer *writer, const char *path, const void *bytes, size_t size,
                            ct_error *error) {
    unsigned char record[CT_PCK_LARGEST_RECORD] = {0};
    char seen[CT_PCK_PATH_SIZE];
    ct_result result = expect_open(writer, error);
    if (result == CT_OK) result = admit(writer, path ? path : "", false, record, seen, error);
    if (result != CT_OK) return result;
    if (size > CT_PCK_PART_SIZE) {
        return ct_fail_at(error, CT_ERROR_LIMIT, seen, 0, "is above an archive's 2 GiB for a file");
    }
    if (!ct_array_reserve(&writer->packed, size + 1)) return ct_fail_memory(error);
    unsigned char *packed = writer->packed.items;
    size_t stored = pack(writer->def.uncompressed ? NULL : &writer->files, bytes, size, packed);
    return store(writer, seen, record, packed, stored, size, error);
}

ct_result ct_pck_writer_copy(ct_pck_writer *writer, const ct_pck *pck, int index, ct_error *error) {
    unsigned char record[CT_PCK_LARGEST_RECORD] = {0};
    char seen[CT_PCK_PATH_SIZE];
    ct_pck_entry entry = ct_pck_get_entry(pck, index);
    ct_buffer stored = {0};
    ct_result result = expect_open(writer, error);
    if (result == CT_OK) result = ct_pck_read_stored(pck, index, &stored, error);
    if (result == CT_OK) result = admit(writer, entry.path, true, record, seen, error);
    if (result == CT_OK) {
        result = store(writer, seen, record, (unsigned char *)stored.bytes, stored.size, entry.size,
                       error);
    }
    ct_buffer_free(&stored);
    return result;
}

bool ct_pck_writer_has(const ct_pck_writer *writer, const char *path) {
    return ct_pck_paths_find_spelled(&writer->paths, path) >= 0;
}

ct_result ct_pck_writer_finish(ct_pck_writer *writer, ct_error *error) {
    static const char description[] = "Ange" CT_PCK_SIGNATURE;
    const ct_pck_layout *layout = writer->layout;
    const ct_pck_keys *keys = &writer->def.keys;
    ct_result result = expect_open(writer, error);
    if (result != CT_OK) return result;
    writer->closed = true;
    result = append(writer, writer->index.items, (size_t)writer->index.count, error);

    unsigned char trailer[CT_PCK_LARGEST_TRAILER] = {0};
    unsigned char *flags = trailer + 8 + layout->offset_size;
    ct_pck_put(trailer, 4, keys->guards[0]);
    ct_pck_put(trailer + 4, 4, layout->stored_version);
    ct_pck_put(trailer + 8, layout->offset_size,
               (writer->size - (uint64_t)writer->index.count) ^ ct_pck_offset_key(layout, keys));
    ct_pck_put(flags, 4, writer->def.scrambled ? CT_PCK_SCRAMBLED : 0);
    memcpy(flags + 4, description, sizeof description);
    ct_pck_put(flags + 4 + CT_PCK_DESCRIPTION_BYTES, 4, keys->guards[1]);
    ct_pck_put(trailer + layout->trailer_size - 8, 4, (uint64_t)writer->paths.paths.count);
    ct_pck_put(trailer + layout->trailer_size - 4, 4, layout->stored_version);
    if (result == CT_OK) result = append(writer, trailer, layout->trailer_size, error);

    unsigned char lead[SMALLEST_PART];
    ct_pck_put(lead, 4, CT_PCK_LEAD_START);
    ct_pck_put(lead + 4, layout->offset_size, writer->size);
    ct_pck_put(lead + 4 + layout->offset_size, 4, CT_PCK_LEAD_END);
    return result == CT_OK ? write_at(writer, 0, lead, layout->lead_size, error) : result;
}

typedef struct joining {
    bool (*write)(void *user, uint64_t offset, const void *bytes, size_t size);
    void *user;
} joining;

static bool write_joined(void *user, int part, uint32_t offset, const void *bytes, size_t size) {
    const joining *j = user;
    return j->write(j->user, (uint64_t)part * CT_PCK_PART_SIZE + offset, bytes, size);
}

ct_result ct_pck_join(const ct_pck *pck,
                      bool (*write)(void *user, uint64_t offset, const void *bytes, size_t size),
                      void *user, ct_error *error) {
    if (!pck || !write) return ct_fail(error, CT_ERROR_INVALID, "joining needs `pck` and `write`");
    ct_pck_writer_def def = {.write = write_joined,
                             .user = &(joining){write, user},
                             .allocator = pck->options.allocator,
                             .keys = pck->info.keys,
                             .version = pck->info.version,
                             .scrambled = pck->info.scrambled};
    ct_pck_writer *writer = ct_pck_writer_create(&def, error);
    if (!writer) return CT_ERROR_MEMORY;
    ct_pck_layout layout = *writer->layout;
    layout.lead_size = 8 + layout.offset_size;
    writer->layout = &layout;
    ct_result result = CT_OK;
    for (int i = 0; i < pck->info.entry_count && result == CT_OK; i++) {
        if (ct_pck_lies_within(pck, ct_array_at(&pck->places, i)))
            result = ct_pck_writer_copy(writer, pck, i, error);
    }
    if (result == CT_OK) result = ct_pck_writer_finish(writer, error);
    ct_pck_writer_destroy(writer);
    return result;
}

typedef struct found_file {
    const char *real, *path;
} found_file;

/* All are found before any is written, so an archive made inside the folder never holds itself. */
typedef struct gathering {
    ct_pck_writer *writer;
    const char *folder;
    ct_error *error;
    ct_result result;
    ct_array files;
} gathering;

static void gather_file(void *user, const ct_folder_match *match) {
    gathering *g = user;
    const ct_pck_writer_def *def = &g->writer->def;
    if (strncmp(ct_path_name(match->path), CT_TEMPORARY_PREFIX, strlen(CT_TEMPORARY_PREFIX)) == 0)
        return;
    if (g->result != CT_OK || (def->takes && !def->takes(def->user, match->path))) return;
    found_file file = {match->real,
                       ct_arena_text(&g->writer->arena, match->raw, strlen(match->raw))};
    if (!file.path || !ct_array_append(&g->files, &file, 1)) g->result = ct_fail_memory(g->error);
}

static void gather_fault(void *user, const char *path, const ct_error *fault) {
    gathering *g = user;
    char name[CT_PATH_SIZE];
    ct_path_join(name, g->folder, path);
    g->result = ct_fail_at(g->error, fault->code, name, 0, "%s", fault->cause);
}

static ct_result add_file(ct_pck_writer *writer, const found_file *file, ct_error *error) {
    const ct_allocator *allocator = &writer->def.allocator;
    void *bytes = NULL;
    size_t size = 0;
    ct_result result = ct_disk_read(file->real, CT_PCK_PART_SIZE, allocator, &bytes, &size, error);
    if (result != CT_OK) ct_error_locate(error, file->path, 0);
    if (result == CT_OK) result = ct_pck_writer_add(writer, file->path, bytes, size, error);
    ct_release(allocator, bytes);
    return result;
}

ct_result ct_pck_writer_add_folder(ct_pck_writer *writer, const char *folder, ct_error *error) {
    const ct_pck_writer_def *def = &writer->def;
    char real[CT_PATH_SIZE];
    if (!folder || ct_disk_resolve(folder, real) != CT_DISK_FOLDER) {
        return ct_fail_at(error, CT_ERROR_NOT_FOUND, folder, 0, "no such folder");
    }
    gathering g = {writer, folder, error, CT_OK, CT_ARRAY_OF(found_file, &def->allocator)};
    ct_folders folders = ct_folders_of(&def->allocator);
    ct_folders_walk(&folders, real, &(ct_folder_visitor){gather_file, gather_fault, &g});
    if (folders.out_of_memory) g.result = ct_fail_memory(error);
    for (int i = 0; i < g.files.count && g.result == CT_OK; i++) {
        if (def->progress) def->progress(def->user, i, g.files.count);
        g.result = add_file(writer, ct_array_at(&g.files, i), error);
    }
    ct_array_free(&g.files);
    ct_folders_free(&folders);
    return g.result;
}
