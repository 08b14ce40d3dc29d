/* Bindings by name, from JSON files. */
#ifndef CT_MIXIN_CATALOGUE_H
#define CT_MIXIN_CATALOGUE_H

#include "cantrip/mixin.h"

enum { CT_BINDING_NAME_SIZE = 128 };

/* Start from zero. */
typedef struct ct_catalogue {
    struct json_object *by_name;
} ct_catalogue;

ct_result ct_catalogue_load(ct_catalogue *catalogue, const char *path, ct_error *error);
void ct_catalogue_free(ct_catalogue *catalogue);

/* Checks a binding, and looks up one that is only a name. The result always has a name; its strings
 * are the catalogue's or those of `given`. */
ct_result ct_catalogue_complete(const ct_catalogue *catalogue, const ct_binding *given,
                                ct_binding *binding, ct_error *error);

/* Puts "name: " before the cause of a failure, and returns its code. */
ct_result ct_fail_for(ct_error *error, const char *name, const ct_error *failure);

#endif
