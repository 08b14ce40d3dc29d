/* Finding the same part in two copies of a record. */
#ifndef CT_FIELDS_TWIN_H
#define CT_FIELDS_TWIN_H

#include "fields/field.h"

/* What lies in `other` where `part`, a group or an item of a list, lies in `value`; or NULL. */
const void *ct_record_twin(const ct_record *record, const void *value, const void *other,
                           const void *part);

#endif
