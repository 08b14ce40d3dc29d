#include "cli/progress.h"

#include "cli/system.h"

void cli_progress_show(int done, int total) {
    if (cli_is_terminal(stderr)) fprintf(stderr, "\r%d of %d files\r", done, total);
}

void cli_progress_advance(ct_assets *assets, int done, int total) {
    if (done == 0 || done % CLI_PROGRESS_STRIDE != 0) return;
    ct_assets_unload(assets);
    cli_progress_show(done, total);
}

void cli_progress_clear(void) {
    if (cli_is_terminal(stderr)) fputs("\r\033[K", stderr);
}
