#include "fields/unused.h"

#include "fields/rule.h"

#include <string.h>

static void reset_rows(const ct_site *at, const ct_record *record, char *owner, uint32_t variant);

static void reset_record(const ct_site *at) {
    reset_rows(at, at->record, (char *)at->value,
               ct_record_variant(at->record, at->value, CT_EVERY_VARIANT));
}

static void reset_field(const ct_site *at, char *owner, uint32_t variant) {
    const ct_field *field = at->field;
    const ct_rule *rule = ct_site_rule(at);
    if (rule && rule->kind == CT_RULE_UNUSED) {
        memset(owner + field->offset, 0, ct_field_size(field) * (size_t)field->width);
        if (field->type == CT_FIELD_LIST) ct_field_set_list(field, owner, NULL, 0);
        ct_field_reset(field, owner, variant, false);
    } else if (field->type == CT_FIELD_GROUP) {
        reset_record(&(ct_site){at, owner + field->offset, .record = field->record});
    } else if (field->type == CT_FIELD_LIST && !field->record->bare) {
        const ct_list_view list = ct_field_list(field, owner);
        for (int i = 0; i < list.count; i++) {
            const char *item = list.items + (size_t)i * field->record->size;
            reset_record(&(ct_site){at, item, field->record, .index = i});
        }
    }
}

static void reset_rows(const ct_site *at, const ct_record *record, char *owner, uint32_t variant) {
    for (int i = 0; i < record->field_count; i++) {
        const ct_field *field = &record->fields[i];
        if (field->alias || !ct_field_applies(field, variant)) continue;
        if (field->name) {
            reset_field(&(ct_site){at, owner, .field = field}, owner, variant);
        } else if (field->type == CT_FIELD_GROUP) {
            reset_rows(at, field->record, owner + field->offset, variant);
        }
    }
}

void ct_record_reset_unused(const ct_record *record, void *value) {
    reset_record(&(ct_site){NULL, value, .record = record});
}
