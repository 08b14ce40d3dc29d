#include "fields/packing.h"

#include "base/hash.h"

#include <math.h>
#include <string.h>

typedef struct packing {
    ct_archive *archive;
    ct_arena *arena; /* NULL while packing */
} packing;

static void walk_rows(const packing *work, const ct_record *record, char *value, uint32_t variant,
                      uint64_t path);

static void put(ct_archive *archive, uint64_t path, const void *bytes, size_t size) {
    ct_archive_number(archive, path);
    ct_archive_bytes(archive, (void *)bytes, ct_archive_size(archive, size));
}

/* NULL if nothing is stored under the path. */
static const char *get(ct_archive *archive, uint64_t path, size_t *size) {
    ct_archive rest = *archive;
    while (rest.result == CT_OK && rest.at < rest.end) {
        uint64_t stored = ct_archive_number(&rest, 0);
        *size = ct_archive_size(&rest, 0);
        const char *bytes = ct_archive_span(&rest, *size);
        if (bytes && stored == path) return bytes;
    }
    archive->result = rest.result;
    return NULL;
}

static double walk_number(const packing *work, const ct_field *field, double number,
                          uint64_t path) {
    if (!work->arena) {
        if (number != 0 || signbit(number)) put(work->archive, path, &number, sizeof number);
        return number;
    }
    size_t size;
    const char *bytes = get(work->archive, path, &size);
    if (!bytes) return 0;
    if (size == sizeof number) memcpy(&number, bytes, size);
    ct_archive_expect(work->archive, size == sizeof number && ct_field_allows(field, number));
    return work->archive->result == CT_OK ? number : 0;
}

static void walk_text(const packing *work, const char **text, uint64_t path) {
    if (!work->arena) {
        if (**text) put(work->archive, path, *text, strlen(*text) + 1);
        return;
    }
    size_t size;
    const char *bytes = get(work->archive, path, &size);
    ct_archive_expect(work->archive, !bytes || memchr(bytes, 0, size));
    *text = work->archive->result == CT_OK ? bytes : NULL;
}

static void walk_list(const packing *work, const ct_field *field, char *owner, uint64_t path) {
    ct_list_view list = ct_field_list(field, owner);
    const size_t size = field->record->size;
    int count = (int)walk_number(work, field, list.count, path);
    char *items = (char *)list.items;
    if (work->arena && count > 0) {
        items = ct_arena_allocate(work->arena, (size_t)count, size);
        ct_archive_need(work->archive, items != NULL);
        ct_field_set_list(field, owner, items, items ? count : 0);
    }
    for (int i = 0; items && i < count; i++) {
        walk_rows(work, field->record, items + (size_t)i * size, CT_EVERY_VARIANT,
                  ct_hash_number(path, (uint64_t)i));
    }
}

static void walk_values(const packing *work, const ct_field *field, char *at, uint64_t path) {
    for (int i = 0; i < field->width; i++, at += ct_field_size(field)) {
        uint64_t own = ct_hash_number(path, (uint64_t)i);
        if (field->type == CT_FIELD_TEXT) {
            walk_text(work, (const char **)at, own);
            continue;
        }
        double number = walk_number(work, field, ct_field_number(field, at), own);
        if (work->arena) ct_field_set_number(field, at, number);
    }
}

static void walk_rows(const packing *work, const ct_record *record, char *value, uint32_t variant,
                      uint64_t path) {
    for (int i = 0; i < record->field_count; i++) {
        const ct_field *field = &record->fields[i];
        if (field->alias || field->type == CT_FIELD_CONSTANT) continue;
        if (!field->selects && !ct_field_applies(field, variant)) continue;
        const char *name = field->name ? field->name : field->key;
        uint64_t own = name ? ct_hash_text(path, name) : path;
        if (field->type == CT_FIELD_GROUP) {
            walk_rows(work, field->record, value + field->offset, variant, own);
        } else if (field->type == CT_FIELD_LIST) {
            walk_list(work, field, value, own);
        } else {
            walk_values(work, field, value + field->offset, own);
        }
        if (field->selects) variant = ct_record_variant(record, value, variant);
    }
}

void ct_record_pack(const ct_record *record, const void *value, ct_archive *archive) {
    walk_rows(&(packing){archive, NULL}, record, (char *)value, CT_EVERY_VARIANT, 0);
}

void ct_record_unpack(const ct_record *record, void *value, ct_archive *archive, ct_arena *arena) {
    walk_rows(&(packing){archive, arena}, record, value, CT_EVERY_VARIANT, 0);
}
