/* Shares the calendar point with the progressive addon. */
#include "racing_points.hpp"

using racing::AddActivity;
namespace hooks = cantrip::hooks;

CT_ON_LOAD {
    hooks::before<AddActivity>([](AddActivity &a) { a.day += 7; });
    hooks::after<AddActivity>([](const AddActivity &a, const hooks::Outcome &outcome) {
        cantrip::log("day %d %s", a.day, outcome.replaced ? "stays free" : "is booked");
    });
}

CT_ADDON()
