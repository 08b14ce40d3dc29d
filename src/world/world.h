/* The parts of a world. Files of this layer put the public API over them, and do all mirroring. */
#ifndef CT_WORLD_WORLD_H
#define CT_WORLD_WORLD_H

#include "base/stage.h"

#define CT_LONGEST_STEP_MS 3600000.0

/* What all shifts of the origin have added to each position. */
typedef struct ct_total_shift {
    double x, y, z;
} ct_total_shift;

struct ct_world {
    ct_stage stage;
    struct ct_actors *actors;
    struct ct_voices *voices;
    struct ct_instances *instances;
    struct ct_casts *casts;
    struct ct_models *models;
    struct ct_drawing *drawing;
    ct_array events;  /* of the last step, in the host's space */
    ct_array costs;   /* for ct_world_effect_costs */
    double time_owed; /* the fraction of a microsecond that steps have not yet spent */
    ct_total_shift shifted;
    struct ct_recorder *recorder; /* NULL unless it is recording */
    bool met_successor;           /* stored bytes have called a definition by a former name */
    ct_array deferred, due;       /* the bytes of handlers' calls: waiting, and being made */
    ct_map refused;               /* hashes of the names of calls whose refusal has been logged */
};

/* What both kinds of pose go through once they have been checked, and how they are recorded. */
ct_result ct_actor_hold_pose(ct_world *world, ct_actor actor, bool in_model_space,
                             const ct_transform *joints, int count);
/* Gameplay alone has been restored: brings what was kept into its coordinates. */
void ct_world_follow_restored_origin(ct_world *world, ct_total_shift before);
/* Makes the events queued so far those of the last step. */
void ct_world_publish_events(ct_world *world);

#endif
