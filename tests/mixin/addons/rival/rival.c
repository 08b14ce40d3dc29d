#include "fuel.h"

CT_WRAP(half_tank, "Game_Fuel", int, (int laps)) {
    return CT_NEXT(half_tank)(laps) / 2;
}

/* Claims success, to show that being dropped is not the addon's choice. */
static bool load(const ct_host *host, ct_error *error) {
    host->subscribe(host, &(ct_handler_def){.type = FUEL, .before = add_lap}, error);
    half_tank.target = GAME_FUEL;
    ct_mixin_add(host, &half_tank, error);
    return true;
}

CT_ADDON(.load = load)
