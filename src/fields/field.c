#include "fields/field.h"

#include "cantrip/math.h"

#include <float.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

size_t ct_field_size(const ct_field *field) {
    switch (field->type) {
    case CT_FIELD_BOOL:
        return sizeof(bool);
    case CT_FIELD_DOUBLE:
        return sizeof(double);
    case CT_FIELD_TEXT:
    case CT_FIELD_LIST:
        return sizeof(const char *);
    case CT_FIELD_GROUP:
        return field->record->size;
    default:
        return sizeof(int32_t);
    }
}

int ct_choice_index(const ct_choice *choices, int value) {
    for (int i = 0; choices[i].name; i++) {
        if (choices[i].value == value) return i;
    }
    return -1;
}

uint32_t ct_record_variant(const ct_record *record, const void *value, uint32_t inherited) {
    const ct_field *first = record->fields;
    if (!first->selects) return inherited;
    int index =
        ct_choice_index(first->choices, *(const int *)((const char *)value + first->offset));
    return index < 0 ? 0 : 1u << index;
}

double ct_field_number(const ct_field *field, const void *at) {
    if (field->type == CT_FIELD_BOOL) return *(const bool *)at;
    if (field->type == CT_FIELD_FLOAT) return *(const float *)at;
    if (field->type == CT_FIELD_DOUBLE) return *(const double *)at;
    return *(const int *)at;
}

void ct_field_set_number(const ct_field *field, void *at, double number) {
    if (field->type == CT_FIELD_BOOL) {
        *(bool *)at = number != 0;
    } else if (field->type == CT_FIELD_FLOAT) {
        *(float *)at = (float)number;
    } else if (field->type == CT_FIELD_DOUBLE) {
        *(double *)at = number;
    } else {
        *(int *)at = (int)number;
    }
}

ct_list_view ct_field_list(const ct_field *field, const void *owner) {
    ct_list_view list;
    memcpy(&list.items, (const char *)owner + field->offset, sizeof list.items);
    list.count = list.items != NULL;
    if (!field->single) memcpy(&list.count, (const char *)owner + field->second, sizeof list.count);
    return list;
}

void ct_field_set_list(const ct_field *field, void *owner, const void *items, int count) {
    if (field->single && count == 0) items = NULL;
    memcpy((char *)owner + field->offset, &items, sizeof items);
    if (!field->single) memcpy((char *)owner + field->second, &count, sizeof count);
}

static bool fits_type(const ct_field *field, double number) {
    if (field->type == CT_FIELD_FLOAT || field->type == CT_FIELD_DOUBLE) {
        return fabs(number) < FLT_MAX * (1 + 0x1p-25); /* all that rounds to a finite float */
    }
    return number >= INT_MIN && number <= INT_MAX;
}

bool ct_field_allows(const ct_field *field, double number) {
    if (!fits_type(field, number)) return false;
    if (field->choices && ct_choice_index(field->choices, (int)number) < 0) return false;
    if (field->low == field->high || (field->endless && number == -1)) return true;
    return number >= field->low && number <= field->high;
}

/* Limits are whole numbers, which print the same in every locale. */
void ct_field_explain(const ct_field *field, double number, char *text, size_t capacity) {
    if (!fits_type(field, number)) {
        snprintf(text, capacity, isfinite(number) ? "is too large" : "is not a finite number");
    } else if (field->choices) {
        snprintf(text, capacity, "is %.0f, which is not a known value", number);
    } else if (field->type == CT_FIELD_LIST && number > 0) {
        snprintf(text, capacity, "has %.0f items; the limit is %.0f", number, field->high);
    } else if (number < field->low) {
        snprintf(text, capacity, "must be at least %.0f", field->low);
    } else {
        snprintf(text, capacity, "must be at most %.0f", field->high);
    }
}

static void reset_rows(const ct_record *record, void *value, int selector, uint32_t variant,
                       bool angelica) {
    int first = record->fields->selects ? 1 : 0;
    if (first) *(int *)((char *)value + record->fields->offset) = selector;
    variant = record->all_defaults ? CT_EVERY_VARIANT : ct_record_variant(record, value, variant);
    for (int i = first; i < record->field_count; i++) {
        const ct_field *field = &record->fields[i];
        if (ct_field_applies(field, variant)) ct_field_reset(field, value, variant, angelica);
    }
}

void ct_field_reset(const ct_field *field, void *owner, uint32_t variant, bool angelica) {
    if (field->alias || field->type == CT_FIELD_LIST || field->type == CT_FIELD_CONSTANT) return;
    if (field->salt_at) {
        *ct_field_salt(field, owner) = field->start;
        return;
    }
    void *at = (char *)owner + field->offset;
    const float *initial = field->initial;
    if (field->type == CT_FIELD_TEXT) {
        for (int i = 0; i < field->width; i++) ((const char **)at)[i] = "";
    } else if (field->type == CT_FIELD_COLOR) {
        *(ct_color *)at = (ct_color){(uint8_t)initial[0], (uint8_t)initial[1], (uint8_t)initial[2],
                                     (uint8_t)initial[3]};
    } else if (field->type == CT_FIELD_GROUP && field->start) {
        memcpy(at, field->start, field->record->size);
    } else if (field->type == CT_FIELD_GROUP) {
        reset_rows(field->record, at, (int)initial[0], variant, angelica);
    } else if (angelica && field->has_absent) {
        ct_field_set_number(field, at, field->absent);
    } else {
        for (int i = 0; i < field->width; i++) {
            if (initial[i] == 0) continue;
            ct_field_set_number(field, (char *)at + (size_t)i * ct_field_size(field), initial[i]);
        }
    }
}

void ct_record_reset(const ct_record *record, void *value, int selector) {
    memset(value, 0, record->size);
    reset_rows(record, value, selector, CT_EVERY_VARIANT, false);
}

void ct_record_clear_other_variants(const ct_record *record, void *value) {
    const uint32_t variant = ct_record_variant(record, value, CT_EVERY_VARIANT);
    const ct_field *const end = record->fields + record->field_count;
    for (const ct_field *field = record->fields; field < end; field++) {
        const ct_field *own = record->fields;
        while (own < end && !(own->offset == field->offset && ct_field_applies(own, variant)))
            own++;
        if (own == end && field->type != CT_FIELD_TEXT)
            memset((char *)value + field->offset, 0, ct_field_size(field) * (size_t)field->width);
    }
}

void ct_field_path_format(const ct_field_path *path, char *text, size_t capacity) {
    text[0] = '\0';
    if (!path) return;
    ct_field_path_format(path->parent, text, capacity);
    size_t used = strlen(text);
    if (path->name) {
        snprintf(text + used, capacity - used, "%s%s", used > 0 ? "." : "", path->name);
    } else if (path->index >= 0) {
        snprintf(text + used, capacity - used, "[%d]", path->index);
    }
}
