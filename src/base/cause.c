#include "base/stage.h"

const char *ct_cause_text(ct_cause cause) {
    static const char *const TEXTS[CT_LAST_CAUSE + 1] = {
        [CT_CAUSE_NONE] = "ran its course",
        [CT_CAUSE_ARRIVAL] = "arrived",
        [CT_CAUSE_TIMEOUT] = "out of time",
        [CT_CAUSE_STOPPED] = "stopped by the game",
        [CT_CAUSE_BAD_MOTION] = "bad motion",
        [CT_CAUSE_SOURCE_GONE] = "source gone",
        [CT_CAUSE_DESTINATION_GONE] = "destination gone",
        [CT_CAUSE_CANCELLED] = "cancelled",
        [CT_CAUSE_CONTACT] = "hit an actor",
        [CT_CAUSE_TICK] = "ticked",
        [CT_CAUSE_BLAST] = "caught in a blast",
        [CT_CAUSE_LEVEL] = "hit the level",
        [CT_CAUSE_RANGE] = "out of range",
        [CT_CAUSE_CAUGHT] = "caught",
        [CT_CAUSE_RELEASED] = "released",
        [CT_CAUSE_INTERRUPTED] = "interrupted",
        [CT_CAUSE_BAD_AIM] = "aimed nowhere",
        [CT_CAUSE_BAD_LEVEL] = "bad answer from the level",
        [CT_CAUSE_WEDGED] = "wedged",
        [CT_CAUSE_TOO_DEEP] = "triggers nest too deep",
        [CT_CAUSE_TOO_MANY] = "too many shots",
    };
    return (unsigned)cause <= CT_LAST_CAUSE ? TEXTS[cause] : NULL;
}
