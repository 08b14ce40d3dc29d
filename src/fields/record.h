/* What the field tables do for the core: one description of each record checks, copies and hashes
 * a definition. */
#ifndef CT_FIELDS_RECORD_H
#define CT_FIELDS_RECORD_H

#include "base/definition.h"

typedef struct ct_record ct_record;

extern const ct_record ct_skill_record;

/* Checks `source` against the table (known enumerations, finite numbers, counts within their
 * limits), then copies it, with all its strings and lists, into `copy` and the definition's arena
 * and mixes it into the definition's hash. NULL strings become "". Pointers that a loader fills,
 * such as a container's effect, are copied as they are and are the caller's to link. */
ct_result ct_record_adopt(const ct_record *record, const void *source, void *copy,
                          ct_definition *definition, ct_error *error);

#endif
