/* Actions: clips played one after another, with cues that start effects, sounds and attacks.
 *
 *     ct_attack attack = ct_cast(world, &waiting_cast);
 *     ct_actor_play(world, mage, &(ct_play_def){.action = "cast", .next = "idle",
 *                                               .signal = attack}, NULL);
 */
#ifndef CANTRIP_ACTION_H
#define CANTRIP_ACTION_H

#include "cantrip/instance.h"
#include "cantrip/renderer.h"

CT_BEGIN_DECLS

typedef enum ct_cue_type {
    CT_CUE_EFFECT,
    CT_CUE_SOUND,
    CT_CUE_CHILD_ACTION, /* child models that have `action` play it */
    CT_CUE_ATTACK,       /* casts `skill` at the target given to ct_actor_play */
    CT_CUE_SIGNAL,       /* signals the attack given to ct_actor_play, before the action's end */
    CT_CUE_TINT,         /* colours the actor's meshes, which then stay so */
    CT_CUE_RESIZE,       /* scales a joint, for `span_ms` or until the action stops */
    CT_CUE_EVENT         /* is reported to the game, as CT_EVENT_CUE */
} ct_cue_type;

/* Gives one of a cue's elements the place of a hook, on every step. */
typedef struct ct_feed_def {
    const char *element, *hook;
    /* START or END; SAMPLE, which with no hook is the world's frame; or OWN_SAMPLES, by which a
     * trail follows the `swing` of the cue that started this action, or else the live hooks. */
    ct_parameter parameter;
} ct_feed_def;

enum { CT_SWING_INTERVAL_MS = 3 };

/* Where the hook that a child model hangs on is at one moment, in its parent's space. */
typedef struct ct_swing_sample {
    ct_vec3 position;
    ct_quat rotation;
} ct_swing_sample;

/* Keys are at ascending times from their cue's start. */
typedef struct ct_tint_key {
    float at_ms;
    ct_vec3 color; /* multiplies red, green and blue; more than 1 shows as 1 */
    float alpha;
} ct_tint_key;

typedef struct ct_size_key {
    float at_ms, size;
    float power; /* of the fraction of the way from the key before; 1 is linear */
} ct_size_key;

typedef struct ct_cue_def {
    ct_cue_type type;
    int start_ms;
    int span_ms;      /* it is released this long after its start; 0 for no limit */
    bool once;        /* not again when its clip loops */
    int muted_layers; /* it does not fire in an action played on layer n if bit n is set */

    ct_effect_ref effect;
    ct_sound_def sound; /* start from ct_sound_default() */
    const char *hook;   /* looked up as for an anchor; empty or missing means the actor's origin */
    ct_vec3 offset;
    ct_quat rotation;
    float scale, speed; /* default 1 */
    float transparency; /* 0 to 1 */
    int fade_ms;        /* once released; with any, a sound that does not loop plays to its end */
    int lag_ms;         /* it trails its hook by about this long */
    bool stays;         /* where it started */
    bool world_axes;    /* with no hook, it does not turn with the actor */
    bool at_point;      /* it plays at the point given to ct_actor_play */
    float skip_chance;  /* 0 to 1 */
    const ct_feed_def *feeds;
    int feed_count;

    const char *action; /* it fades in over `fade_ms`, and stops after `span_ms` */
    const char *hanger; /* only the child on this hanger or hook; empty for all */
    int child_end_ms;   /* the child also stops once its own clock passes this; 0 for no limit */
    const ct_swing_sample *swing; /* for the child's trails: one for each interval from the start */
    int swing_count;

    const char *skill_path;
    const ct_skill *skill; /* a loader fills it from `skill_path`; NULL casts nothing */

    const ct_tint_key *tints; /* of two tints at once, the one that started last shows */
    int tint_count;
    bool with_children; /* the models that hang on the actor itself are tinted too */

    /* When a resize ends, all joints go back to the rig's `proportions`, or with `stays` only the
     * roots do. */
    const char *joint;
    const ct_size_key *sizes;
    int size_count;
    bool limb_only; /* it scales the limb that leads to the joint, and not all that is below it */

    const char *name, *text; /* of an event; only the game reads them */
} ct_cue_def;

/* One clip of an action. */
typedef struct ct_action_part_def {
    const char *clip; /* one that the rig lacks takes no time */
    int start_ms;     /* on the action's clock */
    int loops;        /* default 1; CT_ENDLESS for ever */
    int loops_max;    /* if greater, the number of loops is drawn up to this */
} ct_action_part_def;

typedef struct ct_rank_def {
    int layer, rank;
} ct_rank_def;

typedef struct ct_action_def {
    const char *name;                /* case counts; a later action hides its namesake */
    const ct_action_part_def *parts; /* with none, the clip of the action's name, if there is one */
    int part_count;
    const ct_cue_def *cues;
    int cue_count;
    int loops;                /* passes through all the parts; default 1; CT_ENDLESS for ever */
    float speed;              /* default 1 */
    bool stops_children;      /* when it is stopped or replaced */
    const ct_rank_def *ranks; /* on any other layer its rank is 0 */
    int rank_count;
    bool resets_tint; /* when it is stopped or replaced */
} ct_action_def;

typedef struct ct_play_def {
    const char *action; /* an action or, failing that, a clip */
    const char *next;   /* played in a loop once this one ends; otherwise the last pose holds */
    bool loop;
    float speed;   /* default 1 */
    float fade_ms; /* from the present pose; default 200, or none from rest; negative for none */
    /* Signalled by the action's first CT_CUE_SIGNAL, or else when its last clip first ends. It is
     * also signalled if the action is cut short, so that no attack waits for ever; but that
     * interrupts the attack of a free shot. */
    ct_attack signal;
    ct_actor target; /* for attack cues */
    ct_vec3 point;   /* for cues `at_point` */
    uint64_t tag;    /* for the attacks and effects that it starts */
    int layer;       /* see ct_layer_def */
} ct_play_def;

/* Replaces the action of the same rank on that layer. Of a layer's actions only the one of highest
 * rank shows; the others keep time, and start no effects or sounds.
 * CT_ERROR_NOT_FOUND names the nearest action. */
CT_API ct_result ct_actor_play(ct_world *world, ct_actor actor, const ct_play_def *def,
                               ct_error *error);
/* Stops every layer: holds the present pose, releases the actions' effects and ends any tint. */
CT_API void ct_actor_stop(ct_world *world, ct_actor actor);
/* Stops one layer. Its joints go back to the layers below, if one is playing. */
CT_API void ct_actor_stop_layer(ct_world *world, ct_actor actor, int layer);
/* The name of the action or clip that layer 0 shows; NULL once its last clip and cue are over. */
CT_API const char *ct_actor_action(const ct_world *world, ct_actor actor);

/* How long one pass of an action or clip takes, with every clip played once; -1 if there is none
 * of that name. */
CT_API double ct_rig_action_duration_ms(const ct_rig *rig, const char *name);
/* The cue of a CT_EVENT_CUE, from its `serial` and its caster's rig; NULL if there is none. */
CT_API const ct_cue_def *ct_rig_event_cue(const ct_rig *rig, uint32_t serial);

CT_END_DECLS

#endif
