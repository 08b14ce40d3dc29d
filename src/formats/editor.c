#include "cantrip/editor.h"

#include "base/error.h"
#include "base/memory.h"
#include "fields/field.h"
#include "fields/implied.h"
#include "fields/record.h"
#include "formats/format.h"
#include "formats/json_curves.h"

#include <stdlib.h>
#include <string.h>

struct ct_editor {
    ct_definition storage;
    const ct_record *record;
    ct_record_room value;
    bool keeps_utf8;
};

static const ct_editor_type TYPES[] = {
    [CT_FIELD_BOOL] = CT_EDITOR_BOOL,     [CT_FIELD_INT] = CT_EDITOR_INTEGER,
    [CT_FIELD_ENUM] = CT_EDITOR_CHOICE,   [CT_FIELD_FLOAT] = CT_EDITOR_NUMBER,
    [CT_FIELD_DOUBLE] = CT_EDITOR_NUMBER, [CT_FIELD_COLOR] = CT_EDITOR_COLOR,
    [CT_FIELD_TEXT] = CT_EDITOR_TEXT,     [CT_FIELD_GROUP] = CT_EDITOR_GROUP,
    [CT_FIELD_LIST] = CT_EDITOR_LIST};

ct_editor *ct_editor_create(const ct_document *document, const ct_allocator *allocator,
                            ct_error *error) {
    const ct_document_kind kind = ct_document_get_kind(document);
    if (kind != CT_DOCUMENT_EFFECT && kind != CT_DOCUMENT_SKILL) {
        ct_fail(error, CT_ERROR_UNSUPPORTED, "only effects and skills can be edited");
        return NULL;
    }
    ct_editor *editor = ct_allocate(allocator, 1, sizeof *editor);
    if (!editor) {
        ct_fail_memory(error);
        return NULL;
    }
    editor->storage.arena = ct_arena_of(allocator);
    editor->record = ct_document_record(document);
    editor->keeps_utf8 = ct_document_keeps_utf8(document);
    const void *source = ct_document_content(document, kind);
    if (ct_record_adopt(editor->record, source, &editor->value, &editor->storage, error) == CT_OK) {
        ct_record_spell_out(editor->record, &editor->value);
        return editor;
    }
    ct_editor_destroy(editor);
    return NULL;
}

void ct_editor_destroy(ct_editor *editor) {
    if (!editor) return;
    ct_allocator allocator = editor->storage.arena.allocator;
    ct_arena_free(&editor->storage.arena);
    ct_release(&allocator, editor);
}

ct_document *ct_editor_finish(const ct_editor *editor, const ct_document_options *options,
                              ct_error *error) {
    ct_document *document = ct_document_adopt(editor->record, &editor->value, options, error);
    if (document && editor->keeps_utf8) ct_document_keep_utf8(document);
    return document;
}

ct_editor_record ct_editor_root(ct_editor *editor) {
    return (ct_editor_record){editor->record, &editor->value, CT_EVERY_VARIANT, NULL};
}

static ct_editor_field describe(const ct_field *row, ct_editor_record owner) {
    /* The ends of a value are measured as the row that holds it says. */
    const ct_field *holder = owner.holder;
    const ct_field *measured = row->paired && holder && ct_field_varies(holder) ? holder : row;
    return (ct_editor_field){
        .type = row->choices ? CT_EDITOR_CHOICE : TYPES[row->type],
        .name = row->name ? row->name : "",
        .unit = measured->unit ? measured->unit : "",
        .doc = row->doc ? row->doc : "",
        .count = row->type == CT_FIELD_LIST ? ct_field_list(row, owner.value).count : row->width,
        .low = row->low,
        .high = row->high,
        .angle = measured->angle,
        .endless = measured->endless,
        .owner = owner,
        .row = row};
}

/* Calls `visit` for each field until it returns true. */
static bool walk(ct_editor_record owner, bool common,
                 bool (*visit)(void *, const ct_editor_field *), void *user) {
    const ct_record *record = owner.table;
    if (!record) return false;
    owner.variant = ct_record_variant(record, owner.value, owner.variant);
    for (int i = 0; i < record->field_count; i++) {
        const ct_field *row = &record->fields[i];
        if (row->alias || row->type == CT_FIELD_CONSTANT) continue;
        if (!ct_field_applies(row, owner.variant)) continue;
        ct_editor_field field = describe(row, owner);
        field.common = common && row->only == 0;
        if (row->name || record->bare) {
            if (visit(user, &field)) return true;
        } else if (row->type == CT_FIELD_GROUP) {
            if (walk(ct_editor_item(&field, 0), field.common, visit, user)) return true;
        }
    }
    return false;
}

typedef struct listing {
    ct_editor_field *fields;
    int count, capacity;
} listing;

static bool list_field(void *user, const ct_editor_field *field) {
    listing *list = user;
    if (list->count < list->capacity) list->fields[list->count] = *field;
    list->count++;
    return false;
}

int ct_editor_fields(ct_editor_record record, ct_editor_field *fields, int capacity) {
    listing list = {fields, 0, capacity};
    walk(record, true, list_field, &list);
    return list.count;
}

typedef struct search {
    const char *name;
    size_t length;
    ct_editor_field found;
} search;

static bool match_field(void *user, const ct_editor_field *field) {
    search *wanted = user;
    wanted->found = *field;
    return strncmp(field->name, wanted->name, wanted->length) == 0 && !field->name[wanted->length];
}

bool ct_editor_find(ct_editor_record record, const char *path, ct_editor_field *field) {
    search wanted = {.name = path, .length = strcspn(path, ".[")};
    if (!walk(record, true, match_field, &wanted)) return false;
    path += wanted.length;
    if (!*path) {
        *field = wanted.found;
        return true;
    }
    long index = 0;
    if ((*path == '[') != (wanted.found.type == CT_EDITOR_LIST)) return false;
    if (*path == '[') {
        char *end = NULL;
        index = strtol(path + 1, &end, 10);
        if (end == path + 1 || *end != ']' || index < 0 || index >= wanted.found.count)
            return false;
        path = end + 1;
    }
    if (*path && *path++ != '.') return false;
    return ct_editor_find(ct_editor_item(&wanted.found, (int)index), path, field);
}

/* Where value `index` is, or NULL if the field's type is outside `first` to `last`. */
static void *place_of(const ct_editor_field *field, int index, ct_editor_type first,
                      ct_editor_type last) {
    const ct_field *row = field->row;
    if (field->type < first || field->type > last || index < 0) return NULL;
    if (row->type == CT_FIELD_LIST) {
        ct_list_view list = ct_field_list(row, field->owner.value);
        return index < list.count ? (char *)list.items + (size_t)index * row->record->size : NULL;
    }
    if (index >= row->width) return NULL;
    return (char *)field->owner.value + row->offset + (size_t)index * ct_field_size(row);
}

ct_editor_record ct_editor_item(const ct_editor_field *field, int index) {
    const ct_field *row = field->row;
    void *at = place_of(field, index, CT_EDITOR_GROUP, CT_EDITOR_LIST);
    uint32_t variant = field->type == CT_EDITOR_LIST ? CT_EVERY_VARIANT : field->owner.variant;
    return (ct_editor_record){at ? row->record : NULL, at, variant, row};
}

double ct_editor_number(const ct_editor_field *field, int index) {
    const void *at = place_of(field, index, CT_EDITOR_BOOL, CT_EDITOR_NUMBER);
    return at ? ct_field_number(field->row, at) : 0;
}

ct_color ct_editor_color(const ct_editor_field *field) {
    const ct_color *at = place_of(field, 0, CT_EDITOR_COLOR, CT_EDITOR_COLOR);
    return at ? *at : (ct_color){0};
}

const char *ct_editor_text(const ct_editor_field *field, int index) {
    const char *const *at = place_of(field, index, CT_EDITOR_TEXT, CT_EDITOR_TEXT);
    return at && *at ? *at : "";
}

const char *ct_editor_choice(const ct_editor_field *field, int index, int *value) {
    const ct_choice *choices = ((const ct_field *)field->row)->choices;
    for (int i = 0; choices && choices[i].name; i++) {
        if (i != index) continue;
        if (value) *value = choices[i].value;
        return choices[i].name;
    }
    return NULL;
}

static ct_result refuse_place(const ct_editor_field *field, const char *what, int index,
                              ct_error *error) {
    return ct_fail(error, CT_ERROR_INVALID, "%s has no %s at index %d", field->name, what, index);
}

static ct_result check_number(const ct_editor_field *field, double number, ct_error *error) {
    if (ct_field_allows(field->row, number)) return CT_OK;
    char why[100];
    ct_field_explain(field->row, number, why, sizeof why);
    return ct_fail(error, field->type == CT_EDITOR_LIST ? CT_ERROR_LIMIT : CT_ERROR_INVALID,
                   "%s %s", field->name, why);
}

/* Variants share memory, so what a record gains holds another field's bytes until it is reset. */
static void change_variant(const ct_record *record, char *value, uint32_t from, uint32_t to) {
    for (int i = 0; i < record->field_count; i++) {
        const ct_field *row = &record->fields[i];
        if (row->alias || row->type == CT_FIELD_CONSTANT || !ct_field_applies(row, to)) continue;
        if (!ct_field_applies(row, from)) {
            memset(value + row->offset, 0, ct_field_size(row) * (size_t)row->width);
            if (row->type == CT_FIELD_LIST) ct_field_set_list(row, value, NULL, 0);
            ct_field_reset(row, value, to, false);
        } else if (row->type == CT_FIELD_GROUP && !row->record->fields->selects) {
            change_variant(row->record, value + row->offset, from, to);
        }
    }
}

ct_result ct_editor_set_number(ct_editor *editor, const ct_editor_field *field, int index,
                               double number, ct_error *error) {
    (void)editor;
    const ct_field *row = field->row;
    const ct_record *record = field->owner.table;
    void *at = place_of(field, index, CT_EDITOR_BOOL, CT_EDITOR_NUMBER);
    if (!at) return refuse_place(field, "number", index, error);
    ct_result result = check_number(field, number, error);
    if (result != CT_OK) return result;
    uint32_t before = ct_record_variant(record, field->owner.value, 0);
    ct_field_set_number(row, at, number);
    if (row->selects && !record->all_defaults) {
        change_variant(record, field->owner.value, before,
                       ct_record_variant(record, field->owner.value, 0));
        ct_field_set_number(row, at, number); /* a variant's rows may span the whole record */
    }
    return CT_OK;
}

ct_result ct_editor_set_color(ct_editor *editor, const ct_editor_field *field, ct_color color,
                              ct_error *error) {
    (void)editor;
    ct_color *at = place_of(field, 0, CT_EDITOR_COLOR, CT_EDITOR_COLOR);
    if (!at) return refuse_place(field, "colour", 0, error);
    *at = color;
    return CT_OK;
}

ct_result ct_editor_set_text(ct_editor *editor, const ct_editor_field *field, int index,
                             const char *text, ct_error *error) {
    const char **at = place_of(field, index, CT_EDITOR_TEXT, CT_EDITOR_TEXT);
    if (!at) return refuse_place(field, "text", index, error);
    const char *copy = text ? ct_arena_text(&editor->storage.arena, text, strlen(text)) : "";
    if (!copy) return ct_fail_memory(error);
    *at = copy;
    return CT_OK;
}

ct_result ct_editor_insert(ct_editor *editor, const ct_editor_field *list, int index, int original,
                           ct_error *error) {
    if (list->type != CT_EDITOR_LIST) return refuse_place(list, "item", index, error);
    const ct_field *row = list->row;
    const ct_record *record = row->record;
    ct_list_view old = ct_field_list(row, list->owner.value);
    if (index < 0 || index > old.count) return refuse_place(list, "place", index, error);
    if (original < -1 || original >= old.count) return refuse_place(list, "item", original, error);
    ct_result result = check_number(list, old.count + 1, error);
    if (result != CT_OK) return result;

    char *items = ct_arena_allocate(&editor->storage.arena, (size_t)old.count + 1, record->size);
    if (!items) return ct_fail_memory(error);
    char *item = items + (size_t)index * record->size;
    if (original >= 0) {
        result = ct_record_adopt(record, old.items + (size_t)original * record->size, item,
                                 &editor->storage, error);
    } else {
        ct_record_reset(record, item, record->fields->selects ? record->fields->choices->value : 0);
    }
    if (result != CT_OK) return result;
    for (int i = 0; i < old.count; i++) {
        memcpy(items + (size_t)(i + (i >= index)) * record->size,
               old.items + (size_t)i * record->size, record->size);
    }
    ct_field_set_list(row, list->owner.value, items, old.count + 1);
    return CT_OK;
}

ct_result ct_editor_remove(ct_editor *editor, const ct_editor_field *list, int index,
                           ct_error *error) {
    (void)editor;
    char *item = place_of(list, index, CT_EDITOR_LIST, CT_EDITOR_LIST);
    if (!item) return refuse_place(list, "item", index, error);
    const ct_field *row = list->row;
    ct_list_view old = ct_field_list(row, list->owner.value);
    size_t size = row->record->size;
    memmove(item, item + size, (size_t)(old.count - index - 1) * size);
    ct_field_set_list(row, list->owner.value, old.items, old.count - 1);
    return CT_OK;
}
