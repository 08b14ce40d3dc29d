/* A record as bytes that a later release can read although its table has changed: each value that
 * is not zero, under a hash of its path. Pointers that a loader fills are left out. */
#ifndef CT_FIELDS_PACKING_H
#define CT_FIELDS_PACKING_H

#include "base/archive.h"
#include "base/arena.h"
#include "fields/field.h"

void ct_record_pack(const ct_record *record, const void *value, ct_archive *archive);
/* Reads all that is left of the archive into a zeroed `value`. Its texts point into those bytes,
 * and its lists into the arena. */
void ct_record_unpack(const ct_record *record, void *value, ct_archive *archive, ct_arena *arena);

#endif
