/* conflicts.json, in the report folder. Both functions are for use under the lock. */
#ifndef CT_ADDONS_CONFLICT_FILE_H
#define CT_ADDONS_CONFLICT_FILE_H

#include "cantrip/hooks.h"

/* Makes the folder, and writes an empty list over an earlier session's. */
ct_result ct_conflict_file_start(ct_hooks *hooks, ct_error *error);
/* Does nothing without a report folder. */
ct_result ct_conflict_file_write(ct_hooks *hooks, ct_error *error);

#endif
