#include "cantrip/actor.h"
#include "cantrip/cast.h"
#include "cantrip/world.h"
#include "cli/commands.h"
#include "cli/hooks/print.h"

#include <stdlib.h>

enum { STEPS_A_SECOND = 60, MOST_STEPS = 10 * STEPS_A_SECOND, DISTANCE_M = 8 };

static bool is_over(const ct_world *world) {
    ct_world_stats stats = ct_world_get_stats(world);
    return !stats.attacks && !stats.instances;
}

/* One starter character at another, or two points if the library has none. */
static bool cast(cli_context *cli, const char *name, ct_error *error) {
    const ct_skill *skill = ct_assets_skill(cli->assets, name, error);
    ct_world *world = skill ? ct_world_create(&(ct_world_def){.hooks = cli->hooks}, error) : NULL;
    if (!world) return false;
    const ct_rig *rig = ct_assets_rig(cli->assets, "character", NULL);
    ct_actor caster = ct_actor_create(world, &(ct_actor_def){.rig = rig});
    ct_target target = {.damage = CLI_DAMAGE};
    target.actor = ct_actor_create(world, &(ct_actor_def){.rig = rig, .position.z = DISTANCE_M});
    ct_cast_def def = {.skill = skill, .caster = caster, .targets = &target, .target_count = 1};
    bool accepted = ct_try_cast(world, &def, error).id != 0;
    for (int i = 0; i < MOST_STEPS && !is_over(world); i++) {
        ct_world_step(world, 1000.0 / STEPS_A_SECOND);
    }
    ct_world_destroy(world);
    return accepted;
}

int hooks_command(cli_context *cli, cli_arguments arguments) {
    bool as_json = false, as_markdown = false;
    const cli_option options[] = {
        {"--json", .help = "print JSON", .flag = &as_json},
        {"--markdown", .help = "print a reference of the points", .flag = &as_markdown},
        {0},
    };
    cli->addons.always = cli->addons.inspect = true;
    if (!cli_parse(cli, &arguments, options)) return cli->status;
    if (as_json && as_markdown) return cli_wrong_usage(cli, "choose --json or --markdown");
    ct_error error = {0};
    if (arguments.count > 0 && !cast(cli, arguments.items[0], &error)) return cli_fail(&error);

    int mixin_count = ct_mixins_list(cli->hooks, NULL, 0);
    ct_mixin_info *mixins = calloc((size_t)mixin_count + 1, sizeof *mixins);
    hooks_report report = {ct_hooks_list(cli->hooks), mixins, mixin_count, arguments.count > 0};
    bool listed = mixins && report.listing;
    if (listed) {
        int now = ct_mixins_list(cli->hooks, mixins, mixin_count);
        if (now < mixin_count) report.mixin_count = now;
        (as_json       ? hooks_print_json
         : as_markdown ? hooks_print_markdown
                       : hooks_print_text)(&report);
    }
    ct_hooks_listing_free(report.listing);
    free(mixins);
    return listed ? CLI_DONE : cli_fail_with("out of memory");
}
