/* Emitters from stored bytes. Particles are only numbers, and need no audit. */
#include "base/audit.h"
#include "effect/particles/emitter.h"

bool ct_emitter_audit(const ct_live *live) {
    const ct_emitter_plan *plan = live->element->plan;
    const ct_emitter_state *state = live->state;
    return ct_is_between(state->oldest, 0, fmax(plan->slots - 1, 0)) &&
           ct_is_between(state->count, 0, plan->capacity) &&
           ct_is_between(state->spent, 0, fmax(live->def->emitter.quota, 0)) &&
           ct_is_between(state->due, 0, 1) && ct_is_between(state->kept, 0, 1e9) &&
           ct_are_flags(&state->placed, &state->ignores_fade) &&
           (plan->copy_size == 0 || ct_copies_audit(live));
}
