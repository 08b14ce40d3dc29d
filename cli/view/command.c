#include "cli/commands.h"
#include "cli/play/window.h"
#include "cli/view/view.h"

int view_command(cli_context *cli, cli_arguments arguments) {
    play_options options = play_default_options();
    const char *size = NULL;
    const cli_option table[] = {
        {"--size", "WxH", "of the window; default 1360x768", .text = &size},
        {0},
    };
    if (!cli_parse(cli, &arguments, table)) return cli->status;
    if (size && (cli->status = play_read_size(cli, size, &options)) != CLI_DONE) return cli->status;
    ct_error error = {0};
    for (int i = 0; i < arguments.count; i++) {
        if (ct_assets_mount(cli->assets, arguments.items[i], &error) != CT_OK)
            return cli_fail(&error);
        if (cli->mount_count < CLI_MOST_MOUNTS)
            cli->mounts[cli->mount_count++] = arguments.items[i];
    }
    if (!play_has_display()) {
        return cli_fail_with(
            "there is no display to open a window on; \"cantrip gallery\" writes a "
            "page to browse instead");
    }
    return view_run(cli, &options, (ct_tasks){0}) ? CLI_DONE : CLI_BAD_INPUT;
}
