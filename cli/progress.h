/* A line that counts files, on a terminal only. */
#ifndef CT_CLI_PROGRESS_H
#define CT_CLI_PROGRESS_H

#include "cli/cli.h"

enum { CLI_PROGRESS_STRIDE = 64 };

void cli_progress_show(int done, int total);
/* Call it before each of many files. It shows progress, and bounds the cache. */
void cli_progress_advance(ct_assets *assets, int done, int total);
/* Wipes the progress line, if there is one. */
void cli_progress_clear(void);

#endif
