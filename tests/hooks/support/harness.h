/* What the tests of hook points and addons share. */
#ifndef CT_TESTS_HARNESS_H
#define CT_TESTS_HARNESS_H

#include "cantrip/addon.h"

#include "support/check.h"

#include <stdio.h>
#include <string.h>

typedef struct sum {
    uint32_t size, payload_version;
    int input, result;
} sum;

#define SUM                                                                                        \
    { "test.sum", sizeof(sum), 1 }
#define SUM_OF(value) ((sum){sizeof(sum), 1, value, 0})

/* The log of the last hooks from make_hooks. */
extern char logged[16384];

/* Fills in the logger. */
ct_hooks *make_hooks(ct_hooks_def def);
int count_of(const char *text, const char *part);
/* The conflicts, as lines of "kind|point|addon|phase". Valid until the next call. */
const char *conflicts_of(ct_hooks *hooks);

/* An empty folder under the build folder. This and `text_of` are valid until the next call. */
const char *scratch_folder(const char *name);
const char *text_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Makes the folders that lead to it. */
void write_file(const char *path, const void *bytes, size_t size);
/* Valid until the next call; "" if there is no such file. */
const char *read_file(const char *path);
/* Makes `folder`/`name`/ with that manifest and, unless NULL, a copy of a fixture library. */
void write_addon(const char *folder, const char *name, const char *manifest, const char *fixture);

/* Runs a program to its end with stdout and stderr in one file. Returns its exit status, or minus
 * the signal that ended it. */
int run_child(const char *const *arguments, const char *output);

#endif
