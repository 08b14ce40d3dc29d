/* Records as JSON, by their tables of fields. A file's "kind" is its record's name. */
#ifndef CT_FORMATS_JSON_RECORD_H
#define CT_FORMATS_JSON_RECORD_H

#include "fields/field.h"
#include "formats/json.h"
#include "formats/json_writer.h"

/* Reads over `value`, which holds its defaults. `source` may be NULL. */
void ct_json_read_record(ct_reading *reading, const ct_json *source, const ct_record *record,
                         void *value);
void ct_json_read_field(ct_reading *reading, const ct_json *source, const ct_field *field,
                        void *owner);
/* A new record in the reading's arena, or NULL. */
const void *ct_json_read_file(ct_reading *reading, const ct_json *root, const ct_record *record);
/* Warns of each key of that file that does nothing, up to 200. */
void ct_json_report_unused(ct_reading *reading, const ct_json *root, const ct_record *record,
                           const void *value);

typedef struct ct_foreign_key {
    const ct_json *key; /* NULL for none */
    const char *home;   /* the group that has such a key in the file's own format, or NULL */
} ct_foreign_key;

/* The first key that the record of another format knows in that place, and `own` does not. */
ct_foreign_key ct_json_find_foreign(const ct_json *object, const ct_record *own,
                                    const ct_record *other);

/* Whether the field of `a` has the bits of that of `b`, whose lists and texts are empty. */
bool ct_fields_match(const ct_field *field, const char *a, const char *b);
/* Writes into the open object: every field, or only those that differ from their defaults. */
void ct_json_put_members(ct_json_writer *json, const ct_record *record, const void *value,
                         bool all);
/* A field that is neither a group nor a list. */
void ct_json_put_value(ct_json_writer *json, const char *key, const ct_field *field,
                       const void *owner);
void ct_json_write_file(ct_writing *writing, const ct_record *record, const void *value);

void ct_json_put_schema(ct_json_writer *json, const ct_record *record);
/* For a kind with formats 1 and 2, of which a file's "format" chooses. */
void ct_json_put_schema_of_both(ct_json_writer *json, const ct_record *first,
                                const ct_record *second);

/* The keys of a record's object for one variant: its own rows and those of its nameless groups. */
typedef struct ct_member {
    const ct_field *field;
    int base; /* where the struct that owns the field lies in the record */
} ct_member;

typedef struct ct_members {
    ct_member items[128];
    int count;
    const ct_member *wrapper; /* the list whose only item may be spelt out among them, or NULL */
} ct_members;

void ct_members_list(ct_members *members, const ct_record *record, uint32_t variant);
const ct_member *ct_members_find(const ct_members *members, const char *name);

/* Whether a string may stand for an object that has only the record's first field. */
bool ct_record_has_shorthand(const ct_record *record);

#endif
