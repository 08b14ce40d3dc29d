/* Effects in format 2, which spells ct_effect_def. */
#include "effect/effect.h"
#include "effect/fields.h"
#include "formats/format.h"
#include "formats/json_layout.h"
#include "formats/json_record.h"

_Static_assert(2 * CT_MAX_ELEMENT_DEPTH + 32 <= CT_JSON_MOST_OPEN, "the writer needs more room");

/* Before the tree is read, as an element takes far more memory than its text. */
static void measure(ct_reading *reading, const ct_json *list, int depth, int *total) {
    for (int i = 0; list && list->type == CT_JSON_ARRAY && i < list->count; i++) {
        const ct_json *element = &list->items[i];
        if (depth > CT_MAX_ELEMENT_DEPTH) {
            ct_reading_fail(reading, CT_ERROR_LIMIT, element->line,
                            "elements may have children at most %d deep", CT_MAX_ELEMENT_DEPTH);
        } else if (++*total > CT_MOST_IN_TREE) {
            ct_reading_fail(reading, CT_ERROR_LIMIT, element->line,
                            "an effect may have at most %d elements in all", CT_MOST_IN_TREE);
        }
        if (!ct_reading_ok(reading)) return;
        measure(reading, ct_json_get(element, "children"), depth + 1, total);
    }
}

static const void *read_json(ct_reading *reading, const ct_json *root) {
    const ct_json *utf8 = ct_json_get(root, CT_JSON_KEEPS_UTF8);
    if (utf8) ct_json_fail(reading, utf8, "is a key of format 1, and this file is format 2");
    measure(reading, ct_json_get(root, "elements"), 1, &(int){0});
    return ct_json_read_file(reading, root, &ct_effect_record);
}

static void describe(ct_json_writer *json, const void *content) {
    json->concise = true;
    ct_json_put_int(json, "version", CT_JSON_EFFECT_FORMAT);
    ct_json_put_members(json, &ct_effect_record, content, !json->outline);
}

static void write_json(ct_writing *writing, const void *content) {
    ct_json_writer json = {.out = writing, .concise = true};
    ct_json_begin_object(&json, NULL);
    ct_json_keep_on_line(&json);
    ct_json_put_string(&json, "kind", ct_effect_record.name);
    ct_json_put_int(&json, "format", CT_JSON_EFFECT_FORMAT);
    ct_json_put_members(&json, &ct_effect_record, content, false);
    ct_json_end(&json);
    ct_json_lay_out(writing);
}

static ct_result measure_content(const void *content, ct_error *error) {
    return ct_effect_measure(content, &(int){0}, error);
}

const ct_format ct_effect_json_2_format = {.extension = ".effect.json",
                                           .kind = CT_DOCUMENT_EFFECT,
                                           .kind_name = "effect",
                                           .read_json = read_json,
                                           .record = &ct_effect_record,
                                           .number = CT_JSON_EFFECT_FORMAT,
                                           .describe = describe,
                                           .write = write_json,
                                           .measure = measure_content};

const ct_effect_def *ct_document_effect(const ct_document *document) {
    return ct_document_content_as(document, &ct_effect_record);
}

ct_document *ct_document_from_effect(const ct_effect_def *def, const ct_document_options *options,
                                     ct_error *error) {
    return ct_document_adopt(&ct_effect_record, def, options, error);
}

ct_document *ct_document_upgrade(const ct_document *document, const ct_document_options *options,
                                 ct_error *error) {
    if (ct_document_effect(document))
        return ct_document_from_effect(ct_document_effect(document), options, error);
    const ct_format *format = ct_document_format(document);
    if (!format || !format->upgrade) {
        ct_fail(error, CT_ERROR_UNSUPPORTED, "only an effect can be upgraded to format 2");
        return NULL;
    }
    ct_arena arena = ct_arena_of(options ? &options->allocator : NULL);
    ct_reading reading = {.name = ct_document_name(document),
                          .arena = &arena,
                          .reporter = options ? &options->reporter : NULL,
                          .error = error};
    const ct_effect_def *def =
        format->upgrade(&reading, ct_document_content(document, format->kind));
    ct_document *upgraded = def ? ct_document_from_effect(def, options, error) : NULL;
    if (!upgraded) ct_error_locate(error, reading.name, 0);
    ct_arena_free(&arena);
    return upgraded;
}
