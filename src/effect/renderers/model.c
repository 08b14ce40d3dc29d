/* Places a model, and hands it over to be posed and drawn. */
#include "effect/draw_queue.h"
#include "effect/effect.h"
#include "effect/fields.h"
#include "effect/renderers/held_model.h"
#include "effect/renderers/renderer.h"

#define FACING_KEPT 0.2f /* of the last direction, at each move */

/* For a model that faces the way it moves. */
typedef struct facing {
    ct_vec3 position, direction;
    uint32_t placed;
} facing;

static bool faces_motion(const ct_element *element) {
    const ct_model_def *def = &element->def->renderer.model;
    return def->face_motion && !*def->action;
}

static bool prepare(ct_element *element, ct_compilation *compilation) {
    if (faces_motion(element)) element->state_size = sizeof(facing);
    ct_held_model_prepare(element);
    return ct_definition_link(&compilation->effect->definition, element->def->renderer.model.rig);
}

static ct_transform turned_towards(ct_transform placed, ct_vec3 direction) {
    float size = ct_vec3_length(placed.y);
    ct_vec3 right = ct_vec3_unit(ct_vec3_cross(placed.y, direction));
    if (ct_vec3_dot(right, right) == 0) return placed;
    return (ct_transform){ct_vec3_scale(right, size),
                          ct_vec3_scale(ct_vec3_cross(direction, right), size),
                          ct_vec3_scale(direction, size), placed.origin};
}

static ct_transform placement_of(const ct_particle *particle) {
    ct_transform placed = ct_particle_sized_transform(particle);
    if (!faces_motion(particle->element)) return placed;
    return turned_towards(placed, ((const facing *)particle->state)->direction);
}

static void turn(const ct_particle *particle) {
    facing *state = particle->state;
    ct_transform placed = ct_particle_sized_transform(particle);
    ct_vec3 moved = ct_vec3_unit(ct_vec3_sub(placed.origin, state->position));
    if (!state->placed) {
        state->direction = ct_vec3_unit(placed.z);
    } else if (ct_vec3_dot(moved, moved) > 0 && !particle->run->settings.jumped) {
        state->direction = ct_vec3_unit(ct_vec3_mix(moved, state->direction, FACING_KEPT));
    }
    state->position = placed.origin;
    state->placed = true;
}

static void update(const ct_particle *particle, float step_ms) {
    (void)step_ms;
    if (faces_motion(particle->element)) turn(particle);
    if (particle->element->lingers)
        *ct_held_model_of(particle) =
            (ct_held_model){placement_of(particle), ct_particle_color(particle), true};
}

static void shift(const ct_particle *particle, ct_vec3 by) {
    facing *state = particle->state;
    if (faces_motion(particle->element)) state->position = ct_vec3_add(state->position, by);
    ct_held_model_shift(particle, by);
}

static void gather(const ct_particle *particle, ct_draw_queue *queue) {
    ct_held_model_hand_over(particle, queue, placement_of(particle), ct_particle_color(particle));
}

const ct_renderer_kind ct_model_renderer = {
    .prepare = prepare, .update = update, .shift = shift, .gather = gather};

static const ct_choice MODEL_SOURCES[] = {{"file", CT_MODEL_FROM_FILE},
                                          {"host_skins", CT_MODEL_WITH_HOST_SKINS},
                                          {"host", CT_MODEL_FROM_HOST},
                                          {0}};

static bool is_character(const ct_site *at) {
    const ct_renderer_def *def = ct_site_find(at, &ct_renderer_record)->value;
    return def->type == CT_RENDERER_CHARACTER;
}

#define OWNER ct_model_def
UNUSED(on_character, is_character(at) && SELF->source == CT_MODEL_FROM_FILE, "on a character");
UNUSED(has_action, !is_character(at) && *SELF->action, "with an \"action\"");

static const ct_field MODEL_ROWS[] = {
    FIELD_AS("model", TEXT, path, "A prop under gfx/models/, or a character from the top"),
    FIELD(TEXT, action, "That it plays"),
    FIELD(INT, loops, "Of that action", .endless = true, .initial = {1}),
    FIELD(BOOL, alpha_test, "Its faint pixels are left out"),
    FIELD(BOOL, write_depth, "It hides what is behind it", .initial = {1}, RULES(&on_character)),
    FIELD(BOOL, face_motion, "A prop without an action turns the way that it moves",
          RULES(&on_character, &has_action)),
    FIELD(ENUM, source, "Where its mesh comes from", .choices = MODEL_SOURCES),
    FIELD(TEXT, command, "For the host, where that is a source"),
};
const ct_record ct_model_renderer_record = {RECORD("model", MODEL_ROWS)};
const ct_record ct_character_renderer_record = {RECORD("character", MODEL_ROWS)};
