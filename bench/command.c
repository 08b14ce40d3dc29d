#include "bench/bench.h"
#include "cli/commands.h"
#include "cli/json.h"

#include <math.h>
#include <string.h>

typedef struct benchmark {
    const char *name;
    void (*run)(bench_run *run);
    const char *summary;
} benchmark;

static const benchmark benchmarks[] = {
    {"fountain", bench_fountain, "frames of one emitter of 100,000 particles"},
    {"swarm", bench_swarm, "frames of 5,000 emitters of 20"},
    {"battle", bench_battle, "frames of 500 actors that cast the starter skills"},
    {"corpus", bench_corpus, "frames of 1,000 real effects; needs CANTRIP_CORPUS"},
    {"effekseer", bench_effekseer, "frames of Effekseer's effects; needs CANTRIP_CORPUS"},
    {"particles", bench_particles, "steps of 100,000 particles on each kernel"},
    {"shots", bench_shots, "100,000 shots between the hooks of 1,000 moving actors"},
    {"collisions", bench_collisions, "10,000 free shots among 1,000 moving actors"},
    {"rigs", bench_rigs, "anchors and poses of 1,000 animated actors"},
    {"game", bench_game, "mounting, checking and streaming a game; 1 GB of it if named"},
    {"snapshots", bench_snapshots, "saving and restoring a battle of 200 actors"},
    {"load", bench_load, "reading the text of a .gfx effect"},
#ifdef CANTRIP_HAS_HOOKS
    {"mixins", bench_mixins, "calls of a patched function"},
    {"hooks", bench_hooks, "firing hook points and reading hot tables"},
#endif
    {NULL, NULL, NULL},
};

struct bench_run {
    cli_context *cli;
    const benchmark *current;
    bool named, as_json, quick;
    cli_json json;
    int status;
};

double bench_best_of(int tries, void (*work)(void *data), void *data) {
    double best = INFINITY;
    for (int i = 0; i < tries; i++) {
        double start = bench_seconds();
        work(data);
        best = fmin(best, bench_seconds() - start);
    }
    return best;
}

ct_assets *bench_assets(const bench_run *run) {
    return run->cli->assets;
}

bool bench_is_quick(const bench_run *run) {
    return run->quick;
}

bool bench_is_named(const bench_run *run) {
    return run->named;
}

void bench_fail(bench_run *run, const char *cause) {
    run->status = cli_fail_with("benchmark %s: %s", run->current->name, cause);
}

static double judged_figure(const bench_row *row) {
    return row->baseline ? row->value / row->baseline_value : row->value;
}

static bool has_target(const bench_row *row) {
    return row->at_least > 0 || row->at_most > 0;
}

static bool meets_target(const bench_row *row) {
    double figure = judged_figure(row);
    return figure >= row->at_least && (row->at_most == 0 || figure <= row->at_most);
}

static void write_row(bench_run *run, const bench_row *row) {
    cli_json *json = &run->json;
    cli_json_object(json, NULL);
    cli_json_text(json, "benchmark", run->current->name);
    cli_json_text(json, "name", row->name);
    cli_json_number(json, "value", row->value);
    cli_json_text(json, "unit", row->unit);
    if (row->baseline) {
        cli_json_text(json, "baseline", row->baseline);
        cli_json_number(json, "baseline_value", row->baseline_value);
        cli_json_number(json, "ratio", judged_figure(row));
    }
    if (row->at_least > 0) cli_json_number(json, "at_least", row->at_least);
    if (row->at_most > 0) cli_json_number(json, "at_most", row->at_most);
    if (has_target(row)) cli_json_bool(json, "met", meets_target(row));
    cli_json_end(json);
}

static int decimals_for(double value) {
    return value >= 100 ? 0 : value >= 10 ? 1 : value >= 0.1 ? 2 : 4;
}

static void print_row(const bench_row *row) {
    printf("  %-34s %10.*f %s", row->name, decimals_for(row->value), row->value, row->unit);
    if (row->baseline) {
        double ratio = judged_figure(row);
        printf("   %.*f x %s (%.*f)", decimals_for(ratio), ratio, row->baseline,
               decimals_for(row->baseline_value), row->baseline_value);
    }
    if (has_target(row)) {
        printf("   target");
        if (row->at_least > 0) printf(" >= %g", row->at_least);
        if (row->at_most > 0) printf(" <= %g", row->at_most);
        printf("%s: %s", row->baseline ? " x" : "", meets_target(row) ? "met" : "MISSED");
    }
    printf("\n");
    fflush(stdout);
}

void bench_report(bench_run *run, const bench_row *row) {
    if (run->as_json) {
        write_row(run, row);
    } else {
        print_row(row);
    }
}

static bool exists(const char *name) {
    for (const benchmark *each = benchmarks; each->name; each++) {
        if (strcmp(each->name, name) == 0) return true;
    }
    return false;
}

static bool is_chosen(const benchmark *candidate, cli_arguments names) {
    for (int i = 0; i < names.count; i++) {
        if (strcmp(candidate->name, names.items[i]) == 0) return true;
    }
    return names.count == 0;
}

int bench_command(cli_context *cli, cli_arguments arguments) {
    bench_run run = {.cli = cli, .json = {.stream = stdout}};
    bool list = false;
    const cli_option options[] = {
        {"--json", NULL, "print one JSON object", .flag = &run.as_json},
        {"--list", NULL, "name the benchmarks, and run none", .flag = &list},
        {"--quick", NULL, "do a token amount of work; the figures mean little", .flag = &run.quick},
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    for (int i = 0; i < arguments.count; i++) {
        if (exists(arguments.items[i])) continue;
        return cli_wrong_usage(cli, "there is no benchmark \"%s\"; --list names them",
                               arguments.items[i]);
    }
    run.named = arguments.count > 0;
    if (list && run.as_json) return cli_wrong_usage(cli, "--list does not go with --json");

    if (run.as_json) {
        cli_json_object(&run.json, NULL);
        cli_json_array(&run.json, "results");
    }
    for (run.current = benchmarks; run.current->name; run.current++) {
        if (!is_chosen(run.current, arguments)) continue;
        if (!run.as_json) printf("%s: %s\n", run.current->name, run.current->summary);
        if (!list) run.current->run(&run);
    }
    while (run.json.depth > 0) cli_json_end(&run.json);
    return run.status;
}
