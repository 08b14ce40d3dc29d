/* A list of the names of files. Start from zero. */
#ifndef CT_CLI_NAMES_H
#define CT_CLI_NAMES_H

#include "cli/cli.h"

typedef struct cli_names {
    char **items;
    int count, capacity;
} cli_names;

void cli_names_add(cli_names *names, const char *name);
/* Adds the files under a folder that Cantrip reads; see ct_assets_list. */
ct_result cli_names_add_folder(cli_names *names, ct_assets *assets, const char *folder,
                               ct_error *error);
void cli_names_sort_unique(cli_names *names);
void cli_names_free(cli_names *names);

#endif
