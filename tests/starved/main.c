#include "starved/starved.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

allocation_counts counts;
ct_error error;
static long failing;

void give_up(const char *what, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s, failing allocation %ld%s; last error: %s\n", file, line, what,
            failing, counts.keeps_failing ? " and all after it" : "", error.message);
    _Exit(1);
}

void relieve(const char *call, const char *file, int line) {
    bool has_failed = counts.fail_at > 0 && counts.made >= counts.fail_at;
    if (!has_failed || error.code != CT_ERROR_MEMORY || !*error.message) give_up(call, file, line);
    error = (ct_error){0};
    counts.fail_at = 0;
}

static void starve(uint64_t (*work)(char **), char **arguments) {
    uint64_t expected = work(arguments);
    long total = counts.made;
    REQUIRE(expected != 0 && counts.live == 0);
    /* Under a sanitizer, where all takes four times as long, each allocation fails only alone. */
    const char *sanitizers = getenv("CANTRIP_SANITIZE");
    for (int lasting = 0; lasting < (sanitizers && *sanitizers ? 1 : 2); lasting++) {
        for (failing = 1; failing <= total; failing++) {
            counts = (allocation_counts){.fail_at = failing, .keeps_failing = lasting};
            uint64_t outcome = work(arguments);
            REQUIRE(outcome == expected || outcome == 0);
            REQUIRE(counts.live == 0);
        }
    }
    printf("%ld\n", total);
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        uint64_t (*run)(char **);
    } WORKS[] = {{"load", load_file},      {"tools", use_tools},          {"stream", stream_files},
                 {"reload", reload_files}, {"convert", convert_document}, {"pack", pack_folder},
                 {"scene", play_scene},    {"parade", play_parade}};
    for (size_t i = 0; count > 1 && i < sizeof WORKS / sizeof *WORKS; i++) {
        if (strcmp(arguments[1], WORKS[i].name) != 0) continue;
        starve(WORKS[i].run, arguments + 2);
        return 0;
    }
    return 2;
}
