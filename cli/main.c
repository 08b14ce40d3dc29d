#include "cli/addons.h"
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/inputs.h"
#include "cli/options.h"
#include "cli/system.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

static const cli_command commands[] = {
#ifdef CANTRIP_HAS_PLAY
    {"play", play_command, "WHAT", 1, 1, "Cast a skill, or play an effect, a model or a scene.",
     "cantrip play fireball\n"
     "cantrip play fireball --to 0,0,12 --out cast.gif --out cast.wav\n"
     "cantrip play --assets my_game gfx/sgc/bolt.sgc --log -"},
#endif
#ifdef CANTRIP_HAS_VIEWER
    {"view", view_command, "[PATH]...", 0, INT_MAX, "Browse, play and edit in a window.",
     "cantrip view\n"
     "cantrip view my_game"},
#endif
#ifdef CANTRIP_HAS_PLAY
    {"gallery", gallery_command, "PATH", 1, 1, "Write a page that shows every skill and effect.",
     "cantrip gallery my_game --out site"},
#endif
    {"check", check_command, "PATH...", 1, INT_MAX, "Read files and folders, and report faults.",
     "cantrip check my_game\n"
     "cantrip check gfx.pck --no-refs --json"},
    {"trace", trace_command, "WHAT", 1, 1, "List all that a file needs, or what uses it.",
     "cantrip trace fireball\n"
     "cantrip trace --assets my_game --users hum.wav"},
    {"show", show_command, "FILE", 1, 1, "Print what a file holds.",
     "cantrip show fireball\n"
     "cantrip show gfx.pck/gfx/fire.gfx --json"},
    {"convert", convert_command, "IN OUT", 2, 2, "Convert effects and skills: Angelica's or JSON.",
     "cantrip convert fire.gfx fire.effect.json\n"
     "cantrip convert gfx.pck ported --to json"},
    {"extract", extract_command, "WHAT", 1, 1, "Copy a skill with all that it needs.",
     "cantrip extract --assets my_game bolt.sgc --out bolt\n"
     "cantrip extract fireball --to json --out fireball"},
    {"release", release_command, "FOLDER NAME", 2, 2,
     "Keep recordings playable when a game's files change.", "cantrip release my_game 1.0"},
    {"pck", pck_command, "list|extract|pack|update PATH [PATTERN]...", 2, INT_MAX,
     "List, unpack, make or update a .pck archive.",
     "cantrip pck list gfx.pck '*.sgc'\n"
     "cantrip pck extract gfx.pck --out work\n"
     "cantrip pck update work --out gfx.pck\n"
     "cantrip pck pack work --out new.pck"},
    {"schema", schema_command, "KIND", 1, 1, "Print the JSON Schema of a kind of file.",
     "cantrip schema effect > effect.schema.json"},
#ifdef CANTRIP_HAS_HOOKS
    {"hooks", hooks_command, "[SKILL]", 0, 1,
     "List hook points, handlers and conflicts; time a cast.", "cantrip hooks --addons my_addons"},
#endif
    {"bench", bench_command, "[NAME]...", 0, INT_MAX, "Run the benchmarks.",
     "cantrip bench --list\n"
     "cantrip bench particles --json"},
    {"completion", completion_command, "bash|zsh", 1, 1,
     "Print a script for the shell's completion.", "source <(cantrip completion bash)"},
    /* Last, as the man page ends with the options of every command. */
    {"manual", manual_command, "", 0, 0, "Print the man page.", "cantrip manual | man -l -"},
};

enum { COMMAND_COUNT = sizeof commands / sizeof *commands };
/* It cuts the operands of pck after their first word. */
enum { SUMMARY_COLUMN = 25 };

static void print_usage(FILE *stream) {
    fputs("Usage: cantrip COMMAND [ARGUMENT]... [--assets PATH]...\n\n"
          "Casts skills, plays effects and reads the files that describe them.\n\nCommands:\n",
          stream);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        int room = SUMMARY_COLUMN - 5 - (int)strlen(commands[i].name);
        fprintf(stream, "  %s %-*.*s  %s\n", commands[i].name, room, room, commands[i].operands,
                commands[i].summary);
    }
    fputs("\nStart with \"cantrip play fireball\". \"cantrip COMMAND --help\" lists a command's\n"
          "options, and \"cantrip --version\" prints the version.\n",
          stream);
}

static void print_warning(void *user, const ct_error *problem) {
    (void)user;
    cli_warn("%s", problem->message);
}

static const cli_command *find_command(const char *name) {
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, commands[i].name) == 0) return &commands[i];
    }
    return NULL;
}

/* A desktop hands over the whole path of what is dropped on a program, and nothing for a click. */
static const cli_command *command_for_desktop(cli_arguments arguments) {
    if (arguments.count <= 0) return cli_owns_console() ? find_command("view") : NULL;
    const char *path = arguments.items[0];
    cli_file_facts facts = cli_examine(path);
    if (!facts.exists || !strpbrk(path, "/\\")) return NULL;
    return find_command(facts.is_folder || cli_has_extension(path, ".pck") ? "view" : "play");
}

static int run(cli_context *cli, cli_arguments arguments) {
    if (!cli_take_leading_mounts(cli, &arguments)) return cli->status;
    if ((cli->command = command_for_desktop(arguments))) return cli->command->run(cli, arguments);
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
    if ((cli->command = find_command(name)))
        return cli->command->run(cli, (cli_arguments){arguments.items + 1, arguments.count - 1});
    cli_suggestion hint = {.wanted = name};
    for (int i = 0; i < COMMAND_COUNT; i++) cli_suggest(&hint, commands[i].name);
    return cli_wrong_usage(cli, "there is no command \"%s\"%s", name, hint.text);
}

static void suggest_missing_file(cli_context *cli) {
    cli_suggestion hint = {.wanted = cli_missing_name()};
    cli->reporter = (ct_reporter){0};
    if (cli->assets && *hint.wanted) cli_suggest_file(&hint, cli->assets);
    if (hint.text[0]) cli_fail_with("%s", hint.text + strlen("; "));
}

int main(int argc, char **argv) {
    cli_context cli = {
        .reporter = {.warn = print_warning}, .commands = commands, .command_count = COMMAND_COUNT};
    int status = run(&cli, (cli_arguments){argv + 1, argc - 1});
    if (status == CLI_BAD_INPUT) suggest_missing_file(&cli);
    cli_inputs_follow(NULL);
    ct_assets_destroy(cli.assets);
    cli_addons_close(&cli);
    if (status != CLI_DONE && cli_owns_console() && argc <= 2) {
        fputs("Press Enter to close this window.\n", stderr);
        getchar();
    }

    errno = EIO;
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    return cli_fail_with("cannot write to standard output: %s", strerror(errno));
}
