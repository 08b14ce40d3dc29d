/* Editing effects and skills through the tables that describe their files. A tool that walks
 * these fields shows every one, with its unit and limits, and needs no change when one is added.
 *
 *     ct_editor *editor = ct_editor_create(document, NULL, &error);
 *     ct_editor_field speed;
 *     if (ct_editor_find(ct_editor_root(editor), "motion.speed", &speed)) {
 *         ct_editor_set_number(editor, &speed, 0, 12, &error);
 *     }
 *     ct_document *edited = ct_editor_finish(editor, NULL, &error);
 *
 * Link cantrip-assets. Use an editor from one thread at a time. Documents never change, so to undo
 * is to go back to an earlier one.
 */
#ifndef CANTRIP_EDITOR_H
#define CANTRIP_EDITOR_H

#include "cantrip/document.h"
#include "cantrip/math.h"

CT_BEGIN_DECLS

/* A copy of a document that can be changed. */
typedef struct ct_editor ct_editor;

typedef enum ct_editor_type {
    CT_EDITOR_BOOL,
    CT_EDITOR_INTEGER,
    CT_EDITOR_CHOICE,
    CT_EDITOR_NUMBER,
    CT_EDITOR_COLOR,
    CT_EDITOR_TEXT,
    CT_EDITOR_GROUP, /* one record */
    CT_EDITOR_LIST   /* any number of records */
} ct_editor_type;

/* The whole editor, a group or an item of a list; its members are private. It and its fields are
 * stale once a list above it has changed length, or a `type` above it has changed. */
typedef struct ct_editor_record {
    const void *table;
    void *value;
    uint32_t variant;
    const void *holder;
} ct_editor_record;

typedef struct ct_editor_field {
    ct_editor_type type;
    const char *name;       /* as in JSON; "" for the value of an item that is no object */
    const char *unit, *doc; /* may be "" */
    int count;              /* its values, such as a vector's 3; a list's items; a group's 1 */
    double low, high;       /* unlimited if equal; for a list, `high` is the most items */
    bool angle;             /* in radians, or radians a second */
    bool endless;           /* -1 is allowed too, and means for ever */
    bool common;            /* every `type` of its record has it */

    ct_editor_record owner; /* private */
    const void *row;        /* private */
} ct_editor_field;

/* Copies an effect or a skill; any other kind is refused. `allocator` may be NULL. */
CT_API ct_editor *ct_editor_create(const ct_document *document, const ct_allocator *allocator,
                                   ct_error *error);
/* NULL is allowed. */
CT_API void ct_editor_destroy(ct_editor *editor);
/* A new document of what it holds now, or NULL if its fields contradict each other. */
CT_API ct_document *ct_editor_finish(const ct_editor *editor, const ct_document_options *options,
                                     ct_error *error);

CT_API ct_editor_record ct_editor_root(ct_editor *editor);
/* Lists up to `capacity` of the fields that suit the record's present type, and returns how many
 * there are in all. */
CT_API int ct_editor_fields(ct_editor_record record, ct_editor_field *fields, int capacity);
/* The field at a path such as "elements[2].blend.source". False if there is none. */
CT_API bool ct_editor_find(ct_editor_record record, const char *path, ct_editor_field *field);

/* Each reads value `index` of a field; a wrong type or index gives zero, "" or an empty record. */
CT_API ct_editor_record ct_editor_item(const ct_editor_field *field, int index);
/* Of a bool, an integer, a choice or a number. */
CT_API double ct_editor_number(const ct_editor_field *field, int index);
CT_API ct_color ct_editor_color(const ct_editor_field *field);
/* It lives as long as the editor. */
CT_API const char *ct_editor_text(const ct_editor_field *field, int index);
/* The name and value of each choice, for `index` from 0; then NULL. */
CT_API const char *ct_editor_choice(const ct_editor_field *field, int index, int *value);

/* Each changes nothing if it fails: on a wrong type or index, or a value past the field's limits.
 * Changing a record's `type` gives the fields that it gains their defaults. */
CT_API ct_result ct_editor_set_number(ct_editor *editor, const ct_editor_field *field, int index,
                                      double number, ct_error *error);
CT_API ct_result ct_editor_set_color(ct_editor *editor, const ct_editor_field *field,
                                     ct_color color, ct_error *error);
CT_API ct_result ct_editor_set_text(ct_editor *editor, const ct_editor_field *field, int index,
                                    const char *text, ct_error *error);
/* Makes item `index` of a list: a copy of item `original`, or with -1 one at its defaults. */
CT_API ct_result ct_editor_insert(ct_editor *editor, const ct_editor_field *list, int index,
                                  int original, ct_error *error);
CT_API ct_result ct_editor_remove(ct_editor *editor, const ct_editor_field *list, int index,
                                  ct_error *error);

CT_END_DECLS

#endif
