/* The wall of a cone about +Y. */
#include "effect/elements/shell.h"
#include "effect/placement.h"

enum { USUAL_SECTORS = 36, MOST_SECTORS = 1024 };

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_ring_def *ring = &element->def->ring;
    int sectors = ring->sectors > 0 ? ring->sectors : USUAL_SECTORS;
    if (sectors > MOST_SECTORS) sectors = MOST_SECTORS;
    ct_shell_point *point = ct_shell_plan(element, preparation, sectors + 1);
    if (!point) return false;

    float slope = ct_sin(ring->lean) / ct_cos(ring->lean);
    float spread = ct_clamp(slope * ring->height / 2, -fabsf(ring->radius), fabsf(ring->radius));
    float lower = ring->radius + spread, upper = ring->radius - spread;
    float bottom = ring->centered ? -ring->height / 2 : 0;
    for (int i = 0; i <= sectors; i++) {
        float s = (float)i / (float)sectors;
        float angle = i < sectors ? 2 * CT_PI * s : 0; /* it closes without a crack */
        float x = ct_cos(angle), z = ct_sin(angle);
        *point++ = (ct_shell_point){{lower * x, bottom, lower * z}, s, 1};
        *point++ = (ct_shell_point){{upper * x, bottom + ring->height, upper * z}, s, 0};
    }
    return ring->sectors <= MOST_SECTORS ||
           ct_element_warn(element, preparation, "%d sectors are too many; it plays %d",
                           ring->sectors, MOST_SECTORS);
}

static void draw(const ct_live *live, ct_canvas *canvas) {
    if (live->carrier) {
        ct_transform space = ct_live_scaled_transform(live);
        ct_shell_draw(live, canvas, &space, ct_color_tint(live->carrier->color, live->run->tint));
        return;
    }
    const ct_ring_def *ring = &live->def->ring;
    const ct_element_pose *pose = &live->pose;
    ct_quat roll = ct_quat_from_axis(ct_vec3_of(0, 1, 0), pose->roll);
    ct_transform local = ct_transform_of(pose->position, ct_quat_mul(pose->rotation, roll),
                                         ring->fixed_radius ? 1 : pose->scale);
    local.y =
        ct_quat_rotate(pose->rotation, ct_vec3_of(0, ring->fixed_height ? 1 : pose->scale, 0));
    ct_transform space = ct_transform_mul(&live->to_world, &local);
    ct_shell_draw(live, canvas, &space, ct_live_color(live));
}

const ct_element_kind ct_ring_kind = {.prepare = prepare,
                                      .draw = draw,
                                      .texture_use = CT_TEXTURE_BAND,
                                      .geometry = CT_GEOMETRY_TRIANGLES,
                                      .can_be_dummy = true};
