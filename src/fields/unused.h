/* Clearing the fields that do nothing, by the rules of their tables. */
#ifndef CT_FIELDS_UNUSED_H
#define CT_FIELDS_UNUSED_H

#include "fields/field.h"

/* Gives each its default, in the items of the record's lists too. */
void ct_record_reset_unused(const ct_record *record, void *value);

#endif
