#include "fuel.h"

static ct_point *point;

CT_ADDON_EXPORT int game_fuel(int laps);
int game_fuel(int laps) {
    return 1000 * laps + 7;
}

CT_WRAP(fire_fuel, "Game_Fuel", int, (int laps)) {
    fuel payload = {sizeof payload, 1, laps};
    ct_fire(point, &payload);
    return CT_NEXT(fire_fuel)(payload.laps);
}

static bool early(const ct_host *host, ct_error *error) {
    ct_point_def def = {.type = FUEL};
    fire_fuel.target = GAME_FUEL;
    return ct_game_point_define(host, &def, &fire_fuel, &point, error) == CT_OK;
}

CT_ADDON(.early = early)
