/* A point's handlers in the order that they run. Calls walk the list with no lock; a tree over the
 * same handlers finds the place of a new one. Change it only under the lock. */
#ifndef CT_HOOKS_ORDER_H
#define CT_HOOKS_ORDER_H

#include "hooks/point.h"

void ct_order_insert(ct_point_state *point, ct_handler *handler);
/* The handler keeps its `next`, for the calls that have yet to pass it. */
void ct_order_remove(ct_point_state *point, ct_handler *handler);

#endif
