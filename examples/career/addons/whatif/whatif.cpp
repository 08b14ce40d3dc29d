#include "progressive/season.hpp"

CT_ON_LOAD {
    cantrip::hooks::before<progressive::SeasonApply>([](progressive::SeasonApply &season) {
        cantrip::log("season %d has %d teams", season.year, season.teams);
        if (season.year == 2017) season.teams++;
    });
}

CT_ADDON()
