/* The functions behind ct_fire, ct_fire_before and ct_fire_after. */
#ifndef CT_ADDONS_FIRE_H
#define CT_ADDONS_FIRE_H

#include "cantrip/hooks.h"

bool ct_run(ct_point *point, void *payload);
void ct_run_before(ct_point *point, void *payload, ct_outcome *outcome);
void ct_run_after(ct_point *point, const void *payload, const ct_outcome *outcome);

#endif
