/* Offers the scene a light. */
#include "effect/draw_queue.h"
#include "effect/placement.h"

static void gather(const ct_live *live, ct_draw_queue *queue) {
    const ct_light_def *def = &live->def->light;
    ct_color diffuse = ct_color_tint(live->pose.color, live->run->tint);
    /* Angelica's lights stay at full strength until their effect is gone. */
    if (!live->element->effect->angelica_version) {
        ct_color dark = {0, 0, 0, diffuse.a};
        diffuse = ct_color_mix(dark, diffuse, (float)diffuse.a / 255 * live->alpha);
    }
    ct_draw_queue_light(
        queue,
        &(ct_light){
            .type = def->type,
            .position = ct_live_position(live),
            .direction = def->type == CT_LIGHT_POINT ? def->direction : ct_live_direction(live),
            .diffuse = diffuse,
            .specular = def->specular,
            .ambient = def->ambient,
            .range = def->range,
            .attenuation = def->attenuation,
            .falloff = def->falloff,
            .inner_angle = def->inner_angle,
            .outer_angle = def->outer_angle,
        });
}

const ct_element_kind ct_light_kind = {.gather = gather};
