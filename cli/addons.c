#include "cli/addons.h"

#ifdef CANTRIP_HAS_HOOKS

#include "cantrip/addon.h"
#include "cantrip/mixin.h"
#include "cantrip/points.h"
#include "cli/files.h"
#include "cli/inputs.h"

#include <string.h>

int cli_addons_open(cli_context *cli) {
    if (cli->addons.count == 0 && !cli->addons.always) return CLI_DONE;
    ct_hooks_def def = {.guard = true,
                        .check_hot = cli->addons.inspect,
                        .profile = cli->addons.inspect,
                        .report_folder = cli->addons.reports};
    ct_error error = {0};
    cli->hooks = ct_hooks_create(&def, &error);
    bool ready = cli->hooks && ct_runtime_define_points(cli->hooks, &error) == CT_OK &&
                 ct_mixins_enable(cli->hooks, NULL, &error) == CT_OK;
    return ready ? CLI_DONE : cli_fail(&error);
}

/* The library lets a handler wait for its point; by now, waiting most likely means
 * a misspelling. */
static void warn_of_undefined_points(ct_hooks *hooks) {
    const ct_hooks_listing *listing = ct_hooks_list(hooks);
    for (int i = 0; listing && i < listing->point_count; i++) {
        const ct_point_info *point = &listing->points[i];
        if (point->owner || point->handler_count == 0) continue;
        cli_warn("%s subscribes to %s, which nothing defines; \"cantrip hooks\" lists the points",
                 point->handlers[0].addon, point->type.name);
    }
    ct_hooks_listing_free(listing);
}

static void declare_addon_file(void *folder, const char *name) {
    char path[CLI_PATH_SIZE];
    bool is_read = strcmp(name, "addon.json") == 0 || cli_has_extension(name, ".so") ||
                   cli_has_extension(name, ".dll");
    if (is_read && snprintf(path, sizeof path, "%s/%s", (const char *)folder, name) < CLI_PATH_SIZE)
        cli_inputs_add(path);
}

/* Manifests and libraries are not read through the assets, which know of all other inputs. */
static void declare_addon(void *addons, const char *name) {
    char folder[CLI_PATH_SIZE];
    if (strcmp(name, "..") != 0 &&
        snprintf(folder, sizeof folder, "%s/%s", (const char *)addons, name) < CLI_PATH_SIZE) {
        cli_list_folder(folder, declare_addon_file, folder);
    }
}

int cli_addons_load(cli_context *cli) {
    if (!cli->hooks) return CLI_DONE;
    ct_error error = {0};
    for (int i = 0; i < cli->addons.count; i++) {
        cli_list_folder(cli->addons.folders[i], declare_addon, (void *)cli->addons.folders[i]);
        if (ct_addons_load_early(cli->hooks, cli->addons.folders[i], &error) != CT_OK) {
            return cli_fail(&error);
        }
    }
    ct_addons_load_window(cli->hooks);
    warn_of_undefined_points(cli->hooks);
    return ct_assets_mount_addons(cli->assets, &error) == CT_OK ? CLI_DONE : cli_fail(&error);
}

void cli_addons_close(cli_context *cli) {
    ct_hooks_destroy(cli->hooks);
}

#else

int cli_addons_open(cli_context *cli) {
    if (cli->addons.count == 0) return CLI_DONE;
    return cli_fail_with("this build cannot load addons; build it with CANTRIP_HOOKS on");
}

int cli_addons_load(cli_context *cli) {
    (void)cli;
    return CLI_DONE;
}

void cli_addons_close(cli_context *cli) {
    (void)cli;
}

#endif
