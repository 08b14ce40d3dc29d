/* Reading and writing documents from text, for the tests of the formats. */
#ifndef CT_TESTS_FORMATS_DOCUMENTS_H
#define CT_TESTS_FORMATS_DOCUMENTS_H

#include "cantrip/document.h"
#include "cantrip/effect.h"
#include "cantrip/skill.h"
#include "support/check.h"

#include <stdio.h>
#include <string.h>

/* Every warning so far, each ended by a line break. */
typedef struct warning_log {
    char text[4096];
} warning_log;

static inline void log_warning(void *user, const ct_error *problem) {
    warning_log *log = user;
    size_t used = strlen(log->text);
    snprintf(log->text + used, sizeof log->text - used, "%s\n", problem->message);
}

static inline ct_document *read_logged(const char *name, const char *text, warning_log *log) {
    ct_error error = {0};
    ct_document_options options = {.reporter = {log ? log_warning : NULL, log}};
    ct_document *document = ct_document_read(text, strlen(text), name, &options, &error);
    assert_string_equal(error.message, "");
    assert_non_null(document);
    return document;
}

static inline ct_document *read_text(const char *name, const char *text) {
    return read_logged(name, text, NULL);
}

static inline ct_buffer written(const ct_document *document, const char *name) {
    ct_error error = {0};
    ct_buffer out;
    ct_document_write(document, name, &out, &error);
    assert_string_equal(error.message, "");
    return out;
}

static inline void check_refused(const char *name, const char *text, const char *part,
                                 const char *file, int line) {
    ct_error error = {0};
    ct_document *document = ct_document_read(text, strlen(text), name, NULL, &error);
    ct_document_destroy(document);
    check_contains(error.message, part, file, line);
    assert_null(document);
}

#define assert_refused(name, text, part) check_refused(name, text, part, __FILE__, __LINE__)

/* `text` with its first `old` replaced; valid until the next call. */
static inline const char *edited(const char *text, const char *old, const char *replacement) {
    static char kept[8192];
    char result[sizeof kept];
    const char *at = strstr(text, old);
    assert_non_null(at);
    snprintf(result, sizeof result, "%.*s%s%s", (int)(at - text), text, replacement,
             at + strlen(old));
    return memcpy(kept, result, sizeof kept);
}

#endif
