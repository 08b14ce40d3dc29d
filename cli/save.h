/* Saving one of many files into a folder. */
#ifndef CT_CLI_SAVE_H
#define CT_CLI_SAVE_H

#include "cli/cli.h"

/* Writes `folder`/`path` and the folders that lead to it; `folder` may be NULL. It prints its own
 * message when it returns false, as for a file that exists without `force`. */
bool cli_save(const char *folder, const char *path, const void *bytes, size_t size, bool force);

#endif
