/* Where an action is after a given time, worked out afresh each time, for a model with no actor.
 * A clip with a range of loops takes the least. */
#ifndef CT_RIG_MOMENT_H
#define CT_RIG_MOMENT_H

#include "rig/rig.h"

/* An action or a lone clip of a rig. */
typedef struct ct_routine {
    const ct_rig *rig;
    const ct_action_def *action; /* NULL for a lone clip */
    int clip;                    /* the lone one, or -1 */
    int loops;                   /* of the lone clip, or passes through the action */
    double pass_ms;              /* with all its loops; infinite if a part never ends */
} ct_routine;

/* Its times are the action's own, which runs at its speed. */
typedef struct ct_routine_moment {
    int clip; /* -1 for the rest pose */
    float clip_ms;
    double clock_ms;      /* as cues see it: it goes back when a clip loops */
    double pass_start_ms; /* from the start of the first pass */
    double in_pass_ms;
} ct_routine_moment;

/* `loops` counts for a lone clip, and for an action if it is CT_ENDLESS. */
ct_routine ct_routine_of(const ct_rig *rig, const char *name, int loops);
ct_routine_moment ct_routine_at(const ct_routine *routine, double age_ms);
/* When a cue last fired, from the start of the first pass; negative if it has not. */
double ct_routine_fired_ms(const ct_routine *routine, const ct_routine_moment *moment,
                           const ct_cue_def *cue);

#endif
