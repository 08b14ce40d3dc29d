/* Which sounds play. In each step's serial phase, between ct_voices_begin and ct_voices_end, an
 * owner asks for a voice or holds the one it has. A voice that nobody held ends. All that goes in
 * is in the simulation's own space. */
#ifndef CT_SOUND_VOICES_H
#define CT_SOUND_VOICES_H

#include "cantrip/renderer.h"
#include "cantrip/sound.h"

#include "base/archive.h"
#include "base/stage.h"

typedef struct ct_voices ct_voices;

/* An owner's claim on a voice: plain data, and 0 for none. */
typedef uint64_t ct_claim;
/* A claim that no voice ever answers. */
#define CT_LOST_CLAIM ((ct_claim)1)

/* What stays the same while a voice plays. */
typedef struct ct_voice_def {
    uint64_t serial;  /* sets this playing apart from every other, and is the same in a step that is
                         run again: draw it from the owner's random stream */
    const char *path; /* as stored, under sfx/ */
    const char *event; /* in place of `path` */
    bool loop, flat;
    bool plays_out; /* when it is no longer held, a one-shot is released and not cut */
    float volume;   /* 0 to 1 */
    float pitch;
    float min_distance, max_distance;
    int priority;
    ct_instance instance;
    ct_actor actor;
} ct_voice_def;

/* What may change on every step. Velocity is worked out from the positions. */
typedef struct ct_voice_pose {
    ct_vec3 position, direction;
    float fade;  /* 0 to 1; multiplies the volume */
    bool jumped; /* it has not travelled here, and so keeps its velocity */
} ct_voice_pose;

/* NULL if memory runs out. */
ct_voices *ct_voices_create(ct_stage *stage);
void ct_voices_destroy(ct_voices *voices);

void ct_voices_begin(ct_voices *voices);
/* Asks for a voice, and holds it for this step. ct_voices_end may still refuse it, as the next
 * hold will tell. 0 if it names no sound or memory runs out. */
ct_claim ct_voices_ask(ct_voices *voices, const ct_voice_def *def, const ct_voice_pose *pose);
/* Keeps a voice for this step; a NULL pose leaves it as it is. False if it was refused, or has
 * given way to another. */
bool ct_voices_hold(ct_voices *voices, ct_claim claim, const ct_voice_pose *pose);
/* Applies the world's limit and makes the step's commands. */
void ct_voices_end(ct_voices *voices);

/* One playing of a stored sound: its event in a world that plays events, otherwise the path with
 * this index, with a serial, volume and pitch drawn from `random`. */
ct_voice_def ct_voice_def_of(const ct_stage *stage, const ct_sound_def *sound, int path,
                             ct_random *random);
/* Whether the listener is near enough to `origin` for that sound to start. */
bool ct_sound_in_range(const ct_stage *stage, const ct_sound_def *sound, ct_vec3 origin);

/* These two are in the host's space. */
ct_sounds ct_voices_sounds(const ct_voices *voices);
void ct_voices_set_callback(ct_voices *voices, ct_sound_callback *play, void *user);

/* Moves all that they hold of the world. */
void ct_voices_shift(ct_voices *voices, ct_vec3 by);
void ct_voices_archive(ct_voices *voices, ct_archive *archive);
/* After a restore the last step's commands are out of date. */
void ct_voices_drop_commands(ct_voices *voices);
/* Quiet steps give no commands, as when seeking; the first step after them makes up for it. */
void ct_voices_set_quiet(ct_voices *voices, bool quiet);
uint64_t ct_voices_hash(const ct_voices *voices, uint64_t hash);
int ct_voices_count(const ct_voices *voices);

#endif
