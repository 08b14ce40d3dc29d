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
    const struct ct_record *record; /* with `read_json`: what describes the content */

    /* Writes the members that follow "kind" in the description. */
    void (*describe)(ct_json_writer *json, const void *content);

    /* The rest may be NULL. */
    void (*write)(ct_writing *writing, const void *content); /* any content of this kind */
    void (*write_schema)(ct_json_writer *json);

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

/* Whether names that are valid as both UTF-8 and GBK go into an Angelica file as they came. */
bool ct_document_keeps_utf8(const ct_document *document);
void ct_document_keep_utf8(ct_document *document);

/* Whether a file's name ends so, in any letter case. */
bool ct_has_extension(const char *name, const char *extension);

#endif
