#include "cli/options.h"

#include "cli/addons.h"
#include "cli/files.h"
#include "cli/inputs.h"
#include "cli/system.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static cli_option mount_option(cli_context *cli) {
    return (cli_option){.name = "--assets",
                        .placeholder = "PATH",
                        .help = "mount a game folder or a .pck; repeatable, and a later one wins",
                        .text = cli->mounts,
                        .count = &cli->mount_count,
                        .most = CLI_MOST_MOUNTS};
}

enum { SHARED_OPTIONS = 4 };

/* The options of every command. */
static cli_option shared_option(cli_context *cli, int index) {
    const cli_option options[SHARED_OPTIONS] = {
        mount_option(cli),
        {"--keys", "KEYS", "for archives: a game's number, or G1,G2,K1,K2 in hexadecimal",
         .text = &cli->keys_text},
        {"--addons", "DIR", "run the addons in a folder; they are native code, so trust them first",
         .text = cli->addons.folders, .count = &cli->addons.count, .most = CLI_MOST_MOUNTS},
        {"--reports", "DIR", "where addons' conflicts.json and crash.txt go",
         .text = &cli->addons.reports},
    };
    return options[index];
}

static void print_option(const cli_option *option) {
    int width = printf("  %s %s", option->name, option->placeholder ? option->placeholder : "");
    printf("%*s%s\n", width < 22 ? 22 - width : 2, "", option->help ? option->help : "");
}

static void print_help(cli_context *cli, const cli_option *options) {
    const cli_command *command = cli->command;
    printf("Usage: cantrip %s %s%s[OPTION]...\n\n%s\n\nOptions:\n", command->name,
           command->operands, command->operands[0] ? " " : "", command->summary);
    for (; options && options->name; options++) print_option(options);
    for (int i = 0; i < SHARED_OPTIONS; i++) {
        cli_option shared = shared_option(cli, i);
        print_option(&shared);
    }
    print_option(&(cli_option){.name = "--help", .help = "print this"});
    if (command->examples) fputs("\nExamples:\n", stdout);
    for (const char *line = command->examples; line && *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length;
    }
}

/* Reads a finite number that ends at `terminator`, and returns what follows; NULL if it cannot. */
static const char *read_number(const char *text, char terminator, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == terminator && fabs(*number) <= FLT_MAX ? end + 1 : NULL;
}

static bool read_vector(const char *text, ct_vec3 *vector) {
    double parts[3] = {0};
    for (int i = 0; i < 3 && text; i++) text = read_number(text, i < 2 ? ',' : '\0', &parts[i]);
    if (text) *vector = (ct_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
    return text != NULL;
}

static bool read_integer(const char *text, int64_t *integer) {
    char *end = NULL;
    errno = 0;
    *integer = strtoll(text, &end, 10);
    return end != text && !*end && errno == 0;
}

static bool is_in_range(const cli_option *option, double value) {
    return (option->min == 0 && option->max == 0) || (value >= option->min && value <= option->max);
}

static bool is_choice(const cli_option *option, const char *text) {
    for (const char *const *choice = option->choices; choice && *choice; choice++) {
        if (strcmp(*choice, text) == 0) return true;
    }
    return !option->choices && text[0];
}

static bool store(const cli_option *option, int slot, const char *value) {
    if (option->vector) return read_vector(value, &option->vector[slot]);
    if (option->integer) {
        return read_integer(value, &option->integer[slot]) &&
               is_in_range(option, (double)option->integer[slot]);
    }
    if (option->number) {
        return read_number(value, '\0', &option->number[slot]) &&
               is_in_range(option, option->number[slot]);
    }
    option->text[slot] = value;
    return is_choice(option, value);
}

static void describe_value(const cli_option *option, char *text, size_t size) {
    const char *what = option->vector    ? "three numbers, as X,Y,Z"
                       : option->integer ? "a whole number"
                       : option->number  ? "a number"
                       : option->choices ? "one of"
                                         : "a value";
    size_t used = (size_t)snprintf(text, size, "%s", what);
    if (option->min != 0 || option->max != 0) {
        snprintf(text + used, size - used, " from %.15g to %.15g", option->min, option->max);
    }
    for (const char *const *choice = option->choices; choice && *choice && used < size; choice++) {
        used += (size_t)snprintf(text + used, size - used, " %s%s", *choice, choice[1] ? "," : "");
    }
}

static bool is_named(const cli_option *option, const char *argument) {
    size_t length = strcspn(argument, "=");
    return strlen(option->name) == length && strncmp(option->name, argument, length) == 0;
}

static char *take(cli_arguments *arguments) {
    if (arguments->count == 0) return NULL;
    arguments->count--;
    return *arguments->items++;
}

/* Stores the option that `argument` names, with its value from after an "=" or from `rest`. */
static int apply(const cli_context *cli, const cli_option *option, const char *argument,
                 cli_arguments *rest) {
    const char *equals = strchr(argument, '=');
    int slot = option->most > 0 ? *option->count : 0;
    if (option->most > 0 && slot == option->most) {
        return cli_wrong_usage(cli, "%s may be given at most %d times", option->name, option->most);
    }
    if (option->count) *option->count = slot + 1;
    if (option->flag) {
        *option->flag = true;
        return equals ? cli_wrong_usage(cli, "%s takes no value", option->name) : CLI_DONE;
    }

    const char *value = equals ? equals + 1 : take(rest);
    if (value && store(option, slot, value)) return CLI_DONE;
    char wanted[200];
    describe_value(option, wanted, sizeof wanted);
    if (!value) return cli_wrong_usage(cli, "%s needs %s", option->name, wanted);
    return cli_wrong_usage(cli, "%s needs %s, not \"%s\"", option->name, wanted, value);
}

bool cli_take_leading_mounts(cli_context *cli, cli_arguments *arguments) {
    cli_option mount = mount_option(cli);
    while (cli->status == CLI_DONE && arguments->count > 0 && is_named(&mount, *arguments->items)) {
        const char *argument = take(arguments);
        cli->status = apply(cli, &mount, argument, arguments);
    }
    return cli->status == CLI_DONE;
}

static int apply_named(cli_context *cli, const cli_option *options, const char *argument,
                       cli_arguments *rest) {
    cli_suggestion hint = {.wanted = argument};
    cli_suggest(&hint, "--help");
    for (int i = 0; i < SHARED_OPTIONS; i++) {
        cli_option shared = shared_option(cli, i);
        cli_suggest(&hint, shared.name);
        if (is_named(&shared, argument)) return apply(cli, &shared, argument, rest);
    }
    for (; options && options->name; options++) {
        cli_suggest(&hint, options->name);
        if (is_named(options, argument)) return apply(cli, options, argument, rest);
    }
    return cli_wrong_usage(cli, "%s has no option %s%s", cli->command->name, argument, hint.text);
}

static int count_operands(const cli_context *cli, const cli_arguments *operands) {
    const cli_command *command = cli->command;
    if (operands->count < command->least_operands) {
        return cli_wrong_usage(cli, "%s needs %s", command->name, command->operands);
    }
    if (operands->count > command->most_operands) {
        return cli_wrong_usage(cli, "unexpected argument \"%s\"",
                               operands->items[command->most_operands]);
    }
    return CLI_DONE;
}

static void forward_warning(void *user, const ct_error *problem) {
    const cli_context *cli = user;
    if (cli->reporter.warn) cli->reporter.warn(cli->reporter.user, problem);
}

/* The starter library lies beside the program in a build folder, and under share/
 * once installed. */
static void mount_starter_library(cli_context *cli) {
    static const char *const places[] = {"../share/cantrip/assets", "assets"};
    char folder[CLI_PATH_SIZE];
    if (!cli_program_folder(folder, sizeof folder)) return;
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        char path[CLI_PATH_SIZE + 32];
        snprintf(path, sizeof path, "%s/%s", folder, places[i]);
        if (ct_assets_mount(cli->assets, path, NULL) != CT_OK) continue;
        cli_resolve_path(path, cli->starter);
        return;
    }
}

static bool read_keys(const char *text, ct_pck_keys *keys) {
    int64_t game = 0;
    if (read_integer(text, &game)) {
        *keys = ct_pck_keys_of_game((int)game);
        return game >= 0 && game <= INT32_MAX;
    }
    for (int i = 0; i < 4; i++) {
        char *end = NULL;
        unsigned long long number = strtoull(text, &end, 16);
        if (end == text || *end != (i < 3 ? ',' : '\0') || number > UINT32_MAX) return false;
        (i < 2 ? keys->guards : keys->keys)[i % 2] = (uint32_t)number;
        text = end + 1;
    }
    return true;
}

static int mount_assets(cli_context *cli) {
    if (cli->keys_text && !read_keys(cli->keys_text, &cli->keys)) {
        return cli_wrong_usage(cli, "--keys needs a game's number, or G1,G2,K1,K2 in hexadecimal");
    }
    ct_error error = {0};
    cli->assets = ct_assets_create(&(ct_assets_def){.reporter = {forward_warning, cli},
                                                    .hooks = cli->hooks,
                                                    .keys = cli->keys},
                                   &error);
    if (!cli->assets) return cli_fail(&error);
    cli_inputs_follow(cli->assets);
    mount_starter_library(cli);
    for (int i = 0; i < cli->mount_count; i++) {
        if (ct_assets_mount(cli->assets, cli->mounts[i], &error) != CT_OK) return cli_fail(&error);
    }
    return CLI_DONE;
}

bool cli_parse(cli_context *cli, cli_arguments *arguments, const cli_option *options) {
    if (cli->describe) {
        cli_option shared[SHARED_OPTIONS + 1] = {0};
        for (int i = 0; i < SHARED_OPTIONS; i++) shared[i] = shared_option(cli, i);
        cli->describe(cli->command, options, shared);
        return false;
    }
    cli_arguments rest = *arguments;
    bool only_operands = false;
    arguments->count = 0;
    while (cli->status == CLI_DONE && rest.count > 0) {
        char *argument = take(&rest);
        if (only_operands || argument[0] != '-' || !argument[1]) {
            arguments->items[arguments->count++] = argument;
        } else if (strcmp(argument, "--") == 0) {
            only_operands = true;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            print_help(cli, options);
            return false;
        } else {
            cli->status = apply_named(cli, options, argument, &rest);
        }
    }
    if (cli->status == CLI_DONE) cli->status = count_operands(cli, arguments);
    if (cli->status == CLI_DONE) cli->status = cli_addons_open(cli);
    if (cli->status == CLI_DONE) cli->status = mount_assets(cli);
    if (cli->status == CLI_DONE) cli->status = cli_addons_load(cli);
    return cli->status == CLI_DONE;
}
