/* The parts of `cantrip pck`. Each returns the exit status. */
#ifndef CT_CLI_PCK_PCK_H
#define CT_CLI_PCK_PCK_H

#include "cli/cli.h"

typedef struct pck_request {
    cli_arguments patterns; /* none takes every file */
    const char *out;
    bool as_json, force;
    bool updates; /* packing keeps the entries that the folder lacks */
    bool unscrambles;
    ct_pck_writer_def writer; /* what is zero is taken from the archive that is replaced */
} pck_request;

/* `*` stands for any characters and `?` for one, in any letter case and with either slash. A
 * pattern takes a whole path, its last names, or a folder. */
bool pck_takes(const pck_request *request, const char *path);

int pck_list(cli_context *cli, const char *file, const pck_request *request);
int pck_extract(cli_context *cli, const char *file, const pck_request *request);
int pck_pack(cli_context *cli, const char *folder, const pck_request *request);

#endif
