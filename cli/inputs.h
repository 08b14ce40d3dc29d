/* The files that the command reads, so that no output takes the place of one. */
#ifndef CT_CLI_INPUTS_H
#define CT_CLI_INPUTS_H

#include "cli/cli.h"

/* Every file that these assets have found or will find is an input. NULL forgets all inputs. */
void cli_inputs_follow(ct_assets *assets);
/* Adds a file that is read in some other way. A path that leads nowhere is passed over. */
void cli_inputs_add(const char *path);
/* Whether `path` is an input, or a link to one. So is its name in another letter case, since
 * references would find either file. */
bool cli_is_input(const char *path);

#endif
