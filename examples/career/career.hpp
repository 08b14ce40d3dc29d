/* The points of a small racing game: all that it ships for addon authors. */
#ifndef CAREER_HPP
#define CAREER_HPP

#include "cantrip/hooks.hpp"

namespace career {

struct AddActivity {
    static constexpr const char *point = "career.calendar.add_activity";
    static constexpr const char *thread = "flow";
    static constexpr uint32_t version = 1;
    static constexpr uint8_t race = 0x01, contract_event = 0x0f;
    uint32_t size, payload_version;
    uint32_t day; /* before handlers may move it */
    uint8_t type;
    bool player;       /* the calendar is the human player's */
    bool has_contract; /* its driver has one */
};

/* Hot: the game asks for every team's logo in every frame. */
struct LogoResolve {
    static constexpr const char *point = "team.logo.resolve";
    static constexpr const char *thread = "session";
    static constexpr uint32_t version = 1;
    uint32_t size, payload_version;
    const char *team;
    const char *result;
};

} // namespace career

#endif
