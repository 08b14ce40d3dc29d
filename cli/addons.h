/* The --addons option. In a build without libcantrip-hooks it is refused. */
#ifndef CT_CLI_ADDONS_H
#define CT_CLI_ADDONS_H

#include "cli/cli.h"

/* Before the assets are made: sets `cli->hooks`, if the command needs them. Returns the status. */
int cli_addons_open(cli_context *cli);
/* After the assets are mounted. */
int cli_addons_load(cli_context *cli);
/* After the assets and every world are destroyed. */
void cli_addons_close(cli_context *cli);

#endif
