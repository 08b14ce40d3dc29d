#include "game.hpp"

#include <cstdio>

void Game_AddActivity(Calendar *calendar, Activity activity, int day) {
    calendar->entries[calendar->count++] = {activity, day};
}

void Game_LoadSession(const char *track) {
    std::printf("session at %s\n", track);
}

const char *Game_TeamLogo(unsigned team) {
    static const char *const logos[TEAM_COUNT] = {"falcon", "comet", "viper"};
    return logos[team % TEAM_COUNT];
}

int Game_FuelLoad(int laps) {
    return laps * 2 + 5;
}

int Game_PrizeMoney(int position) {
    return 1000 / position;
}

void Season::process(int years) {
    year += years;
}

Season *Game_CurrentSeason() {
    static Season season;
    return &season;
}
