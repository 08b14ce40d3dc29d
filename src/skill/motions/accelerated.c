/* Straight at the destination, from rest. */
#include "skill/flight.h"

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    float seconds = flight->step_ms * CT_SECONDS_PER_MS;
    float midway = (flight->flown_ms - flight->step_ms / 2) * CT_SECONDS_PER_MS;
    float mean_speed = flight->skill->motion.accelerated.acceleration * midway;
    return ct_flight_approach(flight, mean_speed * seconds);
}

CT_DEFINE_MOTION(ct_accelerated_motion, step, .name = "accelerated");
