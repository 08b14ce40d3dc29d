/* The point that career.progressive offers to other addons. */
#ifndef PROGRESSIVE_SEASON_HPP
#define PROGRESSIVE_SEASON_HPP

#include "cantrip/hooks.hpp"

namespace progressive {

struct SeasonApply {
    static constexpr const char *point = "career.progressive.season.apply";
    static constexpr const char *thread = "flow";
    static constexpr uint32_t version = 1;
    uint32_t size, payload_version;
    int year;
    int teams; /* before handlers may change it */
};

} // namespace progressive

#endif
