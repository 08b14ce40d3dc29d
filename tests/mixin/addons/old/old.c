#include "fuel.h"

CT_OVERWRITE(full_tank, "Game_Fuel", int, (int laps)) {
    return laps ? 99 : 0;
}

static bool early(const ct_host *host, ct_error *error) {
    full_tank.target = GAME_FUEL;
    return ct_mixin_add(host, &full_tank, error).id != 0;
}

CT_ADDON(.early = early)
