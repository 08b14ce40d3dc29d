/* The wall that --wall puts across the stage. */
#ifndef CT_CLI_PLAY_WALL_H
#define CT_CLI_PLAY_WALL_H

#include "cli/play/options.h"

/* The options must outlive the world. */
ct_level play_level(const play_options *options);

#endif
