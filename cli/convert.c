#include "cantrip/angelica.h"
#include "cli/batch.h"
#include "cli/commands.h"
#include "cli/files.h"
#include "cli/inputs.h"
#include "cli/memory.h"
#include "cli/names.h"
#include "cli/saver.h"
#include "cli/survey.h"
#include "cli/tally.h"

#include <stdlib.h>
#include <string.h>

/* A converted file, between a thread making it and its turn to be saved. */
typedef struct product {
    char *path;
    ct_buffer text;
    const char *relative; /* its name within the output; NULL unless its files lie beside it */
} product;

typedef struct conversion {
    const char *in, *out;
    const char *to; /* "json", "angelica", or NULL for whichever a file is not */
    bool force, upgrade, from_folder, to_folder;
    cli_names inputs;
    cli_tally outputs;
    product *products;
    cli_saver *saver;
    batch batch;
} conversion;

static const char *extension_for(const conversion *work, const ct_document *document) {
    bool json = work->upgrade ? true
                : work->to    ? strcmp(work->to, "json") == 0
                              : !cli_has_extension(ct_document_extension(document), ".json");
    const ct_sgc *skill = ct_document_sgc(document);
    if (!skill) return json ? ".effect.json" : ".gfx";
    return json ? ".skill.json" : skill->angelica.format == CT_SKILL_ATT ? ".att" : ".sgc";
}

int cli_stem_length(const char *name) {
    static const char *const endings[] = {".effect.json", ".skill.json", ".json",
                                          ".gfx",         ".sgc",        ".att"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (cli_has_extension(name, endings[i])) return (int)(strlen(name) - strlen(endings[i]));
    }
    bool is_imported = ct_document_kind_of_name(name) == CT_DOCUMENT_EFFECT;
    return (int)(is_imported ? (size_t)(strrchr(name, '.') - name) : strlen(name));
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

static const char *last_part(const char *name) {
    const char *part = name + strlen(name);
    while (part > name && !is_slash(part[-1])) part--;
    return part;
}

/* What follows `folder` in a listed name, which has its mount in front if it came from one. */
static const char *within(const char *name, const char *folder) {
    size_t length = strlen(folder);
    while (length > 0 && is_slash(folder[length - 1])) length--;
    for (const char *at = name; *at; at++) {
        if (at > name && !is_slash(at[-1])) continue;
        size_t i = 0;
        while (i < length && cli_fold(at[i]) == cli_fold(folder[i])) i++;
        if (i == length && is_slash(at[i])) return at + i + 1;
    }
    return strcmp(folder, ".") == 0 || strcmp(folder, "./") == 0 ? name : last_part(name);
}

static void collect(void *user, const char *name) {
    ct_document_kind kind = ct_document_kind_of_name(name);
    if (kind == CT_DOCUMENT_EFFECT || kind == CT_DOCUMENT_SKILL) cli_names_add(user, name);
}

/* A game folder's archives are laid out as the loose files would be. */
static const char *past_archive(const char *path) {
    const char *slash = strchr(path, '/');
    char first[CLI_PATH_SIZE];
    snprintf(first, sizeof first, "%.*s", slash ? (int)(slash - path) : 0, path);
    return slash && cli_has_extension(first, ".pck") ? slash + 1 : path;
}

static void convert(void *user, batch_worker *worker, int index) {
    conversion *work = user;
    const char *name = work->inputs.items[index];
    product *made = &work->products[index];
    ct_error error = {0};
    ct_document *document = cli_read_document(
        &(cli_context){.assets = worker->assets, .reporter = worker->reporter}, name, &error);
    if (work->upgrade && ct_document_get_kind(document) == CT_DOCUMENT_EFFECT) {
        ct_document *older = document;
        document = ct_document_upgrade(older, &(ct_document_options){.reporter = worker->reporter},
                                       &error);
        ct_document_destroy(older);
    }
    if (document) {
        const char *relative =
            work->from_folder ? past_archive(within(name, work->in)) : last_part(name);
        const ct_effect_def *effect = ct_document_effect(document);
        if (effect && effect->relative_paths) made->relative = relative;
        size_t size = strlen(work->out) + strlen(relative) + sizeof "/.effect.json";
        made->path = cli_resize(NULL, size, 1);
        snprintf(made->path, size, work->to_folder ? "%s%s%.*s%s" : "%s", work->out,
                 cli_has_extension(work->out, "/") ? "" : "/", cli_stem_length(relative), relative,
                 extension_for(work, document));
    }
    if (!document || ct_document_write(document, made->path, &made->text, &error) != CT_OK) {
        made->text = (ct_buffer){0};
        batch_note(worker, true, &error);
    }
    ct_document_destroy(document);
}

static void save(void *user, int index) {
    conversion *work = user;
    product *made = &work->products[index];
    if (made->text.bytes && cli_tally_count(&work->outputs, made->path) > 1) {
        cli_fail_with("%s: two files would both be converted to this", made->path);
    } else if (made->text.bytes) {
        cli_saver_add(work->saver, NULL, made->path, made->text.bytes, made->text.size);
    }
    if (!made->text.bytes) made->relative = NULL;
    ct_buffer_free(&made->text);
}

static int count_slashes(const char *path) {
    int count = 0;
    for (; *path; path++) count += is_slash(*path);
    return count;
}

/* Copies a file that an effect names to the same place from its converted file, if none is there.
 * Nothing is written outside the output's folder. */
static bool bring(ct_assets *assets, const product *made, const char *from,
                  const ct_reference *it) {
    const char *rest = it->path;
    for (size_t length; from[length = strcspn(from, "/")] && strncmp(from, rest, length + 1) == 0;)
        from += length + 1, rest += length + 1;
    char path[CLI_PATH_SIZE];
    int used =
        snprintf(path, sizeof path, "%.*s", (int)(last_part(made->path) - made->path), made->path);
    for (int i = count_slashes(from); i > 0 && used < CLI_PATH_SIZE; i--)
        used += snprintf(path + used, sizeof path - (size_t)used, "../");
    if (used < CLI_PATH_SIZE) snprintf(path + used, sizeof path - (size_t)used, "%s", rest);
    ct_file file = {0};
    if (cli_examine(path).exists) return true;
    if (count_slashes(from) > count_slashes(made->relative)) {
        cli_warn("%s: \"%s\" would lie outside its folder; convert the folder that holds both",
                 made->path, it->path);
        return true;
    }
    ct_error error = {0};
    bool done = ct_assets_open_file(assets, it->asset->name, &file, &error) == CT_OK;
    if (!done) cli_fail(&error);
    done = done && cli_save(NULL, path, file.bytes, file.size, cli_overwrite_if(false));
    ct_assets_close_file(assets, &file);
    return done;
}

static bool bring_files(ct_assets *assets, const char *name, const product *made) {
    const ct_asset *asset = made->relative ? ct_assets_inspect(assets, name, NULL) : NULL;
    bool done = true;
    for (int i = 0; asset && i < asset->reference_count; i++) {
        if (asset->references[i].asset && !survey_is_repeat(asset, i))
            done &= bring(assets, made, asset->path, &asset->references[i]);
    }
    return done;
}

static void print_problem(void *user, const batch_problem *problem) {
    (void)user;
    if (problem->is_error) cli_fail(&problem->error);
    if (!problem->is_error) cli_warn("%s", problem->error.message);
}

static void hear_error(void *work, const ct_error *problem) {
    batch_report(work, &(batch_problem){true, *problem});
}

/* Threads read through assets of their own, and an output may come before the input that it names.
 */
static void declare_inputs(const conversion *work, ct_assets *assets) {
    for (int i = 0; i < work->inputs.count; i++) cli_inputs_add(work->inputs.items[i]);
    ct_file file = {0};
    if (!work->from_folder && ct_assets_open_file(assets, work->in, &file, NULL) == CT_OK) {
        ct_assets_close_file(assets, &file);
    }
}

static int convert_all(conversion *work, cli_context *cli) {
    int count = work->inputs.count;
    if (count == 0) return cli_fail_with("%s: holds no effects or skills", work->in);
    if (work->force) declare_inputs(work, cli->assets);
    size_t size = (size_t)count * sizeof(product);
    work->products = memset(cli_resize(NULL, size, 1), 0, size);
    work->saver = cli_saver_create(cli_overwrite_if(work->force));
    batch_run(&work->batch, cli, count);
    int converted = cli_saver_close(work->saver);
    for (int i = 0; i < count; i++) {
        work->batch.errors += !bring_files(cli->assets, work->inputs.items[i], &work->products[i]);
        free(work->products[i].path);
    }
    free(work->products);
    batch_print_causes(&work->batch, stderr);
    if (work->from_folder) printf("converted %d of %d files\n", converted, count);
    return converted == count && work->batch.errors == 0 ? CLI_DONE : CLI_BAD_INPUT;
}

static bool is_folder(const char *path) {
    return cli_has_extension(path, "/") || cli_examine(path).is_folder;
}

int convert_command(cli_context *cli, cli_arguments arguments) {
    conversion work = {.batch = {convert, save, print_problem, .user = &work}};
    const cli_option options[] = {
        {"--to", "json|angelica", "what to write into a folder; by default, what each file is not",
         .text = &work.to, .choices = (const char *const[]){"json", "angelica", NULL}},
        {"--upgrade", NULL, "write effects as format 2 JSON, which plays the same",
         .flag = &work.upgrade},
        {"--force", NULL, "replace files that already exist", .flag = &work.force},
        batch_threads_option(&work.batch),
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    const char *in = arguments.items[0], *out = arguments.items[1];
    if (!*in || !*out) return cli_wrong_usage(cli, "IN and OUT must not be empty");
    if (work.upgrade && work.to && strcmp(work.to, "json") != 0)
        return cli_wrong_usage(cli, "--upgrade writes JSON, so --to cannot be %s", work.to);

    work.in = in;
    work.out = out;
    cli->reporter = (ct_reporter){hear_error, &work.batch}; /* a folder that cannot be listed */
    work.from_folder =
        ct_assets_list(cli->assets, in, collect, &work.inputs, NULL) != CT_ERROR_NOT_FOUND;
    cli->reporter = (ct_reporter){0};
    work.to_folder = work.from_folder || is_folder(out);
    if (!work.from_folder) cli_names_add(&work.inputs, in);
    int status =
        work.to && !work.to_folder
            ? cli_wrong_usage(cli, "--to is for folders; a file's extension chooses its format")
            : convert_all(&work, cli);
    cli_names_free(&work.inputs);
    cli_tally_free(&work.outputs);
    batch_free(&work.batch);
    return status;
}
