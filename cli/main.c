#include "cli/addons.h"
#include "cli/commands.h"
#include "cli/options.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

static const cli_command commands[] = {
#ifdef CANTRIP_HAS_PLAY
    {"play", play_command, "WHAT", 1, 1, "Cast a skill, or play an effect, a model or a scene."},
#endif
    {"check", check_command, "PATH...", 1, INT_MAX, "Read files and folders, and report faults."},
    {"trace", trace_command, "WHAT", 1, 1, "List all that a file needs, or what uses it."},
    {"show", show_command, "FILE", 1, 1, "Print what a file holds."},
    {"convert", convert_command, "IN OUT", 2, 2, "Convert effects and skills: Angelica's or JSON."},
    {"schema", schema_command, "KIND", 1, 1, "Print the JSON Schema of a kind of file."},
#ifdef CANTRIP_HAS_HOOKS
    {"hooks", hooks_command, "[SKILL]", 0, 1,
     "List hook points, handlers and conflicts; time a cast."},
#endif
    {"bench", bench_command, "[NAME]...", 0, INT_MAX, "Run the benchmarks."},
};

enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void print_usage(FILE *stream) {
    fputs("Usage: cantrip COMMAND [ARGUMENT]... [--assets PATH]...\n\n"
          "Casts skills, plays effects and reads the files that describe them.\n\nCommands:\n",
          stream);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        int width = fprintf(stream, "  %s %s", commands[i].name, commands[i].operands);
        fprintf(stream, "%*s%s\n", width < 22 ? 22 - width : 2, "", commands[i].summary);
    }
    fputs("\nStart with \"cantrip play fireball\". \"cantrip COMMAND --help\" lists a command's\n"
          "options, and \"cantrip --version\" prints the version.\n",
          stream);
}

static void print_warning(void *user, const ct_error *problem) {
    (void)user;
    cli_warn("%s", problem->message);
}

static int run(cli_context *cli, cli_arguments arguments) {
    if (!cli_take_leading_mounts(cli, &arguments)) return cli->status;
    if (arguments.count <= 0) {
        print_usage(stderr);
        return CLI_WRONG_USAGE;
    }
    const char *name = arguments.items[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_usage(stdout);
        return CLI_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        printf("cantrip %s\n", ct_version());
        return CLI_DONE;
    }
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, commands[i].name) != 0) continue;
        cli->command = &commands[i];
        return commands[i].run(cli, (cli_arguments){arguments.items + 1, arguments.count - 1});
    }
    return cli_wrong_usage(cli, "there is no command \"%s\"", name);
}

int main(int argc, char **argv) {
    cli_context cli = {.reporter = {.warn = print_warning}};
    int status = run(&cli, (cli_arguments){argv + 1, argc - 1});
    ct_assets_destroy(cli.assets);
    cli_addons_close(&cli);

    errno = EIO;
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    return cli_fail_with("cannot write to standard output: %s", strerror(errno));
}
