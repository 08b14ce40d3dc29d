#include "hooks/stage_points.h"

#include "base/mirror.h"
#include "hooks/point.h"

#include <string.h>

static bool is_sealed(ct_stage_point which) {
    return which >= CT_AT_ANCHOR_RESOLVE;
}

ct_outcome ct_stage_fire_before(const ct_stage *stage, ct_stage_point which, void *payload) {
    ct_stage_points *points = stage->points;
    ct_point_type type = ct_point_state_of(points->points[which])->def.type;
    struct {
        ct_payload header;
        ct_occasion at;
    } start = {{type.size, type.version},
               {points->world, ct_time_ms(stage->now), points->replaying}};
    memcpy(payload, &start, sizeof start);
    points->firing++;
    points->sealed += is_sealed(which);
    ct_outcome outcome = ct_fire_before(points->points[which], payload);
    points->sealed -= is_sealed(which);
    points->firing--;
    return outcome;
}

void ct_stage_fire_after(const ct_stage *stage, ct_stage_point which, const void *payload,
                         const ct_outcome *outcome) {
    ct_stage_points *points = stage->points;
    points->firing++;
    points->sealed += is_sealed(which);
    ct_fire_after(points->points[which], payload, outcome);
    points->sealed -= is_sealed(which);
    points->firing--;
}

float ct_accept_number(float given, float original) {
    return isfinite(given) ? given : original;
}

ct_vec3 ct_accept_point(const ct_stage *stage, ct_vec3 given, ct_vec3 original) {
    return ct_vec3_is_finite(given) ? ct_mirror(stage, given) : original;
}
