#include "cli/anchor_check.h"
#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/media.h"
#include "cli/names.h"
#include "cli/survey.h"

#include <string.h>

/* What one thread keeps. */
typedef struct desk {
    batch_worker *worker;
    survey_notes notes;
    anchor_check anchors;
} desk;

typedef struct checker {
    ct_assets *assets;
    bool as_json, alone, strict;
    const char *caster, *target;
    cli_json json;
    cli_arguments paths;
    cli_names names;
    batch batch;
    desk desks[CT_MAX_THREADS];
} checker;

static void print_problem(void *user, const batch_problem *problem) {
    checker *c = user;
    const char *level = problem->is_error ? "error" : "warning";
    const char *file = problem->error.file, *message = problem->error.cause;
    int line = problem->error.line;
    if (c->as_json) {
        cli_json_object(&c->json, NULL);
        cli_json_text(&c->json, "file", file);
        cli_json_integer(&c->json, "line", line);
        cli_json_text(&c->json, "level", level);
        cli_json_text(&c->json, "message", message);
        cli_json_end(&c->json);
        return;
    }
    cli_print_text(stdout, file);
    if (line > 0) printf(":%d", line);
    printf(": %s: ", level);
    cli_print_text(stdout, message);
    printf("\n");
}

static ct_error problem_of(const char *file, int line, const char *cause) {
    ct_error error = {.line = line};
    snprintf(error.file, sizeof error.file, "%s", file);
    snprintf(error.cause, sizeof error.cause, "%.*s", (int)sizeof error.cause - 1, cause);
    return error;
}

static void report(checker *c, bool is_error, const char *file, const char *message) {
    batch_report(&c->batch, &(batch_problem){is_error, problem_of(file, 0, message)});
}

static void hear_error(void *user, const ct_error *problem) {
    report(user, true, problem->file, problem->cause);
}

static void check_media(desk *d, const ct_asset *user, const ct_reference *reference) {
    const char *kind = ct_asset_kind_name(reference->kind);
    const char *fault = reference->fault;
    if (reference->asset) {
        const ct_error *broken = survey_media_fault(&d->notes, d->worker->assets, reference->asset);
        if (!broken) return;
        fault = broken->message;
    }
    char message[CLI_PATH_SIZE];
    if (fault) {
        snprintf(message, sizeof message, "%s left out: %s", kind, fault);
    } else {
        snprintf(message, sizeof message, "%s \"%s\" is missing", kind, reference->path);
    }
    ct_error problem = problem_of(user->name, reference->line, message);
    batch_note(d->worker, false, &problem);
}

/* Loading has already warned of the other kinds of reference. */
static void check_media_under(desk *d, const ct_asset *asset, int depth) {
    survey_note *note = survey_note_of(&d->notes, asset);
    if (note->visited || depth > SURVEY_DEEPEST) return;
    note->visited = true;
    for (int i = 0; i < asset->reference_count; i++) {
        const ct_reference *reference = &asset->references[i];
        if (cli_is_media(reference->kind)) {
            if (!survey_is_repeat(asset, i)) check_media(d, asset, reference);
        } else if (reference->asset && !reference->fault) {
            check_media_under(d, reference->asset, depth + 1);
        }
    }
}

static void check_file(const checker *c, desk *d, const char *name) {
    ct_assets *assets = d->worker->assets;
    ct_error error = {0};
    ct_asset_kind kind = CT_ASSET_DATA;
    ct_asset_kind_of_name(name, &kind);
    if (c->alone && !cli_is_media(kind)) {
        if (ct_assets_check(assets, name, &error) == CT_OK) return;
    } else {
        const ct_asset *asset = ct_assets_inspect(assets, name, &error);
        const ct_error *fault = asset ? survey_media_fault(&d->notes, assets, asset) : &error;
        if (asset) check_media_under(d, asset, 0);
        if (!fault) return;
        error = *fault;
    }
    error = problem_of(error.file[0] ? error.file : name, error.line, error.cause);
    batch_note(d->worker, true, &error);
}

static bool is_in_named_archive(const checker *c, const char *name) {
    for (int i = 0; i < c->paths.count; i++) {
        const char *path = c->paths.items[i];
        if (cli_has_extension(path, ".pck") && strncmp(name, path, strlen(path)) == 0) return true;
    }
    return false;
}

/* Every entry of an archive must come out whole, whatever its kind. */
static void check_bytes(batch_worker *worker, const char *name) {
    ct_error error = {0};
    ct_file file = {0};
    if (ct_assets_open_file(worker->assets, name, &file, &error) != CT_OK)
        batch_note(worker, true, &error);
    ct_assets_close_file(worker->assets, &file);
}

static void work(void *user, batch_worker *worker, int index) {
    checker *c = user;
    desk *d = &c->desks[worker->number];
    const char *name = c->names.items[index];
    ct_asset_kind kind;
    if (!d->worker && worker->number > 0)
        anchor_check_open(&d->anchors, worker->assets, c->caster, c->target, NULL);
    d->worker = worker;
    if (!ct_asset_kind_of_name(name, &kind) && is_in_named_archive(c, name)) {
        check_bytes(worker, name);
        return;
    }
    check_file(c, d, name);
    anchor_check_skill(&d->anchors, worker->assets, name, &worker->reporter);
}

static void add_any(void *names, const char *name) {
    cli_names_add(names, name);
}

static cli_names gather(checker *c, cli_arguments paths) {
    cli_names names = {0};
    for (int i = 0; i < paths.count; i++) {
        ct_error error = {0};
        int before = names.count, errors = c->batch.errors;
        ct_result result = cli_has_extension(paths.items[i], ".pck")
                               ? ct_assets_list(c->assets, paths.items[i], add_any, &names, &error)
                               : cli_names_add_folder(&names, c->assets, paths.items[i], &error);
        if (result == CT_ERROR_NOT_FOUND) {
            cli_names_add(&names, paths.items[i]);
        } else if (result != CT_OK) {
            report(c, true, paths.items[i], error.cause);
        } else if (names.count == before && c->batch.errors == errors) {
            report(c, false, paths.items[i], "holds no file that Cantrip reads");
        }
    }
    cli_names_sort_unique(&names);
    return names;
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void summarise(checker *c, int files) {
    if (!c->as_json) {
        batch_print_causes(&c->batch, stdout);
        printf("%d file%s, %d error%s, %d warning%s\n", files, plural(files), c->batch.errors,
               plural(c->batch.errors), c->batch.warnings, plural(c->batch.warnings));
        return;
    }
    cli_json_end(&c->json);
    cli_json_integer(&c->json, "files", files);
    cli_json_integer(&c->json, "errors", c->batch.errors);
    cli_json_integer(&c->json, "warnings", c->batch.warnings);
    batch_write_causes(&c->batch, &c->json);
    cli_json_end(&c->json);
}

int check_command(cli_context *cli, cli_arguments arguments) {
    checker c = {.json = {.stream = stdout}};
    c.batch = (batch){.work = work, .print = print_problem, .user = &c};
    const cli_option options[] = {
        {"--json", NULL, "print one JSON object", .flag = &c.as_json},
        {"--no-refs", NULL, "check each file alone, and follow no references", .flag = &c.alone},
        {"--strict", NULL, "exit with 1 after a warning too", .flag = &c.strict},
        {"--caster", "MODEL", "warn of skills' anchors that this rig lacks", .text = &c.caster},
        {"--target", "MODEL", "the rig that they are cast at; default the caster's",
         .text = &c.target},
        batch_threads_option(&c.batch),
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    c.assets = cli->assets;
    c.paths = arguments;
    ct_error error = {0};
    if (anchor_check_open(&c.desks[0].anchors, c.assets, c.caster, c.target, &error) != CT_OK) {
        anchor_check_close(&c.desks[0].anchors);
        return cli_fail(&error);
    }
    if (c.as_json) {
        cli_json_object(&c.json, NULL);
        cli_json_array(&c.json, "problems");
    }

    cli->reporter = (ct_reporter){hear_error, &c}; /* a folder that cannot be listed */
    c.names = gather(&c, arguments);
    cli->reporter = (ct_reporter){0};
    bool ran = batch_run(&c.batch, cli, c.names.count);

    summarise(&c, c.names.count);
    for (desk *d = c.desks; d < c.desks + CT_MAX_THREADS; d++) {
        anchor_check_close(&d->anchors);
        survey_free_notes(&d->notes);
    }
    cli_names_free(&c.names);
    batch_free(&c.batch);
    bool good = ran && c.batch.errors == 0 && !(c.strict && c.batch.warnings > 0);
    return good ? CLI_DONE : CLI_BAD_INPUT;
}
