#include "career.hpp"
#include "progressive/season.hpp"

#include <string_view>

namespace hooks = cantrip::hooks;
using career::AddActivity;
using career::LogoResolve;
using progressive::SeasonApply;

static void apply_season(int year) {
    SeasonApply season{0, 0, year, 2};
    if (!hooks::fire(season)) return; // another addon applied it instead
    cantrip::log("season %d applied with %d teams", season.year, season.teams);
}

CT_ON_LOAD {
    hooks::define<SeasonApply>();
    if (!hooks::live<AddActivity>()) cantrip::log("the calendar is out of reach");

    hooks::before<AddActivity>([started = false](AddActivity &) mutable {
        if (!std::exchange(started, true)) apply_season(2017);
    });

    hooks::replace<AddActivity>([](AddActivity &a) {
        if (a.type != AddActivity::contract_event || !a.player) return false;
        if (!a.has_contract) cantrip::log("contract event on day %u: no contract yet", a.day);
        return a.has_contract; // renewed on the spot, so the event is never added
    });

    hooks::replace<LogoResolve>([](LogoResolve &logo) {
        if (std::string_view(logo.team) != "Aurora") return false;
        logo.result = "aurora_2017.png";
        return true;
    });
}

CT_ADDON()
