#include "cli/anchor_check.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/survey.h"

typedef struct checker {
    ct_assets *assets;
    bool as_json, alone, strict;
    cli_json json;
    survey_notes notes;
    int errors, warnings;
} checker;

static void report(checker *c, bool is_error, const char *file, int line, const char *message) {
    const char *level = is_error ? "error" : "warning";
    ++*(is_error ? &c->errors : &c->warnings);
    if (c->as_json) {
        cli_json_object(&c->json, NULL);
        cli_json_text(&c->json, "file", file);
        cli_json_integer(&c->json, "line", line);
        cli_json_text(&c->json, "level", level);
        cli_json_text(&c->json, "message", message);
        cli_json_end(&c->json);
        return;
    }
    survey_clear_progress();
    cli_print_text(stdout, file);
    if (line > 0) printf(":%d", line);
    printf(": %s: ", level);
    cli_print_text(stdout, message);
    printf("\n");
}

static void hear_error(void *user, const ct_error *problem) {
    report(user, true, problem->file, problem->line, problem->cause);
}

static void hear_warning(void *user, const ct_error *problem) {
    report(user, false, problem->file, problem->line, problem->cause);
}

static void check_media(checker *c, const ct_asset *user, const ct_reference *reference) {
    const char *kind = ct_asset_kind_name(reference->kind);
    const char *fault = reference->fault;
    if (reference->asset) {
        const ct_error *broken = survey_media_fault(&c->notes, c->assets, reference->asset);
        if (!broken) return;
        fault = broken->message;
    }
    char message[CLI_PATH_SIZE];
    if (fault) {
        snprintf(message, sizeof message, "%s left out: %s", kind, fault);
    } else {
        snprintf(message, sizeof message, "%s \"%s\" is missing", kind, reference->path);
    }
    report(c, false, user->name, reference->line, message);
}

/* Loading has already warned of the other kinds of reference. */
static void check_media_under(checker *c, const ct_asset *asset, int depth) {
    survey_note *note = survey_note_of(&c->notes, asset);
    if (note->visited || depth > SURVEY_DEEPEST) return;
    note->visited = true;
    for (int i = 0; i < asset->reference_count; i++) {
        const ct_reference *reference = &asset->references[i];
        if (survey_is_media(reference->kind)) {
            if (!survey_is_repeat(asset, i)) check_media(c, asset, reference);
        } else if (reference->asset && !reference->fault) {
            check_media_under(c, reference->asset, depth + 1);
        }
    }
}

static void check_file(checker *c, const char *name) {
    ct_error error = {0};
    ct_asset_kind kind = CT_ASSET_DATA;
    ct_asset_kind_of_name(name, &kind);
    if (c->alone && !survey_is_media(kind)) {
        if (ct_assets_check(c->assets, name, &error) == CT_OK) return;
    } else {
        const ct_asset *asset = ct_assets_inspect(c->assets, name, &error);
        const ct_error *fault = asset ? survey_media_fault(&c->notes, c->assets, asset) : &error;
        if (asset) check_media_under(c, asset, 0);
        if (!fault) return;
        error = *fault;
    }
    report(c, true, error.file[0] ? error.file : name, error.line, error.cause);
}

static survey_names gather(checker *c, cli_arguments paths) {
    survey_names names = {0};
    for (int i = 0; i < paths.count; i++) {
        ct_error error = {0};
        int before = names.count;
        ct_result result = survey_add_folder(&names, c->assets, paths.items[i], &error);
        if (result == CT_ERROR_NOT_FOUND) {
            survey_add(&names, paths.items[i]);
        } else if (result != CT_OK) {
            report(c, true, paths.items[i], 0, error.cause);
        } else if (names.count == before) {
            report(c, false, paths.items[i], 0, "holds no file that Cantrip reads");
        }
    }
    survey_sort_unique(&names);
    return names;
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void summarise(checker *c, int files) {
    survey_clear_progress();
    if (!c->as_json) {
        printf("%d file%s, %d error%s, %d warning%s\n", files, plural(files), c->errors,
               plural(c->errors), c->warnings, plural(c->warnings));
        return;
    }
    cli_json_end(&c->json);
    cli_json_integer(&c->json, "files", files);
    cli_json_integer(&c->json, "errors", c->errors);
    cli_json_integer(&c->json, "warnings", c->warnings);
    cli_json_end(&c->json);
}

int check_command(cli_context *cli, cli_arguments arguments) {
    checker c = {.json = {.stream = stdout}};
    const char *caster = NULL, *target = NULL;
    const cli_option options[] = {
        {"--json", NULL, "print one JSON object", .flag = &c.as_json},
        {"--no-refs", NULL, "check each file alone, and follow no references", .flag = &c.alone},
        {"--strict", NULL, "exit with 1 after a warning too", .flag = &c.strict},
        {"--caster", "MODEL", "warn of skills' anchors that this rig lacks", .text = &caster},
        {"--target", "MODEL", "the rig that they are cast at; default the caster's",
         .text = &target},
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    c.assets = cli->assets;
    anchor_check anchors = {0};
    ct_error error = {0};
    if (anchor_check_open(&anchors, c.assets, caster, target, &error) != CT_OK) {
        anchor_check_close(&anchors);
        return cli_fail(&error);
    }
    if (c.as_json) {
        cli_json_object(&c.json, NULL);
        cli_json_array(&c.json, "problems");
    }

    cli->reporter = (ct_reporter){hear_error, &c}; /* a folder that cannot be listed */
    survey_names names = gather(&c, arguments);
    cli->reporter.warn = hear_warning;
    for (int i = 0; i < names.count; i++) {
        survey_advance(c.assets, i, names.count);
        check_file(&c, names.items[i]);
        anchor_check_skill(&anchors, c.assets, names.items[i], &cli->reporter);
    }
    cli->reporter = (ct_reporter){0};

    summarise(&c, names.count);
    anchor_check_close(&anchors);
    survey_free_names(&names);
    survey_free_notes(&c.notes);
    return c.errors > 0 || (c.strict && c.warnings > 0) ? CLI_BAD_INPUT : CLI_DONE;
}
