/* What an effect's fields mean together. In an effect that did not come from Angelica, a key that
 * plainly needs a flag sets it. The definition itself stays as written, since stored snapshots name
 * it by a hash of its fields. Each `element` is one of the effect's. */
#ifndef CT_IMPORT_ANGELICA_EFFECT_MEANING_H
#define CT_IMPORT_ANGELICA_EFFECT_MEANING_H

#include "cantrip/angelica.h"

/* The first element of exactly that name, or NULL. */
const ct_gfx_element *ct_gfx_element_named(const ct_gfx_effect *effect, const char *name);

/* It has `is_dummy`, or an emitter names it as its dummy. */
bool ct_gfx_element_is_dummy(const ct_gfx_effect *effect, const ct_gfx_element *element);
/* The dummy that an emitter's particles are copies of, or NULL. */
const ct_gfx_element *ct_gfx_element_dummy(const ct_gfx_effect *effect,
                                           const ct_gfx_element *element);
/* It has `tiled`, or scrolls a texture that is no sheet. */
bool ct_gfx_element_is_tiled(const ct_gfx_effect *effect, const ct_gfx_element *element);
/* Of an emitter: it has `along_motion`, or `stretch_ms`. */
bool ct_gfx_emitter_is_along_motion(const ct_gfx_effect *effect, const ct_gfx_element *element);
/* Of an emitter: it has `in_space`, or its particles lie along their motion or are dummies. */
bool ct_gfx_emitter_is_in_space(const ct_gfx_effect *effect, const ct_gfx_element *element);

/* Sets all these flags in `elements`, which are the effect's own. */
void ct_gfx_effect_spell_out(const ct_gfx_effect *effect, ct_gfx_element *elements);

#endif
