#include "base/error.h"

#include <stdio.h>
#include <string.h>

/* Drops the pieces of a UTF-8 character that a full buffer cut short. */
static void trim_cut_character(char *text, size_t capacity) {
    size_t end = strlen(text);
    if (end + 1 < capacity) return;
    while (end > 0 && ((unsigned char)text[end - 1] & 0xC0) == 0x80) end--;
    if (end > 0 && (unsigned char)text[end - 1] >= 0xC0) end--;
    text[end] = '\0';
}

static void place(ct_error *error, const char *file, int line) {
    snprintf(error->file, sizeof error->file, "%s", file ? file : "");
    trim_cut_character(error->file, sizeof error->file);
    error->line = line;

    char separator[16] = ": ";
    if (line > 0) snprintf(separator, sizeof separator, ":%d: ", line);
    snprintf(error->message, sizeof error->message, "%s%s%s", error->file,
             error->file[0] ? separator : "", error->cause);
}

ct_result ct_fail_at_v(ct_error *error, ct_result code, const char *file, int line,
                       const char *format, va_list arguments) {
    if (!error) return code;
    ct_error filled = {.code = code}; /* the arguments may point into *error */
    vsnprintf(filled.cause, sizeof filled.cause, format, arguments);
    trim_cut_character(filled.cause, sizeof filled.cause);
    place(&filled, file, line);
    *error = filled;
    return code;
}

ct_result ct_fail_at(ct_error *error, ct_result code, const char *file, int line,
                     const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(error, code, file, line, format, arguments);
    va_end(arguments);
    return code;
}

ct_result ct_fail(ct_error *error, ct_result code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(error, code, NULL, 0, format, arguments);
    va_end(arguments);
    return code;
}

ct_result ct_fail_memory(ct_error *error) {
    return ct_fail(error, CT_ERROR_MEMORY, "out of memory");
}

void ct_error_locate(ct_error *error, const char *file, int line) {
    if (error && !error->file[0]) place(error, file, line);
}

void ct_warn(const ct_reporter *reporter, ct_result code, const char *file, int line,
             const char *format, ...) {
    if (!reporter || !reporter->warn) return;
    ct_error problem;
    va_list arguments;
    va_start(arguments, format);
    ct_fail_at_v(&problem, code, file, line, format, arguments);
    va_end(arguments);
    reporter->warn(reporter->user, &problem);
}
