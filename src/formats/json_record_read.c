#include "base/name.h"
#include "fields/implied.h"
#include "formats/json_curves.h"

#include <string.h>

static int read_choice(ct_reading *reading, const ct_json *source, const ct_choice *choices) {
    const char *names[33] = {0};
    for (int i = 0; choices[i].name; i++) names[i] = choices[i].name;
    return choices[ct_json_choice(reading, source, names, 0)].value;
}

static double read_number(ct_reading *reading, const ct_json *source, const ct_field *field) {
    if (field->type == CT_FIELD_BOOL) return ct_json_bool(reading, source, false);
    if (field->type == CT_FIELD_ENUM) return read_choice(reading, source, field->choices);
    if (field->endless && source->type == CT_JSON_STRING) {
        if (!ct_names_equal(source->text, "endless")) {
            ct_json_fail(reading, source, "must be a number or \"endless\"");
        }
        return -1;
    }
    if (field->type == CT_FIELD_INT) return ct_json_int(reading, source, 0);
    if (field->angle) return ct_json_angle(reading, source, 0);
    return ct_json_expect(reading, source, CT_JSON_NUMBER) ? source->number : 0;
}

static void read_scalar(ct_reading *reading, const ct_json *source, const ct_field *field,
                        void *at) {
    if (field->type == CT_FIELD_TEXT) {
        *(const char **)at = ct_json_string(reading, source, "");
    } else if (field->type == CT_FIELD_COLOR) {
        *(ct_color *)at = ct_json_color(reading, source, (ct_color){0});
    } else {
        double number = read_number(reading, source, field);
        if (ct_field_allows(field, number)) {
            ct_field_set_number(field, at, number);
            return;
        }
        char why[100];
        ct_field_explain(field, number, why, sizeof why);
        ct_json_fail(reading, source, "%s", why);
    }
}

static void read_range(ct_reading *reading, const ct_json *source, const ct_field *field,
                       char *owner) {
    bool is_pair = source->type == CT_JSON_ARRAY;
    if (is_pair && !ct_json_expect_items(reading, source, 2)) return;
    read_scalar(reading, is_pair ? &source->items[0] : source, field, owner + field->offset);
    read_scalar(reading, is_pair ? &source->items[1] : source, field, owner + field->second);
}

static void read_item(ct_reading *reading, const ct_json *source, const ct_field *list,
                      char *item) {
    const ct_record *record = list->record;
    const ct_field single = ct_single_item(list);
    ct_reading_note(reading, item, source->line);
    ct_record_reset(record, item, 0);
    if (list->keyed) {
        *(const char **)(item + record->fields[0].offset) = source->key;
        ct_json_read_field(reading, source, &record->fields[1], item);
    } else if (record->bare) {
        ct_json_read_field(reading, source, record->fields, item);
    } else if (ct_field_varies(&single)) {
        ct_json_read_varying(reading, source, &single, item);
    } else {
        if (record->fields->selects && source->type == CT_JSON_OBJECT) {
            ct_json_require(reading, source, record->fields->name);
        }
        ct_json_read_record(reading, source, record, item);
    }
}

static void read_list(ct_reading *reading, const ct_json *source, const ct_field *field,
                      char *owner) {
    const ct_record *record = field->record;
    ct_json array = *source;
    if (field->keyed && ct_json_expect(reading, source, CT_JSON_OBJECT)) array.type = CT_JSON_ARRAY;
    bool is_single = field->single || (record->bare && record->fields->type == CT_FIELD_TEXT &&
                                       source->type == CT_JSON_STRING);
    int count = is_single ? 1 : ct_json_count(reading, &array, (int)field->high);
    char *items = ct_reading_allocate(reading, (size_t)count, record->size);
    if (!items) return;
    ct_field_set_list(field, owner, items, count);
    for (int i = 0; i < count && ct_reading_ok(reading); i++) {
        read_item(reading, is_single ? source : &source->items[i], field, items + i * record->size);
    }
}

static void read_retired(ct_reading *reading, const ct_json *source, const ct_field *field,
                         void *owner) {
    union {
        bool flag;
        int whole;
        float real;
    } number = {.whole = 0};
    read_scalar(reading, source, field, &number);
    ct_hash_salt *salt = ct_reading_allocate(reading, 1, sizeof *salt);
    if (!salt) return;
    *salt = **ct_field_salt(field, owner);
    salt->numbers[ct_field_salt_index(field)] = ct_field_number(field, &number);
    *ct_field_salt(field, owner) = salt;
}

void ct_json_read_field(ct_reading *reading, const ct_json *source, const ct_field *field,
                        void *owner) {
    if (field->salt_at) {
        read_retired(reading, source, field, owner);
        return;
    }
    char *at = (char *)owner + field->offset;
    if (field->type == CT_FIELD_GROUP) ct_reading_note(reading, at, source->line);
    if (ct_field_varies(field)) {
        ct_json_read_varying(reading, source, field, at);
    } else if (field->type == CT_FIELD_GROUP) {
        ct_json_read_record(reading, source, field->record, at);
    } else if (field->type == CT_FIELD_LIST) {
        read_list(reading, source, field, owner);
    } else if (field->second) {
        read_range(reading, source, field, owner);
    } else if (field->rotation) {
        *(ct_quat *)at = ct_json_rotation(reading, source, ct_quat_identity());
    } else if (field->width == 1) {
        read_scalar(reading, source, field, at);
    } else if (ct_json_expect_items(reading, source, field->width)) {
        for (int i = 0; i < field->width; i++, at += ct_field_size(field)) {
            read_scalar(reading, &source->items[i], field, at);
        }
    }
}

static void read_selector(ct_reading *reading, const ct_json *source, const ct_record *record,
                          void *value) {
    if (source)
        ct_record_reset(record, value, read_choice(reading, source, record->fields->choices));
}

static void read_preset(ct_reading *reading, const ct_json *source, const ct_record *record,
                        void *value) {
    const char *names[17] = {0};
    for (int i = 0; record->presets[i].name; i++) names[i] = record->presets[i].name;
    memcpy(value, record->presets[ct_json_choice(reading, source, names, 0)].value, record->size);
}

static void refuse_key(ct_reading *reading, const ct_json *member, const ct_members *own,
                       const ct_members *inner) {
    if (ct_members_find(inner, member->key)) {
        ct_json_fail(reading, member, "belongs inside \"%s\", since that is given",
                     own->wrapper->field->name);
        return;
    }
    ct_suggestion suggestion = {.wanted = member->key};
    for (int i = 0; i < own->count + inner->count; i++) {
        const ct_member *known = i < own->count ? &own->items[i] : &inner->items[i - own->count];
        ct_suggestion_offer(&suggestion, known->field->name);
    }
    ct_json_fail_unknown(reading, member, true, suggestion.nearest);
}

/* Gives the keys that the record does not know to the only item of its wrapper list. */
static void read_other_keys(ct_reading *reading, const ct_json *source, const ct_members *own,
                            char *value) {
    const ct_field *list = own->wrapper ? own->wrapper->field : NULL;
    ct_members inner = {0};
    char *item = NULL;
    if (list) ct_members_list(&inner, list->record, CT_EVERY_VARIANT);
    if (list && !ct_json_get(source, list->name)) {
        item = ct_reading_allocate(reading, 1, list->record->size);
        if (!item) return;
        ct_record_reset(list->record, item, 0);
        list->unwrap(value, item);
        ct_field_set_list(list, value + own->wrapper->base, item, 1);
        ct_reading_note(reading, item, source->line);
    }
    for (int i = 0; i < source->count && ct_reading_ok(reading); i++) {
        const ct_json *member = &source->items[i];
        if (ct_members_find(own, member->key) || ct_json_is_header(source, member->key)) continue;
        const ct_member *known = item ? ct_members_find(&inner, member->key) : NULL;
        if (known) {
            ct_json_read_field(reading, member, known->field, item + known->base);
        } else {
            refuse_key(reading, member, own, &inner);
        }
    }
}

static void check(ct_reading *reading, const ct_json *source, const ct_record *record,
                  const char *value, uint32_t variant) {
    if (!ct_reading_ok(reading)) return;
    const char *fault = record->check ? record->check(value) : NULL;
    if (fault) {
        ct_reading_fail(reading, CT_ERROR_INVALID, source->line, "the %s %s", record->name, fault);
    }
    for (int i = 0; i < record->field_count; i++) {
        const ct_field *field = &record->fields[i];
        if (field->type == CT_FIELD_GROUP && !field->name && ct_field_applies(field, variant)) {
            check(reading, source, field->record, value + field->offset, variant);
        }
    }
}

static void read_object(ct_reading *reading, const ct_json *source, const ct_record *record,
                        char *value) {
    if (record->fields->selects) {
        read_selector(reading, ct_json_get(source, record->fields->name), record, value);
    }
    uint32_t variant = ct_record_variant(record, value, CT_EVERY_VARIANT);
    ct_members own;
    ct_members_list(&own, record, variant);
    for (int i = 0; i < source->count && ct_reading_ok(reading); i++) {
        const ct_member *known = ct_members_find(&own, source->items[i].key);
        if (known)
            ct_json_read_field(reading, &source->items[i], known->field, value + known->base);
    }
    read_other_keys(reading, source, &own, value);
    check(reading, source, record, value, variant);
}

static void read_vector(ct_reading *reading, const ct_json *source, const ct_record *record,
                        char *value) {
    ct_json room[3];
    const ct_json object = ct_json_spell_out_vector(source, record, room);
    if (object.type == CT_JSON_OBJECT) {
        read_object(reading, &object, record, value);
        return;
    }
    ct_json_fail(reading, source, "must be [x, y, z] or an object with those keys%s",
                 ct_record_is_factors(record)
                     ? ", or one number; any other even scale is the element's \"size\""
                     : "");
}

void ct_json_read_record(ct_reading *reading, const ct_json *source, const ct_record *record,
                         void *value) {
    if (!source) return;
    bool is_string = source->type == CT_JSON_STRING;
    if (is_string && record->presets) {
        read_preset(reading, source, record, value);
    } else if (is_string && ct_record_has_shorthand(record)) {
        ct_json first = *source;
        first.key = record->fields->name;
        ct_json object = {CT_JSON_OBJECT, source->line, source->key, .items = &first, .count = 1};
        read_object(reading, &object, record, value);
    } else if (ct_record_is_vector(record)) {
        read_vector(reading, source, record, value);
    } else if (ct_json_expect(reading, source, CT_JSON_OBJECT)) {
        read_object(reading, source, record, value);
    }
}

static const void *find_member(const void *object, const char *key) {
    return ct_json_get(object, key);
}

const void *ct_json_read_file(ct_reading *reading, const ct_json *root, const ct_record *record) {
    void *value = ct_reading_allocate(reading, 1, record->size);
    if (!value) return NULL;
    ct_record_reset(record, value, 0);
    ct_json_read_record(reading, root, record, value);
    if (ct_reading_ok(reading)) ct_record_note_implied(record, value, root, find_member);
    return value;
}
