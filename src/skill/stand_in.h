/* What plays while effects load. Each is a function of its arguments alone, so that a replay can
 * make the same ones again. */
#ifndef CT_SKILL_STAND_IN_H
#define CT_SKILL_STAND_IN_H

#include "cantrip/effect.h"
#include "cantrip/skill.h"

#include "base/definition.h"

/* An effect of that name which shows nothing for `life_ms` of its own time, or CT_ENDLESS. */
const ct_effect *ct_unseen_effect(double life_ms, float speed, ct_content_name name,
                                  const ct_allocator *allocator, ct_error *error);
/* An effect that shows nothing for ever. `tag` becomes its `looks`, to tell it from others. */
const ct_effect *ct_stand_in_effect(uint64_t tag, const ct_allocator *allocator, ct_error *error);
/* What follows a stand-in whose load has failed: an effect that ends at once. */
const ct_effect *ct_stand_in_end(const ct_allocator *allocator);
/* A copy of `skill` with a stand-in for each effect that it names. */
const ct_skill *ct_stand_in_skill(const ct_skill *skill, const ct_allocator *allocator,
                                  ct_error *error);

#endif
