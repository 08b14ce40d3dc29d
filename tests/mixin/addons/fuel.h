/* What these addons share: a function in the core's library, and the point that covers it. */
#ifndef CT_TESTS_MIXIN_FUEL_H
#define CT_TESTS_MIXIN_FUEL_H

#include "cantrip/mixin.h"

typedef struct fuel {
    uint32_t size, payload_version;
    int laps;
} fuel;

#define FUEL                                                                                       \
    { "game.fuel", sizeof(fuel), 1 }

#ifdef _WIN32
#define CORE_MODULE "core.dll"
#else
#define CORE_MODULE "core.so"
#endif
#define GAME_FUEL                                                                                  \
    ((ct_binding){.name = "Game_Fuel",                                                             \
                  .module = CORE_MODULE,                                                           \
                  .symbol = "game_fuel",                                                           \
                  .level = CT_BINDING_VERIFIED})

static inline void add_lap(void *payload, void *user) {
    (void)user;
    ((fuel *)payload)->laps++;
}

#endif
