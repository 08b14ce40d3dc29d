#include "cli/commands.h"
#include "cli/json.h"
#include "cli/memory.h"
#include "cli/names.h"
#include "cli/progress.h"
#include "cli/survey.h"

#include <stdlib.h>
#include <string.h>

typedef struct tracer {
    ct_assets *assets;
    bool as_json, users;
    cli_json json;
    survey_notes notes;
    const ct_asset **files; /* with --users: every file that refers to any other */
    int file_count;
} tracer;

/* One line of the tree: a file, and the reference that joins it to the line above. */
typedef struct node {
    ct_asset_kind kind;
    const char *path;
    const ct_asset *asset;
    const ct_reference *link; /* NULL at the root */
    const char *fault;
    bool repeated; /* what lies under it is not shown again */
} node;

static bool is_missing(const node *n) {
    return !n->asset && !n->fault && n->kind != CT_ASSET_AUDIO_EVENT;
}

static void write_node(tracer *t, const node *n) {
    cli_json *json = &t->json;
    cli_json_object(json, NULL);
    cli_json_text(json, "kind", ct_asset_kind_name(n->kind));
    cli_json_text(json, "path", n->path);
    cli_json_text(json, "file", n->asset ? n->asset->name : NULL);
    cli_json_bool(json, "missing", is_missing(n));
    if (n->fault) cli_json_text(json, "fault", n->fault);
    if (n->link) {
        cli_json_text(json, "part", n->link->part);
        cli_json_integer(json, "line", n->link->line);
    }
    if (n->repeated) cli_json_bool(json, "repeated", true);
    cli_json_array(json, t->users ? "users" : "references");
}

static void print_node(const node *n, int depth) {
    printf("%*s%s ", depth * 2, "", ct_asset_kind_name(n->kind));
    cli_print_text(stdout, n->path);
    if (n->link && (n->link->part[0] || n->link->line > 0)) {
        printf("  (");
        cli_print_text(stdout, n->link->part);
        if (n->link->line > 0) printf("%sline %d", n->link->part[0] ? ", " : "", n->link->line);
        printf(")");
    }
    if (is_missing(n)) printf("  MISSING");
    if (n->repeated) printf("  see above");
    if (n->fault) {
        printf("  BROKEN: ");
        cli_print_text(stdout, n->fault);
    }
    printf("\n");
}

/* Whether `tail` is the whole of `path`, or its last names. */
static bool has_tail(const char *path, const char *tail) {
    size_t length = strlen(path);
    if (strlen(tail) > length) return false;
    const char *at = path + length - strlen(tail);
    if (at > path && cli_fold(at[-1]) != '/') return false;
    for (; *at && cli_fold(*at) == cli_fold(*tail); at++) tail++;
    return !*at;
}

static const ct_reference *first_reference_to(const ct_asset *user, const node *n) {
    for (int i = 0; i < user->reference_count; i++) {
        const ct_reference *reference = &user->references[i];
        if (n->asset ? reference->asset == n->asset : has_tail(reference->path, n->path)) {
            return reference;
        }
    }
    return NULL;
}

static void trace(tracer *t, node n, int depth);

static void trace_users(tracer *t, const node *n, int depth) {
    for (int i = 0; i < t->file_count; i++) {
        const ct_asset *user = t->files[i];
        const ct_reference *link = first_reference_to(user, n);
        if (link) trace(t, (node){user->kind, user->path, user, .link = link}, depth + 1);
    }
}

static void trace_references(tracer *t, const ct_asset *asset, int depth) {
    for (int i = 0; i < asset->reference_count; i++) {
        const ct_reference *link = &asset->references[i];
        if (asset->kind != CT_ASSET_SKILL && survey_is_repeat(asset, i)) continue;
        node next = {link->kind, link->asset ? link->asset->path : link->path, link->asset, link,
                     .fault = link->fault};
        trace(t, next, depth + 1);
    }
}

static void trace(tracer *t, node n, int depth) {
    if (n.asset && !n.fault) {
        const ct_error *broken = survey_media_fault(&t->notes, t->assets, n.asset);
        survey_note *note = survey_note_of(&t->notes, n.asset);
        if (broken) n.fault = broken->message;
        if (depth == SURVEY_DEEPEST) n.fault = "too deep to trace from here";
        n.repeated = note->visited && n.asset->reference_count > 0;
        note->visited = true;
    }
    if (t->as_json) {
        write_node(t, &n);
    } else {
        print_node(&n, depth);
    }
    if (t->users && !n.repeated && depth < SURVEY_DEEPEST) trace_users(t, &n, depth);
    if (!t->users && !n.repeated && n.asset && !n.fault) trace_references(t, n.asset, depth);
    if (!t->as_json) return;
    cli_json_end(&t->json);
    cli_json_end(&t->json);
}

static bool load_everything(tracer *t, ct_error *error) {
    cli_names names = {0};
    survey_notes listed = {0};
    bool whole = cli_names_add_folder(&names, t->assets, NULL, error) == CT_OK;
    int unread = 0;
    t->files = cli_resize(NULL, (size_t)names.count, sizeof(void *));
    for (int i = 0; i < names.count && whole; i++) {
        cli_progress_advance(t->assets, i, names.count);
        const ct_asset *asset = ct_assets_inspect(t->assets, names.items[i], NULL);
        unread += !asset;
        if (!asset || asset->reference_count == 0) continue;
        survey_note *note = survey_note_of(&listed, asset);
        if (!note->visited) t->files[t->file_count++] = asset;
        note->visited = true;
    }
    cli_progress_clear();
    if (unread > 0)
        cli_warn("%d of the files could not be read; \"cantrip check\" says why", unread);
    survey_free_notes(&listed);
    cli_names_free(&names);
    return whole;
}

/* What is no file of its own may still have users: a missing file, an event, the end of a path. */
static bool find_by_tail(const tracer *t, node *root) {
    const ct_reference *found = NULL;
    bool several = false;
    for (int i = 0; i < t->file_count; i++) {
        const ct_reference *link = first_reference_to(t->files[i], root);
        several = several || (link && found && link->asset != found->asset);
        if (link && (!found || link->asset)) found = link;
    }
    if (!found) return false;
    if (several) cli_warn("several files end in \"%s\"; give more of the path", root->path);
    *root =
        (node){found->kind, found->asset ? found->asset->path : root->path, .asset = found->asset};
    return true;
}

int trace_command(cli_context *cli, cli_arguments arguments) {
    tracer t = {.json = {.stream = stdout}};
    const cli_option options[] = {
        {"--json", NULL, "print one JSON object", .flag = &t.as_json},
        {"--users", NULL, "list what uses it, and what uses those", .flag = &t.users},
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    t.assets = cli->assets;
    cli->reporter = (ct_reporter){0}; /* the tree shows what is missing */

    ct_error error = {0};
    const ct_asset *asset = ct_assets_inspect(t.assets, arguments.items[0], &error);
    node root = {.path = arguments.items[0]};
    if (asset) root = (node){asset->kind, asset->path, .asset = asset};
    bool found =
        t.users ? load_everything(&t, &error) && (asset || find_by_tail(&t, &root)) : asset != NULL;
    if (found) trace(&t, root, 0);
    free(t.files);
    survey_free_notes(&t.notes);
    return found ? CLI_DONE : cli_fail(&error);
}
