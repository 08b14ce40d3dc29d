#include "cantrip/document.h"
#include "cli/commands.h"
#include "cli/output.h"

int release_command(cli_context *cli, cli_arguments arguments) {
    if (!cli_parse(cli, &arguments, NULL)) return cli->status;
    const char *folder = arguments.items[0], *release = arguments.items[1];
    if (cli_has_extension(folder, ".pck"))
        return cli_wrong_usage(cli, "name the folder that %s is packed from", folder);
    ct_error error = {0};
    ct_buffer text = {0};
    if (ct_assets_mount(cli->assets, folder, &error) != CT_OK ||
        ct_assets_add_release(cli->assets, release, &text, &error) != CT_OK) {
        return cli_fail(&error);
    }
    bool saved =
        cli_save(folder, CT_CONTENT_HASHES_PATH, text.bytes, text.size, CLI_OVERWRITE_EDITED);
    ct_buffer_free(&text);
    return saved ? CLI_DONE : CLI_BAD_INPUT;
}
