#include "base/map.h"
#include "base/memory.h"
#include "base/name.h"
#include "fields/field.h"
#include "fields/record.h"
#include "formats/format.h"
#include "formats/json_record.h"

#include <stdio.h>
#include <string.h>

enum { MOST_BYTES = 256 << 20, MOST_PLACES_SEARCHED = 1024 };

struct ct_document {
    ct_definition storage;
    ct_reporter reporter;
    const ct_format *format;
    const void *content;
    const struct ct_skill_def *skill; /* as a skill's content plays */
    const char *name;                 /* of its file, or NULL */
    ct_array places;
    ct_map lines; /* the same by address, if they are many */
    bool keeps_utf8;
};

bool ct_has_extension(const char *name, const char *extension) {
    size_t length = name ? strlen(name) : 0;
    size_t wanted = strlen(extension);
    return length >= wanted && ct_names_equal(name + length - wanted, extension);
}

static const ct_format *format_of_name(const char *name) {
    const ct_format *const *format = ct_formats;
    while (*format && !ct_has_extension(name, (*format)->extension)) format++;
    return *format;
}

static const ct_format *json_format_of_kind(ct_document_kind kind) {
    const ct_format *const *format = ct_formats;
    while (*format && !((*format)->kind == kind && (*format)->read_json)) format++;
    return *format;
}

static const ct_record *record_of(const ct_format *format) {
    if (!format->record) format = json_format_of_kind(format->kind);
    return format ? format->record : NULL;
}

static const ct_format *json_format_of_record(const ct_record *record) {
    const ct_format *const *format = ct_formats;
    while (*format && !((*format)->record == record && (*format)->read_json)) format++;
    return *format;
}

static int number_of(const ct_format *format) {
    return format->number ? format->number : CT_JSON_FORMAT;
}

static const ct_format *with_number(const ct_format *first, int number) {
    for (const ct_format *const *row = ct_formats; *row; row++) {
        if ((*row)->kind == first->kind && (*row)->read_json && number_of(*row) == number)
            return *row;
    }
    return first;
}

static bool reads_as(const ct_reading *reading, const ct_json *root, const ct_format *format) {
    ct_reading trial = *reading;
    trial.result = CT_OK, trial.error = NULL, trial.reporter = &(ct_reporter){0};
    format->read_json(&trial, root);
    return ct_reading_ok(&trial);
}

/* A key of another format explains a failure better than whatever went wrong first. */
static void blame_format(ct_reading *reading, const ct_json *root, const ct_format *format) {
    for (const ct_format *const *row = ct_formats; *row; row++) {
        if (*row == format || (*row)->kind != format->kind || !(*row)->read_json) continue;
        ct_foreign_key found = ct_json_find_foreign(root, format->record, (*row)->record);
        int own = number_of(format), other = number_of(*row);
        if (!found.key && !(other > own && reads_as(reading, root, *row))) continue;
        reading->result = CT_OK;
        if (!found.key) {
            const ct_error first = reading->error ? *reading->error : (ct_error){0};
            ct_reading_fail(reading, CT_ERROR_INVALID, first.line,
                            "%s; if the file is in format %d, it needs \"format\": %d", first.cause,
                            other, other);
        } else if (other > own) {
            ct_json_fail(reading, found.key,
                         "is a key of format %d, so the file needs \"format\": %d", other, other);
        } else if (found.home) {
            ct_json_fail(reading, found.key,
                         "is a key of format %d here; in format %d it belongs in \"%s\"", other,
                         own, found.home);
        } else {
            ct_json_fail(reading, found.key, "is a key of format %d, and this file is format %d",
                         other, own);
        }
        return;
    }
}

/* Its "kind" decides, or else a key that only one kind has, or else its extension. */
static const ct_format *choose_json_format(ct_reading *reading, const ct_json *root) {
    const ct_json *kind = ct_json_get(root, "kind");
    const char *kind_name = ct_json_string(reading, kind, NULL);
    ct_suggestion suggestion = {.wanted = kind_name};
    for (const ct_format *const *row = ct_formats; *row; row++) {
        const ct_format *format = *row;
        if (!format->read_json) continue;
        if (kind ? ct_names_equal(kind_name, format->kind_name)
                 : format->telltale && ct_json_get(root, format->telltale)) {
            return format;
        }
        ct_suggestion_offer(&suggestion, format->kind_name);
    }
    const ct_format *named = format_of_name(reading->name);
    if (!kind && named && named->kind != CT_DOCUMENT_NONE) return json_format_of_kind(named->kind);
    if (kind) ct_json_fail_unknown(reading, kind, false, suggestion.nearest);
    return NULL;
}

static void read_json(ct_document *document, ct_reading *reading) {
    const ct_json *root = ct_json_parse(reading);
    if (!ct_json_expect(reading, root, CT_JSON_OBJECT)) return;
    document->format = choose_json_format(reading, root);
    if (!document->format) {
        ct_json_fail(reading, root, "needs a \"kind\", such as \"effect\" or \"skill\"");
        return;
    }
    ct_json_check_header(reading, root, document->format->kind_name);
    reading->keeps_utf8 = ct_json_bool(reading, ct_json_get(root, CT_JSON_KEEPS_UTF8), false);
    int number = ct_json_int(reading, ct_json_get(root, "format"), CT_JSON_FORMAT);
    if (!ct_reading_ok(reading)) return;
    document->format = with_number(document->format, number);
    document->content = document->format->read_json(reading, root);
    if (reading->result == CT_ERROR_INVALID) blame_format(reading, root, document->format);
    if (ct_reading_ok(reading))
        ct_json_report_unused(reading, root, document->format->record, document->content);
}

/* Why a file that no format recognises is not even tried, or NULL. */
static const char *refusal(const ct_reading *reading, const ct_format *named) {
    if (reading->size == 0) return "the file is empty";
    if (ct_has_extension(reading->name, ".ske")) return "old .ske skeletons are not supported";
    if (ct_has_extension(reading->name, ".mox")) return ".mox meshes are not supported";
    bool is_text = named && (named->write || ct_has_extension(reading->name, ".ecm"));
    if (is_text && reading->size >= 4 && memcmp(reading->bytes, "MOXB", 4) == 0) {
        return "the binary (MOXB) form is not supported; save it from the editor as text";
    }
    return named ? NULL : "this is no effect, skill, rig or model in a supported format";
}

static void read_content(ct_document *document, ct_reading *reading) {
    ct_reading_decode_utf16(reading);
    const ct_format *const *row = ct_formats;
    while (*row && !((*row)->recognize && (*row)->recognize(reading))) row++;
    const ct_format *format = *row;
    if (!format && !ct_json_recognize(reading)) {
        /* The reader that its name promises can say what is wrong with it. */
        format = format_of_name(reading->name);
        const char *why = refusal(reading, format);
        if (why) {
            ct_result code = reading->size > 0 ? CT_ERROR_UNSUPPORTED : CT_ERROR_INVALID;
            ct_reading_fail(reading, code, 1, "%s", why);
        }
    }
    if (!ct_reading_ok(reading)) return;
    if (format && format->read) {
        document->format = format;
        document->content = format->read(reading);
    } else {
        read_json(document, reading);
    }
}

/* A loader asks for the line of every reference, which must not take the square of their number. */
static void index_places(ct_document *document, ct_reading *reading) {
    if (document->places.count <= MOST_PLACES_SEARCHED) return;
    document->lines.allocator = document->places.allocator;
    for (int i = document->places.count - 1; i >= 0 && ct_reading_ok(reading); i--) {
        const ct_part_line *place = ct_array_at(&document->places, i);
        if (ct_map_set(&document->lines, (uintptr_t)place->part, place->line)) continue;
        ct_reading_fail(reading, CT_ERROR_MEMORY, 0, "out of memory");
    }
}

static ct_document *create(const ct_document_options *options, ct_error *error) {
    ct_document *document = ct_definition_create(CT_DEFINES_OTHER, sizeof *document,
                                                 options ? &options->allocator : NULL);
    if (!document) {
        ct_fail_memory(error);
        return NULL;
    }
    if (options) document->reporter = options->reporter;
    document->places = CT_ARRAY_OF(ct_part_line, &document->storage.arena.allocator);
    return document;
}

/* Destroys it, and returns NULL, if memory runs out. */
static ct_document *with_skill(ct_document *document, ct_error *error) {
    if (!document->format->lower_skill) return document;
    document->skill = document->format->lower_skill(&document->storage.arena, document->content);
    if (document->skill) return document;
    ct_document_destroy(document);
    ct_fail_memory(error);
    return NULL;
}

ct_document *ct_document_read(const void *bytes, size_t size, const char *name,
                              const ct_document_options *options, ct_error *error) {
    return ct_document_read_as(bytes, size, name, options, 0, &(unsigned){0}, error);
}

ct_document *ct_document_read_as(const void *bytes, size_t size, const char *name,
                                 const ct_document_options *options, unsigned follows,
                                 unsigned *differs, ct_error *error) {
    if (size > MOST_BYTES) {
        ct_fail_at(error, CT_ERROR_LIMIT, name, 0, "a file may hold at most %d MiB",
                   MOST_BYTES >> 20);
        return NULL;
    }
    ct_document *document = create(options, error);
    if (!document) return NULL;
    ct_reading reading = {.bytes = bytes ? bytes : "",
                          .size = bytes ? size : 0,
                          .name = name ? name : "",
                          .arena = &document->storage.arena,
                          .reporter = &document->reporter,
                          .error = error,
                          .places = &document->places,
                          .follows = follows};
    read_content(document, &reading);
    document->name = ct_reading_text(&reading, reading.name, strlen(reading.name), false, 0);
    index_places(document, &reading);
    document->keeps_utf8 = reading.keeps_utf8;
    *differs |= reading.differs;
    if (ct_reading_ok(&reading)) return with_skill(document, error);
    ct_document_destroy(document);
    return NULL;
}

ct_document *ct_document_adopt(const ct_record *record, const void *content,
                               const ct_document_options *options, ct_error *error) {
    const ct_format *format = json_format_of_record(record);
    if (content && format->measure && format->measure(content, error) != CT_OK) return NULL;
    ct_document *document = create(options, error);
    if (!document) return NULL;
    void *copy = ct_arena_allocate(&document->storage.arena, 1, record->size);
    ct_result result = copy ? ct_record_adopt(record, content, copy, &document->storage, error)
                            : ct_fail_memory(error);
    if (result != CT_OK) {
        ct_document_destroy(document);
        return NULL;
    }
    document->format = format;
    document->content = copy;
    return with_skill(document, error);
}

void ct_document_destroy(ct_document *document) {
    if (!document) return;
    ct_map_free(&document->lines);
    ct_array_free(&document->places);
    ct_definition_release(document);
}

ct_document_kind ct_document_get_kind(const ct_document *document) {
    return document ? document->format->kind : CT_DOCUMENT_NONE;
}

const char *ct_document_extension(const ct_document *document) {
    return document ? document->format->extension : "";
}

const void *ct_document_content(const ct_document *document, ct_document_kind kind) {
    return document && document->format->kind == kind ? document->content : NULL;
}

const void *ct_document_content_as(const ct_document *document, const ct_record *record) {
    return ct_document_record(document) == record ? document->content : NULL;
}

const char *ct_document_name(const ct_document *document) {
    return document ? document->name : NULL;
}

const ct_format *ct_document_format(const ct_document *document) {
    return document ? document->format : NULL;
}

const ct_record *ct_document_record(const ct_document *document) {
    return document ? record_of(document->format) : NULL;
}

bool ct_document_keeps_utf8(const ct_document *document) {
    return document->keeps_utf8;
}

void ct_document_keep_utf8(ct_document *document) {
    document->keeps_utf8 = true;
}

const struct ct_skill_def *ct_document_skill(const ct_document *document) {
    return document ? document->skill : NULL;
}

int ct_document_line(const ct_document *document, const void *part) {
    if (document && document->lines.count > 0) {
        int line = ct_map_get(&document->lines, (uintptr_t)part);
        return line > 0 ? line : 0;
    }
    for (int i = 0; document && i < document->places.count; i++) {
        const ct_part_line *place = ct_array_at(&document->places, i);
        if (place->part == part) return place->line;
    }
    return 0;
}

static ct_writing writing_of(const ct_document *document, const char *name, ct_error *error) {
    ct_writing writing = {.name = name, .error = error};
    writing.bytes = CT_ARRAY_OF(char, document ? &document->storage.arena.allocator : NULL);
    if (document) {
        writing.reporter = &document->reporter;
        writing.keeps_utf8 = document->keeps_utf8;
    } else {
        ct_writing_fail(&writing, CT_ERROR_INVALID, "the document is NULL");
    }
    return writing;
}

static bool can_write(const ct_format *format, const ct_format *source) {
    return format->write && format->kind == source->kind && record_of(format) == record_of(source);
}

/* The format of that extension, where ".json" alone will do; or NULL. */
static const ct_format *writer_for(const char *name, const ct_format *source) {
    const bool any_json = !format_of_name(name) && ct_has_extension(name, ".json");
    for (const ct_format *const *row = ct_formats; *row; row++) {
        bool is_named =
            any_json ? (*row)->read_json != NULL : ct_has_extension(name, (*row)->extension);
        if (is_named && can_write(*row, source)) return *row;
    }
    return NULL;
}

static void refuse_extension(ct_writing *writing, const ct_format *source) {
    char endings[100] = "";
    for (const ct_format *const *row = ct_formats; *row; row++) {
        if (!can_write(*row, source)) continue;
        size_t used = strlen(endings);
        snprintf(endings + used, sizeof endings - used, "%s%s", used ? " or " : "",
                 (*row)->extension);
    }
    if (source->number) {
        ct_writing_fail(writing, CT_ERROR_UNSUPPORTED, "a format %d %s can be written only as %s",
                        source->number, source->kind_name, endings);
    } else if (*endings) {
        ct_writing_fail(writing, CT_ERROR_UNSUPPORTED, "this %s can be written only as %s",
                        source->kind_name, endings);
    } else {
        ct_writing_fail(writing, CT_ERROR_UNSUPPORTED, "a %s cannot be written", source->kind_name);
    }
}

ct_result ct_document_write(const ct_document *document, const char *name, ct_buffer *out,
                            ct_error *error) {
    ct_writing writing = writing_of(document, name, error);
    if (!document) return ct_writing_finish(&writing, out);
    const ct_format *format = writer_for(name, document->format);
    if (format) {
        format->write(&writing, document->content);
    } else {
        refuse_extension(&writing, document->format);
    }
    return ct_writing_finish(&writing, out);
}

ct_result ct_document_describe(const ct_document *document, ct_description style, ct_buffer *out,
                               ct_error *error) {
    ct_writing writing = writing_of(document, NULL, error);
    if (!document) return ct_writing_finish(&writing, out);
    ct_json_writer json = {.out = &writing, .outline = style == CT_DESCRIBE_OUTLINE};
    ct_json_begin_object(&json, NULL);
    ct_json_put_string(&json, "kind", document->format->kind_name);
    const ct_format *format = document->format;
    if (!format->describe) format = json_format_of_record(record_of(format));
    format->describe(&json, document->content);
    ct_json_end(&json);
    return ct_writing_finish(&writing, out);
}

const char *ct_document_kind_name(ct_document_kind kind) {
    const ct_format *const *format = ct_formats;
    while (*format && (*format)->kind != kind) format++;
    return *format ? (*format)->kind_name : "none";
}

ct_document_kind ct_document_kind_of_name(const char *name) {
    const ct_format *format = format_of_name(name);
    return format ? format->kind : CT_DOCUMENT_NONE;
}

ct_result ct_document_schema(ct_document_kind kind, const ct_allocator *allocator, ct_buffer *out,
                             ct_error *error) {
    ct_writing writing = {.bytes = CT_ARRAY_OF(char, allocator), .error = error};
    const ct_format *format = json_format_of_kind(kind);
    const ct_format *second = format ? with_number(format, CT_JSON_EFFECT_FORMAT) : NULL;
    if (second != format) {
        ct_json_put_schema_of_both(&(ct_json_writer){.out = &writing}, format->record,
                                   second->record);
    } else if (format && format->write_schema) {
        format->write_schema(&(ct_json_writer){.out = &writing});
    } else {
        ct_writing_fail(&writing, CT_ERROR_NOT_FOUND, "there is no schema for a %s",
                        ct_document_kind_name(kind));
    }
    return ct_writing_finish(&writing, out);
}
