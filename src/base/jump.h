/* What counts as a teleport when the game has marked none. */
#ifndef CT_BASE_JUMP_H
#define CT_BASE_JUMP_H

#define CT_SHORTEST_JUMP_M 4
#define CT_SOUND_M_PER_MS 0.34f

/* As far as sound goes, and a little more. */
static inline float ct_longest_travel_m(float step_ms) {
    return CT_SHORTEST_JUMP_M + CT_SOUND_M_PER_MS * step_ms;
}

#endif
