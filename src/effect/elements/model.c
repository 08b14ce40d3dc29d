/* Places a model, and hands it over to be posed and drawn. */
#include "effect/draw_queue.h"
#include "effect/effect.h"
#include "effect/placement.h"

#define FACING_KEPT 0.2f /* of the last direction, at each move */

/* For a model that faces the way it moves. */
typedef struct facing {
    ct_vec3 position, direction;
    uint32_t placed;
} facing;

static bool prepare(ct_element *element, ct_preparation *preparation) {
    const ct_model_element_def *def = &element->def->model;
    if (def->face_motion && !*def->action) element->state_size = sizeof(facing);
    return ct_definition_link(&preparation->effect->definition, def->rig);
}

static void update(const ct_live *live, float step_ms) {
    (void)step_ms;
    if (live->element->state_size == 0) return;
    facing *state = live->state;
    ct_transform placed = ct_live_scaled_transform(live);
    ct_vec3 moved = ct_vec3_unit(ct_vec3_sub(placed.origin, state->position));
    if (!state->placed) {
        state->direction = ct_vec3_unit(placed.z);
    } else if (ct_vec3_dot(moved, moved) > 0) {
        state->direction = ct_vec3_unit(ct_vec3_mix(moved, state->direction, FACING_KEPT));
    }
    state->position = placed.origin;
    state->placed = true;
}

static ct_transform turned_towards(ct_transform placed, ct_vec3 direction) {
    float size = ct_vec3_length(placed.y);
    ct_vec3 right = ct_vec3_unit(ct_vec3_cross(placed.y, direction));
    if (ct_vec3_dot(right, right) == 0) return placed;
    return (ct_transform){ct_vec3_scale(right, size),
                          ct_vec3_scale(ct_vec3_cross(direction, right), size),
                          ct_vec3_scale(direction, size), placed.origin};
}

static void gather(const ct_live *live, ct_draw_queue *queue) {
    ct_transform placed = ct_live_scaled_transform(live);
    if (live->element->state_size > 0) {
        placed = turned_towards(placed, ((const facing *)live->state)->direction);
    }
    ct_color color = ct_color_fade(live->pose.color, live->carrier ? 1 : live->alpha);
    ct_draw_queue_hand_over(queue, live, &placed, ct_color_tint(color, live->run->tint), 1);
}

const ct_element_kind ct_model_kind = {.prepare = prepare,
                                       .update = update,
                                       .gather = gather,
                                       .shows_unled = true,
                                       .holds_pose = true,
                                       .can_be_dummy = true};
