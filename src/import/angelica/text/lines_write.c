#include "formats/gbk.h"
#include "import/angelica/text/lines.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_STRING = 2048 };

typedef struct writer {
    ct_writing *out;
    ct_versions versions;
    bool has_line; /* which the next one must end */
    bool has_gbk;
} writer;

static void write_rows(writer *to, const ct_record *record, const char *value, uint32_t variant);

static void begin_line(writer *to, const char *key, bool same_line) {
    if (same_line) {
        ct_write_text(to->out, *key ? " " : ", ");
    } else if (to->has_line) {
        ct_write_text(to->out, "\r\n");
    }
    to->has_line = true;
    ct_write_text(to->out, key);
    if (*key) ct_write_text(to->out, ": ");
}

/* "%f" of value / divisor as the editor's C library prints it, whatever the locale: a tie rounds
 * away from zero, and digits past the 17th are zeros. */
static void write_decimal(ct_writing *out, double value, double divisor) {
    char digits[64];
    if (signbit(value)) ct_write_text(out, "-");
    double millionths = fabs(value) * (1e6 / divisor) + 0.5;
    if (millionths < 0x1p53) {
        long long whole = (long long)millionths;
        snprintf(digits, sizeof digits, "%lld.%06lld", whole / 1000000, whole % 1000000);
        ct_write_text(out, digits);
        return;
    }
    int length = snprintf(digits, sizeof digits, "%.0f", fabs(value) / divisor);
    if (length > 17) {
        snprintf(digits, sizeof digits, "%.16e", fabs(value) / divisor);
        memmove(digits + 1, strchr(digits, 'e') - 16, 16);
        memset(digits + 17, '0', (size_t)length - 17);
    }
    ct_write_bytes(out, digits, (size_t)length);
    ct_write_text(out, ".000000");
}

static void write_string(writer *to, const ct_field *field, const char *text) {
    ct_writing *out = to->out;
    char gbk[LONGEST_STRING + 1];
    size_t length = strlen(text);
    bool as_it_is = out->keeps_utf8 && ct_is_utf8_and_gbk(text, length);
    if (!as_it_is) length = ct_utf8_to_gbk(text, length, gbk, sizeof gbk);
    const char *fault = NULL;
    if (length > LONGEST_STRING)
        fault = length == CT_NOT_GBK ? "a character outside GBK" : "too much";
    if (!ct_text_can_hold(text)) fault = "a # or // that would begin a comment";
    if (strpbrk(text, field->word ? " \t\r\n" : "\r\n")) fault = "a line break or a space";
    if (fault) {
        ct_writing_fail(out, CT_ERROR_UNSUPPORTED, "\"%s\" cannot be written: \"%.80s\" holds %s",
                        field->key, text, fault);
    } else {
        ct_write_bytes(out, as_it_is ? text : gbk, length);
        to->has_gbk |= !as_it_is && strcmp(gbk, text) != 0;
    }
}

static void write_color(ct_writing *out, const ct_field *field, ct_color color) {
    long long argb = ct_argb_of_color(color);
    if (field->hex) {
        char digits[16];
        snprintf(digits, sizeof digits, "%llx", argb);
        ct_write_text(out, digits);
    } else {
        ct_write_int(out, argb > INT32_MAX ? argb - 0x100000000 : argb);
    }
}

static void write_number(writer *to, const ct_field *field, double number) {
    if (field->choices && !ct_line_allows(field, number)) {
        ct_writing_fail(to->out, CT_ERROR_UNSUPPORTED, "this format has no \"%s\" for \"%s\"",
                        field->key,
                        field->choices[ct_choice_index(field->choices, (int)number)].name);
    }
    if (field->sets_block) to->versions.block = (int)number;
    double divisor = field->step ? field->step : 1;
    if (field->seconds && !(field->endless && number == CT_ENDLESS)) divisor = 1000;
    if ((field->type == CT_FIELD_FLOAT || field->type == CT_FIELD_DOUBLE) && !field->whole) {
        write_decimal(to->out, number, divisor);
    } else {
        number = fmin(fmax(number / divisor, INT32_MIN), INT32_MAX);
        ct_write_int(to->out, field->inverted ? number == 0 : (long long)number);
    }
}

static void write_value(writer *to, const ct_field *field, const char *at) {
    begin_line(to, field->key, field->same_line);
    if (field->type == CT_FIELD_TEXT) {
        write_string(to, field, *(const char *const *)at);
    } else if (field->type == CT_FIELD_COLOR) {
        write_color(to->out, field, *(const ct_color *)at);
    } else if (field->type == CT_FIELD_CONSTANT) {
        ct_write_int(to->out, (int)field->initial[0]);
    } else {
        for (int i = 0; i < field->width; i++, at += ct_field_size(field)) {
            if (i > 0) ct_write_text(to->out, field->spaced ? " " : ", ");
            write_number(to, field, ct_field_number(field, at));
        }
    }
}

static void write_list(writer *to, const ct_field *field, const char *owner) {
    ct_list_view list = ct_field_list(field, owner);
    int count = field->key ? list.count : field->length(owner);
    if (field->key) {
        begin_line(to, field->key, false);
        ct_write_int(to->out, count);
    }
    for (int i = 0; i < count; i++) {
        ct_record_room filler;
        if (i >= list.count) ct_record_reset(field->record, &filler, 0);
        const void *item = i < list.count ? list.items + i * field->record->size : filler.bytes;
        if (field->packed) {
            ct_grid_key_write(to->out, item);
        } else {
            write_rows(to, field->record, item, CT_EVERY_VARIANT);
        }
    }
}

static void write_rows(writer *to, const ct_record *record, const char *value, uint32_t variant) {
    variant = ct_record_variant(record, value, variant);
    for (int i = 0; i < record->field_count; i++) {
        const ct_field *field = &record->fields[i];
        const char *at = value + field->offset;
        if (!ct_field_applies(field, variant) || field->read_only) continue;
        if (!ct_field_has_lines(field, value, to->versions)) continue;
        if (field->type == CT_FIELD_GROUP) {
            write_rows(to, field->record, at, variant);
        } else if (field->type == CT_FIELD_LIST) {
            write_list(to, field, value);
        } else if (!field->optional || ct_field_number(field, at) != 0) {
            write_value(to, field, at);
        } else if (field->sets_block) {
            to->versions.block = 0;
        }
    }
}

void ct_lines_write(ct_writing *writing, const ct_record *record, const void *value, int version) {
    writer to = {.out = writing, .versions = {version, 0}};
    ct_write_text(writing, "MOXT");
    if (version > 0) {
        begin_line(&to, "Version", false);
        ct_write_int(writing, version);
    }
    write_rows(&to, record, value, CT_EVERY_VARIANT);
    ct_write_text(writing, "\r\n");
    /* GBK that happens to be well-formed UTF-8 would be read as that. This word, "encoding", is
     * not, and the game reads no further than the last field. */
    if (to.has_gbk && ct_is_utf8(writing->bytes.items, (size_t)writing->bytes.count))
        ct_write_text(writing, "// \xB1\xE0\xC2\xEB: GBK\r\n");
}
