#include "cli/inputs.h"

#include "cli/files.h"
#include "cli/tally.h"

#include <inttypes.h>

static struct {
    ct_assets *assets;
    int listed;
    cli_tally keys;
} inputs;

static bool name_key(const char *path, char key[CLI_PATH_SIZE]) {
    if (!cli_resolve_path(path, key)) return false;
    for (char *at = key; *at; at++) *at = (char)cli_fold(*at);
    return true;
}

/* Some network drives give every file the number 0. */
static bool identity_key(const cli_file_facts *file, char key[CLI_PATH_SIZE]) {
    snprintf(key, CLI_PATH_SIZE, "%" PRIu64 ":%" PRIu64, file->volume, file->number);
    return file->number != 0;
}

void cli_inputs_follow(ct_assets *assets) {
    cli_tally_free(&inputs.keys);
    inputs.keys = (cli_tally){0};
    inputs.assets = assets;
    inputs.listed = 0;
}

void cli_inputs_add(const char *path) {
    char key[CLI_PATH_SIZE];
    cli_file_facts file = cli_examine(path);
    if (!file.exists) return;
    if (identity_key(&file, key)) cli_tally_count(&inputs.keys, key);
    if (name_key(path, key)) cli_tally_count(&inputs.keys, key);
}

static void add_found(void *user, const char *path) {
    (void)user;
    cli_inputs_add(path);
}

bool cli_is_input(const char *path) {
    if (inputs.assets) {
        inputs.listed = ct_assets_list_found(inputs.assets, inputs.listed, add_found, NULL);
    }
    char key[CLI_PATH_SIZE];
    cli_file_facts file = cli_examine(path);
    return (identity_key(&file, key) && cli_tally_has(&inputs.keys, key)) ||
           (name_key(path, key) && cli_tally_has(&inputs.keys, key));
}
