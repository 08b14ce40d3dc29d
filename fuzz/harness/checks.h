/* What every target asks of the library, beyond what the sanitizers see. */
#ifndef CT_FUZZ_CHECKS_H
#define CT_FUZZ_CHECKS_H

#include "cantrip/base.h"

/* Prints why and aborts, unless the rule holds. `detail` may be NULL. */
void fuzz_require(bool holds, const char *rule, const char *detail);
/* A refusal must have a code and a cause, in one line of UTF-8. */
void fuzz_require_explained(const ct_error *error);
/* Holds each warning to the same rule. */
ct_reporter fuzz_reporter(void);
size_t fuzz_warning_count(void);

/* Aborts when its blocks add up to more than a small file may take. */
ct_allocator fuzz_allocator(void);
void fuzz_require_all_released(void);

/* Reads every byte, so that a sanitizer sees a wrong pointer or count. */
void fuzz_touch(const void *bytes, size_t size);
void fuzz_touch_text(const char *text);

#endif
