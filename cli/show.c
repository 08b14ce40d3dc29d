#include "cantrip/document.h"
#include "cli/commands.h"

ct_document *cli_read_document(cli_context *cli, const char *name, ct_error *error) {
    ct_file file = {0};
    if (ct_assets_open(cli->assets, name, &file, error) != CT_OK) return NULL;
    ct_document_options options = {.reporter = cli->reporter};
    ct_document *document = ct_document_read(file.bytes, file.size, file.name, &options, error);
    ct_assets_close(cli->assets, &file);
    return document;
}

static int print(ct_result result, ct_buffer *text, const ct_error *error) {
    if (result != CT_OK) return cli_fail(error);
    fwrite(text->bytes, 1, text->size, stdout);
    ct_buffer_free(text);
    return CLI_DONE;
}

int show_command(cli_context *cli, cli_arguments arguments) {
    bool json = false;
    const cli_option options[] = {
        {"--json", NULL, "print JSON, with every field; otherwise defaults are left out",
         .flag = &json},
        {0},
    };
    if (!cli_parse(cli, &arguments, options)) return cli->status;

    ct_error error = {0};
    ct_document *document = cli_read_document(cli, arguments.items[0], &error);
    if (!document) return cli_fail(&error);
    ct_buffer text;
    ct_description style = json ? CT_DESCRIBE_JSON : CT_DESCRIBE_OUTLINE;
    ct_result result = ct_document_describe(document, style, &text, &error);
    ct_document_destroy(document);
    return print(result, &text, &error);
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
