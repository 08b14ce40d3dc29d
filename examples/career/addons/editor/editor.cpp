#include "career.hpp"

#include <algorithm>

namespace hooks = cantrip::hooks;
using career::AddActivity;

constexpr uint32_t FIRST_RACE_DAY = 10;

CT_ON_LOAD {
    hooks::before<AddActivity>(hooks::Priority{10}, [](AddActivity &a) {
        if (a.type != AddActivity::contract_event || !a.player) return;
        a.day = std::max(a.day, FIRST_RACE_DAY);
    });

    hooks::after<AddActivity>([](const AddActivity &a, const hooks::Outcome &outcome) {
        if (a.type != AddActivity::contract_event) return;
        if (outcome.replaced) {
            cantrip::log("contract event skipped on day %u by %s", a.day, outcome.replaced_by);
        } else {
            cantrip::log("contract event added on day %u", a.day);
        }
    });
}

CT_ADDON()
