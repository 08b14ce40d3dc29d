/* Stays at the source, and never arrives: its effect stretches to the destination. */
#include "skill/flight.h"

static void launch(ct_flight *flight) {
    flight->position = flight->source;
    flight->direction = ct_direction_or(ct_vec3_sub(flight->aim, flight->source), CT_FORWARD);
}

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    (void)flight;
    return false;
}

CT_DEFINE_MOTION(ct_link_motion, step, .name = "link", .launch = launch, .stretches = true);
