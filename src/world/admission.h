/* Every call that changes a world comes through here first, to be recorded or, if a handler made
 * it, deferred or refused. docs/world-calls.md has the rule. */
#ifndef CT_WORLD_ADMISSION_H
#define CT_WORLD_ADMISSION_H

#include "hooks/stage_points.h"
#include "world/call.h"
#include "world/world.h"

typedef enum ct_call_rule { CT_RULE_START, CT_RULE_DEFER, CT_RULE_REFUSE } ct_call_rule;

static inline bool ct_world_is_in_handler(const ct_world *world) {
    return world->stage.points && world->stage.points->firing > 0;
}

/* False if every call would simply be admitted. */
static inline bool ct_world_screens_calls(const ct_world *world) {
    return world && (world->recorder || ct_world_is_in_handler(world));
}

/* Whether the call is to be made now; if not, `result` is what it gives. `call` is NULL for one
 * that is not stored. */
bool ct_world_admit(const ct_world *world, const char *name, ct_call_rule rule, ct_call *call,
                    ct_result *result, ct_error *error);
/* Call it after anything that may fire the points of attacks and shots. */
void ct_world_make_deferred_calls(ct_world *world);

#endif
