#include "programs/dictionary.h"

#include "effect/fields.h"
#include "effect/formula/library.h"
#include "fields/field.h"
#include "fields/record.h"
#include "fields/rig_records.h"
#include "formats/json_curves.h"
#include "harness/checks.h"
#include "import/angelica/fields/tables.h"
#include "import/angelica/skill/tables.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_ENTRY = 64 }; /* libFuzzer's */

typedef void write_row(FILE *file, const ct_field *field);

static void write_entry(FILE *file, const char *text) {
    if (strlen(text) > LONGEST_ENTRY) return;
    fputc('"', file);
    for (; *text; text++) {
        if (*text == '"') fputc('\\', file);
        fprintf(file, *text == '\n' ? "\\x%02x" : "%c", *text);
    }
    fputs("\"\n", file);
}

static void write_member(FILE *file, const char *name, const char *quote, const char *value) {
    char text[256];
    snprintf(text, sizeof text, "\"%s\": %s%s%s,", name, quote, value, quote);
    write_entry(file, text);
}

static const char *json_value(const ct_field *field) {
    static const char *const NUMBERS[] = {"2", "[1, 2]", "[1, 2, 3]", "[0, 1, 0, 1]"};
    switch (field->type) {
    case CT_FIELD_BOOL:
        return field->initial[0] ? "false" : "true";
    case CT_FIELD_COLOR:
        return "\"#80ff4080\"";
    case CT_FIELD_TEXT:
        return "\"a.gfx\"";
    case CT_FIELD_GROUP:
        return "{}";
    case CT_FIELD_LIST:
        return field->single ? "{}" : "[{},{}]";
    default:
        return NUMBERS[field->width >= 1 && field->width <= 4 ? field->width - 1 : 0];
    }
}

static void write_values(FILE *file, const ct_field *field) {
    static const char *const NUMBERS[] = {"20",
                                          "[-1, 300]",
                                          "\"endless\"",
                                          "\"random(1, 9) * sin(age) / life\"",
                                          "\"a = at_birth(time); a > p ? tick : -1e9\"",
                                          "{\"expression\":\"curve(age)\",\"curve\":[0,9]}",
                                          "{\"parameter\": \"p\"}",
                                          "{\"curve\": [2, 0], \"times\": [1, 9]}",
                                          "{\"curve\":[0,9],\"at\":[5,5],\"over\":\"age\"}",
                                          NULL};
    static const char *const COLORS[] = {
        "[\"#000000\", \"#ff4080\"]", "{\"gradient\": [\"#ff0000\", \"#00000000\"]}",
        "{\"channels\": [\"age\", 9, [0, 300], 255], \"hsv\": true}", NULL};
    for (const char *const *value = field->record == &ct_value_record ? NUMBERS : COLORS; *value;
         value++)
        write_member(file, field->name, "", *value);
}

/* A whole member, which the mutations put where one may stand. */
static void write_json_row(FILE *file, const ct_field *field) {
    if (!field->name) return;
    if (ct_field_varies(field)) write_values(file, field);
    if (!field->choices) write_member(file, field->name, "", json_value(field));
    for (const ct_choice *choice = field->choices; choice && choice->name; choice++) {
        write_member(file, field->name, "\"", choice->name);
    }
}

static void write_angelica_row(FILE *file, const ct_field *field) {
    if (!field->key) return;
    char text[256];
    snprintf(text, sizeof text, "%s: 1\n", field->key);
    write_entry(file, text);
}

/* The records on the way to one, since an element holds elements. */
typedef struct ancestry {
    const ct_record *record;
    const struct ancestry *outer;
} ancestry;

static void write_record(FILE *file, const ancestry *at, write_row *row) {
    for (const ancestry *outer = at->outer; outer; outer = outer->outer) {
        if (outer->record == at->record) return;
    }
    for (int i = 0; i < at->record->field_count; i++) {
        const ct_field *field = &at->record->fields[i];
        row(file, field);
        if (field->record && !ct_field_varies(field))
            write_record(file, &(ancestry){field->record, at}, row);
    }
}

static void write_dictionary(const char *folder, const char *target, write_row *row,
                             const ct_record *const *records) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.dict", folder, target);
    FILE *file = fopen(path, "w");
    fuzz_require(file, "a dictionary can be written", path);
    for (; *records; records++) write_record(file, &(ancestry){*records, NULL}, row);
    for (const ct_library_name *known = ct_library; row == write_json_row && known->name; known++)
        write_entry(file, known->name);
    fuzz_require(fclose(file) == 0, "a dictionary can be written", path);
}

void fuzz_write_dictionaries(const char *folder) {
    write_dictionary(folder, "gfx", write_angelica_row,
                     (const ct_record *[]){&ct_gfx_effect_record, NULL});
    write_dictionary(folder, "sgc", write_angelica_row,
                     (const ct_record *[]){&ct_sgc_record, NULL});
    write_dictionary(folder, "effect2", write_json_row,
                     (const ct_record *[]){&ct_effect_record, NULL});
    write_dictionary(folder, "json", write_json_row,
                     (const ct_record *[]){&ct_gfx_effect_record, &ct_sgc_record, &ct_rig_record,
                                           &ct_scene_record, NULL});
}
