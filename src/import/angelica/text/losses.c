/* What a conversion lost is found by reading the result back, so no rule of a format is missed. */
#include "import/angelica/text/lines.h"

#include <string.h>

typedef struct comparison {
    const ct_writing *writing;
    int version;
} comparison;

static void compare_rows(const comparison *work, const ct_record *record, const char *given,
                         const char *kept, uint32_t variant, const ct_field_path *parent);

static bool survived(const ct_field *field, const void *given, const void *kept) {
    if (field->type == CT_FIELD_TEXT) {
        return strcmp(*(const char *const *)given, *(const char *const *)kept) == 0;
    }
    if (field->type == CT_FIELD_COLOR) return memcmp(given, kept, sizeof(ct_color)) == 0;
    double a = ct_field_number(field, given);
    double b = ct_field_number(field, kept);
    bool rounded = field->type == CT_FIELD_FLOAT || field->type == CT_FIELD_DOUBLE;
    return fabs(a - b) <= (rounded ? 1e-6 * ((field->seconds ? 1000 : 1) + fabs(a)) : 0);
}

/* Six decimals can take much of a small number. Angles and vectors hold harmless crumbs. */
static bool is_much_rounded(const ct_field *field, const char *given, const char *kept) {
    if (field->type != CT_FIELD_FLOAT || field->width > 1 || field->angle) return false;
    double a = ct_field_number(field, given + field->offset);
    return fabs(a - ct_field_number(field, kept + field->offset)) > 0.01 * fabs(a);
}

/* An old version holds exactly one item of some lists. An empty path stands for none. */
static bool has_grown(const ct_field *field, const char *given, const char *kept) {
    return field->type == CT_FIELD_LIST && field->record->fields->type != CT_FIELD_TEXT &&
           ct_field_list(field, kept).count > ct_field_list(field, given).count;
}

static void report(const comparison *work, const ct_field_path *path, const char *fate) {
    char where[200];
    ct_field_path_format(path, where, sizeof where);
    ct_warn(work->writing->reporter, CT_ERROR_UNSUPPORTED, work->writing->name, 0,
            "%s is %s, since version %d of this format cannot hold it", where, fate, work->version);
}

static bool compare_field(const comparison *work, const ct_field *field, const char *given,
                          const char *kept, const ct_field_path *path) {
    if (field->type != CT_FIELD_LIST) {
        for (int i = 0; i < field->width; i++) {
            ptrdiff_t offset = field->offset + i * (ptrdiff_t)ct_field_size(field);
            if (!survived(field, given + offset, kept + offset)) return false;
        }
        return true;
    }
    ct_list_view a = ct_field_list(field, given);
    ct_list_view b = ct_field_list(field, kept);
    for (int i = 0; i < a.count && i < b.count; i++) {
        size_t offset = (size_t)i * field->record->size;
        compare_rows(work, field->record, a.items + offset, b.items + offset, CT_EVERY_VARIANT,
                     &(ct_field_path){path, NULL, i});
    }
    return a.count <= b.count;
}

static void compare_rows(const comparison *work, const ct_record *record, const char *given,
                         const char *kept, uint32_t variant, const ct_field_path *parent) {
    variant = ct_record_variant(record, given, variant);
    for (int i = 0; i < record->field_count; i++) {
        const ct_field *field = &record->fields[i];
        if (!ct_field_applies(field, variant) || field->alias || field->provenance) continue;
        if (field->type == CT_FIELD_CONSTANT) continue;
        ct_field_path path = {parent, field->name, -1};
        if (field->type == CT_FIELD_GROUP) {
            compare_rows(work, field->record, given + field->offset, kept + field->offset, variant,
                         &path);
        } else if (!compare_field(work, field, given, kept, &path)) {
            report(work, &path, "left out");
            if (field->selects) return;
        } else if (is_much_rounded(field, given, kept)) {
            report(work, &path, "rounded to six decimals");
        } else if (has_grown(field, given, kept)) {
            report(work, &path, "filled with a default item");
        }
    }
}

void ct_lines_report_losses(ct_writing *writing, const void *(*read)(ct_reading *reading),
                            const ct_record *record, const void *value, int version) {
    if (writing->result != CT_OK) return;
    ct_arena arena = ct_arena_of(writing->bytes.allocator);
    ct_reading reading = {.bytes = writing->bytes.items,
                          .size = (size_t)writing->bytes.count,
                          .name = writing->name,
                          .arena = &arena,
                          .error = writing->error};
    const void *kept = read(&reading);
    writing->result = reading.result;
    if (ct_reading_ok(&reading)) {
        compare_rows(&(comparison){writing, version}, record, value, kept, CT_EVERY_VARIANT, NULL);
    }
    ct_arena_free(&arena);
}
