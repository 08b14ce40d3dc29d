/* Which file a skill's id and section stand for, by the tables in the mounts. */
#ifndef CT_ASSETS_SKILL_TABLE_H
#define CT_ASSETS_SKILL_TABLE_H

#include "assets/assets.h"

typedef struct ct_skill_id {
    int id, section;
    const char *folder, *path; /* the reference; `path` is empty for a skill with no effects */
    const ct_source *table;
    int line;
} ct_skill_id;

/* Reads "1234", or "1234:2" for a section. */
bool ct_skill_id_parse(const char *text, int *id, int *section);
ct_source *ct_skill_id_find(ct_assets *assets, int id, int section, ct_error *error);

#endif
