#include "career.hpp"

#include <array>

namespace hooks = cantrip::hooks;
using career::AddActivity;

CT_ON_LOAD {
    hooks::after<AddActivity>([](const AddActivity &a, const hooks::Outcome &) {
        static const std::array<const char *, 2> NAMES{"rest", "race"}; // it forgets contracts
        cantrip::log("%s on day %u", NAMES.at(a.type), a.day);
    });
}

CT_ADDON()
