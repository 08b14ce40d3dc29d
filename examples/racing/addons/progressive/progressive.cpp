/* Signs contracts by itself, brings back an old logo and skips a season. */
#include "racing_points.hpp"

using namespace racing;
namespace hooks = cantrip::hooks;

CT_ON_LOAD {
    hooks::replace<AddActivity>([](AddActivity &a) {
        if (a.activity != AddActivity::contract_talks) return false;
        cantrip::log("signed on day %d, with no talks", a.day);
        return true;
    });
    hooks::replace<ResolveLogo>([](ResolveLogo &logo) {
        if (logo.team == 1) logo.result = "comet-1987";
        return logo.team == 1;
    });
    hooks::before<ProcessSeason>([](ProcessSeason &season) { season.years++; });

    hooks::before<LoadFuel>([](LoadFuel &fuel) { fuel.laps /= 2; });
    if (!hooks::live<LoadFuel>())
        cantrip::log("the fuel point is not live; races keep their length");
}

CT_ADDON()
