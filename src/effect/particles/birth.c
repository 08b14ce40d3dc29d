/* A new particle's starting values. */
#include "effect/particles/emitter.h"

#include "effect/sheet.h"

#include <string.h>

/* Hue is in sixths of the circle, and value is the brightest channel's level. */
typedef struct hsv {
    float hue, saturation, value;
} hsv;

static hsv hsv_of(ct_color color) {
    float r = color.r, g = color.g, b = color.b;
    float value = ct_max(r, ct_max(g, b)), range = value - ct_min(r, ct_min(g, b));
    if (range == 0) return (hsv){0, 0, value};
    float hue = value == r   ? (g - b) / range
                : value == g ? 2 + (b - r) / range
                             : 4 + (r - g) / range;
    return (hsv){hue < 0 ? hue + 6 : hue, range / value, value};
}

static uint8_t channel_of(hsv color, float opposite_hue) {
    float around = fmodf(color.hue + opposite_hue, 6);
    float missing = ct_clamp(ct_min(around, 4 - around), 0, 1);
    return ct_channel(color.value * (1 - color.saturation * missing) + 0.5f);
}

static ct_color mix_through_hue(ct_color low, ct_color high, float f) {
    hsv a = hsv_of(low), b = hsv_of(high);
    hsv mixed = {ct_mix(a.hue, b.hue < a.hue ? b.hue + 6 : b.hue, f),
                 ct_mix(a.saturation, b.saturation, f), ct_mix(a.value, b.value, f)};
    return (ct_color){channel_of(mixed, 5), channel_of(mixed, 3), channel_of(mixed, 1),
                      ct_channel_mix(low.a, high.a, f)};
}

static ct_color starting_color(const ct_live *live, ct_random *random) {
    ct_color low = live->def->emitter.color_min, high = live->def->emitter.color_max;
    if (memcmp(&low, &high, sizeof low) == 0) return low;
    if (live->def->emitter.mix_hue) return mix_through_hue(low, high, ct_random_unit(random));
    ct_color color;
    color.r = ct_channel_mix(low.r, high.r, ct_random_unit(random));
    color.g = ct_channel_mix(low.g, high.g, ct_random_unit(random));
    color.b = ct_channel_mix(low.b, high.b, ct_random_unit(random));
    color.a = ct_channel_mix(low.a, high.a, ct_random_unit(random));
    /* Angelica applies the key point's alpha here, and again when drawing. */
    if (live->element->effect->angelica_version)
        color.a = (uint8_t)(color.a * live->pose.color.a / 255);
    return color;
}

static float between(ct_random *random, float low, float high) {
    return low == high ? low : ct_mix(low, high, ct_random_unit(random));
}

static void set(ct_particle particle, ct_attribute attribute, float value) {
    float *at = ct_particle_floats(particle, attribute);
    if (at) *at = value;
}

static void set_vector(ct_particle particle, ct_attribute attribute, ct_vec3 v) {
    float *at = ct_particle_floats(particle, attribute);
    if (!at) return;
    at[0] = v.x;
    at[CT_BLOCK] = v.y;
    at[2 * CT_BLOCK] = v.z;
}

static bool place(const ct_source *source, ct_birth *birth) {
    const ct_emitter_def *def = source->def;
    birth->heading =
        ct_quat_rotate(source->rotation, ct_random_about_z(source->random, def->angle));
    birth->rotation = source->orientation;
    if (!source->plan->shape(source, birth)) return false;
    if (def->outward) {
        ct_vec3 away = ct_vec3_sub(birth->position, source->origin);
        if (ct_vec3_length(away) < 2e-3f) away = ct_random_in_ball(source->random);
        birth->heading = ct_random_in_cone(source->random, ct_vec3_unit(away), def->angle);
    }
    return true;
}

static void set_looks(const ct_live *live, ct_particle particle, ct_random *random) {
    const ct_emitter_def *def = &live->def->emitter;
    float *own_color = ct_particle_floats(particle, CT_COLOR);
    if (own_color) {
        ct_color color = starting_color(live, random);
        memcpy(own_color, &color, sizeof color);
    }
    set(particle, CT_SCALE, between(random, def->scale_min, def->scale_max));
    set(particle, CT_SCALE_NOISE, 0);
    set(particle, CT_ROLL, between(random, def->roll_min, def->roll_max));
    set(particle, CT_ROLL_SPEED, between(random, -def->roll_speed, def->roll_speed));
    float *cell = ct_particle_floats(particle, CT_CELL);
    if (!cell) return;
    uint32_t cells = (uint32_t)ct_sheet_cells(live->def);
    cell[0] = def->random_cell ? (float)ct_random_below(random, cells) : 0;
    cell[CT_BLOCK] = 0;
}

void ct_emitter_bear(const ct_live *live, const ct_source *source, ct_vec3 final_origin,
                     float delay_s) {
    const ct_emitter_def *def = source->def;
    const ct_emitter_plan *plan = source->plan;
    ct_birth birth;
    if (!place(source, &birth)) return;
    if (def->on_ground && !plan->local) {
        birth.position.y = ct_stage_ground(live->scope->stage, birth.position, NULL);
    }

    ct_emitter_state *state = live->state;
    int slot = ct_emitter_slot(live, state->count++);
    ct_particle particle = ct_particle_at(live, slot);
    float speed = def->speed * between(source->random, 1, 1 - ct_clamp(def->speed_spread, 0, 1));
    float life_s =
        plan->life_s * between(source->random, 1, 1 - ct_clamp(def->life_spread, 0, 0.99f));
    set(particle, CT_AGE, 0 - delay_s);
    set(particle, CT_PER_LIFE, 1 / life_s);
    set_vector(particle, CT_POSITION, birth.position);
    set_vector(particle, CT_VELOCITY, ct_vec3_scale(birth.heading, speed));
    set_vector(particle, CT_HEADING, birth.heading);
    set_vector(particle, CT_TRAVEL, ct_vec3_of(0, 0, 0));
    set_vector(particle, CT_BIRTH_ORIGIN, source->origin);
    set_looks(live, particle, source->random);

    float *rotation = ct_particle_floats(particle, CT_ROTATION);
    if (rotation) {
        set_vector(particle, CT_ROTATION,
                   ct_vec3_of(birth.rotation.x, birth.rotation.y, birth.rotation.z));
        rotation[3 * CT_BLOCK] = birth.rotation.w;
    }
    if (ct_particle_floats(particle, CT_AXIS_OFFSET)) {
        ct_vec3 turned = ct_quat_rotate(source->rotation, plan->orbit_center);
        set_vector(particle, CT_AXIS_OFFSET,
                   ct_vec3_add(final_origin, ct_vec3_sub(turned, plan->orbit_center)));
    }
    if (plan->copy_size > 0) ct_copies_restart(live, slot);
}
