/* The core: binds hook points to the game's functions, so that other addons need patch nothing. */
#include "cantrip/mixin.hpp"

#include "racing_points.hpp"

using namespace racing;
namespace hooks = cantrip::hooks;

CT_WRAP(add_activity, "Game_AddActivity", void, (void *calendar, int activity, int day)) {
    AddActivity call{0, 0, calendar, activity, day};
    hooks::fire(call, [](AddActivity &c) { CT_NEXT(add_activity)(c.calendar, c.activity, c.day); });
}

/* A virtual slot: the object is the first argument. */
CT_WRAP(process_season, "Season::process", void, (void *season, int years)) {
    ProcessSeason call{0, 0, season, years};
    hooks::fire(call, [](ProcessSeason &c) { CT_NEXT(process_season)(c.season, c.years); });
}

CT_WRAP(load_fuel, "Game_FuelLoad", int, (int laps)) {
    LoadFuel call{0, 0, laps, 0};
    hooks::fire(call, [](LoadFuel &c) { c.result = CT_NEXT(load_fuel)(c.laps); });
    return call.result;
}

CT_WRAP(pay_prize, "Game_PrizeMoney", int, (int position)) {
    PayPrize call{0, 0, position, 0};
    hooks::fire(call, [](PayPrize &c) { c.result = CT_NEXT(pay_prize)(c.position); });
    return call.result;
}

/* Called for every row of every frame, so it only reads a table. */
CT_WRAP(team_logo, "Game_TeamLogo", const char *, (unsigned team)) {
    const ResolveLogo *entry = hooks::read<ResolveLogo>(team);
    return entry ? entry->result : CT_NEXT(team_logo)(team);
}

static ct_hot_def logo_table() {
    ct_hot_def hot{};
    hot.moment = "session.load";
    hot.count = [](void *) -> uint32_t { return 3; };
    hot.fill = [](void *, uint32_t team, void *payload) {
        static_cast<ResolveLogo *>(payload)->team = team;
    };
    hot.own = [](void *, void *payload) {
        auto &logo = *static_cast<ResolveLogo *>(payload);
        logo.result = CT_NEXT(team_logo)(logo.team);
    };
    return hot;
}

/* The game announces no moments, so the core watches for this one with a mixin of its own. */
CT_WRAP(load_session, "Game_LoadSession", void, (const char *track)) {
    CT_NEXT(load_session)(track);
    hooks::host()->moment(hooks::host(), "session.load", nullptr);
}

CT_ON_EARLY {
    if (!cantrip::mixin::load_bindings("bindings.json")) return;
    hooks::define<AddActivity>(add_activity);
    hooks::define<ProcessSeason>(process_season);
    hooks::define<LoadFuel>(load_fuel);
    hooks::define<PayPrize>(pay_prize);
    hooks::define<ResolveLogo>(team_logo, logo_table());
}

CT_ON_LOAD {
    cantrip::mixin::add(load_session);
}

CT_ADDON()
