/* Sits on the destination, and never arrives. */
#include "skill/flight.h"

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    const ct_vec3 *offset = flight->state;
    flight->position = ct_vec3_add(flight->destination, *offset);
    return false;
}

static void launch(ct_flight *flight) {
    ct_vec3 *offset = flight->state;
    *offset = ct_flight_scatter(flight, flight->skill->motion.on_target.radius);
    ct_vec3 span = ct_vec3_sub(flight->aim, flight->source);
    flight->direction = ct_direction_or(ct_vec3_flat(span), CT_FORWARD);
    step(flight);
}

CT_DEFINE_MOTION(ct_on_target_motion, step, .name = "on_target", .launch = launch);
