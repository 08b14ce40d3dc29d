/* The hot points of a ct_assets. Each function does nothing for assets without hooks. */
#ifndef CT_ASSETS_POINTS_H
#define CT_ASSETS_POINTS_H

#include "cantrip/assets_api.h"

#include "assets/assets.h"

ct_result ct_assets_open_points(ct_assets *assets, ct_error *error);
void ct_assets_close_points(ct_assets *assets);
/* The mounts have changed: the tables are built again when they are next read. */
void ct_assets_outdate_points(ct_assets *assets);

/* Each is true if a handler gave another answer, which it writes to `out`. */

/* For a skill's id or bare word; other names are left alone. `out` is a name. */
bool ct_hook_skill_lookup(ct_assets *assets, const char *name, char out[CT_PATH_SIZE]);
/* For a clean path within the mounts. `out` is one too, and may be `path`. */
bool ct_hook_asset_path(ct_assets *assets, const char *path, char out[CT_PATH_SIZE]);

/* An addon's forms of the loading calls, which let a recording hold what they give. */
const ct_skill *ct_addon_assets_skill(ct_assets *assets, const char *name, ct_error *error);
const ct_effect *ct_addon_assets_effect(ct_assets *assets, const char *name, ct_error *error);
const ct_skill *ct_addon_assets_skill_by_id(ct_assets *assets, int id, int section,
                                            ct_error *error);
extern const ct_assets_api ct_assets_api_table;

#endif
