/* Keys that a JSON file leaves out but plainly means, such as the "enabled" of an area with a size.
 * Stored snapshots name definitions by a hash of their fields, so the reader leaves those as they
 * are, and notes what is implied in a word of bits that is not hashed. */
#ifndef CT_FIELDS_IMPLIED_H
#define CT_FIELDS_IMPLIED_H

#include "cantrip/skill.h"
#include "fields/field.h"

/* A member of an object of the file, or NULL. `object` may be NULL. */
typedef const void *ct_member_finder(const void *object, const char *key);

/* Notes each row that `file` leaves out while it gives a key that does nothing without that row. */
void ct_record_note_implied(const ct_record *record, void *value, const void *file,
                            ct_member_finder *find);
/* Sets the rows that were noted, and clears the note. A flag becomes true, and a number takes the
 * value of the key that implies it. */
void ct_record_spell_out(const ct_record *record, void *value);
/* Whether the key of that name is one that implies `field`. */
bool ct_field_is_implied_by(const ct_field *field, const char *name);

/* A skill as it plays, with nothing left implied. */
ct_skill_def ct_skill_spelled_out(const ct_skill_def *def);

#endif
