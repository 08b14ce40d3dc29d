/* The hook point of effects. */
#ifndef CT_EFFECT_POINTS_H
#define CT_EFFECT_POINTS_H

#include "effect/instances.h"
#include "hooks/stage_points.h"

/* Runs the handlers round `own`. */
ct_instance ct_hook_effect_start(ct_instances *instances, const ct_instance_def *def,
                                 bool report_end, ct_error *error,
                                 ct_instance (*own)(ct_instances *, const ct_instance_def *, bool,
                                                    ct_error *));

#endif
