/* From a ct_sgc to the skill that plays, and back. */
#ifndef CT_IMPORT_ANGELICA_SKILL_LOWERING_H
#define CT_IMPORT_ANGELICA_SKILL_LOWERING_H

#include "import/angelica/skill/tables.h"

/* The definition that a ct_sgc plays as, which may point to it. NULL if memory runs out. */
const ct_skill_def *ct_sgc_lower(ct_arena *arena, const void *sgc);
/* The record that `def` was lowered from, with whatever has been changed in `def` since. */
ct_sgc ct_sgc_raise(const ct_skill_def *def);

#endif
