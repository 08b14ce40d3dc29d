/* Records as the lines of an Angelica text file, by their tables of fields. */
#ifndef CT_IMPORT_ANGELICA_LINES_H
#define CT_IMPORT_ANGELICA_LINES_H

#include "cantrip/renderer.h"
#include "fields/field.h"
#include "formats/text.h"
#include "formats/writing.h"

/* What decides whether a row has a line. */
typedef struct ct_versions {
    int file, block;
} ct_versions;

static inline bool ct_field_has_lines(const ct_field *field, const void *owner,
                                      ct_versions versions) {
    bool keyless = field->type == CT_FIELD_GROUP ? !field->native : field->length != NULL;
    if (!field->key && !keyless) return false;
    int version = field->by_block ? versions.block : versions.file;
    if (version < field->from || (field->until && version > field->until)) return false;
    return !field->when || field->when(owner);
}

static inline bool ct_line_allows(const ct_field *field, double number) {
    return ct_field_allows(field, number) && !(field->choices && number >= CT_FIRST_NATIVE_CHOICE);
}

static inline ct_color ct_color_of_argb(uint32_t argb) {
    return (ct_color){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb,
                      (uint8_t)(argb >> 24)};
}

static inline uint32_t ct_argb_of_color(ct_color color) {
    return (uint32_t)color.a << 24 | (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

/* Reads into `value`, which is zero or at its defaults. */
void ct_lines_read(ct_text *text, const ct_record *record, void *value, int version);
/* Writes the signature, the Version line unless that is 0, and the record. */
void ct_lines_write(ct_writing *writing, const ct_record *record, const void *value, int version);

/* A grid's shape key, which is lines of Base64. Each line written begins with its line break. */
void ct_grid_key_read(ct_text *text, ct_grid_key *key);
void ct_grid_key_write(ct_writing *writing, const ct_grid_key *key);

/* Reads back what has just been written, and warns of each field of `value` that did not survive.
 * `version` is the file's, for the message. */
void ct_lines_report_losses(ct_writing *writing, const void *(*read)(ct_reading *reading),
                            const ct_record *record, const void *value, int version);

#endif
