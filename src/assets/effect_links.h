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

/* Whether a model file of this name holds frames, as an .efkmodel does; and those, in the scratch
 * arena, or NULL. `error` may be NULL. */
bool ct_model_has_frames(const char *name);
const ct_static_mesh *ct_load_frames(ct_load *load, const ct_file *file, ct_error *error);

/* For an effect with `relative_paths`: the first comes once, and is false if memory runs out. The
 * second comes before each element is linked. */
bool ct_load_find_own_folder(ct_load *load);
void ct_respell_paths(ct_load *load, ct_element_def *element);

#endif
