/* One entry of a recording: a call of the API, as the game made it, or something that the world
 * found out. */
#ifndef CT_WORLD_CALL_H
#define CT_WORLD_CALL_H

#include "cantrip/action.h"
#include "cantrip/actor.h"
#include "cantrip/cast.h"
#include "cantrip/instance.h"
#include "cantrip/world.h"

#include "base/archive.h"
#include "base/catalog.h"

/* Stored by number: add new ones at the end. */
typedef enum ct_call_kind {
    CT_CALL_STEP,     /* with the gameplay hash that it left */
    CT_CALL_SNAPSHOT, /* the state at the start, or after a restore */
    CT_CALL_MARK,     /* the game saved here */
    CT_CALL_GROUND,   /* the answers since the last such entry */
    CT_CALL_RESOLVE,  /* for the calls from offset `id` on, `name` plays as `newest` */
    CT_CALL_SET_VIEW,
    CT_CALL_SET_MODIFIER_EFFECT,
    CT_CALL_ACTOR_CREATE,
    CT_CALL_ACTOR_DESTROY,
    CT_CALL_ACTOR_MOVE,
    CT_CALL_ACTOR_SET_SCALE,
    CT_CALL_ACTOR_SET_BOUNDS,
    CT_CALL_ACTOR_SET_POSE,
    CT_CALL_ACTOR_DRIVE,
    CT_CALL_ACTOR_ATTACH,
    CT_CALL_ACTOR_PLAY,
    CT_CALL_ACTOR_STOP,
    CT_CALL_ACTOR_SIGNAL,
    CT_CALL_CAST,
    CT_CALL_ATTACK_SIGNAL,
    CT_CALL_ATTACK_ADD_TARGET,
    CT_CALL_ATTACK_CANCEL,
    CT_CALL_ATTACK_SET_PAUSED,
    CT_CALL_ATTACK_SET_TIME_SCALE,
    CT_CALL_SHOT_END_AT,
    CT_CALL_EFFECT_START,
    CT_CALL_INSTANCE_MOVE,
    CT_CALL_INSTANCE_SET_SCALE,
    CT_CALL_INSTANCE_SET_SPEED,
    CT_CALL_INSTANCE_SET_TINT,
    CT_CALL_INSTANCE_SET_ALPHA,
    CT_CALL_INSTANCE_SET_PAUSED,
    CT_CALL_INSTANCE_SET_PARAMETER,
    CT_CALL_INSTANCE_STOP_EMITTING,
    CT_CALL_INSTANCE_FADE_OUT,
    CT_CALL_INSTANCE_STOP,
    CT_CALL_SCENE_START,
    CT_CALL_SEQUENCE_DESTROY,
    CT_CALL_ACTOR_STOP_LAYER,
    CT_CALL_KIND_COUNT
} ct_call_kind;

/* Each kind has the arguments that its row in call.c lists. */
typedef struct ct_call {
    ct_call_kind kind;
    uint64_t id;
    ct_vec3 position;
    ct_quat rotation;
    float number, span_ms;
    uint32_t choice;
    const char *text;
    const void *items; /* a block of `size` bytes */
    size_t size;
    ct_content_name name, newest;
    const void *definition;
    double step_ms;
    union {
        ct_view view;
        ct_box bounds;
        ct_color tint;
        ct_parameter_value value;
        ct_target target;
        ct_actor_def actor;
        ct_child_def child;
        ct_play_def play;
        ct_cast_def cast;
        ct_instance_def instance;
    };
} ct_call;

/* Writes calls, or reads them from memory that is aligned to 8. */
typedef struct ct_call_stream {
    ct_archive archive;
    /* While reading: gives the definition of a name other than NULL's. */
    const void *(*find)(struct ct_call_stream *stream, ct_content_name name);
    void *user;
} ct_call_stream;

/* A call that has been read points into the stream's bytes. */
void ct_call_transfer(ct_call_stream *stream, ct_call *call);
/* May be NULL. */
void ct_call_transfer_text(ct_archive *archive, const char **text);
/* Makes a call of the API; does nothing with the other kinds. */
void ct_call_make(ct_world *world, const ct_call *call);

#endif
