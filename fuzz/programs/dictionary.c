#include "programs/dictionary.h"

#include "fields/field.h"
#include "fields/record.h"
#include "fields/rig_records.h"
#include "harness/checks.h"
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
        return "[{},{}]";
    default:
        return NUMBERS[field->width >= 1 && field->width <= 4 ? field->width - 1 : 0];
    }
}

/* A whole member, which the mutations put where one may stand. */
static void write_json_row(FILE *file, const ct_field *field) {
    if (!field->name) return;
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

static void write_record(FILE *file, const ct_record *record, write_row *row) {
    for (int i = 0; i < record->field_count; i++) {
        row(file, &record->fields[i]);
        if (record->fields[i].record) write_record(file, record->fields[i].record, row);
    }
}

static void write_dictionary(const char *folder, const char *target, write_row *row,
                             const ct_record *const *records) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.dict", folder, target);
    FILE *file = fopen(path, "w");
    fuzz_require(file, "a dictionary can be written", path);
    for (; *records; records++) write_record(file, *records, row);
    fuzz_require(fclose(file) == 0, "a dictionary can be written", path);
}

void fuzz_write_dictionaries(const char *folder) {
    write_dictionary(folder, "gfx", write_angelica_row,
                     (const ct_record *[]){&ct_effect_record, NULL});
    write_dictionary(folder, "sgc", write_angelica_row,
                     (const ct_record *[]){&ct_sgc_record, NULL});
    write_dictionary(folder, "json", write_json_row,
                     (const ct_record *[]){&ct_effect_record, &ct_sgc_record, &ct_rig_record,
                                           &ct_scene_record, NULL});
}
