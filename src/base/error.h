/* Filling in errors and warnings. Every `ct_error *` and `ct_reporter *` may be NULL. */
#ifndef CT_BASE_ERROR_H
#define CT_BASE_ERROR_H

#include "cantrip/base.h"

#include <stdarg.h>

#if defined(__MINGW32__)
#define CT_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define CT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define CT_PRINTF(text, first)
#endif

/* Each returns `code`, so that a failure is one statement. */
ct_result ct_fail(ct_error *error, ct_result code, const char *format, ...) CT_PRINTF(3, 4);
ct_result ct_fail_at(ct_error *error, ct_result code, const char *file, int line,
                     const char *format, ...) CT_PRINTF(5, 6);
ct_result ct_fail_at_v(ct_error *error, ct_result code, const char *file, int line,
                       const char *format, va_list arguments) CT_PRINTF(5, 0);
ct_result ct_fail_memory(ct_error *error);

/* Names the file and line of an error that has no file yet. */
void ct_error_locate(ct_error *error, const char *file, int line);

void ct_warn(const ct_reporter *reporter, ct_result code, const char *file, int line,
             const char *format, ...) CT_PRINTF(5, 6);

#endif
