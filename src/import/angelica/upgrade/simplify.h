/* The lowering gives each element keyframes, and each emitter a carrier. This takes them away
 * wherever the effect then draws the same and has the same duration. */
#ifndef CT_IMPORT_ANGELICA_SIMPLIFY_H
#define CT_IMPORT_ANGELICA_SIMPLIFY_H

#include "import/angelica/lower/lowering.h"

/* Changes what that lowering made, in place. */
void ct_gfx_simplify(const ct_lowering *lowering, ct_effect_def *def);

#endif
