/* A file format: one of these in its own file, and a row in formats.c. */
#ifndef CT_FORMATS_FORMAT_H
#define CT_FORMATS_FORMAT_H

#include "formats/json.h"
#include "formats/json_writer.h"

/* The content is whatever the kind's accessor returns, and lives in the reading's arena. */
typedef struct ct_format {
    const char *extension; /* in lower case, with its dot */
    ct_document_kind kind;
    const char *kind_name; /* the "kind" of its JSON and of its description */

    /* Either these two: a look at the content that allocates nothing, and the reader... */
    bool (*recognize)(const ct_reading *reading);
    const void *(*read)(ct_reading *reading);
    /* ...or this, for one of our JSON files, whose header has been checked. */
    const void *(*read_json)(ct_reading *reading, const ct_json *root);
    int number; /* with `read_json`: its "format", if that is not 1 */
    /* What describes the content; NULL for the same as its kind's format 1 JSON. An importer whose
     * reader gives a ct_effect_def names ct_effect_record, and needs nothing below. */
    const struct ct_record *record;

    /* Writes the members that follow "kind" in the description. NULL to do as its JSON does. */
    void (*describe)(ct_json_writer *json, const void *content);

    /* The rest may be NULL. */
    void (*write)(ct_writing *writing, const void *content); /* any content of its record */
    void (*write_schema)(ct_json_writer *json);
    /* Refuses content filled in C that it would not be safe to walk. */
    ct_result (*measure)(const void *content, ct_error *error);
    /* The definition that plays the same, in the reading's arena; the reading has no bytes. */
    const struct ct_effect_def *(*upgrade)(ct_reading *reading, const void *content);
    /* For a skill's content: the definition that plays, in the arena. NULL if memory runs out. */
    const struct ct_skill_def *(*lower_skill)(ct_arena *arena, const void *content);

    const char *telltale; /* a key that marks a JSON file with no "kind" and no extension */
} ct_format;

/* In the order in which they are tried, then NULL. */
extern const ct_format *const ct_formats[];

/* ct_document_read, with a ct_reading's `follows`. It adds to `differs`. */
ct_document *ct_document_read_as(const void *bytes, size_t size, const char *name,
                                 const ct_document_options *options, unsigned follows,
                                 unsigned *differs, ct_error *error);

/* For a kind's accessor: the content, or NULL if the document is NULL or of another kind. */
const void *ct_document_content(const ct_document *document, ct_document_kind kind);
/* The same, or NULL unless that record describes it. */
const void *ct_document_content_as(const ct_document *document, const struct ct_record *record);
/* Each is NULL where there is none. */
const char *ct_document_name(const ct_document *document);
const ct_format *ct_document_format(const ct_document *document);
const struct ct_record *ct_document_record(const ct_document *document);
/* A document that holds a checked copy, in the JSON format of that record. */
ct_document *ct_document_adopt(const struct ct_record *record, const void *content,
                               const ct_document_options *options, ct_error *error);

/* Whether names that are valid as both UTF-8 and GBK go into an Angelica file as they came. */
bool ct_document_keeps_utf8(const ct_document *document);
void ct_document_keep_utf8(ct_document *document);

/* Whether a file's name ends so, in any letter case. */
bool ct_has_extension(const char *name, const char *extension);

#endif
