/* Written before there were hook points, so it patches the game itself. */
#include "cantrip/mixin.h"

/* Chains below the core's hook point, and so sees the day that subscribers chose. */
CT_WRAP(postpone, "Game_AddActivity", void, (void *calendar, int activity, int day)) {
    CT_NEXT(postpone)(calendar, activity, day + 1);
}

/* Wins over the core's hook point, which becomes unavailable. */
CT_OVERWRITE(full_tank, "Game_FuelLoad", int, (int laps)) {
    return laps > 0 ? 110 : 0;
}

static bool early(const ct_host *host, ct_error *error) {
    return ct_mixin_add(host, &postpone, error).id && ct_mixin_add(host, &full_tank, error).id;
}

CT_ADDON(.early = early)
