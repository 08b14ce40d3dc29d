/* What every command shares: the mounts, the option parser and messages. */
#ifndef CT_CLI_CLI_H
#define CT_CLI_CLI_H

#include "cantrip/assets.h"
#include "cantrip/math.h"

#include <stdio.h>

#if defined(__MINGW32__)
#define CLI_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define CLI_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define CLI_PRINTF(text, first)
#endif

/* The exit status. */
enum { CLI_DONE, CLI_BAD_INPUT, CLI_WRONG_USAGE };

enum { CLI_MOST_MOUNTS = 256, CLI_PATH_SIZE = 4096 };
enum { CLI_DAMAGE = 100 }; /* what a cast deals to each target, for addons to see */

typedef struct cli_arguments {
    char **items;
    int count;
} cli_arguments;

typedef struct cli_context cli_context;

typedef struct cli_command {
    const char *name;
    int (*run)(cli_context *cli, cli_arguments arguments);
    const char *operands; /* as the usage line shows them */
    int least_operands, most_operands;
    const char *summary;
    const char *examples; /* command lines, with a line break between them; may be NULL */
} cli_command;

struct cli_option;
typedef void (*cli_describer)(const cli_command *command, const struct cli_option *options,
                              const struct cli_option *shared);

typedef struct cli_addons {
    const char *folders[CLI_MOST_MOUNTS];
    int count;
    const char *reports;
    bool always;  /* make the hooks even with no --addons */
    bool inspect; /* time the handlers, and check those of hot points */
} cli_addons;

struct cli_context {
    const cli_command *command;
    ct_assets *assets;    /* set by cli_parse: the starter library, then each --assets */
    ct_reporter reporter; /* prints warnings; `assets` reports to whatever this holds at the time */
    int status;           /* what to return when cli_parse says to stop */
    const char *mounts[CLI_MOST_MOUNTS];
    int mount_count;
    char starter[CLI_PATH_SIZE]; /* the starter library's folder, with links followed; or "" */
    const char *keys_text;
    ct_pck_keys keys; /* set by cli_parse */
    const cli_command *commands;
    int command_count;
    cli_describer describe; /* if set, cli_parse only hands it the options */
    cli_addons addons;
    struct ct_hooks *hooks; /* set by cli_parse; NULL without --addons */
};

/* One row of a command's options. Set exactly one of the five destinations. */
typedef struct cli_option {
    const char *name;        /* with its dashes; NULL ends the table */
    const char *placeholder; /* for --help, such as "FILE" */
    const char *help;
    bool *flag;
    const char **text;
    int64_t *integer;
    double *number;
    ct_vec3 *vector; /* written X,Y,Z */

    double min, max;            /* of an integer or a number; both 0 for any */
    const char *const *choices; /* of a text, ending in NULL; NULL for any */
    int *count;                 /* receives how many values were stored; may be NULL */
    int most; /* above 0, the destination is an array this long and `count` is needed; otherwise
                 the last value wins */
} cli_option;

/* Takes the options out of `arguments`, leaving the operands, and mounts the assets. Returns false
 * after --help or a message; the command then returns `cli->status`. `options` may be NULL. */
bool cli_parse(cli_context *cli, cli_arguments *arguments, const cli_option *options);

/* Each prints one line to stderr and returns the exit status that goes with it. */
int cli_fail(const ct_error *error);
int cli_fail_with(const char *format, ...) CLI_PRINTF(1, 2);
int cli_wrong_usage(const cli_context *cli, const char *format, ...) CLI_PRINTF(2, 3);

void cli_warn(const char *format, ...) CLI_PRINTF(1, 2);

/* `hear` gets each of those messages too, until the next call; it may be NULL. */
void cli_listen(void (*hear)(void *user, const char *message), void *user);

/* Finds what a mistyped word was meant to be: offer every candidate, then print `text`. */
typedef struct cli_suggestion {
    const char *wanted;
    char text[512]; /* empty, or the end of a message */
    int edits;
} cli_suggestion;

void cli_suggest(cli_suggestion *hint, const char *candidate);
/* Offers the files that a name could stand for, unless it is the name of one. */
void cli_suggest_file(cli_suggestion *hint, ct_assets *assets);
/* The name of the last missing file that cli_fail told of, or "". */
const char *cli_missing_name(void);

/* Prints text that came from a user or a file: as valid UTF-8, with no control characters. */
void cli_print_text(FILE *stream, const char *text);

/* The length of the valid UTF-8 character at `text`, or 0 if there is none. */
int cli_character_length(const char *text);

/* A byte of a path, with no regard to letter case or the kind of slash. */
static inline int cli_fold(char c) {
    return c == '\\' ? '/' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* The length of a name without the extension of a skill or an effect. */
int cli_stem_length(const char *name);
/* Whether the path ends with `extension`, such as ".png", in any letter case. */
bool cli_has_extension(const char *path, const char *extension);

#endif
