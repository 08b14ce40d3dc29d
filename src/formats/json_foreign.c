/* Finds the key that shows a JSON file to be in another format than it says. */
#include "formats/json_curves.h"

#include <string.h>

/* The row of that name in any variant, or in an item that may be spelt out in the record. */
static const ct_field *row_named(const ct_record *record, const char *name) {
    const ct_field *found = NULL;
    for (int i = 0; !found && i < record->field_count; i++) {
        const ct_field *row = &record->fields[i];
        if (row->name && strcmp(row->name, name) == 0) return row;
        if (row->unwrap || (row->type == CT_FIELD_GROUP && !row->name))
            found = row_named(row->record, name);
    }
    return found;
}

/* The only group of the record that has such a key, or NULL. */
static const char *home_of(const ct_record *record, const char *name) {
    const char *home = NULL;
    for (int i = 0; i < record->field_count; i++) {
        const ct_field *row = &record->fields[i];
        if (row->type != CT_FIELD_GROUP || !row->name || !row_named(row->record, name)) continue;
        if (home) return NULL;
        home = row->name;
    }
    return home;
}

ct_foreign_key ct_json_find_foreign(const ct_json *object, const ct_record *own,
                                    const ct_record *other) {
    ct_foreign_key found = {0};
    for (int i = 0; object->type == CT_JSON_OBJECT && i < object->count && !found.key; i++) {
        const ct_json *member = &object->items[i];
        const ct_field *known = row_named(own, member->key);
        const ct_field *foreign = row_named(other, member->key);
        if (!foreign) continue;
        if (!known) return (ct_foreign_key){member, home_of(own, member->key)};
        if (ct_field_varies(foreign) && !known->record && member->type == CT_JSON_OBJECT)
            found.key = member->count > 0 ? member->items : NULL;
        if (known->type != CT_FIELD_LIST || foreign->type != CT_FIELD_LIST) continue;
        for (int j = 0; j < member->count && !found.key; j++)
            found = ct_json_find_foreign(&member->items[j], known->record, foreign->record);
    }
    return found;
}
