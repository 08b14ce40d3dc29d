/* The parts of a world. Files of this layer put the public API over them, and do all mirroring. */
#ifndef CT_WORLD_WORLD_H
#define CT_WORLD_WORLD_H

#include "base/stage.h"

struct ct_world {
    ct_stage stage;
    struct ct_actors *actors;
    struct ct_voices *voices;
    struct ct_instances *instances;
    struct ct_casts *casts;
    struct ct_models *models;
    struct ct_drawing *drawing;
    ct_array events;              /* of the last step, in the host's space */
    ct_array costs;               /* for ct_world_effect_costs */
    double time_owed;             /* the fraction of a microsecond that steps have not yet spent */
    struct ct_recorder *recorder; /* NULL unless it is recording */
    uint64_t marks;               /* that its recordings have made, in all */
    bool met_successor;           /* stored bytes have called a definition by a former name */
};

/* Makes the events queued so far those of the last step. */
void ct_world_publish_events(ct_world *world);

#endif
