#include "bench/plain_particles.h"

#include <stdlib.h>

typedef struct plain_particle {
    ct_vec3 position, velocity;
    float age, scale, roll, roll_speed, color[4];
} plain_particle;

/* What is the same for every particle in a step. */
typedef struct plain_step {
    float step_s, last_age_s, speed_kept;
    ct_vec3 gain;
} plain_step;

static plain_particle birth(plain_particles *plain) {
    float tilt = plain->def->shape.angle * ct_random_unit(&plain->random);
    float around = 2 * CT_PI * ct_random_unit(&plain->random);
    ct_vec3 heading = {sinf(tilt) * cosf(around), sinf(tilt) * sinf(around), cosf(tilt)};
    return (plain_particle){.velocity = ct_vec3_scale(heading, plain->def->speed.max),
                            .scale = 1,
                            .roll_speed =
                                plain->def->roll_speed.max * ct_random_signed(&plain->random),
                            .color = {255, 255, 255, 255}};
}

bool plain_particles_open(plain_particles *plain, const ct_element_def *def, int count,
                          double step_ms) {
    *plain = (plain_particles){calloc((size_t)count, sizeof(plain_particle)), count, def,
                               (float)(step_ms / 1000), ct_random_seed(1, 0)};
    for (int i = 0; plain->items && i < count; i++) {
        plain->items[i] = birth(plain);
        plain->items[i].age = def->life_ms.max / 1000 * (float)i / (float)count;
    }
    return plain->items != NULL;
}

void plain_particles_close(plain_particles *plain) {
    free(plain->items);
}

static plain_step step_of(const plain_particles *plain) {
    const ct_element_def *def = plain->def;
    const ct_module_def *gravity = &def->modules[PLAIN_GRAVITY];
    return (plain_step){plain->step_s, def->life_ms.max / 1000 - plain->step_s,
                        expf(-def->modules[PLAIN_DRAG].amount.max * plain->step_s),
                        ct_vec3_scale(gravity->direction, gravity->amount.max * plain->step_s)};
}

static inline void move(plain_particle *p, const plain_step *step) {
    ct_vec3 next = ct_vec3_scale(ct_vec3_add(p->velocity, step->gain), step->speed_kept);
    p->position = ct_vec3_add_scaled(p->position, ct_vec3_add(p->velocity, next), step->step_s / 2);
    p->velocity = next;
    p->roll += p->roll_speed * step->step_s;
}

static inline void grow(plain_particle *p, const ct_module_def *module, float step_s) {
    p->scale = ct_clamp(p->scale + module->amount.max * step_s, module->min, module->max);
}

static inline void shade(plain_particle *p, const ct_module_def *module, int channel,
                         float step_s) {
    p->color[channel] = ct_clamp(p->color[channel] + module->color_rate[channel] * step_s, 0, 255);
}

static inline void affect(plain_particle *p, const ct_module_def *module, float step_s) {
    double age_ms = 1000 * p->age;
    if (age_ms < module->start_ms || (module->end_ms >= 0 && age_ms > module->end_ms)) return;
    if (module->type == CT_MODULE_GROW) grow(p, module, step_s);
    if (module->type != CT_MODULE_SHIFT_COLOR) return;
    for (int channel = 0; channel < 4; channel++) {
        if (module->color_rate[channel] != 0) shade(p, module, channel, step_s);
    }
}

void plain_particles_step(plain_particles *plain) {
    const plain_step step = step_of(plain);
    const ct_element_def *def = plain->def;
    for (plain_particle *p = plain->items; p < plain->items + plain->count; p++) {
        if (p->age >= step.last_age_s) *p = birth(plain);
        p->age += step.step_s;
        for (int i = 0; i < PLAIN_GRAVITY; i++) affect(p, &def->modules[i], step.step_s);
        move(p, &step);
    }
}

void plain_particles_step_hard_wired(plain_particles *plain) {
    const plain_step step = step_of(plain);
    const ct_module_def growth = plain->def->modules[PLAIN_GROWTH],
                        fade = plain->def->modules[PLAIN_FADE];
    for (plain_particle *p = plain->items; p < plain->items + plain->count; p++) {
        if (p->age >= step.last_age_s) *p = birth(plain);
        p->age += step.step_s;
        grow(p, &growth, step.step_s);
        shade(p, &fade, 3, step.step_s);
        move(p, &step);
    }
}
