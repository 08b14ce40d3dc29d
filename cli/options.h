/* The parts of option parsing that happen before a command is known. */
#ifndef CT_CLI_OPTIONS_H
#define CT_CLI_OPTIONS_H

#include "cli/cli.h"

/* Takes any --assets options off the front of `arguments`. False after a usage error. */
bool cli_take_leading_mounts(cli_context *cli, cli_arguments *arguments);

#endif
