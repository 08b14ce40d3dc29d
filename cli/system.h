/* What the command needs from the operating system. */
#ifndef CT_CLI_SYSTEM_H
#define CT_CLI_SYSTEM_H

#include "cli/cli.h"

/* The folder that holds the running program. False if the system will not say. */
bool cli_program_folder(char *folder, size_t size);

bool cli_is_terminal(FILE *stream);
/* Whether it was started from the desktop, in a console that will close with it. */
bool cli_owns_console(void);
int cli_processor_count(void);

#endif
