/* Editing effects and skills through the tables that describe their files. An editor that walks
 * these fields shows every one, with its unit and limits, and needs no change when one is added.
 *
 *     ct_edit *edit = ct_edit_create(document, NULL, &error);
 *     ct_edit_field speed;
 *     if (ct_edit_find(ct_edit_root(edit), "motion.speed", &speed)) {
 *         ct_edit_set_number(edit, &speed, 0, 12, &error);
 *     }
 *     ct_document *edited = ct_edit_finish(edit, NULL, &error);
 *
 * Link cantrip-assets. Use an edit from one thread at a time. Documents never change, so to undo
 * is to go back to an earlier one.
 */
#ifndef CANTRIP_FIELDS_H
#define CANTRIP_FIELDS_H

#include "cantrip/document.h"
#include "cantrip/math.h"

CT_BEGIN_DECLS

/* A copy of a document that can be changed. */
typedef struct ct_edit ct_edit;

typedef enum ct_edit_type {
    CT_EDIT_BOOL,
    CT_EDIT_INTEGER,
    CT_EDIT_CHOICE,
    CT_EDIT_NUMBER,
    CT_EDIT_COLOR,
    CT_EDIT_TEXT,
    CT_EDIT_GROUP, /* one record */
    CT_EDIT_LIST   /* any number of records */
} ct_edit_type;

/* The whole edit, a group or an item of a list; its members are private. It and its fields are
 * stale once a list above it has changed length, or a `type` above it has changed. */
typedef struct ct_edit_record {
    const void *table;
    void *value;
    uint32_t variant;
} ct_edit_record;

typedef struct ct_edit_field {
    ct_edit_type type;
    const char *name;       /* as in JSON; "" for the value of an item that is no object */
    const char *unit, *doc; /* may be "" */
    int count;              /* its values, such as a vector's 3; a list's items; a group's 1 */
    double low, high;       /* unlimited if equal; for a list, `high` is the most items */
    bool angle;             /* in radians, or radians a second */
    bool endless;           /* -1 is allowed too, and means for ever */

    ct_edit_record owner; /* private */
    const void *row;      /* private */
} ct_edit_field;

/* Copies an effect or a skill; any other kind is refused. `allocator` may be NULL. */
CT_API ct_edit *ct_edit_create(const ct_document *document, const ct_allocator *allocator,
                               ct_error *error);
/* NULL is allowed. */
CT_API void ct_edit_destroy(ct_edit *edit);
/* A new document of what it holds now, or NULL if its fields contradict each other. */
CT_API ct_document *ct_edit_finish(const ct_edit *edit, const ct_document_options *options,
                                   ct_error *error);

CT_API ct_edit_record ct_edit_root(ct_edit *edit);
/* Lists up to `capacity` of the fields that suit the record's present type, and returns how many
 * there are in all. */
CT_API int ct_edit_fields(ct_edit_record record, ct_edit_field *fields, int capacity);
/* The field at a path such as "elements[2].blend.source". False if there is none. */
CT_API bool ct_edit_find(ct_edit_record record, const char *path, ct_edit_field *field);

/* Each reads value `index` of a field; a wrong type or index gives zero, "" or an empty record. */
CT_API ct_edit_record ct_edit_item(const ct_edit_field *field, int index);
/* Of a bool, an integer, a choice or a number. */
CT_API double ct_edit_number(const ct_edit_field *field, int index);
CT_API ct_color ct_edit_color(const ct_edit_field *field);
/* It lives as long as the edit. */
CT_API const char *ct_edit_text(const ct_edit_field *field, int index);
/* The name and value of each choice, for `index` from 0; then NULL. */
CT_API const char *ct_edit_choice(const ct_edit_field *field, int index, int *value);

/* Each changes nothing if it fails: on a wrong type or index, or a value past the field's limits.
 * Changing a record's `type` gives the fields that it gains their defaults. */
CT_API ct_result ct_edit_set_number(ct_edit *edit, const ct_edit_field *field, int index,
                                    double number, ct_error *error);
CT_API ct_result ct_edit_set_color(ct_edit *edit, const ct_edit_field *field, ct_color color,
                                   ct_error *error);
CT_API ct_result ct_edit_set_text(ct_edit *edit, const ct_edit_field *field, int index,
                                  const char *text, ct_error *error);
/* Makes item `index` of a list: a copy of item `original`, or with -1 one at its defaults. */
CT_API ct_result ct_edit_insert(ct_edit *edit, const ct_edit_field *list, int index, int original,
                                ct_error *error);
CT_API ct_result ct_edit_remove(ct_edit *edit, const ct_edit_field *list, int index,
                                ct_error *error);

CT_END_DECLS

#endif
