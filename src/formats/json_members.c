#include "base/memory.h"
#include "effect/fields.h"
#include "formats/json_record.h"

#include <string.h>

static void add_members(ct_members *members, const ct_record *record, uint32_t variant, int base) {
    for (int i = 0; i < record->field_count && members->count < CT_COUNT_OF(members->items); i++) {
        const ct_field *field = &record->fields[i];
        if (!ct_field_applies(field, variant)) continue;
        if (field->name) {
            if (field->unwrap) members->wrapper = &members->items[members->count];
            members->items[members->count++] = (ct_member){field, base};
        } else if (field->type == CT_FIELD_GROUP) {
            add_members(members, field->record, variant, base + field->offset);
        }
    }
}

void ct_members_list(ct_members *members, const ct_record *record, uint32_t variant) {
    members->count = 0;
    members->wrapper = NULL;
    add_members(members, record, variant, 0);
}

const ct_member *ct_members_find(const ct_members *members, const char *name) {
    for (int i = 0; i < members->count; i++) {
        if (strcmp(members->items[i].field->name, name) == 0) return &members->items[i];
    }
    return NULL;
}

bool ct_record_has_shorthand(const ct_record *record) {
    const ct_field *first = record->fields;
    /* A name alone makes no element, and would be taken for its renderer. */
    if (record == &ct_element_record) return false;
    return !record->bare && (first->selects || first->type == CT_FIELD_TEXT);
}
