/* Falls straight down from above the destination to its height. */
#include "skill/flight.h"

static void launch(ct_flight *flight) {
    const ct_meteoric_def *def = &flight->skill->motion.meteoric;
    ct_vec3 *offset = flight->state;
    *offset = ct_flight_scatter(flight, def->radius);
    offset->y = def->height;
    flight->position = ct_vec3_add(flight->aim, *offset);
    flight->direction = ct_vec3_of(0, -1, 0);
}

CT_ALWAYS_INLINE bool step(ct_flight *flight) {
    const ct_motion_def *motion = &flight->skill->motion;
    const ct_vec3 *offset = flight->state;
    float fallen = motion->meteoric.speed * flight->flown_ms / 1000;
    flight->position.y = flight->aim.y + (offset->y - fallen);
    if (motion->tracking == CT_TRACKING_ALWAYS) {
        flight->position.x = flight->destination.x + offset->x;
        flight->position.z = flight->destination.z + offset->z;
    }
    return flight->position.y <= flight->destination.y;
}

CT_DEFINE_MOTION(ct_meteoric_motion, step, .name = "meteoric", .launch = launch);
