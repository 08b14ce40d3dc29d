/* Telling who subscribes to a point. Both are for use under the lock. */
#ifndef CT_HOOKS_LISTING_H
#define CT_HOOKS_LISTING_H

#include "hooks/point.h"

/* Writes "a, b, c": each subscribing addon once, in load order. */
void ct_point_join_subscribers(const ct_point_state *point, char *text, size_t capacity);
/* Logs an unavailable point and updates the conflicts, if its story has changed. */
void ct_point_report_unavailable(ct_point_state *point);

#endif
