/* Finding and reading an archive's index. */
#include "assets/pck/reader.h"

#include "base/error.h"
#include "base/memory.h"
#include "formats/gbk.h"

#include <string.h>

enum {
    LAST_GAME = 999,
    FIRST_REFUSED_VERSION = 0x00010001,
    LAST_REFUSED_VERSION = 0x00010003,
    PREFIX_BYTES = 8,
    LONGEST_STORED_RECORD = 1024,
    WINDOW_BYTES = 256 << 10
};

/* A patch appends to the stream and moves the end last, so bytes may follow the end. */
static ct_result find_end(const ct_pck *pck, uint64_t *end, ct_error *error) {
    unsigned char lead[16];
    *end = pck->info.size;
    if (*end < sizeof lead) return CT_OK;
    ct_result result = ct_pck_read_at(pck, 0, lead, sizeof lead, error);
    if (result != CT_OK || ct_pck_get(lead, 4) != CT_PCK_LEAD_START) return result;
    if (ct_pck_get(lead + 8, 4) == CT_PCK_LEAD_END) {
        *end = ct_pck_get(lead + 4, 4);
    } else if (ct_pck_get(lead + 12, 4) == CT_PCK_LEAD_END) {
        *end = ct_pck_get(lead + 4, 8);
    }
    if (*end <= pck->info.size) return CT_OK;
    return ct_fail(error, CT_ERROR_INVALID,
                   "is cut off, or lacks a .pkx part: it should hold %ju bytes, and holds %ju",
                   (uintmax_t)*end, (uintmax_t)pck->info.size);
}

static ct_result choose_keys(ct_pck *pck, const uint32_t guards[2], ct_error *error) {
    const ct_pck_keys *given = &pck->options.keys;
    bool takes_given =
        ct_pck_has_keys(given) && memcmp(given->guards, guards, sizeof given->guards) == 0;
    pck->info.game = -1;
    pck->info.keys = *given;
    for (int game = 0; game <= LAST_GAME && pck->info.game < 0; game++) {
        ct_pck_keys keys = ct_pck_keys_of_game(game);
        if (memcmp(keys.guards, guards, sizeof keys.guards) != 0) continue;
        if (takes_given && memcmp(&keys, given, sizeof keys) != 0) break;
        pck->info.game = game;
        pck->info.keys = keys;
    }
    if (takes_given || pck->info.game >= 0) return CT_OK;
    return ct_fail(error, CT_ERROR_UNSUPPORTED,
                   "has the guards %08X,%08X, which are of no known game; give its keys",
                   (unsigned)guards[0], (unsigned)guards[1]);
}

static bool is_signed(const unsigned char *description) {
    size_t length = strlen(CT_PCK_SIGNATURE);
    for (size_t i = 0; i + length <= CT_PCK_DESCRIPTION_BYTES; i++) {
        if (memcmp(description + i, CT_PCK_SIGNATURE, length) == 0) return true;
    }
    return false;
}

static ct_result take_trailer(ct_pck *pck, const unsigned char *trailer, ct_error *error) {
    const ct_pck_layout *layout = pck->layout;
    const unsigned char *flags = trailer + 8 + layout->offset_size;
    const unsigned char *description = flags + 4;
    if (!is_signed(description)) {
        return ct_fail(error, CT_ERROR_INVALID, "is no .pck archive: its trailer has no signature");
    }
    const uint32_t guards[] = {(uint32_t)ct_pck_get(trailer, 4),
                               (uint32_t)ct_pck_get(description + CT_PCK_DESCRIPTION_BYTES, 4)};
    ct_result result = choose_keys(pck, guards, error);
    if (result != CT_OK) return result;

    pck->info.version = layout->version;
    pck->info.scrambled = ct_pck_get(flags, 4) & CT_PCK_SCRAMBLED;
    pck->index_start =
        ct_pck_get(trailer + 8, layout->offset_size) ^ ct_pck_offset_key(layout, &pck->info.keys);
    if (pck->index_start > pck->index_end) {
        return ct_fail(error, CT_ERROR_INVALID,
                       "its index would lie past its end: the keys are wrong, or it is damaged");
    }
    uint64_t count = ct_pck_get(trailer + layout->trailer_size - 8, 4);
    if (count > (pck->index_end - pck->index_start) / PREFIX_BYTES) {
        return ct_fail(error, CT_ERROR_INVALID, "claims %ju entries, more than its index can hold",
                       (uintmax_t)count);
    }
    if (count > CT_PCK_MOST_ENTRIES) {
        return ct_fail(error, CT_ERROR_LIMIT, "holds %ju entries; the limit is %d",
                       (uintmax_t)count, CT_PCK_MOST_ENTRIES);
    }
    pck->info.entry_count = (int)count;
    return CT_OK;
}

ct_result ct_pck_read_trailer(ct_pck *pck, ct_error *error) {
    unsigned char trailer[CT_PCK_LARGEST_TRAILER] = {0};
    uint64_t end = 0;
    ct_result result = find_end(pck, &end, error);
    if (result == CT_OK && end >= 4) result = ct_pck_read_at(pck, end - 4, trailer, 4, error);
    if (result != CT_OK) return result;

    uint32_t version = (uint32_t)ct_pck_get(trailer, 4);
    if (version >= FIRST_REFUSED_VERSION && version <= LAST_REFUSED_VERSION) {
        return ct_fail(error, CT_ERROR_UNSUPPORTED, "is of version 1.%u; only 2.1 to 2.3 are read",
                       (unsigned)version & 0xFFFF);
    }
    const ct_pck_layout *layout = pck->layout = ct_pck_layout_of(version);
    if (!layout || layout->stored_version != version || end < layout->trailer_size) {
        return ct_fail(error, CT_ERROR_INVALID,
                       "is no .pck archive of version 2.1 to 2.3, or is cut off");
    }
    pck->index_end = end - layout->trailer_size;
    result = ct_pck_read_at(pck, pck->index_end, trailer, layout->trailer_size, error);
    return result == CT_OK ? take_trailer(pck, trailer, error) : result;
}

/* The index passes through a window, so that memory does not follow a size that may lie. */
typedef struct index_reader {
    ct_pck *pck;
    ct_error *error;
    int number; /* of the entry, from 1 */
    z_stream stream;
    uint64_t next; /* what follows the window */
    size_t at, end;
    unsigned char window[WINDOW_BYTES];
} index_reader;

static ct_result top_up(index_reader *in) {
    size_t kept = in->end - in->at;
    uint64_t left = in->pck->index_end - in->next;
    if (kept >= PREFIX_BYTES + LONGEST_STORED_RECORD || left == 0) return CT_OK;
    size_t size = left < WINDOW_BYTES - kept ? (size_t)left : WINDOW_BYTES - kept;
    memmove(in->window, in->window + in->at, kept);
    in->at = 0;
    in->end = kept + size;
    in->next += size;
    return ct_pck_read_at(in->pck, in->next - size, in->window + kept, size, in->error);
}

static ct_result damaged(const index_reader *in, const char *how) {
    return ct_fail(in->error, CT_ERROR_INVALID, "entry %d of its index %s", in->number, how);
}

static ct_result next_record(index_reader *in, unsigned char record[CT_PCK_LARGEST_RECORD]) {
    const ct_pck_layout *layout = in->pck->layout;
    const uint32_t *keys = in->pck->info.keys.keys;
    const unsigned char *prefix = in->window + in->at;
    if (in->end - in->at < PREFIX_BYTES) return damaged(in, "is cut off");
    size_t size = (size_t)(ct_pck_get(prefix, 4) ^ keys[0]);
    if (size != (ct_pck_get(prefix + 4, 4) ^ keys[0] ^ keys[1]) || size > LONGEST_STORED_RECORD) {
        return damaged(in, "has no proper size: the keys are wrong, or it is damaged");
    }
    if (in->end - in->at - PREFIX_BYTES < size) return damaged(in, "is cut off");
    in->at += PREFIX_BYTES + size;
    if (size == layout->record_size) {
        memcpy(record, prefix + PREFIX_BYTES, size);
        return CT_OK;
    }
    z_stream *stream = &in->stream;
    inflateReset(stream);
    stream->next_in = prefix + PREFIX_BYTES;
    stream->avail_in = (uInt)size;
    stream->next_out = record;
    stream->avail_out = (uInt)layout->record_size;
    int status = inflate(stream, Z_FINISH);
    if (status == Z_MEM_ERROR) return ct_fail_memory(in->error);
    bool whole = stream->total_out >= layout->offset_at + layout->offset_size + 8;
    return status == Z_STREAM_END && whole ? CT_OK : damaged(in, "does not inflate to a record");
}

static bool add_entry(ct_pck *pck, const unsigned char *record) {
    char path[CT_PCK_PATH_SIZE];
    const unsigned char *end = memchr(record, 0, CT_PCK_NAME_BYTES);
    ct_gbk_to_utf8((const char *)record, end ? (size_t)(end - record) : CT_PCK_NAME_BYTES, path,
                   sizeof path);
    ct_pck_normalise(path);

    const unsigned char *offset = record + pck->layout->offset_at;
    const unsigned char *sizes = offset + pck->layout->offset_size;
    ct_pck_place place = {ct_pck_get(offset, pck->layout->offset_size),
                          (uint32_t)ct_pck_get(sizes, 4), (uint32_t)ct_pck_get(sizes + 4, 4)};
    /* A patcher's mistake for an empty file. */
    if (place.stored_size > CT_PCK_PART_SIZE) place = (ct_pck_place){0};

    const char *kept = ct_arena_text(&pck->arena, path, strlen(path));
    int number = kept ? ct_pck_paths_add(&pck->paths, kept) : -1;
    if (number < 0 || (number == pck->places.count && !ct_array_add(&pck->places, 1))) return false;
    *(ct_pck_place *)ct_array_at(&pck->places, number) = place;
    return true;
}

ct_result ct_pck_read_index(ct_pck *pck, ct_error *error) {
    const ct_allocator *allocator = &pck->options.allocator;
    index_reader *in = ct_allocate(allocator, 1, sizeof *in);
    if (!in) return ct_fail_memory(error);
    in->pck = pck;
    in->error = error;
    in->next = pck->index_start;
    in->stream = ct_pck_stream_of(allocator);
    ct_result result = inflateInit(&in->stream) == Z_OK ? CT_OK : ct_fail_memory(error);
    for (in->number = 1; in->number <= pck->info.entry_count && result == CT_OK; in->number++) {
        unsigned char record[CT_PCK_LARGEST_RECORD] = {0};
        result = top_up(in);
        if (result == CT_OK) result = next_record(in, record);
        if (result == CT_OK && !add_entry(pck, record)) result = ct_fail_memory(error);
    }
    inflateEnd(&in->stream);
    ct_release(allocator, in);
    pck->info.entry_count = pck->places.count;
    return result;
}
