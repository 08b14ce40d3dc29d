/* The man page and shell completion, both made from the tables of commands and options. */
#include "cli/commands.h"

#include <string.h>

static void describe_all(const cli_context *cli, cli_describer describe) {
    for (int i = 0; i < cli->command_count; i++) {
        cli_context probe = {.command = &cli->commands[i], .describe = describe};
        probe.command->run(&probe, (cli_arguments){0});
    }
}

static void print_roff(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '-' || *text == '\\') putchar('\\');
        putchar(*text == '\\' ? 'e' : *text);
        if (*text == '\n') fputs("\\&", stdout);
    }
    putchar('\n');
}

static void print_roff_options(const cli_option *option) {
    for (; option && option->name; option++) {
        char heading[128];
        snprintf(heading, sizeof heading, "%s %s", option->name,
                 option->placeholder ? option->placeholder : "");
        fputs(".TP\n.B ", stdout);
        print_roff(heading);
        print_roff(option->help ? option->help : "");
    }
}

static void describe_in_roff(const cli_command *command, const cli_option *options,
                             const cli_option *shared) {
    printf(".SS cantrip %s %s\n", command->name, command->operands);
    print_roff(command->summary);
    print_roff_options(options);
    if (command->examples) {
        puts(".PP\n.EX");
        print_roff(command->examples);
        puts(".EE");
    }
    if (command->run != manual_command) return;
    puts(".SH OPTIONS OF EVERY COMMAND");
    print_roff_options(shared);
}

int manual_command(cli_context *cli, cli_arguments arguments) {
    if (!cli_parse(cli, &arguments, NULL)) return cli->status;
    printf(
        ".TH CANTRIP 1 \"\" \"cantrip %s\"\n.SH NAME\ncantrip \\- cast skills, play effects and "
        "read "
        "their files\n.SH SYNOPSIS\n.B cantrip\nCOMMAND [ARGUMENT]... [OPTION]...\n.SH COMMANDS\n",
        ct_version());
    describe_all(cli, describe_in_roff);
    puts(".SH EXIT STATUS\n0 when done, 1 for bad or missing input, 2 for wrong usage.");
    return CLI_DONE;
}

static void print_words(const cli_option *option) {
    for (; option && option->name; option++) printf(" %s", option->name);
}

/* Operands written as "list|extract|pack ..." begin with one of those words. */
static void describe_in_bash(const cli_command *command, const cli_option *options,
                             const cli_option *shared) {
    for (const cli_option *option = options; option && option->name; option++) {
        if (!option->choices) continue;
        printf("    '%s %s '*) words='", command->name, option->name);
        for (const char *const *choice = option->choices; *choice; choice++) printf(" %s", *choice);
        puts("' ;;");
    }
    printf("    '%s '*' -'*) words='--help", command->name);
    print_words(options);
    print_words(shared);
    puts("' ;;");
    size_t length = strcspn(command->operands, " ");
    if (!memchr(command->operands, '|', length)) return;
    printf("    '%s %s '*) words='", command->name, command->name);
    for (size_t i = 0; i < length; i++)
        putchar(command->operands[i] == '|' ? ' ' : command->operands[i]);
    puts("' ;;");
}

int completion_command(cli_context *cli, cli_arguments arguments) {
    if (!cli_parse(cli, &arguments, NULL)) return cli->status;
    bool zsh = strcmp(arguments.items[0], "zsh") == 0;
    if (!zsh && strcmp(arguments.items[0], "bash") != 0)
        return cli_wrong_usage(cli, "the shell is bash or zsh");
    if (zsh) puts("autoload -U +X bashcompinit && bashcompinit");
    puts("_cantrip() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n"
         "    case \"${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD-1]} $word\" in");
    describe_all(cli, describe_in_bash);
    fputs("    esac\n    [ \"$COMP_CWORD\" -ne 1 ] || words='--help --version", stdout);
    for (int i = 0; i < cli->command_count; i++) printf(" %s", cli->commands[i].name);
    puts("'\n    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n}\ncomplete -o default -F "
         "_cantrip cantrip");
    return CLI_DONE;
}
