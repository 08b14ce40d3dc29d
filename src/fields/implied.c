#include "fields/implied.h"

#include "fields/rule.h"

#include <string.h>

/* Rows that can be implied take their bits in the order of the tables, whatever the variant. */
typedef struct walk {
    ct_member_finder *find; /* NULL when spelling out */
    uint32_t noted, next_bit;
} walk;

bool ct_field_is_implied_by(const ct_field *field, const char *name) {
    for (const char *const *key = field->implied_by; key && *key; key++) {
        if (strcmp(*key, name) == 0) return true;
    }
    return false;
}

static bool implies(const ct_field *cause, const ct_field *field, uint32_t variant) {
    return cause->name && ct_field_applies(cause, variant) &&
           ct_field_is_implied_by(field, cause->name);
}

static bool is_unused(const ct_site *owner, const ct_field *field) {
    return ct_site_rule(&(ct_site){owner, owner->value, .field = field}) != NULL;
}

static bool is_implied(const walk *w, const ct_site *at, const ct_field *field, uint32_t variant,
                       const void *object) {
    if (w->find(object, field->name) || is_unused(at, field)) return false;
    for (int i = 0; i < at->record->field_count; i++) {
        const ct_field *cause = &at->record->fields[i];
        if (implies(cause, field, variant) && w->find(object, cause->name) && is_unused(at, cause))
            return true;
    }
    return false;
}

static void spell_out(const ct_record *record, char *value, const ct_field *field,
                      uint32_t variant) {
    if (field->type == CT_FIELD_BOOL) {
        ct_field_set_number(field, value + field->offset, true);
        return;
    }
    for (const ct_field *cause = record->fields; cause < record->fields + record->field_count;
         cause++) {
        if (!implies(cause, field, variant)) continue;
        ct_field_set_number(field, value + field->offset,
                            ct_field_number(cause, value + cause->offset));
        ct_field_set_number(cause, value + cause->offset, cause->initial[0]);
    }
}

static void visit(walk *w, const ct_site *outer, const ct_record *record, char *value,
                  const void *object) {
    const ct_site at = {outer, value, .record = record};
    uint32_t variant = ct_record_variant(record, value, CT_EVERY_VARIANT);
    for (const ct_field *field = record->fields; field < record->fields + record->field_count;
         field++) {
        if (field->type == CT_FIELD_GROUP) {
            visit(w, &(ct_site){&at, value, .field = field}, field->record, value + field->offset,
                  w->find ? w->find(object, field->name) : NULL);
        }
        if (!field->implied_by) continue;
        uint32_t bit = w->next_bit;
        w->next_bit <<= 1;
        if (!ct_field_applies(field, variant)) continue;
        if (w->find && is_implied(w, &at, field, variant, object)) w->noted |= bit;
        if (!w->find && w->noted & bit) spell_out(record, value, field, variant);
    }
}

static uint32_t *note_of(const ct_record *record, void *value) {
    return (uint32_t *)((char *)value + record->implied_offset);
}

void ct_record_note_implied(const ct_record *record, void *value, const void *file,
                            ct_member_finder *find) {
    if (!record->implied_offset || record->is_converted(value)) return;
    walk w = {find, .next_bit = 1};
    visit(&w, NULL, record, value, file);
    *note_of(record, value) = w.noted;
}

void ct_record_spell_out(const ct_record *record, void *value) {
    if (!record->implied_offset || !*note_of(record, value)) return;
    visit(&(walk){NULL, *note_of(record, value), 1}, NULL, record, value, NULL);
    *note_of(record, value) = 0;
}
