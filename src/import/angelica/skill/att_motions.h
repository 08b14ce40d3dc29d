/* The four motions that only .att files have. */
#ifndef CT_IMPORT_ANGELICA_SKILL_ATT_MOTIONS_H
#define CT_IMPORT_ANGELICA_SKILL_ATT_MOTIONS_H

#include "cantrip/angelica.h"

#include "skill/skill.h"

/* What a lowered definition's `source` points to. */
typedef struct ct_sgc_source {
    ct_skill_source base;
    const ct_sgc *sgc;
    ct_trigger_def ground; /* how the definition shows a ground effect to loaders and tools */
} ct_sgc_source;

/* NULL for any other type. The skill's source must be a ct_sgc_source. */
const ct_flight_rules *ct_att_flight_rules(ct_motion_type type);

#endif
