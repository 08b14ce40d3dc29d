/* The JSON Schema (draft 7, which every editor reads) of a record and of all that it holds. */
#include "base/memory.h"
#include "cantrip/value.h"
#include "formats/json_curves.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

/* A group that has been referred to, and is to be defined once. */
typedef struct definition {
    char name[48];
    ct_field group;
    int format;
} definition;

typedef struct schema {
    ct_json_writer *json;
    const ct_record *root; /* while it is being written */
    int format;            /* of what is being written */
    definition definitions[96];
    int definition_count;
} schema;

static void put_shape(schema *to, const ct_field *field);

/* The formats of one kind have records of the same name. */
static void refer(schema *to, const ct_field *group) {
    definition wanted = {.group = *group, .format = to->format};
    snprintf(wanted.name, sizeof wanted.name, "%s%s%s%s", group->angle ? "angle_" : "",
             group->endless ? "endless_" : "", group->record->name,
             to->format == CT_JSON_FORMAT ? "" : "_2");
    int i = 0;
    while (i < to->definition_count && strcmp(to->definitions[i].name, wanted.name) != 0) i++;
    if (i == to->definition_count && i < CT_COUNT_OF(to->definitions))
        to->definitions[to->definition_count++] = wanted;
    char target[80];
    snprintf(target, sizeof target, "#/definitions/%s", wanted.name);
    ct_json_put_string(to->json, "$ref", target);
}

static void require(ct_json_writer *json, const ct_field *field) {
    ct_json_begin_array(json, "required");
    ct_json_put_string(json, NULL, field->name);
    ct_json_end(json);
}

static void put_choices(ct_json_writer *json, const ct_choice *choices, uint32_t chosen) {
    ct_json_begin_array(json, "enum");
    ct_json_keep_on_line(json);
    for (int i = 0; choices[i].name; i++) {
        if (chosen >> i & 1) ct_json_put_string(json, NULL, choices[i].name);
    }
    ct_json_end(json);
}

/* Each constraint binds only values of its own type, so a second spelling is one more type. */
static void put_types(ct_json_writer *json, const char *type, bool or_string) {
    if (!or_string) {
        ct_json_put_string(json, "type", type);
        return;
    }
    ct_json_begin_array(json, "type");
    ct_json_keep_on_line(json);
    ct_json_put_string(json, NULL, type);
    ct_json_put_string(json, NULL, "string");
    ct_json_end(json);
}

static void put_scalar(ct_json_writer *json, const ct_field *field) {
    if (field->type == CT_FIELD_ENUM) {
        put_choices(json, field->choices, CT_EVERY_VARIANT);
    } else if (field->type == CT_FIELD_BOOL) {
        ct_json_put_string(json, "type", "boolean");
    } else if (field->type == CT_FIELD_TEXT || field->type == CT_FIELD_COLOR) {
        ct_json_put_string(json, "type", "string");
    } else {
        put_types(json, field->type == CT_FIELD_INT ? "integer" : "number",
                  field->endless || field->angle);
    }
    if (field->type == CT_FIELD_COLOR) {
        ct_json_put_string(json, "pattern", "^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$");
    }
    if (field->endless) ct_json_put_string(json, "pattern", "^endless$");
    if (field->angle) ct_json_put_string(json, "pattern", "^[-+]?[0-9.]+([eE][-+]?[0-9]+)? *deg$");
    if (field->low == field->high) return;
    ct_json_put_float(json, "minimum", field->endless ? -1 : field->low);
    if (field->high < FLT_MAX) ct_json_put_float(json, "maximum", field->high);
}

static void put_tuple(ct_json_writer *json, const ct_field *field, int count) {
    ct_json_put_string(json, "type", "array");
    ct_json_put_int(json, "minItems", count);
    ct_json_put_int(json, "maxItems", count);
    ct_json_begin_object(json, "items");
    put_scalar(json, field);
    ct_json_end(json);
}

static void put_axis_and_angle(ct_json_writer *json) {
    ct_json_put_string(json, "type", "object");
    ct_json_begin_object(json, "properties");
    ct_json_begin_object(json, "axis");
    put_tuple(json, &(ct_field){.type = CT_FIELD_FLOAT}, 3);
    ct_json_end(json);
    ct_json_begin_object(json, "angle");
    put_scalar(json, &(ct_field){.type = CT_FIELD_FLOAT, .angle = true});
    ct_json_end(json);
    ct_json_end(json);
    ct_json_put_int(json, "minProperties", 2);
    ct_json_put_bool(json, "additionalProperties", false);
}

static void put_list(schema *to, const ct_field *field) {
    const ct_record *record = field->record;
    bool of_text = record->bare && record->fields->type == CT_FIELD_TEXT;
    put_types(to->json, field->keyed ? "object" : "array", of_text);
    ct_json_put_int(to->json, field->keyed ? "maxProperties" : "maxItems", (int)field->high);
    ct_json_begin_object(to->json, field->keyed ? "additionalProperties" : "items");
    if (field->keyed || record->bare) {
        put_shape(to, &record->fields[field->keyed]);
    } else {
        put_shape(to, &(ct_field){.type = CT_FIELD_GROUP, .record = record});
        if (record->fields->selects) require(to->json, record->fields);
    }
    ct_json_end(to->json);
}

static void put_shape(schema *to, const ct_field *field) {
    ct_json_writer *json = to->json;
    if (field->type == CT_FIELD_GROUP || field->single) {
        ct_json_begin_array(json, "allOf"); /* draft 7 ignores whatever stands beside a $ref */
        ct_json_begin_object(json, NULL);
        const ct_field item = ct_single_item(field);
        refer(to, &item);
        ct_json_end(json);
        ct_json_end(json);
    } else if (field->type == CT_FIELD_LIST) {
        put_list(to, field);
    } else if (field->second || field->rotation) {
        ct_json_begin_array(json, "anyOf");
        ct_json_begin_object(json, NULL);
        put_tuple(json, field, field->rotation ? 4 : 2);
        ct_json_end(json);
        ct_json_begin_object(json, NULL);
        field->rotation ? put_axis_and_angle(json) : put_scalar(json, field);
        ct_json_end(json);
        ct_json_end(json);
    } else if (field->width > 1) {
        put_tuple(json, field, field->width);
    } else {
        put_scalar(json, field);
    }
}

static void put_property(schema *to, const ct_member *member, const char *usual) {
    const ct_field *field = member->field;
    char about[200];
    snprintf(about, sizeof about, field->unit ? "%s (%s)" : "%s", field->doc, field->unit);
    ct_json_begin_object(to->json, field->name);
    ct_json_keep_on_line(to->json);
    ct_json_put_string(to->json, "description", about);
    put_shape(to, field);
    if (ct_field_varies(field)) {
        const ct_field range = ct_varying_range(field);
        ct_json_put_value(to->json, "default", &range, usual + member->base + field->offset);
    } else if (field->type != CT_FIELD_GROUP && field->type != CT_FIELD_LIST && !field->selects &&
               !field->salt_at) {
        ct_json_put_value(to->json, "default", field, usual + member->base);
    }
    ct_json_end(to->json);
}

static void put_constraint(ct_json_writer *json, const char *key, const char *keyword,
                           const char *value) {
    ct_json_begin_object(json, key);
    ct_json_keep_on_line(json);
    ct_json_put_string(json, keyword, value);
    ct_json_end(json);
}

static void put_format(ct_json_writer *json, int format) {
    ct_json_begin_object(json, "format");
    ct_json_keep_on_line(json);
    ct_json_put_int(json, "const", format);
    ct_json_end(json);
}

static void put_header(ct_json_writer *json, const char *kind, int format) {
    put_constraint(json, "$schema", "type", "string");
    put_constraint(json, "kind", "const", kind);
    put_format(json, format);
    if (format == CT_JSON_FORMAT && ct_json_kind_keeps_utf8(kind))
        put_constraint(json, CT_JSON_KEEPS_UTF8, "type", "boolean");
}

/* The keys of one variant. Those in `shared`, which may be NULL, are described elsewhere. */
static void put_properties(schema *to, const ct_record *record, int selector,
                           const ct_members *shared) {
    ct_record_room usual;
    ct_record_reset(record, &usual, selector);
    ct_members own, inner = {0};
    ct_members_list(&own, record, ct_record_variant(record, &usual, CT_EVERY_VARIANT));
    ct_json_begin_object(to->json, "properties");
    if (record == to->root) put_header(to->json, record->name, to->format);
    for (int i = 0; i < own.count; i++) {
        const char *name = own.items[i].field->name;
        if (!shared || !ct_members_find(shared, name)) put_property(to, &own.items[i], usual.bytes);
    }
    if (own.wrapper && shared) {
        ct_members_list(&inner, own.wrapper->field->record, CT_EVERY_VARIANT);
        ct_record_reset(own.wrapper->field->record, &usual, 0);
    }
    for (int i = 0; i < inner.count; i++) {
        const ct_member *member = &inner.items[i];
        if (!ct_members_find(&own, member->field->name)) put_property(to, member, usual.bytes);
    }
    ct_json_end(to->json);
    if (!shared) return;

    ct_json_begin_object(to->json, "propertyNames");
    ct_json_keep_on_line(to->json);
    ct_json_begin_array(to->json, "enum");
    for (int i = 0; i < own.count; i++)
        ct_json_put_string(to->json, NULL, own.items[i].field->name);
    for (int i = 0; i < inner.count; i++) {
        const char *name = inner.items[i].field->name;
        if (!ct_members_find(&own, name)) ct_json_put_string(to->json, NULL, name);
    }
    ct_json_end(to->json);
    ct_json_end(to->json);
}

/* A bit for each variant that has the same keys as the one at `index`. */
static uint32_t variants_like(const ct_record *record, int index) {
    ct_members wanted, other;
    ct_members_list(&wanted, record, 1u << index);
    uint32_t alike = 0;
    for (int i = 0; record->fields->choices[i].name; i++) {
        ct_members_list(&other, record, 1u << i);
        bool same = other.count == wanted.count;
        for (int j = 0; same && j < other.count; j++) {
            same = other.items[j].field == wanted.items[j].field;
        }
        if (same) alike |= 1u << i;
    }
    return alike;
}

static void put_variants(schema *to, const ct_record *record) {
    ct_json_writer *json = to->json;
    const ct_field *selector = record->fields;
    ct_members shared;
    ct_members_list(&shared, record, 0);
    put_properties(to, record, -1, NULL);
    ct_json_begin_array(json, "allOf");
    for (int i = 0; selector->choices[i].name; i++) {
        uint32_t alike = variants_like(record, i);
        if (alike & ((1u << i) - 1)) continue;
        ct_json_begin_object(json, NULL);
        ct_json_begin_object(json, "if");
        ct_json_keep_on_line(json);
        if (selector->choices[i].value != (int)selector->initial[0]) require(json, selector);
        ct_json_begin_object(json, "properties");
        ct_json_begin_object(json, selector->name);
        put_choices(json, selector->choices, alike);
        for (int open = 0; open < 3; open++) ct_json_end(json);
        ct_json_begin_object(json, "then");
        put_properties(to, record, selector->choices[i].value, &shared);
        ct_json_end(json);
        ct_json_end(json);
    }
    ct_json_end(json);
}

/* Limits the strings that may stand for the record to its presets or its selector's choices. */
static void put_names(ct_json_writer *json, const ct_record *record) {
    put_constraint(json, "if", "type", "string");
    ct_json_begin_object(json, "then");
    ct_json_keep_on_line(json);
    if (record->presets) {
        ct_json_begin_array(json, "enum");
        for (const ct_preset *preset = record->presets; preset->name; preset++) {
            ct_json_put_string(json, NULL, preset->name);
        }
        ct_json_end(json);
    } else {
        put_choices(json, record->fields->choices, CT_EVERY_VARIANT);
    }
    ct_json_end(json);
}

static void put_vector_types(schema *to, const ct_record *record) {
    ct_json_writer *json = to->json;
    ct_json_begin_array(json, "type");
    ct_json_keep_on_line(json);
    ct_json_put_string(json, NULL, "object");
    ct_json_put_string(json, NULL, "array");
    if (ct_record_is_factors(record)) ct_json_put_string(json, NULL, "number");
    ct_json_end(json);
    ct_json_put_int(json, "minItems", 3);
    ct_json_put_int(json, "maxItems", 3);
    ct_json_begin_object(json, "items");
    ct_json_keep_on_line(json);
    put_shape(to, record->fields);
    ct_json_end(json);
}

static void put_record(schema *to, const ct_record *record) {
    if (ct_record_is_vector(record)) {
        put_vector_types(to, record);
    } else {
        put_types(to->json, "object", record->presets || ct_record_has_shorthand(record));
    }
    if (record->presets || record->fields->selects) put_names(to->json, record);
    if (record->fields->selects) {
        put_variants(to, record);
    } else {
        put_properties(to, record, 0, NULL);
        ct_json_put_bool(to->json, "additionalProperties", false);
    }
}

static void put_keys(ct_json_writer *json, const char *name, const char *about,
                     const ct_field *key) {
    ct_json_begin_object(json, name);
    ct_json_keep_on_line(json);
    ct_json_put_string(json, "description", about);
    ct_json_put_string(json, "type", "array");
    ct_json_put_int(json, "minItems", 1);
    ct_json_put_int(json, "maxItems", CT_MOST_CURVE_KEYS);
    ct_json_begin_object(json, "items");
    put_scalar(json, key);
    ct_json_end(json);
    ct_json_end(json);
}

static void put_varying(schema *to, const ct_field *field) {
    ct_json_writer *json = to->json;
    const ct_field key = ct_varying_key(field), range = ct_varying_range(field);
    ct_record_room usual;
    ct_record_reset(field->record, &usual, 0);
    ct_members rows;
    ct_members_list(&rows, field->record, CT_EVERY_VARIANT);
    put_constraint(json, "if", "type", "object");
    ct_json_begin_object(json, "then");
    ct_json_begin_object(json, "properties");
    for (const ct_member *row = rows.items; row < rows.items + rows.count; row++) {
        if (ct_varying_is_curve(row->field)) {
            put_keys(json, row->field->name, "Its keys, evenly spaced unless \"at\" is given",
                     &key);
            put_keys(json, "at", "Each key's time, in order: 0 to 1 over life, or ms over age",
                     &(ct_field){.type = CT_FIELD_FLOAT});
        } else if (row->field->alias) {
            ct_json_begin_object(json, row->field->name);
            ct_json_keep_on_line(json);
            ct_json_put_string(json, "description", row->field->doc);
            put_shape(to, &range);
            ct_json_end(json);
        } else if (!row->field->paired) {
            put_property(to, row, usual.bytes);
        }
    }
    ct_json_end(json);
    ct_json_begin_object(json, "dependencies");
    ct_json_keep_on_line(json);
    ct_json_begin_array(json, "at");
    ct_json_put_string(json, NULL, ct_varying_curve_name(field));
    ct_json_end(json);
    ct_json_end(json);
    ct_json_put_bool(json, "additionalProperties", false);
    ct_json_end(json);
    ct_json_begin_object(json, "else");
    ct_json_keep_on_line(json);
    const bool is_number = range.type == CT_FIELD_FLOAT;
    if (is_number) {
        ct_json_begin_object(json, "if"); /* it is an expression */
        ct_json_put_string(json, "type", "string");
        ct_json_put_string(json, "pattern", "^(?!endless$)[\\s\\S]");
        ct_json_end(json);
        ct_json_begin_object(json, "else");
    }
    put_shape(to, &range);
    if (is_number) ct_json_end(json);
    ct_json_end(json);
}

static void begin_schema(ct_json_writer *json, const char *kind) {
    char title[80];
    snprintf(title, sizeof title, "Cantrip %s", kind);
    ct_json_begin_object(json, NULL);
    ct_json_put_string(json, "$schema", "http://json-schema.org/draft-07/schema#");
    ct_json_put_string(json, "title", title);
}

static void put_root(schema *to, const ct_record *record, int format) {
    to->root = record;
    to->format = format;
    put_record(to, record);
    to->root = NULL;
}

static void end_schema(schema *to) {
    ct_json_begin_object(to->json, "definitions");
    for (const definition *at = to->definitions; at < to->definitions + to->definition_count;
         at++) {
        to->format = at->format;
        ct_json_begin_object(to->json, at->name);
        if (ct_field_varies(&at->group)) {
            put_varying(to, &at->group);
        } else {
            put_record(to, at->group.record);
        }
        ct_json_end(to->json);
    }
    ct_json_end(to->json);
    ct_json_end(to->json);
}

void ct_json_put_schema(ct_json_writer *json, const ct_record *record) {
    schema to = {.json = json};
    begin_schema(json, record->name);
    put_root(&to, record, CT_JSON_FORMAT);
    end_schema(&to);
}

void ct_json_put_schema_of_both(ct_json_writer *json, const ct_record *first,
                                const ct_record *second) {
    schema to = {.json = json};
    begin_schema(json, second->name);
    ct_json_begin_object(json, "if");
    ct_json_keep_on_line(json);
    require(json, &(ct_field){.name = "format"});
    ct_json_begin_object(json, "properties");
    put_format(json, CT_JSON_EFFECT_FORMAT);
    ct_json_end(json);
    ct_json_end(json);
    ct_json_begin_object(json, "then");
    put_root(&to, second, CT_JSON_EFFECT_FORMAT);
    ct_json_end(json);
    ct_json_begin_object(json, "else");
    put_root(&to, first, CT_JSON_FORMAT);
    ct_json_end(json);
    end_schema(&to);
}
