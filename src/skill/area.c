#include "skill/area.h"

#define NEARLY_VERTICAL 0.01f

ct_transform ct_area_frame(const ct_area_def *area, ct_vec3 source, ct_vec3 destination) {
    const ct_vec3 up = {0, 1, 0};
    ct_vec3 level = ct_vec3_flat(ct_vec3_unit(ct_vec3_sub(destination, source)));
    ct_vec3 forward =
        ct_vec3_length(level) < NEARLY_VERTICAL ? ct_vec3_of(0, 0, 1) : ct_vec3_unit(level);
    return (ct_transform){ct_vec3_scale(ct_vec3_cross(up, forward), area->half_extents.x),
                          ct_vec3_scale(up, area->half_extents.y),
                          ct_vec3_scale(forward, area->half_extents.z), source};
}

static ct_vec3 random_in_shape(ct_area_shape shape, ct_random *random) {
    if (shape == CT_AREA_BOX) return ct_random_in_cube(random);
    if (shape == CT_AREA_SPHERE) return ct_random_in_ball(random);
    float height = ct_random_signed(random);
    ct_vec3 disc = ct_random_in_disc(random);
    return ct_vec3_of(disc.x, height, disc.y);
}

ct_vec3 ct_area_offset(const ct_area_def *area, ct_vec3 source, ct_vec3 destination,
                       ct_random *random) {
    ct_transform frame = ct_area_frame(area, source, destination);
    return ct_transform_vector(&frame, random_in_shape(area->shape, random));
}
