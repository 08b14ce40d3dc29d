#include "cantrip/document.h"
#include "cantrip/rig.h"
#include "cli/commands.h"
#include "cli/pck/pck.h"

ct_document *cli_read_document(cli_context *cli, const char *name, ct_error *error) {
    ct_file file = {0};
    if (ct_assets_open_file(cli->assets, name, &file, error) != CT_OK) return NULL;
    ct_document_options options = {.reporter = cli->reporter};
    ct_document *document = ct_document_read(file.bytes, file.size, file.name, &options, error);
    ct_assets_close_file(cli->assets, &file);
    return document;
}

static int print(ct_result result, ct_buffer *text, const ct_error *error) {
    if (result != CT_OK) return cli_fail(error);
    fwrite(text->bytes, 1, text->size, stdout);
    ct_buffer_free(text);
    return CLI_DONE;
}

/* A .rig.json is shown together with the model that it adds to, and glTF and FBX are
 * no documents. */
static bool is_shown_as_rig(const ct_document *document, const char *name) {
    ct_asset_kind kind = CT_ASSET_DATA;
    if (document) return ct_document_get_kind(document) == CT_DOCUMENT_RIG;
    return ct_asset_kind_of_name(name, &kind) && kind == CT_ASSET_MODEL;
}

/* The tree of an Angelica model, if its other files are at hand. */
static void print_skeleton(cli_context *cli, const char *name) {
    ct_reporter reporter = cli->reporter;
    cli->reporter = (ct_reporter){0};
    const ct_rig_def *whole = ct_rig_get_def(ct_assets_rig(cli->assets, name, NULL));
    cli->reporter = reporter;
    if (!whole) return;
    ct_rig_def bare = {whole->name,
                       whole->joints,
                       whole->joint_count,
                       whole->hooks,
                       whole->hook_count,
                       whole->sockets,
                       .socket_count = whole->socket_count};
    const ct_rig *rig = ct_rig_create(&bare, NULL, NULL);
    ct_buffer text;
    if (rig && ct_rig_describe(rig, CT_DESCRIBE_OUTLINE, NULL, &text, NULL) == CT_OK) {
        printf("\n%s", text.bytes);
        ct_buffer_free(&text);
    }
    ct_rig_release(rig);
}

int show_command(cli_context *cli, cli_arguments arguments) {
    bool json = false;
    const cli_option options[] = {
        {"--json", NULL, "print JSON, with every field; otherwise defaults are left out",
         .flag = &json},
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    if (cli_has_extension(arguments.items[0], ".pck"))
        return pck_list(cli, arguments.items[0], &(pck_request){.as_json = json});

    ct_error error = {0};
    ct_document *document = cli_read_document(cli, arguments.items[0], &error);
    ct_buffer text;
    ct_description style = json ? CT_DESCRIBE_JSON : CT_DESCRIBE_OUTLINE;
    if (is_shown_as_rig(document, arguments.items[0])) {
        ct_document_destroy(document);
        const ct_rig *rig = ct_assets_rig(cli->assets, arguments.items[0], &error);
        if (!rig) return cli_fail(&error);
        return print(ct_rig_describe(rig, style, NULL, &text, &error), &text, &error);
    }
    if (!document) return cli_fail(&error);
    ct_document_kind kind = ct_document_get_kind(document);
    ct_result result = ct_document_describe(document, style, &text, &error);
    ct_document_destroy(document);
    int status = print(result, &text, &error);
    if (!json && (kind == CT_DOCUMENT_MODEL || kind == CT_DOCUMENT_SKIN_MODEL)) {
        print_skeleton(cli, arguments.items[0]);
    }
    return status;
}

int schema_command(cli_context *cli, cli_arguments arguments) {
    if (!cli_parse(cli, &arguments, NULL)) return cli->status;
    char name[64];
    snprintf(name, sizeof name, ".%s.json", arguments.items[0]);
    ct_document_kind kind = ct_document_kind_of_name(name);
    if (kind == CT_DOCUMENT_NONE)
        return cli_wrong_usage(cli, "KIND is effect, skill, rig, scene or bank");
    ct_error error = {0};
    ct_buffer text;
    return print(ct_document_schema(kind, NULL, &text, &error), &text, &error);
}
