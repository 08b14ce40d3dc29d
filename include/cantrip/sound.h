/* Sound: what each step asks of an audio engine, as a plain array.
 *
 * Hand the array to the OpenAL back end (openal.h), or play it with an engine of your own:
 *
 *     ct_sounds sounds = ct_world_sounds(world);
 *     for (int i = 0; i < sounds.count; i++) {
 *         const ct_sound_command *command = &sounds.items[i];
 *         if (command->action == CT_VOICE_START) start(command->voice.id, command->path);
 *         ...
 *     }
 *
 * Commands are changes, so play those of every step, also of steps run again after a restore.
 */
#ifndef CANTRIP_SOUND_H
#define CANTRIP_SOUND_H

#include "cantrip/math.h"

CT_BEGIN_DECLS

/* One playing of one sound. */
typedef struct ct_voice {
    uint64_t id;
} ct_voice;

/* A voice gets one start, any number of updates, and then one stop or one release. */
typedef enum ct_voice_action {
    CT_VOICE_START = 1,
    CT_VOICE_UPDATE, /* its position, velocity, direction or volume has changed */
    CT_VOICE_STOP,   /* cut it; it may have reached its end by itself long ago */
    CT_VOICE_RELEASE /* let it play to its end where it is; never given for a loop */
} ct_voice_action;

/* Every command holds the whole state of its voice. Its strings last as long as the world. */
typedef struct ct_sound_command {
    ct_voice_action action;
    ct_voice voice;
    const char *path;  /* from the game's root, as in "sfx/fire/hit.wav"; "" for an audio event */
    const char *event; /* the name of an audio event; "" for a file */
    bool loop;
    bool flat; /* not positional, and never out of range */
    ct_vec3 position;
    ct_vec3 velocity;                 /* metres a second */
    ct_vec3 direction;                /* its effect's z axis */
    float volume;                     /* 0 to 1, before distance */
    float pitch;                      /* playback rate; 1 is the file's own */
    float min_distance, max_distance; /* see ct_sound_gain; both 0 if an event keeps its own */
    int priority;
    float elapsed_ms;     /* since it began; a start has some only after a restore */
    ct_instance instance; /* the effect that plays it, if one does */
    ct_actor actor;       /* the owner of that effect, or the actor whose model plays it */
} ct_sound_command;

/* The view, with unit axes. `right` settles left and right for either handedness. */
typedef struct ct_listener {
    ct_vec3 position, right, up, forward;
} ct_listener;

typedef struct ct_sounds {
    const ct_sound_command *items; /* stops and releases come before starts */
    int count;
    ct_listener listener;
} ct_sounds;

/* The commands of the last step. They stay valid until the next step or restore. */
CT_API ct_sounds ct_world_sounds(const ct_world *world);

/* For FMOD, Wwise and the like: `play` also gets each command, in order, on the thread that calls
 * ct_world_step and before that returns. It must not call the world. NULL switches it off. */
typedef void ct_sound_callback(void *user, const ct_sound_command *command);
CT_API void ct_world_set_sound_callback(ct_world *world, ct_sound_callback *play, void *user);

/* How much of a sound is left at a distance, 0 to 1: all within `min_distance` (at least a metre),
 * then halving as the distance doubles, and fading to nothing at `max_distance`. */
CT_API float ct_sound_gain(float distance, float min_distance, float max_distance);

/* What an audio event plays, for games without audio middleware. */
typedef struct ct_audio_event_def {
    const char *name;         /* matched without regard to case */
    const char *const *paths; /* under sfx/; one is chosen at random */
    int path_count;
    bool loop, flat;
    int volume_min, volume_max; /* percent */
    float pitch_min, pitch_max; /* semitones */
    float min_distance, max_distance;
} ct_audio_event_def;

/* An event bank: fill it in C, or load it from a .bank.json file. */
typedef struct ct_bank_def {
    const ct_audio_event_def *events;
    int event_count;
} ct_bank_def;

CT_END_DECLS

#endif
