/* The viewer: a window to find, play, inspect and edit whatever is mounted. */
#ifndef CT_CLI_VIEW_VIEW_H
#define CT_CLI_VIEW_VIEW_H

#include "cli/play/options.h"

/* Runs until the window closes. `options->what` may be NULL. Prints its own message when it
 * fails. */
bool view_run(cli_context *cli, const play_options *options, ct_tasks tasks);

#endif
