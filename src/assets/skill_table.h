/* Which file a skill's id and section stand for, by the tables in the mounts. */
#ifndef CT_ASSETS_SKILL_TABLE_H
#define CT_ASSETS_SKILL_TABLE_H

#include "assets/assets.h"
#include "formats/reading.h"

typedef struct ct_skill_id {
    int id, section;
    const char *folder, *path; /* the reference; `path` is empty for a skill with no effects */
    const char *effect;        /* named where a skill should be; NULL for none */
    const char *suffix;        /* of the caster's action; NULL for none */
    const char *table;
    int line;
} ct_skill_id;

/* Whether a file has the name of one of the tables. */
bool ct_is_skill_table(const char *name);
/* These add the entries of Angelica's skillsgc.txt and multi_section_skill.txt to `ids`, in the
 * file's order. */
void ct_read_skill_list(ct_reading *reading, ct_array *ids);
void ct_read_skill_sections(ct_reading *reading, ct_array *ids);

/* Reads "1234", or "1234:2" for a section. */
bool ct_skill_id_parse(const char *text, int *id, int *section);
/* The other way round; returns `name`. */
enum { CT_SKILL_ID_SIZE = 32 };
const char *ct_skill_id_name(int id, int section, char name[CT_SKILL_ID_SIZE]);
/* Fills `assets->skill_ids`, unless they are up to date. False if memory runs out. */
bool ct_skill_ids_read(ct_assets *assets);
ct_source *ct_skill_id_find(ct_assets *assets, int id, int section, ct_error *error);

#endif
