#include "import/angelica/text/lines.h"

#include <string.h>

typedef struct reader {
    ct_text *text;
    ct_reading *reading;
    ct_versions versions;
    bool line_is_open; /* the next row may continue it */
} reader;

static void read_rows(reader *in, const ct_record *record, char *value, uint32_t variant);

static void close_line(reader *in) {
    if (in->line_is_open) ct_text_close(in->text);
    in->line_is_open = false;
}

static inline void open_line(reader *in, const ct_field *field) {
    if (field->same_line) {
        if (*field->key) ct_text_next_key(in->text, field->key);
        return;
    }
    close_line(in);
    bool respelt = field->other_key && ct_text_has(in->text, field->other_key);
    ct_text_open(in->text, respelt ? field->other_key : field->key);
    in->line_is_open = true;
}

/* The number if its field allows it; otherwise the default, with a warning or an error. */
static double within_limits(reader *in, const ct_field *field, double number) {
    if (ct_line_allows(field, number)) return number;
    char why[100];
    ct_field_explain(field, number, why, sizeof why);
    if (!field->lenient) {
        ct_reading_fail(in->reading, CT_ERROR_INVALID, in->text->line, "\"%s\" %s", field->key,
                        why);
    } else if (ct_reading_ok(in->reading)) {
        ct_warn(in->reading->reporter, CT_ERROR_INVALID, in->reading->name, in->text->line,
                "\"%s\" %s; it is read as %.0f", field->key, why, field->initial[0]);
    }
    return field->initial[0];
}

static inline double checked(reader *in, const ct_field *field, double number) {
    bool unlimited = !field->choices && field->low == field->high && !field->step;
    return unlimited ? number : within_limits(in, field, number);
}

static void read_ints(reader *in, const ct_field *field, int *values) {
    for (int i = 0; i < field->width; i++) {
        double number = ct_text_int(in->text);
        values[i] = (int)checked(in, field, field->step ? number * field->step : number);
    }
    if (field->sets_block) in->versions.block = values[0];
}

static void read_constant(reader *in, const ct_field *field) {
    int value = ct_text_int(in->text);
    if (value == (int)field->initial[0]) return;
    ct_reading_fail(in->reading, CT_ERROR_UNSUPPORTED, in->text->line, "\"%s\" is %d; %s",
                    field->key, value, field->doc);
}

static void read_value(reader *in, const ct_field *field, char *owner) {
    ct_text *text = in->text;
    void *at = owner + field->offset;
    int shift = field->seconds ? 3 : 0;
    open_line(in, field);
    switch (field->type) {
    case CT_FIELD_BOOL:
        *(bool *)at = (checked(in, field, ct_text_int(text)) != 0) != field->inverted;
        break;
    case CT_FIELD_FLOAT:
        for (int i = 0; i < field->width; i++) {
            ((float *)at)[i] = (float)checked(in, field, ct_text_number(text, shift));
        }
        break;
    case CT_FIELD_DOUBLE: {
        double ms = ct_text_number(text, shift);
        *(double *)at = field->endless && ms == -1000 ? CT_ENDLESS : checked(in, field, ms);
        break;
    }
    case CT_FIELD_COLOR:
        *(ct_color *)at =
            ct_color_of_argb(field->hex ? ct_text_hex(text) : (uint32_t)ct_text_int(text));
        break;
    case CT_FIELD_TEXT:
        *(const char **)at = field->word ? ct_text_word(text) : ct_text_rest(text);
        break;
    case CT_FIELD_CONSTANT:
        read_constant(in, field);
        break;
    default:
        read_ints(in, field, at);
    }
    if (field->second) memcpy(owner + field->second, at, ct_field_size(field));
}

static void read_list(reader *in, const ct_field *field, char *owner) {
    if (field->key) open_line(in, field);
    int count = field->key ? ct_text_count(in->text, (int)field->high) : field->length(owner);
    if (count == 0) return;
    size_t size = field->record->size;
    char *items = ct_reading_allocate(in->reading, (size_t)count, size);
    if (!items) return;
    ct_field_set_list(field, owner, items, count);
    for (int i = 0; i < count && ct_reading_ok(in->reading); i++, items += size) {
        close_line(in);
        ct_text_is_over(in->text); /* so that the item's line is not a blank one before it */
        ct_reading_note(in->reading, items, in->text->line);
        if (field->packed) {
            ct_grid_key_read(in->text, (ct_grid_key *)items);
        } else {
            read_rows(in, field->record, items, CT_EVERY_VARIANT);
        }
    }
}

/* The end of the file is no excuse: that is a file cut short. */
static bool is_left_out(reader *in, const ct_field *field) {
    close_line(in);
    return !ct_text_has(in->text, field->key) && !ct_text_is_over(in->text);
}

static void read_rows(reader *in, const ct_record *record, char *value, uint32_t variant) {
    const ct_field *end = record->fields + record->field_count;
    for (const ct_field *field = record->fields; field < end; field++) {
        if (!ct_field_applies(field, variant)) continue;
        if (!ct_field_has_lines(field, value, in->versions) ||
            (field->optional && is_left_out(in, field))) {
            ct_field_reset(field, value, variant, true);
            if (field->sets_block) in->versions.block = 0;
        } else if (field->type == CT_FIELD_GROUP) {
            read_rows(in, field->record, value + field->offset, variant);
        } else if (field->type == CT_FIELD_LIST) {
            read_list(in, field, value);
        } else if (field->ignored) {
            close_line(in);
            ct_text_read_bare(in->text);
        } else {
            read_value(in, field, value);
            if (field->selects) variant = ct_record_variant(record, value, variant);
        }
    }
    if (!ct_reading_ok(in->reading)) return;
    if (record->settle) record->settle(value, in->versions.file);
    const char *fault = record->check ? record->check(value) : NULL;
    if (fault) {
        ct_reading_fail(in->reading, CT_ERROR_INVALID, in->text->line, "the %s %s", record->name,
                        fault);
    }
}

void ct_lines_read(ct_text *text, const ct_record *record, void *value, int version) {
    reader in = {.text = text, .reading = text->reading, .versions = {version, 0}};
    read_rows(&in, record, value, CT_EVERY_VARIANT);
    close_line(&in);
}
