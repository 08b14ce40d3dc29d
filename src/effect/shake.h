/* Camera shake. */
#ifndef CT_EFFECT_SHAKE_H
#define CT_EFFECT_SHAKE_H

#include "effect/effect.h"

typedef struct ct_shaking {
    double clock_ms;
    double wave_ms, half_wave_ms;
    ct_vec3 amplitude, offset;
    uint32_t ticks; /* within the time window */
    uint32_t active;
} ct_shaking;

void ct_shake_tick(ct_shaking *shaking, const ct_effect *effect, ct_run *run, const ct_view *view,
                   double step_ms);
static inline bool ct_shake_has_news(const ct_shaking *shaking) {
    return shaking->active;
}
void ct_shake_report(const ct_shaking *shaking, const ct_effect *effect, const ct_run *run,
                     const ct_scope *scope);

#endif
