/* Opening an archive's parts, and reading its files. */
#include "assets/pck/reader.h"

#include "assets/folders.h"
#include "assets/path.h"
#include "base/error.h"
#include "base/memory.h"

#include <string.h>

/* Deflate cannot shrink anything by more than this. */
enum { GREATEST_RATIO = 1032 };

static ct_result open_parts(ct_pck *pck, const char *path, ct_error *error) {
    for (int i = 0; i < CT_MAX_PCK_PARTS; i++) {
        char name[CT_PATH_SIZE];
        char real[CT_PATH_SIZE];
        if (!ct_pck_part_name(path, i, name, sizeof name)) break;
        if (i > 0 && ct_disk_resolve(name, real) != CT_DISK_FILE) break;
        ct_result result = ct_disk_open(name, &pck->parts[i], error);
        if (result != CT_OK) {
            ct_name_to_utf8(name, real, sizeof real);
            ct_error_locate(error, real, 0);
            return result;
        }
        pck->info.part_count++;
        pck->info.size += pck->parts[i].size;
    }
    return CT_OK;
}

ct_pck *ct_pck_open(const char *path, const ct_pck_options *options, ct_error *error) {
    ct_pck *pck = ct_allocate(options ? &options->allocator : NULL, 1, sizeof *pck);
    if (!pck) {
        ct_fail_memory(error);
        return NULL;
    }
    atomic_init(&pck->references, 1);
    if (options) pck->options = *options;
    if (!pck->options.max_file_size) pck->options.max_file_size = CT_PCK_PART_SIZE;
    pck->arena = ct_arena_of(&pck->options.allocator);
    pck->paths = ct_pck_paths_of(&pck->options.allocator);
    pck->places = CT_ARRAY_OF(ct_pck_place, &pck->options.allocator);

    char name[CT_PATH_SIZE];
    path = path ? path : "";
    ct_name_to_utf8(path, name, sizeof name);
    pck->name = ct_arena_text(&pck->arena, name, strlen(name));
    ct_result result = pck->name ? open_parts(pck, path, error) : ct_fail_memory(error);
    if (result == CT_OK) result = ct_pck_read_trailer(pck, error);
    if (result == CT_OK) result = ct_pck_read_index(pck, error);
    if (result == CT_OK) return pck;
    ct_error_locate(error, name, 0);
    ct_pck_close(pck);
    return NULL;
}

ct_pck *ct_pck_retain(ct_pck *pck) {
    if (pck) atomic_fetch_add(&pck->references, 1);
    return pck;
}

void ct_pck_close(ct_pck *pck) {
    if (!pck || atomic_fetch_sub(&pck->references, 1) > 1) return;
    for (int i = 0; i < pck->info.part_count; i++) ct_disk_close(&pck->parts[i]);
    ct_array_free(&pck->places);
    ct_pck_paths_free(&pck->paths);
    ct_arena_free(&pck->arena);
    ct_allocator allocator = pck->options.allocator;
    ct_release(&allocator, pck);
}

ct_pck_info ct_pck_get_info(const ct_pck *pck) {
    return pck->info;
}

ct_pck_entry ct_pck_get_entry(const ct_pck *pck, int index) {
    if (index < 0 || index >= pck->info.entry_count) return (ct_pck_entry){0};
    const ct_pck_place *place = ct_array_at(&pck->places, index);
    const char *path = *(const char **)ct_array_at(&pck->paths.paths, index);
    return (ct_pck_entry){path, place->size, place->stored_size, ct_pck_escapes(path)};
}

int ct_pck_find(const ct_pck *pck, const char *path) {
    return ct_pck_paths_find_spelled(&pck->paths, path);
}

ct_result ct_pck_read_at(const ct_pck *pck, uint64_t offset, void *bytes, size_t size,
                         ct_error *error) {
    ct_result result = CT_OK;
    for (int i = 0; i < pck->info.part_count && size > 0 && result == CT_OK; i++) {
        const ct_disk_file *part = &pck->parts[i];
        if (offset >= part->size) {
            offset -= part->size;
            continue;
        }
        size_t here = part->size - offset < size ? (size_t)(part->size - offset) : size;
        result = ct_disk_read_at(part, offset, bytes, here, error);
        bytes = (char *)bytes + here;
        size -= here;
        offset = 0;
    }
    return result;
}

static ct_result read_stored(const ct_pck *pck, uint64_t offset, void *bytes, size_t size,
                             ct_error *error) {
    ct_result result = ct_pck_read_at(pck, offset, bytes, size, error);
    if (result == CT_OK && pck->info.scrambled) ct_pck_scramble(bytes, size, true);
    return result;
}

/* `bytes` has room for one more than the stated size, which is how an overrun shows. */
static ct_result expand(const ct_pck *pck, const ct_pck_place *place, const void *stored,
                        void *bytes, ct_error *error) {
    z_stream stream = ct_pck_stream_of(&pck->options.allocator);
    stream.next_in = stored;
    stream.avail_in = place->stored_size;
    stream.next_out = bytes;
    stream.avail_out = place->size + 1;
    int status = inflateInit(&stream) == Z_OK ? inflate(&stream, Z_FINISH) : Z_MEM_ERROR;
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) return ct_fail_memory(error);
    if (stream.total_out > place->size) {
        return ct_fail(error, CT_ERROR_INVALID, "inflates past its stated size of %ju bytes",
                       (uintmax_t)place->size);
    }
    if (status != Z_STREAM_END) return ct_fail(error, CT_ERROR_INVALID, "its data is damaged");
    if (stream.total_out == place->size) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID, "inflates to %ju bytes, not its stated size of %ju",
                   (uintmax_t)stream.total_out, (uintmax_t)place->size);
}

static size_t span_of(const ct_pck_place *place) {
    return place->stored_size < place->size ? place->stored_size : place->size;
}

bool ct_pck_lies_within(const ct_pck *pck, const ct_pck_place *place) {
    size_t span = span_of(place);
    return span == 0 || (place->offset <= pck->index_end && span <= pck->index_end - place->offset);
}

static ct_result read_place(const ct_pck *pck, const ct_pck_place *place, bool inflates,
                            void **bytes, ct_error *error) {
    const ct_allocator *allocator = &pck->options.allocator;
    size_t span = span_of(place);
    if (!ct_pck_lies_within(pck, place)) {
        return ct_fail(error, CT_ERROR_INVALID, "its stated %zu bytes run past the archive's end",
                       span);
    }
    if (inflates && (place->size / GREATEST_RATIO > span || place->size > CT_PCK_PART_SIZE)) {
        return ct_fail(error, CT_ERROR_INVALID, "cannot have its stated size of %ju bytes in %zu",
                       (uintmax_t)place->size, span);
    }
    size_t size = inflates ? place->size : span;
    ct_result result = ct_disk_make_room(size, pck->options.max_file_size, allocator, bytes, error);
    if (result != CT_OK) return result;
    if (size == span) return read_stored(pck, place->offset, *bytes, span, error);

    void *stored = ct_allocate(allocator, span + 1, 1);
    result = stored ? read_stored(pck, place->offset, stored, span, error) : ct_fail_memory(error);
    if (result == CT_OK) result = expand(pck, place, stored, *bytes, error);
    ct_release(allocator, stored);
    return result;
}

static ct_result read_entry(const ct_pck *pck, int index, bool inflates, ct_buffer *out,
                            ct_error *error) {
    *out = (ct_buffer){0};
    ct_pck_entry entry = ct_pck_get_entry(pck, index);
    if (!entry.path) return ct_fail_at(error, CT_ERROR_NOT_FOUND, pck->name, 0, "no such entry");
    const ct_pck_place *place = ct_array_at(&pck->places, index);
    void *bytes = NULL;
    ct_result result = read_place(pck, place, inflates, &bytes, error);
    if (result == CT_OK) {
        *out = (ct_buffer){bytes, inflates ? entry.size : span_of(place), pck->options.allocator};
        return CT_OK;
    }
    char name[CT_PATH_SIZE];
    ct_path_join(name, pck->name, entry.path);
    ct_error_locate(error, name, 0);
    ct_release(&pck->options.allocator, bytes);
    return result;
}

ct_result ct_pck_read(const ct_pck *pck, int index, ct_buffer *out, ct_error *error) {
    return read_entry(pck, index, true, out, error);
}

ct_result ct_pck_read_stored(const ct_pck *pck, int index, ct_buffer *out, ct_error *error) {
    return read_entry(pck, index, false, out, error);
}
