/* Saving many files. One sync waits about as long as many at once, so they are synced in groups. */
#ifndef CT_CLI_SAVER_H
#define CT_CLI_SAVER_H

#include "cli/output.h"

typedef struct cli_saver cli_saver;

cli_saver *cli_saver_create(cli_overwrite overwrite);
/* As cli_save, but the file may take its place later. */
void cli_saver_add(cli_saver *saver, const char *folder, const char *path, const void *bytes,
                   size_t size);
/* Saves the rest and frees the saver. Returns how many files were saved; each of the others has
 * had its message. */
int cli_saver_close(cli_saver *saver);

#endif
