/* The inside of ct_models. A performer is one action in progress, which is gameplay. A running cue
 * is an effect or sound that it started, which is not.
 *
 * A body's first performer has the body's index, and plays rank 0 of layer 0. Other ranks and
 * layers get extra ones, which are listed from it and last as long as the body. */
#ifndef CT_MODEL_PERFORMER_H
#define CT_MODEL_PERFORMER_H

#include "actor/anchor.h"
#include "actor/body.h"
#include "effect/cue.h"
#include "model/models.h"

/* What can be played: an action by its index, or a clip by its index after all the actions. */
enum { CT_NO_NUMBER = -1 };
enum { CT_FIRST_EXTRA = 1 << 30, CT_MOST_EXTRAS = 1 << 22 };
enum { CT_ALL_LAYERS = -1 };

/* A point of zero means none, until a shift of the origin has moved it. */
typedef enum ct_pointing { CT_POINT_UNLESS_ZERO, CT_HAS_POINT, CT_HAS_NO_POINT } ct_pointing;

/* Plain data with no padding, hashed up to `first_cue`. */
typedef struct ct_performer {
    ct_actor actor; /* null while the body's slot is not known to be in use */
    ct_attack signal;
    ct_actor target;
    uint64_t tag;
    ct_random random;
    ct_time began; /* the world's time */
    double clock_ms;
    ct_vec3 point;
    float speed, fade_ms;
    int32_t number, next; /* what it plays now, and afterwards */
    int32_t part, loops_left, passes_left;
    int32_t rank;
    int32_t end_ms; /* it stops once its clock passes this; 0 for no limit */
    bool part_started, part_looped;
    bool at_start; /* cues at the clock's present time have yet to fire */
    bool finished;
    bool has_signal_cue;
    bool hidden; /* by one of higher rank */
    uint8_t layer;
    uint8_t pointing; /* a ct_pointing */

    int32_t first_cue;        /* running cues, as a list; -1 for none */
    uint32_t generation;      /* of the body's slot */
    int32_t body, next_extra; /* -1 after the last */
    /* The parent's performer, action and cue that started this action; the first is -1 for none. */
    int32_t director, director_number, director_cue;
    ct_color dimming; /* in a body's first: its tint, inverted so that zero is none */
} ct_performer;

typedef struct ct_running_cue {
    ct_actor actor;
    ct_instance instance;
    ct_cue_state state;
    ct_anchor anchor;
    ct_anchor_binding binding;
    uint32_t rig;
    int32_t performer, next;
    int32_t action, index; /* action -1 means an idle effect */
    int32_t swung, spare;  /* samples of a swing that its trails have had */
} ct_running_cue;

struct ct_models {
    ct_stage *stage;
    ct_actors *actors;
    ct_instances *instances;
    struct ct_casts *casts;
    ct_array performers; /* one for each slot of the actors' pool */
    ct_pool extras, cues;
    ct_pool sequences, players, spans; /* see sequence.c */
    ct_array scene_origins;            /* of ct_vec3, for the sequences that have been shifted */
    ct_array draws, bones, still;      /* see meshes.c; not state */
};

static inline ct_performer *ct_performer_at(const ct_models *models, int index) {
    if (index >= CT_FIRST_EXTRA) return ct_array_at(&models->extras.items, index - CT_FIRST_EXTRA);
    return (ct_performer *)models->performers.items + index;
}

static inline bool ct_performer_is_busy(const ct_performer *performer) {
    return performer->number != CT_NO_NUMBER && !performer->finished;
}

static inline bool ct_performer_has_point(const ct_performer *performer) {
    if (performer->pointing != CT_POINT_UNLESS_ZERO) return performer->pointing == CT_HAS_POINT;
    return ct_vec3_dot(performer->point, performer->point) > 0;
}

static inline void ct_performer_shift(ct_performer *performer, ct_vec3 by) {
    performer->pointing = ct_performer_has_point(performer) ? CT_HAS_POINT : CT_HAS_NO_POINT;
    performer->point = ct_vec3_add(performer->point, by);
}

/* The first performer of a body, begun if need be; NULL if memory runs out. */
ct_performer *ct_performer_of(ct_models *models, const ct_body *body);
void ct_performer_advance(ct_models *models, int index, double step_ms);
/* Signals its attack and releases the cues of its action. */
void ct_performer_stop(ct_models *models, int index);
void ct_performer_hide(ct_models *models, int index, bool hidden);
/* Starts an action on a body that has its first performer. Returns the performer, or -1 if memory
 * runs out. It may move the extra performers. */
int ct_performer_start(ct_models *models, int body, int number, const ct_play_def *def);
/* ct_models_play, which also says which performer plays it. */
ct_result ct_performer_play(ct_models *models, ct_actor actor, const ct_play_def *def, int *index,
                            ct_error *error);

/* The performer for a rank of a layer, added if need be; -1 if memory runs out. */
int ct_layers_seat(ct_models *models, int body, int layer, int rank);
bool ct_layers_outrank(const ct_models *models, const ct_performer *performer);
/* Shows each layer's action of highest rank. Call it after any action starts or ends. */
void ct_layers_settle(ct_models *models, int body);
/* Advances the extra performers. */
void ct_layers_step(ct_models *models, int body, double step_ms);

/* Gives a running effect's elements their hooks, before it is stepped. */
void ct_feed_hooks(ct_models *models, const ct_running_cue *running, const ct_cue_def *cue);
/* Gives its trails what is due of a swing, after it is stepped. */
void ct_feed_swing(ct_models *models, ct_running_cue *running, const ct_cue_def *cue);

/* Cue `index` of an action, or with action -1 an idle effect. */
void ct_cue_fire(ct_models *models, int performer, int action, int index);
void ct_cue_end_child_action(ct_models *models, int performer, int index);
typedef enum ct_cue_choice { CT_CUES_OVERDUE, CT_CUES_OF_ACTION, CT_CUES_ALL } ct_cue_choice;
void ct_cues_release(ct_models *models, int performer, ct_cue_choice choice);

/* Plays an action's tints and resizes, from that time to the performer's clock. */
void ct_changes_advance(ct_models *models, int index, const ct_action_def *action, double from_ms);
/* Ends the resizes that are under way. */
void ct_changes_end(ct_models *models, int index, const ct_action_def *action);
void ct_changes_reset_tint(ct_models *models, int body);
ct_color ct_body_tint(const ct_models *models, const ct_body *body);

/* Checks stored performers and running cues. */
bool ct_performers_audit(ct_models *models);

void ct_sequences_init(ct_models *models);
void ct_sequences_mark(const ct_models *models);
void ct_sequences_step(ct_models *models, ct_time step);
void ct_sequences_shift(ct_models *models, ct_vec3 by);
void ct_sequences_archive(ct_models *models, ct_archive *archive);
void ct_sequences_forget_effects(ct_models *models);
uint64_t ct_sequences_hash(const ct_models *models, uint64_t hash);

#endif
