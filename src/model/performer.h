/* The inside of ct_models. A performer is one body's action in progress, which is gameplay. A
 * running cue is an effect or sound that it started, which is not. */
#ifndef CT_MODEL_PERFORMER_H
#define CT_MODEL_PERFORMER_H

#include "actor/anchor.h"
#include "actor/body.h"
#include "model/models.h"
#include "sound/voices.h"

/* What can be played: an action by its index, or a clip by its index after all the actions. */
enum { CT_NO_NUMBER = -1 };

/* Plain data with no padding, hashed up to `first_cue`. */
typedef struct ct_performer {
    ct_actor actor; /* null while the body's slot is not known to be in use */
    ct_attack signal;
    ct_actor target;
    uint64_t tag;
    ct_random random;
    double clock_ms;
    ct_vec3 point;
    float speed, fade_ms;
    int32_t number, next; /* what it plays now, and afterwards */
    int32_t part, loops_left, passes_left;
    bool part_started, part_looped;
    bool at_start; /* cues at the clock's present time have yet to fire */
    bool finished;
    bool has_signal_cue, unused[3];

    int32_t first_cue;   /* running cues, as a list; -1 for none */
    uint32_t generation; /* of the body's slot */
} ct_performer;

typedef struct ct_running_cue {
    ct_actor actor;
    ct_instance instance;
    ct_claim claim;
    ct_random random;
    ct_transform frame; /* where it was last put */
    ct_anchor anchor;
    ct_anchor_binding binding;
    uint32_t rig;
    int32_t performer, next;
    int32_t action, index; /* action -1 means an idle effect */
    float age_ms;
    int32_t placed;
} ct_running_cue;

struct ct_models {
    ct_stage *stage;
    ct_actors *actors;
    ct_instances *instances;
    struct ct_casts *casts;
    ct_array performers; /* one for each slot of the actors' pool */
    ct_pool cues;
    ct_pool sequences, players, spans; /* see sequence.c */
    ct_array draws, bones, still;      /* see meshes.c; not state */
};

static inline ct_performer *ct_performer_at(const ct_models *models, int index) {
    return (ct_performer *)models->performers.items + index;
}

/* The performer of a body, begun if need be; NULL if memory runs out. */
ct_performer *ct_performer_of(ct_models *models, const ct_body *body);
void ct_performer_advance(ct_models *models, int index, double step_ms);
/* Signals its attack and releases the cues of its action. */
void ct_performer_stop(ct_models *models, int index);

/* Cue `index` of an action, or with action -1 an idle effect. */
void ct_cue_fire(ct_models *models, int performer, int action, int index);
void ct_cue_end_child_action(ct_models *models, ct_actor actor, const ct_cue_def *cue);
typedef enum ct_cue_choice { CT_CUES_OVERDUE, CT_CUES_OF_ACTION, CT_CUES_ALL } ct_cue_choice;
void ct_cues_release(ct_models *models, int performer, ct_cue_choice choice);

void ct_sequences_init(ct_models *models);
void ct_sequences_mark(const ct_models *models);
void ct_sequences_step(ct_models *models, ct_time step);
void ct_sequences_archive(ct_models *models, ct_archive *archive);
void ct_sequences_forget_lost(ct_models *models);
uint64_t ct_sequences_hash(const ct_models *models, uint64_t hash);

#endif
