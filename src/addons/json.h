/* The JSON files of libcantrip-hooks: manifests and catalogues. */
#ifndef CT_ADDONS_JSON_H
#define CT_ADDONS_JSON_H

#include "cantrip/base.h"

#include <json.h>

/* Reads a file of at most 1 MiB that holds one object; comments and a BOM are allowed, and a key
 * given twice is not. Free it with json_object_put. NULL, with the file, line and cause, if it is
 * anything else. */
json_object *ct_addon_json_read(const char *path, ct_error *error);
/* The line on which a value of such a file begins; 0 for NULL. */
int ct_addon_json_line(json_object *value);

#endif
