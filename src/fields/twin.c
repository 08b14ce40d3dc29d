#include "fields/twin.h"

static const char *text_of(const ct_field *field, const void *owner) {
    return *(const char *const *)((const char *)owner + field->offset);
}

static const void *in_list(const ct_field *field, const char *value, const char *other,
                           const void *part) {
    const ct_list_view own = ct_field_list(field, value), others = ct_field_list(field, other);
    const void *found = NULL;
    /* Plain numbers are never culprits, and a mesh has very many. */
    const ct_field_type first = field->record->fields->type;
    if (field->record->bare && first != CT_FIELD_GROUP && first != CT_FIELD_TEXT) return NULL;
    for (int i = 0; !found && i < own.count && i < others.count; i++) {
        size_t offset = (size_t)i * field->record->size;
        found = ct_record_twin(field->record, own.items + offset, others.items + offset, part);
    }
    return found;
}

const void *ct_record_twin(const ct_record *record, const void *value, const void *other,
                           const void *part) {
    if (value == part || !other) return other;
    const uint32_t variant = ct_record_variant(record, value, CT_EVERY_VARIANT);
    const void *found = NULL;
    for (int i = 0; part && !found && i < record->field_count; i++) {
        const ct_field *field = &record->fields[i];
        if (!ct_field_applies(field, variant)) continue;
        if (field->type == CT_FIELD_TEXT && text_of(field, value) == part)
            return text_of(field, other);
        if (field->type == CT_FIELD_LIST) found = in_list(field, value, other, part);
        if (field->type == CT_FIELD_GROUP) {
            found = ct_record_twin(field->record, (const char *)value + field->offset,
                                   (const char *)other + field->offset, part);
        }
    }
    return found;
}
