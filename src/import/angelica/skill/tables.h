/* The tables of a ct_sgc. */
#ifndef CT_IMPORT_ANGELICA_SKILL_TABLES_H
#define CT_IMPORT_ANGELICA_SKILL_TABLES_H

#include "cantrip/angelica.h"
#include "fields/skill_rows.h"

enum { CT_NEWEST_SGC = 5, CT_NEWEST_ATT = 23 };

extern const ct_record ct_sgc_record, ct_sgc_extras_record;
extern const ct_record ct_att_link_record, ct_att_parabolic_record, ct_att_missile_record,
    ct_att_meteoric_record, ct_att_extra_hit_record;
extern const ct_choice ct_sgc_motion_choices[];

/* The type that it plays as: itself, but for an .att's own. */
ct_motion_type ct_sgc_played_motion(ct_motion_type type);

#endif
