/* Hook points that cover a native function. Each keeps its wrap installed exactly while it has
 * subscribers and no raw mixin is in its way. Call these under ct_hooks_lock. */
#ifndef CT_MIXIN_GAME_POINT_H
#define CT_MIXIN_GAME_POINT_H

#include "mixin/chain.h"

/* `binding` is complete. */
ct_result ct_game_points_add(ct_owner *owner, const ct_point_def *def, const ct_mixin_def *wrap,
                             const ct_binding *binding, ct_point **point, ct_error *error);
/* Takes out the wraps that a raw mixin is about to displace. */
void ct_game_points_make_way(const ct_link *raw);
/* Brings every point in line with the raw mixins that are now installed. */
void ct_game_points_settle(void);
/* The same, after looking for their functions afresh: loading has ended. */
void ct_game_points_open(const ct_hooks *hooks);
void ct_game_points_remove(const ct_owner *owner);
/* Frees what is left of these hooks' points. */
void ct_game_points_free(const ct_hooks *hooks);

#endif
