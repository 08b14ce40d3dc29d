#include "cli/play/wall.h"

/* It is solid from both sides, and without end. */
static void sweep(void *user, const ct_sphere_sweep *sweeps, ct_sweep_hit *hits, int count) {
    const float wall = (float)((const play_options *)user)->wall_z;
    for (int i = 0; i < count; i++) {
        const float side = sweeps[i].from.z < wall ? -1 : 1;
        const float before = (sweeps[i].from.z - wall) * side - sweeps[i].radius;
        const float after = (sweeps[i].to.z - wall) * side - sweeps[i].radius;
        if (after < before && after <= 0)
            hits[i] = (ct_sweep_hit){true, ct_max(before, 0) / (before - after), {0, 0, side}};
    }
}

ct_level play_level(const play_options *options) {
    return isnan(options->wall_z) ? (ct_level){0} : (ct_level){sweep, .user = (void *)options};
}
