/* cantrip-fuzz-replay GAME FOLDER...: gives each target the files in FOLDER/<its name>. */
#include "harness/checks.h"
#include "harness/game.h"
#include "targets/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct replay {
    ct_assets *assets;
    const fuzz_target *target;
    int count;
} replay;

static void replay_file(void *user, const char *name) {
    replay *r = user;
    ct_file file = {0};
    ct_error error = {0};
    fuzz_require(ct_assets_open_file(r->assets, name, &file, &error) == CT_OK,
                 "an input can be read", error.message);
    puts(name);
    fflush(stdout);
    /* Without the zero byte that follows a file, so that a sanitizer sees a read of it. */
    void *exact = malloc(file.size + !file.size);
    fuzz_require(exact, "an input can be copied", name);
    r->target->run((fuzz_bytes){memcpy(exact, file.bytes, file.size), file.size});
    fuzz_require_all_released();
    free(exact);
    ct_assets_close_file(r->assets, &file);
    r->count++;
}

int main(int count, char **arguments) {
    fuzz_require(count > 2, "usage: cantrip-fuzz-replay GAME FOLDER...", NULL);
    fuzz_game_read(arguments[1]);
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        replay r = {ct_assets_create(NULL, NULL), target, 0};
        for (int i = 2; i < count; i++) {
            char folder[1024];
            snprintf(folder, sizeof folder, "%s/%s", arguments[i], target->name);
            ct_assets_list(r.assets, folder, replay_file, &r, NULL);
        }
        fuzz_require(r.count > 0, "every target has inputs", target->name);
        ct_assets_destroy(r.assets);
    }
    return 0;
}
