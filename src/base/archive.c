#include "base/archive.h"

#include "base/error.h"

#include <string.h>

void ct_archive_need(ct_archive *archive, bool got) {
    if (!got && archive->result == CT_OK) archive->result = ct_fail_memory(archive->error);
}

void ct_archive_expect(ct_archive *archive, bool fits) {
    if (fits || archive->result != CT_OK) return;
    archive->result = ct_fail(archive->error, CT_ERROR_INVALID,
                              "the saved bytes are not laid out as their version says");
}

void ct_archive_verdict(ct_archive *archive, bool passed, const char *part) {
    if (passed || archive->result != CT_OK) return;
    archive->result = ct_fail(archive->error, CT_ERROR_INVALID,
                              "the snapshot is damaged: its %s are in an impossible state", part);
}

void *ct_archive_span(ct_archive *archive, size_t size) {
    if (archive->result != CT_OK) return NULL;
    if (archive->pass == CT_ARCHIVE_SAVE) {
        void *added = ct_array_add(archive->saved, size);
        ct_archive_need(archive, added != NULL);
        return added;
    }
    ct_archive_expect(archive, size <= (size_t)(archive->end - archive->at));
    if (archive->result != CT_OK) return NULL;
    archive->at += size;
    return (void *)(archive->at - size);
}

void ct_archive_bytes(ct_archive *archive, void *bytes, size_t size) {
    void *span = ct_archive_span(archive, size);
    if (!span || size == 0) return;
    if (archive->pass == CT_ARCHIVE_SAVE) memcpy(span, bytes, size);
    if (archive->pass == CT_ARCHIVE_RESTORE) memcpy(bytes, span, size);
}

void ct_archive_flag(ct_archive *archive, bool *flag) {
    uint8_t stored = *flag;
    CT_ARCHIVE(archive, stored);
    if (ct_restoring(archive)) *flag = stored != 0;
}

uint64_t ct_archive_number(ct_archive *archive, uint64_t number) {
    void *span = ct_archive_span(archive, sizeof number);
    if (!span) return 0;
    if (archive->pass == CT_ARCHIVE_SAVE) memcpy(span, &number, sizeof number);
    memcpy(&number, span, sizeof number);
    return number;
}

static bool has_left(const ct_archive *archive, uint64_t size) {
    return archive->pass == CT_ARCHIVE_SAVE || size <= (uint64_t)(archive->end - archive->at);
}

size_t ct_archive_size(ct_archive *archive, size_t size) {
    uint64_t saved = ct_archive_number(archive, size);
    ct_archive_expect(archive, has_left(archive, saved));
    return archive->result == CT_OK ? (size_t)saved : 0;
}

void ct_archive_array(ct_archive *archive, ct_array *array) {
    uint64_t shape =
        ct_archive_number(archive, (uint64_t)array->item_size << 32 | (uint32_t)array->count);
    size_t count = (uint32_t)shape;
    ct_archive_expect(archive, shape >> 32 == array->item_size &&
                                   has_left(archive, (uint64_t)count * array->item_size));
    if (archive->result == CT_OK && count > (size_t)array->capacity) {
        ct_archive_need(archive, ct_array_reserve(array, count - (size_t)array->count));
    }
    if (archive->result != CT_OK) return;
    ct_archive_bytes(archive, array->items, count * array->item_size);
    if (ct_restoring(archive)) array->count = (int)count;
}

void ct_archive_blank(ct_archive *archive, const ct_array *array, size_t from, size_t to) {
    if (archive->pass != CT_ARCHIVE_SAVE || archive->result != CT_OK) return;
    unsigned char *item = ct_array_at(archive->saved, archive->saved->count);
    for (int i = 0; i < array->count; i++) {
        item -= array->item_size;
        memset(item + from, 0, to - from);
    }
}
