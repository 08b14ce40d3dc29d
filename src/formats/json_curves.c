#include "formats/json_curves.h"

#include "base/decimal.h"
#include "effect/fields.h"

#include <string.h>

static bool is_colored(const ct_field *field) {
    return field->record == &ct_color_value_record;
}

ct_field ct_single_item(const ct_field *field) {
    return field->single ? (ct_field){AS_GROUP, .name = field->name, .record = field->record}
                         : *field;
}

bool ct_field_varies(const ct_field *field) {
    return field->type == CT_FIELD_GROUP &&
           (field->record == &ct_value_record || is_colored(field));
}

ct_field ct_varying_range(const ct_field *field) {
    if (is_colored(field)) {
        return (ct_field){AS_COLOR, .offset = offsetof(ct_color_value, min),
                          .second = offsetof(ct_color_value, max)};
    }
    return (ct_field){AS_FLOAT, .offset = offsetof(ct_value, min),
                      .second = offsetof(ct_value, max), .angle = field->angle,
                      .endless = field->endless};
}

ct_field ct_varying_key(const ct_field *field) {
    if (is_colored(field)) return (ct_field){AS_COLOR, .offset = offsetof(ct_curve_key, color)};
    return (ct_field){AS_FLOAT, .offset = offsetof(ct_curve_key, value), .angle = field->angle};
}

const char *ct_varying_curve_name(const ct_field *field) {
    return is_colored(field) ? "gradient" : "curve";
}

bool ct_varying_is_curve(const ct_field *row) {
    return row->type == CT_FIELD_LIST && !row->record->bare;
}

static size_t curve_offset(const ct_field *field) {
    return is_colored(field) ? offsetof(ct_color_value, gradient) : offsetof(ct_value, curve);
}

/* What an object without "times" starts from. */
static const void *unit_of(const ct_field *field) {
    static const ct_value ONE = {1, 1, .parameter = "", .expression = ""};
    static const ct_color_value PLAIN = {{255, 255, 255, 255}, .max = {255, 255, 255, 255}};
    return is_colored(field) ? (const void *)&PLAIN : &ONE;
}

/* The table's rows that are spelt as any record's are. */
static bool is_plain(const ct_field *row) {
    return !ct_varying_is_curve(row) && !row->paired && !row->alias;
}

/* Any string but "endless" and an angle such as "30deg". */
static bool is_expression(const ct_field *field, const char *text) {
    double number;
    const char *end = text + strlen(text);
    const char *after = ct_read_decimal(text + (*text == '-' || *text == '+'), end, 0, &number);
    return !is_colored(field) && *text && !ct_names_equal(text, "endless") &&
           !(field->angle && after && ct_names_equal(after, "deg"));
}

static float even_time(int index, int count) {
    return index > 0 ? (float)index / (float)(count - 1) : 0;
}

static void read_times(ct_reading *reading, const ct_json *times, ct_curve_key *keys, int count) {
    if (!times || !ct_json_expect(reading, times, CT_JSON_ARRAY)) return;
    if (times->count != count) {
        ct_json_fail(reading, times, "needs one time for each key: %d, not %d", count,
                     times->count);
    }
    for (int i = 0; i < count && ct_reading_ok(reading); i++) {
        keys[i].at = ct_json_float(reading, &times->items[i], 0);
        if (i == 0 || keys[i].at >= keys[i - 1].at) continue;
        ct_json_fail(reading, &times->items[i], "has keys out of order: key %d comes before key %d",
                     i + 1, i);
    }
}

static void read_curve(ct_reading *reading, const ct_json *source, const ct_field *field,
                       ct_curve *curve) {
    const char *name = ct_varying_curve_name(field);
    const ct_json *values = ct_json_get(source, name), *times = ct_json_get(source, "at");
    if (!values && times) ct_json_fail(reading, times, "needs a \"%s\" beside it", name);
    if (!values) return;
    int count = ct_json_count(reading, values, CT_MOST_CURVE_KEYS);
    if (count == 0) ct_json_fail(reading, values, "has no keys; give it at least one");
    if (!times && curve->over == CT_OVER_AGE)
        ct_json_fail(reading, values, "runs over age, so it needs \"at\": each key's time in ms");
    ct_curve_key *keys = ct_reading_allocate(reading, (size_t)count, sizeof *keys);
    if (!keys) return;
    curve->keys = keys;
    curve->key_count = count;
    const ct_field key = ct_varying_key(field);
    for (int i = 0; i < count; i++) {
        keys[i].at = even_time(i, count);
        ct_json_read_field(reading, &values->items[i], &key, &keys[i]);
    }
    read_times(reading, times, keys, count);
}

bool ct_record_is_vector(const ct_record *record) {
    return record->field_count == 3 && ct_field_varies(record->fields) &&
           strcmp(record->fields->name, "x") == 0;
}

bool ct_record_is_factors(const ct_record *record) {
    const ct_value *start = ct_record_is_vector(record) ? record->fields->start : NULL;
    return start && start->min == 1;
}

ct_json ct_json_spell_out_vector(const ct_json *source, const ct_record *record, ct_json room[3]) {
    const bool is_array = source->type == CT_JSON_ARRAY && source->count == 3;
    if (is_array ? !ct_record_is_vector(record)
                 : source->type != CT_JSON_NUMBER || !ct_record_is_factors(record))
        return *source;
    for (int i = 0; i < 3; i++) {
        room[i] = is_array ? source->items[i] : *source;
        room[i].key = record->fields[i].name;
    }
    return (ct_json){CT_JSON_OBJECT, source->line, source->key, .items = room, .count = 3};
}

void ct_json_read_varying(ct_reading *reading, const ct_json *source, const ct_field *field,
                          void *value) {
    const ct_field range = ct_varying_range(field);
    memcpy(value, unit_of(field), field->record->size);
    if (source->type == CT_JSON_STRING && is_expression(field, source->text)) {
        ((ct_value *)value)->expression = source->text;
        return;
    }
    if (source->type != CT_JSON_OBJECT) {
        ct_json_read_field(reading, source, &range, value);
        return;
    }
    ct_members rows;
    ct_members_list(&rows, field->record, CT_EVERY_VARIANT);
    const char *names[16] = {"at"};
    for (int i = 0, count = 1; i < rows.count; i++) {
        if (!rows.items[i].field->paired) names[count++] = rows.items[i].field->name;
    }
    ct_json_check_keys(reading, source, names);
    for (int i = 0; i < source->count && ct_reading_ok(reading); i++) {
        const ct_json *member = &source->items[i];
        const ct_member *row = ct_members_find(&rows, member->key);
        if (row && is_plain(row->field))
            ct_json_read_field(reading, member, row->field, (char *)value + row->base);
        if (strcmp(member->key, "times") == 0) ct_json_read_field(reading, member, &range, value);
    }
    read_curve(reading, source, field, (ct_curve *)((char *)value + curve_offset(field)));
    const char *fault = field->record->check ? field->record->check(value) : NULL;
    if (fault) ct_json_fail(reading, source, "%s", fault);
}

static bool needs_times(const ct_curve *curve) {
    for (int i = 0; i < curve->key_count; i++) {
        float even = even_time(i, curve->key_count), at = curve->keys[i].at;
        if (at != even || signbit(at)) return true;
    }
    return curve->over == CT_OVER_AGE;
}

static void put_curve(ct_json_writer *json, const ct_field *field, const ct_curve *curve) {
    const ct_field key = ct_varying_key(field);
    ct_json_begin_array(json, ct_varying_curve_name(field));
    for (int i = 0; i < curve->key_count; i++) ct_json_put_value(json, NULL, &key, &curve->keys[i]);
    ct_json_end(json);
    if (!needs_times(curve)) return;
    ct_json_begin_array(json, "at");
    for (int i = 0; i < curve->key_count; i++) ct_json_put_float(json, NULL, curve->keys[i].at);
    ct_json_end(json);
}

static void put_channels(ct_json_writer *json, const ct_field *row, const ct_color_value *color) {
    ct_json_begin_array(json, row->name);
    for (int i = 0; i < color->channel_count; i++)
        ct_json_put_varying(json, row->record->fields, &color->channels[i]);
    ct_json_end(json);
}

void ct_json_put_varying(ct_json_writer *json, const ct_field *field, const void *value) {
    const ct_field range = ct_varying_range(field);
    const char *given = value, *unit = unit_of(field);
    ct_members rows;
    ct_members_list(&rows, field->record, CT_EVERY_VARIANT);
    int count = 0;
    for (int i = 0; i < rows.count; i++) {
        const ct_member row = rows.items[i];
        if (row.field->paired || row.field->alias) continue;
        if (!ct_fields_match(row.field, given + row.base, unit + row.base))
            rows.items[count++] = row;
    }
    if (count == 0) {
        ct_json_put_value(json, field->name, &range, value);
        return;
    }
    if (count == 1 && strcmp(rows.items->field->name, "expression") == 0 &&
        ct_fields_match(&range, given, unit) &&
        is_expression(field, ((const ct_value *)value)->expression)) {
        ct_json_put_string(json, field->name, ((const ct_value *)value)->expression);
        return;
    }
    ct_json_begin_object(json, field->name);
    ct_json_keep_on_line(json);
    for (const ct_member *row = rows.items; row < rows.items + count; row++) {
        if (ct_varying_is_curve(row->field)) {
            put_curve(json, field, (const ct_curve *)(given + curve_offset(field)));
        } else if (row->field->type == CT_FIELD_LIST) {
            put_channels(json, row->field, value);
        } else {
            ct_json_put_value(json, row->field->name, row->field, given + row->base);
        }
    }
    if (!ct_fields_match(&range, given, unit)) ct_json_put_value(json, "times", &range, value);
    ct_json_end(json);
}
