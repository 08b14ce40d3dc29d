#include "fields/implied.h"
#include "formats/json_angles.h"
#include "formats/json_curves.h"

#include <string.h>

enum { SHORT_RECORD = 2 }; /* fields that suit one line */

/* In each function, `usual` is the same struct at its defaults, or NULL to write every field. */
static void put_members(ct_json_writer *json, const ct_record *record, const char *value,
                        const char *usual);
static bool records_match(const ct_record *record, const char *a, const char *b);

/* Floats are compared by their bits, so that -0 is kept. Every default list is empty. */
bool ct_fields_match(const ct_field *field, const char *a, const char *b) {
    if (field->type == CT_FIELD_LIST) return ct_field_list(field, a).count == 0;
    size_t size = ct_field_size(field);
    if (field->second && memcmp(a + field->second, b + field->second, size) != 0) return false;
    a += field->offset;
    b += field->offset;
    if (field->type == CT_FIELD_GROUP) return records_match(field->record, a, b);
    if (field->type != CT_FIELD_TEXT) return memcmp(a, b, size * (size_t)field->width) == 0;
    for (int i = 0; i < field->width; i++) {
        const char *text = ((const char *const *)a)[i];
        if (text && *text) return false;
    }
    return true;
}

static bool is_written(const ct_field *field) {
    bool is_range = field->second && field->type != CT_FIELD_LIST;
    return !field->paired && !field->salt_at && (!field->alias || is_range);
}

static bool is_unusual(const ct_member *member, const char *value, const char *usual) {
    return is_written(member->field) &&
           (!usual || !ct_fields_match(member->field, value + member->base, usual + member->base));
}

static bool records_match(const ct_record *record, const char *a, const char *b) {
    ct_members members;
    ct_members_list(&members, record, ct_record_variant(record, a, CT_EVERY_VARIANT));
    for (int i = 0; i < members.count; i++) {
        if (is_unusual(&members.items[i], a, b)) return false;
    }
    return true;
}

static void put_scalar(ct_json_writer *json, const char *key, const ct_field *field,
                       const void *at) {
    if (field->type == CT_FIELD_TEXT) {
        ct_json_put_string(json, key, *(const char *const *)at);
    } else if (field->type == CT_FIELD_COLOR) {
        ct_json_put_color(json, key, *(const ct_color *)at);
    } else if (field->type == CT_FIELD_BOOL) {
        ct_json_put_bool(json, key, *(const bool *)at);
    } else if (field->type == CT_FIELD_ENUM) {
        int index = ct_choice_index(field->choices, *(const int *)at);
        ct_json_put_string(json, key, index < 0 ? "" : field->choices[index].name);
    } else if (field->endless && ct_field_number(field, at) == -1) {
        ct_json_put_string(json, key, "endless");
    } else if (field->angle && json->concise) {
        ct_json_put_angle(json, key, *(const float *)at);
    } else if (field->type == CT_FIELD_FLOAT) {
        ct_json_put_float(json, key, *(const float *)at);
    } else {
        ct_json_put_double(json, key, ct_field_number(field, at));
    }
}

void ct_json_put_value(ct_json_writer *json, const char *key, const ct_field *field,
                       const void *owner) {
    const char *at = (const char *)owner + field->offset;
    size_t size = ct_field_size(field);
    const char *other = field->second ? (const char *)owner + field->second : at;
    bool is_pair = memcmp(at, other, size) != 0;
    if (field->width == 1 && !is_pair) {
        put_scalar(json, key, field, at);
        return;
    }
    if (field->rotation && json->concise) {
        ct_json_put_rotation(json, key, *(const ct_quat *)at);
        return;
    }
    ct_json_begin_array(json, key);
    ct_json_keep_on_line(json);
    for (int i = 0; i < field->width; i++) put_scalar(json, NULL, field, at + i * size);
    if (is_pair) put_scalar(json, NULL, field, other);
    ct_json_end(json);
}

static bool is_short(const ct_record *record) {
    for (int i = 0; i < record->field_count; i++) {
        ct_field_type type = record->fields[i].type;
        if (type == CT_FIELD_GROUP || type == CT_FIELD_LIST) return false;
        if (i >= SHORT_RECORD && !record->fields[i].alias) return false;
    }
    return true;
}

/* Whether a string says it all: nothing but its first field is unusual. */
static bool is_first_alone(const ct_record *record, const char *value, const char *usual) {
    if (!ct_record_has_shorthand(record)) return false;
    ct_record_room room;
    if (record->fields->selects) {
        ct_record_reset(record, &room, *(const int *)(value + record->fields->offset));
        usual = room.bytes;
    }
    ct_members members;
    ct_members_list(&members, record, ct_record_variant(record, value, CT_EVERY_VARIANT));
    for (int i = 1; i < members.count; i++) {
        if (is_unusual(&members.items[i], value, usual)) return false;
    }
    return true;
}

static void put_record(ct_json_writer *json, const char *key, const ct_record *record,
                       const char *value, const char *usual) {
    for (const ct_preset *preset = record->presets; preset && preset->name; preset++) {
        if (!records_match(record, value, preset->value)) continue;
        ct_json_put_string(json, key, preset->name);
        return;
    }
    if (json->concise && usual && is_first_alone(record, value, usual)) {
        ct_json_put_value(json, key, record->fields, value);
        return;
    }
    ct_json_begin_object(json, key);
    if (is_short(record)) ct_json_keep_on_line(json);
    put_members(json, record, value, usual);
    ct_json_end(json);
}

static void put_list(ct_json_writer *json, const ct_field *field, const char *owner, bool all) {
    const ct_record *record = field->record;
    const ct_field *first = record->fields;
    ct_list_view list = ct_field_list(field, owner);
    ct_record_room usual;
    ct_record_reset(record, &usual, 0);
    if (field->single) {
        const ct_field item = ct_single_item(field);
        if (list.items && ct_field_varies(&item)) {
            ct_json_put_varying(json, &item, list.items);
        } else if (list.items) {
            put_record(json, field->name, record, list.items, all ? NULL : usual.bytes);
        }
        return;
    }
    (field->keyed ? ct_json_begin_object : ct_json_begin_array)(json, field->name);
    if (record->bare && first->width == 1) ct_json_keep_on_line(json);
    for (int i = 0; i < list.count; i++) {
        const char *item = list.items + i * record->size;
        if (field->keyed) {
            ct_json_put_value(json, *(const char *const *)(item + first->offset), first + 1, item);
        } else if (record->bare) {
            ct_json_put_value(json, NULL, first, item);
        } else {
            bool in_full = all || (is_short(record) && !json->concise);
            put_record(json, NULL, record, item, in_full ? NULL : usual.bytes);
        }
    }
    ct_json_end(json);
}

/* Spells out the wrapper list's item in its owner, unless a key would be taken for the owner's. */
static bool put_unwrapped(ct_json_writer *json, const ct_members *own, const char *value) {
    const ct_field *field = own->wrapper->field;
    ct_list_view list = ct_field_list(field, value + own->wrapper->base);
    if (list.count != 1) return false;
    ct_record_room usual;
    ct_record_reset(field->record, &usual, 0);
    field->unwrap(value, &usual);
    ct_members inner;
    ct_members_list(&inner, field->record, CT_EVERY_VARIANT);
    for (int i = 0; i < inner.count; i++) {
        const ct_member *member = &inner.items[i];
        bool hidden = ct_members_find(own, member->field->name) != NULL;
        if (hidden && is_unusual(member, list.items, usual.bytes)) return false;
    }
    put_members(json, field->record, list.items, usual.bytes);
    return true;
}

/* A default is written where leaving it out would read as another value. */
static bool would_be_implied(const ct_members *members, const ct_field *field, const char *value,
                             const char *usual) {
    for (int i = 0; field->implied_by && i < members->count; i++) {
        const ct_member *cause = &members->items[i];
        if (ct_field_is_implied_by(field, cause->field->name) && is_unusual(cause, value, usual))
            return true;
    }
    return false;
}

static void put_members(ct_json_writer *json, const ct_record *record, const char *value,
                        const char *usual) {
    ct_record_room room;
    if (usual && record->fields->selects) {
        ct_record_reset(record, &room, *(const int *)(value + record->fields->offset));
        usual = room.bytes;
    }
    ct_members members;
    ct_members_list(&members, record, ct_record_variant(record, value, CT_EVERY_VARIANT));
    for (int i = 0; i < members.count; i++) {
        const ct_member *member = &members.items[i];
        const ct_field *field = member->field;
        const char *owner = value + member->base;
        if (field->unwrap && usual && put_unwrapped(json, &members, value)) continue;
        if (!field->selects && !field->unwrap && !is_unusual(member, value, usual) &&
            !would_be_implied(&members, field, value, usual))
            continue;
        if (ct_field_varies(field)) {
            ct_json_put_varying(json, field, owner + field->offset);
        } else if (field->type == CT_FIELD_GROUP) {
            put_record(json, field->name, field->record, owner + field->offset,
                       usual ? usual + member->base + field->offset : NULL);
        } else if (field->type == CT_FIELD_LIST) {
            put_list(json, field, owner, !usual);
        } else {
            ct_json_put_value(json, field->name, field, owner);
        }
    }
}

void ct_json_put_members(ct_json_writer *json, const ct_record *record, const void *value,
                         bool all) {
    ct_record_room usual, meant;
    ct_record_reset(record, &usual, 0);
    memcpy(&meant, value, record->size);
    ct_record_spell_out(record, &meant);
    put_members(json, record, meant.bytes, all ? NULL : usual.bytes);
}

void ct_json_write_file(ct_writing *writing, const ct_record *record, const void *value) {
    ct_json_writer json = {.out = writing};
    ct_json_begin_object(&json, NULL);
    ct_json_put_header(&json, record->name);
    ct_json_put_members(&json, record, value, false);
    ct_json_end(&json);
}
