/* Runs the game, with the addons in the folder that the user names, if any:
 *
 *     build/examples/racing/racing build/examples/racing/addons
 */
#include "cantrip/mixin.h"

#include "game/game.hpp"

#include <cstdio>

int main(int count, char **arguments) {
    ct_hooks_def def{};
    def.guard = true;
    def.logger.write = [](void *, const char *line) { std::puts(line); };
    ct_error error{};
    ct_hooks *hooks = ct_hooks_create(&def, &error);
    bool ready = hooks && ct_mixins_enable(hooks, nullptr, &error) == CT_OK &&
                 (count < 2 || ct_addons_load(hooks, arguments[1], &error) == CT_OK);
    if (ready) {
        Game_Run();
    } else {
        std::fprintf(stderr, "%s\n", error.message);
    }
    ct_hooks_destroy(hooks);
    return ready ? 0 : 1;
}
