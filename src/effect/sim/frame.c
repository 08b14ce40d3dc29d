#include "effect/sim/frame.h"

void ct_deep_group_space(const ct_particles *pool, int group, int ground_rule, ct_space *space) {
    *space = ct_group_space(pool, group, ground_rule);
}

void ct_deep_group_inherited(const ct_particles *pool, int group, ct_inherited *inherited) {
    *inherited = ct_group_inherited(pool, group);
}
