/* Offers the scene a light. */
#include "effect/draw_queue.h"
#include "effect/fields.h"
#include "effect/renderers/renderer.h"

#define SMALLEST_SCALE 1e-6f

static void gather(const ct_particle *particle, ct_draw_queue *queue) {
    const ct_light_def *def = &particle->def->light;
    ct_color diffuse = ct_color_tint(particle->pose.color, particle->run->settings.tint);
    if (!def->ignores_alpha) {
        ct_color dark = {0, 0, 0, diffuse.a};
        diffuse = ct_color_mix(dark, diffuse, (float)diffuse.a / 255 * particle->alpha);
    }
    const float scale = def->fixed_range ? 1 : ct_max(fabsf(particle->scale), SMALLEST_SCALE);
    ct_draw_queue_light(queue, &(ct_light){
                                   .type = def->type,
                                   .position = ct_particle_position(particle),
                                   .direction = def->type == CT_LIGHT_POINT
                                                    ? def->direction
                                                    : ct_particle_direction(particle),
                                   .diffuse = diffuse,
                                   .specular = def->specular,
                                   .ambient = def->ambient,
                                   .range = def->range * scale,
                                   .attenuation = {def->attenuation.x, def->attenuation.y / scale,
                                                   def->attenuation.z / (scale * scale)},
                                   .falloff = def->falloff,
                                   .inner_angle = def->inner_angle,
                                   .outer_angle = def->outer_angle,
                               });
}

const ct_renderer_kind ct_light_renderer = {.gather = gather, .shows_when_hidden = true};

static const ct_choice LIGHT_TYPES[] = {
    {"point", CT_LIGHT_POINT}, {"spot", CT_LIGHT_SPOT}, {"directional", CT_LIGHT_DIRECTIONAL}, {0}};

#define OWNER ct_light_def
UNUSED(no_point, SELF->type != CT_LIGHT_POINT, "unless \"light_type\" is \"point\"");
UNUSED(directional, SELF->type == CT_LIGHT_DIRECTIONAL, "on a directional light");
UNUSED(no_spot, SELF->type != CT_LIGHT_SPOT, "unless \"light_type\" is \"spot\"");

static const ct_field LIGHT_ROWS[] = {
    FIELD_AS("light_type", ENUM, type, "What sort of light", .choices = LIGHT_TYPES,
             .initial = {CT_LIGHT_POINT}),
    FIELD(METRES, range, "How far it reaches", .initial = {5}, RULES(&directional)),
    FIELD(VEC3, attenuation, "At distance d it is 1 / (x + y * d + z * d * d) as bright",
          .initial = {1, 0, 0.5f}, RULES(&directional)),
    FIELD(COLOR, specular, "The diffuse colour is the particle's", BLACK),
    FIELD(COLOR, ambient, "What it adds everywhere in range", BLACK),
    FIELD(FLOAT, falloff, "Of a spot light", .initial = {1}, RULES(&no_spot)),
    FIELD(ANGLE, inner_angle, "Of a spot light", RULES(&no_spot)),
    FIELD(ANGLE, outer_angle, "Of a spot light", .initial = {1}, RULES(&no_spot)),
    FIELD(VEC3, direction, "Reported for a point light", .initial = {0, 0, 1}, RULES(&no_point)),
    FIELD(BOOL, fixed_range, "The effect's scale does not change how far it reaches",
          RULES(&directional)),
    FIELD(BOOL, ignores_alpha, "It stays at full strength as the particle and the effect fade"),
};
const ct_record ct_light_renderer_record = {RECORD("light", LIGHT_ROWS)};
