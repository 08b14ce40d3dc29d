/* The state of one voice, shared by the files of this layer. */
#ifndef CT_SOUND_VOICE_H
#define CT_SOUND_VOICE_H

#include "base/stage.h"

enum {
    CT_VOICE_LOOP = 1,
    CT_VOICE_FLAT = 2,
    CT_VOICE_EVENT = 4,
    CT_VOICE_PLAYS_OUT = 8,
    CT_VOICE_NEW = 16, /* this and the rest last only for one step */
    CT_VOICE_HELD = 32,
    CT_VOICE_GIVEN = 64 /* the ledger has it */
};

/* The part that an update reports. */
typedef struct ct_voice_motion {
    ct_vec3 position, velocity, direction;
    float volume;
} ct_voice_motion;

/* It has no padding, as it is hashed as bytes. */
typedef struct ct_voice_state {
    uint64_t id;
    uint64_t name; /* its path or event, in the ledger's names */
    ct_time began, moved;
    ct_instance instance;
    ct_actor actor;
    ct_voice_motion motion;
    float full_volume, pitch, min_distance, max_distance;
    int32_t priority;
    uint32_t flags;
} ct_voice_state;

_Static_assert(sizeof(ct_voice_state) == 6 * 8 + 16 * 4, "a voice must have no padding");

#endif
