/* cantrip-fuzz-replay GAME SEEDS INPUTS: gives each target the files in the folders of its name. */
#include "harness/checks.h"
#include "harness/game.h"
#include "targets/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct replay {
    ct_assets *assets;
    const fuzz_target *target;
    bool must_load;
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
    bool loaded = r->target->run((fuzz_bytes){memcpy(exact, file.bytes, file.size), file.size});
    fuzz_require(loaded || !r->must_load, "a seed loads", name);
    fuzz_require_all_released();
    free(exact);
    ct_assets_close_file(r->assets, &file);
    r->count++;
}

/* Returns how many files there were. */
static int replay_folder(const char *parent, const fuzz_target *target, bool must_load) {
    char folder[1024];
    snprintf(folder, sizeof folder, "%s/%s", parent, target->name);
    replay r = {ct_assets_create(NULL, NULL), target, must_load, 0};
    ct_assets_list(r.assets, folder, replay_file, &r, NULL);
    ct_assets_destroy(r.assets);
    return r.count;
}

int main(int count, char **arguments) {
    fuzz_require(count == 4, "usage: cantrip-fuzz-replay GAME SEEDS INPUTS", NULL);
    fuzz_game_read(arguments[1]);
    int inputs = 0;
    for (const fuzz_target *target = fuzz_targets; target->name; target++) {
        fuzz_require(replay_folder(arguments[2], target, true) > 0, "every target has seeds",
                     target->name);
        inputs += replay_folder(arguments[3], target, false);
    }
    fuzz_require(inputs > 0, "the inputs are there", arguments[3]);
    return 0;
}
