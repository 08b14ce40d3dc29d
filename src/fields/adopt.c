/* Checking, copying and hashing a record. Stored snapshots and recordings name definitions by this
 * hash, so it takes only what is not zero, under the field's name: a new row whose default is zero
 * changes no old hash. */
#include "base/error.h"
#include "base/hash.h"
#include "fields/field.h"
#include "fields/record.h"

#include <string.h>

typedef struct adoption {
    ct_definition *definition;
    ct_error *error;
    uint64_t hash; /* of the field under way; 0 while all of it is zero */
} adoption;

static ct_result adopt_rows(adoption *work, const ct_record *record, char *value, uint32_t variant,
                            const ct_field_path *path);

static ct_result refuse(adoption *work, ct_result code, const ct_field_path *path,
                        const char *why) {
    char where[200];
    ct_field_path_format(path, where, sizeof where);
    return ct_fail(work->error, code, "%s %s", where, why);
}

static void mix(adoption *work, uint64_t bits) {
    if (bits) work->hash = ct_hash_number(work->hash, bits);
}

static ct_result adopt_number(adoption *work, const ct_field *field, double number,
                              const ct_field_path *path) {
    if (!ct_field_allows(field, number)) {
        char why[100];
        ct_field_explain(field, number, why, sizeof why);
        bool too_many = field->type == CT_FIELD_LIST && number > 0;
        return refuse(work, too_many ? CT_ERROR_LIMIT : CT_ERROR_INVALID, path, why);
    }
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    mix(work, bits);
    return CT_OK;
}

static ct_result adopt_text(adoption *work, const char **text) {
    bool empty = !*text || !**text;
    if (!empty) work->hash = ct_hash_text(work->hash, *text);
    *text = empty ? "" : ct_arena_text(&work->definition->arena, *text, strlen(*text));
    return *text ? CT_OK : ct_fail_memory(work->error);
}

static ct_result adopt_list(adoption *work, const ct_field *field, char *owner,
                            const ct_field_path *path) {
    ct_list_view list = ct_field_list(field, owner);
    ct_field_set_list(field, owner, NULL, 0);
    ct_result result = adopt_number(work, field, list.count, path);
    if (result != CT_OK || list.count == 0) return result;
    if (!list.items) return refuse(work, CT_ERROR_INVALID, path, "has a count but is NULL");

    size_t size = field->record->size;
    char *items = ct_arena_copy(&work->definition->arena, list.items, (size_t)list.count, size);
    if (!items) return ct_fail_memory(work->error);
    ct_field_set_list(field, owner, items, list.count);
    for (int i = 0; i < list.count && result == CT_OK; i++) {
        mix(work, 1);
        result = adopt_rows(work, field->record, items + (size_t)i * size, CT_EVERY_VARIANT,
                            &(ct_field_path){path, NULL, field->single ? -1 : i});
    }
    return result;
}

static ct_result adopt_salt(adoption *work, const ct_field *field, char *owner,
                            const ct_field_path *path) {
    const ct_hash_salt **salt = ct_field_salt(field, owner);
    if (!*salt) return CT_OK;
    int index = ct_field_salt_index(field);
    if (index == 0 && *salt != field->start)
        *salt = ct_arena_copy(&work->definition->arena, *salt, 1, sizeof **salt);
    if (!*salt) return ct_fail_memory(work->error);
    return adopt_number(work, field, (*salt)->numbers[index], path);
}

/* So that a new group changes no old hash, though its default is not zero. */
static ct_result adopt_from_start(adoption *work, const ct_field *field, char *value,
                                  const ct_field_path *path) {
    ct_record_room start;
    memcpy(&start, field->start, field->record->size);
    adoption usual = {work->definition, work->error, 0};
    ct_result result = adopt_rows(&usual, field->record, start.bytes, CT_EVERY_VARIANT, path);
    if (result == CT_OK) result = adopt_rows(work, field->record, value, CT_EVERY_VARIANT, path);
    work->hash ^= usual.hash;
    return result;
}

static ct_result adopt_field(adoption *work, const ct_field *field, char *owner, uint32_t variant,
                             const ct_field_path *parent) {
    ct_field_path path = {parent, field->name, -1};
    if (field->salt_at) return adopt_salt(work, field, owner, &path);
    char *at = owner + field->offset;
    if (field->hashed_from_start) return adopt_from_start(work, field, at, &path);
    if (field->type == CT_FIELD_GROUP) return adopt_rows(work, field->record, at, variant, &path);
    if (field->type == CT_FIELD_LIST) return adopt_list(work, field, owner, &path);
    ct_result result = CT_OK;
    for (int i = 0; i < field->width && result == CT_OK; i++, at += ct_field_size(field)) {
        if (field->type == CT_FIELD_TEXT) {
            result = adopt_text(work, (const char **)at);
        } else if (field->type == CT_FIELD_COLOR) {
            uint32_t color;
            memcpy(&color, at, sizeof color);
            mix(work, color);
        } else {
            result = adopt_number(work, field, ct_field_number(field, at), &path);
        }
        if (work->hash && field->width > 1) mix(work, 1); /* so that positions count */
    }
    return result;
}

/* A field of another variant is never read, but must not point into the caller's memory. */
static void drop_pointers(const ct_field *field, char *owner) {
    if (field->in_union || field->alias) return;
    if (field->type == CT_FIELD_TEXT || field->salt_at) ct_field_reset(field, owner, 0, false);
    if (field->type == CT_FIELD_LIST) ct_field_set_list(field, owner, NULL, 0);
    if (field->type != CT_FIELD_GROUP) return;
    for (int i = 0; i < field->record->field_count; i++) {
        drop_pointers(&field->record->fields[i], owner + field->offset);
    }
}

static ct_result adopt_rows(adoption *work, const ct_record *record, char *value, uint32_t variant,
                            const ct_field_path *path) {
    variant = ct_record_variant(record, value, variant);
    for (int i = 0; i < record->field_count; i++) {
        const ct_field *field = &record->fields[i];
        if (!ct_field_applies(field, variant)) {
            drop_pointers(field, value);
        } else if (field->digest) {
            work->hash = ct_hash_text(ct_hash_number(work->hash, field->digest), field->key);
        } else if (!field->alias && field->type != CT_FIELD_CONSTANT) {
            uint64_t before = work->hash;
            work->hash = 0;
            ct_result result = adopt_field(work, field, value, variant, path);
            if (result != CT_OK) return result;
            const char *name = field->name ? field->name : field->key;
            work->hash =
                work->hash ? ct_hash_text(ct_hash_number(before, work->hash), name) : before;
        }
    }
    const char *fault = record->check ? record->check(value) : NULL;
    return fault ? refuse(work, CT_ERROR_INVALID, path, fault) : CT_OK;
}

ct_result ct_record_adopt(const ct_record *record, const void *source, void *copy,
                          ct_definition *definition, ct_error *error) {
    if (!source) return ct_fail(error, CT_ERROR_INVALID, "the %s is NULL", record->name);
    memmove(copy, source, record->size);
    adoption work = {definition, error, 0};
    ct_result result = adopt_rows(&work, record, copy, CT_EVERY_VARIANT, NULL);
    definition->hash = ct_hash_number(definition->hash, work.hash);
    return result;
}
