/* The commands; main.c holds their table. Each returns the exit status. */
#ifndef CT_CLI_COMMANDS_H
#define CT_CLI_COMMANDS_H

#include "cli/cli.h"

int play_command(cli_context *cli, cli_arguments arguments);
int view_command(cli_context *cli, cli_arguments arguments);
int gallery_command(cli_context *cli, cli_arguments arguments);
int bench_command(cli_context *cli, cli_arguments arguments);
int check_command(cli_context *cli, cli_arguments arguments);
int hooks_command(cli_context *cli, cli_arguments arguments);
int trace_command(cli_context *cli, cli_arguments arguments);
int pck_command(cli_context *cli, cli_arguments arguments);
int extract_command(cli_context *cli, cli_arguments arguments);
int release_command(cli_context *cli, cli_arguments arguments);
int manual_command(cli_context *cli, cli_arguments arguments);
int completion_command(cli_context *cli, cli_arguments arguments);
int convert_command(cli_context *cli, cli_arguments arguments);
int schema_command(cli_context *cli, cli_arguments arguments);
int show_command(cli_context *cli, cli_arguments arguments);

/* Reads a file that the user named, without following its references. */
struct ct_document *cli_read_document(cli_context *cli, const char *name, ct_error *error);

#endif
