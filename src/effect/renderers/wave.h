/* Waves that keep to the world's clock. */
#ifndef CT_EFFECT_RENDERERS_WAVE_H
#define CT_EFFECT_RENDERERS_WAVE_H

#include "effect/renderers/renderer.h"

/* The angle is reduced as a double, so that the wave stays smooth in a world that is days old. */
static inline float ct_wave(const ct_particle *particle, float radians_per_second) {
    double angle = ct_time_ms(particle->scope->stage->now) / 1000 * radians_per_second;
    return ct_sin((float)fmod(angle, 6.283185307179586));
}

#endif
