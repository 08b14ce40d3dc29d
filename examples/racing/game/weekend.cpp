#include "game.hpp"

#include <cstdio>

void Game_Run() {
    Calendar calendar{};
    Game_AddActivity(&calendar, CONTRACT_TALKS, 2);
    Game_AddActivity(&calendar, RACE, 6);
    for (int i = 0; i < calendar.count; i++) {
        const auto &entry = calendar.entries[i];
        std::printf("day %d: %s\n", entry.day, entry.activity == RACE ? "race" : "contract talks");
    }

    Game_LoadSession("Harbour Park");
    const char *tower[TEAM_COUNT];
    for (int frame = 0; frame < 1000; frame++) {
        for (unsigned team = 0; team < TEAM_COUNT; team++) tower[team] = Game_TeamLogo(team);
    }
    std::printf("timing tower: %s, %s, %s\n", tower[0], tower[1], tower[2]);
    std::printf("fuel %d kg, prize %d\n", Game_FuelLoad(50), Game_PrizeMoney(2));

    Game_CurrentSeason()->process(1);
    std::printf("next season: %d\n", Game_CurrentSeason()->year);
}
