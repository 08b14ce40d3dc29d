#include "cli/commands.h"
#include "cli/pck/pck.h"

#include <string.h>

static const char *next_character(const char *text) {
    int length = cli_character_length(text);
    return text + (length > 0 ? length : 1);
}

/* Only the last star is ever tried again, so no pattern is slow. */
static bool matches(const char *pattern, const char *path) {
    const char *start = path, *star = NULL, *resume = NULL;
    while (*path) {
        if (!*pattern && (*path == '/' || (path > start && path[-1] == '/'))) return true;
        if (*pattern == '*') {
            star = ++pattern;
            resume = path;
        } else if (*pattern == '?' || cli_fold(*pattern) == cli_fold(*path)) {
            path = *pattern++ == '?' ? next_character(path) : path + 1;
        } else if (star) {
            pattern = star;
            path = resume = next_character(resume);
        } else {
            return false;
        }
    }
    return !pattern[strspn(pattern, "*")];
}

bool pck_takes(const pck_request *request, const char *path) {
    for (int i = 0; i < request->patterns.count; i++) {
        const char *pattern = request->patterns.items[i];
        for (const char *tail = path; tail && *pattern; tail = strchr(tail, '/')) {
            tail += *tail == '/';
            if (matches(pattern, tail)) return true;
        }
    }
    return request->patterns.count == 0;
}

int pck_command(cli_context *cli, cli_arguments arguments) {
    static const char *const actions[] = {"list", "extract", "pack", "update", NULL};
    pck_request request = {0};
    const char *version = NULL;
    int64_t part_size = 0;
    const cli_option options[] = {
        {"--out", "PATH", "the folder to extract to, or the .pck to write", .text = &request.out},
        {"--force", NULL, "extract: replace files that exist; pack: drop entries",
         .flag = &request.force},
        {"--json", NULL, "list: print one JSON object", .flag = &request.as_json},
        {"--format", "2.1|2.2|2.3", "pack, update: the version; default the old archive's, or 2.2",
         .text = &version, .choices = (const char *const[]){"2.1", "2.2", "2.3", NULL}},
        {"--scramble", NULL, "pack, update: scramble the files' data",
         .flag = &request.writer.scrambled},
        {"--no-scramble", NULL, "pack, update: do not, though the old archive does",
         .flag = &request.unscrambles},
        {"--store", NULL, "pack, update: do not compress", .flag = &request.writer.uncompressed},
        {"--part-size", "BYTES", "pack, update: where to cut; games expect the default of 2 GiB",
         .integer = &part_size, .min = 16, .max = CT_PCK_PART_SIZE},
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    const char *action = arguments.items[0], *path = arguments.items[1];
    request.patterns = (cli_arguments){arguments.items + 2, arguments.count - 2};
    request.writer.version = version ? 20 + version[2] - '0' : 0;
    request.writer.part_size = (uint32_t)part_size;
    request.updates = strcmp(action, "update") == 0;
    if (request.writer.scrambled && request.unscrambles) {
        return cli_wrong_usage(cli, "give --scramble or --no-scramble, not both");
    }

    if (strcmp(action, "list") == 0) {
        return request.out ? cli_wrong_usage(cli, "pck list has no --out")
                           : pck_list(cli, path, &request);
    }
    if (strcmp(action, "extract") != 0 && strcmp(action, "pack") != 0 && !request.updates) {
        cli_suggestion hint = {.wanted = action};
        for (int i = 0; actions[i]; i++) cli_suggest(&hint, actions[i]);
        return cli_wrong_usage(cli, "pck does list, extract, pack or update, not \"%s\"%s", action,
                               hint.text);
    }
    if (!request.out) return cli_wrong_usage(cli, "pck %s needs --out", action);
    return (action[0] == 'e' ? pck_extract : pck_pack)(cli, path, &request);
}
