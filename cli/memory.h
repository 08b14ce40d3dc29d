/* Allocation for the command, which ends the program if memory runs out. */
#ifndef CT_CLI_MEMORY_H
#define CT_CLI_MEMORY_H

#include "cli/cli.h"

/* Returns the block with room for `count` items. */
void *cli_resize(void *items, size_t count, size_t size);
char *cli_copy_text(const char *text);

#endif
