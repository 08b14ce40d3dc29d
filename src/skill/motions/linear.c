/* Straight at the destination, at a speed fixed at launch. */
#include "skill/flight.h"

static void launch(ct_flight *flight) {
    float *speed = flight->state;
    *speed = ct_flight_cruise_speed(flight, ct_vec3_distance(flight->position, flight->aim));
}

static bool step(ct_flight *flight) {
    const float *speed = flight->state;
    return ct_flight_approach(flight, *speed * flight->step_ms);
}

const ct_motion_class ct_linear_motion = {.name = "linear", .launch = launch, .step = step};
