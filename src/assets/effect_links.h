/* What the parts of an effect refer to, in any format. `part` is the element's name. */
#ifndef CT_ASSETS_EFFECT_LINKS_H
#define CT_ASSETS_EFFECT_LINKS_H

#include "cantrip/effect.h"

#include "assets/load.h"

void ct_link_texture(ct_load *load, const char *part, const char *path);
void ct_link_sounds(ct_load *load, const char *part, const ct_sound_def *sound);
void ct_link_nested(ct_load *load, const char *part, ct_effect_ref *nested);
const ct_rig *ct_link_model(ct_load *load, const char *part, const char *path, bool is_character);
/* Warns if the rig, which may be NULL, lacks the action. */
void ct_link_check_action(ct_load *load, const ct_rig *rig, const char *action);
void ct_link_mesh(ct_load *load, const char *part, ct_shape_mesh *wanted);
/* Fills a `mesh` that is NULL from its `path`; see mesh_links.c. */
void ct_link_static_mesh(ct_load *load, const char *part, const char *folder, ct_mesh_ref *ref);
void ct_link_class(ct_load *load, ct_custom_def *custom);

#endif
