/* The payloads of the game's hook points: what the core ships for addons to include. */
#ifndef RACING_POINTS_HPP
#define RACING_POINTS_HPP

#include "cantrip/hooks.hpp"

namespace racing {

struct AddActivity {
    static constexpr const char *point = "career.calendar.add_activity";
    static constexpr uint32_t version = 1;
    static constexpr int race = 0, contract_talks = 1;
    uint32_t size, payload_version;
    void *calendar;
    int activity;
    int day;
};

struct ProcessSeason {
    static constexpr const char *point = "career.season.process";
    static constexpr uint32_t version = 1;
    uint32_t size, payload_version;
    void *season;
    int years;
};

/* Hot: handlers run once for each team, when a session loads. */
struct ResolveLogo {
    static constexpr const char *point = "team.logo.resolve";
    static constexpr uint32_t version = 1;
    uint32_t size, payload_version;
    uint32_t team;
    const char *result;
};

struct LoadFuel {
    static constexpr const char *point = "session.fuel.load";
    static constexpr uint32_t version = 1;
    uint32_t size, payload_version;
    int laps;
    int result;
};

struct PayPrize {
    static constexpr const char *point = "session.prize.pay";
    static constexpr uint32_t version = 1;
    uint32_t size, payload_version;
    int position;
    int result;
};

} // namespace racing

#endif
